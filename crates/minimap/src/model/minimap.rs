use std::{collections::BTreeMap, fmt};

use super::{Cell, Icon, IconField, Side, Sides, Tile};

/// The most columns or rows in a floor. The panel shows ten.
pub const MAX_SIDE: usize = 256;
/// The most overrides in a floor.
pub const MAX_OVERRIDES: usize = 4096;

/// Replaces one cell's tile once a key is set, as when a wall has been blown open.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Override {
    /// The key in the saved game.
    pub key: String,
    /// The cell that changes.
    pub cell: Cell,
    /// The cell's new tile.
    pub tile: Tile,
}

impl fmt::Display for Override {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "`{}` gives {}", self.key, self.tile)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct CellContent {
    pub tile: Tile,
    pub icon: IconField,
}

impl From<Tile> for CellContent {
    fn from(tile: Tile) -> Self {
        Self { tile, icon: IconField::None }
    }
}

/// One floor: a grid of tiles, their icons, and overrides. The default has no cells, and grows as rooms are added.
///
/// The editing methods refuse anything that the game could not load, so the result can always be saved.
#[derive(Clone, Debug, Default)]
pub struct Minimap {
    /// The grid's position in the panel, in pixels to the right and downward.
    pub offset: (i32, i32),
    pub(super) width: usize,
    pub(super) height: usize,
    pub(super) contents: Vec<CellContent>,
    pub(crate) overrides: Vec<Override>,
    /// How far the content has moved since it was read, so that each cell keeps its formatting.
    pub(crate) shifted: (i32, i32),
}

impl PartialEq for Minimap {
    fn eq(&self, other: &Self) -> bool {
        (self.offset, self.size(), &self.contents, &self.overrides)
            == (other.offset, other.size(), &other.contents, &other.overrides)
    }
}

impl Eq for Minimap {}

impl Minimap {
    pub(crate) fn from_contents(width: usize, height: usize, contents: Vec<CellContent>) -> Self {
        debug_assert_eq!(contents.len(), width * height);
        Self { width, height, contents, ..Self::default() }
    }

    /// The width and height in cells, including the arrow's row.
    pub fn size(&self) -> (usize, usize) {
        (self.width, self.height)
    }

    /// Whether the cell is in the grid.
    pub fn contains(&self, cell: Cell) -> bool {
        self.index(cell).is_some()
    }

    /// Every cell with its tile, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = (Cell, Tile)> {
        self.contents().map(|(cell, content)| (cell, content.tile))
    }

    /// Every room with its open sides, before overrides.
    pub fn rooms(&self) -> impl Iterator<Item = (Cell, Sides)> {
        self.cells().filter_map(|(cell, tile)| Some((cell, tile.sides()?)))
    }

    /// Every icon, in reading order.
    pub fn icons(&self) -> impl Iterator<Item = (Cell, &Icon)> {
        self.cells().filter_map(|(cell, _)| Some((cell, self.icon(cell)?)))
    }

    /// The overrides. If two apply to one cell, the later wins.
    pub fn overrides(&self) -> &[Override] {
        &self.overrides
    }

    /// The keys of its icons and overrides.
    pub(crate) fn keys(&self) -> impl Iterator<Item = &str> {
        self.icons().map(|(_, icon)| icon.key.as_str()).chain(self.overrides.iter().map(|rule| rule.key.as_str()))
    }

    pub(crate) fn overrides_by_cell(&self) -> BTreeMap<Cell, Vec<&Override>> {
        let mut by_cell = BTreeMap::<_, Vec<_>>::new();
        self.overrides.iter().for_each(|rule| by_cell.entry(rule.cell).or_default().push(rule));
        by_cell
    }

    /// The rooms that an arrow points at.
    pub fn entrances(&self) -> impl Iterator<Item = Cell> {
        self.rooms().map(|(cell, _)| cell).filter(|cell| self.tile(cell.beside(Side::South)) == Some(Tile::ARROW))
    }

    /// A cell's tile; `None` outside the grid.
    pub fn tile(&self, cell: Cell) -> Option<Tile> {
        self.content(cell).map(|content| content.tile)
    }

    /// A room's open sides; `None` where there is no room.
    pub fn sides(&self, cell: Cell) -> Option<Sides> {
        self.tile(cell)?.sides()
    }

    /// A room's open sides once every key is set.
    pub fn sides_after_overrides(&self, cell: Cell) -> Option<Sides> {
        self.overrides.iter().rfind(|rule| rule.cell == cell).map_or_else(|| self.sides(cell), |rule| rule.tile.sides())
    }

    /// Whether there is a room in the cell that is open on this side.
    pub fn is_open(&self, cell: Cell, side: Side) -> bool {
        self.sides(cell).is_some_and(|sides| sides.has(side))
    }

    /// A cell's icon.
    pub fn icon(&self, cell: Cell) -> Option<&Icon> {
        if let IconField::Icon(icon) = &self.content(cell)?.icon { Some(icon) } else { None }
    }

    /// Whether the cell is a room, or an override makes it one.
    pub(crate) fn takes_icon(&self, cell: Cell) -> bool {
        self.tile(cell).is_some_and(|tile| {
            tile.takes_icon() || self.overrides.iter().any(|rule| rule.cell == cell && rule.tile.takes_icon())
        })
    }

    pub(crate) fn index(&self, cell: Cell) -> Option<usize> {
        let (x, y) = (usize::try_from(cell.x).ok()?, usize::try_from(cell.y).ok()?);
        (x < self.width && y < self.height).then(|| y * self.width + x)
    }

    pub(crate) fn content(&self, cell: Cell) -> Option<&CellContent> {
        self.index(cell).map(|index| &self.contents[index])
    }

    pub(crate) fn content_mut(&mut self, cell: Cell) -> Option<&mut CellContent> {
        self.index(cell).map(|index| &mut self.contents[index])
    }

    pub(crate) fn contents(&self) -> impl Iterator<Item = (Cell, &CellContent)> {
        let cell = |index: usize| Cell::new((index % self.width) as i32, (index / self.width) as i32);
        self.contents.iter().enumerate().map(move |(index, content)| (cell(index), content))
    }

    pub(crate) fn rows(&self) -> impl Iterator<Item = &[CellContent]> {
        (0..self.height).map(|y| &self.contents[y * self.width..][..self.width])
    }

    /// "7x8".
    pub(crate) fn size_text(&self) -> String {
        format!("{}x{}", self.width, self.height)
    }
}
