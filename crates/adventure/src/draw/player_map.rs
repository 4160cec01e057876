//! The rooms of one level and their exits, laid out on a grid.

use rustc_hash::FxHashMap;
use serde::Serialize;

use super::grid::Grid;
use crate::{
    model::{Direction, DoorState, ExitId, RoomId, World},
    rules::State,
};

/// A map of what the player has seen of one level.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct PlayerMap {
    /// The map's name and the level.
    pub title: String,
    /// The rooms, from north-west to south-east.
    pub rooms: Vec<MapRoom>,
}

/// A room on a [`PlayerMap`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct MapRoom {
    /// The room's name.
    pub name: String,
    /// Counted from 0 in the west. Empty columns shrink to one.
    pub column: usize,
    /// Counted from 0 in the north.
    pub row: usize,
    /// Whether the player is in the room.
    pub is_here: bool,
    /// The exits that are not hidden.
    pub exits: Vec<MapExit>,
}

/// An exit of a [`MapRoom`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct MapExit {
    /// What the player types to take the exit.
    pub command: String,
    /// The direction in columns and rows; `None` for up, down and `enter`.
    pub step: Option<[i8; 2]>,
    /// The state of the exit's door, if it has one.
    pub door: Option<DoorState>,
    /// The position in [`PlayerMap::rooms`] of the room beyond, if that is on the map.
    pub leads_to: Option<usize>,
}

impl PlayerMap {
    /// Lays out some rooms of one level, with the exits that `is_shown` accepts. There must be at least one room.
    pub(crate) fn of(world: &World, state: &State, rooms: &[RoomId], is_shown: impl Fn(ExitId) -> bool) -> Self {
        let grid = Grid::of(world, rooms);
        let positions: FxHashMap<RoomId, usize> = rooms.iter().copied().zip(0..).collect();
        let exit = |id: ExitId| {
            let exit = &world[id];
            MapExit {
                command: exit
                    .direction
                    .map_or_else(|| format!("enter {}", world[exit.place].label.name), |way| way.to_string()),
                step: exit
                    .direction
                    .map(Direction::offset)
                    .and_then(|[x, y, z]| (z == 0).then_some([x as i8, y as i8])),
                door: exit.door.map(|door| state.door(door)),
                leads_to: positions.get(&exit.to).copied(),
            }
        };
        let room = |&room: &RoomId| {
            let [column, row] = grid.cell(world, room);
            let exits = world.exits_of(room).filter(|&id| is_shown(id)).map(exit).collect();
            MapRoom { name: world.room_label(room).name.clone(), column, row, is_here: room == state.room, exits }
        };
        let first = &world[rooms[0]];
        let title = format!("{}, level {}", world[first.map].name, first.at.whole()[2]);
        Self { title, rooms: rooms.iter().map(room).collect() }
    }
}
