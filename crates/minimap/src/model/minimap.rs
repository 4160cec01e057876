use std::{collections::BTreeMap, fmt};

use super::{Cell, Icon, Mark, Side, Sides, Tile};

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
    /// What it becomes.
    pub tile: Tile,
}

impl fmt::Display for Override {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "`{}` gives {}", self.key, self.tile)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Square {
    pub tile: Tile,
    pub mark: Mark,
}

impl From<Tile> for Square {
    fn from(tile: Tile) -> Self {
        Self { tile, mark: Mark::None }
    }
}

/// One floor: a grid of tiles, their icons, and overrides. The default has no cells, and grows as rooms are added.
///
/// Its edits refuse what the game could not load, so whatever is built from them can be saved.
#[derive(Clone, Debug, Default)]
pub struct Minimap {
    /// Where the grid stands in the panel, in pixels to the right and downward.
    pub offset: (i32, i32),
    pub(super) width: usize,
    pub(super) height: usize,
    pub(super) squares: Vec<Square>,
    pub(crate) overrides: Vec<Override>,
    /// How far the content has moved since it was read, so that a cell's spelling can follow it.
    pub(crate) shifted: (i32, i32),
}

impl PartialEq for Minimap {
    fn eq(&self, other: &Self) -> bool {
        (self.offset, self.size(), &self.squares, &self.overrides)
            == (other.offset, other.size(), &other.squares, &other.overrides)
    }
}

impl Eq for Minimap {}

impl Minimap {
    pub(crate) fn from_squares(width: usize, height: usize, squares: Vec<Square>) -> Self {
        debug_assert_eq!(squares.len(), width * height);
        Self { width, height, squares, ..Self::default() }
    }

    /// Its columns and rows, the arrow's row included.
    pub fn size(&self) -> (usize, usize) {
        (self.width, self.height)
    }

    /// Whether the cell is in the grid.
    pub fn contains(&self, cell: Cell) -> bool {
        self.index(cell).is_some()
    }

    /// Every cell with its tile, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = (Cell, Tile)> {
        self.squares().map(|(cell, square)| (cell, square.tile))
    }

    /// Every room with its open sides, before overrides.
    pub fn rooms(&self) -> impl Iterator<Item = (Cell, Sides)> {
        self.cells().filter_map(|(cell, tile)| Some((cell, tile.sides()?)))
    }

    /// Every icon, in reading order.
    pub fn icons(&self) -> impl Iterator<Item = (Cell, &Icon)> {
        self.cells().filter_map(|(cell, _)| Some((cell, self.icon(cell)?)))
    }

    /// Its overrides. Of two that apply to one cell, the later wins.
    pub fn overrides(&self) -> &[Override] {
        &self.overrides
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
        self.square(cell).map(|square| square.tile)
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
        if let Mark::Icon(icon) = &self.square(cell)?.mark { Some(icon) } else { None }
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

    pub(crate) fn square(&self, cell: Cell) -> Option<&Square> {
        self.index(cell).map(|index| &self.squares[index])
    }

    pub(crate) fn square_mut(&mut self, cell: Cell) -> Option<&mut Square> {
        self.index(cell).map(|index| &mut self.squares[index])
    }

    pub(crate) fn squares(&self) -> impl Iterator<Item = (Cell, &Square)> {
        let cell = |index: usize| Cell::new((index % self.width) as i32, (index / self.width) as i32);
        self.squares.iter().enumerate().map(move |(index, square)| (cell(index), square))
    }

    pub(crate) fn rows(&self) -> impl Iterator<Item = &[Square]> {
        (0..self.height).map(|y| &self.squares[y * self.width..][..self.width])
    }

    /// "7x8".
    pub(crate) fn size_text(&self) -> String {
        format!("{}x{}", self.width, self.height)
    }
}
