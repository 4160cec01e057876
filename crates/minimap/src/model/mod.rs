//! What a minimap contains, independent of how it is saved.

mod dungeon;
mod editing;
mod floor_name;
mod grid;
mod icon;
mod merge;
mod minimap;
pub(crate) mod panel;
mod tile;

pub use dungeon::{Dungeon, Floor};
pub(crate) use floor_name::EXPORT_EXTENSION;
pub use floor_name::FloorName;
pub use grid::{Cell, Side, Sides};
pub(crate) use icon::IconField;
pub use icon::{Icon, IconKind};
pub(crate) use merge::merge;
pub(crate) use minimap::CellContent;
pub use minimap::{MAX_OVERRIDES, MAX_SIDE, Minimap, Override};
pub use panel::PANEL_CELLS;
pub use tile::Tile;

/// Parses a whole number as the game does: a sign and surrounding white space are allowed.
pub(crate) fn parse_integer(text: &str) -> Option<i32> {
    text.parse().or_else(|_| text.trim_matches([' ', '\t', '\x0b', '\x0c']).parse()).ok()
}
