//! What can be reached in a game that has no goal.

use super::{
    paths::{Passability, Paths},
    solver::{GameOutcome, Solver},
    target::Target,
};
use crate::{
    model::{ItemId, Objective, Origin, RoomId},
    rules::{State, Status},
};

/// The rooms of a game, by whether the player can stand in them alive.
#[derive(Clone, Debug, Default)]
pub struct Reachability {
    /// The rooms that some commands lead to.
    pub reachable: Vec<RoomId>,
    /// The rooms that no commands lead to.
    pub unreachable: Vec<RoomId>,
    /// The rooms that were not decided within the budget.
    pub undecided: Vec<RoomId>,
    /// The items that start in the reachable rooms, or with the characters there.
    pub items: Vec<ItemId>,
}

impl Solver<'_> {
    pub(super) fn reachability(&self, start: &State, mut budget: usize) -> Reachability {
        let world = self.world;
        // For each room: whether it can be reached, once that is known.
        let mut known = vec![Some(false); world.rooms.len()];
        let hopes = if start.status == Status::Playing { self.relax(start).reached } else { vec![] };
        hopes.iter().for_each(|room| known[room.index()] = None);
        let look_around = |state: &State, known: &mut [Option<bool>]| {
            let passability = Passability::new(world, &self.relevance, state);
            // A trigger may do anything on the way, so only a search can tell what lies beyond one.
            let is_quiet = |exit| world.indexes.timers.is_empty() && !world.has_walk_effects(exit);
            let paths = Paths::from(world, state.room, None, |exit| passability.allows(exit) && is_quiet(exit));
            let endurance = world.game.endurance(state.meters).unwrap_or(u64::MAX);
            let near = paths
                .rooms
                .iter()
                .filter(|&&room| paths.distance(room).is_some_and(|moves| u64::from(moves) < endurance));
            near.for_each(|room| known[room.index()] = Some(true));
        };
        if start.status == Status::Playing {
            look_around(start, &mut known);
        }
        // The way to the last room shows most of the others.
        for &room in hopes.iter().rev() {
            if known[room.index()].is_some() || budget == 0 {
                continue;
            }
            let visit = Objective { room, items: Vec::new(), origin: Origin::default() };
            let (answer, tried) =
                self.aiming_at(Target::Visit(visit)).search(start, budget.min(self.straight_budget() * 8));
            budget = budget.saturating_sub(tried.max(1));
            match answer {
                GameOutcome::Route(tasks) => {
                    let mut run = self.run(start);
                    for task in &tasks {
                        run.perform(task);
                        look_around(&run.state, &mut known);
                    }
                }
                GameOutcome::Lost(_) => known[room.index()] = Some(false),
                GameOutcome::Unknown => {}
            }
        }
        let rooms = |verdict| world.room_ids().filter(|room| known[room.index()] == verdict).collect();
        let is_reached = |room: &RoomId| known[room.index()] == Some(true);
        let inventories = world.inventories.iter().filter(|inventory| {
            inventory.rooms.iter().any(is_reached)
                || inventory.holders.iter().any(|&holder| world[holder].room.as_ref().is_some_and(is_reached))
        });
        let items = inventories.flat_map(|inventory| inventory.items.iter().copied()).collect();
        Reachability { reachable: rooms(Some(true)), unreachable: rooms(Some(false)), undecided: rooms(None), items }
    }
}
