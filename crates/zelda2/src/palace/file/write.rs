use std::{borrow::Cow, collections::BTreeMap};

use serde_json::{Map, Value};
use xxhash_rust::xxh3::xxh3_64;

use super::{FORMAT, LineWriter, PalaceFile, PlacedRoomFile, RecordFile, SetFile, VERSION};
use crate::{
    palace::{
        model::{Palace, PlacedRoom},
        set::PalaceSet,
    },
    pool::{Pool, Room},
};

impl PalaceSet {
    /// The text of a `palaces.json`. It contains its rooms' records, so it can be opened without the pool.
    pub fn to_json(&self) -> String {
        let rooms = self.palaces.iter().flat_map(|palace| &palace.rooms);
        let used: BTreeMap<usize, &Room> = rooms.map(|room| (room.pool_index, &*room.record)).collect();
        let records = used.into_iter().map(|(pool_index, room)| RecordFile { pool_index, room }).collect();
        let options = self.options.to_json();
        serde_json::to_string_pretty(&SetFile { records, ..self.stored(&options) }).expect("a set is plain data") + "\n"
    }

    /// Appends the set as one line of JSON. Opening that line needs the pool.
    pub fn write_line(&self, out: &mut Vec<u8>) {
        LineWriter::new(&self.options, 0).write(self, out);
    }

    fn stored<'a>(&'a self, options: &'a Map<String, Value>) -> SetFile<'a> {
        let palace = |palace: &'a Palace| PalaceFile {
            number: palace.number,
            style: palace.style,
            rooms: palace.rooms.iter().map(PlacedRoom::stored).collect(),
            traps: self.known_traps(palace),
        };
        SetFile {
            format: FORMAT.into(),
            version: VERSION,
            seed: self.seed,
            options: Cow::Borrowed(options),
            pool_hash: self.pool_hash.as_deref().map(Cow::from),
            palaces: self.palaces.iter().map(palace).collect(),
            records: Vec::new(),
            records_read: None,
        }
    }
}

impl PlacedRoom {
    fn stored(&self) -> PlacedRoomFile<'_> {
        let Self { pool_index, map, mirrored, links: [left, right, up, down], .. } = *self;
        let at = self.at.map(|cell| cell.map(|coordinate| coordinate as i16));
        PlacedRoomFile { name: self.record.name.as_str().into(), pool_index, map, at, left, right, up, down, mirrored }
    }
}

impl Pool {
    /// A hash of the room fields that palaces depend on. Layout, comments, key order and encoding do not change it.
    ///
    /// A stored set finds its pool by this hash, so the hash is part of the set's file format.
    pub fn hash(&self) -> String {
        let mut bytes = Vec::new();
        for room in self.rooms() {
            let flags = [room.enabled, room.is_drop_zone, room.has_boss].map(u8::from);
            let small = [room.exits().index() as u8, room.role() as u8, room.palace_number.unwrap_or(0), room.bitmask];
            let linked = room.linked_room_name.as_deref().unwrap_or_default();
            let choices = room.requirements.0.iter().flat_map(|all| all.iter().map(|need| need.name()).chain(["|"]));
            let parts =
                [&flags, &small[..], room.name.as_bytes(), linked.as_bytes(), &room.sideview_data, &room.enemies];
            for part in parts.into_iter().chain(choices.map(str::as_bytes)) {
                bytes.extend((part.len() as u32).to_le_bytes());
                bytes.extend(part);
            }
        }
        format!("{:016x}", xxh3_64(&bytes))
    }
}
