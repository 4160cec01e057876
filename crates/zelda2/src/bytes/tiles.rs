use super::{CommandKind, Effect, HEIGHT, MAX_WIDTH, Object, Sideview};

/// What one cell of a room is made of. Doors, lava and elevators lie over the tiles, and are not among them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Tile {
    /// Air.
    Open,
    /// It looks like a wall, and is air.
    FalseWall,
    /// Wall, floor or ceiling.
    Brick,
    /// A block that nothing breaks.
    Steel,
    /// A block that the glove breaks.
    Breakable,
    /// A floor that gives way.
    Crumbling,
    /// A bridge's deck.
    Bridge,
}

impl Tile {
    /// Whether it stops the player as it stands.
    pub const fn is_solid(self) -> bool {
        !matches!(self, Self::Open | Self::FalseWall)
    }
}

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
        let floor_changes = layout.commands.iter().filter_map(|command| match command.kind {
            CommandKind::Floor { code } => Some((command.x, code)),
            _ => None,
        });
        let (mut floor_changes, mut column) = (floor_changes.peekable(), floor_column(layout.first_floor()));
        for x in 0..tiles.width {
            while let Some((_, code)) = floor_changes.next_if(|&(at, _)| at == x) {
                column = floor_column(code);
            }
            tiles.columns[x] = column;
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
}

/// The column that a floor code makes. Its low nibble raises the floor, or lowers the ceiling, or fills the column.
fn floor_column(code: u8) -> [Tile; HEIGHT] {
    let open_sky = code >> 7 == 1;
    std::array::from_fn(|y| {
        let solid = match usize::from(code & 0xF) {
            rise @ 0..=7 => y == 0 || y >= 11 - rise,
            fall @ 8..=14 => y <= fall - 7 || y >= 11,
            _ => true,
        };
        if solid && !(open_sky && y < 2) { Tile::Brick } else { Tile::Open }
    })
}
