//! Data goes to standard output, messages to standard error.

use std::{
    io::{self, BufWriter, StdoutLock, Write},
    path::Path,
};

use roomwright::{
    Changes, Error, Result,
    core::{report, words},
};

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
    let _ = writeln!(io::stderr(), "{}", words::printable(text));
}

/// Commits the changes and says so.
pub fn save(changes: &Changes) -> Result<()> {
    const MOST_NAMED: usize = 4;
    changes.commit()?;
    let names = || changes.iter().map(|(path, _)| path.display());
    message(&match changes.len() {
        0 => "Nothing to change.".into(),
        1..=MOST_NAMED => format!("Wrote {}", words::list(names(), "and")),
        many => format!("Wrote {} and {} other files", words::list(names().take(1), "and"), many - 1),
    });
    Ok(())
}

/// Shows an error, and returns the exit status.
pub fn report_error(error: &Error) -> u8 {
    match error {
        // The reader, such as `head`, has what it wanted.
        Error::Io { source, .. } if source.kind() == io::ErrorKind::BrokenPipe => return 0,
        Error::Unreadable(findings) => {
            let _ = write!(anstream::stderr(), "{}", report::to_terminal(findings, report::Repeats::Grouped));
        }
        other => message(&format!("error: {other}")),
    }
    error.exit_status()
}
