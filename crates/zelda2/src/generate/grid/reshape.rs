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
/// How many sets of exits there are without a drop. Drops are opened later.
const SHAPES: usize = Exits::COUNT / 2;

/// The changes that a style allows to its shape.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Reshaping {
    LinksOnly,
    LinksAndDeadEnds,
}

/// A change that was made, with what is needed to undo it besides the old links.
enum ShapeChange {
    Linked,
    Unlinked { other: RoomId },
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
        let supplies = std::array::from_fn(|sides| supply(Exits::on_sides(sides as u8)));
        let mut oversubscribed = self.oversubscribed(&supplies);
        for _ in 0..TRIES_PER_ROOM * self.len() {
            let Some(room) = rng.member(oversubscribed.1 - self.fixed) else { break };
            let before = self.draft.adjacency.clone();
            let Some(change) = self.change_shape(rng, room, reshaping) else { continue };
            let is_connected = match change {
                ShapeChange::Unlinked { other } => self.draft.adjacency.leads_to(room, |reached| reached == other),
                ShapeChange::Linked | ShapeChange::Moved { .. } => true,
            };
            if is_connected
                && let now = self.oversubscribed(&supplies)
                && now.0 <= oversubscribed.0
            {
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
    fn oversubscribed(&self, supplies: &[usize; SHAPES]) -> (usize, RoomSet) {
        let (mut counts, mut alike) = ([0_usize; SHAPES], [RoomSet::EMPTY; SHAPES]);
        for room in self.draft.unfilled().iter() {
            let shape = self.exits(room).index() % SHAPES;
            counts[shape] += 1;
            alike[shape].insert(room);
        }
        let over = (0..SHAPES).filter(|&shape| counts[shape] > supplies[shape]);
        over.fold((0, RoomSet::EMPTY), |(excess, all), shape| {
            (excess + counts[shape] - supplies[shape], all | alike[shape])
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
                    return Some(ShapeChange::Unlinked { other });
                }
            },
            (None, Some(other)) => {
                self.draft.adjacency.connect(room, side, other);
                return Some(ShapeChange::Linked);
            }
            (None, None) => (rng.member(self.changeable().iter().filter(is_dead_end).collect())?, room, side),
        };
        let cell = beside(self.cell(anchor), side);
        // In a folded grid, a room off the axis counts twice, and a room on the axis counts once.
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
