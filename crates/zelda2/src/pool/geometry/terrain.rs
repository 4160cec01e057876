use std::ops::Range;

use super::{
    LANDING_COLUMNS,
    cells::{Cells, TOP, UNDER},
};
use crate::{
    game::{Collectable, CommandKind, Effect, Enemy, HEIGHT, Object, PAGE_WIDTH, Sideview, Tile, Tiles},
    pool::model::Room,
};

/// The row of the player's feet on the usual floor, and in an elevator that has not moved.
const USUAL_ROW: usize = 10;
/// The top row of lava, in regular palaces and in the Great Palace.
pub(crate) const LAVA_ROW: [usize; 2] = [11, 10];
const DOOR_HEIGHT: usize = 3;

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
    /// Every cell, with the sky above and the line under.
    pub all: Cells,
    /// What can be stood on.
    pub solid: Cells,
    pub breakable: Cells,
    pub crumbling: Cells,
    pub lava: Cells,
    pub doors: Cells,
    /// Where falling blocks may pile up into steps, or an elevator of the enemy list may stop.
    pub scaffold: Cells,
    pub item: Cells,
    /// For each page, its key to count on.
    pub keys: [Cells; 4],
    pub cars: Vec<ElevatorCar>,
}

impl Terrain {
    pub fn new(room: &Room, layout: &Sideview, tiles: &Tiles, enemies: &[Enemy]) -> Self {
        let width = tiles.width();
        let all = Cells([Cells::area(0..width, 0..1).0[TOP]; UNDER + 1]);
        let [mut solid, mut breakable, mut crumbling, mut item, mut doors, mut scaffold] = [Cells::NONE; 6];
        for (x, y) in (0..width).flat_map(|x| (0..HEIGHT).map(move |y| (x, y))) {
            let tile = tiles.at(x, y);
            solid.0[TOP + y] |= u64::from(tile.is_solid()) << x;
            breakable.0[TOP + y] |= u64::from(tile == Tile::Breakable) << x;
            crumbling.0[TOP + y] |= u64::from(tile == Tile::Crumbling) << x;
        }
        let mut cars = Vec::new();
        for command in layout.commands.iter().filter(|command| command.x < width) {
            let x = command.x;
            match command.kind {
                CommandKind::Collectable { y, id } if Collectable(id).is_major() && item.is_empty() => {
                    item = Cells::area(x..x + 1, y..y + 1);
                }
                CommandKind::Elevator { lift } => {
                    let row = USUAL_ROW - usize::from(lift) / 2;
                    let start = Cells::area(x..x + 2, row - 1..row + 1);
                    cars.push(ElevatorCar { x, shaft: Cells::area(x..x + 2, 0..HEIGHT), start });
                }
                _ => {}
            }
        }
        room.locked_doors(layout).for_each(|(x, y)| doors |= Cells::area(x..x + 1, y..y + DOOR_HEIGHT));
        for columns in enemies.iter().filter(|_| !room.is_great()).filter_map(Enemy::falling_block_columns) {
            scaffold |= Cells::area(columns, 0..HEIGHT);
        }
        for elevator in enemies.iter().filter(|enemy| enemy.id == Enemy::ELEVATOR) {
            scaffold |= Cells::area(elevator.x..elevator.x + 2, 0..HEIGHT);
        }
        let mut keys = [Cells::NONE; 4];
        for (x, y) in room.dependable_keys(layout, enemies) {
            keys[x / PAGE_WIDTH] |= Cells::area(x..x + 1, y..y + 1);
        }
        let lava = lava(layout, room.is_great()) & all;
        let [solid, breakable, crumbling] = [solid, breakable, crumbling].map(|cells| cells.without(lava));
        Self { width, all, solid, breakable, crumbling, lava, doors, scaffold, item, keys, cars }
    }

    /// The cells that nothing is in, doors aside.
    pub fn air(&self) -> Cells {
        self.all.without(self.solid | self.lava)
    }

    /// Where the feet may be, when the player, who is two tiles tall, has these cells to be in.
    pub fn room_to_stand(open: Cells) -> Cells {
        let mut feet = open & open.below();
        feet.0[0] = open.0[0];
        feet
    }

    /// Where a player stands who walks in at a column: the game tries the usual floor, then each row above it.
    pub fn doorstep(&self, x: usize) -> Cells {
        let places = Self::room_to_stand(self.air()) & Cells::area(x..x + 1, 1..USUAL_ROW + 1);
        places.iter().next().map_or(Cells::NONE, |(x, line)| Cells::one(x, line))
    }

    /// Where a fall from the room above comes in.
    pub fn landing(&self) -> Cells {
        Cells::area(LANDING_COLUMNS, 0..1) & self.air()
    }

    /// The cells in these rows of each elevator's shaft.
    pub fn shafts(&self, rows: Range<usize>) -> Cells {
        self.cars.iter().fold(Cells::NONE, |all, car| all | car.shaft) & Cells::area(0..self.width, rows)
    }
}

/// Lava is painted in its turn: over the floor and earlier objects, and under later ones.
pub(crate) fn lava(layout: &Sideview, great: bool) -> Cells {
    let mut lava = Cells::NONE;
    let is_lava = |kind| matches!(kind, CommandKind::Lava { .. });
    for command in layout.commands.iter().skip_while(|command| !is_lava(command.kind)) {
        let x = command.x;
        match command.kind {
            CommandKind::Lava { width } => lava |= Cells::area(x..x + width, LAVA_ROW[usize::from(great)]..HEIGHT),
            CommandKind::Object { y, id } => {
                let Object { kind, width, height } = Object::new(id, y, great);
                if kind.effect() != Effect::None {
                    lava = lava.without(Cells::area(x..x + width, y..y + height));
                }
            }
            _ => {}
        }
    }
    lava
}
