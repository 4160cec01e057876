//! A floor as it is saved: the game's form, and the picture-like export.

mod export;
mod overrides;
mod read;
mod spelling;

use std::path::Path;

pub(crate) use export::{EXPORT_ENDING, is_export, updated};
use roomwright_core::{Files, Finding, Result, Source, Span};
use spelling::Spelling;

use crate::{Cell, Minimap, model::integer};

/// A floor with the text that it was read from.
#[derive(Clone, Debug)]
pub struct MinimapFile {
    source: Source,
    map: Minimap,
    spelling: Spelling,
    places: Places,
    /// What the reader noticed, and read past.
    pub(crate) faults: Vec<Finding>,
}

/// Where each value stands in the text.
#[derive(Clone, Debug, Default)]
struct Places {
    header: [Span; 4],
    tiles: Vec<Span>,
    icons: Vec<Span>,
    overrides: Vec<Span>,
}

impl MinimapFile {
    /// Reads a file in the game's form.
    pub fn read(files: &Files, path: &Path) -> Result<Self> {
        Self::parse(files.text(path)?)
    }

    /// Reads text in the game's form.
    ///
    /// A slip whose meaning is plain, such as a missing separator line, is read as it was meant even where the game
    /// would crash on it. Anything else that the game cannot load is an error.
    pub fn parse(source: Source) -> Result<Self> {
        read::read(source)
    }

    /// The floor.
    pub fn map(&self) -> &Minimap {
        &self.map
    }

    /// The text.
    pub fn source(&self) -> &Source {
        &self.source
    }

    /// The file's bytes with `map` in place of its floor. Values that are as they were keep their spelling, and
    /// slips that would crash the game are mended.
    pub fn rewritten(&self, map: &Minimap) -> Vec<u8> {
        self.source.encode(&self.spelling.write(map))
    }

    /// The file's bytes in the usual layout. Text that the game ignores is kept.
    pub fn formatted(&self) -> Vec<u8> {
        self.source.encode(&self.spelling.tidied().write(&self.map))
    }

    /// The span of line 0 to 3: the offsets, the width and the height.
    pub(crate) fn header_span(&self, line: usize) -> Span {
        self.places.header[line].clone()
    }

    /// The span of a cell's tile; outside the grid, that of the width.
    pub(crate) fn tile_span(&self, cell: Cell) -> Span {
        self.map.index(cell).map_or(self.header_span(2), |index| self.places.tiles[index].clone())
    }

    pub(crate) fn icon_span(&self, cell: Cell) -> Span {
        self.map.index(cell).map_or(self.header_span(2), |index| self.places.icons[index].clone())
    }

    pub(crate) fn override_span(&self, index: usize) -> Span {
        self.places.overrides[index].clone()
    }
}

impl Minimap {
    /// The floor as a new file's text.
    pub fn to_text(&self) -> String {
        Spelling::default().write(self)
    }
}

/// Whether text starts as a minimap does, damaged or not: some lines of one number, then rows.
pub(crate) fn looks_like_minimap(text: &str) -> bool {
    let lines: Vec<&str> = text.split(['\r', '\n']).filter(|line| !read::is_filling(line)).take(6).collect();
    let numbers = lines.iter().take(4).filter(|line| integer(line).is_some()).count();
    let is_row = |line: &&str| line.split_once(',').is_some_and(|(first, _)| integer(first).is_some());
    numbers >= 2 && lines.iter().any(is_row) || numbers == 4 && lines.get(4).is_none_or(|line| integer(line).is_some())
}
