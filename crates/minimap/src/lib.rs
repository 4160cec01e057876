//! Link's Awakening DX HD minimaps: read, write, check against the game, draw, edit and derive.
//!
//! A [`Minimap`] is one floor, built and changed by meaning:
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
//! A [`Dungeon`] is the floors that share the panel. A [`MinimapFile`] is a floor as it was saved, which takes a
//! changed one and keeps every other byte. [`GameData`] is what the game's maps and script put in each cell.

mod checks;
mod derive;
mod draw;
mod file;
mod folder;
mod game;
mod limits;
mod model;
mod verbs;

pub use derive::{Agreement, Derived};
pub use draw::{Selection, State};
pub use file::MinimapFile;
pub use folder::{FloorName, read_dungeons};
pub use game::{GameData, Thing, ThingKind};
pub use model::{
    Cell, Dungeon, Floor, Icon, IconKind, MAX_OVERRIDES, MAX_SIDE, Minimap, Override, PANEL_CELLS, Side, Sides, Tile,
};
use roomwright_core::Format;
pub use verbs::MinimapFormat;

/// The formats of this crate, for the shared verbs.
pub static FORMATS: &[&dyn Format] = &[&MinimapFormat];
