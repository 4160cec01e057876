//! Gives each room a cell.

use std::{cmp::Reverse, collections::VecDeque};

use rand::SeedableRng;
use rand_pcg::Pcg32;

use super::{Cell, Diagram, Edge, Link, polish::Placement, seed};
use crate::graph::{RoomId, Side};

/// Rooms that links join, numbered from 0 so that each has a neighbour before it.
#[derive(Default)]
pub(super) struct Part {
    /// Each room's id in the diagram.
    pub rooms: Vec<RoomId>,
    /// The links, by the part's own numbers.
    pub links: Vec<Link>,
    /// For each room, the places in `links` of those that touch it.
    pub touching: Vec<Vec<usize>>,
    /// For each room but the first, the link by which it was found.
    pub found_by: Vec<Option<usize>>,
}

impl Part {
    pub fn has_sides(&self) -> bool {
        self.links.iter().any(|link| link.side.is_some())
    }

    /// The room at a link's other end, and on which side of `room` it belongs.
    pub fn across(&self, link: usize, room: usize) -> (usize, Option<Side>) {
        let Link { from, to, side, .. } = self.links[link];
        if from == room { (to, side) } else { (from, side.map(Side::opposite)) }
    }
}

pub(super) fn cells(diagram: &Diagram, edges: &[Edge]) -> Vec<Cell> {
    let pitch = diagram.pitch();
    let mut placed: Vec<(Part, Vec<Cell>)> = Vec::new();
    for part in parts(diagram.rooms.len(), edges) {
        let mut cells = best_cells(&part, pitch);
        close_gaps(&mut cells);
        placed.push((part, cells));
    }
    placed.sort_by_key(|(part, _)| Reverse(part.rooms.len()));

    // The parts go on shelves, which make the whole about twice as wide as it is high.
    let area: i32 = placed.iter().map(|(_, cells)| extent(cells).iter().product::<i32>()).sum();
    let widest = placed.iter().map(|(_, cells)| extent(cells)[0]).max().unwrap_or(0);
    let shelf_width = widest.max((2.0 * area as f32 * pitch[1] / pitch[0]).sqrt() as i32);
    let (mut all, mut left, mut top, mut bottom) = (vec![[0, 0]; diagram.rooms.len()], 0, 0, 0);
    for (part, cells) in placed {
        let [width, height] = extent(&cells);
        if left + width > shelf_width {
            (left, top) = (0, bottom);
        }
        for (room, [x, y]) in part.rooms.into_iter().zip(cells) {
            all[room] = [left + x, top + y];
        }
        (left, bottom) = (left + width, bottom.max(top + height));
    }
    all
}

/// Following the sides is right for a map that once was flat, and relaxing distances for the rest.
fn best_cells(part: &Part, pitch: [f32; 2]) -> Vec<Cell> {
    let mut random = Pcg32::seed_from_u64(0);
    let can_relax = part.rooms.len() <= seed::MOST_ROOMS_BY_DISTANCE;
    let flat = (part.has_sides() || !can_relax)
        .then(|| Placement::new(part, seed::by_sides(part), pitch).polished(&mut random));
    let relaxed = (can_relax && flat.as_ref().is_none_or(Placement::has_crossings))
        .then(|| Placement::new(part, seed::by_distances(part, pitch, &mut random), pitch).polished(&mut random));
    flat.into_iter().chain(relaxed).min_by_key(Placement::cost).map(|best| best.cells).unwrap_or_default()
}

/// Left and right come before up and down, so that a corridor is found, and later placed, in one piece.
fn parts(room_count: usize, edges: &[Edge]) -> Vec<Part> {
    let links: Vec<Link> = edges.iter().map(|edge| edge.link).filter(|link| link.from != link.to).collect();
    let mut touching = vec![Vec::new(); room_count];
    for (index, link) in links.iter().enumerate() {
        touching[link.from].push(index);
        touching[link.to].push(index);
    }
    let (mut numbers, mut parts) = (vec![None; room_count], Vec::new());
    for first in 0..room_count {
        let (mut part, mut waiting) = (Part::default(), VecDeque::from([(first, None)]));
        while let Some((room, found_by)) = waiting.pop_front() {
            if numbers[room].is_some() {
                continue;
            }
            let number = *numbers[room].insert(part.rooms.len());
            part.rooms.push(room);
            part.touching.push(Vec::new());
            part.found_by.push(None);
            for &index in &touching[room] {
                let link = links[index];
                let other = if link.from == room { link.to } else { link.from };
                if let (Some(from), Some(to)) = (numbers[link.from], numbers[link.to]) {
                    if found_by == Some(index) {
                        part.found_by[number] = Some(part.links.len());
                    }
                    part.touching[from].push(part.links.len());
                    part.touching[to].push(part.links.len());
                    part.links.push(Link { from, to, ..link });
                } else if link.side.is_some_and(Side::is_horizontal) {
                    waiting.push_front((other, Some(index)));
                } else {
                    waiting.push_back((other, Some(index)));
                }
            }
        }
        parts.extend((!part.rooms.is_empty()).then_some(part));
    }
    parts
}

/// Renumbers columns and rows from 0, leaving out those that hold no room.
pub(super) fn close_gaps(cells: &mut [Cell]) {
    for axis in 0..2 {
        let mut used: Vec<i32> = cells.iter().map(|cell| cell[axis]).collect();
        used.sort_unstable();
        used.dedup();
        for cell in &mut *cells {
            cell[axis] = used.partition_point(|&line| line < cell[axis]) as i32;
        }
    }
}

/// How many columns and rows cells without gaps take.
pub(super) fn extent(cells: &[Cell]) -> [i32; 2] {
    [0, 1].map(|axis| cells.iter().map(|cell| cell[axis] + 1).max().unwrap_or(0))
}
