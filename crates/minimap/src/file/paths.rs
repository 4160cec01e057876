//! Paths in the game's folders. The game runs on Windows, so letter case does not matter.

use std::path::{Path, PathBuf};

use roomwright_core::Files;

pub(crate) const DATA: &str = "Data";
pub(crate) const MODS: &str = "Mods";
/// The folder of minimaps in `Data` and in `Mods`.
pub(crate) const FLOORS: &str = "Dungeon";
pub(crate) const MAPS: &str = "Maps";

pub(crate) fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
}

/// The user may have typed a name in another letter case than its folder has it.
pub(crate) fn has_same_name(one: &Path, other: &Path) -> bool {
    folded_name(one) == folded_name(other)
}

pub(crate) fn folded_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().to_lowercase()
}

pub(crate) fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

/// The parent folder, also for `.` and for the empty path.
pub(crate) fn parent_folder(folder: &Path) -> PathBuf {
    folder.file_name().and(folder.parent()).map_or_else(|| folder.join(".."), Path::to_owned)
}

/// Whether a folder has this name, also if it is given as `.`.
pub(crate) fn is_named(files: &Files, folder: &Path, name: &str) -> bool {
    let real = folder.file_name().is_none().then(|| files.real_path(folder));
    real.as_deref().unwrap_or(folder).file_name().is_some_and(|own| own.eq_ignore_ascii_case(name))
}

/// A subfolder with this name, as written or in lower or upper case.
pub(crate) fn subfolder(files: &Files, folder: &Path, name: &str) -> Option<PathBuf> {
    let spellings = [name.to_owned(), name.to_lowercase(), name.to_uppercase()];
    spellings.into_iter().map(|name| folder.join(name)).find(|path| files.is_folder(path))
}

/// The folder that holds the minimaps, given a minimap, that folder, a `Data` folder or the game's.
pub(crate) fn minimap_folder(files: &Files, path: &Path) -> PathBuf {
    if !files.is_folder(path) {
        return path.parent().unwrap_or(path).to_owned();
    }
    let inside = |name| subfolder(files, &subfolder(files, path, name)?, FLOORS);
    subfolder(files, path, FLOORS).or_else(|| inside(DATA)).or_else(|| inside(MODS)).unwrap_or_else(|| path.to_owned())
}
