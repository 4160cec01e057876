//! A room, its fields and what it holds, apart from any file.

mod bytes;
mod decoded;
mod derived;
pub(crate) mod elements;
mod exits;
mod expression;
mod fields;
mod locks;
mod mirror;
mod palace_enemies;
mod patch_needs;
mod room;

pub(crate) use decoded::{DecodedRoom, Elevator};
pub use elements::{ElementKind, ElementTemplate, RoomElement, catalogue};
pub use exits::Exits;
pub(crate) use fields::flag;
pub use fields::{ATTRIBUTES, RoomField};
pub use locks::Locks;
pub(crate) use palace_enemies::enemies_in_palace;
pub use patch_needs::PatchNeed;
pub use room::{Group, Room, RoomRole};

pub use crate::game::{ABILITIES, Need, Requirements, abilities_of, ability_names};
