use roomwright_core::graph::Side;

use crate::{
    generate::{brief::Brief, dice::Dice, draft::Draft, setback::Setback},
    palace::{NOWHERE, Node, NodeSet},
    pool::{Exits, RoomRole},
};

/// Twice the longest palace, so that coordinates may wrap round without two cells meeting.
const SPAN: usize = 128;

pub(super) type Cell = [i32; 2];

pub(super) fn beside([x, y]: Cell, side: Side) -> Cell {
    let [dx, dy] = side.step();
    [x + dx, y + dy]
}

/// A draft whose rooms have cells.
pub(super) struct Plan<'a> {
    pub draft: Draft<'a>,
    /// The rooms whose links are settled: the entrance, and the tails.
    pub fixed: NodeSet,
    /// How many attempts at this palace have failed.
    pub attempt: usize,
    /// Whether it is the right half of a symmetric palace, with column 0 as the axis.
    pub is_folded: bool,
    grid: Vec<Node>,
}

impl<'a> Plan<'a> {
    /// A plan with an entrance at the origin, and an empty room at each of its exits.
    pub fn new(
        brief: &'a Brief<'a>,
        dice: &mut Dice,
        attempt: usize,
        suits: impl Fn(Exits) -> bool,
    ) -> Result<Self, Setback> {
        let mut plan = Self {
            draft: Draft::new(brief),
            fixed: NodeSet::EMPTY,
            attempt,
            is_folded: false,
            grid: vec![NOWHERE; SPAN * SPAN],
        };
        let id = plan.draft.pick_role(dice, RoomRole::Entrance, |piece| {
            !piece.is_segmented() && !piece.exits.has_drop() && suits(piece.exits)
        })?;
        let entrance = plan.add([0, 0]);
        plan.draft.put(entrance, id);
        plan.fixed.insert(entrance);
        for side in brief.stock[id].exits.sides() {
            plan.attach(entrance, side);
        }
        Ok(plan)
    }

    #[inline]
    fn grid_index([x, y]: Cell) -> usize {
        (y as usize % SPAN) * SPAN + x as usize % SPAN
    }

    pub fn len(&self) -> usize {
        self.draft.wiring.len()
    }

    #[inline]
    pub fn cell(&self, node: Node) -> Cell {
        self.draft[node].at.unwrap_or_default()
    }

    #[inline]
    pub fn at(&self, cell: Cell) -> Option<Node> {
        Some(self.grid[Self::grid_index(cell)]).filter(|&node| node != NOWHERE)
    }

    #[inline]
    pub fn neighbour(&self, node: Node, side: Side) -> Option<Node> {
        self.at(beside(self.cell(node), side))
    }

    /// The exits that a room will need.
    #[inline]
    pub fn exits(&self, node: Node) -> Exits {
        let exits = self.draft.wiring.exits(node);
        if self.is_folded && self.cell(node)[0] == 0 { exits.union(exits.mirrored()) } else { exits }
    }

    /// The rooms whose links may still change.
    pub fn loose(&self) -> NodeSet {
        self.draft.wiring.nodes().collect::<NodeSet>() - self.fixed
    }

    /// The rooms that have no piece yet.
    pub fn unfilled(&self) -> impl Iterator<Item = Node> {
        self.draft.wiring.nodes().filter(|&node| self.draft[node].piece.is_none())
    }

    /// Adds an empty room in a free cell.
    pub fn add(&mut self, cell: Cell) -> Node {
        let node = self.draft.add(Some(cell));
        self.grid[Self::grid_index(cell)] = node;
        node
    }

    /// Adds an empty room in the free cell beside another, and links the two.
    pub fn attach(&mut self, node: Node, side: Side) -> Node {
        let new = self.add(beside(self.cell(node), side));
        self.draft.wiring.join(node, side, new);
        new
    }

    /// Moves a room to a free cell. Its links are the caller's to mend.
    pub fn relocate(&mut self, node: Node, cell: Cell) {
        let old = self.cell(node);
        self.grid[Self::grid_index(old)] = NOWHERE;
        self.grid[Self::grid_index(cell)] = node;
        self.draft[node].at = Some(cell);
    }
}
