use std::{fmt, str::FromStr};

/// The largest coordinate.
pub const MAX_COORDINATE: i32 = 1_000_000_000;

/// A direction out of a room. A cell has sides in the first six; the diagonal ones are for links.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[allow(missing_docs, reason = "the names say it")]
pub enum Direction {
    North,
    East,
    South,
    West,
    Up,
    Down,
    Northeast,
    Southeast,
    Southwest,
    Northwest,
}

impl Direction {
    /// The six directions in which a cell has sides.
    pub const ALL: [Self; 6] = [Self::North, Self::East, Self::South, Self::West, Self::Up, Self::Down];
    /// The four directions that only links have.
    pub const DIAGONAL: [Self; 4] = [Self::Northeast, Self::Southeast, Self::Southwest, Self::Northwest];

    pub(crate) const NAMES: [&str; 10] =
        ["north", "east", "south", "west", "up", "down", "northeast", "southeast", "southwest", "northwest"];

    pub(crate) fn every() -> impl Iterator<Item = Self> {
        Self::ALL.into_iter().chain(Self::DIAGONAL)
    }

    /// The name in lower case.
    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }

    pub(crate) fn abbreviation(self) -> &'static str {
        ["n", "e", "s", "w", "u", "d", "ne", "se", "sw", "nw"][self as usize]
    }

    /// The opposite direction.
    pub fn opposite(self) -> Self {
        use Direction::*;
        [South, West, North, East, Down, Up, Southwest, Northwest, Northeast, Southeast][self as usize]
    }

    /// One step in this direction. East is +x, south is +y and up is +z.
    pub fn offset(self) -> [i32; 3] {
        const X: [i32; 10] = [0, 1, 0, -1, 0, 0, 1, 1, -1, -1];
        const Y: [i32; 10] = [-1, 0, 1, 0, 0, 0, -1, 1, 1, -1];
        const Z: [i32; 10] = [0, 0, 0, 0, 1, -1, 0, 0, 0, 0];
        [X, Y, Z].map(|axis| axis[self as usize])
    }

    /// The direction as a position in a sentence: "to the north", "above".
    pub(crate) fn bearing(self) -> String {
        match self {
            Self::Up => "above".into(),
            Self::Down => "below".into(),
            _ => format!("to the {self}"),
        }
    }
}

impl FromStr for Direction {
    type Err = &'static str;

    /// Takes the name or its abbreviation, in any letter case.
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let is_meant =
            |way: &Self| [way.name(), way.abbreviation()].iter().any(|form| form.eq_ignore_ascii_case(text.trim()));
        Self::every()
            .find(is_meant)
            .ok_or("write north, east, south, west, up or down, or a diagonal such as northeast")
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
