//! `build`, for a file or a folder. It keeps what was changed in the game's files after the export.

use std::path::{Path, PathBuf};

use roomwright_core::{
    Changes, Checksum, Conflict, Error, Files, OnConflict, Refusal, Replaces, Result, Source, Splice,
};
use serde_json::Value;

use super::export::destination;
use crate::{
    document::MinimapDocument,
    file::{
        FLOOR_LIST, FloorList, FolderEntry, MinimapFile, ModFolder, Origin, RelativeFolder, parse_floor_list,
        paths::{FLOORS, has_extension, is_named, minimap_folder, stem},
        write_floor_list,
    },
    model::{EXPORT_EXTENSION, merge},
    save::refuse_crashes,
};

pub(crate) fn build(document: &MinimapDocument, out: &Path, on_conflict: OnConflict) -> Result<Changes> {
    document.require_minimaps()?;
    let MinimapDocument { files, path, is_folder, mods: source_mod, .. } = document;
    // The document's entries leave out an export that is beside its floor.
    let exports_folder = || source_mod.as_ref().map_or_else(|| minimap_folder(files, path), |mods| mods.floors.clone());
    let mut paths = if *is_folder { files.list(&exports_folder())? } else { vec![path.clone()] };
    paths.retain(|path| !is_folder || has_extension(path, EXPORT_EXTENSION));
    let entries = FolderEntry::open_in_order(files, &paths)?;
    entries.iter().try_for_each(|entry| entry.file().map(drop))?;
    let exports: Vec<_> =
        entries.iter().filter_map(|entry| Some((entry.export.as_ref()?, entry.readable()?))).collect();
    let Some((first, _)) = exports.first() else {
        return Err(Error::usage(format!("{} is in the game's form already; `build` needs an export", path.display())));
    };
    let usual = |export: &Source| destination(document, export.path(), out, "txt");
    let mods = ModFolder::find(files, out).or_else(|| ModFolder::find(files, &usual(first)));
    // The floors go where the game loads them, whichever folder they were exported from.
    let floors = mods.as_ref().map(|mods| mods.floors.clone()).or_else(|| existing_floors(files, out));
    let target = |export: &Source| match &floors {
        Some(floors) if !has_extension(out, "txt") => floors.join(stem(export.path()) + ".txt"),
        _ => usual(export),
    };
    let folder = RelativeFolder::between(files, first.path(), &target(first));
    let base_folder =
        mods.as_ref().map(|mods| RelativeFolder::between(files, first.path(), &mods.base_floors.join(FLOOR_LIST)));
    let with_copies = mods.as_ref().map(|mods| mods.with_copies(files)).transpose()?;
    let files = with_copies.as_ref().unwrap_or(files);
    let list_path = first.path().with_file_name(FLOOR_LIST);
    let list = if *is_folder { files.read(&list_path).unwrap_or_default() } else { Vec::new() };
    let (listed, built) = (parse_floor_list(&list), FloorList::new());
    let mut builder =
        Builder { files, folder, base_folder, listed, built, changes: Changes::new(), conflicts: Vec::new() };
    let listed_files = builder.listed_files_beside(&target(first));

    for (export, file) in &exports {
        builder.add(export, file, &target(export), !listed_files.is_empty())?;
    }
    listed_files.iter().try_for_each(|path| builder.remove_if_dropped(path))?;
    if !builder.conflicts.is_empty() && on_conflict == OnConflict::Refuse {
        return Err(Refusal::Conflicts { path: out.into(), conflicts: builder.conflicts }.into());
    }
    if !listed_files.is_empty() && builder.built != builder.listed {
        builder.changes.edit(list_path, &list, write_floor_list(&builder.built));
    }
    let changes = refuse_crashes(files, builder.changes)?;
    // A floor that needs no change is not among the changes, so these are a whole folder only if they have every floor.
    let new_files = changes.iter().filter(|(_, change)| change.replaces == Replaces::Generated).count();
    match mods {
        Some(mods) => mods.without_copies(&document.files, changes),
        None if *is_folder && listed_files.is_empty() && new_files == exports.len() => Ok(changes.whole_document()),
        None => Ok(changes),
    }
}

/// The `Dungeon` folder that `out` is or has.
fn existing_floors(files: &Files, out: &Path) -> Option<PathBuf> {
    files.is_folder(out).then(|| minimap_folder(files, out)).filter(|folder| is_named(files, folder, FLOORS))
}

