//! Cuts levels into floors that the panel can hold.

use std::collections::HashSet;

use roomwright_minimap::{Dungeon, Minimap, PANEL_CELLS};

/// The most floors that cutting may lead to. The game's own tallest dungeon has four.
pub(super) const MOST_FLOORS: usize = 6;
/// How many ways of cutting are carried on to the next cut.
const KEPT: usize = 48;

/// A cell with a room.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Square {
    pub level: usize,
    /// Its column, and its row counted downward.
    pub at: [i64; 2],
    /// Whether the room is joined to the next one along each axis.
    pub joins: [bool; 2],
    /// Whether the arrow is to go under it.
    pub is_entrance: bool,
}

/// Squares of one level that are drawn together.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Floor {
    pub squares: Vec<Square>,
    pub corner: [i64; 2],
    /// Its columns and rows, the arrow's row included.
    pub size: [i64; 2],
}

impl Floor {
    pub fn new(squares: Vec<Square>) -> Self {
        let corner = [0, 1].map(|axis| squares.iter().map(|square| square.at[axis]).min().unwrap_or(0));
        let reach = |square: &Square, axis: usize| square.at[axis] + 1 + i64::from(axis == 1 && square.is_entrance);
        let size =
            [0, 1].map(|axis| squares.iter().map(|square| reach(square, axis) - corner[axis]).max().unwrap_or(0));
        Self { squares, corner, size }
    }

    /// Each straight cut: the two floors, and how many openings it goes through.
    fn cuts(&self) -> impl Iterator<Item = ([Self; 2], usize)> {
        [0, 1].into_iter().flat_map(move |axis| {
            let mut lines: Vec<i64> = self.squares.iter().map(|square| square.at[axis]).collect();
            lines.sort_unstable();
            lines.dedup();
            lines.pop();
            lines.into_iter().map(move |line| {
                let (near, far) = self.squares.iter().partition(|square| square.at[axis] <= line);
                let severed = self.squares.iter().filter(|square| square.at[axis] == line && square.joins[axis]);
                ([Self::new(near), Self::new(far)], severed.count())
            })
        })
    }

    /// The cells that it takes, where what sticks out of the panel counts many times over.
    fn bulk(&self) -> i64 {
        let [width, height] = self.size.map(|length| length.min(1 << 20));
        let excess: i64 = [width, height].iter().map(|length| (length - PANEL_CELLS as i64).max(0)).sum();
        width * height + excess * 4 * PANEL_CELLS as i64
    }
}

/// Whether the panel holds them side by side.
pub(super) fn fit(floors: &[Floor]) -> bool {
    let side = PANEL_CELLS as i64;
    let blank = |floor: &Floor| Minimap::new(floor.size[0] as usize, floor.size[1] as usize).ok();
    floors.iter().all(|floor| floor.size.iter().all(|&length| length <= side))
        && floors.iter().map(Floor::bulk).sum::<i64>() <= side * side
        && Dungeon::new("", floors.iter().filter_map(blank)).arrange().is_ok()
}

/// The levels as they are if they fit. Otherwise the fewest floors that were found to, with few openings cut.
pub(super) fn floors(levels: &[Floor]) -> Option<Vec<Floor>> {
    if levels.iter().map(|level| level.squares.len()).sum::<usize>() > PANEL_CELLS * PANEL_CELLS {
        return None;
    }
    let mut plans = vec![(0, levels.to_vec())];
    loop {
        plans.sort_by_key(|(severed, _)| *severed);
        if let Some((_, floors)) = plans.iter().find(|(_, floors)| fit(floors)) {
            return Some(floors.clone());
        }
        if plans.first()?.1.len() >= MOST_FLOORS {
            return None;
        }
        plans.sort_by_cached_key(|(_, floors)| floors.iter().map(Floor::bulk).sum::<i64>());
        let mut seen = HashSet::new();
        let distinct = plans.iter().filter(|(_, floors)| seen.insert(floors)).take(KEPT);
        plans = distinct.flat_map(|(severed, floors)| cut_once(*severed, floors)).collect();
    }
}

fn cut_once(severed: usize, floors: &[Floor]) -> impl Iterator<Item = (usize, Vec<Floor>)> {
    (0..floors.len()).flat_map(move |index| {
        floors[index].cuts().map(move |(halves, more)| {
            let mut floors = floors.to_vec();
            floors.splice(index..=index, halves);
            floors.sort_unstable();
            (severed + more, floors)
        })
    })
}
