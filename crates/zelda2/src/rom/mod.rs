//! The unmodified US ROM: what fits in it, writing palaces to it, and reading rooms from it.

mod image;
mod import;
mod map;
mod pack;
mod patch;
mod read;
mod space;
mod trial;
mod write;

pub use image::{MD5, Rom, patch_file};
pub use import::{ImportResult, RomImport};
pub use patch::Patch;
pub(crate) use space::RomCost;
pub use space::RomSpace;
pub use trial::RoomTrial;
pub use write::{FitError, fit_errors, patch_for, player_notes};
