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

mod game;
mod object;
mod places;
mod things;

use std::{collections::HashSet, path::Path};

pub use game::{Game, Goal, Phase, Position};
pub use places::{Link, Map, Place, PlaceType};
use roomwright_core::Changes;
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::{Value, json};
pub use things::{Character, Inventory, Item, ItemType, Reward, Trigger};

use crate::load::folder::{GAME_FILE, PRESETS_FILE};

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

/// Some of a name's words as a file's name without an ending, which every system allows.
pub(crate) fn slug(name: &str, most_words: usize) -> String {
    let name = name.to_lowercase();
    let words = name.split(|character: char| !character.is_alphanumeric()).filter(|word| !word.is_empty());
    let slug = words.take(most_words).collect::<Vec<_>>().join("-");
    match slug.as_bytes() {
        [] => "unnamed".into(),
        // Windows keeps these for devices, whatever their ending.
        b"con" | b"prn" | b"aux" | b"nul" | [b'c', b'o', b'm', b'0'..=b'9'] | [b'l', b'p', b't', b'0'..=b'9'] => {
            slug + "-1"
        }
        _ => slug,
    }
}

/// A safe name for a file about something, which is not taken.
pub(crate) fn file_stem(name: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let stem: String = slug(name, usize::MAX).chars().take(60).collect();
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
