use std::{
    borrow::Cow,
    fmt,
    path::{Path, PathBuf},
};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize, Serializer};
use serde_json::{Map, Value};

use crate::{Source, Span, Splice};

/// How much a finding matters. Only errors change the exit status.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    /// It breaks the game or loses data.
    Error,
    /// It probably does harm.
    Warning,
    /// It is worth knowing.
    Note,
}

impl fmt::Display for Severity {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(formatter)
    }
}

/// A kind of finding. `explain` and the manual's table of checks are made from these.
#[derive(Debug, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Check {
    /// A stable name in `CamelCase`, unique among all formats.
    pub code: &'static str,
    /// The severity of its findings, unless one says otherwise.
    pub severity: Severity,
    /// One sentence: what was found.
    pub summary: &'static str,
    /// Why it matters, and how to fix it.
    pub explanation: &'static str,
}

/// Declares checks, and lists them in the module's `CHECKS`.
///
/// ```
/// roomwright_core::checks! {
///     NO_EXIT = Error NoExit "A room has no exit."
///         "A player who enters it can never leave. Add an exit.";
/// }
/// assert_eq!(CHECKS[0].code, NO_EXIT.code);
/// ```
#[macro_export]
macro_rules! checks {
    ($($name:ident = $severity:ident $code:ident $summary:literal $explanation:literal;)*) => {
        $(pub(crate) static $name: $crate::Check = $crate::Check {
            code: stringify!($code),
            severity: $crate::Severity::$severity,
            summary: $summary,
            explanation: $explanation,
        };)*
        pub(crate) static CHECKS: &[&$crate::Check] = &[$(&$name),*];
    };
}

/// The check behind every error that stops a file from being read.
pub static UNREADABLE: Check = Check {
    code: "Unreadable",
    severity: Severity::Error,
    summary: "The file cannot be read as its format.",
    explanation: "Nothing else can be checked until this is fixed. The finding gives the location, the cause and a \
        remedy. If Roomwright recognised the wrong format, name the right format with the option `kind`.",
};

impl Check {
    /// A finding about a span of a text file.
    pub fn at(&'static self, source: &Source, span: Span, message: impl Into<String>) -> Finding {
        Finding { location: Location::Text(source.clone(), span), ..self.in_file(source.path(), message) }
    }

    /// A finding about a byte of a binary file.
    pub fn at_offset(&'static self, file: &Path, offset: usize, message: impl Into<String>) -> Finding {
        Finding { location: Location::Offset(offset), ..self.in_file(file, message) }
    }

    /// A finding about a whole file or folder.
    pub fn in_file(&'static self, file: &Path, message: impl Into<String>) -> Finding {
        Finding {
            code: self.code.into(),
            severity: self.severity,
            file: file.to_owned(),
            location: Location::WholeFile,
            subject: String::new(),
            message: message.into(),
            remedy: None,
            fix: None,
            suppressed: false,
            details: Map::new(),
        }
    }
}

/// Where in its file a finding is.
#[derive(Clone, Debug)]
pub enum Location {
    /// Nowhere in particular.
    WholeFile,
    /// A span of text.
    Text(Source, Span),
    /// A line, counted from 1. A deserialised finding has this instead of a span.
    Line(usize),
    /// A byte.
    Offset(usize),
}

/// The one safe way to fix a finding.
#[derive(Clone, Debug)]
pub struct Fix {
    /// What it does, as a command: "rename the key to `tags`".
    pub title: String,
    /// The file that it changes, which need not be the finding's.
    pub source: Source,
    /// Its edits, made all together or not at all. A deserialised fix has none.
    pub splices: Vec<Splice>,
    /// A new file that gets the fixed text, if `source` must stay as it is.
    pub copy_to: Option<PathBuf>,
}

/// One problem that a check found.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(from = "FindingJson<'static>")]
#[schemars(with = "FindingJson<'static>")]
pub struct Finding {
    code: Cow<'static, str>,
    /// How much it matters.
    pub severity: Severity,
    /// The file that it is in.
    pub file: PathBuf,
    /// Where in the file.
    pub location: Location,
    /// The name of the room or thing, or a cell as `x,y`.
    pub subject: String,
    /// What is wrong. It holds no line number or offset, so that the finding is recognised after it has moved.
    pub message: String,
    /// What to do about it.
    pub remedy: Option<String>,
    /// The automatic fix.
    pub fix: Option<Fix>,
    /// Whether the file asks for it to be silenced.
    pub suppressed: bool,
    /// Further JSON fields of its format, such as `pool_index`.
    pub details: Map<String, Value>,
}

