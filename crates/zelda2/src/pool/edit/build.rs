//! `build`: writes a text's rooms as JSON, and keeps what was changed in that file since the text was exported.

use std::path::Path;

use roomwright_core::{Changes, Checksum, Conflict, Error, Files, OnConflict, Refusal, Result, Source};
use serde_json::Value;

use super::{
    excerpt::Placement,
    pairing::{MergeSide, merge_pools},
    three_way::Winner,
};
use crate::pool::file::{
    Fingerprint, Pool,
    text::{self, RoomHash, TextForm},
};

/// One `build`.
pub(crate) struct BuildRequest<'a> {
    pub files: &'a Files,
    /// The rooms to write.
    pub pool: &'a Pool,
    /// A larger pool to put them in.
    pub into: Option<&'a Path>,
    pub out: &'a Path,
    /// Whether the file at `out` is ignored and replaced.
    pub replace: bool,
    pub on_conflict: OnConflict,
}

impl BuildRequest<'_> {
    /// An edit of the file at `out`, if the text comes from that file or goes into it. Otherwise a new output.
    pub fn run(&self) -> Result<Changes> {
        let changes = match self.into {
            Some(into) => self.insert(&Pool::open(self.files, into)?)?,
            None => self.update()?.map_or_else(|| self.create(self.pool), Ok)?,
        };
        Ok(if self.replace { changes.forced() } else { changes })
    }

    fn is_out(&self, path: &Path) -> bool {
        self.files.real_path(path) == self.files.real_path(self.out)
    }

    fn create(&self, pool: &Pool) -> Result<Changes> {
        match pool.text_form() {
            _ if !text::has_ending(self.out) => Ok(Changes::one(self.out, pool.json_bytes())),
            Some(form) if self.into.is_some() => Ok(Changes::one(self.out, form.source().bytes())),
            _ => Err(Error::usage(format!(
                "{} is a name for the text form, but `build` writes JSON; end the output path with .json",
                self.out.display()
            ))),
        }
    }

    /// Edits the file at `out`; `None` if the text does not come from that file.
    fn update(&self) -> Result<Option<Changes>> {
        let may_update = !self.replace && self.files.is_file(self.out) && !self.is_out(self.pool.file().path());
        let Some(form) = self.pool.text_form().filter(|_| may_update) else { return Ok(None) };
        let bytes = self.files.read(self.out)?;
        let target = || Pool::read(Source::decode(self.out, &bytes).ok()?).ok();
        let mut changes = Changes::new();
        if form.exported.is_empty() {
            if form.origins().iter().any(Option::is_some) {
                return target().map(|target| self.insert(&target)).transpose();
            }
            // An empty list holds nobody's work.
            changes.edit(self.out, &bytes, self.pool.json_bytes());
            return Ok(Some(changes).filter(|_| bytes.trim_ascii() == b"[]"));
        }
        let (checksum, recorded) = (Checksum::of(&bytes), &form.exported.checksums);
        if recorded.last() == Some(&checksum) {
            changes.edit(self.out, &bytes, self.pool.json_bytes());
        } else if recorded.first() == Some(&checksum) {
            // An earlier build was undone, or went to a copy. Only the user knows whether to repeat it.
            return Ok(None);
        } else {
            let Some(merged) = target().map(|target| self.merge(form, &target)).transpose()?.flatten() else {
                return Ok(None);
            };
            changes = merged;
        }
        self.record_build(form, checksum, &mut changes)?;
        Ok(Some(changes))
    }

    /// Makes a whole export record what it builds now, so that the next build changes only what is edited from now on.
    fn record_build(&self, form: &TextForm, target: Checksum, changes: &mut Changes) -> Result<()> {
        let recorded = &form.exported.checksums;
        if *recorded.last().unwrap_or(&target) != Checksum::of(self.pool.source().bytes()) {
            changes.splice(form.source(), form.record_build(self.pool, *recorded.first().unwrap_or(&target))?);
        }
        Ok(())
    }

    /// Merges the export of a whole pool into a later version of that pool; `None` if it is another pool.
    fn merge(&self, form: &TextForm, target: &Pool) -> Result<Option<Changes>> {
        // Version 1 can only tell that no room was changed.
        let (hashes, unchanged) = (&form.exported.room_hashes, &mut Vec::new());
        if !hashes.is_empty() && target.rooms().iter().map(|room| RoomHash::of(room)).eq(hashes.iter().copied()) {
            *unchanged = target.fingerprints()?;
        }
        let base: &[Fingerprint] = if hashes.is_empty() { &form.exported.rooms } else { unchanged };
        let ours = MergeSide::new(base, target)?;
        if base.is_empty() || 2 * ours.in_base.iter().flatten().count() < base.len() {
            return Ok(None);
        }
        let merge = merge_pools(base, &ours, &MergeSide::new(base, self.pool)?)?;
        self.require_no_conflicts(target, merge.conflicts.clone())?;
        merge.edit(Winner::Theirs)?.finish().map(Some)
    }

    /// Puts the text's rooms into a larger pool.
    fn insert(&self, whole: &Pool) -> Result<Changes> {
        let placement = Placement::new(self.pool, whole, self.into.is_some())?;
        let merge = placement.merge(self.pool, whole)?;
        let origins = self.pool.text_form().map(TextForm::origins).unwrap_or_default();
        let exported = || (0..origins.len()).filter(|&index| origins[index].is_some());
        // Without the option `into`, an exported room that the pool lacks was probably removed on purpose.
        let removed = exported().filter(|&index| self.into.is_none() && placement.rooms[index].0.is_none());
        let removed = removed.map(|index| Conflict {
            subject: self.pool.label(index),
            field: None,
            ours: Value::Null,
            theirs: "the exported room".into(),
        });
        self.require_no_conflicts(whole, merge.conflicts.iter().cloned().chain(removed).collect())?;
        let edit = placement.edit(&merge)?;
        if !self.is_out(whole.file().path()) {
            let bytes = whole.file().encode(&edit.text()?);
            return match whole.text_form() {
                None if !text::has_ending(self.out) => Ok(Changes::one(self.out, bytes)),
                _ => self.create(&Pool::read(Source::decode(whole.file().path(), &bytes)?)?),
            };
        }
        let mut changes = edit.finish()?;
        match self.pool.text_form() {
            Some(form) if !form.exported.rooms.is_empty() => {
                self.record_build(form, Checksum::of(whole.source().bytes()), &mut changes)?
            }
            Some(form) if exported().next().is_some() => {
                changes.splice(form.source(), form.record_rooms(&placement.new_origins(self.pool, whole, &origins)?));
            }
            _ => {}
        }
        Ok(changes)
    }

    fn require_no_conflicts(&self, target: &Pool, conflicts: Vec<Conflict>) -> Result<()> {
        if conflicts.is_empty() || self.replace || self.on_conflict == OnConflict::TakeExport {
            return Ok(());
        }
        Err(Refusal::Conflicts { path: target.file().path().into(), conflicts }.into())
    }
}
