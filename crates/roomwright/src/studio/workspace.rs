//! The opened folder with its unsaved edits: undo, redo, and saving without loss.

use std::{
    collections::{BTreeMap, HashMap},
    path::{Component, Path, PathBuf},
    sync::Arc,
};

use roomwright_core::{Change, Changes, Error, Files, Result, words};
use xxhash_rust::xxh3::xxh3_64;

use super::{
    catalogue::{self, Listing},
    draft::Draft,
};

/// The oldest steps are forgotten once the history holds more than this.
const MAX_HISTORY_BYTES: usize = 512 << 20;

/// A file's bytes; `None` where there is no file.
type Content = Option<Arc<[u8]>>;
/// A hash of a [`Content`].
pub type Fingerprint = Option<u64>;

fn fingerprint(content: &Content) -> Fingerprint {
    content.as_deref().map(xxh3_64)
}

#[derive(Clone)]
pub struct Unsaved {
    /// What was on disk when the file was first edited.
    pub base: Fingerprint,
    pub content: Content,
}

/// What one undo takes back.
pub struct Step {
    pub label: String,
    /// Where the page was, so that it can go back there.
    pub place: String,
    /// Each file as the step left it, and as undoing it makes it.
    files: BTreeMap<PathBuf, (Content, Content)>,
}

pub struct Workspace {
    root: PathBuf,
    /// The file that was named on the command line.
    first: Option<PathBuf>,
    disk: Files,
    draft: Draft,
    documents: BTreeMap<PathBuf, Listing>,
    unsaved: BTreeMap<PathBuf, Unsaved>,
    /// Each file as it was on disk when the page last opened it.
    opened: HashMap<PathBuf, Fingerprint>,
    undo: Vec<Step>,
    redo: Vec<Step>,
    /// Counts the edits, so that a page notices those of another tab.
    pub revision: u64,
}

impl Workspace {
    pub fn open(path: &Path, home: &Path) -> Result<Self> {
        let real = path.canonicalize().map_err(Error::io("open", path))?;
        let first = real.is_file().then(|| real.clone());
        let root = first.as_deref().and_then(Path::parent).unwrap_or(&real).to_owned();
        let (disk, draft) = (Files::within(&root)?, Draft::claim(home, &root)?);
        let (unsaved, documents, opened) = (draft.read()?, BTreeMap::new(), HashMap::new());
        let mut workspace = Self {
            root,
            first,
            disk,
            draft,
            documents,
            unsaved,
            opened,
            undo: Vec::new(),
            redo: Vec::new(),
            revision: 0,
        };
        workspace.scan()?;
        Ok(workspace)
    }

