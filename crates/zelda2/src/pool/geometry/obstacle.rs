use std::fmt;

use super::{
    cells::{Cells, TOP},
    reach::Reach,
    terrain::Terrain,
};
use crate::game::HEIGHT;

/// What kind of element stops the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ObstacleKind {
    /// Blocks that the glove breaks.
    Breakable,
    /// A locked door.
    Door,
    /// An opening only one row high.
    Slit,
    /// A ledge this many rows up.
    Ledge(usize),
    /// A gap this many columns wide.
    Gap(usize),
    /// An elevator that waits where the player cannot board it.
    Car,
    /// Solid tiles or lava, with no way round.
    Wall,
}

/// What stops the player, and its tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Obstacle {
    /// Its kind.
    pub kind: ObstacleKind,
    /// Its column; for a gap, the first that has no floor.
    pub x: usize,
    /// Its row.
    pub y: usize,
}

/// As a phrase: "a ledge 4 rows up at (20, 7)".
impl fmt::Display for Obstacle {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let count = roomwright_core::words::count;
        let what = match self.kind {
            ObstacleKind::Breakable => "breakable blocks".into(),
            ObstacleKind::Door => "a locked door".into(),
            ObstacleKind::Slit => "an opening one row high".into(),
            ObstacleKind::Ledge(rows) => format!("a ledge {} up", count(rows, "row")),
            ObstacleKind::Gap(columns) => format!("a gap {} wide", count(columns, "column")),
            ObstacleKind::Car => "an elevator that waits out of reach".into(),
            ObstacleKind::Wall => "a wall".into(),
        };
        write!(formatter, "{what} at ({}, {})", self.x, self.y)
    }
}

type Cell = (usize, usize);

fn at(kind: ObstacleKind, (x, line): Cell) -> Obstacle {
    Obstacle { kind, x, y: line.saturating_sub(TOP) }
}

/// What keeps the player from a way up or down: something before the elevator, its own place, or its shaft.
pub(super) fn find_by_elevator(
    terrain: &Terrain,
    reach: &Reach<'_>,
    goal: Cells,
    highest_ledge: usize,
) -> Option<Obstacle> {
    let Some(car) = terrain.car.filter(|_| reach.ridden.is_empty()) else {
        return find(terrain, reach, goal, highest_ledge);
    };
    let is_under_car = |obstacle: &Obstacle| match obstacle.kind {
        ObstacleKind::Ledge(_) | ObstacleKind::Wall => car.shaft.widened().has(obstacle.x, TOP),
        _ => false,
    };
    let before = find(terrain, reach, car.start, highest_ledge).filter(|obstacle| !is_under_car(obstacle));
    before.or_else(|| car.start.iter().next().map(|cell| at(ObstacleKind::Car, cell)))
}

/// Follows the shortest way from where the player has stood to the goal, and names the first element on it.
pub(super) fn find(terrain: &Terrain, reach: &Reach<'_>, goal: Cells, highest_ledge: usize) -> Option<Obstacle> {
    let inside = Cells::area(0..terrain.width, 0..HEIGHT);
    let passable = terrain.passable & inside;
    let been = if reach.stood.is_empty() { reach.visited } else { reach.stood };
    let feet = Terrain::room_to_stand(passable);
    if let Some(way) = shortest_way(been, goal | goal.below(), feet) {
        return on_foot(terrain, reach, &way, highest_ledge);
    }
    let (here, there) = (been.flooded(passable), goal.flooded(passable));
    if here.meets(there) {
        let walkable = been.flooded(feet);
        let way = shortest_way(walkable | walkable.above(), goal, passable)?;
        way.get(1).map(|&cell| at(ObstacleKind::Slit, cell))
    } else {
        shortest_way(here, there, inside)?.get(1).map(|&cell| at(ObstacleKind::Wall, cell))
    }
}

/// The first obstacle on a way that is tall enough for the player once its blocks are broken.
fn on_foot(terrain: &Terrain, reach: &Reach<'_>, way: &[Cell], highest_ledge: usize) -> Option<Obstacle> {
    let closed = |cells: Cells| cells.without(reach.open);
    let barriers = [(ObstacleKind::Breakable, closed(terrain.breakable)), (ObstacleKind::Door, closed(terrain.door))];
    let footholds = (Terrain::room_to_stand(terrain.air) & terrain.solid.above()).without(reach.stood);
    let (&start, &end) = (way.first()?, way.last()?);
    let first = way.iter().find_map(|&(x, line)| {
        let mut body = barriers.iter().flat_map(|barrier| [(barrier, line), (barrier, line.saturating_sub(1))]);
        if let Some((&(kind, _), line)) = body.find(|((_, cells), line)| cells.has(x, *line)) {
            return Some(at(kind, (x, line)));
        }
        // The way may pass over the ground that the player would land on.
        let floor = (line..TOP + HEIGHT).take_while(|&line| reach.open.has(x, line)).last()?;
        footholds.has(x, floor).then(|| leap(start, (x, floor), highest_ledge))
    });
    first.or_else(|| Some(leap(start, end, highest_ledge)))
}

fn leap(from: Cell, to: Cell, highest_ledge: usize) -> Obstacle {
    let (rise, across) = (from.1.saturating_sub(to.1), from.0.abs_diff(to.0).saturating_sub(1));
    if rise > highest_ledge || across <= rise {
        at(ObstacleKind::Ledge(rise), (to.0, to.1 + 1))
    } else {
        at(ObstacleKind::Gap(across), (from.0.min(to.0) + 1, from.1 + 1))
    }
}

/// The cells of a shortest way through `open`, from one of `from` to one of `to`.
fn shortest_way(from: Cells, to: Cells, open: Cells) -> Option<Vec<Cell>> {
    let mut rings = vec![to & open];
    while !rings.last()?.meets(from) {
        let next = rings.last()?.grown() & open;
        if Some(&next) == rings.last() {
            return None;
        }
        rings.push(next);
    }
    let (mut way, mut choices) = (Vec::new(), from);
    for ring in rings.into_iter().rev() {
        let (x, line) = (choices & ring).iter().next()?;
        way.push((x, line));
        choices = Cells::one(x, line).grown();
    }
    Some(way)
}
