//! Opens the stage files under a path.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use rayon::prelude::*;
use roomwright_core::{Changes, Error, Files, Result, UNREADABLE};

use super::{stage_names::name_all, storage};
use crate::model::{Actors, FileForm, Stages, StoredBzs};

impl Stages {
    /// Reads a path with the built-in table of actors.
    pub fn open(files: &Files, path: impl AsRef<Path>) -> Result<Self> {
        Self::open_with(files, path.as_ref(), Actors::built_in())
    }

    /// Reads a path. The error names every file that cannot be parsed, not only the first.
    pub fn open_with(files: &Files, path: &Path, actors: Arc<Actors>) -> Result<Self> {
        let is_folder = files.is_folder(path);
        let mut others = if is_folder { files.walk(path)? } else { vec![path.to_owned()] };
        let is_built = |path: &Path| FileForm::in_folder(path).is_some_and(|form| form != FileForm::Export);
        let mut found = take_and_read(files, &mut others, |path| !is_folder || is_built(path), &actors)?;
        // Exported text beside the game's files is only a copy of them.
        if found.is_empty() {
            found =
                take_and_read(files, &mut others, |path| FileForm::by_name(path) == Some(FileForm::Export), &actors)?;
        }
        if found.is_empty() {
            let remedy = "name a .bzs, a stage's _stg_l0.arc.LZ, or a folder of them";
            return Err(UNREADABLE.in_file(path, "no .bzs file was found here").remedy(remedy).into());
        }
        Ok(Self { files: name_all(files, path, found, &actors), root: path.into(), others, actors })
    }

    /// The files to write after an edit. An archive keeps its other members.
    pub fn changes(&self, files: &Files) -> Result<Changes> {
        storage::changes(files, &self.files, &Default::default())
    }
}

/// Reads the wanted paths, and leaves in `paths` those that gave no `.bzs`.
fn take_and_read(
    files: &Files,
    paths: &mut Vec<PathBuf>,
    wanted: impl Fn(&Path) -> bool + Sync,
    actors: &Actors,
) -> Result<Vec<StoredBzs>> {
    let read = |path: &PathBuf| if wanted(path) { storage::read(files, path, actors) } else { Ok(Vec::new()) };
    // A plain file is read in less time than it takes to hand it to another thread.
    let is_light = paths.iter().all(|path| FileForm::by_name(path).is_none_or(|form| form == FileForm::Bzs));
    let results: Vec<_> =
        if is_light { paths.iter().map(read).collect() } else { paths.par_iter().map(read).collect() };
    let (mut found, mut errors) = (Vec::with_capacity(results.len()), Vec::new());
    for (path, result) in std::mem::take(paths).into_iter().zip(results) {
        match result {
            Ok(none) if none.is_empty() => paths.push(path),
            Ok(more) => found.extend(more),
            Err(Error::Unreadable(more)) => errors.extend(more),
            Err(other) => return Err(other),
        }
    }
    if errors.is_empty() { Ok(found) } else { Err(Error::Unreadable(errors)) }
}
