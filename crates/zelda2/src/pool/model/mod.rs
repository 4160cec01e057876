//! A room, its fields and what it holds, apart from any file.

mod by_name;
mod bytes;
pub(crate) mod codec;
mod decoded;
mod derived;
pub(crate) mod elements;
mod exits;
mod expression;
pub(crate) mod field;
mod fields;
mod group;
mod locks;
mod mirror;
mod palace_enemies;
mod patch_needs;
mod role;
mod room;

pub(crate) use codec::{flag, number};
pub(crate) use decoded::{DecodedRoom, Elevator};
pub(crate) use elements::PlacedElement;
pub use elements::{ElementKind, ElementTemplate, KnownRectangle, RoomElement, WholeElement, catalogue};
pub use exits::Exits;
pub(crate) use fields::ROOM_FIELDS;
pub use group::Group;
pub use locks::Locks;
pub(crate) use palace_enemies::enemies_in_palace;
pub use patch_needs::PatchNeed;
pub use role::RoomRole;
pub use room::Room;
pub(crate) use room::{KEY_COUNT, STORED_FIELDS};

pub use crate::game::{ABILITIES, Need, Requirements, abilities_of, ability_names};

pub(crate) type RoomField = field::RoomField<Room>;
