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
    /// Indexed by [`slot`], so that no look-up needs a bounds check.
    steps: [u8; SLOTS],
    nearest_first: [u8; SLOTS],
    reached: u8,
}

/// A slot for each room, and the last one for [`NO_ROOM`].
const SLOTS: usize = 128;
const UNSEEN: u8 = u8::MAX;
const AVOIDED: u8 = UNSEEN - 1;

#[inline]
fn to_byte(room: RoomId) -> u8 {
    room.index() as u8
}

#[inline]
fn slot(byte: u8) -> usize {
    usize::from(byte) % SLOTS
}

#[inline]
fn to_room(byte: u8) -> Option<RoomId> {
    (byte != NO_ROOM).then_some(RoomId(byte.into()))
}

impl Distances {
    #[inline]
    fn none() -> Self {
        let mut steps = [UNSEEN; SLOTS];
        steps[slot(NO_ROOM)] = AVOIDED;
        Self { steps, nearest_first: [0; SLOTS], reached: 0 }
    }

    pub fn to(&self, room: RoomId) -> Option<usize> {
        Some(self.steps[slot(to_byte(room))]).filter(|&steps| steps < AVOIDED).map(usize::from)
    }

    pub fn reaches(&self, room: RoomId) -> bool {
        self.to(room).is_some()
    }

    /// The rooms reached, nearest first.
    #[inline]
    pub fn reached(&self) -> impl ExactSizeIterator<Item = RoomId> + DoubleEndedIterator {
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

    /// A bit for each side that has a link.
    #[inline]
    pub fn linked_sides(&self, room: RoomId) -> u8 {
        // Only `NO_ROOM` has its top bit set. The product gathers those four bits.
        let linked = !u32::from_le_bytes(self.links[room]) >> 7 & 0x0101_0101;
        (linked.wrapping_mul(0x0102_0408) >> 24) as u8 & 0xF
    }

    /// The exits that a room needs to have these links.
    #[inline]
    pub fn exits(&self, room: RoomId) -> Exits {
        let exits = Exits::on_sides(self.linked_sides(room));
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
        let mut found = Distances::none();
        avoided.into_iter().for_each(|room| found.steps[room] = AVOIDED);
        self.search(&mut found, start, |_| false);
        found
    }

    /// Searches breadth first, and stops at the nearest goal.
    #[inline(always)]
    fn search(&self, found: &mut Distances, start: RoomId, is_goal: impl Fn(RoomId) -> bool) -> Option<RoomId> {
        let (mut next, mut reached) = (0, u8::from(found.steps[start] == UNSEEN));
        if reached == 1 {
            (found.steps[start], found.nearest_first[0]) = (0, to_byte(start));
        }
        let goal = loop {
            let room = slot(found.nearest_first[slot(next)]);
            if next == reached || is_goal(RoomId(room)) {
                break (next < reached).then_some(RoomId(room));
            }
            let onward = found.steps[room] + 1;
            // No branches here: the processor cannot predict which sides lead to a new room.
            for to in self.links[room] {
                let steps = &mut found.steps[slot(to)];
                let is_new = *steps == UNSEEN;
                *steps = std::hint::select_unpredictable(is_new, onward, *steps);
                found.nearest_first[slot(reached)] = to;
                reached += u8::from(is_new);
            }
            next += 1;
        };
        found.reached = reached;
        goal
    }

    /// Whether `start` leads to a goal. It is quick if one is near.
    #[inline]
    pub fn leads_to(&self, start: RoomId, is_goal: impl Fn(RoomId) -> bool) -> bool {
        self.search(&mut Distances::none(), start, is_goal).is_some()
    }

    /// Whether the entrance leads to every room.
    pub fn is_connected(&self) -> bool {
        self.distances(self.entrance).reached().len() == self.len()
    }

    /// The rooms that lead to one of the goals, with those goals.
    pub fn leading_to(&self, mut goals: RoomSet) -> RoomSet {
        let mut leads = [false; SLOTS];
        goals.iter().for_each(|goal| leads[goal] = true);
        loop {
            let known = goals;
            for room in (RoomSet::first(self.len()) - known).iter() {
                leads[room] = self.links[room].iter().fold(false, |any, &to| any | leads[slot(to)]);
                goals = goals.with_if(room, leads[room]);
            }
            if goals == known {
                return goals;
            }
        }
    }

    /// A shortest route from `start` to the nearest goal, in reverse order and with both ends.
    pub fn reversed_route(&self, start: RoomId, is_goal: impl Fn(RoomId) -> bool) -> Option<Vec<RoomId>> {
        let (mut found, mut route) = (Distances::none(), Vec::with_capacity(self.len()));
        let mut here = self.search(&mut found, start, is_goal)?;
        route.push(here);
        for room in found.reached().rev() {
            if found.steps[room] + 1 == found.steps[here] && self.links[room].contains(&to_byte(here)) {
                here = room;
                route.push(room);
            }
        }
        Some(route)
    }

    /// A room from which the player can walk into `boss` from its right without passing `boss` first.
    pub fn behind(&self, boss: RoomId) -> Option<RoomId> {
        self.nearest_avoiding(boss, |room| self.link(room, Side::Left) == Some(boss))
    }

    /// Whether `goal` can be reached without passing `gate`.
    pub fn can_skip(&self, gate: RoomId, goal: RoomId) -> bool {
        self.nearest_avoiding(gate, |room| room == goal).is_some()
    }

    #[inline]
    fn nearest_avoiding(&self, avoided: RoomId, is_goal: impl Fn(RoomId) -> bool) -> Option<RoomId> {
        let mut found = Distances::none();
        found.steps[avoided] = AVOIDED;
        self.search(&mut found, self.entrance, is_goal)
    }
}
