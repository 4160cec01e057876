//! Rooms that were edited apart, back into their pool.

use std::collections::{HashMap, HashSet};

use roomwright_core::{Error, Result};

use super::PoolEdit;
use crate::pool::{
    file::{
        Pool,
        text::{Excerpt, Origin, RoomHash},
    },
    model::Room,
};

/// A pool's rooms by what an excerpt knows of them.
struct Finder<'a> {
    whole: &'a Pool,
    excerpt: Excerpt,
    by_name: HashMap<&'a str, Vec<usize>>,
    by_mark: HashMap<RoomHash, usize>,
}

impl<'a> Finder<'a> {
    fn new(whole: &'a Pool, excerpt: Excerpt) -> Self {
        let (mut by_name, mut by_mark) = (HashMap::<_, Vec<_>>::new(), HashMap::new());
        for (index, room) in whole.rooms().iter().enumerate() {
            by_name.entry(room.name.as_str()).or_default().push(index);
            by_mark.entry(RoomHash::of(room)).or_insert(index);
        }
        Self { whole, excerpt, by_name, by_mark }
    }

    fn only(&self, name: &str) -> Option<usize> {
        self.by_name.get(name).filter(|named| named.len() == 1 && !name.is_empty()).map(|named| named[0])
    }

    /// The room that `room` takes the place of. An index alone proves nothing, since the pool may have changed.
    fn replaced_by(&self, room: &Room, origin: &Origin) -> Result<Option<usize>> {
        let is_in_place = self.whole.rooms().get(origin.place).is_some_and(|there| {
            let has_neighbours =
                origin.around.is_some() && origin.around == self.excerpt.around(self.whole, origin.place);
            let is_named_so = there.name == origin.name || there.name == room.name;
            Some(RoomHash::of(there)) == origin.mark || **there == *room || has_neighbours && is_named_so
        });
        let marked = |mark| self.by_mark.get(&mark).copied();
        let found = is_in_place
            .then_some(origin.place)
            .or_else(|| self.only(&origin.name))
            .or_else(|| marked(RoomHash::of(room)))
            .or_else(|| marked(origin.mark?))
            .or_else(|| self.only(&room.name));
        if found.is_none() && self.by_name.contains_key(origin.name.as_str()) {
            return Err(Error::refused(format!(
                "{} has changed since room {} was exported, and no name tells which room that is now; \
                 take the `replaces` line from a new export of it, or delete that line to add the room",
                self.whole.source().path().display(),
                origin.place
            )));
        }
        Ok(found)
    }
}

/// The pool `whole` with the rooms of `part` in it. Each takes the place of the room that it was exported from,
/// or of the one with its name; any other is added.
pub(crate) fn insert_rooms<'a>(part: &Pool, whole: &'a Pool) -> Result<PoolEdit<'a>> {
    let origins = part.text_form().map(|form| form.origins()).unwrap_or_default();
    let finder = Finder::new(whole, Excerpt::new(origins.iter().flatten().map(|origin| origin.place)));
    let (mut edit, mut replaced) = (whole.edit(), HashSet::new());
    for index in 0..part.rooms().len() {
        let entry = part.record(index)?;
        let place = match origins.get(index).and_then(Option::as_ref) {
            Some(origin) => finder.replaced_by(&entry.room, origin)?,
            None => finder.only(&entry.room.name),
        };
        let Some(place) = place else {
            edit.add(entry, None);
            continue;
        };
        if !replaced.insert(place) {
            let name = whole.label(place);
            return Err(Error::refused(format!(
                "two rooms would replace {name}; give the new one its own name, and no `replaces` line"
            )));
        }
        edit.record(place)?.unknown = entry.unknown;
        edit.replace(place, entry.room)?;
    }
    Ok(edit)
}
