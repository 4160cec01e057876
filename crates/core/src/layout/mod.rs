//! Maps of rooms that have links and no coordinates.
//!
//! Rooms are put in the cells of a grid so that links are short and seldom cross, and links are then led through the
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

mod cells;
mod lanes;
mod place;
mod polish;
mod route;
mod seed;
#[cfg(test)]
mod tests;
mod tracks;

use std::collections::{HashMap, HashSet};

pub use route::Route;

use crate::graph::{LinkId, RoomId, Side};

/// A column and a row, with rows counted downward.
type Cell = [i32; 2];

/// The step to the next cell on a side.
const fn step(side: Side) -> Cell {
    [side.step()[0], -side.step()[1]]
}

/// A way from one room to another. A door that works both ways is two links, which are drawn as one line.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Link {
    /// Where it starts.
    pub from: RoomId,
    /// Where it leads.
    pub to: RoomId,
    /// The side that it leaves by; it arrives on the opposite one. `None` lets the layout choose both.
    pub side: Option<Side>,
    /// How far along those sides, from the top or left, it leaves and arrives. `None` lets the layout choose.
    pub ports: Option<[f32; 2]>,
    /// Whether it keeps a line of its own even if another link leads back, as a fall does.
    pub one_way: bool,
}

impl Link {
    /// A link that may leave by any side.
    pub const fn new(from: RoomId, to: RoomId) -> Self {
        Self { from, to, side: None, ports: None, one_way: false }
    }

    /// The link, leaving by this side.
    pub const fn leaving(self, side: Side) -> Self {
        Self { side: Some(side), ..self }
    }
}

/// Rooms and links that are to be laid out.
#[derive(Clone, Debug)]
pub struct Diagram {
    /// Each room's width and height.
    pub rooms: Vec<[f32; 2]>,
    /// The links, whose ends are places in `rooms`.
    pub links: Vec<Link>,
    /// The least space between columns, and between rows; it is also the margin. Busy lanes grow wider.
    pub gap: [f32; 2],
    /// The space between links that run side by side.
    pub spacing: f32,
}

impl Default for Diagram {
    fn default() -> Self {
        Self { rooms: Vec::new(), links: Vec::new(), gap: [36.0, 32.0], spacing: 8.0 }
    }
}

/// Where a room stands.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[allow(missing_docs, reason = "the names say it")]
pub struct Frame {
    pub x: f32,
    pub y: f32,
    pub width: f32,
    pub height: f32,
}

/// A [`Diagram`], laid out from (0, 0) with y downward.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Layout {
    /// Its width, margins included.
    pub width: f32,
    /// Its height, margins included.
    pub height: f32,
    /// Where each room stands.
    pub rooms: Vec<Frame>,
    /// A line for each link, or for each pair of links that lead there and back.
    pub routes: Vec<Route>,
}

/// A link, with the one that leads back.
#[derive(Clone, Copy, Debug)]
struct Edge {
    id: LinkId,
    back: Option<LinkId>,
    link: Link,
}

impl Diagram {
    /// Adds a room of this size.
    pub fn add_room(&mut self, width: f32, height: f32) -> RoomId {
        self.rooms.push([width, height]);
        self.rooms.len() - 1
    }

    /// Places the rooms and routes the links. Parts that no link joins stand side by side, largest first.
    ///
    /// # Panics
    ///
    /// If a link names a room that is not there.
    pub fn lay_out(&self) -> Layout {
        let edges = self.edges();
        self.route(&edges, place::cells(self, &edges))
    }

    /// Routes the links between rooms whose cells are known, with y upward as in [`Side::step`].
    ///
    /// `None` unless every room has a cell of its own.
    pub fn lay_out_at(&self, cells: &[[i32; 2]]) -> Option<Layout> {
        let distinct = cells.len() == self.rooms.len() && cells.iter().collect::<HashSet<_>>().len() == cells.len();
        // `!y` turns the order round as `-y` would, and cannot overflow.
        distinct.then(|| self.route(&self.edges(), cells.iter().map(|&[x, y]| [x, !y]).collect()))
    }

    fn route(&self, edges: &[Edge], mut cells: Vec<Cell>) -> Layout {
        place::close_gaps(&mut cells);
        tracks::spread(self, edges, &cells, &lanes::paths(self, edges, &cells))
    }

    fn edges(&self) -> Vec<Edge> {
        let mut edges: Vec<Edge> = Vec::with_capacity(self.links.len());
        let mut unanswered: HashMap<_, Vec<usize>> = HashMap::new();
        for (id, &link) in self.links.iter().enumerate() {
            let reverse = (link.to, link.from, link.side.map(Side::opposite));
            match unanswered.get_mut(&reverse).filter(|_| !link.one_way).and_then(Vec::pop) {
                Some(edge) => edges[edge].back = Some(id),
                None => {
                    if !link.one_way {
                        unanswered.entry((link.from, link.to, link.side)).or_default().push(edges.len());
                    }
                    edges.push(Edge { id, back: None, link });
                }
            }
        }
        edges
    }

    /// The mean distance from one column to the next, and from one row to the next.
    fn pitch(&self) -> [f32; 2] {
        let mean = |axis: usize| self.rooms.iter().map(|size| size[axis]).sum::<f32>() / self.rooms.len().max(1) as f32;
        [0, 1].map(|axis| (mean(axis) + self.gap[axis]).max(1.0))
    }
}
