//! `export` and `build` of files, archives and folders.
//!
//! An archive's other members are no text, and packing has no one result. So an archive exports to a folder that holds
//! the archive itself beside the text of each `.bzs`, and `build` puts into it only those that differ.

use std::{
    ffi::OsString,
    path::{Path, PathBuf},
};

use rayon::prelude::*;
use roomwright_core::{Changes, Error, Files, Result};

use super::{ENDING, build, export};
use crate::{
    Actors, Stages,
    world::storage::{self, Form},
};

/// The archive, in its export.
const ORIGINAL: &str = "archive.original";
/// After an archive's name, for the folder that it exports to.
const ARCHIVE_ENDING: &str = ".export";
const TEXT_ENDING: &str = ".yaml";

fn with_ending(path: &Path, ending: &str) -> PathBuf {
    let mut name = OsString::from(path);
    name.push(ending);
    name.into()
}

fn relocated(path: &Path, from: &Path, to: &Path) -> PathBuf {
    path.strip_prefix(from)
        .ok()
        .filter(|inside| !inside.as_os_str().is_empty())
        .map_or(to.into(), |inside| to.join(inside))
}

impl Stages {
    /// The text of each file at `out`, with everything else that building them again needs.
    pub fn export(&self, files: &Files, out: &Path) -> Result<Changes> {
        let texts: Vec<String> = self.files.par_iter().map(|file| export(&file.bzs, &self.actors)).collect();
        let mut changes = Changes::new();
        for (file, text) in self.files.iter().zip(texts) {
            let stored = &file.stored;
            let (place, is_alone) = (relocated(&stored.file, &self.root, out), stored.file == self.root);
            match stored.form {
                Form::Export => {
                    return Err(Error::Usage(format!("{} is exported text already", stored.file.display())));
                }
                Form::Bzs if is_alone => changes.write(place, text),
                Form::Bzs => changes.write(with_ending(&place, TEXT_ENDING), text),
                Form::Archive => {
                    let folder = if is_alone { place } else { with_ending(&place, ARCHIVE_ENDING) };
                    if changes.get(folder.join(ORIGINAL)).is_none() {
                        changes.write(folder.join(ORIGINAL), files.read(&stored.file)?);
                    }
                    changes.write(with_ending(&storage::inner_path(&folder, &stored.members), TEXT_ENDING), text);
                }
            }
        }
        for path in &self.others {
            // An earlier export in the folder must not take the new one's place.
            let place = relocated(path, &self.root, out);
            if changes.get(&place).is_none() {
                changes.write(place, files.read(path)?);
            }
        }
        Ok(changes)
    }
}

/// The game's own form of an export, at `out`.
pub fn build_tree(files: &Files, root: &Path, out: &Path, actors: &Actors) -> Result<Changes> {
    if !files.is_folder(root) {
        if Form::by_content(&files.read_start(root, 16)?).is_some() {
            return Err(Error::Usage(format!("{} is built already; `export` makes text of it", root.display())));
        }
        return Ok(Changes::one(out, build_file(files, root, actors)?));
    }
    let paths = files.walk(root)?;
    let archives: Vec<&Path> =
        paths.iter().filter(|path| path.ends_with(ORIGINAL)).filter_map(|path| path.parent()).collect();
    let is_text = |path: &Path| Form::by_name(path) == Some(Form::Export);
    if !paths.iter().any(|path| is_text(path)) {
        return Err(Error::Usage(format!("{} holds no {ENDING} file; `export` writes those", root.display())));
    }
    let built = paths.par_iter().map(|path| {
        let place = relocated(path, root, out);
        Ok(match archives.iter().find(|folder| path.starts_with(folder)) {
            Some(&folder) if path.ends_with(ORIGINAL) => {
                let texts = paths.iter().filter(|text| text.starts_with(folder) && is_text(text));
                let place = if folder == root { out.into() } else { relocated(folder, root, out).with_extension("") };
                Some((place, build_archive(files, folder, texts.collect(), actors)?))
            }
            Some(_) => None,
            None if is_text(path) => Some((place.with_extension(""), build_file(files, path, actors)?)),
            None => Some((place, files.read(path)?)),
        })
    });
    let mut changes = Changes::new();
    for result in built.collect::<Vec<Result<_>>>() {
        result?.into_iter().for_each(|(path, bytes)| changes.write(path, bytes));
    }
    Ok(changes)
}

fn build_file(files: &Files, path: &Path, actors: &Actors) -> Result<Vec<u8>> {
    Ok(build(&files.text(path)?, actors)?.to_bytes())
}

fn build_archive(files: &Files, folder: &Path, texts: Vec<&PathBuf>, actors: &Actors) -> Result<Vec<u8>> {
    let original = folder.join(ORIGINAL);
    let bytes = files.read(&original)?;
    let members = storage::members(&original, &bytes)?.into_iter().map(|(members, _)| members);
    let members: Vec<_> =
        members.map(|own| (with_ending(&storage::inner_path(folder, &own), TEXT_ENDING), own)).collect();
    if let Some(stray) = texts.iter().find(|&&text| !members.iter().any(|(path, _)| path == text)) {
        return Err(Error::Refused(format!("{} is of no member of the archive; move it away", stray.display())));
    }
    let changes = members.into_iter().map(|(path, members)| Ok((members, Some(build_file(files, &path, actors)?))));
    storage::repack(&original, bytes, &changes.collect::<Result<Vec<_>>>()?)
}
