//! What a room takes of the ROM's space, and how much there is.

use super::map;
use crate::{game::rom_tables::Bank, pool::Room};

/// The bytes that one map takes. The halves of a segmented room are one map: count the enabled one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct RomCost {
    /// Its layout. Maps of one bank with equal layouts share one copy; an item room's differs with its palace's item.
    pub layout: usize,
    /// Its enemy list, which no other map shares.
    pub enemies: usize,
}

impl Room {
    /// What it takes in a palace, at most; `None` if it cannot be written at all. Flip it first if it stands flipped.
    pub(crate) fn rom_cost(&self, palace_number: u8) -> Option<RomCost> {
        let contents = map::MapBytes::of(self, palace_number, map::MapContext::default()).ok()?;
        Some(RomCost { layout: contents.layout.len(), enemies: contents.enemies.len() })
    }
}

/// The bytes that palaces 1 to 6 have between them, or that the Great Palace has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RomSpace {
    /// For layouts. They lie in several ranges, so a total within a few bytes of this may still not fit.
    pub layouts: usize,
    /// For enemy lists.
    pub enemies: usize,
}

impl RomSpace {
    /// The budget that a palace draws on.
    pub fn of(palace_number: u8) -> Self {
        Self::of_bank(Bank::of(palace_number))
    }

    pub(super) fn of_bank(bank: &Bank) -> Self {
        Self { layouts: bank.layouts.iter().map(super::pack::capacity).sum(), enemies: bank.enemies.len() }
    }
}
