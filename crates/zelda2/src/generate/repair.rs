//! Makes a filled draft sound by swapping the few rooms that are in the way, which keeps its shape.

use roomwright_core::graph::{LinkId, Requirement, RoomId};

use super::{AttemptError, PalaceDraft, RomBudget, SeededRng, SpecialRooms, Validator};
use crate::{
    palace::{KeyShortage, KeyVerdict, LockedRoom, check_keys, leaves_key},
    pool::RoomRole,
};

/// Every swap makes a palace easier, so repairs cannot loop. This limit only stops hopeless repairs early.
const MAX_REPAIRS: usize = 64;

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
    let may_swap = !draft.spec.style.uses_original_rooms();
    let mut last = AttemptError::Trap;
    for _ in 0..MAX_REPAIRS {
        let special = SpecialRooms::of(draft);
        let is_repaired;
        (last, is_repaired) = match validator.worst_violation(draft, &special, 0).map(|violation| violation.error) {
            Some(AttemptError::Trap) => {
                (AttemptError::Trap, may_swap && open_ways_out(draft, rng, validator, special.boss))
            }
            Some(AttemptError::Progress) => (AttemptError::Progress, may_swap && open_way_to_glove(draft, rng)),
            Some(other) => return Err(other),
            None if !budget.fits(draft) => (AttemptError::RomSpace, budget.shrink(draft, rng)),
            None => match key_verdict(draft, validator) {
                KeyVerdict::Enough => return Ok(()),
                KeyVerdict::Short(shortage) => {
                    (AttemptError::Keys, may_swap && reduce_key_shortage(draft, rng, &shortage))
                }
                KeyVerdict::Unknown => return Err(AttemptError::Keys),
            },
        };
        if !is_repaired {
            break;
        }
    }
    Err(last)
}

/// For each drop that traps someone, clears the shortest way out for everyone who can take that drop.
fn open_ways_out(draft: &mut PalaceDraft<'_>, rng: &mut SeededRng, validator: &Validator, boss: RoomId) -> bool {
    let mut is_changed = false;
    for (id, link) in LinkId::enumerate(validator.graph.links()) {
        if link.falls && !validator.proof.stuck_after(id).is_never() {
            let falling_players = validator.proof.takes(id);
            let boss_is_exit = draft.spec.boss_is_way_out() && falling_players.implies(draft.needs(boss));
            let is_way_out = |room| room == draft.adjacency.entrance || room == boss && boss_is_exit;
            let Some(route) = draft.adjacency.reversed_route(link.to, is_way_out) else { return false };
            match clear_route(draft, rng, &route, falling_players) {
                Some(swaps) => is_changed |= swaps > 0,
                None => return false,
            }
        }
    }
    is_changed
}

fn open_way_to_glove(draft: &mut PalaceDraft<'_>, rng: &mut SeededRng) -> bool {
    let route =
        draft.adjacency.reversed_route(draft.adjacency.entrance, |room| draft.half(room).role == RoomRole::Item);
    let players = draft.spec.facts.item_reachable_with.map(|west| Requirement::all_of(west.0));
    route
        .zip(players)
        .and_then(|(route, players)| clear_route(draft, rng, &route, players))
        .is_some_and(|swaps| swaps > 0)
}

/// Swaps each room of a route that some of these players cannot pass. Returns the count, or `None` if a swap fails.
fn clear_route(
    draft: &mut PalaceDraft<'_>,
    rng: &mut SeededRng,
    route: &[RoomId],
    players: Requirement,
) -> Option<usize> {
    let mut swaps = 0;
    for &room in route {
        if !players.implies(draft.needs(room)) {
            draft.replace(rng, room, |piece| players.implies(piece.first().needs)).then_some(())?;
            swaps += 1;
        }
    }
    Some(swaps)
}

fn key_verdict(draft: &PalaceDraft<'_>, validator: &mut Validator) -> KeyVerdict {
    if !draft.spec.needs_enough_keys {
        return KeyVerdict::Enough;
    }
    let locked_room = |room| LockedRoom {
        locks: draft.piece(room).locks,
        // The Randomizer can have bosses leave something else, so only the original rooms count on their keys.
        has_boss_key: draft.spec.style.uses_original_rooms()
            && leaves_key(&draft.half(room).record, draft.piece(room).locks),
        needs: draft.needs(room),
        role: draft.half(room).role,
        other_half: draft[room].other_half,
    };
    let rooms: Vec<LockedRoom> = draft.adjacency.rooms().map(locked_room).collect();
    let (verdict, tried) = check_keys(&draft.adjacency, &rooms, draft.spec.number);
    validator.work += 4 * tried * rooms.len();
    verdict
}

/// Adds a key to a room that the player has passed, or removes a door that they have reached.
fn reduce_key_shortage(draft: &mut PalaceDraft<'_>, rng: &mut SeededRng, shortage: &KeyShortage) -> bool {
    let mut rooms: Vec<(RoomId, bool)> = shortage.passed.iter().map(|&room| (room, true)).collect();
    rooms.extend(shortage.locked.iter().map(|&room| (room, false)));
    rng.shuffle(&mut rooms);
    rooms.into_iter().any(|(room, is_passed)| {
        let old = draft.piece(room).locks;
        draft.replace(rng, room, |piece| {
            let new = piece.locks;
            if is_passed {
                new.doors <= old.doors && new.keys + old.doors > old.keys + new.doors
            } else {
                new.doors < old.doors
            }
        })
    })
}
