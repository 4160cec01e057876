//! The differences between two versions of some stages.

use rayon::prelude::*;
use roomwright_core::{Checksum, Difference, DifferenceKind, FieldChange, records, words};
use rustc_hash::FxHashSet;
use serde_json::Value;

use super::{selection::Selection, table::EntryTable};
use crate::model::{
    BodyShape, EntryField, FieldStorage, Layer, Matching, ObjectWord, SectionEntry, StageFile, Stages, Tag,
    changed_fields, changed_sections, literals::decode,
};

/// Up to this many renumbered entries are listed. More are only counted.
const MAX_RENUMBERED_SHOWN: usize = 4;

impl Stages {
    /// How `new` differs, for the entries that are selected in either version. Entries are matched by their content.
    pub fn diff(&self, new: &Self, selection: &Selection) -> Vec<Difference> {
        let (table, selection) = (EntryTable::read_only(self), selection.clone().in_every_section());
        let of_pair = |(old, new): (Option<&StageFile>, Option<&StageFile>)| match (old, new) {
            _ if !old.iter().chain(&new).any(|file| selection.accepts_file(file)) => Vec::new(),
            (Some(old), Some(new)) if old.bzs == new.bzs && old.bzs.to_bytes() == new.bzs.to_bytes() => Vec::new(),
            (Some(old), Some(new)) => diff_files(&table, &selection, old, new),
            _ => whole_file(&selection, old, new).into_iter().collect(),
        };
        self.paired_with(new).into_par_iter().flat_map_iter(of_pair).collect()
    }
}

fn kind<T>(old: Option<T>, new: Option<T>) -> DifferenceKind {
    match (old, new) {
        (None, _) => DifferenceKind::Added,
        (_, None) => DifferenceKind::Removed,
        _ => DifferenceKind::Changed,
    }
}

/// The difference for a file that only one version has.
fn whole_file(selection: &Selection, old: Option<&StageFile>, new: Option<&StageFile>) -> Option<Difference> {
    let file = old.or(new).filter(|file| !selection.is_narrowed() || selection.in_file(file).next().is_some())?;
    let count = file.objects().count();
    let (details, counts) = (vec![words::count(count, "object")], [old, new].map(|file| file.and(Some(count))));
    Some(Difference { kind: kind(old, new), ..difference(file.to_string(), details, "objects", counts) })
}

/// A difference in a whole file or section.
fn difference(subject: String, details: Vec<String>, field: &str, values: [impl Into<Value>; 2]) -> Difference {
    let [old, new] = values.map(Into::into);
    let changes = vec![FieldChange { field: field.into(), old, new }];
    Difference { kind: DifferenceKind::Changed, subject, details, changes }
}

fn diff_files(table: &EntryTable, selection: &Selection, old: &StageFile, new: &StageFile) -> Vec<Difference> {
    let Matching { mut pairs, removed, added } = Matching::new(old, new);
    let is_selected = |entry: &SectionEntry| {
        selection.accepts_section(entry.address.layer, entry.address.tag) && selection.accepts_entry(entry)
    };
    pairs.retain(|(old, new)| is_selected(old) || is_selected(new));
    let of_entry = |old: Option<SectionEntry>, new: Option<SectionEntry>, details: Vec<String>| {
        let subject = old.or(new).filter(|_| !details.is_empty())?.to_string();
        let changes = records::field_changes(table, table, &(old, new));
        Some(Difference { kind: kind(old, new), subject, details, changes })
    };
    let removed = removed.into_iter().filter(is_selected).map(|old| of_entry(Some(old), None, summary(&old)));
    let added = added.into_iter().filter(is_selected).map(|new| of_entry(None, Some(new), summary(&new)));
    let changed = pairs.iter().map(|(old, new)| of_entry(Some(*old), Some(*new), entry_changes(old, new)));
    let mut differences: Vec<_> = removed.chain(added).chain(changed).flatten().collect();

    let is_whole = |layer, tag| selection.accepts_section(layer, tag) && selection.entry_conditions().next().is_none();
    let lists = changed_sections(old, new)
        .into_iter()
        .filter(|&(layer, tag)| tag.entry_size().is_none() && is_whole(layer, tag));
    differences.extend(lists.map(|(layer, tag)| list_difference(layer, tag, old, new)));

    match (renumbering(old, &pairs, differences.is_empty()), differences.first_mut()) {
        (Some(renumbering), Some(first)) => {
            first.details.extend(renumbering.details);
            first.changes.extend(renumbering.changes);
        }
        (None, None) if !selection.is_narrowed() => {
            let details = vec!["the same entries, in another order or layout".into()];
            let checksums = [old, new].map(|file| Checksum::of(file.bzs.to_bytes()).to_string());
            differences.push(difference(old.to_string(), details, "checksum", checksums));
        }
        (renumbering, _) => differences.extend(renumbering),
    }
    differences
}

