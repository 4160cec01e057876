//! The checks: of one file, of a dungeon's files together, and of those against the game's data.

mod dungeon;
mod evidence;
mod floor;
mod icons;
mod overrides;
mod side_rooms;
mod stale;

use std::{collections::HashSet, path::Path};

pub(crate) use dungeon::variants;

use roomwright_core::{Check, Error, Finding, Location, Result, UNREADABLE};

use crate::{
    document::MinimapDocument,
    file::{
        self, DungeonFiles, FolderEntry, MinimapFile, ModFolder, by_dungeon, looks_like_minimap, paths::has_same_name,
    },
    game::GameData,
    model::{Cell, FloorName},
};

roomwright_core::checks! {
    NARROWED = Note NarrowedCheck
        "Part of a minimap was not checked against the game, because a map or the script is missing."
        "Icons and overrides are checked against the .map files and scripts.zScript. Whatever depends on a missing \
        file is skipped. The minimap may be correct; check the whole Data folder to be sure.";
    UNREADABLE_DATA = Warning UnreadableGameData "A .map file or the script cannot be read."
        "The minimaps are checked as if that file were missing. The game will probably fail on the file too. Restore \
        the file, or save it again from the game's editor.";
}

/// The message for an icon whose key is never set.
fn never_set(key: &str) -> String {
    format!("nothing sets the key `{key}`, so the icon never disappears")
}

/// The note for a key that a missing file may set.
fn unchecked(key: &str, missing_file: &str) -> String {
    format!("the key `{key}` was not checked, because {missing_file} is missing")
}

pub(crate) fn all() -> Vec<&'static Check> {
    [
        file::CHECKS,
        floor::CHECKS,
        dungeon::CHECKS,
        icons::CHECKS,
        overrides::CHECKS,
        stale::CHECKS,
        side_rooms::CHECKS,
        CHECKS,
    ]
    .concat()
}

impl MinimapFile {
    /// The findings that need no other file.
    pub fn check(&self) -> Vec<Finding> {
        self.findings.iter().cloned().chain(floor::check(self, |_| false)).collect()
    }

    fn at_tile(&self, check: &'static Check, cell: Cell, message: impl Into<String>) -> Finding {
        check.at(self.source(), self.tile_span(cell), message).subject(cell.to_string())
    }

    fn at_icon(&self, check: &'static Check, cell: Cell, message: impl Into<String>) -> Finding {
        check.at(self.source(), self.icon_span(cell), message).subject(cell.to_string())
    }

    fn at_override(&self, check: &'static Check, index: usize, message: impl Into<String>) -> Finding {
        let cell = self.map().overrides()[index].cell;
        check.at(self.source(), self.override_span(index), message).subject(cell.to_string())
    }
}

/// A folder or a map is checked against the game's data if there is any, and a minimap only if the user named the data.
pub(crate) fn check(document: &MinimapDocument) -> Result<Vec<Finding>> {
    let uses_data = document.is_folder || document.is_map || document.data_path.is_some();
    check_with(document, if uses_data { document.data()? } else { None })
}

pub(crate) fn check_with(document: &MinimapDocument, data: Option<&GameData>) -> Result<Vec<Finding>> {
    let (path, is_folder, entries) = (&document.path, document.is_folder, document.with_siblings()?);
    let own_data = match data.filter(|_| document.data_path.is_some() && document.mods.is_none()) {
        Some(named) => named.other_around(&document.files, path).unwrap_or_default(),
        None => None,
    };
    if let Some(entry) = entries.iter().find(|entry| !is_folder && entry.path == *path && entry.readable().is_none()) {
        let is_damaged = document.files.text(path).is_ok_and(|source| looks_like_minimap(source.text()));
        if !is_damaged || entry.findings().iter().any(|finding| finding.is(&UNREADABLE)) {
            return Err(Error::Unreadable(entry.findings().to_vec()));
        }
    }
    let mut findings = Vec::new();
    let mut explained = HashSet::new();
    for loaded in by_dungeon(entries) {
        findings.extend(variants(entries, loaded.name));
        if is_folder || data.is_some() {
            findings.extend(dungeon::check(&loaded));
        }
        if let Some(data) = data {
            findings.extend(against_game(&loaded, data, own_data.as_ref(), &mut explained));
        }
    }
    for entry in entries {
        findings.extend(entry.findings().iter().cloned());
        let is_explained = |cell| explained.contains(&(entry.path.as_path(), cell));
        findings.extend(entry.readable().into_iter().flat_map(|file| floor::check(file, is_explained)));
    }
    if is_folder {
        findings.extend(dungeon::misnamed(entries));
        findings.extend(whole_folder(path, entries, data));
    } else if document.is_map {
        let own = document.floor_name().map(|name| name.floor);
        findings.retain(|finding| FloorName::of(&finding.file).map(|name| name.floor) == own);
        let missing = stale::missing_floors(entries, document.require_data()?).into_iter();
        findings.extend(missing.filter(|finding| has_same_name(&finding.file, path)));
    } else {
        findings.retain(|finding| finding.file == *path);
    }
    if let Some(data) = data.filter(|_| is_folder || document.is_map || document.floor_name().is_some()) {
        let maps: HashSet<usize> = document.maps()?.into_iter().collect();
        findings.extend(data.all_dungeons().flat_map(|one| side_rooms::check(one, data, |map| maps.contains(&map))));
    }
    if let Some(mods) = &document.mods {
        findings.extend(is_folder.then(|| dungeon::beside_mod_folders(&document.files, mods)).into_iter().flatten());
        findings.iter_mut().for_each(|finding| fix_in_mod(finding, mods));
    }
    Ok(in_order(findings, entries))
}

