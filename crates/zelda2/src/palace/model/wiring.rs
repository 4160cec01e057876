//! A palace's links alone, small enough to be searched thousands of times a second. The generator builds one, and the
//! checks make one from a finished palace, so both apply the same rules.

use roomwright_core::graph::{Graph, Requirement, Side};

use super::NodeSet;
use crate::pool::Exits;

/// A room's place in its palace.
pub(crate) type Node = u8;
/// Where a side without a link leads.
pub(crate) const NOWHERE: Node = Node::MAX;

#[derive(Clone, Debug)]
pub(crate) struct Wiring {
    pub entrance: Node,
    len: Node,
    links: [[Node; 4]; super::MAX_PLACED_ROOMS],
    /// The rooms whose way down is a drop.
    drops: NodeSet,
}

/// The result of a search outward from one room.
pub(crate) struct Distances {
    /// Indexed by [`Node`], so that no look-up needs a bounds check.
    steps: [u8; 256],
    nearest_first: [Node; 256],
    reached: u8,
}

const UNSEEN: u8 = u8::MAX;
const AVOIDED: u8 = UNSEEN - 1;

impl Distances {
    pub fn to(&self, node: Node) -> Option<usize> {
        Some(self.steps[usize::from(node)]).filter(|&steps| steps < AVOIDED).map(usize::from)
    }

    pub fn reaches(&self, node: Node) -> bool {
        self.to(node).is_some()
    }

    pub fn reached_set(&self) -> NodeSet {
        self.reached().iter().copied().collect()
    }

    /// The rooms reached, nearest first.
    pub fn reached(&self) -> &[Node] {
        &self.nearest_first[..usize::from(self.reached)]
    }
}

impl Wiring {
    pub fn new() -> Self {
        Self { entrance: 0, len: 0, links: [[NOWHERE; 4]; _], drops: NodeSet::EMPTY }
    }

    pub fn add(&mut self) -> Node {
        self.len += 1;
        self.len - 1
    }

    pub fn len(&self) -> usize {
        self.len.into()
    }

    pub fn nodes(&self) -> std::ops::Range<Node> {
        0..self.len
    }

    #[inline]
    pub fn link(&self, from: Node, side: Side) -> Option<Node> {
        Some(self.links[usize::from(from)][side as usize]).filter(|&to| to != NOWHERE)
    }

    #[inline]
    pub fn links(&self, from: Node) -> impl Iterator<Item = (Side, Node)> + use<> {
        Side::ALL.into_iter().zip(self.links[usize::from(from)]).filter(|&(_, to)| to != NOWHERE)
    }

    /// The exits that a room needs to have these links.
    #[inline]
    pub fn exits(&self, node: Node) -> Exits {
        let linked = |exits: Exits, side| if self.link(node, side).is_some() { exits.with(side) } else { exits };
        let exits = Side::ALL.into_iter().fold(Exits::NONE, linked);
        if self.has_drop(node) { exits.with_drop() } else { exits }
    }

    /// Points one side somewhere, or [`NOWHERE`].
    #[inline]
    pub fn point(&mut self, from: Node, side: Side, to: Node) {
        self.links[usize::from(from)][side as usize] = to;
    }

    /// Makes a door or an elevator that works both ways.
    #[inline]
    pub fn join(&mut self, from: Node, side: Side, to: Node) {
        self.point(from, side, to);
        self.point(to, side.opposite(), from);
    }

    /// Removes a door or an elevator at both its ends.
    pub fn cut(&mut self, from: Node, side: Side) {
        if let Some(to) = self.link(from, side) {
            self.point(from, side, NOWHERE);
            self.point(to, side.opposite(), NOWHERE);
        }
    }

    #[inline]
    pub fn has_drop(&self, node: Node) -> bool {
        self.drops.contains(node)
    }

    #[inline]
    pub fn set_drop(&mut self, node: Node, drops: bool) {
        self.drops = if drops { self.drops.with(node) } else { self.drops.without(node) };
    }

    /// Each drop: the room with the hole, and where it lands.
    pub fn drops(&self) -> impl Iterator<Item = (Node, Node)> {
        self.drops.iter().filter_map(|hole| Some((hole, self.link(hole, Side::Down)?)))
    }

    /// Whether a drop lands in this room.
    pub fn is_landing(&self, node: Node) -> bool {
        self.drops().any(|(_, landing)| landing == node)
    }

    /// The fewest steps from `start` to each room, with every ability.
    pub fn distances(&self, start: Node) -> Distances {
        self.distances_avoiding(start, [])
    }

    /// Like [`distances`](Self::distances), never entering the avoided rooms.
    #[inline]
    pub fn distances_avoiding(&self, start: Node, avoided: impl IntoIterator<Item = Node>) -> Distances {
        let mut found = Distances { steps: [UNSEEN; 256], nearest_first: [start; 256], reached: 0 };
        found.steps[usize::from(NOWHERE)] = AVOIDED;
        avoided.into_iter().for_each(|node| found.steps[usize::from(node)] = AVOIDED);
        if found.steps[usize::from(start)] == UNSEEN {
            (found.steps[usize::from(start)], found.reached) = (0, 1);
        }
        let mut next = 0;
        while next < found.reached {
            let node = usize::from(found.nearest_first[usize::from(next)]);
            let onward = found.steps[node] + 1;
            // Without branches, since which sides lead somewhere new cannot be predicted.
            for to in self.links[node] {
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
    pub fn way_back_from(&self, start: Node, is_goal: impl Fn(Node) -> bool) -> Option<Vec<Node>> {
        let distances = self.distances(start);
        let goal = distances.reached().iter().copied().find(|&node| is_goal(node))?;
        let before = |&node: &Node| {
            let leads_here = |&from: &Node| self.links[usize::from(from)].contains(&node);
            distances.reached().iter().copied().find(leads_here).filter(|_| node != start)
        };
        Some(std::iter::successors(Some(goal), before).collect())
    }

    /// A room from which the player can walk into `boss` from its right without having been through it.
    pub fn behind(&self, boss: Node) -> Option<Node> {
        let around = self.distances_avoiding(self.entrance, [boss]);
        around.reached().iter().copied().find(|&node| self.link(node, Side::Left) == Some(boss))
    }

    /// Whether `goal` can be reached without passing `gate`.
    pub fn can_skip(&self, gate: Node, goal: Node) -> bool {
        self.distances_avoiding(self.entrance, [gate]).reaches(goal)
    }

    /// Whether one of the goals can be reached through passable rooms alone, which is how the Randomizer judges progress.
    pub fn leads_to_any(&self, mut goals: impl Iterator<Item = Node>, is_passable: impl Fn(Node) -> bool) -> bool {
        let distances = self.distances_avoiding(self.entrance, self.nodes().filter(|&node| !is_passable(node)));
        goals.any(|goal| distances.reaches(goal))
    }

    /// Lowers it to the shared room graph.
    pub fn write_graph(
        &self,
        graph: &mut Graph,
        needs: impl Fn(Node) -> Requirement,
        is_way_out: impl Fn(Node) -> bool,
    ) {
        graph.clear();
        graph.entrance = self.entrance.into();
        for node in self.nodes() {
            graph.add_room(needs(node), is_way_out(node));
            for (side, to) in self.links(node) {
                graph.add_link(to.into(), Some(side), side == Side::Down && self.has_drop(node));
            }
        }
    }
}
