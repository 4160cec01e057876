//! What an export records about the file that it came from, so that `build` can keep later changes to that file.

use std::{
    collections::BTreeMap,
    path::{Component, Path},
};

use roomwright_core::{
    Checksum, Files, Source,
    checksum::{Comment, mark_generated},
};

use super::encoding_name;
use crate::file::paths::folded_name;

/// The file in an exported folder that lists the floors, so that `build` notices a deleted export.
pub(crate) const FLOOR_LIST: &str = "exported-floors.list";
const FLOOR_LIST_HELP: &str =
    "# The location and checksum of each exported floor, so that `build` notices a deleted export. Do not edit.\n";

/// The `source` line of an export.
#[derive(Clone, Debug)]
pub(crate) struct Origin {
    /// See [`RelativeFolder::location`].
    pub location: Checksum,
    /// The file when it was exported, or last built.
    pub content: Source,
}

impl Origin {
    pub fn line(&self) -> String {
        let text = serde_json::Value::from(self.content.text());
        format!("source {} {} {text}", self.location, encoding_name(&self.content))
    }
}

/// The path from a folder of exports to the folder of the game's files. It stays the same when both are moved together.
pub(crate) struct RelativeFolder(String);

impl RelativeFolder {
    pub fn between(files: &Files, export: &Path, file: &Path) -> Self {
        let [from, to] = [export, file].map(|path| real_components(files, path.parent().unwrap_or(path)));
        let shared = from.iter().zip(&to).take_while(|(one, other)| one == other).count();
        Self("../".repeat(from.len() - shared) + &to[shared..].join("/"))
    }

    /// Identifies a file in that folder. It is a checksum, so that a shared export does not show the user's paths.
    pub fn location(&self, file: &Path) -> Checksum {
        Checksum::of(format!("{}/{}", self.0, folded_name(file)))
    }
}

/// The parts of a folder's real path. The folder need not exist yet.
fn real_components(files: &Files, folder: &Path) -> Vec<String> {
    let folder = Path::new(".").join(folder);
    let resolved = folder.ancestors().find_map(|ancestor| {
        let real = Some(files.real_path(ancestor)).filter(|real| real != ancestor)?;
        Some(real.join(folder.strip_prefix(ancestor).ok()?))
    });
    let parts = resolved.as_ref().unwrap_or(&folder).components().filter(|part| *part != Component::CurDir);
    parts.map(|part| part.as_os_str().to_string_lossy().into()).collect()
}

/// The checksum of each floor's content, by its location.
pub(crate) type FloorList = BTreeMap<Checksum, Checksum>;

pub(crate) fn parse_floor_list(bytes: &[u8]) -> FloorList {
    let parse = |line: &str| line.split_once(' ').and_then(|(at, content)| at.parse().ok().zip(content.parse().ok()));
    String::from_utf8_lossy(bytes).lines().filter_map(parse).collect()
}

pub(crate) fn write_floor_list(floors: &FloorList) -> Vec<u8> {
    let lines: String = floors.iter().map(|(location, content)| format!("{location} {content}\n")).collect();
    mark_generated(FLOOR_LIST_HELP.to_owned() + &lines, Comment::Hash)
}
