//! A best-first search over tours. It keeps only those that no other tour to the same stop is as good as.

use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{
    Problem, TourOutcome,
    budget::{Budget, OutOfBudget},
    cargo::{ItemSet, full_loads, is_only_moved_by_hand, set_of},
    destinations::{Destinations, RoomSet, only},
    packing,
    reserves::{Reserves, change_to_survive},
    stops::{Deed, Outcome, StopId, Stops, Turn},
};
use crate::{
    model::{ItemId, Meters, RoomId, World},
    rules::{Action, ItemLocation, State, Status},
    solve::{Relevance, Target, tasks::Task},
};

/// How many actions of progress are worth one move's food to spare.
const WORTH_OF_SPARE_FOOD: u64 = 3;
/// How many winning tours are tried in the real game. One can fail there, for example for the weight of its food.
const MAX_TRIES: usize = 16;

/// Where a tour has got to.
#[derive(Clone)]
struct Position {
    stop: StopId,
    meters: Meters,
    /// For each of the stop's items, the rooms that it can be in.
    rooms: SmallVec<[RoomSet; 4]>,
}

impl Position {
    fn items_in(&self, room: RoomId) -> ItemSet {
        set_of(&self.rooms, |rooms| rooms & only(room) != 0)
    }

    fn is_as_good_as(&self, other: &Self) -> bool {
        self.meters.covers(other.meters) && self.rooms.iter().zip(&other.rooms).all(|(own, others)| others & !own == 0)
    }
}

struct Tour {
    position: Position,
    /// The tour that this one goes on from, and the action that it adds.
    before: Option<(usize, Turn)>,
    length: u64,
    is_outdone: bool,
}

pub(super) struct Search<'a> {
    world: &'a World,
    relevance: &'a Relevance<'a>,
    target: &'a Target,
    destinations: &'a Destinations,
    reserves: &'a mut Reserves,
    stops: &'a mut Stops,
    budget: &'a mut Budget,
    start: &'a State,
    tours: Vec<Tour>,
    /// For each stop, the tours that are not outdone.
    best: FxHashMap<StopId, Vec<usize>>,
    queue: BinaryHeap<(u64, usize)>,
}

impl<'a> Search<'a> {
    pub fn new(
        Problem { world, relevance, target, start }: Problem<'a>,
        destinations: &'a Destinations,
        reserves: &'a mut Reserves,
        stops: &'a mut Stops,
        budget: &'a mut Budget,
    ) -> Self {
        let (tours, best, queue) = Default::default();
        Self { world, relevance, target, destinations, reserves, stops, budget, start, tours, best, queue }
    }

    pub fn run(mut self) -> Result<TourOutcome, OutOfBudget> {
        let start = self.first_position();
        self.arrive(&start, Meters::default(), None)?;
        let mut tries = 0;
        while let Some((_, index)) = self.queue.pop().filter(|_| tries < MAX_TRIES) {
            let Tour { position, is_outdone, .. } = &self.tours[index];
            if self.target.is_met(self.world, self.stops.get(position.stop).0) {
                if let Some(tasks) = self.real_route(&start, index) {
                    return Ok(TourOutcome::Route(tasks));
                }
                tries += 1;
            } else if !is_outdone {
                self.expand(index)?;
            }
        }
        let is_proof = self.stops.cargo.all().next().is_none() || is_only_moved_by_hand(self.world);
        Ok(if tries == 0 && is_proof { TourOutcome::Lost } else { TourOutcome::Unknown })
    }

    /// Items that the player has put down count as found, so that searches from different states share their stops.
    fn first_position(&mut self) -> Position {
        let mut state = self.start.clone();
        let room_of = |item| match self.start.location(self.world, item) {
            ItemLocation::Room(room) if self.start.lies_in(self.world, item, room) => Some(room),
            _ => None,
        };
        let put_down = self.stops.cargo.all().filter(|&item| room_of(item).is_some());
        put_down.for_each(|item| state.put(self.world, item, ItemLocation::Carried));
        state.weigh(&self.stops.game.world);
        let stop = self.stops.add(self.relevance, state);
        let rooms_of =
            |&item: &ItemId| self.destinations.with_rooms_behind(item, only(room_of(item).unwrap_or(self.start.room)));
        Position { stop, meters: self.start.meters, rooms: self.stops.get(stop).1.iter().map(rooms_of).collect() }
    }

