//! Makes a filled draft sound by swapping the few rooms that are in the way, which keeps its shape.

use roomwright_core::graph::{Abilities, Requirement};

use super::{
    dice::Dice,
    draft::Draft,
    judge::{Judge, Landmarks},
    purse::Purse,
    setback::Setback,
};
use crate::{
    game::facts::GLOVE_PALACE,
    palace::{KeyVerdict, LockedRoom, Node, Shortage, count_keys, leaves_key},
    pool::RoomRole,
};

/// Every swap makes a palace easier, so repairs cannot go round in circles; this only bounds hopeless ones.
const MAX_REPAIRS: usize = 64;

/// Repairs the draft until the proof finds nothing.
pub(super) fn make_sound(
    draft: &mut Draft<'_>,
    dice: &mut Dice,
    judge: &mut Judge,
    purse: &Purse,
) -> Result<(), Setback> {
    if let Some(&missing) = draft.brief.wanted.iter().find(|&&id| !draft.holds(id)) {
        return Err(Setback::LeftOut(missing));
    }
    let may_swap = !draft.brief.style.uses_original_rooms();
    let mut last = Setback::Trap;
    for _ in 0..MAX_REPAIRS {
        let landmarks = Landmarks::of(draft);
        let is_repaired;
        (last, is_repaired) = match judge.assess(draft, &landmarks, 0).map(|flaw| flaw.setback) {
            Some(Setback::Trap) => (Setback::Trap, may_swap && open_ways_out(draft, dice, judge, landmarks.boss)),
            Some(Setback::Progress) => (Setback::Progress, may_swap && open_way_to_glove(draft, dice)),
            Some(other) => return Err(other),
            None if !purse.affords(draft) => (Setback::RomSpace, purse.economise(draft, dice)),
            None => match key_verdict(draft, judge) {
                KeyVerdict::Enough => return Ok(()),
                KeyVerdict::Short(shortage) => (Setback::Keys, may_swap && ease_keys(draft, dice, &shortage)),
                KeyVerdict::Unknown => return Err(Setback::Keys),
            },
        };
        if !is_repaired {
            break;
        }
    }
    Err(last)
}

/// For each drop that traps someone, clears the shortest way out for everyone who can take that drop.
fn open_ways_out(draft: &mut Draft<'_>, dice: &mut Dice, judge: &Judge, boss: Node) -> bool {
    let mut is_changed = false;
    for (id, link) in judge.graph.links().iter().enumerate() {
        if link.falls && !judge.proof.stuck_after(id).is_never() {
            let fallers = judge.proof.takes(id);
            let boss_will_do = draft.brief.boss_is_way_out() && fallers.implies(draft.needs(boss));
            let is_way_out = |node| node == draft.wiring.entrance || node == boss && boss_will_do;
            let Some(way) = draft.wiring.way_back_from(link.to as Node, is_way_out) else { return false };
            match clear(draft, dice, &way, fallers) {
                Some(swaps) => is_changed |= swaps > 0,
                None => return false,
            }
        }
    }
    is_changed
}

fn open_way_to_glove(draft: &mut Draft<'_>, dice: &mut Dice) -> bool {
    let way = draft.wiring.way_back_from(draft.wiring.entrance, |node| draft.half(node).role == RoomRole::Item);
    let west: Abilities = GLOVE_PALACE.1;
    way.and_then(|way| clear(draft, dice, &way, Requirement::all_of(west))).is_some_and(|swaps| swaps > 0)
}

/// Swaps each room on a way that some of these players cannot pass. Gives the number swapped, unless one cannot be.
fn clear(draft: &mut Draft<'_>, dice: &mut Dice, way: &[Node], players: Requirement) -> Option<usize> {
    let mut swaps = 0;
    for &node in way {
        if !players.implies(draft.needs(node)) {
            draft.replace(dice, node, |piece| players.implies(piece.first().needs)).then_some(())?;
            swaps += 1;
        }
    }
    Some(swaps)
}

fn key_verdict(draft: &Draft<'_>, judge: &mut Judge) -> KeyVerdict {
    if !draft.brief.needs_enough_keys {
        return KeyVerdict::Enough;
    }
    let room = |node| LockedRoom {
        locks: draft.piece(node).locks,
        // The Randomizer can have bosses leave something else, so only the original rooms count on their keys.
        has_boss_key: draft.brief.style.uses_original_rooms()
            && leaves_key(&draft.half(node).record, draft.piece(node).locks),
        needs: draft.needs(node),
        role: draft.half(node).role,
        other_half: draft[node].other_half,
    };
    let rooms: Vec<LockedRoom> = draft.wiring.nodes().map(room).collect();
    let (verdict, tried) = count_keys(&draft.wiring, &rooms, draft.brief.number);
    judge.work += 4 * tried * rooms.len();
    verdict
}

/// Adds a key where the player has been, or takes away a door that they have met.
fn ease_keys(draft: &mut Draft<'_>, dice: &mut Dice, shortage: &Shortage) -> bool {
    let mut rooms: Vec<(Node, bool)> = shortage.passed.iter().map(|&room| (room as Node, true)).collect();
    rooms.extend(shortage.locked.iter().map(|&room| (room as Node, false)));
    dice.shuffle(&mut rooms);
    rooms.into_iter().any(|(node, is_passed)| {
        let old = draft.piece(node).locks;
        draft.replace(dice, node, |piece| {
            let new = piece.locks;
            if is_passed {
                new.doors <= old.doors && new.keys + old.doors > old.keys + new.doors
            } else {
                new.doors < old.doors
            }
        })
    })
}
