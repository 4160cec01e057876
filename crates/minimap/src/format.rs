//! The shared verbs, for minimaps.

use std::path::{Path, PathBuf};

use roomwright_core::{
    Assignment, Changes, Check, Difference, Filter, Finding, Format, Input, Operation, Probe, Result, Setting, Table,
    Verb, scene::Drawing,
};

use crate::{
    checks,
    draw::views,
    edit::{self, export, save, set},
    example,
    file::{export::is_export, folder::holds_minimap, lines::looks_like_minimap, paths::minimap_folder},
    game::GameData,
    graph,
    model::{EXPORT_EXTENSION, FloorName},
    records::{self, diff, entries},
};

/// A minimap's file, its export, or a folder of either; a folder may be the game's `Data`.
#[derive(Clone, Copy, Debug)]
pub struct MinimapFormat;

static SETTINGS: &[Setting] = &[
    Setting {
        name: "data",
        value: Some("DIR"),
        verbs: &[Verb::Check, Verb::List, Verb::Edit],
        help: "The game's Data folder, for its maps and script",
    },
    Setting {
        name: "table",
        value: Some("NAME"),
        verbs: &[Verb::List, Verb::Set],
        help: "cells (default), rooms, icons, overrides, floors, or the keys in the game's data",
    },
    Setting {
        name: "has",
        value: Some("ITEMS"),
        verbs: &[Verb::Draw],
        help: "What the player has: map,compass (default), one of them, or none",
    },
    Setting {
        name: "visited",
        value: Some("ROOMS"),
        verbs: &[Verb::Draw],
        help: "Where the player has been: all (default), none, or X,Y or FLOOR:X,Y; repeat it, or separate with ;",
    },
    Setting {
        name: "keys",
        value: Some("KEYS"),
        verbs: &[Verb::Draw],
        help: "The keys that are set: none (default), all, or KEY,KEY; DUNGEON_FLOOR_map selects a variant",
    },
    Setting {
        name: "labels",
        value: None,
        verbs: &[Verb::Draw],
        help: "Show the files as written, with every icon and override labelled",
    },
    Setting {
        name: "dungeon",
        value: Some("NAME"),
        verbs: &[Verb::Draw, Verb::Convert],
        help: "Only this dungeon of a folder",
    },
    Setting {
        name: "alone",
        value: None,
        verbs: &[Verb::Draw, Verb::Convert],
        help: "Only this file, without its dungeon's other floors",
    },
];

impl Format for MinimapFormat {
    fn name(&self) -> &'static str {
        "minimap"
    }

    fn noun(&self) -> &'static str {
        "a Link's Awakening minimap"
    }

    fn recognises(&self, probe: &Probe<'_>) -> bool {
        let Some(entries) = &probe.entries else {
            let is_named = probe.is_file_ending(&format!(".{EXPORT_EXTENSION}")) || FloorName::of(probe.path).is_some();
            return is_named || is_export(&probe.text) || looks_like_minimap(&probe.text);
        };
        let folder = minimap_folder(probe.files, probe.path);
        let own = if folder == probe.path { entries.clone() } else { probe.files.list(&folder).unwrap_or_default() };
        let is_floor = |path: &&PathBuf| path.parent() == Some(&folder) && FloorName::of(path).is_some();
        own.iter().filter(is_floor).any(|path| folder != probe.path || holds_minimap(probe.files, path))
    }

    fn is_export(&self, probe: &Probe<'_>) -> bool {
        is_export(&probe.text)
    }

    fn checks(&self) -> Vec<&'static Check> {
        checks::all()
    }

    fn settings(&self) -> &'static [Setting] {
        SETTINGS
    }

    fn operations(&self) -> &'static [Operation] {
        edit::OPERATIONS
    }

    fn check(&self, input: Input<'_>) -> Result<Vec<Finding>> {
        let data = match input.settings.get::<PathBuf>("data")? {
            Some(path) => Some(GameData::require(input.files, &path)?),
            None if input.files.is_folder(input.path) => GameData::find(input.files, input.path)?,
            None => None,
        };
        checks::check(input.files, input.path, data.as_ref())
    }

    fn draw(&self, input: Input<'_>) -> Result<Drawing> {
        views::draw(input)
    }

    fn draw_text(&self, input: Input<'_>) -> Result<String> {
        views::draw_text(input)
    }

    fn list(&self, input: Input<'_>, filter: &Filter) -> Result<Table> {
        records::list(input, filter)
    }

    fn set(&self, input: Input<'_>, filter: &Filter, assignments: &[Assignment]) -> Result<Changes> {
        set::set(input, filter, assignments)
    }

    fn edit(&self, input: Input<'_>, operation: &str, filter: &Filter, arguments: &[String]) -> Result<Changes> {
        edit::edit(input, operation, filter, arguments)
    }

    fn fmt(&self, input: Input<'_>) -> Result<Changes> {
        let mut changes = Changes::new();
        for entry in entries(input)? {
            changes.extend(save::replace(&entry, &entry.file()?.formatted())?);
        }
        Ok(changes)
    }

    fn diff(&self, old: Input<'_>, new: Input<'_>) -> Result<Vec<Difference>> {
        diff::diff(old, new)
    }

    fn diff_to(&self, old: Input<'_>, new: Input<'_>, out: &Path) -> Result<Changes> {
        diff::pictures(old, new)?.to_files(out, 1.0)
    }

    fn export(&self, input: Input<'_>, out: &Path) -> Result<Changes> {
        export::export(input, out)
    }

    fn build(&self, input: Input<'_>, out: &Path) -> Result<Changes> {
        export::build(input, out)
    }

    fn atlas(&self, input: Input<'_>) -> Result<roomwright_core::graph::atlas::Atlas> {
        graph::atlas(input)
    }

    fn example(&self, folder: &Path) -> Result<Changes> {
        Ok(example::files(folder))
    }
}
