//! Palaces: rooms of a pool, linked.

mod adjacency;
mod map_bytes;
mod room_set;
mod style;

use std::{borrow::Cow, sync::Arc};

pub(crate) use adjacency::Adjacency;
pub use adjacency::MAX_PLACED_ROOMS;
pub(crate) use map_bytes::{MAX_ENEMY_BYTES, MapBytes, MapContext, rom_obstacle};
pub(crate) use room_set::RoomSet;
use roomwright_core::graph::{Requirement, RoomId, Side};
pub use style::Style;

use crate::{
    game::{BytesError, GREAT_PALACE, Need},
    pool::{Exits, Room, RoomRole},
};

/// One room of a palace, or one half of a segmented room.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PlacedRoom {
    /// The room's record in the pool, which is never flipped.
    pub record: Arc<Room>,
    /// The record's index in the pool.
    pub pool_index: usize,
    /// Its number in the palace's ROM table. The halves of a segmented room share one.
    pub map: u8,
    /// Its cell, with y upward; `None` in styles without a grid.
    pub at: Option<[i32; 2]>,
    /// Where each side leads, in the order of [`Side::ALL`].
    pub links: [Option<RoomId>; 4],
    /// Whether the room is flipped horizontally. The links are those after flipping.
    pub mirrored: bool,
}

impl PlacedRoom {
    /// Where a side leads; down is also where a drop lands.
    pub fn link(&self, side: Side) -> Option<RoomId> {
        self.links[side as usize]
    }

    /// The room's exits, after any flipping.
    pub fn exits(&self) -> Exits {
        if self.mirrored { self.record.exits().mirrored() } else { self.record.exits() }
    }

    /// The room's record, after any flipping.
    pub(crate) fn flipped_record(&self) -> Result<Cow<'_, Room>, BytesError> {
        Ok(if self.mirrored { Cow::Owned(self.record.mirrored()?) } else { Cow::Borrowed(&self.record) })
    }

    /// The room's name in messages.
    pub fn label(&self) -> String {
        self.record.label(self.pool_index)
    }
}

/// One palace.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Palace {
    /// 1 to 7.
    pub number: u8,
    /// The style that it was built in.
    pub style: Style,
    /// Its rooms, [`MAX_PLACED_ROOMS`] at most. A [`RoomId`] is an index into this list.
    pub rooms: Vec<PlacedRoom>,
}

/// What a palace adds to the requirements of a room with this role.
pub(crate) fn added_needs(role: RoomRole, palace_number: u8) -> Requirement {
    if palace_number == 4 && role == RoomRole::Boss { Need::REFLECT.table() } else { Requirement::ALWAYS }
}

/// A record's exits into the palace: the entrance's left and the end boss's right lead outside, whatever their bytes.
pub(crate) fn inner_exits(room: &Room) -> Exits {
    match room.role() {
        RoomRole::Entrance => room.exits().without(Side::Left),
        RoomRole::Boss => room.exits().without(Side::Right),
        _ => room.exits(),
    }
}

impl Palace {
    /// "Palace 3", or "Great Palace".
    pub fn title(&self) -> String {
        if self.number == GREAT_PALACE { "Great Palace".into() } else { format!("Palace {}", self.number) }
    }

    /// The rooms with a role.
    pub fn rooms_with(&self, role: RoomRole) -> impl Iterator<Item = RoomId> {
        RoomId::all(self.rooms.len()).filter(move |&room| self.rooms[room].record.role() == role)
    }

    /// The room that shares a room's map.
    pub fn other_half(&self, room: RoomId) -> Option<RoomId> {
        RoomId::all(self.rooms.len()).find(|&other| other != room && self.rooms[other].map == self.rooms[room].map)
    }

    pub(crate) fn adjacency(&self) -> Adjacency {
        let mut adjacency = Adjacency::new();
        adjacency.entrance = self.rooms_with(RoomRole::Entrance).next().unwrap_or_default();
        for placed in &self.rooms {
            let room = adjacency.add();
            adjacency.set_drop(room, placed.record.has_drop);
            for side in Side::ALL {
                adjacency.set_link(room, side, placed.link(side));
            }
        }
        adjacency
    }

    /// How many rooms it has, counting a segmented room once.
    pub fn length(&self) -> usize {
        self.whole_rooms().count()
    }

    /// Its rooms, with only the earlier half of each segmented room.
    pub(crate) fn whole_rooms(&self) -> impl Iterator<Item = &PlacedRoom> {
        let mut seen = [false; 256];
        self.rooms.iter().filter(move |room| !std::mem::replace(&mut seen[usize::from(room.map)], true))
    }
}
