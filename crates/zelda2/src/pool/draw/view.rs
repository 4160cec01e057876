//! A room's bytes decoded for drawing, and where elements are in it. Everything is measured in tiles.

use roomwright_core::graph::Side;

use crate::{
    game::{
        BytesError, Collectable, Columns, CommandKind, Enemy, EnemyClass, EnemyKind, EnemyTable, GREAT_PALACE, HEIGHT,
        Sideview, Tile, Tiles,
    },
    pool::model::Room,
};

/// A column and a row.
pub(crate) type TilePosition = (usize, usize);

/// The top row of an elevator's car at rest.
pub(crate) const CAR_ROW: usize = 8;

pub(crate) struct RoomView {
    pub layout: Sideview,
    pub tiles: Tiles,
    pub enemies: Vec<(Enemy, Option<EnemyKind>)>,
    pub great: bool,
    /// The columns of the pages whose item starts as taken, and whose door as open.
    taken: Columns,
}

impl RoomView {
    /// The room as it looks in a palace, or in its pool if `palace_number` is `None`.
    pub fn of(room: &Room, palace_number: Option<u8>) -> Result<Self, BytesError> {
        let (layout, great) = (room.layout()?, room.is_great());
        let table = palace_number.map_or(room.enemy_table(), EnemyTable::of_palace);
        let enemies = match palace_number {
            Some(number @ 1..=GREAT_PALACE) => crate::pool::model::enemies_in_palace(room, room.enemy_list()?, number),
            _ => room.enemy_list()?,
        };
        let kind = |id: u8| table.kind(id).or_else(|| room.enemy_table().kind(id));
        let enemies = enemies.into_iter().map(|enemy| (enemy, kind(enemy.id))).collect();
        let tiles = Tiles::of(&layout, great);
        let taken = (0..tiles.width()).filter(|&x| !room.is_present_at_start(&layout, x)).collect();
        Ok(Self { layout, tiles, enemies, great, taken })
    }

    pub fn width(&self) -> usize {
        self.tiles.width()
    }

    pub fn is_lava(&self, x: usize, y: usize) -> bool {
        self.tiles.at(x, y) == Tile::Lava
    }

    /// Whether an item at this column starts as taken, or a door as open.
    pub fn starts_taken(&self, x: usize) -> bool {
        self.taken.has(x)
    }

    /// The column and top row of the door, if it starts locked.
    pub fn shut_door(&self) -> Option<TilePosition> {
        self.layout.locked_door(self.great).filter(|&(x, _)| !self.starts_taken(x))
    }

    /// Whether the enemy at an index of the list ever appears.
    pub fn appears(&self, index: usize) -> bool {
        let list: Vec<Enemy> = self.enemies[..=index].iter().map(|&(enemy, _)| enemy).collect();
        !list[index].already_spawned && Enemy::hidden_by(&list, index).is_none()
    }

    /// Whether there is something to stand on, or to bump into.
    pub fn is_ground(&self, x: usize, y: usize) -> bool {
        self.tiles.is_solid(x, y)
    }

    /// The left column of the elevator.
    pub fn elevator(&self) -> Option<usize> {
        self.layout.elevator().map(|(x, _)| x)
    }

    /// The middle of the way out on a side, from the top or the left.
    pub fn port(&self, side: Side, is_drop: bool) -> f32 {
        let middle = self.width() as f32 / 2.0;
        match side {
            Side::Left => self.doorstep(0) as f32 - 1.0,
            Side::Right => self.doorstep(self.width() - 1) as f32 - 1.0,
            Side::Down if is_drop => self.widest_hole().unwrap_or(middle),
            _ => self.elevator().map_or(middle, |x| x as f32 + 1.0),
        }
    }

    /// Where someone who fell through a hole at `x` comes in.
    pub fn landing(&self, x: f32) -> f32 {
        let is_open = |column: &usize| !self.tiles.is_solid(column - 1, 0) && !self.tiles.is_solid(*column, 0);
        let nearest = (1..self.width()).filter(is_open).min_by_key(|column| column.abs_diff(x as usize));
        match nearest {
            Some(column) if column != x as usize => column as f32,
            _ => x.min(self.width() as f32 - 1.0),
        }
    }

    /// The row under the lowest opening of a column.
    fn doorstep(&self, x: usize) -> usize {
        let is_open = |y: usize| !self.tiles.is_solid(x, y);
        (2..HEIGHT).rev().find(|&y| !is_open(y) && is_open(y - 1) && is_open(y - 2)).unwrap_or(HEIGHT - 2)
    }

    fn widest_hole(&self) -> Option<f32> {
        let shaft = self.elevator().map_or(0..0, |x| x..x + 2);
        let gives_way = |x: usize, y: usize| {
            matches!(self.tiles.at(x, y), Tile::Open | Tile::FalseWall | Tile::Breakable | Tile::Crumbling)
        };
        let is_hole = |x: usize| {
            let is_open = !self.tiles.is_solid(x, HEIGHT - 1) && !self.is_lava(x, HEIGHT - 1);
            is_open && gives_way(x, HEIGHT - 2) && !shaft.contains(&x)
        };
        let columns: Vec<usize> = (0..self.width()).filter(|&x| is_hole(x)).collect();
        let widest = columns.chunk_by(|a, b| a + 1 == *b).max_by_key(|run| run.len())?;
        Some(widest[0] as f32 + widest.len() as f32 / 2.0)
    }

    /// The row on which something that is let go at a spot comes to stand.
    pub fn floor_under(&self, (x, y): TilePosition) -> Option<usize> {
        (y + 1..HEIGHT).find(|&row| self.is_ground(x, row) && !self.is_ground(x, row - 1))
    }

    /// Where the major item is, or else the boss.
    pub fn prize(&self) -> Option<TilePosition> {
        let item = self.layout.commands.iter().find_map(|command| match command.kind {
            CommandKind::Collectable { y, id } if Collectable(id).is_major() => Some((command.x, y)),
            _ => None,
        });
        let is_boss = |kind: &Option<EnemyKind>| kind.is_some_and(|kind| kind.class == EnemyClass::Boss);
        let boss = self.enemies.iter().find(|(_, kind)| is_boss(kind)).map(|(enemy, _)| (enemy.x, enemy.y));
        let standing = |spot: TilePosition| (spot.0, self.floor_under(spot).map_or(spot.1, |floor| floor - 1));
        item.or(boss.map(standing)).filter(|&(x, _)| x < self.width())
    }
}
