use std::path::{Path, PathBuf};

use roomwright_core::{
    Assignment, Changes, Difference, Error, Files, Filter, Finding, Format, Input, Probe, Result, Settings, Solution,
    Table, Verb, report, scene::Drawing, words,
};

use crate::{Conversion, FileKind, Target, convert, registry::recognise};

/// One fix can uncover another; fixes that undo each other must still end.
const MAX_FIX_ROUNDS: usize = 50;

/// A file or folder of a known format, and the verbs that run on it.
///
/// No verb writes: those that change files return [`Changes`], to be previewed or committed.
#[derive(Clone)]
pub struct Document {
    files: Files,
    path: PathBuf,
    format: &'static dyn Format,
    settings: Settings,
}

impl Document {
    /// Opens a path on disk, recognising its format.
    pub fn open(path: impl Into<PathBuf>) -> Result<Self> {
        Self::open_in(Files::disk(), path, None)
    }

    /// Opens a path among `files`, as `format` if one is given.
    pub fn open_in(files: Files, path: impl Into<PathBuf>, format: Option<&'static dyn Format>) -> Result<Self> {
        let path = path.into();
        let format = format.map_or_else(|| recognise(&Probe::new(&files, &path)?), Ok)?;
        Ok(Self { files, path, format, settings: Settings::new() })
    }

    /// Gives the format's own options to the verbs that follow.
    pub fn with_settings(self, settings: Settings) -> Self {
        Self { settings, ..self }
    }

