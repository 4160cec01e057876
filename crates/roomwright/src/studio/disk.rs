//! A studio's folder on the disk, and its stores in the user's application data.

#![allow(clippy::disallowed_methods, reason = "the server keeps unsaved work on the disk")]

use std::{
    fs::{self, File, TryLockError},
    io,
    path::{Path, PathBuf},
};

use roomwright_core::{Changes, Checksum, Error, Files, Result};

use super::host::{Host, Store};

pub struct DiskHost {
    files: Files,
    /// The path of a store, without its ending.
    stem: PathBuf,
    /// Held while the studio runs: a second one on the folder would overwrite this studio's stores.
    _lock: File,
}

impl DiskHost {
    pub fn claim(home: &Path, root: &Path) -> Result<Self> {
        let (files, folder) = (Files::within(root)?, home.join("drafts"));
        fs::create_dir_all(&folder).map_err(Error::io("create", &folder))?;
        let stem = folder.join(Checksum::of(root.as_os_str().as_encoded_bytes()).to_string());
        let lock = File::create(stem.with_extension("lock")).map_err(Error::io("write in", &folder))?;
        match lock.try_lock() {
            Ok(()) => Ok(Self { files, stem, _lock: lock }),
            Err(TryLockError::WouldBlock) => Err(Error::refused(format!(
                "another studio has {} open; use the address that it printed, or stop it",
                root.display()
            ))),
            Err(TryLockError::Error(error)) => Err(Error::io("lock", &stem)(error)),
        }
    }

    fn path_of(&self, store: Store) -> PathBuf {
        self.stem.with_extension(store.name())
    }
}

impl Host for DiskHost {
    fn files(&self) -> Files {
        self.files.clone()
    }

    fn commit(&mut self, changes: &Changes) -> Result<()> {
        changes.commit()
    }

    fn read(&self, store: Store) -> Result<Option<Vec<u8>>> {
        let path = self.path_of(store);
        match fs::read(&path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
            read => read.map(Some).map_err(Error::io("read", &path)),
        }
    }

    fn write(&mut self, store: Store, bytes: Option<Vec<u8>>) -> Result<()> {
        let path = self.path_of(store);
        match bytes {
            Some(bytes) => Changes::one(path, bytes).forced().commit(),
            None if path.exists() => fs::remove_file(&path).map_err(Error::io("remove", &path)),
            None => Ok(()),
        }
    }

    fn damaged_store(&self, cause: &str, store: Store) -> String {
        let path = self.path_of(store);
        format!("the unsaved work in {} {cause}; move that file away to start without it", path.display())
    }
}
