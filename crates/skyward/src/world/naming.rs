//! A file holds neither its stage's name nor its room's number: they come from its path.

use std::{
    collections::VecDeque,
    path::{Component, Path, PathBuf},
    sync::Arc,
};

use rustc_hash::FxHashMap;

use super::{StageFile, Stages, storage::Stored};
use crate::{
    Actors,
    bzs::Bzs,
    game,
    spelling::{split_at_last, without_ending},
    text,
};

pub(super) fn name_all(root: &Path, found: Vec<(Stored, Bzs)>, actors: &Arc<Actors>) -> Vec<StageFile> {
    // The names may be in the folders above the one that was opened.
    let absolute = without_detours(&std::path::absolute(root).unwrap_or_else(|_| root.into()));
    let name = |(stored, bzs): (Stored, Bzs)| {
        let path = stored.path();
        let inside = path.strip_prefix(root).unwrap_or(&path);
        let parts: Vec<_> = match inside.as_os_str().is_empty() {
            true => path.file_name().iter().map(|name| name.to_string_lossy()).collect(),
            false => inside.iter().map(|part| part.to_string_lossy()).collect(),
        };
        let (stage, room, home) = locate(&absolute.join(inside));
        let (name, is_named, stage) = (parts.join("/"), stage.is_some(), stage.unwrap_or_default());
        let flag_index = game::NO_REGION;
        let file = StageFile { bzs, stored, name, stage, room, is_named, home, flag_index, actors: actors.clone() };
        StageFile { room: room.filter(|_| !file.is_stage_file()), ..file }
    };
    let mut files: Vec<StageFile> = found.into_iter().map(name).collect();
    if files.iter().any(|file| !file.is_named) {
        name_by_rooms(&mut files);
    }
    gather_stages(&mut files);
    files
}

/// A path without `..`, which would hide the names of the folders above.
fn without_detours(path: &Path) -> PathBuf {
    let mut direct = PathBuf::new();
    for part in path.components() {
        if part == Component::ParentDir { _ = direct.pop() } else { direct.push(part) }
    }
    direct
}

/// Gives a stage's files one spelling of its name, and brings them together where other files sort between them.
fn gather_stages(files: &mut [StageFile]) {
    let mut spellings: FxHashMap<_, _> = game::stages().map(|stage| (stage.to_lowercase(), stage.to_owned())).collect();
    // The names inside an archive outlast what a file system does to its own.
    for is_room in [true, false] {
        for file in files.iter_mut().filter(|file| file.room.is_some() == is_room) {
            file.stage.clone_from(spellings.entry(file.stage.to_lowercase()).or_insert_with(|| file.stage.clone()));
        }
    }
    let mut ranks = FxHashMap::default();
    files.sort_by_cached_key(|file| {
        let next = ranks.len();
        *ranks.entry((file.stage.clone(), file.home.clone())).or_insert(next)
    });
}

/// In an archive that was renamed, only the rooms still carry the stage's name.
fn name_by_rooms(files: &mut [StageFile]) {
    let rooms = files.iter().filter(|file| file.room.is_some());
    let stage_at: FxHashMap<_, _> = rooms.map(|room| (room.home.clone(), room.stage.clone())).collect();
    for file in files.iter_mut().filter(|file| !file.is_named) {
        let stage = stage_at.get(&file.home).filter(|_| file.is_stage_file());
        file.is_named = stage.is_some();
        let own = [text::ENDING, ".bzs", ".yaml"].into_iter().find_map(|ending| without_ending(&file.name, ending));
        file.stage = stage.map_or(own.unwrap_or(&file.name), String::as_str).into();
    }
}

/// The stage, the room, and the folder of the whole stage.
fn locate(path: &Path) -> (Option<String>, Option<u8>, PathBuf) {
    fn stem(path: &Path) -> &str {
        path.file_name().and_then(|name| name.to_str()?.split('.').next()).unwrap_or_default()
    }
    fn above<'a>(path: &'a Path, folder: &str) -> &'a Path {
        let parent = path.parent().unwrap_or(path);
        parent.parent().filter(|_| stem(parent).eq_ignore_ascii_case(folder)).unwrap_or(parent)
    }
    let holder = above(path, "dat");
    for named in [path, holder] {
        let room = split_at_last(stem(named), "_r").filter(|(_, digits)| digits.len() == 2);
        if let Some((stage, room)) = room.and_then(|(stage, digits)| Some((stage, digits.parse().ok()?))) {
            return (Some(stage.into()), Some(room), above(named, "rarc").into());
        }
    }
    let stage = [path, holder].into_iter().map(stem).find_map(|stem| {
        let stage = archive_name(stem).map(|(stage, _)| stage).or_else(|| without_ending(stem, "_stage"));
        stage.or(game::region_of(stem).map(|_| stem))
    });
    (stage.map(String::from), None, holder.into())
}

/// The stage and layer in a name such as `F000_stg_l3.arc.LZ`.
pub(crate) fn archive_name(name: &str) -> Option<(&str, u8)> {
    let (stage, layer) = split_at_last(name.split('.').next()?, "_stg_l")?;
    Some((stage, layer.parse().ok()?))
}

impl Stages {
    /// Lets two lone files be compared whatever they are called: one whose path does not name it takes the other's
    /// stage and room.
    pub fn align_with(&mut self, other: &mut Self) {
        let ([ours], [theirs]) = (&mut self.files[..], &mut other.files[..]) else { return };
        let (from, to) = if theirs.is_named && !ours.is_named { (theirs, ours) } else { (ours, theirs) };
        (to.stage, to.room, to.flag_index) = (from.stage.clone(), from.room, from.flag_index);
    }

    /// The indices of the files at each stage, in lower case, and room.
    pub(crate) fn places(&self) -> FxHashMap<(String, Option<u8>), VecDeque<usize>> {
        let mut places = FxHashMap::<_, VecDeque<_>>::default();
        for (index, file) in self.files.iter().enumerate() {
            places.entry((file.stage.to_lowercase(), file.room)).or_default().push_back(index);
        }
        places
    }

    /// Each file with its counterpart in `other`, by stage and room. Files without one come with `None`.
    pub(crate) fn paired_with<'a>(&'a self, other: &'a Self) -> Vec<(Option<&'a StageFile>, Option<&'a StageFile>)> {
        let mut theirs = other.places();
        let mut counterpart = |file: &StageFile| {
            Some(&other.files[theirs.get_mut(&(file.stage.to_lowercase(), file.room))?.pop_front()?])
        };
        let mut pairs: Vec<_> = self.files.iter().map(|file| (Some(file), counterpart(file))).collect();
        let mut left: Vec<usize> = theirs.into_values().flatten().collect();
        left.sort_unstable();
        pairs.extend(left.into_iter().map(|index| (None, Some(&other.files[index]))));
        pairs
    }
}
