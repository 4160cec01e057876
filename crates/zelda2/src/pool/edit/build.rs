//! `build`, which loses no room of the pool that it writes over.

use std::{collections::HashSet, path::Path};

use roomwright_core::{Changes, Error, Files, Input, Probe, Result, words};

use super::merge;
use crate::pool::{
    file::is_pool,
    file::{
        Pool,
        text::{self, RoomHash, TextForm},
    },
    records::matches,
};

/// Writes a pool's JSON at `out` or, with the setting `into`, that pool with these rooms in it.
pub(crate) fn build(input: Input<'_>, pool: &Pool, out: &Path) -> Result<Changes> {
    let old = if input.settings.has("replace") { None } else { pool_at(input.files, out)? };
    let wants_text = old.as_ref().map_or(text::has_ending(out), |old| old.text_form().is_some());
    let bytes = match &merged(input, pool, old)? {
        Some(whole) if let Some(form) = whole.text_form().filter(|_| wants_text) => {
            form.source().encode(form.source().text())
        }
        _ if wants_text => {
            return Err(Error::usage(format!(
                "{} is for the text form, and `build` writes JSON; give -o a .json file",
                out.display()
            )));
        }
        whole => whole.as_ref().unwrap_or(pool).json_bytes(),
    };
    Ok(Changes::one(out, bytes))
}

/// The larger pool that these rooms go into, with them in it; `None` if they are the whole result.
fn merged(input: Input<'_>, pool: &Pool, old: Option<Pool>) -> Result<Option<Pool>> {
    let exported = pool.text_form().map(TextForm::exported).unwrap_or_default();
    let Some(into) = input.settings.values("into").last() else {
        let has_origins = pool.text_form().is_some_and(|form| form.origins().iter().any(Option::is_some));
        match old {
            Some(old) if has_origins && exported.is_empty() => return merge(pool, &old).map(Some),
            Some(old) => require_no_loss(&old, pool, &exported)?,
            None => {}
        }
        return Ok(None);
    };
    let whole = Pool::open(Input::new(input.files, into))?;
    let merged = merge(pool, &whole)?;
    if let Some(old) = old.filter(|old| old.rooms() != whole.rooms()) {
        require_no_loss(&old, &merged, &HashSet::new())?;
    }
    Ok(Some(merged))
}

/// The pool at a path, if there is one.
fn pool_at(files: &Files, path: &Path) -> Result<Option<Pool>> {
    if !files.is_file(path) {
        return Ok(None);
    }
    match Pool::open(Input::new(files, path)) {
        Err(_) if is_pool(&Probe::new(files, path)?) => Err(Error::refused(format!(
            "{} is a pool that cannot be read, so its rooms might be lost; `check` says why, and --replace writes over it",
            path.display()
        ))),
        read => Ok(read.ok()),
    }
}

/// A room may go only if the text was exported with it, since then its author took it out.
fn require_no_loss(old: &Pool, new: &Pool, exported: &HashSet<RoomHash>) -> Result<()> {
    let unseen: Vec<usize> =
        (0..old.rooms().len()).filter(|&index| !exported.contains(&RoomHash::of(&old.rooms()[index]))).collect();
    if unseen.is_empty() {
        return Ok(());
    }
    let kept: HashSet<usize> = matches(old, new).into_iter().flatten().collect();
    let lost: Vec<usize> = unseen.into_iter().filter(|index| !kept.contains(index)).collect();
    let Some(&first) = lost.first() else { return Ok(()) };
    let (path, count, first) = (old.source().path().display(), words::count(lost.len(), "room"), old.label(first));
    Err(Error::refused(format!(
        "{path} would lose {count} that the text was not exported with, such as `{first}`; \
         add `--into {path}` to keep its rooms, or --replace to drop them"
    )))
}
