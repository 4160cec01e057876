//! The studio's files and unsaved work, kept by the worker's `host` object.

use std::{
    io,
    path::Path,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use roomwright::{
    Changes, Files, Result,
    studio::{Host, Store},
};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = host, js_name = readFile, catch)]
    fn read_file(path: &str, limit: f64) -> Result<Vec<u8>, JsValue>;
    #[wasm_bindgen(js_namespace = host, js_name = writeFile)]
    fn write_file(path: &str, bytes: Option<Vec<u8>>);
    #[wasm_bindgen(js_namespace = host, js_name = readStore)]
    fn read_store(name: &str) -> Option<Vec<u8>>;
    #[wasm_bindgen(js_namespace = host, js_name = writeStore)]
    fn write_store(name: &str, bytes: Option<Vec<u8>>);
}

/// The engine holds only the files' names, so a large folder costs no memory until it is read.
#[derive(Clone)]
pub struct BrowserHost(Arc<Mutex<Files>>);

fn read(path: &Path, limit: u64) -> io::Result<Vec<u8>> {
    read_file(&path.to_string_lossy(), limit as f64).map_err(|_| io::Error::other("it has changed, or is gone"))
}

impl BrowserHost {
    pub fn new(paths: &[String]) -> Self {
        let host = Self(Arc::new(Files::memory().into()));
        host.set_files(paths);
        host
    }

    pub fn set_files(&self, paths: &[String]) {
        let mut files = Files::memory();
        paths.iter().for_each(|path| files.put_unread(path, read));
        *self.lock() = files;
    }

    fn lock(&self) -> MutexGuard<'_, Files> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Host for BrowserHost {
    fn files(&self) -> Files {
        self.lock().clone()
    }

    /// The browser writes later, and the worker starts the engine again if that fails.
    fn commit(&mut self, changes: &Changes) -> Result<()> {
        let mut files = self.lock();
        files.check_changes(changes)?;
        changes.iter().for_each(|(path, change)| write_file(&path.to_string_lossy(), change.bytes().map(Vec::from)));
        files.apply(changes);
        Ok(())
    }

    fn read(&self, store: Store) -> Result<Option<Vec<u8>>> {
        Ok(read_store(store.name()))
    }

    fn write(&mut self, store: Store, bytes: Option<Vec<u8>>) -> Result<()> {
        write_store(store.name(), bytes);
        Ok(())
    }

    fn damaged_store(&self, cause: &str, _: Store) -> String {
        format!("the unsaved work in this browser {cause}; remove the project on the front page to start without it")
    }
}
