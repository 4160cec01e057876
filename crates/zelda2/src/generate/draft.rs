//! A palace under construction: its links, and the piece chosen for each room so far. Every style picks pieces here.

use roomwright_core::graph::{Requirement, RoomId, Side};

use super::{AttemptError, PalaceSpec, Piece, PieceId, RoomHalf, SeededRng, candidates};
use crate::{
    palace::{Adjacency, Duplicates, Palace, PlacedRoom, RoomSet, RoomTrips, added_needs},
    pool::RoomRole,
};

/// The result of one attempt at a palace.
pub(super) type Attempt<'a> = Result<PalaceDraft<'a>, AttemptError>;

/// What is known of one room besides its links.
#[derive(Clone, Copy, Default)]
pub(super) struct RoomSlot {
    pub piece: Option<PieceId>,
    pub is_second_half: bool,
    pub other_half: Option<RoomId>,
    pub at: Option<[i32; 2]>,
    pub mirrored: bool,
    /// The room across the axis of a `mirror` palace that holds the same piece.
    pub twin: Option<RoomId>,
}

pub(super) struct PalaceDraft<'a> {
    pub spec: &'a PalaceSpec<'a>,
    pub adjacency: Adjacency,
    slots: Vec<RoomSlot>,
    /// How often each [`identity`](candidates::identity) is in use.
    uses: Vec<u8>,
}

impl std::ops::Index<RoomId> for PalaceDraft<'_> {
    type Output = RoomSlot;

    #[inline]
    fn index(&self, room: RoomId) -> &RoomSlot {
        &self.slots[room]
    }
}

impl std::ops::IndexMut<RoomId> for PalaceDraft<'_> {
    #[inline]
    fn index_mut(&mut self, room: RoomId) -> &mut RoomSlot {
        &mut self.slots[room]
    }
}

impl<'a> PalaceDraft<'a> {
    pub fn new(spec: &'a PalaceSpec<'a>) -> Self {
        let (slots, uses) = (Vec::with_capacity(spec.length + 4), vec![0; spec.prepared.pieces.len()]);
        Self { spec, adjacency: Adjacency::new(), slots, uses }
    }

    /// Adds an empty room with no links.
    pub fn add(&mut self, at: Option<[i32; 2]>) -> RoomId {
        self.slots.push(RoomSlot { at, ..RoomSlot::default() });
        self.adjacency.add()
    }

    /// Adds a piece that is already [claimed](Self::claim), with no links.
    pub fn add_piece(&mut self, id: PieceId) -> RoomId {
        let first = self.add(None);
        self[first].piece = Some(id);
        self.adjacency.set_drop(first, self.half(first).exits.has_drop());
        if self.spec.prepared[id].is_segmented() {
            let second = self.add(None);
            self.pair(first, second);
            self.adjacency.set_drop(second, self.half(second).exits.has_drop());
        }
        first
    }

    /// Makes `second` the other half of the piece in `first`.
    pub fn pair(&mut self, first: RoomId, second: RoomId) {
        self[second] = RoomSlot { is_second_half: true, other_half: Some(first), twin: None, ..self[first] };
        self[first].other_half = Some(second);
    }

