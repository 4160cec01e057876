//! Floors that are rings of rooms, climbed from the entrance at the bottom to the boss at the top.

use roomwright_core::graph::{RoomId, Side};

use super::{
    boss_path::{BossPath, PathLimits, total_length},
    drops::DropRates,
    grid_draft::GridDraft,
    reshape::Reshaping,
};
use crate::{
    generate::{Attempt, PalaceSpec, SeededRng},
    pool::Exits,
};

const NARROWEST_RING: usize = 3;
/// Chances for each floor, in percent.
const ONE_WALL: usize = 20;
const TWO_WALLS: usize = 35;
const SPARE_ELEVATOR: usize = 20;

pub fn tower<'a>(spec: &'a PalaceSpec<'a>, rng: &mut SeededRng, attempt: usize) -> Attempt<'a> {
    let mut grid = GridDraft::new(spec, rng, attempt, |exits| exits == Exits::NONE.with(Side::Up))?;
    let limits = PathLimits { climbs: true, ..grid.path_limits(1) };
    let paths = BossPath::plan(&grid, rng, limits)?;
    let widths = floor_widths(rng, spec.length - 1 - total_length(&paths), spec.boss_distance);
    // The entrance is at the origin, so the tower's left edge decides which room of the first floor is above it.
    let left = -(rng.below(widths[0]) as i32);
    let mut below: Vec<RoomId> = Vec::new();
    for (y, &width) in (1..).zip(&widths) {
        let floor: Vec<RoomId> =
            (left..).take(width).map(|x| grid.at([x, y]).unwrap_or_else(|| grid.add([x, y]))).collect();
        build_floor(&mut grid, rng, &floor, &below);
        below = floor;
    }
    connect(&mut grid, rng);
    let top = widths.len() as i32;
    paths.iter().try_for_each(|path| path.attach(&mut grid, rng, limits, |[_, y]| y > top))?;
    grid.fit_supply(rng, Reshaping::LinksOnly, |_| usize::MAX)?;
    grid.add_drops(rng, DropRates { in_place_of_elevator: 5, through_floor: 7 });
    grid.fill(rng, |_| true)
}

/// Widths near the square root of the number of rooms, or narrower where the boss has to be far up.
fn floor_widths(rng: &mut SeededRng, rooms: usize, boss_distance: usize) -> Vec<usize> {
    let usual = (rooms + 2).isqrt().min((3 * rooms).checked_div(boss_distance).unwrap_or(rooms)).max(NARROWEST_RING);
    let (mut widths, mut left) = (Vec::new(), rooms);
    while left > 0 {
        let width = rng.within((usual - 2).max(NARROWEST_RING)..=usual + 2);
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

fn build_floor(grid: &mut GridDraft<'_>, rng: &mut SeededRng, floor: &[RoomId], below: &[RoomId]) {
    let adjacency = &mut grid.draft.adjacency;
    floor.windows(2).for_each(|pair| adjacency.connect(pair[0], Side::Right, pair[1]));
    if floor.len() >= NARROWEST_RING {
        adjacency.connect(floor[floor.len() - 1], Side::Right, floor[0]);
        let walls = if rng.chance(ONE_WALL) { 1 } else { 2 * usize::from(rng.chance(TWO_WALLS)) };
        (0..walls).for_each(|_| adjacency.disconnect(floor[rng.below(floor.len())], Side::Right));
    }
    let shared = floor.len().min(below.len());
    for _ in 0..shared.min(1 + usize::from(rng.chance(SPARE_ELEVATOR))) {
        let column = rng.below(shared);
        adjacency.connect(floor[column], Side::Down, below[column]);
    }
}

/// Joins the parts that walls have cut off: through another floor if there is one over or under them.
fn connect(grid: &mut GridDraft<'_>, rng: &mut SeededRng) {
    loop {
        let reached = grid.draft.adjacency.distances(grid.draft.adjacency.entrance);
        let bridges = |sides: [Side; 2]| {
            let changeable = reached.reached().filter(|&room| !grid.fixed.contains(room));
            let ends = changeable.flat_map(|room| sides.map(|side| (room, side)));
            let across =
                |(room, side)| Some((room, side, grid.neighbour(room, side).filter(|&other| !reached.reaches(other))?));
            ends.filter_map(across).collect::<Vec<_>>()
        };
        if reached.reached().len() == grid.len() {
            return;
        }
        let bridge =
            rng.one_of(&bridges([Side::Up, Side::Down])).or_else(|| rng.one_of(&bridges([Side::Left, Side::Right])));
        let Some((room, side, other)) = bridge else { return };
        grid.draft.adjacency.connect(room, side, other);
    }
}
