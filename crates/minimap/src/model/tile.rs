use std::{fmt, str::FromStr};

use roomwright_core::{Error, Result};

use super::{Sides, parse_integer};

/// The room tile for each set of open sides, as a mask: north 1, east 2, south 4, west 8.
const ROOMS: [i32; 16] = [9, 14, 5, 15, 13, 20, 7, 18, 6, 16, 12, 10, 8, 19, 11, 17];
/// The tiles that are not rooms, by number.
const OTHERS: [&str; 5] = ["blank", "arrow", "blank", "unvisited", "filler"];

/// What a cell shows, by the game's number for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Tile(pub i32);

impl Tile {
    /// Draws nothing; so does tile 2.
    pub const BLANK: Self = Self(0);
    /// The arrow under the entrance.
    pub const ARROW: Self = Self(1);
    /// What the game puts in place of a room that is known only from the dungeon's map.
    pub const UNVISITED: Self = Self(3);
    /// Solid rock between rooms.
    pub const FILLER: Self = Self(4);

    /// A room with these sides open.
    pub fn room(open: Sides) -> Self {
        Self(ROOMS[usize::from(open.0)])
    }

    /// The open sides, if the tile is a room.
    pub fn sides(self) -> Option<Sides> {
        ROOMS.iter().position(|&tile| tile == self.0).map(|mask| Sides(mask as u8))
    }

    /// Whether it is a room.
    pub fn is_room(self) -> bool {
        (5..=20).contains(&self.0)
    }

    /// Whether the game has a minimap tile with this number.
    pub fn is_known(self) -> bool {
        (0..=20).contains(&self.0)
    }

    /// Whether it draws nothing.
    pub fn is_blank(self) -> bool {
        self.kind() == "blank"
    }

    /// `room`, `filler`, `blank`, `arrow`, `unvisited` or `unknown`.
    pub fn kind(self) -> &'static str {
        let other = usize::try_from(self.0).ok().and_then(|number| OTHERS.get(number));
        if self.is_room() { "room" } else { other.unwrap_or(&"unknown") }
    }

    /// Whether it is filler or blank, which a resize adds and drops.
    pub(crate) fn is_padding(self) -> bool {
        self == Self::FILLER || self.is_blank()
    }

    /// Whether an icon on it looks as if it were in a room.
    pub(crate) fn takes_icon(self) -> bool {
        self.is_room() || self == Self::UNVISITED
    }
}

/// In words, with its number: "room open NE (15)".
impl fmt::Display for Tile {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.sides() {
            Some(Sides::NONE) => write!(formatter, "closed room ({})", self.0),
            Some(sides) => write!(formatter, "room open {sides} ({})", self.0),
            None => write!(formatter, "{} ({})", self.kind(), self.0),
        }
    }
}

/// Parses a tile number, a kind, or a room's open sides.
impl FromStr for Tile {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let named = OTHERS.iter().position(|name| name.eq_ignore_ascii_case(text.trim())).map(|number| number as i32);
        let room = || text.parse().ok().filter(|_| !text.trim().is_empty()).map(Self::room);
        named.or_else(|| parse_integer(text)).map(Self).or_else(room).filter(|tile| tile.is_known()).ok_or_else(|| {
            Error::invalid_value(
                "tile",
                text,
                "expected 0 to 20, open sides such as NE or none, or filler, blank or arrow",
            )
        })
    }
}
