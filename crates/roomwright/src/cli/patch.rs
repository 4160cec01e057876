use std::path::PathBuf;

use clap::{Args, ValueEnum};
use roomwright::{
    Document, Files, Result,
    core::{Assignment, Input, words},
    skyward::{
        StageFormat, StageOptions,
        patch::{self, Options, PatchList, Randomizer},
    },
};

use super::{
    output::{self, Outcome},
    save::Force,
};

/// Apply a Skyward Sword patch list; if any operation fails, write nothing
#[derive(Args)]
#[command(after_help = "Examples:\n  \
    roomwright patch Stage patches.yaml --conditions all -o Patched\n  \
    roomwright patch Stage patches.yaml --option open-grotto=true --dry-run")]
pub struct Patch {
    /// A .bzs, an .arc.LZ or a Stage folder
    path: PathBuf,
    /// The Wii randomizer's patches.yaml, the HD randomizer's stagepatches.yaml, or a list in the form of either
    patches: PathBuf,
    /// Where the patched copy of all of PATH goes
    #[arg(short, long, required_unless_present = "dry_run")]
    out: Option<PathBuf>,
    /// Show the change, and write nothing
    #[arg(long)]
    dry_run: bool,
    #[command(flatten)]
    force: Force,
    /// An option that `onlyif` conditions look at; a list has commas
    #[arg(long = "option", value_name = "NAME=VALUE")]
    options: Vec<Assignment>,
    /// Whether a condition holds if no --option decides it
    #[arg(long, ignore_case = true)]
    conditions: Option<Conditions>,
    /// Whose rules the list follows, if its content does not show that
    #[arg(long, value_name = "wii|hd")]
    randomizer: Option<Randomizer>,
    /// The stages of the release that the list was written for, if PATH is from another release
    #[arg(long, value_name = "DIR")]
    written_for: Option<PathBuf>,
    /// Skip and report the operations on objects that only that release has
    #[arg(long, requires = "written_for")]
    skip_missing: bool,
    /// An archive or folder in which `oarcadd` looks before PATH's own archives
    #[arg(long, value_name = "PATH")]
    oarcs: Vec<PathBuf>,
    /// Another table of actors' fields
    #[arg(long, value_name = "FILE")]
    actors: Vec<PathBuf>,
    /// Fail on whatever cannot be applied, or is doubtful
    #[arg(long)]
    strict: bool,
    /// Print one JSON object for each operation that failed, was not applied or is doubtful
    #[arg(long, conflicts_with = "dry_run")]
    json: bool,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Conditions {
    All,
    None,
}

impl Patch {
    pub fn run(self) -> Result<Outcome> {
        let (files, options) = (Files::disk(), StageOptions { actors: self.actors, ..Default::default() });
        let document =
            Document::open_in(files.clone(), &self.path, Some(&StageFormat))?.with_options(options.clone())?;
        let list = PatchList::read_for(&files.text(&self.patches)?, self.randomizer)?;
        let mut stages = document.input::<StageFormat>()?.model()?.clone();
        let open = |path| Input::<StageFormat>::new(&files, path).with_options(options).model().cloned();
        let mut written_for = self.written_for.map(open).transpose()?;
        written_for.iter_mut().for_each(|other| other.align_with(&mut stages));
        let options = Options {
            values: self.options.into_iter().map(|option| (option.field, option.value)).collect(),
            otherwise: self.conditions.map(|conditions| conditions == Conditions::All),
        };
        let patch = patch::Patch {
            list: &list,
            options,
            written_for: written_for.as_ref(),
            skip_missing: self.skip_missing,
            resources: self.oarcs,
            strict: self.strict,
        };
        let outcome = patch.apply(&files, stages)?;

        let (errors, warnings): (Vec<_>, Vec<_>) = outcome.findings.iter().partition(|finding| finding.is_error());
        if self.json {
            output::json_lines(&outcome.findings)?;
        } else {
            // After a failure, the many warnings would hide the errors.
            let shown = if errors.is_empty() { &warnings } else { &errors };
            let lines = shown.iter().map(|finding| format!("{}[{}]: {finding}", finding.severity, finding.code()));
            lines.for_each(|line| output::message(&words::one_line(&line)));
        }
        let Some(changes) = outcome.changes else {
            output::message(&format!("{}; nothing was written", words::count(errors.len(), "error")));
            return Ok(Outcome::Failed);
        };
        match self.out.filter(|_| !self.dry_run) {
            Some(out) => self.force.save(document.copy_with(&changes, &out)?)?,
            None => output::text(&document.preview(&changes))?,
        }
        output::message(&format!(
            "{} changed {}, by the {} randomizer's rules; {} left out by their conditions; {}",
            words::count(outcome.applied, "operation"),
            words::count(changes.len(), "file"),
            list.randomizer(),
            outcome.skipped,
            words::count(warnings.len(), "warning"),
        ));
        Ok(Outcome::Fine)
    }
}
