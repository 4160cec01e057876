//! Palaces, and sets of seven as files: `palaces.json`, and JSON lines with one set on each line.

mod checks;
pub mod draw;
mod figures;
mod file;
mod format;
mod graph;
mod keys;
mod model;
pub mod options;
mod proof;
mod records;
mod room_description;
mod set;
mod solve;

pub use checks::PalaceFault;
pub use figures::{Figure, Figures};
pub(crate) use file::LineWriter;
pub use file::{StoredSets, schema};
pub use format::{AbilityChoice, PalaceFormat, PalaceOptions};
pub use keys::{KeyShortage, KeyVerdict, Keys};
pub(crate) use model::{
    Adjacency, MAX_ENEMY_BYTES, MapBytes, MapContext, RoomSet, added_needs, inner_exits, rom_obstacle,
};
pub use model::{MAX_PLACED_ROOMS, Palace, PlacedRoom, Style};
pub(crate) use options::{
    BossExit, DropRule, Duplicates, Exclusion, FigureCondition, Options, SELECTABLE_GROUPS, StyleChoice, Thunderbird,
};
pub(crate) use proof::{Demands, PalaceGraph, Player, ProofInput, ProofRoom, RoomTrips};
pub use set::PalaceSet;
pub use solve::{PalaceEvidence, PalaceGoal, PalaceKeys, PalaceTrap, TrappedPlayer};
