//! Patch lists, as the Skyward Sword randomizer writes them.
//!
//! ```no_run
//! use roomwright_core::Files;
//! use roomwright_skyward::{Stages, patch::{Options, Patch, PatchList}};
//!
//! let files = Files::disk();
//! let list = PatchList::read(&files.text("patches.yaml".as_ref())?)?;
//! let outcome = Patch::new(&list, Options::all(true)).apply(&files, Stages::open(&files, "Stage")?)?;
//! match outcome.changes {
//!     Some(changes) => changes.commit()?,
//!     None => outcome.findings.iter().for_each(|finding| eprintln!("{finding}")),
//! }
//! # Ok::<(), roomwright_core::Error>(())
//! ```

mod carry;
mod condition;
mod file;
mod list;
mod resources;

use std::{
    collections::{BTreeMap, BTreeSet},
    path::PathBuf,
};

use carry::Carrier;
pub use condition::Options;
use file::Patcher;
pub use list::PatchList;
use list::{Action, Operation};
use roomwright_core::{Changes, Check, Error, Files, Finding, Result, Severity, words};

use crate::{Stages, game, world::storage};

pub(crate) static FAILED: Check = Check {
    code: "PatchFailed",
    severity: Severity::Error,
    summary: "An operation of a patch list cannot be applied as it is written.",
    explanation: "Its selection misses or finds another actor than `expect` states, it names a field that the entry \
        lacks, or the object would get a serial that is taken. Nothing is written until all of these are mended. If \
        the list was made for the other release, give that release's stages with --written-for.",
};

pub(crate) static NOT_APPLIED: Check = Check {
    code: "PatchNotApplied",
    severity: Severity::Warning,
    summary: "Part of a patch list is about something that the patched files do not hold.",
    explanation: "Start flags live in the game's code, `oarcadd` and `oarcdelete` need real archives, and a list may \
        cover more stages than were given. The rest is applied and written, unless --strict is given.",
};

pub(crate) static DOUBTFUL: Check = Check {
    code: "PatchDoubtful",
    severity: Severity::Warning,
    summary: "An operation of a patch list was applied, and may not do what was meant.",
    explanation: "A value was cut to its field's width, as the randomizer cuts it, or a carried operation overwrote a \
        field in which the two releases differ. Look at the result with `diff`. With --strict nothing is written. \
        An option's value that no condition tests for is a note, and so is an encoding or a letter case that the \
        randomizer itself would not read.",
};

#[derive(Debug)]
enum Problem {
    Failed(String),
    NotApplied(String),
    Doubtful(String),
    /// A carried operation selects this, which only the other release has.
    Missing(String),
}

/// A patch list and how to apply it.
#[derive(Debug)]
pub struct Patch<'a> {
    /// The operations.
    pub list: &'a PatchList,
    /// What settles their conditions.
    pub options: Options,
    /// The stages of the release that the list was written for, if that is another.
    pub written_for: Option<&'a Stages>,
    /// Whether an operation on something that only that release has is left out, instead of failing.
    pub skip_missing: bool,
    /// Files and folders in which `oarcadd` looks first.
    pub resources: Vec<PathBuf>,
    /// Whether a warning, too, stops everything from being written.
    pub strict: bool,
}

/// What came of a patch list.
#[derive(Debug)]
pub struct Outcome {
    /// The files to write; `None` if any finding is an error.
    pub changes: Option<Changes>,
    /// Each operation that failed, was not applied or is doubtful, in the list's order.
    pub findings: Vec<Finding>,
    /// How many operations were applied.
    pub applied: usize,
    /// How many were left out because their condition does not hold.
    pub skipped: usize,
}

impl<'a> Patch<'a> {
    /// A list for the release at hand.
    pub fn new(list: &'a PatchList, options: Options) -> Self {
        Self { list, options, written_for: None, skip_missing: false, resources: Vec::new(), strict: false }
    }

