use std::path::{Path, PathBuf};

use serde::Serialize;

use crate::{
    Assignment, Changes, Check, Error, Files, Filter, Finding, Result, Setting, Settings, Source, Table, UNREADABLE,
    report, scene::Drawing, words,
};

/// A kind of file or folder, and what each shared verb means for it.
///
/// The command line and the studio know formats only through this. A verb that a format leaves out is refused with a
/// message.
#[allow(unused_variables, reason = "the names document the verbs")]
pub trait Format: Sync {
    /// The name for `--kind` and `new`.
    fn name(&self) -> &'static str;

    /// What one is called in a sentence: "a Zelda II room pool".
    fn noun(&self) -> &'static str;

    /// Whether a path looks like this format, or like its exported text. A damaged file should still be claimed, so
    /// that its error is this format's.
    fn recognises(&self, probe: &Probe<'_>) -> bool;

    /// Whether a file that it recognises is its exported text, and not the game's own form.
    fn is_export(&self, probe: &Probe<'_>) -> bool {
        false
    }

    /// Every check whose findings it may give.
    fn checks(&self) -> Vec<&'static Check>;

    /// The options that it adds to the verbs.
    fn settings(&self) -> &'static [Setting] {
        &[]
    }

    /// The operations that [`edit`](Self::edit) takes.
    fn operations(&self) -> &'static [Operation] {
        &[]
    }

    /// Every finding, suppressed ones included.
    fn check(&self, input: Input<'_>) -> Result<Vec<Finding>>;

    /// What is wrong in `input` and was not in `original`.
    fn check_against(&self, input: Input<'_>, original: Input<'_>) -> Result<Vec<Finding>> {
        Ok(report::only_new(self.check(input)?, &self.check(original)?))
    }

    /// Whether each world in it can be finished.
    fn solve(&self, input: Input<'_>) -> Result<Vec<Solution>> {
        Err(unsupported("solve", self.noun()))
    }

    /// Its pictures.
    fn draw(&self, input: Input<'_>) -> Result<Drawing> {
        Err(unsupported("draw", self.noun()))
    }

    /// Its picture in characters, for a terminal.
    fn draw_text(&self, input: Input<'_>) -> Result<String> {
        Err(Error::Usage(format!("{} is drawn to a file; add -o OUT.svg, -o OUT.png or -o FOLDER", self.noun())))
    }

    /// The rooms, places, cells or objects that pass the filter.
    fn list(&self, input: Input<'_>, filter: &Filter) -> Result<Table> {
        Err(unsupported("list", self.noun()))
    }

    /// The rows of [`list`](Self::list) as lines of JSON, for a format that can write them without the table.
    fn list_json(&self, input: Input<'_>, filter: &Filter) -> Result<Vec<u8>> {
        let mut lines = Vec::new();
        self.list(input, filter)?.rows.iter().for_each(|row| report::push_json_line(&mut lines, row));
        Ok(lines)
    }

    /// Sets fields of what passes the filter.
    fn set(&self, input: Input<'_>, filter: &Filter, assignments: &[Assignment]) -> Result<Changes> {
        Err(unsupported("set", self.noun()))
    }

    /// Runs one of its [`operations`](Self::operations).
    fn edit(&self, input: Input<'_>, operation: &str, filter: &Filter, arguments: &[String]) -> Result<Changes> {
        Err(unsupported("edit", self.noun()))
    }

    /// Puts it in the format's usual order and layout; no changes when it is so already.
    fn fmt(&self, input: Input<'_>) -> Result<Changes> {
        Err(unsupported("fmt", self.noun()))
    }

    /// How `new` differs from `old`, in the format's own terms.
    fn diff(&self, old: Input<'_>, new: Input<'_>) -> Result<Vec<Difference>> {
        Err(unsupported("diff", self.noun()))
    }

    /// The differences as files at `out`: pictures of before and after, or a patch list.
    fn diff_to(&self, old: Input<'_>, new: Input<'_>, out: &Path) -> Result<Changes> {
        Err(unsupported("diff -o", self.noun()))
    }

    /// Its editable text form, at `out`.
    fn export(&self, input: Input<'_>, out: &Path) -> Result<Changes> {
        Err(unsupported("export", self.noun()))
    }

    /// The game's own form of an export, at `out`.
    fn build(&self, input: Input<'_>, out: &Path) -> Result<Changes> {
        Err(unsupported("build", self.noun()))
    }

    /// Its rooms and the ways between them, which is all that a conversion sees of it.
    fn atlas(&self, input: Input<'_>) -> Result<crate::graph::labelled_graph::LabelledGraph> {
        Err(unsupported("convert", self.noun()))
    }

    /// A small working example in `folder`.
    fn example(&self, folder: &Path) -> Result<Changes> {
        Err(unsupported("new", self.noun()))
    }
}

