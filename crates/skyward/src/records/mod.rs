//! Entries as records, for `list` and `set`.

pub(crate) mod rows;
pub(crate) mod selection;
