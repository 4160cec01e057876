//! A game's files: which they are, how they are read and formatted, and the export that joins them into one text.

pub mod blueprint;
pub(crate) mod build;
mod bundle;
pub(crate) mod contents;
pub(crate) mod declaration;
pub(crate) mod export;
pub(crate) mod folder;
pub(crate) mod formatter;
pub(crate) mod load;
pub(crate) mod objects;
pub(crate) mod schema;
mod written;
