use super::{CommandKind, Effect, HEIGHT, MAX_WIDTH, Object, Sideview, Tile};

/// A room's grid of tiles, with (0, 0) at the top left.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tiles {
    width: usize,
    columns: [[Tile; HEIGHT]; MAX_WIDTH],
}

impl Tiles {
    /// Paints a layout as it stands; [`Sideview::expanded`] adds its background map.
    pub fn of(layout: &Sideview, great: bool) -> Self {
        let mut tiles = Self { width: layout.width(), columns: [[Tile::Open; HEIGHT]; MAX_WIDTH] };
        for (column, code) in tiles.columns.iter_mut().zip(layout.floors()) {
            *column = FLOOR_COLUMNS[usize::from(code >> 7)][usize::from(code & 0xF)];
        }
        for command in &layout.commands {
            if let CommandKind::Object { y, id } = command.kind {
                tiles.paint(command.x, y, Object::new(id, y, great));
            }
        }
        tiles
    }

    fn paint(&mut self, x: usize, y: usize, object: Object) {
        for column in self.columns[..self.width].iter_mut().skip(x).take(object.width) {
            for (row, tile) in column.iter_mut().skip(y).take(object.height).enumerate() {
                *tile = match object.kind.effect() {
                    Effect::None => return,
                    Effect::Fill(fill) => fill,
                    Effect::Bridge if row == 0 => Tile::Open,
                    Effect::Bridge => Tile::Bridge,
                };
            }
        }
    }

    /// How many columns there are.
    pub fn width(&self) -> usize {
        self.width
    }

    /// The tile at a column and row; open outside the room.
    pub fn at(&self, x: usize, y: usize) -> Tile {
        self.columns.get(x).and_then(|column| column.get(y)).copied().unwrap_or(Tile::Open)
    }

    /// Whether the tile at a column and row is solid.
    pub fn is_solid(&self, x: usize, y: usize) -> bool {
        self.at(x, y).is_solid()
    }

    /// Whether the same cells are solid in both.
    pub(crate) fn has_shape_of(&self, other: &Self) -> bool {
        let solid = |column: &[Tile; HEIGHT]| column.map(Tile::is_solid);
        self.width == other.width && self.columns.iter().map(solid).eq(other.columns.iter().map(solid))
    }
}

/// The column that each floor code makes, under a roof and under open sky. The code's low nibble raises the floor, or
/// lowers the ceiling, or fills the column.
const FLOOR_COLUMNS: [[[Tile; HEIGHT]; 16]; 2] = {
    let mut columns = [[[Tile::Open; HEIGHT]; 16]; 2];
    let mut cell = 0;
    while cell < 2 * 16 * HEIGHT {
        let (sky, shape, y) = (cell / HEIGHT / 16, cell / HEIGHT % 16, cell % HEIGHT);
        let solid = match shape {
            rise @ 0..=7 => y == 0 || y >= 11 - rise,
            fall @ 8..=14 => y <= fall - 7 || y >= 11,
            _ => true,
        };
        if solid && !(sky == 1 && y < 2) {
            columns[sky][shape][y] = Tile::Brick;
        }
        cell += 1;
    }
    columns
};
