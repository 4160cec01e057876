//! Playing an adventure beside its map, and starting one from nothing.

use std::{
    collections::BTreeMap,
    path::Path,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use roomwright_adventure::{AdventureFormat, Session, Storage, WrittenObject};
use roomwright_core::{Changes, Result};
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::json;

use super::query::{Query, SharedWorkspace};

/// Saved games and transcripts, by their names.
pub type PlayFiles = BTreeMap<String, String>;

/// A game after some commands.
#[derive(Serialize, JsonSchema)]
pub struct Played {
    opening: String,
    replies: Vec<String>,
    status: String,
    won: bool,
    quit: bool,
    /// The id of the player's room.
    room: String,
    /// The files that were given, and those that the commands wrote.
    files: PlayFiles,
}

/// The session owns its storage, and the answer needs what it holds.
#[derive(Clone)]
struct SharedStorage(Arc<Mutex<PlayFiles>>);

impl SharedStorage {
    fn files(&self) -> MutexGuard<'_, PlayFiles> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Storage for SharedStorage {
    fn read(&mut self, name: &str) -> Result<Option<String>> {
        Storage::read(&mut *self.files(), name)
    }

    fn write(&mut self, name: &str, text: &str) -> Result<()> {
        Storage::write(&mut *self.files(), name, text)
    }

    fn append(&mut self, name: &str, text: &str) -> Result<()> {
        Storage::append(&mut *self.files(), name, text)
    }
}

/// Plays the lines from the start, so that the game always follows the latest edit.
pub fn play(shared: &SharedWorkspace, path: &str, seed: u64, lines: &[String], files: PlayFiles) -> Result<Played> {
    let (document, storage) = (Query::at(path).open(shared)?, SharedStorage(Arc::new(files.into())));
    let world = document.input::<AdventureFormat>()?.model()?.playable()?.clone();
    let mut session = Session::new(world, seed).with_storage(storage.clone());
    let opening = session.opening();
    let replies = lines.iter().map(|line| session.send(line)).collect();
    let (room, files) = (&session.world()[session.state().room], storage.files().clone());
    Ok(Played {
        opening,
        replies,
        status: session.status_line(),
        won: session.is_won(),
        quit: session.has_quit(),
        room: format!("place:{}:{}", room.map.index(), room.at),
        files,
    })
}

pub fn object(shared: &SharedWorkspace, path: &str, id: &str) -> Result<WrittenObject> {
    Query::at(path).open(shared)?.input::<AdventureFormat>()?.model()?.written_object(id)
}

/// A game of one empty room, with space for more rooms on every side.
pub fn empty_game(folder: &Path) -> Changes {
    const START: &str = "4.5,4.5,1.5";
    let game = json!({ "title": "Untitled", "playerStart": { "map": "world", "coords": START } });
    let map = json!({
        "name": "world",
        "default-side-vertical": { "type": "wall", "name": "wall" },
        "default-side-horizontal": { "type": "wall", "name": "floor" },
        "places": [{ "type": "room", "name": "first room", "coords": START }],
    });
    let mut changes = Changes::one(folder.join("game.json"), format!("{game:#}\n"));
    changes.create(folder.join("maps").join("world.json"), format!("{map:#}\n"));
    changes
}