    /// Applies the list to the stages.
    pub fn apply(&self, files: &Files, mut stages: Stages) -> Result<Outcome> {
        let places = stages.places();
        let opened: BTreeSet<&String> = places.keys().map(|(stage, _)| stage).collect();
        let (present, absent): (Vec<_>, Vec<_>) =
            self.list.operations.iter().partition(|operation| opened.contains(&operation.stage.to_lowercase()));
        let mut operations = self.with_true_conditions(&present)?;
        operations.sort_by_key(|operation| operation.rank);
        let resources = resources::plan(files, &stages, &operations, &self.resources)?;
        let mut problems = resources.problems;

        let mut by_file = BTreeMap::<_, Vec<&Operation>>::new();
        for operation in operations.iter().filter(|operation| !matches!(operation.action, Action::Resource { .. })) {
            by_file.entry((operation.stage.to_lowercase(), operation.room)).or_default().push(operation);
        }
        let is_lone = stages.files.len() == 1;
        let other_release = self.written_for.map(|other| (other, other.places()));
        for (place, operations) in by_file {
            if !places.contains_key(&place) {
                let what = place.1.map_or("stage file".into(), |room| format!("room {room}"));
                let problem = if is_lone { Problem::NotApplied } else { Problem::Failed };
                problems.extend(
                    operations.iter().map(|&own| (own, problem(format!("{} has no {what}", stages.root.display())))),
                );
            }
            for &index in places.get(&place).into_iter().flatten() {
                let file = &mut stages.files[index];
                let other = other_release.as_ref().map(|(other, places)| Some(&other.files[places.get(&place)?[0]]));
                let found = match other.map(|other| other.map(|other| Carrier::new(other, file, &operations))) {
                    None => Patcher::run(file, &operations, None).problems,
                    Some(Some(Ok(carrier))) => Patcher::run(file, &operations, Some(&carrier)).problems,
                    Some(Some(Err(found))) => found,
                    Some(None) => vec![(0, Problem::Failed(format!("--written-for has no {file}")))],
                };
                problems.extend(found.into_iter().map(|(step, problem)| (operations[step], problem)));
            }
        }

        let undone = problems.iter().filter(|(_, problem)| !matches!(problem, Problem::Doubtful(_))).count();
        let applied = operations.len().saturating_sub(undone);
        let mut findings: Vec<Finding> =
            problems.into_iter().map(|(operation, problem)| self.finding(operation, problem)).collect();
        findings.extend(self.beyond_reach(&stages, &absent, present.is_empty()));
        findings.sort_by_key(Finding::line);
        if self.strict {
            findings = findings.into_iter().map(|finding| finding.severity(Severity::Error)).collect();
        }
        findings.extend(self.untested_values().chain(self.list.check()));
        let is_sound = !findings.iter().any(Finding::is_error);
        let changes = is_sound.then(|| storage::changes(files, &stages.files, &resources.changes)).transpose()?;
        Ok(Outcome { changes, findings, applied, skipped: present.len() - operations.len() })
    }