    /// Its format.
    pub fn format(&self) -> &'static dyn Format {
        self.format
    }

    /// Its path.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The files that it is read from.
    pub fn files(&self) -> &Files {
        &self.files
    }

    /// The document as it would be after the changes.
    pub fn after(&self, changes: &Changes) -> Self {
        let mut changed = self.clone();
        changed.files.apply(changes);
        changed
    }

    /// What the changes would do, for a person to read: a unified diff, and for binary files what
    /// [`diff`](Self::diff) says.
    pub fn preview(&self, changes: &Changes) -> String {
        let mut text = changes.preview(&self.files);
        if !text.contains("\n@@ ") {
            let input = Input::new(&self.files, &self.path).with(&self.settings);
            let differences = self.format.diff(input, Input { files: &self.after(changes).files, ..input });
            text.extend(differences.iter().flatten().map(Difference::to_string));
        }
        text
    }

    /// The input for a verb, once every setting is known to mean something to it.
    pub fn input(&self, verb: Verb) -> Result<Input<'_>> {
        let applies =
            |name: &str| self.format.settings().iter().any(|own| own.name == name && own.verbs.contains(&verb));
        match self.settings.names().find(|name| !applies(name)) {
            Some(name) => Err(Error::Usage(format!("--{name} does not apply to `{verb}` on {}", self.format.noun()))),
            None => Ok(Input::new(&self.files, &self.path).with(&self.settings)),
        }
    }

    fn counterpart<'a>(&self, other: &'a Self, verb: Verb) -> Result<Input<'a>> {
        if other.format.name() == self.format.name() {
            return other.input(verb);
        }
        let describe = |document: &Self| format!("{} is {}", document.path.display(), document.format.noun());
        Err(Error::Usage(format!("cannot compare them: {}, and {}", describe(self), describe(other))))
    }

    /// Every finding, suppressed ones included.
    pub fn check(&self) -> Result<Vec<Finding>> {
        self.format.check(self.input(Verb::Check)?)
    }

    /// The findings that `original` does not have.
    pub fn check_against(&self, original: &Self) -> Result<Vec<Finding>> {
        self.format.check_against(self.input(Verb::Check)?, self.counterpart(original, Verb::Check)?)
    }

    /// The changes that mend every finding with one safe fix, and those findings. With an `original`, only findings
    /// that it does not have.
    pub fn fix(&self, original: Option<&Self>) -> Result<(Changes, Vec<Finding>)> {
        let (mut all_changes, mut all_mended) = (Changes::new(), Vec::new());
        for _ in 0..MAX_FIX_ROUNDS {
            let current = self.after(&all_changes);
            let findings = original.map_or_else(|| current.check(), |original| current.check_against(original))?;
            let (changes, mended) = report::apply_fixes(&findings);
            if changes.is_empty() {
                break;
            }
            all_changes.extend(changes);
            all_mended.extend(mended.into_iter().cloned());
        }
        Ok((all_changes, all_mended))
    }

    /// Whether each world in it can be finished, with evidence.
    pub fn solve(&self) -> Result<Vec<Solution>> {
        self.format.solve(self.input(Verb::Solve)?)
    }

    /// Its pictures.
    pub fn draw(&self) -> Result<Drawing> {
        self.format.draw(self.input(Verb::Draw)?)
    }

    /// Its picture in characters.
    pub fn draw_text(&self) -> Result<String> {
        self.format.draw_text(self.input(Verb::Draw)?)
    }

    /// The rooms, places, cells or objects that pass the filter.
    pub fn list(&self, filter: &Filter) -> Result<Table> {
        self.format.list(self.input(Verb::List)?, filter)
    }

    /// The rows of [`list`](Self::list) as lines of JSON, which can be quicker to make than the table.
    pub fn list_json(&self, filter: &Filter) -> Result<Vec<u8>> {
        self.format.list_json(self.input(Verb::List)?, filter)
    }

    /// Sets fields of what passes the filter.
    pub fn set(&self, filter: &Filter, assignments: &[Assignment]) -> Result<Changes> {
        self.format.set(self.input(Verb::Set)?, filter, assignments)
    }

    /// Runs one of the format's operations.
    pub fn edit(&self, operation: &str, filter: &Filter, arguments: &[String]) -> Result<Changes> {
        let names = || self.format.operations().iter().map(|known| known.name);
        let name = names().find(|name| name.eq_ignore_ascii_case(operation)).ok_or_else(|| {
            let (noun, remedy) = (self.format.noun(), words::suggest(operation, names()));
            Error::Usage(format!("{noun} has no operation `{operation}`; {remedy}"))
        })?;
        self.format.edit(self.input(Verb::Edit)?, name, filter, arguments)
    }

    /// Puts it in the format's usual order and layout.
    pub fn fmt(&self) -> Result<Changes> {
        self.format.fmt(self.input(Verb::Fmt)?)
    }

    /// How `new` differs from it.
    pub fn diff(&self, new: &Self) -> Result<Vec<Difference>> {
        self.format.diff(self.input(Verb::Diff)?, self.counterpart(new, Verb::Diff)?)
    }

    /// Those differences as pictures or a patch list at `out`.
    pub fn diff_to(&self, new: &Self, out: &Path) -> Result<Changes> {
        self.require_place_for(FileKind::Other, out)?;
        self.format.diff_to(self.input(Verb::Diff)?, self.counterpart(new, Verb::Diff)?, out)
    }

    /// Its editable text form, at `out`.
    pub fn export(&self, out: &Path) -> Result<Changes> {
        self.require_place_for(FileKind::Export(self.format.name()), out)?;
        self.format.export(self.input(Verb::Export)?, out)
    }

    /// The game's own form of this export, at `out`.
    pub fn build(&self, out: &Path) -> Result<Changes> {
        self.require_place_for(FileKind::Own(self.format.name()), out)?;
        self.format.build(self.input(Verb::Build)?, out)
    }

    /// It in another format at `out`, with what could not be carried over.
    pub fn convert(&self, target: Target, out: &Path) -> Result<Conversion> {
        if self.format.name() == target.name() {
            return Err(Error::Usage(format!("{} is {} already", self.path.display(), self.format.noun())));
        }
        self.require_place_for(target.file_kind(), out)?;
        convert::convert(self.format.atlas(self.input(Verb::Convert)?)?, target, &self.files, out)
    }

    /// Refuses an output that would take the place of another kind of file, or of the document itself.
    fn require_place_for(&self, kind: FileKind, out: &Path) -> Result<()> {
        kind.require_place_at(&self.files, out)?;
        let real = |path: &Path| path.canonicalize().unwrap_or_else(|_| path.to_owned());
        if self.files.is_file(out) && real(out) == real(&self.path) {
            return Err(Error::Refused(format!("{} is the source; give -o another place", out.display())));
        }
        Ok(())
    }

    /// A changed copy of the whole document at `out`, in place of changing it where it is.
    pub fn copy_with(&self, changes: &Changes, out: &Path) -> Result<Changes> {
        if let Some((stray, _)) = changes.iter().find(|(path, _)| !path.starts_with(&self.path)) {
            let (stray, path) = (stray.display(), self.path.display());
            return Err(Error::Usage(format!("this changes {stray}, outside {path}; name their folder, or drop -o")));
        }
        let files = self.after(changes).files;
        if !files.is_folder(&self.path) {
            FileKind::at(&files, &self.path).0.require_place_at(&self.files, out)?;
            return Ok(Changes::one(out, files.read(&self.path)?));
        }
        let mut copy = Changes::new();
        for path in files.walk(&self.path)? {
            copy.write(out.join(path.strip_prefix(&self.path).unwrap_or(&path)), files.read(&path)?);
        }
        Ok(copy)
    }
}
