//! JSON as people save it: read with spans, edited without disturbing the rest, and formatted with its comments.

pub mod edit;
pub mod extensions;
mod format;
mod parse;
pub mod splice;

pub use format::{Layout, format};
pub use jsonc_parser::{ast, common::Ranged, cst};
pub use parse::{describe, deserialize, parse, property, span};
