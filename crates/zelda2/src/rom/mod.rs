//! The US ROM: what fits in it, writing palaces to it, and reading rooms from it.

mod code;
mod image;
mod import;
mod map;
mod pack;
mod patch;
mod read;
mod space;
mod trial;
mod trial_start;
mod write;

pub use code::CodeChange;
pub use image::{MD5, Rom, patch_file};
pub use import::{ImportResult, RomImport};
pub use patch::Patch;
pub use space::RomSpace;
pub use trial::RoomTrial;
pub use write::{FitError, fit_errors, patch_for, player_notes};
