//! Which documents a folder holds.

use std::{
    collections::{BTreeMap, HashMap},
    path::{Path, PathBuf},
};

use roomwright_core::{Files, Result};

use crate::{
    Document,
    minimap::{GameData, ModFolder},
};

/// From a folder of projects down to the files of an unpacked stage.
pub const MAX_DEPTH: usize = 10;
/// Only files with these endings are looked into.
const ENDINGS: [&str; 9] = ["json", "rooms", "adventure", "txt", "minimap", "bzs", "arc", "lz", "yaml"];

/// What one editor opens: a file, an adventure's folder or a stage's.
pub struct Listing {
    pub kind: &'static str,
    /// What it belongs to, if that is in the folder too: the game's data for a minimap, and for a stage the folder of
    /// all stages. For a minimap of a game with mods, it is the game's folder.
    pub context: Option<PathBuf>,
}

pub fn scan(files: &Files, root: &Path, depth: usize) -> Result<BTreeMap<PathBuf, Listing>> {
    let (mut documents, mut has_data, mut mods) = (BTreeMap::new(), HashMap::new(), HashMap::new());
    let has_ending =
        |path: &&PathBuf| path.extension().is_some_and(|own| ENDINGS.iter().any(|one| own.eq_ignore_ascii_case(one)));
    for file in files.walk_to_depth(root, depth)?.iter().filter(has_ending) {
        let Ok(document) = Document::open_in(files.clone(), file, None) else { continue };
        let (kind, folder) = (document.format().name(), file.parent().unwrap_or(root));
        let (path, context) = match kind {
            "adventure" => (game_folder(files, file).unwrap_or(file), None),
            "stage" if is_in_asset_folder(root, file) => continue,
            "stage" => {
                let stage = stage_folder(root, file).unwrap_or(file);
                (stage, stage.parent().filter(|all| all.starts_with(root)))
            }
            "minimap" => {
                let game = file.ancestors().nth(3).filter(|game| game.starts_with(root));
                let find_mod = || ModFolder::find(files, game?).filter(|found| found.has_floors_in(files, folder));
                let find_data = || GameData::find(files, file).is_ok_and(|data| data.is_some());
                match mods.entry(folder.to_owned()).or_insert_with(find_mod) {
                    Some(found) if found.replaces(file) => continue,
                    Some(_) => (file.as_path(), game),
                    None => {
                        (file.as_path(), has_data.entry(folder.to_owned()).or_insert_with(find_data).then_some(folder))
                    }
                }
            }
            _ => (file.as_path(), None),
        };
        documents.insert(path.to_owned(), Listing { kind, context: context.map(Path::to_owned) });
    }
    Ok(documents)
}

fn game_folder<'a>(files: &Files, file: &'a Path) -> Option<&'a Path> {
    let is_export = file.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("adventure"));
    file.ancestors().skip(1).take(2).find(|folder| !is_export && files.is_file(&folder.join("game.json")))
}

/// Skyward Sword keeps its models, menus and scripts in the same kind of archive as its stages.
fn is_in_asset_folder(root: &Path, file: &Path) -> bool {
    let mut names = file.strip_prefix(root).unwrap_or(file).iter();
    names.any(|name| ["Object", "Layout", "oarc"].iter().any(|folder| name.eq_ignore_ascii_case(folder)))
}

/// A stage's folder gives its name to what is in it: `F000/F000_stg_l0.arc.LZ`.
fn stage_folder<'a>(root: &Path, file: &'a Path) -> Option<&'a Path> {
    let named_after = |inner: &'a Path| {
        let folder = inner.parent().filter(|folder| folder.starts_with(root))?;
        let rest = inner.file_name()?.to_str()?.strip_prefix(folder.file_name()?.to_str()?)?;
        rest.starts_with('_').then_some(folder)
    };
    file.ancestors().find_map(named_after)
}
