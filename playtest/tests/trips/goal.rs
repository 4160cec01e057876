//! Where a trip ends, in the game's own terms.

use roomwright_playtest::{
    Game,
    ram::{self, mode},
};
use roomwright_zelda2::{
    game::{Collectable, CommandKind, Sideview},
    pool::Endpoint,
};

use crate::{
    guide::RoomMap,
    player::{ITEM_TIMER, Place, Pose, ROWS},
};

const ELEVATOR_UP: u8 = 8;

pub struct Goal {
    end: Endpoint,
    last_column: i32,
    /// The columns of the elevator's shaft.
    shaft: std::ops::Range<i32>,
    /// The column and row of the item, of each key on the page, or of the door's top.
    places: Vec<(i32, i32)>,
}

impl Goal {
    pub fn new(end: Endpoint, layout: &Sideview, map: &RoomMap) -> Self {
        let is_wanted = |x: usize, item: Collectable| match end {
            Endpoint::Key(page) => item == Collectable::SMALL_KEY && x / 16 == usize::from(page),
            _ => end == Endpoint::Item && item.is_major(),
        };
        let items = layout.commands.iter().filter_map(|command| match command.kind {
            CommandKind::Collectable { y, id } if is_wanted(command.x, Collectable(id)) => {
                Some((command.x as i32, map.row_of_rest(command.x as i32, y as i32)))
            }
            _ => None,
        });
        let places = items.chain(map.door.filter(|_| end == Endpoint::Door)).collect();
        Self { end, last_column: map.width - 1, shaft: map.car.map_or(0..0, |(left, _)| left..left + 2), places }
    }

    /// The place of the key, if a key is the goal.
    pub fn key(&self) -> Option<(i32, i32)> {
        self.places.first().copied().filter(|_| matches!(self.end, Endpoint::Key(_)))
    }

    /// Where to go from a place that [`is_near`](Self::is_near).
    pub fn last_step(&self, from: Place) -> Place {
        match self.end {
            Endpoint::Left => Place { column: from.column - 1, ..from },
            Endpoint::Right => Place { column: from.column + 1, ..from },
            Endpoint::Up => Place { row: from.row - 1, ..from },
            Endpoint::Down | Endpoint::Drop => Place { row: from.row + 1, ..from },
            _ => self.places.first().map_or(from, |&(column, row)| Place { column, row, ..from }),
        }
    }

    /// Whether the goal is at most a step from a place. This only guides the search.
    pub fn is_near(&self, Place { column, row, pose }: Place) -> bool {
        let is_by = |columns, rows: std::ops::RangeInclusive<i32>| {
            self.places.iter().any(|&(x, y)| x.abs_diff(column) <= columns && rows.contains(&(row - y)))
        };
        match self.end {
            Endpoint::Left => column == 0,
            Endpoint::Right => column == self.last_column,
            Endpoint::Up => pose == Pose::Riding && row <= 1,
            Endpoint::Down => pose == Pose::Riding && row >= ROWS - 1,
            Endpoint::Drop => row >= ROWS && !self.shaft.contains(&column),
            Endpoint::Item => is_by(0, 0..=i32::from(pose != Pose::Flying)),
            Endpoint::Key(_) => pose != Pose::Flying && is_by(1, 0..=1),
            Endpoint::Door => is_by(1, 0..=3),
            Endpoint::Landing => false,
        }
    }

    /// Whether the game has begun to leave by this exit, or has given the item or the key.
    pub fn is_reached(&self, game: &Game) -> bool {
        let is_in_left_half = || game.link().x < 0x180;
        let goes_up = || game.peek(ram::ELEVATOR_DIRECTION) == ELEVATOR_UP;
        match self.end {
            Endpoint::Left => game.mode() == mode::SIDE_EXIT && is_in_left_half(),
            Endpoint::Right => game.mode() == mode::SIDE_EXIT && !is_in_left_half(),
            Endpoint::Up => game.mode() == mode::ELEVATOR_EXIT && goes_up(),
            Endpoint::Down => game.mode() == mode::ELEVATOR_EXIT && !goes_up(),
            Endpoint::Drop => game.mode() == mode::FALL && !self.shaft.contains(&Place::of(game).column),
            Endpoint::Item => game.peek(ITEM_TIMER) != 0,
            Endpoint::Key(_) => {
                game.peek(ram::KEYS) != 0 && self.places.iter().any(|(x, _)| x.abs_diff(Place::of(game).column) <= 3)
            }
            Endpoint::Door => game.is_playing() && self.is_near(Place::of(game)),
            Endpoint::Landing => false,
        }
    }
}
