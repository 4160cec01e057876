//! A floor as it is saved: the game's form, and the picture-like export.

mod export;
mod folder;
mod formatting;
mod lines;
mod mod_folder;
mod parser;
pub(crate) mod paths;

use std::path::Path;

pub(crate) use export::{
    BLOCK_HEIGHT, BLOCK_WIDTH, is_export,
    origin::{FLOOR_LIST, FloorList, Origin, RelativeFolder, parse_floor_list, write_floor_list},
    room_block, updated,
};
pub(crate) use folder::{DungeonFiles, FolderEntry, by_dungeon, holds_minimap, of_dungeon};
pub(crate) use lines::looks_like_minimap;
pub(crate) use mod_folder::data_folder;
pub use mod_folder::{ModFolder, output_folder};
pub(crate) use parser::checks::CHECKS;
use roomwright_core::{Files, Finding, Result, Source, Span};

use self::{formatting::Formatting, parser::Spans};
use crate::model::{Cell, Minimap};

/// A floor with the text that it was read from.
#[derive(Clone, Debug)]
pub struct MinimapFile {
    source: Source,
    map: Minimap,
    formatting: Formatting,
    spans: Spans,
    /// The problems that the parser could continue after.
    pub(crate) findings: Vec<Finding>,
    /// For a floor that was built from an export: its `source` line, and that line's span in the export.
    pub(crate) origin: Option<(Origin, Span)>,
}

impl MinimapFile {
    /// Reads a file in the game's form.
    pub fn read(files: &Files, path: &Path) -> Result<Self> {
        Self::parse(files.text(path)?)
    }

    /// Reads text in the game's form.
    ///
    /// A mistake with only one possible meaning, such as a missing separator line, is read as it was meant, even if
    /// the game would crash on it. Anything else that the game cannot load is an error.
    pub fn parse(source: Source) -> Result<Self> {
        let (map, formatting, spans, findings) = parser::parse(&source)?;
        Ok(Self { source, map, formatting, spans, findings, origin: None })
    }

    /// The floor.
    pub fn map(&self) -> &Minimap {
        &self.map
    }

    /// The text.
    pub fn source(&self) -> &Source {
        &self.source
    }

    /// The file's bytes with `map` in place of its floor. Unchanged values keep their formatting, and mistakes
    /// that would crash the game are fixed.
    pub fn rewritten(&self, map: &Minimap) -> Vec<u8> {
        self.source.encode(&write_verified(&self.formatting, map))
    }

    /// The file's bytes in the usual layout. Text that the game ignores is kept.
    pub fn formatted(&self) -> Vec<u8> {
        self.source.encode(&write_verified(&self.formatting.normalized(), &self.map))
    }

    pub(crate) fn is_formatted_like(&self, other: &Self) -> bool {
        self.formatting == other.formatting && self.source.encode("") == other.source.encode("")
    }

    /// The span of line 0 to 3: the offsets, the width and the height.
    pub(crate) fn header_span(&self, line: usize) -> Span {
        self.spans.header[line].clone()
    }

    /// The span of a cell's tile; outside the grid, that of the width.
    pub(crate) fn tile_span(&self, cell: Cell) -> Span {
        self.map.index(cell).map_or(self.header_span(2), |index| self.spans.tiles[index].clone())
    }

    pub(crate) fn icon_span(&self, cell: Cell) -> Span {
        self.map.index(cell).map_or(self.header_span(2), |index| self.spans.icons[index].clone())
    }

    pub(crate) fn override_span(&self, index: usize) -> Span {
        self.spans.overrides[index].clone()
    }
}

impl Minimap {
    /// The floor as a new file's text.
    pub fn to_text(&self) -> String {
        Formatting::default().write(self)
    }
}

/// The text of a floor. Formatting that would change how the game reads the text is dropped.
fn write_verified(formatting: &Formatting, map: &Minimap) -> String {
    let read_back = |text: &str| {
        let (map, formatting, ..) = parser::parse(&Source::new("", text)).ok()?;
        (formatting.write(&map) == text).then_some(map)
    };
    let text = formatting.write(map);
    // An export cannot show how wide or tall a floor without cells is.
    let without_cells = |map: &Minimap| map.cells().next().is_none().then(|| (map.offset, map.overrides().to_vec()));
    let is_same =
        |written: Minimap| written == *map || map.size() == (0, 0) && without_cells(&written) == without_cells(map);
    if formatting.unusual.is_empty() || read_back(&text).is_some_and(is_same) {
        return text;
    }
    Formatting { unusual: Default::default(), ..*formatting }.write(map)
}
