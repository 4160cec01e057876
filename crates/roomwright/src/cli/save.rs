//! Writing a command's result to disk.

use std::path::PathBuf;

use clap::Args;
use roomwright::{
    Changes, Document, Error, Result,
    core::{Refusal, words},
};

use super::output;

/// How often an edit is tried while other programs keep changing its file.
const MAX_ATTEMPTS: usize = 100;

/// Commits the changes and says so.
pub fn save(changes: &Changes) -> Result<()> {
    const MOST_NAMED: usize = 4;
    changes.commit()?;
    let (written, removed): (Vec<_>, Vec<_>) = changes.iter().partition(|(_, change)| change.content.is_some());
    for (verb, files) in [("Wrote", written), ("Removed", removed)] {
        let names = || files.iter().map(|(path, _)| path.display());
        match files.len() {
            0 => {}
            1..=MOST_NAMED => output::message(&format!("{verb} {}", words::list(names(), "and"))),
            many => output::message(&format!("{verb} {} and {} other files", files[0].0.display(), many - 1)),
        }
    }
    if changes.is_empty() {
        output::message("Nothing to change.");
    }
    Ok(())
}

/// Runs a command that reads and then writes. If another program changed a file in between, it starts again.
pub fn retrying<T>(command: impl Fn() -> Result<T>) -> Result<T> {
    let is_stale = |result: &Result<T>| matches!(result, Err(Error::Refused(Refusal::ChangedSinceRead { .. })));
    (1..MAX_ATTEMPTS).map(|_| command()).find(|result| !is_stale(result)).unwrap_or_else(command)
}

#[derive(Args)]
pub struct Force {
    /// Let the output replace files that a person made or changed
    #[arg(long)]
    pub force: bool,
}

impl Force {
    pub fn apply(&self, changes: Changes) -> Changes {
        if self.force { changes.forced() } else { changes }
    }

    pub fn save(&self, changes: Changes) -> Result<()> {
        save(&self.apply(changes))
    }
}

/// Where an edit goes.
#[derive(Args)]
pub struct Destination {
    /// Write a changed copy here, and leave the original as it is
    #[arg(short, long)]
    out: Option<PathBuf>,
    /// Show the change, and write nothing
    #[arg(long)]
    dry_run: bool,
    #[command(flatten)]
    force: Force,
}

impl Destination {
    pub fn deliver(&self, document: &Document, changes: Changes) -> Result<()> {
        match &self.out {
            _ if self.dry_run => output::text(&document.preview(&changes)),
            Some(out) => self.force.save(document.copy_with(&changes, out)?),
            None => self.force.save(changes),
        }
    }
}
