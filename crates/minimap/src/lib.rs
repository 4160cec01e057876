//! Link's Awakening DX HD minimaps.

use roomwright_core::Format;

/// The formats of this crate, for the shared verbs.
pub static FORMATS: &[&dyn Format] = &[];
