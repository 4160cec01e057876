//! The game's maps and script: what is in each cell, and which keys get set.

mod dungeon;
mod map;
pub(crate) mod object_types;
mod script;
mod terrain;
mod variant_maps;

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
    sync::OnceLock,
};

pub(crate) use dungeon::{DungeonData, MAX_SUGGESTIONS};
pub use dungeon::{DungeonObject, DungeonObjectKind};
pub(crate) use map::{GameMap, MapObject};
use roomwright_core::{Error, Files, Finding, Result, UNREADABLE};
use rustc_hash::{FxHashMap, FxHashSet};
pub(crate) use terrain::Terrain;

use self::{
    map::nested,
    object_types::{ObjectRole, ObjectType},
    script::Script,
};
use crate::{
    file::paths::{has_extension, minimap_folder, parent_folder, subfolder},
    limits::SpawnBudget,
    model::FloorName,
};

pub(crate) const SCRIPT: &str = "scripts.zScript";

/// The `.map` files and `scripts.zScript` of a `Data` folder. Any of them may be missing.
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
    /// The data that belongs with a path: a `Data` folder, the game's folder, or a file or folder inside `Data`.
    pub fn find(files: &Files, path: &Path) -> Result<Option<Self>> {
        let start = minimap_folder(files, path);
        let own_maps = || files.list(&start).is_ok_and(|paths| paths.iter().any(|path| has_extension(path, "map")));
        let mut roots =
            [Some(start.clone()), subfolder(files, &start, "Data"), Some(parent_folder(&start))].into_iter().flatten();
        let found = match roots.find_map(|root| Some((subfolder(files, &root, "Maps")?, root))) {
            _ if own_maps() => Some((start.clone(), parent_folder(&start))),
            found => found,
        };
        found.map(|(maps, root)| Self::read(files, &maps, &root)).transpose()
    }

    /// Like [`find`](Self::find), but finding no data is an error.
    pub fn require(files: &Files, path: &Path) -> Result<Self> {
        if !files.is_folder(path) {
            files.read_start(path, 0)?;
        }
        Self::find(files, path)?.ok_or_else(|| Self::not_found(path))
    }

    pub(crate) fn not_found(path: &Path) -> Error {
        let finding = UNREADABLE.in_file(path, "found no .map files in or beside this path");
        finding.remedy("name the game's Data folder, which holds Maps and scripts.zScript").into()
    }

    fn read(files: &Files, folder: &Path, root: &Path) -> Result<Self> {
        let mut findings = Vec::new();
        let paths = files.list(folder)?;
        let is_script = |path: &&PathBuf| path.file_name().is_some_and(|name| name.eq_ignore_ascii_case(SCRIPT));
        let script = match paths.iter().chain(&files.list(root).unwrap_or_default()).find(is_script) {
            Some(path) => unless_invalid(files.text(path).and_then(|source| Script::parse(&source)), &mut findings)?,
            None => None,
        };
        let (mut maps, mut budget) = (Vec::new(), SpawnBudget::default());
        for path in paths.iter().filter(|path| has_extension(path, "map")) {
            maps.extend(unless_invalid(files.text(path).and_then(GameMap::parse), &mut findings)?);
        }
        maps.iter_mut().try_for_each(|map| map.follow_spawns(script.as_ref(), &mut budget))?;
        let by_dungeon = DungeonData::all(&maps, &mut budget)?;
        let is_flat =
            subfolder(files, root, "Dungeon").is_none() && paths.iter().any(|path| has_extension(path, "txt"));
        let root = if is_flat { folder } else { root }.to_owned();
        let in_dungeons = maps.iter().filter(|map| map.floor().is_some() || map.is_side_room());
        let dungeon_maps = in_dungeons.map(|map| map.name.clone()).collect();
        Ok(Self { root, maps, dungeon_maps, script, by_dungeon, findings, ..Self::default() })
    }

    /// The `Data` folder.
    pub fn root(&self) -> &Path {
        &self.root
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
