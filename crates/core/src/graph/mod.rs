//! The room graph that formats lower to for maps and conversions, and the graph of places that proofs run on.

mod ids;
pub mod labelled_graph;
mod link;
mod proof;
mod requirement;

use std::ops::Range;

pub use ids::{LinkId, PlaceId, RoomId, StepId};
pub(crate) use link::pair_links;
pub use link::{Link, LinkPair, Side};
pub use proof::{Action, DeadEnd, MAX_NUMBERED, OutOfBudget, PlaceGraph, Step, Trap};
pub use requirement::{Abilities, Requirement};

#[derive(Clone, Debug)]
struct Room {
    needs: Requirement,
    leads_outside: bool,
    links: Range<usize>,
}

/// Rooms, the links between them, and what the player needs to pass.
///
/// To build a graph, add each room and then the links that leave that room.
#[derive(Clone, Debug, Default)]
pub struct Graph {
    /// Where the player starts.
    pub entrance: RoomId,
    rooms: Vec<Room>,
    links: Vec<Link>,
}

impl Graph {
    /// Adds a room. With `leads_outside`, a player who can pass the room can also leave the graph there.
    #[inline]
    pub fn add_room(&mut self, needs: Requirement, leads_outside: bool) -> RoomId {
        self.rooms.push(Room { needs, leads_outside, links: self.links.len()..self.links.len() });
        RoomId(self.rooms.len() - 1)
    }

    /// Adds a link from the last room added, to a room that may be added later.
    ///
    /// # Panics
    ///
    /// If there is no room yet.
    #[inline]
    pub fn add_link(&mut self, to: RoomId, side: Option<Side>, falls: bool) {
        let from = RoomId(self.rooms.len().checked_sub(1).expect("a room is added before its links"));
        self.links.push(Link { from, to, side, falls });
        self.rooms[from].links.end += 1;
    }

    /// How many rooms there are.
    pub fn room_count(&self) -> usize {
        self.rooms.len()
    }

    /// What the player needs to pass a room.
    pub fn needs(&self, room: RoomId) -> Requirement {
        self.rooms[room].needs
    }

    /// Whether passing a room takes the player outside.
    pub fn leads_outside(&self, room: RoomId) -> bool {
        self.rooms[room].leads_outside
    }

    /// Every link.
    pub fn links(&self) -> &[Link] {
        &self.links
    }

    /// The links that leave a room.
    #[inline]
    pub fn links_from(&self, room: RoomId) -> &[Link] {
        &self.links[self.rooms[room].links.clone()]
    }

    /// The ids of the links that leave a room.
    #[inline]
    fn link_ids_from(&self, room: RoomId) -> impl Iterator<Item = LinkId> + use<> {
        self.rooms[room].links.clone().map(LinkId)
    }

    /// The link that a player takes to turn back after taking `link`. It leaves by the side they came in.
    #[inline]
    pub fn way_back(&self, link: LinkId) -> Option<LinkId> {
        let Link { from, to, side, falls } = self.links[link];
        let turns_back = |other: &Link| match side {
            Some(side) => other.side == Some(side.opposite()),
            None => other.side.is_none() && other.to == from,
        };
        self.link_ids_from(to).find(|&other| !falls && turns_back(&self.links[other]))
    }
}
