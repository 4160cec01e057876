//! What the engine needs from the place where it runs.

use roomwright_core::{Changes, Files, Result};

/// The two sets of files that are kept for a folder, outside it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Store {
    /// The unsaved edits.
    Draft,
    /// Stage files as they were before the studio first saved them.
    Originals,
}

impl Store {
    /// A word for it in a file's name or a key.
    pub fn name(self) -> &'static str {
        match self {
            Self::Draft => "draft",
            Self::Originals => "originals",
        }
    }
}

/// Where a studio's folder and its stores are: on the disk, or in a browser.
pub trait Host: Send {
    /// The folder as it is saved.
    fn files(&self) -> Files;
    /// Saves changes in the folder, by the rule of [`Changes::commit`].
    fn commit(&mut self, changes: &Changes) -> Result<()>;
    /// A store's bytes; `None` if it is empty.
    fn read(&self, store: Store) -> Result<Option<Vec<u8>>>;
    /// Replaces a store's bytes.
    fn write(&mut self, store: Store, bytes: Option<Vec<u8>>) -> Result<()>;
    /// The message, with its remedy, for a store that cannot be used. A `cause` is a phrase such as "is damaged".
    fn damaged_store(&self, cause: &str, store: Store) -> String;
}
