//! Which files make a game.

use std::path::{Path, PathBuf};

use roomwright_core::Files;

use super::{declaration::ObjectType, objects};
use crate::model::relative_name;

pub(crate) const GAME_FILE: &str = "game.json";
pub(crate) const PRESETS_FILE: &str = "presets.json";
const WORDS_FILE: &str = "main_command_words.txt";

/// What a file of a game holds, which depends on its path in the folder.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FileRole {
    Game,
    Presets,
    Words,
    Map,
    Inventory,
    Character,
    Phase,
    /// A phase in `_phases`. It is used unless `phases` has a phase with the same name.
    FallbackPhase,
    Links,
    Triggers,
}

pub(super) const FILES: [(&str, FileRole); 3] =
    [(GAME_FILE, FileRole::Game), (PRESETS_FILE, FileRole::Presets), (WORDS_FILE, FileRole::Words)];
pub(super) const FOLDERS: [(&str, FileRole); 7] = [
    ("maps", FileRole::Map),
    ("inventories", FileRole::Inventory),
    ("characters", FileRole::Character),
    ("phases", FileRole::Phase),
    ("_phases", FileRole::FallbackPhase),
    ("links", FileRole::Links),
    ("triggers", FileRole::Triggers),
];

impl FileRole {
    /// The objects that such a file can hold; none if the file is not JSON.
    pub fn object_types(self) -> &'static [&'static ObjectType] {
        match self {
            Self::Game => const { &[&objects::GAME] },
            Self::Presets => const { &[&objects::PRESETS] },
            // Older games have a links file among the maps.
            Self::Map => const { &[&objects::MAP, &objects::LINKS] },
            Self::Inventory => const { &[&objects::INVENTORY] },
            Self::Character => const { &[&objects::CHARACTER] },
            Self::Phase | Self::FallbackPhase => const { &[&objects::PHASE] },
            Self::Links => const { &[&objects::LINKS] },
            Self::Triggers => const { &[&objects::TRIGGERS] },
            Self::Words => &[],
        }
    }

    /// The role of a path inside the game's folder; `None` for other files, such as drafts and music.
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

/// The folder of the game that a file is part of, and the file's role there.
pub(crate) fn folder_of(files: &Files, file: &Path) -> Option<(PathBuf, FileRole)> {
    let (parent, name) = (file.parent()?, file.file_name()?.to_string_lossy());
    let (folder, role) = match FileRole::of(&name) {
        Some(FileRole::Game) => return Some((parent.into(), FileRole::Game)),
        Some(role) if has_game_file(files, parent) => return Some((parent.into(), role)),
        _ => {
            // From inside `maps`, the path does not show that folder.
            let shown = parent.parent().zip(parent.file_name()).map(|(above, own)| (above.into(), own.to_owned()));
            let hidden = || Some((parent.join(".."), files.real_path(parent).file_name()?.into()));
            let (folder, subfolder): (PathBuf, _) = shown.or_else(hidden)?;
            (folder, FileRole::of(&format!("{}/{name}", subfolder.to_string_lossy()))?)
        }
    };
    has_game_file(files, &folder).then_some((folder, role))
}

fn has_game_file(files: &Files, folder: &Path) -> bool {
    files
        .list(folder)
        .is_ok_and(|all| all.iter().any(|file| FileRole::of(&relative_name(folder, file)) == Some(FileRole::Game)))
}

/// The path itself if it is a folder, or else the folder of the game that the file belongs to.
pub(crate) fn game_folder(files: &Files, path: &Path) -> Option<PathBuf> {
    if files.is_folder(path) { Some(path.into()) } else { Some(folder_of(files, path)?.0) }
}

/// The first words of a name as a file name without an extension, which every operating system allows.
pub(crate) fn slug(name: &str, most_words: usize) -> String {
    let name = name.to_lowercase();
    let words = name.split(|character: char| !character.is_alphanumeric()).filter(|word| !word.is_empty());
    match words.take(most_words).collect::<Vec<_>>().join("-") {
        slug if slug.is_empty() => "unnamed".into(),
        slug if roomwright_core::is_device_name(&slug) => slug + "-1",
        slug => slug,
    }
}

/// A safe and unused file name, made from an object's name.
pub(crate) fn file_stem(name: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let stem: String = slug(name, usize::MAX).chars().take(60).collect();
    let numbered = (2..).map(|number| format!("{stem}-{number}"));
    std::iter::once(stem.clone()).chain(numbered).find(|stem| !is_taken(stem)).unwrap_or_default()
}
