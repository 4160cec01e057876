//! The movement model against the requirements that the Randomizer's pool states. `docs/zelda2-checks.md` has these
//! figures.

use roomwright_core::graph::Requirement;
use roomwright_zelda2::{
    game::HEIGHT,
    pool::{Need, Room, geometry::Movement},
};

use crate::pool_support::real_pool;

/// A third of the pool, by a hash of the solid grid, so that copies and mirror images fall on one side.
fn is_held_out(room: &Room) -> bool {
    let tiles = room.tiles().unwrap();
    let column = |x| (0..HEIGHT).map(|y| u16::from(tiles.is_solid(x, y)) << y).sum::<u16>();
    let grid: Vec<u16> = (0..tiles.width()).map(column).collect();
    let flipped = grid.iter().rev().copied().collect();
    let bytes: Vec<u8> = grid.min(flipped).into_iter().flat_map(u16::to_le_bytes).collect();
    xxhash_rust::xxh3::xxh3_64(&bytes).is_multiple_of(3)
}

#[derive(Debug, Default, PartialEq, Eq)]
struct Tally {
    rooms: usize,
    /// The model and the room allow the same ability sets.
    same: usize,
    /// The room allows a set that the model does not, so `check` warns.
    warned: usize,
    /// Rooms that state requirements.
    stating: usize,
    /// Of those, the rooms that would get a warning if they stated none.
    noticed: usize,
}

fn tally(movement: &Movement, held_out: bool) -> Tally {
    let pool = real_pool("PalaceRooms.json");
    let mut tally = Tally::default();
    for (room, _) in
        pool.rooms().iter().zip(pool.live_rooms()).filter(|(room, live)| *live && is_held_out(room) == held_out)
    {
        let given = if room.is_great() { Requirement::ALWAYS } else { Need::KEY.table() };
        let modelled = room.geometry().unwrap().with_movement(movement).requirement() & given;
        let stated = room.requirements.table() & given;
        tally.rooms += 1;
        tally.same += usize::from(stated == modelled);
        tally.warned += usize::from(!stated.implies(modelled));
        tally.stating += usize::from(stated != given);
        tally.noticed += usize::from(stated != given && modelled != given);
    }
    tally
}

#[test]
#[ignore = "needs ROOMWRIGHT_CORPUS"]
fn agreement_is_as_published() {
    let movement = Movement::calibrated();
    assert_eq!(tally(movement, false), Tally { rooms: 476, same: 465, warned: 4, stating: 69, noticed: 66 });
    assert_eq!(tally(movement, true), Tally { rooms: 264, same: 258, warned: 1, stating: 54, noticed: 51 });
}

#[test]
#[ignore = "needs ROOMWRIGHT_CORPUS"]
fn other_allowances_are_as_published() {
    let with = |below_ledge, beyond_jump| {
        let Tally { same, warned, .. } = tally(&Movement::new(below_ledge, beyond_jump), false);
        (same, warned)
    };
    assert_eq!([with(0, 8), with(6, 0), with(6, 40), with(22, 8)], [(440, 29), (460, 9), (463, 4), (465, 1)]);
}
