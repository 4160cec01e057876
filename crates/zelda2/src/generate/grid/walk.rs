//! The styles whose body is the path of a random walk.

use roomwright_core::graph::{RoomId, Side};

use super::{
    boss_path::PathLimits,
    drops::DropRates,
    grid_draft::{Cell, GridDraft, beside},
    reshape::Reshaping,
};
use crate::{
    game::{GREAT_PALACE, facts},
    generate::{Attempt, PalaceSpec, SeededRng},
    pool::Exits,
};

/// The chances of a random walk, in percent.
#[derive(Clone, Copy)]
pub(super) struct WalkChances {
    /// The chance that a step goes sideways.
    pub sideways: usize,
    /// The chance that two adjacent rooms get a link that the walk did not make.
    pub shortcuts: usize,
}

const RANDOM_WALK: WalkChances = WalkChances { sideways: 50, shortcuts: 8 };

/// The chance, in percent, that a step of `vanilla-weighted` goes sideways, in each palace.
const SIDEWAYS: [usize; 7] = [78, 75, 78, 69, 68, 71, 67];

pub fn random_walk<'a>(spec: &'a PalaceSpec<'a>, rng: &mut SeededRng, attempt: usize) -> Attempt<'a> {
    let mut grid = GridDraft::new(spec, rng, attempt, |_| true)?;
    grid.grow(rng, grid.path_limits(2), |grid, rng, rooms| grid.walk(rng, RANDOM_WALK, rooms, |_| Some(1)))?;
    grid.fit_supply(rng, Reshaping::LinksAndDeadEnds, |_| usize::MAX)?;
    grid.add_drops(rng, DropRates { in_place_of_elevator: 9, through_floor: 2 });
    grid.fill(rng, |_| true)
}

pub fn vanilla_weighted<'a>(spec: &'a PalaceSpec<'a>, rng: &mut SeededRng, attempt: usize) -> Attempt<'a> {
    let mut grid = GridDraft::new(spec, rng, attempt, |_| true)?;
    let distance = spec.boss_distance.max(original_distance(spec));
    let chances = WalkChances { sideways: SIDEWAYS[facts::index(spec.number)], shortcuts: 20 };
    grid.grow(rng, PathLimits { distance, ..grid.path_limits(2) }, |grid, rng, rooms| {
        grid.walk(rng, chances, rooms, |_| Some(1))
    })?;
    let (shaft, crossing) =
        (Exits::NONE.with(Side::Up).with(Side::Down), Side::ALL.into_iter().fold(Exits::NONE, Exits::with));
    let limit = |exits| if exits == shaft || exits == crossing { 1 + spec.length / 20 } else { usize::MAX };
    grid.fit_supply(rng, Reshaping::LinksAndDeadEnds, limit)?;
    grid.add_drops(rng, DropRates { in_place_of_elevator: 10, through_floor: 3 });
    grid.fill(rng, |exits| exits.count() == 1)?.with_boss_at_least(distance)
}

/// The original palace's boss distance, scaled to this length. A longer palace gets half the increase.
fn original_distance(spec: &PalaceSpec<'_>) -> usize {
    let facts = spec.facts;
    let scale = spec.length.min(spec.length.midpoint(facts.original_length()));
    let is_waived = spec.continues || spec.number == GREAT_PALACE;
    // Item rooms are dead ends off the way, and a winding way still needs some rooms beside it.
    let most = spec.length.saturating_sub(1 + spec.item_rooms) * 3 / 4;
    if is_waived { 0 } else { (facts.original_boss_distance * scale / facts.original_length()).min(most) }
}

impl GridDraft<'_> {
    /// Walks at random from the last room, and links each step, until the grid counts as `rooms` rooms.
    ///
    /// `weight` says how many rooms a cell counts as, or `None` to forbid the cell. It must allow enough cells.
    pub fn walk(
        &mut self,
        rng: &mut SeededRng,
        chances: WalkChances,
        rooms: usize,
        weight: impl Fn(Cell) -> Option<usize>,
    ) {
        let mut total: usize = self.draft.adjacency.rooms().filter_map(|room| weight(self.cell(room))).sum();
        let mut here = RoomId(self.len() - 1);
        while total < rooms {
            let roll = rng.below(200);
            let side = Side::ALL[2 * usize::from(roll / 2 >= chances.sideways) + roll % 2];
            let cell = beside(self.cell(here), side);
            match (self.at(cell), weight(cell)) {
                (Some(next), _) if !self.fixed.contains(next) => {
                    self.draft.adjacency.connect(here, side, next);
                    here = next;
                }
                (None, Some(added)) => (here, total) = (self.attach(here, side), total + added),
                _ => {}
            }
        }
        for room in self.changeable().iter() {
            for side in [Side::Right, Side::Up] {
                let other = self.neighbour(room, side).filter(|&other| !self.fixed.contains(other));
                if let Some(other) =
                    other.filter(|_| self.draft.adjacency.link(room, side).is_none() && rng.chance(chances.shortcuts))
                {
                    self.draft.adjacency.connect(room, side, other);
                }
            }
        }
    }
}
