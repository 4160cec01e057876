//! Patch lists, as the two Skyward Sword randomizers write them.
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

mod apply_file;
mod condition;
mod condition_syntax;
mod from_diff;
mod list;
mod operation;
mod other_release;
mod parse_operation;
pub(crate) mod problem;
mod randomizer;
mod resources;
pub(crate) mod start_flags;

use std::{
    collections::{BTreeMap, BTreeSet},
    path::PathBuf,
    sync::Arc,
};

pub use condition::Options;
pub use list::PatchList;
pub use randomizer::Randomizer;

use roomwright_core::{Changes, Error, Files, Finding, Result, Severity, words};
use rustc_hash::FxHashSet;

use crate::{
    file::storage,
    model::{Stages, game, literals::parse_boolean},
    patch::{
        apply_file::{Patcher, map_releases},
        condition::{OnlyIf, is_same_value},
        operation::{PatchAction, PatchOperation, WrittenOperation},
        problem::{DOUBTFUL, FAILED, NOT_APPLIED, PatchProblem},
    },
};

/// A patch list and how to apply it.
#[derive(Debug)]
pub struct Patch<'a> {
    /// The operations.
    pub list: &'a PatchList,
    /// The options that decide the operations' conditions.
    pub options: Options,
    /// The stages of the release that the list was written for, if that is a different release.
    pub written_for: Option<&'a Stages>,
    /// Whether to skip an operation on an entry that only that release has. Otherwise the operation fails.
    pub skip_missing: bool,
    /// Files and folders in which `oarcadd` looks first.
    pub resources: Vec<PathBuf>,
    /// Whether warnings count as errors, so that nothing is written.
    pub strict: bool,
}

/// The result of applying a patch list.
#[derive(Debug)]
pub struct PatchOutcome {
    /// The files to write; `None` if any finding is an error.
    pub changes: Option<Changes>,
    /// Each operation that failed, was not applied or is doubtful, in the list's order.
    pub findings: Vec<Finding>,
    /// How many operations were applied.
    pub applied: usize,
    /// How many operations were skipped because their condition does not hold.
    pub skipped: usize,
}

/// How many written operations these steps, in written order, belong to.
fn count_written(steps: &[&PatchOperation]) -> usize {
    steps.chunk_by(|one, other| one.is_with(other)).count()
}

impl<'a> Patch<'a> {
    /// Prepares a list that was written for the release that it will be applied to.
    pub fn new(list: &'a PatchList, options: Options) -> Self {
        Self { list, options, written_for: None, skip_missing: false, resources: Vec::new(), strict: false }
    }

