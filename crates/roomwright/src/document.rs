use std::{
    any::Any,
    path::{Path, PathBuf},
};

use roomwright_core::{
    Assignment, Changes, Difference, Error, Files, Filter, Finding, Format, Input, Merged, OnConflict, Probe, Result,
    Solution, Table, Verbs, arguments, report, scene::Drawing,
};
use serde_json::{Map, Value};

use crate::{
    convert::{self, Conversion, Target},
    registry::{AnyInput, Evidence, FormatOptions, Operation, recognise, with_input},
};

/// One fix can uncover another; fixes that undo each other must still end.
const MAX_FIX_ROUNDS: usize = 50;

/// A file or folder of a known format, and the verbs that run on it.
///
/// It is parsed once, by the first verb that needs it. No verb writes: those that change files return [`Changes`], to be
/// previewed or committed.
#[derive(Clone)]
pub struct Document {
    format: &'static dyn Format,
    input: AnyInput,
}

impl Document {
    /// Opens a path on disk, and recognises its format.
    pub fn open(path: impl Into<PathBuf>) -> Result<Self> {
        Self::open_in(Files::disk(), path, None)
    }

    /// Opens a path among `files`, as `format` if one is given.
    pub fn open_in(files: Files, path: impl Into<PathBuf>, format: Option<&'static dyn Format>) -> Result<Self> {
        let path = path.into();
        let format = format.map_or_else(|| recognise(&Probe::new(&files, &path)?), Ok)?;
        Ok(Self { format, input: AnyInput::new(format, &files, path)? })
    }

    /// Gives its format's options, such as [`MinimapOptions`](crate::minimap::MinimapOptions), to the verbs that follow.
    pub fn with_options(self, options: impl Into<FormatOptions>) -> Result<Self> {
        let (options, mismatch) = (options.into(), || self.other_format("these options are"));
        let input = with_input!(&self.input, |input| {
            input.clone().with_options(options.get().cloned().ok_or_else(mismatch)?).into()
        });
        Ok(Self { input, ..self })
    }

