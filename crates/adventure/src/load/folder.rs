//! Which files make a game.

use std::path::Path;

use roomwright_core::{Input, Probe, Result, Source, UNREADABLE};

use crate::author::bundle;

pub(crate) const GAME_FILE: &str = "game.json";
pub(crate) const PRESETS_FILE: &str = "presets.json";
pub(crate) const WORDS_FILE: &str = "main_command_words.txt";

/// What a file of a game holds, by its place in the folder.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Game,
    Presets,
    Words,
    Map,
    Inventory,
    Character,
    Phase,
    /// A phase in `_phases`, which counts unless `phases` has one of its name.
    ShelvedPhase,
    Links,
    Triggers,
}

const FILES: [(&str, Role); 3] = [(GAME_FILE, Role::Game), (PRESETS_FILE, Role::Presets), (WORDS_FILE, Role::Words)];
const FOLDERS: [(&str, Role); 7] = [
    ("maps", Role::Map),
    ("inventories", Role::Inventory),
    ("characters", Role::Character),
    ("phases", Role::Phase),
    ("_phases", Role::ShelvedPhase),
    ("links", Role::Links),
    ("triggers", Role::Triggers),
];

impl Role {
    /// The role of a path inside the game's folder; `None` for drafts, music and the like.
    pub fn of(name: &str) -> Option<Self> {
        let name = name.to_lowercase();
        let (table, part): (&[_], _) = match name.split_once('/') {
            None => (&FILES, name.as_str()),
            Some((folder, file)) if file.ends_with(".json") && !file.contains('/') => (&FOLDERS, folder),
            Some(_) => return None,
        };
        table.iter().find(|(known, _)| *known == part).map(|&(_, role)| role)
    }
}

pub(crate) fn relative_name(folder: &Path, file: &Path) -> String {
    let parts = file.strip_prefix(folder).unwrap_or(file).iter().map(|part| part.to_string_lossy());
    parts.collect::<Vec<_>>().join("/")
}

/// The folder of the game that a file is part of.
pub(crate) fn folder_of<'a>(files: &roomwright_core::Files, file: &'a Path) -> Option<&'a Path> {
    let holds = |folder: &&Path| match Role::of(&relative_name(folder, file)) {
        Some(Role::Game) => true,
        role => role.is_some() && files.is_file(&folder.join(GAME_FILE)),
    };
    file.ancestors().skip(1).take(2).find(holds)
}

/// The folder that a path stands for: itself, or that of the game which it is a file of.
pub(crate) fn game_folder<'a>(input: Input<'a>) -> Option<&'a Path> {
    if input.files.is_folder(input.path) { Some(input.path) } else { folder_of(input.files, input.path) }
}

pub(crate) fn recognises(probe: &Probe<'_>) -> bool {
    let Some(entries) = &probe.entries else {
        return probe.text.trim_start().starts_with(bundle::MARK) || folder_of(probe.files, probe.path).is_some();
    };
    let has = |role| entries.iter().any(|entry| Role::of(&relative_name(probe.path, entry)) == Some(role));
    has(Role::Game) || (has(Role::Map) && (has(Role::Presets) || has(Role::Inventory)))
}

/// The game's folder, and the files in it that have a role.
pub(crate) fn read<'a>(input: Input<'a>) -> Result<(&'a Path, Vec<Source>)> {
    let Some(folder) = game_folder(input) else { return Ok((input.path, sources_in(&input.text()?)?)) };
    let paths = input.files.walk_to_depth(folder, 2)?;
    let ours = paths.iter().filter(|path| Role::of(&relative_name(folder, path)).is_some());
    Ok((folder, ours.map(|path| input.files.text(path)).collect::<Result<_>>()?))
}

/// The files of an export that have a role, as if the export were their folder.
pub(crate) fn sources_in(export: &Source) -> Result<Vec<Source>> {
    let files = bundle::unpack(export)?.into_iter().filter(|(name, _)| Role::of(name).is_some());
    files.map(|(name, bytes)| Source::decode(export.path().join(name), &bytes)).collect()
}

pub(crate) fn no_game_file(folder: &Path) -> roomwright_core::Error {
    let remedy = "name the folder that holds it, or start one with `roomwright new adventure DIR`";
    UNREADABLE.in_file(folder, format!("there is no {GAME_FILE} here")).remedy(remedy).into()
}
