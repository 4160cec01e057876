//! Estimates the distance to a goal from the tiles in the game's memory. It only orders the search, and shares no code
//! with the movement model that is under test.

use std::{cmp::Reverse, collections::BinaryHeap};

use roomwright_playtest::{Game, Sprite, ram};
use roomwright_zelda2::pool::Need;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::{
    player::{Place, Player, Pose, ROWS},
    style::Style,
};

/// A distance of one column on foot.
pub const COLUMN: u32 = 10;
/// The distance of a place from which the guide knows no way.
pub const UNKNOWN_DISTANCE: u32 = 300 * COLUMN;
const BLOCK: u32 = 3 * COLUMN;
/// For a car that may not be where the player wants to board it.
const ABSENT_CAR: u32 = 40 * COLUMN;
/// A fairy breaks nothing, so the player must have done that before.
const BLOCK_IN_FLIGHT: u32 = 40 * COLUMN;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Cell {
    Open,
    Solid,
    Lava,
    Breakable,
    Crumbling,
}

/// A room's tiles and fixtures, as one player meets them.
pub struct RoomMap {
    pub width: i32,
    pub cells: Vec<Cell>,
    player: Player,
    style: Style,
    /// The elevator's left column, and the row of the feet at which it waits, unless the player is in it.
    pub car: Option<(i32, Option<i32>)>,
    /// The locked door's column and top row.
    pub door: Option<(i32, i32)>,
}

impl RoomMap {
    pub fn read(game: &Game, player: Player, style: Style) -> Self {
        let waits_at = |car: Sprite| (!game.link().is_in_elevator).then_some(i32::from(car.y) / 16 + 1);
        let car = game.sprite(ram::sprite::ELEVATOR).map(|car| (i32::from(car.x / 16), waits_at(car)));
        let door = game.sprite(ram::sprite::DOOR).map(|door| (i32::from(door.x / 16), i32::from(door.y / 16) - 2));
        let width = 16 * (i32::from(game.peek(ram::LAST_PAGE)) + 1);
        let cells = (0..ROWS).flat_map(|row| (0..width).map(move |column| cell_in(game, column, row))).collect();
        Self { width, cells, player, style, car, door }
    }

    fn cell(&self, column: i32, row: i32) -> Cell {
        match (column, row) {
            _ if !(0..self.width).contains(&column) => Cell::Solid,
            (_, 0..ROWS) => self.cells[(row * self.width + column) as usize],
            _ => Cell::Open,
        }
    }

    /// The row in which something that falls from a place comes to rest.
    pub fn row_of_rest(&self, column: i32, from: i32) -> i32 {
        (from..ROWS).find(|&row| self.is_floor(column, row + 1)).unwrap_or(ROWS)
    }

    /// The distance of a place and the next place. In the air, that is by the best floor below.
    pub fn way_from(&self, guide: &Guide, place: Place) -> (u32, Place) {
        let by_floor = |column: i32| {
            self.cost_in(column, place.row, 0)?;
            let floor = Place { column, row: self.row_of_rest(column, place.row), pose: Pose::Standing };
            Some((guide.0.get(&floor)?.0 + COLUMN * (1 + column.abs_diff(place.column)), floor))
        };
        let landings = (place.column - 2..=place.column + 2).filter(|_| place.pose == Pose::InAir).filter_map(by_floor);
        landings.chain(guide.way_from(place)).min().unwrap_or((UNKNOWN_DISTANCE, place))
    }

    fn is_floor(&self, column: i32, row: i32) -> bool {
        !matches!(self.cell(column, row), Cell::Open | Cell::Lava)
    }

    /// The cost of having one's body in a cell, if that is possible.
    fn cost_in(&self, column: i32, row: i32, block: u32) -> Option<u32> {
        match self.cell(column, row) {
            Cell::Open => Some(0),
            Cell::Breakable if self.player.has(Need::GLOVE) => Some(block),
            _ => None,
        }
    }

