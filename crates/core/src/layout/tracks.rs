//! Turns paths on the lattice into lines: links that share a lane are put side by side, in an order that keeps them
//! from crossing, and each lane is made wide enough for them.

use super::{
    diagram::{Diagram, Edge},
    grid::{Cell, extent, step},
    output::{Layout, LinkRoute, Rect},
    routing::{Point, centre, heading},
};
use crate::graph::RoomId;

/// A straight piece of a link. Its ends are where the segments before and after it stand, or at a room.
#[derive(Clone, Copy)]
struct Segment {
    /// The axis on which it has one coordinate: 0 if it is vertical, 1 if it is horizontal.
    axis: usize,
    /// Its line of the lattice.
    line: i32,
    /// How far from the middle of that line it runs.
    offset: f32,
    /// Whether a port has fixed `offset`.
    pinned: bool,
    /// At each end, the room that it leaves or enters there.
    rooms: [Option<RoomId>; 2],
}

/// A position on an axis before the lines' widths are known: a lattice line, and an offset from its middle.
type Position = (i32, f32);

/// A segment as its neighbours in a lane see it.
struct Interval {
    segment: usize,
    /// Its ends in ascending order, each with the way that the link turns there: -1, 1, or 0 at a room.
    ends: [(Position, i32); 2],
}

pub(super) fn assign(diagram: &Diagram, edges: &[Edge], cells: &[Cell], paths: &[Vec<Point>]) -> Layout {
    let (mut segments, mut ranges) = (Vec::new(), Vec::new());
    for (edge, path) in edges.iter().zip(paths) {
        let first = segments.len();
        push_segments(diagram, edge, path, &mut segments);
        ranges.push(first..segments.len());
    }
    let mut free: Vec<usize> = (0..segments.len()).filter(|&index| !segments[index].pinned).collect();
    free.sort_by_key(|&index| (segments[index].axis, segments[index].line));
    let lines: Vec<&[usize]> =
        free.chunk_by(|&a, &b| (segments[a].axis, segments[a].line) == (segments[b].axis, segments[b].line)).collect();
    // The best order in a lane depends on the order in the lanes that it meets.
    for line in (0..3).flat_map(|_| &lines) {
        order_line(diagram, cells, line, &mut segments);
    }

    let [(columns, width), (rows, height)] = [0, 1].map(|axis| middles(diagram, cells, &segments, axis));
    let middle = |axis: usize, line: i32| [&columns, &rows][axis][line as usize];
    let rect = |(&cell, &[width, height]): (&Cell, &[f32; 2])| {
        let [x, y] = centre(cell);
        Rect { x: middle(0, x) - width / 2.0, y: middle(1, y) - height / 2.0, width, height }
    };
    let route = |((edge, path), range): ((&Edge, &Vec<Point>), std::ops::Range<usize>)| {
        let wall = |room: RoomId, [inside, outside]: [Point; 2]| {
            let side = heading(inside, outside);
            let axis = usize::from(!side.is_horizontal());
            middle(axis, inside[axis]) + step(side)[axis] as f32 * diagram.rooms[room][axis] / 2.0
        };
        let own = &segments[range];
        let mut along = vec![wall(edge.link.from, [path[0], path[1]])];
        along.extend(own.iter().map(|segment| middle(segment.axis, segment.line) + segment.offset));
        along.push(wall(edge.link.to, [path[path.len() - 1], path[path.len() - 2]]));
        let corner = |(index, pair): (usize, &[f32])| {
            if (index + own[0].axis).is_multiple_of(2) { (pair[1], pair[0]) } else { (pair[0], pair[1]) }
        };
        LinkRoute { link: edge.id, back: edge.back, points: along.windows(2).enumerate().map(corner).collect() }
    };
    Layout {
        width,
        height,
        rooms: cells.iter().zip(&diagram.rooms).map(rect).collect(),
        routes: edges.iter().zip(paths).zip(ranges).map(route).collect(),
    }
}

fn push_segments(diagram: &Diagram, edge: &Edge, path: &[Point], segments: &mut Vec<Segment>) {
    let first = segments.len();
    let new =
        |axis: usize, point: Point| Segment { axis, line: point[axis], offset: 0.0, pinned: false, rooms: [None; 2] };
    for pair in path.windows(2) {
        let axis = usize::from(pair[0][1] == pair[1][1]);
        if segments[first..].last().is_none_or(|last| last.axis != axis) {
            segments.push(new(axis, pair[0]));
        }
    }
    let (rooms, axis) = ([edge.link.from, edge.link.to], segments[first].axis);
    let ports = edge.ports.filter(|_| edge.link.side.is_some());
    let offsets = ports.map(|ports| [0, 1].map(|end| ports[end] - diagram.rooms[rooms[end]][axis] / 2.0));
    // Ports that do not face each other need a sidestep in the last lane.
    if segments.len() == first + 1 && offsets.is_some_and(|[leaves, arrives]| leaves != arrives) {
        segments.extend([new(1 - axis, path[path.len() - 2]), new(axis, path[0])]);
    }
    for (end, index) in [first, segments.len() - 1].into_iter().enumerate() {
        segments[index].rooms[end] = Some(rooms[end]);
        if let Some(offsets) = offsets {
            (segments[index].offset, segments[index].pinned) = (offsets[end], true);
        }
    }
}

