//! Decides games in which moves cost food or water, by searching the walks of the easy game under the carry limit.
//!
//! The search does not decide where an item is put down. It keeps the set of rooms that the item could have been
//! brought to, and chooses at each move only which items to make room for. The easy game tells how much food the rest
//! of a tour takes at least, which orders the search and ends hopeless tours early.

mod budget;
mod cargo;
mod destinations;
mod packing;
mod reserves;
mod search;
mod stops;

use self::{
    budget::Budget,
    cargo::Cargo,
    destinations::{Destinations, RoomSet},
    reserves::Reserves,
    search::Search,
    stops::Stops,
};
use super::{Solver, easy_game::EasyGame, tasks::Task};
use crate::{model::World, rules::State};

pub(super) enum TourOutcome {
    Route(Vec<Task>),
    Lost,
    Unknown,
}

/// What stays true from one search to the next.
pub(super) struct TourSearch {
    destinations: Destinations,
    reserves: Reserves,
    /// Food weighs nothing, and neither does an item that the relaxation's plan does without. That decides most games.
    rough: Stops,
    exact: Stops,
}

impl TourSearch {
    pub fn is_possible_in(world: &World) -> bool {
        world.rooms.len() <= RoomSet::BITS as usize
    }

    pub fn new(solver: &Solver<'_>) -> Self {
        let (world, relevance, start) = (solver.world, &*solver.relevance, State::start(solver.world));
        let (easy, plan) = (EasyGame::new(world, relevance, &solver.target), solver.relax(&start).plan());
        let is_unplanned = |item| plan.as_ref().is_some_and(|plan| !plan.due.contains_key(&item));
        let rough = easy.clone().with_deliberate_rewards();
        let exact = rough.clone().with_real_food();
        let (some, all) =
            (Cargo::of(world, relevance, &rough, is_unplanned), Cargo::of(world, relevance, &exact, |_| false));
        Self {
            destinations: Destinations::of(world, relevance, all.all()),
            reserves: Reserves::new(easy),
            rough: Stops::new(rough, some),
            exact: Stops::new(exact, all),
        }
    }

    /// Tries at most `steps` steps, and also returns how many it did.
    pub fn search(&mut self, solver: &Solver<'_>, start: &State, steps: usize) -> (TourOutcome, usize) {
        let Self { destinations, reserves, rough, exact } = self;
        let mut budget = Budget::of_steps(steps);
        let run = |stops| Search::new(solver, destinations, reserves, stops, &mut budget, start).run().ok();
        let outcome = [rough, exact].into_iter().map_while(run).find(|it| !matches!(it, TourOutcome::Unknown));
        (outcome.unwrap_or(TourOutcome::Unknown), budget.steps_spent())
    }
}
