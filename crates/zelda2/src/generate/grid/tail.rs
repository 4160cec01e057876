//! A tail is a chain of cells with one way in. With Thunderbird or a boss as its gate, nothing behind the gate can be
//! reached except through it.

use roomwright_core::graph::Side;
use smallvec::SmallVec;

use super::plan::{Cell, Plan, beside};
use crate::{
    generate::{dice::Dice, setback::Setback, stock::PieceId},
    options::Thunderbird,
    palace::Node,
    pool::RoomRole,
};

/// What a style asks of the way to its boss.
#[derive(Clone, Copy)]
pub(super) struct Approach {
    /// How many rooms the tails may take.
    pub room_for: usize,
    /// The fewest steps from the entrance to the boss.
    pub distance: usize,
    /// The farthest of this many places is chosen.
    pub reach: usize,
    /// Whether the tail goes up from its first step to its last, as a tower's does.
    pub climbs: bool,
}

#[derive(Default)]
pub(super) struct Tail {
    /// The side by which each cell is left for the next, and that next cell's piece.
    steps: SmallVec<[(Side, Option<PieceId>); 8]>,
    /// How many steps into it the end boss is.
    boss_step: Option<usize>,
}

impl Tail {
    pub fn len(&self) -> usize {
        self.steps.len()
    }

    /// Plans the palace's tails, the boss's last.
    pub fn plan(plan: &Plan<'_>, dice: &mut Dice, approach: Approach) -> Result<SmallVec<[Self; 2]>, Setback> {
        let (draft, brief) = (&plan.draft, plan.draft.brief);
        let is_gate = |piece: &crate::generate::stock::Piece| {
            piece.sole_way_in(true).is_some_and(|side| !approach.climbs || side != Side::Up)
        };
        let boss = match brief.continues {
            true => draft.pick_role(dice, RoomRole::Boss, is_gate)?,
            false => draft.pick_role(dice, RoomRole::Boss, |piece| {
                piece.sole_way_in(false).is_some_and(|side| !approach.climbs || side == Side::Down)
            })?,
        };
        let pick_bird = |dice: &mut Dice| {
            draft.pick_role(dice, RoomRole::Thunderbird, |piece| piece.exits.has(Side::Right) && is_gate(piece))
        };
        let bird = (brief.thunderbird != Thunderbird::Removed).then(|| pick_bird(dice)).transpose()?;
        let vertical = if approach.climbs || dice.chance(50) { Side::Up } else { Side::Down };
        let way_in = |id: PieceId| brief.stock[id].sole_way_in(true).unwrap_or(Side::Left).opposite();
        // Where the distance is hard to meet, the tail grows with each attempt.
        let stretch =
            (approach.distance * plan.attempt / 64).min(approach.distance).min(approach.room_for.saturating_sub(3));

        let (mut tails, mut tail) = (SmallVec::new(), Self::default());
        if approach.climbs && bird.is_some_and(|bird| way_in(bird) != Side::Up) {
            tail.steps.push((Side::Up, None));
        }
        if let Some(bird) = bird {
            tail.enter(way_in(bird), Some(bird), vertical);
            let is_aside = brief.thunderbird == Thunderbird::Optional && !approach.climbs && dice.chance(60);
            let behind = dice.below(3) + usize::from(is_aside);
            tail.wander(dice, behind, vertical);
            if is_aside {
                tails.push(std::mem::take(&mut tail));
            }
        }
        if approach.climbs && stretch > 0 && tail.steps.is_empty() {
            tail.steps.push((Side::Up, None));
        }
        let corridor = dice.below(stretch + 1);
        tail.wander(dice, corridor, vertical);
        let last = brief.stock[boss].sole_way_in(brief.continues).map_or(Side::Right, Side::opposite);
        tail.enter(last, Some(boss), vertical);
        tail.boss_step = Some(tail.len());
        if brief.continues {
            let wing = 1 + dice.below(1 + approach.room_for / 5);
            tail.wander(dice, wing, vertical);
        }
        tails.push(tail);
        if total_length(&tails) > approach.room_for { Err(Setback::Shape) } else { Ok(tails) }
    }

