//! Which files are the game's maps and script.

use std::{
    collections::HashSet,
    path::{Path, PathBuf},
};

use roomwright_core::{Files, Result};

use crate::file::{
    ModFolder,
    paths::{DATA, FLOORS, MAPS, folded_name, has_extension, minimap_folder, parent_folder, subfolder},
};

pub(crate) const SCRIPT: &str = "scripts.zScript";
pub(crate) const MAP_EXTENSION: &str = "map";

#[derive(Default)]
pub(super) struct DataFiles {
    /// The folder in which the minimaps are found.
    pub root: PathBuf,
    pub maps: Vec<PathBuf>,
    /// The game's script, and then the mod's.
    pub scripts: Vec<PathBuf>,
}

pub(crate) fn script_in(files: &Files, folder: &Path) -> Option<PathBuf> {
    files.list(folder).ok()?.into_iter().find(|path| is_script(path))
}

fn is_script(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.eq_ignore_ascii_case(SCRIPT))
}

impl DataFiles {
    /// The files in or beside a path, without any mod.
    pub fn around(files: &Files, path: &Path) -> Result<Option<Self>> {
        let start = minimap_folder(files, path);
        let has_maps =
            files.list(&start).is_ok_and(|paths| paths.iter().any(|path| has_extension(path, MAP_EXTENSION)));
        let roots = [Some(start.clone()), subfolder(files, &start, DATA), Some(parent_folder(&start))];
        let (folder, root) =
            match roots.into_iter().flatten().find_map(|root| Some((subfolder(files, &root, MAPS)?, root))) {
                _ if has_maps => (start.clone(), parent_folder(&start)),
                Some(found) => found,
                None => return Ok(None),
            };
        let mut maps = files.list(&folder)?;
        let script = maps.iter().find(|path| is_script(path)).cloned().or_else(|| script_in(files, &root));
        let is_flat = subfolder(files, &root, FLOORS).is_none() && maps.iter().any(|path| has_extension(path, "txt"));
        maps.retain(|path| has_extension(path, MAP_EXTENSION));
        Ok(Some(Self { root: if is_flat { folder } else { root }, maps, scripts: Vec::from_iter(script) }))
    }

    /// A mod's maps replace the game's by name, and its script is loaded after the game's.
    pub fn with_mod(files: &Files, mods: &ModFolder) -> Result<Option<Self>> {
        let mut own = subfolder(files, &mods.root, MAPS).map_or(Ok(Vec::new()), |folder| files.list(&folder))?;
        own.retain(|path| has_extension(path, MAP_EXTENSION));
        let base = Self::around(files, &mods.data)?.or_else(|| {
            (!own.is_empty()).then(|| Self { scripts: Vec::from_iter(script_in(files, &mods.data)), ..Self::default() })
        });
        let Some(Self { mut maps, mut scripts, .. }) = base else { return Ok(None) };
        let replaced: HashSet<String> = own.iter().map(|path| folded_name(path)).collect();
        maps.retain(|path| !replaced.contains(&folded_name(path)));
        maps.extend(own);
        maps.sort_by(|one, other| one.file_name().cmp(&other.file_name()));
        // Without the game's script, the mod's must not be taken for all rules.
        scripts.extend(script_in(files, &mods.root).filter(|_| !scripts.is_empty()));
        Ok(Some(Self { root: mods.root.clone(), maps, scripts }))
    }
}
