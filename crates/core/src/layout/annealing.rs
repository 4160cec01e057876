//! Improves a placement by simulated annealing: small random moves, with a shrinking tolerance for worse results.

use rand::RngExt;
use rand_pcg::Pcg32;

use super::{
    component::{Component, LocalLink},
    grid::{Cell, close_gaps, extent, step},
};
use crate::graph::Side;

/// Costs, where a link that is one cell too long costs about 10.
const CROSSING: i32 = 40;
const BEND: i32 = 6;
const MISALIGNED: i32 = 24;
const BACKWARD: i32 = 40;
/// How much cost the first moves may add.
const FIRST_TOLERANCE: i32 = 36;

const MOVES_PER_ROOM: usize = 400;
/// Bounds the time on huge diagrams, as moves times links.
const MAX_WORK: usize = 60_000_000;
const MAX_BRANCH_ROOMS: usize = 32;
/// Spare cells on every side.
const MARGIN: i32 = 3;

#[derive(Clone)]
pub(super) struct Placement<'a> {
    component: &'a Component,
    pub cells: Vec<Cell>,
    size: [i32; 2],
    occupants: Vec<Option<u32>>,
    /// What half a cell of length costs, across and down.
    weights: [i32; 2],
    /// Each link as a straight line between cells, and how many others that meets.
    lines: Vec<[Cell; 2]>,
    crossings: Vec<i32>,
    /// The move being tried: rooms with the cells that they came from, and their links.
    moved: Vec<(usize, Cell)>,
    stretched: Vec<usize>,
}

impl<'a> Placement<'a> {
    pub fn new(component: &'a Component, mut cells: Vec<Cell>, pitch: [f32; 2]) -> Self {
        close_gaps(&mut cells);
        let size = extent(&cells).map(|lines| lines + 2 * MARGIN);
        cells.iter_mut().flatten().for_each(|line| *line += MARGIN);
        let wide = (pitch[0] / pitch[1]).sqrt().sqrt().clamp(0.5, 2.0);
        let lines: Vec<_> = component.links.iter().map(|link| [cells[link.from], cells[link.to]]).collect();
        let mut placement = Self {
            component,
            size,
            occupants: vec![None; (size[0] * size[1]) as usize],
            weights: [5.0 * wide, 5.0 / wide].map(|weight| weight.round() as i32),
            crossings: lines.iter().map(|&line| count_crossings(&lines, line)).collect(),
            cells,
            lines,
            moved: Vec::new(),
            stretched: Vec::new(),
        };
        (0..component.rooms.len()).for_each(|room| placement.occupy(placement.cells[room], Some(room as u32)));
        placement
    }

    pub fn cost(&self) -> i32 {
        let lengths: i32 =
            self.component.links.iter().zip(&self.lines).map(|(link, &line)| self.length(link, line)).sum();
        lengths + self.crossings.iter().sum::<i32>() * CROSSING / 2
    }

    pub fn has_crossings(&self) -> bool {
        self.crossings.iter().any(|&crossings| crossings > 0)
    }

    /// The placement after the moves, or the original placement if the moves did not lower its cost.
    pub fn annealed(mut self, random: &mut Pcg32) -> Self {
        if self.cost() == 0 {
            return self;
        }
        let (component, before) = (self.component, self.clone());
        let branches = branches(component);
        let moves = (MOVES_PER_ROOM * component.rooms.len()).min(MAX_WORK / component.links.len());
        for left in (0..moves).rev() {
            let room = random.random_range(0..component.rooms.len());
            let any_link = component.touching[room][random.random_range(0..component.touching[room].len())];
            let possible = match (random.random_range(0..6), component.found_by[room]) {
                (0, Some(link)) if branches[room].len() > 1 => {
                    self.slide(&branches[room], self.propose(room, link, random))
                }
                (1 | 2, _) if component.links[any_link].side.is_some() => {
                    self.push(room, step(Side::ALL[random.random_range(0..4)]), random.random())
                }
                _ => self.swap(room, self.propose(room, any_link, random)),
            };
            if possible {
                let tolerance = (FIRST_TOLERANCE as usize * left / moves) as i32;
                self.accept_or_undo(random.random_range(0..=tolerance));
            }
        }
        if self.cost() < before.cost() { self } else { before }
    }

