//! The adventure engine as WebAssembly, for the page in `web/`.

use roomwright_adventure::{Session, Storage, World};
use roomwright_core::{Error, Result};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = localStorage, js_name = getItem, catch)]
    fn get_item(key: &str) -> Result<Option<String>, JsValue>;
    #[wasm_bindgen(js_namespace = localStorage, js_name = setItem, catch)]
    fn set_item(key: &str, text: &str) -> Result<(), JsValue>;
}

/// Saved games and transcripts in the browser's storage, which all games of a host share.
struct BrowserStorage {
    prefix: String,
}

fn unavailable(_: JsValue) -> Error {
    Error::refused("this browser's storage is full or turned off, so use \"Save to a file\" in the menu")
}

impl Storage for BrowserStorage {
    fn read(&mut self, name: &str) -> Result<Option<String>> {
        get_item(&(self.prefix.clone() + name)).map_err(unavailable)
    }

    fn write(&mut self, name: &str, text: &str) -> Result<()> {
        set_item(&(self.prefix.clone() + name), text).map_err(unavailable)
    }

    fn append(&mut self, name: &str, text: &str) -> Result<()> {
        let old = self.read(name)?.unwrap_or_default();
        self.write(name, &(old + text))
    }
}

/// A game in play.
#[wasm_bindgen]
pub struct Game(Session);

#[wasm_bindgen]
impl Game {
    /// Starts the game of a bundle. The keys of its saved games start with `prefix`.
    #[wasm_bindgen(constructor)]
    pub fn new(bundle: &str, seed: u32, prefix: String) -> Result<Self, JsError> {
        Ok(Self(Session::new(World::from_bundle(bundle)?, seed.into()).with_storage(BrowserStorage { prefix })))
    }

    /// The title, the introduction and the first room.
    pub fn opening(&mut self) -> String {
        self.0.opening()
    }

    /// Runs a line of commands, and returns the reply.
    pub fn send(&mut self, line: &str) -> String {
        self.0.send(line)
    }

    /// The meters, score and turn.
    pub fn status(&self) -> String {
        self.0.status_line()
    }

    /// The rooms that the player has seen on this level, as JSON.
    pub fn map(&self) -> Result<String, JsError> {
        Ok(serde_json::to_string(&self.0.player_map())?)
    }

    /// Whether the player has asked to stop.
    #[wasm_bindgen(js_name = hasQuit)]
    pub fn has_quit(&self) -> bool {
        self.0.has_quit()
    }

    /// The text of a saved game.
    pub fn save(&self) -> String {
        self.0.save()
    }

    /// Continues from the text of a saved game.
    pub fn restore(&mut self, text: &str) -> Result<(), JsError> {
        Ok(self.0.restore(text)?)
    }
}
