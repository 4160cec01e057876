//! Changes a shape, one link or one dead end at a time, until the pool has a room for each of its cells.

use roomwright_core::graph::{RoomId, Side};

use super::grid_draft::{Cell, GridDraft, beside};
use crate::{
    generate::{AttemptError, SeededRng},
    palace::{Duplicates, RoomSet},
    pool::Exits,
};

/// How many changes are tried for each room before the attempt fails.
const TRIES_PER_ROOM: usize = 6;

/// The changes that a style allows to its shape.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Reshaping {
    LinksOnly,
    LinksAndDeadEnds,
}

/// A change that was made, with what is needed to undo it besides the old links.
enum ShapeChange {
    Link,
    Moved { dead_end: RoomId, old_cell: Cell },
}

impl GridDraft<'_> {
    /// `limit` is the style's own maximum number of cells with given exits.
    pub fn fit_supply(
        &mut self,
        rng: &mut SeededRng,
        reshaping: Reshaping,
        limit: impl Fn(Exits) -> usize,
    ) -> Result<(), AttemptError> {
        let candidates = self.draft.spec.candidates;
        let may_repeat = self.draft.spec.duplicates == Duplicates::Rooms;
        let supply = |exits| match candidates.exit_group(exits).supply {
            1.. if may_repeat => limit(exits),
            layouts => layouts.min(limit(exits)),
        };
        let mut oversubscribed = self.oversubscribed(&supply);
        for _ in 0..TRIES_PER_ROOM * self.len() {
            let Some(room) = rng.member(oversubscribed.1 - self.fixed) else { break };
            let before = self.draft.adjacency.clone();
            let Some(change) = self.change_shape(rng, room, reshaping) else { continue };
            let now = self.oversubscribed(&supply);
            if now.0 <= oversubscribed.0 && self.draft.adjacency.is_connected() {
                oversubscribed = now;
            } else {
                self.draft.adjacency = before;
                if let ShapeChange::Moved { dead_end, old_cell } = change {
                    self.relocate(dead_end, old_cell);
                }
            }
        }
        oversubscribed.1.iter().next().map_or(Ok(()), |room| Err(AttemptError::ShortOf(self.exits(room))))
    }

    /// How many cells the pool has no room for, and every cell that has the same exits as one of those.
    fn oversubscribed(&self, supply: &impl Fn(Exits) -> usize) -> (usize, RoomSet) {
        let mut alike = [(Exits::NONE, RoomSet::EMPTY); Exits::COUNT / 2];
        for room in self.unfilled() {
            let exits = self.exits(room);
            alike[exits.index()] = (exits, alike[exits.index()].1.with(room));
        }
        let over = alike.into_iter().filter(|&(exits, rooms)| rooms.len() > supply(exits));
        over.fold((0, RoomSet::EMPTY), |(excess, all), (exits, rooms)| {
            (excess + rooms.len() - supply(exits), all | rooms)
        })
    }

    /// Changes one side of a room, if that can be done.
    fn change_shape(&mut self, rng: &mut SeededRng, room: RoomId, reshaping: Reshaping) -> Option<ShapeChange> {
        let side = rng.one_of(&Side::ALL)?;
        let adjacency = &self.draft.adjacency;
        let (linked, neighbour) = (adjacency.link(room, side), self.neighbour(room, side));
        if linked.or(neighbour).is_some_and(|other| self.fixed.contains(other)) {
            return None;
        }
        let is_dead_end = |&room: &RoomId| {
            reshaping == Reshaping::LinksAndDeadEnds
                && adjacency.exits(room).count() == 1
                && adjacency.links(room).all(|(_, to)| !self.fixed.contains(to))
        };
        let (dead_end, anchor, side) = match (linked, neighbour) {
            (Some(other), _) => match [room, other].into_iter().find(is_dead_end) {
                Some(dead_end) => (dead_end, rng.member(self.changeable())?, rng.one_of(&Side::ALL)?),
                None => {
                    self.draft.adjacency.disconnect(room, side);
                    return Some(ShapeChange::Link);
                }
            },
            (None, Some(other)) => {
                self.draft.adjacency.connect(room, side, other);
                return Some(ShapeChange::Link);
            }
            (None, None) => (rng.member(self.changeable().iter().filter(is_dead_end).collect())?, room, side),
        };
        let cell = beside(self.cell(anchor), side);
        // In a folded grid, a room off the axis stands for two, and one on it for one.
        let changes_length = self.is_folded && cell[0].signum() != self.cell(dead_end)[0].signum();
        if anchor == dead_end || changes_length || self.neighbour(anchor, side).is_some() {
            return None;
        }
        let old_cell = self.cell(dead_end);
        Side::ALL.into_iter().for_each(|old_side| self.draft.adjacency.disconnect(dead_end, old_side));
        self.relocate(dead_end, cell);
        self.draft.adjacency.connect(anchor, side, dead_end);
        Some(ShapeChange::Moved { dead_end, old_cell })
    }
}
