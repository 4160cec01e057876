//! Cuts levels into floors that the panel can hold.

use std::collections::HashSet;

use roomwright_minimap::{Dungeon, Minimap, PANEL_CELLS};

/// The most floors that cutting may lead to. The game's own tallest dungeon has four.
pub(super) const MAX_FLOORS: usize = 6;
/// How many candidate splits the search keeps after each cut.
const BEAM_WIDTH: usize = 48;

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
                let cut_openings = self.squares.iter().filter(|square| square.at[axis] == line && square.joins[axis]);
                ([Self::new(near), Self::new(far)], cut_openings.count())
            })
        })
    }

    /// The floor's area in cells, plus a large penalty for each row or column outside the panel.
    fn packing_cost(&self) -> i64 {
        let [width, height] = self.size.map(|length| length.min(1 << 20));
        let excess: i64 = [width, height].iter().map(|length| (length - PANEL_CELLS as i64).max(0)).sum();
        width * height + excess * 4 * PANEL_CELLS as i64
    }
}

/// Whether the floors fit the panel side by side.
pub(super) fn fit(floors: &[Floor]) -> bool {
    let side = PANEL_CELLS as i64;
    let blank = |floor: &Floor| Minimap::new(floor.size[0] as usize, floor.size[1] as usize).ok();
    floors.iter().all(|floor| floor.size.iter().all(|&length| length <= side))
        && floors.iter().map(Floor::packing_cost).sum::<i64>() <= side * side
        && Dungeon::new("", floors.iter().filter_map(blank)).arrange().is_ok()
}

/// The levels unchanged, if they fit. Otherwise a split into as few floors as the search finds, through few openings.
pub(super) fn floors(levels: &[Floor]) -> Option<Vec<Floor>> {
    if levels.iter().map(|level| level.squares.len()).sum::<usize>() > PANEL_CELLS * PANEL_CELLS {
        return None;
    }
    let mut plans = vec![(0, levels.to_vec())];
    loop {
        plans.sort_by_key(|(cut_openings, _)| *cut_openings);
        if let Some((_, floors)) = plans.iter().find(|(_, floors)| fit(floors)) {
            return Some(floors.clone());
        }
        if plans.first()?.1.len() >= MAX_FLOORS {
            return None;
        }
        plans.sort_by_cached_key(|(_, floors)| floors.iter().map(Floor::packing_cost).sum::<i64>());
        let mut seen = HashSet::new();
        let distinct = plans.iter().filter(|(_, floors)| seen.insert(floors)).take(BEAM_WIDTH);
        plans = distinct.flat_map(|(cut_openings, floors)| cut_once(*cut_openings, floors)).collect();
    }
}

fn cut_once(cut_openings: usize, floors: &[Floor]) -> impl Iterator<Item = (usize, Vec<Floor>)> {
    (0..floors.len()).flat_map(move |index| {
        floors[index].cuts().map(move |(halves, more)| {
            let mut floors = floors.to_vec();
            floors.splice(index..=index, halves);
            floors.sort_unstable();
            (cut_openings + more, floors)
        })
    })
}
