//! Hashes of a room's fields, which show later which fields were changed.

use std::{fmt, str::FromStr, sync::LazyLock};

use rayon::prelude::*;
use roomwright_core::Result;
use serde_json::Value;

use super::{Pool, RoomRecord, UNDO_KEY};
use crate::pool::model::{KEY_COUNT, Room, STORED_FIELDS};

/// A hash of each field of a room. Exports store it, so the hashes must never change.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Fingerprint {
    /// In the order of [`STORED_FIELDS`]; 0 stands for the value that a blank room has.
    pub fields: [u32; KEY_COUNT],
    /// The hashes of each unknown key and of its value, sorted.
    unknown: Vec<(u32, u32)>,
}

/// What its text starts with.
pub(super) const PREFIX: &str = "fields=";

fn hash_text(text: &str) -> u32 {
    (xxhash_rust::xxh3::xxh3_64(text.as_bytes()) as u32).max(1)
}

fn hash_fields(room: &Room) -> [u32; KEY_COUNT] {
    STORED_FIELDS.each_ref().map(|field| match field.get(room) {
        Value::Bool(flag) => 1 + u32::from(flag),
        Value::String(text) => hash_text(&text),
        Value::Null => hash_text(""),
        other => hash_text(&other.to_string()),
    })
}

impl Fingerprint {
    /// The fingerprint of a room without unknown keys.
    pub fn of_room(room: &Room) -> Self {
        static BLANK: LazyLock<[u32; KEY_COUNT]> = LazyLock::new(|| hash_fields(&Room::blank("")));
        let own = hash_fields(room);
        Self { fields: std::array::from_fn(|at| if own[at] == BLANK[at] { 0 } else { own[at] }), unknown: Vec::new() }
    }

    pub fn of(RoomRecord { room, unknown }: &RoomRecord) -> Self {
        let unknown = unknown.iter().filter(|(key, _)| *key != UNDO_KEY);
        let mut unknown: Vec<_> = unknown.map(|(key, value)| (hash_text(key), hash_text(&value.to_string()))).collect();
        unknown.sort_unstable();
        Self { unknown, ..Self::of_room(room) }
    }

    /// The hashes of these stored fields.
    pub fn of_keys(&self, keys: &[&str]) -> Vec<u32> {
        let fields = STORED_FIELDS.iter().zip(self.fields);
        fields.filter(|(field, _)| keys.contains(&field.name)).map(|(_, hash)| hash).collect()
    }

    /// The hash of an unknown key's value, if the room has that key.
    pub fn unknown_key(&self, key: &str) -> Option<u32> {
        let key = hash_text(key);
        self.unknown.binary_search_by_key(&key, |&(key, _)| key).ok().map(|at| self.unknown[at].1)
    }

    /// The hash of the room's name; 0 if it has none.
    pub fn name(&self) -> u32 {
        self.fields[0]
    }

    /// The hashes of all stored fields but the name.
    pub fn content(&self) -> &[u32] {
        &self.fields[1..]
    }
}

/// As `fields=1a2b..2/3c4d:5e6f`: the stored fields with dots between them, and then the unknown keys.
impl fmt::Display for Fingerprint {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(PREFIX)?;
        for (position, &hash) in self.fields.iter().enumerate() {
            formatter.write_str(if position == 0 { "" } else { "." })?;
            if hash != 0 {
                write!(formatter, "{hash:x}")?;
            }
        }
        self.unknown.iter().try_for_each(|(key, value)| write!(formatter, "/{key:x}:{value:x}"))
    }
}

impl FromStr for Fingerprint {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let hash = |digits: &str| if digits.is_empty() { Some(0) } else { u32::from_str_radix(digits, 16).ok() };
        let parse = || {
            let (mut parts, mut fields) = (text.strip_prefix(PREFIX)?.split('/'), [0; KEY_COUNT]);
            for (field, digits) in fields.iter_mut().zip(parts.next()?.split('.')) {
                *field = hash(digits)?;
            }
            let pair = |part: &str| part.split_once(':').and_then(|(key, value)| hash(key).zip(hash(value)));
            Some(Self { fields, unknown: parts.map(pair).collect::<Option<_>>()? })
        };
        parse().ok_or_else(|| "the hashes that `export` wrote on this line are damaged; delete the line".into())
    }
}

impl Pool {
    /// The fingerprint of each room.
    pub(crate) fn fingerprints(&self) -> Result<Vec<Fingerprint>> {
        (0..self.rooms().len()).into_par_iter().map(|index| Ok(Fingerprint::of(&self.record(index)?))).collect()
    }
}
