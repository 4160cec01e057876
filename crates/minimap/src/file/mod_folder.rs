//! The `Mods` folder, whose files the game loads in place of those in `Data`.

use std::{
    collections::{BTreeMap, HashSet},
    path::{Path, PathBuf},
};

use roomwright_core::{Change, Changes, Error, Files, Replaces, Result};

use super::paths::{
    DATA, FLOORS, MAPS, MODS, folded_name, has_extension, is_named, minimap_folder, parent_folder, subfolder,
};
use crate::model::{EXPORT_EXTENSION, FloorName, Minimap};

/// A game's `Mods` folder, and the `Data` folder under it. Edits go to the mod, and never change `Data`.
#[derive(Clone, Debug)]
pub struct ModFolder {
    pub(crate) root: PathBuf,
    /// `Mods/Dungeon`, which need not exist yet.
    pub(crate) floors: PathBuf,
    pub(crate) data: PathBuf,
    /// `Data/Dungeon`.
    pub(crate) base_floors: PathBuf,
    /// The files in each of the two folders, by their name in lower case.
    own: BTreeMap<String, PathBuf>,
    base: BTreeMap<String, PathBuf>,
}

/// Where new minimaps go if the user names `out`: to its `Dungeon` folder if it has one or is a game's `Mods`, and
/// otherwise to `out` itself.
pub fn output_folder(files: &Files, out: &Path) -> PathBuf {
    let of_new_mod = || ModFolder::find(files, out).filter(|found| found.root == out).map(|found| found.floors);
    subfolder(files, out, FLOORS).or_else(of_new_mod).unwrap_or_else(|| out.to_owned())
}

/// The `Data` of a game's folder.
pub(crate) fn data_folder(files: &Files, game: &Path) -> Option<PathBuf> {
    let has_content = |data: &PathBuf| [FLOORS, MAPS].iter().any(|name| subfolder(files, data, name).is_some());
    subfolder(files, game, DATA).filter(has_content)
}

/// The `.txt` files of a folder that may be missing.
fn text_files(files: &Files, folder: &Path) -> BTreeMap<String, PathBuf> {
    let paths = files.list(folder).unwrap_or_default().into_iter();
    paths.filter(|path| has_extension(path, "txt")).map(|path| (folded_name(&path), path)).collect()
}

impl ModFolder {
    /// The mod that a path names: the game's folder, `Mods`, or a minimap, a map or their folder in `Mods`.
    pub fn find(files: &Files, path: &Path) -> Option<Self> {
        Self::over(files, path, None)
    }

    /// Like [`find`](Self::find), over the data that the user named, if any. That data need not be beside the mod.
    pub(crate) fn over(files: &Files, path: &Path, named_data: Option<&Path>) -> Option<Self> {
        let is_file = files.is_file(path) || !files.is_folder(path) && has_extension(path, "txt");
        let folder = if is_file { path.parent()? } else { path };
        let is_floors = is_named(files, folder, FLOORS);
        let root = if is_floors || is_named(files, folder, MAPS) {
            Some(parent_folder(folder)).filter(|root| is_named(files, root, MODS))?
        } else if is_file || !is_named(files, folder, MODS) && subfolder(files, folder, FLOORS).is_some() {
            return None;
        } else if is_named(files, folder, MODS) {
            folder.to_owned()
        } else {
            subfolder(files, folder, MODS)?
        };
        let floors = if is_floors { Some(folder.to_owned()) } else { subfolder(files, &root, FLOORS) };
        let holds = |folder: &Path, test: fn(&Path) -> bool| {
            files.list(folder).is_ok_and(|all| all.iter().any(|path| test(path)))
        };
        // A person's own folder of minimaps may be called `mods` too.
        if floors.is_none() && root == folder && holds(&root, |path| FloorName::of(path).is_some()) {
            return None;
        }
        let floors = floors.unwrap_or_else(|| root.join(FLOORS));
        let beside = data_folder(files, &parent_folder(&root));
        // The export of a game with mods has a `Mods` folder too.
        if beside.is_none() && holds(&floors, |path| has_extension(path, EXPORT_EXTENSION)) {
            return None;
        }
        let named =
            named_data.map(|named| Self::find(files, named).map_or_else(|| named.to_owned(), |other| other.data));
        let data = named.or(beside)?;
        let base_floors = minimap_folder(files, &data);
        let (own, base) = (text_files(files, &floors), text_files(files, &base_floors));
        Some(Self { root, floors, data, base_floors, own, base })
    }

