//! `diff` and `merge`, which also serve as Git's drivers.

use std::path::{Path, PathBuf};

use clap::Args;
use roomwright::{
    Document, Error, Files, Result,
    core::{Difference, words},
};

use super::{
    open::{FormatFlags, Kind, Where},
    output::{self, Outcome},
    save::{Destination, Force, retrying},
};

/// Show how two files or folders differ, record by record
#[derive(Args)]
#[command(after_help = "Examples:\n  \
    roomwright diff old.json PalaceRooms.json --where author=Kim\n  \
    roomwright diff Stage Edited -o patches.yaml")]
pub struct Diff {
    /// The earlier version
    #[arg(required_unless_present = "git")]
    old: Option<PathBuf>,
    /// The later version
    #[arg(required_unless_present = "git")]
    new: Option<PathBuf>,
    #[command(flatten)]
    kind: Kind,
    #[command(flatten)]
    selection: Where,
    /// Print each difference as a JSON object
    #[arg(long)]
    json: bool,
    /// Write pictures of before and after or, for stages, a patch list
    #[arg(short, long)]
    out: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
    /// Exit with 1 if they differ
    #[arg(long)]
    exit_code: bool,
    /// Take the arguments that Git gives to a diff driver, instead of OLD and NEW. It must be the last flag
    #[arg(long, num_args = 1.., allow_hyphen_values = true, value_name = "ARGUMENT", conflicts_with_all = ["old", "out"])]
    git: Vec<PathBuf>,
}

impl Diff {
    pub fn run(self, flags: &FormatFlags) -> Result<Outcome> {
        let (Some(old), Some(new)) = (&self.old, &self.new) else { return self.run_for_git(flags) };
        let (old, new, filter) = (self.kind.open(old, flags)?, self.kind.open(new, flags)?, self.selection.filter());
        let differences = old.diff_where(&new, &filter)?;
        if let Some(out) = &self.out {
            self.force.save(old.diff_to(&new, &filter, out)?)?;
        }
        self.print(&differences)?;
        output::message(&words::count(differences.len(), "difference"));
        Ok(Outcome::fine_if(!self.exit_code || differences.is_empty()))
    }

    fn print(&self, differences: &[Difference]) -> Result<()> {
        if self.json {
            output::json_lines(differences)
        } else {
            output::text(&differences.iter().map(Difference::to_string).collect::<String>())
        }
    }

    /// Git gives the path, and then a file, a hash and a mode for each side. It gives the path alone during a conflict.
    fn run_for_git(&self, flags: &FormatFlags) -> Result<Outcome> {
        let is_absent = |file: &Path| file == Path::new("/dev/null");
        let heading = |note: &str| output::text(&format!("diff {}{note}\n", self.git[0].display()));
        match &self.git[1..] {
            [] => heading(": not merged yet")?,
            [old, ..] if is_absent(old) => heading(": new file")?,
            [_, _, _, new, ..] if is_absent(new) => heading(": deleted")?,
            [old, _, _, new, ..] => {
                let compare =
                    || self.kind.open(old, flags)?.diff_where(&self.kind.open(new, flags)?, &self.selection.filter());
                match compare() {
                    Ok(differences) if differences.is_empty() => heading(": no record differs")?,
                    Ok(differences) => heading("").and_then(|()| self.print(&differences))?,
                    // Git would stop at an error, and not show the other files.
                    Err(Error::Unreadable(_)) => heading(": one side cannot be parsed; use `git diff --no-ext-diff`")?,
                    Err(other) => return Err(other),
                }
            }
            _ => return Err(Error::usage("--git takes the seven arguments that Git gives to a diff driver")),
        }
        Ok(Outcome::Fine)
    }
}

/// Merge two versions of a room pool by room and field; exit with 1 if there is a conflict
#[derive(Args)]
#[command(after_help = "Example:\n  \
    roomwright merge base.json ours.json theirs.json -o merged.json")]
pub struct Merge {
    /// The version that both started from
    base: PathBuf,
    /// Your version, which gets the result and keeps its layout
    ours: PathBuf,
    /// The version to merge into yours
    theirs: PathBuf,
    #[command(flatten)]
    kind: Kind,
    /// Print each conflict as a JSON object
    #[arg(long, conflicts_with = "dry_run")]
    json: bool,
    #[command(flatten)]
    destination: Destination,
}

impl Merge {
    pub fn run(self, flags: &FormatFlags) -> Result<Outcome> {
        let conflicts = retrying(|| {
            let ours = self.kind.open(&self.ours, flags)?;
            // The base is empty if both sides added the file, so its format cannot be recognised.
            let open = |path: &Path| Document::open_in(Files::disk(), path, Some(ours.format()));
            let merged = ours.merge(&open(&self.base)?, &open(&self.theirs)?)?;
            self.destination.deliver(&ours, merged.changes).map(|()| merged.conflicts)
        })?;
        if self.json {
            output::json_lines(&conflicts)?;
        } else {
            conflicts
                .iter()
                .for_each(|one| output::message(&format!("conflict: {}", words::one_line(&one.to_string()))));
        }
        if !conflicts.is_empty() {
            let count = words::count(conflicts.len(), "conflict");
            output::message(&format!(
                "{count}. Both sides are in the file, between <<<<<<< and >>>>>>>; keep one of them."
            ));
        }
        Ok(Outcome::fine_if(conflicts.is_empty()))
    }
}
