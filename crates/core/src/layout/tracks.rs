//! Turns paths on the lattice into lines: links that share a lane are put side by side, in an order that keeps them
//! from crossing, and each lane is made wide enough for them.

use super::{
    Cell, Diagram, Edge, Frame, Layout, Route,
    lanes::{Point, centre, heading},
    place::extent,
    step,
};

/// A straight piece of a link. Its ends are where the stretches before and after it stand, or at a room.
#[derive(Clone, Copy)]
struct Stretch {
    /// The axis on which it has one coordinate: 0 if it is upright, 1 if it is level.
    axis: usize,
    /// Its line of the lattice.
    line: i32,
    /// How far from the middle of that line it runs.
    offset: f32,
    /// Whether a port has settled `offset`.
    pinned: bool,
    /// At each end, the room that it leaves or enters there.
    rooms: [Option<usize>; 2],
}

/// A place on an axis before the lines' widths are known: a lattice line, and an offset from its middle.
type Place = (i32, f32);

/// A stretch as its neighbours in a lane see it.
struct Span {
    stretch: usize,
    /// Its ends in ascending order, each with the way that the link turns there: -1, 1, or 0 at a room.
    ends: [(Place, i32); 2],
}

pub(super) fn spread(diagram: &Diagram, edges: &[Edge], cells: &[Cell], paths: &[Vec<Point>]) -> Layout {
    let (mut stretches, mut ranges) = (Vec::new(), Vec::new());
    for (edge, path) in edges.iter().zip(paths) {
        let first = stretches.len();
        push_stretches(diagram, edge, path, &mut stretches);
        ranges.push(first..stretches.len());
    }
    let mut free: Vec<usize> = (0..stretches.len()).filter(|&index| !stretches[index].pinned).collect();
    free.sort_by_key(|&index| (stretches[index].axis, stretches[index].line));
    let lines: Vec<&[usize]> = free
        .chunk_by(|&a, &b| (stretches[a].axis, stretches[a].line) == (stretches[b].axis, stretches[b].line))
        .collect();
    // The best order in a lane depends on the order in the lanes that it meets.
    for line in (0..3).flat_map(|_| &lines) {
        order_line(diagram, cells, line, &mut stretches);
    }

    let [(columns, width), (rows, height)] = [0, 1].map(|axis| middles(diagram, cells, &stretches, axis));
    let middle = |axis: usize, line: i32| [&columns, &rows][axis][line as usize];
    let frame = |(&cell, &[width, height]): (&Cell, &[f32; 2])| {
        let [x, y] = centre(cell);
        Frame { x: middle(0, x) - width / 2.0, y: middle(1, y) - height / 2.0, width, height }
    };
    let route = |((edge, path), range): ((&Edge, &Vec<Point>), std::ops::Range<usize>)| {
        let wall = |room: usize, [inside, outside]: [Point; 2]| {
            let side = heading(inside, outside);
            let axis = usize::from(!side.is_horizontal());
            middle(axis, inside[axis]) + step(side)[axis] as f32 * diagram.rooms[room][axis] / 2.0
        };
        let own = &stretches[range];
        let mut along = vec![wall(edge.link.from, [path[0], path[1]])];
        along.extend(own.iter().map(|stretch| middle(stretch.axis, stretch.line) + stretch.offset));
        along.push(wall(edge.link.to, [path[path.len() - 1], path[path.len() - 2]]));
        let corner = |(index, pair): (usize, &[f32])| {
            if (index + own[0].axis).is_multiple_of(2) { (pair[1], pair[0]) } else { (pair[0], pair[1]) }
        };
        Route { link: edge.id, back: edge.back, points: along.windows(2).enumerate().map(corner).collect() }
    };
    Layout {
        width,
        height,
        rooms: cells.iter().zip(&diagram.rooms).map(frame).collect(),
        routes: edges.iter().zip(paths).zip(ranges).map(route).collect(),
    }
}

fn push_stretches(diagram: &Diagram, edge: &Edge, path: &[Point], stretches: &mut Vec<Stretch>) {
    let first = stretches.len();
    let new =
        |axis: usize, point: Point| Stretch { axis, line: point[axis], offset: 0.0, pinned: false, rooms: [None; 2] };
    for pair in path.windows(2) {
        let axis = usize::from(pair[0][1] == pair[1][1]);
        if stretches[first..].last().is_none_or(|last| last.axis != axis) {
            stretches.push(new(axis, pair[0]));
        }
    }
    let (rooms, axis) = ([edge.link.from, edge.link.to], stretches[first].axis);
    let ports = edge.link.ports.filter(|_| edge.link.side.is_some());
    let offsets = ports.map(|ports| [0, 1].map(|end| ports[end] - diagram.rooms[rooms[end]][axis] / 2.0));
    // Ports that do not face each other need a sidestep in the last lane.
    if stretches.len() == first + 1 && offsets.is_some_and(|[leaves, arrives]| leaves != arrives) {
        stretches.extend([new(1 - axis, path[path.len() - 2]), new(axis, path[0])]);
    }
    for (end, index) in [first, stretches.len() - 1].into_iter().enumerate() {
        stretches[index].rooms[end] = Some(rooms[end]);
        if let Some(offsets) = offsets {
            (stretches[index].offset, stretches[index].pinned) = (offsets[end], true);
        }
    }
}

