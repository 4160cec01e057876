//! Swaps rooms until each locked door has a key of its own on the way to it.
//!
//! This is a quick estimate, which takes a door to bar its whole room. It leaves the proof little to find.

use roomwright_core::graph::{Abilities, RoomId};
use smallvec::SmallVec;

use super::{draft::PalaceDraft, prepared_rooms::Piece, rng::SeededRng};
use crate::{palace::RoomSet, pool::RoomRole};

/// The chance, in percent, that an ordinary door without a key gets one, and is not removed.
const KEEPS_DOOR: usize = 40;
/// In how many rooms a key is tried for one door.
const TRIES_FOR_KEY: usize = 4;

/// The rooms that are open to the player after one more door.
#[derive(Clone, Copy, Default)]
struct Zone {
    /// The zone in front of that door.
    outer: Option<usize>,
    rooms: RoomSet,
    /// Its keys that no door has claimed.
    spare_keys: usize,
}

struct KeySupply {
    abilities: Abilities,
    zones: SmallVec<[Zone; 16]>,
    seen: RoomSet,
    /// The rooms with a door that has no key yet, each with the zone in front of it.
    doors: SmallVec<[(RoomId, usize); 16]>,
}

pub(super) fn supply_keys(draft: &mut PalaceDraft<'_>, rng: &mut SeededRng) {
    let (entrance, abilities) = (draft.adjacency.entrance, draft.spec.demands.before_item(draft.spec.facts));
    let zones = [Zone::default()].into_iter().collect();
    let mut supply = KeySupply { abilities, zones, seen: RoomSet::EMPTY.with(entrance), doors: SmallVec::new() };
    supply.explore(draft, entrance, 0);
    let mut next = 0;
    while let Some(&(room, outer)) = supply.doors.get(next) {
        next += 1;
        let has_door = |draft: &PalaceDraft<'_>| draft.piece(room).locks.doors > 0;
        // In a mirror palace, the door may have gone together with its twin.
        if has_door(draft) && !supply.claim_key(outer) {
            let prefers_key = draft.piece(room).role != RoomRole::Normal || rng.chance(KEEPS_DOOR);
            let _is_solved = prefers_key && supply.add_key(draft, rng, outer)
                || draft.replace(rng, room, |piece| piece.locks.doors == 0)
                || supply.add_key(draft, rng, outer);
        }
        if has_door(draft) {
            supply.zones.push(Zone { outer: Some(outer), ..Zone::default() });
        }
        let zone = if has_door(draft) { supply.zones.len() - 1 } else { outer };
        supply.explore(draft, room, zone);
    }
}

/// How many of a piece's keys a player with these abilities can pick up.
pub(super) fn usable_keys(piece: &Piece, abilities: Abilities) -> usize {
    if piece.locks.keys == 0 { 0 } else { piece.first().trips(false).keys_for(abilities) }
}

impl KeySupply {
    /// Adds a room to a zone, with every room that can be reached from it without a door.
    fn explore(&mut self, draft: &PalaceDraft<'_>, first: RoomId, zone: usize) {
        let mut waiting: SmallVec<[RoomId; 32]> = [first].into_iter().collect();
        while let Some(room) = waiting.pop() {
            self.zones[zone].rooms.insert(room);
            if !draft[room].is_second_half {
                self.zones[zone].spare_keys += usable_keys(draft.piece(room), self.abilities);
            }
            for (_, to) in draft.adjacency.links(room) {
                if !self.seen.contains(to) {
                    self.seen.insert(to);
                    // A boss leaves the key to its own door.
                    let piece = draft.piece(to);
                    if piece.locks.doors > 0 && !piece.has_boss {
                        self.doors.push((to, zone))
                    } else {
                        waiting.push(to)
                    }
                }
            }
        }
    }

    /// A zone, and each zone on the way to it.
    fn way_to(&self, zone: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(zone), |&zone| self.zones[zone].outer)
    }

    fn claim_key(&mut self, zone: usize) -> bool {
        let with_key = self.way_to(zone).find(|&zone| self.zones[zone].spare_keys > 0);
        with_key.inspect(|&zone| self.zones[zone].spare_keys -= 1).is_some()
    }

    /// Puts a key in a room on the way to a zone.
    fn add_key(&self, draft: &mut PalaceDraft<'_>, rng: &mut SeededRng, zone: usize) -> bool {
        let rooms = self.way_to(zone).fold(RoomSet::EMPTY, |rooms, zone| rooms | self.zones[zone].rooms);
        let is_bare = |&room: &RoomId| {
            draft.piece(room).role == RoomRole::Normal && draft.piece(room).locks == Default::default()
        };
        let mut bare: SmallVec<[RoomId; 32]> = rooms.iter().filter(is_bare).collect();
        (0..TRIES_FOR_KEY.min(bare.len())).any(|_| {
            let room = bare.swap_remove(rng.below(bare.len()));
            draft.replace(rng, room, |piece| piece.locks.doors == 0 && usable_keys(piece, self.abilities) > 0)
        })
    }
}
