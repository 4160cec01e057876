#![allow(clippy::disallowed_methods, reason = "this module is the library's way to read the disk")]

use std::{
    collections::{BTreeMap, BTreeSet},
    fs::File,
    io::{self, Read},
    path::{Component, Path, PathBuf},
    sync::Arc,
};

use walkdir::WalkDir;

use crate::{Change, Changes, Error, Replaces, Result, Source, UNREADABLE};

/// The largest file that is read.
pub const MAX_FILE_BYTES: u64 = 256 << 20;
/// The most files and folders that are looked through under one path.
pub const MAX_FOLDER_ENTRIES: usize = 200_000;

/// Files in memory, over all of the disk, over one folder of it, or over nothing. Cloning is cheap.
///
/// Every verb reads through this, so it works alike on saved files, on changes that are not saved yet, and on files
/// that exist only in memory.
#[derive(Clone, Debug)]
pub struct Files {
    /// `None` stands for a removed file.
    unsaved: Arc<BTreeMap<PathBuf, Option<Content>>>,
    disk: DiskAccess,
}

/// Reads at most so many bytes from the start of a file.
pub type FileReader = fn(&Path, u64) -> io::Result<Vec<u8>>;

#[derive(Clone, Debug)]
enum Content {
    Bytes(Arc<[u8]>),
    Unread(FileReader),
}

#[derive(Clone, Debug)]
enum DiskAccess {
    None,
    /// The real path of the only folder that may be read.
    Folder(Arc<Path>),
    All,
}

impl Files {
    /// The disk as it is.
    pub fn disk() -> Self {
        Self { unsaved: Arc::default(), disk: DiskAccess::All }
    }

    /// No files yet. The disk is never read.
    pub fn memory() -> Self {
        Self { unsaved: Arc::default(), disk: DiskAccess::None }
    }

    /// One folder of the disk. Whatever lies outside it, behind a symbolic link too, is neither listed nor read.
    pub fn within(folder: &Path) -> Result<Self> {
        let real = or_current(folder).canonicalize().map_err(Error::io("open", folder))?;
        Ok(Self { unsaved: Arc::default(), disk: DiskAccess::Folder(real.into()) })
    }

    /// Refuses a path that leads out of the folder given to [`within`](Self::within). The path need not exist.
    pub fn require_inside(&self, path: &Path) -> Result<()> {
        if !self.has_disk() || self.is_inside(path) {
            return Ok(());
        }
        let cause = io::Error::new(io::ErrorKind::PermissionDenied, "it is outside the opened folder");
        Err(Error::io("reach", path)(cause))
    }

    fn has_disk(&self) -> bool {
        !matches!(self.disk, DiskAccess::None)
    }

    fn is_inside(&self, path: &Path) -> bool {
        let DiskAccess::Folder(folder) = &self.disk else { return self.has_disk() };
        path.ancestors().find(|part| or_current(part).symlink_metadata().is_ok()).is_some_and(|existing| {
            let mut to_be_made = path.components().skip(existing.components().count());
            to_be_made.all(|part| matches!(part, Component::Normal(_)))
                && or_current(existing).canonicalize().is_ok_and(|real| real.starts_with(folder))
        })
    }

    /// Adds a file in memory.
    pub fn with(mut self, path: impl Into<PathBuf>, bytes: impl AsRef<[u8]>) -> Self {
        self.put(path, Some(bytes.as_ref().into()));
        self
    }

    /// Makes the changes in memory.
    pub fn apply(&mut self, changes: &Changes) {
        for (path, change) in changes.iter() {
            self.put(path, change.bytes().map(Arc::from));
        }
    }

    /// Gives a file content in memory without copying it; `None` removes the file.
    pub fn put(&mut self, path: impl Into<PathBuf>, content: Option<Arc<[u8]>>) {
        Arc::make_mut(&mut self.unsaved).insert(path.into(), content.map(Content::Bytes));
    }

