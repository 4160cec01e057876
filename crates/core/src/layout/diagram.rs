//! The input of a layout.

use crate::graph::{Link, LinkId, LinkPair, RoomId, pair_links};

/// Rooms and links that are to be laid out.
#[derive(Clone, Debug)]
pub struct Diagram {
    /// Each room's width and height.
    pub rooms: Vec<[f32; 2]>,
    /// The links. A link and its reverse link share one line, unless one of them is a fall.
    pub links: Vec<Link>,
    /// For each link with a side: how far along that side it leaves and arrives, from the top or left. The layout
    /// chooses where an entry is `None` or missing.
    pub ports: Vec<Option<[f32; 2]>>,
    /// The minimum space between columns, and between rows; it is also the margin. Busy lanes grow wider.
    pub gap: [f32; 2],
    /// The space between links that run side by side.
    pub spacing: f32,
}

impl Default for Diagram {
    fn default() -> Self {
        Self { rooms: Vec::new(), links: Vec::new(), ports: Vec::new(), gap: [36.0, 32.0], spacing: 8.0 }
    }
}

/// A link and its reverse link, which are drawn as one line.
#[derive(Clone, Copy, Debug)]
pub(super) struct Edge {
    pub id: LinkId,
    pub back: Option<LinkId>,
    pub link: Link,
    pub ports: Option<[f32; 2]>,
}

impl Diagram {
    /// Adds a room of this size.
    pub fn add_room(&mut self, width: f32, height: f32) -> RoomId {
        self.rooms.push([width, height]);
        RoomId(self.rooms.len() - 1)
    }

    pub(super) fn edges(&self) -> Vec<Edge> {
        let edge = |LinkPair { link: id, back }| Edge {
            id,
            back,
            link: self.links[id],
            ports: self.ports.get(id.index()).copied().flatten(),
        };
        pair_links(&self.links, |_| ()).into_iter().map(edge).collect()
    }

    /// The mean distance from one column to the next, and from one row to the next.
    pub(super) fn pitch(&self) -> [f32; 2] {
        let mean = |axis: usize| self.rooms.iter().map(|size| size[axis]).sum::<f32>() / self.rooms.len().max(1) as f32;
        [0, 1].map(|axis| (mean(axis) + self.gap[axis]).max(1.0))
    }
}
