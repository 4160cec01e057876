//! Turning changed floors into changed files.

use std::{
    collections::{BTreeSet, HashSet},
    path::{Path, PathBuf},
};

use roomwright_core::{Changes, Error, Files, Finding, Result, Source};

use crate::{
    checks::variants,
    document::MinimapDocument,
    file::{FolderEntry, MinimapFile, by_dungeon, paths::has_extension, updated},
    limits,
    model::{FloorName, Minimap},
};

/// Gives an entry's file these bytes of the game's form, or changes it to build them if it is an export.
pub(crate) fn replace_bytes(entry: &FolderEntry, bytes: &[u8], changes: &mut Changes) -> Result<()> {
    let (old, new) = (entry.file()?.source(), Source::decode(&entry.path, bytes)?);
    limits::MINIMAP.check_size(&new).map_err(|error| Error::refused(format!("nothing was written: {error}")))?;
    match &entry.export {
        Some(export) if new.text() != old.text() => {
            changes.rewrite(export, &updated(export, &MinimapFile::parse(new)?)?);
        }
        _ => changes.rewrite(old, new.text()),
    }
    Ok(())
}

/// The files for floors that were edited.
pub(crate) fn save<'a>(
    document: &MinimapDocument,
    edited: impl IntoIterator<Item = (&'a FolderEntry, Minimap)>,
) -> Result<Changes> {
    let mut changes = Changes::new();
    for (entry, map) in edited {
        if map != *entry.map()? {
            replace_bytes(entry, &entry.file()?.rewritten(&map), &mut changes)?;
        }
    }
    finish(document, changes)
}

/// The last step of an edit: moves its changes to the mod, if there is one, and refuses those that crash the game.
pub(crate) fn finish(document: &MinimapDocument, changes: Changes) -> Result<Changes> {
    let MinimapDocument { files, mods, .. } = document;
    let Some(mods) = mods else { return refuse_crashes(files, changes) };
    let moved = changes.into_iter().map(|(path, change)| (mods.own_path(&path), change)).collect();
    mods.without_copies(files, refuse_crashes(&mods.with_copies(files)?, moved)?)
}

/// Refuses changes after which a floor and its variant would crash the game together, if they do not already.
pub(crate) fn refuse_crashes(files: &Files, changes: Changes) -> Result<Changes> {
    let mut after = files.clone();
    after.apply(&changes);
    let dungeon_of = |path: &Path| Some((path.parent()?.to_owned(), FloorName::of(path)?.dungeon.to_lowercase()));
    let changed: HashSet<_> = changes.iter().filter_map(|(path, _)| dungeon_of(path)).collect();
    for folder in changed.iter().map(|(folder, _)| folder).collect::<BTreeSet<_>>() {
        // Only the changed dungeons that have a variant are read.
        let mut paths = after.list(folder).unwrap_or_default();
        let with_variant = paths.iter().filter(|path| FloorName::of(path).is_some_and(|name| name.variant));
        let at_risk: HashSet<_> =
            with_variant.filter_map(|path| dungeon_of(path)).filter(|own| changed.contains(own)).collect();
        let in_game_form = changes.iter().any(|(path, _)| has_extension(path, "txt"));
        paths.retain(|path| {
            dungeon_of(path).is_some_and(|own| at_risk.contains(&own)) && has_extension(path, "txt") == in_game_form
        });
        let identity = |crash: &Finding| (crash.file.clone(), crash.code().to_owned(), crash.subject.clone());
        let before: HashSet<_> = crashes(files, &paths).iter().map(identity).collect();
        if let Some(crash) = crashes(&after, &paths).iter().find(|crash| !before.contains(&identity(crash))) {
            let remedy = crash.remedy.as_deref().unwrap_or_default();
            return Err(Error::refused(format!("this change would cause an error: {}; {remedy}", crash.headline())));
        }
    }
    Ok(changes)
}

fn crashes(files: &Files, paths: &[PathBuf]) -> Vec<Finding> {
    let existing: Vec<_> = paths.iter().filter(|path| files.is_file(path)).cloned().collect();
    let entries = FolderEntry::open_in_order(files, &existing).unwrap_or_default();
    by_dungeon(&entries).iter().flat_map(|loaded| variants(&entries, loaded.name)).filter(Finding::is_error).collect()
}
