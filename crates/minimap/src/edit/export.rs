//! `export` and `build`, for a file or a folder.

use std::path::{Path, PathBuf};

use roomwright_core::{Changes, Error, Finding, Input, Result};

use super::save::refuse_crashes;
use crate::{
    file::{
        folder::FolderEntry,
        paths::{has_extension, minimap_folder},
    },
    model::EXPORT_EXTENSION,
    records::entries,
};

/// Where an entry goes: to `out` itself, or to its own place in that folder with another ending.
fn destination(input: Input<'_>, entry: &FolderEntry, out: &Path, extension: &str) -> PathBuf {
    let inside = match entry.path.strip_prefix(input.path) {
        Ok(inside) if input.files.is_folder(input.path) => inside,
        _ if input.files.names_folder(out) => Path::new(entry.path.file_name().unwrap_or_default()),
        _ => return out.to_owned(),
    };
    out.join(inside).with_extension(extension)
}

pub(crate) fn export(input: Input<'_>, out: &Path) -> Result<Changes> {
    let mut changes = Changes::new();
    for entry in entries(input)? {
        if let Some(crash) = entry.file()?.check().into_iter().find(is_override_outside) {
            return Err(Error::Refused(format!("cannot export what could not be built again: {crash}")));
        }
        changes.write(destination(input, &entry, out, EXPORT_EXTENSION), entry.file()?.export());
    }
    Ok(changes)
}

fn is_override_outside(finding: &Finding) -> bool {
    finding.code() == "OverrideOutsideGrid"
}

pub(crate) fn build(input: Input<'_>, out: &Path) -> Result<Changes> {
    let paths = match input.files.is_folder(input.path) {
        true => input.files.list(&minimap_folder(input.files, input.path))?,
        false => vec![input.path.to_owned()],
    };
    let mut changes = Changes::new();
    for path in paths.iter().filter(|path| *path == input.path || has_extension(path, EXPORT_EXTENSION)) {
        let entry = FolderEntry::open(input.files, path)?;
        let source = entry.file()?.source();
        if entry.export.is_some() {
            changes.write(destination(input, &entry, out, "txt"), source.encode(source.text()));
        }
    }
    if changes.is_empty() {
        return Err(Error::Usage(format!(
            "{} is in the game's form already; `build` takes what `export` wrote",
            input.path.display()
        )));
    }
    refuse_crashes(input.files, changes)
}
