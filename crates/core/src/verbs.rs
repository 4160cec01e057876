use std::{
    fmt,
    path::{Path, PathBuf},
    sync::{Arc, OnceLock},
};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize, de::DeserializeOwned};

use crate::{
    changes::Changes,
    error::{Conflict, Error, Result, UsageError},
    files::Files,
    finding::Finding,
    format::Format,
    graph::labelled_graph::LabelledGraph,
    records::{self, AnyTable, Assignment, Difference, Filter, Table},
    report,
    scene::Drawing,
};

/// What the shared verbs do for one format. A verb that a format leaves out is refused with a message.
#[allow(unused_variables, reason = "the names document the parameters")]
pub trait Verbs: Format + Default + 'static {
    /// A parsed document.
    type Model: Send + Sync;
    /// Its options, from which flags are derived; see [`arguments`](crate::arguments).
    type Options: Clone + Default + Send + Sync + Serialize + DeserializeOwned + JsonSchema;
    /// Its operations for [`edit`](Self::edit), as an enum; [`Never`] if it has none.
    type Operation: Serialize + DeserializeOwned + JsonSchema;
    /// What [`solve`](Self::solve) proves, verdict included; [`Never`] if it proves nothing.
    type Evidence: Serialize + DeserializeOwned + JsonSchema;

    /// Reads the document. Verbs call [`Input::model`], which does this once.
    fn parse(input: &Input<Self>) -> Result<Self::Model>;

    /// Whether [`parse`](Self::parse) gives the same model with both options.
    fn parses_alike(one: &Self::Options, other: &Self::Options) -> bool {
        true
    }

    /// Its tables of records, the default one first. Making them should cost nothing until one is read.
    fn tables(input: &Input<Self>) -> Result<Vec<Box<dyn AnyTable + '_>>>;

    /// Every finding, suppressed ones included.
    fn check(input: &Input<Self>) -> Result<Vec<Finding>>;

    /// What is wrong in `input` and was not wrong in `original`.
    fn check_against(input: &Input<Self>, original: &Input<Self>) -> Result<Vec<Finding>> {
        Ok(report::only_new(Self::check(input)?, &Self::check(original)?))
    }

    /// Proves whether each world in the document can be finished.
    fn solve(input: &Input<Self>) -> Result<Vec<Solution<Self::Evidence>>> {
        Err(unsupported::<Self>("solve"))
    }

    /// Draws the document.
    fn draw(input: &Input<Self>) -> Result<Drawing>;

    /// [Writes](Drawing::write) the drawing. A format with very many pictures draws them a few at a time.
    fn draw_to(
        input: &Input<Self>,
        out: &Path,
        png_scale: f32,
        save: &mut dyn FnMut(Changes) -> Result<()>,
    ) -> Result<()> {
        let Drawing { title, pictures } = Self::draw(input)?;
        Drawing::write(title, pictures, out, png_scale, save)
    }

    /// Draws the document with characters, for a terminal.
    fn draw_text(input: &Input<Self>) -> Result<String> {
        let noun = Self::default().noun();
        Err(Error::usage(format!("{noun} is drawn to a file; set the option `out` to an .svg, a .png or a folder")))
    }

    /// The records that pass the filter.
    fn list(input: &Input<Self>, filter: &Filter) -> Result<Table> {
        let tables = Self::tables(input)?;
        records::choose(&tables, filter)?.list(filter)
    }

    /// The rows of [`list`](Self::list) as lines of JSON, in less time and memory.
    fn list_json(input: &Input<Self>, filter: &Filter) -> Result<Vec<u8>> {
        let tables = Self::tables(input)?;
        records::choose(&tables, filter)?.list_json(filter)
    }

    /// Sets fields of the records that pass the filter.
    fn set(input: &Input<Self>, filter: &Filter, assignments: &[Assignment]) -> Result<Changes> {
        let tables = Self::tables(input)?;
        records::choose_for_set(&tables, filter, assignments)?.set(filter, assignments)
    }

    /// Runs an operation on the records that pass the filter.
    fn edit(input: &Input<Self>, operation: &Self::Operation, filter: &Filter) -> Result<Changes> {
        Err(unsupported::<Self>("edit"))
    }

    /// Puts the document in the format's usual order and layout; no changes if it has those already.
    fn fmt(input: &Input<Self>) -> Result<Changes> {
        Err(unsupported::<Self>("fmt"))
    }

    /// How `new` differs from `old`, for the records that pass the filter in either. See [`records::diff`].
    fn diff(old: &Input<Self>, new: &Input<Self>, filter: &Filter) -> Result<Vec<Difference>>;

    /// The differences as files at `out`: pictures of before and after, or a patch list.
    fn diff_to(old: &Input<Self>, new: &Input<Self>, filter: &Filter, out: &Path) -> Result<Changes> {
        let noun = Self::default().noun();
        Err(Error::usage(format!("the differences of {noun} can only be printed; leave out the option `out`")))
    }

    /// Edits `ours` so that it also has the changes from `base` to `theirs`.
    fn merge(base: &Input<Self>, ours: &Input<Self>, theirs: &Input<Self>) -> Result<Merged> {
        Err(unsupported::<Self>("merge"))
    }

    /// Writes the document's editable text form at `out`.
    fn export(input: &Input<Self>, out: &Path) -> Result<Changes> {
        Err(unsupported::<Self>("export"))
    }

    /// Writes the game's own form of an export at `out`, and keeps what was changed there since the export.
    fn build(input: &Input<Self>, out: &Path, on_conflict: OnConflict) -> Result<Changes> {
        Err(unsupported::<Self>("build"))
    }

    /// The rooms and the links between them, which is all that a conversion uses.
    fn graph(input: &Input<Self>) -> Result<LabelledGraph> {
        Err(unsupported::<Self>("convert"))
    }
}

