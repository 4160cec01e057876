//! Reads and writes stages as bytes and as text.

mod actor_table;
pub mod archive;
mod bzs;
pub(crate) mod error;
pub(crate) mod export_folder;
pub(crate) mod file_names;
pub mod lz11;
mod open;
mod stage_names;
pub(crate) mod storage;
pub mod text;
pub(crate) mod yaml;
