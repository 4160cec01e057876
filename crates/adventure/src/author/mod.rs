//! What authors do to a game besides checking it: look at it, edit it, compare it, and write one from code.

mod assign;
pub mod blueprint;
pub(crate) mod bundle;
pub(crate) mod chart;
pub(crate) mod diff;
pub(crate) mod draw;
mod editor;
mod grid;
pub(crate) mod operations;
mod rename;
mod route;
pub(crate) mod rows;
pub(crate) mod schema;
pub(crate) mod set;
pub(crate) mod tidy;
mod write_out;

/// The keys of `descriptions` that have a meaning.
pub(crate) const DESCRIPTION_KEYS: [&str; 5] = ["short", "look", "location", "read", "death"];