    /// Adds a file that is read only when it is needed, such as one that a browser was given.
    pub fn put_unread(&mut self, path: impl Into<PathBuf>, reader: FileReader) {
        Arc::make_mut(&mut self.unsaved).insert(path.into(), Some(Content::Unread(reader)));
    }

    /// What the changes would do, as a unified diff. A binary file gets one line.
    pub fn preview(&self, changes: &Changes) -> String {
        let preview = |(path, change): (&Path, &Change)| {
            let (old, new) = (self.read(path).unwrap_or_default(), change.bytes().unwrap_or_default());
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
        changes.iter().map(preview).collect()
    }

    /// Refuses changes that could not be committed if these files were the disk.
    pub fn check_changes(&self, changes: &Changes) -> Result<()> {
        changes.check_replaced(|path| self.is_file(path).then(|| self.read(path)).transpose())
    }

    /// Makes `changes` the whole document in `folder`: each other file there for which `is_part` holds is to be removed.
    /// As for any output, that is refused unless it is forced.
    pub fn replace_folder(
        &self,
        folder: &Path,
        is_part: impl Fn(&Path) -> bool,
        mut changes: Changes,
    ) -> Result<Changes> {
        let mut others = if self.is_folder(folder) { self.walk(folder)? } else { Vec::new() };
        others.retain(|path| changes.get(path).is_none() && path.strip_prefix(folder).is_ok_and(&is_part));
        changes.extend(others.into_iter().map(|path| (path, Change { content: None, replaces: Replaces::Generated })));
        Ok(changes)
    }

    /// A file's bytes.
    pub fn read(&self, path: &Path) -> Result<Vec<u8>> {
        let bytes = self.read_start(path, MAX_FILE_BYTES + 1)?;
        if bytes.len() as u64 > MAX_FILE_BYTES { Err(too_large(path)) } else { Ok(bytes) }
    }

    /// At most the first `limit` bytes of a file.
    pub fn read_start(&self, path: &Path, limit: u64) -> Result<Vec<u8>> {
        match self.unsaved.get(path) {
            Some(Some(Content::Bytes(bytes))) => Ok(bytes[..bytes.len().min(limit as usize)].to_vec()),
            Some(Some(Content::Unread(read))) => read(path, limit).map_err(Error::io("read", path)),
            None if self.has_disk() => {
                self.require_inside(path)?;
                let file = File::open(path).map_err(Error::io("read", path))?;
                let wanted = file.metadata().map_err(Error::io("read", path))?.len().min(limit);
                if wanted > MAX_FILE_BYTES {
                    return Err(too_large(path));
                }
                let mut bytes = Vec::with_capacity(wanted as usize);
                file.take(limit).read_to_end(&mut bytes).map_err(Error::io("read", path))?;
                Ok(bytes)
            }
            _ => Err(Error::io("read", path)(io::ErrorKind::NotFound.into())),
        }
    }

    /// A file's text.
    pub fn text(&self, path: &Path) -> Result<Source> {
        Ok(Source::decode(path, &self.read(path)?)?)
    }

    /// Whether the path is a file.
    pub fn is_file(&self, path: &Path) -> bool {
        self.unsaved
            .get(path)
            .map_or_else(|| self.has_disk() && path.is_file() && self.is_inside(path), Option::is_some)
    }

    /// Whether the path is a folder.
    pub fn is_folder(&self, path: &Path) -> bool {
        self.unsaved_under(path).any(|(_, exists)| exists) || self.is_folder_on_disk(path) && self.is_inside(path)
    }

    fn is_folder_on_disk(&self, path: &Path) -> bool {
        self.has_disk() && or_current(path).is_dir()
    }

    /// Whether the path exists, and is neither a file nor a folder.
    pub fn is_pipe_or_device(&self, path: &Path) -> bool {
        self.has_disk() && path.metadata().is_ok_and(|metadata| !metadata.is_file() && !metadata.is_dir())
    }

    /// The path without symbolic links and `..`, if it exists on the disk; otherwise the path as it is.
    pub fn real_path(&self, path: &Path) -> PathBuf {
        self.has_disk().then(|| or_current(path).canonicalize().ok()).flatten().unwrap_or_else(|| path.to_owned())
    }

    /// Whether the path is a folder, or ends with a separator to name a new folder.
    pub fn names_folder(&self, path: &Path) -> bool {
        self.is_folder(path) || path.to_string_lossy().ends_with(std::path::is_separator)
    }

    /// The files directly in a folder, in path order.
    pub fn list(&self, folder: &Path) -> Result<Vec<PathBuf>> {
        self.walk_to_depth(folder, 1)
    }

    /// The files at any depth under a folder, in path order. Hidden files and folders are left out.
    pub fn walk(&self, folder: &Path) -> Result<Vec<PathBuf>> {
        self.walk_to_depth(folder, usize::MAX)
    }

    /// Like [`walk`](Self::walk), but no more than `depth` levels down.
    pub fn walk_to_depth(&self, folder: &Path, depth: usize) -> Result<Vec<PathBuf>> {
        let mut found = BTreeSet::new();
        if self.is_folder_on_disk(folder) || self.has_disk() && !self.is_folder(folder) {
            self.require_inside(folder)?;
            let entries = WalkDir::new(or_current(folder)).min_depth(1).max_depth(depth).follow_links(true).into_iter();
            let shown = entries.filter_entry(|entry| {
                let is_hidden = entry.file_name().as_encoded_bytes().starts_with(b".");
                !is_hidden && (!entry.path_is_symlink() || self.is_inside(entry.path()))
            });
            // A broken or circular link leads to nothing inside the opened folder.
            let is_limited = matches!(self.disk, DiskAccess::Folder(_));
            let is_broken_link = |error: &walkdir::Error| is_limited && error.path().is_some_and(Path::is_symlink);
            let shown = shown.filter(|entry| !entry.as_ref().is_err_and(is_broken_link));
            for (count, entry) in shown.enumerate() {
                let entry = entry.map_err(|error| Error::io("list", folder)(error.into()))?;
                if count == MAX_FOLDER_ENTRIES {
                    let message = format!("the folder holds more than {MAX_FOLDER_ENTRIES} files and folders");
                    return Err(UNREADABLE.in_file(folder, message).remedy("name a folder inside it").into());
                }
                if entry.file_type().is_file() {
                    found.insert(folder.join(entry.path().strip_prefix(or_current(folder)).unwrap_or(entry.path())));
                }
            }
        }
        for (path, exists) in self.unsaved_under(folder) {
            if !exists {
                found.remove(path);
            } else if path.components().count() - folder.components().count() <= depth {
                found.insert(path.to_owned());
            }
        }
        Ok(found.into_iter().collect())
    }

    fn unsaved_under(&self, folder: &Path) -> impl Iterator<Item = (&Path, bool)> {
        let after = self.unsaved.range::<Path, _>((std::ops::Bound::Excluded(folder), std::ops::Bound::Unbounded));
        after
            .take_while(move |(path, _)| path.starts_with(folder))
            .map(|(path, bytes)| (path.as_path(), bytes.is_some()))
    }
}

/// The parent of a bare file name is the empty path, which the operating system does not take for a folder.
pub(crate) fn or_current(folder: &Path) -> &Path {
    if folder.as_os_str().is_empty() { Path::new(".") } else { folder }
}

fn too_large(path: &Path) -> Error {
    let message = format!("the file is larger than the limit of {} MiB", MAX_FILE_BYTES >> 20);
    UNREADABLE.in_file(path, message).remedy("check that this is the file you meant, or split it").into()
}

/// Whether Windows takes a file with this stem for a device, whatever its ending.
pub fn is_device_name(stem: &str) -> bool {
    matches!(
        stem.to_ascii_lowercase().as_bytes(),
        b"con" | b"prn" | b"aux" | b"nul" | [b'c', b'o', b'm', b'0'..=b'9'] | [b'l', b'p', b't', b'0'..=b'9']
    )
}
