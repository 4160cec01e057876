//! Reads `.bzs` files from plain files, archives and exports, and writes them back.

use std::{
    borrow::Cow,
    collections::BTreeMap,
    path::{Path, PathBuf},
    sync::Arc,
};

use rayon::prelude::*;
use roomwright_core::{Changes, Checksum, Error, Files, Refusal, Result, Source};
use rustc_hash::FxHashMap;

use super::{archive::Archive, error::ParseError, file_names::ends_with, lz11, text};
use crate::model::{Actors, Bzs, FileForm, StageFile, StoredBzs, inner_path};

/// The most room archives in one archive. A room's number has two digits.
const MAX_ROOMS: usize = 128;
/// The most `.bzs` files in one archive. The HD randomizer puts all 349 of the game into one.
const MAX_FILES: usize = 1024;

/// Every `.bzs` in one file on disk.
pub fn read(files: &Files, path: &Path, actors: &Actors) -> Result<Vec<StoredBzs>> {
    let bytes = files.read(path)?;
    let by_first_byte = if is_packed(&bytes) { FileForm::Archive } else { FileForm::Export };
    let form = FileForm::by_content(&bytes).or(FileForm::by_name(path)).unwrap_or(by_first_byte);
    let checksum = Checksum::of(&bytes);
    let stored = |members, bzs: Bzs| StoredBzs { file: path.into(), form, checksum, members, bzs: bzs.into() };
    let parse = |members: Vec<String>, bytes: &[u8]| {
        let bzs = Bzs::read(bytes).map_err(|error| error.in_file(&inner_path(path, &members)))?;
        Ok(stored(members, bzs))
    };
    match form {
        FileForm::Bzs => Ok(vec![parse(Vec::new(), &bytes)?]),
        FileForm::Export => Ok(vec![stored(Vec::new(), text::build(&Source::decode(path, &bytes)?, actors)?)]),
        FileForm::Archive => map_members(path, &bytes, parse),
    }
}

/// Calls `visit` with each `.bzs` in an archive and in its rooms' archives: its path in each archive, and its bytes.
pub fn map_members<T>(
    path: &Path,
    bytes: &[u8],
    mut visit: impl FnMut(Vec<String>, &[u8]) -> Result<T>,
) -> Result<Vec<T>> {
    let unpacked = unpacked(path, bytes)?;
    let archive = open(path, bytes, &unpacked)?;
    let too_many = || {
        ParseError::new(0, format!("the archive has more than {MAX_ROOMS} rooms or {MAX_FILES} .bzs files"))
            .in_file(path)
    };
    let is_bzs = |(name, _): &(&str, &[u8])| ends_with(name, ".bzs");
    let is_room = |(name, _): &(&str, &[u8])| name.starts_with("rarc/") && ends_with(name, ".arc");
    if archive.files().filter(is_room).count() > MAX_ROOMS || archive.files().filter(is_bzs).count() > MAX_FILES {
        return Err(too_many());
    }
    let mut found = Vec::new();
    for member @ (name, data) in archive.files() {
        if is_bzs(&member) {
            found.push(visit(vec![name.into()], data)?);
        } else if is_room(&member) {
            let room = Archive::read(data).map_err(|error| error.in_file(&inner_path(path, &[name.into()])))?;
            for (inner, data) in room.files().filter(is_bzs).take(MAX_FILES + 1) {
                found.push(visit(vec![name.into(), inner.into()], data)?);
            }
        }
        if found.len() > MAX_FILES {
            return Err(too_many());
        }
    }
    Ok(found)
}

fn is_packed(bytes: &[u8]) -> bool {
    bytes.first() == Some(&lz11::MAGIC)
}

pub fn unpacked<'a>(path: &Path, bytes: &'a [u8]) -> Result<Cow<'a, [u8]>> {
    if is_packed(bytes) {
        lz11::unpack(bytes).map(Cow::Owned).map_err(|error| error.in_file(path))
    } else {
        Ok(bytes.into())
    }
}

