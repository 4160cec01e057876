//! Makes a filled draft sound by swapping the few rooms that are in the way, which keeps its shape.

use roomwright_core::graph::{Abilities, Requirement, RoomId, Side};
use smallvec::SmallVec;

use super::{
    attempt_error::AttemptError,
    draft::PalaceDraft,
    key_supply::{supply_keys, usable_keys},
    prepared_rooms::Piece,
    rng::SeededRng,
    rom_budget::RomBudget,
    validate::{Flaw, RiskyTrip, SpecialRooms, Validator},
};
use crate::{
    palace::{DropRule, RoomSet},
    pool::RoomRole,
};

/// A swap can mend one flaw and cause another, so repairs need a limit.
const MAX_REPAIRS: usize = 32;
/// The chance, in percent, that a likely trap is left for the proof to judge. Those that are none add variety.
const LEFT_TO_PROOF: usize = 20;

/// Repairs the draft until the proof finds nothing.
pub(super) fn make_sound(
    draft: &mut PalaceDraft<'_>,
    rng: &mut SeededRng,
    validator: &mut Validator,
    budget: &RomBudget,
) -> Result<(), AttemptError> {
    if let Some(&missing) = draft.spec.included.iter().find(|&&id| !draft.holds(id)) {
        return Err(AttemptError::LeftOut(missing));
    }
    if let Some(violation) = validator.shape_violation(draft, &SpecialRooms::of(draft), 0) {
        return Err(violation.error);
    }
    let may_swap = !draft.spec.style.uses_original_rooms();
    if may_swap && draft.spec.drops != DropRule::AnythingGoes {
        remove_likely_traps(draft, rng);
    }
    if may_swap && !draft.spec.demands.may_need_magic {
        supply_keys(draft, rng);
    }
    let mut last = AttemptError::Trap;
    for _ in 0..MAX_REPAIRS {
        let is_repaired;
        (last, is_repaired) = if !budget.fits(draft) {
            (AttemptError::RomSpace, budget.shrink(draft, rng))
        } else if let Some(flaw) = validator.flaw(draft) {
            (flaw.error(), may_swap && repair(draft, rng, &flaw))
        } else {
            return Ok(());
        };
        if !is_repaired {
            break;
        }
    }
    Err(last)
}

/// Repairs the usual causes of a trap before the proof, which saves running it again.
fn remove_likely_traps(draft: &mut PalaceDraft<'_>, rng: &mut SeededRng) {
    let one_way: RoomSet = draft.adjacency.rooms().filter(|&room| !draft.trips(room).is_two_way).collect();
    if !one_way.is_empty() {
        let distances = draft.adjacency.distances(draft.adjacency.entrance);
        for room in one_way.iter() {
            let is_one_way_inward = |(side, outer): (Side, RoomId)| {
                distances.to(outer) < distances.to(room) && draft.trips(room).is_one_way_from(side)
            };
            if draft.adjacency.links(room).any(is_one_way_inward) && !rng.chance(LEFT_TO_PROOF) {
                draft.replace(rng, room, is_two_way);
            }
        }
    }
    let drops: SmallVec<[_; 8]> = draft.adjacency.drops().collect();
    for (room, next) in drops {
        if !rng.chance(LEFT_TO_PROOF) {
            clear_way_out(draft, rng, &RiskyTrip { room, next, sets: Requirement::ALWAYS });
        }
    }
}

fn is_two_way(piece: &Piece) -> bool {
    piece.first().trips(false).is_two_way
}

/// Returns whether it changed any room.
fn repair(draft: &mut PalaceDraft<'_>, rng: &mut SeededRng, flaw: &Flaw) -> bool {
    match *flaw {
        Flaw::Traps(ref trips) => trips.iter().filter(|trip| remove_trap(draft, rng, trip)).count() > 0,
        Flaw::Blocked { goal, abilities } => {
            let route = draft.adjacency.reversed_route(draft.adjacency.entrance, |room| room == goal);
            let passes = |piece: &Piece| piece.first().trips(false).passes_open.is_met_by(abilities);
            clear_rooms(draft, rng, route.unwrap_or_default(), passes)
        }
        Flaw::OutOfKeys { abilities, reached, doors } => add_key_or_remove_door(draft, rng, abilities, reached, doors),
        Flaw::Undecided => {
            let doors = draft.adjacency.rooms().filter(|&room| draft.piece(room).locks.doors > 0).collect();
            add_key_or_remove_door(draft, rng, Abilities::NONE, RoomSet::EMPTY, doors)
        }
    }
}

/// Swaps a room that has a one-way trip. After a drop or a one-way link, it clears the shortest way out instead.
fn remove_trap(draft: &mut PalaceDraft<'_>, rng: &mut SeededRng, trip: &RiskyTrip) -> bool {
    !draft.trips(trip.room).is_two_way && draft.replace(rng, trip.room, is_two_way)
        || clear_way_out(draft, rng, trip)
        || {
            // Where links do not lead back, the way round may not undo the trip.
            let entrance = draft.adjacency.entrance;
            clear_route(draft, rng, trip, draft.adjacency.reversed_route(trip.next, |room| room == entrance))
        }
}

/// Clears the shortest way from the end of a trip back to its start, or out of the palace.
fn clear_way_out(draft: &mut PalaceDraft<'_>, rng: &mut SeededRng, trip: &RiskyTrip) -> bool {
    let is_safe = |room| {
        let is_way_out = draft.half(room).role == RoomRole::Boss && draft.is_way_out(room);
        room == draft.adjacency.entrance || is_way_out || room == trip.room && room != trip.next
    };
    clear_route(draft, rng, trip, draft.adjacency.reversed_route(trip.next, is_safe))
}

fn clear_route(draft: &mut PalaceDraft<'_>, rng: &mut SeededRng, trip: &RiskyTrip, route: Option<Vec<RoomId>>) -> bool {
    clear_rooms(draft, rng, route.unwrap_or_default(), |piece| {
        trip.sets.implies(piece.first().trips(false).passes_locked)
    })
}

/// Swaps each of these rooms that fails a test for one that passes. Returns whether it swapped any.
fn clear_rooms(
    draft: &mut PalaceDraft<'_>,
    rng: &mut SeededRng,
    rooms: Vec<RoomId>,
    passes: impl Fn(&Piece) -> bool,
) -> bool {
    let swap = |&room: &RoomId| {
        let old = draft.piece(room);
        // Keys stay and no door is added, where possible, so that the keys are still enough.
        let keeps_keys = |new: &Piece| new.locks.keys >= old.locks.keys && new.locks.doors <= old.locks.doors;
        !passes(old)
            && (draft.replace(rng, room, |new| keeps_keys(new) && passes(new)) || draft.replace(rng, room, &passes))
    };
    rooms.into_iter().filter(swap).count() > 0
}

/// Adds a key to a room that the player has reached, or removes one of the doors.
fn add_key_or_remove_door(
    draft: &mut PalaceDraft<'_>,
    rng: &mut SeededRng,
    abilities: Abilities,
    reached: RoomSet,
    doors: RoomSet,
) -> bool {
    let mut rooms: Vec<RoomId> = (reached | doors).iter().collect();
    rng.shuffle(&mut rooms);
    rooms.into_iter().any(|room| {
        let old_keys = usable_keys(draft.piece(room), abilities);
        let is_enough = |keys| if doors.contains(room) { keys >= old_keys } else { keys > old_keys };
        draft.replace(rng, room, |new| new.locks.doors == 0 && is_enough(usable_keys(new, abilities)))
    })
}
