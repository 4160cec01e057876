//! Looks up names as people type them.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

/// A name without its letter case, spaces, hyphens and underscores.
type Letters = SmallVec<[u8; 24]>;

fn letters(name: &str) -> Letters {
    let mut letters = Letters::from_slice(name.as_bytes());
    letters.retain(|byte| !matches!(byte, b' ' | b'-' | b'_'));
    letters.make_ascii_lowercase();
    letters
}

/// Whether two names differ at most in letter case, spaces, hyphens and underscores.
pub fn same_name(one: &str, other: &str) -> bool {
    letters(one) == letters(other)
}

/// Values by name, as [`same_name`] compares names. If a name is repeated, the first value counts.
pub(crate) struct ByName<T>(FxHashMap<Letters, T>);

impl<T: Copy> ByName<T> {
    pub fn new<'a>(entries: impl IntoIterator<Item = (T, &'a str)>) -> Self {
        let mut values = FxHashMap::default();
        entries.into_iter().for_each(|(value, name)| _ = values.entry(letters(name)).or_insert(value));
        Self(values)
    }

    pub fn get(&self, name: &str) -> Option<T> {
        self.0.get(&letters(name)).copied()
    }
}
