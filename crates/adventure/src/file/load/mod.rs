//! Loads files into a [`World`], with a finding for everything that is wrong.

mod conditions;
mod game;
mod items;
mod layout;
mod maps;
mod reader;
mod resolve;
mod triggers;
mod word_list;

use std::{cell::RefCell, path::Path, sync::Arc};

use indexmap::IndexMap;
use reader::ObjectReader;
pub(crate) use reader::{BESIDE_PRESET, FIELD_OF_OTHER_TYPE, MAX_SUGGESTIONS, UNKNOWN_FIELD, UNKNOWN_NAME, scalar};
use roomwright_core::{
    Check, Error, Files, Finding, Result, Source, UNREADABLE,
    json::{
        ast,
        extensions::{
            Extension, {self},
        },
        {self},
    },
    words,
};
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::{
    contents::{self, Contents},
    folder::{FileRole, GAME_FILE},
};
use crate::model::{
    CharacterId, CounterId, EndingId, FlagId, InventoryId, Item, MapId, Phase, PlaceId, Point, RoomId, VerbId, World,
    relative_name, vocabulary::Vocabulary,
};

roomwright_core::checks! {
    REPEATED_NAME = Error NameDefinedTwice "Two maps, inventories, phases, characters, presets, counters or endings have the same name."
        "A reference could mean either of them. Rename or remove one. This is only a warning for presets, where the \
        last is used, and for characters, where triggers mean the first.";
    NO_ROOM = Error NoRoomAtCoordinates "A start, goal, checkpoint, link, character or trigger points at no room."
        "Add a room at those coordinates, or use the coordinates of an existing room.";
    COMMENT = Note CommentInGameFile "A game file has a comment."
        "Roomwright reads comments and keeps them in edits. They are not JSON, and the original engine refuses them.";
    BYTE_ORDER_MARK = Warning ByteOrderMarkInGameFile "A game file is UTF-16, or starts with a byte order mark."
        "Roomwright reads the file and keeps its encoding in edits, but the original engine cannot read it. Save the \
        file as UTF-8 without BOM.";
}

/// The checks that are made while a game is read.
pub(crate) fn checks() -> Vec<&'static Check> {
    [reader::CHECKS, CHECKS, contents::CHECKS, maps::CHECKS, layout::CHECKS, items::CHECKS, word_list::CHECKS].concat()
}

/// The most rooms in a game, including those that `default-room` fills.
const MAX_ROOMS: usize = 1_000_000;
/// The most items in a game, including the copies that presets and `default-room` make.
const MAX_ITEMS: usize = 1_000_000;

/// A world as far as it could be read, and what was wrong with its files.
pub struct LoadedGame {
    pub(crate) world: World,
    /// The export that the game was read from; `None` for a folder.
    pub(crate) export: Option<Source>,
    pub(crate) findings: Vec<Finding>,
    /// The files that nothing in the game leads to.
    pub(crate) unused_files: FxHashSet<usize>,
    /// Whether `playerStart` differs from the first checkpoint.
    pub(crate) has_two_starts: bool,
}

impl World {
    /// Loads a game's folder, any file in it, or its export.
    ///
    /// Fails if the playable part has errors. Errors in unused maps and inventories are allowed.
    pub fn open(files: &Files, path: impl AsRef<Path>) -> Result<Self> {
        LoadedGame::read(files, path.as_ref())?.into_playable()
    }
}

impl LoadedGame {
    pub(crate) fn read(files: &Files, path: &Path) -> Result<Self> {
        let contents = Contents::read(files, path)?;
        let misnamed = contents.misnamed();
        let mut loaded = Self::from_sources(&contents.folder, contents.sources)?;
        loaded.findings.extend(misnamed);
        Ok(Self { export: contents.export, ..loaded })
    }

