//! Reads and writes stages as bytes and as text.

mod actor_table;
pub mod archive;
pub(crate) mod build;
mod bzs;
pub(crate) mod error;
mod export;
pub(crate) mod file_names;
pub mod lz11;
pub(crate) mod msbf;
mod open;
pub(crate) mod origin;
pub(crate) mod scripts;
mod stage_names;
pub(crate) mod storage;
pub mod text;
pub(crate) mod yaml;
