//! Symmetric about the entrance's column: the right half is grown, and then unfolded.

use roomwright_core::graph::{RoomId, Side};

use super::{
    boss_path::{BossPath, PathLimits, total_length},
    drops::DropRates,
    grid_draft::GridDraft,
    reshape::Reshaping,
    walk::WalkChances,
};
use crate::{
    generate::{Attempt, AttemptError, PalaceSpec, SeededRng},
    pool::RoomRole,
};

/// Eight steps in eleven go sideways.
const CHANCES: WalkChances = WalkChances { sideways: 73, shortcuts: 28 };

pub fn mirror<'a>(spec: &'a PalaceSpec<'a>, rng: &mut SeededRng, attempt: usize) -> Attempt<'a> {
    let mut grid = GridDraft::new(spec, rng, attempt, |exits| !exits.has(Side::Right))?;
    grid.is_folded = true;
    let distance = spec.boss_distance.max(spec.length.div_ceil(3));
    let usual = grid.path_limits(1);
    let limits = PathLimits { distance, max_rooms: usual.max_rooms / 2, ..usual };
    let paths = BossPath::plan(&grid, rng, limits)?;
    // A cell off the axis stands for two rooms, so the walk may end one room short. A cell on the axis then adds it.
    let body = spec.length - 2 * total_length(&paths);
    grid.walk(rng, CHANCES, body - 1, |[x, _]| (x >= 0).then_some(if x == 0 { 1 } else { 2 }));
    let axis: Vec<RoomId> = grid.draft.adjacency.rooms().filter(|&room| grid.cell(room)[0] == 0).collect();
    if 2 * grid.len() - axis.len() < body {
        let ends: Vec<(RoomId, Side)> = axis.iter().flat_map(|&room| [(room, Side::Up), (room, Side::Down)]).collect();
        let end = rng.find(&ends, |(room, side)| !grid.fixed.contains(room) && grid.neighbour(room, side).is_none());
        let (room, side) = end.ok_or(AttemptError::Shape)?;
        grid.attach(room, side);
    }
    // A long axis makes a narrow palace.
    if 2 * grid.len() - body > 3.max(spec.length * 2 / 7) {
        return Err(AttemptError::Shape);
    }
    paths.iter().try_for_each(|path| path.attach(&mut grid, rng, limits, |[x, _]| x > 0))?;
    grid.fit_supply(rng, Reshaping::LinksAndDeadEnds, |_| usize::MAX)?;
    unfold(&mut grid);
    grid.add_drops(rng, DropRates { in_place_of_elevator: 9, through_floor: 2 });
    let boss = grid.draft.room_with(RoomRole::Boss).map(|boss| grid.draft.half(boss).exits).unwrap_or_default();
    grid.fill(rng, |exits| exits == boss || exits == boss.mirrored())?.with_boss_at_least(distance)
}

fn unfold(grid: &mut GridDraft<'_>) {
    grid.is_folded = false;
    let right_half: Vec<RoomId> = grid.draft.adjacency.rooms().filter(|&room| grid.cell(room)[0] > 0).collect();
    for &room in &right_half {
        let [x, y] = grid.cell(room);
        let twin = grid.add([-x, y]);
        (grid.draft[room].twin, grid.draft[twin].twin, grid.draft[twin].mirrored) = (Some(twin), Some(room), true);
        if grid.fixed.contains(room) {
            grid.fixed.insert(twin);
        }
    }
    let reflection = |grid: &GridDraft<'_>, room: RoomId| grid.draft[room].twin.unwrap_or(room);
    for &room in &right_half {
        for (side, to) in grid.draft.adjacency.links(room) {
            let (from, to) = (reflection(grid, room), reflection(grid, to));
            grid.draft.adjacency.connect(from, side.mirrored(), to);
        }
    }
    for special in grid.draft.rooms_where(|_| true).iter() {
        grid.separate_twins(special);
    }
}
