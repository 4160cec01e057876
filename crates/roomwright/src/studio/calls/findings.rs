//! Findings for the page, and the text that they point at.

use roomwright_core::{Changes, Error, Finding, Result, UNREADABLE, report};
use roomwright_skyward::StageFormat;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{
    query::{Query, SharedWorkspace, lock, without_unreadable_stages},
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

/// A numbered line of a file.
#[derive(Serialize, JsonSchema)]
pub struct SourceLine {
    number: usize,
    text: String,
}

impl FindingKey {
    fn has_text_of(&self, finding: &Finding) -> bool {
        (finding.code(), &finding.subject, &finding.message) == (&self.code, &self.subject, &self.message)
    }
}

/// The fixes of exactly these findings.
pub fn fixes(document: &Document, keys: &[FindingKey]) -> Result<Changes> {
    let (mut all, mut waiting) = (Changes::new(), Vec::from_iter(keys));
    // Fixes of the same text are made in separate rounds, and an earlier round may have moved the lines.
    while !waiting.is_empty() {
        let is_meant = |finding: &Finding, key: &FindingKey| {
            key.has_text_of(finding) && (!all.is_empty() || key.line == finding.line())
        };
        let mut findings = document.after(&all).check()?;
        findings.retain(|finding| waiting.iter().any(|key| is_meant(finding, key)));
        let (changes, fixed) = report::apply_fixes(&findings);
        if changes.is_empty() {
            break;
        }
        waiting.retain(|key| !fixed.iter().any(|finding| is_meant(finding, key)));
        all.extend(changes);
    }
    Ok(all)
}

/// `originals` is a folder of stages to compare with, instead of the files as they were before the studio changed them.
pub fn list(shared: &SharedWorkspace, query: &Query, originals: Option<&str>) -> Result<Vec<Finding>> {
    let (document, mut findings) = without_unreadable_stages(shared, query.open(shared)?)?;
    let root = lock(shared).root().to_owned();
    match document.check() {
        Err(Error::Unreadable(own)) => findings.extend(own),
        Err(Error::Io { path, action, source }) => {
            findings.push(UNREADABLE.in_file(&path, format!("cannot {action} this: {source}")));
        }
        checked => {
            findings.extend(checked?);
            let of_edits = match stage_edit_findings(shared, query, &document, originals) {
                Err(error) => {
                    vec![UNREADABLE.in_file(document.path(), format!("the originals cannot be read: {error}"))]
                }
                Ok(found) => found,
            };
            findings.extend(report::only_new(of_edits, &findings));
        }
    }
    findings.retain(|finding| !finding.suppressed);
    findings.iter_mut().for_each(|finding| finding.file = name_of(&root, &finding.file).into());
    Ok(findings)
}

/// Stages have checks of the edit itself, such as a flag that is no longer set.
fn stage_edit_findings(
    shared: &SharedWorkspace,
    query: &Query,
    document: &Document,
    originals: Option<&str>,
) -> Result<Vec<Finding>> {
    let original = {
        let workspace = lock(shared);
        let is_changed = originals.is_some() || workspace.differs_from_original(document.path());
        if !is_changed || document.input::<StageFormat>().is_err() {
            return Ok(Vec::new());
        }
        let path = workspace.resolve(originals.unwrap_or(&query.path))?;
        query.with_options(&workspace, Document::open_in(workspace.original_files(), path, Some(&StageFormat))?)?
    };
    document.check_against(&without_unreadable_stages(shared, original)?.0)
}

pub fn excerpt(workspace: &Workspace, file: &str, line: usize) -> Result<Vec<SourceLine>> {
    let source = workspace.files().text(&workspace.resolve(file)?)?;
    let lines = (1usize..).zip(source.lines()).skip(line.saturating_sub(CONTEXT_LINES + 1)).take(2 * CONTEXT_LINES + 1);
    Ok(lines.map(|(number, span)| SourceLine { number, text: source.text()[span].into() }).collect())
}
