//! Palaces, and sets of seven as files: `palaces.json`, and the lines of `generate --jsonl`.

mod checks;
pub mod draw;
mod file;
mod format;
mod graph;
pub(crate) mod model;
mod solve;

pub use checks::PalaceFault;
pub use file::{POOL_SETTING, schema};
pub use format::PalaceFormat;
pub use model::{Figure, Figures, KeyVerdict, Keys, MAX_PLACED_ROOMS, Palace, PalaceSet, PlacedRoom, KeyShortage, Style};
pub(crate) use model::{LockedRoom, NOWHERE, RoomId, RoomSet, Adjacency, added_needs, check_keys, inner_exits, leaves_key};
pub use solve::{PalaceEvidence, Goal, PalaceKeys, PalaceTrap};
