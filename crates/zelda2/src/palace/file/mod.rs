//! The stored form of a set. Reading, writing and the JSON Schema all come from these types.

mod line;
mod read;
mod write;

use std::borrow::Cow;

pub(crate) use line::LineWriter;
pub(super) use read::SetText;
pub use read::StoredSets;
use roomwright_core::graph::RoomId;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize, de::IgnoredAny};
use serde_json::{Map, Value};

use super::{model::Style, solve::PalaceTrap};
use crate::pool::Room;

pub(super) const FORMAT: &str = "roomwright-palaces";
pub(super) const VERSION: u32 = 1;

/// Seven Zelda II palaces, as `roomwright generate` writes them.
#[derive(Serialize, Deserialize, JsonSchema)]
#[schemars(title = "Roomwright palace set")]
pub(super) struct SetFile<'a> {
    #[schemars(extend("const" = FORMAT))]
    pub format: Cow<'a, str>,
    #[schemars(extend("const" = VERSION))]
    pub version: u32,
    /// With the same pool, options and release, this seed gives the same set.
    #[serde(default)]
    pub seed: u64,
    /// The generator's options, by name. An absent option has its default value.
    #[serde(default)]
    pub options: Cow<'a, Map<String, Value>>,
    /// A digest of the pool's rooms, which does not depend on how the pool file is laid out.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub pool_hash: Option<Cow<'a, str>>,
    pub palaces: Vec<PalaceFile<'a>>,
    /// The records of the rooms used, in the pool's own form, each with its `pool_index`. Absent from a set on one JSON line.
    #[serde(default, skip_serializing_if = "Vec::is_empty", skip_deserializing)]
    #[schemars(with = "Vec<Map<String, Value>>", !skip_deserializing)]
    pub records: Vec<RecordFile<'a>>,
    /// Whether a file has `records`. The pool's reader reads them, so that errors are reported in the same way.
    #[serde(rename = "records", default, skip_serializing)]
    #[schemars(skip)]
    pub records_read: Option<IgnoredAny>,
}

#[derive(Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "Palace")]
pub(super) struct PalaceFile<'a> {
    /// 7 is the Great Palace.
    #[schemars(range(min = 1, max = 7))]
    pub number: u8,
    #[serde(default)]
    pub style: Style,
    /// The halves of a segmented room are two entries with one `map`.
    pub rooms: Vec<PlacedRoomFile<'a>>,
    /// Present only if the palace has traps: in the `vanilla` style, or with the drop rule `anything-goes`.
    #[serde(default, skip_serializing_if = "Vec::is_empty", skip_deserializing)]
    #[schemars(!skip_deserializing)]
    pub traps: Vec<PalaceTrap>,
}

#[derive(Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "Room")]
pub(super) struct PlacedRoomFile<'a> {
    pub name: Cow<'a, str>,
    /// The room's index in the pool file, from 0.
    pub pool_index: usize,
    /// Its number in its ROM table, which palaces 1, 2 and 5 share, and 3, 4 and 6.
    pub map: u8,
    /// Its cell as x and y, with y upward; null in styles without a grid.
    pub at: Option<[i16; 2]>,
    /// The room to the left, as an index into this palace's `rooms`; null is no exit, or the way outside.
    pub left: Option<RoomId>,
    pub right: Option<RoomId>,
    pub up: Option<RoomId>,
    /// The room below, which is also where a drop lands.
    pub down: Option<RoomId>,
    /// Whether the room is flipped horizontally. The links are those after flipping.
    #[serde(default)]
    pub mirrored: bool,
}

#[derive(Serialize)]
pub(super) struct RecordFile<'a> {
    pub pool_index: usize,
    #[serde(flatten)]
    pub room: &'a Room,
}

/// The JSON Schema of a palace set.
pub fn schema() -> Value {
    schemars::schema_for!(SetFile<'_>).into()
}
