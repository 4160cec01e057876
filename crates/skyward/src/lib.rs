//! Skyward Sword stages: read, query, edit, check, patch, compare, draw and repack byte for byte.
//!
//! [`Stages`] opens a `.bzs`, an `.arc.LZ` or a whole `Stage` folder, and has a method for every verb. Below it are the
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

#![warn(clippy::disallowed_methods)]

mod checks;
mod draw;
mod edit;
mod example;
mod file;
pub mod flags;
mod format;
mod graph;
mod model;
pub mod patch;
mod records;

pub use draw::{MarkerKind, PlanEntry, StageView};
pub use edit::{EntryDestination, StageOperation, StageRoom};
pub use file::{archive, archive::Archive, error::ParseError, lz11, text};
pub use format::{StageFormat, StageOptions};
pub use model::{
    Actor, Actors, Bzs, EntryAddress, EntryField, FieldStorage, NO_SERIAL, ObjectWord, SectionEntry, StageFile, Stages,
    ValueError, bzs,
};
pub use records::Selection;
