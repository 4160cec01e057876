//! Grown outward room by room, with each new room's exits drawn from the pool's own mix.

use roomwright_core::graph::Side;

use super::{drops::DropRates, plan::Plan, supply::Bending};
use crate::{
    generate::{brief::Brief, dice::Dice, draft::Draft, setback::Setback},
    palace::Node,
    pool::RoomRole,
};

/// The chance that an exit which meets a room is let into it, though that room did not open that way.
const BREAKING_IN: usize = 30;

pub(in crate::generate) fn sequential<'a>(
    brief: &'a Brief<'a>,
    dice: &mut Dice,
    attempt: usize,
) -> Result<Draft<'a>, Setback> {
    let mut plan = Plan::new(brief, dice, attempt, |_| true)?;
    plan.grow(dice, plan.approach(2), branch_out)?;
    plan.fit_supply(dice, Bending::LinksAndDeadEnds, |_| usize::MAX)?;
    plan.add_drops(dice, DropRates { in_place_of_elevator: 12, through_floor: 6 });
    plan.fill(dice, |_| true)
}

/// Exits that are still open when the length is reached are simply not made.
fn branch_out(plan: &mut Plan<'_>, dice: &mut Dice, rooms: usize) {
    let brief = plan.draft.brief;
    let mut open: Vec<(Node, Side)> = Vec::with_capacity(rooms);
    let open_up = |open: &mut Vec<_>, dice: &mut Dice, node: Node, way_in: Side| {
        let model =
            dice.find(brief.catalogue.with_role(RoomRole::Normal), |id| brief.stock[id].exits.has_two_way(way_in));
        let exits = model.map(|id| brief.stock[id].exits).unwrap_or_default();
        open.extend(exits.sides().filter(|&side| side != way_in).map(|side| (node, side)));
    };
    for (side, node) in plan.draft.wiring.links(plan.draft.wiring.entrance) {
        open_up(&mut open, dice, node, side.opposite());
    }
    while plan.len() < rooms {
        if open.is_empty() {
            open.extend(dice.member(plan.loose()).zip(dice.one_of(&Side::ALL)));
        }
        let (node, side) = open.swap_remove(dice.below(open.len()));
        match plan.neighbour(node, side) {
            None => {
                let new = plan.attach(node, side);
                open_up(&mut open, dice, new, side.opposite());
            }
            Some(other) if plan.fixed.contains(other) => {}
            Some(other) if open.contains(&(other, side.opposite())) || dice.chance(BREAKING_IN) => {
                plan.draft.wiring.join(node, side, other);
            }
            Some(_) => {}
        }
    }
}
