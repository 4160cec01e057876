//! Saved games, and where they and transcripts are kept.

use std::{collections::BTreeMap, path::Path, sync::Arc};

use roomwright_core::{Error, Files, Result, Source, json, words};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use xxhash_rust::xxh3::xxh3_64;

use super::progress::{Progress, Turn};
use crate::{
    file::{
        folder::{FileRole, folder_of},
        load::LoadedGame,
    },
    model::{World, relative_name},
};

const FORMAT: &str = "roomwright-adventure-save";
const VERSION: u64 = 1;
/// The digests of two editions of the built-in adventure. The second only adds things, after all those of the first,
/// so that the ids in a save of the first still mean the same.
const EXTENDED_EDITIONS: [u64; 2] = [0xa388_9f4b_40f0_86ae, 0x86bb_0e63_2ba9_da85];

/// Where a [`Session`](super::Session) keeps saved games and transcripts. An error is a sentence for the player.
pub trait Storage: Send {
    /// The text under a name; `None` if there is none.
    fn read(&mut self, name: &str) -> Result<Option<String>>;
    /// Replaces the text under a name, wholly or not at all.
    fn write(&mut self, name: &str, text: &str) -> Result<()>;
    /// Adds to the text under a name.
    fn append(&mut self, name: &str, text: &str) -> Result<()>;
}

/// Refuses a path for a saved game or a transcript if its folder is missing, or if it would be a game's file.
///
/// The path must include its parent folders, as an absolute path does.
pub fn require_storable(files: &Files, path: &Path) -> Result<()> {
    if let Some((game, _)) = folder_of(files, path) {
        return Err(Error::refused(format!(
            "it would be read as part of a game in {}, so choose another name",
            game.display()
        )));
    }
    match path.parent().filter(|folder| !files.is_folder(folder)) {
        Some(folder) => Err(Error::refused(format!("there is no folder {}", folder.display()))),
        None => Ok(()),
    }
}

/// Storage that lasts as long as the session.
impl Storage for BTreeMap<String, String> {
    fn read(&mut self, name: &str) -> Result<Option<String>> {
        Ok(self.get(name).cloned())
    }

    fn write(&mut self, name: &str, text: &str) -> Result<()> {
        self.insert(name.into(), text.into());
        Ok(())
    }

    fn append(&mut self, name: &str, text: &str) -> Result<()> {
        *self.entry(name.into()).or_default() += text;
        Ok(())
    }
}

#[derive(Serialize, Deserialize)]
pub(super) struct Save {
    format: String,
    version: u64,
    title: String,
    /// A hash of each of the game's files.
    files: BTreeMap<String, String>,
    /// The order in which the files were read, which decides the ids in actions. An export may have another order.
    #[serde(default)]
    order: Vec<String>,
    pub seed: u64,
    pub turns: Vec<Turn>,
}

/// Layout, comments, line ends and the order of fields do not count as changes, nor does the word list.
fn fingerprints(world: &World) -> BTreeMap<String, String> {
    let fingerprint = |(file, source): (usize, &Source)| {
        let name = Some(world.file_name(file)).filter(|name| FileRole::of(name) != Some(FileRole::Words))?;
        let mut content = Value::from(json::parse(source).ok()?);
        content.sort_all_objects();
        Some((name, format!("{:016x}", xxh3_64(content.to_string().as_bytes()))))
    };
    world.sources.iter().enumerate().filter_map(fingerprint).collect()
}

fn digest(fingerprints: &BTreeMap<String, String>) -> u64 {
    xxh3_64(serde_json::json!(fingerprints).to_string().as_bytes())
}

fn file_order(world: &World) -> Vec<String> {
    let names = (0..world.sources.len()).map(|file| world.file_name(file));
    names.filter(|name| FileRole::of(name) != Some(FileRole::Words)).collect()
}

/// Parses a text, if it is marked as a saved game.
fn parse(text: &str) -> Option<Value> {
    Some(Value::from(json::parse(&Source::new("", text)).ok()?)).filter(|save| save["format"] == FORMAT)
}

pub(super) fn is_save(text: &str) -> bool {
    parse(text).is_some()
}

impl Save {
    pub fn write(world: &World, seed: u64, turns: &[Turn]) -> String {
        let (title, files, order) = (world.title().into(), fingerprints(world), file_order(world));
        let save = Self { format: FORMAT.into(), version: VERSION, title, files, order, seed, turns: turns.to_vec() };
        format!("{}\n", serde_json::json!(save))
    }

    /// The error completes "it cannot be restored: …".
    pub fn read(world: &World, text: &str) -> Result<Self> {
        let save = parse(text).ok_or_else(|| Error::refused("it is not a saved game, or is damaged"))?;
        if let Some(version) = save["version"].as_u64().filter(|&version| version > VERSION) {
            return Err(Error::refused(format!(
                "it is of version {version}, from a later Roomwright, and this one reads version {VERSION}"
            )));
        }
        let save: Self =
            serde_json::from_value(save).map_err(|error| Error::refused(format!("it is damaged ({error})")))?;
        if save.title != world.title() {
            return Err(Error::refused(format!("it was saved from a different game, {}", save.title)));
        }
        let now = fingerprints(world);
        let changed = now.iter().filter(|(name, hash)| save.files.get(*name) != Some(hash)).map(|(name, _)| {
            format!("{name} {}", if save.files.contains_key(name) { "has changed" } else { "is new" })
        });
        let removed = save.files.keys().filter(|name| !now.contains_key(*name)).map(|name| format!("{name} is gone"));
        let differences: Vec<String> = changed.chain(removed).take(5).collect();
        if !differences.is_empty() && [&save.files, &now].map(digest) != EXTENDED_EDITIONS {
            return Err(Error::refused(format!(
                "the game has changed since it was saved: {}",
                words::list(differences, "and")
            )));
        }
        Ok(save)
    }

    /// The same game with the ids that it had when it was saved, and the progress after the saved turns.
    pub fn replay(&self, world: &Arc<World>) -> Result<(Arc<World>, Progress)> {
        let mut world = world.clone();
        if !self.order.is_empty() && self.order != file_order(&world) {
            let ranks: FxHashMap<&String, usize> = self.order.iter().zip(0..).collect();
            let mut sources = world.sources.clone();
            sources.sort_by_cached_key(|source| {
                *ranks.get(&relative_name(&world.folder, source.path())).unwrap_or(&usize::MAX)
            });
            let loaded = LoadedGame::from_sources(&world.folder, sources).and_then(LoadedGame::into_playable);
            world = loaded?.into();
        }
        if !self.turns.iter().flat_map(|turn| &turn.actions).all(|action| action.belongs_to(&world)) {
            return Err(Error::refused("it is damaged (it names things that the game does not have)"));
        }
        let (progress, is_valid) = Progress::replay(&world, self.seed, &self.turns);
        if !is_valid {
            return Err(Error::refused(
                "it is damaged, or from the game in another form (its turns cannot be played here)",
            ));
        }
        Ok((world, progress))
    }
}
