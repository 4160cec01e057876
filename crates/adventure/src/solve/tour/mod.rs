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
use super::{Relaxation, Relevance, Target, easy_game::EasyGame, tasks::Task};
use crate::{model::World, rules::State};

/// What a search is asked.
#[derive(Clone, Copy)]
pub(super) struct Problem<'a> {
    pub world: &'a World,
    pub relevance: &'a Relevance<'a>,
    pub target: &'a Target,
    pub start: &'a State,
}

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

    pub fn new(world: &World, relevance: &Relevance<'_>, target: &Target) -> Self {
        let (easy, start) = (EasyGame::new(world, relevance, target), State::start(world));
        let plan = Relaxation::new(world, relevance, &start, target, true).plan();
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
    pub fn search(&mut self, problem: Problem<'_>, steps: usize) -> (TourOutcome, usize) {
        let Self { destinations, reserves, rough, exact } = self;
        let mut budget = Budget::of_steps(steps);
        let run = |stops| Search::new(problem, destinations, reserves, stops, &mut budget).run().ok();
        let outcome = [rough, exact].into_iter().map_while(run).find(|it| !matches!(it, TourOutcome::Unknown));
        (outcome.unwrap_or(TourOutcome::Unknown), budget.steps_spent())
    }
}
