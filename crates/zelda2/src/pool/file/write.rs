//! Rooms as JSON records: in the usual layout, or in the layout of a record that exists.

use std::sync::LazyLock;

use roomwright_core::{
    Result, Source, Splice, UNREADABLE,
    json::{
        self,
        splice::{self, one_line},
    },
};
use rustc_hash::{FxBuildHasher, FxHashSet};
use serde_json::Value;

use super::{JSON_KEYS, Pool, UNDO_KEY, key_position, keys::usual_rank};
use crate::pool::model::{KEY_COUNT, Room, field::Presence};

/// Stands in a template for a value that is written later. No field can have this value.
const BLANK: &str = "{}";

/// A room, with the unknown keys of its record.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct RoomRecord {
    /// The room.
    pub room: Room,
    /// The other keys, with their values.
    pub unknown: serde_json::Map<String, Value>,
}

impl From<Room> for RoomRecord {
    fn from(room: Room) -> Self {
        Self { room, unknown: Default::default() }
    }
}

/// The white space of a pool's records.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Spacing<'a> {
    pub newline: &'a str,
    pub indent: &'a str,
}

impl<'a> Spacing<'a> {
    pub const USUAL: Self = Self { newline: "\n", indent: "  " };

    /// The white space of a pool whose first record follows this text.
    pub fn after(start: &'a str) -> Self {
        let indent =
            start.rsplit_once(['\r', '\n']).map(|(_, indent)| indent).filter(|indent| indent.trim().is_empty());
        Self {
            newline: ["\r\n", "\r"].into_iter().find(|newline| start.contains(newline)).unwrap_or("\n"),
            indent: indent.unwrap_or(Self::USUAL.indent),
        }
    }
}

fn value_of(key: usize, room: &Room) -> Value {
    JSON_KEYS[key].field.get(room)
}

/// Whether a record without this key would not give the room its value.
fn needs_key(field: usize, room: &Room) -> bool {
    static ABSENT: LazyLock<Vec<Value>> =
        LazyLock::new(|| (0..KEY_COUNT).map(|field| value_of(field, &Room::default())).collect());
    JSON_KEYS[field].required_example().is_some() || value_of(field, room) != ABSENT[field]
}

