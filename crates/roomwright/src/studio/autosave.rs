//! Unsaved work on disk, outside the opened folder.
//!
//! The file is a line of JSON that lists the files, and then their contents one after another.

use std::{
    collections::BTreeMap,
    fs::{self, File, TryLockError},
    io,
    path::{Path, PathBuf},
    sync::Arc,
};

use roomwright_core::{Changes, Checksum, Error, Result};
use serde::{Deserialize, Serialize};

const VERSION: u32 = 1;

/// A file's bytes; `None` where there is no file.
pub type Content = Option<Arc<[u8]>>;

/// A file with unsaved edits.
#[derive(Clone)]
pub struct Unsaved {
    /// What was on disk when the file was first edited.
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

/// The two sets of files that are kept for a folder.
#[derive(Clone, Copy)]
pub enum Store {
    /// The unsaved edits.
    Draft,
    /// Stage files as they were before the studio first saved them. Their `base` is what it saved last.
    Originals,
}

pub struct Autosave {
    root: PathBuf,
    path: PathBuf,
    /// Held while the studio runs: a second one on the folder would overwrite this studio's file.
    _lock: File,
}

impl Autosave {
    pub fn claim(home: &Path, root: &Path) -> Result<Self> {
        let folder = home.join("drafts");
        fs::create_dir_all(&folder).map_err(Error::io("create", &folder))?;
        let path = folder.join(format!("{}.draft", Checksum::of(root.as_os_str().as_encoded_bytes())));
        let lock = File::create(path.with_extension("lock")).map_err(Error::io("write in", &folder))?;
        match lock.try_lock() {
            Ok(()) => Ok(Self { root: root.into(), path, _lock: lock }),
            Err(TryLockError::WouldBlock) => Err(Error::refused(format!(
                "another studio has {} open; use the address that it printed, or stop it",
                root.display()
            ))),
            Err(TryLockError::Error(error)) => Err(Error::io("lock", &path)(error)),
        }
    }

    fn path_of(&self, store: Store) -> PathBuf {
        match store {
            Store::Draft => self.path.clone(),
            Store::Originals => self.path.with_extension("originals"),
        }
    }

    pub fn read(&self, store: Store) -> Result<BTreeMap<PathBuf, Unsaved>> {
        let stored = self.path_of(store);
        let bytes = match fs::read(&stored) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(BTreeMap::new()),
            read => read.map_err(Error::io("read", &stored))?,
        };
        let refused = |cause: &str| {
            Error::refused(format!(
                "the unsaved work in {} {cause}; move that file away to start without it",
                stored.display()
            ))
        };
        let damaged = || refused("is damaged");
        let (line, mut rest) = bytes.split_at(bytes.iter().position(|&byte| byte == b'\n').ok_or_else(damaged)? + 1);
        let header: serde_json::Value = serde_json::from_slice(line).map_err(|_| damaged())?;
        if header["version"].as_u64().is_some_and(|version| version > VERSION.into()) {
            return Err(refused("is from a later Roomwright"));
        }
        let header: Header<Vec<FileHeader>> = serde_json::from_value(header).map_err(|_| damaged())?;
        let unsaved = |FileHeader { path, base, length }| {
            let content = length.map(|length| rest.split_off(..length).ok_or_else(damaged)).transpose()?;
            Ok((self.root.join(path), Unsaved { base, content: content.map(Into::into) }))
        };
        header.files.into_iter().map(unsaved).collect()
    }

    pub fn write(&self, store: Store, unsaved: &BTreeMap<PathBuf, Unsaved>) -> Result<()> {
        let stored = self.path_of(store);
        if unsaved.is_empty() {
            let removed = if stored.exists() { fs::remove_file(&stored) } else { Ok(()) };
            return removed.map_err(Error::io("remove", &stored));
        }
        let record = |(path, file): (&PathBuf, &Unsaved)| FileHeader {
            path: path.strip_prefix(&self.root).unwrap_or(path).into(),
            base: file.base,
            length: file.content.as_ref().map(|bytes| bytes.len()),
        };
        let files: Vec<FileHeader> = unsaved.iter().map(record).collect();
        let header = Header { version: VERSION, folder: self.root.display().to_string(), files };
        let mut bytes = serde_json::to_vec(&header).map_err(|error| Error::io("write", &stored)(error.into()))?;
        bytes.push(b'\n');
        unsaved.values().filter_map(|file| file.content.as_ref()).for_each(|content| bytes.extend_from_slice(content));
        Changes::one(&stored, bytes).forced().commit()
    }
}
