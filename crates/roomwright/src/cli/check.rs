use std::path::{Path, PathBuf};

use clap::Args;
use roomwright::{
    Error, Finding, Result,
    core::{Row, Table, UNREADABLE, report},
};

use super::{
    open::{FormatFlags, Kind},
    output::{self, Outcome},
    save::{retrying, save},
};

/// Find mistakes, each with its location and remedy
#[derive(Args)]
#[command(after_help = "Examples:\n  \
    roomwright check PalaceRooms.json\n  \
    roomwright check Data --fix\n  \
    roomwright check PalaceRooms.json --against old.json --github")]
pub struct Check {
    /// Files or folders
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    kind: Kind,
    /// Print each finding as a JSON object
    #[arg(long)]
    json: bool,
    /// Print GitHub Actions annotations
    #[arg(long, conflicts_with = "json")]
    github: bool,
    /// Show every finding in full instead of grouping repeats
    #[arg(long)]
    all: bool,
    /// Apply the automatic fixes, then report what is left
    #[arg(long)]
    fix: bool,
    /// Include findings that the file silences
    #[arg(long)]
    show_suppressed: bool,
    /// Report only what OLD does not have
    #[arg(long, value_name = "OLD")]
    against: Option<PathBuf>,
}

impl Check {
    pub fn run(self, flags: &FormatFlags) -> Result<Outcome> {
        let (mut findings, mut outcome) = (Vec::new(), Outcome::Fine);
        for path in &self.paths {
            let (found, this) = match retrying(|| self.findings(path, flags)) {
                Ok(found) if found.iter().any(|finding| finding.is(&UNREADABLE)) => (found, Outcome::Unreadable),
                Ok(found) => {
                    let fine = !found.iter().any(Finding::is_error);
                    (found, Outcome::fine_if(fine))
                }
                Err(Error::Unreadable(found)) => (found, Outcome::Unreadable),
                Err(Error::Io { action, path, source }) => {
                    (vec![UNREADABLE.in_file(&path, format!("cannot {action} it: {source}"))], Outcome::Unreadable)
                }
                Err(other) => return Err(other),
            };
            findings.extend(found);
            outcome = outcome.max(this);
        }
        let summary = report::summary(&findings);
        findings.retain(|finding| self.show_suppressed || !finding.suppressed);
        if self.json {
            output::json_lines(&findings)?;
        } else if self.github {
            let findings = output::findings_with_flags(&findings);
            output::text(
                &findings.iter().map(|finding| report::github_annotation(finding) + "\n").collect::<String>(),
            )?;
        } else {
            let repeats = if self.all { report::Repeats::All } else { report::Repeats::Grouped };
            output::coloured(&report::to_terminal(&output::findings_with_flags(&findings), repeats))?;
        }
        output::message(&summary);
        Ok(outcome)
    }

    fn findings(&self, path: &Path, flags: &FormatFlags) -> Result<Vec<Finding>> {
        let mut document = self.kind.open(path, flags)?;
        let original = self.against.as_ref().map(|old| self.kind.open(old, flags)).transpose()?;
        if self.fix {
            let (changes, fixed) = document.fix(original.as_ref())?;
            save(&changes)?;
            document = document.after(&changes);
            for finding in &fixed {
                let title = finding.fix.as_ref().map_or("", |fix| &fix.title);
                output::message(&format!("Fixed {} at {}: {title}", finding.code(), finding.file_and_line()));
            }
        }
        original.map_or_else(|| document.check(), |original| document.check_against(&original))
    }
}

/// Say what a finding means and how to fix it
#[derive(Args)]
#[command(after_help = "Example:\n  \
    roomwright explain Trap")]
pub struct Explain {
    /// A finding's code; without it, list all codes
    code: Option<String>,
}

impl Explain {
    pub fn run(self) -> Result<Outcome> {
        let text = match self.code {
            Some(code) => {
                let check = roomwright::explain(&code)?;
                format!("{} ({})\n\n{}\n\n{}\n", check.code, check.severity, check.summary, check.explanation)
            }
            None => {
                let row = |check| serde_json::to_value(check).and_then(serde_json::from_value::<Row>).ok();
                Table::new(["code", "severity", "summary"], roomwright::checks().into_iter().filter_map(row).collect())
                    .to_text()
            }
        };
        output::text(&output::with_flags(&text)).map(|()| Outcome::Fine)
    }
}
