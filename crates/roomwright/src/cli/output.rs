//! Data goes to standard output, messages to standard error.

use std::{
    io::{self, BufWriter, StdoutLock, Write},
    path::Path,
};

use roomwright::{
    Error, Finding, Result,
    core::{report, words},
};

/// How a command that ran to its end went.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Outcome {
    Fine = 0,
    /// The input has errors, or what was asked does not hold.
    Failed = 1,
    /// One of several inputs could not be read.
    Unreadable = 2,
}

impl Outcome {
    pub fn fine_if(fine: bool) -> Self {
        if fine { Self::Fine } else { Self::Failed }
    }
}

/// Standard output, buffered, for the caller to flush.
pub fn stream() -> BufWriter<StdoutLock<'static>> {
    BufWriter::with_capacity(1 << 16, io::stdout().lock())
}

/// Writes data to standard output as it is.
pub fn data(write: impl FnOnce(&mut BufWriter<StdoutLock<'static>>) -> io::Result<()>) -> Result<()> {
    let mut out = stream();
    write(&mut out).and_then(|()| out.flush()).map_err(stdout_error)
}

/// Writes each value as a line of JSON.
pub fn json_lines<T: serde::Serialize>(values: impl IntoIterator<Item = T>) -> Result<()> {
    data(|out| values.into_iter().try_for_each(|value| report::write_json_line(out, &value)))
}

/// Writes text that may quote users' files.
pub fn text(text: &str) -> Result<()> {
    data(|out| out.write_all(words::printable(&text.replace("\r\n", "\n")).as_bytes()))
}

/// Writes text whose colours are ours, and drops them unless a terminal wants them.
pub fn coloured(text: &str) -> Result<()> {
    anstream::stdout().write_all(text.as_bytes()).map_err(stdout_error)
}

pub fn stdout_error(error: io::Error) -> Error {
    Error::io("write to", Path::new("standard output"))(error)
}

/// Tells the user something on standard error.
pub fn message(text: &str) {
    // With standard error gone there is nobody left to tell.
    let _ = writeln!(io::stderr(), "{}", words::printable(&with_flags(text)));
}

/// The library says "the option `name`", which the command line spells as a flag.
pub fn with_flags(message: &str) -> String {
    message.replace("the option `", "`--")
}

/// Spells the options in findings as flags.
pub fn findings_with_flags(findings: &[Finding]) -> Vec<Finding> {
    let mut findings = findings.to_vec();
    findings.iter_mut().flat_map(|finding| &mut finding.remedy).for_each(|remedy| *remedy = with_flags(remedy));
    findings
}

/// Shows an error, and returns the exit status.
pub fn report_error(error: &Error) -> u8 {
    match error {
        // The reader, such as `head`, has what it wanted.
        Error::Io { source, .. } if source.kind() == io::ErrorKind::BrokenPipe => return 0,
        Error::Unreadable(findings) => {
            let _ = write!(
                anstream::stderr(),
                "{}",
                report::to_terminal(&findings_with_flags(findings), report::Repeats::Grouped)
            );
        }
        other => message(&format!("error: {other}")),
    }
    error.exit_status()
}

/// A path as one word of a command that the user can paste.
pub fn shell_word(path: &std::path::Path) -> String {
    let text = path.display().to_string();
    let text = if text.starts_with('-') { format!("./{text}") } else { text };
    let is_plain =
        |letter: char| letter.is_alphanumeric() || "-_./:".contains(letter) || letter == std::path::MAIN_SEPARATOR;
    match text.chars().all(is_plain) {
        true => text,
        false if cfg!(windows) => format!("\"{text}\""),
        false => format!("'{}'", text.replace('\'', r"'\''")),
    }
}
