//! What a path stands for: a minimap or a folder of minimaps, and the game's data around it.

use std::{
    path::{Path, PathBuf},
    sync::OnceLock,
};

use roomwright_core::{Files, Result};

use crate::{
    file::{DungeonFiles, FolderEntry, by_dungeon},
    game::GameData,
    model::{Dungeon, FloorName},
};

/// A minimap's file or folder. Each part is parsed once, when a verb first needs it.
pub struct MinimapDocument {
    pub(crate) files: Files,
    pub(crate) path: PathBuf,
    pub(crate) is_folder: bool,
    /// The `Data` folder, if the user named it.
    pub(crate) data_path: Option<PathBuf>,
    entries: OnceLock<Vec<FolderEntry>>,
    siblings: OnceLock<Vec<FolderEntry>>,
    data: OnceLock<Option<GameData>>,
}

impl MinimapDocument {
    pub(crate) fn new(files: &Files, path: &Path, data_path: Option<PathBuf>) -> Self {
        let (entries, siblings, data) = Default::default();
        let is_folder = files.is_folder(path);
        Self { files: files.clone(), path: path.into(), is_folder, data_path, entries, siblings, data }
    }

    /// The file, or the minimaps of the folder.
    pub(crate) fn entries(&self) -> Result<&[FolderEntry]> {
        Ok(cached(&self.entries, || FolderEntry::open_all(&self.files, &self.path))?)
    }

    /// The floor in the file's name; `None` for a folder.
    pub(crate) fn floor_name(&self) -> Option<FloorName> {
        FloorName::of(&self.path).filter(|_| !self.is_folder)
    }

    /// The entries, together with the other files of their dungeons.
    pub(crate) fn with_siblings(&self) -> Result<&[FolderEntry]> {
        let Some(name) = self.floor_name().filter(|_| self.files.is_file(&self.path)) else { return self.entries() };
        Ok(cached(&self.siblings, || FolderEntry::open_dungeon(&self.files, &self.path, &name.dungeon))?)
    }

    /// The game's data, from `data_path` or else from around the path.
    pub(crate) fn data(&self) -> Result<Option<&GameData>> {
        let read = || match &self.data_path {
            Some(path) => GameData::require(&self.files, path).map(Some),
            None => GameData::find(&self.files, &self.path),
        };
        Ok(cached(&self.data, read)?.as_ref())
    }

    pub(crate) fn dungeons(&self) -> Result<Vec<Dungeon>> {
        let entries = self.with_siblings()?;
        let mut loaded = by_dungeon(entries);
        let named = entries.iter().find(|entry| !self.is_folder && entry.path == self.path);
        if let Some(entry) = named.filter(|entry| !loaded.iter().any(|dungeon| dungeon.loads(entry))) {
            return Ok(vec![entry.alone()?]);
        }
        loaded.retain(|dungeon| !dungeon.floors.is_empty());
        loaded.iter().map(DungeonFiles::dungeon).collect()
    }
}

fn cached<T>(cache: &OnceLock<T>, read: impl FnOnce() -> Result<T>) -> Result<&T> {
    cache.get().map_or_else(|| read().map(|value| cache.get_or_init(|| value)), Ok)
}

/// The dungeons of a folder as the game loads them, or the dungeon that a file belongs to.
///
/// If the path names a file that the game would not load, the result is a dungeon with only that floor.
pub fn read_dungeons(files: &Files, path: &Path) -> Result<Vec<Dungeon>> {
    MinimapDocument::new(files, path, None).dungeons()
}
