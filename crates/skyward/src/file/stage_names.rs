//! Derives each file's stage name and room number from its path, because the file stores neither.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use roomwright_core::Files;
use rustc_hash::FxHashMap;

use super::file_names::{EXPORT_ENDING, absolute, archive_name, split_at_last, without_ending};
use crate::model::{Actors, Layer, StageFile, StoredBzs, Tag, game, inner_path};

pub(super) fn name_all(disk: &Files, root: &Path, found: Vec<StoredBzs>, actors: &Arc<Actors>) -> Vec<StageFile> {
    // The names may be in the folders above the one that was opened.
    let full_root = absolute(disk, root);
    let name = |stored: StoredBzs| {
        let path = inner_path(&stored.file, &stored.members);
        let inside = path.strip_prefix(root).unwrap_or(&path);
        let parts: Vec<_> = match inside.as_os_str().is_empty() {
            true => path.file_name().iter().map(|name| name.to_string_lossy()).collect(),
            false => inside.iter().map(|part| part.to_string_lossy()).collect(),
        };
        let (stage, room, stage_path) = parse_path(&full_root.join(inside));
        let (name, is_named, stage) = (parts.join("/"), stage.is_some(), stage.unwrap_or_default());
        let (flag_index, bzs, stored) = (game::NO_REGION, stored.bzs.clone(), Arc::new(stored));
        let file =
            StageFile { bzs, stored, name, stage, room, is_named, stage_path, flag_index, actors: actors.clone() };
        StageFile { room: room.filter(|_| !file.is_stage_file()), ..file }
    };
    let mut files: Vec<StageFile> = found.into_iter().map(name).collect();
    if files.iter().any(|file| !file.is_named) {
        name_by_rooms(&mut files);
    }
    gather_stages(&mut files);
    files.chunk_by_mut(StageFile::is_same_stage).for_each(share_flag_index);
    files
}

/// Gives a stage's files one spelling of its name, and makes them adjacent in the list.
fn gather_stages(files: &mut [StageFile]) {
    let mut spellings: FxHashMap<_, _> = game::stages().map(|stage| (stage.to_lowercase(), stage.to_owned())).collect();
    // Rooms come first: a file system may change the letter case of an archive's name, but not of its members.
    for is_room in [true, false] {
        for file in files.iter_mut().filter(|file| file.room.is_some() == is_room) {
            file.stage.clone_from(spellings.entry(file.stage.to_lowercase()).or_insert_with(|| file.stage.clone()));
        }
    }
    let mut ranks = FxHashMap::default();
    files.sort_by_cached_key(|file| {
        let next = ranks.len();
        *ranks.entry((file.stage.clone(), file.stage_path.clone())).or_insert(next)
    });
}

/// In an archive that was renamed, only the rooms still carry the stage's name.
fn name_by_rooms(files: &mut [StageFile]) {
    let rooms = files.iter().filter(|file| file.room.is_some());
    let stage_at: FxHashMap<_, _> = rooms.map(|room| (room.stage_path.clone(), room.stage.clone())).collect();
    for file in files.iter_mut().filter(|file| !file.is_named) {
        let stage = stage_at.get(&file.stage_path).filter(|_| file.is_stage_file());
        file.is_named = stage.is_some();
        let own = [EXPORT_ENDING, ".bzs", ".yaml"].into_iter().find_map(|ending| without_ending(&file.name, ending));
        file.stage = stage.map_or(own.unwrap_or(&file.name), String::as_str).into();
    }
}

/// The stage, the room, and the folder of the whole stage.
fn parse_path(path: &Path) -> (Option<String>, Option<u8>, PathBuf) {
    fn stem(path: &Path) -> &str {
        path.file_name().and_then(|name| name.to_str()?.split('.').next()).unwrap_or_default()
    }
    fn above<'a>(path: &'a Path, folder: &str) -> &'a Path {
        let parent = path.parent().unwrap_or(path);
        parent.parent().filter(|_| stem(parent).eq_ignore_ascii_case(folder)).unwrap_or(parent)
    }
    let holder = above(path, "dat");
    // The HD randomizer has F000_room_0.bzs in its output, and F000/room_0.bzs in its cache.
    let hd_room = split_at_last(stem(path), "room_").and_then(|(before, digits)| {
        let stage = if before.is_empty() { stem(holder) } else { before.strip_suffix('_')? };
        Some((stage, digits.parse().ok()?))
    });
    if let Some((stage, room)) = hd_room.filter(|(stage, _)| !stage.is_empty()) {
        return (Some(stage.into()), Some(room), holder.into());
    }
    for named in [path, holder] {
        let room = split_at_last(stem(named), "_r").filter(|(_, digits)| digits.len() == 2);
        if let Some((stage, room)) = room.and_then(|(stage, digits)| Some((stage, digits.parse().ok()?))) {
            return (Some(stage.into()), Some(room), above(named, "rarc").into());
        }
    }
    let stage = [path, holder].into_iter().map(stem).find_map(|stem| {
        let stage = archive_name(stem).map(|(stage, _)| stage).or_else(|| without_ending(stem, "_stage"));
        stage.or_else(|| game::region_of(stem).map(|_| stem))
    });
    (stage.map(String::from), None, holder.into())
}

/// Only the stage file holds the flag index. Without that file, the index of the game's stage of that name is used.
fn share_flag_index(stage: &mut [StageFile]) {
    let stored = stage.iter().find_map(|file| file.section(Layer::Root, Tag::STIF).next()?.integer("flagindex"));
    let index = stored.map(|index| index as i8).or_else(|| Some(game::region_of(&stage[0].stage)?.index));
    stage.iter_mut().for_each(|file| file.flag_index = index.unwrap_or(game::NO_REGION));
}