    /// A gate can only be left to the right.
    fn is_at_gate(&self) -> bool {
        matches!(self.steps.last(), Some((_, Some(_))))
    }

    /// Adds plain cells. They keep to two directions, so that the tail does not run into itself.
    fn wander(&mut self, dice: &mut Dice, cells: usize, vertical: Side) {
        for _ in 0..cells {
            let would_turn_back = self.steps.last().is_some_and(|&(side, _)| side == vertical.opposite());
            let side = if self.is_at_gate() || would_turn_back || dice.chance(60) { Side::Right } else { vertical };
            self.steps.push((side, None));
        }
    }

    /// Adds a cell that has to be entered by this step, with whatever corners that takes.
    fn enter(&mut self, step: Side, piece: Option<PieceId>, vertical: Side) {
        if self.is_at_gate() && step != Side::Right {
            self.steps.push((Side::Right, None));
        }
        if self.steps.last().is_some_and(|&(side, _)| side == step.opposite()) {
            self.steps.push((if step.is_horizontal() { vertical } else { Side::Right }, None));
        }
        self.steps.push((step, piece));
    }

    fn cells(&self, anchor: Cell) -> impl Iterator<Item = Cell> {
        self.steps.iter().scan(anchor, |cell, &(side, _)| {
            *cell = beside(*cell, side);
            Some(*cell)
        })
    }

    /// Attaches it to a room of the body from which its cells are free and `may_use` accepts them.
    pub fn attach(
        &self,
        plan: &mut Plan<'_>,
        dice: &mut Dice,
        approach: Approach,
        may_use: impl Fn(Cell) -> bool,
    ) -> Result<(), Setback> {
        let distances = plan.draft.wiring.distances(plan.draft.wiring.entrance);
        let steps_to = |node| distances.to(node).unwrap_or(0);
        let is_far_enough = |&node: &Node| self.boss_step.is_none_or(|step| steps_to(node) + step >= approach.distance);
        let has_space = |&node: &Node| self.cells(plan.cell(node)).all(|cell| plan.at(cell).is_none() && may_use(cell));
        let anchors: SmallVec<[Node; 64]> = plan.loose().iter().filter(is_far_enough).filter(has_space).collect();
        let anchor = (0..approach.reach).filter_map(|_| dice.one_of(&anchors)).max_by_key(|&node| steps_to(node));
        let mut node =
            anchor.ok_or(if plan.draft.brief.boss_distance > 0 { Setback::Distance } else { Setback::Shape })?;
        for &(side, piece) in &self.steps {
            if plan.neighbour(node, side).is_some() {
                return Err(Setback::Shape);
            }
            node = plan.attach(node, side);
            plan.fixed.insert(node);
            piece.into_iter().for_each(|id| plan.draft.put(node, id));
        }
        Ok(())
    }
}

pub(super) fn total_length(tails: &[Tail]) -> usize {
    tails.iter().map(Tail::len).sum()
}

impl Plan<'_> {
    /// The usual approach: as far in as the options demand, with the rest of the palace to spare.
    pub fn approach(&self, reach: usize) -> Approach {
        let brief = self.draft.brief;
        Approach {
            room_for: brief.length.saturating_sub(self.len()),
            distance: brief.boss_distance,
            reach,
            climbs: false,
        }
    }

    /// Brings the plan to its full length: `grow_body` is given the body's share, and the tails take the rest.
    pub fn grow(
        &mut self,
        dice: &mut Dice,
        approach: Approach,
        grow_body: impl FnOnce(&mut Self, &mut Dice, usize),
    ) -> Result<(), Setback> {
        let tails = Tail::plan(self, dice, approach)?;
        grow_body(self, dice, self.draft.brief.length - total_length(&tails));
        tails.iter().try_for_each(|tail| tail.attach(self, dice, approach, |_| true))
    }
}