    /// Applies the list to the stages.
    pub fn apply(&self, files: &Files, mut stages: Stages) -> Result<PatchOutcome> {
        let places = stages.places();
        let opened: BTreeSet<&String> = places.keys().map(|(stage, _)| stage).collect();
        let (present, absent): (Vec<_>, Vec<_>) =
            self.list.operations.iter().partition(|operation| opened.contains(&operation.written.stage.to_lowercase()));
        let mut operations = self.with_true_conditions(&present)?;
        let (chosen, is_hd) = (count_written(&operations), self.list.randomizer() == Randomizer::Hd);
        let doubts = operations.chunk_by(|one, other| one.is_with(other)).flat_map(|steps| {
            steps[0].written.doubts.iter().map(|&doubt| (steps[0], PatchProblem::Doubtful(doubt.into())))
        });
        let mut problems: Vec<_> = doubts.collect();
        if !is_hd {
            operations.sort_by_key(|operation| operation.written.rank);
        }
        let resources = resources::plan(files, &stages, &operations, &self.resources)?;
        problems.extend(resources.problems);

        let mut by_file = BTreeMap::<_, Vec<&PatchOperation>>::new();
        for &operation in &operations {
            let WrittenOperation { stage, room, .. } = &*operation.written;
            match operation.action {
                PatchAction::Resource { .. } => {}
                PatchAction::Dropped(reason) => {
                    let message = format!("the operation is skipped, as the HD randomizer skips it, because {reason}");
                    problems.push((operation, PatchProblem::NotApplied(message)));
                }
                _ => by_file.entry((stage.to_lowercase(), *room)).or_default().push(operation),
            }
        }
        let is_single_file = stages.files.len() == 1;
        let other_release = self.written_for.map(|other| (other, other.places()));
        for (place, operations) in by_file {
            if !places.contains_key(&place) {
                let what = place.1.map_or("stage file".into(), |room| format!("room {room}"));
                let problem = if is_single_file || is_hd { PatchProblem::NotApplied } else { PatchProblem::Failed };
                let message = format!("{} has no {what}", stages.root.display());
                let written = operations.chunk_by(|one, other| one.is_with(other));
                problems.extend(written.map(|steps| (steps[0], problem(message.clone()))));
            }
            for &index in places.get(&place).into_iter().flatten() {
                let file = &mut stages.files[index];
                let other = other_release.as_ref().map(|(other, places)| Some(&other.files[places.get(&place)?[0]]));
                let found = match other.map(|other| other.map(|other| map_releases(other, file, &operations))) {
                    None => Patcher::run(file, &operations, None).problems,
                    Some(Some(Ok(releases))) => Patcher::run(file, &operations, Some(&releases)).problems,
                    Some(Some(Err(found))) => found,
                    Some(None) => vec![(0, PatchProblem::Failed(format!("the other release has no {file}")))],
                };
                problems.extend(found.into_iter().map(|(step, problem)| (operations[step], problem)));
            }
        }

        // A wrong range of ids fails at every step, and its first failure says enough.
        let mut failed = FxHashSet::default();
        problems.retain(|(step, problem)| {
            !matches!(problem, PatchProblem::Failed(_)) || failed.insert(Arc::as_ptr(&step.written))
        });
        let undone = problems
            .iter()
            .filter(|(_, problem)| !matches!(problem, PatchProblem::Doubtful(_) | PatchProblem::Clash(_)));
        let applied = chosen - undone.map(|(step, _)| Arc::as_ptr(&step.written)).collect::<FxHashSet<_>>().len();
        let mut findings: Vec<Finding> =
            problems.into_iter().map(|(operation, problem)| self.finding(operation, problem)).collect();
        findings.extend(self.unapplied_parts(&stages, &absent, present.is_empty()));
        findings.sort_by_key(Finding::line);
        if self.strict {
            findings = findings.into_iter().map(|finding| finding.severity(Severity::Error)).collect();
        }
        findings.extend(self.untested_values().chain(self.list.check()));
        let is_ok = !findings.iter().any(Finding::is_error);
        let changes = is_ok.then(|| storage::changes(files, &stages.files, &resources.changes)).transpose()?;
        Ok(PatchOutcome { changes, findings, applied, skipped: count_written(&present) - chosen })
    }