impl Finding {
    /// Names the room or thing.
    pub fn subject(self, subject: impl Into<String>) -> Self {
        Self { subject: subject.into(), ..self }
    }

    /// Says what to do.
    pub fn remedy(self, remedy: impl Into<String>) -> Self {
        Self { remedy: Some(remedy.into()), ..self }
    }

    /// Overrides the check's usual severity.
    pub fn severity(self, severity: Severity) -> Self {
        Self { severity, ..self }
    }

    /// Offers a fix.
    pub fn fix(self, title: impl Into<String>, source: &Source, splices: impl IntoIterator<Item = Splice>) -> Self {
        let splices = splices.into_iter().collect();
        let fix = Fix { title: title.into(), source: source.clone(), splices, copy_to: None };
        Self { fix: Some(fix), ..self }
    }

    /// Adds a field to the JSON form.
    pub fn detail(mut self, name: &str, value: impl Into<Value>) -> Self {
        self.details.insert(name.into(), value.into());
        self
    }

    /// The check's code.
    pub fn code(&self) -> &str {
        &self.code
    }

    /// Whether this check found it.
    pub fn is(&self, check: &Check) -> bool {
        self.code == check.code
    }

    /// The line counted from 1, for a finding in text.
    pub fn line(&self) -> Option<usize> {
        match &self.location {
            Location::Text(source, span) => Some(source.line_of(span.start)),
            Location::Line(line) => Some(*line),
            _ => None,
        }
    }

    /// Whether it makes `check` fail.
    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error && !self.suppressed
    }

    /// The file with its line or offset, as editors and terminals link it.
    pub fn file_and_line(&self) -> String {
        let file = self.file.display();
        match (&self.location, self.line()) {
            (Location::Offset(offset), _) => format!("{file} at offset {offset:#x}"),
            (_, Some(line)) => format!("{file}:{line}"),
            (_, None) => file.to_string(),
        }
    }

    /// The message, after its subject.
    pub fn headline(&self) -> String {
        if self.subject.is_empty() { self.message.clone() } else { format!("{}: {}", self.subject, self.message) }
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}: {}", self.file_and_line(), self.headline())?;
        self.remedy.iter().try_for_each(|remedy| write!(formatter, "; {remedy}"))
    }
}

/// One problem that a check found.
#[derive(Serialize, Deserialize, JsonSchema)]
#[schemars(inline)]
struct FindingJson<'a> {
    code: Cow<'a, str>,
    severity: Severity,
    file: Cow<'a, str>,
    subject: Cow<'a, str>,
    message: Cow<'a, str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    offset: Option<usize>,
    #[serde(flatten)]
    details: Cow<'a, Map<String, Value>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    remedy: Option<Cow<'a, str>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    fix: Option<Cow<'a, str>>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    suppressed: bool,
}

impl Serialize for Finding {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let json = FindingJson {
            code: self.code().into(),
            severity: self.severity,
            file: self.file.to_string_lossy(),
            subject: Cow::from(&self.subject),
            message: Cow::from(&self.message),
            line: self.line(),
            offset: if let Location::Offset(offset) = self.location { Some(offset) } else { None },
            details: Cow::Borrowed(&self.details),
            remedy: self.remedy.as_ref().map(Cow::from),
            fix: self.fix.as_ref().map(|fix| Cow::from(&fix.title)),
            suppressed: self.suppressed,
        };
        json.serialize(serializer)
    }
}

impl From<FindingJson<'static>> for Finding {
    fn from(json: FindingJson<'static>) -> Self {
        let file = PathBuf::from(&*json.file);
        Self {
            code: json.code,
            severity: json.severity,
            location: json
                .line
                .map(Location::Line)
                .or(json.offset.map(Location::Offset))
                .unwrap_or(Location::WholeFile),
            subject: json.subject.into(),
            message: json.message.into(),
            remedy: json.remedy.map(String::from),
            fix: json.fix.map(|title| Fix {
                title: title.into(),
                source: Source::new(&file, ""),
                splices: Vec::new(),
                copy_to: None,
            }),
            suppressed: json.suppressed,
            details: json.details.into_owned(),
            file,
        }
    }
}