    fn cost_on_foot(&self, column: i32, row: i32) -> Option<u32> {
        let is_door = self.door.is_some_and(|(x, top)| x == column && (top..top + 4).contains(&row));
        if is_door && !self.player.has(Need::KEY) {
            return None;
        }
        let through = if self.style.avoids_crumbling_walls() { UNKNOWN_DISTANCE / 2 } else { BLOCK * 9 };
        let cost =
            |row| self.cost_in(column, row, BLOCK).or((self.cell(column, row) == Cell::Crumbling).then_some(through));
        Some(cost(row)? + cost(row - 1)?)
    }

    fn is_in_shaft(&self, column: i32) -> bool {
        self.car.is_some_and(|(left, _)| (left..left + 2).contains(&column))
    }

    /// The places one move away, with their costs.
    fn moves(&self, from: Place, mut add: impl FnMut(Place, u32)) {
        let Place { column, row, pose } = from;
        let at = |column, row, pose| Place { column, row, pose };
        if pose == Pose::Flying {
            for (column, row) in [(column - 1, row), (column + 1, row), (column, row - 1), (column, row + 1)] {
                let cost = self.cost_in(column, row, BLOCK_IN_FLIGHT).filter(|_| (0..=ROWS).contains(&row));
                cost.into_iter().for_each(|cost| add(at(column, row, pose), COLUMN + cost));
            }
            return self.board(from, 0, &mut add);
        }
        if self.player.has(Need::FAIRY) {
            // A fairy in the car still rides it, so the flight starts beside the place.
            let sides: &[i32] = if pose == Pose::Riding { &[-1, 1] } else { &[0] };
            for side in sides {
                add(at(column + side, (row - side.abs()).max(0), Pose::Flying), side.unsigned_abs() * COLUMN);
            }
        }
        if pose == Pose::Riding {
            for row in [row - 1, row + 1].into_iter().filter(|row| (0..=ROWS).contains(row)) {
                self.cost_on_foot(column, row).into_iter().for_each(|cost| add(at(column, row, pose), COLUMN + cost));
            }
        }
        self.jumps(from, &mut add);
    }

    fn board(&self, place: Place, cost: u32, add: &mut impl FnMut(Place, u32)) {
        if let Some((_, waits_at)) = self.car.filter(|_| self.is_in_shaft(place.column) && place.row >= 0) {
            let is_there = waits_at.is_none_or(|row| row == place.row);
            add(Place { pose: Pose::Riding, ..place }, cost + if is_there { 1 } else { ABSENT_CAR });
        }
    }

    /// Steps, falls and jumps, with generous limits. A jump near its limit costs more.
    fn jumps(&self, from: Place, add: &mut impl FnMut(Place, u32)) {
        let (highest, widest) = if self.player.has(Need::JUMP) { (5, 6) } else { (3, 5) };
        let widest = if self.player.has(Need::DASH) { 2 * widest - 1 } else { widest };
        let widest = widest - self.style.columns_of_doubt();
        let highest = if from.pose == Pose::Riding { 0 } else { highest };
        let mut seen = FxHashSet::default();
        let mut queue = BinaryHeap::from([Reverse((0, from.column, from.row, 0, false))]);
        while let Some(Reverse((cost, column, row, across, is_falling))) = queue.pop() {
            if !seen.insert((column, row, across, is_falling)) {
                continue;
            }
            let place = Place { column, row, pose: Pose::InAir };
            let total = cost + (across * across).max(1) as u32 * 2;
            add(place, total);
            self.board(place, total, add);
            if self.is_floor(column, row + 1) && (column, row) != (from.column, from.row) {
                let is_spared = self.style.most_broken.is_some() && self.cell(column, row + 1) == Cell::Crumbling;
                add(Place { pose: Pose::Standing, ..place }, total + if is_spared { BLOCK } else { 0 });
                if self.cell(column, row + 1) == Cell::Solid {
                    continue;
                }
            }
            let may_cross = across < widest + (row - from.row).max(0) / 2 - (from.row - row - 1).max(0) / 2;
            let is_shut = |row, stab| self.cell(column, row) == Cell::Breakable && !self.player.has(stab);
            let is_first_step = (column, row) == (from.column, from.row);
            let steps = [
                (-1, 0, may_cross, COLUMN),
                (1, 0, may_cross, COLUMN),
                (0, -1, !is_falling && from.row - row < highest && !is_shut(row - 2, Need::UPSTAB), COLUMN),
                (0, 1, row < ROWS && !is_shut(row + 1, Need::DOWNSTAB) && !(is_first_step && highest == 0), 2),
            ];
            for (right, down, _, price) in steps.into_iter().filter(|step| step.2) {
                if let Some(more) = self.cost_on_foot(column + right, row + down) {
                    let next =
                        (cost + price + more, column + right, row + down, across + right.abs(), is_falling || down > 0);
                    queue.push(Reverse(next));
                }
            }
        }
    }
}

