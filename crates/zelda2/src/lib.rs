//! Zelda II Randomizer room pools, and the palaces built from them.
//!
//! Start from [`pool::Pool`] to read rooms, and from [`Generator`], which has an example, to build palaces.

mod atlas;
pub mod bytes;
pub mod checks;
pub mod draw;
pub mod edit;
pub mod generate;
pub mod geometry;
pub mod options;
pub mod palace;
pub mod pool;
pub mod rom;
pub mod set;
pub mod stats;
pub mod text;
pub mod things;

pub use generate::Generator;
pub use options::Options;
use roomwright_core::Format;

/// The formats of this crate, for the shared verbs.
pub static FORMATS: &[&dyn Format] = &[&set::SetFormat, &pool::PoolFormat];
