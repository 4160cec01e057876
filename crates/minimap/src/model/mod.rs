//! What a minimap means, apart from how it is saved.

mod dungeon;
mod edit;
mod grid;
mod icon;
mod minimap;
pub(crate) mod panel;
mod tile;

pub use dungeon::{Dungeon, Floor};
pub use grid::{Cell, Side, Sides};
pub(crate) use icon::Mark;
pub use icon::{Icon, IconKind};
pub(crate) use minimap::Square;
pub use minimap::{MAX_OVERRIDES, MAX_SIDE, Minimap, Override};
pub use panel::PANEL_CELLS;
pub use tile::Tile;

/// A whole number as the game reads one: an optional sign, and white space around it.
pub(crate) fn integer(text: &str) -> Option<i32> {
    text.parse().or_else(|_| text.trim_matches([' ', '\t', '\x0b', '\x0c']).parse()).ok()
}
