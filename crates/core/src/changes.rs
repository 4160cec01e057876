use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

use serde::{Deserialize, Serialize};

use crate::{
    checksum::{self, Checksum},
    error::{Refusal, Result},
    source::{Source, Splice},
};

/// What happens to one file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Change {
    /// The new content; `None` removes the file.
    pub content: Option<Vec<u8>>,
    /// The old content that the change may replace.
    pub replaces: Replaces,
}

/// The old content that a [`Change`] may replace. This is the one rule that keeps a person's work from being lost.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Replaces {
    /// For an output: no file, an empty file, or a [generated](checksum::mark_generated) file that nobody has changed.
    Generated,
    /// For an edit: the content that the edit read, and no other.
    Content(Checksum),
    /// Any content, because the user asked for that.
    Anything,
}

impl Change {
    /// The file's new content, if it has one.
    pub fn bytes(&self) -> Option<&[u8]> {
        self.content.as_deref()
    }

    /// Whether it may be made to a file with this content; `None` stands for no file.
    pub fn may_replace(&self, old: Option<&[u8]>) -> bool {
        match self.replaces {
            Replaces::Generated => {
                old.is_none_or(|old| old.is_empty() || checksum::is_generated(old)) || old == self.bytes()
            }
            // Equal new content does not prove that the edit is in it: both sides may have added the same room.
            Replaces::Content(read) => old.map(Checksum::of) == Some(read),
            Replaces::Anything => true,
        }
    }
}

/// Files to be written. Verbs return these, so that the caller may preview, redirect, undo or save them.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[must_use = "nothing is written until `commit`"]
pub struct Changes {
    files: BTreeMap<PathBuf, Change>,
    /// See [`writing_last`](Self::writing_last).
    pub(crate) last: Option<PathBuf>,
    /// See [`whole_document`](Self::whole_document).
    #[serde(skip)]
    is_whole_document: bool,
}

impl Changes {
    /// No changes.
    pub fn new() -> Self {
        Self::default()
    }

    /// One output file; see [`create`](Self::create).
    pub fn one(path: impl Into<PathBuf>, bytes: impl Into<Vec<u8>>) -> Self {
        let mut changes = Self::new();
        changes.create(path, bytes);
        changes
    }

    /// Adds an output file, which replaces nothing that a person made or changed.
    pub fn create(&mut self, path: impl Into<PathBuf>, bytes: impl Into<Vec<u8>>) {
        self.add(path.into(), Change { content: Some(bytes.into()), replaces: Replaces::Generated });
    }

    /// Edits a file that was read as `old`. Nothing is added if `new` is the same.
    pub fn edit(&mut self, path: impl Into<PathBuf>, old: &[u8], new: impl Into<Vec<u8>>) {
        let new = new.into();
        if new != old {
            self.add(path.into(), Change { content: Some(new), replaces: Replaces::Content(Checksum::of(old)) });
        }
    }

    /// Removes a file that was read as `old`.
    pub fn remove(&mut self, path: impl Into<PathBuf>, old: &[u8]) {
        self.add(path.into(), Change { content: None, replaces: Replaces::Content(Checksum::of(old)) });
    }

    /// Edits a text file that was read as `source`, and keeps its encoding.
    pub fn rewrite(&mut self, source: &Source, text: &str) {
        if text != source.text() {
            self.edit(source.path(), &source.bytes(), source.encode(text));
        }
    }

    /// Edits parts of a text file, and keeps every other byte.
    pub fn splice(&mut self, source: &Source, splices: impl IntoIterator<Item = Splice>) {
        self.rewrite(source, &source.spliced(splices));
    }

    /// A second change to a file gives the content. The first one says what may be replaced on disk.
    fn add(&mut self, path: PathBuf, change: Change) {
        self.files.entry(path).or_insert(Change { content: None, ..change }).content = change.content;
    }

    /// The same changes, with outputs that replace any file. An edit still applies only to the content that it read.
    pub fn forced(mut self) -> Self {
        for change in self.files.values_mut().filter(|change| change.replaces == Replaces::Generated) {
            change.replaces = Replaces::Anything;
        }
        self
    }

    /// Has the files at or under a path written after all others. They can then record that the others were written.
    pub fn writing_last(self, path: &Path) -> Self {
        Self { last: Some(path.to_owned()), ..self }
    }

    /// States that these files are a whole document, and not an update of one. Only then may the other parts of a
    /// document in their folder be removed; see [`Files::replace_folder`](crate::Files::replace_folder).
    pub fn whole_document(self) -> Self {
        Self { is_whole_document: true, ..self }
    }

    /// See [`whole_document`](Self::whole_document).
    pub fn is_whole_document(&self) -> bool {
        self.is_whole_document
    }

    /// Refuses the changes unless each [may replace](Change::may_replace) the content that `read` gives for its file.
    pub fn check_replaced<B: AsRef<[u8]>>(&self, read: impl Fn(&Path) -> Result<Option<B>>) -> Result<()> {
        let (mut outputs, mut edits) = (Vec::new(), Vec::new());
        for (path, change) in self.iter().filter(|(_, change)| change.replaces != Replaces::Anything) {
            if !change.may_replace(read(path)?.as_ref().map(B::as_ref)) {
                let refused = if change.replaces == Replaces::Generated { &mut outputs } else { &mut edits };
                refused.push(path.to_owned());
            }
        }
        match (outputs.is_empty(), edits.is_empty()) {
            (true, true) => Ok(()),
            (_, false) => Err(Refusal::ChangedSinceRead { paths: edits }.into()),
            (false, true) => Err(Refusal::WouldReplace { paths: outputs }.into()),
        }
    }

    /// Each file and its change, in path order.
    pub fn iter(&self) -> impl Iterator<Item = (&Path, &Change)> {
        self.files.iter().map(|(path, change)| (path.as_path(), change))
    }

    /// The new content of one file.
    pub fn get(&self, path: impl AsRef<Path>) -> Option<&[u8]> {
        self.files.get(path.as_ref()).and_then(Change::bytes)
    }

    /// How many files change.
    pub fn len(&self) -> usize {
        self.files.len()
    }

    /// Whether nothing changes.
    pub fn is_empty(&self) -> bool {
        self.files.is_empty()
    }
}

impl IntoIterator for Changes {
    type Item = (PathBuf, Change);
    type IntoIter = std::collections::btree_map::IntoIter<PathBuf, Change>;

    fn into_iter(self) -> Self::IntoIter {
        self.files.into_iter()
    }
}

impl FromIterator<(PathBuf, Change)> for Changes {
    fn from_iter<I: IntoIterator<Item = (PathBuf, Change)>>(changes: I) -> Self {
        let mut all = Self::new();
        all.extend(changes);
        all
    }
}

/// Adds changes that are made after these.
impl Extend<(PathBuf, Change)> for Changes {
    fn extend<I: IntoIterator<Item = (PathBuf, Change)>>(&mut self, changes: I) {
        changes.into_iter().for_each(|(path, change)| self.add(path, change));
    }
}
