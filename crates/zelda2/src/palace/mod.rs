//! Palaces, and sets of seven as files: `palaces.json`, and JSON lines with one set on each line.

mod checks;
pub mod draw;
mod file;
mod format;
mod graph;
mod model;
pub mod options;
mod records;
mod room_description;
mod set;
mod solve;

pub use checks::PalaceFault;
pub use file::{StoredSet, schema};
pub use format::{AbilityChoice, PalaceFormat, PalaceOptions};
pub(crate) use model::{
    Adjacency, LockedRoom, MapBytes, MapContext, RoomSet, added_needs, check_keys, inner_exits, leaves_key,
};
pub use model::{Figure, Figures, KeyShortage, KeyVerdict, Keys, MAX_PLACED_ROOMS, Palace, PlacedRoom, Style};
pub(crate) use model::{MAX_ENEMY_BYTES, rom_obstacle};
pub(crate) use options::{
    BossExit, DropRule, Duplicates, Exclusion, FigureCondition, Length, Options, SELECTABLE_GROUPS, StyleChoice,
    Thunderbird,
};
pub use set::PalaceSet;
pub use solve::{PalaceEvidence, PalaceGoal, PalaceKeys, PalaceTrap};
