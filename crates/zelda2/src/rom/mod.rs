//! The unmodified US ROM: what fits in it, writing palaces to it, and reading rooms from it.

mod cost;
mod image;
mod map;
mod needs;
mod pack;
mod patch;
mod plan;
mod tables;
mod trial;

pub use cost::{Budget, Cost};
pub use image::{MD5, Rom};
pub use needs::PatchNeed;
pub use patch::Patch;
pub use plan::{Misfit, misfits, patch_for};
pub use trial::Trial;
