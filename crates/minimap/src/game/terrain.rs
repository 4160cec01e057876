//! Where a map has rooms, and where one can walk from one to the next.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::{
    map::{GameMap, ROOM, TILE},
    object_types::ObjectRole,
};
use crate::model::{Cell, Side};

/// Tiles of floor and wall, out of 80, that make a room. Corridors have more, and overhanging art has fewer.
const LEAST_GROUND: u32 = 16;
/// How many half tiles a passage has to run straight on each side of a wall's line.
const WAY_DEPTH: i32 = 3;
/// A room's size in half tiles.
const HALVES: (i32, i32) = (2 * ROOM.0, 2 * ROOM.1);

/// One cell's half tiles, with one number for each row and one bit for each half tile.
#[derive(Clone, Copy, Default)]
struct CellTerrain {
    ground: [u32; HALVES.1 as usize],
    solid: [u32; HALVES.1 as usize],
}

/// What covers a half tile.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Surface {
    Ground,
    Solid,
}

pub(crate) struct Terrain(FxHashMap<Cell, CellTerrain>);

/// The cell of a half tile, its row there, and its bit in that row.
fn locate(x: i32, y: i32) -> (Cell, usize, u32) {
    let cell = Cell::new(x.div_euclid(HALVES.0), y.div_euclid(HALVES.1));
    (cell, y.rem_euclid(HALVES.1) as usize, 1 << x.rem_euclid(HALVES.0))
}

impl Terrain {
    pub fn of(map: &GameMap) -> Self {
        let mut cells = FxHashMap::<Cell, CellTerrain>::default();
        let mut liquids = Vec::new();
        for (object_type, at) in map.terrain_objects() {
            liquids.extend((object_type.role == ObjectRole::Liquid).then_some((at.x / TILE, at.y / TILE)));
            for quarter in (0..4).filter(|quarter| object_type.solid.unwrap_or(0) >> quarter & 1 == 1) {
                let (cell, row, bit) =
                    locate(at.x.div_euclid(TILE / 2) + quarter % 2, at.y.div_euclid(TILE / 2) + quarter / 2);
                cells.entry(cell).or_default().solid[row] |= bit;
            }
        }
        for (x, y) in map.ground().chain(liquids) {
            let (cell, row, bit) = locate(x.saturating_mul(2) & !1, y.saturating_mul(2) & !1);
            cells.entry(cell).or_default().ground[row..row + 2].iter_mut().for_each(|row| *row |= bit * 3);
        }

        Self(cells)
    }

    /// The cells that have enough ground, and walls if any cell has.
    pub fn rooms(&self) -> BTreeSet<Cell> {
        let has_walls = |terrain: &CellTerrain| terrain.solid.iter().any(|&row| row != 0);
        let any_walls = self.0.values().any(has_walls);
        let is_room = |terrain: &CellTerrain| {
            terrain.ground.iter().map(|row| row.count_ones()).sum::<u32>() >= 4 * LEAST_GROUND
                && has_walls(terrain) == any_walls
        };
        let rooms = self.0.iter().filter(|(cell, terrain)| cell.x >= 0 && cell.y >= 0 && is_room(terrain));
        rooms.map(|(&cell, _)| cell).collect()
    }

    /// The cells that have any ground or wall.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.0.keys().copied()
    }

    /// What covers the half tile at a column and row of a cell.
    pub fn surface(&self, cell: Cell, column: usize, row: usize) -> Option<Surface> {
        let terrain = self.0.get(&cell)?;
        let layers = [(terrain.solid[row], Surface::Solid), (terrain.ground[row], Surface::Ground)];
        layers.into_iter().find(|(bits, _)| bits >> column & 1 == 1).map(|(_, surface)| surface)
    }

    /// Whether the map has any ground or wall in a cell.
    pub fn touches(&self, cell: Cell) -> bool {
        self.0.contains_key(&cell)
    }

    /// Whether a passage one tile wide crosses one side of a cell.
    pub fn is_passable(&self, cell: Cell, side: Side) -> bool {
        let far = if matches!(side, Side::East | Side::South) { cell.beside(side) } else { cell };
        let (left, top) = (far.x * HALVES.0, far.y * HALVES.1);
        let across = matches!(side, Side::East | Side::West);
        let is_clear = |lane: i32| {
            (-WAY_DEPTH..WAY_DEPTH).all(|step| {
                let (cell, row, bit) =
                    if across { locate(left + step, top + lane) } else { locate(left + lane, top + step) };
                self.0.get(&cell).is_some_and(|terrain| terrain.ground[row] & !terrain.solid[row] & bit != 0)
            })
        };
        // The corner tiles belong to the other walls.
        (2..if across { HALVES.1 } else { HALVES.0 } - 3).any(|lane| is_clear(lane) && is_clear(lane + 1))
    }
}
