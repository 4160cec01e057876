//! Tells pools from other files.

use std::path::{Path, PathBuf};

use roomwright_core::{Probe, Result, Source, json};

use super::text;

/// Keys that no other format has. One is enough, so that a damaged pool is still recognised.
const TELLING_KEYS: [&str; 6] =
    ["sideviewdata", "elevatorscreen", "isdropzone", "isthunderbirdroom", "linkedroomname", "isupdownreversed"];

pub(crate) fn is_pool(probe: &Probe<'_>) -> bool {
    probe.is_file_ending(text::ENDING)
        || text::is_text_form(&probe.text)
        || !probe.text.contains("roomwright-palaces") && TELLING_KEYS.iter().any(|key| probe.text.contains(key))
}

/// A pool without rooms has none of those keys. In a folder, an empty list could belong to any program.
pub(crate) fn is_empty_list(probe: &Probe<'_>) -> bool {
    probe.is_file_ending(".json")
        && json::parse(&Source::new("", probe.text.as_str()))
            .is_ok_and(|root| root.as_array().is_some_and(|list| list.elements.is_empty()))
}

/// The pools directly in a folder.
pub(crate) fn pools_in(files: &roomwright_core::Files, folder: &Path) -> Result<Vec<PathBuf>> {
    let is_one = |path: &PathBuf| {
        let name = path.to_string_lossy().to_lowercase();
        (name.ends_with(".json") || name.ends_with(text::ENDING))
            && Probe::new(files, path).is_ok_and(|probe| is_pool(&probe))
    };
    Ok(files.list(folder)?.into_iter().filter(is_one).collect())
}
