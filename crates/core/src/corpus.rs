//! Finds the real game files for the tests and benchmarks that use them.

use std::path::PathBuf;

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
