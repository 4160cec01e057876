//! Items, inventories, triggers and characters.

use schemars::JsonSchema;
use serde::Serialize;

use super::object::object;
use crate::{author::schema::Prose, model::Point};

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
    } + texts "the keys look, location, read and death"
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
    } + texts "the keys look, location and death" + {
        /// What it says: triggers with `about`, or without it for plain talk.
        pub dialogue: Vec<Trigger>,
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
