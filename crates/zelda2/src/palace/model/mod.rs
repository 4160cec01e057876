//! Palaces: rooms of a pool, linked.

mod figures;
mod keys;
mod room_set;
mod style;
mod adjacency;

use std::sync::Arc;

pub use figures::{Figure, Figures};
pub use keys::{KeyVerdict, Keys, KeyShortage};
pub(crate) use keys::{LockedRoom, check_keys, leaves_key};
pub(crate) use room_set::RoomSet;
use roomwright_core::graph::{Abilities, Graph, Requirement, RoomId, Side};
pub use style::Style;
pub(crate) use adjacency::{NOWHERE, RoomId, Adjacency};

use crate::{
    Options,
    pool::{Exits, Need, Room, RoomRole},
};

/// The most entries in a palace's list of rooms: two halves for every map of its table.
pub const MAX_PLACED_ROOMS: usize = 126;

/// One room of a palace, or one half of a segmented room.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PlacedRoom {
    /// Its record as the pool has it, never flipped.
    pub record: Arc<Room>,
    /// The record's place in the pool.
    pub pool_index: usize,
    /// Its number in the palace's ROM table. The halves of a segmented room share one.
    pub map: u8,
    /// Its cell, with y upward; `None` in styles without a grid.
    pub at: Option<[i32; 2]>,
    /// Where each side leads, in the order of [`Side::ALL`].
    pub links: [Option<RoomId>; 4],
    /// Whether it stands flipped. The links are those after flipping.
    pub mirrored: bool,
}

impl PlacedRoom {
    /// Where a side leads; down is also where a drop lands.
    pub fn link(&self, side: Side) -> Option<RoomId> {
        self.links[side as usize]
    }

    /// Its exits as it stands.
    pub fn exits(&self) -> Exits {
        if self.mirrored { self.record.exits().mirrored() } else { self.record.exits() }
    }

    /// What messages call it.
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
    /// Its rooms, [`MAX_PLACED_ROOMS`] at most. A [`RoomId`] is a place here.
    pub rooms: Vec<PlacedRoom>,
}

/// What passing a room takes in a palace: its own requirements, and Reflect against palace 4's boss.
pub(crate) fn needs_in_palace(room: &Room, palace_number: u8) -> Requirement {
    room.requirements.table() & added_needs(room.role(), palace_number)
}

/// What a palace adds to the requirements of a room with this role.
pub(crate) fn added_needs(role: RoomRole, palace_number: u8) -> Requirement {
    if palace_number == 4 && role == RoomRole::Boss { Need::REFLECT.table() } else { Requirement::ALWAYS }
}

/// Whether an end boss's room has the outside on its right, and not more of the palace.
pub(crate) fn leads_outside(adjacency: &Adjacency, boss: RoomId) -> bool {
    adjacency.link(boss, Side::Right).is_none()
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
        if self.number == crate::game::GREAT_PALACE { "Great Palace".into() } else { format!("Palace {}", self.number) }
    }

    /// The rooms with a role.
    pub fn rooms_with(&self, role: RoomRole) -> impl Iterator<Item = RoomId> {
        (0..self.rooms.len()).filter(move |&room| self.rooms[room].record.role() == role)
    }

    /// The room that shares a room's map.
    pub fn other_half(&self, room: RoomId) -> Option<RoomId> {
        (0..self.rooms.len()).find(|&other| other != room && self.rooms[other].map == self.rooms[room].map)
    }

    pub(crate) fn adjacency(&self) -> Adjacency {
        let mut adjacency = Adjacency::new();
        adjacency.entrance = self.rooms_with(RoomRole::Entrance).next().unwrap_or(0) as RoomId;
        for room in &self.rooms {
            let room = adjacency.add();
            adjacency.set_drop(room, room.record.has_drop);
            for side in Side::ALL {
                adjacency.set_link(room, side, room.link(side).map_or(NOWHERE, |to| to as RoomId));
            }
        }
        adjacency
    }

    /// Its room graph, with the same room ids.
    pub fn graph(&self) -> Graph {
        self.graph_counting_boss_exit(true)
    }

    pub(crate) fn graph_counting_boss_exit(&self, counts: bool) -> Graph {
        let (adjacency, mut graph) = (self.adjacency(), Graph::default());
        let record = |room: RoomId| &self.rooms[usize::from(room)].record;
        let is_way_out = |room| counts && record(room).role() == RoomRole::Boss && leads_outside(&adjacency, room);
        adjacency.write_graph(&mut graph, |room| needs_in_palace(record(room), self.number), is_way_out);
        graph
    }

    /// A way through with every ability: from the entrance to each item, nearest first, and then to the boss.
    ///
    /// Where a drop leaves no way on, the player goes outside and the route starts again at the entrance.
    pub fn route(&self) -> Option<Vec<RoomId>> {
        let graph = self.graph();
        let boss = self.rooms_with(RoomRole::Boss).next()?;
        let mut items: Vec<RoomId> = self.rooms_with(RoomRole::Item).collect();
        let mut route = vec![graph.entrance];
        loop {
            let here = *route.last()?;
            let leg =
                |goal| graph.route_between(here, Abilities::ALL, goal).or_else(|| graph.route(Abilities::ALL, goal));
            let legs = if items.is_empty() {
                vec![leg(boss)?]
            } else {
                items.iter().map(|&item| leg(item)).collect::<Option<_>>()?
            };
            let shortest = legs.into_iter().min_by_key(Vec::len)?;
            route.extend(&shortest[usize::from(shortest[0] == here)..]);
            if items.is_empty() {
                return Some(route);
            }
            items.retain(|item| !shortest.contains(item));
        }
    }
}

/// Seven palaces from one seed.
#[derive(Clone, Debug, PartialEq)]
pub struct PalaceSet {
    /// The seed.
    pub seed: u64,
    /// What was asked for.
    pub options: Arc<Options>,
    /// The [`Pool::hash`](crate::pool::Pool::hash) of the pool that it came from, if that is known.
    pub pool_hash: Option<String>,
    /// The palaces, in order.
    pub palaces: Vec<Palace>,
}