fn fix_in_mod(finding: &mut Finding, mods: &ModFolder) {
    if let Some(fix) = finding.fix.as_mut().filter(|fix| mods.is_base(fix.source.path())) {
        fix.copy_to = Some(mods.own_path(fix.source.path()));
        fix.title += ", in a copy in Mods";
    }
}

/// `own_data` is the data beside the minimaps, if the user named other data. `explained` gets the icon fields that were
/// reported here, so that no other check reports them again.
fn against_game<'a>(
    loaded: &DungeonFiles<'a>,
    data: &GameData,
    own_data: Option<&GameData>,
    explained: &mut HashSet<(&'a Path, Cell)>,
) -> Vec<Finding> {
    let Some((first, _)) = loaded.floors.first() else { return Vec::new() };
    let Some(dungeon) = data.dungeon(loaded.name) else {
        return vec![NARROWED.in_file(&first.path, format!("no map here names the dungeon `{}`", loaded.name))];
    };
    let mut findings = icons::check(loaded, dungeon, data, explained);
    let own_dungeon = own_data.and_then(|own| own.dungeon(loaded.name));
    if own_dungeon.is_some_and(|own| !evidence::have_same_icons(own, dungeon)) {
        let why = "the maps beside this minimap differ from those of the option `data`";
        findings = findings
            .into_iter()
            .map(|one| if one.fix.is_some() { icons::without_fix(one, why) } else { one })
            .collect();
    }
    findings.extend(overrides::check(loaded, dungeon, data));
    findings.extend(stale::check(loaded, dungeon, data));
    findings
}

fn whole_folder(path: &Path, entries: &[FolderEntry], data: Option<&GameData>) -> Vec<Finding> {
    let Some(data) = data else {
        return vec![NARROWED.in_file(path, "there is no Maps folder, so no key was checked")];
    };
    let as_warning = |error: &Finding| {
        let mut warning = UNREADABLE_DATA.in_file(&error.file, &error.message);
        (warning.location, warning.remedy) = (error.location.clone(), error.remedy.clone());
        warning
    };
    let mut findings: Vec<Finding> = data.findings.iter().map(as_warning).collect();
    if !data.has_script() {
        findings.push(NARROWED.in_file(path, "there is no scripts.zScript, so its chests and keys were not checked"));
    }
    findings.extend(stale::missing_floors(entries, data));
    findings
}

/// Sorts by file and position. Findings in an export lose their line, which is a line of the built floor.
fn in_order(mut findings: Vec<Finding>, entries: &[FolderEntry]) -> Vec<Finding> {
    let start = |finding: &Finding| if let Location::Text(_, span) = &finding.location { span.start } else { 0 };
    findings.sort_by(|one, other| (one.file.as_os_str(), start(one)).cmp(&(other.file.as_os_str(), start(other))));
    let exports = entries.iter().filter(|entry| entry.export.is_some() && entry.readable().is_some());
    let exports: HashSet<_> = exports.map(|entry| &entry.path).collect();
    for finding in findings.iter_mut().filter(|finding| exports.contains(&finding.file)) {
        (finding.location, finding.fix) = (Location::WholeFile, None);
    }
    findings
}
