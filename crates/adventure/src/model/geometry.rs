use std::{fmt, str::FromStr};

/// The largest coordinate.
pub const MAX_COORDINATE: i32 = 1_000_000_000;

/// One of the six directions out of a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[allow(missing_docs, reason = "the names say it")]
pub enum Direction {
    North,
    East,
    South,
    West,
    Up,
    Down,
}

impl Direction {
    /// All six directions.
    pub const ALL: [Self; 6] = [Self::North, Self::East, Self::South, Self::West, Self::Up, Self::Down];

    pub(crate) const NAMES: [&str; 6] = ["north", "east", "south", "west", "up", "down"];

    /// The name in lower case.
    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }

    /// The opposite direction.
    pub fn opposite(self) -> Self {
        [Self::South, Self::West, Self::North, Self::East, Self::Down, Self::Up][self as usize]
    }

    /// One step in this direction. East is +x, south is +y and up is +z.
    pub fn offset(self) -> [i32; 3] {
        [[0, -1, 0], [1, 0, 0], [0, 1, 0], [-1, 0, 0], [0, 0, 1], [0, 0, -1]][self as usize]
    }

    /// The direction as a position in a sentence: "to the north", "above".
    pub(crate) fn bearing(self) -> &'static str {
        ["to the north", "to the east", "to the south", "to the west", "above", "below"][self as usize]
    }
}

impl FromStr for Direction {
    type Err = &'static str;

    /// Takes the name or its first letter, in any letter case.
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let is_meant = |name: &str| [name, &name[..1]].iter().any(|form| form.eq_ignore_ascii_case(text.trim()));
        Self::ALL.into_iter().find(|way| is_meant(way.name())).ok_or("write north, east, south, west, up or down")
    }
}

impl fmt::Display for Direction {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.name())
    }
}

/// A position in a map: the middle of a cell, or the side between two. It prints and parses as `"2.5,3,0.5"`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Point(
    /// x, y and z, doubled, so that all three are odd for a cell.
    pub(crate) [i32; 3],
);

impl Point {
    /// The middle of the cell with these whole coordinates: `cell(2, 3, 0)` is `2.5,3.5,0.5`.
    ///
    /// # Panics
    ///
    /// If a coordinate is negative or past [`MAX_COORDINATE`].
    pub fn cell(x: i32, y: i32, z: i32) -> Self {
        assert!([x, y, z].iter().all(|part| (0..MAX_COORDINATE).contains(part)), "no cell is at {x},{y},{z}");
        Self([x, y, z].map(|part| part * 2 + 1))
    }

    /// The coordinates rounded down: a cell's column, row and level.
    pub fn whole(self) -> [i32; 3] {
        self.0.map(|doubled| doubled.div_euclid(2))
    }

    /// Moves half a step: from a cell to its side, or from a side to the next cell.
    pub fn towards(self, direction: Direction) -> Self {
        Self(std::array::from_fn(|axis| self.0[axis] + direction.offset()[axis]))
    }

    /// Whether the point is the middle of a cell.
    pub fn is_cell(self) -> bool {
        self.0.iter().all(|doubled| doubled % 2 != 0)
    }

    /// For a side, the direction that passes through it: east, south or up.
    pub fn way_through(self) -> Option<Direction> {
        match self.0.map(|doubled| doubled % 2 == 0) {
            [true, false, false] => Some(Direction::East),
            [false, true, false] => Some(Direction::South),
            [false, false, true] => Some(Direction::Up),
            _ => None,
        }
    }

    /// Whether the point is in the box with these two opposite corners.
    pub(crate) fn is_within(self, [one, other]: [Self; 2]) -> bool {
        (0..3).all(|axis| (one.0[axis].min(other.0[axis])..=one.0[axis].max(other.0[axis])).contains(&self.0[axis]))
    }
}

impl FromStr for Point {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let count = text.split(',').count();
        if count != 3 {
            return Err(format!("write three numbers as x,y,z, not {count}; use a point for decimals"));
        }
        let mut point = [0; 3];
        for (doubled, part) in point.iter_mut().zip(text.split(',').map(str::trim)) {
            *doubled = match part.parse::<f64>() {
                Ok(number) if number < 0.0 => return Err("shift the map so that no coordinate is negative".into()),
                Ok(number) if number > MAX_COORDINATE.into() => {
                    return Err(format!("keep coordinates within the limit of {MAX_COORDINATE}"));
                }
                Ok(number) if (number * 2.0).fract() == 0.0 => (number * 2.0) as i32,
                _ => return Err(format!("write a multiple of 0.5 for `{part}`")),
            };
        }
        Ok(Self(point))
    }
}

impl fmt::Display for Point {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Formatting integers is many times faster than formatting floats with a fixed precision.
        for (doubled, before) in self.0.into_iter().zip(["", ",", ","]) {
            let (sign, length) = (if doubled < 0 { "-" } else { "" }, doubled.unsigned_abs());
            write!(formatter, "{before}{sign}{}.{}", length / 2, length % 2 * 5)?;
        }
        Ok(())
    }
}

roomwright_core::text_type!(Direction, "DIRECTION");
roomwright_core::text_type!(Point, "X,Y,Z");
