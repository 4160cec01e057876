//! Finds a path between the rooms for each link.
//!
//! The search runs on a lattice twice as fine as the grid: odd lines run through cells, and even lines are the lanes
//! between them.

use std::{cmp::Reverse, collections::BinaryHeap};

use super::{
    diagram::{Diagram, Edge},
    grid::{Cell, extent, step},
};
use crate::graph::{Link, Side};

/// A point of the lattice.
pub(super) type Point = [i32; 2];

/// Costs, where a step costs about 10.
const BEND: u32 = 14;
const CROSSING: u32 = 44;
/// For each other link on the same step. Lanes widen to hold links, while cells and the sides of rooms do not.
const SHARED_LANE: u32 = 1;
const SHARED_CELL: u32 = 9;
/// The weight of the A* heuristic grows by 1 for this many links. A higher weight misses some detours around
/// crossings, but avoids searching all of a large, crowded lattice for each link.
const LINKS_PER_WEIGHT: usize = 300;

/// The lattice point in the middle of a cell.
pub(super) fn centre([x, y]: Cell) -> Point {
    [2 * x + 1, 2 * y + 1]
}

/// For each edge, the points that it passes from the centre of one room to that of the other.
pub(super) fn paths(diagram: &Diagram, edges: &[Edge], cells: &[Cell]) -> Vec<Vec<Point>> {
    let mut lattice = Lattice::new(cells, diagram.pitch(), 1 + (edges.len() / LINKS_PER_WEIGHT).min(7) as u32);
    let mut shortest_first: Vec<usize> = (0..edges.len()).collect();
    let ends = |edge: usize| [edges[edge].link.from, edges[edge].link.to].map(|room| centre(cells[room]));
    shortest_first.sort_by_key(|&edge| lattice.distance(ends(edge)[0], ends(edge)[1]));
    let mut paths = vec![Vec::new(); edges.len()];
    // The second round reroutes early links, now that the later links are known.
    for &edge in shortest_first.iter().chain(&shortest_first) {
        if paths[edge].len() != 3 {
            lattice.record(&paths[edge], -1);
            paths[edge] = lattice.search(&edges[edge].link, ends(edge));
            lattice.record(&paths[edge], 1);
        }
    }
    paths
}

#[derive(Clone, Copy, Default)]
struct Junction {
    is_room: bool,
    /// How many links leave it on each side.
    links: [u16; 4],
}

#[derive(Clone, Copy, Default)]
struct Visit {
    search: u32,
    cost: u32,
    /// The heading with which the point before was reached.
    before: Option<Side>,
    is_final: bool,
}

struct Lattice {
    size: [i32; 2],
    weights: [u32; 2],
    junctions: Vec<Junction>,
    /// For each point, and each heading with which it can be reached.
    visits: Vec<[Visit; 4]>,
    search: u32,
    heuristic_weight: u32,
}

impl Lattice {
    fn new(cells: &[Cell], pitch: [f32; 2], heuristic_weight: u32) -> Self {
        let size = centre(extent(cells));
        let wide = (pitch[0] / pitch[1]).sqrt().clamp(0.4, 2.5);
        let points = size[0] as usize * size[1] as usize;
        let mut lattice = Self {
            size,
            weights: [10.0 * wide, 10.0 / wide].map(|weight| weight as u32),
            junctions: vec![Junction::default(); points],
            visits: vec![Default::default(); points],
            search: 0,
            heuristic_weight,
        };
        for &cell in cells {
            let index = lattice.index(centre(cell));
            lattice.junctions[index].is_room = true;
        }
        lattice
    }

    fn index(&self, [x, y]: Point) -> usize {
        y as usize * self.size[0] as usize + x as usize
    }

    fn distance(&self, from: Point, to: Point) -> u32 {
        from[0].abs_diff(to[0]) * self.weights[0] + from[1].abs_diff(to[1]) * self.weights[1]
    }

    fn record(&mut self, path: &[Point], change: i16) {
        for pair in path.windows(2) {
            let side = heading(pair[0], pair[1]);
            for (point, side) in [(pair[0], side), (pair[1], side.opposite())] {
                let index = self.index(point);
                let links = &mut self.junctions[index].links[side as usize];
                *links = links.saturating_add_signed(change);
            }
        }
    }

    /// What it costs to go on from a point by `side`, having come in with `arrival`.
    fn step_cost(&self, point: Point, arrival: Option<Side>, side: Side) -> u32 {
        let links = self.junctions[self.index(point)].links.map(u32::from);
        let axis = usize::from(!side.is_horizontal());
        let sharing = links[side as usize] * if point[1 - axis] % 2 == 0 { SHARED_LANE } else { SHARED_CELL };
        let [left, right, up, down] = links;
        let manoeuvre = match arrival {
            None => 0,
            Some(arrival) if arrival == side => {
                // Links that only turn here may or may not be in the way.
                let (one, other) = if side.is_horizontal() { (up, down) } else { (left, right) };
                one.min(other) * CROSSING + one.abs_diff(other) * CROSSING / 4
            }
            Some(_) => BEND + (left.min(right) + up.min(down)) * CROSSING / 3,
        };
        self.weights[axis] + sharing + manoeuvre
    }

    /// The cheapest path, by A*.
    fn search(&mut self, link: &Link, [start, goal]: [Point; 2]) -> Vec<Point> {
        self.search += 1;
        let mut open = BinaryHeap::from([(Reverse(0), 0, start, None::<Side>)]);
        while let Some((_, cost, point, arrival)) = open.pop() {
            if let Some(arrival) = arrival {
                let index = self.index(point);
                if point == goal {
                    return self.trace(goal, arrival);
                } else if std::mem::replace(&mut self.visits[index][arrival as usize].is_final, true) {
                    continue;
                }
            }
            for side in Side::ALL.into_iter().filter(|side| Some(side.opposite()) != arrival) {
                let next = [point[0] + step(side)[0], point[1] + step(side)[1]];
                if !(0..2).all(|axis| (0..self.size[axis]).contains(&next[axis])) {
                    continue;
                }
                let at_wrong_side = (arrival.is_none() || next == goal) && link.side.is_some_and(|own| own != side);
                let index = self.index(next);
                if at_wrong_side || self.junctions[index].is_room && next != goal {
                    continue;
                }
                let cost = cost + self.step_cost(point, arrival, side);
                let visit = &mut self.visits[index][side as usize];
                if visit.search != self.search || !visit.is_final && cost < visit.cost {
                    *visit = Visit { search: self.search, cost, before: arrival, is_final: false };
                    open.push((
                        Reverse(cost + self.heuristic_weight * self.distance(next, goal)),
                        cost,
                        next,
                        Some(side),
                    ));
                }
            }
        }
        unreachable!("lanes run round every room")
    }

    fn trace(&self, goal: Point, arrival: Side) -> Vec<Point> {
        let (mut path, mut point, mut arrival) = (vec![goal], goal, Some(arrival));
        while let Some(side) = arrival {
            arrival = self.visits[self.index(point)][side as usize].before;
            point = [point[0] - step(side)[0], point[1] - step(side)[1]];
            path.push(point);
        }
        path.reverse();
        path
    }
}

/// Which way a step between two points of one line goes.
pub(super) fn heading(from: Point, to: Point) -> Side {
    match ((to[0] - from[0]).signum(), (to[1] - from[1]).signum()) {
        (-1, _) => Side::Left,
        (1, _) => Side::Right,
        (_, -1) => Side::Up,
        _ => Side::Down,
    }
}
