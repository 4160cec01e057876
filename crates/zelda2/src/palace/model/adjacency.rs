//! A palace's links without its rooms, compact enough to be searched thousands of times a second. The generator and
//! the checks both use it, so they apply the same rules.

use roomwright_core::graph::{RoomId, Side};

use super::room_set::RoomSet;
use crate::pool::Exits;

/// The maximum number of entries in a palace's list of rooms: two halves for every map of its table.
pub const MAX_PLACED_ROOMS: usize = 126;
/// Room ids are stored as bytes. This byte stands for no room.
const NO_ROOM: u8 = u8::MAX;

#[derive(Clone, Debug)]
pub(crate) struct Adjacency {
    pub entrance: RoomId,
    len: u8,
    links: [[u8; 4]; MAX_PLACED_ROOMS],
    /// The rooms whose link down is a drop.
    drops: RoomSet,
}

/// The result of a breadth-first search from one room.
pub(crate) struct Distances {
    /// Indexed by a byte, so that no look-up needs a bounds check.
    steps: [u8; 256],
    nearest_first: [u8; 256],
    reached: u8,
}

const UNSEEN: u8 = u8::MAX;
const AVOIDED: u8 = UNSEEN - 1;

#[inline]
fn to_byte(room: RoomId) -> u8 {
    room.index() as u8
}

#[inline]
fn to_room(byte: u8) -> Option<RoomId> {
    (byte != NO_ROOM).then_some(RoomId(byte.into()))
}

impl Distances {
    pub fn to(&self, room: RoomId) -> Option<usize> {
        Some(self.steps[usize::from(to_byte(room))]).filter(|&steps| steps < AVOIDED).map(usize::from)
    }

    pub fn reaches(&self, room: RoomId) -> bool {
        self.to(room).is_some()
    }

    /// The rooms reached, nearest first.
    #[inline]
    pub fn reached(&self) -> impl ExactSizeIterator<Item = RoomId> {
        self.nearest_first[..usize::from(self.reached)].iter().map(|&byte| RoomId(byte.into()))
    }
}

impl Adjacency {
    pub fn new() -> Self {
        Self { entrance: RoomId(0), len: 0, links: [[NO_ROOM; 4]; _], drops: RoomSet::EMPTY }
    }

    pub fn add(&mut self) -> RoomId {
        self.len += 1;
        RoomId(self.len() - 1)
    }

    pub fn len(&self) -> usize {
        self.len.into()
    }

    #[inline]
    pub fn rooms(&self) -> impl Iterator<Item = RoomId> + use<> {
        RoomId::all(self.len())
    }

    #[inline]
    pub fn link(&self, from: RoomId, side: Side) -> Option<RoomId> {
        to_room(self.links[from][side as usize])
    }

    #[inline]
    pub fn links(&self, from: RoomId) -> impl Iterator<Item = (Side, RoomId)> + use<> {
        Side::ALL.into_iter().zip(self.links[from]).filter_map(|(side, to)| Some((side, to_room(to)?)))
    }

    /// The exits that a room needs to have these links.
    #[inline]
    pub fn exits(&self, room: RoomId) -> Exits {
        // Only `NO_ROOM` has its top bit set. The product gathers those four bits.
        let linked = !u32::from_le_bytes(self.links[room]) >> 7 & 0x0101_0101;
        let exits = Exits::on_sides((linked.wrapping_mul(0x0102_0408) >> 24) as u8);
        if self.has_drop(room) { exits.with_drop() } else { exits }
    }

    /// Sets or removes the link from one side, in one direction only.
    #[inline]
    pub fn set_link(&mut self, from: RoomId, side: Side, to: impl Into<Option<RoomId>>) {
        self.links[from][side as usize] = to.into().map_or(NO_ROOM, to_byte);
    }

    /// Makes a door or an elevator that works both ways.
    #[inline]
    pub fn connect(&mut self, from: RoomId, side: Side, to: RoomId) {
        self.set_link(from, side, to);
        self.set_link(to, side.opposite(), from);
    }

    /// Removes a door or an elevator at both its ends.
    pub fn disconnect(&mut self, from: RoomId, side: Side) {
        if let Some(to) = self.link(from, side) {
            self.set_link(from, side, None);
            self.set_link(to, side.opposite(), None);
        }
    }

