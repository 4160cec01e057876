//! Makes edits cancel exactly.
//!
//! Closing an exit overwrites its target, and moving or flipping objects sorts them. Where the opposite edit could not
//! compute the old bytes, the record keeps them under [`UNDO_KEY`] until that edit takes them back.

use roomwright_core::graph::Side;
use serde_json::Value;

use crate::pool::{
    file::{RoomRecord, UNDO_KEY},
    model::{Room, RoomField, codec::decode_hex},
};

/// The keys that moving or flipping elements may change irreversibly.
pub(super) const CONTENT_KEYS: &[&str] = &["sideviewData", "mirrorSideviewData", "enemies"];
/// The keys that follow a change of exits, and so lose a value that did not agree with the exits.
pub(super) const EXIT_FLAGS: &[&str] = &["elevatorScreen", "hasDrop"];
/// The order of the connection bytes, unless a room swaps down and up.
const SIDES: [Side; 4] = [Side::Left, Side::Down, Side::Up, Side::Right];

fn is_exit(byte: u8) -> bool {
    byte < Room::NO_EXIT
}

impl RoomRecord {
    fn saved(&self, key: &str) -> Option<&str> {
        self.unknown.get(UNDO_KEY)?.get(key)?.as_str()
    }

    fn save(&mut self, key: &str, value: Option<Value>) {
        let mut saved = self.unknown.get(UNDO_KEY).and_then(Value::as_object).cloned().unwrap_or_default();
        match value {
            Some(value) => saved.insert(key.into(), value),
            None => saved.shift_remove(key),
        };
        if saved.is_empty() {
            self.unknown.shift_remove(UNDO_KEY);
        } else {
            self.unknown.insert(UNDO_KEY.into(), saved.into());
        }
    }

    /// Follows a change of exits. An exit that returns to an earlier state gets its earlier byte back.
    pub(super) fn keep_connections(&mut self, before: &Room) {
        let old = SIDES.map(|side| before.connections[before.connection_index(side)]);
        let saved = self.saved("connections").and_then(|digits| decode_hex(digits).ok()?.try_into().ok());
        let mut earlier: [u8; 4] = saved.unwrap_or(old);
        let slots = SIDES.map(|side| self.room.connection_index(side));
        // Some pools write FF for no exit, and some FC. A newly closed exit follows the room's other bytes.
        let closed_like = |bytes: &[u8; 4]| bytes.iter().copied().find(|&byte| !is_exit(byte)).unwrap_or(Room::NO_EXIT);
        let closed = closed_like(&old);
        for ((slot, old), earlier) in slots.into_iter().zip(old).zip(&mut earlier) {
            let byte = &mut self.room.connections[slot];
            if is_exit(*earlier) == is_exit(old) {
                *earlier = old;
            }
            if is_exit(*byte) == is_exit(*earlier) {
                *byte = *earlier;
            } else if !is_exit(*byte) && is_exit(old) {
                *byte = closed;
            }
        }
        let now = slots.map(|slot| self.room.connections[slot]);
        let is_lost = now.iter().zip(earlier).any(|(&byte, earlier)| ![byte, 0, closed_like(&now)].contains(&earlier));
        self.save("connections", is_lost.then(|| hex::encode_upper(earlier).into()));
    }

    /// Follows a change of these keys: restores their saved values, or saves those that would be lost.
    ///
    /// `is_return_to` tells whether the change leads back to a saved room. `undone` is what the opposite edit would
    /// give without saved bytes.
    pub(super) fn keep(
        &mut self,
        keys: &[&str],
        before: &Room,
        is_return_to: impl Fn(&Room) -> bool,
        undone: Option<Room>,
    ) {
        let fields = || keys.iter().filter_map(|key| RoomField::named(key));
        let mut saved_room = self.room.clone();
        let restored = fields().filter_map(|field| field.set(&mut saved_room, self.saved(field.name)?).ok()).count();
        if restored > 0 && is_return_to(&saved_room) {
            self.room = saved_room;
            return fields().for_each(|field| self.save(field.name, None));
        }
        let is_lost = |field: &RoomField| field.get(undone.as_ref().unwrap_or(&self.room)) != field.get(before);
        if fields().any(is_lost) {
            let values: Vec<_> =
                fields().map(|field| (field.name, is_lost(field).then(|| field.show(before).into()))).collect();
            values.into_iter().for_each(|(key, value)| self.save(key, value));
        }
    }
}
