//! One dungeon as its maps describe it.

use std::collections::{BTreeMap, BTreeSet};

use roomwright_core::Result;
use rustc_hash::FxHashMap;

use super::{
    map::{GameMap, MapObject},
    object_types::{COMPASS, OVERWORLD, ObjectRole, ObjectType, SIDE_ROOM_MARK},
    variant_maps::VariantMaps,
};
use crate::{
    limits::SpawnBudget,
    model::{Cell, FloorName, Icon, IconKind, Side},
};

/// What a [`DungeonObject`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum DungeonObjectKind {
    /// A nightmare.
    Boss,
    /// A chest.
    Chest,
    /// A wall or block that bombs open.
    Wall,
    /// An item outside a chest. The game's own minimaps give it no icon.
    Item,
}

impl DungeonObjectKind {
    pub(crate) const NAMES: [&str; 4] = ["boss", "chest", "wall", "item"];

    /// Its word in messages and tables.
    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }

    /// An object's kind, key and content.
    pub(super) fn of(object: &MapObject) -> Option<(Self, &str, &str)> {
        let kind = match object.role() {
            ObjectRole::Chest => Self::Chest,
            ObjectRole::Item => Self::Item,
            ObjectRole::Boss => Self::Boss,
            ObjectRole::Wall => Self::Wall,
            _ => return None,
        };
        let ObjectType { name, key, content, .. } = object.object_type;
        Some((kind, object.parameter((*key)?), content.map_or(name, |index| object.parameter(index))))
    }
}

/// An object in a dungeon that sets a key when it is opened, killed, bombed or taken.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DungeonObject {
    /// What it is.
    pub kind: DungeonObjectKind,
    /// The key that it sets.
    pub key: String,
    /// The item in it, or the name of the boss's or wall's object.
    pub content: String,
    /// Its dungeon.
    pub dungeon: String,
    /// Its floor.
    pub floor: u32,
    /// Its cell, or that of the door to its side room. The object is listed once for each such door.
    pub cell: Cell,
    /// The side of the room, for a wall between two rooms.
    pub side: Option<Side>,
    /// The name of its map's file.
    pub map: String,
    /// `map`, `spawner` or `script DIALOG`.
    pub placed_by: String,
    /// Whether it is in a side room.
    pub in_side_room: bool,
    /// The indexes of the maps of its floor that have it, or a door to it.
    pub(crate) maps: Vec<usize>,
    /// Whether it is there before, and after, the floor's variant is selected.
    pub(crate) states: [bool; 2],
}

impl DungeonObject {
    /// The icon that would mark it.
    pub fn icon(&self) -> Option<Icon> {
        let kind = if self.kind == DungeonObjectKind::Boss { IconKind::BOSS } else { IconKind::CHEST };
        self.wants_icon().then(|| Icon { kind, key: self.key.clone() })
    }

    pub(crate) fn wants_icon(&self) -> bool {
        matches!(self.kind, DungeonObjectKind::Chest | DungeonObjectKind::Boss)
    }

    pub(crate) fn is_compass(&self) -> bool {
        self.kind == DungeonObjectKind::Chest && self.content == COMPASS
    }

    /// The object's cell, with its floor unless that is `floor`.
    pub(crate) fn position_from(&self, floor: u32) -> String {
        if self.floor == floor { self.cell.to_string() } else { format!("{} of floor {}", self.cell, self.floor) }
    }

    /// "the chest `key`".
    pub(crate) fn title(&self) -> String {
        format!("the {} `{}`", self.kind.name(), self.key)
    }
}

/// How many objects are searched for a key to suggest: far more than a real dungeon has. Without a limit, thousands of
/// wrong keys would take quadratic time.
pub(crate) const MAX_SUGGESTIONS: usize = 256;

