//! The stage and room files under one path.

use std::{collections::VecDeque, path::PathBuf, sync::Arc};

use rustc_hash::FxHashMap;

use super::{Actors, SectionEntry, StageFile, game, names};

/// Every stage and room file in a `.bzs`, an archive, an export or a folder of them.
#[derive(Clone, Debug)]
pub struct Stages {
    /// The files, stage by stage in path order. Edit them, then take the [`changes`](Self::changes).
    pub files: Vec<StageFile>,
    pub(crate) root: PathBuf,
    /// The other files in the folder.
    pub(crate) others: Vec<PathBuf>,
    pub(crate) actors: Arc<Actors>,
}

impl Stages {
    /// The files of each stage.
    pub fn by_stage(&self) -> impl Iterator<Item = &[StageFile]> {
        self.files.chunk_by(StageFile::is_same_stage)
    }

    /// The table of actors that the stages were opened with.
    pub fn actors(&self) -> &Actors {
        &self.actors
    }

    /// The code of a stage that is given by its code or its name. An opened stage's code comes before a name.
    pub(crate) fn code_of<'a>(&self, name: &'a str) -> &'a str {
        let (name, is_code) = (name.trim(), |file: &StageFile| file.stage.eq_ignore_ascii_case(name.trim()));
        names::stage_code(name).filter(|_| !self.files.iter().any(is_code)).unwrap_or(name)
    }

    /// The files of the stage with this code or name, ignoring letter case.
    pub fn stage(&self, name: &str) -> Option<&[StageFile]> {
        let code = self.code_of(name);
        let first = self.files.iter().position(|file| file.stage.eq_ignore_ascii_case(code))?;
        self.files[first..].chunk_by(StageFile::is_same_stage).next()
    }

    /// Whether any of the stages is one of the original game's.
    pub fn has_stage_of_game(&self) -> bool {
        self.by_stage().any(|files| game::region_of(files[0].stage()).is_some())
    }

    /// Every object.
    pub fn objects(&self) -> impl Iterator<Item = SectionEntry<'_>> {
        self.files.iter().flat_map(StageFile::objects)
    }

    /// Makes two single files comparable under any names: both get the stage and room of the file whose path names
    /// a stage.
    pub fn align_with(&mut self, other: &mut Self) {
        let ([ours], [theirs]) = (&mut self.files[..], &mut other.files[..]) else { return };
        let (from, to) = if theirs.is_named && !ours.is_named { (theirs, ours) } else { (ours, theirs) };
        (to.stage, to.room, to.flag_index) = (from.stage.clone(), from.room, from.flag_index);
    }

    /// The indices of the files, by lower-case stage name and room.
    pub(crate) fn places(&self) -> FxHashMap<(String, Option<u8>), VecDeque<usize>> {
        let mut places = FxHashMap::<_, VecDeque<_>>::default();
        for (index, file) in self.files.iter().enumerate() {
            places.entry((file.stage.to_lowercase(), file.room)).or_default().push_back(index);
        }
        places
    }

    /// Each file with its counterpart in `other`, by stage and room. A missing counterpart is `None`.
    pub(crate) fn paired_with<'a>(&'a self, other: &'a Self) -> Vec<(Option<&'a StageFile>, Option<&'a StageFile>)> {
        let mut theirs = other.places();
        let mut counterpart = |file: &StageFile| {
            Some(&other.files[theirs.get_mut(&(file.stage.to_lowercase(), file.room))?.pop_front()?])
        };
        let mut pairs: Vec<_> = self.files.iter().map(|file| (Some(file), counterpart(file))).collect();
        let mut left: Vec<usize> = theirs.into_values().flatten().collect();
        left.sort_unstable();
        pairs.extend(left.into_iter().map(|index| (None, Some(&other.files[index]))));
        pairs
    }
}
