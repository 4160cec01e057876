use std::{fmt, str::FromStr};

use roomwright_core::{Error, Result, graph};

use super::parse_integer;

/// A position in a floor's grid, counted from 0 at the top left. It is parsed and printed as `x,y`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    /// The row, downward. It comes first so that cells sort in reading order.
    pub y: i32,
    /// The column, rightward.
    pub x: i32,
}

impl Cell {
    /// The cell in column `x` of row `y`.
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    /// The neighbour on one side.
    pub fn beside(self, side: Side) -> Self {
        let (dx, dy) = side.step();
        self.moved(dx, dy)
    }

    pub(crate) fn moved(self, dx: i32, dy: i32) -> Self {
        Self::new(self.x.saturating_add(dx), self.y.saturating_add(dy))
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{},{}", self.x, self.y)
    }
}

roomwright_core::text_type!(Cell, "X,Y");

impl FromStr for Cell {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let parts = text.trim().trim_matches(['(', ')']).split_once(',');
        parts
            .and_then(|(x, y)| Some(Self::new(parse_integer(x)?, parse_integer(y)?)))
            .ok_or_else(|| Error::invalid_value("cell", text, "expected X,Y, such as 2,3"))
    }
}

/// One side of a room. North is up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[allow(missing_docs, reason = "the names say it")]
pub enum Side {
    North,
    East,
    South,
    West,
}

impl Side {
    /// Clockwise from the top.
    pub const ALL: [Self; 4] = [Self::North, Self::East, Self::South, Self::West];
    const NAMES: [[&str; 3]; 4] =
        [["north", "n", "up"], ["east", "e", "right"], ["south", "s", "down"], ["west", "w", "left"]];

    /// The side of the neighbour that faces this one.
    pub fn opposite(self) -> Self {
        Self::ALL[(self as usize + 2) % 4]
    }

    pub(crate) fn step(self) -> (i32, i32) {
        [(0, -1), (1, 0), (0, 1), (-1, 0)][self as usize]
    }
}

impl From<Side> for graph::Side {
    fn from(side: Side) -> Self {
        [Self::Up, Self::Right, Self::Down, Self::Left][side as usize]
    }
}

impl From<graph::Side> for Side {
    fn from(side: graph::Side) -> Self {
        [Self::West, Self::East, Self::North, Self::South][side as usize]
    }
}

impl fmt::Display for Side {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(Self::NAMES[*self as usize][0])
    }
}

impl FromStr for Side {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let named = |side: &Self| Self::NAMES[*side as usize].iter().any(|name| name.eq_ignore_ascii_case(text.trim()));
        Self::ALL.into_iter().find(named).ok_or_else(|| {
            Error::invalid_value("side", text, "expected north, east, south or west, or letters such as NE")
        })
    }
}

/// The open sides of a room. It is printed as letters (`NES`, or `none`), and also parsed from `north,east`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Sides(pub(super) u8);

impl Sides {
    /// A closed room.
    pub const NONE: Self = Self(0);

    /// Whether the side is open.
    pub fn has(self, side: Side) -> bool {
        self.0 & 1 << side as u8 != 0
    }

    /// A copy with one side opened or closed.
    pub fn with(self, side: Side, open: bool) -> Self {
        Self(self.0 & !(1 << side as u8) | u8::from(open) << side as u8)
    }

    /// The open sides, clockwise from the top.
    pub fn iter(self) -> impl Iterator<Item = Side> {
        Side::ALL.into_iter().filter(move |&side| self.has(side))
    }
}

impl From<Side> for Sides {
    fn from(side: Side) -> Self {
        Self::NONE.with(side, true)
    }
}

impl FromIterator<Side> for Sides {
    fn from_iter<I: IntoIterator<Item = Side>>(sides: I) -> Self {
        sides.into_iter().fold(Self::NONE, |all, side| all.with(side, true))
    }
}

impl fmt::Display for Sides {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if *self == Self::NONE {
            return formatter.write_str("none");
        }
        self.iter().try_for_each(|side| formatter.write_str(["N", "E", "S", "W"][side as usize]))
    }
}

roomwright_core::text_type!(Sides, "SIDES");

impl FromStr for Sides {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let mut sides = Vec::new();
        for word in text.to_lowercase().split([',', ' ']).filter(|word| *word != "none") {
            if word.chars().all(|letter| "nesw".contains(letter)) {
                sides.extend((0..word.len()).map(|at| word[at..=at].parse()));
            } else {
                sides.push(word.parse());
            }
        }
        sides.into_iter().collect()
    }
}
