use crate::{Finding, Severity, words};

/// A finding as a GitHub Actions workflow command, which shows on the pull request's line.
pub fn github_annotation(finding: &Finding) -> String {
    let data =
        |text: &str| words::printable(&text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A")).into_owned();
    let file = data(&finding.file.to_string_lossy()).replace(':', "%3A").replace(',', "%2C");
    let level = match finding.severity {
        Severity::Error => "error",
        Severity::Warning => "warning",
        Severity::Note => "notice",
    };
    let line = finding.line().map(|line| format!(",line={line}")).unwrap_or_default();
    let remedy = finding.remedy.as_ref().map(|remedy| format!("\n{remedy}")).unwrap_or_default();
    format!("::{level} file={file}{line},title={}::{}", finding.code(), data(&(finding.headline() + &remedy)))
}
