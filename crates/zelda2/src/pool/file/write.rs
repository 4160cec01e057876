//! Rooms as JSON records: in the usual layout, or in the layout of a record that exists.

use std::{fmt::Write, sync::LazyLock};

use roomwright_core::{Result, Source, Splice, UNREADABLE, json};
use rustc_hash::{FxBuildHasher, FxHashSet};
use serde_json::Value;

use super::{FIELDS, Pool, read::field_named};
use crate::pool::model::{Room, RoomField};

/// Stands in a pattern for a value that is to be written. No field can have it.
const BLANK: &str = "{}";

/// Keys that the Randomizer's own pool has only where they say something.
const OPTIONAL_KEYS: [&str; 5] =
    ["tags", "duplicateGroup", "suppressWarning", "mirrorSideviewData", "hasDroppableElevator"];

/// A room, with the keys of its record that have no meaning.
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

    /// That of a pool whose first record follows this text.
    pub fn after(start: &'a str) -> Self {
        let indent =
            start.rsplit_once(['\r', '\n']).map(|(_, indent)| indent).filter(|indent| indent.trim().is_empty());
        Self {
            newline: ["\r\n", "\r"].into_iter().find(|newline| start.contains(newline)).unwrap_or("\n"),
            indent: indent.unwrap_or(Self::USUAL.indent),
        }
    }

    /// A record with a line for each item. `write` appends the line, with its comma.
    pub fn record<T>(self, items: impl IntoIterator<Item = T>, mut write: impl FnMut(&mut String, T)) -> String {
        let Self { newline, indent } = self;
        let (mut text, line_start) = (String::with_capacity(1024), [newline, indent, indent].concat());
        text.push('{');
        for item in items {
            text.push_str(&line_start);
            write(&mut text, item);
        }
        text + newline + indent + "}"
    }
}

/// A value on one line, with a space after each comma of a list.
pub(crate) fn one_line(value: &Value) -> String {
    let mut text = String::new();
    push_one_line(&mut text, value);
    text
}

fn push_one_line(text: &mut String, value: &Value) {
    match value {
        Value::Array(items) => {
            text.push('[');
            for (place, item) in items.iter().enumerate() {
                text.push_str(if place > 0 { ", " } else { "" });
                push_one_line(text, item);
            }
            text.push(']');
        }
        Value::Bool(flag) => text.push_str(if *flag { "true" } else { "false" }),
        Value::String(string) => push_quoted(text, string),
        other => write!(text, "{other}").unwrap_or_default(),
    }
}

fn push_quoted(text: &mut String, string: &str) {
    if string.bytes().any(|byte| matches!(byte, ..b' ' | b'"' | b'\\')) {
        text.push_str(&Value::from(string).to_string());
    } else {
        text.extend(["\"", string, "\""]);
    }
}

/// Where a key goes in the usual layout: as in the Randomizer's own pool, but with the name of the other half after the
/// room's own.
pub(super) fn usual_place(key: &str, is_linked: bool) -> (usize, bool) {
    let follows_name =
        key.eq_ignore_ascii_case("palaceGroup") || is_linked && key.eq_ignore_ascii_case("linkedRoomName");
    (field_named(if follows_name { "name" } else { key }).unwrap_or(FIELDS.len()), follows_name)
}

fn value_of(field: usize, room: &Room) -> Value {
    static ATTRIBUTE_OF_FIELD: LazyLock<Vec<Option<&RoomField>>> =
        LazyLock::new(|| FIELDS.iter().map(|field| RoomField::named(field.key)).collect());
    ATTRIBUTE_OF_FIELD[field].map_or(Value::Null, |attribute| attribute.get(room))
}

/// Whether a record without this key would not give the room its value.
fn needs_key(field: usize, room: &Room) -> bool {
    static ABSENT: LazyLock<Vec<Value>> =
        LazyLock::new(|| (0..FIELDS.len()).map(|field| value_of(field, &Room::default())).collect());
    FIELDS[field].required_example.is_some() || value_of(field, room) != ABSENT[field]
}

