//! A game's files as Rust values, to write an adventure from code.
//!
//! ```
//! use roomwright_adventure::{Direction, Point, World, blueprint::*, solve};
//! use roomwright_core::{Files, Input, Verdict};
//!
//! let (hall, vault) = (Point::cell(0, 0, 0), Point::cell(1, 0, 0));
//! let mut game = Blueprint::default();
//! game.game.player_start = Some(Position::new("House", hall));
//! game.game.goal = Some(Goal::new("House", vault));
//! let places = vec![
//!     Place { items: vec![Item::key("brass key", "vault")], ..Place::room("hall").at(hall) },
//!     Place::locked_door("steel door", "vault").at(hall.towards(Direction::East)),
//!     Place::room("vault").at(vault),
//! ];
//! game.maps.push(Map { name: "House".into(), places, ..Map::default() });
//!
//! let mut files = Files::disk();
//! files.apply(&game.to_files("house".as_ref()));
//! let world = World::load(Input::new(&files, "house"))?;
//! assert_eq!(solve(&world, None).verdict, Verdict::Winnable);
//! # Ok::<(), roomwright_core::Error>(())
//! ```

use std::{collections::HashSet, path::Path};

use roomwright_core::Changes;
use serde_json::{Value, json};

use super::folder::{GAME_FILE, PRESETS_FILE, file_stem};
pub use super::objects::{
    Character, Condition, ConditionalText, Counter, Effect, Ending, Game, Goal, Inventory, Item, ItemType, Link, Map,
    Phase, Place, PlaceType, Position, Preset, Reward, Trigger,
};
use crate::model::Point;

/// A whole game.
#[derive(Clone, Debug, Default)]
#[allow(missing_docs, reason = "each list's type says what it holds")]
pub struct Blueprint {
    pub game: Game,
    pub presets: Vec<Preset>,
    pub maps: Vec<Map>,
    pub inventories: Vec<Inventory>,
    pub characters: Vec<Character>,
    pub phases: Vec<Phase>,
    pub links: Vec<Link>,
    pub triggers: Vec<Trigger>,
}

impl Blueprint {
    /// The game's files in `folder`.
    pub fn to_files(&self, folder: &Path) -> Changes {
        let mut changes = Changes::one(folder.join(GAME_FILE), pretty(&json!(self.game)));
        let lists = [
            (PRESETS_FILE, "presets", json!(self.presets)),
            ("links/links.json", "links", json!(self.links)),
            ("triggers/triggers.json", "triggers", json!(self.triggers)),
        ];
        for (file, key, list) in lists.into_iter().filter(|(.., list)| *list != json!([])) {
            changes.create(folder.join(file), pretty(&json!({ key: list })));
        }
        let named = [
            ("maps", json!(self.maps)),
            ("inventories", json!(self.inventories)),
            ("characters", json!(self.characters)),
            ("phases", json!(self.phases)),
        ];
        for (subfolder, files) in named {
            let mut taken = HashSet::new();
            for file in files.as_array().into_iter().flatten() {
                let stem = file_stem(file["name"].as_str().unwrap_or_default(), |stem| taken.contains(stem));
                changes.create(folder.join(subfolder).join(format!("{stem}.json")), pretty(file));
                taken.insert(stem);
            }
        }
        changes
    }
}

/// A file's text, without null fields and empty lists.
pub(crate) fn pretty(value: &Value) -> String {
    fn prune(value: &mut Value) {
        match value {
            Value::Object(fields) => {
                fields.retain(|_, field| !field.is_null() && field.as_array().is_none_or(|list| !list.is_empty()));
                fields.values_mut().for_each(prune);
            }
            Value::Array(list) => list.iter_mut().for_each(prune),
            _ => {}
        }
    }
    let mut value = value.clone();
    prune(&mut value);
    format!("{value:#}\n")
}

impl Position {
    /// A room of a map.
    pub fn new(map: impl Into<String>, cell: Point) -> Self {
        Self { map: map.into(), coords: Some(cell) }
    }
}

impl Goal {
    /// A room of a map, with no items asked for.
    pub fn new(map: impl Into<String>, cell: Point) -> Self {
        Self { map: map.into(), coords: Some(cell), items: Vec::new() }
    }
}

impl Place {
    /// A place of any type; a door is closed.
    pub fn new(kind: PlaceType, name: impl Into<String>) -> Self {
        Self {
            kind: Some(kind),
            name: Some(name.into()),
            open: matches!(kind, PlaceType::Door).then_some(false),
            ..Self::default()
        }
    }

    /// A room.
    pub fn room(name: impl Into<String>) -> Self {
        Self::new(PlaceType::Room, name)
    }

    /// A door that needs a key.
    pub fn locked_door(name: impl Into<String>, code: impl Into<String>) -> Self {
        Self { locked: Some(true), code: Some(code.into()), ..Self::new(PlaceType::Door, name) }
    }

    /// Puts the place at a cell or side.
    pub fn at(self, point: Point) -> Self {
        Self { coords: Some(point), ..self }
    }

    /// Adds a description.
    pub fn described(mut self, key: &str, text: &str) -> Self {
        self.descriptions.push(format!("{key}:{text}"));
        self
    }
}

impl Link {
    /// A two-way link, taken with `enter`.
    pub fn between(first: Position, second: Position) -> Self {
        Self { map1: first.map, coords1: first.coords, map2: second.map, coords2: second.coords, ..Self::default() }
    }
}

impl Item {
    /// An item of any type. Add that type's fields.
    pub fn new(kind: ItemType, name: impl Into<String>, weight: f64) -> Self {
        Self { kind: Some(kind), name: Some(name.into()), weight: Some(weight), ..Self::default() }
    }

    /// A weightless key.
    pub fn key(name: impl Into<String>, code: impl Into<String>) -> Self {
        Self { code: Some(code.into()), ..Self::new(ItemType::Key, name, 0.0) }
    }
}
