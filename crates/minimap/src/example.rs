//! What `new minimap` makes: one small dungeon, and the map and script to check it against.

use std::path::Path;

use roomwright_core::{Changes, Files, Result};

use crate::{
    file::{
        ModFolder, data_folder,
        paths::{FLOORS, MAPS, MODS, subfolder},
    },
    game::{SCRIPT, script_in},
};

const FLOOR: (&str, &str) = ("grotto_0.txt", include_str!("../data/example/Dungeon/grotto_0.txt"));
const MAP: (&str, &str) = ("grotto.map", include_str!("../data/example/Maps/grotto.map"));
const RULES: &str = include_str!("../data/example/scripts.zScript");
/// The dialog that the rules define.
const DIALOG: &str = "grotto_reward";

/// The example as a `Data` folder.
pub(crate) fn in_folder(folder: &Path) -> Changes {
    let mut changes = Changes::one(folder.join(FLOORS).join(FLOOR.0), FLOOR.1);
    changes.create(folder.join(MAPS).join(MAP.0), MAP.1);
    changes.create(folder.join(SCRIPT), RULES);
    changes
}

/// The example as an addition to a game's mod, if `folder` is a game's folder or its `Mods`.
pub(crate) fn in_mod(files: &Files, folder: &Path) -> Result<Option<Changes>> {
    let first_mod = || ModFolder::find(files, &data_folder(files, folder)?.with_file_name(MODS));
    let Some(mods) = ModFolder::find(files, folder).or_else(first_mod) else { return Ok(None) };
    let maps = subfolder(files, &mods.root, MAPS).unwrap_or_else(|| mods.root.join(MAPS));
    let mut changes = Changes::one(mods.floors.join(FLOOR.0), FLOOR.1);
    changes.create(maps.join(MAP.0), MAP.1);
    // All mods of a game share one script.
    match script_in(files, &mods.root).map(|path| files.text(&path)).transpose()? {
        Some(script) if script.text().contains(DIALOG) => {}
        Some(script) => {
            let (text, newline) = (script.text(), script.newline());
            let gap = if text.is_empty() || text.ends_with(['\r', '\n']) { "" } else { newline };
            changes.rewrite(&script, &[text, gap, &RULES.replace('\n', newline)].concat());
        }
        None => changes.create(mods.root.join(SCRIPT), RULES),
    }
    Ok(Some(changes))
}
