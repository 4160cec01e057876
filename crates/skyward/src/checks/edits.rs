//! Mistakes with copies and view-clip groups that show only in a comparison with the original.

use std::collections::BTreeSet;

use roomwright_core::{Finding, Severity, checks, words};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    copies::{MAX_COMPARED, SpotIndex, is_same_pickup},
    versions::Versions,
};
use crate::model::{EntryField, FlagAccess, FlagSpace, SectionEntry, StageFile, changed_fields};

checks! {
    TWIN_LEFT_BEHIND = Warning TwinLeftBehind "An edit changed an object, but not its copy on another layer or stage."
        "The game stores a copy of an object (a twin) on each layer that shows it. A change to one copy shows in only \
        some states of the story, and a copy moved to layer 0 appears twice. Objects that give the same item and own \
        the same flag are copies too, at any position and in any stage. Select all copies by name and position, or by \
        flag. If the object was removed and its copy remains, this is a note. This check needs the option `against`.";
    OBJECT_CULLED = Warning ObjectCulled "An edit added an object that is in a view-clip group."
        "The top 6 bits of an id are a view-clip group. The game hides a group's objects depending on where the \
        player stands. If those bits are zero, the object is in group 0. Set `viewclip=63` (no group) unless the \
        object should be hidden with its group. If no V_Clip of the stage controls the group, this is a note. This \
        check needs the option `against`.";
}

pub fn check(versions: &Versions) -> Vec<Finding> {
    let clipped = versions.new.by_stage().filter(|files| files.len() > 1).map(controlled_groups).collect();
    let (mut findings, mut spots) = (Vec::new(), FxHashMap::default());
    for &(old, new) in &versions.edited {
        if let Some(old) = old {
            let spots = spots.entry(std::ptr::from_ref(old.file)).or_insert_with(|| SpotIndex::of_file(old.file));
            findings.extend(twin_left_behind(versions, spots, old, new));
        }
        let regrouped = new.filter(|new| old.is_none_or(|old| old.view_clip() != new.view_clip()));
        findings.extend(regrouped.and_then(|new| culled(&new, &clipped)));
    }
    findings
}

fn controlled_groups(files: &[StageFile]) -> (&str, FxHashSet<i64>) {
    let controls = files.iter().flat_map(StageFile::objects).filter(|object| object.name_bytes() == b"V_Clip");
    (files[0].stage(), controls.filter_map(|control| control.integer("viewclip_index")).collect())
}

fn twin_left_behind<'a>(
    versions: &Versions<'a>,
    spots: &SpotIndex<'a>,
    old: SectionEntry<'a>,
    new: Option<SectionEntry>,
) -> Option<Finding> {
    let mut fields = new.map(|new| changed_fields(&old, &new)).unwrap_or_default();
    fields.retain(|&field| old.fields().any(|own| own == field));
    let unmoved = |twin: &SectionEntry| versions.after(twin).filter(|now| now.address.layer == twin.address.layer);
    let stale = |twin: &SectionEntry, now: &SectionEntry, among: &[&EntryField]| {
        let is_stale =
            |field: &&&EntryField| [twin, now].iter().all(|own| field.value(own.bytes) == field.value(old.bytes));
        let names: Vec<&str> = among.iter().filter(is_stale).map(|field| field.name()).collect();
        (!names.is_empty()).then(|| format!("{} changed", words::list(names, "and")))
    };

    let is_on_other_layer =
        |twin: &SectionEntry| twin.address.tag == old.address.tag && !twin.address.layer.loads_with(old.address.layer);
    let at_same_spot = spots.at(old).filter(is_on_other_layer).filter_map(|twin| {
        let now = unmoved(&twin)?;
        let change = stale(&twin, now, &fields).or_else(|| match new.map(|new| new.address.layer) {
            Some(to) if to.loads_with(twin.address.layer) => {
                Some(format!("the object moved to {to} and now appears twice"))
            }
            None if twin.content() == old.content() => Some("the object was removed".into()),
            _ => None,
        });
        Some((now, change?))
    });
    let mut left: Vec<_> = at_same_spot.collect();

    // Copies at other positions need to agree only in their item and in the flag that says it was taken.
    for owned in old.uses().into_iter().filter(|found| found.access == FlagAccess::Owns) {
        let is_shared = |field: &&EntryField| *field == owned.field || field.flag_space() == Some(FlagSpace::Item);
        let (shared, flag): (Vec<_>, _) = (fields.iter().copied().filter(is_shared).collect(), owned.scoped());
        let others = versions.old_flags.uses(&flag).take(if shared.is_empty() { 0 } else { MAX_COMPARED });
        let is_elsewhere =
            |twin: &SectionEntry| !std::ptr::eq(twin.file, old.file) || twin.address.layer != old.address.layer;
        let twins = others.filter(|other| other.access == FlagAccess::Owns).map(|other| other.entry);
        left.extend(twins.filter(|twin| is_elsewhere(twin) && is_same_pickup(twin, &old)).filter_map(|twin| {
            let now = versions.after(&twin)?;
            Some((now, stale(&twin, now, &shared)?))
        }));
    }

    let (twin, change) = left.iter().min_by_key(|(twin, _)| twin.address)?;
    let is_in_same_file =
        |twin: &SectionEntry| (twin.file.stage(), twin.file.room()) == (old.file.stage(), old.file.room());
    let places = match left.iter().all(|(twin, _)| is_in_same_file(twin)) {
        true => format!(
            "on {}",
            words::list(left.iter().map(|(twin, _)| twin.address.layer).collect::<BTreeSet<_>>(), "and")
        ),
        false => format!(
            "in {}",
            Vec::from_iter(left.iter().map(|(twin, _)| twin.location()).collect::<BTreeSet<_>>()).join("; ")
        ),
    };
    let finding =
        twin.finding(&TWIN_LEFT_BEHIND, format!("in {}, {change}, but the copy {places} is unchanged", old.location()));
    Some(if new.is_some() { finding } else { finding.severity(Severity::Note) })
}

/// `clipped` has the view-clip groups that each stage controls, if more than one of its files was opened.
fn culled(object: &SectionEntry, clipped: &FxHashMap<&str, FxHashSet<i64>>) -> Option<Finding> {
    let group = object.view_clip()?;
    let is_idle = clipped.get(object.file.stage()).is_some_and(|groups| !groups.contains(&group.into()));
    let note = if is_idle { ", which no V_Clip of the stage controls" } else { ", so the game may hide it" };
    let finding = object.located_finding(&OBJECT_CULLED, format!("the object is in view-clip group {group}{note}"));
    let finding = finding.remedy("set `viewclip=63`, which means no group");
    Some(if is_idle { finding.severity(Severity::Note) } else { finding })
}
