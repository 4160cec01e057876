//! `export` and `build` of files, archives and folders.
//!
//! An archive's other members are not text, and different packers give different bytes. So an archive exports to a
//! folder with a copy of the archive and the text of each `.bzs`. `build` replaces only the members that differ.

use std::{
    collections::BTreeMap,
    ffi::OsString,
    path::{Path, PathBuf},
};

use rayon::prelude::*;
use roomwright_core::{Changes, Error, Files, Result, UNREADABLE};

use super::{
    file_names::{EXPORT_ENDING, has_name, without_ending},
    storage,
    text::{export, read::build_bytes},
    yaml,
};
use crate::model::{Actors, Bzs, FileForm, Stages, inner_path};

/// The name of the archive's copy in its export.
pub const ORIGINAL: &str = "archive.original";
/// The suffix of the folder that an archive exports to.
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
    /// Exports each file as text under `out`, with copies of the other files that `build` needs.
    pub fn export(&self, files: &Files, out: &Path) -> Result<Changes> {
        let texts: Vec<String> = self.files.par_iter().map(|file| export(&file.bzs, &self.actors)).collect();
        let mut changes = Changes::new();
        for (file, text) in self.files.iter().zip(texts) {
            let stored = &file.stored;
            if !yaml::is_within_limits(&text) {
                return Err(Error::refused(format!("the text of {} would be too large to build", file.name())));
            }
            let (place, is_alone) = (relocated(&stored.file, &self.root, out), stored.file == self.root);
            match stored.form {
                FileForm::Export => {
                    return Err(Error::usage(format!("{} is already exported text", stored.file.display())));
                }
                FileForm::Bzs if is_alone => changes.create(place, text),
                FileForm::Bzs => changes.create(with_ending(&place, TEXT_ENDING), text),
                FileForm::Archive => {
                    let folder = if is_alone { place } else { with_ending(&place, ARCHIVE_ENDING) };
                    if changes.get(folder.join(ORIGINAL)).is_none() {
                        changes.create(folder.join(ORIGINAL), files.read(&stored.file)?);
                    }
                    changes.create(with_ending(&inner_path(&folder, &stored.members), TEXT_ENDING), text);
                }
            }
        }
        for path in &self.others {
            // An earlier export in the folder must not overwrite the new export.
            let place = relocated(path, &self.root, out);
            if changes.get(&place).is_none() {
                changes.create(place, files.read(path)?);
            }
        }
        Ok(changes)
    }
}

/// Builds the game's files from an export, under `out`.
pub fn build_tree(files: &Files, root: &Path, out: &Path, actors: &Actors) -> Result<Changes> {
    if !files.is_folder(root) {
        if FileForm::by_content(&files.read_start(root, 16)?).is_some() {
            return Err(Error::usage(format!("{} is already built; `export` converts it to text", root.display())));
        }
        if FileForm::by_name(out) == Some(FileForm::Archive) {
            let remedy = format!("to make an archive, build the folder that holds {ORIGINAL}");
            return Err(Error::usage(format!("{} is the text of one .bzs; {remedy}", root.display())));
        }
        return Ok(Changes::one(out, build_file(files, root, actors)?));
    }
    let paths = files.walk(root)?;
    let is_text = |path: &Path| FileForm::by_name(path) == Some(FileForm::Export);
    if !paths.iter().any(|path| is_text(path)) {
        return Err(Error::usage(format!(
            "{} contains no {EXPORT_ENDING} file; `export` writes such files",
            root.display()
        )));
    }
    let originals = paths.iter().filter(|path| has_name(path, ORIGINAL));
    let mut archives: BTreeMap<&Path, (&Path, Vec<&Path>)> =
        originals.filter_map(|original| Some((original.parent()?, (original.as_path(), Vec::new())))).collect();
    let mut loose = Vec::new();
    for path in &paths {
        match path.ancestors().find(|folder| archives.contains_key(folder)).and_then(|own| archives.get_mut(own)) {
            Some((_, texts)) => texts.extend(is_text(path).then_some(path.as_path())),
            None => loose.push(path),
        }
    }
    let is_archive_text = |path: &&Path| {
        path.file_name()
            .and_then(|name| without_ending(name.to_str()?, ARCHIVE_ENDING))
            .is_some_and(|name| FileForm::by_name(name.as_ref()).is_some())
    };
    if let Some(folder) =
        loose.iter().find_map(|path| path.ancestors().take_while(|own| *own != root).find(is_archive_text))
    {
        let remedy = "copy the stage's archive into the folder under that name";
        return Err(UNREADABLE
            .in_file(folder, format!("this archive's export lacks {ORIGINAL}"))
            .remedy(remedy)
            .into());
    }
    let (texts, others): (Vec<_>, Vec<_>) = loose.into_iter().partition(|path| is_text(path));
    let others = others.into_par_iter().map(|path| Ok((relocated(path, root, out), files.read(path)?)));
    let built_place =
        |path: &Path| if path == root { out.into() } else { relocated(path, root, out).with_extension("") };
    let texts = texts.into_par_iter().map(|path| Ok((built_place(path), build_file(files, path, actors)?)));
    let archives = archives
        .into_par_iter()
        .map(|(folder, (original, texts))| Ok((built_place(folder), build_archive(files, original, &texts, actors)?)));
    // Built files come last, so that they replace older copies that lie beside their text.
    let built: Vec<Result<(PathBuf, Vec<u8>)>> = others.chain(texts).chain(archives).collect();
    let mut changes = Changes::new();
    built.into_iter().try_for_each(|file| file.map(|(path, bytes)| changes.create(path, bytes)))?;
    Ok(changes)
}

fn build_file(files: &Files, path: &Path, actors: &Actors) -> Result<Vec<u8>> {
    build_bytes(&files.text(path)?, actors)
}

fn build_archive(files: &Files, original: &Path, texts: &[&Path], actors: &Actors) -> Result<Vec<u8>> {
    let (folder, bytes) = (original.parent().unwrap_or(original), files.read(original)?);
    let mut texts = texts.to_vec();
    let mut changes = Vec::new();
    storage::map_members(original, &bytes, |members, stored| {
        let usual = with_ending(&inner_path(folder, &members), TEXT_ENDING);
        let own = texts.iter().position(|text| text.as_os_str().eq_ignore_ascii_case(&usual));
        let path = own.map_or(usual.as_path(), |own| texts.remove(own));
        // Most texts are unedited, and exporting a file again to compare is much faster than parsing its text.
        let text = files.text(path)?;
        if !Bzs::read(stored).is_ok_and(|bzs| export(&bzs, actors) == text.text()) {
            changes.push((members, Some(build_bytes(&text, actors)?)));
        }
        Ok(())
    })?;
    if let Some(stray) = texts.first() {
        return Err(Error::refused(format!("{} matches no archive member; move it elsewhere", stray.display())));
    }
    storage::repack(original, &bytes, &changes)
}