    /// A cell for a room: near where it is, or near the best cell for one of its links.
    fn propose(&self, room: usize, link: usize, random: &mut Pcg32) -> Cell {
        let (neighbour, side) = self.component.across(link, room);
        let ([x, y], [dx, dy]) = (self.cells[neighbour], side.map_or([0, 0], step));
        let bits: u32 = random.random();
        let jitter = |shifted: u32| [-2, -1, -1, 0, 0, 1, 1, 2][shifted as usize & 7];
        let ([here_x, here_y], along) = (self.cells[room], step(Side::ALL[(bits >> 2) as usize & 3]));
        match bits & 3 {
            0 => [here_x + along[0], here_y + along[1]],
            1 => [here_x + jitter(bits >> 4), here_y + jitter(bits >> 8)],
            2 if side.is_some() => [x - dx * (1 + jitter(bits >> 4).max(0)), y - dy * (1 + jitter(bits >> 4).max(0))],
            _ => [x - dx + jitter(bits >> 4), y - dy + jitter(bits >> 8)],
        }
    }

    /// Moves a room to a cell, and any room in that cell the other way.
    fn swap(&mut self, room: usize, target: Cell) -> bool {
        let Some(slot) = self.slot(target).filter(|_| target != self.cells[room]) else { return false };
        self.moved.clear();
        self.moved.push((room, self.cells[room]));
        if let Some(other) = self.occupants[slot].map(|other| other as usize) {
            self.moved.push((other, target));
            self.cells[other] = self.cells[room];
        }
        self.cells[room] = target;
        true
    }

    /// Moves rooms together so that the first stands in a cell, if nothing is in their way.
    fn slide(&mut self, rooms: &[usize], target: Cell) -> bool {
        let origin = self.cells[rooms[0]];
        let shifted = |[x, y]: Cell| [x + target[0] - origin[0], y + target[1] - origin[1]];
        let is_free = |slot: usize| self.occupants[slot].is_none_or(|other| rooms.contains(&(other as usize)));
        if target == origin || !rooms.iter().all(|&room| self.slot(shifted(self.cells[room])).is_some_and(is_free)) {
            return false;
        }
        self.moved.clear();
        for &room in rooms {
            self.moved.push((room, self.cells[room]));
            self.cells[room] = shifted(self.cells[room]);
        }
        true
    }

    /// Moves a room one cell, with the rooms in its way and those whose straight links to it would bend. With `pull_followers`,
    /// the linked rooms right behind them follow.
    fn push(&mut self, first: usize, [dx, dy]: Cell, pull_followers: bool) -> bool {
        let mut rooms = Vec::with_capacity(2 * MAX_BRANCH_ROOMS);
        rooms.push(first);
        let mut next = 0;
        while let Some(&room) = rooms.get(next).filter(|_| rooms.len() <= MAX_BRANCH_ROOMS) {
            next += 1;
            let [x, y] = self.cells[room];
            let in_the_way = self.slot([x + dx, y + dy]).and_then(|slot| self.occupants[slot]);
            let tied = self.component.touching[room].iter().map(|&link| self.component.across(link, room)).filter(
                |&(other, side)| {
                    let [ox, oy] = [self.cells[other][0] - x, self.cells[other][1] - y];
                    let is_straight = side.is_some_and(|side| step(side) == [ox.signum(), oy.signum()]);
                    is_straight && (ox * dx + oy * dy == 0 || pull_followers && [ox, oy] == [-dx, -dy])
                },
            );
            for other in tied.map(|(other, _)| other).chain(in_the_way.map(|other| other as usize)) {
                if !rooms.contains(&other) {
                    rooms.push(other);
                }
            }
        }
        next == rooms.len() && self.slide(&rooms, [self.cells[first][0] + dx, self.cells[first][1] + dy])
    }

    /// Keeps the move if it adds at most `tolerance` to the cost, and otherwise undoes it.
    fn accept_or_undo(&mut self, tolerance: i32) {
        let component = self.component;
        self.stretched.clear();
        self.stretched.extend(self.moved.iter().flat_map(|&(room, _)| &component.touching[room]));
        self.stretched.sort_unstable();
        self.stretched.dedup();
        // Counting crossings is the slow part, so it is left out once the move is known to be bad even with none.
        let mut added_cost = 0;
        for &link in &self.stretched {
            added_cost += self.length(&component.links[link], self.line(link))
                - self.length(&component.links[link], self.lines[link]);
            added_cost -= self.crossings[link] * CROSSING;
        }
        if added_cost <= tolerance {
            let old: Vec<[Cell; 2]> = self.stretched.iter().map(|&link| self.lines[link]).collect();
            for index in 0..old.len() {
                self.lines[self.stretched[index]] = self.line(self.stretched[index]);
            }
            let is_good = self.stretched.iter().all(|&link| {
                added_cost += count_crossings(&self.lines, self.lines[link]) * CROSSING;
                added_cost <= tolerance
            });
            self.stretched.iter().zip(old).for_each(|(&link, line)| self.lines[link] = line);
            if is_good {
                return self.accept();
            }
        }
        self.moved.iter().for_each(|&(room, cell)| self.cells[room] = cell);
    }

