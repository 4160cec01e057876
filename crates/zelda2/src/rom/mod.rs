//! The unmodified US ROM: what fits in it, writing palaces to it, and reading rooms from it.

mod cost;
mod image;
mod import;
mod map;
mod pack;
mod patch;
mod build_patch;
mod read;
mod target;
mod trial;

pub use cost::RomSpace;
pub(crate) use cost::RomCost;
pub use image::{MD5, Rom};
pub use import::{RomImport, ImportResult};
pub use patch::Patch;
pub use write::{FitError, fit_errors, player_notes, patch_for};
pub use target::Target;
pub use trial::RoomTrial;

pub use crate::pool::PatchNeed;
