//! The first half of a layout alone, for maps that are written as grids and not drawn.

use super::{Diagram, place};

impl Diagram {
    /// A cell of its own for each room, with y upward as [`lay_out_at`](Self::lay_out_at) takes them.
    ///
    /// # Panics
    ///
    /// If a link names a room that is not there.
    pub fn cells(&self) -> Vec<[i32; 2]> {
        place::cells(self, &self.edges()).into_iter().map(|[column, row]| [column, -row]).collect()
    }
}
