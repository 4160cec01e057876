use std::{fmt, ops::Range};

use roomwright_core::words;

use super::MAX_WIDTH;

/// A set of a room's columns. It prints as "column 3" or "columns 3-6 and 9".
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Columns(pub u64);

impl Columns {
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn count(self) -> usize {
        self.0.count_ones() as usize
    }

    pub fn has(self, x: usize) -> bool {
        x < MAX_WIDTH && self.0 >> x & 1 == 1
    }

    pub fn first(self) -> Option<usize> {
        (!self.is_empty()).then(|| self.0.trailing_zeros() as usize)
    }

    pub fn within(self, range: Range<usize>) -> Self {
        Self(self.0 & Self::from(range).0)
    }

    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    /// Each run of neighbouring columns, from the left.
    pub fn runs(mut self) -> impl Iterator<Item = Range<usize>> {
        std::iter::from_fn(move || {
            let start = self.first()?;
            let run = start..start + (self.0 >> start).trailing_ones() as usize;
            self = self.without(run.clone().into());
            Some(run)
        })
    }
}

/// Columns past the widest room's are left out.
impl From<Range<usize>> for Columns {
    fn from(range: Range<usize>) -> Self {
        let from = |x: usize| u64::MAX.unbounded_shl(x.min(MAX_WIDTH) as u32);
        Self(from(range.start) & !from(range.end))
    }
}

/// Columns past the widest room's are left out.
impl FromIterator<usize> for Columns {
    fn from_iter<T: IntoIterator<Item = usize>>(columns: T) -> Self {
        Self(columns.into_iter().filter(|&x| x < MAX_WIDTH).fold(0, |set, x| set | 1 << x))
    }
}

impl fmt::Display for Columns {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let run = |run: Range<usize>| match run.len() {
            1 => run.start.to_string(),
            _ => format!("{}-{}", run.start, run.end - 1),
        };
        let noun = if self.count() == 1 { "column" } else { "columns" };
        write!(formatter, "{noun} {}", words::list(self.runs().map(run), "and"))
    }
}
