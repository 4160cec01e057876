//! The unmodified US ROM: what fits in it, writing palaces to it, and reading rooms from it.

mod cost;
mod image;
mod import;
mod map;
mod pack;
mod patch;
mod plan;
mod read;
mod target;
mod trial;

pub use cost::Budget;
pub(crate) use cost::Cost;
pub use image::{MD5, Rom};
pub use import::{Import, Imported};
pub use patch::Patch;
pub use plan::{Misfit, misfits, notes_on, patch_for};
pub use target::Target;
pub use trial::Trial;

pub use crate::pool::PatchNeed;