impl Interval {
    fn of(index: usize, segments: &[Segment], cells: &[Cell]) -> Self {
        let segment = segments[index];
        let room_line = |room: RoomId, axis: usize| centre(cells[room])[axis];
        let mut ends = [0, 1].map(|end| {
            let onward = |index: usize| if end == 0 { index - 1 } else { index + 1 };
            if let Some(room) = segment.rooms[end] {
                return ((room_line(room, 1 - segment.axis), 0.0), 0);
            }
            let next = segments[onward(index)];
            let beyond = next.rooms[end]
                .map_or_else(|| segments[onward(onward(index))].line, |room| room_line(room, segment.axis));
            ((next.line, next.offset), (beyond - segment.line).signum())
        });
        if ends[1].0 < ends[0].0 {
            ends.swap(0, 1);
        }
        // Links on opposite sides of a room do not meet in it.
        for (end, inward) in ends.iter_mut().zip([f32::MAX, f32::MIN]).filter(|(end, _)| end.1 == 0) {
            end.0.1 = inward;
        }
        Self { segment: index, ends }
    }

    fn overlaps(&self, other: &Self, clearance: f32) -> bool {
        let reaches = |(line, offset): Position, start: Position| (line, offset + clearance) > start;
        reaches(self.ends[1].0, other.ends[0].0) && reaches(other.ends[1].0, self.ends[0].0)
    }

    /// How often the two cross if this one has the lower coordinate.
    fn crossings_before(&self, other: &Self) -> i32 {
        let turns_into = |one: &Self, other: &Self, way: i32| {
            let meets = |&&(position, turn): &&(Position, i32)| {
                turn == way && (other.ends[0].0..=other.ends[1].0).contains(&position)
            };
            one.ends.iter().filter(meets).count() as i32
        };
        turns_into(self, other, 1) + turns_into(other, self, -1)
    }
}

/// Sets the offsets of the segments on one line.
fn order_line(diagram: &Diagram, cells: &[Cell], line: &[usize], segments: &mut [Segment]) {
    let mut intervals: Vec<Interval> = line.iter().map(|&index| Interval::of(index, segments, cells)).collect();
    intervals.sort_by(|a, b| a.ends[0].0.partial_cmp(&b.ends[0].0).unwrap_or(std::cmp::Ordering::Equal));
    let mut bundle: Vec<Interval> = Vec::new();
    for interval in intervals {
        if !bundle.iter().any(|other| other.overlaps(&interval, diagram.spacing)) {
            set_offsets(diagram, &std::mem::take(&mut bundle), segments);
        }
        let (mut crossings, mut best) = (0, (0, 0));
        for (index, other) in bundle.iter().enumerate() {
            crossings += other.crossings_before(&interval) - interval.crossings_before(other);
            best = best.min((crossings, index + 1));
        }
        bundle.insert(best.1, interval);
    }
    set_offsets(diagram, &bundle, segments);
}

/// Centres segments that are in order, on as few tracks as that order allows.
fn set_offsets(diagram: &Diagram, bundle: &[Interval], segments: &mut [Segment]) {
    let mut tracks: Vec<u32> = Vec::with_capacity(bundle.len());
    for interval in bundle {
        let beside = bundle.iter().zip(&tracks).filter(|(other, _)| other.overlaps(interval, diagram.spacing));
        tracks.push(beside.map(|(_, track)| track + 1).max().unwrap_or(0));
    }
    let last = tracks.iter().copied().max().unwrap_or(0) as f32;
    let walls = bundle.iter().flat_map(|interval| {
        let Segment { rooms, axis, .. } = segments[interval.segment];
        rooms.into_iter().flatten().map(move |room| diagram.rooms[room][axis])
    });
    let spacing = walls.fold(diagram.spacing, |spacing, wall| spacing.min(wall / (last + 2.0)));
    for (interval, track) in bundle.iter().zip(tracks) {
        segments[interval.segment].offset = (track as f32 - last / 2.0) * spacing;
    }
}

/// The middle of each lattice line along an axis, and their whole length.
fn middles(diagram: &Diagram, cells: &[Cell], segments: &[Segment], axis: usize) -> (Vec<f32>, f32) {
    let margin = |line: i32| if line % 2 == 0 { diagram.gap[axis] } else { 0.0 };
    let mut widths: Vec<f32> = (0..centre(extent(cells))[axis]).map(margin).collect();
    let rooms = cells.iter().zip(&diagram.rooms).map(|(&cell, size)| (centre(cell)[axis], size[axis]));
    let on_axis = segments.iter().filter(|segment| segment.axis == axis);
    let links = on_axis.map(|segment| (segment.line, 2.0 * segment.offset.abs() + margin(segment.line)));
    for (line, width) in rooms.chain(links) {
        widths[line as usize] = widths[line as usize].max(width);
    }
    let mut length = 0.0;
    for width in &mut widths {
        (*width, length) = (length + *width / 2.0, length + *width);
    }
    (widths, length)
}
