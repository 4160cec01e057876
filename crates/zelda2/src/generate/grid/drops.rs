//! Opens drops in a shape, keeping only those after which the player can get out and that the pool has rooms for.

use roomwright_core::graph::{RoomId, Side};

use super::grid_draft::GridDraft;
use crate::{
    generate::SeededRng,
    palace::{Adjacency, DropRule, RoomSet},
    pool::RoomRole,
};

/// The chance, in percent, that a drop is tried between a room and the one below it.
#[derive(Clone, Copy)]
pub(super) struct DropRates {
    pub in_place_of_elevator: usize,
    pub through_floor: usize,
}

/// The chance that a drop goes on through a landing with an elevator down.
const CHAINING: usize = 50;
/// How many times more likely drops are when an included room has a drop.
const INCLUDED_DROP_FACTOR: usize = 3;
/// After this many failed attempts, every second attempt has no drops, because drops may be the cause.
const ATTEMPTS_WITH_DROPS: usize = 20;

impl GridDraft<'_> {
    pub fn add_drops(&mut self, rng: &mut SeededRng, rates: DropRates) {
        let spec = self.draft.spec;
        if self.attempt > ATTEMPTS_WITH_DROPS && self.attempt % 2 == 1 {
            return;
        }
        let factor =
            if spec.included.iter().any(|&id| spec.prepared[id].exits.has_drop()) { INCLUDED_DROP_FACTOR } else { 1 };
        for room in self.changeable().iter() {
            let adjacency = &self.draft.adjacency;
            let percent = if adjacency.link(room, Side::Down).is_some() {
                rates.in_place_of_elevator
            } else {
                rates.through_floor
            };
            if !self.draft[room].mirrored && self.below(room).is_some() && rng.chance(factor * percent) {
                self.try_drop(rng, room);
            }
        }
    }

    /// The room that a new drop from this one would land in.
    fn below(&self, room: RoomId) -> Option<RoomId> {
        let is_changeable =
            |room: RoomId| [room].into_iter().chain(self.draft[room].twin).all(|room| !self.fixed.contains(room));
        self.neighbour(room, Side::Down)
            .filter(|&below| is_changeable(room) && is_changeable(below) && !self.draft.adjacency.has_drop(room))
    }

    fn try_drop(&mut self, rng: &mut SeededRng, top: RoomId) {
        let before = self.draft.adjacency.clone();
        let (mut hole, mut changed) = (top, RoomSet::EMPTY);
        while let Some(landing) = self.below(hole) {
            let twins = self.draft[hole].twin.zip(self.draft[landing].twin);
            for (hole, landing) in [(hole, landing)].into_iter().chain(twins) {
                self.draft.adjacency.set_link(hole, Side::Down, landing);
                self.draft.adjacency.set_link(landing, Side::Up, None);
                self.draft.adjacency.set_drop(hole, true);
                changed = changed.with(hole).with(landing);
            }
            hole = landing;
            if self.draft.adjacency.link(landing, Side::Down).is_none()
                || self.has_piece_for(landing) && !rng.chance(CHAINING)
            {
                break;
            }
        }
        if !(changed.iter().all(|room| self.has_piece_for(room)) && self.is_traversable(&self.draft.adjacency, changed))
        {
            self.draft.adjacency = before;
        }
    }

    fn has_piece_for(&self, room: RoomId) -> bool {
        let (adjacency, spec) = (&self.draft.adjacency, self.draft.spec);
        let exits = adjacency.exits(room);
        let exit_group = spec.candidates.exit_group(exits);
        let is_included = spec.included.iter().any(|&id| spec.prepared[id].exits == exits);
        let landings = adjacency.drops().filter(|&(_, landing)| adjacency.exits(landing) == exits).count();
        let alike = || self.draft.unfilled().iter().filter(|&other| adjacency.exits(other) == exits).count();
        // Some drop zones and drops exist only as segmented rooms, which the supply does not count.
        let supply = exit_group.supply.max(usize::from(is_included || !exit_group.any.is_empty()));
        landings <= exit_group.landing_supply.max(usize::from(is_included))
            && (self.len() <= supply || alike() <= supply)
    }

    /// Whether, with every ability, all rooms can be reached and the player can get out from each of `changed`.
    pub fn is_traversable(&self, adjacency: &Adjacency, changed: RoomSet) -> bool {
        let spec = self.draft.spec;
        let boss = self.draft.room_with(RoomRole::Boss).filter(|&boss| self.draft.is_way_out(boss));
        let gets_out = |start| adjacency.leads_to(start, |room| room == adjacency.entrance || Some(room) == boss);
        (spec.drops == DropRule::AnythingGoes || changed.iter().all(gets_out)) && adjacency.is_connected()
    }
}
