//! Turning changed floors into changed files.

use std::{collections::HashSet, path::Path};

use roomwright_core::{Changes, Error, Files, Finding, Result, Source};

use crate::{
    checks::dungeon::variants,
    file::{MinimapFile, export::updated, folder::FolderEntry},
    limits,
    model::{FloorName, Minimap},
};

/// Gives an entry's file these bytes of the game's form, or changes it to build them if it is an export.
pub(crate) fn replace(entry: &FolderEntry, bytes: &[u8]) -> Result<Changes> {
    let (mut changes, old) = (Changes::new(), entry.file()?.source());
    let new = Source::decode(&entry.path, bytes)?;
    limits::MINIMAP.check_size(&new).map_err(|error| Error::Refused(format!("nothing was written: {error}")))?;
    match &entry.export {
        Some(export) if new.text() != old.text() => {
            changes.rewrite(export, &updated(export, &MinimapFile::parse(new)?)?);
        }
        _ => changes.rewrite(old, new.text()),
    }
    Ok(changes)
}

/// The files for floors that were edited.
pub(crate) fn save<'a>(files: &Files, edited: impl IntoIterator<Item = (&'a FolderEntry, Minimap)>) -> Result<Changes> {
    let mut changes = Changes::new();
    for (entry, map) in edited {
        changes.extend(replace(entry, &entry.file()?.rewritten(&map))?);
    }
    refuse_crashes(files, changes)
}

/// Refuses changes after which a floor and its variant would crash the game together, if they do not already.
pub(crate) fn refuse_crashes(files: &Files, changes: Changes) -> Result<Changes> {
    let mut after = files.clone();
    after.apply(&changes);
    let folders: HashSet<&Path> = changes.iter().filter_map(|(path, _)| path.parent()).collect();
    let names = folders.into_iter().flat_map(|folder| after.list(folder).unwrap_or_default());
    let names = names.filter_map(|path| FloorName::of(&path).filter(|name| name.variant));
    let mut with_variants: HashSet<String> = names.map(|name| name.dungeon.to_lowercase()).collect();
    for (path, name) in changes.iter().filter_map(|(path, _)| Some((path, FloorName::of(path)?))) {
        if !with_variants.remove(&name.dungeon.to_lowercase()) {
            continue;
        }
        let crashes = |files: &Files| -> Vec<Finding> {
            let entries = FolderEntry::open_dungeon(files, path, &name.dungeon).unwrap_or_default();
            variants(&entries, &name.dungeon).into_iter().filter(Finding::is_error).collect()
        };
        let before = crashes(files);
        let is_new =
            |crash: &Finding| !before.iter().any(|old| (old.code(), &old.subject) == (crash.code(), &crash.subject));
        if let Some(crash) = crashes(&after).into_iter().find(is_new) {
            return Err(Error::Refused(
                format!("nothing was written, since then {}: {}", crash.subject, crash.message)
                    + &crash.remedy.map(|remedy| format!("; {remedy}")).unwrap_or_default(),
            ));
        }
    }
    Ok(changes)
}