    pub(crate) fn from_sources(folder: &Path, sources: Vec<Source>) -> Result<Self> {
        let findings = RefCell::new(Vec::new());
        let (mut trees, mut vocabulary) = (Vec::new(), Vocabulary::default());
        let mut unreadable = Vec::new();
        let file_names: Vec<String> = sources.iter().map(|source| relative_name(folder, source.path())).collect();
        for (file, source) in sources.iter().enumerate() {
            findings.borrow_mut().extend(byte_order_mark(source));
            match FileRole::of(&file_names[file]) {
                Some(FileRole::Words) => vocabulary = word_list::read(source, &mut findings.borrow_mut()),
                Some(role) => match parse(source, &mut findings.borrow_mut()) {
                    Ok(tree) if role == FileRole::Map && is_links_file(&tree) => {
                        trees.push((FileRole::Links, file, tree))
                    }
                    Ok(tree) => trees.push((role, file, tree)),
                    Err(Error::Unreadable(causes)) => unreadable.extend(causes),
                    Err(other) => return Err(other),
                },
                None => {}
            }
        }
        if !unreadable.is_empty() {
            return Err(Error::Unreadable(unreadable));
        }
        let all = |wanted: FileRole| {
            let trees = trees.iter().filter(move |(role, ..)| *role == wanted);
            trees.map(|(role, file, tree)| {
                ObjectReader::new(tree, role.object_types(), &sources[*file], *file, &findings)
            })
        };
        let game = all(FileRole::Game).next().ok_or_else(|| {
            let remedy = "give the folder that has this file, or create a game with `roomwright new adventure DIR`";
            UNREADABLE.in_file(folder, format!("there is no {GAME_FILE} here")).remedy(remedy)
        })?;
        let world =
            World { folder: folder.into(), sources: sources.clone(), file_names, vocabulary, ..World::default() };
        let mut loader = Loader { world, findings: &findings, names: Names::default() };

        loader.read_counters_and_endings(&game);
        // Inventories may use presets of items, and presets of rooms may name inventories.
        let presets = all(FileRole::Presets).next();
        let preset_entries: Vec<ObjectReader> = presets.iter().flat_map(|file| file.objects("presets")).collect();
        let place_presets = loader.read_item_presets(preset_entries);
        all(FileRole::Inventory).for_each(|fields| loader.read_inventory(&fields));
        loader.read_place_presets(place_presets);
        drop(presets);
        all(FileRole::Map).for_each(|fields| loader.read_map(&fields));
        loader.make_rooms()?;
        all(FileRole::Links).for_each(|file| file.objects("links").for_each(|link| loader.read_link(&link)));
        loader.make_exits();
        let characters: Vec<ObjectReader> = all(FileRole::Character).collect();
        let ids: Vec<_> = characters.iter().map(|fields| loader.read_character(fields)).collect();
        loader.read_triggers(characters.into_iter().zip(ids).collect(), all(FileRole::Triggers).collect());
        all(FileRole::Phase).for_each(|fields| loader.read_phase(&fields, false));
        all(FileRole::FallbackPhase).for_each(|fields| loader.read_phase(&fields, true));
        let has_two_starts = loader.read_game(&game);
        drop(game);
        if loader.world.items.len() > MAX_ITEMS {
            let message = format!("the game has more items than the limit of {MAX_ITEMS}");
            return Err(UNREADABLE.in_file(folder, message).remedy("split the game into several games").into());
        }
        loader.world.index_names();
        loader.resolve_names();
        loader.world.index_rules();
        let unused_files = loader.unused_files();
        Ok(Self { world: loader.world, export: None, findings: findings.take(), unused_files, has_two_starts })
    }

    /// The errors in the playable part of the game.
    pub(crate) fn blocking_errors(&self) -> impl Iterator<Item = &Finding> {
        let idle: FxHashSet<&Path> = self.unused_files.iter().map(|&file| self.world.sources[file].path()).collect();
        self.findings.iter().filter(move |finding| finding.is_error() && !idle.contains(finding.file.as_path()))
    }

    /// Why the game cannot be played, if it cannot.
    pub(crate) fn why_unplayable(&self) -> Option<String> {
        let errors = list_errors(self.blocking_errors())?;
        Some(format!("the game has {errors}\n`roomwright check` shows where each error is"))
    }

    /// The world, unless its playable part has errors.
    pub fn playable(&self) -> Result<&World> {
        self.why_unplayable().map_or(Ok(&self.world), |why| Err(Error::refused(why)))
    }

    pub(crate) fn into_playable(self) -> Result<World> {
        self.playable()?;
        Ok(self.world)
    }
}

/// "2 errors:" and the first few, a line each; `None` if there are none.
pub(crate) fn list_errors<'a>(errors: impl Iterator<Item = &'a Finding>) -> Option<String> {
    const MAX_LISTED: usize = 8;
    let errors: Vec<&Finding> = errors.collect();
    let lines: String = errors.iter().take(MAX_LISTED).map(|error| format!("\n  {error}")).collect();
    (!errors.is_empty()).then(|| format!("{}:{lines}", words::count(errors.len(), "error")))
}

fn byte_order_mark(source: &Source) -> Option<Finding> {
    let encoding = if source.is_utf16() { "UTF-16" } else { "UTF-8 with a byte order mark" };
    source.has_byte_order_mark().then(|| {
        let message = format!("the file is saved as {encoding}, which the original engine cannot read");
        BYTE_ORDER_MARK.at(source, 0..0, message).remedy("save the file as UTF-8 without BOM")
    })
}

fn parse<'a>(source: &'a Source, findings: &mut Vec<Finding>) -> Result<ast::Object<'a>> {
    let tree = json::parse(source)?;
    let may_have_comment = ["//", "/*"].iter().any(|mark| source.text().contains(mark));
    let extensions = if may_have_comment { extensions::find(source) } else { Vec::new() };
    if let Some((span, _)) = extensions.into_iter().find(|(_, extension)| *extension == Extension::Comment) {
        findings.push(COMMENT.at(source, span, "comments are not JSON, and the original engine refuses them"));
    }
    match tree {
        ast::Value::Object(object) => Ok(object),
        other => {
            let message = format!("the file holds {}, not an object", json::describe(&other));
            Err(UNREADABLE.at(source, json::span(&other), message).remedy("put the fields in { }").into())
        }
    }
}

fn is_links_file(tree: &ast::Object<'_>) -> bool {
    json::property(tree, "links").is_some() && json::property(tree, "places").is_none()
}

