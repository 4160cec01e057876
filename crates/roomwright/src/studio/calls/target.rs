//! What a call works on.

use roomwright_core::{Files, Result, Settings, Verb};
use serde::Deserialize;

use super::{Shared, Workspace, lock, zelda2::Roll};
use crate::{Document, format_named};

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Target {
    pub path: String,
    /// The format's own flags.
    pub settings: Settings,
    #[serde(rename = "where")]
    pub conditions: Vec<String>,
    /// Stands for the palace set that the pool at `path` gives, in place of the pool.
    pub roll: Option<Roll>,
}

impl Target {
    pub fn at(path: &str) -> Self {
        Self { path: path.into(), ..Self::default() }
    }

    /// The document as it stands now. Its verbs run without the lock.
    pub fn open(&self, shared: &Shared, verb: Verb) -> Result<Document> {
        let document = {
            let workspace = lock(shared);
            self.open_in(&workspace, workspace.files(), &self.path, verb)?
        };
        let Some(roll) = &self.roll else { return Ok(document) };
        let path = document.path().with_file_name("palaces.json");
        let files = document.files().clone().with(&path, roll.generate(&document)?.to_json());
        Ok(Document::open_in(files, path, Some(format_named("palaces")?))?.with_settings(self.settings.clone()))
    }

    /// The document at a path among `files`, with these settings.
    pub fn open_in(&self, workspace: &Workspace, files: Files, path: &str, verb: Verb) -> Result<Document> {
        let path = workspace.resolve(path)?;
        let mut listings = workspace.documents().iter();
        let own = workspace.documents().get(&path);
        // A folder of stages may hold other things too, and must not be taken for one of those.
        let listing = own.or_else(|| listings.find(|(_, one)| one.context.as_ref() == Some(&path)).map(|(_, one)| one));
        let document = Document::open_in(files, path, listing.map(|one| format_named(one.kind)).transpose()?)?;
        // One minimap is checked against the game's data only on request; the other verbs find that themselves.
        let data = own.filter(|one| one.kind == "minimap" && verb == Verb::Check).and_then(|one| one.context.as_ref());
        let settings = data.iter().fold(self.settings.clone(), |settings, data| settings.with("data", data.display()));
        Ok(document.with_settings(settings))
    }
}
