//! Initial placements, which annealing then improves.

use std::{
    cmp::Reverse,
    collections::{HashSet, VecDeque},
};

use rand::{RngExt, seq::SliceRandom};
use rand_pcg::Pcg32;

use super::{
    component::{Component, LocalLink},
    grid::{Cell, step},
};

/// [`by_distances`] looks at every pair of rooms, so it is not used for larger components.
pub(super) const MAX_ROOMS_BY_DISTANCE: usize = 1500;

/// Gives each corridor a row and each shaft a column, as close together as the links between them allow. If the map
/// fits on a plane once its links are stretched, every link comes out straight.
pub(super) fn by_sides(component: &Component) -> Vec<Cell> {
    let [columns, rows] = [0, 1].map(|axis| lines_in_order(component, axis));
    let (mut cells, mut taken): (Vec<Cell>, _) = (Vec::new(), HashSet::new());
    for (room, found_by) in component.found_by.iter().enumerate() {
        let wanted = match found_by.map(|link| component.across(link, room)) {
            Some((neighbour, None)) => cells[neighbour],
            _ => [columns[room], rows[room]],
        };
        cells.push(take_nearest(&mut taken, wanted));
    }
    cells
}

/// Each room's column or row. Starts from the links by which the rooms were found, then moves rooms until the other
/// links are straight too. A link that contradicts earlier links stays bent.
fn lines_in_order(component: &Component, axis: usize) -> Vec<i32> {
    let mut lines: Vec<i32> = Vec::new();
    // For each room, the rooms that must stand at least so many lines further on.
    let mut further: Vec<Vec<(usize, i32)>> = vec![Vec::new(); component.rooms.len()];
    let constraints = |link: usize| {
        let LocalLink { from, to, side } = component.links[link];
        match side.map(|side| step(side)[axis]) {
            Some(0) => vec![(from, to, 0), (to, from, 0)],
            Some(1) => vec![(from, to, 1)],
            Some(_) => vec![(to, from, 1)],
            None => Vec::new(),
        }
    };
    for (room, &found_by) in component.found_by.iter().enumerate() {
        let found = found_by.map(|link| component.across(link, room));
        lines.push(found.map_or(0, |(neighbour, side)| lines[neighbour] - side.map_or(0, |side| step(side)[axis])));
        found_by.into_iter().flat_map(constraints).for_each(|(before, after, gap)| further[before].push((after, gap)));
    }
    let closes_loop = |link: &usize| {
        ![component.links[*link].from, component.links[*link].to]
            .iter()
            .any(|&room| component.found_by[room] == Some(*link))
    };
    for (before, after, gap) in (0..component.links.len()).filter(closes_loop).flat_map(constraints) {
        let (mut pushed, mut waiting) = (lines.clone(), VecDeque::from([(after, lines[before] + gap)]));
        while let Some((room, least)) = waiting.pop_front().filter(|_| pushed[before] == lines[before]) {
            if pushed[room] < least {
                pushed[room] = least;
                waiting.extend(further[room].iter().map(|&(other, gap)| (other, least + gap)));
            }
        }
        if pushed[before] == lines[before] {
            further[before].push((after, gap));
            lines = pushed;
        }
    }
    lines
}

/// Makes the distance between any two rooms match the number of links between them, by stochastic gradient descent.
pub(super) fn by_distances(component: &Component, pitch: [f32; 2], random: &mut Pcg32) -> Vec<Cell> {
    const ROUNDS: usize = 24;
    /// Cells for each link, which leaves lanes and spare cells between rooms.
    const SPREAD: f32 = 1.25;

    let mut pairs = distances(component);
    pairs.shuffle(random);
    let mut points: Vec<[f32; 2]> = component.rooms.iter().map(|_| [random.random(), random.random()]).collect();
    let mut rate = 100.0_f32;
    for _ in 0..ROUNDS {
        let mut pull = |a: usize, b: usize, strength: f32, wanted: &dyn Fn([f32; 2]) -> [f32; 2]| {
            let apart = [0, 1].map(|axis| points[b][axis] - points[a][axis]);
            for (axis, wanted) in wanted(apart).into_iter().enumerate() {
                let shift = (apart[axis] - wanted) * strength.min(1.0) / 2.0;
                points[a][axis] += shift;
                points[b][axis] -= shift;
            }
        };
        for &(a, b, links) in &pairs {
            let links = f32::from(links);
            pull(a.into(), b.into(), rate / (links * links), &|[dx, dy]| {
                let stretch = links / (dx * dx + dy * dy).sqrt().max(1e-3);
                [dx * stretch, dy * stretch]
            });
        }
        for (link, side) in component.links.iter().filter_map(|link| Some((link, link.side?))) {
            pull(link.from, link.to, 4.0 * rate, &|_| step(side).map(|along| along as f32));
        }
        rate *= 0.72;
    }

    // Wide rooms make wide cells, so a round shape takes more rows than columns. Links with sides set their own shape.
    let tall = if component.has_sides() { 1.0 } else { (pitch[0] / pitch[1]).sqrt().sqrt() };
    let mut busiest_first: Vec<usize> = (0..points.len()).collect();
    busiest_first.sort_by_key(|&room| Reverse(component.touching[room].len()));
    let (mut cells, mut taken) = (vec![[0, 0]; points.len()], HashSet::new());
    for room in busiest_first {
        let [x, y] = points[room];
        cells[room] = take_nearest(&mut taken, [x / tall, y * tall].map(|along| (along * SPREAD).round() as i32));
    }
    cells
}

/// Each pair of rooms, with the fewest links between them.
fn distances(component: &Component) -> Vec<(u16, u16, u16)> {
    let mut pairs = Vec::new();
    for start in 0..component.rooms.len() {
        let (mut seen, mut queue, mut next) = (vec![false; component.rooms.len()], vec![(start, 0)], 0);
        seen[start] = true;
        while let Some(&(room, links)) = queue.get(next) {
            next += 1;
            pairs.extend((room > start).then_some((start as u16, room as u16, links)));
            let neighbours = component.touching[room].iter().map(|&link| component.across(link, room).0);
            let unseen = neighbours.filter(|&other| !std::mem::replace(&mut seen[other], true));
            queue.extend(unseen.map(|other| (other, links + 1)));
        }
    }
    pairs
}

fn take_nearest(taken: &mut HashSet<Cell>, [x, y]: Cell) -> Cell {
    let ring =
        |far: i32| (0..=far).flat_map(move |dx| [[dx, far - dx], [dx, dx - far], [-dx, far - dx], [-dx, dx - far]]);
    (0..).flat_map(ring).map(|[dx, dy]| [x + dx, y + dy]).find(|&cell| taken.insert(cell)).expect("the grid has no end")
}
