//! `build` of an exported file, archive or folder.
//!
//! Over the files that were exported, each file and each `.bzs` in an archive is merged as a whole: it is written if
//! only the export changed it, kept if only the game's file changed, and a conflict if both did. Anywhere else, the
//! result is a new output.

use std::{
    collections::{BTreeMap, BTreeSet},
    path::{Path, PathBuf},
};

use rayon::prelude::*;
use roomwright_core::{Changes, Checksum, Conflict, Error, Files, OnConflict, Refusal, Result, Source, UNREADABLE};

use super::{
    file_names::{
        ARCHIVE_ENDING, EXPORT_ENDING, ORIGINAL, TEXT_ENDING, has_name, relocated, with_ending, without_ending,
    },
    origin::{ExportOrigin, RECORD_NAME, key},
    storage::{self, MemberChange},
    text,
};
use crate::model::{Actors, Bzs, FileForm, inner_path};

/// The part of an export that one of the game's files is built from.
enum Recipe<'a> {
    Copy(&'a Path),
    Text(&'a Path),
    /// The copy of the archive, and the texts of its members.
    Archive(&'a Path, Vec<&'a Path>),
    /// The file was exported, and has been removed from the export.
    Removed,
}

/// Builds the game's files at `out` from the export at `root`.
pub fn build_tree(files: &Files, root: &Path, out: &Path, actors: &Actors, on_conflict: OnConflict) -> Result<Changes> {
    let paths = if files.is_folder(root) { files.walk(root)? } else { Vec::new() };
    let mut recipes = if files.is_folder(root) {
        recipes(&paths, root, out)?
    } else if FileForm::by_content(&files.read_start(root, 16)?).is_some() {
        return Err(Error::usage(format!("{} is already built; `export` converts it to text", root.display())));
    } else {
        [(out.into(), Recipe::Text(root))].into()
    };
    // If all of the exported files are gone, nothing is there to merge with.
    let has_target = recipes.keys().any(|path| files.is_file(path));
    let record = if has_target { ExportOrigin::read(files, root, out)? } else { None };
    let base = record.as_ref().map(|(origin, _)| &origin.checksums);
    if let Some(base) = base {
        let built: BTreeSet<String> = recipes.keys().map(|path| key(out, path)).collect();
        let removed = base.keys().filter(|key| !built.contains(*key)).map(|key| out.join(key));
        recipes.extend(removed.filter(|path| files.is_file(path)).map(|path| (path, Recipe::Removed)));
    }

    let build = |(path, recipe): (PathBuf, Recipe)| {
        let (changes, conflicts, agreed) = Default::default();
        let mut builder = Builder { files, actors, out, base, on_conflict, changes, conflicts, agreed };
        builder.build(&path, recipe).map(|()| (builder.changes, builder.conflicts, builder.agreed))
    };
    let (mut changes, mut conflicts, mut agreed) = (Changes::new(), Vec::new(), Vec::new());
    for result in recipes.into_par_iter().map(build).collect::<Vec<_>>() {
        let (more_changes, more_conflicts, more_agreed) = result?;
        changes.extend(more_changes);
        conflicts.extend(more_conflicts);
        agreed.extend(more_agreed);
    }
    if !conflicts.is_empty() {
        return Err(Refusal::Conflicts { path: out.into(), conflicts }.into());
    }
    if record.is_none() && changes.len() > 1 {
        return Ok(changes.whole_document());
    }
    if let Some((mut origin, location)) = record.filter(|_| !agreed.is_empty()) {
        for (key, checksum) in agreed {
            match checksum {
                Some(checksum) => origin.checksums.insert(key, checksum),
                None => origin.checksums.remove(&key),
            };
        }
        origin.save(location, &mut changes);
    }
    Ok(changes)
}

/// Each file to build from an exported folder that holds `paths`.
fn recipes<'a>(paths: &'a [PathBuf], root: &Path, out: &Path) -> Result<BTreeMap<PathBuf, Recipe<'a>>> {
    let is_text = |path: &Path| FileForm::by_name(path) == Some(FileForm::Export);
    if !paths.iter().any(|path| is_text(path)) {
        let message = format!("{} contains no {EXPORT_ENDING} file; `export` writes such files", root.display());
        return Err(Error::usage(message));
    }
    let originals = paths.iter().filter(|path| has_name(path, ORIGINAL));
    let mut archives: BTreeMap<&Path, (&Path, Vec<&Path>)> =
        originals.filter_map(|original| Some((original.parent()?, (original.as_path(), Vec::new())))).collect();
    let is_archive_export = |folder: &&Path| {
        let name = folder.file_name().and_then(|name| without_ending(name.to_str()?, ARCHIVE_ENDING));
        name.is_some_and(|name| FileForm::by_name(name.as_ref()).is_some())
    };
    let built_path =
        |path: &Path| if path == root { out.into() } else { relocated(path, root, out).with_extension("") };
    let mut recipes = BTreeMap::new();
    for path in paths.iter().filter(|path| !has_name(path, RECORD_NAME)) {
        let archive = path.ancestors().find(|folder| archives.contains_key(folder));
        if let Some((_, texts)) = archive.and_then(|folder| archives.get_mut(folder)) {
            texts.extend(is_text(path).then_some(path.as_path()));
        } else if let Some(folder) = path.ancestors().take_while(|own| *own != root).find(is_archive_export) {
            let finding = UNREADABLE.in_file(folder, format!("this archive's export lacks {ORIGINAL}"));
            return Err(finding.remedy("copy the stage's archive into the folder under that name").into());
        } else if is_text(path) {
            recipes.insert(built_path(path), Recipe::Text(path));
        } else {
            // A built file takes the place of an older copy that lies beside its text.
            recipes.entry(relocated(path, root, out)).or_insert(Recipe::Copy(path));
        }
    }
    recipes
        .extend(archives.into_iter().map(|(folder, (copy, texts))| (built_path(folder), Recipe::Archive(copy, texts))));
    Ok(recipes)
}

