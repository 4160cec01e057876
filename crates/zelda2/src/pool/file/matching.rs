//! Finds the same room in two versions of a pool.

use std::collections::{HashMap, VecDeque};

use super::Pool;
use crate::pool::model::Room;

/// What two records must share to count as the same room, most reliable first. Old pools have hundreds of unnamed
/// rooms.
const LIKENESSES: [fn(&Room) -> Option<String>; 6] = [
    |room| serde_json::to_string(room).ok(),
    |room| Some(room.name.clone()).filter(|name| !name.trim().is_empty()),
    |room| Some(format!("{:?}", (&room.sideview_data, &room.enemies, room.connections, room.is_great()))),
    |room| {
        room.name
            .is_empty()
            .then(|| format!("{:?}", (&room.sideview_data, &room.author, room.map, room.memory_address)))
    },
    |room| room.name.is_empty().then(|| format!("{:?}", (&room.enemies, room.connections, &room.author, room.map))),
    |room| room.name.is_empty().then(|| format!("{:?}", (&room.author, room.map, room.memory_address))),
];

/// For each room of `new`, the room of `old` that it was.
pub(crate) fn matches(old: &Pool, new: &Pool) -> Vec<Option<usize>> {
    let (mut was, mut taken) = (vec![None; new.rooms().len()], vec![false; old.rooms().len()]);
    for likeness in LIKENESSES {
        let mut waiting = HashMap::<String, VecDeque<usize>>::new();
        for index in (0..taken.len()).filter(|&index| !taken[index]) {
            likeness(&old.rooms()[index]).into_iter().for_each(|key| waiting.entry(key).or_default().push_back(index));
        }
        for (room, was) in new.rooms().iter().zip(&mut was).filter(|(_, was)| was.is_none()) {
            *was = likeness(room).and_then(|key| waiting.get_mut(&key)?.pop_front());
            was.iter().for_each(|&index| taken[index] = true);
        }
    }
    was
}
