//! A room in its frame, with its badges above it and its name below, as contact sheets and palace maps show it.

use std::ops::Range;

use roomwright_core::{
    graph::Side,
    scene::{Anchor, Colour, Node, Path, Scene, shorten, text_width, theme},
};

use super::{
    interior,
    palette::Palette,
    sprites::{BLACK, CYAN, GOLD, ORANGE, TILE, VIOLET},
    view::RoomView,
};
use crate::{
    game::{BytesError, HEIGHT, MAX_WIDTH},
    pool::model::{Exits, Requirements, Room, RoomRole},
};

pub(crate) const ROOM_WIDTH: f32 = MAX_WIDTH as f32 * TILE;
pub(crate) const ROOM_HEIGHT: f32 = HEIGHT as f32 * TILE;
pub(crate) const BORDER: f32 = 3.0;
pub(crate) const NAME_SIZE: f32 = 13.0;

pub(crate) const DOOR_COLOUR: Colour = Colour(0xaab2c4);
pub(crate) const ELEVATOR_COLOUR: Colour = Colour(0x56b8d6);
pub(crate) const DROP_COLOUR: Colour = ORANGE;

/// A word or two on a coloured tab.
#[derive(Clone, Debug)]
pub(crate) struct Badge(pub String, pub Colour);

impl Badge {
    pub const HEIGHT: f32 = 21.0;
    const TEXT_SIZE: f32 = 14.0;

    pub fn role(role: RoomRole) -> Option<Self> {
        let (text, colour) = match role {
            RoomRole::Entrance => ("Entrance", theme::GOOD),
            RoomRole::Item => ("Item", CYAN),
            RoomRole::Boss => ("Boss", theme::SERIES[3]),
            RoomRole::Thunderbird => ("Thunderbird", GOLD),
            RoomRole::Normal => return None,
        };
        Some(Self(text.into(), colour))
    }

    pub fn needs(requirements: &Requirements) -> Option<Self> {
        let is_free = requirements.0.is_empty() || requirements.0.iter().any(Vec::is_empty);
        (!is_free).then(|| Self(requirements.to_string(), VIOLET))
    }

    pub fn width(&self) -> f32 {
        // Bold capitals are wider than the letters that `text_width` expects.
        let capitals = self.0.chars().filter(char::is_ascii_uppercase).count() as f32;
        (text_width(&self.0, Self::TEXT_SIZE) + 1.8 * capitals + 16.0).ceil()
    }

    pub fn node(&self) -> Node {
        let tab = Node::rounded(0.0, 0.0, self.width(), Self::HEIGHT, 5.0).fill(self.1);
        let text = Node::text(self.width() / 2.0, 15.5, Self::TEXT_SIZE, &self.0);
        Node::group([tab, text.fill(BLACK).bold().anchor(Anchor::Middle)])
    }
}

/// A room's width in pixels; one that cannot be decoded takes the most.
pub(crate) fn width(view: &Result<RoomView, BytesError>) -> f32 {
    view.as_ref().map_or(ROOM_WIDTH, |view| view.width() as f32 * TILE)
}

/// The room in a frame of its role's colour; where its bytes cannot be decoded, the reason.
pub(crate) fn framed(
    scene: &mut Scene,
    view: &Result<RoomView, BytesError>,
    palette: Palette,
    role: RoomRole,
) -> [Node; 2] {
    let inside = match view {
        Ok(view) => interior::paint(scene, view, palette),
        Err(error) => Node::group([
            Node::rect(0.0, 0.0, ROOM_WIDTH, ROOM_HEIGHT).fill(theme::PANEL),
            Node::text(12.0, 46.0, NAME_SIZE, "Its layout or enemy list cannot be drawn:").fill(theme::BAD),
            Node::text(12.0, 66.0, NAME_SIZE, error.to_string()),
        ]),
    };
    let colour = Badge::role(role).map_or(palette.brick.mix(BLACK, 0.62), |badge| badge.1);
    let frame = Node::rounded(-BORDER / 2.0, -BORDER / 2.0, width(view) + BORDER, ROOM_HEIGHT + BORDER, 2.0);
    [inside, frame.stroke(colour, BORDER)]
}

