//! `export` of files, archives and folders.
//!
//! An archive's other members are not text, and different packers give different bytes. So an archive exports to a
//! folder with a copy of the archive and the text of each `.bzs`.

use std::path::Path;

use rayon::prelude::*;
use roomwright_core::{
    Changes, Checksum, Error, Files, Result,
    checksum::{Comment, mark_generated},
};

use super::{
    file_names::{ARCHIVE_ENDING, ORIGINAL, TEXT_ENDING, has_name, relocated, with_ending},
    origin::{ExportOrigin, RECORD_NAME, key},
    text, yaml,
};
use crate::model::{FileForm, StageFile, Stages, inner_path};

impl Stages {
    /// Exports each file as text under `out`, with copies of the other files that `build` needs.
    pub fn export(&self, files: &Files, out: &Path) -> Result<Changes> {
        let checksum = |file: &StageFile| (key(&self.root, &file.path()), Checksum::of(file.bzs.to_bytes()));
        let is_single = self.files[0].stored.file == self.root && self.files[0].stored.form != FileForm::Archive;
        let record_path = if is_single { out.into() } else { out.join(RECORD_NAME) };
        let mut origin = ExportOrigin::new(files, &self.root, &record_path);
        origin.checksums = self.files.par_iter().map(checksum).collect();
        if is_single {
            return Ok(Changes::one(out, self.files[0].text(Some(&origin.to_line()))?));
        }

        let (mut changes, mut copies) = (Changes::new(), Vec::new());
        let texts = self.files.par_iter().map(|file| file.text(None)).collect::<Result<Vec<_>>>()?;
        for (StageFile { stored, .. }, text) in self.files.iter().zip(texts) {
            let mut place = relocated(&stored.file, &self.root, out);
            if stored.form == FileForm::Archive {
                place = if stored.file == self.root { place } else { with_ending(&place, ARCHIVE_ENDING) };
                copies.push((&stored.file, place.join(ORIGINAL)));
            }
            changes.create(with_ending(&inner_path(&place, &stored.members), TEXT_ENDING), text);
        }
        let others = self.others.iter().filter(|path| !has_name(path, RECORD_NAME));
        copies.extend(others.map(|path| (path, relocated(path, &self.root, out))));

        // A copy cannot be marked as generated, but the earlier export's record shows whether anyone changed it.
        let earlier =
            if files.is_folder(out) { ExportOrigin::read(files, out, &self.root).unwrap_or(None) } else { None };
        copies.dedup();
        for (path, place) in copies {
            // An earlier export inside the exported folder must not overwrite the new export.
            if changes.get(&place).is_some() {
                continue;
            }
            let (key, bytes) = (key(&self.root, path), files.read(path)?);
            let checksum = Checksum::of(&bytes);
            let recorded = earlier.as_ref().and_then(|(earlier, _)| earlier.checksums.get(&key).copied());
            let old = recorded.filter(|&recorded| recorded != checksum).and_then(|_| files.read(&place).ok());
            match old.filter(|old| Some(Checksum::of(old)) == recorded) {
                Some(old) => changes.edit(place, &old, bytes),
                None => changes.create(place, bytes),
            }
            origin.checksums.insert(key, checksum);
        }
        changes.create(record_path, origin.to_file());
        Ok(changes.whole_document())
    }
}

impl StageFile {
    fn text(&self, source_line: Option<&str>) -> Result<Vec<u8>> {
        if self.stored.form == FileForm::Export {
            return Err(Error::usage(format!("{} is already exported text", self.stored.file.display())));
        }
        let text = text::export_with_source(&self.bzs, &self.actors, source_line);
        if !yaml::is_within_limits(&text) {
            return Err(Error::refused(format!("the text of {} would be too large to build", self.name())));
        }
        Ok(mark_generated(text, Comment::Hash))
    }
}
