//! The movement model against the requirements that the Randomizer's pool states. `docs/zelda2-checks.md` has these
//! figures.

use roomwright_core::graph::Requirement;
use roomwright_zelda2::pool::{Need, geometry::Movement};

use crate::pool_support::real_pool;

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

fn tally(movement: &Movement) -> Tally {
    let pool = real_pool("PalaceRooms.json");
    let mut tally = Tally::default();
    for (room, _) in pool.rooms().iter().zip(pool.live_rooms()).filter(|(_, live)| *live) {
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
    assert_eq!(tally(Movement::calibrated()), Tally { rooms: 740, same: 721, warned: 8, stating: 123, noticed: 118 });
}

#[test]
#[ignore = "needs ROOMWRIGHT_CORPUS"]
fn other_allowances_are_as_published() {
    let with = |below_ledge, beyond_jump| {
        let Tally { same, warned, .. } = tally(&Movement::new(below_ledge, beyond_jump));
        (same, warned)
    };
    assert_eq!([with(0, 8), with(6, 0), with(6, 40), with(22, 8)], [(686, 45), (706, 23), (720, 7), (717, 4)]);
}