/// Where a side's way out is, in pixels from the top or the left.
pub(crate) fn port(view: &Result<RoomView, BytesError>, side: Side, is_drop: bool) -> f32 {
    let middle = if side.is_horizontal() { ROOM_HEIGHT } else { ROOM_WIDTH } / 2.0;
    view.as_ref().map_or(middle, |view| view.port(side, is_drop) * TILE)
}

/// The colour of a way out.
pub(crate) fn exit_colour(side: Side, is_drop: bool) -> Colour {
    match side {
        Side::Left | Side::Right => DOOR_COLOUR,
        Side::Down if is_drop => DROP_COLOUR,
        Side::Up | Side::Down => ELEVATOR_COLOUR,
    }
}

/// An arrowhead outside the frame for each exit.
pub(crate) fn exit_arrows(view: &Result<RoomView, BytesError>, exits: Exits) -> impl Iterator<Item = Node> {
    exits.sides().map(move |side| {
        let (along, reach) = (port(view, side, exits.has_drop()), BORDER + 13.0);
        let (from, tip) = match side {
            Side::Left => ((0.0, along), (-reach, along)),
            Side::Right => ((0.0, along), (width(view) + reach, along)),
            Side::Up => ((along, 0.0), (along, -reach)),
            Side::Down => ((along, 0.0), (along, ROOM_HEIGHT + reach)),
        };
        Node::path(Path::arrowhead(from, tip, 11.0)).fill(exit_colour(side, exits.has_drop()))
    })
}

/// The first stretch of a room's top or bottom edge that is `wanted` long and clear of links; else the longest.
pub(crate) fn clear_stretch(width: f32, links: impl IntoIterator<Item = f32>, wanted: f32) -> Range<f32> {
    const CLEARANCE: f32 = 14.0;
    let mut stops: Vec<f32> = links.into_iter().chain([-CLEARANCE, width + CLEARANCE]).collect();
    stops.sort_by(f32::total_cmp);
    let stretches = stops.windows(2).map(|pair| pair[0] + CLEARANCE..pair[1] - CLEARANCE);
    let useful = |stretch: &Range<f32>| (stretch.end - stretch.start).min(wanted);
    stretches.rev().max_by(|a, b| useful(a).total_cmp(&useful(b))).unwrap_or(0.0..width)
}

/// Badges in a row on the room's top edge, clear of the links there.
pub(crate) fn badges(badges: &[Badge], width: f32, links: impl IntoIterator<Item = f32>) -> Vec<Node> {
    let wanted: f32 = badges.iter().map(|badge| badge.width() + 4.0).sum();
    let mut x = clear_stretch(width, links, wanted).start.min(width - wanted).max(0.0) - BORDER;
    let place = |badge: &Badge| {
        let badge = Badge(shorten(&badge.0, Badge::TEXT_SIZE, (width - x - 16.0) / 1.2).into_owned(), badge.1);
        let node = badge.node().at(x, -Badge::HEIGHT - BORDER - 2.0);
        x += badge.width() + 4.0;
        node
    };
    badges.iter().map(place).collect()
}

/// A number and a name under the room, clear of the links there.
pub(crate) fn caption(number: &str, name: &str, width: f32, links: impl IntoIterator<Item = f32>) -> [Node; 2] {
    let (indent, y) = (text_width(number, NAME_SIZE) * 1.16 + 7.0, ROOM_HEIGHT + BORDER + 15.0);
    let Range { start, end } = clear_stretch(width, links, indent + text_width(name, NAME_SIZE));
    [
        Node::text(start, y, NAME_SIZE, number).bold(),
        Node::text(start + indent, y, NAME_SIZE, shorten(name, NAME_SIZE, end - start - indent)).fill(theme::MUTED),
    ]
}

/// A room's name and author, a line each.
pub(crate) fn credit(room: &Room, pool_index: usize) -> String {
    let name = room.label(pool_index);
    if room.author.trim().is_empty() { name } else { format!("{name}\nby {}", room.author) }
}