    /// Its format's options, from their names and their values as a person types them.
    pub fn parse_options<'a>(&self, given: impl IntoIterator<Item = (&'a str, &'a str)>) -> Result<FormatOptions> {
        fn parse<'a, F: Verbs>(
            _: &Input<F>,
            given: impl IntoIterator<Item = (&'a str, &'a str)>,
        ) -> Result<F::Options> {
            arguments::parse_options(given)
        }
        with_input!(&self.input, |input| parse(input, given).map(Into::into))
    }

    /// An operation of its format, from its name and arguments as a person types them.
    pub fn parse_operation(&self, words: &[impl AsRef<str>]) -> Result<Operation> {
        fn parse<F: Verbs>(_: &Input<F>, words: &[impl AsRef<str>]) -> Result<F::Operation> {
            arguments::parse_operation(words)
        }
        with_input!(&self.input, |input| parse(input, words).map(Into::into))
    }

    fn other_format(&self, subject: &str) -> Error {
        Error::usage(format!("{} is {}, and {subject} for another format", self.path().display(), self.format.noun()))
    }

    /// Its format.
    pub fn format(&self) -> &'static dyn Format {
        self.format
    }

    /// Its path.
    pub fn path(&self) -> &Path {
        with_input!(&self.input, |input| input.path())
    }

    /// The files that it is read from.
    pub fn files(&self) -> &Files {
        with_input!(&self.input, |input| input.files())
    }

    /// The document as one of format `F`, which gives its parsed [`model`](Input::model).
    pub fn input<F: Verbs>(&self) -> Result<&Input<F>> {
        with_input!(&self.input, |input| (input as &dyn Any).downcast_ref()).ok_or_else(|| {
            Error::usage(format!(
                "{} is {}; expected {}",
                self.path().display(),
                self.format.noun(),
                F::default().noun()
            ))
        })
    }

    /// The document as it would be after the changes.
    pub fn after(&self, changes: &Changes) -> Self {
        Self { format: self.format, input: with_input!(&self.input, |input| input.after(changes).into()) }
    }

    /// What the changes would do, for a person to read: a unified diff, and for binary or new files
    /// what [`diff`](Self::diff) says.
    pub fn preview(&self, changes: &Changes) -> String {
        let mut text = self.files().preview(changes);
        if !text.contains("\n@@ ") || changes.iter().all(|(path, _)| !self.files().is_file(path)) {
            text.extend(self.diff(&self.after(changes)).iter().flatten().map(Difference::to_string));
        }
        text
    }

    /// Every finding, suppressed ones included.
    pub fn check(&self) -> Result<Vec<Finding>> {
        with_input!(&self.input, |input| Verbs::check(input))
    }

    /// The findings that `original` does not have.
    pub fn check_against(&self, original: &Self) -> Result<Vec<Finding>> {
        with_input!(&self.input, |input| Verbs::check_against(input, original.input()?))
    }

    /// The changes that fix every finding that has an automatic fix, and those findings. With an `original`, only the
    /// findings that it does not have.
    pub fn fix(&self, original: Option<&Self>) -> Result<(Changes, Vec<Finding>)> {
        let (mut all_changes, mut all_fixed) = (Changes::new(), Vec::new());
        for _ in 0..MAX_FIX_ROUNDS {
            let current = self.after(&all_changes);
            let findings = original.map_or_else(|| current.check(), |original| current.check_against(original))?;
            let (changes, fixed) = report::apply_fixes(&findings);
            if changes.is_empty() {
                break;
            }
            all_changes.extend(changes);
            all_fixed.extend(fixed.into_iter().cloned());
        }
        Ok((all_changes, all_fixed))
    }

    /// Proves whether each world in the document can be finished.
    pub fn solve(&self) -> Result<Vec<Solution<Evidence>>> {
        fn of_any_format(Solution { verdict, evidence, text }: Solution<impl Into<Evidence>>) -> Solution<Evidence> {
            Solution { verdict, evidence: evidence.into(), text }
        }
        with_input!(&self.input, |input| Ok(Verbs::solve(input)?.into_iter().map(of_any_format).collect()))
    }

    /// Draws the document.
    pub fn draw(&self) -> Result<Drawing> {
        with_input!(&self.input, |input| Verbs::draw(input))
    }

    /// [Writes](Drawing::write) the drawing, with less memory than [`draw`](Self::draw) needs.
    pub fn draw_to(&self, out: &Path, png_scale: f32, save: &mut dyn FnMut(Changes) -> Result<()>) -> Result<()> {
        with_input!(&self.input, |input| Verbs::draw_to(input, out, png_scale, save))
    }

    /// Draws the document with characters, for a terminal.
    pub fn draw_text(&self) -> Result<String> {
        with_input!(&self.input, |input| Verbs::draw_text(input))
    }

    /// The JSON Schema of a row of each of its tables, by the table's name. The first table is the default.
    pub fn table_schemas(&self) -> Result<Map<String, Value>> {
        let tables = with_input!(&self.input, |input| Verbs::tables(input))?;
        Ok(tables.iter().map(|table| (table.name().into(), table.json_schema())).collect())
    }

    /// The records that pass the filter.
    pub fn list(&self, filter: &Filter) -> Result<Table> {
        with_input!(&self.input, |input| Verbs::list(input, filter))
    }

    /// The rows of [`list`](Self::list) as lines of JSON, in less time and memory.
    pub fn list_json(&self, filter: &Filter) -> Result<Vec<u8>> {
        with_input!(&self.input, |input| Verbs::list_json(input, filter))
    }

    /// Sets fields of the records that pass the filter.
    pub fn set(&self, filter: &Filter, assignments: &[Assignment]) -> Result<Changes> {
        with_input!(&self.input, |input| Verbs::set(input, filter, assignments))
    }

    /// Runs an operation of its format, such as a [`MinimapOperation`](crate::minimap::MinimapOperation).
    pub fn edit(&self, operation: impl Into<Operation>, filter: &Filter) -> Result<Changes> {
        let (operation, mismatch) = (operation.into(), || self.other_format("this operation is"));
        with_input!(&self.input, |input| Verbs::edit(input, operation.get().ok_or_else(mismatch)?, filter))
    }

    /// Puts the document in its format's usual order and layout.
    pub fn fmt(&self) -> Result<Changes> {
        with_input!(&self.input, |input| Verbs::fmt(input))
    }

    /// How `new` differs from this document.
    pub fn diff(&self, new: &Self) -> Result<Vec<Difference>> {
        self.diff_where(new, &Filter::default())
    }

    /// The differences of the records that pass the filter in either document.
    pub fn diff_where(&self, new: &Self, filter: &Filter) -> Result<Vec<Difference>> {
        with_input!(&self.input, |input| Verbs::diff(input, new.input()?, filter))
    }

    /// Those differences as pictures or a patch list at `out`.
    pub fn diff_to(&self, new: &Self, filter: &Filter, out: &Path) -> Result<Changes> {
        with_input!(&self.input, |input| Verbs::diff_to(input, new.input()?, filter, out))
    }

    /// Edits this document so that it also has the changes from `base` to `theirs`.
    pub fn merge(&self, base: &Self, theirs: &Self) -> Result<Merged> {
        with_input!(&self.input, |ours| Verbs::merge(base.input()?, ours, theirs.input()?))
    }

    /// Its editable text form, at `out`.
    pub fn export(&self, out: &Path) -> Result<Changes> {
        self.output(out, with_input!(&self.input, |input| Verbs::export(input, out))?)
    }

    /// The game's own form of this export, at `out`. What was changed there since the export is kept, and a conflict is
    /// refused.
    pub fn build(&self, out: &Path) -> Result<Changes> {
        self.build_with(out, OnConflict::Refuse)
    }

    /// Like [`build`](Self::build), with a choice for conflicts.
    pub fn build_with(&self, out: &Path, on_conflict: OnConflict) -> Result<Changes> {
        let changes = with_input!(&self.input, |input| Verbs::build(input, out, on_conflict))?;
        // The export records what it was last built to, which must not be claimed before it is true.
        Ok(self.output(out, changes)?.writing_last(self.path()))
    }

    /// The document in another format at `out`, with what could not be carried over.
    pub fn convert(&self, target: Target, out: &Path) -> Result<Conversion> {
        if self.format.name() == target.name() {
            return Err(Error::usage(format!("{} is {} already", self.path().display(), self.format.noun())));
        }
        if target == Target::Randomizer {
            return convert::randomizer::convert(self.input()?, out);
        }
        if let (Target::Html, Ok(game)) = (target, self.input()) {
            return convert::html::convert(game, out);
        }
        convert::convert(with_input!(&self.input, |input| Verbs::graph(input))?, target, self.files(), out)
    }

    /// A changed copy of the whole document at `out`, instead of changing the document where it is.
    pub fn copy_with(&self, changes: &Changes, out: &Path) -> Result<Changes> {
        let (path, changed) = (self.path(), self.after(changes));
        let real = |path: &Path| self.files().real_path(path);
        // A part of the document that gets all changes, such as a game's `Mods`, must not get a copy of the whole.
        let has_all_changes =
            || !changes.is_empty() && changes.iter().all(|(file, _)| real(file).starts_with(real(out)));
        if real(out) == real(path) || real(out).starts_with(real(path)) && has_all_changes() {
            return Ok(changes.clone());
        }
        if let Some((outside, _)) = changes.iter().find(|(file, _)| !file.starts_with(path)) {
            let (outside, path) = (outside.display(), path.display());
            let remedy = "open the folder of both, or leave out the option `out`";
            return Err(Error::usage(format!("this also changes {outside}, which is outside {path}; {remedy}")));
        }
        if !changed.files().is_folder(path) {
            return Ok(Changes::one(out, changed.files().read(path)?));
        }
        let mut copy = Changes::new();
        for file in changed.files().walk(path)? {
            copy.create(out.join(file.strip_prefix(path).unwrap_or(&file)), changed.files().read(&file)?);
        }
        self.replace_folder(out, copy)
    }

    /// A whole document must not be mixed with another one in its folder.
    fn output(&self, out: &Path, changes: Changes) -> Result<Changes> {
        if changes.is_whole_document() { self.replace_folder(out, changes) } else { Ok(changes) }
    }

    fn replace_folder(&self, out: &Path, changes: Changes) -> Result<Changes> {
        let (source, folder) = (self.files().real_path(self.path()), self.files().real_path(out));
        // A folder that the source shares is not one document, and its other files are not the output's to replace.
        if source.starts_with(&folder) || folder.starts_with(&source) {
            return Ok(changes);
        }
        self.format.replace_folder(self.files(), out, changes)
    }
}
