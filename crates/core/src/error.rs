use std::{io, path::Path, path::PathBuf};

use crate::Finding;

/// The result of anything that can end a verb.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a verb gave no result.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The input could not be read. Each finding gives a place, a cause and a remedy.
    #[error("{}", .0.iter().map(Finding::to_string).collect::<Vec<_>>().join("\n"))]
    Unreadable(Vec<Finding>),
    /// The request makes no sense, whatever the input.
    #[error("{0}")]
    Usage(String),
    /// The input was read, and the request cannot be met.
    #[error("{0}")]
    Refused(String),
    /// The operating system refused.
    #[error("cannot {action} {}: {source}", path.display())]
    Io {
        /// What was being attempted, such as "read".
        action: &'static str,
        /// The file or folder.
        path: PathBuf,
        /// The system's reason.
        source: io::Error,
    },
    /// A change to several files failed after some were replaced.
    #[error("{cause}; these files were already changed: {}",
        changed.iter().map(|path| path.display().to_string()).collect::<Vec<_>>().join(", "))]
    PartlyWritten {
        /// The files that hold their new content.
        changed: Vec<PathBuf>,
        /// What stopped the rest.
        cause: Box<Error>,
    },
}

impl Error {
    /// For `map_err`: names the file and what was being done to it.
    pub fn io(action: &'static str, path: &Path) -> impl FnOnce(io::Error) -> Self {
        move |source| Self::Io { action, path: path.to_owned(), source }
    }

    /// Adds the files or folders that were changed before this went wrong, if there are any.
    pub fn after_changing(self, paths: impl IntoIterator<Item = PathBuf>) -> Self {
        let (mut changed, cause) = match self {
            Self::PartlyWritten { changed, cause } => (changed, cause),
            other => (Vec::new(), other.into()),
        };
        changed.extend(paths);
        changed.sort();
        if changed.is_empty() { *cause } else { Self::PartlyWritten { changed, cause } }
    }

    /// The process's exit status: 1 when a request cannot be met, otherwise 2.
    pub fn exit_status(&self) -> u8 {
        match self {
            Self::Refused(_) => 1,
            Self::PartlyWritten { cause, .. } => cause.exit_status(),
            _ => 2,
        }
    }
}

impl From<Finding> for Error {
    fn from(finding: Finding) -> Self {
        Self::Unreadable(vec![finding])
    }
}