fn entry_changes(old: &SectionEntry, new: &SectionEntry) -> Vec<String> {
    let (from, to) = (old.address.layer, new.address.layer);
    let describe = |field: &EntryField| {
        format!("{}: {} → {}", field.column(), field.describe(old.bytes), field.describe(new.bytes))
    };
    let moved = (from != to).then(|| format!("moved: {from} → {to}"));
    moved.into_iter().chain(changed_fields(old, new).into_iter().map(describe)).collect()
}

/// The objects that have a new serial, and the other entries that have a new index.
fn renumbering(file: &StageFile, pairs: &[(SectionEntry, SectionEntry)], is_alone: bool) -> Option<Difference> {
    let unmoved = pairs.iter().filter(|(old, new)| old.address.layer == new.address.layer);
    let renumbered = unmoved.filter_map(|(old, new)| match new.id() {
        Some(id) => (old.serial() != new.serial()).then(|| (old.to_string(), format!("0x{id:04X}"))),
        None => (old.address != new.address).then(|| (old.to_string(), format!("number {}", new.address.index))),
    });
    let (entries, numbers): (Vec<_>, Vec<_>) = renumbered.unzip();
    let details = match entries.len() {
        0 => return None,
        ..=MAX_RENUMBERED_SHOWN if is_alone => {
            entries.iter().zip(&numbers).map(|(old, new)| format!("{old} is now {new}")).collect()
        }
        count => vec![format!("renumbered in {file}: {count}")],
    };
    Some(difference(file.to_string(), details, "renumbered", [entries, numbers]))
}

/// The difference in a section whose entries have no fixed size.
fn list_difference(layer: Layer, tag: Tag, old: &StageFile, new: &StageFile) -> Difference {
    let [before, after] = [old, new].map(|file| -> Vec<String> {
        match (file.bzs.section(layer, tag), tag.shape()) {
            (None, _) => Vec::new(),
            (Some(names), BodyShape::Names) => names.entries().map(|name| decode(name).into()).collect(),
            (Some(rooms), BodyShape::RoomLists) => {
                rooms.room_lists().iter().map(|(room, list)| format!("room {room} {list:?}")).collect()
            }
            (Some(other), _) => vec![format!("{} entries in {} bytes", other.len(), other.body().len())],
        }
    });
    let only_in = |verb, ours: &[String], theirs: &[String]| {
        let theirs: FxHashSet<_> = theirs.iter().collect();
        let only: Vec<_> = ours.iter().filter(|item| !theirs.contains(item)).collect();
        (!only.is_empty()).then(|| format!("{verb} {}", words::list(only, "and")))
    };
    let mut details: Vec<_> =
        only_in("removed", &before, &after).into_iter().chain(only_in("added", &after, &before)).collect();
    details.extend(details.is_empty().then(|| "other bytes, or another order".into()));
    difference(format!("{tag} in {old}, {layer}"), details, "entries", [before, after])
}

/// The main fields of an added or removed entry, as one line.
fn summary(entry: &SectionEntry) -> Vec<String> {
    let is_shown = |field: &&EntryField| match field.storage {
        FieldStorage::Bytes { .. } => false,
        FieldStorage::Bits { word, .. } => matches!(word, ObjectWord::Params1 | ObjectWord::Params2),
        _ => !entry.is_object() || field.name().starts_with("pos"),
    };
    let fields = entry.address.tag.fields().iter().filter(is_shown);
    let shown = fields.map(|field| format!("{}={}", field.column(), field.describe(entry.bytes)));
    vec![shown.chain(entry.details()).collect::<Vec<_>>().join(", ")]
}
