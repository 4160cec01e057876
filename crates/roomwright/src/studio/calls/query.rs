//! What a call works on.

use std::sync::{Mutex, MutexGuard, PoisonError};

use roomwright_core::{Changes, Error, Files, Filter, Finding, Result};
use roomwright_minimap::MinimapOptions;
use roomwright_skyward::{StageFormat, StageOptions};
use roomwright_zelda2::{Generator, Options, PalaceFormat, PoolFormat, palace::PalaceSet, pool::Pool};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::{
    Document, FormatOptions, format_named,
    studio::{generator_cache::GeneratorOptions, workspace::Workspace},
};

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

/// What determines a palace set, besides its pool.
#[derive(Deserialize, JsonSchema)]
pub struct Generation {
    /// As text, because a number of the page holds only 53 bits.
    seed: String,
    options: GeneratorOptions,
}

pub fn pool_of(document: &Document) -> Result<&Pool> {
    document.input::<PoolFormat>()?.model()?.without_errors()
}

pub fn generator(pool: &Pool, given: &GeneratorOptions) -> Result<Generator> {
    let mut options = Options::default();
    for (name, _) in given {
        let texts: Vec<&str> = given.iter().filter(|(own, _)| own == name).map(|(_, text)| &**text).collect();
        options.set(name, &texts)?;
    }
    Generator::new(pool, options)
}

impl Query {
    pub fn at(path: &str) -> Self {
        Self { path: path.into(), ..Self::default() }
    }

    /// The document as it is now. Its verbs run without the lock.
    pub fn open(&self, shared: &SharedWorkspace) -> Result<Document> {
        if self.generate.is_none() {
            let workspace = lock(shared);
            return self.with_options(&workspace, open_listed(&workspace, workspace.files(), &self.path)?);
        }
        let path = lock(shared).resolve(&self.path)?.with_file_name("palaces.json");
        let files = Files::memory().with(&path, self.palace_set(shared)?.to_json());
        self.with_options(&lock(shared), Document::open_in(files, path, Some(&PalaceFormat))?)
    }

    /// The palace set that the document holds, or that is generated from it.
    pub fn palace_set(&self, shared: &SharedWorkspace) -> Result<PalaceSet> {
        let document = Self::at(&self.path).open(shared)?;
        let Some(Generation { seed, options }) = &self.generate else {
            return document.input::<PalaceFormat>()?.model()?.only().cloned();
        };
        let invalid = |_| Error::invalid_value("seed", seed, format!("expected a number from 0 to {}", u64::MAX));
        let (seed, pool) = (seed.trim().parse().map_err(invalid)?, document.files().read(document.path())?);
        let prepared = lock(shared).generators.get(&pool, options, || generator(pool_of(&document)?, options))?;
        Ok(prepared.generate(seed)?)
    }

    /// The files that options name are in the opened folder. A minimap gets its game's data, and with that its mod.
    pub fn with_options(&self, workspace: &Workspace, document: Document) -> Result<Document> {
        let listing = workspace.documents().get(document.path()).filter(|listing| listing.kind == "minimap");
        let plain = || listing.map(|_| MinimapOptions::default().into());
        let Some(mut options) = self.options.clone().or_else(plain) else { return Ok(document) };
        match &mut options {
            FormatOptions::Stage(StageOptions { actors, patches, known, scripts, .. }) => {
                for path in [actors, patches, known, scripts].into_iter().flatten() {
                    *path = workspace.resolve(&path.to_string_lossy())?;
                }
            }
            FormatOptions::Minimap(MinimapOptions { data: data @ None, .. }) => {
                *data = listing.and_then(|listing| listing.context.clone());
            }
            _ => {}
        }
        document.with_options(options)
    }
}

/// A folder of stages without those that cannot be read, and the findings that say why. One damaged stage must not
/// stop the checks of the others.
pub fn without_unreadable_stages(shared: &SharedWorkspace, mut document: Document) -> Result<(Document, Vec<Finding>)> {
    let mut unreadable = Vec::new();
    while let Ok(Err(Error::Unreadable(findings))) = document.input::<StageFormat>().map(|input| input.model()) {
        let (mut removal, files) = (Changes::new(), document.files());
        for finding in &findings {
            let stage = finding.file.ancestors().find(|path| lock(shared).documents().contains_key(*path));
            let Some(stage) = stage.filter(|stage| *stage != document.path()) else { continue };
            let parts = if files.is_file(stage) { vec![stage.into()] } else { files.walk(stage)? };
            parts.iter().for_each(|part| removal.remove(part, &[]));
        }
        if removal.is_empty() {
            break;
        }
        unreadable.extend(findings);
        document = document.after(&removal);
    }
    Ok((document, unreadable))
}

/// The document at a path among `files`, in the format that the file list shows for it.
pub fn open_listed(workspace: &Workspace, files: Files, path: &str) -> Result<Document> {
    let (path, documents) = (workspace.resolve(path)?, workspace.documents());
    // A folder of stages may hold other documents too, and must not be recognised as one of those.
    let listing = documents.get(&path).or_else(|| documents.values().find(|one| one.context.as_ref() == Some(&path)));
    Document::open_in(files, path, listing.map(|one| format_named(one.kind)).transpose()?)
}
