use std::{
    fmt::{self, Display},
    io,
    path::{Path, PathBuf},
};

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{
    finding::{Finding, UNREADABLE},
    source::InvalidText,
    words,
};

/// The result of anything that can end a verb.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a verb gave no result.
///
/// A message that is about an option calls it "the option `name`", since only the caller knows how it is spelled.
#[derive(Debug, thiserror::Error, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Error {
    /// The input could not be read. Each finding gives a location, a cause and a remedy.
    #[error("{}", .0.iter().map(Finding::to_string).collect::<Vec<_>>().join("\n"))]
    Unreadable(Vec<Finding>),
    /// The request is invalid.
    #[error(transparent)]
    Usage(#[from] UsageError),
    /// The input was read, and the request cannot be met.
    #[error(transparent)]
    Refused(#[from] Refusal),
    /// The operating system reported an error.
    #[error("cannot {action} {}: {source}", path.display())]
    Io {
        /// What was being attempted, such as "read".
        action: String,
        /// The file or folder.
        path: PathBuf,
        /// The system's reason. It is serialised as its message.
        #[serde(serialize_with = "write_io_error", deserialize_with = "read_io_error")]
        source: io::Error,
    },
    /// A change to several files failed after some were replaced.
    #[error("{cause}; these files were already changed: {}", words::list(changed.iter().map(|path| path.display()), "and"))]
    PartlyWritten {
        /// The files that hold their new content.
        changed: Vec<PathBuf>,
        /// What stopped the rest.
        cause: Box<Error>,
    },
}

/// What is wrong with a request.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message shows what its fields hold")]
pub enum UsageError {
    /// No field, table, operation or other named item has this name.
    #[error("unknown {what} `{name}`; {}", words::suggest(name, known.iter().map(String::as_str)))]
    UnknownName { what: String, name: String, known: Vec<String> },
    /// A value does not fit the type of a field, an option or an argument.
    #[error("invalid value `{value}` for `{name}`: {cause}")]
    InvalidValue { name: String, value: String, cause: String },
    /// The field can be listed, but not set.
    #[error("the field `{field}` is read-only")]
    ReadOnlyField { field: String },
    /// The edit would apply to every record, which is probably not intended.
    #[error("no {noun} is selected; select one with the option `where`")]
    SelectionRequired { noun: String },
    /// The edit applies to one record, and several are selected.
    #[error("this changes one {noun}, and {count} are selected; select one with the option `where`")]
    AmbiguousSelection { noun: String, count: usize },
    /// An operation got too few or too many arguments.
    #[error("wrong arguments; write `{usage}`, with quotes around an argument that has spaces")]
    WrongArguments { usage: String },
    /// The format does not have this verb.
    #[error("`{verb}` does not apply to {format}")]
    UnsupportedVerb { verb: String, format: String },
    /// A mistake that is particular to one format.
    #[error("{0}")]
    Other(String),
}

/// Why a valid request cannot be met.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message shows what its fields hold")]
pub enum Refusal {
    /// No record meets the conditions of an edit.
    #[error("{}", match conditions.as_slice() {
        [] => format!("there is no {noun} to change"),
        _ => format!("no {noun} has {}; `list` shows what there is", words::list(conditions, "and")),
    })]
    NothingSelected { noun: String, conditions: Vec<String> },
    /// An output would replace or remove files that a person made or changed.
    #[error(
        "this would replace or remove {}; choose another output path, or use the option `force`",
        some_paths(paths)
    )]
    WouldReplace { paths: Vec<PathBuf> },
    /// Another program changed these files after the edit read them.
    #[error("another program changed {} during the edit; try again", some_paths(paths))]
    ChangedSinceRead { paths: Vec<PathBuf> },
    /// These files are write-protected.
    #[error("cannot change read-only {}; remove the write protection first", some_paths(paths))]
    ReadOnly { paths: Vec<PathBuf> },
    /// An export and the file that it came from were both changed in the same places.
    #[error("{} was changed after the export, and these changes conflict:{}\nexport it again and repeat your changes, \
        or use the option `force` to keep the export's side", path.display(), lines(conflicts))]
    Conflicts { path: PathBuf, conflicts: Vec<Conflict> },
    /// A reason that is particular to one format.
    #[error("{0}")]
    Other(String),
}

/// A record or a field that two sides changed in different ways.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Conflict {
    /// The room, floor, object or file.
    pub subject: String,
    /// `None` if the conflict is about the whole subject.
    pub field: Option<String>,
    /// The value in the file that is being written; null if that side removed it.
    pub ours: Value,
    /// The value that was to be merged into that file; null if that side removed it.
    pub theirs: Value,
}

impl Display for Conflict {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let side = |value: &Value| if value.is_null() { "none".into() } else { value.to_string() };
        let field = self.field.as_ref().map(|field| format!(", {field}")).unwrap_or_default();
        write!(formatter, "{}{field}: {} against {}", self.subject, side(&self.ours), side(&self.theirs))
    }
}

/// A message names this many files or conflicts, and counts the rest.
const MOST_NAMED: usize = 8;

fn first_few<T: Display>(items: impl ExactSizeIterator<Item = T>) -> impl Iterator<Item = String> {
    let rest = (items.len() > MOST_NAMED).then(|| format!("{} more", items.len() - MOST_NAMED));
    items.take(MOST_NAMED).map(|item| item.to_string()).chain(rest)
}

fn some_paths(paths: &[PathBuf]) -> String {
    words::list(first_few(paths.iter().map(|path| path.display())), "and")
}

fn lines(conflicts: &[Conflict]) -> String {
    first_few(conflicts.iter()).map(|line| format!("\n  {}", words::one_line(&line))).collect()
}

fn write_io_error<S: serde::Serializer>(error: &io::Error, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(error)
}

fn read_io_error<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<io::Error, D::Error> {
    String::deserialize(deserializer).map(io::Error::other)
}

impl Error {
    /// See [`UsageError::Other`].
    pub fn usage(message: impl Into<String>) -> Self {
        UsageError::Other(message.into()).into()
    }

    /// See [`Refusal::Other`].
    pub fn refused(message: impl Into<String>) -> Self {
        Refusal::Other(message.into()).into()
    }

    /// See [`UsageError::UnknownName`].
    pub fn unknown_name(what: &str, name: &str, known: impl IntoIterator<Item: Into<String>>) -> Self {
        let known = known.into_iter().map(Into::into).collect();
        UsageError::UnknownName { what: what.into(), name: name.into(), known }.into()
    }

    /// See [`UsageError::InvalidValue`].
    pub fn invalid_value(name: &str, value: impl Display, cause: impl Display) -> Self {
        UsageError::InvalidValue { name: name.into(), value: value.to_string(), cause: cause.to_string() }.into()
    }

    /// See [`UsageError::SelectionRequired`].
    pub fn selection_required(noun: &str) -> Self {
        UsageError::SelectionRequired { noun: noun.into() }.into()
    }

    /// For `map_err`: names the file and what was being done to it.
    pub fn io(action: &'static str, path: &Path) -> impl FnOnce(io::Error) -> Self {
        move |source| Self::Io { action: action.into(), path: path.to_owned(), source }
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

impl From<InvalidText> for Error {
    fn from(InvalidText { source, span }: InvalidText) -> Self {
        UNREADABLE.at(&source, span, "this is not UTF-8 text").remedy("save the file as UTF-8").into()
    }
}
