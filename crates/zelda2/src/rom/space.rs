//! How much of the ROM's space a room takes, and how much space there is.

use std::{
    iter::Sum,
    ops::{Add, Range},
};

use super::pack::sure_capacity;
use crate::{
    game::rom_tables::Bank,
    palace::MAX_ENEMY_BYTES,
    pool::{Room, RoomRole},
};

/// The game may read one byte past a layout. If that byte has this value or more, the game treats it as a command.
const MIN_MISREAD_BYTE: usize = 0xD0;
/// The most that one layout takes, with its padding.
const MAX_LAYOUT_BYTES: usize = 256;
/// The most that a flipped layout grows: it spells out its background map, and may need more page skips.
const FLIPPING_BYTES: usize = 32;
/// The enemy list of a boss room: the length, the boss and the crystal's slot.
const BOSS_ENEMY_BYTES: usize = 5;

/// A number of bytes for layouts, and one for enemy lists.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct RomSpace {
    /// For layouts.
    pub layouts: usize,
    /// For enemy lists.
    pub enemies: usize,
}

impl RomSpace {
    /// What palaces 1 to 6 share, or what the Great Palace has. Rooms that take no more than this always fit, however
    /// the ROM's ranges divide them.
    pub fn of_bank(palace_number: u8) -> Self {
        let bank = Bank::of(palace_number);
        let layouts = sure_capacity(&layout_ranges(bank), MAX_LAYOUT_BYTES);
        Self { layouts, enemies: sure_capacity(&bank.enemies, MAX_ENEMY_BYTES) }
    }

    /// The most that a room takes, in the ROM and in the Randomizer. For a segmented room, give the enabled half.
    #[inline]
    pub(crate) fn of_room(room: &Room, mirrored: bool) -> Self {
        let own = room.sideview_data.len();
        let layout = if mirrored { (own + FLIPPING_BYTES).max(room.mirror_sideview_data.len()) } else { own };
        let enemies = if room.role() == RoomRole::Boss { BOSS_ENEMY_BYTES } else { room.enemies.len() };
        // The Randomizer also counts the empty list of a second half.
        Self {
            layouts: padding_before(layout) + layout,
            enemies: enemies + usize::from(room.linked_room_name.is_some()),
        }
    }

    /// What is left of this space after `other` is taken from it; never less than nothing.
    pub(crate) fn less(self, other: Self) -> Self {
        Self {
            layouts: self.layouts.saturating_sub(other.layouts),
            enemies: self.enemies.saturating_sub(other.enemies),
        }
    }

    /// A fraction of this space, rounded down.
    pub(crate) fn fraction(self, numerator: usize, denominator: usize) -> Self {
        Self { layouts: self.layouts * numerator / denominator, enemies: self.enemies * numerator / denominator }
    }
}

impl Add for RomSpace {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { layouts: self.layouts + other.layouts, enemies: self.enemies + other.enemies }
    }
}

impl Sum for RomSpace {
    fn sum<I: Iterator<Item = Self>>(spaces: I) -> Self {
        spaces.fold(Self::default(), Add::add)
    }
}

/// A bank's ranges for layouts, the far ones last. Each is less its last byte, which is kept for a closing zero.
pub(super) fn layout_ranges(bank: &Bank) -> Vec<Range<usize>> {
    bank.layouts.iter().chain(&bank.far_layouts).map(|range| range.start..range.end - 1).collect()
}

/// A layout starts with its length, so a very long one needs a zero between it and the layout before it.
pub(super) fn padding_before(length: usize) -> usize {
    usize::from(length >= MIN_MISREAD_BYTE)
}
