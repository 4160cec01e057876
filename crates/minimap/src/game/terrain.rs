//! Where a map has rooms, and where one can walk from one to the next.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::{
    map::{Map, ROOM, TILE},
    objects::{is_liquid, solid_quarters},
};
use crate::{Cell, Side};

/// Tiles of floor and wall, out of 80, that make a room. Corridors have some more, and overhanging art some less.
const LEAST_GROUND: u32 = 16;
/// How many half tiles a way has to run straight on each side of a wall's line.
const WAY_DEPTH: i32 = 3;
/// A room's size in half tiles.
const HALVES: (i32, i32) = (2 * ROOM.0, 2 * ROOM.1);

/// One cell's half tiles, a bit each, a row a number.
#[derive(Clone, Copy, Default)]
struct Patch {
    ground: [u32; HALVES.1 as usize],
    solid: [u32; HALVES.1 as usize],
}

pub(crate) struct Terrain(FxHashMap<Cell, Patch>);

/// The cell of a half tile, its row there, and its bit in that row.
fn locate(x: i32, y: i32) -> (Cell, usize, u32) {
    (
        Cell::new(x.div_euclid(HALVES.0), y.div_euclid(HALVES.1)),
        y.rem_euclid(HALVES.1) as usize,
        1 << x.rem_euclid(HALVES.0),
    )
}

impl Terrain {
    pub fn of(map: &Map) -> Self {
        let mut patches = FxHashMap::<Cell, Patch>::default();
        let liquids = map.positions(|name| is_liquid(name).then_some(())).map(|(_, at)| (at.x / TILE, at.y / TILE));
        for (x, y) in map.ground().chain(liquids) {
            let (cell, row, bit) = locate(x.saturating_mul(2) & !1, y.saturating_mul(2) & !1);
            patches.entry(cell).or_default().ground[row..row + 2].iter_mut().for_each(|row| *row |= bit * 3);
        }
        for (quarters, at) in map.positions(|name| Some(solid_quarters(name)).filter(|&quarters| quarters != 0)) {
            for quarter in (0..4).filter(|quarter| quarters >> quarter & 1 == 1) {
                let (cell, row, bit) =
                    locate(at.x.div_euclid(TILE / 2) + quarter % 2, at.y.div_euclid(TILE / 2) + quarter / 2);
                patches.entry(cell).or_default().solid[row] |= bit;
            }
        }
        Self(patches)
    }

    /// The cells that have enough ground, and walls if any cell has.
    pub fn rooms(&self) -> BTreeSet<Cell> {
        let has_walls = |patch: &Patch| patch.solid.iter().any(|&row| row != 0);
        let any_walls = self.0.values().any(has_walls);
        let is_room = |patch: &Patch| {
            patch.ground.iter().map(|row| row.count_ones()).sum::<u32>() >= 4 * LEAST_GROUND
                && has_walls(patch) == any_walls
        };
        self.0
            .iter()
            .filter(|(cell, patch)| cell.x >= 0 && cell.y >= 0 && is_room(patch))
            .map(|(&cell, _)| cell)
            .collect()
    }

    /// Whether the map has any ground or wall in a cell.
    pub fn touches(&self, cell: Cell) -> bool {
        self.0.contains_key(&cell)
    }

    /// Whether a way of a tile's width crosses one side of a cell.
    pub fn is_passable(&self, cell: Cell, side: Side) -> bool {
        let far = if matches!(side, Side::East | Side::South) { cell.beside(side) } else { cell };
        let (left, top) = (far.x * HALVES.0, far.y * HALVES.1);
        let across = matches!(side, Side::East | Side::West);
        let is_clear = |lane: i32| {
            (-WAY_DEPTH..WAY_DEPTH).all(|step| {
                let (cell, row, bit) =
                    if across { locate(left + step, top + lane) } else { locate(left + lane, top + step) };
                self.0.get(&cell).is_some_and(|patch| patch.ground[row] & !patch.solid[row] & bit != 0)
            })
        };
        // The corner tiles belong to the other walls.
        (2..if across { HALVES.1 } else { HALVES.0 } - 3).any(|lane| is_clear(lane) && is_clear(lane + 1))
    }
}
