//! Mistakes that leave a valid file, and show only beside the original.

use std::collections::BTreeSet;

use roomwright_core::{Check, Finding, Severity, words};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::{
    Entry, StageFile, Stages,
    diff::{Matching, changed_fields},
    flags::{Access, CrossReference, Kind, KnownFlags, Use},
};

pub static FLAG_ALREADY_USED: Check = Check {
    code: "FlagAlreadyUsed",
    severity: Severity::Error,
    summary: "An item was given a flag that something else uses (with --against).",
    explanation: "An item, chest or pot remembers in its flag that it was taken. If something else sets that flag the \
        item never appears, and taking it triggers whatever reads the flag. The same object on another layer may \
        share it. For objects that hold no item this is a warning. Choose a flag from `flags --unused`.",
};

pub static FLAG_NO_LONGER_SET: Check = Check {
    code: "FlagNoLongerSet",
    severity: Severity::Warning,
    summary: "The last thing known to set a flag is gone, and something still reads it (with --against).",
    explanation: "A door that waits for a deleted switch stays shut. Delete or change the reader too, or set the flag \
        elsewhere: start flags count when their list is given with --patches.",
};

pub static FLAG_GROUP_SPLIT: Check = Check {
    code: "FlagGroupSplit",
    severity: Severity::Warning,
    summary: "An object was moved to another layer without its partners on the same flag (with --against).",
    explanation: "A switch and its door, or a rock and what it hides, work only when they are loaded together. Move \
        them all with `edit PATH move LAYER --flag FLAG`.",
};

pub static TWIN_LEFT_BEHIND: Check = Check {
    code: "TwinLeftBehind",
    severity: Severity::Warning,
    summary: "An object was changed on one layer, but not its twin on another (with --against).",
    explanation: "The game repeats an object on each layer that has it, so a change to one copy shows in only some \
        states of the story, and a copy moved to layer 0 appears twice. Select all copies by name and position. A \
        twin that outlives a deleted object is a note.",
};

pub static OBJECT_CULLED: Check = Check {
    code: "ObjectCulled",
    severity: Severity::Warning,
    summary: "An added object is in a view-clip group (with --against).",
    explanation: "The top 6 bits of an id are a view-clip group, whose objects vanish according to where the player \
        stands. An id with those bits clear is in group 0, not in none. Set `viewclip=63` unless the object should \
        vanish with its group. If no V_Clip of the stage controls the group, this is a note.",
};

/// Twins stand no further apart than this.
const SAME_SPOT: f32 = 1.0;
const MOST_NAMED: usize = 5;

pub fn check(old: &Stages, new: &Stages, known: &KnownFlags) -> Vec<Finding> {
    let mut edits = Edits {
        clipped: new.by_stage().filter(|files| files.len() > 1).map(controlled_groups).collect(),
        old_flags: CrossReference::new(old, known),
        new_flags: CrossReference::new(new, known),
        before: FxHashMap::default(),
        after: FxHashMap::default(),
    };
    let (mut changed, mut removed, mut added) = (Vec::new(), Vec::new(), Vec::new());
    for pair in old.paired_with(new) {
        let (Some(old), Some(new)) = pair else { continue };
        let matching = Matching::new(old, new);
        for (old, new) in matching.pairs {
            edits.before.insert(new.bytes.as_ptr(), old);
            edits.after.insert(old.bytes.as_ptr(), new);
            let differs = old.address.layer != new.address.layer || !changed_fields(&old, &new).is_empty();
            changed.extend((differs && new.is_object()).then_some((old, new)));
        }
        removed.extend(matching.removed.into_iter().filter(Entry::is_object));
        added.extend(matching.added.into_iter().filter(Entry::is_object));
    }

    let mut findings = Vec::new();
    for (old, new) in added.iter().map(|new| (None, new)).chain(changed.iter().map(|(old, new)| (Some(old), new))) {
        findings.extend(new.uses().iter().filter_map(|found| edits.flag_already_used(found)));
        findings.extend(edits.culled(new).filter(|_| old.is_none_or(|old| old.view_clip() != new.view_clip())));
        findings.extend(old.and_then(|old| edits.group_split(old, new)));
    }
    let mut orphaned = FxHashSet::default();
    for (old, new) in changed.iter().map(|(old, new)| (old, Some(new))).chain(removed.iter().map(|old| (old, None))) {
        findings.extend(edits.twin_left_behind(old, new));
        let once_each = old.uses().into_iter().filter(|found| found.access.sets() && orphaned.insert(found.scoped()));
        findings.extend(once_each.filter_map(|found| edits.no_longer_set(&found)));
    }
    findings
}

