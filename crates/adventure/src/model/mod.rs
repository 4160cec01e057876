//! An adventure as loaded: every reference resolved, and nothing that changes in play.

mod amount;
mod conditions;
mod geometry;
mod indexes;
mod items;
mod maps;
pub(crate) mod phrases;
mod things;
mod triggers;
pub(crate) mod vocabulary;

use std::path::{Path, PathBuf};

pub use amount::{Amount, Meters};
pub use conditions::{Condition, ConditionalText, Counter, Effect, Ending, Test, Whereabouts};
pub use geometry::{Direction, MAX_COORDINATE, Point};
pub(crate) use indexes::Hook;
pub use items::{Character, Container, Inventory, Item, ItemKind, Label, Light};
pub use maps::{Door, Exit, Link, Map, PlaceDefinition, PlaceKind, PlaceRules, Room, RoomSide};
pub(crate) use maps::{ListedPlace, MapDefault};
use roomwright_core::{Source, Span};
pub use things::{DoorState, Hideable, UseTarget};
pub use triggers::{Trigger, TriggerCause};
pub use vocabulary::TriggerVerb;
use vocabulary::Vocabulary;

macro_rules! ids {
    ($($id:ident: $list:ident of $thing:ty, $all:ident;)*) => {$(
        #[doc = concat!("A position in [`World::", stringify!($list), "`]. `world[id]` looks it up.")]
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[derive(serde::Serialize, serde::Deserialize)]
        pub struct $id(pub(crate) u32);

        impl $id {
            pub(crate) fn new(index: usize) -> Self {
                Self(index as u32)
            }

            /// The position, counted from 0.
            pub fn index(self) -> usize {
                self.0 as usize
            }
        }

        impl std::ops::Index<$id> for World {
            type Output = $thing;

            fn index(&self, id: $id) -> &$thing {
                &self.$list[id.index()]
            }
        }

        impl World {
            #[doc = concat!("Each position in [`World::", stringify!($list), "`].")]
            pub fn $all(&self) -> impl DoubleEndedIterator<Item = $id> + Clone + use<> {
                (0..self.$list.len()).map($id::new)
            }
        }
    )*};
}

ids! {
    MapId: maps of Map, map_ids;
    PlaceId: places of PlaceDefinition, place_ids;
    RoomId: rooms of Room, room_ids;
    DoorId: doors of Door, door_ids;
    ExitId: exits of Exit, exit_ids;
    LinkId: links of Link, link_ids;
    ItemId: items of Item, item_ids;
    InventoryId: inventories of Inventory, inventory_ids;
    CharacterId: characters of Character, character_ids;
    TriggerId: triggers of Trigger, trigger_ids;
    FlagId: flags of String, flag_ids;
    CounterId: counters of Counter, counter_ids;
    EndingId: endings of Ending, ending_ids;
    ConditionId: conditions of Condition, condition_ids;
    EffectId: effects of Effect, effect_ids;
    VerbId: verbs of TriggerVerb, verb_ids;
}

/// Where something is written: the span of its object in one of [`World::sources`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Origin {
    pub file: usize,
    pub start: usize,
    pub end: usize,
}

impl Origin {
    pub fn span(self) -> Span {
        self.start..self.end
    }
}

/// A room to be in, with items carried or lying there: the goal, or a phase's endpoint.
#[derive(Clone, Debug)]
pub struct Objective {
    /// The room.
    pub room: RoomId,
    /// The items' names. A name that is given twice asks for two copies.
    pub items: Vec<String>,
    pub(crate) origin: Origin,
}

impl Objective {
    /// Each name, with how many copies are wanted.
    pub(crate) fn wants(&self) -> impl Iterator<Item = (&str, usize)> {
        let mut counts = indexmap::IndexMap::<&str, usize, rustc_hash::FxBuildHasher>::default();
        self.items.iter().for_each(|name| *counts.entry(name).or_default() += 1);
        counts.into_iter()
    }
}

/// A chapter of the game.
#[derive(Clone, Debug)]
pub struct Phase {
    /// The phase's name.
    pub name: String,
    /// The maps that the phase lists.
    pub maps: Vec<MapId>,
    /// Where the phase starts.
    pub checkpoint: RoomId,
    /// What ends the phase.
    pub endpoint: Option<Objective>,
    /// What the player reads at the start of the phase.
    pub intro: Option<String>,
    /// What the player reads at the end of the phase.
    pub ending: Option<String>,
    pub(crate) origin: Origin,
}

