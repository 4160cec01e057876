//! Palaces: rooms of a pool, linked.

mod style;

use std::sync::Arc;

use roomwright_core::graph::{Abilities, Graph, Requirement, RoomId, Side};
pub use style::Style;

use crate::pool::{Exits, Need, Role, Room};

/// The ROM table that each of the seven palaces keeps its maps in.
pub const MAP_TABLE: [usize; 7] = [0, 0, 1, 1, 0, 1, 2];
/// How many maps each table has for rooms.
pub const MAPS_IN_TABLE: [usize; 3] = [63, 63, 61];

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
    /// Its rooms. A [`RoomId`] is a place here.
    pub rooms: Vec<PlacedRoom>,
}

/// What passing a room takes in a palace: its own requirements, and Reflect against palace 4's boss.
pub fn needs_in_palace(room: &Room, palace_number: u8) -> Requirement {
    let own = room.requirements.table();
    if palace_number == 4 && room.role() == Role::Boss { own & Need::REFLECT.table() } else { own }
}

impl Palace {
    /// "Palace 3", or "Great Palace".
    pub fn title(&self) -> String {
        if self.number == crate::pool::GREAT_PALACE { "Great Palace".into() } else { format!("Palace {}", self.number) }
    }

    /// The rooms with a role.
    pub fn rooms_with(&self, role: Role) -> impl Iterator<Item = RoomId> {
        (0..self.rooms.len()).filter(move |&room| self.rooms[room].record.role() == role)
    }

    /// Its room graph, with the same room ids.
    pub fn graph(&self) -> Graph {
        let mut graph = Graph::default();
        graph.entrance = self.rooms_with(Role::Entrance).next().unwrap_or(0);
        for room in &self.rooms {
            let leads_outside = room.record.role() == Role::Boss && room.link(Side::Right).is_none();
            graph.add_room(needs_in_palace(&room.record, self.number), leads_outside);
            for (side, to) in Side::ALL.into_iter().filter_map(|side| Some((side, room.link(side)?))) {
                graph.add_link(to, Some(side), side == Side::Down && room.record.has_drop);
            }
        }
        graph
    }

    /// A way through with every ability: from the entrance to each item, nearest first, and then to the boss.
    ///
    /// Where a drop leaves no way on, the player goes outside and the route starts again at the entrance.
    pub fn route(&self) -> Option<Vec<RoomId>> {
        let graph = self.graph();
        let boss = self.rooms_with(Role::Boss).next()?;
        let mut items: Vec<RoomId> = self.rooms_with(Role::Item).collect();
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
    /// The palaces, in order.
    pub palaces: Vec<Palace>,
}
