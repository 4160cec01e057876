//! The opened folder with its unsaved edits: undo, redo, and saving without loss.

use std::{
    collections::{BTreeMap, HashMap},
    path::{Component, Path, PathBuf},
    sync::Arc,
};

use roomwright_core::{Change, Changes, Checksum, Error, Files, Refusal, Replaces, Result, words};

use super::{
    autosave::{self, Content, Unsaved},
    generator_cache::GeneratorCache,
    host::{Host, Store},
    listing::{self, Listing},
};

/// The oldest steps are forgotten once the history holds more than this.
const MAX_HISTORY_BYTES: usize = 512 << 20;

fn checksum(content: &Content) -> Option<Checksum> {
    content.as_deref().map(Checksum::of)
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
    host: Box<dyn Host>,
    documents: BTreeMap<PathBuf, Listing>,
    unsaved: BTreeMap<PathBuf, Unsaved>,
    /// What each unsaved file held when it was first edited, if that was since the start.
    bases: HashMap<PathBuf, Content>,
    /// See [`Store::Originals`].
    originals: BTreeMap<PathBuf, Unsaved>,
    /// Each file as it was on disk when the page last opened it.
    opened: HashMap<PathBuf, Option<Checksum>>,
    undo: Vec<Step>,
    redo: Vec<Step>,
    /// Counts the edits, so that a page notices those of another tab.
    pub revision: u64,
    pub generators: GeneratorCache,
}

impl Workspace {
    pub fn open(path: &Path, host: Box<dyn Host>) -> Result<Self> {
        let first = host.files().is_file(path).then(|| path.to_owned());
        let root = first.as_deref().and_then(Path::parent).unwrap_or(path).to_owned();
        let (unsaved, documents, opened) =
            (autosave::read(&*host, Store::Draft, &root)?, BTreeMap::new(), HashMap::new());
        let mut workspace = Self {
            bases: HashMap::new(),
            originals: autosave::read(&*host, Store::Originals, &root)?,
            root,
            first,
            host,
            documents,
            unsaved,
            opened,
            undo: Vec::new(),
            redo: Vec::new(),
            revision: 0,
            generators: GeneratorCache::default(),
        };
        workspace.scan()?;
        Ok(workspace)
    }

