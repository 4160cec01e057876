//! Pictures of rooms and pools. The tiles are each room's own; the art is Roomwright's.

pub(crate) mod diff;
mod hit_areas;
pub(crate) mod interior;
pub(crate) mod palette;
pub(crate) mod room_card;
mod sheet;
pub(crate) mod sprite_map;
pub(crate) mod sprites;
pub(crate) mod view;

pub use sheet::{room, rooms};