struct Edits<'a> {
    /// The view-clip groups that each stage controls, if more than one file of it was opened.
    clipped: FxHashMap<&'a str, FxHashSet<i64>>,
    old_flags: CrossReference<'a>,
    new_flags: CrossReference<'a>,
    /// Each entry's counterpart, by the address of its bytes.
    before: FxHashMap<*const u8, Entry<'a>>,
    after: FxHashMap<*const u8, Entry<'a>>,
}

fn controlled_groups(files: &[StageFile]) -> (&str, FxHashSet<i64>) {
    let controls = files.iter().flat_map(StageFile::objects).filter(|object| object.name_bytes() == b"V_Clip");
    (files[0].stage(), controls.filter_map(|control| control.integer("viewclip_index")).collect())
}

fn are_twins(one: &Entry, other: &Entry) -> bool {
    one.name_bytes() == other.name_bytes() && one.distance_to(other) <= SAME_SPOT
}

fn named<'e, 'a: 'e>(entries: impl IntoIterator<Item = &'e Entry<'a>>) -> String {
    let names: BTreeSet<String> =
        entries.into_iter().map(|entry| format!("{} ({})", entry.subject(), entry.place())).collect();
    let rest = names.len().checked_sub(MOST_NAMED).filter(|&rest| rest > 0).map(|rest| format!("{rest} more"));
    words::list(names.into_iter().take(MOST_NAMED).chain(rest), "and")
}

