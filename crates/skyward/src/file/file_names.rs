//! Recognises files by their names and first bytes. Names are compared ignoring letter case.

use roomwright_core::Files;
use std::path::{Component, Path, PathBuf};

use super::{archive, lz11};
use crate::model::FileForm;

/// How an exported file's name ends in a folder.
pub const EXPORT_ENDING: &str = ".bzs.yaml";
/// What `export` adds to the name of a `.bzs`.
pub const TEXT_ENDING: &str = ".yaml";
/// What `export` adds to an archive's name, for the folder that the archive exports to.
pub const ARCHIVE_ENDING: &str = ".export";
/// The name of the archive's copy in that folder.
pub const ORIGINAL: &str = "archive.original";

impl FileForm {
    pub fn by_name(path: &Path) -> Option<Self> {
        let name = path.file_name()?.to_string_lossy();
        let endings =
            [(".bzs", Self::Bzs), (".arc", Self::Archive), (".arc.lz", Self::Archive), (EXPORT_ENDING, Self::Export)];
        endings.into_iter().find(|(ending, _)| ends_with(&name, ending)).map(|(_, form)| form)
    }

    pub fn by_content(bytes: &[u8]) -> Option<Self> {
        // Every packer must store the archive's magic as four literals.
        let is_packed_archive =
            |header: usize| bytes.get(header + 1..).is_some_and(|rest| rest.starts_with(&archive::MAGIC));
        match bytes {
            _ if bytes.starts_with(&crate::model::bzs::MAGIC) => Some(Self::Bzs),
            _ if bytes.starts_with(&archive::MAGIC) => Some(Self::Archive),
            [lz11::MAGIC, ..] if is_packed_archive(4) || is_packed_archive(8) => Some(Self::Archive),
            _ => None,
        }
    }

    /// The form of a file in a folder, if it may hold a `.bzs`. The archives of layers and models hold no `.bzs`.
    pub fn in_folder(path: &Path) -> Option<Self> {
        Self::by_name(path).filter(|&form| {
            let name = || path.file_name().unwrap_or_default().to_string_lossy();
            let is_model = || path.parent().is_some_and(|folder| has_name(folder, "oarc"));
            form != Self::Archive || !(is_model() || archive_name(&name()).is_some_and(|(_, layer)| layer > 0))
        })
    }
}

/// Whether a file or folder has this name.
pub fn has_name(path: &Path, name: &str) -> bool {
    path.file_name().is_some_and(|own| own.eq_ignore_ascii_case(name))
}

pub fn ends_with(name: &str, ending: &str) -> bool {
    without_ending(name, ending).is_some()
}

/// A name without its ending, if it has that ending.
pub fn without_ending<'a>(name: &'a str, ending: &str) -> Option<&'a str> {
    let (stem, own) = name.split_at_checked(name.len().checked_sub(ending.len())?)?;
    own.eq_ignore_ascii_case(ending).then_some(stem)
}

/// The parts of a name before and after the last `mark`.
pub fn split_at_last<'a>(name: &'a str, mark: &str) -> Option<(&'a str, &'a str)> {
    let at = name.as_bytes().windows(mark.len()).rposition(|part| part.eq_ignore_ascii_case(mark.as_bytes()))?;
    Some((&name[..at], &name[at + mark.len()..]))
}

/// The stage and layer in a name such as `F000_stg_l3.arc.LZ`.
pub fn archive_name(name: &str) -> Option<(&str, u8)> {
    let (stage, layer) = split_at_last(name.split('.').next()?, "_stg_l")?;
    Some((stage, layer.parse().ok()?))
}

pub fn with_ending(path: &Path, ending: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(ending);
    name.into()
}

/// Where a path under `from` is under `to`.
pub fn relocated(path: &Path, from: &Path, to: &Path) -> PathBuf {
    let inside = path.strip_prefix(from).ok().filter(|inside| !inside.as_os_str().is_empty());
    inside.map_or(to.into(), |inside| to.join(inside))
}

/// A path from the root of the disk, without `..`. Symbolic links in the path keep their names.
pub fn absolute(files: &Files, path: &Path) -> PathBuf {
    let mut direct = PathBuf::new();
    for part in files.real_path(Path::new("")).join(path).components().filter(|&part| part != Component::CurDir) {
        if part == Component::ParentDir { _ = direct.pop() } else { direct.push(part) }
    }
    direct
}
