//! Opens drops in a shape, keeping only those after which the player can get out and that the pool has rooms for.

use roomwright_core::graph::Side;

use super::plan::Plan;
use crate::{
    generate::dice::Dice,
    options::DropRule,
    palace::{NOWHERE, Node, NodeSet, Wiring},
    pool::RoomRole,
};

/// The chance, in percent, that a drop is tried between a room and the one below it.
#[derive(Clone, Copy)]
pub(super) struct DropRates {
    pub in_place_of_elevator: usize,
    pub through_floor: usize,
}

/// The chance that a drop goes on through a landing with an elevator down.
const CHAINING: usize = 50;
/// How much likelier drops are when a room that was asked for needs one.
const EAGERNESS: usize = 3;
/// How many attempts may fail before drops are suspected.
const PATIENCE: usize = 20;

impl Plan<'_> {
    pub fn add_drops(&mut self, dice: &mut Dice, rates: DropRates) {
        let brief = self.draft.brief;
        // A pool that keeps failing may be failing for its drops, so every other attempt then goes without.
        if self.attempt > PATIENCE && self.attempt % 2 == 1 {
            return;
        }
        let eagerness = if brief.wanted.iter().any(|&id| brief.stock[id].exits.has_drop()) { EAGERNESS } else { 1 };
        for node in self.loose().iter() {
            let wiring = &self.draft.wiring;
            let percent =
                if wiring.link(node, Side::Down).is_some() { rates.in_place_of_elevator } else { rates.through_floor };
            if !self.draft[node].mirrored && self.below(node).is_some() && dice.chance(eagerness * percent) {
                self.try_drop(dice, node);
            }
        }
    }

    /// The room that a new drop from this one would land in.
    fn below(&self, node: Node) -> Option<Node> {
        let is_loose =
            |room: Node| [room].into_iter().chain(self.draft[room].twin).all(|room| !self.fixed.contains(room));
        self.neighbour(node, Side::Down)
            .filter(|&below| is_loose(node) && is_loose(below) && !self.draft.wiring.has_drop(node))
    }

    fn try_drop(&mut self, dice: &mut Dice, top: Node) {
        let before = self.draft.wiring.clone();
        let (mut hole, mut changed) = (top, NodeSet::EMPTY);
        while let Some(landing) = self.below(hole) {
            let twins = self.draft[hole].twin.zip(self.draft[landing].twin);
            for (hole, landing) in [(hole, landing)].into_iter().chain(twins) {
                self.draft.wiring.point(hole, Side::Down, landing);
                self.draft.wiring.point(landing, Side::Up, NOWHERE);
                self.draft.wiring.set_drop(hole, true);
                changed = changed.with(hole).with(landing);
            }
            hole = landing;
            if self.draft.wiring.link(landing, Side::Down).is_none()
                || self.has_piece_for(landing) && !dice.chance(CHAINING)
            {
                break;
            }
        }
        if !(changed.iter().all(|node| self.has_piece_for(node)) && self.is_free_to_roam(&self.draft.wiring, changed)) {
            self.draft.wiring = before;
        }
    }

    fn has_piece_for(&self, node: Node) -> bool {
        let (wiring, brief) = (&self.draft.wiring, self.draft.brief);
        let exits = wiring.exits(node);
        let shelf = brief.catalogue.shelf(exits);
        let is_asked_for = brief.wanted.iter().any(|&id| brief.stock[id].exits == exits);
        let landings = wiring.drops().filter(|&(_, landing)| wiring.exits(landing) == exits).count();
        let alike = self.unfilled().filter(|&other| wiring.exits(other) == exits).count();
        // Some drop zones and drops exist only as segmented rooms, which the supply does not count on.
        let supply = shelf.supply.max(usize::from(is_asked_for || !shelf.any.is_empty()));
        alike <= supply && landings <= shelf.landing_supply.max(usize::from(is_asked_for))
    }

    /// Whether, with every ability, all rooms can be reached and the player can get out from each of `changed`.
    pub fn is_free_to_roam(&self, wiring: &Wiring, changed: NodeSet) -> bool {
        let brief = self.draft.brief;
        let boss = self.draft.room_with(RoomRole::Boss).filter(|&boss| {
            brief.boss_is_way_out() && self.draft.needs(boss) == roomwright_core::graph::Requirement::ALWAYS
        });
        let gets_out = |node| {
            let distances = wiring.distances(node);
            distances.reaches(wiring.entrance) || boss.is_some_and(|boss| distances.reaches(boss))
        };
        wiring.is_connected() && (brief.drops == DropRule::AnythingGoes || changed.iter().all(gets_out))
    }
}
