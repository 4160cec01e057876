//! Mistakes with flags that show only in a comparison with the original.

use std::collections::BTreeSet;

use roomwright_core::{Finding, Severity, checks, words};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    copies::{MAX_COMPARED, SpotIndex, is_copy},
    versions::Versions,
};
use crate::{
    file::msbf::node_offset,
    flags::{FlagQuery, FlagUse, KnownOrigin, KnownRole, KnownUse, NAME_SCRIPTS},
    model::{FlagAccess, FlagKind, Layer, SectionEntry, game},
};

checks! {
    FLAG_ALREADY_USED = Error FlagAlreadyUsed "An edit gave an item a flag that something else uses."
        "An item, chest or pot sets its flag when it is taken. If something else sets that flag, the item never \
        appears, and taking the item triggers whatever reads the flag. Event scripts count too. A copy of the object \
        on another layer may share the flag. This is a warning if the object holds no item, or if a script only reads \
        the flag or may run in another region. Choose an unused flag: the `flags` command lists them with the option \
        `unused`. This check needs the option `against`.";
    FLAG_NO_LONGER_SET = Warning FlagNoLongerSet "An edit removed the last known setter of a flag that is still read."
        "A door that waits for a removed switch stays shut. Remove or change the reader too, or set the flag \
        elsewhere. Event scripts count as setters and as readers. \
        The start flags of a patch list count as set if the option `patches` names the list. This check \
        needs the option `against`.";
    FLAG_GROUP_SPLIT = Warning FlagGroupSplit "An edit moved an object away from the layer of others with its flag."
        "A switch and its door, or a rock and what it hides, work only when they are loaded together. Move them \
        together: give `edit PATH move LAYER` the option `flag`. This check needs the option `against`.";
    SCRIPTS_NOT_READ = Note ScriptsNotRead "An item's new flag was not compared with the game's event scripts."
        "Scripts use most of the flags that no stage uses, so the flag may be in use although there is no other \
        finding. Scripts are read from beside the checked stages and beside the original, or from the option \
        `scripts`. The note appears once, and only for the game's own stages. This check needs the option `against`.";
}

const MAX_NAMED: usize = 5;

pub fn check(versions: &Versions) -> Vec<Finding> {
    let mut findings = flags_already_used(versions);
    findings.extend(scripts_not_read(versions));
    findings.extend(groups_split(versions));
    let mut seen = FxHashSet::default();
    let earlier = versions.edited.iter().filter_map(|(old, _)| *old).flat_map(|old| old.uses());
    let once_each = earlier.filter(|found| found.access.sets() && seen.insert(found.scoped()));
    findings.extend(once_each.filter_map(|found| no_longer_set(versions, &found)));
    findings
}

/// Names the first few of some entries, or returns `None` if there is no entry.
fn named<'a>(entries: impl IntoIterator<Item = SectionEntry<'a>>) -> Option<String> {
    let mut seen = FxHashSet::default();
    let mut distinct = entries.into_iter().filter(|entry| {
        seen.insert((std::ptr::from_ref(entry.file), entry.address.layer, entry.address.tag, entry.name_bytes()))
    });
    let names: BTreeSet<_> =
        distinct.by_ref().take(MAX_NAMED).map(|entry| format!("{} ({})", entry.subject(), entry.location())).collect();
    let rest = distinct.next().map(|_| "others".to_owned());
    (!names.is_empty()).then(|| words::list(names.into_iter().chain(rest), "and"))
}

/// What a new setter of a flag may conflict with. This is the same for all new setters with one access.
struct OtherUsers<'a> {
    /// The entries that had this access to the flag before the edit.
    earlier: Vec<SectionEntry<'a>>,
    /// The actors of those that are gone.
    removed: FxHashSet<&'a [u8]>,
    harmed: Vec<SectionEntry<'a>>,
    outside: Option<&'a KnownUse>,
}

