//! What Roomwright's formats share.
//!
//! A format crate implements [`Format`]. It reads through [`Files`], reports [`Finding`]s, describes pictures as
//! [`scene`]s, and returns [`Changes`] instead of writing. Nothing here prints.

mod changes;
mod error;
mod files;
mod filter;
mod finding;
mod format;
mod settings;
mod source;
mod table;

#[doc(hidden)]
pub mod corpus;
pub mod graph;
pub mod json;
pub mod layout;
pub mod report;
pub mod scene;
pub mod search;
pub mod web;
pub mod words;

pub use changes::{Change, Changes};
pub use error::{Error, Result};
pub use files::{Files, MAX_FILE_BYTES, MAX_FOLDER_ENTRIES, is_device_name};
pub use filter::{Assignment, Comparison, Condition, Filter};
pub use finding::{Check, Finding, Fix, Place, Severity, UNREADABLE};
pub use format::{Difference, DifferenceKind, Format, Input, Operation, Probe, Solution, Verdict};
pub use settings::{Setting, Settings, Verb};
pub use source::{Source, Span, Splice};
pub use table::{Row, Table};
