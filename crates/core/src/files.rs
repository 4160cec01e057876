use std::{
    collections::{BTreeMap, BTreeSet},
    fs::File,
    io::{self, Read},
    path::{Component, Path, PathBuf},
    sync::Arc,
};

use walkdir::WalkDir;

use crate::{Change, Changes, Error, Result, Source, UNREADABLE};

/// The largest file that is read.
pub const MAX_FILE_BYTES: u64 = 256 << 20;
/// The most files and folders that are looked through under one path.
pub const MAX_FOLDER_ENTRIES: usize = 200_000;

/// The disk, as seen through changes that are not written yet.
///
/// Every verb reads through this, so it works alike on saved files, on the result of `--fix` before it is saved, and
/// on files that exist only in memory.
#[derive(Clone, Debug, Default)]
pub struct Files {
    /// `None` stands for a removed file.
    unsaved: BTreeMap<PathBuf, Option<Arc<[u8]>>>,
    /// The real path of the only folder that may be seen.
    fence: Option<Arc<Path>>,
}

impl Files {
    /// The disk as it is.
    pub fn disk() -> Self {
        Self::default()
    }

    /// One folder of the disk. Whatever lies outside it, behind a symbolic link too, is neither listed nor read.
    pub fn within(folder: &Path) -> Result<Self> {
        let real = or_current(folder).canonicalize().map_err(Error::io("open", folder))?;
        Ok(Self { fence: Some(real.into()), ..Self::default() })
    }

    /// Refuses a path that leads out of the folder given to [`within`](Self::within). The path need not exist.
    pub fn require_inside(&self, path: &Path) -> Result<()> {
        if self.is_inside(path) {
            return Ok(());
        }
        Err(Error::io("reach", path)(io::Error::new(
            io::ErrorKind::PermissionDenied,
            "it is outside the opened folder",
        )))
    }

    fn is_inside(&self, path: &Path) -> bool {
        let Some(fence) = &self.fence else { return true };
        path.ancestors().find(|part| or_current(part).symlink_metadata().is_ok()).is_some_and(|existing| {
            let mut to_be_made = path.components().skip(existing.components().count());
            to_be_made.all(|part| matches!(part, Component::Normal(_)))
                && or_current(existing).canonicalize().is_ok_and(|real| real.starts_with(fence))
        })
    }

    /// Adds a file in memory.
    pub fn with(mut self, path: impl Into<PathBuf>, bytes: impl AsRef<[u8]>) -> Self {
        self.unsaved.insert(path.into(), Some(bytes.as_ref().into()));
        self
    }

    /// Makes the changes in memory.
    pub fn apply(&mut self, changes: &Changes) {
        for (path, change) in changes.iter() {
            self.unsaved.insert(path.to_owned(), change.bytes().map(Arc::from));
        }
    }

    /// Gives a file content in memory without copying it; `None` removes the file.
    pub fn put(&mut self, path: impl Into<PathBuf>, content: Option<Arc<[u8]>>) {
        self.unsaved.insert(path.into(), content);
    }

    /// What would have to be written for the disk to match.
    pub fn unsaved(&self) -> Changes {
        let change =
            |bytes: &Option<Arc<[u8]>>| bytes.as_ref().map_or(Change::Remove, |new| Change::Write(new.to_vec()));
        self.unsaved.iter().map(|(path, bytes)| (path.clone(), change(bytes))).collect()
    }

    /// A file's bytes.
    pub fn read(&self, path: &Path) -> Result<Vec<u8>> {
        let bytes = self.read_start(path, MAX_FILE_BYTES + 1)?;
        if bytes.len() as u64 > MAX_FILE_BYTES { Err(too_large(path)) } else { Ok(bytes) }
    }

    /// At most the first `limit` bytes of a file.
    pub fn read_start(&self, path: &Path, limit: u64) -> Result<Vec<u8>> {
        match self.unsaved.get(path) {
            Some(Some(bytes)) => Ok(bytes[..bytes.len().min(limit as usize)].to_vec()),
            Some(None) => Err(Error::io("read", path)(io::ErrorKind::NotFound.into())),
            None => {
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
        }
    }

    /// A file's text.
    pub fn text(&self, path: &Path) -> Result<Source> {
        Source::decode(path, &self.read(path)?)
    }

    /// Whether the path is a file.
    pub fn is_file(&self, path: &Path) -> bool {
        self.unsaved.get(path).map_or_else(|| path.is_file() && self.is_inside(path), Option::is_some)
    }

    /// Whether the path is a folder.
    pub fn is_folder(&self, path: &Path) -> bool {
        self.unsaved_under(path).any(|(_, exists)| exists) || or_current(path).is_dir() && self.is_inside(path)
    }

    /// Whether the path is a folder, or ends with a separator as one that is yet to be made may.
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
        if or_current(folder).is_dir() || !self.is_folder(folder) {
            self.require_inside(folder)?;
            let entries = WalkDir::new(or_current(folder)).min_depth(1).max_depth(depth).follow_links(true).into_iter();
            let shown = entries.filter_entry(|entry| {
                let is_hidden = entry.file_name().as_encoded_bytes().starts_with(b".");
                !is_hidden && (!entry.path_is_symlink() || self.is_inside(entry.path()))
            });
            // A link that leads nowhere, or round in a circle, leads to nothing inside the fence.
            let is_stray = |error: &walkdir::Error| self.fence.is_some() && error.path().is_some_and(Path::is_symlink);
            let shown = shown.filter(|entry| !entry.as_ref().is_err_and(is_stray));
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
