//! The one place that writes to the disk.

#![allow(clippy::disallowed_methods, reason = "this module is the library's way to write to the disk")]

use std::{
    fs::{self, File, Metadata},
    io::{self, Read, Write},
    path::{Path, PathBuf},
};

use rayon::prelude::*;
use tempfile::TempPath;

use crate::{
    changes::{Change, Changes, Replaces},
    error::{Error, Refusal, Result},
    files::or_current,
};

/// From this many files on, writing them in parallel gains more than starting threads costs.
const MANY_FILES: usize = 32;
/// A process may have as few as 256 open files, so a large change is locked and replaced in batches.
const MOST_LOCKED: usize = 128;

impl Changes {
    /// Writes to disk, if each change [may replace](Change::may_replace) what is there now.
    ///
    /// Each file ends up old or new, never in between. All content is written beside its file before any file is
    /// replaced, so a full disk changes nothing.
    pub fn commit(&self) -> Result<()> {
        let mut files = self.iter().map(|(path, change)| PendingFile::new(path, change)).collect::<Result<Vec<_>>>()?;
        self.check_replaced(|path| {
            path.is_file().then(|| fs::read(path).map_err(Error::io("read", path))).transpose()
        })?;
        let read_only = files.iter().filter(|file| file.old.as_ref().is_some_and(|old| old.permissions().readonly()));
        let paths: Vec<PathBuf> = read_only.map(|file| file.path.to_owned()).collect();
        if !paths.is_empty() {
            return Err(Refusal::ReadOnly { paths }.into());
        }
        match files.len() {
            ..MANY_FILES => files.iter_mut().try_for_each(PendingFile::stage)?,
            _ => files.par_iter_mut().try_for_each(PendingFile::stage)?,
        }
        files.sort_by_key(|file| self.last.as_ref().is_some_and(|last| file.path.starts_with(last)));
        let mut changed = Vec::new();
        let replaced = files.chunks_mut(MOST_LOCKED).try_for_each(|batch| {
            let locks = batch.iter().map(PendingFile::lock).collect::<Result<Vec<_>>>()?;
            let mut locked = batch.iter_mut().zip(locks);
            locked.try_for_each(|(file, lock)| file.replace(lock).map(|()| changed.push(file.path.to_owned())))
        });
        replaced.map_err(|error| error.after_changing(changed))
    }
}

/// One change on its way to the disk.
struct PendingFile<'a> {
    path: &'a Path,
    change: &'a Change,
    old: Option<Metadata>,
    /// The new content, complete on disk under a temporary name, and the real path that it goes to.
    staged: Option<(TempPath, PathBuf)>,
}

impl<'a> PendingFile<'a> {
    fn new(path: &'a Path, change: &'a Change) -> Result<Self> {
        match fs::metadata(path).ok() {
            Some(old) if !old.is_file() => {
                Err(Error::io("write", path)(io::Error::other("it exists, and is not an ordinary file")))
            }
            old => Ok(Self { path, change, old, staged: None }),
        }
    }

    fn stage(&mut self) -> Result<()> {
        let staged = self.change.bytes().map(|bytes| self.write_beside(bytes)).transpose();
        self.staged = staged.map_err(Error::io("write", self.path))?;
        Ok(())
    }

    fn write_beside(&self, bytes: &[u8]) -> io::Result<(TempPath, PathBuf)> {
        // Through a symbolic link, the file to replace is the one it points to.
        let target = if self.old.is_some() { fs::canonicalize(self.path)? } else { self.path.to_owned() };
        let folder = or_current(target.parent().unwrap_or(&target));
        if !folder.is_dir() {
            fs::create_dir_all(folder)?;
        }
        let mut file =
            tempfile::Builder::new().prefix(".roomwright-").make_in(folder, |name| File::create_new(name))?;
        if let Some(old) = &self.old {
            #[cfg(unix)]
            keep_owner(file.as_file(), old)?;
            file.as_file().set_permissions(old.permissions())?;
        }
        file.as_file_mut().write_all(bytes)?;
        // Only a replacement can lose anything in a power cut, so only it waits for the disk.
        if self.old.is_some() {
            file.as_file().sync_all()?;
        }
        Ok((file.into_temp_path(), target))
    }

    /// Keeps other commits from replacing the old file, and then makes sure that none has done so already.
    fn lock(&self) -> Result<Option<same_file::Handle>> {
        if self.old.is_none() || self.change.replaces == Replaces::Anything {
            return Ok(None);
        }
        let lock = || {
            let mut file = File::open(self.path)?;
            // Some network file systems have no locks. The comparison below still narrows the race to an instant.
            let _ = file.lock();
            let mut content = Vec::new();
            file.read_to_end(&mut content)?;
            let locked = same_file::Handle::from_file(file)?;
            let is_current = locked == same_file::Handle::from_path(self.path)?;
            Ok((is_current && self.change.may_replace(Some(&content))).then_some(locked))
        };
        match lock() as io::Result<_> {
            Ok(Some(locked)) => Ok(Some(locked)),
            Err(error) if error.kind() != io::ErrorKind::NotFound => Err(Error::io("read", self.path)(error)),
            _ => Err(self.changed_meanwhile()),
        }
    }

    fn replace(&mut self, lock: Option<same_file::Handle>) -> Result<()> {
        let is_new = self.old.is_none() && self.change.replaces != Replaces::Anything;
        let result = match self.staged.take() {
            Some((content, target)) if is_new => content.persist_noclobber(target).map_err(Into::into),
            Some((content, target)) => rename_over(content, &target, lock),
            None if self.old.is_some() => fs::remove_file(self.path),
            None => Ok(()),
        };
        result.map_err(|error| match error.kind() {
            io::ErrorKind::AlreadyExists => self.changed_meanwhile(),
            _ => Error::io("write", self.path)(error),
        })
    }

    fn changed_meanwhile(&self) -> Error {
        Refusal::ChangedSinceRead { paths: vec![self.path.to_owned()] }.into()
    }
}

fn rename_over(mut content: TempPath, target: &Path, mut lock: Option<same_file::Handle>) -> io::Result<()> {
    let mut renamed = fs::rename(&content, target);
    // Some file systems of Windows, such as FAT, cannot replace a file that is open, and the lock keeps it open.
    if cfg!(windows) && renamed.is_err() && lock.take().is_some() {
        renamed = fs::rename(&content, target);
    }
    content.disable_cleanup(renamed.is_ok());
    renamed
}

#[cfg(unix)]
fn keep_owner(file: &File, old: &Metadata) -> io::Result<()> {
    use std::os::unix::fs::{MetadataExt, fchown};
    let new = file.metadata()?;
    if (new.uid(), new.gid()) == (old.uid(), old.gid()) {
        return Ok(());
    }
    fchown(file, Some(old.uid()), Some(old.gid()))
        .map_err(|error| io::Error::new(error.kind(), "its owner or group cannot be kept; edit a copy of your own"))
}
