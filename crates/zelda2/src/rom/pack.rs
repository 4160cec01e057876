//! Packs layouts into ranges of different sizes. A layout cannot be split.

use std::{cmp::Reverse, ops::Range};

/// The game may read one byte past a layout. If that byte has this value or more, the game treats it as a command.
const MIN_MISREAD_BYTE: usize = 0xD0;

/// A range's last byte is kept for the zero that follows its last layout.
pub fn capacity(range: &Range<usize>) -> usize {
    range.len() - 1
}

/// A layout starts with its length, so a very long one needs a zero before it.
pub fn padding_before(length: usize) -> usize {
    usize::from(length >= MIN_MISREAD_BYTE)
}

/// For each range, the layouts that go in it, by their index in `lengths`. The error is how many bytes do not fit.
///
/// Each range, from the smallest up, gets the subset of the remaining layouts that fills it best.
pub fn pack(lengths: &[usize], ranges: &[Range<usize>]) -> Result<Vec<Vec<usize>>, usize> {
    let size = |layout: usize| lengths[layout] + padding_before(lengths[layout]);
    let mut waiting: Vec<usize> = (0..lengths.len()).collect();
    waiting.sort_by_key(|&layout| Reverse(lengths[layout]));
    let mut smallest_first: Vec<usize> = (0..ranges.len()).collect();
    smallest_first.sort_by_key(|&range| ranges[range].len());
    let mut packed = vec![Vec::new(); ranges.len()];
    for range in smallest_first {
        let room = capacity(&ranges[range]);
        if waiting.iter().map(|&layout| size(layout)).sum::<usize>() <= room {
            packed[range] = waiting;
            return Ok(packed);
        }
        // For each total, the last layout of the first choice that makes it.
        let mut last = vec![None; room + 1];
        for &layout in &waiting {
            for total in (size(layout)..=room).rev() {
                if last[total].is_none() && (total == size(layout) || last[total - size(layout)].is_some()) {
                    last[total] = Some(layout);
                }
            }
            if last[room].is_some() {
                break;
            }
        }
        let mut total = last.iter().rposition(Option::is_some).unwrap_or(0);
        while let Some(layout) = last[total] {
            packed[range].push(layout);
            total -= size(layout);
        }
        waiting.retain(|layout| !packed[range].contains(layout));
    }
    Err(waiting.into_iter().map(size).sum())
}
