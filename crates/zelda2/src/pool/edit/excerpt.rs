//! Puts the rooms of a text into a larger pool.

use std::{
    cell::OnceCell,
    collections::{HashMap, HashSet},
};

use roomwright_core::{Error, Result};

use super::{
    PoolEdit,
    three_way::{RoomVersions, ThreeWay, Winner},
};
use crate::pool::{
    file::{
        Fingerprint, Pool,
        matching::{LIKENESSES, match_rooms},
        text::{Excerpt, Origin, RoomHash},
    },
    model::Room,
};

/// Finds a pool's rooms by what an excerpt records about them.
struct RoomFinder<'a> {
    whole: &'a Pool,
    excerpt: Excerpt,
    by_name: HashMap<&'a str, Vec<usize>>,
    by_hash: OnceCell<HashMap<RoomHash, usize>>,
}

impl<'a> RoomFinder<'a> {
    fn new(whole: &'a Pool, excerpt: Excerpt) -> Self {
        let mut by_name = HashMap::<_, Vec<_>>::new();
        whole
            .rooms()
            .iter()
            .zip(0..)
            .for_each(|(room, index)| by_name.entry(room.name.as_str()).or_default().push(index));
        Self { whole, excerpt, by_name, by_hash: OnceCell::new() }
    }

    fn with_name(&self, name: &str) -> Option<usize> {
        self.by_name.get(name).filter(|named| named.len() == 1 && !name.is_empty()).map(|named| named[0])
    }

    fn with_hash(&self, hash: RoomHash) -> Option<usize> {
        let rooms = || self.whole.rooms().iter().enumerate().rev().map(|(index, room)| (RoomHash::of(room), index));
        self.by_hash.get_or_init(|| rooms().collect()).get(&hash).copied()
    }

    /// The room that `room` was exported from. An index alone proves nothing, since the pool may have changed.
    fn source_of(&self, room: &Room, origin: &Origin) -> Result<Option<usize>> {
        let is_in_place = self.whole.rooms().get(origin.index).is_some_and(|there| {
            let has_neighbours =
                origin.around.is_some() && origin.around == self.excerpt.around(self.whole, origin.index);
            let has_layout = |fields: &Fingerprint| {
                fields.of_keys(&["sideviewData"]) == Fingerprint::of_room(there).of_keys(&["sideviewData"])
            };
            let is_alike =
                there.name == origin.name || there.name == room.name || origin.fields.as_ref().is_some_and(has_layout);
            Some(RoomHash::of(there)) == origin.hash || **there == *room || has_neighbours && is_alike
        });
        let found = is_in_place
            .then_some(origin.index)
            .or_else(|| self.with_name(&origin.name))
            .or_else(|| self.with_hash(RoomHash::of(room)))
            .or_else(|| self.with_hash(origin.hash?))
            .or_else(|| self.with_name(&room.name));
        if found.is_none() && self.by_name.contains_key(origin.name.as_str()) {
            return Err(Error::refused(format!(
                "{} has changed since room {} was exported, and that room has no unique name to find it by; \
                 copy the `replaces` line from a new export of the room, or delete that line to add the room",
                self.whole.source().path().display(),
                origin.index
            )));
        }
        Ok(found)
    }
}

/// For each room of a text, the room of the pool that it replaces, and what that room held when the text last saw it.
pub(super) struct Placement {
    pub rooms: Vec<(Option<usize>, Option<Fingerprint>)>,
}