/// Whether a known key is not repeated, and is optional or belongs before its neighbours, but is not the last key.
fn looks_inserted(properties: &[json::ast::ObjectProp<'_>], index: usize) -> bool {
    let position = |index: usize| key_position(properties[index].name.as_str());
    let Some(own) = position(index).filter(|_| (1..properties.len() - 1).contains(&index)) else { return false };
    (JSON_KEYS[own].storage.presence == Presence::IfSet
        || [index - 1, properties.len() - 1].map(position).iter().all(|&other| other > Some(own)))
        && (0..index).all(|earlier| position(earlier) != Some(own))
}

fn unknown_keys(record: &json::ast::Value<'_>) -> impl Iterator<Item = (String, Value)> {
    let properties = record.as_object().into_iter().flat_map(|object| &object.properties);
    let unknown = properties.filter(|property| key_position(property.name.as_str()).is_none());
    unknown.map(|own| (own.name.as_str().into(), own.value.clone().into()))
}

impl RoomRecord {
    /// Reads the text of one record.
    pub(crate) fn read(source: &Source) -> Result<Self> {
        let (record, mut problems) = (json::parse(source)?, Vec::new());
        let room = Room::read(source, &record, 0, &mut problems);
        if !problems.is_empty() {
            return Err(roomwright_core::Error::Unreadable(problems));
        }
        Ok(Self::with_unknown_keys(room, &record))
    }

    pub(super) fn with_unknown_keys(room: Room, record: &json::ast::Value<'_>) -> Self {
        Self { room, unknown: unknown_keys(record).collect() }
    }

    /// Its record in the usual layout.
    pub(crate) fn to_json(&self, Spacing { newline, indent }: Spacing<'_>) -> String {
        let written = (0..KEY_COUNT)
            .filter(|&field| JSON_KEYS[field].storage.presence != Presence::IfSet || needs_key(field, &self.room));
        let known = written.map(|field| (JSON_KEYS[field].key, value_of(field, &self.room)));
        let mut pairs: Vec<_> =
            known.chain(self.unknown.iter().map(|(key, value)| (key.as_str(), value.clone()))).collect();
        if self.room.linked_room_name.is_some() || !self.unknown.is_empty() {
            pairs.sort_by_cached_key(|(key, _)| usual_rank(key, self.room.linked_room_name.is_some()));
        }
        let (mut text, line_start) = (String::with_capacity(1024), [newline, indent, indent].concat());
        for (key, value) in &pairs {
            text.extend([if text.is_empty() { "{" } else { "," }, &line_start]);
            splice::push_property(&mut text, key, value);
        }
        text + newline + indent + "}"
    }

    /// Its record, made from another by changing as little as possible.
    pub(crate) fn to_json_like(&self, template: &Source) -> Result<String> {
        let record = json::parse(template)?;
        let properties = record.as_object().map(|object| &object.properties[..]).unwrap_or_default();
        let Some(last) = properties.last() else {
            return Err(UNREADABLE.at(template, json::span(&record), "a record has no keys").into());
        };
        let (mut splices, mut removed, mut scratch) = (Vec::new(), Vec::new(), Room::default());
        let (mut seen, mut seen_unknown) = ([false; KEY_COUNT], Vec::new());
        // Whether the property is where new keys are inserted: directly before the last one.
        let mut is_trailing = true;
        // Of repeated keys the last counts, so it is the one to change.
        for (index, property) in properties.iter().enumerate().rev() {
            let key = property.name.as_str();
            let (wanted, present) = match (key_position(key), self.unknown.get(key)) {
                (Some(field), _) if !std::mem::replace(&mut seen[field], true) => {
                    let is_blank = property.value.as_object().is_some();
                    let present = (!is_blank && JSON_KEYS[field].reads(&mut scratch, &property.value))
                        .then(|| value_of(field, &scratch));
                    // A key that an edit added goes again when its value returns to the default.
                    let is_reset = || needs_key(field, &scratch) && !needs_key(field, &self.room);
                    if is_trailing && is_reset() && looks_inserted(properties, index) {
                        removed.push(index);
                        continue;
                    }
                    (value_of(field, &self.room), present)
                }
                (None, Some(wanted)) if !seen_unknown.contains(&key) => {
                    seen_unknown.push(key);
                    (wanted.clone(), Some(property.value.clone().into()))
                }
                (None, None) => {
                    removed.push(index);
                    continue;
                }
                _ => continue,
            };
            is_trailing &= index + 1 == properties.len() || key == UNDO_KEY;
            if present.as_ref() != Some(&wanted) {
                splices.push(Splice::new(json::span(&property.value), one_line(&wanted)));
            }
        }
        let missing = (0..KEY_COUNT).filter(|&field| !seen[field] && needs_key(field, &self.room));
        let known = missing.map(|field| (JSON_KEYS[field].key, value_of(field, &self.room)));
        let unknown = self.unknown.iter().filter(|(key, _)| !seen_unknown.contains(&key.as_str()));
        // A new key goes before the last one that stays, so that no other line changes, not even by a comma.
        let last =
            (0..properties.len()).rfind(|index| !removed.contains(index)).map_or(last, |index| &properties[index]);
        for (key, value) in known.chain(unknown.map(|(key, value)| (key.as_str(), value.clone()))) {
            splices.push(splice::insert_before(template, json::span(last), &splice::property(key, &value)));
        }
        if !removed.is_empty() {
            removed.reverse();
            let spans: Vec<_> = properties.iter().map(json::span).collect();
            splices.extend(splice::remove(template, &spans, &removed, false));
        }
        Ok(template.spliced(splices))
    }
}

impl Pool {
    /// The text of a room's record.
    pub(crate) fn record_text(&self, index: usize) -> &str {
        &self.source().text()[self.record_span(index).span.clone()]
    }

    /// That text as a file of its own.
    pub(crate) fn record_source(&self, index: usize) -> Source {
        Source::new(self.source().path(), self.record_text(index))
    }

    /// A room, with the unknown keys of its record.
    pub(crate) fn record(&self, index: usize) -> Result<RoomRecord> {
        Ok(RoomRecord { room: Room::clone(&self.rooms()[index]), unknown: self.unknown_keys(index)? })
    }

    /// The unknown keys of a room's record, with their values.
    pub(crate) fn unknown_keys(&self, index: usize) -> Result<serde_json::Map<String, Value>> {
        let (text, mut unknown) = (self.source().text(), serde_json::Map::new());
        for property in self.record_span(index).properties.iter().filter(|own| key_position(self.key(own)).is_none()) {
            // Its key may be a known one that is written with escapes.
            let pair =
                Source::new(self.source().path(), ["{", &text[property.key.start..property.value.end], "}"].concat());
            unknown.extend(unknown_keys(&json::parse(&pair)?));
        }
        Ok(unknown)
    }

    /// A room's record with every value blanked that [`RoomRecord::to_json_like`] would write the same way again.
    pub(crate) fn template(&self, index: usize, record: &RoomRecord) -> String {
        let (spans, text) = (self.record_span(index), self.source().text());
        let mut seen = FxHashSet::with_capacity_and_hasher(spans.properties.len(), FxBuildHasher);
        let blanks = spans.properties.iter().rev().filter_map(|property| {
            let key: String = serde_json::from_str(&text[property.key.clone()]).ok()?;
            let (identity, value) = match key_position(&key) {
                Some(field) => (Ok(field), value_of(field, &record.room)),
                None => (Err(key.clone()), record.unknown.get(&key)?.clone()),
            };
            let span = property.value.start - spans.span.start..property.value.end - spans.span.start;
            (seen.insert(identity) && text[property.value.clone()] == one_line(&value))
                .then(|| Splice::new(span, BLANK))
        });
        self.record_source(index).spliced(blanks)
    }
}
