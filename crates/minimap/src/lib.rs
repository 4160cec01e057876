//! Link's Awakening DX HD minimaps: read, write, check against the game, draw, edit and derive.
//!
//! A [`Minimap`] is one floor, built from rooms, openings and icons:
//!
//! ```
//! use roomwright_minimap::{Cell, Icon, Minimap, Side, Sides};
//!
//! let mut floor = Minimap::default();
//! floor.add_room(Cell::new(0, 0), Sides::NONE)?;
//! floor.add_room(Cell::new(1, 0), Side::West.into())?;
//! floor.set_entrance(Cell::new(0, 0))?;
//! floor.set_icon(Cell::new(1, 0), Some(Icon::chest("cave_key")))?;
//! floor.centre();
//! assert_eq!(floor.to_text(), "26\n36\n2\n2\n7,6,\n1,0,\n\n0,1.cave_key,\n0,0,");
//! # Ok::<(), roomwright_core::Error>(())
//! ```
//!
//! A [`Dungeon`] is the floors that share the panel. A [`MinimapFile`] is a floor with its original text, so that
//! saving a change keeps every other byte. [`GameData`] is what the game's maps and script put in each cell.

#![warn(clippy::disallowed_methods)]

mod checks;
mod derive;
mod document;
mod draw;
mod edit;
mod example;
mod file;
mod format;
mod game;
mod graph;
mod limits;
mod model;
mod options;
mod records;
mod save;

pub use derive::{Agreement, Derived};
pub use document::{MinimapDocument, read_dungeons};
pub use draw::{PlayerState, Subset};
pub use edit::operation::{KeyOrCell, MinimapOperation, OverrideTile, SidesOfRoom};
pub use file::{MinimapFile, ModFolder, output_folder};
pub use format::MinimapFormat;
pub use game::{DungeonObject, DungeonObjectKind, GameData};
pub use model::{
    Cell, Dungeon, Floor, FloorName, Icon, IconKind, MAX_OVERRIDES, MAX_SIDE, Minimap, Override, PANEL_CELLS, Side,
    Sides, Tile,
};
pub use options::{DungeonItem, MinimapOptions, VisitedRooms};
