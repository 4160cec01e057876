//! `export` and `build` of files, archives and folders.
//!
//! An archive's other members are no text, and packing has no one result. So an archive exports to a folder that holds
//! the archive itself beside the text of each `.bzs`, and `build` puts into it only those that differ.

use std::{
    collections::BTreeMap,
    ffi::OsString,
    path::{Path, PathBuf},
};

use rayon::prelude::*;
use roomwright_core::{Change, Changes, Error, Files, Result, UNREADABLE};

use super::{ENDING, build, export};
use crate::{
    Actors, Bzs, Stages,
    spelling::without_ending,
    world::storage::{self, Form},
    yaml,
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
            if !yaml::is_within_limits(&text) {
                return Err(Error::Refused(format!(
                    "the text of {} would be too large to build",
                    file.path().display()
                )));
            }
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
        if Form::by_name(out) == Some(Form::Archive) {
            let remedy = format!("to make an archive, build the folder that holds {ORIGINAL}");
            return Err(Error::Usage(format!("{} is the text of one .bzs; {remedy}", root.display())));
        }
        return Ok(Changes::one(out, build_file(files, root, actors)?));
    }
    let paths = files.walk(root)?;
    let is_text = |path: &Path| Form::by_name(path) == Some(Form::Export);
    if !paths.iter().any(|path| is_text(path)) {
        return Err(Error::Usage(format!("{} holds no {ENDING} file; `export` writes those", root.display())));
    }
    let originals = paths.iter().filter(|path| storage::is_called(path, ORIGINAL));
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
            .is_some_and(|name| Form::by_name(name.as_ref()).is_some())
    };
    if let Some(folder) =
        loose.iter().find_map(|path| path.ancestors().take_while(|own| *own != root).find(is_archive_text))
    {
        let remedy = "copy the stage's archive there under that name";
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
    // What is built comes last, and so takes the place of an older file beside its text.
    let built: Vec<Result<(PathBuf, Vec<u8>)>> = others.chain(texts).chain(archives).collect();
    built.into_iter().map(|file| file.map(|(path, bytes)| (path, Change::Write(bytes)))).collect()
}

fn build_file(files: &Files, path: &Path, actors: &Actors) -> Result<Vec<u8>> {
    Ok(build(&files.text(path)?, actors)?.to_bytes())
}

fn build_archive(files: &Files, original: &Path, texts: &[&Path], actors: &Actors) -> Result<Vec<u8>> {
    let (folder, bytes) = (original.parent().unwrap_or(original), files.read(original)?);
    let mut texts = texts.to_vec();
    let mut changes = Vec::new();
    for (members, stored) in storage::members(original, &bytes)? {
        let usual = with_ending(&storage::inner_path(folder, &members), TEXT_ENDING);
        let own = texts.iter().position(|text| text.as_os_str().eq_ignore_ascii_case(&usual));
        let path = own.map_or(usual.as_path(), |own| texts.remove(own));
        // Few of a game's texts are edited, and writing one is much quicker than reading it.
        let text = files.text(path)?;
        if !Bzs::read(&stored).is_ok_and(|bzs| export(&bzs, actors) == text.text()) {
            changes.push((members, Some(build(&text, actors)?.to_bytes())));
        }
    }
    if let Some(stray) = texts.first() {
        return Err(Error::Refused(format!("{} is of no member of the archive; move it away", stray.display())));
    }
    storage::repack(original, bytes, &changes)
}
