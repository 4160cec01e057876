use std::ops::Range;

use super::Enemy;

/// The ids that have a special meaning for a room.
impl Enemy {
    pub(crate) const LOCKED_DOOR: u8 = 0x02;
    pub(crate) const HIDDEN_JAR: u8 = 0x05;
    pub(crate) const FALLING_BLOCKS: u8 = 0x08;
    pub(crate) const FALLING_BLOCK: u8 = 0x09;
    /// A generator in palaces 1, 2 and 5. The Randomizer also keeps it a generator elsewhere, except in a room with a
    /// boss.
    pub(crate) const UNHORSED_REBONACK: u8 = 0x0A;
    pub(crate) const ELEVATOR: u8 = 0x13;
    pub(crate) const CRYSTAL_SLOT: u8 = 0x14;
    pub(crate) const THUNDERBIRD: u8 = 0x22;
    pub(crate) const DARK_LINK: u8 = 0x23;

    /// The columns in which it drops blocks, in a regular palace.
    pub(crate) fn falling_block_columns(&self) -> Option<Range<usize>> {
        match self.id {
            Self::FALLING_BLOCKS => Some(self.x.saturating_sub(5)..self.x + 5),
            Self::FALLING_BLOCK => Some(self.x..self.x + 1),
            _ => None,
        }
    }
}
