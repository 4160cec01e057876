//! For each state of the easy game, the food, water and health that a win takes. The real game takes no less.

use std::collections::VecDeque;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::budget::{Budget, OutOfBudget, RUN};
use crate::{
    model::Meters,
    rules::{State, Status},
    solve::{
        Relevance, Target,
        easy_game::{EasyGame, Node},
    },
};

/// An action, and what the player then finds.
struct Edge {
    from: usize,
    to: usize,
    change: Meters,
    found: Meters,
}

pub(super) struct Reserves {
    game: EasyGame,
    /// With empty meters.
    states: IndexSet<State, FxBuildHasher>,
    /// For the first states: the levels that the meters must exceed, or `None` if no win follows.
    reserves: Vec<Option<Meters>>,
    /// How many states have had their actions tried.
    expanded: usize,
    /// The edges from the states that have no entry in `reserves` yet.
    edges: Vec<Edge>,
}

/// The change to the meters that the player must survive to get to a state. An ending counts even if it kills.
pub(super) fn change_to_survive(change: Meters, state: &State, is_met: bool) -> Meters {
    if is_met && (state.status != Status::Won || state.ending.is_some()) { Meters::default() } else { change }
}

impl Reserves {
    pub fn new(game: EasyGame) -> Self {
        Self { game, states: IndexSet::default(), reserves: Vec::new(), expanded: 0, edges: Vec::new() }
    }

    /// The levels that the meters must exceed in a state, or `None` if no win follows from it.
    ///
    /// After the budget has run out, the next call goes on with the same work.
    pub fn of(
        &mut self,
        relevance: &Relevance<'_>,
        target: &Target,
        state: &State,
        budget: &mut Budget,
    ) -> Result<Option<Meters>, OutOfBudget> {
        budget.spend(RUN)?;
        let (start, found) = self.add(relevance, Node::new(state.clone(), Meters::FULL));
        if start >= self.reserves.len() {
            self.explore(relevance, target, budget)?;
            self.spread_backwards(target, budget)?;
        }
        Ok(self.reserves[start].map(|reserve| reserve.before(found)))
    }

    /// Returns the number of the state in which all that needs no choice is done, and the food found by that.
    fn add(&mut self, relevance: &Relevance<'_>, mut node: Node) -> (usize, Meters) {
        node.meters = Meters::FULL;
        self.game.collect(relevance, &mut node, true);
        node.state.meters = Meters::default();
        (self.states.insert_full(node.state).0, node.meters.before(Meters::FULL))
    }

    fn explore(&mut self, relevance: &Relevance<'_>, target: &Target, budget: &mut Budget) -> Result<(), OutOfBudget> {
        while let Some(state) = self.states.get_index(self.expanded).cloned() {
            let is_over = state.status != Status::Playing || target.is_met(&self.game.world, &state);
            let actions = if is_over { Vec::new() } else { self.game.actions(relevance, &state) };
            budget.spend(RUN * actions.len())?;
            for action in actions {
                let mut next = Node::new(state.clone(), Meters::FULL);
                let Some((change, _)) = self.game.act(&mut next, action) else { continue };
                let (to, found) = self.add(relevance, next);
                let next = &self.states[to];
                let change = change_to_survive(change, next, target.is_met(&self.game.world, next));
                self.edges.push(Edge { from: self.expanded, to, change, found });
            }
            self.expanded += 1;
        }
        Ok(())
    }

    /// Each meter is taken by itself, so its reserve may come from another route than the next meter's.
    fn spread_backwards(&mut self, target: &Target, budget: &mut Budget) -> Result<(), OutOfBudget> {
        let known = self.reserves.len();
        let at_target = |state| target.is_met(&self.game.world, state).then(Meters::default);
        let mut reserves: Vec<_> = self.states[known..].iter().map(at_target).collect();
        self.edges.sort_unstable_by_key(|edge| edge.to);
        let mut pending: VecDeque<&Edge> = self.edges.iter().rev().collect();
        while let Some(edge) = pending.pop_front() {
            budget.spend(1)?;
            let Some(after) = edge.to.checked_sub(known).map_or_else(|| self.reserves[edge.to], |to| reserves[to])
            else {
                continue;
            };
            let (before, best) = (after.before(edge.found).before(edge.change), &mut reserves[edge.from - known]);
            if best.is_none_or(|best| !before.covers(best)) {
                *best = Some(best.map_or(before, |best| best.lowest(before)));
                let earlier = &self.edges[self.edges.partition_point(|it| it.to < edge.from)..];
                pending.extend(earlier.iter().take_while(|it| it.to == edge.from));
            }
        }
        self.reserves.extend(reserves);
        self.edges.clear();
        Ok(())
    }
}
