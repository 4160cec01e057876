//! Findings for the page, and the text that they point at.

use roomwright_core::{Error, Finding, Result, UNREADABLE, Verb, report};
use serde::Deserialize;
use serde_json::{Value, json};

use super::{Shared, Target, Workspace, lock, name_of};
use crate::Document;

/// Lines shown on each side of a finding's.
const CONTEXT_LINES: usize = 8;

/// A finding as the page saw it.
#[derive(Deserialize)]
pub struct Named {
    code: String,
    subject: String,
    message: String,
    line: Option<usize>,
}

impl Named {
    pub fn among(&self, findings: Vec<Finding>) -> Result<Finding> {
        let is_it = |one: &Finding| {
            (one.code(), &one.subject, &one.message, one.line())
                == (&self.code, &self.subject, &self.message, self.line)
        };
        findings.into_iter().find(is_it).ok_or_else(|| Error::Refused("that finding is gone already".into()))
    }
}

pub fn list(shared: &Shared, target: &Target) -> Result<Value> {
    let document = target.open(shared, Verb::Check)?;
    let mut findings = match document.check() {
        Err(Error::Unreadable(findings)) => findings,
        Err(error @ Error::Io { .. }) => vec![UNREADABLE.in_file(document.path(), error.to_string())],
        checked => checked?,
    };
    let (root, disk, is_edited) = {
        let workspace = lock(shared);
        let is_edited = workspace.unsaved().any(|file| file.starts_with(document.path()));
        (workspace.root().to_owned(), workspace.disk().clone(), is_edited)
    };
    // Stages have checks of the edit itself, such as a flag that is no longer set.
    if is_edited && document.format().name() == "stage" {
        let saved = Document::open_in(disk, document.path(), Some(document.format()))?;
        findings.extend(report::only_new(document.check_against(&saved).unwrap_or_default(), &findings));
    }
    let shown = findings.iter().filter(|finding| !finding.suppressed).map(|finding| {
        let mut row = json!(finding);
        row["file"] = name_of(&root, &finding.file).into();
        row
    });
    Ok(shown.collect())
}

pub fn excerpt(workspace: &Workspace, file: &str, line: usize) -> Result<Value> {
    let source = workspace.files().text(&workspace.resolve(file)?)?;
    let lines = (1usize..).zip(source.lines()).skip(line.saturating_sub(CONTEXT_LINES + 1)).take(2 * CONTEXT_LINES + 1);
    Ok(lines.map(|(number, span)| json!({ "number": number, "text": source.text()[span] })).collect())
}