    /// Looks for documents anew. A named file may lie in a huge folder, so then only its neighbours are listed.
    pub fn scan(&mut self) -> Result<()> {
        let files = self.files();
        self.documents =
            catalogue::scan(&files, &self.root, if self.first.is_some() { 1 } else { catalogue::DEEPEST })?;
        if let Some(file) = self.first.clone().filter(|file| self.first().is_none() && files.is_file(file)) {
            let kind = crate::Document::open_in(files, &file, None)?.format().name();
            self.documents.insert(file, Listing { kind, context: None });
        }
        Ok(())
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    /// The document of the file that was named on the command line.
    pub fn first(&self) -> Option<&Path> {
        self.first.as_ref()?.ancestors().find(|path| self.documents.contains_key(*path))
    }

    pub fn documents(&self) -> &BTreeMap<PathBuf, Listing> {
        &self.documents
    }

    /// The path for a name that the page gave.
    pub fn resolve(&self, name: &str) -> Result<PathBuf> {
        let parts = Path::new(name).components().filter(|part| *part != Component::CurDir);
        if !parts.clone().all(|part| matches!(part, Component::Normal(_))) {
            return Err(Error::Refused(format!("{name} is outside the opened folder")));
        }
        let path = self.root.components().chain(parts).collect::<PathBuf>();
        self.disk.require_inside(&path).map(|()| path)
    }

    /// The folder as it is on disk.
    pub fn disk(&self) -> &Files {
        &self.disk
    }

    /// The folder with the unsaved edits.
    pub fn files(&self) -> Files {
        let mut files = self.disk.clone();
        self.unsaved.iter().for_each(|(path, file)| files.put(path, file.content.clone()));
        files
    }

    pub fn unsaved(&self) -> impl Iterator<Item = &Path> {
        self.unsaved.keys().map(PathBuf::as_path)
    }

    /// The steps that undo and redo would take.
    pub fn next_steps(&self) -> [Option<&Step>; 2] {
        [self.undo.last(), self.redo.last()]
    }

    fn on_disk(&self, path: &Path) -> Result<Content> {
        self.disk.require_inside(path)?;
        self.disk.is_file(path).then(|| self.disk.read(path).map(Arc::from)).transpose()
    }

    fn content(&self, path: &Path) -> Result<Content> {
        self.unsaved.get(path).map_or_else(|| self.on_disk(path), |file| Ok(file.content.clone()))
    }

    /// Whether another program has changed a file that has unsaved edits.
    pub fn is_in_conflict(&self, path: &Path) -> bool {
        let differs = |file: &Unsaved| {
            self.on_disk(path).map_or(true, |now| fingerprint(&now) != file.base && now != file.content)
        };
        self.unsaved.get(path).is_some_and(differs)
    }

    /// Notes how a document stands on disk as the page shows it. Returns whether that differs from the last time.
    pub fn note_opened(&mut self, document: &Path) -> Result<bool> {
        let paths = if self.disk.is_folder(document) { self.disk.walk(document)? } else { vec![document.into()] };
        let mut has_changed = false;
        for path in paths {
            // What cannot be read cannot be edited either, and its verb says why.
            let Ok(now) = self.on_disk(&path).as_ref().map(fingerprint) else { continue };
            has_changed |= self.opened.insert(path, now) != Some(now);
        }
        Ok(has_changed)
    }

    /// Makes changes in memory, as one step of the history or, if `joined`, as more of the last one.
    pub fn apply(&mut self, changes: Changes, label: String, place: String, joined: bool) -> Result<()> {
        let mut files = BTreeMap::new();
        for (path, change) in changes {
            let (before, after) = (self.content(&path)?, change.bytes().map(Arc::from));
            let is_stale = self.opened.get(&path).is_some_and(|seen| *seen != fingerprint(&before));
            if is_stale && !self.unsaved.contains_key(&path) {
                let path = path.display();
                return Err(Error::Refused(format!(
                    "{path} changed on disk since it was opened; look at it anew, and repeat the edit"
                )));
            }
            change.require_leave(&path, || before.as_ref())?;
            if before != after {
                files.insert(path, (after, before));
            }
        }
        if files.is_empty() {
            return Ok(());
        }
        self.enter(&files)?;
        self.redo.clear();
        match self.undo.last_mut().filter(|last| joined && last.label == label) {
            Some(last) => files
                .into_iter()
                .for_each(|(path, (after, before))| last.files.entry(path).or_insert((None, before)).0 = after),
            None => self.undo.push(Step { label, place, files }),
        }
        self.trim_history();
        Ok(())
    }

    fn trim_history(&mut self) {
        let size =
            |step: &Step| step.files.values().filter_map(|(_, old)| old.as_deref()).map(<[u8]>::len).sum::<usize>();
        let mut held: usize = self.undo.iter().map(size).sum();
        while held > MAX_HISTORY_BYTES && self.undo.len() > 1 {
            held -= size(&self.undo.remove(0));
        }
    }

    /// Gives files the first of their two contents. Nothing changes unless the draft could be written.
    fn enter(&mut self, files: &BTreeMap<PathBuf, (Content, Content)>) -> Result<()> {
        let mut unsaved = self.unsaved.clone();
        for (path, (new, old)) in files {
            let base = unsaved.remove(path).map_or_else(|| fingerprint(old), |file| file.base);
            if fingerprint(new) != base {
                unsaved.insert(path.clone(), Unsaved { base, content: new.clone() });
            }
        }
        self.keep(unsaved)?;
        if files.values().any(|(new, old)| new.is_none() || old.is_none()) { self.scan() } else { Ok(()) }
    }

    fn keep(&mut self, unsaved: BTreeMap<PathBuf, Unsaved>) -> Result<()> {
        self.draft.write(&unsaved)?;
        (self.unsaved, self.revision) = (unsaved, self.revision + 1);
        Ok(())
    }

    /// Undoes a step, or with `forward` redoes one.
    pub fn travel(&mut self, forward: bool) -> Result<()> {
        let Some(step) = (if forward { self.redo.last() } else { self.undo.last() }) else { return Ok(()) };
        if let Some((path, _)) =
            step.files.iter().find(|(path, (left, _))| self.content(path).ok().as_ref() != Some(left))
        {
            let path = path.clone();
            self.forget_steps_on(&path);
            return Err(Error::Refused(format!(
                "{} changed on disk, so its earlier steps are dropped",
                path.display()
            )));
        }
        let files =
            step.files.iter().map(|(path, (left, other))| (path.clone(), (other.clone(), left.clone()))).collect();
        self.enter(&files)?;
        let (from, to) = if forward { (&mut self.redo, &mut self.undo) } else { (&mut self.undo, &mut self.redo) };
        to.extend(from.pop().map(|step| Step { files, ..step }));
        Ok(())
    }

    fn forget_steps_on(&mut self, path: &Path) {
        for steps in [&mut self.undo, &mut self.redo] {
            steps.retain(|step| !step.files.contains_key(path));
        }
    }

    /// Drops a file's unsaved edits, and takes it as it is on disk.
    pub fn discard(&mut self, path: &Path) -> Result<()> {
        let mut unsaved = self.unsaved.clone();
        unsaved.remove(path);
        self.keep(unsaved)?;
        self.forget_steps_on(path);
        self.scan()
    }

    /// Writes every unsaved file or, if one of them changed on disk, none.
    pub fn save(&mut self) -> Result<()> {
        let conflicts: Vec<_> = self.unsaved().filter(|path| self.is_in_conflict(path)).map(Path::display).collect();
        if !conflicts.is_empty() {
            let files = words::list(conflicts, "and");
            return Err(Error::Refused(format!("nothing was saved: {files} changed on disk since it was opened")));
        }
        let is_needed = |(path, change): &(PathBuf, Change)| *change != Change::Remove || self.disk.is_file(path);
        self.files().unsaved().into_iter().filter(is_needed).collect::<Changes>().commit()?;
        let saved = std::mem::take(&mut self.unsaved);
        self.opened.extend(saved.into_iter().map(|(path, file)| (path, fingerprint(&file.content))));
        self.draft.write(&self.unsaved)
    }
}