/// The content of `game.json`.
#[derive(Clone, Debug, Default)]
pub struct Game {
    /// The game's title.
    pub title: Option<String>,
    /// What the player reads first.
    pub intro: Option<String>,
    /// What the player reads on winning.
    pub ending: Option<String>,
    /// Where play starts: the first phase's checkpoint, or else `playerStart`.
    pub start: RoomId,
    /// What wins the game.
    pub goal: Option<Objective>,
    /// The phases, in playing order. Ending the last phase also wins the game.
    pub phases: Vec<Phase>,
    /// The most that the player can carry.
    pub carry_limit: Amount,
    /// The player's meters at the start.
    pub meters: Meters,
    /// What each move or wait takes from the food meter.
    pub hunger: Amount,
    /// What each move or wait takes from the water meter.
    pub thirst: Amount,
    /// What the player carries at the start.
    pub items: Vec<ItemId>,
    /// The full score; `None` if no trigger awards points.
    pub max_score: Option<i64>,
    pub(crate) origin: Origin,
}

impl Game {
    /// Whether the game is won by being in a room: that of the goal, or the last phase's endpoint.
    pub fn has_goal(&self) -> bool {
        self.goal.is_some() || self.phases.last().is_some_and(|last| last.endpoint.is_some())
    }

    /// What ends the phase with this number, counted from 0.
    pub(crate) fn endpoint(&self, phase: usize) -> Option<&Objective> {
        self.phases.get(phase)?.endpoint.as_ref()
    }

    pub(crate) fn objectives(&self) -> impl Iterator<Item = &Objective> {
        self.phases.iter().filter_map(|phase| phase.endpoint.as_ref()).chain(&self.goal)
    }

    /// What each move or wait adds to the meters.
    pub(crate) fn toll(&self) -> Meters {
        Meters { health: Amount::ZERO, food: -self.hunger, water: -self.thirst }
    }

    /// How many moves it takes to die of hunger or thirst with these meters; `None` if that never happens.
    pub(crate) fn endurance(&self, meters: Meters) -> Option<u64> {
        meters.food.steps_of(self.hunger).into_iter().chain(meters.water.steps_of(self.thirst)).min()
    }
}

/// An entry of `presets.json`.
#[derive(Clone, Debug)]
pub(crate) struct Preset {
    pub name: String,
    pub origin: Origin,
    pub is_used: bool,
}

/// A whole adventure.
#[derive(Clone, Debug, Default)]
#[allow(missing_docs, reason = "each list's type says what it holds")]
pub struct World {
    pub game: Game,
    pub maps: Vec<Map>,
    pub places: Vec<PlaceDefinition>,
    pub rooms: Vec<Room>,
    pub doors: Vec<Door>,
    pub exits: Vec<Exit>,
    pub links: Vec<Link>,
    pub items: Vec<Item>,
    pub inventories: Vec<Inventory>,
    pub characters: Vec<Character>,
    pub triggers: Vec<Trigger>,
    /// The names of the flags that triggers set.
    pub flags: Vec<String>,
    pub counters: Vec<Counter>,
    pub endings: Vec<Ending>,
    pub conditions: Vec<Condition>,
    pub effects: Vec<Effect>,
    /// The verbs that triggers name.
    pub verbs: Vec<TriggerVerb>,
    /// Where each condition is written, and then each effect.
    pub(crate) part_origins: Vec<Origin>,
    pub(crate) presets: Vec<Preset>,
    /// What a default wall between two rooms turns into.
    pub(crate) opening: Option<PlaceId>,
    pub(crate) indexes: indexes::Indexes,
    pub(crate) vocabulary: Vocabulary,
    pub(crate) folder: PathBuf,
    pub(crate) sources: Vec<Source>,
    pub(crate) file_names: Vec<String>,
}

impl World {
    /// The game's title, or else the name of the map that the game starts in.
    pub fn title(&self) -> &str {
        let first_map = || self.rooms.get(self.game.start.index()).map(|room| self[room.map].name.as_str());
        self.game.title.as_deref().or_else(first_map).unwrap_or("Untitled")
    }

    /// Whether the game defines a way to win: a goal, or an ending.
    pub fn has_win(&self) -> bool {
        self.game.has_goal() || self.endings.iter().any(|ending| ending.is_won)
    }

    /// The code of the keys that fit a door or a container.
    pub(crate) fn code_of(&self, thing: UseTarget) -> Option<&str> {
        match thing {
            UseTarget::Door(door) => self[door].code.as_deref(),
            UseTarget::Item(item) => self[item].container.as_ref()?.code.as_deref(),
            UseTarget::Character(_) => None,
        }
    }

    /// The tests of all passages, and of all rooms that can be dark.
    pub(crate) fn place_tests(&self) -> impl Iterator<Item = &Test> {
        self.places.iter().flat_map(|place| place.rules.tests.iter().chain(place.rules.darkness.iter().flatten()))
    }

    /// The flags of a trigger's `sets`, and those that its `then` sets.
    pub(crate) fn flags_set_by(&self, trigger: TriggerId) -> impl Iterator<Item = FlagId> {
        let set = |effect: &Effect| if let Effect::Flag(flag, true) = effect { Some(*flag) } else { None };
        self[trigger].sets.iter().copied().chain(self.effects_of(trigger).filter_map(set))
    }

