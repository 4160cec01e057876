//! Getting `.bzs` files out of plain files, archives and exports, and back in.

use std::{
    borrow::Cow,
    collections::BTreeMap,
    path::{Path, PathBuf},
};

use rayon::prelude::*;
use roomwright_core::{Changes, Error, Files, Result, Source};

use super::{StageFile, naming::archive_name};
use crate::{
    Actors, Archive, Fault, archive,
    bzs::{self, Bzs},
    lz11,
    spelling::without_ending,
    text,
};

/// The most room archives in one archive, and the most `.bzs` files. A room's number has two digits.
const MAX_ROOMS: usize = 128;

/// What a file on disk is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    Bzs,
    /// U8, with or without LZ11 around it.
    Archive,
    Export,
}

impl Form {
    pub fn by_name(path: &Path) -> Option<Self> {
        let name = path.file_name()?.to_string_lossy();
        let endings =
            [(".bzs", Self::Bzs), (".arc", Self::Archive), (".arc.lz", Self::Archive), (text::ENDING, Self::Export)];
        endings.into_iter().find(|(ending, _)| ends_with(&name, ending)).map(|(_, form)| form)
    }

    pub fn by_content(bytes: &[u8]) -> Option<Self> {
        // The archive's magic cannot be packed into anything but four literals.
        let is_packed_archive =
            |header: usize| bytes.get(header + 1..).is_some_and(|rest| rest.starts_with(&archive::MAGIC));
        match bytes {
            _ if bytes.starts_with(&bzs::MAGIC) => Some(Self::Bzs),
            _ if bytes.starts_with(&archive::MAGIC) => Some(Self::Archive),
            [lz11::MAGIC, ..] if is_packed_archive(4) || is_packed_archive(8) => Some(Self::Archive),
            _ => None,
        }
    }

    /// The form of a file in a folder, if it may hold a `.bzs`. The archives of layers and models hold none.
    pub fn in_folder(path: &Path) -> Option<Self> {
        Self::by_name(path).filter(|&form| {
            let name = || path.file_name().unwrap_or_default().to_string_lossy();
            let is_model = || path.parent().is_some_and(|folder| is_called(folder, "oarc"));
            form != Self::Archive || !(is_model() || archive_name(&name()).is_some_and(|(_, layer)| layer > 0))
        })
    }
}

/// Whether a file or folder has this name, whatever its letter case.
pub fn is_called(path: &Path, name: &str) -> bool {
    path.file_name().is_some_and(|own| own.eq_ignore_ascii_case(name))
}

fn ends_with(name: &str, ending: &str) -> bool {
    without_ending(name, ending).is_some()
}

/// Where a `.bzs` is stored, and its bytes there.
#[derive(Clone, Debug)]
pub struct Stored {
    pub file: PathBuf,
    pub form: Form,
    /// Its path in each archive around it, outermost first.
    pub members: Vec<String>,
    pub bytes: Vec<u8>,
}

impl Stored {
    pub fn path(&self) -> PathBuf {
        inner_path(&self.file, &self.members)
    }
}

pub fn inner_path(file: &Path, members: &[String]) -> PathBuf {
    members.iter().flat_map(|member| member.split('/')).fold(file.into(), |path: PathBuf, part| path.join(part))
}

/// Every `.bzs` in one file on disk.
pub fn read(files: &Files, path: &Path, actors: &Actors) -> Result<Vec<(Stored, Bzs)>> {
    let bytes = files.read(path)?;
    let by_first_byte = if bytes.first() == Some(&lz11::MAGIC) { Form::Archive } else { Form::Export };
    let form = Form::by_content(&bytes).or(Form::by_name(path)).unwrap_or(by_first_byte);
    let stored = |members, bytes| Stored { file: path.into(), form, members, bytes };
    let parsed = |stored: Stored| match Bzs::read(&stored.bytes) {
        Ok(bzs) => Ok((stored, bzs)),
        Err(fault) => Err(fault.in_file(&stored.path())),
    };
    match form {
        Form::Bzs => Ok(vec![parsed(stored(Vec::new(), bytes))?]),
        Form::Export => {
            let bytes = text::build(&Source::decode(path, &bytes)?, actors)?.to_bytes();
            Ok(vec![parsed(stored(Vec::new(), bytes))?])
        }
        Form::Archive => members(path, &bytes)?.into_iter().map(|(at, bytes)| parsed(stored(at, bytes))).collect(),
    }
}

