//! Writes a world in another format. Each target sees only the [`Atlas`] that the source's format lowers it to.

mod adventure;
mod dot;
mod minimap;
mod names;
mod sheet;
mod tiled;

use std::{
    fmt,
    path::{Path, PathBuf},
    str::FromStr,
};

use roomwright_core::{
    Changes, Error, Files, Result,
    graph::atlas::{Area, Atlas},
    words,
};

use crate::FileKind;

/// What a world can be converted to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    /// A text adventure: a folder, or one file if its name ends in `.adventure`.
    Adventure,
    /// Link's Awakening minimaps: a folder, or one dungeon's files if the name ends in `.txt`.
    Minimap,
    /// A map for the Tiled editor, and the picture of its tiles.
    Tiled,
    /// A Graphviz graph.
    Dot,
}

impl Target {
    /// The four.
    pub const ALL: [Self; 4] = [Self::Adventure, Self::Minimap, Self::Tiled, Self::Dot];

    /// Its name for `--to`.
    pub fn name(self) -> &'static str {
        ["adventure", "minimap", "tiled", "dot"][self as usize]
    }

    /// What it is when it is one file.
    pub(crate) fn file_kind(self) -> FileKind {
        match self {
            Self::Adventure => FileKind::Export(self.name()),
            Self::Minimap => FileKind::Own(self.name()),
            Self::Tiled | Self::Dot => FileKind::Other,
        }
    }
}

impl fmt::Display for Target {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.name())
    }
}

impl FromStr for Target {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        Self::ALL.into_iter().find(|target| target.name().eq_ignore_ascii_case(name)).ok_or_else(|| {
            Error::Usage(format!("cannot convert to `{name}`; {}", words::suggest(name, Self::ALL.map(Self::name))))
        })
    }
}

/// The files of a conversion, and how they differ in meaning from their source.
#[derive(Clone, Debug, Default)]
pub struct Conversion {
    /// The files.
    pub changes: Changes,
    /// What could not be carried over.
    pub lost: Vec<String>,
    /// What the target needs and the source does not have.
    pub added: Vec<String>,
}

pub(crate) fn convert(mut atlas: Atlas, target: Target, files: &Files, out: &Path) -> Result<Conversion> {
    let mut conversion = Conversion { lost: std::mem::take(&mut atlas.losses), ..Conversion::default() };
    let empty = atlas.areas.extract_if(.., |area| area.rooms().is_empty());
    conversion.lost.extend(empty.map(|area| format!("{}, which has no room", area.name)));
    if atlas.areas.is_empty() {
        return Err(Error::Refused("there is no room to convert".into()));
    }
    match target {
        Target::Adventure => adventure::write(&atlas, files, out, &mut conversion)?,
        Target::Minimap => minimap::write(&atlas, files, out, &mut conversion)?,
        Target::Tiled => {
            for (path, title, areas) in pages(&atlas, files, out, "tmx") {
                tiled::write(&atlas, title, areas, &path, &mut conversion)?;
            }
        }
        Target::Dot => {
            for (path, title, areas) in pages(&atlas, files, out, "dot") {
                conversion.changes.write(path, dot::text(&atlas, title, areas));
            }
        }
    }
    // In a folder the names are not the user's choice, so nothing there is replaced.
    if conversion.changes.get(out).is_none() {
        conversion.changes = conversion.changes.only_creating();
    }
    Ok(conversion)
}

/// One file for all areas or, in a folder, one for each.
fn pages<'a>(atlas: &'a Atlas, files: &Files, out: &Path, ending: &str) -> Vec<(PathBuf, &'a str, &'a [Area])> {
    if !files.names_folder(out) {
        return vec![(out.to_owned(), &atlas.title, &atlas.areas)];
    }
    let mut stems = names::Names::default();
    let page = |area: &'a Area| {
        let path = out.join(format!("{}.{ending}", stems.file_stem(&area.name)));
        (path, area.name.as_str(), std::slice::from_ref(area))
    };
    atlas.areas.iter().map(page).collect()
}

fn has_ending(path: &Path, ending: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(ending))
}

/// A note about some things, unless there are none: "3 drops, which …".
fn counted(count: usize, noun: &str, rest: &str) -> Option<String> {
    (count > 0).then(|| words::count(count, noun) + rest)
}
