use std::{
    collections::BTreeMap,
    fs::{self, File},
    io::{self, Write},
    path::{Path, PathBuf},
};

use rayon::prelude::*;
use tempfile::TempPath;

use crate::{Error, Files, Result, Source, Splice, files::or_current};

/// From this many files on, writing them side by side gains more than starting threads costs.
const MANY_FILES: usize = 32;

/// What becomes of one file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Change {
    /// It gets these bytes. For files that the user named.
    Write(Vec<u8>),
    /// It gets these bytes, unless it exists with others. For files whose name Roomwright chose.
    Create(Vec<u8>),
    /// It gets these bytes, unless it exists and lacks this mark of Roomwright's own output. For pictures and pages
    /// whose name Roomwright chose, which are drawn again and again.
    Renew(Vec<u8>, &'static str),
    /// It goes.
    Remove,
}

impl Change {
    /// The file's new content, if it has one.
    pub fn bytes(&self) -> Option<&[u8]> {
        match self {
            Self::Write(bytes) | Self::Create(bytes) | Self::Renew(bytes, _) => Some(bytes),
            Self::Remove => None,
        }
    }

    /// Refuses to take the place of a file that the user did not offer. `old` gives its content, if it exists.
    pub fn require_leave<B: AsRef<[u8]>>(&self, path: &Path, old: impl FnOnce() -> Option<B>) -> Result<()> {
        let (is_in_the_way, why) = match self {
            Self::Write(_) | Self::Remove => return Ok(()),
            Self::Create(bytes) => (old().is_some_and(|old| old.as_ref() != bytes), "exists already"),
            Self::Renew(_, mark) => (
                old().is_some_and(|old| memchr::memmem::find(old.as_ref(), mark.as_bytes()).is_none()),
                "exists, and Roomwright did not write it",
            ),
        };
        if is_in_the_way {
            return Err(Error::Refused(format!("{} {why}; remove it, or choose another place", path.display())));
        }
        Ok(())
    }
}

/// Files to be written. Verbs return these, so that the caller may preview, redirect, undo or save them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[must_use = "nothing is written until `commit`"]
pub struct Changes(BTreeMap<PathBuf, Change>);

impl Changes {
    /// No changes.
    pub fn new() -> Self {
        Self::default()
    }

    /// Writes one file.
    pub fn one(path: impl Into<PathBuf>, bytes: impl Into<Vec<u8>>) -> Self {
        Self::from_iter([(path.into(), Change::Write(bytes.into()))])
    }

    /// See [`Change::Write`].
    pub fn write(&mut self, path: impl Into<PathBuf>, bytes: impl Into<Vec<u8>>) {
        self.0.insert(path.into(), Change::Write(bytes.into()));
    }

    /// See [`Change::Create`].
    pub fn create(&mut self, path: impl Into<PathBuf>, bytes: impl Into<Vec<u8>>) {
        self.0.insert(path.into(), Change::Create(bytes.into()));
    }

    /// See [`Change::Renew`].
    pub fn renew(&mut self, path: impl Into<PathBuf>, bytes: impl Into<Vec<u8>>, mark: &'static str) {
        self.0.insert(path.into(), Change::Renew(bytes.into(), mark));
    }

    /// See [`Change::Remove`].
    pub fn remove(&mut self, path: impl Into<PathBuf>) {
        self.0.insert(path.into(), Change::Remove);
    }

    /// Gives a text file a new text in its own encoding, if that is a change.
    pub fn rewrite(&mut self, source: &Source, text: &str) {
        if text != source.text() {
            self.write(source.path(), source.encode(text));
        }
    }

    /// Edits a text file, and keeps every other byte.
    pub fn splice(&mut self, source: &Source, splices: impl IntoIterator<Item = Splice>) {
        self.rewrite(source, &source.spliced(splices));
    }

    /// The same changes, refusing to replace any file that exists with other content.
    pub fn only_creating(self) -> Self {
        let cautious = |change| match change {
            Change::Write(bytes) | Change::Renew(bytes, _) => Change::Create(bytes),
            other => other,
        };
        self.into_iter().map(|(path, change)| (path, cautious(change))).collect()
    }

    /// Each file and its change, in path order.
    pub fn iter(&self) -> impl Iterator<Item = (&Path, &Change)> {
        self.0.iter().map(|(path, change)| (path.as_path(), change))
    }

