//! Zelda II Randomizer room pools, and the palaces built from them.

pub mod bytes;
pub mod checks;
pub mod draw;
pub mod edit;
pub mod geometry;
pub mod palace;
pub mod pool;
pub mod rom;
pub mod text;
pub mod things;

use roomwright_core::Format;

/// The formats of this crate, for the shared verbs.
pub static FORMATS: &[&dyn Format] = &[&pool::PoolFormat];