/// A floor and a cell in it.
type FloorCell = (u32, Cell);
type MapsByName<'a> = FxHashMap<&'a str, (usize, &'a GameMap)>;

/// The objects and exits in all maps of one dungeon.
#[derive(Debug, Default)]
pub(crate) struct DungeonData {
    pub name: String,
    /// The maps that name each floor, by their index. Several are states of one floor.
    pub floors: BTreeMap<u32, Vec<usize>>,
    /// The floors that have a map which is known to go with the variant.
    pub floors_with_variant_map: BTreeSet<u32>,
    /// The indexes of those maps.
    pub variant_maps: BTreeSet<usize>,
    /// Each side room by its map's index, with the cells that lead there.
    pub side_rooms: BTreeMap<usize, BTreeSet<FloorCell>>,
    /// By floor, then cell.
    pub objects: Vec<DungeonObject>,
    /// Where the exits to each missing map are.
    missing: BTreeMap<String, BTreeSet<FloorCell>>,
    /// The missing map behind each such cell.
    behind: BTreeMap<FloorCell, String>,
    /// The cells where the script may spawn something.
    pub dialogs: BTreeSet<FloorCell>,
    by_key: FxHashMap<String, Vec<usize>>,
    /// A missing map that is not a side room, and so may be any floor or another state of a floor.
    pub missing_floor_map: Option<String>,
}

impl DungeonData {
    pub fn all(maps: &[GameMap], budget: &mut SpawnBudget) -> Result<BTreeMap<String, Self>> {
        let (states, by_name) = (VariantMaps::of(maps), by_name(maps));
        let mut dungeons = BTreeMap::<String, Self>::new();
        for (index, map) in maps.iter().enumerate() {
            if let Some((name, floor)) = map.floor() {
                let dungeon = dungeons.entry(name.to_lowercase()).or_insert_with(|| Self::named(name));
                let before = dungeon.objects.len();
                dungeon.add_map((index, map), floor, &by_name, budget)?;
                if states.has(&FloorName::new(name, floor).variant_key(), map) {
                    dungeon.floors_with_variant_map.insert(floor);
                    dungeon.variant_maps.insert(index);
                    dungeon.objects[before..].iter_mut().for_each(|object| object.states = [false, true]);
                }
            }
        }
        dungeons.values_mut().for_each(Self::finish);
        Ok(dungeons)
    }

    /// The data of one map that names no dungeon.
    pub fn of_map(name: &str, index: usize, maps: &[GameMap]) -> Result<Self> {
        let mut dungeon = Self::named(name);
        dungeon.add_map((index, &maps[index]), 0, &by_name(maps), &mut SpawnBudget::default())?;
        dungeon.finish();
        Ok(dungeon)
    }

    fn named(name: &str) -> Self {
        Self { name: name.into(), ..Self::default() }
    }

    fn add_map(
        &mut self,
        (index, map): (usize, &GameMap),
        floor: u32,
        by_name: &MapsByName<'_>,
        budget: &mut SpawnBudget,
    ) -> Result<()> {
        self.floors.entry(floor).or_default().push(index);
        let before = self.objects.len();
        for object in &map.objects {
            let at = (floor, object.position.cell());
            self.add_object(object, map, at, index);
            // The way out leads to a map outside the dungeon, whatever its name.
            let leads_out =
                |name: &str| object.is_south_door() && !by_name.contains_key(name) && !name.contains(SIDE_ROOM_MARK);
            let mut waiting = Vec::from_iter(object.target().filter(|name| !leads_out(name)));
            let mut seen = BTreeSet::new();
            while let Some(name) = waiting.pop() {
                match by_name.get(name.as_str()) {
                    Some(&(room_index, room)) if room.is_side_room() && seen.insert(&room.name) => {
                        self.side_rooms.entry(room_index).or_default().insert(at);
                        budget.spend(room.objects.iter().map(MapObject::size).sum(), &map.source)?;
                        room.objects.iter().for_each(|object| self.add_object(object, room, at, index));
                        waiting.extend(room.exits().map(|(_, target)| target));
                    }
                    None if name != OVERWORLD => {
                        self.missing.entry(name.clone()).or_default().insert(at);
                        self.behind.insert(at, name);
                    }
                    _ => {}
                }
            }
        }
        let mut own = self.objects.split_off(before);
        merge(&mut own);
        self.objects.extend(own);
        Ok(())
    }

    fn add_object(&mut self, object: &MapObject, map: &GameMap, (floor, cell): FloorCell, floor_map: usize) {
        if object.role() == ObjectRole::Dialog {
            self.dialogs.insert((floor, cell));
        }
        let Some((kind, key, content)) = DungeonObjectKind::of(object) else { return };
        // Hearts and rubble without a key come back, and mean nothing to a minimap.
        if key.is_empty() && matches!(kind, DungeonObjectKind::Wall | DungeonObjectKind::Item) {
            return;
        }
        let in_side_room = map.is_side_room();
        self.objects.push(DungeonObject {
            kind,
            key: key.into(),
            content: content.into(),
            dungeon: self.name.clone(),
            floor,
            cell,
            side: object.position.side().filter(|_| kind == DungeonObjectKind::Wall && !in_side_room),
            map: map.file_name(),
            placed_by: object.placed_by.clone(),
            in_side_room,
            maps: vec![floor_map],
            states: [true, false],
        });
    }

    fn finish(&mut self) {
        merge(&mut self.objects);
        self.missing_floor_map = self.missing.keys().find(|name| !name.contains(SIDE_ROOM_MARK)).cloned();
        for (index, object) in self.objects.iter().enumerate() {
            self.by_key.entry(object.key.clone()).or_default().push(index);
        }
    }

    /// The indexes of the maps of one floor or of all, and then those of their side rooms.
    pub fn maps(&self, floor: Option<u32>) -> Vec<usize> {
        let is_wanted = |own: u32| floor.is_none_or(|floor| floor == own);
        let floors = self.floors.iter().filter(|(own, _)| is_wanted(**own)).flat_map(|(_, maps)| maps);
        let side_rooms = self.side_rooms.iter().filter(|(_, doors)| doors.iter().any(|&(own, _)| is_wanted(own)));
        floors.chain(side_rooms.map(|(index, _)| index)).copied().collect()
    }

    /// The keys of its chests and bosses, as suggestions for a typo.
    pub fn icon_keys(&self) -> impl Iterator<Item = &str> {
        self.objects.iter().take(MAX_SUGGESTIONS).filter(|object| object.wants_icon()).map(|object| object.key.as_str())
    }

    pub fn with_key(&self, key: &str) -> impl Iterator<Item = &DungeonObject> {
        self.by_key.get(key).into_iter().flatten().map(|&index| &self.objects[index])
    }

    pub fn on(&self, floor: u32) -> &[DungeonObject] {
        let before = self.objects.partition_point(|object| object.floor < floor);
        &self.objects[before..self.objects.partition_point(|object| object.floor <= floor)]
    }

    pub fn at(&self, floor: u32, cell: Cell) -> &[DungeonObject] {
        let objects = self.on(floor);
        &objects[objects.partition_point(|object| object.cell < cell)
            ..objects.partition_point(|object| object.cell <= cell)]
    }

    /// The key of the bombable wall on one side of a cell, whichever room it is in.
    pub fn wall(&self, floor: u32, cell: Cell, side: Side) -> Option<&str> {
        let own = |cell, side| self.at(floor, cell).iter().find(|object| object.side == Some(side));
        own(cell, side).or_else(|| own(cell.beside(side), side.opposite())).map(|wall| wall.key.as_str())
    }

    /// The missing map that a door in the cell leads to.
    pub fn missing_map_behind(&self, floor: u32, cell: Cell) -> Option<&str> {
        self.behind.get(&(floor, cell)).map(String::as_str)
    }

    /// Whether there may be more floors than its maps name: one is missing, or a passage's far end is not known.
    pub fn may_go_on(&self) -> bool {
        self.missing_floor_map.is_some() || self.missing.values().any(|ends| ends.len() == 1)
    }
}

fn by_name(maps: &[GameMap]) -> MapsByName<'_> {
    maps.iter().enumerate().map(|(index, map)| (map.name.as_str(), (index, map))).collect()
}

/// Merges objects with the same cell and key.
fn merge(objects: &mut Vec<DungeonObject>) {
    fn identity(object: &DungeonObject) -> (FloorCell, DungeonObjectKind, &str, Option<Side>) {
        ((object.floor, object.cell), object.kind, &object.key, object.side)
    }
    objects.sort_by(|one, other| identity(one).cmp(&identity(other)));
    objects.dedup_by(|repeat, first| {
        let same = identity(repeat) == identity(first);
        if same {
            let last = first.maps.last().copied();
            first.maps.extend(repeat.maps.iter().filter(|&map| last != Some(*map)));
            first.states = [0, 1].map(|state| first.states[state] || repeat.states[state]);
        }
        same
    });
}
