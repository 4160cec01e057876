//! Picks a piece for each cell of a finished shape.

use roomwright_core::graph::Side;

use super::plan::Plan;
use crate::{
    generate::{
        dice::Dice,
        draft::Draft,
        setback::Setback,
        stock::{Piece, PieceId},
    },
    palace::{NOWHERE, Node, NodeSet, Wiring},
    pool::{Exits, RoomRole},
};

impl<'a> Plan<'a> {
    /// `suits_item` says which exits the style allows an item room.
    pub fn fill(mut self, dice: &mut Dice, suits_item: impl Fn(Exits) -> bool) -> Result<Draft<'a>, Setback> {
        for _ in 0..self.draft.brief.item_rooms {
            self.place_item(dice, &suits_item)?;
        }
        let landings: NodeSet = self.draft.wiring.drops().map(|(_, landing)| landing).collect();
        let unfilled: NodeSet = self.unfilled().collect();
        // Landings go first, lest another cell take the last drop zone of their shape.
        for node in (unfilled & landings).iter().chain((unfilled - landings).iter()) {
            // A flipped room gets its piece from its twin.
            if !self.draft[node].mirrored {
                let is_landing = landings.contains(node);
                let id = self.draft.pick_ordinary(dice, node, is_landing, |piece| self.fits(node, piece));
                self.place(node, id.ok_or(Setback::NoPieceFor(self.draft.wiring.exits(node), is_landing))?);
            }
        }
        Ok(self.draft)
    }

    /// The piece is drawn before its cell, so that rare shapes of item room are seen as often as cells allow.
    fn place_item(&mut self, dice: &mut Dice, suits_item: &impl Fn(Exits) -> bool) -> Result<(), Setback> {
        let wiring = &self.draft.wiring;
        let mut by_exits = [NodeSet::EMPTY; Exits::COUNT];
        self.unfilled().for_each(|node| by_exits[wiring.exits(node).index()].insert(node));
        let cells = |piece: &Piece| -> NodeSet {
            let fits = |&node: &Node| {
                (piece.is_drop_zone || !wiring.is_landing(node)) && self.fits_cells(piece, &[(node, false)])
            };
            by_exits[piece.exits.index()].iter().filter(fits).collect()
        };
        let id =
            self.draft.pick_role(dice, RoomRole::Item, |piece| suits_item(piece.exits) && !cells(piece).is_empty());
        let id = id.map_err(|_| Setback::NoPlaceForItem)?;
        let node = dice.member(cells(&self.draft.brief.stock[id])).ok_or(Setback::NoPlaceForItem)?;
        self.part_twins(node);
        self.place(node, id);
        Ok(())
    }

    /// Lets a room and its twin hold pieces of their own.
    pub fn part_twins(&mut self, node: Node) {
        for room in [node].into_iter().chain(self.draft[node].twin) {
            (self.draft[room].twin, self.draft[room].mirrored) = (None, false);
        }
    }

    #[inline]
    fn fits(&self, node: Node, piece: &Piece) -> bool {
        match self.draft[node].twin {
            Some(twin) => piece.may_be_mirrored && self.fits_cells(piece, &[(node, false), (twin, true)]),
            None => self.fits_cells(piece, &[(node, false)]),
        }
    }

    /// Whether a piece with the right exits may stand in these cells, each flipped or not.
    #[inline]
    fn fits_cells(&self, piece: &Piece, cells: &[(Node, bool)]) -> bool {
        let (wiring, brief) = (&self.draft.wiring, self.draft.brief);
        if piece.has_boss
            && brief.style.guards_bosses(brief.number)
            && cells.iter().any(|&(node, _)| wiring.behind(node).is_some())
        {
            return false;
        }
        !piece.is_segmented() || {
            let mut trial = wiring.clone();
            let halves =
                cells.iter().flat_map(|&(node, mirrored)| [node, split(&mut trial, node, piece, mirrored)]).collect();
            self.is_free_to_roam(&trial, halves)
        }
    }

    fn place(&mut self, node: Node, id: PieceId) {
        let piece = &self.draft.brief.stock[id];
        for room in [node].into_iter().chain(self.draft[node].twin) {
            self.draft.put(room, id);
            if piece.is_segmented() {
                let mut wiring = self.draft.wiring.clone();
                let second = split(&mut wiring, room, piece, self.draft[room].mirrored);
                self.draft.add(None);
                self.draft.wiring = wiring;
                self.draft.pair(room, second);
            }
        }
    }
}

/// Gives the second half of a segmented piece a room of its own, with the links that are its. Returns that room.
fn split(wiring: &mut Wiring, first: Node, piece: &Piece, mirrored: bool) -> Node {
    let (half, second) = (&piece.halves[1], wiring.add());
    let falls_in = wiring.drops().find(|&(_, landing)| landing == first);
    if let Some((hole, _)) = falls_in.filter(|_| !piece.first().is_drop_zone) {
        wiring.point(hole, Side::Down, second);
    }
    for side in if mirrored { half.exits.mirrored() } else { half.exits }.sides() {
        let Some(to) = wiring.link(first, side) else { continue };
        wiring.point(first, side, NOWHERE);
        if side == Side::Down && half.exits.has_drop() {
            wiring.set_drop(first, false);
            wiring.set_drop(second, true);
            wiring.point(second, side, to);
        } else {
            wiring.join(second, side, to);
        }
    }
    second
}