fn unsupported(verb: &str, noun: &str) -> Error {
    Error::Usage(format!("`{verb}` does not apply to {noun}"))
}

/// What a verb works on.
#[derive(Clone, Copy, Debug)]
pub struct Input<'a> {
    /// Where to read.
    pub files: &'a Files,
    /// The file or folder.
    pub path: &'a Path,
    /// The format's own options.
    pub settings: &'a Settings,
}

impl<'a> Input<'a> {
    /// A path with no settings.
    pub fn new(files: &'a Files, path: &'a (impl AsRef<Path> + ?Sized)) -> Self {
        static NONE: Settings = Settings::new();
        Self { files, path: path.as_ref(), settings: &NONE }
    }

    /// The same path with settings.
    pub fn with(self, settings: &'a Settings) -> Self {
        Self { settings, ..self }
    }

    /// The path's text.
    pub fn text(&self) -> Result<Source> {
        self.files.text(self.path)
    }
}

/// A first look at a path, taken once and shown to every format.
#[derive(Debug)]
pub struct Probe<'a> {
    /// For a format that has to look further.
    pub files: &'a Files,
    /// The file or folder.
    pub path: &'a Path,
    /// A file's first bytes; empty for a folder.
    pub bytes: Vec<u8>,
    /// Those bytes as text, in lower case.
    pub text: String,
    /// The files in a folder and its subfolders, two levels down; `None` for a file.
    pub entries: Option<Vec<PathBuf>>,
}

impl<'a> Probe<'a> {
    const BYTES: u64 = 8 << 10;

    /// Looks at a path.
    pub fn new(files: &'a Files, path: &'a Path) -> Result<Self> {
        // A look would use up the start of a pipe, or wait for it for ever.
        if path.metadata().is_ok_and(|about| !about.is_file() && !about.is_dir()) {
            let finding = UNREADABLE.in_file(path, "this is a pipe or a device");
            return Err(finding.remedy("save its content to a file, and name that").into());
        }
        let entries = files.is_folder(path).then(|| files.walk_to_depth(path, 2)).transpose()?;
        let bytes = if entries.is_some() { Vec::new() } else { files.read_start(path, Self::BYTES)? };
        let text = encoding_rs::UTF_8.decode(&bytes).0.to_lowercase();
        Ok(Self { files, path, bytes, text, entries })
    }

    /// Whether the path is a file whose name ends so, whatever the letter case.
    pub fn is_file_ending(&self, ending: &str) -> bool {
        self.entries.is_none() && self.path.to_string_lossy().to_lowercase().ends_with(&ending.to_lowercase())
    }
}

/// An edit by meaning, such as "add a room", for `edit PATH OPERATION ARGUMENTS…`.
#[derive(Debug, Serialize)]
pub struct Operation {
    /// Its name.
    pub name: &'static str,
    /// Its arguments, as help shows them: `X,Y SIDE`.
    pub arguments: &'static str,
    /// One line of help.
    pub help: &'static str,
}

impl Operation {
    /// A row of a format's table.
    pub const fn new(name: &'static str, arguments: &'static str, help: &'static str) -> Self {
        Self { name, arguments, help }
    }

    /// The error for arguments that do not fit the operation with this name.
    pub fn misused(table: &[Self], name: &str) -> Error {
        let arguments = table.iter().find(|own| own.name == name).map_or("", |own| own.arguments);
        let form = [name, arguments].join(" ");
        Error::Usage(format!("write it as `edit PATH {}`, with quotes round what has spaces", form.trim_end()))
    }
}

/// Whether a world can be finished.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    /// It can, traps or not.
    Winnable,
    /// It cannot.
    Unwinnable,
    /// It does not say what finishing is.
    NoGoal,
    /// The search ran out of budget.
    Unknown,
}

/// The result of `solve` for one world.
#[derive(Clone, Debug)]
pub struct Solution {
    /// The verdict.
    pub verdict: Verdict,
    /// The line of `solve --json`, verdict included.
    pub json: serde_json::Value,
    /// The same for a person to read.
    pub text: String,
}

/// What happened to the subject of a [`Difference`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum DifferenceKind {
    /// Only the new one has it.
    Added,
    /// Only the old one has it.
    Removed,
    /// Both have it, unlike.
    Changed,
}

/// One entry of `diff`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Difference {
    /// What happened.
    pub kind: DifferenceKind,
    /// To which room, cell or object.
    pub subject: String,
    /// The particulars, a line each: "exits: left → left, up".
    pub details: Vec<String>,
}

impl std::fmt::Display for Difference {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let sign = match self.kind {
            DifferenceKind::Added => '+',
            DifferenceKind::Removed => '-',
            DifferenceKind::Changed => '~',
        };
        writeln!(formatter, "{sign} {}", words::one_line(&self.subject))?;
        self.details.iter().try_for_each(|detail| writeln!(formatter, "    {}", words::one_line(detail)))
    }
}