/// Each `.bzs` in an archive and in its rooms' archives, with its path in each.
pub fn members(path: &Path, bytes: &[u8]) -> Result<Vec<(Vec<String>, Vec<u8>)>> {
    let unpacked = unpacked(path, bytes)?;
    let archive = open(path, bytes, &unpacked)?;
    let too_many = || Fault::new(0, format!("the archive has more than {MAX_ROOMS} rooms or .bzs files")).in_file(path);
    let mut found = Vec::new();
    let mut keep = |names: &[&str], data: &[u8]| {
        if found.len() == MAX_ROOMS {
            return Err(too_many());
        }
        // One byte past the limit is enough for the reader to refuse it.
        let data = data[..data.len().min(bzs::MAX_BYTES + 1)].to_vec();
        found.push((names.iter().map(|&name| name.to_owned()).collect(), data));
        Ok(())
    };
    let is_bzs = |(name, _): &(&str, &[u8])| ends_with(name, ".bzs");
    let is_room = |(name, _): &(&str, &[u8])| name.starts_with("rarc/") && ends_with(name, ".arc");
    if archive.files().filter(is_room).count() > MAX_ROOMS {
        return Err(too_many());
    }
    for member @ (name, data) in archive.files() {
        if is_bzs(&member) {
            keep(&[name], data)?;
        } else if is_room(&member) {
            let room = Archive::read(data).map_err(|fault| fault.in_file(&inner_path(path, &[name.into()])))?;
            room.files().filter(is_bzs).try_for_each(|(inner, data)| keep(&[name, inner], data))?;
        }
    }
    Ok(found)
}

fn is_packed(bytes: &[u8]) -> bool {
    bytes.first() == Some(&lz11::MAGIC)
}

pub fn unpacked<'a>(path: &Path, bytes: &'a [u8]) -> Result<Cow<'a, [u8]>> {
    if is_packed(bytes) {
        lz11::unpack(bytes).map(Cow::Owned).map_err(|fault| fault.in_file(path))
    } else {
        Ok(bytes.into())
    }
}

/// Reads what [`unpacked`] made of `bytes`.
pub fn open<'a>(path: &Path, bytes: &[u8], unpacked: &'a [u8]) -> Result<Archive<'a>> {
    let note = if is_packed(bytes) { " (the offset is in the unpacked data)" } else { "" };
    Archive::read(unpacked).map_err(|fault| Fault::new(fault.offset, fault.message + note).in_file(path))
}

/// New content for a member, or `None` to remove it.
pub type MemberChange = (Vec<String>, Option<Vec<u8>>);

/// An archive with some members changed, packed if it was. If nothing differs, these are its own bytes.
pub fn repack(path: &Path, bytes: Vec<u8>, changes: &[MemberChange]) -> Result<Vec<u8>> {
    fn change(archive: &mut Archive, members: &[String], data: Option<&[u8]>) -> Result<(), Fault> {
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
    let old = unpacked(path, &bytes)?;
    let mut archive = open(path, &bytes, &old)?;
    for (members, data) in changes {
        change(&mut archive, members, data.as_deref())
            .map_err(|fault| fault.in_file(&inner_path(path, &members[..1])))?;
    }
    let new = archive.to_bytes();
    if new.len() > lz11::MAX_UNPACKED_BYTES || Archive::read(&new).is_err() {
        return Err(Error::Refused(format!("the change would take {} past an archive's limits", path.display())));
    }
    Ok(match () {
        () if new == *old => bytes,
        () if is_packed(&bytes) => lz11::pack(&new),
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
    for StageFile { bzs, stored, .. } in stage_files {
        if bzs.to_bytes() == stored.bytes {
            continue;
        }
        let bytes = bzs.to_readable_bytes().map_err(|fault| {
            Error::Refused(format!(
                "nothing was written, since {} could not be read again: {}",
                stored.path().display(),
                fault.message
            ))
        })?;
        match stored.form {
            Form::Bzs => changes.write(&stored.file, bytes),
            Form::Archive => {
                archives.entry(stored.file.clone()).or_default().push((stored.members.clone(), Some(bytes)))
            }
            Form::Export => {
                let file = stored.file.display();
                return Err(Error::Usage(format!("{file} is exported text; edit it by hand, or `build` it first")));
            }
        }
    }
    let repacked = archives.par_iter().map(|(path, members)| Ok((path, repack(path, files.read(path)?, members)?)));
    for (path, bytes) in repacked.collect::<Result<Vec<_>>>()? {
        changes.write(path, bytes);
    }
    Ok(changes)
}
