use std::ops::Range;

use super::cells::{Cells, TOP, UNDER};
use crate::{
    game::{Collectable, Columns, CommandKind, Enemy, HEIGHT, PAGE_WIDTH, Sideview, Tile, Tiles},
    pool::model::Room,
};

/// The row of the player's feet on the usual floor, and in an elevator that has not moved.
const USUAL_ROW: usize = 10;
const DOOR_HEIGHT: usize = 3;
/// The columns that a drop's hole may have in the room above. A fall keeps the player's column.
const FALL_COLUMNS: Range<usize> = 17..46;

/// An elevator.
#[derive(Clone, Copy, Debug)]
pub(super) struct ElevatorCar {
    pub x: usize,
    /// Its two columns, from top to bottom.
    pub shaft: Cells,
    /// Where the feet of a player who boards it may be, when it has not moved.
    pub start: Cells,
}

/// What in a room matters to movement.
#[derive(Clone, Debug)]
pub(super) struct Terrain {
    pub width: usize,
    /// The cells that nothing is in, the door aside, with the sky above and the line under.
    pub air: Cells,
    /// The air, and what can be made air.
    pub passable: Cells,
    /// What can be stood on.
    pub solid: Cells,
    pub breakable: Cells,
    pub crumbling: Cells,
    pub lava: Cells,
    pub door: Cells,
    /// Where falling blocks may pile up into steps, or an elevator of the enemy list may stop.
    pub scaffold: Cells,
    /// Where the major item comes to rest.
    pub item: Cells,
    /// Where the keys to count on come to rest.
    pub keys: Cells,
    pub car: Option<ElevatorCar>,
}

impl Terrain {
    pub fn new(room: &Room, layout: &Sideview, tiles: &Tiles, enemies: &[Enemy]) -> Self {
        let width = tiles.width();
        let solid = Cells::of_rows(|y| tiles.solid_in(y));
        let [breakable, crumbling, lava] =
            [Tile::Breakable, Tile::Crumbling, Tile::Lava].map(|tile| Cells::of_rows(|y| tiles.columns_of(tile, y)));
        let air = Cells([Columns::from(0..width).0; UNDER + 1]).without(solid | lava);
        let door = room.shut_door(layout).map_or(Cells::NONE, |(x, y)| Cells::area(x..x + 1, y..y + DOOR_HEIGHT));
        let car = layout.elevator().map(|(x, lift)| {
            let row = USUAL_ROW - usize::from(lift) / 2;
            ElevatorCar { x, shaft: Cells::area(x..x + 2, 0..HEIGHT), start: Cells::area(x..x + 2, row - 1..row + 1) }
        });
        let blocks = enemies.iter().filter(|_| !room.is_great()).filter_map(Enemy::falling_block_columns);
        let elevators = enemies.iter().filter(|enemy| enemy.id == Enemy::ELEVATOR).map(|enemy| enemy.x..enemy.x + 2);
        let scaffold = blocks.chain(elevators).fold(Cells::NONE, |all, columns| all | Cells::area(columns, 0..HEIGHT));
        let (passable, item, keys) = (air | breakable | crumbling, Cells::NONE, Cells::NONE);
        let mut terrain =
            Self { width, air, passable, solid, breakable, crumbling, lava, door, scaffold, item, keys, car };
        let item = layout.commands.iter().find_map(|command| match command.kind {
            CommandKind::Collectable { y, id } if command.x < width && Collectable(id).is_major() => {
                Some((command.x, y))
            }
            _ => None,
        });
        terrain.item = item.map_or(Cells::NONE, |place| terrain.resting_place(place));
        terrain.keys = room.dependable_keys(layout, enemies).fold(keys, |all, key| all | terrain.resting_place(key));
        terrain
    }

    /// The cell in which an item ends, which falls until the tile under it is solid.
    pub fn resting_place(&self, (x, y): (usize, usize)) -> Cells {
        Cells::one(x, self.line_of_rest(x, TOP + y))
    }

    /// The line on which a straight fall ends; the line under the room if there is no floor.
    fn line_of_rest(&self, x: usize, from: usize) -> usize {
        (from..UNDER).find(|&line| self.solid.has(x, line + 1)).unwrap_or(UNDER)
    }

    /// Whether the row just over lava joins parts of the room that nothing else joins, before or after digging.
    pub fn has_way_just_over_lava(&self) -> bool {
        let (low, screen) = (self.lava.above(), Cells::area(0..self.width, 0..HEIGHT));
        let joins_parts = |sky: Cells, (x, line): (usize, usize)| {
            let high = Cells::one(x, line).flooded(sky).without(low);
            high.iter().next().is_some_and(|(x, line)| Cells::one(x, line).flooded(high) != high)
        };
        let gaps = low & self.passable & self.solid.below();
        gaps.iter().any(|gap| [self.air, self.passable].into_iter().any(|sky| joins_parts(sky & screen, gap)))
    }

    /// The keys of one page.
    pub fn keys_on(&self, page: u8) -> Cells {
        let first = usize::from(page) * PAGE_WIDTH;
        self.keys & Cells::area(first..first + PAGE_WIDTH, 0..HEIGHT)
    }

    /// Where the feet may be, when the player, who is two tiles tall, has these cells to be in.
    pub fn room_to_stand(open: Cells) -> Cells {
        let mut feet = open & open.below();
        feet.0[0] = open.0[0];
        feet
    }

    /// Where the game puts a player who walks in at a column, or comes back to life there. It tries the usual floor,
    /// then each row above it, until three rows are open.
    pub fn doorstep(&self, x: usize) -> Cells {
        let is_open = |&feet: &usize| (feet - 2..=feet).all(|line| self.air.has(x, line));
        (TOP + 1..=TOP + USUAL_ROW).rev().find(is_open).map_or(Cells::NONE, |line| Cells::one(x, line))
    }

    /// Where a fall from the room above may begin, just over the ceiling. Falls that end on one stretch of floor, or
    /// on one stretch of the roof, are alike, so only the first and the last of them are given.
    pub fn fall_starts(&self) -> Cells {
        let columns = FALL_COLUMNS.start..FALL_COLUMNS.end.min(self.width);
        let end_of = |x: usize| columns.contains(&x).then(|| self.line_of_rest(x, TOP - 1));
        let is_alike = |x: usize| end_of(x) != Some(UNDER) && end_of(x - 1) == end_of(x) && end_of(x + 1) == end_of(x);
        let mut starts = Cells::NONE;
        starts.0[TOP - 1] = columns.clone().filter(|&x| !is_alike(x)).collect::<Columns>().0;
        starts
    }

    /// The cells in these rows of the elevator's shaft.
    pub fn shaft(&self, rows: Range<usize>) -> Cells {
        self.car.as_ref().map_or(Cells::NONE, |car| Cells::area(car.x..self.width.min(car.x + 2), rows))
    }
}
