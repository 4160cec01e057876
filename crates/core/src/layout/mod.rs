//! Automatic layout for rooms that have links but no coordinates.
//!
//! Rooms are put in the cells of a grid so that links are short and seldom cross, and links are then routed through the
//! lanes between rooms. The same diagram gives the same layout on every platform.
//!
//! ```
//! use roomwright_core::{graph::Side, layout::{Diagram, Link}, scene::{Node, Scene, theme}};
//!
//! let mut diagram = Diagram::default();
//! let [hall, yard, well] = [(); 3].map(|()| diagram.add_room(120.0, 40.0));
//! diagram.links.push(Link::new(hall, yard).leaving(Side::Right));
//! diagram.links.push(Link::new(yard, hall).leaving(Side::Left));
//! diagram.links.push(Link::new(yard, well));
//! let layout = diagram.lay_out();
//! assert!(layout.rooms[hall].x < layout.rooms[yard].x);
//! assert_eq!(layout.routes.iter().map(|route| route.is_one_way()).collect::<Vec<_>>(), [false, true]);
//!
//! let mut scene = Scene::new(layout.width, layout.height);
//! scene.nodes.extend(layout.routes.iter().map(|route| route.node(theme::MUTED, 2.0)));
//! scene.nodes.extend(layout.rooms.iter().map(|at| Node::rect(at.x, at.y, at.width, at.height).fill(theme::PANEL)));
//! ```

mod annealing;
mod component;
mod diagram;
mod grid;
mod initial_cells;
mod output;
mod placement;
mod routing;
#[cfg(test)]
mod tests;
mod tracks;

use std::collections::HashSet;

pub use diagram::Diagram;
use diagram::Edge;
pub use output::{Layout, LinkRoute, Rect};

pub use crate::graph::Link;

impl Diagram {
    /// Places the rooms and routes the links. Unconnected parts are placed side by side, largest first.
    ///
    /// # Panics
    ///
    /// If a link refers to a room that does not exist.
    pub fn lay_out(&self) -> Layout {
        let edges = self.edges();
        self.route(&edges, placement::cells(self, &edges))
    }

    /// Places the rooms as [`lay_out`](Self::lay_out) does, and returns each room's cell, with y upward.
    pub fn cells(&self) -> Vec<[i32; 2]> {
        placement::cells(self, &self.edges()).into_iter().map(|[column, row]| [column, -row]).collect()
    }

    /// Routes the links between rooms whose cells are known, with y upward.
    ///
    /// Returns `None` unless every room has a different cell.
    pub fn lay_out_at(&self, cells: &[[i32; 2]]) -> Option<Layout> {
        let distinct = cells.len() == self.rooms.len() && cells.iter().collect::<HashSet<_>>().len() == cells.len();
        // `!y` reverses the order as `-y` would, and cannot overflow.
        distinct.then(|| self.route(&self.edges(), cells.iter().map(|&[x, y]| [x, !y]).collect()))
    }

    fn route(&self, edges: &[Edge], mut cells: Vec<grid::Cell>) -> Layout {
        grid::close_gaps(&mut cells);
        tracks::assign(self, edges, &cells, &routing::paths(self, edges, &cells))
    }
}