    fn accept(&mut self) {
        (0..self.moved.len()).for_each(|index| self.occupy(self.moved[index].1, None));
        for index in 0..self.moved.len() {
            let room = self.moved[index].0;
            self.occupy(self.cells[room], Some(room as u32));
        }
        for &link in &self.stretched {
            let (old, new, mut gained) = (self.lines[link], self.line(link), 0);
            for (index, (&other, crossings)) in self.lines.iter().zip(&mut self.crossings).enumerate() {
                let change = i32::from(index != link) * (i32::from(cross(new, other)) - i32::from(cross(old, other)));
                *crossings += change;
                gained += change;
            }
            self.lines[link] = new;
            self.crossings[link] += gained;
        }
    }

    fn line(&self, link: usize) -> [Cell; 2] {
        let LocalLink { from, to, .. } = self.component.links[link];
        [self.cells[from], self.cells[to]]
    }

    /// The cost of a link's length and shape. It is 0 between adjacent rooms on the correct sides.
    fn length(&self, link: &LocalLink, [from, to]: [Cell; 2]) -> i32 {
        let (dx, dy) = (to[0] - from[0], to[1] - from[1]);
        let halves = |dx: i32, dy: i32| 2 * (dx.abs() * self.weights[0] + dy.abs() * self.weights[1]);
        match link.side.map(step) {
            Some([x, y]) => {
                let (ahead, aside) = (dx * x + dy * y, dx * y + dy * x);
                halves(dx - x, dy - y) + MISALIGNED * i32::from(aside != 0) + BACKWARD * i32::from(ahead <= 0)
            }
            None if dx == 0 || dy == 0 => halves(dx - dx.signum(), dy - dy.signum()),
            None => halves(dx, dy) - self.weights[0] - self.weights[1] + BEND,
        }
    }

    fn slot(&self, [x, y]: Cell) -> Option<usize> {
        ((0..self.size[0]).contains(&x) && (0..self.size[1]).contains(&y)).then(|| (y * self.size[0] + x) as usize)
    }

    fn occupy(&mut self, cell: Cell, room: Option<u32>) {
        let slot = self.slot(cell).expect("rooms stay on the grid");
        self.occupants[slot] = room;
    }
}

/// For each room, itself and the rooms that were found through it; empty if they are too many to move together.
fn branches(component: &Component) -> Vec<Vec<usize>> {
    let mut branches: Vec<Vec<usize>> = (0..component.rooms.len()).map(|room| vec![room]).collect();
    for (room, link) in component.found_by.iter().enumerate().rev().filter_map(|(room, link)| Some((room, (*link)?))) {
        let branch: Vec<usize> = branches[room].iter().copied().take(MAX_BRANCH_ROOMS).collect();
        branches[component.across(link, room).0].extend(branch);
    }
    branches.iter_mut().filter(|branch| branch.len() > MAX_BRANCH_ROOMS).for_each(Vec::clear);
    branches
}

fn count_crossings(lines: &[[Cell; 2]], line: [Cell; 2]) -> i32 {
    lines.iter().filter(|&&other| cross(line, other)).count() as i32
}

/// Whether two lines meet, other than in a room that they share.
#[inline]
fn cross([a, b]: [Cell; 2], [c, d]: [Cell; 2]) -> bool {
    let apart =
        |axis: usize| (a[axis].max(b[axis]) < c[axis].min(d[axis])) | (c[axis].max(d[axis]) < a[axis].min(b[axis]));
    if apart(0) | apart(1) || a == c || a == d || b == c || b == d {
        return false;
    }
    let turn = |p: Cell, q: Cell, r: Cell| ((q[0] - p[0]) * (r[1] - p[1]) - (q[1] - p[1]) * (r[0] - p[0])).signum();
    turn(a, b, c) * turn(a, b, d) <= 0 && turn(c, d, a) * turn(c, d, b) <= 0
}
