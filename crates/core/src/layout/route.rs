use crate::{
    graph::LinkId,
    scene::{Colour, Node, Path},
};

/// The line of one link, or of two that lead there and back.
#[derive(Clone, Debug, PartialEq)]
pub struct Route {
    /// The link's place in [`Diagram::links`](super::Diagram::links).
    pub link: LinkId,
    /// The link that leads back along the same line.
    pub back: Option<LinkId>,
    /// Its corners, from the edge of the room that `link` leaves to the edge of the one that it enters. Each stretch
    /// is level or upright, and none passes over a room.
    pub points: Vec<(f32, f32)>,
}

impl Route {
    /// Whether no link leads back along it.
    pub fn is_one_way(&self) -> bool {
        self.back.is_none()
    }

    /// The line with round corners and, if it is one-way, its arrowheads.
    pub fn node(&self, colour: Colour, width: f32) -> Node {
        let line = Node::path(Path::rounded(&self.points, 4.0 + width)).stroke(colour, width);
        if self.is_one_way() { Node::group([line, self.arrowheads(5.0 + 2.0 * width).fill(colour)]) } else { line }
    }

    /// An arrowhead where it arrives, and one on each long stretch so that it can be read in the middle too.
    pub fn arrowheads(&self, length: f32) -> Node {
        let mut heads = Path::new();
        for (index, stretch) in self.points.windows(2).enumerate() {
            let (from, to) = (stretch[0], stretch[1]);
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
