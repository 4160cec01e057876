//! Palaces, and sets of seven as files: `palaces.json`, and JSON lines with one set on each line.

mod checks;
pub mod draw;
mod file;
mod format;
mod graph;
pub(crate) mod model;
pub mod options;
mod records;
mod room_description;
mod set;
mod solve;

pub use checks::PalaceFault;
pub use file::{StoredSet, schema};
pub use format::{AbilityChoice, PalaceFormat, PalaceOptions};
pub use model::{Figure, Figures, KeyShortage, KeyVerdict, Keys, MAX_PLACED_ROOMS, Palace, PlacedRoom, Style};
pub use set::PalaceSet;
pub use solve::{PalaceEvidence, PalaceGoal, PalaceKeys, PalaceTrap};
