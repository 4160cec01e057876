use std::path::Path;

use roomwright_core::{Error, UNREADABLE};

/// Why binary data cannot be parsed, and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("at offset {offset:#x}: {message}")]
pub struct ParseError {
    /// The offset in the bytes that were being parsed.
    pub offset: usize,
    /// What is wrong there.
    pub message: String,
}

/// Returns a [`ParseError`] with this offset and formatted message if the condition holds.
macro_rules! reject_if {
    ($condition:expr, $offset:expr, $($message:tt)+) => {
        if $condition {
            return Err(ParseError::new($offset, format!($($message)+)));
        }
    };
}
pub(crate) use reject_if;

impl ParseError {
    #[cold]
    pub(crate) fn new(offset: usize, message: impl Into<String>) -> Self {
        Self { offset, message: message.into() }
    }

    pub(crate) fn in_file(self, path: &Path) -> Error {
        let remedy = "the file is damaged or has another format; extract it from the game again";
        UNREADABLE.at_offset(path, self.offset, self.message).remedy(remedy).into()
    }
}
