//! Zelda II Randomizer room pools and palaces.

use roomwright_core::Format;

/// The formats of this crate, for the shared verbs.
pub static FORMATS: &[&dyn Format] = &[];
