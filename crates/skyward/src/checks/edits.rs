//! Mistakes that leave a valid file, and show only in a comparison with the original.

use std::collections::BTreeSet;

use roomwright_core::{Finding, Severity, checks, words};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::{
    flags::{CrossReference, FlagUse, KnownFlags, KnownRole},
    model::{EntryField, FlagAccess, FlagKind, Layer, Matching, SectionEntry, StageFile, Stages, changed_fields},
};

checks! {
    FLAG_ALREADY_USED = Error FlagAlreadyUsed "An edit gave an item a flag that something else uses."
        "An item, chest or pot sets its flag when it is taken. If something else sets that flag, the item never \
        appears, and taking the item triggers whatever reads the flag. A copy of the object on another layer may share \
        the flag. For an object that holds no item, this is a warning. Choose an unused flag: the `flags` command \
        lists them with the option `unused`. This check needs the option `against`.";
    FLAG_NO_LONGER_SET = Warning FlagNoLongerSet "An edit removed the last known setter of a flag that is still read."
        "A door that waits for a removed switch stays shut. Remove or change the reader too, or set the flag \
        elsewhere. The start flags of a patch list count as set if the option `patches` names the list. This check \
        needs the option `against`.";
    FLAG_GROUP_SPLIT = Warning FlagGroupSplit "An edit moved an object away from the layer of others with its flag."
        "A switch and its door, or a rock and what it hides, work only when they are loaded together. Move them \
        together: give `edit PATH move LAYER` the option `flag`. This check needs the option `against`.";
    TWIN_LEFT_BEHIND = Warning TwinLeftBehind "An edit changed an object on one layer, but not its copy on another."
        "The game stores a copy of an object (a twin) on each layer that shows it. A change to one copy shows in only \
        some states of the story, and a copy moved to layer 0 appears twice. Select all copies by name and position. \
        If the object was removed and its copy remains, this is a note. This check needs the option `against`.";
    OBJECT_CULLED = Warning ObjectCulled "An edit added an object that is in a view-clip group."
        "The top 6 bits of an id are a view-clip group. The game hides a group's objects depending on where the \
        player stands. If those bits are zero, the object is in group 0. Set `viewclip=63` (no group) unless the \
        object should be hidden with its group. If no V_Clip of the stage controls the group, this is a note. This \
        check needs the option `against`.";
}

/// The largest distance between two copies of one object.
const MAX_TWIN_DISTANCE: f32 = 1.0;
const MAX_NAMED: usize = 5;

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
        removed.extend(matching.removed.into_iter().filter(SectionEntry::is_object));
        added.extend(matching.added.into_iter().filter(SectionEntry::is_object));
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
    /// The view-clip groups that each stage controls, if more than one of its files was opened.
    clipped: FxHashMap<&'a str, FxHashSet<i64>>,
    old_flags: CrossReference<'a>,
    new_flags: CrossReference<'a>,
    /// Each entry's counterpart, by the address of its bytes.
    before: FxHashMap<*const u8, SectionEntry<'a>>,
    after: FxHashMap<*const u8, SectionEntry<'a>>,
}

fn controlled_groups(files: &[StageFile]) -> (&str, FxHashSet<i64>) {
    let controls = files.iter().flat_map(StageFile::objects).filter(|object| object.name_bytes() == b"V_Clip");
    (files[0].stage(), controls.filter_map(|control| control.integer("viewclip_index")).collect())
}

fn are_twins(one: &SectionEntry, other: &SectionEntry) -> bool {
    one.name_bytes() == other.name_bytes() && one.distance_to(other) <= MAX_TWIN_DISTANCE
}

fn named<'e, 'a: 'e>(entries: impl IntoIterator<Item = &'e SectionEntry<'a>>) -> String {
    let names: BTreeSet<String> =
        entries.into_iter().map(|entry| format!("{} ({})", entry.subject(), entry.location())).collect();
    let rest = names.len().checked_sub(MAX_NAMED).filter(|&rest| rest > 0).map(|rest| format!("{rest} more"));
    words::list(names.into_iter().take(MAX_NAMED).chain(rest), "and")
}

