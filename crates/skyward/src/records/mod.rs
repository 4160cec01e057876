//! Entries as a table of records, for conditions, `list`, `set` and `diff`.

mod diff;
mod fields;
mod selection;
mod set;
mod table;

pub use selection::Selection;
pub(crate) use table::EntryTable;
