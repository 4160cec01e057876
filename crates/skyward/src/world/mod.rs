//! The stage and room files under one path, wherever they are stored.

mod entry;
pub(crate) mod naming;
pub(crate) mod storage;

use std::{
    fmt,
    path::{Path, PathBuf},
    sync::Arc,
};

pub use entry::{Address, Entry, NO_SERIAL};
use rayon::prelude::*;
use roomwright_core::{Changes, Error, Files, Result, UNREADABLE};
use storage::{Form, Stored};

use crate::{
    Actors,
    bzs::{Bzs, Layer, Tag},
    game,
};

/// One `.bzs`, and what its path says about it.
#[derive(Clone, Debug)]
pub struct StageFile {
    /// Its content.
    pub bzs: Bzs,
    pub(crate) stored: Stored,
    pub(crate) name: String,
    pub(crate) stage: String,
    pub(crate) room: Option<u8>,
    /// Whether the path names the stage; if not, `stage` is the file's own name.
    pub(crate) is_named: bool,
    /// The folder or archive that holds the whole stage.
    pub(crate) home: PathBuf,
    pub(crate) flag_index: i8,
    pub(crate) actors: Arc<Actors>,
}

impl StageFile {
    /// Its path from the folder that was opened, through any archives, with `/` between the parts.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its path as the user would type it, through any archives.
    pub fn path(&self) -> PathBuf {
        self.stored.path()
    }

    /// The stage that its path names, or else the file's own name.
    pub fn stage(&self) -> &str {
        &self.stage
    }

    /// The room that its path names; a stage file has none.
    pub fn room(&self) -> Option<u8> {
        self.room
    }

    /// The index that its saved scene flags are kept under; -1 if it has none, or that is not known.
    pub fn flag_index(&self) -> i8 {
        self.flag_index
    }

    /// Whether it is a stage's own file rather than a room's.
    pub fn is_stage_file(&self) -> bool {
        self.bzs.section(Layer::Root, Tag::STIF).is_some()
    }

    /// The entries of every section for which `wanted` holds, in file order.
    pub fn entries_where(&self, wanted: impl Fn(Layer, Tag) -> bool) -> impl Iterator<Item = Entry<'_>> {
        let sections = self.bzs.sections().filter(move |(layer, section)| wanted(*layer, section.tag));
        sections.flat_map(move |(layer, section)| self.section(layer, section.tag))
    }

    /// The entries of one section.
    pub fn section(&self, layer: Layer, tag: Tag) -> impl Iterator<Item = Entry<'_>> {
        let entries = self.bzs.section(layer, tag).into_iter().flat_map(|section| section.entries().enumerate());
        entries.map(move |(index, bytes)| Entry { file: self, address: Address { layer, tag, index }, bytes })
    }

    /// Its objects and other entries of fixed size.
    pub fn entries(&self) -> impl Iterator<Item = Entry<'_>> {
        self.entries_where(|_, tag| tag.entry_size().is_some())
    }

    /// Its objects.
    pub fn objects(&self) -> impl Iterator<Item = Entry<'_>> {
        self.entries_where(|_, tag| tag.holds_objects())
    }

    /// One entry.
    pub fn entry(&self, address: Address) -> Option<Entry<'_>> {
        let bytes = self.bzs.section(address.layer, address.tag)?.entry(address.index)?;
        Some(Entry { file: self, address, bytes })
    }
}

/// "F000 room 0", or "F000" for a stage file.
impl fmt::Display for StageFile {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.stage)?;
        self.room.iter().try_for_each(|room| write!(formatter, " room {room}"))
    }
}

/// Every stage and room file in a `.bzs`, an archive, an export or a folder of them.
#[derive(Clone, Debug)]
pub struct Stages {
    /// The files, stage by stage in path order. Change their [`bzs`](StageFile::bzs), then take the [`changes`](Self::changes).
    pub files: Vec<StageFile>,
    pub(crate) root: PathBuf,
    /// The other files in the folder.
    pub(crate) others: Vec<PathBuf>,
    pub(crate) actors: Arc<Actors>,
}