/// Names in the order in which they were defined, so that suggestions do not depend on hashing.
type Table<T> = IndexMap<String, T, FxBuildHasher>;

/// What a preset defines.
#[derive(Clone)]
enum Template {
    Item(Item),
    Place(PlaceId),
    /// The preset has errors, or is a place that has not been read yet.
    Unusable,
}

#[derive(Default)]
struct Names {
    presets: Table<(usize, Template)>,
    inventories: Table<InventoryId>,
    maps: Table<MapId>,
    characters: Table<CharacterId>,
    phases: Table<(usize, Option<Phase>)>,
    flags: Table<FlagId>,
    counters: Table<CounterId>,
    endings: Table<EndingId>,
    verbs: Table<VerbId>,
    /// The rooms of each name. It is filled when a rule first names a room.
    rooms: Table<Arc<[RoomId]>>,
    /// The conditions and effects, until every name that they may use is known.
    conditions: Vec<conditions::WrittenPart>,
    effects: Vec<conditions::WrittenPart>,
    /// The characters that have no room at the start.
    unplaced: Vec<CharacterId>,
    /// The files of the phases that `game.json` lists.
    listed_phases: FxHashSet<usize>,
    /// For a file that repeats a name, the first file with that name.
    duplicates: FxHashMap<usize, usize>,
    /// The inventories that map entries name, or list, themselves.
    entry_inventories: FxHashMap<crate::model::Origin, InventoryId>,
    /// The inventories that a room or character already uses, so that presets must take copies.
    claimed: FxHashSet<InventoryId>,
}

struct Loader<'a> {
    world: World,
    findings: &'a RefCell<Vec<Finding>>,
    names: Names,
}

fn look_up<'t, T>(table: &'t Table<T>, fields: &ObjectReader<'_>, key: &'static str, noun: &str) -> Option<&'t T> {
    let name = fields.text(key)?;
    table.get(name).or_else(|| {
        fields.unresolved(fields.span(key), noun, name, table.keys().map(String::as_str));
        None
    })
}

impl Loader<'_> {
    /// Reports that an object has the same name as the one in the file `first`.
    fn report_duplicate(&mut self, fields: &ObjectReader<'_>, noun: &str, first: usize) {
        let message = format!("{} already defines a {noun} with this name", self.world.file_name(first));
        fields.report(&REPEATED_NAME, "name", message, "rename or remove one of them");
        self.names.duplicates.insert(fields.origin().file, first);
    }

    /// The room that a map's name and coordinates point to.
    fn room(&self, fields: &ObjectReader<'_>, [map_key, coords_key]: [&'static str; 2]) -> Option<RoomId> {
        let map = look_up(&self.names.maps, fields.require(map_key), map_key, "map");
        let point = fields.require(coords_key).point(coords_key);
        let (map, point) = (&self.world[*map?], point?);
        map.room_at(point).or_else(|| {
            let distance =
                |cell: &&Point| (0..3).map(|axis| u64::from(cell.0[axis].abs_diff(point.0[axis]))).sum::<u64>();
            let nearest = fields.may_suggest().then(|| map.rooms.keys().min_by_key(|cell| (distance(cell), **cell)));
            let remedy = match nearest.flatten() {
                Some(nearest) => format!("the nearest room is at {nearest}"),
                None => "add a room there".into(),
            };
            fields.report(&NO_ROOM, coords_key, format!("{} has no room at {point}", map.name), remedy);
            None
        })
    }

    fn unused_files(&self) -> FxHashSet<usize> {
        let world = &self.world;
        let is_unused_phase = |file: &usize| !self.names.listed_phases.contains(file);
        let mut idle: FxHashSet<usize> =
            self.names.phases.values().map(|(file, _)| *file).filter(is_unused_phase).collect();
        // An error in a preset is reported again wherever the preset is used.
        idle.extend(world.presets.iter().map(|preset| preset.origin.file));
        let Some(start) = world.rooms.get(world.game.start.index()) else { return idle };
        let phases = world.game.phases.iter().map(|phase| phase.checkpoint);
        let rooms = phases.chain(world.game.objectives().map(|objective| objective.room));
        let rooms = rooms.chain(world.links.iter().flat_map(|link| link.rooms));
        let in_play: FxHashSet<MapId> = rooms.map(|room| world[room].map).chain([start.map]).collect();
        idle.extend(world.map_ids().filter(|map| !in_play.contains(map)).map(|map| world[map].origin.file));
        idle.extend(self.names.inventories.values().map(|&inventory| world[inventory].origin.file));
        for inventory in world.inventories.iter().filter(|inventory| inventory.name.is_some()) {
            if !inventory.holders.is_empty() || inventory.rooms.iter().any(|&room| in_play.contains(&world[room].map)) {
                idle.remove(&inventory.origin.file);
            }
        }
        let duplicates = self.names.duplicates.iter().filter(|(_, first)| idle.contains(first));
        let duplicates: Vec<usize> = duplicates.map(|(&file, _)| file).collect();
        idle.extend(duplicates);
        idle
    }
}