    #[inline]
    pub fn has_drop(&self, room: RoomId) -> bool {
        self.drops.contains(room)
    }

    #[inline]
    pub fn set_drop(&mut self, room: RoomId, drops: bool) {
        self.drops = if drops { self.drops.with(room) } else { self.drops.without(room) };
    }

    /// Each drop: the room with the hole, and where it lands.
    pub fn drops(&self) -> impl Iterator<Item = (RoomId, RoomId)> {
        self.drops.iter().filter_map(|hole| Some((hole, self.link(hole, Side::Down)?)))
    }

    /// Whether a drop lands in this room.
    pub fn is_landing(&self, room: RoomId) -> bool {
        self.drops().any(|(_, landing)| landing == room)
    }

    /// The fewest steps from `start` to each room, with every ability.
    pub fn distances(&self, start: RoomId) -> Distances {
        self.distances_avoiding(start, [])
    }

    /// Like [`distances`](Self::distances), never entering the avoided rooms.
    #[inline]
    pub fn distances_avoiding(&self, start: RoomId, avoided: impl IntoIterator<Item = RoomId>) -> Distances {
        let mut found = Distances { steps: [UNSEEN; 256], nearest_first: [to_byte(start); 256], reached: 0 };
        found.steps[usize::from(NO_ROOM)] = AVOIDED;
        avoided.into_iter().for_each(|room| found.steps[room] = AVOIDED);
        if found.steps[start] == UNSEEN {
            (found.steps[start], found.reached) = (0, 1);
        }
        let mut next = 0;
        while next < found.reached {
            let room = usize::from(found.nearest_first[usize::from(next)]);
            let onward = found.steps[room] + 1;
            // No branches here: the processor cannot predict which sides lead to a new room.
            for to in self.links[room] {
                let steps = &mut found.steps[usize::from(to)];
                let is_new = *steps == UNSEEN;
                *steps = std::hint::select_unpredictable(is_new, onward, *steps);
                found.nearest_first[usize::from(found.reached)] = to;
                found.reached += u8::from(is_new);
            }
            next += 1;
        }
        found
    }

    /// Whether the entrance leads to every room.
    pub fn is_connected(&self) -> bool {
        self.distances(self.entrance).reached().len() == self.len()
    }

    /// The rooms that lead to one of the goals, with those goals.
    pub fn leading_to(&self, goals: impl IntoIterator<Item = RoomId>) -> RoomSet {
        let (mut leads, mut has_grown) = ([false; 256], true);
        goals.into_iter().for_each(|goal| leads[goal.index()] = true);
        while std::mem::take(&mut has_grown) {
            for room in 0..self.len() {
                let does = self.links[room].iter().fold(false, |any, &to| any | leads[usize::from(to)]);
                has_grown |= does & !leads[room];
                leads[room] |= does;
            }
        }
        self.rooms().filter(|room| leads[room.index()]).collect()
    }

    /// A shortest route from `start` to the nearest goal, in reverse order and with both ends.
    pub fn reversed_route(&self, start: RoomId, is_goal: impl Fn(RoomId) -> bool) -> Option<Vec<RoomId>> {
        let distances = self.distances(start);
        let goal = distances.reached().find(|&room| is_goal(room))?;
        let before = |&room: &RoomId| {
            let leads_here = |&from: &RoomId| self.links[from].contains(&to_byte(room));
            distances.reached().find(leads_here).filter(|_| room != start)
        };
        Some(std::iter::successors(Some(goal), before).collect())
    }

    /// A room from which the player can walk into `boss` from its right without passing `boss` first.
    pub fn behind(&self, boss: RoomId) -> Option<RoomId> {
        let around = self.distances_avoiding(self.entrance, [boss]);
        around.reached().find(|&room| self.link(room, Side::Left) == Some(boss))
    }

    /// Whether `goal` can be reached without passing `gate`.
    pub fn can_skip(&self, gate: RoomId, goal: RoomId) -> bool {
        self.distances_avoiding(self.entrance, [gate]).reaches(goal)
    }
}
