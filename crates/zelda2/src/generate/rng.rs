use rand::{RngExt, SeedableRng, seq::SliceRandom};
use rand_pcg::Pcg64Mcg;
use roomwright_core::graph::RoomId;

use crate::palace::RoomSet;

/// The only source of randomness in a set. It generates only fixed-width integers, so a seed gives the same set on
/// every platform.
pub(super) struct SeededRng(Pcg64Mcg);

impl SeededRng {
    pub fn new(seed: u64) -> Self {
        Self(Pcg64Mcg::seed_from_u64(seed))
    }

    /// A number in `0..limit`. The limit must not be 0.
    #[inline]
    pub fn below(&mut self, limit: usize) -> usize {
        self.0.random_range(0..limit as u32) as usize
    }

    pub fn within(&mut self, range: std::ops::RangeInclusive<usize>) -> usize {
        range.start() + self.below(range.end() - range.start() + 1)
    }

    #[inline]
    pub fn chance(&mut self, percent: usize) -> bool {
        self.below(100) < percent
    }

    #[inline]
    pub fn one_of<T: Copy>(&mut self, items: &[T]) -> Option<T> {
        (!items.is_empty()).then(|| items[self.below(items.len())])
    }

    pub fn member(&mut self, rooms: RoomSet) -> Option<RoomId> {
        rooms.iter().nth(self.below(rooms.len().max(1)))
    }

    /// A random item that passes a test. It tests few items if most of them pass.
    #[inline]
    pub fn find<T: Copy>(&mut self, items: &[T], mut passes: impl FnMut(T) -> bool) -> Option<T> {
        const RANDOM_TRIES: usize = 4;
        for _ in 0..RANDOM_TRIES.min(items.len()) {
            let item = items[self.below(items.len())];
            if passes(item) {
                return Some(item);
            }
        }
        let (front, back) = items.split_at(self.below(items.len() + 1));
        back.iter().chain(front).copied().find(|&item| passes(item))
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        items.shuffle(&mut self.0);
    }
}
