//! Getting `.bzs` files out of plain files, archives and exports, and back in.

use std::{
    borrow::Cow,
    collections::BTreeMap,
    path::{Path, PathBuf},
};

use rayon::prelude::*;
use roomwright_core::{Changes, Error, Files, Result, Source};

use super::StageFile;
pub(crate) use super::naming::archive_name;
use crate::{
    Actors, Archive, Fault, archive,
    bzs::{self, Bzs},
    lz11, text,
};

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
        let name = path.file_name()?.as_encoded_bytes();
        let endings =
            [(".bzs", Self::Bzs), (".arc", Self::Archive), (".arc.lz", Self::Archive), (text::ENDING, Self::Export)];
        endings.into_iter().find(|(ending, _)| ends_with(name, ending)).map(|(_, form)| form)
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
            let is_model = || path.parent().is_some_and(|folder| folder.ends_with("oarc"));
            form != Self::Archive || !(is_model() || archive_name(&name()).is_some_and(|(_, layer)| layer > 0))
        })
    }
}

fn ends_with(name: &[u8], ending: &str) -> bool {
    name[name.len().saturating_sub(ending.len())..].eq_ignore_ascii_case(ending.as_bytes())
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
    let mut found = Vec::new();
    for (name, data) in open(path, bytes, &unpacked)?.files() {
        if ends_with(name.as_bytes(), ".bzs") {
            found.push((vec![name.to_owned()], data.to_vec()));
        } else if name.starts_with("rarc/") && ends_with(name.as_bytes(), ".arc") {
            let room = Archive::read(data).map_err(|fault| fault.in_file(&inner_path(path, &[name.into()])))?;
            let inside = room.files().filter(|(inner, _)| ends_with(inner.as_bytes(), ".bzs"));
            found.extend(inside.map(|(inner, data)| (vec![name.to_owned(), inner.to_owned()], data.to_vec())));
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
        let bytes = bzs.to_bytes();
        match stored.form {
            _ if bytes == stored.bytes => {}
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
