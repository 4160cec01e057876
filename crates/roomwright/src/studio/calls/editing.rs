//! Edits, and what saving them would change.

use roomwright_core::{Assignment, Changes, Difference, DifferenceKind, Error, Files, Result, Splice};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{
    adventure,
    findings::{self, FindingKey},
    query::{Query, open_listed},
    state::name_of,
};
use crate::{Document, Operation, format_named, studio::workspace::Workspace};

/// Actions that are made all together or not at all, and undone as one.
#[derive(Deserialize, JsonSchema)]
pub struct Edit {
    path: String,
    label: String,
    actions: Vec<ScopedAction>,
    #[serde(default)]
    place: String,
    /// Whether it continues the last edit, as the cells of one brush stroke do.
    #[serde(default)]
    joined: bool,
    /// The revision that the page showed. The edit is refused if another page has changed something since.
    revision: Option<u64>,
}

#[derive(Deserialize, JsonSchema)]
struct ScopedAction {
    #[serde(flatten)]
    action: Action,
    #[serde(flatten)]
    query: Query,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
enum Action {
    /// Fields and their values.
    Set(Vec<(String, String)>),
    /// An operation of the document's format.
    Edit(Operation),
    /// The fixes of some findings.
    Fix(Vec<FindingKey>),
    /// A new text for one line of a file.
    Line { file: String, number: usize, old: String, new: String },
    /// The example of a format, or `empty-adventure`.
    New(String),
}

impl Edit {
    pub fn apply(&self, workspace: &mut Workspace) -> Result<()> {
        if self.revision.is_some_and(|revision| revision != workspace.revision) {
            return Err(Error::refused(
                "another tab has changed this folder; check the new content, and repeat the edit",
            ));
        }
        workspace.apply(self.changes(workspace)?.0, self.label.clone(), self.place.clone(), self.joined)
    }

    /// The document as the edit would leave it.
    pub fn outcome(&self, workspace: &Workspace) -> Result<Document> {
        open_listed(workspace, self.changes(workspace)?.1, &self.path)
    }

    fn changes(&self, workspace: &Workspace) -> Result<(Changes, Files)> {
        let (mut files, mut all) = (workspace.files(), Changes::new());
        for action in &self.actions {
            let changes = action.changes(workspace, &files, &self.path)?;
            files.apply(&changes);
            all.extend(changes);
        }
        Ok((all, files))
    }
}

impl ScopedAction {
    fn changes(&self, workspace: &Workspace, files: &Files, path: &str) -> Result<Changes> {
        let open = || self.query.with_options(workspace, open_listed(workspace, files.clone(), path)?);
        match &self.action {
            Action::Set(fields) => {
                let assignments: Vec<_> = fields.iter().map(|(field, value)| Assignment::new(field, value)).collect();
                open()?.set(&self.query.filter, &assignments)
            }
            Action::Edit(operation) => open()?.edit(operation.clone(), &self.query.filter),
            Action::Fix(keys) => findings::fixes(&open()?, keys),
            Action::Line { file, number, old, new } => {
                let source = files.text(&workspace.resolve(file)?)?;
                let span = source.line_span(*number);
                if source.text()[span.clone()] != *old {
                    return Err(Error::refused(format!("line {number} of {file} has changed; open it again")));
                }
                let mut changes = Changes::new();
                changes.splice(&source, [Splice::new(span, new)]);
                Ok(changes)
            }
            Action::New(kind) if kind == "empty-adventure" => {
                let folder = workspace.resolve(path)?;
                format_named("adventure")?.replace_folder(files, &folder, adventure::empty_game(&folder))
            }
            Action::New(kind) => format_named(kind)?.new_document(files, &workspace.resolve(path)?),
        }
    }
}

/// What saving would change.
#[derive(Serialize, JsonSchema)]
pub struct Preview {
    files: Vec<FilePreview>,
    documents: Vec<DocumentPreview>,
}

#[derive(Serialize, JsonSchema)]
struct FilePreview {
    file: String,
    kind: DifferenceKind,
    /// The hunks of a unified diff, for a text file.
    diff: Option<String>,
    /// Whether another program has changed the file too.
    conflict: bool,
}

#[derive(Serialize, JsonSchema)]
struct DocumentPreview {
    path: String,
    differences: Vec<Difference>,
}

pub fn preview(workspace: &Workspace) -> Preview {
    let (disk, edited_files) = (&workspace.base_files(), workspace.files());
    let files = workspace.changes().into_iter().map(|(path, change)| {
        let kind = match (disk.is_file(&path), change.bytes()) {
            (_, None) => DifferenceKind::Removed,
            (false, _) => DifferenceKind::Added,
            _ => DifferenceKind::Changed,
        };
        let diff = disk.preview(&Changes::from_iter([(path.clone(), change)]));
        let diff = diff.find("\n@@ ").map(|start| diff[start + 1..].into());
        FilePreview { file: name_of(workspace.root(), &path), kind, diff, conflict: workspace.is_in_conflict(&path) }
    });
    let edited = workspace.documents().iter().filter(|(path, _)| workspace.is_edited(path));
    let documents = edited.filter_map(|(path, listing)| {
        let open = |files: &Files| Document::open_in(files.clone(), path, format_named(listing.kind).ok()).ok();
        let differences = open(disk)?.diff(&open(&edited_files)?).ok()?;
        Some(DocumentPreview { path: name_of(workspace.root(), path), differences })
    });
    Preview { files: files.collect(), documents: documents.collect() }
}
