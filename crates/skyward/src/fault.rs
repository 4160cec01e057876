use std::path::Path;

use roomwright_core::{Error, UNREADABLE};

/// Why bytes cannot be read, and at which of them.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("at offset {offset:#x}: {message}")]
pub struct Fault {
    /// The offset in the bytes that were being read.
    pub offset: usize,
    /// What is wrong there.
    pub message: String,
}

impl Fault {
    #[cold]
    pub(crate) fn new(offset: usize, message: impl Into<String>) -> Self {
        Self { offset, message: message.into() }
    }

    pub(crate) fn in_file(self, path: &Path) -> Error {
        let remedy = "the file is damaged or of another kind; extract it from the game again";
        UNREADABLE.at_offset(path, self.offset, self.message).remedy(remedy).into()
    }
}
