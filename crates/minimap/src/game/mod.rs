//! The game's maps and script: what is in each cell, and which keys get set.

mod data_files;
mod dungeon;
mod map;
mod object_kind;
pub(crate) mod object_types;
mod script;
mod terrain;
mod variant_maps;

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
    sync::OnceLock,
};

pub(crate) use data_files::{MAP_EXTENSION, SCRIPT, script_in};
pub(crate) use dungeon::{DungeonData, MAX_SUGGESTIONS};
pub use dungeon::{DungeonObject, DungeonObjectKind};
pub(crate) use map::{GameMap, MapObject, Position, ROOM, TILE, looks_like_map};
pub(crate) use object_kind::ObjectKind;
use roomwright_core::{Error, Files, Finding, Result, UNREADABLE};
use rustc_hash::{FxHashMap, FxHashSet};
pub(crate) use terrain::{Surface, Terrain};

use self::{
    data_files::DataFiles,
    map::nested,
    object_types::{ObjectRole, ObjectType},
    script::Script,
};
use crate::{
    file::{ModFolder, paths::has_same_name},
    limits::SpawnBudget,
    model::FloorName,
};

/// The `.map` files and `scripts.zScript` of a `Data` folder, and of the mod over it. Any of them may be missing.
#[derive(Debug, Default)]
pub struct GameData {
    root: PathBuf,
    pub(crate) maps: Vec<GameMap>,
    /// The names of the maps that are a floor or a side room.
    pub(crate) dungeon_maps: FxHashSet<String>,
    script: Option<Script>,
    /// By dungeon, in lower case.
    by_dungeon: BTreeMap<String, DungeonData>,
    /// The maps and script that could not be read, and count as missing.
    pub(crate) findings: Vec<Finding>,
    settable_keys: OnceLock<FxHashSet<String>>,
    key_owners: OnceLock<FxHashMap<String, DungeonObject>>,
}

impl GameData {
    /// The data that belongs with a path: the game's folder, or its `Data` or `Mods` or a file or folder inside them.
    /// A path in `Data` gives that folder alone, and the others give `Mods` over `Data`.
    pub fn find(files: &Files, path: &Path) -> Result<Option<Self>> {
        match ModFolder::find(files, path) {
            Some(mods) => Self::of_mod(files, &mods),
            None => DataFiles::around(files, path)?.map(|found| Self::read(files, found)).transpose(),
        }
    }

    pub(crate) fn of_mod(files: &Files, mods: &ModFolder) -> Result<Option<Self>> {
        DataFiles::with_mod(files, mods)?.map(|found| Self::read(files, found)).transpose()
    }

    /// Like [`find`](Self::find), but finding no data is an error.
    pub fn require(files: &Files, path: &Path) -> Result<Self> {
        Self::require_path(files, path)?;
        Self::find(files, path)?.ok_or_else(|| Self::not_found(path))
    }

    pub(crate) fn require_path(files: &Files, path: &Path) -> Result<()> {
        if files.is_folder(path) { Ok(()) } else { files.read_start(path, 0).map(drop) }
    }

    pub(crate) fn not_found(path: &Path) -> Error {
        let finding = UNREADABLE.in_file(path, "found no .map files in or beside this path");
        finding.remedy("name the game's Data folder, which holds Maps and scripts.zScript").into()
    }

    /// The data around a path, if it is in another folder than this data.
    pub(crate) fn other_around(&self, files: &Files, path: &Path) -> Result<Option<Self>> {
        let is_other = |found: &DataFiles| files.real_path(&found.root) != files.real_path(&self.root);
        DataFiles::around(files, path)?.filter(is_other).map(|found| Self::read(files, found)).transpose()
    }

    fn read(files: &Files, DataFiles { root, maps: paths, scripts }: DataFiles) -> Result<Self> {
        let mut findings = Vec::new();
        let sources: Result<Vec<_>> = scripts.iter().map(|path| files.text(path)).collect();
        let script = unless_invalid(sources.and_then(|sources| Script::parse(&sources)), &mut findings)?;
        let script = script.filter(|_| !scripts.is_empty());
        let (mut maps, mut budget) = (Vec::new(), SpawnBudget::default());
        for path in &paths {
            maps.extend(unless_invalid(files.text(path).and_then(GameMap::parse), &mut findings)?);
        }
        maps.iter_mut().try_for_each(|map| map.follow_spawns(script.as_ref(), &mut budget))?;
        GameMap::mark_tracking_side_rooms(&mut maps);
        let by_dungeon = DungeonData::all(&maps, &mut budget)?;
        let in_dungeons = maps.iter().filter(|map| map.floor().is_some() || map.is_side_room());
        let dungeon_maps = in_dungeons.map(|map| map.name.clone()).collect();
        Ok(Self { root, maps, dungeon_maps, script, by_dungeon, findings, ..Self::default() })
    }

