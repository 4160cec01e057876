//! The room graph that formats lower to, and the proofs that run on it.

pub mod atlas;
mod proof;
mod requirement;
mod route;

use std::ops::Range;

pub use proof::{Proof, Trap};
pub use requirement::{Abilities, Requirement};

/// A room's index in its [`Graph`].
pub type RoomId = usize;
/// A link's index in its [`Graph`].
pub type LinkId = usize;

/// A side of a room, as its map is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize)]
#[serde(rename_all = "lowercase")]
#[allow(missing_docs, reason = "the names say it")]
pub enum Side {
    Left,
    Right,
    Up,
    Down,
}

impl Side {
    /// The four, in the order of their discriminants.
    pub const ALL: [Self; 4] = [Self::Left, Self::Right, Self::Up, Self::Down];

    /// The side by which a neighbour is entered.
    #[inline]
    pub const fn opposite(self) -> Self {
        Self::ALL[self as usize ^ 1]
    }

    /// The side as a mirror shows it.
    #[inline]
    pub const fn mirrored(self) -> Self {
        if self.is_horizontal() { self.opposite() } else { self }
    }

    /// Whether it is left or right.
    #[inline]
    pub const fn is_horizontal(self) -> bool {
        matches!(self, Self::Left | Self::Right)
    }

    /// The step to the neighbouring cell, with y upward.
    #[inline]
    pub const fn step(self) -> [i32; 2] {
        [[-1, 0], [1, 0], [0, 1], [0, -1]][self as usize]
    }
}

impl std::fmt::Display for Side {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        serde::Serialize::serialize(self, formatter)
    }
}

/// A way from one room to another. A door that works both ways is two links.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Link {
    /// Where it starts.
    pub from: RoomId,
    /// Where it leads.
    pub to: RoomId,
    /// The side that it leaves by, if rooms have sides.
    pub side: Option<Side>,
    /// Whether it is a fall, after which there is no side to go back by.
    pub falls: bool,
}

#[derive(Clone, Debug)]
struct Room {
    needs: Requirement,
    leads_outside: bool,
    links: Range<LinkId>,
}

/// Rooms, the ways between them, and what the player needs to pass.
///
/// Build it room by room, each followed by the links that leave it.
#[derive(Clone, Debug, Default)]
pub struct Graph {
    /// Where the player starts.
    pub entrance: RoomId,
    rooms: Vec<Room>,
    links: Vec<Link>,
}

impl Graph {
    /// Empties it, and keeps its memory.
    pub fn clear(&mut self) {
        self.rooms.clear();
        self.links.clear();
    }

    /// Adds a room. One that `leads_outside` is a way out for a player who can pass it.
    #[inline]
    pub fn add_room(&mut self, needs: Requirement, leads_outside: bool) -> RoomId {
        self.rooms.push(Room { needs, leads_outside, links: self.links.len()..self.links.len() });
        self.rooms.len() - 1
    }

    /// Adds a link from the last room added, to a room that may be added later.
    ///
    /// # Panics
    ///
    /// If there is no room yet.
    #[inline]
    pub fn add_link(&mut self, to: RoomId, side: Option<Side>, falls: bool) {
        let from = self.rooms.len().checked_sub(1).expect("a room is added before its links");
        self.links.push(Link { from, to, side, falls });
        self.rooms[from].links.end += 1;
    }

    /// How many rooms there are.
    pub fn room_count(&self) -> usize {
        self.rooms.len()
    }

    /// What passing a room takes.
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

    /// The link by which a player who took `link` leaves again by the side they came in.
    #[inline]
    fn way_back(&self, link: LinkId) -> Option<LinkId> {
        let Link { from, to, side, falls } = self.links[link];
        let turns_round = |other: &Link| match side {
            Some(side) => other.side == Some(side.opposite()),
            None => other.side.is_none() && other.to == from,
        };
        self.rooms[to].links.clone().find(|&other| !falls && turns_round(&self.links[other]))
    }
}
