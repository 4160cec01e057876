//! The option `fit-rom`: divides the ROM's bytes among the palaces, and swaps in smaller rooms until a palace fits.

use roomwright_core::graph::RoomId;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{PalaceDraft, PalaceSpec, Piece, PieceId, SeededRng};
use crate::{game::GREAT_PALACE, pool::RoomRole, rom::RomSpace};

/// The extra bytes that are reserved for a flipped layout, which may need more page skips.
const FLIPPING_BYTES: usize = 4;

/// A layout as the ROM stores it: once, however many maps use it, and separately from its mirror image.
type StoredLayout = (PieceId, bool);

/// Layout bytes, and enemy bytes.
type Bytes = [usize; 2];

/// The free bytes of one bank. It does nothing if the palaces do not have to fit the ROM.
#[derive(Default)]
pub(super) struct RomBudget {
    left: Bytes,
    /// The share of the palace being built.
    allowance: Bytes,
    /// The layouts that earlier palaces have already stored.
    stored: FxHashSet<StoredLayout>,
}

/// The ROM space that a draft takes.
struct RomUsage {
    total: Bytes,
    /// How many of its rooms use each layout.
    uses: FxHashMap<StoredLayout, usize>,
}

impl RomBudget {
    /// Gives a palace a share of its bank's remaining bytes, in proportion to its length.
    pub fn start_palace(&mut self, spec: &PalaceSpec<'_>, all: &[PalaceSpec<'_>], spare_bytes: usize) {
        if spec.rom_costs().is_none() {
            return;
        }
        if matches!(spec.number, 1 | GREAT_PALACE) {
            let RomSpace { layouts, enemies } = RomSpace::of(spec.number);
            *self = Self { left: [layouts - spare_bytes - 8, enemies - 1], ..Self::default() };
        }
        let in_bank = |other: &&PalaceSpec<'_>| (other.number == GREAT_PALACE) == (spec.number == GREAT_PALACE);
        let rooms_to_come: usize =
            all.iter().filter(in_bank).filter(|other| other.number >= spec.number).map(|other| other.length).sum();
        self.allowance = self.left.map(|bytes| bytes * spec.length / rooms_to_come);
    }

    pub fn fits(&self, draft: &PalaceDraft<'_>) -> bool {
        draft.spec.rom_costs().is_none() || self.excess(self.usage(draft).total) == 0
    }

    pub fn spend(&mut self, draft: &PalaceDraft<'_>) {
        if draft.spec.rom_costs().is_some() {
            let RomUsage { total, uses } = self.usage(draft);
            self.left = [0, 1].map(|kind| self.left[kind] - total[kind]);
            self.stored.extend(uses.into_keys());
        }
    }

    /// Swaps rooms, with no loss of keys, until the draft fits. Returns whether the excess became smaller.
    pub fn shrink(&self, draft: &mut PalaceDraft<'_>, rng: &mut SeededRng) -> bool {
        let mut rooms: Vec<RoomId> = draft.adjacency.rooms().filter(|&room| !draft[room].mirrored).collect();
        rng.shuffle(&mut rooms);
        let (spec, mut usage) = (draft.spec, self.usage(draft));
        let at_first = self.excess(usage.total);
        for room in rooms {
            let (old, excess) = (draft.piece(room), self.excess(usage.total));
            let copies = if draft[room].twin.is_some() { &[false, true][..] } else { &[false] };
            // What the piece in this room adds to the total, given how many of its layout's uses are this room's own.
            let added = |piece: &Piece, own_uses: usize, kind: usize| -> usize {
                let is_shared =
                    |mirrored| usage.uses.get(&(piece.layout, mirrored)).is_some_and(|&uses| uses > own_uses);
                copies.iter().map(|&mirrored| self.cost_of(spec, piece, mirrored, is_shared(mirrored))[kind]).sum()
            };
            let is_cheaper = |new: &Piece| {
                let own_uses = usize::from(new.layout == old.layout);
                let total = [0, 1].map(|kind| usage.total[kind] + added(new, own_uses, kind) - added(old, 1, kind));
                new.locks.doors <= old.locks.doors && new.locks.keys >= old.locks.keys && self.excess(total) < excess
            };
            if excess > 0 && draft.replace(rng, room, is_cheaper) {
                usage = self.usage(draft);
            }
        }
        self.excess(usage.total) < at_first
    }

    fn excess(&self, total: Bytes) -> usize {
        total[0].saturating_sub(self.allowance[0]) + total[1].saturating_sub(self.allowance[1])
    }

    fn cost_of(&self, spec: &PalaceSpec<'_>, piece: &Piece, mirrored: bool, is_shared: bool) -> Bytes {
        let cost = spec.rom_costs().map(|costs| costs[usize::from(piece.id)]).unwrap_or_default();
        // Entrances and item rooms are changed for their palace, so they share no layout.
        let is_stored =
            piece.role == RoomRole::Normal && (is_shared || self.stored.contains(&(piece.layout, mirrored)));
        [if is_stored { 0 } else { cost.layout + usize::from(mirrored) * FLIPPING_BYTES }, cost.enemies]
    }

    fn usage(&self, draft: &PalaceDraft<'_>) -> RomUsage {
        let mut usage = RomUsage { total: [0; 2], uses: FxHashMap::default() };
        for room in draft.adjacency.rooms().filter(|&room| !draft[room].is_second_half) {
            let (piece, mirrored) = (draft.piece(room), draft[room].mirrored);
            let uses = usage.uses.entry((piece.layout, mirrored)).or_default();
            let cost_of = self.cost_of(draft.spec, piece, mirrored, *uses > 0);
            *uses += 1;
            usage.total = [0, 1].map(|kind| usage.total[kind] + cost_of[kind]);
        }
        usage
    }
}
