//! What Roomwright's formats share.
//!
//! A format crate implements [`Format`] and [`Verbs`]. It reads through [`Files`], declares its [`records`], reports
//! [`Finding`]s, describes pictures as [`scene`]s, and returns [`Changes`] instead of writing. Nothing here prints.

#![warn(clippy::disallowed_methods)]

mod changes;
mod commit;
mod error;
mod files;
mod finding;
mod format;
mod source;
mod verbs;

pub mod arguments;
pub mod checksum;
pub mod graph;
pub mod json;
pub mod layout;
pub mod records;
pub mod report;
pub mod scene;
pub mod search;
#[doc(hidden)]
pub mod testing;
pub mod web;
pub mod words;

pub use changes::{Change, Changes, Replaces};
pub use checksum::Checksum;
pub use error::{Conflict, Error, Refusal, Result, UsageError};
pub use files::{FileReader, Files, MAX_FILE_BYTES, MAX_FOLDER_ENTRIES, is_device_name};
pub use finding::{Check, Finding, Fix, Location, Severity, UNREADABLE};
pub use format::{Format, Probe};
pub use records::{Assignment, Comparison, Condition, Difference, DifferenceKind, FieldChange, Filter, Row, Table};
pub use source::{InvalidText, Source, Span, Splice};
pub use verbs::{Input, Merged, Never, OnConflict, Solution, Verb, Verbs, Verdict};
