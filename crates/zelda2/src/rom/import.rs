//! Imports rooms from an edited ROM into a pool.

use std::{collections::HashSet, path::Path};

use roomwright_core::{Changes, Error, Files, Result, Source, words};

use super::image::Rom;
use crate::{
    game::{GREAT_PALACE, NUMBERS, PalaceFacts},
    pool::{Pool, Room, file::text},
};

/// Which rooms to take from a ROM, and what to call them.
#[derive(Clone, Debug, Default)]
pub struct RomImport {
    /// The palaces to take them from; empty for all seven or, with `maps`, for palace 1.
    pub palaces: Vec<u8>,
    /// The maps to take; empty for all that each palace's entrance leads to.
    pub maps: Vec<u8>,
    /// The ROM before it was edited. Maps that are the same there are left out.
    pub base: Option<Rom>,
    /// The start of each room's name; the ROM's file name if empty.
    pub prefix: String,
    /// The rooms' author.
    pub author: String,
    /// Whether a room of the pool with the same name gets the new content. If not, a second room is added.
    pub replace: bool,
}

/// The result of a [`RomImport`].
#[derive(Debug)]
pub struct ImportResult {
    /// The pool's new content.
    pub changes: Changes,
    /// The rooms that were added or replaced.
    pub rooms: Vec<Room>,
    /// How many maps were left out because the pool or the base has them already.
    pub known: usize,
    /// One sentence for each map that could not be read.
    pub damaged: Vec<String>,
}

fn content(room: &Room) -> (&[u8], &[u8], bool) {
    (&room.sideview_data, &room.enemies, room.is_great())
}

impl RomImport {
    /// Each map to take, once, with its palace.
    fn chosen(&self, rom: &Rom) -> Result<Vec<(u8, u8)>> {
        if let Some(invalid) = self.palaces.iter().find(|number| !NUMBERS.contains(number)) {
            return Err(Error::invalid_value("palace", invalid, "expected a number from 1 to 7"));
        }
        let usual = 1..=if self.maps.is_empty() { GREAT_PALACE } else { 1 };
        let palaces = if self.palaces.is_empty() { usual.collect() } else { self.palaces.clone() };
        let maps = |palace| if self.maps.is_empty() { rom.maps_of(palace) } else { self.maps.clone() };
        let mut seen = HashSet::new();
        let all = palaces.into_iter().flat_map(|palace| maps(palace).into_iter().map(move |map| (palace, map)));
        Ok(all.filter(|&(palace, map)| seen.insert((PalaceFacts::of(palace).map_table, map))).collect())
    }

    /// Adds the rooms to the pool at `out`, which is created if it does not exist.
    pub fn run(&self, rom: &Rom, files: &Files, out: &Path) -> Result<ImportResult> {
        let exists = files.is_file(out);
        let pool =
            if exists { Pool::open(files, out) } else { Pool::read(Source::new(out, text::empty_pool_for(out))) }?;
        let stem = rom.path().file_stem().unwrap_or_default().to_string_lossy();
        let prefix = if self.prefix.is_empty() { &*stem } else { &self.prefix };
        let (mut edit, mut rooms, mut known, mut damaged) = (pool.edit(), Vec::<Room>::new(), 0, Vec::new());
        for (palace, map) in self.chosen(rom)? {
            let mut room = match rom.room(palace, map) {
                Ok(room) => room,
                Err(cause) => {
                    damaged.push(format!("palace {palace}, map {map}: {cause}"));
                    continue;
                }
            };
            // Entrances and boss rooms of different palaces are different rooms, even if they look the same.
            let is_same = |other: &Room| {
                content(other) == content(&room)
                    && (room.palace_number.is_none() || other.palace_number == room.palace_number)
            };
            let in_base = self.base.as_ref().and_then(|base| base.room(palace, map).ok());
            if pool.rooms().iter().map(|own| &**own).chain(&in_base).chain(&rooms).any(is_same) {
                known += 1;
                continue;
            }
            let name =
                format!("{prefix} {} M{map}", if palace == GREAT_PALACE { "GP".into() } else { format!("P{palace}") });
            let index_of = |name: &str| pool.rooms().iter().position(|own| own.name == name);
            room.author.clone_from(&self.author);
            if let Some(index) = index_of(&name).filter(|_| self.replace) {
                edit.change(index, |old| {
                    *old = with_metadata_of(room, old);
                    Ok(())
                })?;
                rooms.push(edit.record(index)?.room.clone());
            } else {
                let mut names = std::iter::once(name.clone()).chain((2..).map(|number| format!("{name} ({number})")));
                room.name = names.find(|name| index_of(name).is_none()).unwrap_or(name);
                edit.add(room.clone().into(), None);
                rooms.push(room);
            }
        }
        if !damaged.is_empty() && (!self.maps.is_empty() || rooms.is_empty() && known == 0) {
            let (path, maps) = (rom.path().display(), words::count(damaged.len(), "map"));
            let causes = damaged.join("\n  ");
            return Err(Error::refused(format!(
                "{maps} of {path} cannot be read, so nothing was written:\n  {causes}"
            )));
        }
        let changes = edit.finish()?;
        // A new pool is an output, and an existing pool is edited.
        let changes =
            if exists { changes } else { changes.get(out).map(|bytes| Changes::one(out, bytes)).unwrap_or_default() };
        Ok(ImportResult { changes, rooms, known, damaged })
    }
}

/// A room's new content, with those fields of the old room that cannot be derived from the tiles.
fn with_metadata_of(new: Room, old: &Room) -> Room {
    let Room { sideview_data, enemies, bitmask, .. } = new.clone();
    let old = old.clone();
    if old.linked_room_name.is_some() {
        return Room { sideview_data, enemies, bitmask, ..old };
    }
    let Room { name, author, group, enabled, palace_number, tags, suppress_warning, .. } = old;
    let requirements = if old.requirements.0.is_empty() { new.requirements.clone() } else { old.requirements };
    Room { name, author, group, enabled, palace_number, tags, suppress_warning, requirements, ..new }
}
