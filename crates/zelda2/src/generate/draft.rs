//! A palace under construction: its wiring, and the piece chosen for each room so far. Every style picks through this.

use roomwright_core::graph::{Requirement, Side};

use super::{
    brief::Brief,
    catalogue,
    dice::Dice,
    setback::Setback,
    stock::{Half, Piece, PieceId},
};
use crate::{
    options::Duplicates,
    palace::{NOWHERE, Node, NodeSet, Palace, PlacedRoom, Wiring, added_needs},
    pool::RoomRole,
};

/// What is known of one room besides its links.
#[derive(Clone, Copy, Default)]
pub(super) struct Slot {
    pub piece: Option<PieceId>,
    pub is_second_half: bool,
    pub other_half: Option<Node>,
    pub at: Option<[i32; 2]>,
    pub mirrored: bool,
    /// The room across the axis of a `mirror` palace that holds the same piece.
    pub twin: Option<Node>,
}

pub(super) struct Draft<'a> {
    pub brief: &'a Brief<'a>,
    pub wiring: Wiring,
    slots: Vec<Slot>,
    /// How often each [`identity`](catalogue::identity) is in use.
    uses: Vec<u8>,
}

impl std::ops::Index<Node> for Draft<'_> {
    type Output = Slot;

    #[inline]
    fn index(&self, node: Node) -> &Slot {
        &self.slots[usize::from(node)]
    }
}

impl std::ops::IndexMut<Node> for Draft<'_> {
    #[inline]
    fn index_mut(&mut self, node: Node) -> &mut Slot {
        &mut self.slots[usize::from(node)]
    }
}

impl<'a> Draft<'a> {
    pub fn new(brief: &'a Brief<'a>) -> Self {
        let (slots, uses) = (Vec::with_capacity(brief.length + 4), vec![0; brief.stock.pieces.len()]);
        Self { brief, wiring: Wiring::new(), slots, uses }
    }

    /// Adds an empty room with no links.
    pub fn add(&mut self, at: Option<[i32; 2]>) -> Node {
        self.slots.push(Slot { at, ..Slot::default() });
        self.wiring.add()
    }

    /// Adds a piece that is already [claimed](Self::claim), with no links.
    pub fn add_piece(&mut self, id: PieceId) -> Node {
        let first = self.add(None);
        self[first].piece = Some(id);
        if self.brief.stock[id].is_segmented() {
            let second = self.add(None);
            self.pair(first, second);
        }
        for node in first..self.wiring.nodes().end {
            self.wiring.set_drop(node, self.half(node).exits.has_drop());
        }
        first
    }

    /// Makes `second` the other half of the piece in `first`.
    pub fn pair(&mut self, first: Node, second: Node) {
        self[second] = Slot { is_second_half: true, other_half: Some(first), twin: None, ..self[first] };
        self[first].other_half = Some(second);
    }

