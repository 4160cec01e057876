//! `export`, for a file or a folder.

use std::path::{Path, PathBuf};

use roomwright_core::{
    Changes, Checksum, Error, Result,
    checksum::{Comment, mark_generated},
};

use crate::{
    document::MinimapDocument,
    file::{FLOOR_LIST, FloorList, Origin, RelativeFolder, write_floor_list},
    model::EXPORT_EXTENSION,
};

/// Where a file goes: to `out` itself, or into that folder with another extension.
pub(super) fn destination(document: &MinimapDocument, path: &Path, out: &Path, extension: &str) -> PathBuf {
    let inside = match path.strip_prefix(&document.path) {
        Ok(inside) if document.is_folder => inside,
        _ if document.is_folder || document.files.names_folder(out) => Path::new(path.file_name().unwrap_or_default()),
        _ => return out.to_owned(),
    };
    out.join(inside).with_extension(extension)
}

pub(crate) fn export(document: &MinimapDocument, out: &Path) -> Result<Changes> {
    let (entries, mut changes, mut floors) = (document.entries()?, Changes::new(), FloorList::new());
    // With a mod, each floor is exported as the file that `build` will write.
    let own_path = |path: &Path| document.mods.as_ref().map_or_else(|| path.to_owned(), |mods| mods.own_path(path));
    let target = |path: &Path| destination(document, &own_path(path), out, EXPORT_EXTENSION);
    let first = target(&entries[0].path);
    let folder = RelativeFolder::between(&document.files, &first, &own_path(&entries[0].path));
    for entry in entries {
        let (file, location) = (entry.file()?, folder.location(&entry.path));
        if let Some(rule) = file.map().overrides().iter().find(|rule| !file.map().contains(rule.cell)) {
            let (path, key, cell) = (entry.path.display(), &rule.key, rule.cell);
            return Err(Error::refused(format!(
                "cannot export {path}, because the override `{key}` at {cell} is outside the grid; move or remove it"
            )));
        }
        // A copy of an export belongs to no file in the game's form.
        let origin = entry.export.is_none().then(|| Origin { location, content: file.source().clone() });
        floors.extend(origin.as_ref().map(|_| (location, Checksum::of(file.source().bytes()))));
        let text = mark_generated(file.export_from(origin.as_ref()), Comment::Hash);
        changes.create(target(&entry.path), text);
    }
    if !document.is_folder {
        return Ok(changes);
    }
    changes.create(first.with_file_name(FLOOR_LIST), write_floor_list(&floors));
    let is_beside_source = document.mods.as_ref().zip(first.parent());
    let is_beside_source = is_beside_source.is_some_and(|(mods, folder)| mods.has_floors_in(&document.files, folder));
    Ok(if is_beside_source { changes } else { changes.whole_document() })
}
