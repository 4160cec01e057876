//! What a room holds, and where in it the player can go.

mod cells;
mod columns;
mod locks;
mod movement;
mod obstacle;
mod passages;
mod reach;
mod terrain;

use std::ops::Range;

pub(crate) use columns::Columns;
pub use locks::Locks;
pub use movement::Movement;
pub use obstacle::{Obstacle, ObstacleKind};
pub use passages::{Geometry, Passage, Way};
use roomwright_core::graph::Abilities;

use crate::{bytes::Enemy, pool::Need};

/// Where a fall from the room above may arrive.
pub(crate) const LANDING_COLUMNS: Range<usize> = 16..48;

pub(crate) const FALLING_BLOCKS: u8 = 0x08;
pub(crate) const FALLING_BLOCK: u8 = 0x09;
pub(crate) const ELEVATOR_ENEMY: u8 = 0x13;

/// The columns in which an enemy of a regular palace drops blocks.
pub(crate) fn falling_block_columns(enemy: &Enemy) -> Option<Range<usize>> {
    match enemy.id {
        FALLING_BLOCKS => Some(enemy.x.saturating_sub(5)..enemy.x + 5),
        FALLING_BLOCK => Some(enemy.x..enemy.x + 1),
        _ => None,
    }
}

fn has(abilities: Abilities, need: Need) -> bool {
    need.table().is_met_by(abilities)
}
