//! Combines the changes that two sides made to a pool, by room and field. `merge` and `build` both use it.

use std::collections::HashSet;

use roomwright_core::{Conflict, Finding, Result, Source, words};
use serde_json::{Map, Value};

use super::PoolEdit;
use crate::pool::{
    checks::{breaks_room, pool_index},
    file::{Fingerprint, NewRoom, Pool, RoomRecord, UNDO_KEY},
    model::STORED_FIELDS,
};

/// Fields that give one another their meaning. Each group is taken whole from one side.
const GROUPS: [&[&str]; 2] = [&["connections", "hasDrop", "isUpDownReversed"], &["sideviewData", "mirrorSideviewData"]];

/// The side that wins every conflict.
#[derive(Clone, Copy)]
pub(super) enum Winner {
    Ours,
    Theirs,
}

/// One room, as far as each version has it.
#[derive(Clone, Copy, Default)]
pub(super) struct RoomVersions<'a> {
    pub base: Option<&'a Fingerprint>,
    pub ours: Option<usize>,
    pub theirs: Option<usize>,
    /// Whether it leaves its position in our pool.
    pub is_moved: bool,
}

/// The record of a room for each [`Winner`]; `None` removes the room.
type Outcomes = [Option<RoomRecord>; 2];

/// The result of a merge, as changes to our pool.
pub(super) struct ThreeWay<'a> {
    ours: &'a Pool,
    theirs: &'a Pool,
    /// In the new order. A room without outcomes stays as we have it.
    rooms: Vec<(RoomVersions<'a>, Option<Outcomes>)>,
    pub conflicts: Vec<Conflict>,
}

/// Which side a value comes from; `None` for a conflict.
fn changed_side<T: PartialEq>(base: Option<T>, ours: T, theirs: T) -> Option<Winner> {
    if ours == theirs || base.as_ref() == Some(&theirs) {
        Some(Winner::Ours)
    } else {
        (base == Some(ours)).then_some(Winner::Theirs)
    }
}

impl<'a> ThreeWay<'a> {
    /// Merges the rooms, which must be in the new order and include all of ours.
    pub fn new(ours: &'a Pool, theirs: &'a Pool, rooms: Vec<RoomVersions<'a>>) -> Result<Self> {
        let mut merge = Self { ours, theirs, rooms: Vec::with_capacity(rooms.len()), conflicts: Vec::new() };
        for versions in rooms {
            let outcomes = merge.merge_room(versions)?;
            merge.rooms.push((versions, outcomes));
        }
        Ok(merge)
    }

    fn records(&self, versions: RoomVersions<'_>) -> Result<Outcomes> {
        let ours = versions.ours.map(|index| self.ours.record(index)).transpose()?;
        Ok([ours, versions.theirs.map(|index| self.theirs.record(index)).transpose()?])
    }

    fn label(&self, versions: RoomVersions<'_>) -> String {
        let ours = versions.ours.map(|index| self.ours.label(index));
        ours.or(versions.theirs.map(|index| self.theirs.label(index))).unwrap_or_default()
    }

    fn merge_room(&mut self, versions: RoomVersions<'_>) -> Result<Option<Outcomes>> {
        if versions.base.is_none() && versions.theirs.is_none() {
            return Ok(None);
        }
        let records = self.records(versions)?;
        let [ours, theirs] = records.each_ref().map(|record| record.as_ref().map(Fingerprint::of));
        Ok(match (changed_side(Some(versions.base), ours.as_ref(), theirs.as_ref()), records) {
            (Some(Winner::Ours), _) => None,
            (Some(Winner::Theirs), [_, theirs]) => Some([theirs.clone(), theirs]),
            (None, [Some(ours), Some(theirs)]) => Some(self.merge_fields(versions, &ours, &theirs).map(Some)),
            (None, records) => {
                let [ours, theirs] = records.each_ref().map(|record| record.as_ref().map(|_| "a changed room").into());
                self.conflicts.push(Conflict { subject: self.label(versions), field: None, ours, theirs });
                Some(records)
            }
        })
    }

