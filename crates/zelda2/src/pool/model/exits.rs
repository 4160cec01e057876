use std::{fmt, str::FromStr};

use roomwright_core::{graph::Side, words};

use super::codec::is_nothing;
use crate::game::InvalidRoomValue;

/// The ways out of a room. The way down is an elevator or a drop, never both.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Exits(u8);

const DROP: u8 = 1 << 4;

impl Exits {
    /// No way out.
    pub const NONE: Self = Self(0);
    /// One more than the largest [`index`](Self::index).
    pub(crate) const COUNT: usize = 32;
    pub(crate) const NAMES: [&str; 5] = ["left", "right", "up", "down", "drop"];

    /// The doors and elevators on the sides whose bits are set, in the order of [`Side::ALL`].
    pub(crate) const fn on_sides(bits: u8) -> Self {
        Self(bits & !DROP)
    }

    /// These exits and one more.
    pub const fn with(self, side: Side) -> Self {
        Self(self.0 | 1 << side as u8)
    }

    /// These exits and a drop, in place of any elevator down.
    pub const fn with_drop(self) -> Self {
        Self(self.with(Side::Down).0 | DROP)
    }

    /// These exits, without the one on this side.
    pub const fn without(self, side: Side) -> Self {
        Self(self.0 & !(1 << side as u8) & if matches!(side, Side::Down) { !DROP } else { !0 })
    }

    /// The exits of both.
    pub const fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    /// Whether there is a way out on this side; a drop counts as down.
    pub const fn has(self, side: Side) -> bool {
        self.0 >> side as u8 & 1 == 1
    }

    /// Whether the way down is a drop.
    pub const fn has_drop(self) -> bool {
        self.0 & DROP != 0
    }

    /// Whether the player can also come in on this side.
    pub const fn has_two_way(self, side: Side) -> bool {
        self.has(side) && !(matches!(side, Side::Down) && self.has_drop())
    }

    /// Whether an exit is an elevator.
    pub const fn has_elevator(self) -> bool {
        self.has(Side::Up) || self.has_two_way(Side::Down)
    }

    /// The sides with a way out.
    pub fn sides(self) -> impl Iterator<Item = Side> + Clone {
        Side::ALL.into_iter().filter(move |&side| self.has(side))
    }

    /// How many ways out there are.
    pub const fn count(self) -> usize {
        (self.0 & !DROP).count_ones() as usize
    }

    /// Left and right swapped.
    pub const fn mirrored(self) -> Self {
        Self(self.0 & !0b11 | (self.0 & 1) << 1 | self.0 >> 1 & 1)
    }

    /// Each exit's name: `left`, `right`, `up`, `down` or `drop`.
    pub fn names(self) -> impl Iterator<Item = &'static str> {
        let down = if self.has_drop() { "drop" } else { "down" };
        self.sides().map(move |side| ["left", "right", "up", down][side as usize])
    }

    /// A small number that no other set of exits has, for tables.
    pub(crate) const fn index(self) -> usize {
        self.0 as usize
    }

    /// All 24 possible sets.
    pub fn every_set() -> impl Iterator<Item = Self> {
        (0..Self::COUNT as u8).map(Self).filter(|exits| !exits.has_drop() || exits.has(Side::Down))
    }
}

impl fmt::Display for Exits {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&if *self == Self::NONE { "none".into() } else { self.names().collect::<Vec<_>>().join(", ") })
    }
}

/// Parses names with commas or spaces between them, or `none`.
impl FromStr for Exits {
    type Err = InvalidRoomValue;

    fn from_str(text: &str) -> Result<Self, InvalidRoomValue> {
        let mut bits = 0;
        for name in text.split(|letter: char| !letter.is_alphanumeric()).filter(|name| !is_nothing(name)) {
            let unknown = || InvalidRoomValue(format!("unknown exit `{name}`; {}", words::suggest(name, Self::NAMES)));
            bits |= 1 << Self::NAMES.iter().position(|known| known.eq_ignore_ascii_case(name)).ok_or_else(unknown)?;
        }
        match Self(bits) {
            exits if exits.has_drop() && exits.has(Side::Down) => Err(InvalidRoomValue(
                "the way down cannot be both an elevator and a drop; keep `down` or `drop`".into(),
            )),
            exits => Ok(if exits.has_drop() { exits.with_drop() } else { exits }),
        }
    }
}

roomwright_core::text_type!(Exits, "EXITS");
