//! From files to a [`World`], with a finding for everything that is wrong on the way.

mod fields;
pub(crate) mod folder;
mod game;
mod layout;
mod places;
mod things;
mod triggers;

use std::{cell::RefCell, path::Path};

use fields::Fields;
pub(crate) use folder::relative_name;
use folder::{Contents, Role};
use indexmap::IndexMap;
use roomwright_core::{
    Error, Finding, Input, Result, Source, UNREADABLE,
    json::extensions::{self, Extension},
    json::{self, ast},
    words,
};
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use crate::{
    check::codes,
    model::{CharacterId, FlagId, InventoryId, Item, MapId, Phase, PlaceId, RoomId, World},
    play::Vocabulary,
};

/// The most rooms in a game, those that `default-room` fills included.
const MAX_ROOMS: usize = 1_000_000;
/// The most items in a game, the copies that presets and `default-room` make included.
const MAX_ITEMS: usize = 1_000_000;
/// The most characters in a name, a code, a topic or the title.
const MAX_NAME: usize = 500;
/// One slip repeated through a huge game must not cost a search for what was meant each time.
pub(crate) const MOST_SUGGESTED: usize = 200;

/// A world as far as it could be read, and what was wrong with its files.
pub(crate) struct Loaded {
    pub world: World,
    pub findings: Vec<Finding>,
    /// The files that nothing in the game leads to.
    pub idle_files: FxHashSet<usize>,
    /// Whether `playerStart` is elsewhere than the first checkpoint.
    pub has_two_starts: bool,
}

impl World {
    /// Loads a game's folder, any file in it, or its export.
    ///
    /// Errors in the parts that can be played refuse it; those in maps and inventories that nothing leads to do not.
    pub fn load(input: Input<'_>) -> Result<Self> {
        Loaded::read(input)?.into_playable()
    }
}

impl Loaded {
    pub fn read(input: Input<'_>) -> Result<Self> {
        let contents = Contents::read(input)?;
        let misnamed = contents.misnamed();
        let mut loaded = Self::from_sources(&contents.folder, contents.sources)?;
        loaded.findings.extend(misnamed);
        Ok(loaded)
    }

    pub fn from_sources(folder: &Path, sources: Vec<Source>) -> Result<Self> {
        let findings = RefCell::new(Vec::new());
        let (mut trees, mut vocabulary) = (Vec::new(), Vocabulary::default());
        let mut unreadable = Vec::new();
        for (file, source) in sources.iter().enumerate() {
            findings.borrow_mut().extend(byte_order_mark(source));
            match Role::of(&relative_name(folder, source.path())) {
                Some(Role::Words) => vocabulary = Vocabulary::read(source, &mut findings.borrow_mut()),
                Some(role) => match parse(source, &mut findings.borrow_mut()) {
                    // The format's history has a links file among the maps.
                    Ok(tree) if role == Role::Map && is_links_file(&tree) => trees.push((Role::Links, file, tree)),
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
        let all = |wanted: Role| {
            let trees = trees.iter().filter(move |(role, ..)| *role == wanted);
            trees.map(|(_, file, tree)| Fields::new(tree, &sources[*file], *file, &findings))
        };
        let game = all(Role::Game).next().ok_or_else(|| folder::no_game_file(folder))?;
        let world = World { folder: folder.into(), sources: sources.clone(), vocabulary, ..World::default() };
        let mut loader = Loader { world, findings: &findings, names: Names::default() };

        // Inventories may use presets of items, and presets of rooms may name inventories.
        let presets = all(Role::Presets).next();
        let preset_entries: Vec<Fields> = presets.iter().flat_map(|file| file.objects("presets")).collect();
        let place_presets = loader.read_item_presets(preset_entries);
        all(Role::Inventory).for_each(|fields| loader.read_inventory(&fields));
        loader.read_place_presets(place_presets);
        drop(presets);
        all(Role::Map).for_each(|fields| loader.read_map(&fields));
        loader.make_rooms()?;
        all(Role::Links)
            .for_each(|file| file.require("links").objects("links").for_each(|link| loader.read_link(&link)));
        loader.make_exits();
        let characters: Vec<Fields> = all(Role::Character).collect();
        let ids: Vec<_> = characters.iter().map(|fields| loader.read_character(fields)).collect();
        loader.read_triggers(characters.into_iter().zip(ids).collect(), all(Role::Triggers).collect());
        all(Role::Phase).for_each(|fields| loader.read_phase(&fields, false));
        all(Role::ShelvedPhase).for_each(|fields| loader.read_phase(&fields, true));
        let has_two_starts = loader.read_game(&game);
        drop(game);
        if loader.world.items.len() > MAX_ITEMS {
            let message = format!("the game has more items than the limit of {MAX_ITEMS}");
            return Err(UNREADABLE.in_file(folder, message).remedy("split it into several games").into());
        }
        loader.world.build_indexes();
        let idle_files = loader.idle_files();
        Ok(Self { world: loader.world, findings: findings.take(), idle_files, has_two_starts })
    }

    /// The errors that leave the playable part of the world other than its author wrote it.
    pub fn blockers(&self) -> impl Iterator<Item = &Finding> {
        let idle: FxHashSet<&Path> = self.idle_files.iter().map(|&file| self.world.sources[file].path()).collect();
        self.findings.iter().filter(move |finding| finding.is_error() && !idle.contains(finding.file.as_path()))
    }

    /// Why the game cannot be played, if it cannot.
    pub fn objection(&self) -> Option<String> {
        let errors = list_errors(self.blockers())?;
        Some(format!("the game has {errors}\n`roomwright check` shows each in its place"))
    }

    pub fn into_playable(self) -> Result<World> {
        self.objection().map_or(Ok(self.world), |why| Err(Error::Refused(why)))
    }
}

/// "2 errors:" and the first few, a line each; `None` if there are none.
pub(crate) fn list_errors<'a>(errors: impl Iterator<Item = &'a Finding>) -> Option<String> {
    const MOST_LISTED: usize = 8;
    let errors: Vec<&Finding> = errors.collect();
    let lines: String = errors.iter().take(MOST_LISTED).map(|error| format!("\n  {error}")).collect();
    (!errors.is_empty()).then(|| format!("{}:{lines}", words::count(errors.len(), "error")))
}

fn byte_order_mark(source: &Source) -> Option<Finding> {
    let encoding = if source.is_utf16() { "UTF-16" } else { "UTF-8 with a byte order mark" };
    source.has_byte_order_mark().then(|| {
        let message = format!("the file is saved as {encoding}, which the original engine cannot read");
        codes::BYTE_ORDER_MARK.at(source, 0..0, message).remedy("save it as UTF-8 without BOM")
    })
}

fn parse<'a>(source: &'a Source, findings: &mut Vec<Finding>) -> Result<ast::Object<'a>> {
    let tree = json::parse(source)?;
    let may_have_comment = ["//", "/*"].iter().any(|mark| source.text().contains(mark));
    let extensions = if may_have_comment { extensions::find(source) } else { Vec::new() };
    if let Some((span, _)) = extensions.into_iter().find(|(_, extension)| *extension == Extension::Comment) {
        findings.push(codes::COMMENT.at(source, span, "comments are not JSON, and the original engine refuses them"));
    }
    match tree {
        ast::Value::Object(object) => Ok(object),
        other => {
            let message = format!("the file holds {}, not an object", json::describe(&other));
            Err(UNREADABLE.at(source, json::span(&other), message).remedy("put its fields in { }").into())
        }
    }
}

