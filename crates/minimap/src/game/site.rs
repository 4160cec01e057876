//! One dungeon as its maps describe it.

use std::collections::{BTreeMap, BTreeSet};

use roomwright_core::Finding;
use rustc_hash::FxHashMap;

use super::{
    later_states::LaterStates,
    map::{Map, Object},
    objects::{COMPASS, OVERWORLD, Role, SIDE_ROOM_MARK},
};
use crate::{Cell, FloorName, Icon, IconKind, Side, limits::Budget};

/// What a [`Thing`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ThingKind {
    /// A nightmare.
    Boss,
    /// A chest.
    Chest,
    /// A wall or block that bombs open.
    Wall,
    /// An item that lies loose, and has no icon in the game's own files.
    Item,
}

impl ThingKind {
    /// Its word in messages and tables.
    pub fn name(self) -> &'static str {
        ["boss", "chest", "wall", "item"][self as usize]
    }

    /// An object's kind, key and content.
    pub(super) fn of(object: &Object) -> Option<(Self, &str, &str)> {
        Some(match object.role {
            Role::Chest => (Self::Chest, object.parameter(2), object.parameter(0)),
            Role::Item => (Self::Item, object.parameter(1), object.parameter(2)),
            Role::Boss(key) => (Self::Boss, object.parameter(key), &object.name),
            Role::Wall => (Self::Wall, object.parameter(1), &object.name),
            _ => return None,
        })
    }
}

/// Something in a dungeon that sets a key when it is opened, killed, blown up or taken.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Thing {
    /// What it is.
    pub kind: ThingKind,
    /// The key that it sets.
    pub key: String,
    /// The item in it, or the name of the boss's or wall's object.
    pub content: String,
    /// Its dungeon.
    pub dungeon: String,
    /// Its floor.
    pub floor: u32,
    /// Its cell, or that of the door to its side room. It comes once for each such door.
    pub cell: Cell,
    /// The side of the room, for a wall that stands in one.
    pub side: Option<Side>,
    /// The name of its map's file.
    pub map: String,
    /// `map`, `spawner` or `script DIALOG`.
    pub placed_by: String,
    /// Whether it is in a side room.
    pub in_side_room: bool,
    /// How many of its floor's maps have it.
    pub(crate) maps: usize,
    /// Whether it is there before, and after, the floor's variant is selected.
    pub(crate) states: [bool; 2],
}

impl Thing {
    /// The icon that would mark it.
    pub fn icon(&self) -> Option<Icon> {
        let kind = match self.kind {
            ThingKind::Chest => IconKind::CHEST,
            ThingKind::Boss => IconKind::BOSS,
            ThingKind::Wall | ThingKind::Item => return None,
        };
        Some(Icon { kind, key: self.key.clone() })
    }

    pub(crate) fn wants_icon(&self) -> bool {
        matches!(self.kind, ThingKind::Chest | ThingKind::Boss)
    }

    pub(crate) fn is_compass(&self) -> bool {
        self.kind == ThingKind::Chest && self.content == COMPASS
    }

    /// "the chest `key`".
    pub(crate) fn title(&self) -> String {
        format!("the {} `{}`", self.kind.name(), self.key)
    }
}

/// A floor and a cell in it.
type Spot = (u32, Cell);

#[derive(Debug, Default)]
pub(crate) struct Site {
    pub name: String,
    /// The maps that name each floor, by their index. Several are states of one floor.
    pub floors: BTreeMap<u32, Vec<usize>>,
    /// The floors of which a map is known to go with the variant.
    pub with_later_state: BTreeSet<u32>,
    /// By floor, then cell.
    pub things: Vec<Thing>,
    /// Where the exits to each absent map are.
    absent: BTreeMap<String, BTreeSet<Spot>>,
    /// The absent map behind each such cell.
    behind: BTreeMap<Spot, String>,
    /// The cells where the script may spawn something.
    dialogs: BTreeSet<Spot>,
    by_key: FxHashMap<String, Vec<usize>>,
}

impl Site {
    pub fn all(maps: &[Map], budget: &mut Budget) -> Result<BTreeMap<String, Self>, Box<Finding>> {
        let states = LaterStates::of(maps);
        let by_name: FxHashMap<&str, &Map> = maps.iter().map(|map| (map.name.as_str(), map)).collect();
        let mut sites = BTreeMap::<String, Self>::new();
        for (index, map) in maps.iter().enumerate() {
            if let Some((dungeon, floor)) = map.floor() {
                let site = sites.entry(dungeon.to_lowercase()).or_insert_with(|| Self::named(dungeon));
                let before = site.things.len();
                site.add(index, map, floor, &by_name, budget)?;
                if states.has(&FloorName::new(dungeon, floor).variant_key(), map) {
                    site.with_later_state.insert(floor);
                    site.things[before..].iter_mut().for_each(|thing| thing.states = [false, true]);
                }
            }
        }
        sites.values_mut().for_each(Self::finish);
        Ok(sites)
    }

    /// A site of one map that names no dungeon.
    pub fn of_map(name: &str, index: usize, maps: &[Map]) -> Result<Self, Box<Finding>> {
        let mut site = Self::named(name);
        site.add(
            index,
            &maps[index],
            0,
            &maps.iter().map(|map| (map.name.as_str(), map)).collect(),
            &mut Budget::default(),
        )?;
        site.finish();
        Ok(site)
    }

