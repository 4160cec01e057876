//! How the links between rooms look.

use roomwright_core::{
    graph::{RoomId, Side},
    layout::LinkRoute,
    scene::{Anchor, Colour, Node, Path, theme},
};

use crate::pool::draw::{
    room_card::{DOOR_COLOUR, DROP_COLOUR, ELEVATOR_COLOUR},
    sprites::BLACK,
};

/// These colours distinguish lines that run side by side. Red, orange and gold have other meanings.
const ONE_WAY_COLOURS: [Colour; 5] =
    [theme::SERIES[4], theme::SERIES[0], theme::SERIES[2], theme::SERIES[3], theme::SERIES[7]];

/// A kind of link, in the legend's order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum LinkStyle {
    Door,
    Elevator,
    Drop,
    /// A door from one end of a tower's floor to the other.
    Wrap,
    /// A door or elevator that does not lead back.
    OneWay,
    Trap,
}

impl LinkStyle {
    pub fn of(side: Option<Side>, falls: bool, route: &LinkRoute, in_tower: bool) -> Self {
        match side {
            _ if falls => Self::Drop,
            _ if route.is_one_way() => Self::OneWay,
            Some(Side::Up | Side::Down) => Self::Elevator,
            Some(side) if in_tower && runs_backward(route, side) => Self::Wrap,
            _ => Self::Door,
        }
    }

    pub const fn name(self) -> &'static str {
        match self {
            Self::Door => "Doorway",
            Self::Elevator => "Elevator",
            Self::Drop => "Drop",
            Self::Wrap => "Round the tower",
            Self::OneWay => "One way, to the room numbered",
            Self::Trap => "Into a trap",
        }
    }

    pub fn node(self, route: &LinkRoute) -> Node {
        let line = || Node::path(Path::rounded(&route.points, 10.0));
        let arrow = |line: Node, colour: Colour, length: f32| [line, route.arrowheads(length).fill(colour)];
        // The dark edge shows how each of two crossing lines continues.
        let edge = |width: f32| line().stroke(theme::BACKGROUND, width + 4.0);
        let edged = |width: f32, nodes: [Node; 2]| {
            Node::group((route.points.len() > 2).then(|| edge(width)).into_iter().chain(nodes))
        };
        match self {
            Self::Door => edged(9.0, [line().stroke(DOOR_COLOUR, 9.0), line().stroke(theme::LINE, 5.0)]),
            Self::Elevator => {
                edged(9.0, [line().stroke(ELEVATOR_COLOUR, 9.0), line().stroke(theme::PANEL, 5.0).dashed(5.0, 2.0)])
            }
            Self::Drop => edged(4.0, arrow(line().stroke(DROP_COLOUR, 4.0).dashed(7.0, 5.0), DROP_COLOUR, 17.0)),
            Self::Wrap => line().stroke(DOOR_COLOUR, 4.0).dashed(4.0, 6.0),
            Self::OneWay => {
                let colour = one_way_colour(route);
                edged(3.0, arrow(line().stroke(colour, 3.0), colour, 12.0))
            }
            Self::Trap => Node::group(arrow(line().stroke(theme::BAD, 5.0), theme::BAD, 21.0)),
        }
    }
}

/// The number of the room that a one-way link leads to, just inside its exit, so that the reader does not have to
/// follow the line.
pub(super) fn destination_label(route: &LinkRoute, side: Side, to: RoomId) -> Node {
    let ((x, y), [right, up]) = (route.points[0], side.step().map(|along| along as f32));
    let number = Node::text(0.0, 4.5, 12.0, to.to_string()).fill(BLACK).bold().anchor(Anchor::Middle);
    let background = Node::rounded(-13.0, -9.0, 26.0, 18.0, 9.0).fill(one_way_colour(route));
    Node::group([background, number]).at(x - 13.0 * right, y + 9.0 * up)
}

fn one_way_colour(route: &LinkRoute) -> Colour {
    ONE_WAY_COLOURS[route.link.index() % ONE_WAY_COLOURS.len()]
}

fn runs_backward(route: &LinkRoute, side: Side) -> bool {
    (route.points[route.points.len() - 1].0 - route.points[0].0) * (side.step()[0] as f32) < 0.0
}
