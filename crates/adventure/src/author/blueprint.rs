//! A game's files as Rust values, to write an adventure from code. The JSON Schemas are made from these types.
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
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::{Value, json};

use super::schema::Prose;
use crate::{
    load::folder::{GAME_FILE, PRESETS_FILE},
    model::{Direction, Point},
};

/// Declares an object of the format: every field may be left out, but for those that the schema requires.
macro_rules! object {
    ($(#[$about:meta])* $name:ident, requires $required:tt { $($fields:tt)* }) => {
        #[derive(Clone, Debug, Default, Serialize, JsonSchema)]
        $(#[$about])*
        #[serde(default, deny_unknown_fields, rename_all = "camelCase")]
        #[schemars(extend("required" = $required))]
        pub struct $name { $($fields)* }
    };
}

object! {
    /// A room, by its map and coordinates.
    Position, requires ["map", "coords"] {
        /// The map's name.
        pub map: String,
        /// The room's coordinates.
        pub coords: Option<Point>,
    }
}

object! {
    /// A room to be in, with items carried or lying there.
    Goal, requires ["map", "coords"] {
        /// The map's name.
        pub map: String,
        /// The room's coordinates.
        pub coords: Option<Point>,
        /// The items' names. Give a name twice for two copies.
        pub items: Vec<String>,
    }
}

object! {
    /// `game.json`: where a game starts, and how it is won.
    Game, requires [] {
        /// Shown first, and kept in saved games.
        pub title: Option<String>,
        /// Shown at the start.
        #[schemars(with = "Prose")]
        pub intro: Option<String>,
        /// Shown on winning.
        #[schemars(with = "Prose")]
        pub ending: Option<String>,
        /// Where play starts, if there are no phases.
        pub player_start: Option<Position>,
        /// The names of the phases, in playing order. Ending the last wins.
        pub phases: Vec<String>,
        /// What wins.
        pub goal: Option<Goal>,
        /// The most that the player can carry, in kilograms; 100 if left out.
        pub carry_limit: Option<f64>,
        /// What each move or wait takes from the food meter, which holds 1.
        pub hunger_rate: Option<f64>,
        /// What each move or wait takes from the water meter, which holds 1.
        pub thirst_rate: Option<f64>,
        /// The player's health at the start, up to 1.
        pub health: Option<f64>,
        /// The player's food meter at the start, up to 1.
        pub food: Option<f64>,
        /// The player's water meter at the start, up to 1.
        pub water: Option<f64>,
    }
}

object! {
    /// A chapter of a game, in `phases/`.
    Phase, requires ["name", "checkpoint"] {
        /// The name that `game.json` lists.
        pub name: String,
        /// The maps that it uses.
        pub maps: Vec<String>,
        /// Where it starts and restarts.
        pub checkpoint: Position,
        /// What ends it.
        pub endpoint: Option<Goal>,
        /// Shown at its start.
        #[schemars(with = "Prose")]
        pub intro: Option<String>,
        /// Shown at its end.
        #[schemars(with = "Prose")]
        pub ending: Option<String>,
    }
}

/// A type of item.
#[derive(Clone, Copy, Debug, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[allow(missing_docs, reason = "the names say it")]
pub enum ItemType {
    Item,
    Food,
    Health,
    Weapon,
    Key,
}

object! {
    /// An item, or a reference to a preset of one.
    #[schemars(extend("anyOf" = [{"required": ["preset"]}, {"required": ["type", "name", "weight"]}, {"required": ["type", "name", "fixed"]}]))]
    Item, requires [] {
        /// The preset to use, instead of all other fields.
        pub preset: Option<String>,
        /// What it is.
        #[serde(rename = "type")]
        pub kind: Option<ItemType>,
        /// Its name. Copies share one.
        pub name: Option<String>,
        /// In kilograms.
        pub weight: Option<f64>,
        /// Whether it is scenery, which cannot be taken.
        pub fixed: Option<bool>,
        /// For food: what it adds to the food meter.
        pub food: Option<f64>,
        /// For food: what it adds to the water meter.
        pub water: Option<f64>,
        /// For a health item: what it heals.
        pub health: Option<f64>,
        /// For a weapon: what a blow takes from a character's health.
        pub damage: Option<f64>,
        /// For a key: the code of the doors that it fits.
        pub code: Option<String>,
        /// Other names that the player may use.
        pub aliases: Vec<String>,
        /// Texts as "key:text", with the keys look, location, read and death.
        #[schemars(inner(pattern(":")))]
        pub descriptions: Vec<String>,
    }
}

/// A type of place.
#[derive(Clone, Copy, Debug, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[allow(missing_docs, reason = "the names say it")]
pub enum PlaceType {
    Room,
    Wall,
    Opening,
    Door,
}

object! {
    /// A room or a side, or a reference to a preset of one.
    #[schemars(extend("anyOf" = [{"required": ["preset"]}, {"required": ["type", "name"]}]))]
    Place, requires [] {
        /// The preset to use. Beside it, only `coords` and `inventory` are read.
        pub preset: Option<String>,
        /// What it is.
        #[serde(rename = "type")]
        pub kind: Option<PlaceType>,
        /// Its name.
        pub name: Option<String>,
        /// For a room: the name of the inventory that lies in it.
        pub inventory: Option<String>,
        /// For a room: what lies in it, instead of an inventory.
        pub items: Vec<Item>,
        /// For a door: whether it starts open.
        pub open: Option<bool>,
        /// For a door: whether it starts locked.
        pub locked: Option<bool>,
        /// For a door: the code of the keys that fit it.
        pub code: Option<String>,
        /// Other names that the player may use.
        pub aliases: Vec<String>,
        /// Texts as "key:text", with the keys short, look and, for rooms, death.
        #[schemars(inner(pattern(":")))]
        pub descriptions: Vec<String>,
        /// Where it is; left out in defaults and presets.
        pub coords: Option<Point>,
    }
}

object! {
    /// A map, in `maps/`.
    Map, requires ["name"] {
        /// The name that other files use.
        pub name: String,
        /// Fills every wall that is not listed. Between two rooms it turns into an opening.
        #[serde(rename = "default-side-vertical")]
        pub default_side_vertical: Option<Place>,
        /// Fills every floor and ceiling that is not listed.
        #[serde(rename = "default-side-horizontal")]
        pub default_side_horizontal: Option<Place>,
        /// Fills the outer walls of the map's box.
        #[serde(rename = "default-border")]
        pub default_border: Option<Place>,
        /// Fills the bottom of the box.
        #[serde(rename = "default-ground")]
        pub default_ground: Option<Place>,
        /// Fills the top of the box.
        #[serde(rename = "default-top")]
        pub default_top: Option<Place>,
        /// Fills every cell that is not listed.
        #[serde(rename = "default-room")]
        pub default_room: Option<Place>,
        /// False keeps default walls standing between rooms.
        #[serde(rename = "auto-open")]
        pub auto_open: Option<bool>,
        /// The rooms and sides. Of two at the same coordinates, the last counts.
        #[schemars(extend("items" = {"$ref": "#/$defs/Place", "required": ["coords"]}))]
        pub places: Vec<Place>,
    }
}

object! {
    /// A list of items, in `inventories/`.
    Inventory, requires ["name"] {
        /// The name that rooms and characters use. All that name it share it.
        pub name: String,
        /// The most that a character with it will hold, in kilograms.
        pub max_weight: Option<f64>,
        /// What is in it.
        pub items: Vec<Item>,
    }
}

object! {
    /// A way between two rooms of any maps.
    Link, requires ["map1", "coords1", "map2", "coords2"] {
        /// 1 for first to second only, -1 for second to first only, 0 for both ways.
        #[schemars(range(min = -1, max = 1))]
        pub dir: i8,
        /// The first room's map.
        pub map1: String,
        /// The first room's coordinates.
        pub coords1: Option<Point>,
        /// The second room's map.
        pub map2: String,
        /// The second room's coordinates.
        pub coords2: Option<Point>,
        /// Its side of the first room; it is on the opposite side of the second. Without one, `enter` takes it.
        pub side: Option<Direction>,
        /// `opening` or `door`. It is a door anyway if it has a door's fields.
        #[serde(rename = "type")]
        pub kind: Option<PlaceType>,
        /// Its name; "passage" or "door" if left out.
        pub name: Option<String>,
        /// Whether its door starts open.
        pub open: Option<bool>,
        /// Whether its door starts locked.
        pub locked: Option<bool>,
        /// The code of the keys that fit its door.
        pub code: Option<String>,
        /// Other names that the player may use.
        pub aliases: Vec<String>,
        /// Texts as "key:text", with the key look.
        #[schemars(inner(pattern(":")))]
        pub descriptions: Vec<String>,
    }
}

/// What a trigger brings into play.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[serde(untagged)]
pub enum Reward {
    /// The name of an item that the trigger's character holds.
    Held(String),
    /// A new item.
    New(Box<Item>),
}

object! {
    /// A puzzle's answer or a line of dialogue. In `triggers/` it has one of `use`, `give`, `talk` and `defeat`.
    Trigger, requires [] {
        /// The name of the item that is used.
        #[serde(rename = "use")]
        pub used: Option<String>,
        /// The name of the item, character or door that it is used on.
        pub on: Option<String>,
        /// The name of the item that is given. A trigger with effects uses it up.
        pub give: Option<String>,
        /// The character that it is given to.
        pub to: Option<String>,
        /// The character that is talked to.
        pub talk: Option<String>,
        /// The topic that is asked about.
        pub about: Option<String>,
        /// The character whose death sets it off.
        pub defeat: Option<String>,
        /// The map of the one room in which it works.
        pub map: Option<String>,
        /// That room's coordinates.
        pub coords: Option<Point>,
        /// Items that must be carried.
        pub needs: Vec<String>,
        /// Flags that must be set.
        pub after: Vec<String>,
        /// Shown when it fires.
        #[schemars(with = "Prose")]
        pub text: Option<String>,
        /// Shown while a condition is not met.
        #[schemars(with = "Prose")]
        pub otherwise: Option<String>,
        /// The items that it uses up, among those of `use`, `on` and `needs`.
        pub consumes: Vec<String>,
        /// Items that the player gets.
        pub gives: Vec<Reward>,
        /// Items that appear in the room.
        pub reveals: Vec<Reward>,
        /// The code of the doors that it unlocks and opens.
        pub opens: Option<String>,
        /// Flags that it sets.
        pub sets: Vec<String>,
        /// Added to the player's health; may be negative.
        pub health: Option<f64>,
        /// Added to the player's food meter.
        pub food: Option<f64>,
        /// Added to the player's water meter.
        pub water: Option<f64>,
    }
}

object! {
    /// Somebody other than the player, in `characters/`.
    Character, requires ["name"] {
        /// Its name.
        pub name: String,
        /// In kilograms.
        pub weight: Option<f64>,
        /// Its health; 1 if left out.
        pub health: Option<f64>,
        /// Its food meter; at 0 it starts dead.
        pub food: Option<f64>,
        /// Its water meter; at 0 it starts dead.
        pub water: Option<f64>,
        /// The map that it starts in.
        pub map: Option<String>,
        /// The room that it starts in.
        pub coords: Option<Point>,
        /// The low corner of the box that it wanders in.
        pub start: Option<Point>,
        /// The high corner of that box.
        pub end: Option<Point>,
        /// The name of the inventory that it holds.
        pub inventory: Option<String>,
        /// What it holds, instead of an inventory.
        pub items: Vec<Item>,
        /// What it takes from the player's health after each blow that it survives.
        pub damage: Option<f64>,
        /// Whether it refuses to have things taken; by default, if it has `damage`.
        pub keeps: Option<bool>,
        /// Whether it cannot be attacked.
        pub invulnerable: Option<bool>,
        /// Other names that the player may use.
        pub aliases: Vec<String>,
        /// Texts as "key:text", with the keys look, location and death.
        #[schemars(inner(pattern(":")))]
        pub descriptions: Vec<String>,
        /// What it says: triggers with `about`, or without it for plain talk.
        pub dialogue: Vec<Trigger>,
    }
}

/// An entry of `presets.json`.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[serde(untagged)]
pub enum Preset {
    /// A place without coordinates.
    Place(Place),
    /// An item.
    Item(Item),
}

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
            changes.write(folder.join(file), pretty(&json!({ key: list })));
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
                changes.write(folder.join(subfolder).join(format!("{stem}.json")), pretty(file));
                taken.insert(stem);
            }
        }
        changes
    }
}

/// A safe name for a file about something, which is not taken.
pub(crate) fn file_stem(name: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let name = name.to_lowercase();
    let words: Vec<&str> =
        name.split(|character: char| !character.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let stem: String = if words.is_empty() { "unnamed".into() } else { words.join("-").chars().take(60).collect() };
    let numbered = (2..).map(|number| format!("{stem}-{number}"));
    std::iter::once(stem.clone()).chain(numbered).find(|stem| !is_taken(stem)).unwrap_or_default()
}

/// A file's text, without the fields that say nothing.
pub(super) fn pretty(value: &Value) -> String {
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

    /// The same at a cell or side.
    pub fn at(self, point: Point) -> Self {
        Self { coords: Some(point), ..self }
    }

    /// The same with one more description.
    pub fn described(mut self, key: &str, text: &str) -> Self {
        self.descriptions.push(format!("{key}:{text}"));
        self
    }
}

impl Link {
    /// A link both ways, taken with `enter`.
    pub fn between(first: Position, second: Position) -> Self {
        Self { map1: first.map, coords1: first.coords, map2: second.map, coords2: second.coords, ..Self::default() }
    }
}
