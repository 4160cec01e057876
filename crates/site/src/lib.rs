//! The studio's engine as WebAssembly, for the worker in `web/`.

#![cfg(target_family = "wasm")]

mod host;

use std::{
    io::{Cursor, Write},
    path::Path,
};

use roomwright::studio;
use wasm_bindgen::prelude::*;
use zip::{ZipWriter, write::SimpleFileOptions};

use self::host::BrowserHost;

/// The studio on one folder.
#[wasm_bindgen]
pub struct Engine {
    engine: studio::Engine,
    host: BrowserHost,
}

/// The answer to a call, as a server would give it.
#[wasm_bindgen(getter_with_clone)]
pub struct Reply {
    /// An HTTP status.
    pub status: u16,
    /// JSON or a file.
    pub body: Vec<u8>,
}

#[wasm_bindgen]
impl Engine {
    /// Opens the folder of this name, which holds these files.
    #[wasm_bindgen(constructor)]
    pub fn new(name: &str, files: Vec<String>) -> Result<Self, JsError> {
        let host = BrowserHost::new(&files);
        Ok(Self { engine: studio::Engine::open(Path::new(name), Box::new(host.clone()))?, host })
    }

    /// Takes a new list of the folder's files.
    #[wasm_bindgen(js_name = setFiles)]
    pub fn set_files(&self, files: Vec<String>) {
        self.host.set_files(&files);
    }

    /// Answers a call, which is JSON.
    pub fn answer(&self, call: &str) -> Reply {
        let reply = self.engine.answer(call.as_bytes());
        Reply { status: reply.status, body: reply.body.into_owned() }
    }
}

/// Writes the examples in the folder of this name.
#[wasm_bindgen(js_name = writeExamples)]
pub fn write_examples(name: &str) -> Result<(), JsError> {
    let changes = studio::missing_examples(&roomwright::Files::memory(), Path::new(name))?;
    Ok(studio::Host::commit(&mut BrowserHost::new(&[]), &changes)?)
}

/// A ZIP archive in the making.
#[wasm_bindgen]
pub struct Archive(ZipWriter<Cursor<Vec<u8>>>);

#[wasm_bindgen]
impl Archive {
    /// An empty one.
    pub fn start() -> Self {
        Self(ZipWriter::new(Cursor::default()))
    }

    /// Adds a file.
    pub fn add(&mut self, name: &str, bytes: &[u8]) -> Result<(), JsError> {
        self.0.start_file(name, SimpleFileOptions::default())?;
        Ok(self.0.write_all(bytes)?)
    }

    /// The archive's bytes.
    pub fn finish(self) -> Result<Vec<u8>, JsError> {
        Ok(self.0.finish()?.into_inner())
    }
}