impl Stages {
    /// Reads a path with the built-in table of actors.
    pub fn open(files: &Files, path: impl AsRef<Path>) -> Result<Self> {
        Self::open_with(files, path.as_ref(), Actors::built_in())
    }

    /// Reads a path. Every file that cannot be read is reported, not only the first.
    pub fn open_with(files: &Files, path: &Path, actors: Arc<Actors>) -> Result<Self> {
        let is_folder = files.is_folder(path);
        let mut others = if is_folder { files.walk(path)? } else { vec![path.to_owned()] };
        let is_built = |path: &Path| Form::in_folder(path).is_some_and(|form| form != Form::Export);
        let mut found = take_and_read(files, &mut others, |path| !is_folder || is_built(path), &actors)?;
        // Exported text that lies beside the game's own files is only a copy of them.
        if found.is_empty() {
            found = take_and_read(files, &mut others, |path| Form::by_name(path) == Some(Form::Export), &actors)?;
        }
        if found.is_empty() {
            let remedy = "name a .bzs, a stage's _stg_l0.arc.LZ, or a folder of them";
            return Err(UNREADABLE.in_file(path, "there is no .bzs file in it").remedy(remedy).into());
        }
        let mut stages = Self { files: naming::name_all(path, found, &actors), root: path.into(), others, actors };
        stages.files.chunk_by_mut(same_stage).for_each(share_flag_index);
        Ok(stages)
    }

    /// The files of each stage.
    pub fn by_stage(&self) -> impl Iterator<Item = &[StageFile]> {
        self.files.chunk_by(same_stage)
    }

    /// The files of the stage with this name, whatever its letter case.
    pub fn stage(&self, name: &str) -> Option<&[StageFile]> {
        let first = self.files.iter().position(|file| file.stage.eq_ignore_ascii_case(name))?;
        self.files[first..].chunk_by(same_stage).next()
    }

    /// Every object.
    pub fn objects(&self) -> impl Iterator<Item = Entry<'_>> {
        self.files.iter().flat_map(StageFile::objects)
    }

    /// The files to write for what was changed. An archive keeps its other members.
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
) -> Result<Vec<(Stored, Bzs)>> {
    let read = |path: &PathBuf| if wanted(path) { storage::read(files, path, actors) } else { Ok(Vec::new()) };
    // A plain file is read in less time than it takes to hand it to another thread.
    let is_light = paths.iter().all(|path| Form::by_name(path).is_none_or(|form| form == Form::Bzs));
    let results: Vec<_> =
        if is_light { paths.iter().map(read).collect() } else { paths.par_iter().map(read).collect() };
    let (mut found, mut faults) = (Vec::with_capacity(results.len()), Vec::new());
    for (path, result) in std::mem::take(paths).into_iter().zip(results) {
        match result {
            Ok(none) if none.is_empty() => paths.push(path),
            Ok(more) => found.extend(more),
            Err(Error::Unreadable(more)) => faults.extend(more),
            Err(other) => return Err(other),
        }
    }
    if faults.is_empty() { Ok(found) } else { Err(Error::Unreadable(faults)) }
}

fn same_stage(one: &StageFile, other: &StageFile) -> bool {
    one.stage == other.stage && one.home == other.home
}

/// Only the stage file holds the index. Without it, the game's own stage of that name tells.
fn share_flag_index(stage: &mut [StageFile]) {
    let stored = stage.iter().find_map(|file| file.section(Layer::Root, Tag::STIF).next()?.integer("flagindex"));
    let index = stored.map(|index| index as i8).or_else(|| Some(game::region_of(&stage[0].stage)?.index));
    stage.iter_mut().for_each(|file| file.flag_index = index.unwrap_or(game::NO_REGION));
}
