//! `build`, which loses no room of the pool that it writes over.

use std::{collections::HashSet, path::Path};

use roomwright_core::{Changes, Error, Files, Input, Probe, Result, Source, words};

use super::{matches, merge};
use crate::{
    pool::{Pool, is_pool},
    text::{Mark, TextForm},
};

/// Writes a pool's JSON at `out` or, with the setting `into`, that pool with these rooms in it.
pub(crate) fn build(input: Input<'_>, pool: &Pool, out: &Path) -> Result<Changes> {
    let old = if input.settings.has("replace") { None } else { pool_at(input.files, out)? };
    let exported = pool.text_form().map(TextForm::exported).unwrap_or_default();
    let Some(into) = input.settings.values("into").last() else {
        let has_origins = pool.text_form().is_some_and(|form| form.origins().iter().any(Option::is_some));
        match old {
            Some(old) if has_origins && exported.is_empty() => return merge(pool, &old, out),
            Some(old) => require_no_loss(&old, pool, &exported)?,
            None => {}
        }
        return Ok(Changes::one(out, pool.json_bytes()));
    };
    let whole = Pool::open(Input::new(input.files, into))?;
    let changes = merge(pool, &whole, out)?;
    if let Some(old) = old.filter(|old| old.rooms() != whole.rooms()) {
        let merged = Pool::read(Source::decode(Path::new(into), changes.get(out).unwrap_or_default())?)?;
        require_no_loss(&old, &merged, &HashSet::new())?;
    }
    Ok(changes)
}

/// The pool at a path, if there is one.
fn pool_at(files: &Files, path: &Path) -> Result<Option<Pool>> {
    if !files.is_file(path) {
        return Ok(None);
    }
    match Pool::open(Input::new(files, path)) {
        Err(_) if is_pool(&Probe::new(files, path)?) => Err(Error::Refused(format!(
            "{} is a pool that cannot be read, so its rooms might be lost; `check` says why, and --replace writes over it",
            path.display()
        ))),
        read => Ok(read.ok()),
    }
}

/// A room may go only if the text was exported with it, since then its author took it out.
fn require_no_loss(old: &Pool, new: &Pool, exported: &HashSet<Mark>) -> Result<()> {
    let unseen: Vec<usize> =
        (0..old.rooms().len()).filter(|&index| !exported.contains(&Mark::of(&old.rooms()[index]))).collect();
    if unseen.is_empty() {
        return Ok(());
    }
    let kept: HashSet<usize> = matches(old, new).into_iter().flatten().collect();
    let lost: Vec<usize> = unseen.into_iter().filter(|index| !kept.contains(index)).collect();
    let Some(&first) = lost.first() else { return Ok(()) };
    let (path, count, first) = (old.source().path().display(), words::count(lost.len(), "room"), old.label(first));
    Err(Error::Refused(format!(
        "{path} would lose {count} that the text was not exported with, such as `{first}`; \
         add `--into {path}` to keep its rooms, or --replace to drop them"
    )))
}
