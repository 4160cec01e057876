//! What is done with findings: showing, comparing and fixing them.

mod fixes;
mod github;
mod json_line;
mod terminal;

use std::collections::HashMap;

pub use fixes::apply_fixes;
pub use github::github_annotation;
pub use json_line::{push_json_line, write_json_line};
pub use terminal::{Repeats, summary, to_terminal};

use crate::Finding;

/// The findings that `old` does not have. Files and lines may differ; repeats count.
pub fn only_new(mut findings: Vec<Finding>, old: &[Finding]) -> Vec<Finding> {
    let identity = |finding: &Finding| (finding.code().to_owned(), finding.headline(), finding.suppressed);
    let mut known = HashMap::<_, usize>::new();
    for finding in old {
        *known.entry(identity(finding)).or_default() += 1;
    }
    findings.retain(|finding| match known.get_mut(&identity(finding)) {
        Some(left @ 1..) => {
            *left -= 1;
            false
        }
        _ => true,
    });
    findings
}
