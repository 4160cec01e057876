//! The format of a store of unsaved work.
//!
//! It is a line of JSON that lists the files, and then their contents one after another.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
    sync::Arc,
};

use roomwright_core::{Checksum, Error, Result};
use serde::{Deserialize, Serialize};

use super::host::{Host, Store};

const VERSION: u32 = 1;

/// A file's bytes; `None` where there is no file.
pub type Content = Option<Arc<[u8]>>;

/// A file with unsaved edits.
#[derive(Clone)]
pub struct Unsaved {
    /// What was on disk when the file was first edited. For an original, what the studio saved last.
    pub base: Option<Checksum>,
    pub content: Content,
}

#[derive(Serialize, Deserialize)]
struct Header<Files> {
    version: u32,
    /// For a person who looks through the drafts.
    folder: String,
    files: Files,
}

#[derive(Serialize, Deserialize)]
struct FileHeader {
    /// Relative to the folder.
    path: PathBuf,
    base: Option<Checksum>,
    /// `None` for a removed file.
    length: Option<usize>,
}

pub fn read(host: &dyn Host, store: Store, root: &Path) -> Result<BTreeMap<PathBuf, Unsaved>> {
    let Some(bytes) = host.read(store)? else { return Ok(BTreeMap::new()) };
    let refused = |cause: &str| Error::refused(host.damaged_store(cause, store));
    let damaged = || refused("is damaged");
    let (line, mut rest) = bytes.split_at(bytes.iter().position(|&byte| byte == b'\n').ok_or_else(damaged)? + 1);
    let header: serde_json::Value = serde_json::from_slice(line).map_err(|_| damaged())?;
    if header["version"].as_u64().is_some_and(|version| version > VERSION.into()) {
        return Err(refused("is from a later Roomwright"));
    }
    let header: Header<Vec<FileHeader>> = serde_json::from_value(header).map_err(|_| damaged())?;
    let unsaved = |FileHeader { path, base, length }| {
        let content = length.map(|length| rest.split_off(..length).ok_or_else(damaged)).transpose()?;
        Ok((root.join(path), Unsaved { base, content: content.map(Into::into) }))
    };
    header.files.into_iter().map(unsaved).collect()
}

pub fn write(host: &mut dyn Host, store: Store, root: &Path, unsaved: &BTreeMap<PathBuf, Unsaved>) -> Result<()> {
    if unsaved.is_empty() {
        return host.write(store, None);
    }
    let record = |(path, file): (&PathBuf, &Unsaved)| FileHeader {
        path: path.strip_prefix(root).unwrap_or(path).into(),
        base: file.base,
        length: file.content.as_ref().map(|bytes| bytes.len()),
    };
    let files: Vec<FileHeader> = unsaved.iter().map(record).collect();
    let header = Header { version: VERSION, folder: root.display().to_string(), files };
    let mut bytes = serde_json::to_vec(&header).map_err(|error| Error::io("keep the edits of", root)(error.into()))?;
    bytes.push(b'\n');
    unsaved.values().filter_map(|file| file.content.as_ref()).for_each(|content| bytes.extend_from_slice(content));
    host.write(store, Some(bytes))
}