    /// The piece in a room that has one.
    #[inline]
    pub fn piece(&self, room: RoomId) -> &'a Piece {
        &self.spec.prepared[self[room].piece.expect("the room is filled")]
    }

    /// The record in a room that has one.
    #[inline]
    pub fn half(&self, room: RoomId) -> &'a RoomHalf {
        &self.piece(room).halves[usize::from(self[room].is_second_half)]
    }

    /// The trips through a room that has a piece.
    #[inline]
    pub fn trips(&self, room: RoomId) -> &'a RoomTrips {
        self.half(room).trips(self[room].mirrored)
    }

    #[inline]
    pub fn needs(&self, room: RoomId) -> Requirement {
        let half = self.half(room);
        half.needs & added_needs(half.role, self.spec.number)
    }

    /// Whether anyone who gets to the end boss's room can leave the palace there.
    pub fn is_way_out(&self, boss: RoomId) -> bool {
        self.spec.boss_is_way_out() && self.needs(boss) == Requirement::ALWAYS && self.piece(boss).locks.doors == 0
    }

    /// The filled rooms whose record passes a test.
    pub fn rooms_where(&self, test: impl Fn(&RoomHalf) -> bool) -> RoomSet {
        self.adjacency.rooms().filter(|&room| self[room].piece.is_some() && test(self.half(room))).collect()
    }

    pub fn room_with(&self, role: RoomRole) -> Option<RoomId> {
        self.adjacency.rooms().find(|&room| self[room].piece.is_some() && self.half(room).role == role)
    }

    #[inline]
    fn identity(&self, id: PieceId) -> usize {
        candidates::identity(id, self.spec.prepared, self.spec.duplicates).into()
    }

    /// Counts a piece as in use.
    pub fn claim(&mut self, id: PieceId) {
        let identity = self.identity(id);
        self.uses[identity] += u8::from(!self.spec.prepared[id].is_stub);
    }

    pub fn release(&mut self, id: PieceId) {
        let identity = self.identity(id);
        self.uses[identity] -= u8::from(!self.spec.prepared[id].is_stub);
    }

    /// Puts a piece in a room, in place of any that was there.
    pub fn put(&mut self, room: RoomId, id: PieceId) {
        if let Some(old) = self[room].piece.replace(id) {
            self.release(old);
        }
        self.claim(id);
    }

    /// One of `pieces` that fits. It prefers an included piece, then an unused piece, then a repeat if that is allowed.
    #[inline]
    pub fn pick(&self, rng: &mut SeededRng, pieces: &[PieceId], fits: impl Fn(&Piece) -> bool) -> Option<PieceId> {
        let PalaceSpec { prepared, included, duplicates, .. } = self.spec;
        let is_unused = |id| self.uses[self.identity(id)] == 0;
        let included_piece =
            |&id: &PieceId| pieces.contains(&id) && !self.holds(id) && is_unused(id) && fits(&prepared[id]);
        let is_reserved = |id| included.iter().any(|&other| self.identity(other) == self.identity(id));
        (included.iter().copied().find(included_piece))
            .or_else(|| rng.find(pieces, |id| is_unused(id) && !is_reserved(id) && fits(&prepared[id])))
            .or_else(|| {
                (*duplicates == Duplicates::Rooms).then(|| rng.find(pieces, |id| fits(&prepared[id]))).flatten()
            })
    }

    /// A piece with a role that fits, from outside the chosen groups if necessary.
    pub fn pick_role(
        &self,
        rng: &mut SeededRng,
        role: RoomRole,
        fits: impl Fn(&Piece) -> bool,
    ) -> Result<PieceId, AttemptError> {
        let candidates = self.spec.candidates;
        let own = self.pick(rng, candidates.with_role(role), &fits);
        own.or_else(|| self.pick(rng, candidates.fallback(role), &fits)).ok_or(AttemptError::NoPiece(role))
    }

    /// An ordinary piece with a room's exits that fits; a stub only when nothing else does.
    #[inline]
    pub fn pick_ordinary(
        &self,
        rng: &mut SeededRng,
        room: RoomId,
        is_landing: bool,
        fits: impl Fn(&Piece) -> bool,
    ) -> Option<PieceId> {
        let exit_group = self.spec.candidates.exit_group(self.adjacency.exits(room));
        let stub = |rng: &mut SeededRng| {
            self.pick(rng, &exit_group.stubs, |piece| fits(piece) && (piece.is_drop_zone || !is_landing))
        };
        if self.spec.included.iter().any(|&id| exit_group.stubs.contains(&id) && !self.holds(id))
            && let Some(included_piece) = stub(rng)
        {
            return Some(included_piece);
        }
        self.pick(rng, if is_landing { &exit_group.drop_zones } else { &exit_group.any }, &fits).or_else(|| stub(rng))
    }

    pub fn holds(&self, id: PieceId) -> bool {
        self.slots.iter().any(|slot| slot.piece == Some(id))
    }

    /// Swaps a room's piece for a better one with the same exits and role, and no harder to pass. Returns whether it
    /// did.
    pub fn replace(&mut self, rng: &mut SeededRng, room: RoomId, is_better: impl Fn(&Piece) -> bool) -> bool {
        let room = self[room].twin.filter(|_| self[room].mirrored).unwrap_or(room);
        let (old, twin, is_landing) = (self.piece(room), self[room].twin, self.adjacency.is_landing(room));
        let Some(old_id) = self[room].piece.filter(|id| !old.is_segmented() && !self.spec.included.contains(id)) else {
            return false;
        };
        let fits = |new: &Piece| {
            let is_alike = new.exits == old.exits && !new.is_segmented() && (old.has_boss || !new.has_boss);
            let is_placeable = (new.is_drop_zone || !is_landing) && (new.may_be_mirrored || twin.is_none());
            is_alike && is_placeable && old.first().needs.implies(new.first().needs) && is_better(new)
        };
        self.release(old_id);
        let new = match old.role {
            RoomRole::Normal => self.pick_ordinary(rng, room, is_landing, fits),
            role => self.pick_role(rng, role, fits).ok(),
        };
        self.claim(old_id);
        new.inspect(|&new| [room].into_iter().chain(twin).for_each(|room| self.put(room, new))).is_some()
    }

    /// The draft without some rooms, to which nothing links any more.
    pub fn without(self, gone: RoomSet) -> Self {
        let kept = || self.adjacency.rooms().filter(|&room| !gone.contains(room));
        let renumbered = |room: RoomId| RoomId(room.index() - gone.iter().filter(|&earlier| earlier < room).count());
        let mut smaller = Self { uses: self.uses.clone(), ..Self::new(self.spec) };
        smaller.adjacency.entrance = renumbered(self.adjacency.entrance);
        for old in kept() {
            let new = smaller.add(None);
            smaller[new] = RoomSlot { other_half: self[old].other_half.map(renumbered), ..self[old] };
            smaller.adjacency.set_drop(new, self.adjacency.has_drop(old));
            for side in Side::ALL {
                smaller.adjacency.set_link(new, side, self.adjacency.link(old, side).map(renumbered));
            }
        }
        smaller
    }

    /// The finished palace, whose rooms take the maps from `first_map` on.
    pub fn to_palace(&self, first_map: usize) -> Palace {
        let mut rooms: Vec<PlacedRoom> = Vec::with_capacity(self.slots.len());
        let mut next_map = first_map as u8;
        for (room, slot) in self.adjacency.rooms().zip(&self.slots) {
            let first_half = slot.other_half.filter(|_| slot.is_second_half);
            let map = first_half.map_or(next_map, |first| rooms[first].map);
            next_map += u8::from(first_half.is_none());
            let RoomHalf { ref record, pool_index, .. } = *self.half(room);
            let links = Side::ALL.map(|side| self.adjacency.link(room, side));
            rooms.push(PlacedRoom {
                record: record.clone(),
                pool_index,
                map,
                at: slot.at,
                links,
                mirrored: slot.mirrored,
            });
        }
        Palace { number: self.spec.number, style: self.spec.style, rooms }
    }

    /// Fails if the boss is nearer than this. Reshaping and drops can shorten the distance that a style planned.
    pub fn with_boss_at_least(self, steps: usize) -> Result<Self, AttemptError> {
        let distances = self.adjacency.distances(self.adjacency.entrance);
        let is_far =
            self.room_with(RoomRole::Boss).and_then(|boss| distances.to(boss)).is_some_and(|actual| actual >= steps);
        if is_far { Ok(self) } else { Err(AttemptError::Shape) }
    }
}