    fn expand(&mut self, index: usize) -> Result<(), OutOfBudget> {
        let from = self.tours[index].position.clone();
        let (state, items) = self.stops.get(from.stop);
        let (items, at_hand) = (items.clone(), from.items_in(state.room));
        // A player can start with more than the limit.
        let capacity = self.world.game.carry_limit.max(self.start.load()) - state.load();
        for &action in &*self.stops.actions(self.relevance, from.stop, at_hand) {
            // An item that can be in the next room already takes no share of the load.
            let there = if let Some(Action::Go(exit)) = action { from.items_in(self.world[exit].to) } else { at_hand };
            for load in full_loads(self.world, &items, at_hand & !there, capacity, self.budget)? {
                let (in_hand, ahead) = (at_hand & there | load, there & !at_hand);
                let turn =
                    Turn { stop: from.stop, deed: Deed::Act(action), in_hand, on_floor: at_hand & !in_hand, ahead };
                if let Some(outcome) = self.stops.outcome(self.relevance, turn, self.budget)? {
                    self.arrive(&self.position_after(&from, outcome), outcome.change, Some((index, turn)))?;
                }
            }
        }
        Ok(())
    }

    /// The meters are left as they were.
    fn position_after(&self, from: &Position, outcome: Outcome) -> Position {
        let ((old_state, old_items), (state, items)) = (self.stops.get(from.stop), self.stops.get(outcome.stop));
        let here = only(state.room);
        let rooms_of = |&item: &ItemId| match old_items.iter().position(|&old| old == item) {
            Some(at) if outcome.in_hand >> at & 1 == 0 || from.rooms[at] & here != 0 => from.rooms[at],
            Some(at) => self.destinations.with_rooms_behind(item, from.rooms[at] | here),
            // It weighed nothing so far.
            None if old_state.carries(item) => RoomSet::MAX,
            None => self.destinations.with_rooms_behind(item, only(old_state.room) | here),
        };
        Position { stop: outcome.stop, meters: from.meters, rooms: items.iter().map(rooms_of).collect() }
    }

    fn collecting(&self, at: &Position) -> Turn {
        Turn::collecting(at.stop, at.items_in(self.stops.get(at.stop).0.room))
    }

    /// Does what needs no choice, and keeps the tour unless it is hopeless.
    fn arrive(&mut self, at: &Position, change: Meters, before: Option<(usize, Turn)>) -> Result<(), OutOfBudget> {
        self.budget.spend(1)?;
        let Some(found) = self.stops.outcome(self.relevance, self.collecting(at), self.budget)? else { return Ok(()) };
        let state = self.stops.get(found.stop).0;
        let is_met = self.target.is_met(self.world, state);
        let meters = at.meters.with_change(change_to_survive(change, state, is_met), self.stops.game.fullest);
        if meters.is_any_empty() || (!is_met && state.status != Status::Playing) {
            return Ok(());
        }
        let meters = meters + found.change;
        let reserve = self.stops.reserve(self.reserves, self.relevance, self.target, found.stop, self.budget)?;
        let Some(reserve) = reserve.filter(|&reserve| meters.exceeds(reserve)) else { return Ok(()) };
        let position = Position { meters, ..self.position_after(at, found) };
        if is_met || self.make_place_for(&position)? {
            let length = before.map_or(0, |(index, _)| self.tours[index].length + 1);
            let spare = self.world.game.endurance(meters.before(reserve)).filter(|_| !is_met).unwrap_or(u64::MAX);
            self.queue.push((spare.saturating_mul(WORTH_OF_SPARE_FOOD).saturating_add(length), self.tours.len()));
            self.tours.push(Tour { position, before, length, is_outdone: false });
        }
        Ok(())
    }

    /// Counts the next tour among the best ones of its stop, unless one of those is as good. Returns whether it did.
    fn make_place_for(&mut self, position: &Position) -> Result<bool, OutOfBudget> {
        let (tours, best) = (&mut self.tours, self.best.entry(position.stop).or_default());
        self.budget.spend(best.len() / 16)?;
        if best.iter().rev().any(|&other| tours[other].position.is_as_good_as(position)) {
            return Ok(false);
        }
        best.retain(|&other| {
            tours[other].is_outdone = position.is_as_good_as(&tours[other].position);
            !tours[other].is_outdone
        });
        best.push(tours.len());
        Ok(true)
    }

    /// A winning tour as tasks of the real game, if they win there.
    fn real_route(&mut self, start: &Position, last: usize) -> Option<Vec<Task>> {
        let earlier = std::iter::successors(self.tours[last].before, |&(index, _)| self.tours[index].before);
        let turns: Vec<(usize, Turn)> = earlier.collect();
        let mut steps = self.stops.steps(self.relevance, self.collecting(start), 0);
        for (index, turn) in turns.into_iter().rev() {
            let outcome = self.stops.outcome(self.relevance, turn, self.budget).ok()??;
            let (from, room) = (&self.tours[index].position, self.stops.get(outcome.stop).0.room);
            steps.extend(self.stops.steps(self.relevance, turn, outcome.in_hand & !from.items_in(room)));
            steps.extend(self.stops.steps(self.relevance, self.collecting(&self.position_after(from, outcome)), 0));
        }
        let end = self.stops.get(self.tours[last].position.stop).0;
        packing::real_route(self.world, self.relevance, &self.stops.game, self.target, self.start, &steps, end)
    }
}