impl<'a> Edits<'a> {
    fn before(&self, new: &SectionEntry) -> Option<&SectionEntry<'a>> {
        self.before.get(&new.bytes.as_ptr())
    }

    fn after(&self, old: &SectionEntry) -> Option<&SectionEntry<'a>> {
        self.after.get(&old.bytes.as_ptr())
    }

    fn is_new(&self, found: &FlagUse) -> bool {
        self.before(&found.entry).is_none_or(|old| !old.uses().iter().any(|earlier| earlier.flag == found.flag))
    }

    fn flag_already_used(&self, found: &FlagUse) -> Option<Finding> {
        let (entry, flag) = (&found.entry, found.scoped());
        if !found.access.sets() || !self.is_new(found) {
            return None;
        }
        // The entry may replace the flag's old owner: as a copy on another layer, or after a move to another room.
        let is_replaced = |old: &FlagUse| {
            let is_gone = self.after(&old.entry).is_none() && old.entry.name_bytes() == entry.name_bytes();
            old.access == found.access && (is_gone || is_copy(&old.entry, entry))
        };
        if self.old_flags.uses(&flag).any(is_replaced) {
            return None;
        }
        let owns = found.access == FlagAccess::Owns;
        let is_harmed = |other: &&FlagUse| match owns {
            // A reader that was added in the same edit is meant to read this flag.
            true => other.access.sets() || !self.is_new(other),
            false => other.access == FlagAccess::Owns && holds_item(&other.entry) && !self.is_new(other),
        };
        let others = self.new_flags.uses(&flag).filter(|other| !other.entry.is(entry) && !is_copy(&other.entry, entry));
        let others: Vec<&SectionEntry> = others.filter(is_harmed).map(|other| &other.entry).collect();
        let known = self.new_flags.known_uses(&flag).find(|known| owns && known.role != KnownRole::Reserved);
        let user = match (&others[..], known) {
            ([], None) => return None,
            ([], Some(known)) if known.role == KnownRole::SetAtStart => {
                format!("a new game starts with that flag set ({})", known.origin)
            }
            ([], Some(known)) => format!("that flag is listed as \"{}\" ({})", known.name, known.origin),
            _ => format!("that flag is already used by {}", named(others)),
        };
        let message = format!("{} is now {}, but {user}", found.field.name(), found.flag);
        let finding = entry.located_finding(&FLAG_ALREADY_USED, message).detail("flag", flag.to_string());
        let finding = finding.remedy("choose another flag; see `flags` with the option `unused`");
        Some(if owns && holds_item(entry) { finding } else { finding.severity(Severity::Warning) })
    }

    fn no_longer_set(&self, lost: &FlagUse) -> Option<Finding> {
        let flag = lost.scoped();
        let may_set = |other: &FlagUse| other.access.sets() || other.access == FlagAccess::Uses;
        if self.new_flags.uses(&flag).any(may_set) || self.new_flags.known_uses(&flag).next().is_some() {
            return None;
        }
        let reader = self.new_flags.uses(&flag).find(|other| other.access == FlagAccess::Reads)?;
        let (field, setter) = (reader.field.name(), named([&lost.entry]));
        let message = format!("{field} waits for {}, which {setter} no longer sets", lost.flag);
        Some(reader.entry.located_finding(&FLAG_NO_LONGER_SET, message).detail("flag", flag.to_string()))
    }

    fn group_split(&self, old: &SectionEntry, new: &SectionEntry) -> Option<Finding> {
        let (from, to) = (old.address.layer, new.address.layer);
        if from == to || (from.is_always_loaded() && to.is_always_loaded()) {
            return None;
        }
        let is_old_layer = |layer: Layer| layer == from || (layer.is_always_loaded() && from.is_always_loaded());
        let stayed = |other: &SectionEntry| {
            is_old_layer(other.address.layer) && self.before(other).is_some_and(|own| is_old_layer(own.address.layer))
        };
        let was_at_target = |twin: &SectionEntry| {
            twin.address.layer == to && self.before(twin).is_none_or(|own| own.address.layer == to)
        };
        new.uses().iter().filter(|found| found.flag.kind != FlagKind::Item && !self.is_new(found)).find_map(|found| {
            let (flag, file) = (found.scoped(), new.file);
            let mut sharing: Vec<_> = self.new_flags.uses(&flag).map(|other| &other.entry).collect();
            sharing.retain(|other| other.is_object() && other.file.stage() == file.stage());
            // Many unrelated objects share a story flag, so only those of the same room count.
            sharing.retain(|other| flag.flag.kind != FlagKind::Story || other.file.room() == file.room());
            let has_twin = |other| sharing.iter().any(|twin| was_at_target(twin) && are_twins(twin, other));
            let left = named(sharing.iter().copied().filter(|&other| stayed(other) && !has_twin(other)));
            let shared = found.flag;
            let message =
                format!("in {file}, the object moved from {from} to {to} without {left}, which uses {shared} too");
            (!left.is_empty()).then(|| new.finding(&FLAG_GROUP_SPLIT, message).detail("flag", flag.to_string()))
        })
    }

    fn twin_left_behind(&self, old: &SectionEntry, new: Option<&SectionEntry>) -> Option<Finding> {
        let mut fields = new.map(|new| changed_fields(old, new)).unwrap_or_default();
        fields.retain(|&field| old.fields().any(|own| own == field));
        let left_behind = |twin: SectionEntry| {
            let now = self.after(&twin).filter(|now| now.address.layer == twin.address.layer)?;
            let is_stale =
                |field: &&&EntryField| [twin, *now].iter().all(|own| field.show(own.bytes) == field.show(old.bytes));
            let stale: Vec<&str> = fields.iter().filter(is_stale).map(|field| field.name()).collect();
            let change = match new.map(|new| new.address.layer) {
                _ if !stale.is_empty() => format!("{} changed", words::list(stale, "and")),
                Some(to) if to.loads_with(twin.address.layer) => {
                    format!("the object moved to {to} and now appears twice")
                }
                None if twin.content() == old.content() => "the object was removed".into(),
                _ => return None,
            };
            Some((now, change))
        };
        let twins = old.file.entries_where(|layer, tag| tag == old.address.tag && !layer.loads_with(old.address.layer));
        let left: Vec<_> = twins.filter(|twin| is_copy(twin, old)).filter_map(left_behind).collect();
        let (twin, change) = left.first()?;
        let layers: BTreeSet<_> = left.iter().map(|(twin, _)| twin.address.layer).collect();
        let message =
            format!("in {}, {change}, but the copy on {} is unchanged", old.location(), words::list(layers, "and"));
        let finding = twin.finding(&TWIN_LEFT_BEHIND, message);
        Some(if new.is_some() { finding } else { finding.severity(Severity::Note) })
    }

    fn culled(&self, object: &SectionEntry) -> Option<Finding> {
        let group = object.view_clip()?;
        let is_idle = self.clipped.get(object.file.stage()).is_some_and(|groups| !groups.contains(&group.into()));
        let note = if is_idle { ", which no V_Clip of the stage controls" } else { ", so the game may hide it" };
        let finding = object.located_finding(&OBJECT_CULLED, format!("the object is in view-clip group {group}{note}"));
        let finding = finding.remedy("set `viewclip=63`, which means no group");
        Some(if is_idle { finding.severity(Severity::Note) } else { finding })
    }
}

/// Whether both are copies of one object, in stages or on layers that are never loaded together.
fn is_copy(one: &SectionEntry, other: &SectionEntry) -> bool {
    let is_apart = one.file.stage() != other.file.stage() || !one.address.layer.loads_with(other.address.layer);
    is_apart && are_twins(one, other)
}

fn holds_item(entry: &SectionEntry) -> bool {
    entry.uses().iter().any(|found| found.flag.kind == FlagKind::Item)
}