    fn with_true_conditions(&self, operations: &[&'a PatchOperation]) -> Result<Vec<&'a PatchOperation>> {
        let known: BTreeSet<&str> = self.tests().map(|(name, _)| name).collect();
        // The list need not use every option of the randomizer, but a very similar name is probably a typo.
        for name in self.options.values.keys().filter(|name| !known.iter().any(|own| own.eq_ignore_ascii_case(name))) {
            if words::closest(name, known.iter().copied()).is_some_and(|meant| self.options.value(meant).is_none()) {
                return Err(Error::unknown_name("randomizer option", name, known));
            }
        }
        let (mut chosen, mut undecided) = (Vec::new(), BTreeSet::new());
        for steps in operations.chunk_by(|one, other| one.is_with(other)) {
            let condition = &steps[0].written.condition;
            let outcome = condition.as_ref().map_or(Ok(Some(true)), |condition| condition.evaluate(&self.options));
            match outcome.map_err(Error::usage)?.or(self.options.otherwise) {
                Some(holds) => chosen.extend(steps.iter().filter(|_| holds)),
                None => undecided.extend(condition.iter().flat_map(OnlyIf::tests).map(|(name, _)| name)),
            }
        }
        undecided.retain(|name| self.options.value(name).is_none());
        if undecided.is_empty() {
            return Ok(chosen);
        }
        let names = words::list(undecided, "and");
        let remedy = "give each a value with the option `option`, or set the option `conditions` to `all` or `none`";
        Err(Error::usage(format!("the list has conditions on {names}; {remedy}")))
    }

    fn tests(&self) -> impl Iterator<Item = (&str, Option<&str>)> {
        let written = self.list.operations.chunk_by(PatchOperation::is_with);
        written.flat_map(|steps| &steps[0].written.condition).flat_map(OnlyIf::tests)
    }

    /// A value that no condition names may still be valid, so it is only a note.
    fn untested_values(&self) -> impl Iterator<Item = Finding> {
        self.options.values.iter().filter_map(|(name, value)| {
            let tests = self.tests().filter(|(option, _)| option.eq_ignore_ascii_case(name));
            let tested: BTreeSet<&str> = tests.filter_map(|(_, operand)| operand).collect();
            // A switch that the list tests for `on` may well be `off`.
            let is_switch = |own: &str| ["on", "off"].contains(&own) && parse_boolean(value).is_ok();
            let is_untested =
                !tested.is_empty() && !tested.iter().any(|own| is_same_value(value, own) || is_switch(own));
            let message = format!("no condition tests for `{value}`, only for {}", words::list(tested, "and"));
            let finding = DOUBTFUL.in_file(self.list.source.path(), message).subject(name);
            is_untested.then(|| finding.severity(Severity::Note))
        })
    }

    fn finding(&self, operation: &PatchOperation, problem: PatchProblem) -> Finding {
        let (check, message) = match problem {
            PatchProblem::Failed(message) => (&FAILED, message),
            PatchProblem::NotApplied(message) => (&NOT_APPLIED, message),
            PatchProblem::Doubtful(message) => (&DOUBTFUL, message),
            // The HD randomizer's own list gives some objects a serial that is taken.
            PatchProblem::Clash(message) if self.list.randomizer() == Randomizer::Hd => (&DOUBTFUL, message),
            PatchProblem::Clash(message) => (&FAILED, format!("{message}; add `serial: unused` to the operation")),
            PatchProblem::Missing(what) if self.skip_missing || matches!(operation.action, PatchAction::Delete(_)) => {
                (&NOT_APPLIED, format!("this release does not have {what}"))
            }
            PatchProblem::Missing(what) => {
                (&FAILED, format!("this release does not have {what}; the option `skip-missing` skips it"))
            }
        };
        let operation = &operation.written;
        let name = if operation.name.is_empty() { String::new() } else { format!(" \"{}\"", operation.name) };
        let finding = check.at(&self.list.source, operation.span.clone(), message);
        let finding = finding.subject(format!("{} {}{name}", operation.stage, operation.type_name));
        finding.detail("stage", operation.stage.as_str()).detail("room", operation.room)
    }

    /// Findings for the operations on stages that were not opened, and for the keys of `global`.
    fn unapplied_parts(&self, stages: &Stages, absent: &[&PatchOperation], is_all: bool) -> Vec<Finding> {
        let (source, root) = (&self.list.source, stages.root.display());
        let of_stage = absent.chunk_by(|one, other| one.written.stage == other.written.stage).map(|operations| {
            let WrittenOperation { stage, span, .. } = &*operations[0].written;
            let count = words::count(count_written(operations), "operation");
            let failed =
                FAILED.at(source, span.clone(), format!("{root} lacks this stage, for which the list has {count}"));
            let known = || stages.by_stage().map(|files| files[0].stage()).chain(game::stages());
            let naming = "the path identifies a .bzs; keep its folders, or name it like F000_r00.bzs or F000_stage.bzs";
            let finding = match game::region_of(stage) {
                _ if is_all && !stages.files[0].is_named => failed.remedy(naming),
                Some(_) if is_all => failed,
                Some(_) => NOT_APPLIED.at(source, span.clone(), failed.message),
                None if !is_all && self.list.randomizer() == Randomizer::Hd => {
                    NOT_APPLIED.at(source, span.clone(), failed.message).remedy(words::suggest(stage, known()))
                }
                None => failed.remedy(words::suggest(stage, known())),
            };
            finding.subject(stage).detail("stage", stage.as_str())
        });
        let message = "this data is not stored in the stage files";
        let global = self.list.global_keys.iter();
        let global = global.map(|(name, span)| NOT_APPLIED.at(source, span.clone(), message).subject(name));
        global.chain(of_stage).collect()
    }
}
