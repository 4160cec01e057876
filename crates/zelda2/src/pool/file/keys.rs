//! The JSON keys of a room, in their usual order.

use std::sync::LazyLock;

use roomwright_core::json::ast;

use crate::pool::model::{
    Room, RoomField, STORED_FIELDS,
    field::{Presence, Storage},
};

/// The order of the Randomizer's own pool. Any other key follows these.
const USUAL_ORDER: &str = "author bitmask connections elevatorScreen enabled enemies group hasBoss hasDrop hasItem \
    isBossRoom isDropZone isEntrance isThunderBirdRoom isUpDownReversed linkedRoomName map memoryAddress name \
    palaceNumber requirements tags duplicateGroup suppressWarning sideviewData mirrorSideviewData";

/// The keys whose value is hexadecimal.
pub(crate) const HEX_KEYS: [&str; 5] = ["bitmask", "connections", "enemies", "sideviewData", "mirrorSideviewData"];

/// The key under which an edit keeps bytes that the opposite edit could not compute. The Randomizer ignores it.
pub(crate) const UNDO_KEY: &str = "previousBytes";

/// A stored field.
pub(crate) struct JsonKey {
    pub key: &'static str,
    pub field: &'static RoomField,
    pub storage: &'static Storage<Room>,
}

/// Every key that has a meaning.
pub(crate) static JSON_KEYS: LazyLock<Vec<JsonKey>> = LazyLock::new(|| {
    let stored = |field: &'static RoomField| Some(JsonKey { key: field.name, field, storage: field.storage.as_ref()? });
    let mut keys: Vec<JsonKey> = STORED_FIELDS.iter().filter_map(stored).collect();
    keys.sort_by_cached_key(|own| USUAL_ORDER.split(' ').position(|key| key == own.key).unwrap_or(usize::MAX));
    keys
});

/// The index of a key in [`JSON_KEYS`], whatever its letter case.
pub(crate) fn key_position(key: &str) -> Option<usize> {
    let key = key.trim();
    JSON_KEYS.iter().position(|own| own.key.eq_ignore_ascii_case(key))
}

/// A key's rank in the usual layout. The name of a room's other half follows the room's own name.
pub(super) fn usual_rank(key: &str, is_linked: bool) -> usize {
    let follows_name =
        key.eq_ignore_ascii_case("palaceGroup") || is_linked && key.eq_ignore_ascii_case("linkedRoomName");
    2 * key_position(if follows_name { "name" } else { key }).unwrap_or(JSON_KEYS.len()) + usize::from(follows_name)
}

impl JsonKey {
    /// For a key that the Randomizer needs, an example of its value.
    pub fn required_example(&self) -> Option<&'static str> {
        if let Presence::Required(example) = self.storage.presence { Some(example) } else { None }
    }

    /// Gives a room this value; false if the value is invalid for the key.
    pub fn reads(&self, room: &mut Room, value: &ast::Value<'_>) -> bool {
        (self.storage.read)(room, value).is_ok()
    }
}
