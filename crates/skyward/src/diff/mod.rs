//! How two versions of some stages differ, as text or as a patch list.

pub(crate) mod matching;

use rayon::prelude::*;
use roomwright_core::{Difference, DifferenceKind, words};

use crate::{
    diff::matching::Matching,
    model::{
        bzs::{Layer, section::Section},
        entry::SectionEntry,
        field::{EntryField, FieldStorage, ObjectWord},
        literals::decode,
        stage_file::StageFile,
        stages::Stages,
        tag::{BodyShape, Tag},
    },
};

/// Up to this many new serials are listed one by one.
const MOST_RENUMBERED_SHOWN: usize = 4;

impl Stages {
    /// How `new` differs. Entries are matched by what they are; those that only have another serial are counted.
    pub fn diff(&self, new: &Self) -> Vec<Difference> {
        let whole = |kind, file: &StageFile| {
            vec![Difference {
                kind,
                subject: file.to_string(),
                details: vec![words::count(file.objects().count(), "object")],
            }]
        };
        let of_pair = |pair| match pair {
            (Some(old), Some(new)) => diff_files(old, new),
            (Some(old), None) => whole(DifferenceKind::Removed, old),
            (_, new) => new.map(|new| whole(DifferenceKind::Added, new)).unwrap_or_default(),
        };
        self.paired_with(new).into_par_iter().flat_map_iter(of_pair).collect()
    }
}

fn diff_files(old: &StageFile, new: &StageFile) -> Vec<Difference> {
    if old.bzs == new.bzs && old.bzs.to_bytes() == new.bzs.to_bytes() {
        return Vec::new();
    }
    let matching = Matching::new(old, new);
    let whole =
        |kind, entry: &SectionEntry| Difference { kind, subject: entry.to_string(), details: vec![summary(entry)] };
    let mut differences: Vec<_> = matching.removed.iter().map(|entry| whole(DifferenceKind::Removed, entry)).collect();
    differences.extend(matching.added.iter().map(|entry| whole(DifferenceKind::Added, entry)));
    let changed = |subject, details| Difference { kind: DifferenceKind::Changed, subject, details };
    let mut renumbered = Vec::new();
    for (old, new) in &matching.pairs {
        let mut details: Vec<String> =
            changed_fields(old, new).into_iter().map(|field| change(field, old, new)).collect();
        if old.address.layer != new.address.layer {
            details.insert(0, format!("moved: {} → {}", old.address.layer, new.address.layer));
        } else if !old.is_object() && old.address.index != new.address.index {
            renumbered.push(format!("{old} is now number {}", new.address.index));
        } else if let Some(id) = new.id().filter(|_| old.serial() != new.serial()) {
            renumbered.push(format!("{old} is now 0x{id:04X}"));
        }
        if !details.is_empty() {
            differences.push(changed(old.to_string(), details));
        }
    }
    for (layer, tag) in changed_sections(old, new).into_iter().filter(|(_, tag)| tag.entry_size().is_none()) {
        let [before, after] = [old, new].map(|file| file.bzs.section(layer, tag));
        differences.push(changed(format!("{tag} in {old}, {layer}"), list_changes(tag, before, after)));
    }
    if renumbered.len() > if differences.is_empty() { MOST_RENUMBERED_SHOWN } else { 0 } {
        renumbered = vec![format!("renumbered in {old}: {}", renumbered.len())];
    }
    match differences.first_mut() {
        Some(first) => first.details.extend(renumbered),
        None if renumbered.is_empty() => {
            differences.push(changed(old.to_string(), vec!["the same entries, in another order or layout".into()]));
        }
        None => differences.push(changed(old.to_string(), renumbered)),
    }
    differences
}

/// The sections that differ, or that only one version has.
pub(crate) fn changed_sections(old: &StageFile, new: &StageFile) -> Vec<(Layer, Tag)> {
    let mut places: Vec<_> =
        old.bzs.sections().chain(new.bzs.sections()).map(|(layer, own)| (layer, own.tag)).collect();
    places.sort_unstable();
    places.dedup();
    places.retain(|&(layer, tag)| old.bzs.section(layer, tag) != new.bzs.section(layer, tag));
    places
}

fn list_changes(tag: Tag, before: Option<&Section>, after: Option<&Section>) -> Vec<String> {
    let [before, after] = [before, after].map(|section| -> Vec<String> {
        match (section, tag.shape()) {
            (None, _) => Vec::new(),
            (Some(names), BodyShape::Names) => names.entries().map(|name| decode(name).into()).collect(),
            (Some(rooms), BodyShape::RoomLists) => {
                rooms.room_lists().iter().map(|(room, list)| format!("room {room} {list:?}")).collect()
            }
            (Some(other), _) => vec![format!("{} entries in {} bytes", other.len(), other.body().len())],
        }
    });
    let only_in = |verb, ours: &[String], theirs: &[String]| {
        let theirs: rustc_hash::FxHashSet<_> = theirs.iter().collect();
        let only: Vec<_> = ours.iter().filter(|item| !theirs.contains(item)).collect();
        (!only.is_empty()).then(|| format!("{verb} {}", words::list(only, "and")))
    };
    let details: Vec<_> =
        [only_in("removed", &before, &after), only_in("added", &after, &before)].into_iter().flatten().collect();
    if details.is_empty() { vec!["other bytes, or another order".into()] } else { details }
}

/// The fields that differ, but for the serial. A word is among them only if its named fields do not explain it.
pub(crate) fn changed_fields<'a>(old: &SectionEntry, new: &SectionEntry<'a>) -> Vec<&'a EntryField> {
    if old.bytes == new.bytes {
        return Vec::new();
    }
    let same_actor = old.name_bytes() == new.name_bytes();
    let differs = |field: &&EntryField| match field.storage {
        FieldStorage::Bits { word: ObjectWord::Id, .. } => {
            field.name() == "viewclip" && old.view_clip() != new.view_clip()
        }
        FieldStorage::Bits { word, mask, .. } if new.address.tag.fields().contains(field) => {
            let named = if same_actor { new.actor().named_bits(word) } else { 0 };
            (word.get(old.bytes) ^ word.get(new.bytes)) & mask & !named != 0
        }
        FieldStorage::Bits { .. } if !same_actor => false,
        _ => field.show(old.bytes) != field.show(new.bytes),
    };
    new.fields().filter(differs).collect()
}

fn change(field: &EntryField, old: &SectionEntry, new: &SectionEntry) -> String {
    format!("{}: {} → {}", field.column(), field.describe(old.bytes), field.describe(new.bytes))
}

fn summary(entry: &SectionEntry) -> String {
    let is_shown = |field: &&EntryField| match field.storage {
        FieldStorage::Bytes { .. } => false,
        FieldStorage::Bits { word, .. } => matches!(word, ObjectWord::Params1 | ObjectWord::Params2),
        _ => !entry.is_object() || field.name().starts_with("pos"),
    };
    let own = entry.address.tag.fields().iter().filter(is_shown);
    own.map(|field| format!("{}={}", field.column(), field.describe(entry.bytes)))
        .chain(entry.details())
        .collect::<Vec<_>>()
        .join(", ")
}
