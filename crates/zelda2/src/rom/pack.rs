//! Packs blocks of bytes into ranges of different sizes. A block cannot be split.

use std::{cmp::Reverse, ops::Range};

/// Gives each block an offset, longest block first, in the first range that still has room. `None` if a block fits
/// nowhere.
pub fn pack(lengths: &[usize], ranges: &[Range<usize>]) -> Option<Vec<usize>> {
    let mut longest_first: Vec<usize> = (0..lengths.len()).collect();
    longest_first.sort_by_key(|&block| Reverse(lengths[block]));
    let (mut free, mut offsets) = (ranges.to_vec(), vec![0; lengths.len()]);
    for block in longest_first {
        let range = free.iter_mut().find(|range| range.len() >= lengths[block])?;
        offsets[block] = range.start;
        range.start += lengths[block];
    }
    Some(offsets)
}

/// A total that [`pack`] always fits, if no block is longer than `longest`.
///
/// When a block fits nowhere, each range has less than `longest` bytes left.
pub fn sure_capacity(ranges: &[Range<usize>], longest: usize) -> usize {
    ranges.iter().map(|range| range.len().saturating_sub(longest - 1)).sum::<usize>() + longest - 1
}

#[cfg(test)]
mod tests {
    use proptest::{collection::vec, prelude::*, test_runner::RngSeed};

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn blocks_within_the_sure_capacity_fit_and_do_not_overlap(
            sizes in vec(1..90_usize, 0..5),
            mut lengths in vec(1..=20_usize, 40),
        ) {
            let ranges: Vec<_> = (0..).step_by(100).zip([20].iter().chain(&sizes)).map(|(at, size)| at..at + size).collect();
            while lengths.iter().sum::<usize>() > sure_capacity(&ranges, 20) {
                lengths.pop();
            }
            let mut used = Vec::new();
            for (offset, length) in pack(&lengths, &ranges).unwrap().into_iter().zip(lengths) {
                for byte in offset..offset + length {
                    prop_assert!(!used.contains(&byte) && ranges.iter().any(|range| range.contains(&byte)));
                    used.push(byte);
                }
            }
        }
    }
}