/// Builds one file.
struct Builder<'a> {
    files: &'a Files,
    actors: &'a Actors,
    out: &'a Path,
    /// The recorded checksums, if the export came from `out`.
    base: Option<&'a BTreeMap<String, Checksum>>,
    on_conflict: OnConflict,
    changes: Changes,
    conflicts: Vec<Conflict>,
    /// The new checksums for the record. `None` is for a removed file.
    agreed: Vec<(String, Option<Checksum>)>,
}

impl Builder<'_> {
    fn build(&mut self, path: &Path, recipe: Recipe) -> Result<()> {
        let new = match recipe {
            Recipe::Copy(copy) => Some(self.files.read(copy)?),
            Recipe::Text(text) => Some(text::build_bytes(&self.files.text(text)?, self.actors)?),
            Recipe::Archive(original, texts) => return self.build_archive(path, original, texts),
            Recipe::Removed => None,
        };
        if self.is_unchanged(path, new.as_deref()) {
            return Ok(());
        }
        let old = self.current(path)?;
        match (self.takes_export(path, old.as_deref(), new.as_deref()), old, new) {
            (true, Some(old), Some(new)) => self.changes.edit(path, &old, new),
            (true, None, Some(new)) => self.changes.create(path, new),
            (true, Some(old), None) => self.changes.remove(path, &old),
            _ => {}
        }
        Ok(())
    }

    fn build_archive(&mut self, path: &Path, original: &Path, mut texts: Vec<&Path>) -> Result<()> {
        let (folder, copy) = (original.parent().unwrap_or(original), self.files.read(original)?);
        let mut edited = Vec::new();
        let mut members = storage::map_members(original, &copy, |members, stored| {
            let usual = with_ending(&inner_path(folder, &members), TEXT_ENDING);
            let own = texts.iter().position(|text| text.as_os_str().eq_ignore_ascii_case(&usual));
            let text = self.files.text(own.map_or(usual.as_path(), |own| texts.remove(own)))?;
            if is_export_of(&text, stored, self.actors) {
                return Ok((members, Some(stored.into())));
            }
            let member = (members, Some(text::build_bytes(&text, self.actors)?));
            edited.push(member.clone());
            Ok(member)
        })?;
        if let Some(stray) = texts.first() {
            return Err(Error::refused(format!("{} matches no archive member; move it elsewhere", stray.display())));
        }
        let whole = || if edited.is_empty() { Ok(copy.clone()) } else { storage::repack(original, &copy, &edited) };

        // If someone added or replaced the copy, its other members may differ too, and those are not merged.
        if !self.is_unchanged(path, Some(&copy)) {
            if self.base.is_some() && !self.files.is_file(path) {
                self.record(path, &copy, &members);
            }
            return whole().map(|bytes| self.changes.create(path, bytes));
        }
        members.retain(|(members, new)| !self.is_unchanged(&inner_path(path, members), new.as_deref()));
        if members.is_empty() {
            return Ok(());
        }
        let old = self.current(path)?;
        let current =
            old.as_ref().map(|old| storage::map_members(path, old, |members, bytes| Ok((members, bytes.to_vec()))));
        let current: BTreeMap<_, _> = current.transpose()?.into_iter().flatten().collect();
        members.retain(|(members, new)| {
            self.takes_export(&inner_path(path, members), current.get(members).map(Vec::as_slice), new.as_deref())
        });
        let Some(old) = old else { return whole().map(|bytes| self.changes.create(path, bytes)) };
        let new = storage::repack(path, &old, &members)?;
        // When all edits are undone, the copy has the exact bytes, which another packer may have made.
        let is_undone = new != old && storage::unpacked(path, &new)? == storage::unpacked(original, &copy)?;
        self.changes.edit(path, &old, if is_undone { copy } else { new });
        Ok(())
    }

    /// The content to merge with.
    fn current(&self, path: &Path) -> Result<Option<Vec<u8>>> {
        (self.base.is_some() && self.files.is_file(path)).then(|| self.files.read(path)).transpose()
    }

    /// Records an archive that was added to the export.
    fn record(&mut self, path: &Path, copy: &[u8], members: &[MemberChange]) {
        let members = members.iter().map(|(members, bytes)| (inner_path(path, members), bytes.as_deref()));
        let all = members.chain([(path.into(), Some(copy))]);
        self.agreed.extend(all.map(|(path, bytes)| (key(self.out, &path), bytes.map(Checksum::of))));
    }

    /// Whether the record has this content for a file or member. `None` stands for no such file.
    fn is_unchanged(&self, path: &Path, content: Option<&[u8]>) -> bool {
        self.base.is_some_and(|base| base.get(&key(self.out, path)).copied() == content.map(Checksum::of))
    }

    /// Whether a change in the export may replace `old`. If not, that is recorded as a conflict.
    fn takes_export(&mut self, path: &Path, old: Option<&[u8]>, new: Option<&[u8]>) -> bool {
        if self.base.is_none() {
            return true;
        }
        if !self.is_unchanged(path, old) && old != new && self.on_conflict == OnConflict::Refuse {
            let [ours, theirs] = [(old, "changed after the export"), (new, "changed in the export")]
                .map(|(content, change)| content.map(|_| change).into());
            self.conflicts.push(Conflict { subject: path.display().to_string(), field: None, ours, theirs });
            return false;
        }
        self.agreed.push((key(self.out, path), new.map(Checksum::of)));
        true
    }
}

/// Most texts are unedited, and exporting a file again to compare is much faster than parsing its text.
fn is_export_of(text: &Source, stored: &[u8], actors: &Actors) -> bool {
    let exported = Bzs::read(stored).map(|bzs| text::export(&bzs, actors));
    let rest = exported.ok().and_then(|exported| text.text().strip_prefix(&exported));
    rest.is_some_and(|rest| rest.split(['\n', '\r']).all(|line| line.is_empty() || line.starts_with('#')))
}
