//! Finds and reads the event scripts that belong to some stages.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use roomwright_core::{Error, Files, Result, UNREADABLE};
use rustc_hash::FxHashSet;

use super::{
    file_names::{absolute, ends_with},
    msbf, storage,
};
use crate::model::{FileForm, Stages, game, inner_path, script::Script};

const ENDING: &str = ".msbf";
/// The game has 80 scripts of 330 kB in all.
const MAX_SCRIPTS: usize = 2048;
const MAX_TOTAL_BYTES: usize = 8 << 20;
/// The limit on the steps of following every label of every script.
const MAX_STEPS: usize = 4_000_000;

/// A script, and where it was read.
#[derive(Debug)]
pub(crate) struct ScriptFile {
    /// The path, through any archive.
    pub path: PathBuf,
    /// The file's name without its ending, such as `100-Town`.
    pub name: String,
    pub script: Script,
    /// See [`Script::labels_by_node`].
    pub labels_by_node: Vec<Vec<u16>>,
}

/// Event scripts of one language.
#[derive(Debug)]
pub struct Scripts {
    pub(crate) files: Vec<Arc<ScriptFile>>,
    /// Whether the user named them, and so knows which scripts they are.
    pub(crate) are_named: bool,
    bytes_left: usize,
    steps_left: usize,
}

impl Scripts {
    fn new() -> Self {
        Self { files: Vec::new(), are_named: false, bytes_left: MAX_TOTAL_BYTES, steps_left: MAX_STEPS }
    }

    /// Reads `.msbf` files, their archives, and folders of either. A path without a script is an error.
    pub fn open(files: &Files, paths: &[PathBuf]) -> Result<Self> {
        let mut scripts = Self { are_named: true, ..Self::new() };
        for path in paths {
            let found = if files.is_folder(path) { choose(&files.walk(path)?, is_archive) } else { vec![path.clone()] };
            if scripts.read_all(files, &found)? == 0 {
                let remedy = "name an .msbf file, an archive such as 1-Town.arc, or a folder such as US/Object/en_US";
                return Err(UNREADABLE.in_file(path, "no event script was found here").remedy(remedy).into());
            }
        }
        Ok(scripts)
    }

    /// Reads the scripts in the opened folder, or else those beside the `Stage` folder. There may be none.
    pub fn beside(files: &Files, stages: &Stages) -> Result<Self> {
        let mut found = choose(&stages.others, is_game_archive);
        if found.is_empty() {
            let holder = folder_around(files, stages);
            let mut folders = game::script_folders().iter().map(|folder| holder.join(folder));
            if let Some(folder) = folders.find(|folder| files.is_folder(folder)) {
                found = choose(&files.walk(&folder)?, is_game_archive);
            }
        }
        let mut scripts = Self::new();
        scripts.read_all(files, &found).map(|_| scripts)
    }

    /// Adds the scripts of `original` that these do not replace by name. A mod holds only the scripts that it changed.
    #[must_use]
    pub fn over(mut self, original: Self) -> Self {
        let own: FxHashSet<String> = self.files.iter().map(|file| file.name.to_lowercase()).collect();
        self.files.extend(original.files.into_iter().filter(|file| !own.contains(&file.name.to_lowercase())));
        self
    }

    /// Each script's path, through any archive, and its content.
    pub fn iter(&self) -> impl Iterator<Item = (&Path, &Script)> {
        self.files.iter().map(|file| (&*file.path, &file.script))
    }

    /// Returns how many scripts the files hold.
    fn read_all(&mut self, files: &Files, paths: &[PathBuf]) -> Result<usize> {
        let mut count = 0;
        for path in paths {
            let bytes = match is_loose(path) {
                true => files.read_start(path, msbf::MAX_BYTES as u64 + 1)?,
                false => files.read(path)?,
            };
            if is_loose(path) || bytes.starts_with(&msbf::MAGIC) {
                count += self.add(path.clone(), &bytes).map(|()| 1)?;
                continue;
            }
            let unpacked = storage::unpacked(path, &bytes)?;
            for (name, data) in storage::open(path, &bytes, &unpacked)?.files() {
                if ends_with(name, ENDING) {
                    count += self.add(inner_path(path, &[name.into()]), data).map(|()| 1)?;
                }
            }
        }
        Ok(count)
    }

