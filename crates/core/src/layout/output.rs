//! The result of a layout.

use crate::{
    graph::LinkId,
    scene::{Colour, Node, Path},
};

/// The position and size of a room.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[allow(missing_docs, reason = "the names say it")]
pub struct Rect {
    pub x: f32,
    pub y: f32,
    pub width: f32,
    pub height: f32,
}

/// A [`Diagram`](super::Diagram), laid out from (0, 0) with y downward.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Layout {
    /// Its width, margins included.
    pub width: f32,
    /// Its height, margins included.
    pub height: f32,
    /// The rectangle of each room.
    pub rooms: Vec<Rect>,
    /// A line for each link, or for each pair of links that lead there and back.
    pub routes: Vec<LinkRoute>,
}

/// The line of one link, or of two that lead there and back.
#[derive(Clone, Debug, PartialEq)]
pub struct LinkRoute {
    /// The link's index in [`Diagram::links`](super::Diagram::links).
    pub link: LinkId,
    /// The link that leads back along the same line.
    pub back: Option<LinkId>,
    /// Its corners, from the edge of the room that `link` leaves to the edge of the one that it enters. Each segment
    /// is horizontal or vertical, and never passes over a room.
    pub points: Vec<(f32, f32)>,
}

impl LinkRoute {
    /// Whether no link leads back along this line.
    pub fn is_one_way(&self) -> bool {
        self.back.is_none()
    }

    /// The line with round corners and, if it is one-way, its arrowheads.
    pub fn node(&self, colour: Colour, width: f32) -> Node {
        let line = Node::path(Path::rounded(&self.points, 4.0 + width)).stroke(colour, width);
        if self.is_one_way() { Node::group([line, self.arrowheads(5.0 + 2.0 * width).fill(colour)]) } else { line }
    }

    /// An arrowhead at the end, and one in the middle of each long segment.
    pub fn arrowheads(&self, length: f32) -> Node {
        let mut heads = Path::new();
        for (index, segment) in self.points.windows(2).enumerate() {
            let (from, to) = (segment[0], segment[1]);
            if (to.0 - from.0).abs() + (to.1 - from.1).abs() > 12.0 * length {
                heads.append(&Path::arrowhead(from, (from.0.midpoint(to.0), from.1.midpoint(to.1)), length));
            }
            if index + 2 == self.points.len() {
                heads.append(&Path::arrowhead(from, to, length));
            }
        }
        Node::path(heads)
    }
}
