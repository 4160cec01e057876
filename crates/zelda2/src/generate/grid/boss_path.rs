//! A boss path is a chain of cells with one way in. With Thunderbird or a boss as its gate, nothing behind the gate can
//! be reached except through it.

use roomwright_core::graph::{RoomId, Side};
use smallvec::SmallVec;

use super::grid_draft::{Cell, GridDraft, beside};
use crate::{
    generate::{AttemptError, Piece, PieceId, SeededRng},
    palace::Thunderbird,
    pool::RoomRole,
};

/// A style's limits on its boss paths.
#[derive(Clone, Copy)]
pub(super) struct PathLimits {
    /// How many rooms the paths may take.
    pub max_rooms: usize,
    /// The fewest steps from the entrance to the boss.
    pub distance: usize,
    /// The path is attached to the farthest of this many random rooms.
    pub anchor_samples: usize,
    /// Whether the path goes up from its first step to its last, as a tower's does.
    pub climbs: bool,
}

#[derive(Default)]
pub(super) struct BossPath {
    /// The side by which each cell is left for the next, and that next cell's piece.
    steps: SmallVec<[(Side, Option<PieceId>); 8]>,
    /// The number of steps from the path's start to the end boss.
    boss_step: Option<usize>,
}

impl BossPath {
    pub fn len(&self) -> usize {
        self.steps.len()
    }

    /// Plans one path to the boss, and before it one to Thunderbird if that is off the boss's path.
    pub fn plan(
        grid: &GridDraft<'_>,
        rng: &mut SeededRng,
        limits: PathLimits,
    ) -> Result<SmallVec<[Self; 2]>, AttemptError> {
        let (draft, spec) = (&grid.draft, grid.draft.spec);
        let is_gate = |piece: &Piece| piece.sole_way_in(true).is_some_and(|side| !limits.climbs || side != Side::Up);
        let boss = match spec.continues {
            true => draft.pick_role(rng, RoomRole::Boss, is_gate)?,
            false => draft.pick_role(rng, RoomRole::Boss, |piece| {
                piece.sole_way_in(false).is_some_and(|side| !limits.climbs || side == Side::Down)
            })?,
        };
        let pick_thunderbird = |rng: &mut SeededRng| {
            draft.pick_role(rng, RoomRole::Thunderbird, |piece| piece.exits.has(Side::Right) && is_gate(piece))
        };
        let thunderbird = (spec.thunderbird != Thunderbird::Removed).then(|| pick_thunderbird(rng)).transpose()?;
        let vertical = if limits.climbs || rng.chance(50) { Side::Up } else { Side::Down };
        let way_in = |id: PieceId| spec.prepared[id].sole_way_in(true).unwrap_or(Side::Left).opposite();
        // Where the distance is hard to meet, the path grows with each attempt.
        let stretch =
            (limits.distance * grid.attempt / 64).min(limits.distance).min(limits.max_rooms.saturating_sub(3));

        let (mut paths, mut path) = (SmallVec::new(), Self::default());
        if limits.climbs && thunderbird.is_some_and(|thunderbird| way_in(thunderbird) != Side::Up) {
            path.steps.push((Side::Up, None));
        }
        if let Some(thunderbird) = thunderbird {
            path.enter(way_in(thunderbird), Some(thunderbird), vertical);
            let is_aside = spec.thunderbird == Thunderbird::Optional && !limits.climbs && rng.chance(60);
            let behind = rng.below(3) + usize::from(is_aside);
            path.add_plain_cells(rng, behind, vertical);
            if is_aside {
                paths.push(std::mem::take(&mut path));
            }
        }
        if limits.climbs && stretch > 0 && path.steps.is_empty() {
            path.steps.push((Side::Up, None));
        }
        let corridor = rng.below(stretch + 1);
        path.add_plain_cells(rng, corridor, vertical);
        let last = spec.prepared[boss].sole_way_in(spec.continues).map_or(Side::Right, Side::opposite);
        path.enter(last, Some(boss), vertical);
        path.boss_step = Some(path.len());
        if spec.continues {
            let wing = 1 + rng.below(1 + limits.max_rooms / 5);
            path.add_plain_cells(rng, wing, vertical);
        }
        paths.push(path);
        if total_length(&paths) > limits.max_rooms { Err(AttemptError::Shape) } else { Ok(paths) }
    }

    /// A gate can only be left to the right.
    fn is_at_gate(&self) -> bool {
        matches!(self.steps.last(), Some((_, Some(_))))
    }

    /// Adds plain cells. They keep to two directions, so that the path does not run into itself.
    fn add_plain_cells(&mut self, rng: &mut SeededRng, cells: usize, vertical: Side) {
        for _ in 0..cells {
            let would_turn_back = self.steps.last().is_some_and(|&(side, _)| side == vertical.opposite());
            let side = if self.is_at_gate() || would_turn_back || rng.chance(60) { Side::Right } else { vertical };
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

    /// Attaches the path to a room from which all its cells are free, and accepted by `may_use`.
    pub fn attach(
        &self,
        grid: &mut GridDraft<'_>,
        rng: &mut SeededRng,
        limits: PathLimits,
        may_use: impl Fn(Cell) -> bool,
    ) -> Result<(), AttemptError> {
        let distances = grid.draft.adjacency.distances(grid.draft.adjacency.entrance);
        let steps_to = |room| distances.to(room).unwrap_or(0);
        let is_far_enough = |&room: &RoomId| self.boss_step.is_none_or(|step| steps_to(room) + step >= limits.distance);
        let has_space =
            |&room: &RoomId| self.cells(grid.cell(room)).all(|cell| grid.at(cell).is_none() && may_use(cell));
        let anchors: SmallVec<[RoomId; 64]> =
            grid.changeable().iter().filter(is_far_enough).filter(has_space).collect();
        let anchor = (0..limits.anchor_samples).filter_map(|_| rng.one_of(&anchors)).max_by_key(|&room| steps_to(room));
        let error = if grid.draft.spec.boss_distance > 0 { AttemptError::Distance } else { AttemptError::Shape };
        let mut room = anchor.ok_or(error)?;
        for &(side, piece) in &self.steps {
            if grid.neighbour(room, side).is_some() {
                return Err(AttemptError::Shape);
            }
            room = grid.attach(room, side);
            grid.fixed.insert(room);
            piece.into_iter().for_each(|id| grid.draft.put(room, id));
        }
        Ok(())
    }
}

pub(super) fn total_length(paths: &[BossPath]) -> usize {
    paths.iter().map(BossPath::len).sum()
}

impl GridDraft<'_> {
    /// The usual limits: the distance that the options demand, and all of the palace's remaining rooms.
    pub fn path_limits(&self, anchor_samples: usize) -> PathLimits {
        let spec = self.draft.spec;
        PathLimits {
            max_rooms: spec.length.saturating_sub(self.len()),
            distance: spec.boss_distance,
            anchor_samples,
            climbs: false,
        }
    }

    /// Brings the grid to its full length: `grow_body` is given the body's share, and the paths take the rest.
    pub fn grow(
        &mut self,
        rng: &mut SeededRng,
        limits: PathLimits,
        grow_body: impl FnOnce(&mut Self, &mut SeededRng, usize),
    ) -> Result<(), AttemptError> {
        let paths = BossPath::plan(self, rng, limits)?;
        grow_body(self, rng, self.draft.spec.length - total_length(&paths));
        paths.iter().try_for_each(|path| path.attach(self, rng, limits, |_| true))
    }
}
