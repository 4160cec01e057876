//! `build`: writes an export's files into a folder, and keeps what was changed there since the export.

use std::path::Path;

use indexmap::IndexMap;
use roomwright_core::{Changes, Checksum, Conflict, Files, OnConflict, Refusal, Result, Source};

use super::export::{bases, record_bases, unpack};

pub(crate) fn build(files: &Files, export: &Source, out: &Path, on_conflict: OnConflict) -> Result<Changes> {
    let (exported, bases) = (unpack(export)?, bases(export));
    let mut versions: IndexMap<&str, Option<&[u8]>> = bases.keys().map(|&name| (name, None)).collect();
    versions.extend(exported.iter().map(|(name, bytes)| (name.as_str(), Some(bytes.as_slice()))));
    let mut present = IndexMap::new();
    for (name, path) in versions.keys().map(|&name| (name, out.join(name))) {
        if !bases.is_empty() && files.is_file(&path) {
            present.insert(name, files.read(&path)?);
        }
    }
    let mut changes = Changes::new();
    if !is_source(&bases, &present) {
        exported.into_iter().for_each(|(name, bytes)| changes.create(out.join(name), bytes));
        return Ok(changes.whole_document());
    }
    let mut conflicts = Vec::new();
    for (name, in_export) in versions {
        let (base, in_folder) = (bases.get(name).copied(), present.get(name).map(Vec::as_slice));
        if in_export == in_folder || in_export.map(Checksum::of) == base {
            continue;
        } else if in_folder.map(Checksum::of) != base && on_conflict == OnConflict::Refuse {
            let change = if base.is_none() { "added" } else { "changed" };
            let side = |bytes: Option<&[u8]>, place| format!("{} in the {place}", bytes.map_or("removed", |_| change));
            let (ours, theirs) = (side(in_folder, "folder").into(), side(in_export, "export").into());
            conflicts.push(Conflict { subject: name.into(), field: None, ours, theirs });
        }
        match (in_folder, in_export) {
            (Some(old), Some(new)) => changes.edit(out.join(name), old, new),
            (Some(old), None) => changes.remove(out.join(name), old),
            (None, new) => changes.create(out.join(name), new.unwrap_or_default()),
        }
    }
    if !conflicts.is_empty() {
        return Err(Refusal::Conflicts { path: out.into(), conflicts }.into());
    }
    // The next build then knows that these changes are already in the folder.
    changes.splice(export, record_bases(export, &exported));
    Ok(changes)
}

/// Whether a folder is the one that was exported: it has most of the recorded files, and one of them is unchanged.
fn is_source(bases: &IndexMap<&str, Checksum>, present: &IndexMap<&str, Vec<u8>>) -> bool {
    let recorded: Vec<_> = bases.iter().filter_map(|(name, base)| Some((present.get(name)?, base))).collect();
    recorded.len() * 2 > bases.len() && recorded.iter().any(|(bytes, base)| Checksum::of(bytes) == **base)
}
