//! The opened folder, as the page sees it.

use std::path::Path;

use roomwright_core::Result;
use schemars::JsonSchema;
use serde::Serialize;

use crate::studio::workspace::Workspace;

/// The documents, the unsaved files and the history.
#[derive(Serialize, JsonSchema)]
pub struct State {
    folder: String,
    name: String,
    documents: Vec<ListedDocument>,
    /// The document that was named on the command line.
    first: Option<String>,
    unsaved: Vec<String>,
    /// The unsaved files that another program has changed too.
    conflicts: Vec<String>,
    undo: Option<HistoryStep>,
    redo: Option<HistoryStep>,
    revision: u64,
    /// Whether the opened document changed on disk.
    changed: bool,
}

#[derive(Serialize, JsonSchema)]
struct ListedDocument {
    path: String,
    name: String,
    /// What its game calls it.
    title: Option<&'static str>,
    kind: &'static str,
    /// The folder that it belongs to, such as the game's data.
    context: Option<String>,
    unsaved: bool,
}

#[derive(Serialize, JsonSchema)]
struct HistoryStep {
    label: String,
    /// The page's address when the step was made.
    place: String,
}

/// What the page calls a path: its parts from the opened folder, with slashes.
pub fn name_of(root: &Path, path: &Path) -> String {
    let parts: Vec<_> = path.strip_prefix(root).unwrap_or(path).iter().map(|part| part.to_string_lossy()).collect();
    if parts.is_empty() { ".".into() } else { parts.join("/") }
}

impl State {
    pub fn of(workspace: &Workspace) -> Self {
        let name = |path: &Path| name_of(workspace.root(), path);
        let last_part = |path: &Path| path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned();
        let documents = workspace.documents().iter().map(|(path, listing)| ListedDocument {
            path: name(path),
            name: last_part(path),
            title: None,
            kind: listing.kind,
            context: listing.context.as_deref().map(name),
            unsaved: workspace.is_edited(path),
        });
        let [undo, redo] = workspace
            .next_steps()
            .map(|step| step.map(|step| HistoryStep { label: step.label.clone(), place: step.place.clone() }));
        Self {
            folder: dunce::simplified(workspace.root()).to_string_lossy().into(),
            name: last_part(workspace.root()),
            documents: documents.collect(),
            first: workspace.first().map(name),
            unsaved: workspace.unsaved().map(name).collect(),
            conflicts: workspace.conflicts().map(name).collect(),
            undo,
            redo,
            revision: workspace.revision,
            changed: false,
        }
    }

    /// The state after a new look at the disk: at one document, or at the list of documents.
    pub fn after_opening(workspace: &mut Workspace, path: Option<&str>) -> Result<Self> {
        let changed = match path {
            Some(path) => workspace.note_opened(&workspace.resolve(path)?)?,
            None => workspace.scan().map(|()| false)?,
        };
        Ok(Self { changed, ..Self::of(workspace) })
    }
}