    /// Looks for documents again. A named file may lie in a huge folder, so then only its neighbours are listed.
    pub fn scan(&mut self) -> Result<()> {
        let files = self.files();
        self.documents = listing::scan(&files, &self.root, if self.first.is_some() { 1 } else { listing::MAX_DEPTH })?;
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
            return Err(Error::refused(format!("{name} is outside the opened folder")));
        }
        let path = self.root.components().chain(parts).collect::<PathBuf>();
        self.host.files().require_inside(&path).map(|()| path)
    }

    /// The folder as it was before the unsaved edits. A file that has changed on disk since then is left out if its
    /// earlier content is not known.
    pub fn base_files(&self) -> Files {
        let mut files = self.host.files();
        self.conflicts().for_each(|path| files.put(path, self.bases.get(path).cloned().flatten()));
        files
    }

    /// The folder with each stage file as it was before the studio changed it.
    pub fn original_files(&self) -> Files {
        let mut files = self.host.files();
        for (path, original) in &self.originals {
            if self.on_disk(path).is_ok_and(|now| checksum(&now) == original.base) {
                files.put(path, original.content.clone());
            }
        }
        files
    }

    /// Whether the studio has saved or unsaved changes of a document's stage files.
    pub fn differs_from_original(&self, document: &Path) -> bool {
        self.is_edited(document) || self.originals.keys().any(|file| file.starts_with(document))
    }

    /// Takes the stage files on disk as the originals from now on.
    pub fn forget_originals(&mut self) -> Result<()> {
        autosave::write(&mut *self.host, Store::Originals, &self.root, &BTreeMap::new())?;
        self.originals.clear();
        Ok(())
    }

    /// The unsaved files that another program has changed too.
    pub fn conflicts(&self) -> impl Iterator<Item = &Path> {
        self.unsaved().filter(|path| self.is_in_conflict(path))
    }

    /// The folder with the unsaved edits.
    pub fn files(&self) -> Files {
        let mut files = self.host.files();
        self.unsaved.iter().for_each(|(path, file)| files.put(path, file.content.clone()));
        files
    }

    pub fn unsaved(&self) -> impl Iterator<Item = &Path> {
        self.unsaved.keys().map(PathBuf::as_path)
    }

    /// Whether a document has unsaved edits.
    pub fn is_edited(&self, document: &Path) -> bool {
        self.unsaved().any(|file| file.starts_with(document))
    }

    /// The steps that undo and redo would take.
    pub fn next_steps(&self) -> [Option<&Step>; 2] {
        [self.undo.last(), self.redo.last()]
    }

    fn on_disk(&self, path: &Path) -> Result<Content> {
        let disk = self.host.files();
        disk.require_inside(path)?;
        disk.is_file(path).then(|| disk.read(path).map(Arc::from)).transpose()
    }

    fn content(&self, path: &Path) -> Result<Content> {
        self.unsaved.get(path).map_or_else(|| self.on_disk(path), |file| Ok(file.content.clone()))
    }

    /// Whether another program has changed a file that has unsaved edits.
    pub fn is_in_conflict(&self, path: &Path) -> bool {
        let differs =
            |file: &Unsaved| self.on_disk(path).map_or(true, |now| checksum(&now) != file.base && now != file.content);
        self.unsaved.get(path).is_some_and(differs)
    }

    /// Notes how a document stands on disk as the page shows it. Returns whether that differs from the last time.
    pub fn note_opened(&mut self, document: &Path) -> Result<bool> {
        let disk = self.host.files();
        let paths = if disk.is_folder(document) { disk.walk(document)? } else { vec![document.into()] };
        let mut has_changed = false;
        for path in paths {
            // What cannot be read cannot be edited either, and its verb says why.
            let Ok(now) = self.on_disk(&path).as_ref().map(checksum) else { continue };
            has_changed |= self.opened.insert(path, now) != Some(now);
        }
        Ok(has_changed)
    }

    /// Makes changes in memory, as one step of the history or, if `joined`, as more of the last one.
    pub fn apply(&mut self, changes: Changes, label: String, place: String, joined: bool) -> Result<()> {
        changes.check_replaced(|path| self.content(path))?;
        let mut files = BTreeMap::new();
        for (path, change) in changes {
            let (before, after) = (self.content(&path)?, change.bytes().map(Arc::from));
            let is_stale = self.opened.get(&path).is_some_and(|seen| *seen != checksum(&before));
            if is_stale && !self.unsaved.contains_key(&path) {
                let path = path.display();
                return Err(Error::refused(format!(
                    "{path} changed on disk since it was opened; check the new content, and repeat the edit"
                )));
            }
            if before != after {
                files.insert(path, (after, before));
            }
        }
        if files.is_empty() {
            return Ok(());
        }
        self.set_contents(&files)?;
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

    /// Gives files the first of their two contents. Nothing changes unless the autosave could be written.
    fn set_contents(&mut self, files: &BTreeMap<PathBuf, (Content, Content)>) -> Result<()> {
        let mut unsaved = self.unsaved.clone();
        for (path, (new, old)) in files {
            if !unsaved.contains_key(path) {
                self.bases.insert(path.clone(), old.clone());
            }
            let base = unsaved.remove(path).map_or_else(|| checksum(old), |file| file.base);
            if checksum(new) != base {
                unsaved.insert(path.clone(), Unsaved { base, content: new.clone() });
            }
        }
        self.store(unsaved)?;
        if files.values().any(|(new, old)| new.is_none() || old.is_none()) { self.scan() } else { Ok(()) }
    }

    fn store(&mut self, unsaved: BTreeMap<PathBuf, Unsaved>) -> Result<()> {
        autosave::write(&mut *self.host, Store::Draft, &self.root, &unsaved)?;
        (self.unsaved, self.revision) = (unsaved, self.revision + 1);
        Ok(())
    }

    pub fn undo(&mut self) -> Result<()> {
        self.move_in_history(false)
    }

    pub fn redo(&mut self) -> Result<()> {
        self.move_in_history(true)
    }

    fn move_in_history(&mut self, forward: bool) -> Result<()> {
        let Some(step) = (if forward { self.redo.last() } else { self.undo.last() }) else { return Ok(()) };
        // An edit that is redone on a changed file comes back as a conflict, so it overwrites nothing.
        let is_stale = |path: &Path, left: &Content| {
            (!forward || self.unsaved.contains_key(path)) && self.content(path).ok().as_ref() != Some(left)
        };
        if let Some((path, _)) = step.files.iter().find(|(path, (left, _))| is_stale(path, left)) {
            let path = path.clone();
            self.forget_steps_on(&path);
            return Err(Error::refused(format!(
                "{} changed on disk, so its earlier steps are dropped",
                path.display()
            )));
        }
        let files =
            step.files.iter().map(|(path, (left, other))| (path.clone(), (other.clone(), left.clone()))).collect();
        self.set_contents(&files)?;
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
        self.store(unsaved)?;
        self.forget_steps_on(path);
        self.scan()
    }

    /// What saving would write. Each file replaces only the content that it had when it was first edited.
    pub fn changes(&self) -> Changes {
        let change = |Unsaved { base, content }: &Unsaved| Change {
            content: content.as_deref().map(Vec::from),
            replaces: base.map_or(Replaces::Generated, Replaces::Content),
        };
        self.unsaved.iter().map(|(path, file)| (path.clone(), change(file))).collect()
    }

    /// Writes every unsaved file or, if one of them changed on disk, none.
    pub fn save(&mut self) -> Result<()> {
        let is_needed = |(path, change): &(PathBuf, Change)| {
            self.on_disk(path).map_or(true, |now| now.as_deref() != change.bytes())
        };
        self.unsaved().try_for_each(|path| self.host.files().require_inside(path))?;
        let originals = self.originals_after_saving()?;
        let changes: Changes = self.changes().into_iter().filter(is_needed).collect();
        self.host.commit(&changes).map_err(|error| match error {
            Error::Refused(Refusal::ChangedSinceRead { paths } | Refusal::WouldReplace { paths }) => {
                let files = words::list(paths.iter().map(|path| path.display()), "and");
                Error::refused(format!("nothing was saved: {files} changed on disk since it was opened"))
            }
            other => other,
        })?;
        let saved = std::mem::take(&mut self.unsaved);
        self.opened.extend(saved.into_iter().map(|(path, file)| (path, checksum(&file.content))));
        autosave::write(&mut *self.host, Store::Draft, &self.root, &self.unsaved)?;
        self.bases.clear();
        self.originals = originals;
        autosave::write(&mut *self.host, Store::Originals, &self.root, &self.originals)
    }

    fn originals_after_saving(&self) -> Result<BTreeMap<PathBuf, Unsaved>> {
        let is_stage = |path: &Path| {
            path.ancestors().find_map(|own| self.documents.get(own)).is_some_and(|listing| listing.kind == "stage")
        };
        let mut originals = self.originals.clone();
        for (path, file) in self.unsaved.iter().filter(|(path, _)| is_stage(path)) {
            let known = originals.remove(path).filter(|original| original.base == file.base);
            let content = known.map_or_else(|| self.on_disk(path), |original| Ok(original.content))?;
            if content != file.content {
                originals.insert(path.clone(), Unsaved { base: checksum(&file.content), content });
            }
        }
        Ok(originals)
    }
}
