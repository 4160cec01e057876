//! What the studio opens without a path.

use std::path::Path;

use roomwright_core::{Changes, Files, Result};
use roomwright_zelda2::{Generator, Options, pool::Pool};

use crate::{Document, adventure, format_named};

type Maker = fn(&Path) -> Result<Changes>;

/// The studio's examples that a folder lacks. Those that the user has changed are kept.
pub fn missing_examples(files: &Files, folder: &Path) -> Result<Changes> {
    let makers: [(&str, Maker); 4] = [
        ("zelda2", pool_and_palaces),
        ("the-late-post", built_in_adventure),
        ("minimaps", |folder| format_named("minimap")?.example(folder)),
        ("skyward", |folder| format_named("stage")?.example(folder)),
    ];
    let mut changes = Changes::new();
    for (name, make) in makers.into_iter().filter(|(name, _)| !files.is_folder(&folder.join(name))) {
        changes.extend(make(&folder.join(name))?);
    }
    Ok(changes)
}

fn pool_and_palaces(folder: &Path) -> Result<Changes> {
    let pool = Pool::built_in();
    let mut changes = Changes::one(folder.join("pool.json"), pool.source().text());
    changes.create(folder.join("seed-1.json"), Generator::new(&pool, Options::default())?.generate(1)?.to_json());
    Ok(changes)
}

fn built_in_adventure(folder: &Path) -> Result<Changes> {
    let export = folder.with_extension("adventure");
    Document::open_in(Files::memory().with(&export, adventure::BUILT_IN), export, None)?.build(folder)
}
