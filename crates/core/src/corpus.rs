//! For this workspace's tests and benchmarks: the games' real files, and the generated files that are published.

use std::path::{Path, PathBuf};

/// A path under the folder that `ROOMWRIGHT_CORPUS` names.
///
/// # Panics
///
/// If the variable or the path is missing, so that such a test cannot pass without its input.
pub fn path(relative: &str) -> PathBuf {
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

/// Compares a generated file of the repository with what it should hold. `ROOMWRIGHT_BLESS=1` writes it anew first.
///
/// # Panics
///
/// If it is stale.
#[track_caller]
pub fn assert_published(relative: &str, text: &str) {
    let path = in_project(relative);
    if std::env::var_os("ROOMWRIGHT_BLESS").is_some() {
        crate::Changes::one(&path, text).commit().expect("the repository can be written to");
    }
    let is_current = std::fs::read_to_string(path).is_ok_and(|published| published == text);
    assert!(is_current, "{relative} is stale; run this test with ROOMWRIGHT_BLESS=1");
}
