//! What the game's object types mean to a minimap.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;
use serde::Deserialize;

/// The map that dungeons are entered from.
pub(crate) const OVERWORLD: &str = "overworld.map";
/// The part of a map's name that marks a side room.
pub(crate) const SIDE_ROOM_MARK: &str = "_2d";
/// The value that selects a floor's variant.
pub(crate) const VARIANT: &str = "_alt";
/// The item without which no icon shows.
pub(crate) const COMPASS: &str = "compass";
/// The prefix of the items that are small keys.
pub(crate) const SMALL_KEY: &str = "smallkey";
/// The item that opens the boss's door.
pub(crate) const BOSS_KEY: &str = "nightmarekey";
/// The modes of a `ddoor` that a small key, and the boss's key, opens.
pub(crate) const LOCKED_MODES: [&str; 2] = ["1", "3"];
/// The mode of a `door` that is a staircase.
pub(crate) const STAIRS_MODE: &str = "1";
/// The prefix of the items in a dungeon's last room.
pub(crate) const INSTRUMENT: &str = "instrument";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum ObjectRole {
    /// Names the map's dungeon and floor.
    Dungeon,
    Chest,
    Item,
    Boss,
    /// A wall or block that bombs open.
    Wall,
    Spawner,
    /// Runs a dialog of the script at its position.
    Dialog,
    /// Leads to another map.
    Exit,
    /// Marks a map that is seen from the side.
    SideView,
    /// A shutter or a locked door.
    Shutter,
    /// A door that is passed northward only.
    Turnstile,
    /// A block that a small key removes.
    KeyBlock,
    /// Has keys among its parameters, but never sets them.
    KeyReader,
    Liquid,
    Pit,
    Solid,
}

/// A row of `data/object_types.csv`, which explains the columns.
#[derive(Debug, Deserialize)]
pub(crate) struct ObjectType {
    pub name: String,
    pub role: ObjectRole,
    pub key: Option<usize>,
    pub content: Option<usize>,
    pub target: Option<usize>,
    pub solid: Option<u8>,
}

static TYPES: LazyLock<Vec<ObjectType>> = LazyLock::new(|| {
    let table = include_bytes!("../../data/object_types.csv");
    let rows = csv::ReaderBuilder::new().comment(Some(b'#')).from_reader(&table[..]).into_deserialize();
    rows.collect::<Result<_, _>>().expect("the table is valid")
});
static BY_NAME: LazyLock<FxHashMap<&str, &ObjectType>> =
    LazyLock::new(|| TYPES.iter().map(|row| (row.name.as_str(), row)).collect());

impl ObjectType {
    fn is_terrain(&self) -> bool {
        matches!(self.role, ObjectRole::Liquid | ObjectRole::Pit | ObjectRole::Solid)
    }

    /// The type with this name, unless it only shapes the terrain.
    pub fn of(name: &str) -> Option<&'static Self> {
        BY_NAME.get(name).copied().filter(|row| !row.is_terrain())
    }

    /// The type with this name, if it only shapes the terrain.
    pub fn of_terrain(name: &str) -> Option<&'static Self> {
        let is_prefix = |row: &&Self| row.name.strip_suffix('*').is_some_and(|prefix| name.starts_with(prefix));
        let row = BY_NAME.get(name).copied().or_else(|| TYPES.iter().find(is_prefix));
        row.filter(|row| row.is_terrain())
    }
}
