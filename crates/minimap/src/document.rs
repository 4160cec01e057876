//! What a path stands for: a minimap, a folder of minimaps or a `.map`, and the game's data around it.

use std::{
    path::{Path, PathBuf},
    sync::OnceLock,
};

use roomwright_core::{Error, Files, Result};

use crate::{
    file::{
        DungeonFiles, FolderEntry, ModFolder, by_dungeon,
        paths::{has_extension, minimap_folder},
    },
    game::{GameData, MAP_EXTENSION},
    model::{Dungeon, FloorName},
};

/// A minimap's file or folder, or one of the game's maps. Each part is parsed once, when a verb first needs it.
pub struct MinimapDocument {
    pub(crate) files: Files,
    pub(crate) path: PathBuf,
    pub(crate) is_folder: bool,
    pub(crate) is_map: bool,
    /// The `Data` folder, if the user named it.
    pub(crate) data_path: Option<PathBuf>,
    /// The mod that is loaded over the data, and that edits go to.
    pub(crate) mods: Option<ModFolder>,
    entries: OnceLock<Vec<FolderEntry>>,
    siblings: OnceLock<Vec<FolderEntry>>,
    data: OnceLock<Option<GameData>>,
}

impl MinimapDocument {
    pub(crate) fn new(files: &Files, path: &Path, data_path: Option<PathBuf>) -> Self {
        let (entries, siblings, data) = Default::default();
        let is_folder = files.is_folder(path);
        let is_map = !is_folder && has_extension(path, MAP_EXTENSION);
        let (mut mods, mut path) = (ModFolder::over(files, path, data_path.as_deref()), path.to_owned());
        // A minimap of `Data` is seen through the mod only if the user named the game's folder as its data.
        if let Some(named) = data_path.as_deref().filter(|_| mods.is_none()) {
            mods =
                ModFolder::find(files, named).filter(|found| found.has_floors_in(files, &minimap_folder(files, &path)));
            if let Some(loaded) = mods.as_ref().and_then(|mods| mods.loaded(&path)) {
                path.clone_from(loaded);
            }
        }
        Self { files: files.clone(), path, is_folder, is_map, data_path, mods, entries, siblings, data }
    }

    /// The files that may be minimaps, for a minimap's file or a folder.
    fn floor_files(&self, path: &Path) -> Result<Vec<PathBuf>> {
        match self.mods.as_ref().filter(|_| self.is_folder || self.is_map || has_extension(path, "txt")) {
            Some(mods) => Ok(mods.floor_files()),
            None => self.files.list(&minimap_folder(&self.files, path)),
        }
    }

    /// The file, or the minimaps of the folder.
    pub(crate) fn entries(&self) -> Result<&[FolderEntry]> {
        self.require_minimaps()?;
        let Self { files, path, .. } = self;
        let read = || match self.is_folder {
            true => FolderEntry::open_all(files, path, self.floor_files(path)?),
            false => Ok(vec![FolderEntry::open(files, path)?]),
        };
        Ok(cached(&self.entries, read)?)
    }

    pub(crate) fn require_minimaps(&self) -> Result<()> {
        if !self.is_map {
            return Ok(());
        }
        let path = self.path.display();
        Err(Error::usage(format!(
            "{path} is one of the game's maps, which only `check`, `draw`, `list`, `diff` and `derive` take; \
            name a minimap or the game's folder"
        )))
    }

    /// The floor in the file's name, or the floor that the map names; `None` for a folder.
    pub(crate) fn floor_name(&self) -> Option<FloorName> {
        if !self.is_map {
            return FloorName::of(&self.path).filter(|_| !self.is_folder);
        }
        let data = self.data().ok()??;
        data.maps[data.index_of(&self.path).ok()?].floor().map(|(dungeon, floor)| FloorName::new(dungeon, floor))
    }

    /// The entries, together with the other files of their dungeons. For a map, those of its dungeon, if there are any.
    pub(crate) fn with_siblings(&self) -> Result<&[FolderEntry]> {
        let Self { files, path, .. } = self;
        let name = self.floor_name().filter(|_| files.is_file(path));
        if self.is_map {
            let Some(name) = name else { return Ok(&[]) };
            let mut paths = self.floor_files(self.require_data()?.root()).unwrap_or_default();
            paths.retain(|path| {
                has_extension(path, "txt") && FloorName::of(path).is_some_and(|own| own.is_of(&name.dungeon))
            });
            return Ok(cached(&self.siblings, || FolderEntry::open_in_order(files, &paths))?);
        }
        let Some(name) = name else { return self.entries() };
        Ok(cached(&self.siblings, || FolderEntry::open_dungeon(files, path, &name.dungeon, self.floor_files(path)?))?)
    }

    /// The game's data, from `data_path` or else from around the path.
    pub(crate) fn data(&self) -> Result<Option<&GameData>> {
        let read = || match (&self.mods, &self.data_path) {
            (Some(mods), named) => {
                named.iter().try_for_each(|path| GameData::require_path(&self.files, path))?;
                GameData::of_mod(&self.files, mods)
            }
            (None, Some(path)) if !self.is_map => GameData::require(&self.files, path).map(Some),
            (None, _) => GameData::find(&self.files, &self.path),
        };
        Ok(cached(&self.data, read)?.as_ref())
    }

    pub(crate) fn require_data(&self) -> Result<&GameData> {
        self.data()?.ok_or_else(|| GameData::not_found(&self.path))
    }

    /// The indexes of the maps that the path stands for: itself, those of its floor, or those of every dungeon.
    pub(crate) fn maps(&self) -> Result<Vec<usize>> {
        let data = self.require_data()?;
        if self.is_map {
            return Ok(vec![data.index_of(&self.path)?]);
        } else if self.is_folder {
            return Ok(data.all_dungeons().flat_map(|dungeon| dungeon.maps(None)).collect());
        }
        let name = self.entries()?[0].require_name()?;
        Ok(data.dungeon(&name.dungeon).map(|dungeon| dungeon.maps(Some(name.floor))).unwrap_or_default())
    }

    pub(crate) fn dungeons(&self) -> Result<Vec<Dungeon>> {
        self.require_minimaps()?;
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
