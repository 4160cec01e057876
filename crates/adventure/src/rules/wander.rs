//! Where characters wander. This is the only randomness in the game, and `call` undoes it at no cost. So a route
//! that wins while characters stand still wins with every seed.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::{Event, State};
use crate::model::{CharacterId, DoorState, ExitId, RoomId, World};

/// The exits that a character may take from a room, ignoring doors: two-way exits inside its box, which no
/// rule can bar.
fn ways_open_to(world: &World, who: CharacterId, room: RoomId) -> impl Iterator<Item = ExitId> {
    world.exits_of(room).filter(move |&exit| {
        let to = &world[world[exit].to];
        let leads_back = |back: ExitId| world[back].to == room && world[back].link.is_none();
        world[who].range.is_some_and(|range| to.at.is_within(range) && world[room].at.is_within(range))
            && !world.indexes.changing_passages.contains(&world[exit].place)
            && world[exit].link.is_none()
            && !to.is_lethal
            && !world[room].is_lethal
            && world.exits_of(world[exit].to).any(leads_back)
    })
}

/// The rooms to which a character comes when called: those of its box that no locked door cuts off.
pub(crate) fn rooms_in_call_range(world: &World, state: &State, who: CharacterId) -> IndexSet<RoomId, FxBuildHasher> {
    let mut rooms = IndexSet::from_iter(state.character_room(who));
    let mut next = 0;
    while let Some(&room) = rooms.get_index(next) {
        let is_unlocked = |exit: &ExitId| world[*exit].door.is_none_or(|door| state.door(door) != DoorState::Locked);
        rooms.extend(ways_open_to(world, who, room).filter(is_unlocked).map(|exit| world[exit].to));
        next += 1;
    }
    rooms
}

/// Each character but `busy` takes a random open exit that stays in its box.
///
/// The choice is a hash of the seed and the turn, so that undoing and restoring repeat it, in any release.
pub(crate) fn wander(
    world: &World,
    state: &mut State,
    busy: Option<CharacterId>,
    [seed, turn]: [u64; 2],
    events: &mut Vec<Event>,
) {
    for who in world.character_ids().filter(|&who| Some(who) != busy && world[who].range.is_some()) {
        let Some(room) = state.character_room(who) else { continue };
        let is_open = |exit: &ExitId| world[*exit].door.is_none_or(|door| state.door(door) == DoorState::Open);
        let exits: Vec<ExitId> = ways_open_to(world, who, room).filter(is_open).collect();
        let roll = xxh3_64_with_seed([turn.to_le_bytes(), u64::from(who.0).to_le_bytes()].as_flattened(), seed);
        if let Some(choice) = roll.checked_rem(exits.len() as u64) {
            let exit = exits[choice as usize];
            state.characters[who.index()].room = Some(world[exit].to);
            events.push(Event::Wandered(who, exit));
        }
    }
}
