use std::path::{Path, PathBuf};

use crate::{
    changes::Changes,
    error::Result,
    files::Files,
    finding::{Check, UNREADABLE},
};

/// A kind of file or folder: what it is called, and how it is recognised. [`Verbs`](crate::Verbs) adds what can be done
/// with it.
#[allow(unused_variables, reason = "the names document the parameters")]
pub trait Format: Sync {
    /// Its short name, such as "pool".
    fn name(&self) -> &'static str;

    /// What a sentence calls a document of this format: "a Zelda II room pool".
    fn noun(&self) -> &'static str;

    /// Whether a path looks like this format, or like its exported text. A damaged file should still be recognised, so
    /// that this format reports the error.
    fn recognises(&self, probe: &Probe<'_>) -> bool;

    /// Whether a file, by its path inside a document's folder, is part of that document. An output folder must not mix
    /// such files of two documents.
    fn is_part(&self, relative: &Path) -> bool {
        false
    }

    /// Makes `changes` the only document in `folder`; see [`Files::replace_folder`].
    fn replace_folder(&self, files: &Files, folder: &Path, changes: Changes) -> Result<Changes> {
        files.replace_folder(folder, |file| self.is_part(file), changes)
    }

    /// Every check whose findings it may give.
    fn checks(&self) -> Vec<&'static Check>;

    /// A small working example in `folder`.
    fn example(&self, folder: &Path) -> Result<Changes>;

    /// What `new` writes: by default the [`example`](Self::example), as the only document in `folder`.
    fn new_document(&self, files: &Files, folder: &Path) -> Result<Changes> {
        self.replace_folder(files, folder, self.example(folder)?)
    }
}

/// A first look at a path, taken once and shown to every format.
#[derive(Debug)]
pub struct Probe<'a> {
    /// For a format that has to look further.
    pub files: &'a Files,
    /// The file or folder.
    pub path: &'a Path,
    /// A file's first bytes; empty for a folder.
    pub bytes: Vec<u8>,
    /// Those bytes as text, in lower case.
    pub text: String,
    /// The files in a folder and its subfolders, two levels down; `None` for a file.
    pub entries: Option<Vec<PathBuf>>,
}

impl<'a> Probe<'a> {
    const BYTES: u64 = 8 << 10;

    /// Looks at a path.
    pub fn new(files: &'a Files, path: &'a Path) -> Result<Self> {
        // Reading would use up the start of a pipe, or wait for it for ever.
        if files.is_pipe_or_device(path) {
            let finding = UNREADABLE.in_file(path, "this is a pipe or a device");
            return Err(finding.remedy("save its content to a file, and name that file").into());
        }
        let entries = files.is_folder(path).then(|| files.walk_to_depth(path, 2)).transpose()?;
        let bytes = if entries.is_some() { Vec::new() } else { files.read_start(path, Self::BYTES)? };
        let text = encoding_rs::UTF_8.decode(&bytes).0.to_lowercase();
        Ok(Self { files, path, bytes, text, entries })
    }

    /// Whether the path is a file with this ending, in any letter case.
    pub fn is_file_ending(&self, ending: &str) -> bool {
        self.entries.is_none() && self.path.to_string_lossy().to_lowercase().ends_with(&ending.to_lowercase())
    }
}
