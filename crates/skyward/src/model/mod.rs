//! The types that describe stages, and facts about the game.

pub(crate) mod actors;
pub mod bzs;
pub(crate) mod defaults;
pub(crate) mod entry;
pub(crate) mod exits;
pub(crate) mod field;
pub(crate) mod flag;
pub(crate) mod game;
pub(crate) mod literals;
pub(crate) mod path_points;
mod section_fields;
pub(crate) mod serials;
pub(crate) mod stage_file;
pub(crate) mod stages;
pub(crate) mod tag;
