//! The game's maps and script: what stands in each cell, and which keys get set.

mod later_states;
pub(crate) mod map;
pub(crate) mod objects;
mod script;
mod site;
pub(crate) mod terrain;

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
    sync::OnceLock,
};

use map::{Map, nested};
use objects::{Role, role};
use roomwright_core::{Error, Files, Finding, Result, Source, UNREADABLE};
use rustc_hash::FxHashSet;
use script::Script;
pub(crate) use site::Site;
pub use site::{Thing, ThingKind};

use crate::{
    FloorName,
    folder::{above, has_ending, minimap_folder, subfolder},
    limits::Budget,
};

const SCRIPT: &str = "scripts.zScript";

/// The `.map` files and `scripts.zScript` of a `Data` folder. Any of them may be absent.
#[derive(Debug)]
pub struct GameData {
    root: PathBuf,
    pub(crate) maps: Vec<Map>,
    script: Option<Script>,
    /// By dungeon, in lower case.
    sites: BTreeMap<String, Site>,
    /// The maps and script that could not be read, and count as absent.
    pub(crate) faults: Vec<Finding>,
    live_keys: OnceLock<FxHashSet<String>>,
}

impl GameData {
    /// The data that belongs with a path: a `Data` folder, the game's folder, or a file or folder inside `Data`.
    pub fn find(files: &Files, path: &Path) -> Result<Option<Self>> {
        let start = minimap_folder(files, path);
        let own_maps = || files.list(&start).is_ok_and(|paths| paths.iter().any(|path| has_ending(path, "map")));
        let mut roots =
            [Some(start.clone()), subfolder(files, &start, "Data"), Some(above(&start))].into_iter().flatten();
        let found = match roots.find_map(|root| Some((subfolder(files, &root, "Maps")?, root))) {
            _ if own_maps() => Some((start.clone(), above(&start))),
            found => found,
        };
        found.map(|(maps, root)| Self::read(files, &maps, &root)).transpose()
    }

    /// As [`find`](Self::find), with an error where there is none.
    pub fn require(files: &Files, path: &Path) -> Result<Self> {
        if !files.is_folder(path) {
            files.read_start(path, 0)?;
        }
        Self::find(files, path)?.ok_or_else(|| {
            let finding = UNREADABLE.in_file(path, "there are no .map files here or beside it");
            finding.remedy("name the game's Data folder, which holds Maps and scripts.zScript").into()
        })
    }

    fn read(files: &Files, folder: &Path, root: &Path) -> Result<Self> {
        let mut faults = Vec::new();
        let paths = files.list(folder)?;
        let is_script = |path: &&PathBuf| path.file_name().is_some_and(|name| name.eq_ignore_ascii_case(SCRIPT));
        let script = match paths.iter().chain(&files.list(root).unwrap_or_default()).find(is_script) {
            Some(path) => parsed(files, path, |source| Script::parse(&source), &mut faults)?,
            None => None,
        };
        let (mut maps, mut budget) = (Vec::new(), Budget::default());
        for path in paths.iter().filter(|path| has_ending(path, "map")) {
            maps.extend(parsed(files, path, Map::parse, &mut faults)?);
        }
        let followed = maps.iter_mut().try_for_each(|map| map.follow_spawns(script.as_ref(), &mut budget));
        let sites = followed.and_then(|()| Site::all(&maps, &mut budget)).map_err(|fault| *fault)?;
        let is_flat = subfolder(files, root, "Dungeon").is_none() && paths.iter().any(|path| has_ending(path, "txt"));
        Ok(Self {
            root: if is_flat { folder } else { root }.to_owned(),
            maps,
            script,
            sites,
            faults,
            live_keys: OnceLock::new(),
        })
    }

    /// The `Data` folder.
    pub fn root(&self) -> &Path {
        &self.root
    }

    /// Every chest, boss, bombable wall and loose item in a dungeon, by dungeon, floor and cell.
    pub fn things(&self) -> impl Iterator<Item = &Thing> {
        self.sites().flat_map(|site| &site.things)
    }

    pub(crate) fn sites(&self) -> impl Iterator<Item = &Site> {
        self.sites.values()
    }

    pub(crate) fn site(&self, dungeon: &str) -> Option<&Site> {
        self.sites.get(&dungeon.to_lowercase())
    }

    pub(crate) fn has_script(&self) -> bool {
        self.script.is_some()
    }

    /// Whether the script selects a floor's variant.
    pub(crate) fn selects(&self, floor: &FloorName) -> bool {
        self.script.as_ref().is_some_and(|script| script.selects(&floor.variant_key()))
    }

    /// Whether anything may set the key. In doubt it may, since most objects' parameters are not known to us.
    pub(crate) fn is_live(&self, key: &str) -> bool {
        let gather = || {
            let mut keys = FxHashSet::<String>::default();
            for map in &self.maps {
                let others = map.other_parameters().filter(|word| word.bytes().any(|byte| byte.is_ascii_alphabetic()));
                keys.extend(others.map(Into::into));
                for object in &map.objects {
                    match object.role {
                        Role::Spawner if role(object.parameter(2)).is_none() => {
                            keys.extend(nested(object.parameter(3)))
                        }
                        Role::Shutter => keys.extend([1, 3].map(|index| object.parameter(index).into())),
                        _ => keys.extend(ThingKind::of(object).map(|(_, key, _)| key.into())),
                    }
                }
            }
            let settings = self.script.iter().flat_map(Script::settings);
            keys.extend(settings.filter(|(_, value)| *value == "1").map(|(key, _)| key.into()));
            keys
        };
        !key.is_empty() && self.live_keys.get_or_init(gather).contains(key)
    }

    /// Whether the script can spawn something with the key, wherever that may be.
    pub(crate) fn is_spawned(&self, key: &str) -> bool {
        self.script.as_ref().is_some_and(|script| script.spawns(key))
    }
}

/// A file that makes no sense counts as absent, and adds to `faults`.
fn parsed<T>(
    files: &Files,
    path: &Path,
    parse: impl Fn(Source) -> Result<T, Box<Finding>>,
    faults: &mut Vec<Finding>,
) -> Result<Option<T>> {
    match files.text(path).and_then(|source| parse(source).map_err(|fault| Error::from(*fault))) {
        Err(Error::Unreadable(findings)) => {
            faults.extend(findings);
            Ok(None)
        }
        other => other.map(Some),
    }
}
