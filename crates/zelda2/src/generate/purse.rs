//! `--fit-rom`: shares the ROM's bytes out among the palaces, and swaps rooms for smaller ones until a palace fits.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    brief::Brief,
    dice::Dice,
    draft::Draft,
    stock::{Piece, PieceId},
};
use crate::{game::GREAT_PALACE, palace::Node, pool::RoomRole, rom::Budget};

/// What a flipped layout is taken to cost beyond its original; it may need more page skips.
const FLIPPING_BYTES: usize = 4;

/// A layout as the ROM stores it: once, however many maps use it, and apart from its mirror image.
type Stored = (PieceId, bool);

/// Layout bytes, and enemy bytes.
type Bytes = [usize; 2];

/// The bytes of one bank. It does nothing for palaces that need not fit.
#[derive(Default)]
pub(super) struct Purse {
    left: Bytes,
    /// The share of the palace being built.
    allowance: Bytes,
    /// The layouts that earlier palaces have paid for.
    stored: FxHashSet<Stored>,
}

/// What a draft costs.
struct Bill {
    total: Bytes,
    /// How many of its rooms use each layout.
    uses: FxHashMap<Stored, usize>,
}

impl Purse {
    /// Gives a palace its share, by length, of what the palaces before it in its bank have left.
    pub fn open_for(&mut self, brief: &Brief<'_>, all: &[Brief<'_>], spare_bytes: usize) {
        if brief.rom_costs().is_none() {
            return;
        }
        if matches!(brief.number, 1 | GREAT_PALACE) {
            let Budget { layouts, enemies } = Budget::of(brief.number);
            *self = Self { left: [layouts - spare_bytes - 8, enemies - 1], ..Self::default() };
        }
        let in_bank = |other: &&Brief<'_>| (other.number == GREAT_PALACE) == (brief.number == GREAT_PALACE);
        let rooms_to_come: usize =
            all.iter().filter(in_bank).filter(|other| other.number >= brief.number).map(|other| other.length).sum();
        self.allowance = self.left.map(|bytes| bytes * brief.length / rooms_to_come);
    }

    pub fn affords(&self, draft: &Draft<'_>) -> bool {
        draft.brief.rom_costs().is_none() || self.excess(self.bill(draft).total) == 0
    }

    pub fn pay_for(&mut self, draft: &Draft<'_>) {
        if draft.brief.rom_costs().is_some() {
            let Bill { total, uses } = self.bill(draft);
            self.left = [0, 1].map(|kind| self.left[kind] - total[kind]);
            self.stored.extend(uses.into_keys());
        }
    }

    /// Swaps rooms, with no loss of keys, until the draft is affordable. Says whether it came any nearer.
    pub fn economise(&self, draft: &mut Draft<'_>, dice: &mut Dice) -> bool {
        let mut rooms: Vec<Node> = draft.wiring.nodes().filter(|&node| !draft[node].mirrored).collect();
        dice.shuffle(&mut rooms);
        let (brief, mut bill) = (draft.brief, self.bill(draft));
        let at_first = self.excess(bill.total);
        for node in rooms {
            let (old, excess) = (draft.piece(node), self.excess(bill.total));
            let copies = if draft[node].twin.is_some() { &[false, true][..] } else { &[false] };
            // What the piece in this room adds to the bill, given how many of its layout's uses are this room's own.
            let added = |piece: &Piece, own_uses: usize, kind: usize| -> usize {
                let is_shared =
                    |mirrored| bill.uses.get(&(piece.layout, mirrored)).is_some_and(|&uses| uses > own_uses);
                copies.iter().map(|&mirrored| self.price(brief, piece, mirrored, is_shared(mirrored))[kind]).sum()
            };
            let is_cheaper = |new: &Piece| {
                let own_uses = usize::from(new.layout == old.layout);
                let total = [0, 1].map(|kind| bill.total[kind] + added(new, own_uses, kind) - added(old, 1, kind));
                new.locks.doors <= old.locks.doors && new.locks.keys >= old.locks.keys && self.excess(total) < excess
            };
            if excess > 0 && draft.replace(dice, node, is_cheaper) {
                bill = self.bill(draft);
            }
        }
        self.excess(bill.total) < at_first
    }

    fn excess(&self, total: Bytes) -> usize {
        total[0].saturating_sub(self.allowance[0]) + total[1].saturating_sub(self.allowance[1])
    }

    fn price(&self, brief: &Brief<'_>, piece: &Piece, mirrored: bool, is_shared: bool) -> Bytes {
        let cost = brief.rom_costs().map(|costs| costs[usize::from(piece.id)]).unwrap_or_default();
        // Entrances and item rooms are changed for their palace, so they share no layout.
        let is_paid = piece.role == RoomRole::Normal && (is_shared || self.stored.contains(&(piece.layout, mirrored)));
        [if is_paid { 0 } else { cost.layout + usize::from(mirrored) * FLIPPING_BYTES }, cost.enemies]
    }

    fn bill(&self, draft: &Draft<'_>) -> Bill {
        let mut bill = Bill { total: [0; 2], uses: FxHashMap::default() };
        for node in draft.wiring.nodes().filter(|&node| !draft[node].is_second_half) {
            let (piece, mirrored) = (draft.piece(node), draft[node].mirrored);
            let uses = bill.uses.entry((piece.layout, mirrored)).or_default();
            let price = self.price(draft.brief, piece, mirrored, *uses > 0);
            *uses += 1;
            bill.total = [0, 1].map(|kind| bill.total[kind] + price[kind]);
        }
        bill
    }
}
