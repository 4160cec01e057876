//! The styles whose body is the trail of a wander.

use roomwright_core::graph::Side;

use super::{
    drops::DropRates,
    plan::{Cell, Plan, beside},
    supply::Bending,
    tail::Approach,
};
use crate::{
    game::{
        GREAT_PALACE,
        facts::{self, Facts},
    },
    generate::{brief::Brief, dice::Dice, draft::Draft, setback::Setback},
    pool::Exits,
};

/// How a wander goes, as chances in percent.
#[derive(Clone, Copy)]
pub(super) struct Gait {
    /// That a step goes sideways.
    pub sideways: usize,
    /// That two rooms which end up side by side unlinked are linked after all.
    pub shortcuts: usize,
}

const WANDER: Gait = Gait { sideways: 50, shortcuts: 8 };

/// The chance, in percent, that a step of `vanilla-weighted` goes sideways, in each palace.
const SIDEWAYS: [usize; 7] = [78, 75, 78, 69, 68, 71, 67];

pub(in crate::generate) fn random_walk<'a>(
    brief: &'a Brief<'a>,
    dice: &mut Dice,
    attempt: usize,
) -> Result<Draft<'a>, Setback> {
    let mut plan = Plan::new(brief, dice, attempt, |_| true)?;
    plan.grow(dice, plan.approach(2), |plan, dice, rooms| plan.walk(dice, WANDER, rooms, |_| Some(1)))?;
    plan.fit_supply(dice, Bending::LinksAndDeadEnds, |_| usize::MAX)?;
    plan.add_drops(dice, DropRates { in_place_of_elevator: 9, through_floor: 2 });
    plan.fill(dice, |_| true)
}

pub(in crate::generate) fn vanilla_weighted<'a>(
    brief: &'a Brief<'a>,
    dice: &mut Dice,
    attempt: usize,
) -> Result<Draft<'a>, Setback> {
    let mut plan = Plan::new(brief, dice, attempt, |_| true)?;
    let distance = brief.boss_distance.max(original_distance(brief));
    let gait = Gait { sideways: SIDEWAYS[facts::index(brief.number)], shortcuts: 20 };
    plan.grow(dice, Approach { distance, ..plan.approach(2) }, |plan, dice, rooms| {
        plan.walk(dice, gait, rooms, |_| Some(1))
    })?;
    let (shaft, crossing) =
        (Exits::NONE.with(Side::Up).with(Side::Down), Side::ALL.into_iter().fold(Exits::NONE, Exits::with));
    let limit = |exits| if exits == shaft || exits == crossing { 1 + brief.length / 20 } else { usize::MAX };
    plan.fit_supply(dice, Bending::LinksAndDeadEnds, limit)?;
    plan.add_drops(dice, DropRates { in_place_of_elevator: 10, through_floor: 3 });
    plan.fill(dice, |exits| exits.count() == 1)?.with_boss_at_least(distance)
}

/// How far in the original's boss is, scaled to this length. A longer palace gets half the increase.
fn original_distance(brief: &Brief<'_>) -> usize {
    let facts = Facts::of(brief.number);
    let scale = brief.length.min(brief.length.midpoint(facts.original_length()));
    let is_waived = brief.continues || brief.number == GREAT_PALACE;
    // Item rooms are dead ends off the way, and a winding way still needs some rooms beside it.
    let most = brief.length.saturating_sub(1 + brief.item_rooms) * 3 / 4;
    if is_waived { 0 } else { (facts.original_boss_distance * scale / facts.original_length()).min(most) }
}

impl Plan<'_> {
    /// Wanders from the last room, linking all it passes, until the plan is worth `rooms`.
    ///
    /// `worth` says how many rooms a cell counts as, or that the wander may not go there. It must allow an end.
    pub fn walk(&mut self, dice: &mut Dice, gait: Gait, rooms: usize, worth: impl Fn(Cell) -> Option<usize>) {
        let mut total: usize = self.draft.wiring.nodes().filter_map(|node| worth(self.cell(node))).sum();
        let mut here = self.draft.wiring.nodes().end - 1;
        while total < rooms {
            let roll = dice.below(200);
            let side = Side::ALL[2 * usize::from(roll / 2 >= gait.sideways) + roll % 2];
            let cell = beside(self.cell(here), side);
            match (self.at(cell), worth(cell)) {
                (Some(next), _) if !self.fixed.contains(next) => {
                    self.draft.wiring.join(here, side, next);
                    here = next;
                }
                (None, Some(added)) => (here, total) = (self.attach(here, side), total + added),
                _ => {}
            }
        }
        for node in self.loose().iter() {
            for side in [Side::Right, Side::Up] {
                let other = self.neighbour(node, side).filter(|&other| !self.fixed.contains(other));
                if let Some(other) =
                    other.filter(|_| self.draft.wiring.link(node, side).is_none() && dice.chance(gait.shortcuts))
                {
                    self.draft.wiring.join(node, side, other);
                }
            }
        }
    }
}
