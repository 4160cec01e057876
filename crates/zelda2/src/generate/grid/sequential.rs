//! Grown outward room by room, with each new room's exits drawn from the pool's own mix.

use roomwright_core::graph::{RoomId, Side};

use super::{drops::DropRates, grid_draft::GridDraft, reshape::Reshaping};
use crate::{
    generate::{Attempt, PalaceSpec, SeededRng},
    pool::RoomRole,
};

/// The chance, in percent, that an exit is linked to an adjacent room that has no open exit on that side.
const FORCED_LINK: usize = 30;

pub fn sequential<'a>(spec: &'a PalaceSpec<'a>, rng: &mut SeededRng, attempt: usize) -> Attempt<'a> {
    let mut grid = GridDraft::new(spec, rng, attempt, |_| true)?;
    grid.grow(rng, grid.path_limits(2), branch_out)?;
    grid.fit_supply(rng, Reshaping::LinksAndDeadEnds, |_| usize::MAX)?;
    grid.add_drops(rng, DropRates { in_place_of_elevator: 12, through_floor: 6 });
    grid.fill(rng, |_| true)
}

/// Exits that are still open when the length is reached are simply not made.
fn branch_out(grid: &mut GridDraft<'_>, rng: &mut SeededRng, rooms: usize) {
    let spec = grid.draft.spec;
    let mut open: Vec<(RoomId, Side)> = Vec::with_capacity(rooms);
    let open_up = |open: &mut Vec<_>, rng: &mut SeededRng, room: RoomId, way_in: Side| {
        let model =
            rng.find(spec.candidates.with_role(RoomRole::Normal), |id| spec.prepared[id].exits.has_two_way(way_in));
        let exits = model.map(|id| spec.prepared[id].exits).unwrap_or_default();
        open.extend(exits.sides().filter(|&side| side != way_in).map(|side| (room, side)));
    };
    for (side, room) in grid.draft.adjacency.links(grid.draft.adjacency.entrance) {
        open_up(&mut open, rng, room, side.opposite());
    }
    while grid.len() < rooms {
        if open.is_empty() {
            open.extend(rng.member(grid.changeable()).zip(rng.one_of(&Side::ALL)));
        }
        let (room, side) = open.swap_remove(rng.below(open.len()));
        match grid.neighbour(room, side) {
            None => {
                let new = grid.attach(room, side);
                open_up(&mut open, rng, new, side.opposite());
            }
            Some(other) if grid.fixed.contains(other) => {}
            Some(other) if open.contains(&(other, side.opposite())) || rng.chance(FORCED_LINK) => {
                grid.draft.adjacency.connect(room, side, other);
            }
            Some(_) => {}
        }
    }
}
