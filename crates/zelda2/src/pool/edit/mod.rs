//! Edits of a pool. An edit keeps every byte that it does not have to change, in JSON and in the text form.

mod build;
mod excerpt;
mod fields;
mod merge;
mod pairing;
mod rooms;
mod three_way;
mod undo;

pub(crate) use build::BuildRequest;
pub(crate) use excerpt::insert_rooms;
pub(crate) use merge::merge;
use roomwright_core::{Changes, Error, Result, Source};

use crate::pool::{
    file::{NewRoom, Pool, RoomChanges, RoomRecord},
    model::{ROOM_FIELDS, Room},
};

/// Changes to a pool that are not written yet.
#[derive(Debug)]
pub(crate) struct PoolEdit<'a> {
    pool: &'a Pool,
    other_halves: Vec<Option<usize>>,
    rooms: RoomChanges,
}

impl Pool {
    /// Starts an edit.
    pub(crate) fn edit(&self) -> PoolEdit<'_> {
        let linked = self.linked_rooms();
        let other_half = |index: usize| linked[index].filter(|&other| other != index && linked[other] == Some(index));
        PoolEdit {
            pool: self,
            other_halves: (0..linked.len()).map(other_half).collect(),
            rooms: RoomChanges::default(),
        }
    }
}

/// A changed room. Each field that agreed with the room's content before, such as `hasItem`, agrees with it after.
fn with_following(before: &Room, change: impl FnOnce(&mut Room)) -> Room {
    let agrees = |derive: &fn(&mut Room)| {
        let mut derived = before.clone();
        derive(&mut derived);
        derived == *before
    };
    let mut room = before.clone();
    change(&mut room);
    // The halves of a segmented room must have the same drop page, although only one of them has the drop.
    let fields = ROOM_FIELDS.iter().filter(|field| field.name != "dropPage" || before.linked_room_name.is_none());
    fields.filter_map(|field| field.derive).filter(agrees).for_each(|derive| derive(&mut room));
    let is_second_half = !before.enabled && before.linked_room_name.is_some();
    room.has_item &= before.has_item || !is_second_half;
    room
}

impl PoolEdit<'_> {
    /// A room as the edit has it so far.
    pub fn record(&mut self, index: usize) -> Result<&mut RoomRecord> {
        if !matches!(self.rooms.changed.get(&index), Some(Some(_))) {
            self.rooms.changed.insert(index, Some(self.pool.record(index)?));
        }
        Ok(self.rooms.changed.entry(index).or_default().get_or_insert_default())
    }

    /// The other half of a segmented room whose halves name each other.
    pub fn other_half(&self, index: usize) -> Option<usize> {
        self.other_halves[index]
    }

    /// Changes a room, as [`replace`](Self::replace) does. The error of `change` says what is wrong.
    pub fn change(&mut self, index: usize, change: impl FnOnce(&mut Room) -> Result<(), String>) -> Result<()> {
        let mut room = self.record(index)?.room.clone();
        change(&mut room).map_err(|cause| Error::usage(format!("{}: {cause}", self.pool.label(index))))?;
        self.replace(index, room)
    }

    /// Replaces a room. The other half of a segmented room gets the new layout and enemies too, and follows a new name.
    pub fn replace(&mut self, index: usize, after: Room) -> Result<()> {
        let before = std::mem::replace(&mut self.record(index)?.room, after.clone());
        let Some(other) = self.other_half(index) else { return Ok(()) };
        let other = &mut self.record(other)?.room;
        if after.name != before.name {
            other.linked_room_name = Some(after.name);
        }
        *other = with_following(other, |room| {
            if room.sideview_data == before.sideview_data {
                room.sideview_data = after.sideview_data;
            }
            if room.enemies == before.enemies {
                room.enemies = after.enemies;
            }
        });
        Ok(())
    }

    /// Removes a room.
    pub fn remove(&mut self, index: usize) {
        self.rooms.changed.insert(index, None);
    }

    /// Adds a room at the end. Its record is laid out like that of `model`, if there is one.
    pub fn add(&mut self, record: RoomRecord, model: Option<usize>) {
        let template = model.map(|model| self.pool.record_source(model));
        self.rooms.added.push(NewRoom { record, template, before: None });
    }

    /// Refuses a name that is empty or taken.
    fn require_free(&self, name: &str) -> Result<()> {
        let taken = self.pool.rooms().iter().any(|room| room.name == name)
            || self.rooms.added.iter().any(|new| new.record.room.name == name);
        match name.trim() {
            "" => Err(Error::usage("a room needs a name")),
            _ if taken => {
                Err(Error::refused(format!("the pool has a room called `{name}` already; choose another name")))
            }
            _ => Ok(()),
        }
    }

    /// The text of the pool's file after the edit.
    pub fn text(&self) -> Result<String> {
        let splices = match self.pool.text_form() {
            Some(form) => form.splices(self.pool, &self.rooms)?,
            None => self.rooms.json_splices(self.pool)?,
        };
        Ok(self.pool.file().spliced(splices))
    }

    /// The changes to the pool's file.
    pub fn finish(self) -> Result<Changes> {
        let (text, mut changes) = (self.text()?, Changes::new());
        changes.rewrite(self.pool.file(), &text);
        // An edit must never leave a pool that cannot be read.
        Pool::read(Source::new(self.pool.file().path(), text))?;
        Ok(changes)
    }
}