impl<'a> Edits<'a> {
    fn before(&self, new: &Entry) -> Option<&Entry<'a>> {
        self.before.get(&new.bytes.as_ptr())
    }

    fn after(&self, old: &Entry) -> Option<&Entry<'a>> {
        self.after.get(&old.bytes.as_ptr())
    }

    fn is_new(&self, found: &Use) -> bool {
        self.before(&found.entry).is_none_or(|old| !old.uses().iter().any(|earlier| earlier.flag == found.flag))
    }

    fn flag_already_used(&self, found: &Use) -> Option<Finding> {
        let (entry, flag) = (&found.entry, found.scoped());
        if !found.access.sets() || !self.is_new(found) {
            return None;
        }
        // It may stand in for the flag's old owner: a copy on another layer, or the same thing in another room.
        let is_heir_of = |old: &Use| {
            let is_gone = self.after(&old.entry).is_none() && old.entry.name_bytes() == entry.name_bytes();
            old.access == found.access && (is_gone || is_copy(&old.entry, entry))
        };
        if self.old_flags.uses(&flag).any(is_heir_of) {
            return None;
        }
        let owns = found.access == Access::Owns;
        let is_harmed = |other: &&Use| match owns {
            // A reader that was added along with it is meant to wait for it.
            true => other.access.sets() || !self.is_new(other),
            false => other.access == Access::Owns && holds_item(&other.entry) && !self.is_new(other),
        };
        let others = self.new_flags.uses(&flag).filter(|other| !other.entry.is(entry) && !is_copy(&other.entry, entry));
        let others: Vec<&Entry> = others.filter(is_harmed).map(|other| &other.entry).collect();
        let claim = self.new_flags.claims(&flag).find(|claim| owns && !claim.is_reserved());
        let user = match (&others[..], claim) {
            ([], None) => return None,
            ([], Some(claim)) if claim.is_set_at_start() => format!("a new game sets it ({})", claim.origin),
            ([], Some(claim)) => format!("it is listed as \"{}\" ({})", claim.name, claim.origin),
            _ => format!("it is in use by {}", named(others)),
        };
        let message = format!("in {}, {} is now {}, but {user}", entry.place(), found.field.name(), found.flag);
        let finding = entry.finding(&FLAG_ALREADY_USED, message).detail("flag", flag.to_string());
        let finding = finding.remedy("`flags PATH --unused` lists the flags that nothing known uses");
        Some(if owns && holds_item(entry) { finding } else { finding.severity(Severity::Warning) })
    }

    fn no_longer_set(&self, lost: &Use) -> Option<Finding> {
        let flag = lost.scoped();
        let may_set = |other: &Use| other.access.sets() || other.access == Access::Uses;
        if self.new_flags.uses(&flag).any(may_set) || self.new_flags.claims(&flag).next().is_some() {
            return None;
        }
        let reader = self.new_flags.uses(&flag).find(|other| other.access == Access::Reads)?;
        let (place, field) = (reader.entry.place(), reader.field.name());
        let message =
            format!("in {place}, {field} waits for {}, which {} no longer sets", lost.flag, named([&lost.entry]));
        Some(reader.entry.finding(&FLAG_NO_LONGER_SET, message).detail("flag", flag.to_string()))
    }

    fn group_split(&self, old: &Entry, new: &Entry) -> Option<Finding> {
        let (from, to) = (old.address.layer, new.address.layer);
        if from == to || (from.is_always_loaded() && to.is_always_loaded()) {
            return None;
        }
        new.uses().iter().filter(|found| found.flag.kind != Kind::Item && !self.is_new(found)).find_map(|found| {
            let flag = found.scoped();
            // Story flags tie together much that has nothing else in common.
            let is_near = |other: &Entry| {
                other.file.stage() == new.file.stage()
                    && (found.flag.kind != Kind::Story || other.file.room() == new.file.room())
            };
            let sharing: Vec<&Entry> = self
                .new_flags
                .uses(&flag)
                .map(|other| &other.entry)
                .filter(|other| other.is_object() && is_near(other))
                .collect();
            let stayed = |other: &Entry| {
                let was_beside =
                    |layer: crate::bzs::Layer| layer == from || (layer.is_always_loaded() && from.is_always_loaded());
                was_beside(other.address.layer)
                    && self.before(other).is_some_and(|earlier| was_beside(earlier.address.layer))
            };
            let has_twin_there = |other: &Entry| {
                sharing.iter().any(|twin| {
                    twin.address.layer == to
                        && self.before(twin).is_none_or(|own| own.address.layer == to)
                        && are_twins(twin, other)
                })
            };
            let left: Vec<&Entry> =
                sharing.iter().copied().filter(|other| stayed(other) && !has_twin_there(other)).collect();
            (!left.is_empty()).then(|| {
                let message = format!(
                    "in {}, it moved from {from} to {to} without {}, also on {}",
                    new.file,
                    named(left),
                    found.flag
                );
                new.finding(&FLAG_GROUP_SPLIT, message).detail("flag", flag.to_string())
            })
        })
    }

    fn twin_left_behind(&self, old: &Entry, new: Option<&Entry>) -> Option<Finding> {
        let fields = new.map(|new| changed_fields(old, new)).unwrap_or_default();
        let same_actor = |field: &&&crate::Field| old.fields().any(|own| own == **field);
        let is_moved_beside = |twin: &Entry| {
            new.is_some_and(|new| {
                !old.address.layer.loads_with(twin.address.layer) && new.address.layer.loads_with(twin.address.layer)
            })
        };
        let left_behind = |twin: Entry| {
            let now = self.after(&twin).filter(|now| now.address.layer == twin.address.layer)?;
            let is_stale = |field: &&crate::Field| {
                let shown = field.show(old.bytes);
                shown == field.show(twin.bytes) && shown == field.show(now.bytes)
            };
            let stale: Vec<&str> =
                fields.iter().filter(same_actor).filter(|field| is_stale(field)).map(|field| field.name()).collect();
            match new {
                _ if !stale.is_empty() => Some((now, format!("its {} changed", words::list(stale, "and")))),
                Some(new) if is_moved_beside(&twin) => {
                    Some((now, format!("it moved to {}, and now appears twice", new.address.layer)))
                }
                None if twin.content() == old.content() => Some((now, "it was deleted".into())),
                _ => None,
            }
        };
        let twins = old.file.entries_where(|layer, tag| tag == old.address.tag && !layer.loads_with(old.address.layer));
        let left: Vec<_> = twins.filter(|twin| is_copy(twin, old)).filter_map(left_behind).collect();
        let (twin, change) = left.first()?;
        let layers: BTreeSet<_> = left.iter().map(|(twin, _)| twin.address.layer).collect();
        let message =
            format!("in {}, {change}, but its twin on {} is as before", old.place(), words::list(layers, "and"));
        let finding = twin.finding(&TWIN_LEFT_BEHIND, message);
        Some(if new.is_some() { finding } else { finding.severity(Severity::Note) })
    }

    fn culled(&self, object: &Entry) -> Option<Finding> {
        let group = object.view_clip()?;
        let is_idle = self.clipped.get(object.file.stage()).is_some_and(|groups| !groups.contains(&group.into()));
        let note = if is_idle { ", which no V_Clip of the stage controls" } else { ", and may be culled with it" };
        let finding =
            object.finding(&OBJECT_CULLED, format!("in {}, it is in view-clip group {group}{note}", object.place()));
        Some(
            finding
                .severity(if is_idle { Severity::Note } else { Severity::Warning })
                .remedy("`viewclip=63` takes it out of every group"),
        )
    }
}

/// Whether both are one thing, placed in stages or on layers that are never loaded together.
fn is_copy(one: &Entry, other: &Entry) -> bool {
    let is_apart = one.file.stage() != other.file.stage() || !one.address.layer.loads_with(other.address.layer);
    is_apart && are_twins(one, other)
}

fn holds_item(entry: &Entry) -> bool {
    entry.uses().iter().any(|found| found.flag.kind == Kind::Item)
}
