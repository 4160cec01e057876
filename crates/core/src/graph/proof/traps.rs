//! Whether the player can always get back to the start, whichever keys they pick up and whichever doors they open.
//!
//! A quick test that needs no keys clears nearly every step. Only for the ability sets that it cannot clear is every
//! state of the keys and doors explored.

use std::cell::LazyCell;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::{Action, Numbers, OutOfBudget, PlaceGraph, Step, bit};
use crate::graph::{Abilities, PlaceId, Requirement, StepId};

/// A point of no return: before this step the player can still get back to the start, and after it they cannot.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Trap {
    /// The step.
    pub step: StepId,
    /// The ability sets that it can trap.
    pub trapped_sets: Requirement,
    /// A minimal set among `trapped_sets`.
    pub abilities: Abilities,
    /// What a player with `abilities` does, from the start up to and including `step`.
    pub steps: Vec<StepId>,
}

/// A place, with everything that the player has changed.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct State {
    place: PlaceId,
    opened: Numbers,
    taken: Numbers,
}

impl<L> PlaceGraph<L> {
    /// The steps that may trap someone, each with the ability sets that it may trap. With none, there is no trap.
    ///
    /// A step is safe if the player can get back to where it began, or on to the start, without opening another door.
    /// If all steps are safe, any player can undo one step after another until they are at the start.
    pub fn risky_steps(&self) -> Vec<(StepId, Requirement)> {
        let one_way = || StepId::enumerate(&self.steps).filter(|(_, step)| !step.is_safe && step.from != step.to);
        if one_way().next().is_none() {
            return Vec::new();
        }
        let with_no_door = self.way_to(&[self.start], |_| Requirement::NEVER);
        let doubtful = one_way().map(|(id, step)| (id, step.needs & !with_no_door[step.to]));
        let mut risky: Vec<(StepId, Requirement)> = doubtful.filter(|(_, sets)| !sets.is_never()).collect();
        if risky.is_empty() {
            return risky;
        }
        let reach = self.reach(|_| Requirement::ALWAYS);
        let with_every_door = LazyCell::new(|| self.way_to(&[self.start], |_| Requirement::ALWAYS));
        risky.retain_mut(|(id, sets)| {
            let step = &self.steps[*id];
            *sets &= reach[step.from];
            // Players who are stuck even with every door open need no closer look.
            if !sets.is_never() && !(*sets & with_every_door[step.to]).is_never() {
                *sets &= !self.way_to(&[self.start, step.from], |door| (step.door == Some(door)).into())[step.to];
            }
            !sets.is_never()
        });
        risky
    }

    /// Every point of no return, exactly. `budget` is the most states that may be explored.
    pub fn traps(&self, budget: usize) -> Result<Vec<Trap>, OutOfBudget> {
        let risky = self.risky_steps();
        let Some(sets) = risky.into_iter().map(|(_, sets)| sets).reduce(|all, sets| all | sets) else {
            return Ok(Vec::new());
        };
        let (states, at_start) = self.unfold(sets, budget)?;
        let reach = states.reach(|_| Requirement::NEVER);
        let is_free = states.way_to(&at_start, |_| Requirement::NEVER);
        let trapped_by = |step: &Step<StepId>| reach[step.from] & step.needs & is_free[step.from] & !is_free[step.to];
        let mut trapped_sets = vec![Requirement::NEVER; self.steps.len()];
        states.steps.iter().for_each(|step| trapped_sets[step.label] |= trapped_by(step));
        let trap = |(step, trapped_sets): (StepId, Requirement)| {
            let abilities = *trapped_sets.minimal_sets().first()?;
            let is_last =
                |id: StepId| states.steps[id].label == step && trapped_by(&states.steps[id]).is_met_by(abilities);
            let route = states.route(states.start, |step| step.needs.is_met_by(abilities), is_last)?;
            Some(Trap {
                step,
                trapped_sets,
                abilities,
                steps: route.iter().map(|&id| states.steps[id].label).collect(),
            })
        };
        Ok(StepId::enumerate(trapped_sets).filter(|(_, sets)| !sets.is_never()).filter_map(trap).collect())
    }

    /// A graph without doors that has a place for each [`State`], and those of its places that are at the start.
    fn unfold(&self, sets: Requirement, budget: usize) -> Result<(PlaceGraph<StepId>, Vec<PlaceId>), OutOfBudget> {
        let steps_from = self.steps_by_place();
        let first = State { place: self.start, opened: 0, taken: 0 };
        let mut states = IndexSet::<State, FxBuildHasher>::from_iter([first]);
        let mut unfolded = PlaceGraph::with_capacity(self.steps.len());
        while let Some(&state) = states.get_index(unfolded.places) {
            if states.len() > budget {
                return Err(OutOfBudget);
            }
            let from = unfolded.add_place();
            for label in steps_from.of(state.place) {
                let needs = self.steps[label].needs & sets;
                if let Some(next) = state.after(&self.steps[label]).filter(|_| !needs.is_never()) {
                    let to = PlaceId(states.insert_full(next).0);
                    unfolded.steps.push(Step {
                        from,
                        to,
                        needs,
                        door: None,
                        action: Action::Walk,
                        is_safe: false,
                        label,
                    });
                }
            }
        }
        Ok((unfolded, PlaceId::all(states.len()).filter(|id| states[id.index()].place == self.start).collect()))
    }
}

impl State {
    /// `None` if the step is impossible, or changes nothing.
    fn after<L>(self, step: &Step<L>) -> Option<Self> {
        let has_key = self.taken.count_ones() > self.opened.count_ones();
        let next = match step.action {
            _ if step.door.is_some_and(|door| self.opened & bit(door) == 0) => self,
            Action::Walk => Self { place: step.to, ..self },
            Action::Unlock(door) if has_key => Self { opened: self.opened | bit(door), ..self },
            Action::TakeKey(key) => Self { taken: self.taken | bit(key), ..self },
            _ => self,
        };
        (next != self).then_some(next)
    }
}
