//! Room pools: the Randomizer's JSON list of rooms, and its text form.

pub mod checks;
pub mod draw;
mod edit;
pub(crate) mod file;
mod format;
pub mod geometry;
pub(crate) mod model;
mod operations;
mod records;

pub(crate) use file::require_within_limits;
pub use file::{ParsedPool, Pool, schema, upgrade};
pub use format::{PoolFormat, PoolOptions};
pub use geometry::{Endpoint, Trip};
pub use model::{
    ABILITIES, ElementKind, ElementTemplate, Exits, Group, KnownRectangle, Locks, Need, PatchNeed, Requirements, Room,
    RoomElement, RoomRole, WholeElement, abilities_of, ability_names, catalogue,
};
pub use operations::PoolOperation;

pub use crate::game::GREAT_PALACE;