fn unknown_keys(record: &json::ast::Value<'_>) -> impl Iterator<Item = (String, Value)> {
    let properties = record.as_object().into_iter().flat_map(|object| &object.properties);
    let unknown = properties.filter(|property| field_named(property.name.as_str()).is_none());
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
    pub(crate) fn record(&self, spacing: Spacing<'_>) -> String {
        let written = (0..FIELDS.len())
            .filter(|&field| !OPTIONAL_KEYS.contains(&FIELDS[field].key) || needs_key(field, &self.room));
        let known = written.map(|field| (FIELDS[field].key, value_of(field, &self.room)));
        let mut pairs: Vec<_> =
            known.chain(self.unknown.iter().map(|(key, value)| (key.as_str(), value.clone()))).collect();
        if self.room.linked_room_name.is_some() || !self.unknown.is_empty() {
            pairs.sort_by_cached_key(|(key, _)| usual_place(key, self.room.linked_room_name.is_some()));
        }
        spacing.record(pairs.iter().enumerate(), |text, (index, (key, value))| {
            push_quoted(text, key);
            text.push_str(": ");
            push_one_line(text, value);
            text.push_str(if index + 1 < pairs.len() { "," } else { "" });
        })
    }

    /// Its record, made from another by changing as little as possible.
    pub(crate) fn record_like(&self, pattern: &Source) -> Result<String> {
        let record = json::parse(pattern)?;
        let properties = record.as_object().map(|object| &object.properties[..]).unwrap_or_default();
        let Some(last) = properties.last() else {
            return Err(UNREADABLE.at(pattern, json::span(&record), "a record has no keys").into());
        };
        let (mut splices, mut scratch) = (Vec::new(), Room::default());
        let (mut seen, mut seen_unknown) = ([false; FIELDS.len()], Vec::new());
        // Of repeated keys the last counts, so it is the one to change.
        for property in properties.iter().rev() {
            let key = property.name.as_str();
            let (wanted, present) = match (field_named(key), self.unknown.get(key)) {
                (Some(field), _) if !std::mem::replace(&mut seen[field], true) => {
                    let is_blank = property.value.as_object().is_some();
                    let present = (!is_blank && FIELDS[field].reads(&mut scratch, &property.value))
                        .then(|| value_of(field, &scratch));
                    (value_of(field, &self.room), present)
                }
                (None, Some(wanted)) if !seen_unknown.contains(&key) => {
                    seen_unknown.push(key);
                    (wanted.clone(), Some(property.value.clone().into()))
                }
                (None, None) => return self.record_like(&self.without_removed_keys(pattern)?),
                _ => continue,
            };
            if present.as_ref() != Some(&wanted) {
                splices.push(Splice::new(json::span(&property.value), one_line(&wanted)));
            }
        }
        let missing = (0..FIELDS.len()).filter(|&field| !seen[field] && needs_key(field, &self.room));
        let known = missing.map(|field| (FIELDS[field].key, value_of(field, &self.room)));
        let unknown = self.unknown.iter().filter(|(key, _)| !seen_unknown.contains(&key.as_str()));
        // A new key goes before the last one, so that no other line changes, not even by a comma.
        let (at, text) = (json::span(&last.name).start, pattern.text());
        let space = &text[text[..at].trim_end().len()..at];
        for (key, value) in known.chain(unknown.map(|(key, value)| (key.as_str(), value.clone()))) {
            splices.push(Splice::new(at..at, format!("{}: {},{space}", Value::from(key), one_line(&value))));
        }
        Ok(pattern.spliced(splices))
    }

    fn without_removed_keys(&self, pattern: &Source) -> Result<Source> {
        let root = json::edit::Tree::parse(pattern)?;
        for property in root.object().properties() {
            if property.decoded_name().is_none_or(|key| field_named(&key).is_none() && !self.unknown.contains_key(&key))
            {
                property.remove();
            }
        }
        Ok(Source::new(pattern.path(), root.to_string()))
    }
}

impl Pool {
    /// The text of a room's record.
    pub(crate) fn record_source(&self, index: usize) -> Source {
        Source::new(self.source().path(), &self.source().text()[self.record(index).span.clone()])
    }

    /// A room, with the unknown keys of its record.
    pub(crate) fn entry(&self, index: usize) -> Result<RoomRecord> {
        let (text, mut unknown) = (self.source().text(), serde_json::Map::new());
        for property in self.record(index).properties.iter().filter(|own| field_named(self.key(own)).is_none()) {
            // Its key may be a known one that is written with escapes.
            let pair =
                Source::new(self.source().path(), ["{", &text[property.key.start..property.value.end], "}"].concat());
            unknown.extend(unknown_keys(&json::parse(&pair)?));
        }
        Ok(RoomRecord { room: Room::clone(&self.rooms()[index]), unknown })
    }

    /// A room's record with every value blanked that [`RoomRecord::record_like`] would write the same way again.
    pub(crate) fn pattern(&self, index: usize, entry: &RoomRecord) -> String {
        let (record, text) = (self.record(index), self.source().text());
        let mut seen = FxHashSet::with_capacity_and_hasher(record.properties.len(), FxBuildHasher);
        let blanks = record.properties.iter().rev().filter_map(|property| {
            let key: String = serde_json::from_str(&text[property.key.clone()]).ok()?;
            let (identity, value) = match field_named(&key) {
                Some(field) => (Ok(field), value_of(field, &entry.room)),
                None => (Err(key.clone()), entry.unknown.get(&key)?.clone()),
            };
            let span = property.value.start - record.span.start..property.value.end - record.span.start;
            (seen.insert(identity) && text[property.value.clone()] == one_line(&value))
                .then(|| Splice::new(span, BLANK))
        });
        self.record_source(index).spliced(blanks)
    }
}
