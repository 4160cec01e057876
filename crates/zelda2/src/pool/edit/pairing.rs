//! Pairs the rooms of two pools that come from the same base, and orders the result.

use roomwright_core::Result;

use super::three_way::{RoomVersions, ThreeWay};
use crate::pool::file::{
    Fingerprint, Pool,
    matching::{LIKENESSES, SAME_FIELDS, SAME_NAME, match_rooms},
};

/// One side of a merge.
pub(super) struct MergeSide<'a> {
    pool: &'a Pool,
    fingerprints: Vec<Fingerprint>,
    /// For each room, its index in the base.
    pub in_base: Vec<Option<usize>>,
}

impl<'a> MergeSide<'a> {
    pub fn new(base: &[Fingerprint], pool: &'a Pool) -> Result<Self> {
        let fingerprints = pool.fingerprints()?;
        Ok(Self { pool, in_base: match_rooms(base, &fingerprints, &LIKENESSES), fingerprints })
    }

    /// The indices and fingerprints of the rooms that it added.
    fn added(&self) -> (Vec<usize>, Vec<Fingerprint>) {
        let added = (0..self.in_base.len()).filter(|&index| self.in_base[index].is_none());
        added.map(|index| (index, self.fingerprints[index].clone())).unzip()
    }

    /// For each room, whether it was moved: whether it is outside a longest run that has the base's order.
    fn moved(&self) -> Vec<bool> {
        // For each length, the room that ends the run of that length with the lowest index in the base.
        let (mut ends, mut previous) = (Vec::<usize>::new(), vec![None; self.in_base.len()]);
        for (index, in_base) in self.in_base.iter().enumerate().filter(|(_, in_base)| in_base.is_some()) {
            let length = ends.partition_point(|&end| self.in_base[end] < *in_base);
            previous[index] = ends[..length].last().copied();
            ends.splice(length..ends.len().min(length + 1), [index]);
        }
        let mut is_moved: Vec<bool> = self.in_base.iter().map(Option::is_some).collect();
        std::iter::successors(ends.last().copied(), |&index| previous[index]).for_each(|index| is_moved[index] = false);
        is_moved
    }
}

/// Merges two whole pools. Our order stays, except that each room which they added or moved follows its predecessor.
pub(super) fn merge_pools<'a>(
    base: &'a [Fingerprint],
    ours: &MergeSide<'a>,
    theirs: &MergeSide<'a>,
) -> Result<ThreeWay<'a>> {
    let mut ours_of_base = vec![None; base.len()];
    ours.in_base
        .iter()
        .zip(0..)
        .for_each(|(in_base, index)| in_base.iter().for_each(|&at| ours_of_base[at] = Some(index)));
    let mut partners: Vec<Option<usize>> = theirs.in_base.iter().map(|&in_base| ours_of_base[in_base?]).collect();
    let ((our_added, our_prints), (their_added, their_prints)) = (ours.added(), theirs.added());
    for (index, same) in their_added.into_iter().zip(match_rooms(&our_prints, &their_prints, &[SAME_FIELDS, SAME_NAME]))
    {
        partners[index] = same.map(|at| our_added[at]);
    }

    // Each room has a sort key: the index of one of our rooms, and whether it is that room or goes before it.
    let of_ours = |index: usize| RoomVersions {
        base: ours.in_base[index].map(|at| &base[at]),
        ours: Some(index),
        ..RoomVersions::default()
    };
    let mut rooms: Vec<_> = (0..ours.in_base.len()).map(|index| ((index, true, 0), of_ours(index))).collect();
    let (we_moved, they_moved, mut next) = (ours.moved(), theirs.moved(), 0);
    for (index, &partner) in partners.iter().enumerate() {
        // What we added at the same position comes first, so that our rooms keep their indices.
        let mut key = || {
            next += ours.in_base[next..].iter().take_while(|in_base| in_base.is_none()).count();
            (next, false, index)
        };
        let versions = RoomVersions {
            base: theirs.in_base[index].map(|at| &base[at]),
            ours: partner,
            theirs: Some(index),
            is_moved: false,
        };
        match partner {
            None => rooms.push((key(), versions)),
            Some(own) if they_moved[index] && !we_moved[own] => {
                rooms[own] = (key(), RoomVersions { is_moved: true, ..versions })
            }
            Some(own) => (rooms[own].1, next) = (versions, own + 1),
        }
    }
    rooms.sort_by_key(|(key, _)| *key);

    let mut merge = ThreeWay::new(ours.pool, theirs.pool, rooms.into_iter().map(|(_, versions)| versions).collect())?;
    let have_we_changed = ours.fingerprints != base;
    merge.refuse_broken_rooms(|_| have_we_changed)?;
    Ok(merge)
}