pub(crate) fn is_links_file(tree: &ast::Object<'_>) -> bool {
    json::property(tree, "links").is_some() && json::property(tree, "places").is_none()
}

/// Names in the order in which they were defined, so that suggestions do not depend on hashing.
type Table<T> = IndexMap<String, T, FxBuildHasher>;

/// What a preset's name stands for.
#[derive(Clone)]
enum Template {
    Item(Item),
    Place(PlaceId),
    /// It has errors, or is a place that has not been read yet.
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
    /// The files of the phases that `game.json` lists.
    listed_phases: FxHashSet<usize>,
    /// For a file that repeats a name, the file that had it first.
    namesakes: FxHashMap<usize, usize>,
    /// The inventories that an entry of a map names beside its preset.
    entry_inventories: FxHashMap<crate::model::Origin, InventoryId>,
    /// The inventories that a room or character has named itself, so that presets must take copies.
    claimed: FxHashSet<InventoryId>,
}

struct Loader<'a> {
    world: World,
    findings: &'a RefCell<Vec<Finding>>,
    names: Names,
}

fn look_up<'t, T>(table: &'t Table<T>, fields: &Fields<'_>, key: &'static str, noun: &str) -> Option<&'t T> {
    let name = fields.text(key)?;
    table.get(name).or_else(|| {
        fields.unresolved(fields.span(key), noun, name, table.keys().map(String::as_str));
        None
    })
}

impl Loader<'_> {
    /// Reports that a file's name is taken by the one in file `first`.
    fn report_namesake(&mut self, fields: &Fields<'_>, noun: &str, first: usize) {
        let message = format!("{} has a {noun} of this name already", self.world.file_name(first));
        fields.report(&codes::REPEATED_NAME, "name", message, "rename or remove one of them");
        self.names.namesakes.insert(fields.origin().file, first);
    }

    /// The room that a map's name and coordinates point to.
    fn room(&self, fields: &Fields<'_>, [map_key, coords_key]: [&'static str; 2]) -> Option<RoomId> {
        let map = look_up(&self.names.maps, fields.require(map_key), map_key, "map");
        let point = fields.require(coords_key).point(coords_key);
        let (map, point) = (&self.world[*map?], point?);
        map.room_at(point).or_else(|| {
            let distance =
                |cell: &&crate::Point| (0..3).map(|axis| u64::from(cell.0[axis].abs_diff(point.0[axis]))).sum::<u64>();
            let nearest = fields.may_suggest().then(|| map.rooms.keys().min_by_key(|cell| (distance(cell), **cell)));
            let remedy = match nearest.flatten() {
                Some(nearest) => format!("the nearest room is at {nearest}"),
                None => "list a room there".into(),
            };
            fields.report(&codes::NO_ROOM, coords_key, format!("{} has no room at {point}", map.name), remedy);
            None
        })
    }

    fn idle_files(&self) -> FxHashSet<usize> {
        let world = &self.world;
        let is_idle_phase = |file: &usize| !self.names.listed_phases.contains(file);
        let mut idle: FxHashSet<usize> =
            self.names.phases.values().map(|(file, _)| *file).filter(is_idle_phase).collect();
        // A fault in a preset is reported again wherever the preset is used.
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
        let namesakes = self.names.namesakes.iter().filter(|(_, first)| idle.contains(first));
        let namesakes: Vec<usize> = namesakes.map(|(&file, _)| file).collect();
        idle.extend(namesakes);
        idle
    }
}
