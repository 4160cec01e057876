//! Picks a piece for each cell of a finished shape.

use roomwright_core::graph::{RoomId, Side};

use super::grid_draft::GridDraft;
use crate::{
    generate::{Attempt, AttemptError, Piece, PieceId, SeededRng},
    palace::{Adjacency, RoomSet},
    pool::{Exits, RoomRole},
};

impl<'a> GridDraft<'a> {
    /// `suits_item` says which exits the style allows an item room.
    pub fn fill(mut self, rng: &mut SeededRng, suits_item: impl Fn(Exits) -> bool) -> Attempt<'a> {
        for _ in 0..self.draft.spec.item_rooms {
            self.place_item(rng, &suits_item)?;
        }
        let landings: RoomSet = self.draft.adjacency.drops().map(|(_, landing)| landing).collect();
        let unfilled = self.draft.unfilled();
        // Landings go first, so that no other cell takes the last drop zone with their exits.
        for room in (unfilled & landings).iter().chain((unfilled - landings).iter()) {
            // A flipped room gets its piece from its twin.
            if !self.draft[room].mirrored {
                let is_landing = landings.contains(room);
                let id = self.draft.pick_ordinary(rng, room, is_landing, |piece| self.fits(room, piece));
                self.place(room, id.ok_or(AttemptError::NoPieceFor(self.draft.adjacency.exits(room), is_landing))?);
            }
        }
        Ok(self.draft)
    }

    /// The piece is picked before its cell, so that item rooms with rare exits appear as often as possible.
    fn place_item(&mut self, rng: &mut SeededRng, suits_item: &impl Fn(Exits) -> bool) -> Result<(), AttemptError> {
        let adjacency = &self.draft.adjacency;
        let mut by_exits = [RoomSet::EMPTY; Exits::COUNT];
        self.draft.unfilled().iter().for_each(|room| by_exits[adjacency.exits(room).index()].insert(room));
        let cells = |piece: &Piece| -> RoomSet {
            let fits = |&room: &RoomId| {
                (piece.is_drop_zone || !adjacency.is_landing(room)) && self.fits_cells(piece, &[(room, false)])
            };
            by_exits[piece.exits.index()].iter().filter(fits).collect()
        };
        let id = self.draft.pick_role(rng, RoomRole::Item, |piece| suits_item(piece.exits) && !cells(piece).is_empty());
        let id = id.map_err(|_| AttemptError::NoPlaceForItem)?;
        let room = rng.member(cells(&self.draft.spec.prepared[id])).ok_or(AttemptError::NoPlaceForItem)?;
        self.separate_twins(room);
        self.place(room, id);
        Ok(())
    }

    /// Lets a room and its twin hold different pieces.
    pub fn separate_twins(&mut self, room: RoomId) {
        for room in [room].into_iter().chain(self.draft[room].twin) {
            (self.draft[room].twin, self.draft[room].mirrored) = (None, false);
        }
    }

    #[inline]
    fn fits(&self, room: RoomId, piece: &Piece) -> bool {
        match self.draft[room].twin {
            Some(twin) => piece.may_be_mirrored && self.fits_cells(piece, &[(room, false), (twin, true)]),
            None => self.fits_cells(piece, &[(room, false)]),
        }
    }

    /// Whether a piece with the right exits may be placed in these cells, each flipped or not.
    #[inline]
    fn fits_cells(&self, piece: &Piece, cells: &[(RoomId, bool)]) -> bool {
        let (adjacency, spec) = (&self.draft.adjacency, self.draft.spec);
        if piece.has_boss
            && spec.style.guards_bosses(spec.number)
            && cells.iter().any(|&(room, _)| adjacency.behind(room).is_some())
        {
            return false;
        }
        !piece.is_segmented() || {
            let mut trial = adjacency.clone();
            let halves =
                cells.iter().flat_map(|&(room, mirrored)| [room, split(&mut trial, room, piece, mirrored)]).collect();
            self.is_traversable(&trial, halves)
        }
    }

    fn place(&mut self, room: RoomId, id: PieceId) {
        let piece = &self.draft.spec.prepared[id];
        for room in [room].into_iter().chain(self.draft[room].twin) {
            self.draft.put(room, id);
            if piece.is_segmented() {
                let mut adjacency = self.draft.adjacency.clone();
                let second = split(&mut adjacency, room, piece, self.draft[room].mirrored);
                self.draft.add(None);
                self.draft.adjacency = adjacency;
                self.draft.pair(room, second);
            }
        }
    }
}

/// Gives the second half of a segmented piece a new room, and moves that half's links to it. Returns the new room.
fn split(adjacency: &mut Adjacency, first: RoomId, piece: &Piece, mirrored: bool) -> RoomId {
    let (half, second) = (&piece.halves[1], adjacency.add());
    let falls_in = adjacency.drops().find(|&(_, landing)| landing == first);
    if let Some((hole, _)) = falls_in.filter(|_| !piece.first().is_drop_zone) {
        adjacency.set_link(hole, Side::Down, second);
    }
    for side in if mirrored { half.exits.mirrored() } else { half.exits }.sides() {
        let Some(to) = adjacency.link(first, side) else { continue };
        adjacency.set_link(first, side, None);
        if side == Side::Down && half.exits.has_drop() {
            adjacency.set_drop(first, false);
            adjacency.set_drop(second, true);
            adjacency.set_link(second, side, to);
        } else {
            adjacency.connect(second, side, to);
        }
    }
    second
}