    fn named(name: &str) -> Self {
        Self { name: name.into(), ..Self::default() }
    }

    fn add(
        &mut self,
        index: usize,
        map: &Map,
        floor: u32,
        by_name: &FxHashMap<&str, &Map>,
        budget: &mut Budget,
    ) -> Result<(), Box<Finding>> {
        self.floors.entry(floor).or_default().push(index);
        let before = self.things.len();
        for object in &map.objects {
            let spot = (floor, object.position.cell());
            self.note(object, map, spot);
            // The way out leads to a map that is no part of the dungeon, whatever that is called.
            let leads_out =
                |name: &str| object.is_south_door() && !by_name.contains_key(name) && !name.contains(SIDE_ROOM_MARK);
            let mut waiting = Vec::from_iter(object.target().filter(|name| !leads_out(name)));
            let mut seen = BTreeSet::new();
            while let Some(name) = waiting.pop() {
                match by_name.get(name.as_str()) {
                    Some(room) if room.is_side_room() && seen.insert(&room.name) => {
                        budget.spend(room.objects.iter().map(Object::weight).sum(), &map.source)?;
                        room.objects.iter().for_each(|object| self.note(object, room, spot));
                        waiting.extend(room.exits().map(|(_, target)| target));
                    }
                    None if name != OVERWORLD => {
                        self.absent.entry(name.clone()).or_default().insert(spot);
                        self.behind.insert(spot, name);
                    }
                    _ => {}
                }
            }
        }
        let mut own = self.things.split_off(before);
        merge(&mut own, 0);
        self.things.extend(own);
        Ok(())
    }

    fn note(&mut self, object: &Object, map: &Map, (floor, cell): Spot) {
        if object.role == Role::Dialog {
            self.dialogs.insert((floor, cell));
        }
        let Some((kind, key, content)) = ThingKind::of(object) else { return };
        // Hearts and rubble without a key come back, and mean nothing to a minimap.
        if key.is_empty() && matches!(kind, ThingKind::Wall | ThingKind::Item) {
            return;
        }
        let in_side_room = map.is_side_room();
        self.things.push(Thing {
            kind,
            key: key.into(),
            content: content.into(),
            dungeon: self.name.clone(),
            floor,
            cell,
            side: object.position.side().filter(|_| kind == ThingKind::Wall && !in_side_room),
            map: map.file_name().into(),
            placed_by: object.placed_by.clone(),
            in_side_room,
            maps: 1,
            states: [true, false],
        });
    }

    fn finish(&mut self) {
        merge(&mut self.things, 1);
        for (index, thing) in self.things.iter().enumerate() {
            self.by_key.entry(thing.key.clone()).or_default().push(index);
        }
    }

    pub fn with_key(&self, key: &str) -> impl Iterator<Item = &Thing> {
        self.by_key.get(key).into_iter().flatten().map(|&index| &self.things[index])
    }

    pub fn on(&self, floor: u32) -> &[Thing] {
        let before = self.things.partition_point(|thing| thing.floor < floor);
        &self.things[before..self.things.partition_point(|thing| thing.floor <= floor)]
    }

    pub fn at(&self, floor: u32, cell: Cell) -> &[Thing] {
        let things = self.on(floor);
        &things[things.partition_point(|thing| thing.cell < cell)..things.partition_point(|thing| thing.cell <= cell)]
    }

    /// The key of the bombable wall on one side of a cell, whichever room it stands in.
    pub fn wall(&self, floor: u32, cell: Cell, side: Side) -> Option<&str> {
        let own = |cell, side| self.at(floor, cell).iter().find(|thing| thing.side == Some(side));
        own(cell, side).or_else(|| own(cell.beside(side), side.opposite())).map(|wall| wall.key.as_str())
    }

    /// The absent map that a door in the cell leads to.
    pub fn absent_behind(&self, floor: u32, cell: Cell) -> Option<&str> {
        self.behind.get(&(floor, cell)).map(String::as_str)
    }

    pub fn has_dialog(&self, floor: u32, cell: Cell) -> bool {
        self.dialogs.contains(&(floor, cell))
    }

    /// An absent map that is no side room, and so may be any floor or another state of one.
    pub fn absent_floor(&self) -> Option<&str> {
        self.absent.keys().map(String::as_str).find(|name| !name.contains(SIDE_ROOM_MARK))
    }

    /// Whether there may be more floors than its maps name: one is absent, or a passage's far end is not known.
    pub fn may_go_on(&self) -> bool {
        self.absent_floor().is_some() || self.absent.values().any(|ends| ends.len() == 1)
    }
}

/// Makes one of the things that share a cell and a key, and counts `weight` maps for each that goes.
fn merge(things: &mut Vec<Thing>, weight: usize) {
    fn identity(thing: &Thing) -> (Spot, ThingKind, &str, Option<Side>) {
        ((thing.floor, thing.cell), thing.kind, &thing.key, thing.side)
    }
    things.sort_by(|one, other| identity(one).cmp(&identity(other)));
    things.dedup_by(|repeat, first| {
        let same = identity(repeat) == identity(first);
        if same {
            first.maps += weight;
            first.states = [0, 1].map(|state| first.states[state] || repeat.states[state]);
        }
        same
    });
}
