//! What a room holds, and where in it the player can go.

mod cells;
mod hazards;
mod infer;
mod movement;
mod obstacle;
mod passages;
mod reach;
mod terrain;
mod trips;

use std::ops::Range;

pub use movement::Movement;
pub use obstacle::{Obstacle, ObstacleKind};
pub use passages::{Endpoint, Geometry, Passage};
use roomwright_core::graph::Abilities;
pub use trips::Trip;

use crate::pool::model::Need;

/// Where the Randomizer expects a fall from the room above to arrive.
pub(crate) const LANDING_COLUMNS: Range<usize> = 16..48;
/// A drop zone's ceiling is open in at least this many of those columns.
pub(crate) const LEAST_LANDING: usize = 6;

fn has(abilities: Abilities, need: Need) -> bool {
    need.table().is_met_by(abilities)
}
