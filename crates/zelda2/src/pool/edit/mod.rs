//! Reading and changing a pool by meaning. Every edit keeps the bytes that it is not about, in JSON and in text.

mod build;
mod merge;
mod operations;
mod set;
mod splices;

use std::collections::BTreeMap;

pub(crate) use build::build;
pub use merge::merge;
pub use operations::{OPERATIONS, run};
use roomwright_core::{Changes, Error, Result, Source};
pub use set::set;

use crate::pool::{
    file::{Pool, RoomRecord},
    model::{ATTRIBUTES, Room},
};

/// Changes to a pool that are not written yet.
#[derive(Debug)]
pub(crate) struct Edit<'a> {
    pool: &'a Pool,
    other_halves: Vec<Option<usize>>,
    /// `None` for a room that goes.
    changed: BTreeMap<usize, Option<RoomRecord>>,
    /// Each with the room whose record its own is laid out like.
    added: Vec<(RoomRecord, Option<usize>)>,
}

impl Pool {
    /// Starts an edit.
    pub(crate) fn edit(&self) -> Edit<'_> {
        let linked = self.linked_rooms();
        let other_half = |index: usize| linked[index].filter(|&other| other != index && linked[other] == Some(index));
        let other_halves = (0..linked.len()).map(other_half).collect();
        Edit { pool: self, other_halves, changed: BTreeMap::new(), added: Vec::new() }
    }
}

/// Changes a room. Each field that agreed with the room's content before, such as `hasItem`, agrees with it after.
fn change_following<T>(room: &mut Room, change: impl FnOnce(&mut Room) -> Result<T, String>) -> Result<T, String> {
    let agrees = |work_out: &fn(&mut Room)| {
        let mut worked_out = room.clone();
        work_out(&mut worked_out);
        worked_out == *room
    };
    let following: Vec<_> = ATTRIBUTES.iter().filter_map(|attribute| attribute.work_out).filter(agrees).collect();
    let is_second_half = !room.enabled && room.linked_room_name.is_some();
    let (had_item, result) = (room.has_item, change(room)?);
    following.into_iter().for_each(|work_out| work_out(room));
    room.has_item &= had_item || !is_second_half;
    Ok(result)
}

impl Edit<'_> {
    /// A room as the edit has it so far.
    pub fn entry(&mut self, index: usize) -> Result<&mut RoomRecord> {
        if !matches!(self.changed.get(&index), Some(Some(_))) {
            self.changed.insert(index, Some(self.pool.entry(index)?));
        }
        Ok(self.changed.entry(index).or_default().get_or_insert_default())
    }

    /// The other half of a segmented room whose halves name each other.
    pub fn other_half(&self, index: usize) -> Option<usize> {
        self.other_halves[index]
    }

    /// Changes a room; the error of `change` says what is wrong. The other half of a segmented room gets the new
    /// layout and enemies too, and follows a new name.
    pub fn change(&mut self, index: usize, change: impl FnOnce(&mut Room) -> Result<(), String>) -> Result<()> {
        let label = self.pool.label(index);
        let room = &mut self.entry(index)?.room;
        let before = room.clone();
        change(room).map_err(|cause| Error::usage(format!("{label}: {cause}")))?;
        let after = room.clone();
        let Some(other) = self.other_half(index) else { return Ok(()) };
        let other = &mut self.entry(other)?.room;
        if after.name != before.name {
            other.linked_room_name = Some(after.name);
        }
        let share = |room: &mut Room| {
            for (own, old, new) in [
                (&mut room.sideview_data, before.sideview_data, after.sideview_data),
                (&mut room.enemies, before.enemies, after.enemies),
            ] {
                if *own == old {
                    *own = new;
                }
            }
            Ok(())
        };
        change_following(other, share).map_err(Error::usage)
    }

    /// Removes a room.
    pub fn remove(&mut self, index: usize) {
        self.changed.insert(index, None);
    }

    /// Adds a room at the end. Its record is laid out like that of `model`, if there is one.
    pub fn add(&mut self, entry: RoomRecord, model: Option<usize>) {
        self.added.push((entry, model));
    }

    /// Refuses a name that is empty or taken.
    fn require_free(&self, name: &str) -> Result<()> {
        let taken = self.pool.rooms().iter().any(|room| room.name == name)
            || self.added.iter().any(|(own, _)| own.room.name == name);
        match name.trim() {
            "" => Err(Error::usage("a room needs a name".into())),
            _ if taken => {
                Err(Error::refused(format!("the pool has a room called `{name}` already; choose another name")))
            }
            _ => Ok(()),
        }
    }

    /// The pool's file after the edit, with the file that it replaces.
    fn text(&self) -> Result<(&Source, String)> {
        let pool = self.pool;
        let Some(form) = pool.text_form() else {
            return Ok((pool.source(), pool.source().spliced(self.json_splices()?)));
        };
        let added: Vec<RoomRecord> = self.added.iter().map(|(entry, _)| entry.clone()).collect();
        Ok((form.source(), form.source().spliced(form.splices(pool, &self.changed, &added)?)))
    }

    /// The changes to the pool's file.
    pub fn finish(self) -> Result<Changes> {
        let (source, text) = self.text()?;
        let mut changes = Changes::new();
        changes.rewrite(source, &text);
        // Whatever went wrong, it must not leave a pool that cannot be read.
        Pool::read(Source::new(source.path(), text))?;
        Ok(changes)
    }
}