fn unsupported<F: Verbs>(verb: &str) -> Error {
    UsageError::UnsupportedVerb { verb: verb.into(), format: F::default().noun().into() }.into()
}

/// What a verb works on: a path of a known format, with that format's options. It is parsed once, when a verb first
/// needs it, and its clones share the result.
pub struct Input<F: Verbs> {
    files: Files,
    path: PathBuf,
    options: F::Options,
    model: Arc<OnceLock<F::Model>>,
}

impl<F: Verbs> Input<F> {
    /// A path among `files`, with the default options.
    pub fn new(files: &Files, path: impl Into<PathBuf>) -> Self {
        Self { files: files.clone(), path: path.into(), options: Default::default(), model: Arc::default() }
    }

    /// The same path with other options.
    pub fn with_options(self, options: F::Options) -> Self {
        let model = if F::parses_alike(&self.options, &options) { self.model } else { Arc::default() };
        Self { options, model, ..self }
    }

    /// The same path and options, as they would be after the changes.
    pub fn after(&self, changes: &Changes) -> Self {
        let mut changed = self.clone();
        if !changes.is_empty() {
            changed.files.apply(changes);
            changed.model = Arc::default();
        }
        changed
    }

    /// Where to read.
    pub fn files(&self) -> &Files {
        &self.files
    }

    /// The file or folder.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The format's options.
    pub fn options(&self) -> &F::Options {
        &self.options
    }

    /// The parsed document.
    pub fn model(&self) -> Result<&F::Model> {
        if let Some(model) = self.model.get() {
            return Ok(model);
        }
        let model = F::parse(self)?;
        Ok(self.model.get_or_init(|| model))
    }
}

impl<F: Verbs> Clone for Input<F> {
    fn clone(&self) -> Self {
        let Self { files, path, options, model } = self;
        Self { files: files.clone(), path: path.clone(), options: options.clone(), model: model.clone() }
    }
}

/// A verb that a format's option can apply to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[allow(missing_docs, reason = "each is the command of that name")]
pub enum Verb {
    Check,
    Solve,
    Draw,
    List,
    Set,
    Edit,
    Fmt,
    Diff,
    Export,
    Build,
    Convert,
}

impl fmt::Display for Verb {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(formatter)
    }
}

/// A type without values, for a format that has no operations or no evidence.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub enum Never {}

/// What `build` does where the export and the file were both changed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum OnConflict {
    /// It fails with [`Refusal::Conflicts`](crate::Refusal::Conflicts).
    #[default]
    Refuse,
    /// It keeps the export's side.
    TakeExport,
}

/// The result of `merge`.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Merged {
    /// The edit of `ours`. Each conflict is written with both sides, between Git's conflict markers.
    pub changes: Changes,
    /// What a person has to decide.
    pub conflicts: Vec<Conflict>,
}

/// Whether a world can be finished.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    /// It can be finished. It may still have traps.
    Winnable,
    /// It cannot be finished.
    Unwinnable,
    /// It does not define a goal.
    NoGoal,
    /// The search used up its budget.
    Unknown,
}

/// The result of `solve` for one world.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct Solution<Evidence> {
    /// The verdict.
    pub verdict: Verdict,
    /// The route or the reason, and the traps. It serialises as a line of the command's JSON output.
    pub evidence: Evidence,
    /// The same for a person to read.
    pub text: String,
}
