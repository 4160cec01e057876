//! The operations that place, add and remove whole floors.

use std::{collections::HashSet, path::PathBuf};

use roomwright_core::{Changes, Error, Result};

use crate::{
    document::MinimapDocument,
    file::{FolderEntry, by_dungeon, of_dungeon},
    model::{FloorName, Minimap, panel::centre_together},
    save::{finish, save},
};

pub(super) fn centre(document: &MinimapDocument, chosen: &[&FolderEntry]) -> Result<Changes> {
    let mut edited = Vec::new();
    for floors in chosen.chunk_by(|one, other| one.floor.is_of(&other.floor.dungeon)) {
        let mut maps = floors.iter().map(|entry| entry.map().cloned()).collect::<Result<Vec<_>>>()?;
        centre_together(&mut maps.iter_mut().collect::<Vec<_>>());
        edited.extend(floors.iter().copied().zip(maps));
    }
    save(document, edited)
}

/// Places every floor of each dungeon that has a chosen floor.
pub(super) fn arrange(document: &MinimapDocument, chosen: &[&FolderEntry]) -> Result<Changes> {
    let names = chosen.iter().map(|entry| Ok(entry.require_name()?.dungeon.to_lowercase()));
    let (wanted, mut edited) = (names.collect::<Result<HashSet<_>>>()?, Vec::new());
    for loaded in
        by_dungeon(document.with_siblings()?).iter().filter(|loaded| wanted.contains(&loaded.name.to_lowercase()))
    {
        let mut dungeon = loaded.dungeon()?;
        dungeon.arrange()?;
        edited.extend(loaded.files().map(|(_, entry, _)| entry).zip(dungeon.maps().map(|(_, map)| map.clone())));
    }
    save(document, edited)
}

/// All files of an entry's dungeon.
fn siblings<'a>(document: &'a MinimapDocument, entry: &FolderEntry) -> Result<&'a [FolderEntry]> {
    Ok(of_dungeon(document.with_siblings()?, &entry.require_name()?.dungeon))
}

/// The path of a new floor beside an entry.
fn new_path(entry: &FolderEntry, name: &FloorName) -> Result<PathBuf> {
    match entry.export {
        Some(_) => Err(Error::refused("cannot add a floor to an export; `build` the export first")),
        None => Ok(entry.path.with_file_name(name.file_name())),
    }
}

pub(super) fn add_floor(document: &MinimapDocument, entry: &FolderEntry, mut map: Minimap) -> Result<Changes> {
    let next = by_dungeon(siblings(document, entry)?).first().map_or(0, |loaded| loaded.floors.len());
    let path = new_path(entry, &FloorName::new(&entry.floor.dungeon, next as u32))?;
    map.centre();
    finish(document, Changes::one(path, map.to_text()))
}

pub(super) fn add_variant(document: &MinimapDocument, entry: &FolderEntry) -> Result<Changes> {
    let is_variant = |other: &&FolderEntry| other.floor.variant && other.floor.floor == entry.floor.floor;
    if let Some(variant) = siblings(document, entry)?.iter().find(is_variant) {
        return Err(Error::refused(format!("{} exists already, and a floor has one variant", variant.path.display())));
    }
    let mut map = entry.map()?.clone();
    map.overrides.clear();
    finish(document, Changes::one(new_path(entry, &entry.floor.with_variant(true))?, entry.file()?.rewritten(&map)))
}

/// Removes floors with their variants, or only variants.
pub(super) fn remove(document: &MinimapDocument, chosen: &[&FolderEntry]) -> Result<Changes> {
    let (removed, mut changes) = (chosen.iter().map(|entry| &entry.path).collect::<HashSet<_>>(), Changes::new());
    for entry in chosen {
        let name = &entry.floor;
        // A mod replaces a floor of `Data` with an empty one, which leaves no gap.
        let leaves_gap = !name.variant && !document.mods.as_ref().is_some_and(|mods| mods.has_base(&entry.path));
        for other in siblings(document, entry)?.iter().filter(|other| other.floor.variant || !name.variant) {
            let is_next = leaves_gap && !other.floor.variant && other.floor.floor.checked_sub(1) == Some(name.floor);
            if other.floor.floor == name.floor {
                changes.remove(&other.path, &other.bytes(&document.files)?);
            } else if is_next && !removed.contains(&other.path) {
                let next = &other.floor;
                return Err(Error::refused(format!(
                    "without {name} the game would not load {next}; remove the last floor first"
                )));
            }
        }
    }
    finish(document, changes)
}