/// Collects changes in which the export wins each conflict.
struct Builder<'a> {
    files: &'a Files,
    folder: RelativeFolder,
    /// When building into a mod: the folder in `Data`, from which the floors may have been exported.
    base_folder: Option<RelativeFolder>,
    /// The floors at the time of the export or the last build.
    listed: FloorList,
    built: FloorList,
    changes: Changes,
    conflicts: Vec<Conflict>,
}

impl Builder<'_> {
    fn listed_files_beside(&self, target: &Path) -> Vec<PathBuf> {
        let folder = target.parent().filter(|_| !self.listed.is_empty());
        let paths = folder.and_then(|folder| self.files.list(folder).ok()).unwrap_or_default();
        paths.into_iter().filter(|path| self.listed.contains_key(&self.folder.location(path))).collect()
    }

    /// `is_update` says whether the target's folder has some of the listed floors.
    fn add(&mut self, export: &Source, file: &MinimapFile, target: &Path, is_update: bool) -> Result<()> {
        let (location, new) = (self.folder.location(target), file.source().bytes());
        let listed = self.listed.get(&location).copied();
        self.built.insert(location, Checksum::of(&new));
        if !self.files.is_file(target) {
            if is_update && listed.is_some() {
                self.conflict(target, None, [Value::Null, "exported".into()]);
            }
            self.changes.create(target, new);
            return Ok(());
        }
        let old = self.files.read(target)?;
        let locations = [Some(location), self.base_folder.as_ref().map(|folder| folder.location(target))];
        let is_related = |origin: &Origin| {
            locations.contains(&Some(origin.location)) || *old != *new && origin.content.bytes() == old
        };
        match file.origin.as_ref().filter(|(origin, _)| is_related(origin)) {
            Some((origin, span)) => {
                let merged = self.merged(target, &origin.content, &old, file)?;
                self.changes.edit(target, &old, merged);
                // The next build must apply only what is changed in the export from now on.
                let line = Origin { location, content: file.source().clone() }.line();
                self.changes.splice(export, (origin.content.bytes() != new).then(|| Splice::new(span.clone(), line)));
            }
            None if listed == Some(Checksum::of(&old)) => self.changes.edit(target, &old, new),
            None => self.changes.create(target, new),
        }
        Ok(())
    }

    fn merged(&mut self, target: &Path, base: &Source, old: &[u8], theirs: &MinimapFile) -> Result<Vec<u8>> {
        let (base_bytes, new) = (base.bytes(), theirs.source().bytes());
        if base_bytes == old || new == old {
            return Ok(new.into());
        } else if new == base_bytes {
            return Ok(old.into());
        }
        let ours = Source::decode(target, old).map_err(Error::from).and_then(MinimapFile::parse);
        let (Ok(base), Ok(ours)) = (MinimapFile::parse(base.clone()), ours) else {
            self.conflict(target, None, ["cannot be parsed".into(), "changed".into()]);
            return Ok(new.into());
        };
        let (map, conflicts) = merge(&stem(target), [&base, &ours, theirs].map(MinimapFile::map));
        self.conflicts.extend(conflicts);
        let keeps_ours = ours.is_formatted_like(theirs) || theirs.is_formatted_like(&base);
        if !keeps_ours && !ours.is_formatted_like(&base) {
            self.conflict(target, Some("formatting"), ["changed".into(), "changed differently".into()]);
        }
        let merged = if keeps_ours { &ours } else { theirs }.rewritten(&map);
        // Both sides together may be over a limit.
        MinimapFile::parse(Source::decode(target, &merged)?).map(|_| merged)
    }

    /// Removes a listed floor if its export was deleted.
    fn remove_if_dropped(&mut self, path: &Path) -> Result<()> {
        let location = self.folder.location(path);
        if !self.built.contains_key(&location) {
            let old = self.files.read(path)?;
            if self.listed[&location] != Checksum::of(&old) {
                self.conflict(path, None, ["changed".into(), Value::Null]);
            }
            self.changes.remove(path, &old);
        }
        Ok(())
    }

    fn conflict(&mut self, path: &Path, field: Option<&str>, [ours, theirs]: [Value; 2]) {
        self.conflicts.push(Conflict { subject: stem(path), field: field.map(String::from), ours, theirs });
    }
}
