use std::ops::{BitAnd, BitOr, BitOrAssign, Range};

use crate::game::{Columns, HEIGHT};

/// The rows of sky above a room, into which a jump may rise.
const SKY: usize = 3;
/// The sky, the room, and one row under it, where a fall leaves.
pub(super) const ROWS: usize = SKY + HEIGHT + 1;
/// The line of a room's top row.
pub(super) const TOP: usize = SKY;
/// The line under a room.
pub(super) const UNDER: usize = ROWS - 1;

/// A set of cells: a word for each line, with a bit for each column. A room's row `y` is line `TOP + y`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Cells(pub [u64; ROWS]);

impl Cells {
    pub const NONE: Self = Self([0; ROWS]);

    /// A rectangle in the room's own columns and rows, clipped to the largest room.
    pub fn area(columns: Range<usize>, rows: Range<usize>) -> Self {
        let Columns(word) = columns.into();
        let lines = TOP + rows.start..TOP + rows.end.min(HEIGHT);
        Self(std::array::from_fn(|line| if lines.contains(&line) { word } else { 0 }))
    }

    /// The cells that a function gives for each of the room's rows.
    pub fn of_rows(columns: impl Fn(usize) -> Columns) -> Self {
        let mut cells = Self::NONE;
        (0..HEIGHT).for_each(|y| cells.0[TOP + y] = columns(y).0);
        cells
    }

    /// One cell, by its column and line.
    pub fn one(x: usize, line: usize) -> Self {
        let mut cells = Self::NONE;
        cells.0[line] = 1 << x;
        cells
    }

    pub fn has(&self, x: usize, line: usize) -> bool {
        self.0.get(line).is_some_and(|&word| Columns(word).has(x))
    }

    pub fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    pub fn meets(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    pub fn without(self, other: Self) -> Self {
        Self(std::array::from_fn(|line| self.0[line] & !other.0[line]))
    }

    /// The cells just above these.
    pub fn above(self) -> Self {
        Self(std::array::from_fn(|line| self.0.get(line + 1).copied().unwrap_or(0)))
    }

    /// The cells just below these.
    pub fn below(self) -> Self {
        Self(std::array::from_fn(|line| line.checked_sub(1).map_or(0, |above| self.0[above])))
    }

    /// These cells and those to their left and right.
    pub fn widened(self) -> Self {
        Self(self.0.map(widened))
    }

    /// These cells and their four neighbours.
    pub fn grown(self) -> Self {
        self.widened() | self.above() | self.below()
    }

    /// All of `open` that is joined to these cells, side by side or one above another.
    pub fn flooded(self, open: Self) -> Self {
        let mut wet = self.along(open);
        loop {
            let before = wet;
            for line in (0..ROWS).chain((0..ROWS).rev()) {
                let near = wet.0[line.saturating_sub(1)] | wet.0[UNDER.min(line + 1)];
                wet.0[line] |= along(near, open.0[line] & !wet.0[line]);
            }
            if wet == before {
                return wet;
            }
        }
    }

    /// These cells, and all of `open` that is stacked on them.
    pub fn flooded_upward(mut self, open: Self) -> Self {
        (0..UNDER).rev().for_each(|line| self.0[line] |= self.0[line + 1] & open.0[line]);
        self
    }

    /// All of `open` that is joined to these cells side by side.
    pub fn along(self, open: Self) -> Self {
        Self(std::array::from_fn(|line| along(self.0[line], open.0[line])))
    }

    /// Each cell's column and line, from the bottom left.
    pub fn iter(self) -> impl Iterator<Item = (usize, usize)> {
        (0..ROWS).rev().flat_map(move |line| Columns(self.0[line]).runs().flatten().map(move |x| (x, line)))
    }
}

pub(super) fn widened(word: u64) -> u64 {
    word | word << 1 | word >> 1
}

/// The runs of `open` that hold a seed. Adding a seed carries along its run, which fills it in one step.
fn along(seeds: u64, open: u64) -> u64 {
    let upward = |seeds: u64, open: u64| (open.wrapping_add(seeds) ^ open | seeds) & open;
    match seeds & open {
        0 => 0,
        seeds => upward(seeds, open) | upward(seeds.reverse_bits(), open.reverse_bits()).reverse_bits(),
    }
}

impl BitOr for Cells {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(std::array::from_fn(|line| self.0[line] | other.0[line]))
    }
}

impl BitOrAssign for Cells {
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl BitAnd for Cells {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(std::array::from_fn(|line| self.0[line] & other.0[line]))
    }
}
