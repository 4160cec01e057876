//! Edits, and what saving them would change.

use std::path::Path;

use roomwright_core::{Assignment, Changes, Error, Files, Filter, Result, Splice, Verb, report};
use serde::Deserialize;
use serde_json::{Value, json};

use super::{Target, Workspace, findings, name_of};
use crate::{Document, format_named};

/// Actions that are made all together or not at all, and undone as one.
#[derive(Deserialize)]
pub struct Edit {
    path: String,
    label: String,
    actions: Vec<Scoped>,
    #[serde(default)]
    place: String,
    /// Whether it continues the last edit, as the cells of one brush stroke do.
    #[serde(default)]
    joined: bool,
}

#[derive(Deserialize)]
struct Scoped {
    #[serde(flatten)]
    action: Action,
    #[serde(flatten)]
    target: Target,
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Action {
    /// Fields and their values.
    Set(Vec<(String, String)>),
    /// An operation and its arguments.
    Edit(Vec<String>),
    /// The fix of one finding or, with none named, all fixes.
    Fix(Option<findings::Named>),
    /// A new text for one line of a file.
    Line { file: String, number: usize, old: String, new: String },
    /// The example of a format.
    New(String),
}

impl Edit {
    pub fn apply(&self, workspace: &mut Workspace) -> Result<()> {
        let (mut files, mut all) = (workspace.files(), Changes::new());
        for action in &self.actions {
            let changes = action.changes(workspace, &files, &self.path)?;
            files.apply(&changes);
            all.extend(changes);
        }
        workspace.apply(all, self.label.clone(), self.place.clone(), self.joined)
    }
}

impl Scoped {
    fn changes(&self, workspace: &Workspace, files: &Files, path: &str) -> Result<Changes> {
        let open = |verb| self.target.open_in(workspace, files.clone(), path, verb);
        let filter = Filter::parse(&self.target.conditions)?;
        match &self.action {
            Action::Set(fields) => {
                let assignment =
                    |(field, value): &(String, String)| Assignment { field: field.into(), value: value.into() };
                open(Verb::Set)?.set(&filter, &fields.iter().map(assignment).collect::<Vec<_>>())
            }
            Action::Edit(words) => {
                let (name, arguments) = words.split_first().ok_or_else(|| Error::Usage("name an operation".into()))?;
                open(Verb::Edit)?.edit(name, &filter, arguments)
            }
            Action::Fix(None) => Ok(open(Verb::Check)?.fix(None)?.0),
            Action::Fix(Some(named)) => Ok(report::apply_fixes([&named.among(open(Verb::Check)?.check()?)?]).0),
            Action::Line { file, number, old, new } => {
                let source = files.text(&workspace.resolve(file)?)?;
                let span = source.line_span(*number);
                if source.text()[span.clone()] != *old {
                    return Err(Error::Refused(format!("line {number} of {file} has changed; look at it anew")));
                }
                let mut changes = Changes::new();
                changes.splice(&source, [Splice::new(span, new)]);
                Ok(changes)
            }
            Action::New(kind) => Ok(format_named(kind)?.example(&workspace.resolve(path)?)?.only_creating()),
        }
    }
}

/// For each unsaved file its diff and, for each document, the differences in its format's own terms.
pub fn preview(workspace: &Workspace) -> Value {
    let (disk, files) = (workspace.disk(), workspace.files());
    let name = |path: &Path| name_of(workspace.root(), path);
    let diffs = files.unsaved().into_iter().map(|(path, change)| {
        let fate = match (disk.is_file(&path), change.bytes()) {
            (_, None) => "removed",
            (false, _) => "added",
            _ => "changed",
        };
        let diff = Changes::from_iter([(path.clone(), change)]).preview(disk);
        let hunks = diff.find("\n@@ ").map(|start| &diff[start + 1..]);
        json!({ "file": name(&path), "fate": fate, "diff": hunks, "conflict": workspace.is_in_conflict(&path) })
    });
    let edited =
        workspace.documents().iter().filter(|(path, _)| workspace.unsaved().any(|file| file.starts_with(path)));
    let summaries = edited.filter_map(|(path, listing)| {
        let open = |files: &Files| Document::open_in(files.clone(), path, format_named(listing.kind).ok()).ok();
        Some(json!({ "path": name(path), "differences": open(disk)?.diff(&open(&files)?).ok()? }))
    });
    json!({ "files": diffs.collect::<Value>(), "documents": summaries.collect::<Value>() })
}
