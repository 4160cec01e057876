//! How much of the ROM's space a room takes, and how much space there is.

use super::pack::capacity;
use crate::{
    game::rom_tables::Bank,
    palace::{MapBytes, MapContext},
    pool::Room,
};

/// The bytes that one map takes. The halves of a segmented room are one map, so count only the enabled half.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct RomCost {
    /// Maps of one bank with equal layouts share one copy. An item room's layout differs in each palace.
    pub layout: usize,
    /// An enemy list is never shared.
    pub enemies: usize,
}

impl RomCost {
    /// The most that a room takes in a palace, without flipping; zero if the room cannot be written at all.
    pub fn of(room: &Room, palace_number: u8) -> Self {
        let cost = |bytes: MapBytes| Self { layout: bytes.layout.len(), enemies: bytes.enemies.len() };
        MapBytes::of(room, palace_number, MapContext::default()).map(cost).unwrap_or_default()
    }
}

/// The bytes that palaces 1 to 6 share, or that the Great Palace has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RomSpace {
    /// For layouts. The space is in several ranges, so a total just under this number may still not fit.
    pub layouts: usize,
    /// For enemy lists.
    pub enemies: usize,
}

impl RomSpace {
    /// The space of a palace's bank.
    pub fn of(palace_number: u8) -> Self {
        Self::of_bank(Bank::of(palace_number))
    }

    pub(super) fn of_bank(bank: &Bank) -> Self {
        Self { layouts: bank.layouts.iter().map(capacity).sum(), enemies: bank.enemies.len() }
    }
}
