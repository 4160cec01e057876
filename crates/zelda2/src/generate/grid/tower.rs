//! Floors that are rings of rooms, climbed from the entrance at the foot to the boss on top.

use roomwright_core::graph::Side;

use super::{
    drops::DropRates,
    plan::Plan,
    supply::Bending,
    tail::{Approach, Tail, total_length},
};
use crate::{
    generate::{brief::Brief, dice::Dice, draft::Draft, setback::Setback},
    palace::Node,
    pool::Exits,
};

const NARROWEST_RING: usize = 3;
/// Chances for each floor, in percent.
const ONE_WALL: usize = 20;
const TWO_WALLS: usize = 35;
const SPARE_ELEVATOR: usize = 20;

pub(in crate::generate) fn tower<'a>(
    brief: &'a Brief<'a>,
    dice: &mut Dice,
    attempt: usize,
) -> Result<Draft<'a>, Setback> {
    let mut plan = Plan::new(brief, dice, attempt, |exits| exits == Exits::NONE.with(Side::Up))?;
    let approach = Approach { climbs: true, ..plan.approach(1) };
    let tails = Tail::plan(&plan, dice, approach)?;
    let widths = floor_widths(dice, brief.length - 1 - total_length(&tails), brief.boss_distance);
    // The entrance is at the origin, so the tower's left edge is placed to put it under any of the first floor.
    let left = -(dice.below(widths[0]) as i32);
    let mut below: Vec<Node> = Vec::new();
    for (y, &width) in (1..).zip(&widths) {
        let floor: Vec<Node> =
            (left..).take(width).map(|x| plan.at([x, y]).unwrap_or_else(|| plan.add([x, y]))).collect();
        build_floor(&mut plan, dice, &floor, &below);
        below = floor;
    }
    connect(&mut plan, dice);
    let top = widths.len() as i32;
    tails.iter().try_for_each(|tail| tail.attach(&mut plan, dice, approach, |[_, y]| y > top))?;
    plan.fit_supply(dice, Bending::LinksOnly, |_| usize::MAX)?;
    plan.add_drops(dice, DropRates { in_place_of_elevator: 5, through_floor: 7 });
    plan.fill(dice, |_| true)
}

/// Widths near the square root of the number of rooms, or narrower where the boss has to be far up.
fn floor_widths(dice: &mut Dice, rooms: usize, boss_distance: usize) -> Vec<usize> {
    let usual = (rooms + 2).isqrt().min((3 * rooms).checked_div(boss_distance).unwrap_or(rooms)).max(NARROWEST_RING);
    let (mut widths, mut left) = (Vec::new(), rooms);
    while left > 0 {
        let width = dice.within((usual - 2).max(NARROWEST_RING)..=usual + 2);
        let width = if left < width + NARROWEST_RING && left < 2 * NARROWEST_RING.max(usual - 1) {
            left
        } else {
            width.min(left - NARROWEST_RING)
        };
        widths.push(width);
        left -= width;
    }
    widths
}

fn build_floor(plan: &mut Plan<'_>, dice: &mut Dice, floor: &[Node], below: &[Node]) {
    let wiring = &mut plan.draft.wiring;
    floor.windows(2).for_each(|pair| wiring.join(pair[0], Side::Right, pair[1]));
    if floor.len() >= NARROWEST_RING {
        wiring.join(floor[floor.len() - 1], Side::Right, floor[0]);
        let walls = if dice.chance(ONE_WALL) { 1 } else { 2 * usize::from(dice.chance(TWO_WALLS)) };
        (0..walls).for_each(|_| wiring.cut(floor[dice.below(floor.len())], Side::Right));
    }
    let shared = floor.len().min(below.len());
    for _ in 0..shared.min(1 + usize::from(dice.chance(SPARE_ELEVATOR))) {
        let column = dice.below(shared);
        wiring.join(floor[column], Side::Down, below[column]);
    }
}

/// Joins the parts that walls have cut off: through another floor if there is one over or under them.
fn connect(plan: &mut Plan<'_>, dice: &mut Dice) {
    loop {
        let reached = plan.draft.wiring.distances(plan.draft.wiring.entrance);
        let bridges = |sides: [Side; 2]| {
            let ends = reached
                .reached()
                .iter()
                .filter(|&&node| !plan.fixed.contains(node))
                .flat_map(|&node| sides.map(|side| (node, side)));
            let across =
                |(node, side)| Some((node, side, plan.neighbour(node, side).filter(|&other| !reached.reaches(other))?));
            ends.filter_map(across).collect::<Vec<_>>()
        };
        if reached.reached().len() == plan.len() {
            return;
        }
        let bridge =
            dice.one_of(&bridges([Side::Up, Side::Down])).or_else(|| dice.one_of(&bridges([Side::Left, Side::Right])));
        let Some((node, side, other)) = bridge else { return };
        plan.draft.wiring.join(node, side, other);
    }
}
