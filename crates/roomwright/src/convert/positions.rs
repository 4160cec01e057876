//! Where rooms go in a target that needs a position for each.

use std::collections::HashMap;

use roomwright_core::{
    graph::{Link, RoomId, labelled_graph::Area},
    layout::Diagram,
};

/// A column and a row, counted from 0 at the top left.
pub(super) type Cell = [i32; 2];

/// Longer runs of empty columns or rows are cut to this, so that distant rooms do not make a huge grid.
const MAX_GAP: i64 = 8;

/// Whether the source gives every room a cell.
pub(super) fn has_grid(area: &Area) -> bool {
    area.rooms().iter().all(|room| room.cell.is_some())
}

/// Each room's cell in its level: the source's if it has a grid, or else what `invent` gives, with y upward.
pub(super) fn cells(area: &Area, invent: fn(&Area) -> Vec<Cell>) -> Vec<Cell> {
    let given: Option<Vec<Cell>> = area.rooms().iter().map(|room| room.cell).collect();
    let upward = given.unwrap_or_else(|| invent(area));
    let [columns, rows] = [(0, 1), (1, -1)]
        .map(|(axis, sign)| renumbered(&upward.iter().map(|cell| i64::from(cell[axis]) * sign).collect::<Vec<_>>()));
    columns.into_iter().zip(rows).map(Into::into).collect()
}

/// Cells that keep links short and apart.
fn laid_out(area: &Area) -> Vec<Cell> {
    let links = area.graph().links().iter().map(|&link| Link { falls: false, ..link });
    Diagram { rooms: vec![[64.0; 2]; area.rooms().len()], links: links.collect(), ..Diagram::default() }.cells()
}

fn renumbered(lines: &[i64]) -> Vec<i32> {
    let mut used = lines.to_vec();
    used.sort_unstable();
    used.dedup();
    let mut numbers = vec![0; used.len()];
    for index in 1..used.len() {
        numbers[index] = numbers[index - 1] + (used[index] - used[index - 1]).min(MAX_GAP + 1) as i32;
    }
    lines.iter().map(|line| numbers[used.partition_point(|other| other < line)]).collect()
}

/// A room's position on a [`CombinedGrid`]. The parts of a divided room share their cell in strips.
#[derive(Clone, Copy, Default)]
pub(super) struct GridPosition {
    pub cell: Cell,
    pub strip: usize,
    pub strips: usize,
}

/// Several areas on one grid: one under another, each with its levels side by side.
#[derive(Default)]
pub(super) struct CombinedGrid {
    pub size: [i32; 2],
    /// By area, then by [`RoomId`].
    pub positions: Vec<Vec<GridPosition>>,
}

impl CombinedGrid {
    pub fn of(areas: &[Area]) -> Self {
        let mut grid = Self::default();
        for area in areas {
            let (cells, mut positions) = (cells(area, laid_out), vec![GridPosition::default(); area.rooms().len()]);
            let (mut left, top) = (0, if grid.positions.is_empty() { 0 } else { grid.size[1] + 1 });
            for rooms in area.rooms_by_level().iter().filter(|rooms| !rooms.is_empty()) {
                let least = [0, 1].map(|axis| rooms.iter().map(|&room| cells[room][axis]).min().unwrap_or(0));
                let mut sharers = HashMap::<Cell, Vec<RoomId>>::new();
                for &room in rooms {
                    let cell = [left + cells[room][0] - least[0], top + cells[room][1] - least[1]];
                    sharers.entry(cell).or_default().push(room);
                }
                for (&cell, rooms) in &sharers {
                    (0..)
                        .zip(rooms)
                        .for_each(|(strip, &room)| positions[room] = GridPosition { cell, strip, strips: rooms.len() });
                    grid.size = [0, 1].map(|axis| grid.size[axis].max(cell[axis] + 1));
                    left = left.max(cell[0] + 2);
                }
            }
            grid.positions.push(positions);
        }
        grid
    }
}

impl GridPosition {
    /// The middle of its strip, in cells from the grid's top left corner.
    pub fn middle(self) -> [f64; 2] {
        let down = (self.strip as f64 + 0.5) / self.strips as f64;
        [f64::from(self.cell[0]) + 0.5, f64::from(self.cell[1]) + down]
    }
}