    fn with_true_conditions(&self, operations: &[&'a Operation]) -> Result<Vec<&'a Operation>> {
        let conditions = || self.list.operations.iter().filter_map(|operation| operation.condition.as_ref());
        let mut known: Vec<&str> = conditions().flat_map(|condition| condition.options()).collect();
        known.sort_unstable();
        known.dedup();
        // The list need not use every option of the randomizer, but a near miss is a slip.
        for name in self.options.values.keys().filter(|name| !known.iter().any(|own| own.eq_ignore_ascii_case(name))) {
            if let Some(meant) =
                words::closest(name, known.iter().copied()).filter(|meant| self.options.value(meant).is_none())
            {
                return Err(Error::Usage(format!(
                    "no condition of the list is about `{name}`; did you mean `{meant}`?"
                )));
            }
        }
        let (mut chosen, mut unsettled) = (Vec::new(), BTreeSet::new());
        for &operation in operations {
            let settled =
                operation.condition.as_ref().map_or(Ok(Some(true)), |condition| condition.settle(&self.options));
            match settled.map_err(Error::Usage)?.or(self.options.otherwise) {
                Some(holds) => chosen.extend(holds.then_some(operation)),
                None => unsettled.extend(operation.condition.iter().flat_map(|condition| condition.options())),
            }
        }
        unsettled.retain(|name| self.options.value(name).is_none());
        if unsettled.is_empty() {
            return Ok(chosen);
        }
        let names = words::list(unsettled, "and");
        Err(Error::Usage(format!(
            "the list has conditions on {names}; give each as --option NAME=VALUE, or add --conditions all or none"
        )))
    }

    /// A value that no condition names may be a real one, so it is only noted.
    fn untested_values(&self) -> impl Iterator<Item = Finding> {
        self.options.values.iter().filter_map(|(name, value)| {
            let conditions = self.list.operations.iter().filter_map(|operation| operation.condition.as_ref());
            let tested: BTreeSet<&str> = conditions.flat_map(|condition| condition.values_of(name)).collect();
            let is_untested = !tested.is_empty() && !tested.iter().any(|own| own.eq_ignore_ascii_case(value.trim()));
            let message = format!("no condition tests for `{value}`, only for {}", words::list(tested, "and"));
            let finding = DOUBTFUL.in_file(self.list.source.path(), message).subject(format!("--option {name}"));
            is_untested.then(|| finding.severity(Severity::Note))
        })
    }

    fn finding(&self, operation: &Operation, problem: Problem) -> Finding {
        let (check, message) = match problem {
            Problem::Failed(message) => (&FAILED, message),
            Problem::NotApplied(message) => (&NOT_APPLIED, message),
            Problem::Doubtful(message) => (&DOUBTFUL, message),
            Problem::Missing(what) if self.skip_missing || matches!(operation.action, Action::Delete(_)) => {
                (&NOT_APPLIED, format!("this release does not have {what}"))
            }
            Problem::Missing(what) => {
                (&FAILED, format!("this release does not have {what}; --skip-missing leaves the operation out"))
            }
        };
        let name = if operation.name.is_empty() { String::new() } else { format!(" \"{}\"", operation.name) };
        let finding = check.at(&self.list.source, operation.span.clone(), message);
        let finding = finding.subject(format!("{} {}{name}", operation.stage, operation.type_name()));
        finding.detail("stage", operation.stage.as_str()).detail("room", operation.room)
    }

    /// What the list asks of stages that are not there, and of things that are no stage.
    fn beyond_reach(&self, stages: &Stages, absent: &[&Operation], is_all: bool) -> Vec<Finding> {
        let (source, root) = (&self.list.source, stages.root.display());
        let of_stage = absent.chunk_by(|one, other| one.stage == other.stage).map(|operations| {
            let Operation { stage, span, .. } = operations[0];
            let message = format!("{root} does not hold this stage, which has {}", words::count(operations.len(), "operation"));
            let known = || stages.by_stage().map(|files| files[0].stage()).chain(game::stages());
            let finding = match game::region_of(stage) {
                _ if is_all && !stages.files[0].is_named => FAILED.at(source, span.clone(), message).remedy(
                    "a .bzs is known by its path; keep it in its folders, or name it like F000_r00.bzs or F000_stage.bzs",
                ),
                Some(_) if is_all => FAILED.at(source, span.clone(), message),
                Some(_) => NOT_APPLIED.at(source, span.clone(), message),
                None => FAILED.at(source, span.clone(), message).remedy(words::suggest(stage, known())),
            };
            finding.subject(stage).detail("stage", stage.as_str())
        });
        let global = self.list.global_keys.iter().map(|(name, span)| {
            NOT_APPLIED
                .at(source, span.clone(), "this is kept outside the stages' files")
                .subject(format!("global {name}"))
        });
        global.chain(of_stage).collect()
    }
}
