//! `set` and `edit`.

pub(crate) mod assign;
mod editor;
mod expand;
pub(crate) mod operations;
mod rename;
pub(crate) mod set;
