//! `export` and `build`, for a file or a folder.

use std::path::{Path, PathBuf};

use roomwright_core::{Changes, Error, Result};

use crate::{
    checks::OVERRIDE_OUTSIDE,
    document::MinimapDocument,
    file::{
        FolderEntry,
        paths::{has_extension, minimap_folder},
    },
    model::EXPORT_EXTENSION,
    save::refuse_crashes,
};

/// Where a file goes: to `out` itself, or into that folder with another extension.
fn destination(document: &MinimapDocument, path: &Path, out: &Path, extension: &str) -> PathBuf {
    let inside = match path.strip_prefix(&document.path) {
        Ok(inside) if document.is_folder => inside,
        _ if document.files.names_folder(out) => Path::new(path.file_name().unwrap_or_default()),
        _ => return out.to_owned(),
    };
    out.join(inside).with_extension(extension)
}

pub(crate) fn export(document: &MinimapDocument, out: &Path) -> Result<Changes> {
    let mut changes = Changes::new();
    for entry in document.entries()? {
        if let Some(crash) = entry.file()?.check().iter().find(|finding| finding.is(&OVERRIDE_OUTSIDE)) {
            return Err(Error::refused(format!("cannot export a file that could not be built again: {crash}")));
        }
        changes.create(destination(document, &entry.path, out, EXPORT_EXTENSION), entry.file()?.export());
    }
    Ok(changes)
}

pub(crate) fn build(document: &MinimapDocument, out: &Path) -> Result<Changes> {
    let MinimapDocument { files, path, .. } = document;
    let paths = if document.is_folder { files.list(&minimap_folder(files, path))? } else { vec![path.clone()] };
    let mut changes = Changes::new();
    for path in paths.iter().filter(|path| !document.is_folder || has_extension(path, EXPORT_EXTENSION)) {
        let entry = FolderEntry::open(files, path)?;
        let built = entry.file()?.source();
        if entry.export.is_some() {
            changes.create(destination(document, path, out, "txt"), built.bytes());
        }
    }
    if changes.is_empty() {
        return Err(Error::usage(format!("{} is in the game's form already; `build` needs an export", path.display())));
    }
    refuse_crashes(files, changes)
}
