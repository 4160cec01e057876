//! Room pools: the Randomizer's JSON list of rooms, and its text form.

pub mod checks;
pub mod draw;
pub(crate) mod file;
pub mod geometry;
pub(crate) mod model;

pub(crate) use file::require_within_limits;
pub use file::{Pool, schema, upgrade};
pub(crate) use model::flag;
pub use model::{
    ABILITIES, ATTRIBUTES, ElementKind, ElementTemplate, Exits, Group, Locks, Need, PatchNeed, Requirements, Room,
    RoomElement, RoomField, RoomRole, abilities_of, ability_names, catalogue,
};

pub use crate::game::GREAT_PALACE;