fn cell_in(game: &Game, column: i32, row: i32) -> Cell {
    let (column, row, is_great) = (column as usize, row as usize, game.peek(ram::WORLD) == 5);
    match game.tile(column, row) {
        0x83 | 0x84 => Cell::Lava,
        tile if tile == if is_great { 0x4E } else { 0x4C } => Cell::Breakable,
        tile if tile == if is_great { 0x50 } else { 0x4E } => Cell::Crumbling,
        _ if game.is_solid(column, row) => Cell::Solid,
        _ => Cell::Open,
    }
}

/// Whether the tile at a place is a block that has not been broken yet.
pub fn is_breakable(game: &Game, column: i32, row: i32) -> bool {
    (0..64).contains(&column) && (0..ROWS).contains(&row) && cell_in(game, column, row) == Cell::Breakable
}

/// For each place, the moves that lead to it.
pub struct MoveGraph(FxHashMap<Place, Vec<(Place, u32)>>);

impl MoveGraph {
    pub fn of(map: &RoomMap) -> Self {
        let mut arrivals: FxHashMap<Place, Vec<(Place, u32)>> = FxHashMap::default();
        for (column, row) in (0..map.width).flat_map(|column| (-1..ROWS).map(move |row| (column, row))) {
            let fits = map.cost_on_foot(column, row).is_some();
            let poses = [
                (Pose::Standing, fits && map.is_floor(column, row + 1)),
                (Pose::Riding, fits && map.is_in_shaft(column)),
                (Pose::Flying, map.player.has(Need::FAIRY) && map.cost_in(column, row, 0).is_some()),
            ];
            for (pose, _) in poses.into_iter().filter(|&(_, is_possible)| is_possible) {
                let from = Place { column, row, pose };
                map.moves(from, |to, cost| arrivals.entry(to).or_default().push((from, cost)));
            }
        }
        Self(arrivals)
    }

    /// The shortest ways to some places. For those, `distance_left` gives how far the trip goes on from there.
    pub fn guide(&self, distance_left: impl Fn(Place) -> Option<u32>) -> Guide {
        let goals = self.0.keys().filter_map(|&place| Some(Reverse((distance_left(place)?, place, place))));
        let mut queue: BinaryHeap<_> = goals.collect();
        let mut ways = FxHashMap::default();
        while let Some(Reverse((distance, place, next))) = queue.pop() {
            if ways.contains_key(&place) {
                continue;
            }
            ways.insert(place, (distance, next));
            let earlier = self.0.get(&place).into_iter().flatten();
            queue.extend(earlier.map(|&(from, cost)| Reverse((distance + cost, from, place))));
        }
        Guide(ways)
    }
}

/// For each place, its distance from the goal and the next place on the way.
pub struct Guide(FxHashMap<Place, (u32, Place)>);

impl Guide {
    /// The distance and the next place. The player may stand with their middle just beyond a ledge.
    pub fn way_from(&self, place: Place) -> Option<(u32, Place)> {
        let beside = [-1, 1].into_iter().filter_map(|side| self.0.get(&Place { column: place.column + side, ..place }));
        self.0.get(&place).or_else(|| beside.min()).copied()
    }
}