    /// The new content of one file.
    pub fn get(&self, path: impl AsRef<Path>) -> Option<&[u8]> {
        self.0.get(path.as_ref()).and_then(Change::bytes)
    }

    /// How many files change.
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Whether nothing changes.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The changes as a unified diff against `files`; a binary file gets one line.
    pub fn preview(&self, files: &Files) -> String {
        let preview = |(path, change): (&Path, &Change)| {
            let (old, new) = (files.read(path).unwrap_or_default(), change.bytes().unwrap_or_default());
            let name = path.display().to_string();
            let text = |bytes: &[u8]| Source::decode(path, bytes).ok().filter(|source| !source.text().contains('\0'));
            match (text(&old), text(new)) {
                _ if old == new => String::new(),
                (Some(old), Some(new)) => similar::TextDiff::from_lines(old.text(), new.text())
                    .unified_diff()
                    .header(&name, &name)
                    .to_string(),
                _ => format!("{name}: binary, {} bytes before and {} after\n", old.len(), new.len()),
            }
        };
        self.iter().map(preview).collect()
    }

    /// Writes to disk. Each file ends up old or new, never in between.
    ///
    /// All content is written beside its place before any file is replaced, so a full disk changes nothing.
    pub fn commit(&self) -> Result<()> {
        for (path, change) in self.iter() {
            // A file that cannot be read is in the way as much as any other.
            change.require_leave(path, || path.is_file().then(|| fs::read(path).unwrap_or_default()))?;
        }
        let stage = |(path, change): (&Path, &Change)| {
            change.bytes().map(|bytes| Staged::write(path, bytes).map_err(Error::io("write", path))).transpose()
        };
        let staged: Vec<Option<Staged>> = match self.len() {
            ..MANY_FILES => self.iter().map(stage).collect::<Result<_>>()?,
            _ => Vec::from_iter(self.iter()).into_par_iter().map(stage).collect::<Result<_>>()?,
        };
        let mut changed = Vec::new();
        for (path, content) in self.0.keys().zip(staged) {
            if let Err(error) = content.map_or_else(|| fs::remove_file(path), Staged::replace) {
                return Err(Error::io("write", path)(error).after_changing(changed));
            }
            changed.push(path.to_owned());
        }
        Ok(())
    }
}

/// New content, complete on disk under a temporary name.
struct Staged {
    content: TempPath,
    target: PathBuf,
}

impl Staged {
    fn write(path: &Path, bytes: &[u8]) -> io::Result<Self> {
        let existing = fs::metadata(path).ok();
        if existing.as_ref().is_some_and(|old| !old.is_file()) {
            return Err(io::Error::other("it exists, and is not an ordinary file"));
        }
        // Through a symbolic link, the file to replace is the one it points to.
        let target = if existing.is_some() { fs::canonicalize(path)? } else { path.to_owned() };
        let folder = or_current(target.parent().unwrap_or(&target));
        if !folder.is_dir() {
            fs::create_dir_all(folder)?;
        }
        let mut file =
            tempfile::Builder::new().prefix(".roomwright-").make_in(folder, |name| File::create_new(name))?;
        file.as_file_mut().write_all(bytes)?;
        if let Some(old) = existing {
            file.as_file().set_permissions(old.permissions())?;
            // Only a replacement can lose anything in a power cut, so only it waits for the disk.
            file.as_file().sync_all()?;
        }
        Ok(Self { content: file.into_temp_path(), target })
    }

    fn replace(self) -> io::Result<()> {
        Ok(self.content.persist(self.target)?)
    }
}

impl IntoIterator for Changes {
    type Item = (PathBuf, Change);
    type IntoIter = std::collections::btree_map::IntoIter<PathBuf, Change>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }
}

impl FromIterator<(PathBuf, Change)> for Changes {
    fn from_iter<I: IntoIterator<Item = (PathBuf, Change)>>(changes: I) -> Self {
        Self(changes.into_iter().collect())
    }
}

impl Extend<(PathBuf, Change)> for Changes {
    fn extend<I: IntoIterator<Item = (PathBuf, Change)>>(&mut self, changes: I) {
        self.0.extend(changes);
    }
}
