//! The option `fit-rom`: divides the ROM's bytes among the palaces, and swaps in smaller rooms until a palace fits.

use roomwright_core::graph::RoomId;

use super::{PalaceDraft, PalaceSpec, Piece, SeededRng, graph::OriginalPalace};
use crate::{game::GREAT_PALACE, rom::RomSpace};

/// How many eighths of an even share are kept for each palace that is not built yet. The rest goes to whoever needs it
/// first, so that a palace with a few heavy rooms is left as it is.
const RESERVED_EIGHTHS: usize = 7;

/// The bytes that the palace being built may take.
#[derive(Default)]
pub(super) struct RomBudget {
    /// `None` if the palaces do not have to fit the ROM.
    allowance: Option<RomSpace>,
    /// What the earlier palaces of the bank have taken.
    spent: RomSpace,
}

impl RomBudget {
    /// Gives a palace what is left of its bank, less what is kept for the later palaces.
    pub fn start_palace<'a>(
        &mut self,
        spec: &PalaceSpec<'_>,
        all: &[PalaceSpec<'_>],
        original: impl Fn(u8) -> Option<&'a OriginalPalace>,
    ) {
        if !spec.fits_rom {
            return;
        }
        if matches!(spec.number, 1 | GREAT_PALACE) {
            self.spent = RomSpace::default();
        }
        let bank = || all.iter().filter(|other| (other.number == GREAT_PALACE) == (spec.number == GREAT_PALACE));
        // The original rooms cannot be swapped, so their palaces need all of their bytes.
        let fixed_size = |other: &PalaceSpec<'_>| {
            let original = other.style.uses_original_rooms().then(|| original(other.number))??;
            Some(original.pieces().iter().map(|&id| size(&other.prepared[id], false)).sum::<RomSpace>())
        };
        let total = RomSpace::of_bank(spec.number);
        let shared = total.less(bank().filter_map(fixed_size).sum());
        let sharing_rooms: usize =
            bank().filter(|other| !other.style.uses_original_rooms()).map(|other| other.length).sum();
        let reserve = |other: &PalaceSpec<'_>| {
            fixed_size(other)
                .unwrap_or_else(|| shared.fraction(RESERVED_EIGHTHS * other.length, 8 * sharing_rooms.max(1)))
        };
        let reserved = bank().filter(|other| other.number > spec.number).map(reserve).sum();
        self.allowance = Some(total.less(self.spent).less(reserved));
    }

    pub fn fits(&self, draft: &PalaceDraft<'_>) -> bool {
        self.allowance.is_none() || self.excess(usage(draft)) == 0
    }

    pub fn spend(&mut self, draft: &PalaceDraft<'_>) {
        if self.allowance.is_some() {
            self.spent = self.spent + usage(draft);
        }
    }

    /// Swaps rooms, with no loss of keys, until the draft fits. Returns whether the excess became smaller.
    pub fn shrink(&self, draft: &mut PalaceDraft<'_>, rng: &mut SeededRng) -> bool {
        let mut rooms: Vec<RoomId> = draft.adjacency.rooms().filter(|&room| !draft[room].mirrored).collect();
        rng.shuffle(&mut rooms);
        let mut total = usage(draft);
        let at_first = self.excess(total);
        for room in rooms {
            let (old, has_twin, excess) = (draft.piece(room), draft[room].twin.is_some(), self.excess(total));
            if excess == 0 {
                break;
            }
            let with_twin =
                |piece: &Piece| size(piece, false) + if has_twin { size(piece, true) } else { RomSpace::default() };
            let others = total.less(with_twin(old));
            // Only a room above the palace's average is worth a search, and small rooms keep their few enemies.
            let is_heavy = self.excess(others + total.fraction(1, draft.spec.length + 1)) < excess;
            let is_smaller = |new: &Piece| {
                new.locks.doors <= old.locks.doors
                    && new.locks.keys >= old.locks.keys
                    && self.excess(others + with_twin(new)) < excess
            };
            if is_heavy && draft.replace(rng, room, is_smaller) {
                total = others + with_twin(draft.piece(room));
            }
        }
        self.excess(total) < at_first
    }

    fn excess(&self, total: RomSpace) -> usize {
        let over = total.less(self.allowance.unwrap_or(total));
        over.layouts + over.enemies
    }
}

#[inline]
fn size(piece: &Piece, mirrored: bool) -> RomSpace {
    RomSpace::of_room(&piece.first().record, mirrored)
}

fn usage(draft: &PalaceDraft<'_>) -> RomSpace {
    let maps = draft.adjacency.rooms().filter(|&room| !draft[room].is_second_half);
    maps.map(|room| size(draft.piece(room), draft[room].mirrored)).sum()
}
