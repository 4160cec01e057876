//! A game's files as one line of JSON, for a page that plays it.

use std::path::Path;

use roomwright_core::{Error, Result, Source, json};
use serde_json::Value;

use super::{folder::FileRole, load::LoadedGame};
use crate::model::World;

impl World {
    /// The game's files in one text, which [`from_bundle`](Self::from_bundle) reads. It is meant for players, so the
    /// author's comments are left out.
    pub fn to_bundle(&self) -> Result<String> {
        let file = |(file, source): (usize, &Source)| {
            let name = self.file_name(file);
            let text = match FileRole::of(&name) {
                Some(FileRole::Words) => source.text().into(),
                _ => Value::from(json::parse(source)?).to_string(),
            };
            Ok(Value::from([name, text]))
        };
        Ok(self.sources.iter().enumerate().map(file).collect::<Result<Value>>()?.to_string())
    }

    /// Reads what [`to_bundle`](Self::to_bundle) wrote.
    pub fn from_bundle(bundle: &str) -> Result<Self> {
        let files: Vec<(String, String)> =
            serde_json::from_str(bundle).map_err(|error| Error::refused(format!("the game is damaged: {error}")))?;
        let folder = Path::new("game");
        let sources = files.into_iter().map(|(name, text)| Source::new(folder.join(name), text)).collect();
        LoadedGame::from_sources(folder, sources)?.into_playable()
    }
}