    /// Whether a folder is `Mods/Dungeon` or `Data/Dungeon`.
    pub fn has_floors_in(&self, files: &Files, folder: &Path) -> bool {
        [&self.floors, &self.base_floors].iter().any(|own| files.real_path(own) == files.real_path(folder))
    }

    /// Whether a minimap is in `Data`, and the mod has one of the same name.
    pub fn replaces(&self, path: &Path) -> bool {
        self.is_base(path) && self.own.contains_key(&folded_name(path))
    }

    pub(crate) fn is_base(&self, path: &Path) -> bool {
        path.parent() == Some(&self.base_floors)
    }

    /// Whether `Data` has a file of this name, which the mod can replace but not remove.
    pub(crate) fn has_base(&self, path: &Path) -> bool {
        self.base.contains_key(&folded_name(path))
    }

    /// The file that the game loads under a path's name.
    pub(crate) fn loaded(&self, path: &Path) -> Option<&PathBuf> {
        let name = folded_name(path);
        self.own.get(&name).or_else(|| self.base.get(&name))
    }

    /// The files of both folders, except for those that the mod replaces.
    pub(crate) fn floor_files(&self) -> Vec<PathBuf> {
        self.base.values().filter(|path| !self.replaces(path)).chain(self.own.values()).cloned().collect()
    }

    /// Where an edit of a file is saved.
    pub(crate) fn own_path(&self, path: &Path) -> PathBuf {
        match path.file_name().filter(|_| self.is_base(path)) {
            Some(name) => self.floors.join(name),
            None => path.to_owned(),
        }
    }

    /// The files as if the mod had a copy of each minimap that it does not replace.
    pub(crate) fn with_copies(&self, files: &Files) -> Result<Files> {
        let mut copied = files.clone();
        for path in self.base.values().filter(|path| !self.replaces(path)) {
            copied.put(self.own_path(path), Some(files.read(path)?.into()));
        }
        Ok(copied)
    }

    /// Turns changes to the files of [`with_copies`](Self::with_copies) into changes to the real files.
    pub(crate) fn without_copies(&self, files: &Files, changes: Changes) -> Result<Changes> {
        let removed = changes.iter().filter(|(_, change)| change.content.is_none());
        let removed: HashSet<String> = removed.map(|(path, _)| folded_name(path)).collect();
        let mut real = Vec::new();
        for (path, mut change) in changes {
            let name = folded_name(&path);
            if let Some(base) = self.base.get(&name).filter(|_| path.parent() == Some(&self.floors)) {
                if change.content.is_none() {
                    change.content = Some(empty_floor(base, &removed)?);
                }
                if !self.own.contains_key(&name) {
                    if change.bytes() == Some(&files.read(base)?) {
                        continue;
                    }
                    change = Change { replaces: Replaces::Generated, ..change };
                }
            }
            real.push((path, change));
        }
        Ok(real.into_iter().collect())
    }
}

/// What hides a floor of `Data`. `removed` has the names of all files that are removed with it.
fn empty_floor(base: &Path, removed: &HashSet<String>) -> Result<Vec<u8>> {
    let keeps_floor = |name: FloorName| !removed.contains(&name.with_variant(false).file_name().to_lowercase());
    if FloorName::of(base).is_some_and(keeps_floor) {
        let base = base.display();
        return Err(Error::refused(format!(
            "a mod cannot remove {base}; edit the variant, or replace the dialog that selects it"
        )));
    }
    Ok(Minimap::default().to_text().into())
}
