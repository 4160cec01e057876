//! For this workspace's tests and benchmarks: the games' real files, and the generated files that are published.

#![allow(clippy::disallowed_methods, reason = "tests read the repository")]

use std::path::{Path, PathBuf};

/// A path under the folder that `ROOMWRIGHT_CORPUS` names.
///
/// # Panics
///
/// If the variable or the path is missing, so that such a test cannot pass without its input.
pub fn corpus_path(relative: &str) -> PathBuf {
    let root = std::env::var_os("ROOMWRIGHT_CORPUS").expect("ROOMWRIGHT_CORPUS must name the folder of real files");
    let path = PathBuf::from(root).join(relative);
    assert!(path.exists(), "{} is missing; ROOMWRIGHT_CORPUS must be an absolute path", path.display());
    path
}

/// A path in the repository.
pub fn in_project(relative: &str) -> PathBuf {
    let package = std::env::var_os("CARGO_MANIFEST_DIR").expect("cargo runs the tests");
    Path::new(&package).join("../..").join(relative)
}

/// Compares a generated file of the repository with what it should hold. `ROOMWRIGHT_BLESS=1` writes it first.
///
/// # Panics
///
/// If it is stale.
#[track_caller]
pub fn assert_published(relative: &str, text: &str) {
    let path = in_project(relative);
    if std::env::var_os("ROOMWRIGHT_BLESS").is_some() {
        crate::Changes::one(&path, text).forced().commit().expect("the repository can be written to");
    }
    let is_current = std::fs::read_to_string(path).is_ok_and(|published| published == text);
    assert!(is_current, "{relative} is stale; run this test with ROOMWRIGHT_BLESS=1");
}

/// Compares the message of each check with the snapshot file at `relative`, so that its wording is seen in review.
/// The first finding of a check stands for it.
///
/// # Panics
///
/// If a check has no finding, or the snapshot is stale.
#[track_caller]
pub fn assert_check_messages(relative: &str, checks: &[&crate::Check], findings: &[crate::Finding]) {
    let example = |check: &crate::Check| findings.iter().find(|finding| finding.is(check));
    let missing: Vec<_> = checks.iter().filter(|check| example(check).is_none()).map(|check| check.code).collect();
    assert!(missing.is_empty(), "no input gives a finding of {missing:?}");
    let entry = |finding: &crate::Finding| {
        let remedy = finding.remedy.iter().map(|remedy| format!("  remedy: {remedy}\n"));
        let fix = finding.fix.iter().map(|fix| format!("  fix: {}\n", fix.title));
        let advice: String = remedy.chain(fix).collect();
        format!("{} ({})\n  {}\n{advice}", finding.code(), finding.severity, finding.headline())
    };
    let entries: Vec<String> = checks.iter().filter_map(|check| example(check)).map(entry).collect();
    assert_published(relative, &entries.join("\n"));
}