    fn add(&mut self, path: PathBuf, bytes: &[u8]) -> Result<()> {
        let past_limit = |excess: String| {
            Error::from(UNREADABLE.in_file(&path, excess).remedy("name the scripts of one language, of one game"))
        };
        let bytes_left = self.bytes_left.checked_sub(bytes.len()).filter(|_| self.files.len() < MAX_SCRIPTS);
        self.bytes_left = bytes_left.ok_or_else(|| {
            past_limit(format!("there are over {MAX_SCRIPTS} scripts, or over {} MiB of them", MAX_TOTAL_BYTES >> 20))
        })?;
        let script = Script::read(bytes).map_err(|error| error.in_file(&path))?;
        let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        // People unpack an archive beside itself.
        if self.files.iter().any(|other| other.name == name && other.script == script) {
            return Ok(());
        }
        let labels_by_node = script.labels_by_node(&mut self.steps_left);
        let labels_by_node = labels_by_node
            .ok_or_else(|| past_limit(format!("following the scripts' labels takes over {MAX_STEPS} steps")))?;
        self.files.push(ScriptFile { path, name, script, labels_by_node }.into());
        Ok(())
    }
}

fn is_loose(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case(&ENDING[1..]))
}

fn is_archive(path: &Path) -> bool {
    FileForm::in_folder(path) == Some(FileForm::Archive)
}

fn is_game_archive(path: &Path) -> bool {
    let stem = path.file_name().and_then(|name| name.to_str()?.split('.').next()).unwrap_or_default();
    game::script_archives().iter().any(|own| own.eq_ignore_ascii_case(stem)) && is_archive(path)
}

/// The files to read, of one language. The archives that `is_other` accepts are read only if nothing else is found.
fn choose(paths: &[PathBuf], is_other: fn(&Path) -> bool) -> Vec<PathBuf> {
    let mut chosen: Vec<_> = paths.iter().filter(|path| is_loose(path) || is_game_archive(path)).collect();
    if chosen.is_empty() {
        chosen.extend(paths.iter().filter(|path| is_other(path)));
    }
    // The languages have the same flags, and modders work in English.
    let folders = chosen.iter().filter_map(|path| language_folder(path));
    let preferred = folders.min_by_key(|folder| (!folder.ends_with("en_US"), !folder.ends_with("en_GB")));
    chosen.into_iter().filter(|path| language_folder(path).is_none_or(|own| Some(own) == preferred)).cloned().collect()
}

/// The folder above a file that is named like `en_US`.
fn language_folder(path: &Path) -> Option<&Path> {
    path.ancestors().skip(1).find(|folder| {
        let name = folder.file_name().unwrap_or_default().as_encoded_bytes();
        matches!(name, [b'a'..=b'z', b'a'..=b'z', b'_', b'A'..=b'Z', b'A'..=b'Z', ..])
    })
}

/// The folder that holds the `Stage` folder, or else the folder that holds the opened path.
fn folder_around(files: &Files, stages: &Stages) -> PathBuf {
    /// In an unpacked stage, a room's file is this far below `Stage`.
    const DEEPEST: usize = 6;
    let is_stage_folder = |folder: &&Path| {
        let name = folder.file_name().unwrap_or_default();
        ["Stage", "stages", "StageHD"].iter().any(|own| name.eq_ignore_ascii_case(own))
    };
    let holder = |file: &Path| Some(file.ancestors().skip(1).take(DEEPEST).find(is_stage_folder)?.parent()?.to_owned());
    let file = &stages.files[0].stored.file;
    holder(file).or_else(|| holder(&absolute(files, file))).unwrap_or_else(|| match stages.root.file_name() {
        Some(_) => stages.root.with_file_name(""),
        None => stages.root.join(".."),
    })
}