impl Span {
    fn of(index: usize, stretches: &[Stretch], cells: &[Cell]) -> Self {
        let stretch = stretches[index];
        let room_line = |room: usize, axis: usize| centre(cells[room])[axis];
        let mut ends = [0, 1].map(|end| {
            let onward = |index: usize| if end == 0 { index - 1 } else { index + 1 };
            if let Some(room) = stretch.rooms[end] {
                return ((room_line(room, 1 - stretch.axis), 0.0), 0);
            }
            let next = stretches[onward(index)];
            let beyond = next.rooms[end]
                .map_or_else(|| stretches[onward(onward(index))].line, |room| room_line(room, stretch.axis));
            ((next.line, next.offset), (beyond - stretch.line).signum())
        });
        if ends[1].0 < ends[0].0 {
            ends.swap(0, 1);
        }
        // Links on opposite sides of a room do not meet in it.
        for (end, inward) in ends.iter_mut().zip([f32::MAX, f32::MIN]).filter(|(end, _)| end.1 == 0) {
            end.0.1 = inward;
        }
        Self { stretch: index, ends }
    }

    fn overlaps(&self, other: &Self, clearance: f32) -> bool {
        let reaches = |(line, offset): Place, start: Place| (line, offset + clearance) > start;
        reaches(self.ends[1].0, other.ends[0].0) && reaches(other.ends[1].0, self.ends[0].0)
    }

    /// How often the two cross if this one has the lower coordinate.
    fn crossings_before(&self, other: &Self) -> i32 {
        let turns_into = |one: &Self, other: &Self, way: i32| {
            let meets =
                |&&(place, turn): &&(Place, i32)| turn == way && (other.ends[0].0..=other.ends[1].0).contains(&place);
            one.ends.iter().filter(meets).count() as i32
        };
        turns_into(self, other, 1) + turns_into(other, self, -1)
    }
}

/// Sets the offsets of the stretches on one line.
fn order_line(diagram: &Diagram, cells: &[Cell], line: &[usize], stretches: &mut [Stretch]) {
    let mut spans: Vec<Span> = line.iter().map(|&index| Span::of(index, stretches, cells)).collect();
    spans.sort_by(|a, b| a.ends[0].0.partial_cmp(&b.ends[0].0).unwrap_or(std::cmp::Ordering::Equal));
    let mut bundle: Vec<Span> = Vec::new();
    for span in spans {
        if !bundle.iter().any(|other| other.overlaps(&span, diagram.spacing)) {
            set_offsets(diagram, &std::mem::take(&mut bundle), stretches);
        }
        let (mut crossings, mut best) = (0, (0, 0));
        for (index, other) in bundle.iter().enumerate() {
            crossings += other.crossings_before(&span) - span.crossings_before(other);
            best = best.min((crossings, index + 1));
        }
        bundle.insert(best.1, span);
    }
    set_offsets(diagram, &bundle, stretches);
}

/// Centres stretches that are in order, on as few tracks as that order allows.
fn set_offsets(diagram: &Diagram, bundle: &[Span], stretches: &mut [Stretch]) {
    let mut tracks: Vec<u32> = Vec::with_capacity(bundle.len());
    for span in bundle {
        let beside = bundle.iter().zip(&tracks).filter(|(other, _)| other.overlaps(span, diagram.spacing));
        tracks.push(beside.map(|(_, track)| track + 1).max().unwrap_or(0));
    }
    let last = tracks.iter().copied().max().unwrap_or(0) as f32;
    let walls = bundle.iter().flat_map(|span| {
        let Stretch { rooms, axis, .. } = stretches[span.stretch];
        rooms.into_iter().flatten().map(move |room| diagram.rooms[room][axis])
    });
    let spacing = walls.fold(diagram.spacing, |spacing, wall| spacing.min(wall / (last + 2.0)));
    for (span, track) in bundle.iter().zip(tracks) {
        stretches[span.stretch].offset = (track as f32 - last / 2.0) * spacing;
    }
}

/// The middle of each lattice line along an axis, and their whole length.
fn middles(diagram: &Diagram, cells: &[Cell], stretches: &[Stretch], axis: usize) -> (Vec<f32>, f32) {
    let margin = |line: i32| if line % 2 == 0 { diagram.gap[axis] } else { 0.0 };
    let mut widths: Vec<f32> = (0..centre(extent(cells))[axis]).map(margin).collect();
    let rooms = cells.iter().zip(&diagram.rooms).map(|(&cell, size)| (centre(cell)[axis], size[axis]));
    let on_axis = stretches.iter().filter(|stretch| stretch.axis == axis);
    let links = on_axis.map(|stretch| (stretch.line, 2.0 * stretch.offset.abs() + margin(stretch.line)));
    for (line, width) in rooms.chain(links) {
        widths[line as usize] = widths[line as usize].max(width);
    }
    let mut length = 0.0;
    for width in &mut widths {
        (*width, length) = (length + *width / 2.0, length + *width);
    }
    (widths, length)
}
