//! Where a level's rooms go in a picture. Empty columns and rows shrink to one, so distance costs no space.

use std::collections::BTreeMap;

use crate::model::{RoomId, World};

pub(super) struct Grid {
    /// For each axis, the position of each coordinate that a room has.
    positions: [BTreeMap<i32, usize>; 2],
}

impl Grid {
    pub fn of(world: &World, rooms: &[RoomId]) -> Self {
        let positions = std::array::from_fn(|axis| {
            let mut positions: BTreeMap<i32, usize> =
                rooms.iter().map(|&room| (world[room].at.whole()[axis], 0)).collect();
            let mut last: Option<(i32, usize)> = None;
            for (&coordinate, position) in &mut positions {
                *position = last.map_or(0, |(before, at)| at + if coordinate - before == 1 { 1 } else { 2 });
                last = Some((coordinate, *position));
            }
            positions
        });
        Self { positions }
    }

    /// Columns and rows.
    pub fn size(&self) -> [usize; 2] {
        self.positions.each_ref().map(|axis| axis.values().next_back().map_or(0, |last| last + 1))
    }

    pub fn cell(&self, world: &World, room: RoomId) -> [usize; 2] {
        std::array::from_fn(|axis| self.positions[axis][&world[room].at.whole()[axis]])
    }
}
