//! Which files make a game.

use std::path::{Path, PathBuf};

use roomwright_core::{Files, Finding, Input, Probe, Result, Source, UNREADABLE, words};

use crate::{author::bundle, check::codes};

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

/// The folder of the game that a file is part of, and the file's role there.
pub(crate) fn folder_of(files: &Files, file: &Path) -> Option<(PathBuf, Role)> {
    let (parent, name) = (file.parent()?, file.file_name()?.to_string_lossy());
    let (folder, role) = match Role::of(&name) {
        Some(Role::Game) => return Some((parent.into(), Role::Game)),
        Some(role) if has_game_file(files, parent) => return Some((parent.into(), role)),
        _ => {
            // From inside `maps`, the path does not show that folder.
            let shown = parent.parent().zip(parent.file_name()).map(|(above, own)| (above.into(), own.to_owned()));
            let hidden = || Some((parent.join(".."), std::path::absolute(file).ok()?.parent()?.file_name()?.into()));
            let (folder, subfolder): (PathBuf, _) = shown.or_else(hidden)?;
            (folder, Role::of(&format!("{}/{name}", subfolder.to_string_lossy()))?)
        }
    };
    has_game_file(files, &folder).then_some((folder, role))
}

fn has_game_file(files: &Files, folder: &Path) -> bool {
    files
        .list(folder)
        .is_ok_and(|all| all.iter().any(|file| Role::of(&relative_name(folder, file)) == Some(Role::Game)))
}

/// The folder that a path stands for: itself, or that of the game which it is a file of.
pub(crate) fn game_folder(input: Input<'_>) -> Option<PathBuf> {
    if input.files.is_folder(input.path) {
        Some(input.path.into())
    } else {
        Some(folder_of(input.files, input.path)?.0)
    }
}

pub(crate) fn is_export(probe: &Probe<'_>) -> bool {
    probe.text.trim_start().starts_with(bundle::MARK)
}

pub(crate) fn recognises(probe: &Probe<'_>) -> bool {
    let Some(entries) = &probe.entries else {
        return is_export(probe) || folder_of(probe.files, probe.path).is_some();
    };
    let has = |role| entries.iter().any(|entry| Role::of(&relative_name(probe.path, entry)) == Some(role));
    has(Role::Game) || (has(Role::Map) && (has(Role::Presets) || has(Role::Inventory)))
}

/// What a game's folder or export holds.
pub(crate) struct Contents {
    /// The folder, or the export as if it were one.
    pub folder: PathBuf,
    /// The files that have a role.
    pub sources: Vec<Source>,
    /// The names of the rest.
    others: Vec<String>,
}

impl Contents {
    pub fn read(input: Input<'_>) -> Result<Self> {
        let Some(folder) = game_folder(input) else { return Self::of_export(&input.text()?) };
        let paths = input.files.walk_to_depth(&folder, 2)?;
        let files = paths.into_iter().map(|path| (relative_name(&folder, &path), path)).collect();
        Self::sort_out(folder, files, |_, path| input.files.text(&path))
    }

    pub fn of_export(export: &Source) -> Result<Self> {
        let decode = |name: &str, bytes: Vec<u8>| Source::decode(export.path().join(name), &bytes);
        Self::sort_out(export.path().into(), bundle::unpack(export)?, decode)
    }

    fn sort_out<T>(folder: PathBuf, files: Vec<(String, T)>, read: impl Fn(&str, T) -> Result<Source>) -> Result<Self> {
        let (ours, others): (Vec<_>, Vec<_>) = files.into_iter().partition(|(name, _)| Role::of(name).is_some());
        let sources = ours.into_iter().map(|(name, file)| read(&name, file)).collect::<Result<_>>()?;
        Ok(Self { folder, sources, others: others.into_iter().map(|(name, _)| name).collect() })
    }

    /// A finding for each file that a slip in its name keeps out of the game.
    pub fn misnamed(&self) -> Vec<Finding> {
        let mut roles: Vec<Role> =
            self.sources.iter().filter_map(|source| Role::of(&relative_name(&self.folder, source.path()))).collect();
        roles.dedup();
        let meant = |name: &str| {
            let name = name.strip_suffix(".json.txt").map_or(name.into(), |stem| format!("{stem}.json"));
            let (top, rest) = name.split_at(name.find('/').unwrap_or(name.len()));
            // Beside the real thing, a like name is a backup.
            let lacking =
                FILES.iter().chain(&FOLDERS).filter(|(_, role)| !roles.contains(role)).map(|(known, _)| *known);
            let mended = words::closest(top, lacking).map(|top| format!("{top}{rest}"));
            [name.clone()].into_iter().chain(mended).find(|name| Role::of(name).is_some())
        };
        let finding = |name: &String| {
            let remedy = format!("rename it to {}", meant(name)?);
            Some(codes::MISNAMED.in_file(&self.folder.join(name), "the game does not read this file").remedy(remedy))
        };
        self.others.iter().filter(|name| !name.starts_with('_')).filter_map(finding).collect()
    }
}

pub(crate) fn no_game_file(folder: &Path) -> roomwright_core::Error {
    let remedy = "name the folder that holds it, or start one with `roomwright new adventure DIR`";
    UNREADABLE.in_file(folder, format!("there is no {GAME_FILE} here")).remedy(remedy).into()
}
