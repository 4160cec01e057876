//! Finds the same room in two versions of a pool.

use std::collections::{HashMap, VecDeque};

use super::{Fingerprint, Pool};

/// What two records must share to count as the same room; `None` if this test does not apply to a room.
pub(crate) type Likeness = fn(&Fingerprint) -> Option<Vec<u32>>;

pub(crate) const SAME_FIELDS: Likeness = |room| Some(room.fields.into());
pub(crate) const SAME_NAME: Likeness = |room| (room.name() != 0).then(|| vec![room.name()]);

/// The most reliable test comes first. Old pools have hundreds of unnamed rooms.
pub(crate) const LIKENESSES: [Likeness; 8] = [
    SAME_FIELDS,
    |room| (room.name() != 0).then(|| room.of_keys(&["name", "sideviewData"])),
    |room| Some(room.content().into()),
    SAME_NAME,
    |room| Some(room.of_keys(&["sideviewData", "enemies", "connections", "palaceNumber"])),
    |room| (room.name() == 0).then(|| room.of_keys(&["sideviewData", "author", "map", "memoryAddress"])),
    |room| (room.name() == 0).then(|| room.of_keys(&["enemies", "connections", "author", "map"])),
    |room| (room.name() == 0).then(|| room.of_keys(&["author", "map", "memoryAddress"])),
];

/// For each room of `new`, its index in `old`.
pub(crate) fn match_rooms(old: &[Fingerprint], new: &[Fingerprint], likenesses: &[Likeness]) -> Vec<Option<usize>> {
    let (mut was, mut is_taken) = (vec![None; new.len()], vec![false; old.len()]);
    for likeness in likenesses {
        let mut waiting = HashMap::<Vec<u32>, VecDeque<usize>>::new();
        for index in (0..old.len()).filter(|&index| !is_taken[index]) {
            likeness(&old[index]).into_iter().for_each(|key| waiting.entry(key).or_default().push_back(index));
        }
        for (room, was) in new.iter().zip(&mut was).filter(|(_, was)| was.is_none()) {
            *was = likeness(room).and_then(|key| waiting.get_mut(&key)?.pop_front());
            was.iter().for_each(|&index| is_taken[index] = true);
        }
    }
    was
}

/// For each room of `new`, its index in `old`.
pub(crate) fn matches(old: &Pool, new: &Pool) -> Vec<Option<usize>> {
    let fingerprints = |pool: &Pool| Vec::from_iter(pool.rooms().iter().map(|room| Fingerprint::of_room(room)));
    let (old, new) = rayon::join(|| fingerprints(old), || fingerprints(new));
    match_rooms(&old, &new, &LIKENESSES)
}