    fn merge_fields(&mut self, versions: RoomVersions<'_>, ours: &RoomRecord, theirs: &RoomRecord) -> [RoomRecord; 2] {
        let (base, [our_hashes, their_hashes]) = (versions.base, [ours, theirs].map(Fingerprint::of));
        let (subject, mut outcomes) = (self.label(versions), [ours.clone(), ours.clone()]);
        // Decides one field, and returns the outcomes that get their value.
        let mut decide = |side: Option<Winner>, field: &str, ours: Value, theirs: Value| match side {
            Some(Winner::Ours) => 0..0,
            Some(Winner::Theirs) => 0..2,
            None => {
                let field = Some(field.into());
                self.conflicts.extend((ours != theirs).then(|| Conflict {
                    subject: subject.clone(),
                    field,
                    ours,
                    theirs,
                }));
                1..2
            }
        };
        for field in &STORED_FIELDS {
            let group = GROUPS
                .into_iter()
                .find(|group| group.contains(&field.name))
                .unwrap_or(std::slice::from_ref(&field.name));
            let side = changed_side(
                base.map(|base| base.of_keys(group)),
                our_hashes.of_keys(group),
                their_hashes.of_keys(group),
            );
            for outcome in &mut outcomes[decide(side, field.name, field.get(&ours.room), field.get(&theirs.room))] {
                field.storage.iter().for_each(|storage| (storage.copy)(&mut outcome.room, &theirs.room));
            }
        }
        let only_theirs = theirs.unknown.keys().filter(|key| !ours.unknown.contains_key(*key));
        for key in ours.unknown.keys().chain(only_theirs).filter(|key| *key != UNDO_KEY) {
            let side = changed_side(
                base.map(|base| base.unknown_key(key)),
                our_hashes.unknown_key(key),
                their_hashes.unknown_key(key),
            );
            let [our_value, their_value] =
                [ours, theirs].map(|record| record.unknown.get(key).cloned().unwrap_or_default());
            for outcome in &mut outcomes[decide(side, key, our_value, their_value)] {
                match theirs.unknown.get(key) {
                    Some(value) => outcome.unknown.insert(key.clone(), value.clone()),
                    None => outcome.unknown.shift_remove(key),
                };
            }
        }
        outcomes
    }

