//! Bends a shape, one link or one dead end at a time, until the pool has a room for each of its cells.

use roomwright_core::graph::Side;

use super::plan::{Cell, Plan, beside};
use crate::{
    generate::{dice::Dice, setback::Setback},
    options::Duplicates,
    palace::{Node, NodeSet},
    pool::Exits,
};

/// How many changes are tried for each room before the shape is given up.
const TRIES_A_ROOM: usize = 6;

/// What a style lets be done to its shape.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Bending {
    LinksOnly,
    LinksAndDeadEnds,
}

/// A change that was made, as far as undoing it takes more than the old wiring.
enum Bend {
    Link,
    Moved { dead_end: Node, old_cell: Cell },
}

impl Plan<'_> {
    /// `limit` is the most cells with given exits that the style itself wants.
    pub fn fit_supply(
        &mut self,
        dice: &mut Dice,
        bending: Bending,
        limit: impl Fn(Exits) -> usize,
    ) -> Result<(), Setback> {
        let catalogue = self.draft.brief.catalogue;
        let may_repeat = self.draft.brief.duplicates == Duplicates::Rooms;
        let supply = |exits| match catalogue.shelf(exits).supply {
            1.. if may_repeat => limit(exits),
            layouts => layouts.min(limit(exits)),
        };
        let mut crowded = self.crowded(&supply);
        for _ in 0..TRIES_A_ROOM * self.len() {
            let Some(node) = dice.member(crowded.1 - self.fixed) else { break };
            let before = self.draft.wiring.clone();
            let Some(bend) = self.bend(dice, node, bending) else { continue };
            let now = self.crowded(&supply);
            if now.0 <= crowded.0 && self.draft.wiring.is_connected() {
                crowded = now;
            } else {
                self.draft.wiring = before;
                if let Bend::Moved { dead_end, old_cell } = bend {
                    self.relocate(dead_end, old_cell);
                }
            }
        }
        crowded.1.iter().next().map_or(Ok(()), |node| Err(Setback::ShortOf(self.exits(node))))
    }

    /// How many cells are too many, and every cell that has the exits of one of those.
    fn crowded(&self, supply: &impl Fn(Exits) -> usize) -> (usize, NodeSet) {
        let mut alike = [(Exits::NONE, NodeSet::EMPTY); Exits::COUNT / 2];
        for node in self.unfilled() {
            let exits = self.exits(node);
            alike[exits.index()] = (exits, alike[exits.index()].1.with(node));
        }
        let over = alike.into_iter().filter(|&(exits, nodes)| nodes.len() > supply(exits));
        over.fold((0, NodeSet::EMPTY), |(excess, all), (exits, nodes)| {
            (excess + nodes.len() - supply(exits), all | nodes)
        })
    }

    /// Changes one side of a room, if that can be done.
    fn bend(&mut self, dice: &mut Dice, node: Node, bending: Bending) -> Option<Bend> {
        let side = dice.one_of(&Side::ALL)?;
        let wiring = &self.draft.wiring;
        let (linked, neighbour) = (wiring.link(node, side), self.neighbour(node, side));
        if linked.or(neighbour).is_some_and(|other| self.fixed.contains(other)) {
            return None;
        }
        let is_dead_end = |&room: &Node| {
            bending == Bending::LinksAndDeadEnds
                && wiring.exits(room).count() == 1
                && wiring.links(room).all(|(_, to)| !self.fixed.contains(to))
        };
        let (dead_end, anchor, side) = match (linked, neighbour) {
            (Some(other), _) => match [node, other].into_iter().find(is_dead_end) {
                Some(dead_end) => (dead_end, dice.member(self.loose())?, dice.one_of(&Side::ALL)?),
                None => {
                    self.draft.wiring.cut(node, side);
                    return Some(Bend::Link);
                }
            },
            (None, Some(other)) => {
                self.draft.wiring.join(node, side, other);
                return Some(Bend::Link);
            }
            (None, None) => (dice.member(self.loose().iter().filter(is_dead_end).collect())?, node, side),
        };
        let cell = beside(self.cell(anchor), side);
        // In a folded plan, a room off the axis stands for two, and one on it for one.
        let changes_length = self.is_folded && cell[0].signum() != self.cell(dead_end)[0].signum();
        if anchor == dead_end || changes_length || self.neighbour(anchor, side).is_some() {
            return None;
        }
        let old_cell = self.cell(dead_end);
        Side::ALL.into_iter().for_each(|old_side| self.draft.wiring.cut(dead_end, old_side));
        self.relocate(dead_end, cell);
        self.draft.wiring.join(anchor, side, dead_end);
        Some(Bend::Moved { dead_end, old_cell })
    }
}
