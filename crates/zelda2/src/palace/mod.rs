//! Palaces, and sets of seven as files: `palaces.json`, and the lines of `generate --jsonl`.

mod checks;
pub mod draw;
mod file;
mod format;
mod graph;
pub(crate) mod model;
mod solve;

pub use checks::Fault;
pub use file::{POOL_SETTING, schema};
pub use format::SetFormat;
pub use model::{Figure, Figures, KeyVerdict, Keys, MAX_PLACED_ROOMS, Palace, PalaceSet, PlacedRoom, Shortage, Style};
pub(crate) use model::{LockedRoom, NOWHERE, Node, NodeSet, Wiring, added_needs, count_keys, inner_exits, leaves_key};
pub use solve::{Evidence, Goal, KeyEvidence, TrapEvidence};
