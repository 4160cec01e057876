//! The grid of cells in which rooms are placed.

use crate::graph::Side;

/// A column and a row, with rows counted downward.
pub(super) type Cell = [i32; 2];

/// The step to the next cell on a side.
pub(super) const fn step(side: Side) -> Cell {
    [side.step()[0], -side.step()[1]]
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

/// The number of columns and rows. The cells must have no gaps.
pub(super) fn extent(cells: &[Cell]) -> [i32; 2] {
    [0, 1].map(|axis| cells.iter().map(|cell| cell[axis] + 1).max().unwrap_or(0))
}