impl<'a> OtherUsers<'a> {
    fn of(versions: &Versions<'a>, flag: &FlagQuery, access: FlagAccess) -> Self {
        let owns = access == FlagAccess::Owns;
        let is_harmed = |other: &&FlagUse| match owns {
            // A reader that was added in the same edit is meant to read this flag.
            true => other.access.sets() || !versions.is_new(other),
            false => other.access == FlagAccess::Owns && other.entry.item().is_some() && !versions.is_new(other),
        };
        let earlier = || versions.old_flags.uses(flag).filter(|old| old.access == access).map(|old| old.entry);
        let outside = versions.new_flags.known_uses(flag).filter(|known| owns && known.role != KnownRole::Reserved);
        Self {
            earlier: earlier().take(MAX_COMPARED).collect(),
            removed: earlier().filter(|old| versions.after(old).is_none()).map(|old| old.name_bytes()).collect(),
            harmed: versions
                .new_flags
                .uses(flag)
                .filter(is_harmed)
                .map(|other| other.entry)
                .take(MAX_COMPARED)
                .collect(),
            outside: outside.min_by_key(|known| (!is_certain_conflict(known), known.role == KnownRole::Named)),
        }
    }
}

/// A script may be meant to read an item's flag, and a script of unknown region may use another region's flag.
fn is_certain_conflict(known: &KnownUse) -> bool {
    !matches!(known.role, KnownRole::Script(access) if access == FlagAccess::Reads || !known.is_placed())
}

fn flags_already_used(versions: &Versions) -> Vec<Finding> {
    let mut users = FxHashMap::default();
    let findings = versions.new_uses().filter(|found| found.access.sets()).filter_map(|found| {
        let others = users.entry((found.scoped(), found.access));
        already_used(&found, others.or_insert_with_key(|(flag, access)| OtherUsers::of(versions, flag, *access)))
    });
    findings.collect()
}

fn scripts_not_read(versions: &Versions) -> Option<Finding> {
    let missing = versions.new_flags.missing_scripts()?;
    let found = versions.new_uses().find(|found| {
        let is_in_game = game::region_of(found.entry.file.stage()).is_some();
        is_in_game && found.access == FlagAccess::Owns && found.flag.kind != FlagKind::Chest
    })?;
    let message = format!("{} is now {}, which a script may use; {missing}", found.field.name(), found.flag);
    Some(found.entry.located_finding(&SCRIPTS_NOT_READ, message).remedy(NAME_SCRIPTS))
}

fn already_used(found: &FlagUse, others: &OtherUsers) -> Option<Finding> {
    let entry = &found.entry;
    // The entry may replace the flag's old owner: after a move to another room, or as a copy on another layer.
    if others.removed.contains(entry.name_bytes()) || others.earlier.iter().any(|old| is_copy(old, entry)) {
        return None;
    }
    let harmed = named(others.harmed.iter().copied().filter(|other| !other.is(entry) && !is_copy(other, entry)));
    let is_certain = harmed.is_some() || others.outside.is_some_and(is_certain_conflict);
    let user = match (harmed, others.outside) {
        (Some(harmed), _) => format!("that flag is already used by {harmed}"),
        (None, None) => return None,
        (None, Some(known @ KnownUse { role, origin, name, .. })) => match role {
            KnownRole::Script(access) if known.is_placed() => format!("{origin} {} that flag", access.verb()),
            KnownRole::Script(access) => format!("{origin} {} that flag, in an unknown region", access.verb()),
            KnownRole::SetAtStart => format!("a new game starts with that flag set ({origin})"),
            _ => format!("that flag is listed as \"{}\" ({origin})", name.as_deref().unwrap_or_default()),
        },
    };
    let message = format!("{} is now {}, but {user}", found.field.name(), found.flag);
    let finding = entry.located_finding(&FLAG_ALREADY_USED, message).detail("flag", found.scoped().to_string());
    let finding = finding.remedy("choose another flag; see `flags` with the option `unused`");
    let is_error = is_certain && found.access == FlagAccess::Owns && entry.item().is_some();
    Some(if is_error { finding } else { finding.severity(Severity::Warning) })
}

