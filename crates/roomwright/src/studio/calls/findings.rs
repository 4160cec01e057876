//! Findings for the page, and the text that they point at.

use roomwright_core::{Error, Finding, Result, UNREADABLE, report};
use roomwright_minimap::{MinimapFormat, MinimapOptions};
use roomwright_skyward::StageFormat;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};

use super::{
    query::{Query, SharedWorkspace, lock},
    state::name_of,
};
use crate::{Document, studio::workspace::Workspace};

/// Lines shown on each side of a finding's.
const CONTEXT_LINES: usize = 8;

/// A finding as the page saw it.
#[derive(Deserialize, JsonSchema)]
pub struct FindingKey {
    code: String,
    subject: String,
    message: String,
    line: Option<usize>,
}

impl FindingKey {
    pub fn find_in(&self, findings: Vec<Finding>) -> Result<Finding> {
        let is_same = |one: &Finding| {
            (one.code(), &one.subject, &one.message, one.line())
                == (&self.code, &self.subject, &self.message, self.line)
        };
        findings.into_iter().find(is_same).ok_or_else(|| Error::refused("that finding no longer exists"))
    }
}

/// One minimap is checked against the game's data only on request; the other verbs find that data themselves.
pub fn with_game_data(workspace: &Workspace, document: Document) -> Result<Document> {
    match workspace.documents().get(document.path()).and_then(|listing| listing.context.clone()) {
        Some(data) if document.input::<MinimapFormat>().is_ok() => {
            document.with_options(MinimapOptions { data: Some(data), ..Default::default() })
        }
        _ => Ok(document),
    }
}

pub fn list(shared: &SharedWorkspace, query: &Query) -> Result<Vec<Finding>> {
    let document = query.open(shared)?;
    let (document, root, disk, is_edited) = {
        let workspace = lock(shared);
        let is_edited = workspace.is_edited(document.path());
        (with_game_data(&workspace, document)?, workspace.root().to_owned(), workspace.disk().clone(), is_edited)
    };
    let mut findings = match document.check() {
        Err(Error::Unreadable(findings)) => findings,
        Err(error @ Error::Io { .. }) => vec![UNREADABLE.in_file(document.path(), error.to_string())],
        checked => checked?,
    };
    // Stages have checks of the edit itself, such as a flag that is no longer set.
    if is_edited && document.input::<StageFormat>().is_ok() {
        let saved = Document::open_in(disk, document.path(), Some(document.format()))?;
        findings.extend(report::only_new(document.check_against(&saved).unwrap_or_default(), &findings));
    }
    findings.retain(|finding| !finding.suppressed);
    findings.iter_mut().for_each(|finding| finding.file = name_of(&root, &finding.file).into());
    Ok(findings)
}

pub fn excerpt(workspace: &Workspace, file: &str, line: usize) -> Result<Value> {
    let source = workspace.files().text(&workspace.resolve(file)?)?;
    let lines = (1usize..).zip(source.lines()).skip(line.saturating_sub(CONTEXT_LINES + 1)).take(2 * CONTEXT_LINES + 1);
    Ok(lines.map(|(number, span)| json!({ "number": number, "text": source.text()[span] })).collect())
}
