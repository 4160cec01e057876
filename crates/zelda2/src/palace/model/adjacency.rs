//! A palace's links alone, small enough to be searched thousands of times a second. The generator builds one, and the
//! checks make one from a finished palace, so both apply the same rules.

use roomwright_core::graph::{Graph, Requirement, Side};

use super::RoomSet;
use crate::pool::Exits;

/// A room's place in its palace.
pub(crate) type RoomId = u8;
/// Where a side without a link leads.
pub(crate) const NOWHERE: RoomId = RoomId::MAX;

#[derive(Clone, Debug)]
pub(crate) struct Adjacency {
    pub entrance: RoomId,
    len: RoomId,
    links: [[RoomId; 4]; super::MAX_PLACED_ROOMS],
    /// The rooms whose way down is a drop.
    drops: RoomSet,
}

/// The result of a search outward from one room.
pub(crate) struct Distances {
    /// Indexed by [`RoomId`], so that no look-up needs a bounds check.
    steps: [u8; 256],
    nearest_first: [RoomId; 256],
    reached: u8,
}

const UNSEEN: u8 = u8::MAX;
const AVOIDED: u8 = UNSEEN - 1;

impl Distances {
    pub fn to(&self, room: RoomId) -> Option<usize> {
        Some(self.steps[usize::from(room)]).filter(|&steps| steps < AVOIDED).map(usize::from)
    }

    pub fn reaches(&self, room: RoomId) -> bool {
        self.to(room).is_some()
    }

    pub fn reached_set(&self) -> RoomSet {
        self.reached().iter().copied().collect()
    }

    /// The rooms reached, nearest first.
    pub fn reached(&self) -> &[RoomId] {
        &self.nearest_first[..usize::from(self.reached)]
    }
}

impl Adjacency {
    pub fn new() -> Self {
        Self { entrance: 0, len: 0, links: [[NOWHERE; 4]; _], drops: RoomSet::EMPTY }
    }

    pub fn add(&mut self) -> RoomId {
        self.len += 1;
        self.len - 1
    }

    pub fn len(&self) -> usize {
        self.len.into()
    }

    pub fn rooms(&self) -> std::ops::Range<RoomId> {
        0..self.len
    }

    #[inline]
    pub fn link(&self, from: RoomId, side: Side) -> Option<RoomId> {
        Some(self.links[usize::from(from)][side as usize]).filter(|&to| to != NOWHERE)
    }

    #[inline]
    pub fn links(&self, from: RoomId) -> impl Iterator<Item = (Side, RoomId)> + use<> {
        Side::ALL.into_iter().zip(self.links[usize::from(from)]).filter(|&(_, to)| to != NOWHERE)
    }

    /// The exits that a room needs to have these links.
    #[inline]
    pub fn exits(&self, room: RoomId) -> Exits {
        let linked = |exits: Exits, side| if self.link(room, side).is_some() { exits.with(side) } else { exits };
        let exits = Side::ALL.into_iter().fold(Exits::NONE, linked);
        if self.has_drop(room) { exits.with_drop() } else { exits }
    }

    /// Points one side somewhere, or [`NOWHERE`].
    #[inline]
    pub fn set_link(&mut self, from: RoomId, side: Side, to: RoomId) {
        self.links[usize::from(from)][side as usize] = to;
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
            self.set_link(from, side, NOWHERE);
            self.set_link(to, side.opposite(), NOWHERE);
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
        let mut found = Distances { steps: [UNSEEN; 256], nearest_first: [start; 256], reached: 0 };
        found.steps[usize::from(NOWHERE)] = AVOIDED;
        avoided.into_iter().for_each(|room| found.steps[usize::from(room)] = AVOIDED);
        if found.steps[usize::from(start)] == UNSEEN {
            (found.steps[usize::from(start)], found.reached) = (0, 1);
        }
        let mut next = 0;
        while next < found.reached {
            let room = usize::from(found.nearest_first[usize::from(next)]);
            let onward = found.steps[room] + 1;
            // Without branches, since which sides lead somewhere new cannot be predicted.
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

    /// A shortest way from `start` to the nearest goal, both included, from the goal back.
    pub fn reversed_route(&self, start: RoomId, is_goal: impl Fn(RoomId) -> bool) -> Option<Vec<RoomId>> {
        let distances = self.distances(start);
        let goal = distances.reached().iter().copied().find(|&room| is_goal(room))?;
        let before = |&room: &RoomId| {
            let leads_here = |&from: &RoomId| self.links[usize::from(from)].contains(&room);
            distances.reached().iter().copied().find(leads_here).filter(|_| room != start)
        };
        Some(std::iter::successors(Some(goal), before).collect())
    }

    /// A room from which the player can walk into `boss` from its right without having been through it.
    pub fn behind(&self, boss: RoomId) -> Option<RoomId> {
        let around = self.distances_avoiding(self.entrance, [boss]);
        around.reached().iter().copied().find(|&room| self.link(room, Side::Left) == Some(boss))
    }

    /// Whether `goal` can be reached without passing `gate`.
    pub fn can_skip(&self, gate: RoomId, goal: RoomId) -> bool {
        self.distances_avoiding(self.entrance, [gate]).reaches(goal)
    }

    /// Whether one of the goals can be reached through passable rooms alone, which is how the Randomizer judges progress.
    pub fn leads_to_any(&self, mut goals: impl Iterator<Item = RoomId>, is_passable: impl Fn(RoomId) -> bool) -> bool {
        let distances = self.distances_avoiding(self.entrance, self.rooms().filter(|&room| !is_passable(room)));
        goals.any(|goal| distances.reaches(goal))
    }

    /// Lowers it to the shared room graph.
    pub fn write_graph(
        &self,
        graph: &mut Graph,
        needs: impl Fn(RoomId) -> Requirement,
        is_way_out: impl Fn(RoomId) -> bool,
    ) {
        graph.clear();
        graph.entrance = self.entrance.into();
        for room in self.rooms() {
            graph.add_room(needs(room), is_way_out(room));
            for (side, to) in self.links(room) {
                graph.add_link(to.into(), Some(side), side == Side::Down && self.has_drop(room));
            }
        }
    }
}