impl Placement {
    /// Each room replaces the room that it was exported from, or the room with its name. Any other room is added.
    /// Unless `may_overwrite`, a room that was not exported conflicts with a different room of its name.
    pub fn new(part: &Pool, whole: &Pool, may_overwrite: bool) -> Result<Self> {
        let origins = part.text_form().map(|form| form.origins()).unwrap_or_default();
        let finder = RoomFinder::new(whole, Excerpt::new(origins.iter().flatten().map(|origin| origin.index)));
        let exported = part.text_form().map_or(&[][..], |form| &form.exported.rooms);
        let in_export =
            if exported.is_empty() { Vec::new() } else { match_rooms(exported, &part.fingerprints()?, &LIKENESSES) };
        let mut rooms = Vec::new();
        for (index, room) in part.rooms().iter().enumerate() {
            let origin = origins.get(index).and_then(Option::as_ref);
            let target =
                origin.map_or_else(|| Ok(finder.with_name(&room.name)), |origin| finder.source_of(room, origin))?;
            let there = target.map(|target| whole.record(target)).transpose()?;
            let now = there.as_ref().map(Fingerprint::of);
            let base = match origin {
                None if !may_overwrite => None,
                None => now.map(|now| in_export.get(index).copied().flatten().map_or(now, |at| exported[at].clone())),
                // The pool has the room as it was exported. If a build has changed it since, that build was undone.
                Some(origin) if there.is_some_and(|there| Some(RoomHash::of(&there.room)) == origin.hash) => {
                    match &origin.fields {
                        Some(fields) => now.filter(|now| now.fields == fields.fields).map(|_| fields.clone()),
                        None => now,
                    }
                }
                Some(origin) => origin.fields.clone().filter(|_| target.is_some()),
            };
            rooms.push((target, base));
        }
        Ok(Self { rooms })
    }

    pub fn merge<'a>(&'a self, part: &'a Pool, whole: &'a Pool) -> Result<ThreeWay<'a>> {
        let mut rooms: Vec<_> = (0..whole.rooms().len())
            .map(|index| RoomVersions { ours: Some(index), ..RoomVersions::default() })
            .collect();
        for (index, (target, base)) in self.rooms.iter().enumerate() {
            let versions = RoomVersions { base: base.as_ref(), ours: *target, theirs: Some(index), is_moved: false };
            match *target {
                None => rooms.push(versions),
                Some(target) if rooms[target].theirs.is_none() => rooms[target] = versions,
                Some(target) => {
                    let name = whole.label(target);
                    return Err(Error::refused(format!(
                        "two rooms would replace {name}; give the new room its own name, and delete its `replaces` line"
                    )));
                }
            }
        }
        let mut merge = ThreeWay::new(whole, part, rooms)?;
        merge.refuse_broken_rooms(|RoomVersions { base, ours, .. }| {
            base.zip(ours).is_some_and(|(base, ours)| base.fields != Fingerprint::of_room(&whole.rooms()[ours]).fields)
        })?;
        Ok(merge)
    }

    /// The `replaces` lines that change when the text is built into the pool, each with its room's index in the text.
    pub fn new_origins(&self, part: &Pool, whole: &Pool, origins: &[Option<Origin>]) -> Result<Vec<(usize, Origin)>> {
        let (mut changed, mut new_indices) = (Vec::new(), whole.rooms().len()..);
        for (room, ((target, base), origin)) in self.rooms.iter().zip(origins).enumerate() {
            let (record, index) = (part.record(room)?, target.or_else(|| new_indices.next()).unwrap_or_default());
            let (fields, old) = (Fingerprint::of(&record), origin.as_ref());
            if old.and_then(|old| old.fields.as_ref()).or(base.as_ref()) != Some(&fields) || old.is_none() {
                let (index, hash, around) = old.map_or((index, None, None), |old| (old.index, old.hash, old.around));
                changed.push((room, Origin { index, name: record.room.name, hash, around, fields: Some(fields) }));
            }
        }
        Ok(changed)
    }

    /// The edit of the larger pool. A half of a segmented room that the text lacks follows the half that it has.
    pub fn edit<'a>(&self, merge: &ThreeWay<'a>) -> Result<PoolEdit<'a>> {
        let mut edit = merge.edit(Winner::Theirs)?;
        let in_text: HashSet<usize> = self.rooms.iter().filter_map(|(target, _)| *target).collect();
        for &index in &in_text {
            if edit.other_half(index).is_some_and(|other| !in_text.contains(&other)) {
                let old = Room::clone(&edit.pool.rooms()[index]);
                let new = std::mem::replace(&mut edit.record(index)?.room, old);
                edit.replace(index, new)?;
            }
        }
        Ok(edit)
    }
}

/// The text of the pool `whole`, with the rooms of the hand-written `part` in it.
pub(crate) fn insert_rooms(part: &Pool, whole: &Pool) -> Result<String> {
    let placement = Placement::new(part, whole, true)?;
    placement.edit(&placement.merge(part, whole)?)?.text()
}
