//! What a call works on.

use std::sync::{Mutex, MutexGuard, PoisonError};

use roomwright_core::{Files, Filter, Result};
use roomwright_zelda2::{Generator, Options, PalaceFormat, PoolFormat, pool::Pool};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::{Document, FormatOptions, format_named, studio::workspace::Workspace};

pub type SharedWorkspace = Mutex<Workspace>;

/// The workspace changes only once nothing more can fail, so a panic elsewhere leaves it consistent.
pub fn lock(shared: &SharedWorkspace) -> MutexGuard<'_, Workspace> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A document, and which part of it is meant.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Query {
    pub path: String,
    pub options: Option<FormatOptions>,
    #[serde(flatten)]
    pub filter: Filter,
    /// Uses the palace set that the pool at `path` gives, instead of the pool.
    pub generate: Option<Generation>,
}

/// The generator's options by name, as they would be typed.
pub type GeneratorOptions = Vec<(String, String)>;

/// What determines a palace set, besides its pool.
#[derive(Deserialize, JsonSchema)]
pub struct Generation {
    seed: u64,
    options: GeneratorOptions,
}

pub fn pool_of(document: &Document) -> Result<&Pool> {
    document.input::<PoolFormat>()?.model()?.without_errors()
}

pub fn generator(pool: &Pool, given: &GeneratorOptions) -> Result<Generator> {
    let mut options = Options::default();
    given.iter().try_for_each(|(name, text)| options.set(name, &[text]))?;
    Generator::new(pool, options)
}

impl Query {
    pub fn at(path: &str) -> Self {
        Self { path: path.into(), ..Self::default() }
    }

    /// The document as it is now. Its verbs run without the lock.
    pub fn open(&self, shared: &SharedWorkspace) -> Result<Document> {
        let document = {
            let workspace = lock(shared);
            open_listed(&workspace, workspace.files(), &self.path)?
        };
        let Some(Generation { seed, options }) = &self.generate else { return self.with_options(document) };
        let set = generator(pool_of(&document)?, options)?.generate(*seed)?;
        let path = document.path().with_file_name("palaces.json");
        let files = Files::memory().with(&path, set.to_json());
        self.with_options(Document::open_in(files, path, Some(&PalaceFormat))?)
    }

    pub fn with_options(&self, document: Document) -> Result<Document> {
        self.options.iter().try_fold(document, |document, options| document.with_options(options.clone()))
    }
}

/// The document at a path among `files`, in the format that the file list shows for it.
pub fn open_listed(workspace: &Workspace, files: Files, path: &str) -> Result<Document> {
    let (path, documents) = (workspace.resolve(path)?, workspace.documents());
    // A folder of stages may hold other documents too, and must not be recognised as one of those.
    let listing = documents.get(&path).or_else(|| documents.values().find(|one| one.context.as_ref() == Some(&path)));
    Document::open_in(files, path, listing.map(|one| format_named(one.kind)).transpose()?)
}
