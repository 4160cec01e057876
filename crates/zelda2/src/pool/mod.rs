//! The pool file: a JSON list of rooms.

mod exits;
mod format;
mod read;
mod requirements;
mod room;

use std::{collections::HashMap, sync::Arc};

pub use exits::Exits;
pub use format::PoolFormat;
pub use read::{FIELDS, MAX_ROOMS};
pub use requirements::{ABILITIES, Need, Requirements, abilities_of, ability_names};
pub use room::{GREAT_PALACE, Group, Role, Room};
use roomwright_core::{Check, Error, Finding, Input, Result, Source, Span};

/// Where one key and its value stand in the file.
#[derive(Clone, Debug)]
pub struct Property {
    /// The key, with its quotes.
    pub key: Span,
    /// The value.
    pub value: Span,
}

/// Where one room stands in the file.
#[derive(Clone, Debug)]
pub struct Record {
    /// From brace to brace.
    pub span: Span,
    /// Its keys in file order, unknown ones included.
    pub properties: Vec<Property>,
}

/// A room pool, with the text that it was read from.
#[derive(Clone, Debug)]
pub struct Pool {
    source: Source,
    rooms: Vec<Arc<Room>>,
    records: Vec<Record>,
}

impl Pool {
    /// Reads the pool at a path.
    pub fn open(input: Input<'_>) -> Result<Self> {
        Self::read(input.text()?)
    }

    /// Reads a pool. The error lists every room that cannot be read.
    pub fn read(source: Source) -> Result<Self> {
        let (pool, problems) = Self::read_past_errors(source)?;
        if problems.is_empty() { Ok(pool) } else { Err(Error::Unreadable(problems)) }
    }

    /// The text that it was read from.
    pub fn source(&self) -> &Source {
        &self.source
    }

    /// The rooms; a room's place here is its `pool_index`.
    pub fn rooms(&self) -> &[Arc<Room>] {
        &self.rooms
    }

    /// Where a room stands in the file.
    pub fn record(&self, index: usize) -> &Record {
        &self.records[index]
    }

    /// A property's key as the file spells it.
    pub fn key(&self, property: &Property) -> &str {
        self.source.text()[property.key.clone()].trim_matches('"')
    }

    /// A room's property, whatever the letter case of its key. Of repeated keys, the last counts.
    pub fn property(&self, index: usize, key: &str) -> Option<&Property> {
        self.records[index].properties.iter().rfind(|property| self.key(property).trim().eq_ignore_ascii_case(key))
    }

    /// What messages call a room: its name, or its index when it has none.
    pub fn label(&self, index: usize) -> String {
        self.rooms[index].label(index)
    }

    /// A finding about a room, pointing at one of its keys, or at the room when it lacks that key.
    pub fn finding(&self, check: &'static Check, index: usize, key: &str, message: impl Into<String>) -> Finding {
        let start = self.records[index].span.start;
        let span =
            self.property(index, key).map_or(start..start + 1, |property| property.key.start..property.value.end);
        check.at(&self.source, span, message).subject(self.rooms[index].name.clone()).detail("pool_index", index)
    }

    /// For each room, the one that its `linkedRoomName` names. Of rooms with one name, the last counts.
    pub fn linked_rooms(&self) -> Vec<Option<usize>> {
        let by_name: HashMap<&str, usize> = self.rooms.iter().map(|room| room.name.as_str()).zip(0..).collect();
        self.rooms.iter().map(|room| by_name.get(room.linked_room_name.as_deref()?).copied()).collect()
    }

    /// For each room, whether it is enabled or is the second half of an enabled room.
    pub fn live_rooms(&self) -> Vec<bool> {
        let mut live: Vec<bool> = self.rooms.iter().map(|room| room.enabled).collect();
        for (room, linked) in self.rooms.iter().zip(self.linked_rooms()) {
            if let Some(second_half) = linked.filter(|_| room.enabled) {
                live[second_half] = true;
            }
        }
        live
    }
}
