//! Reads the files of a game from its folder or its export.

use std::path::{Path, PathBuf};

use roomwright_core::{Files, Finding, Probe, Result, Source, words};

use super::{
    export,
    folder::{FILES, FOLDERS, FileRole, folder_of, game_folder},
};
use crate::model::relative_name;

roomwright_core::checks! {
    MISNAMED = Warning GameFileMisnamed "A file is not read, because its name or its folder's name is slightly wrong."
        "Notepad adds .txt to the name of a new file. The folders must be named maps, inventories, characters, \
        phases, links and triggers. Rename the file or the folder.";
}

pub(crate) fn recognises(probe: &Probe<'_>) -> bool {
    let Some(entries) = &probe.entries else {
        return probe.text.trim_start().starts_with(export::MARK) || folder_of(probe.files, probe.path).is_some();
    };
    let has = |role| entries.iter().any(|entry| FileRole::of(&relative_name(probe.path, entry)) == Some(role));
    has(FileRole::Game) || (has(FileRole::Map) && (has(FileRole::Presets) || has(FileRole::Inventory)))
}

/// What a game's folder or export holds.
pub(crate) struct Contents {
    /// The folder, or the export as if it were one.
    pub folder: PathBuf,
    /// The files that have a role.
    pub sources: Vec<Source>,
    pub export: Option<Source>,
    /// The names of the other files.
    others: Vec<String>,
}

impl Contents {
    pub fn read(files: &Files, path: &Path) -> Result<Self> {
        let Some(folder) = game_folder(files, path) else { return Self::of_export(&files.text(path)?) };
        let paths = files.walk_to_depth(&folder, 2)?;
        let named = paths.into_iter().map(|path| (relative_name(&folder, &path), path)).collect();
        Self::partition(folder, named, |_, path| files.text(&path))
    }

    pub fn of_export(export: &Source) -> Result<Self> {
        let decode = |name: &str, bytes: Vec<u8>| Ok(Source::decode(export.path().join(name), &bytes)?);
        Ok(Self {
            export: Some(export.clone()),
            ..Self::partition(export.path().into(), export::unpack(export)?, decode)?
        })
    }

    fn partition<T>(
        folder: PathBuf,
        files: Vec<(String, T)>,
        read: impl Fn(&str, T) -> Result<Source>,
    ) -> Result<Self> {
        let (ours, others): (Vec<_>, Vec<_>) = files.into_iter().partition(|(name, _)| FileRole::of(name).is_some());
        let sources = ours.into_iter().map(|(name, file)| read(&name, file)).collect::<Result<_>>()?;
        Ok(Self { folder, sources, export: None, others: others.into_iter().map(|(name, _)| name).collect() })
    }

    /// A finding for each file that is not read because of a typo in its name.
    pub fn misnamed(&self) -> Vec<Finding> {
        let mut roles: Vec<FileRole> = self
            .sources
            .iter()
            .filter_map(|source| FileRole::of(&relative_name(&self.folder, source.path())))
            .collect();
        roles.dedup();
        let meant = |name: &str| {
            let name = name.strip_suffix(".json.txt").map_or(name.into(), |stem| format!("{stem}.json"));
            let (top, rest) = name.split_at(name.find('/').unwrap_or(name.len()));
            // If the correctly named file exists too, a similar name is probably a backup.
            let lacking =
                FILES.iter().chain(&FOLDERS).filter(|(_, role)| !roles.contains(role)).map(|(known, _)| *known);
            let corrected = words::closest(top, lacking).map(|top| format!("{top}{rest}"));
            [name.clone()].into_iter().chain(corrected).find(|name| FileRole::of(name).is_some())
        };
        let finding = |name: &String| {
            let remedy = format!("rename it to {}", meant(name)?);
            Some(MISNAMED.in_file(&self.folder.join(name), "the game does not read this file").remedy(remedy))
        };
        self.others.iter().filter(|name| !name.starts_with('_')).filter_map(finding).collect()
    }
}