fn no_longer_set(versions: &Versions, lost: &FlagUse) -> Option<Finding> {
    let (flag, flags) = (lost.scoped(), &versions.new_flags);
    let may_set = |access: FlagAccess| access.sets() || access == FlagAccess::Uses;
    let is_set_outside = |known: &KnownUse| !matches!(known.role, KnownRole::Script(access) if !may_set(access));
    if flags.uses(&flag).any(|other| may_set(other.access)) || flags.known_uses(&flag).any(is_set_outside) {
        return None;
    }
    let waits = format!("waits for {}, which {} no longer sets", lost.flag, named([lost.entry])?);
    let finding = match flags.uses(&flag).find(|other| other.access == FlagAccess::Reads) {
        Some(reader) => reader.entry.located_finding(&FLAG_NO_LONGER_SET, format!("{} {waits}", reader.field.name())),
        None => {
            let is_reader = |known: &&KnownUse| known.role == KnownRole::Script(FlagAccess::Reads) && known.is_placed();
            let origin = &flags.known_uses(&flag).find(is_reader)?.origin;
            let KnownOrigin::Script(file, node) = origin else { return None };
            FLAG_NO_LONGER_SET
                .at_offset(&file.path, node_offset((*node).into()), format!("{origin} {waits}"))
                .subject(&file.name)
        }
    };
    Some(finding.detail("flag", flag.to_string()))
}

fn groups_split(versions: &Versions) -> Vec<Finding> {
    let mut groups = FxHashMap::default();
    let findings = versions.edited.iter().filter_map(|&(old, new)| {
        let (new, from, to) = (new?, old?.address.layer, new?.address.layer);
        if from == to || (from.is_always_loaded() && to.is_always_loaded()) {
            return None;
        }
        // An object that only reads a flag still has its setter, if that is always loaded.
        let is_harmless = |found: &FlagUse| from.is_always_loaded() && found.access == FlagAccess::Reads;
        let is_shared =
            |found: &&FlagUse| found.flag.kind != FlagKind::Item && !versions.is_new(found) && !is_harmless(found);
        new.uses().iter().filter(is_shared).find_map(|found| {
            let (flag, file) = (found.scoped(), new.file);
            let group = groups.entry((flag.clone(), std::ptr::from_ref(file), from, to));
            let (left, shared) = (group.or_insert_with(|| left_behind(versions, found, from)).as_ref()?, found.flag);
            let message =
                format!("in {file}, the object moved from {from} to {to} without {left}, which uses {shared} too");
            Some(new.finding(&FLAG_GROUP_SPLIT, message).detail("flag", flag.to_string()))
        })
    });
    findings.collect()
}

/// Names the objects with a moved object's flag that stayed on its old layer, and have no copy on its new layer.
fn left_behind(versions: &Versions, moved: &FlagUse, from: Layer) -> Option<String> {
    let (flag, file, to) = (moved.scoped(), moved.entry.file, moved.entry.address.layer);
    let is_old_layer = |layer: Layer| layer == from || (layer.is_always_loaded() && from.is_always_loaded());
    let stayed = |other: &SectionEntry| {
        is_old_layer(other.address.layer) && versions.before(other).is_some_and(|own| is_old_layer(own.address.layer))
    };
    let was_at_target = |twin: &SectionEntry| {
        twin.address.layer == to && versions.before(twin).is_none_or(|own| own.address.layer == to)
    };
    // Many unrelated objects share a story flag, so only those of the same room count.
    let is_near = |other: &SectionEntry| {
        other.is_object()
            && other.file.stage() == file.stage()
            && (flag.flag.kind != FlagKind::Story || other.file.room() == file.room())
    };
    let sharing = || versions.new_flags.uses(&flag).map(|other| other.entry).filter(is_near);
    let at_target = SpotIndex::new(sharing().filter(was_at_target));
    named(sharing().filter(|other| stayed(other) && at_target.at(*other).next().is_none()))
}
