//! Skyward Sword stages: read, query, edit, check, patch, compare, draw and repack byte for byte.
//!
//! [`Stages`] opens a `.bzs`, an `.arc.LZ` or a whole `Stage` folder, and every verb is a method of it. Below it are the
//! formats themselves: [`bzs`], [`Archive`] and [`lz11`].
//!
//! ```
//! use roomwright_core::{Files, Filter, Format};
//! use roomwright_skyward::{Selection, StageFormat, Stages};
//!
//! let mut files = Files::disk();
//! files.apply(&StageFormat.example("example".as_ref())?);
//! let mut stages = Stages::open(&files, "example/Stage")?;
//!
//! let chests = Selection::new(&stages, &Filter::parse(["name=TBox", "stage=Meadow"])?)?;
//! assert_eq!(stages.select(&chests)[0].integer("itemid"), Some(32));
//! stages.set(&chests, &["itemid=4".parse()?])?;
//! assert_eq!(stages.changes(&files)?.len(), 1);
//! # Ok::<(), roomwright_core::Error>(())
//! ```

mod actors;
pub mod archive;
mod atlas;
pub mod bzs;
mod check;
mod diff;
mod draw;
mod edit;
mod example;
mod fault;
mod field;
pub mod flags;
mod format;
mod game;
pub mod lz11;
pub mod patch;
mod paths;
mod query;
mod rows;
mod spelling;
pub mod text;
mod world;
mod yaml;

pub use actors::{Actor, Actors};
pub use archive::Archive;
pub use bzs::Bzs;
pub use draw::View;
pub use edit::Destination;
pub use fault::Fault;
pub use field::{Field, Storage, Word};
pub use format::StageFormat;
pub use query::Selection;
use roomwright_core::Format;
pub use world::{Address, Entry, NO_SERIAL, StageFile, Stages};

/// The formats of this crate, for the shared verbs.
pub static FORMATS: &[&dyn Format] = &[&StageFormat];