    /// Whether a room is in the result.
    fn is_kept((versions, outcomes): &(RoomVersions<'_>, Option<Outcomes>), winner: Winner) -> bool {
        outcomes.as_ref().map_or(versions.ours.is_some(), |outcomes| outcomes[winner as usize].is_some())
    }

    /// Makes a conflict of each room that the combined changes break, although neither side's changes alone do. Only
    /// the rooms that `is_suspect` accepts are tested.
    pub fn refuse_broken_rooms(&mut self, is_suspect: impl Fn(RoomVersions<'_>) -> bool) -> Result<()> {
        let kept: Vec<usize> =
            (0..self.rooms.len()).filter(|&at| Self::is_kept(&self.rooms[at], Winner::Ours)).collect();
        if self.rooms.iter().all(|(_, outcomes)| outcomes.is_none())
            || !kept.iter().any(|&at| is_suspect(self.rooms[at].0))
        {
            return Ok(());
        }
        let merged = Pool::read(Source::new(self.ours.file().path(), self.edit(Winner::Ours)?.text()?))?;
        let mut findings = merged.check();
        findings.retain(|finding| {
            breaks_room(finding) && pool_index(finding).is_some_and(|index| is_suspect(self.rooms[kept[index]].0))
        });
        if findings.is_empty() {
            return Ok(());
        }
        let known = [self.ours.check(), self.theirs.check()];
        // A finding about several rooms, such as a repeated name, may be reported for another one of them.
        let by_name: HashSet<_> = known.iter().flatten().map(|finding| (finding.code(), &finding.subject)).collect();
        let by_index =
            known.each_ref().map(|side| HashSet::<_>::from_iter(side.iter().map(|own| (own.code(), pool_index(own)))));
        let mut done = HashSet::new();
        for (finding, at) in findings.iter().filter_map(|finding| Some((finding, kept[pool_index(finding)?]))) {
            let (versions, outcomes) = &self.rooms[at];
            let is_known = !finding.subject.is_empty() && by_name.contains(&(finding.code(), &finding.subject))
                || [versions.ours, versions.theirs]
                    .iter()
                    .zip(&by_index)
                    .any(|(&index, side)| index.is_some() && side.contains(&(finding.code(), index)));
            let has_conflict = outcomes.as_ref().is_some_and(|[ours, theirs]| ours != theirs);
            if !is_known && !has_conflict && done.insert(at) {
                let records = self.records(*versions)?;
                self.conflicts.push(broken_room_conflict(self.label(*versions), finding, &records));
                self.rooms[at].1 = Some(records);
            }
        }
        Ok(())
    }

    /// The fingerprints of the result's rooms, if there is no conflict.
    pub fn fingerprints(&self) -> Result<Vec<Fingerprint>> {
        let mut fingerprints = Vec::new();
        for (versions, outcomes) in &self.rooms {
            let [record, _] = outcomes.clone().map_or_else(|| self.records(*versions), Ok)?;
            fingerprints.extend(record.as_ref().map(Fingerprint::of));
        }
        Ok(fingerprints)
    }

    /// The edit of our pool.
    pub fn edit(&self, winner: Winner) -> Result<PoolEdit<'a>> {
        let (mut edit, mut before) = (self.ours.edit(), None);
        let has_our_spacing = self.theirs.spacing()? == self.ours.spacing()?;
        for room @ (versions, outcomes) in self.rooms.iter().rev() {
            let new = outcomes.as_ref().and_then(|outcomes| outcomes[winner as usize].clone());
            match versions.ours {
                index if !Self::is_kept(room, winner) => index.into_iter().for_each(|index| edit.remove(index)),
                Some(index) if versions.is_moved => {
                    edit.remove(index);
                    let record = new.map_or_else(|| self.ours.record(index), Ok)?;
                    edit.rooms.added.push(NewRoom { record, template: Some(self.ours.record_source(index)), before });
                }
                Some(index) => {
                    edit.rooms.changed.extend(new.map(|record| (index, Some(record))));
                    before = Some(index);
                }
                None => {
                    let template =
                        versions.theirs.filter(|_| has_our_spacing).map(|index| self.theirs.record_source(index));
                    edit.rooms.added.extend(new.map(|record| NewRoom { record, template, before }));
                }
            }
        }
        edit.rooms.added.reverse();
        Ok(edit)
    }
}

/// It names the fields in which the sides differ, and the finding that their combination gives.
fn broken_room_conflict(subject: String, finding: &Finding, records: &Outcomes) -> Conflict {
    let (names, [ours, theirs]) = match records {
        [Some(ours), Some(theirs)] => {
            let fields: Vec<_> =
                STORED_FIELDS.iter().filter(|field| field.get(&ours.room) != field.get(&theirs.room)).collect();
            let values = |record: &RoomRecord| {
                Map::from_iter(fields.iter().map(|field| (field.name.into(), field.get(&record.room))))
            };
            (
                words::list(fields.iter().map(|field| field.name), "and"),
                [ours, theirs].map(|record| values(record).into()),
            )
        }
        _ => (String::new(), records.each_ref().map(|record| record.as_ref().map(|_| "a new room").into())),
    };
    let field = format!("{names} (both sides' changes together give {})", finding.code());
    Conflict { subject, field: Some(field.trim_start().into()), ours, theirs }
}