    /// The `Data` folder or, with a mod, `Mods`.
    pub fn root(&self) -> &Path {
        &self.root
    }

    /// The index of the map in a file.
    pub(crate) fn index_of(&self, path: &Path) -> Result<usize> {
        let is_it = |file: &Path| has_same_name(file, path);
        let exact = self.maps.iter().position(|map| map.source.path().file_name() == path.file_name());
        exact.or_else(|| self.maps.iter().position(|map| is_it(map.source.path()))).ok_or_else(|| {
            match self.findings.iter().find(|finding| is_it(&finding.file)) {
                Some(finding) => finding.clone().into(),
                None => Error::usage(format!("{} is not a .map file; name a map, or the Data folder", path.display())),
            }
        })
    }

    /// Every chest, boss, bombable wall and loose item in a dungeon, by dungeon, floor and cell.
    pub fn things(&self) -> impl Iterator<Item = &DungeonObject> {
        self.all_dungeons().flat_map(|dungeon| &dungeon.objects)
    }

    pub(crate) fn all_dungeons(&self) -> impl DoubleEndedIterator<Item = &DungeonData> {
        self.by_dungeon.values()
    }

    pub(crate) fn dungeon(&self, dungeon: &str) -> Option<&DungeonData> {
        self.by_dungeon.get(&dungeon.to_lowercase())
    }

    /// The first chest or boss with this key, in any dungeon.
    pub(crate) fn owner_of(&self, key: &str) -> Option<&DungeonObject> {
        let gather = || {
            let objects = self.all_dungeons().flat_map(|dungeon| &dungeon.objects).filter(|object| object.wants_icon());
            objects.rev().map(|object| (object.key.clone(), object.clone())).collect()
        };
        self.key_owners.get_or_init(gather).get(key)
    }

    pub(crate) fn has_script(&self) -> bool {
        self.script.is_some()
    }

    /// Whether the script selects a floor's variant.
    pub(crate) fn selects(&self, floor: &FloorName) -> bool {
        self.script.as_ref().is_some_and(|script| script.variant_keys.contains(&floor.variant_key()))
    }

    /// Whether anything may set the key. The parameters of most objects are unknown, so each of them counts as a key.
    pub(crate) fn can_be_set(&self, key: &str) -> bool {
        let gather = || {
            let mut keys = FxHashSet::<String>::default();
            for map in &self.maps {
                let others = map.other_parameters().filter(|word| word.bytes().any(|byte| byte.is_ascii_alphabetic()));
                keys.extend(others.map(Into::into));
                for object in &map.objects {
                    match object.role() {
                        ObjectRole::Spawner if ObjectType::of(object.parameter(2)).is_none() => {
                            keys.extend(nested(object.parameter(3)))
                        }
                        ObjectRole::Shutter => keys.extend([1, 3].map(|index| object.parameter(index).into())),
                        ObjectRole::KeyBlock => keys.extend([object.parameter(0).into()]),
                        _ => keys.extend(DungeonObjectKind::of(object).map(|(_, key, _)| key.into())),
                    }
                }
            }
            let settings = self.script.iter().flat_map(Script::settings);
            keys.extend(settings.filter(|(_, value)| *value == "1").map(|(key, _)| key.into()));
            keys
        };
        !key.is_empty() && self.settable_keys.get_or_init(gather).contains(key)
    }

    /// Whether the script can spawn something with the key, wherever that may be.
    pub(crate) fn is_spawned(&self, key: &str) -> bool {
        self.script.as_ref().is_some_and(|script| script.spawned_words.contains(key))
    }
}

/// A file that cannot be parsed counts as missing, and its errors go to `findings`.
fn unless_invalid<T>(parsed: Result<T>, findings: &mut Vec<Finding>) -> Result<Option<T>> {
    let Err(Error::Unreadable(errors)) = parsed else { return parsed.map(Some) };
    findings.extend(errors);
    Ok(None)
}
