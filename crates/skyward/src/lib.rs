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

mod checks;
mod diff;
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

pub use draw::StageView;
pub use edit::destination::Destination;
pub use file::{archive, archive::Archive, error::ParseError, lz11, text};
pub use format::StageFormat;
pub use model::{
    actors::{Actor, Actors},
    bzs::{self, Bzs, EntryAddress},
    entry::SectionEntry,
    field::{EntryField, FieldStorage, ObjectWord},
    serials::NO_SERIAL,
    stage_file::StageFile,
    stages::Stages,
};
pub use records::selection::Selection;
use roomwright_core::Format;

/// The formats of this crate, for the shared verbs.
pub static FORMATS: &[&dyn Format] = &[&StageFormat];
