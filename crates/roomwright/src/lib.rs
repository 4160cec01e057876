//! Checks, draws, edits, generates and plays room-based game worlds, and proves that they can be finished.
//!
//! [`Document`] opens a path of any format and runs the verbs that all formats share. Each format's own types are in
//! its module: [`zelda2`], [`adventure`], [`minimap`] and [`skyward`], each with an example.
//!
//! ```
//! use roomwright::{Document, Files, Filter};
//!
//! // Verbs return changes instead of writing them, so all of this happens in memory.
//! let mut files = Files::memory();
//! files.apply(&roomwright::format_named("adventure")?.example("game".as_ref())?);
//! let game = Document::open_in(files, "game", None)?;
//! assert!(!game.check()?.iter().any(|finding| finding.is_error()));
//!
//! let changes = game.set(&Filter::parse(["type=door"])?, &["code=other".parse()?])?;
//! assert!(game.after(&changes).check()?.iter().any(|finding| finding.is_error()));
//! # Ok::<(), roomwright::Error>(())
//! ```

#![warn(clippy::disallowed_methods)]

mod convert;
mod document;
mod registry;
#[cfg(feature = "studio-engine")]
pub mod studio;

pub use convert::{Conversion, Target};
pub use document::Document;
pub use registry::{
    Evidence, FormatOptions, Operation, checks, explain, format_named, format_operations, format_options, formats,
};
pub use roomwright_adventure as adventure;
pub use roomwright_core as core;
pub use roomwright_core::{Changes, Error, Files, Filter, Finding, Result};
pub use roomwright_minimap as minimap;
pub use roomwright_skyward as skyward;
pub use roomwright_zelda2 as zelda2;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/library.md")]
struct Manual;
