use std::{
    fmt,
    path::{Path, PathBuf},
};

use serde::{Serialize, Serializer, ser::SerializeMap};

use crate::{Source, Span, Splice};

/// How much a finding matters. Only errors change the exit status.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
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
#[derive(Debug, PartialEq, Eq, Serialize)]
pub struct Check {
    /// A stable name in `CamelCase`, unique among all formats.
    pub code: &'static str,
    /// The severity of its findings, unless one says otherwise.
    pub severity: Severity,
    /// One sentence: what was found.
    pub summary: &'static str,
    /// Why it matters, and how to mend it.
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
    explanation: "Nothing else can be checked until this is mended. The finding gives the place, the cause and a \
        remedy. If the file is of another format than Roomwright took it for, name the format with --kind.",
};

impl Check {
    /// A finding about a span of a text file.
    pub fn at(&'static self, source: &Source, span: Span, message: impl Into<String>) -> Finding {
        Finding { place: Place::Text(source.clone(), span), ..self.in_file(source.path(), message) }
    }

    /// A finding about a byte of a binary file.
    pub fn at_offset(&'static self, file: &Path, offset: usize, message: impl Into<String>) -> Finding {
        Finding { place: Place::Offset(offset), ..self.in_file(file, message) }
    }

    /// A finding about a whole file or folder.
    pub fn in_file(&'static self, file: &Path, message: impl Into<String>) -> Finding {
        Finding {
            check: self,
            severity: self.severity,
            file: file.to_owned(),
            place: Place::WholeFile,
            subject: String::new(),
            message: message.into(),
            remedy: None,
            fix: None,
            suppressed: false,
            details: Vec::new(),
        }
    }
}

/// Where in its file a finding is.
#[derive(Clone, Debug)]
pub enum Place {
    /// Nowhere in particular.
    WholeFile,
    /// A span of text.
    Text(Source, Span),
    /// A byte.
    Offset(usize),
}

/// The one safe way to mend a finding.
#[derive(Clone, Debug)]
pub struct Fix {
    /// What it does, as a command: "rename the key to `tags`".
    pub title: String,
    /// The file that it changes, which need not be the finding's.
    pub source: Source,
    /// Its edits, made all together or not at all.
    pub splices: Vec<Splice>,
}

/// One thing that a check found. It serialises as a line of `check --json`.
#[derive(Clone, Debug)]
pub struct Finding {
    /// Its kind.
    pub check: &'static Check,
    /// How much it matters.
    pub severity: Severity,
    /// The file that it is in.
    pub file: PathBuf,
    /// Where in the file.
    pub place: Place,
    /// The name of the room or thing, or a cell as `x,y`.
    pub subject: String,
    /// What is wrong. It holds no line number or offset, so that `--against` knows the finding after it has moved.
    pub message: String,
    /// What to do about it.
    pub remedy: Option<String>,
    /// What `--fix` does about it.
    pub fix: Option<Fix>,
    /// Whether the file asks for it to be silenced.
    pub suppressed: bool,
    /// Further JSON fields of its format, such as `pool_index`.
    pub details: Vec<(&'static str, serde_json::Value)>,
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

    /// Departs from the check's usual severity.
    pub fn severity(self, severity: Severity) -> Self {
        Self { severity, ..self }
    }

    /// Offers a fix.
    pub fn fix(self, title: impl Into<String>, source: &Source, splices: impl IntoIterator<Item = Splice>) -> Self {
        let fix = Fix { title: title.into(), source: source.clone(), splices: splices.into_iter().collect() };
        Self { fix: Some(fix), ..self }
    }

    /// Adds a field to the JSON form.
    pub fn detail(mut self, name: &'static str, value: impl Into<serde_json::Value>) -> Self {
        self.details.push((name, value.into()));
        self
    }

    /// The check's code.
    pub fn code(&self) -> &'static str {
        self.check.code
    }

    /// The line counted from 1, for a finding in text.
    pub fn line(&self) -> Option<usize> {
        match &self.place {
            Place::Text(source, span) => Some(source.line_of(span.start)),
            _ => None,
        }
    }

    /// Whether it makes `check` fail.
    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error && !self.suppressed
    }

    /// The file with its line or offset, as editors and terminals link it.
    pub fn location(&self) -> String {
        let file = self.file.display();
        match &self.place {
            Place::WholeFile => file.to_string(),
            Place::Text(source, span) => format!("{file}:{}", source.line_of(span.start)),
            Place::Offset(offset) => format!("{file} at offset {offset:#x}"),
        }
    }

    /// The message, after its subject.
    pub fn headline(&self) -> String {
        if self.subject.is_empty() { self.message.clone() } else { format!("{}: {}", self.subject, self.message) }
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}: {}", self.location(), self.headline())?;
        self.remedy.iter().try_for_each(|remedy| write!(formatter, "; {remedy}"))
    }
}

impl Serialize for Finding {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("code", self.code())?;
        map.serialize_entry("severity", &self.severity)?;
        map.serialize_entry("file", &self.file.to_string_lossy())?;
        map.serialize_entry("subject", &self.subject)?;
        map.serialize_entry("message", &self.message)?;
        match &self.place {
            Place::WholeFile => {}
            Place::Text(source, span) => map.serialize_entry("line", &source.line_of(span.start))?,
            Place::Offset(offset) => map.serialize_entry("offset", offset)?,
        }
        for (name, value) in &self.details {
            map.serialize_entry(name, value)?;
        }
        if let Some(remedy) = &self.remedy {
            map.serialize_entry("remedy", remedy)?;
        }
        if let Some(fix) = &self.fix {
            map.serialize_entry("fix", &fix.title)?;
        }
        if self.suppressed {
            map.serialize_entry("suppressed", &true)?;
        }
        map.end()
    }
}
