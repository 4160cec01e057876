use std::ops::Range;

use super::{Columns, CommandKind, Effect, HEIGHT, Object, Sideview, Tile};

/// The top row of lava, in regular palaces and in the Great Palace.
pub(crate) const LAVA_ROW: [usize; 2] = [11, 10];

/// How many bits number the kinds of [`Tile`].
const TILE_BITS: usize = 4;

/// A room's grid of tiles as the game builds it, with (0, 0) at the top left.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tiles {
    width: usize,
    /// For each row, each bit of its tiles' numbers: a word with a bit for each column.
    rows: [[u64; TILE_BITS]; HEIGHT],
    solid: [u64; HEIGHT],
}

impl Tiles {
    /// Paints a layout as it stands; [`Sideview::expanded`] adds its background map.
    pub fn of(layout: &Sideview, great: bool) -> Self {
        let mut tiles = Self::of_floors(layout);
        for command in &layout.commands {
            let x = command.x;
            match command.kind {
                CommandKind::Object { y, id } => {
                    let Object { kind, width, height } = Object::painted(id, y, great);
                    match kind.effect() {
                        Effect::None => {}
                        Effect::Fill(tile) => tiles.fill(x..x + width, y..y + height, tile),
                        Effect::Bridge => {
                            tiles.fill(x..x + width, y..y + 1, Tile::Open);
                            tiles.fill(x..x + width, y + 1..y + height, Tile::Bridge);
                        }
                    }
                }
                CommandKind::Lava { width } => {
                    tiles.fill(x..x + width, LAVA_ROW[usize::from(great)]..HEIGHT, Tile::Lava);
                }
                _ => {}
            }
        }
        tiles
    }

    /// Paints only a layout's floors and ceilings.
    pub(super) fn of_floors(layout: &Sideview) -> Self {
        let mut solid = [0; HEIGHT];
        for (columns, code) in layout.floor_runs() {
            let (Columns(columns), rows) = (columns.into(), solid_rows_of_floor(code));
            (0..).zip(&mut solid).for_each(|(y, row)| *row |= columns * u64::from(rows >> y & 1));
        }
        let rows = solid.map(|row| bits_of(Tile::Brick).map(|bit| bit & row));
        Self { width: layout.width(), rows, solid }
    }

    fn fill(&mut self, columns: Range<usize>, rows: Range<usize>, tile: Tile) {
        let (Columns(columns), bits) = (Columns::from(columns).within(0..self.width), bits_of(tile));
        let solid = if tile.is_solid() { columns } else { 0 };
        for y in rows.start..rows.end.min(HEIGHT) {
            self.rows[y].iter_mut().zip(bits).for_each(|(word, bit)| *word = *word & !columns | bit & columns);
            self.solid[y] = self.solid[y] & !columns | solid;
        }
    }

    /// How many columns there are.
    pub fn width(&self) -> usize {
        self.width
    }

    /// The tile at a column and row; open outside the room.
    pub fn at(&self, x: usize, y: usize) -> Tile {
        let number = |row: &[u64; TILE_BITS]| row.iter().rfold(0, |number, word| number << 1 | word >> x & 1);
        self.rows.get(y).filter(|_| x < self.width).map_or(Tile::Open, |row| Tile::ALL[number(row) as usize])
    }

    /// Whether the tile at a column and row is solid.
    pub fn is_solid(&self, x: usize, y: usize) -> bool {
        y < HEIGHT && self.solid_in(y).has(x)
    }

    /// The solid columns of a row.
    pub(crate) fn solid_in(&self, y: usize) -> Columns {
        Columns(self.solid[y])
    }

    /// The columns of a row that have a tile.
    pub(crate) fn columns_of(&self, tile: Tile, y: usize) -> Columns {
        let differing = self.rows[y].iter().zip(bits_of(tile)).fold(0, |differing, (word, bit)| differing | word ^ bit);
        Columns(!differing).within(0..self.width)
    }

    /// Whether the same cells are solid in both.
    pub(crate) fn has_shape_of(&self, other: &Self) -> bool {
        self.width == other.width && self.solid == other.solid
    }

    /// The same tiles, from right to left.
    pub(crate) fn flipped(&self) -> Self {
        let flip = |word: u64| word.reverse_bits() >> (u64::BITS as usize - self.width);
        Self { width: self.width, rows: self.rows.map(|row| row.map(flip)), solid: self.solid.map(flip) }
    }
}

/// Each bit of a tile's number, for all columns.
fn bits_of(tile: Tile) -> [u64; TILE_BITS] {
    std::array::from_fn(|bit| (tile as u64 >> bit & 1).wrapping_neg())
}

/// A bit for each row that a floor code makes solid. The code's low nibble raises the floor, or lowers the ceiling, or
/// fills the column. Its top bit opens the two top rows to the sky.
fn solid_rows_of_floor(code: u8) -> u16 {
    let (ceiling_rows, floor_row) = match code & 0xF {
        rise @ 0..=7 => (1, 11 - rise),
        fall @ 8..=14 => (fall - 6, 11),
        _ => (0, 0),
    };
    let rows = !(u16::MAX << ceiling_rows) | u16::MAX << floor_row;
    if code >> 7 == 1 { rows & !0b11 } else { rows }
}