/// Parses the result of calling [`unpacked`] on `bytes`.
pub fn open<'a>(path: &Path, bytes: &[u8], unpacked: &'a [u8]) -> Result<Archive<'a>> {
    let note = if is_packed(bytes) { " (the offset is in the unpacked data)" } else { "" };
    Archive::read(unpacked).map_err(|error| ParseError::new(error.offset, error.message + note).in_file(path))
}

/// New content for a member, or `None` to remove it.
pub type MemberChange = (Vec<String>, Option<Vec<u8>>);

/// An archive with some members changed, packed if it was packed. If nothing differs, returns `bytes`.
pub fn repack(path: &Path, bytes: &[u8], changes: &[MemberChange]) -> Result<Vec<u8>> {
    fn change(archive: &mut Archive, members: &[String], data: Option<&[u8]>) -> Result<(), ParseError> {
        match (members, data) {
            ([name], Some(data)) if archive.get(name) != Some(data) => archive.put(name, data.into()),
            ([name], None) => drop(archive.remove(name)),
            ([name, inner @ ..], _) if !inner.is_empty() => {
                let mut room = archive.get(name).map_or(Ok(Archive::new()), Archive::read)?;
                change(&mut room, inner, data)?;
                archive.put(name, room.to_bytes());
            }
            _ => {}
        }
        Ok(())
    }
    let old = unpacked(path, bytes)?;
    let mut archive = open(path, bytes, &old)?;
    for (members, data) in changes {
        change(&mut archive, members, data.as_deref())
            .map_err(|error| error.in_file(&inner_path(path, &members[..1])))?;
    }
    let new = archive.to_bytes();
    if new.len() > lz11::MAX_UNPACKED_BYTES || Archive::read(&new).is_err() {
        return Err(Error::refused(format!("the change would take {} over an archive's limits", path.display())));
    }
    Ok(match () {
        () if new == *old => bytes.into(),
        () if is_packed(bytes) => lz11::pack(&new),
        () => new,
    })
}

/// The files to write for changed stage files, and for further changes to archives.
pub fn changes(
    files: &Files,
    stage_files: &[StageFile],
    more: &BTreeMap<PathBuf, Vec<MemberChange>>,
) -> Result<Changes> {
    let (mut changes, mut archives) = (Changes::new(), more.clone());
    let checksums: FxHashMap<_, _> =
        stage_files.iter().map(|file| (file.stored.file.as_os_str(), file.stored.checksum)).collect();
    for file in stage_files.iter().filter(|file| !Arc::ptr_eq(&file.bzs, &file.stored.bzs)) {
        let StageFile { bzs, stored, .. } = file;
        let (bytes, parsed) = bzs.round_trip().map_err(|ParseError { message, .. }| {
            let path = file.path();
            Error::refused(format!("nothing was written, because {} would be invalid: {message}", path.display()))
        })?;
        if parsed == *stored.bzs && bytes == stored.bzs.to_bytes() {
            continue;
        }
        match stored.form {
            FileForm::Bzs => changes.edit(&stored.file, &stored.bzs.to_bytes(), bytes),
            FileForm::Archive => {
                archives.entry(stored.file.clone()).or_default().push((stored.members.clone(), Some(bytes)))
            }
            FileForm::Export => {
                let file = stored.file.display();
                return Err(Error::usage(format!("{file} is exported text; edit it by hand, or `build` it first")));
            }
        }
    }
    // The game's archives are too large to keep in memory, so they are read again and compared with their checksums.
    let repacked = archives.par_iter().map(|(path, members)| {
        let old = files.read(path)?;
        if checksums.get(path.as_os_str()).is_some_and(|&read| read != Checksum::of(&old)) {
            return Err(Refusal::ChangedSinceRead { paths: vec![path.clone()] }.into());
        }
        let mut change = Changes::new();
        repack(path, &old, members).map(|new| change.edit(path, &old, new)).map(|()| change)
    });
    changes.extend(repacked.collect::<Result<Vec<_>>>()?.into_iter().flatten());
    Ok(changes)
}
