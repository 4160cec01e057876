//! The states that tours pass through, and the rules between them. Each result of the rules is computed once.

use std::rc::Rc;

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::{
    budget::{Budget, OutOfBudget, RUN},
    cargo::{Cargo, ItemSet, Items, members, set_of},
    packing::Step,
    reserves::Reserves,
};
use crate::{
    model::{ItemId, Meters},
    rules::{Action, ItemLocation, State},
    solve::{
        Relevance, Target,
        easy_game::{EasyGame, Node},
    },
};

pub(super) type StopId = usize;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Deed {
    /// One of [`EasyGame::actions`].
    Act(Option<Action>),
    /// All that needs no choice.
    Collect,
}

/// A deed at a stop, with the places of the stop's items. Those in none of the sets are out of play.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Turn {
    pub stop: StopId,
    pub deed: Deed,
    pub in_hand: ItemSet,
    pub on_floor: ItemSet,
    /// In the room that a walk leads to.
    pub ahead: ItemSet,
}

impl Turn {
    pub fn collecting(stop: StopId, in_hand: ItemSet) -> Self {
        Self { stop, deed: Deed::Collect, in_hand, on_floor: 0, ahead: 0 }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Outcome {
    pub stop: StopId,
    pub change: Meters,
    /// Which of the earlier stop's items the player holds afterwards.
    pub in_hand: ItemSet,
}

pub(super) struct Stops {
    pub game: EasyGame,
    pub cargo: Cargo,
    /// States with empty meters, in which the player carries all that was found; and the items that count in each.
    stops: IndexMap<State, Items, FxBuildHasher>,
    actions: FxHashMap<(StopId, ItemSet), Rc<[Option<Action>]>>,
    outcomes: FxHashMap<Turn, Option<Outcome>>,
    reserves: FxHashMap<StopId, Option<Meters>>,
}

impl Stops {
    pub fn new(game: EasyGame, cargo: Cargo) -> Self {
        let (stops, actions, outcomes, reserves) = Default::default();
        Self { game, cargo, stops, actions, outcomes, reserves }
    }

    pub fn add(&mut self, relevance: &Relevance<'_>, mut state: State) -> StopId {
        state.meters = Meters::default();
        let entry = self.stops.entry(state);
        let id = entry.index();
        entry.or_insert_with_key(|state| self.cargo.in_use(&self.game.world, relevance, state));
        id
    }

    pub fn get(&self, id: StopId) -> (&State, &Items) {
        self.stops.get_index(id).expect("an id comes from `add`")
    }

    /// The actions worth trying at a stop, with only some of its items at hand.
    pub fn actions(&mut self, relevance: &Relevance<'_>, stop: StopId, in_hand: ItemSet) -> Rc<[Option<Action>]> {
        if !self.actions.contains_key(&(stop, in_hand)) {
            let state = self.state_before(Turn::collecting(stop, in_hand));
            self.actions.insert((stop, in_hand), self.game.actions(relevance, &state).into());
        }
        self.actions[&(stop, in_hand)].clone()
    }

    /// [`Reserves::of`] a stop's state.
    pub fn reserve(
        &mut self,
        reserves: &mut Reserves,
        relevance: &Relevance<'_>,
        target: &Target,
        stop: StopId,
        budget: &mut Budget,
    ) -> Result<Option<Meters>, OutOfBudget> {
        if let Some(&known) = self.reserves.get(&stop) {
            return Ok(known);
        }
        let reserve = reserves.of(relevance, target, self.get(stop).0, budget)?;
        self.reserves.insert(stop, reserve);
        Ok(reserve)
    }

    /// The items that are not in hand, each with its place.
    fn put_aside(&self, turn: Turn) -> Vec<(ItemId, ItemLocation)> {
        let (state, items) = self.get(turn.stop);
        let next_room = match turn.deed {
            Deed::Act(Some(Action::Go(exit))) => self.game.world[exit].to,
            _ => state.room,
        };
        let places = [
            (turn.on_floor, ItemLocation::Room(state.room)),
            (turn.ahead, ItemLocation::Room(next_room)),
            (!(turn.in_hand | turn.on_floor | turn.ahead), ItemLocation::Unrevealed),
        ];
        places.into_iter().flat_map(|(set, place)| members(items, set).map(move |item| (item, place))).collect()
    }

    fn state_before(&self, turn: Turn) -> State {
        let mut state = self.get(turn.stop).0.clone();
        state.meters = Meters::FULL;
        self.put_aside(turn).into_iter().for_each(|(item, place)| state.put(&self.game.world, item, place));
        state
    }

    /// Returns the change to the meters, or `None` if nothing happens.
    fn play(&self, relevance: &Relevance<'_>, node: &mut Node, deed: Deed) -> Option<Meters> {
        match deed {
            Deed::Act(action) => Some(self.game.act(node, action)?.0),
            Deed::Collect => {
                self.game.collect(relevance, node, true);
                Some(node.meters.before(Meters::FULL))
            }
        }
    }

    /// The actions of a turn, which brings some of the stop's items to a new room.
    pub fn steps(&self, relevance: &Relevance<'_>, turn: Turn, brought: ItemSet) -> Vec<Step> {
        let mut node = Node { history: Some(Vec::new()), ..Node::new(self.state_before(turn), Meters::FULL) };
        self.play(relevance, &mut node, turn.deed);
        let is_needless =
            |action| action == Action::Linger || self.cargo.ignored.iter().any(|&item| action == Action::Take(item));
        let step = |(mut before, action): (State, Action)| {
            self.cargo.ignored.iter().for_each(|&item| before.put(&self.game.world, item, ItemLocation::Gone));
            Step { before, action, brought: members(&self.stops[turn.stop], brought).collect() }
        };
        node.history.into_iter().flatten().filter(|&(_, action)| !is_needless(action)).map(step).collect()
    }

    /// `None` if nothing happens.
    pub fn outcome(
        &mut self,
        relevance: &Relevance<'_>,
        turn: Turn,
        budget: &mut Budget,
    ) -> Result<Option<Outcome>, OutOfBudget> {
        if let Some(&known) = self.outcomes.get(&turn) {
            return Ok(known);
        }
        budget.spend(RUN)?;
        let mut node = Node::new(self.state_before(turn), Meters::FULL);
        let outcome = self.play(relevance, &mut node, turn.deed).map(|change| {
            let (world, mut state) = (&self.game.world, node.state);
            let in_hand = set_of(self.get(turn.stop).1, |&item| state.carries(item));
            for (item, place) in self.put_aside(turn) {
                if state.location(world, item) == place {
                    state.put(world, item, ItemLocation::Carried);
                }
            }
            Outcome { stop: self.add(relevance, state), change, in_hand }
        });
        self.outcomes.insert(turn, outcome);
        Ok(outcome)
    }
}
