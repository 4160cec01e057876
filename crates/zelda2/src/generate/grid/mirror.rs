//! Symmetric about the entrance's column: the right half is grown, and then unfolded.

use roomwright_core::graph::Side;

use super::{
    drops::DropRates,
    plan::Plan,
    supply::Bending,
    tail::{Approach, Tail, total_length},
    walk::Gait,
};
use crate::{
    generate::{brief::Brief, dice::Dice, draft::Draft, setback::Setback},
    palace::Node,
    pool::RoomRole,
};

/// Eight steps in eleven go sideways.
const GAIT: Gait = Gait { sideways: 73, shortcuts: 28 };

pub(in crate::generate) fn mirror<'a>(
    brief: &'a Brief<'a>,
    dice: &mut Dice,
    attempt: usize,
) -> Result<Draft<'a>, Setback> {
    let mut plan = Plan::new(brief, dice, attempt, |exits| !exits.has(Side::Right))?;
    plan.is_folded = true;
    let distance = brief.boss_distance.max(brief.length.div_ceil(3));
    let usual = plan.approach(1);
    let approach = Approach { distance, room_for: usual.room_for / 2, ..usual };
    let tails = Tail::plan(&plan, dice, approach)?;
    // A cell off the axis stands for two rooms, so the wander may end one short, which a cell on the axis makes up.
    let body = brief.length - 2 * total_length(&tails);
    plan.walk(dice, GAIT, body - 1, |[x, _]| (x >= 0).then_some(if x == 0 { 1 } else { 2 }));
    let axis: Vec<Node> = plan.draft.wiring.nodes().filter(|&node| plan.cell(node)[0] == 0).collect();
    if 2 * plan.len() - axis.len() < body {
        let ends: Vec<(Node, Side)> = axis.iter().flat_map(|&node| [(node, Side::Up), (node, Side::Down)]).collect();
        let end = dice.find(&ends, |(node, side)| !plan.fixed.contains(node) && plan.neighbour(node, side).is_none());
        let (node, side) = end.ok_or(Setback::Shape)?;
        plan.attach(node, side);
    }
    // A long axis makes a narrow palace.
    if 2 * plan.len() - body > 3.max(brief.length * 2 / 7) {
        return Err(Setback::Shape);
    }
    tails.iter().try_for_each(|tail| tail.attach(&mut plan, dice, approach, |[x, _]| x > 0))?;
    plan.fit_supply(dice, Bending::LinksAndDeadEnds, |_| usize::MAX)?;
    unfold(&mut plan);
    plan.add_drops(dice, DropRates { in_place_of_elevator: 9, through_floor: 2 });
    let boss = plan.draft.room_with(RoomRole::Boss).map(|boss| plan.draft.half(boss).exits).unwrap_or_default();
    plan.fill(dice, |exits| exits == boss || exits == boss.mirrored())?.with_boss_at_least(distance)
}

fn unfold(plan: &mut Plan<'_>) {
    plan.is_folded = false;
    let right_half: Vec<Node> = plan.draft.wiring.nodes().filter(|&node| plan.cell(node)[0] > 0).collect();
    for &node in &right_half {
        let [x, y] = plan.cell(node);
        let twin = plan.add([-x, y]);
        (plan.draft[node].twin, plan.draft[twin].twin, plan.draft[twin].mirrored) = (Some(twin), Some(node), true);
        if plan.fixed.contains(node) {
            plan.fixed.insert(twin);
        }
    }
    let reflection = |plan: &Plan<'_>, node: Node| plan.draft[node].twin.unwrap_or(node);
    for &node in &right_half {
        for (side, to) in plan.draft.wiring.links(node) {
            let (from, to) = (reflection(plan, node), reflection(plan, to));
            plan.draft.wiring.join(from, side.mirrored(), to);
        }
    }
    for special in plan.draft.rooms_where(|_| true).iter() {
        plan.part_twins(special);
    }
}