    /// The piece in a room that has one.
    #[inline]
    pub fn piece(&self, node: Node) -> &'a Piece {
        &self.brief.stock[self[node].piece.expect("the room is filled")]
    }

    /// The record in a room that has one.
    #[inline]
    pub fn half(&self, node: Node) -> &'a Half {
        &self.piece(node).halves[usize::from(self[node].is_second_half)]
    }

    #[inline]
    pub fn needs(&self, node: Node) -> Requirement {
        let half = self.half(node);
        half.needs & added_needs(half.role, self.brief.number)
    }

    /// The filled rooms whose record passes a test.
    pub fn rooms_where(&self, test: impl Fn(&Half) -> bool) -> NodeSet {
        self.wiring.nodes().filter(|&node| self[node].piece.is_some() && test(self.half(node))).collect()
    }

    pub fn room_with(&self, role: RoomRole) -> Option<Node> {
        self.wiring.nodes().find(|&node| self[node].piece.is_some() && self.half(node).role == role)
    }

    #[inline]
    fn identity(&self, id: PieceId) -> usize {
        catalogue::identity(id, self.brief.stock, self.brief.duplicates).into()
    }

    /// Counts a piece as in use.
    pub fn claim(&mut self, id: PieceId) {
        let identity = self.identity(id);
        self.uses[identity] += u8::from(!self.brief.stock[id].is_stub);
    }

    pub fn release(&mut self, id: PieceId) {
        let identity = self.identity(id);
        self.uses[identity] -= u8::from(!self.brief.stock[id].is_stub);
    }

    /// Puts a piece in a room, in place of any that was there.
    pub fn put(&mut self, node: Node, id: PieceId) {
        if let Some(old) = self[node].piece.replace(id) {
            self.release(old);
        }
        self.claim(id);
    }

    /// One of `pieces` that fits: one that was asked for, or else one not yet in use, or else any if repeats are allowed.
    #[inline]
    pub fn pick(&self, dice: &mut Dice, pieces: &[PieceId], fits: impl Fn(&Piece) -> bool) -> Option<PieceId> {
        let Brief { stock, wanted, duplicates, .. } = self.brief;
        let is_unused = |id| self.uses[self.identity(id)] == 0;
        let asked_for = |&id: &PieceId| pieces.contains(&id) && !self.holds(id) && is_unused(id) && fits(&stock[id]);
        let is_reserved = |id| wanted.iter().any(|&other| self.identity(other) == self.identity(id));
        (wanted.iter().copied().find(asked_for))
            .or_else(|| dice.find(pieces, |id| is_unused(id) && !is_reserved(id) && fits(&stock[id])))
            .or_else(|| (*duplicates == Duplicates::Rooms).then(|| dice.find(pieces, |id| fits(&stock[id]))).flatten())
    }

    /// A piece with a role that fits, borrowed from outside the chosen groups if need be.
    pub fn pick_role(
        &self,
        dice: &mut Dice,
        role: RoomRole,
        fits: impl Fn(&Piece) -> bool,
    ) -> Result<PieceId, Setback> {
        let catalogue = self.brief.catalogue;
        let own = self.pick(dice, catalogue.with_role(role), &fits);
        own.or_else(|| self.pick(dice, catalogue.borrowed(role), &fits)).ok_or(Setback::NoPiece(role))
    }

    /// An ordinary piece with a room's exits that fits; a stub only when nothing else does.
    #[inline]
    pub fn pick_ordinary(
        &self,
        dice: &mut Dice,
        node: Node,
        is_landing: bool,
        fits: impl Fn(&Piece) -> bool,
    ) -> Option<PieceId> {
        let shelf = self.brief.catalogue.shelf(self.wiring.exits(node));
        let stub =
            |dice: &mut Dice| self.pick(dice, &shelf.stubs, |piece| fits(piece) && (piece.is_drop_zone || !is_landing));
        if self.brief.wanted.iter().any(|&id| shelf.stubs.contains(&id) && !self.holds(id))
            && let Some(asked_for) = stub(dice)
        {
            return Some(asked_for);
        }
        self.pick(dice, if is_landing { &shelf.drop_zones } else { &shelf.any }, &fits).or_else(|| stub(dice))
    }

    pub fn holds(&self, id: PieceId) -> bool {
        self.slots.iter().any(|slot| slot.piece == Some(id))
    }

    /// Swaps a room's piece for a better one with the same exits and role, and no harder to pass. Says if there was one.
    pub fn replace(&mut self, dice: &mut Dice, node: Node, is_better: impl Fn(&Piece) -> bool) -> bool {
        let node = self[node].twin.filter(|_| self[node].mirrored).unwrap_or(node);
        let (old, twin, is_landing) = (self.piece(node), self[node].twin, self.wiring.is_landing(node));
        let Some(old_id) = self[node].piece.filter(|id| !old.is_segmented() && !self.brief.wanted.contains(id)) else {
            return false;
        };
        let fits = |new: &Piece| {
            let is_alike = new.exits == old.exits && !new.is_segmented() && (old.has_boss || !new.has_boss);
            let is_placeable = (new.is_drop_zone || !is_landing) && (new.may_be_mirrored || twin.is_none());
            is_alike && is_placeable && old.first().needs.implies(new.first().needs) && is_better(new)
        };
        self.release(old_id);
        let new = match old.role {
            RoomRole::Normal => self.pick_ordinary(dice, node, is_landing, fits),
            role => self.pick_role(dice, role, fits).ok(),
        };
        self.claim(old_id);
        new.inspect(|&new| [node].into_iter().chain(twin).for_each(|node| self.put(node, new))).is_some()
    }

    /// The draft without some rooms, to which nothing links any more.
    pub fn without(self, gone: NodeSet) -> Self {
        let kept = || self.wiring.nodes().filter(|&node| !gone.contains(node));
        let renumbered = |node: Node| node - gone.iter().filter(|&earlier| earlier < node).count() as Node;
        let mut smaller = Self {
            wiring: Wiring::new(),
            slots: Vec::with_capacity(self.slots.len()),
            uses: self.uses.clone(),
            ..self
        };
        smaller.wiring.entrance = renumbered(self.wiring.entrance);
        for old in kept() {
            let new = smaller.add(None);
            smaller[new] = Slot { other_half: self[old].other_half.map(renumbered), ..self[old] };
            smaller.wiring.set_drop(new, self.wiring.has_drop(old));
            for side in Side::ALL {
                smaller.wiring.point(new, side, self.wiring.link(old, side).map_or(NOWHERE, renumbered));
            }
        }
        smaller
    }

    /// The finished palace, whose rooms take the maps from `first_map` on.
    pub fn to_palace(&self, first_map: usize) -> Palace {
        let mut rooms: Vec<PlacedRoom> = Vec::with_capacity(self.slots.len());
        let mut next_map = first_map as u8;
        for (node, slot) in self.wiring.nodes().zip(&self.slots) {
            let first_half = slot.other_half.filter(|_| slot.is_second_half);
            let map = first_half.map_or(next_map, |first| rooms[usize::from(first)].map);
            next_map += u8::from(first_half.is_none());
            let Half { record, pool_index, .. } = self.half(node);
            let links = Side::ALL.map(|side| self.wiring.link(node, side).map(usize::from));
            rooms.push(PlacedRoom {
                record: record.clone(),
                pool_index: *pool_index,
                map,
                at: slot.at,
                links,
                mirrored: slot.mirrored,
            });
        }
        Palace { number: self.brief.number, style: self.brief.style, rooms }
    }
}

impl Draft<'_> {
    /// For a style with a distance of its own, which later steps may have cut short.
    pub fn with_boss_at_least(self, steps: usize) -> Result<Self, Setback> {
        let distances = self.wiring.distances(self.wiring.entrance);
        let is_far =
            self.room_with(RoomRole::Boss).and_then(|boss| distances.to(boss)).is_some_and(|actual| actual >= steps);
        if is_far { Ok(self) } else { Err(Setback::Shape) }
    }
}
