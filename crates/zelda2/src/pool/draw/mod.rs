//! Pictures of rooms and pools. The tiles are each room's own; the art is Roomwright's.

mod hit_areas;
pub(crate) mod interior;
pub(crate) mod palette;
pub(crate) mod room_card;
mod sheet;
pub(crate) mod sprite_map;
pub(crate) mod sprites;
pub(crate) mod view;

pub(crate) use sheet::cells_in_room;
pub use sheet::{room, rooms};