    /// A trigger's `then`.
    pub(crate) fn effects_of(&self, trigger: TriggerId) -> impl Iterator<Item = &Effect> + Clone {
        self[trigger].effects.iter().map(|&effect| &self[effect])
    }

    /// A room's names and texts.
    pub fn room_label(&self, room: RoomId) -> &Label {
        &self[self[room].place].label
    }

    /// The exits of a room.
    pub fn exits_of(&self, room: RoomId) -> impl Iterator<Item = ExitId> + use<> {
        self[room].exits.clone().map(ExitId)
    }

    /// The place in a side of a map, after defaults and auto-opening; `None` if the side is undefined.
    pub fn side_at(&self, map: MapId, side: Point) -> Option<PlaceId> {
        let map = &self[map];
        if let Some(entry) = map.entry_at(side) {
            return Some(entry.place);
        }
        let default = map.default_at(side)?;
        let opens = map.auto_open
            && side.way_through() != Some(Direction::Up)
            && self[default].kind != PlaceKind::Opening
            && map.faces(side).iter().all(Option::is_some);
        if opens { self.opening } else { Some(default) }
    }

    /// The room in a cell, or the place in a side.
    pub(crate) fn place_at(&self, map: MapId, point: Point) -> Option<PlaceId> {
        self[map].room_at(point).map(|room| self[room].place).or_else(|| self.side_at(map, point))
    }

    /// A room's defined sides, and the links that leave it. A link with a `side` replaces that side.
    pub fn sides_of(&self, room: RoomId) -> Vec<RoomSide> {
        let of_exit = |id: ExitId| {
            let Exit { direction, place, door, .. } = self[id];
            RoomSide { direction, place, door, exit: Some(id) }
        };
        let Room { map, at, .. } = self[room];
        let of_direction = |way: Direction| match self.exits_of(room).find(|&exit| self[exit].direction == Some(way)) {
            Some(exit) => Some(of_exit(exit)),
            None => self.side_at(map, at.towards(way)).map(|place| RoomSide {
                direction: Some(way),
                place,
                door: self[map].door_at(at.towards(way)),
                exit: None,
            }),
        };
        let undirected = self.exits_of(room).filter(|&exit| self[exit].direction.is_none()).map(of_exit);
        Direction::every().filter_map(of_direction).chain(undirected).collect()
    }

    /// Whether an exit leads through an airlock's hatch, which kills whoever opens it.
    pub(crate) fn passes_hatch(&self, exit: ExitId) -> bool {
        let Exit { from, to, door, .. } = self[exit];
        door.is_some_and(|door| [from, to].iter().any(|&room| self[room].hatches.contains(&door)))
    }

    /// The items that an inventory holds at the start.
    pub fn starting_items(&self, inventory: Option<InventoryId>) -> &[ItemId] {
        inventory.map_or(&[], |inventory| &self[inventory].items)
    }

    /// Whether a player who carries nothing can take an item and survive.
    pub(crate) fn is_portable(&self, item: ItemId) -> bool {
        let item = &self[item];
        !item.fixed && item.weight <= self.game.carry_limit && item.label.death().is_none()
    }

    /// The rooms of each level of each map, in order.
    pub fn levels(&self) -> Vec<(MapId, i32, Vec<RoomId>)> {
        let mut levels = std::collections::BTreeMap::<_, Vec<_>>::new();
        for room in self.room_ids() {
            levels.entry((self[room].map, self[room].at.whole()[2])).or_default().push(room);
        }
        levels.into_iter().map(|((map, level), rooms)| (map, level, rooms)).collect()
    }

    /// Names a room in a message: "pantry (1.5,4.5,0.5)", with its map if there are several.
    pub(crate) fn room_title(&self, room: RoomId) -> String {
        let (name, Room { map, at, .. }) = (&self.room_label(room).name, &self[room]);
        if self.maps.len() > 1 { format!("{name} ({} {at})", self[*map].name) } else { format!("{name} ({at})") }
    }

    /// Where a room is written: its entry, or else the default that fills it.
    pub(crate) fn room_origin(&self, room: RoomId) -> Origin {
        let Room { map, at, .. } = self[room];
        self[map].entry_at(at).map_or(self[map].default_room, |entry| entry.origin)
    }

    /// Where something is written, as FILE:LINE.
    pub(crate) fn line_name(&self, origin: Origin) -> String {
        format!("{}:{}", self.file_name(origin.file), self.sources[origin.file].line_of(origin.start))
    }

    /// A source's path inside the game's folder, with forward slashes.
    pub(crate) fn file_name(&self, file: usize) -> String {
        self.file_names[file].clone()
    }
}

/// A file's path inside a folder, with forward slashes.
pub(crate) fn relative_name(folder: &Path, file: &Path) -> String {
    let parts = file.strip_prefix(folder).unwrap_or(file).iter().map(|part| part.to_string_lossy());
    parts.collect::<Vec<_>>().join("/")
}
