//! Every object of a game's files, and every field, declared once.
//!
//! The unknown-field check, `list`, `set`, `diff`, the order of `fmt`, renaming, blueprints and the JSON Schemas all
//! come from here. To add a field, declare it here, and give it a meaning in `load/`.

use serde::{Deserialize, Serialize};

use super::declaration::{FieldDeclaration, NameOf, ObjectType, ValueType::*, object};
use crate::model::{Direction, ItemKind, PlaceKind, Point};

/// The triggers that take conditions. A character's death cannot be tried again, so `defeat` takes none.
const CONDITIONAL: &[&str] = &["use", "give", "talk", "dialogue"];

object! {
    /// A room, by its map and coordinates.
    Position as POSITION {
        /// The map's name.
        map: String = Text, is_required: true, is_exact: true, name_of: Some(NameOf::Map);
        /// The room's coordinates.
        coords: Option<Point> = Coordinates, is_required: true;
    }
}

object! {
    /// A room to be in, with items carried or lying there.
    Goal as GOAL {
        /// The map's name.
        map: String = Text, is_required: true, is_exact: true, name_of: Some(NameOf::Map);
        /// The room's coordinates.
        coords: Option<Point> = Coordinates, is_required: true;
        /// The items' names. Give a name twice for two copies.
        items: Vec<String> = Texts, name_of: Some(NameOf::Item);
    }
}

object! {
    /// `game.json`: where a game starts, and how it is won.
    Game as GAME {
        /// Shown first, and kept in saved games.
        title: Option<String> = Text;
        /// Shown at the start.
        intro: Option<String> = Prose;
        /// Shown on winning.
        ending: Option<String> = Prose;
        /// Where play starts, if there are no phases.
        player_start "playerStart": Option<Position> = Object(&POSITION);
        /// The names of the phases, in playing order. Ending the last phase wins the game.
        phases: Vec<String> = Texts, name_of: Some(NameOf::Phase);
        /// What wins the game.
        goal: Option<Goal> = Object(&GOAL);
        /// The most that the player can carry, in kilograms; 100 by default.
        carry_limit "carryLimit": Option<f64> = Quantity, default: Some("100");
        /// What each move or wait takes from the food meter, which holds 1.
        hunger_rate "hungerRate": Option<f64> = Quantity;
        /// What each move or wait takes from the water meter, which holds 1.
        thirst_rate "thirstRate": Option<f64> = Quantity;
        /// The player's health at the start, up to 1.
        health: Option<f64> = Fraction, default: Some("1");
        /// The player's food meter at the start, up to 1.
        food: Option<f64> = Fraction, default: Some("1");
        /// The player's water meter at the start, up to 1.
        water: Option<f64> = Fraction, default: Some("1");
    }
}

object! {
    /// A chapter of a game, in `phases/`.
    Phase as PHASE {
        /// The name that `game.json` lists.
        name: String = Text, is_required: true, is_exact: true;
        /// The maps that the phase uses.
        maps: Vec<String> = Texts, name_of: Some(NameOf::Map);
        /// Where the phase starts and restarts.
        checkpoint: Position = Object(&POSITION), is_required: true;
        /// What ends the phase.
        endpoint: Option<Goal> = Object(&GOAL);
        /// Shown at the start of the phase.
        intro: Option<String> = Prose;
        /// Shown at the end of the phase.
        ending: Option<String> = Prose;
    }
}

/// A type of place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema, strum::IntoStaticStr)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
#[allow(missing_docs, reason = "the names say it")]
pub enum PlaceType {
    Room,
    Wall,
    Opening,
    Door,
}

object! {
    /// A room or a side, or a reference to a preset of one.
    #[schema = r#"{"anyOf": [{"required": ["preset"]}, {"required": ["type", "name"]}]}"#]
    Place as PLACE {
        /// The preset to use. With a preset, only `coords` and `inventory` are read.
        preset: Option<String> = Text, is_read_beside_preset: true, is_exact: true, name_of: Some(NameOf::Preset);
        /// The type of place.
        kind "type": Option<PlaceType> = Choice(PlaceKind::NAMES), is_exact: true;
        /// The place's name.
        name: Option<String> = Text, is_exact: true;
        /// For a room: the name of the inventory that lies in it.
        inventory: Option<String> = Text,
            variants: &["room"], is_read_beside_preset: true, is_exact: true, name_of: Some(NameOf::Inventory);
        /// For a room: the items that lie in it, instead of an inventory.
        items: Vec<Item> = Objects(&[&ITEM]), variants: &["room"];
    } + door + label + {
        /// Where the place is. Defaults and presets have no coordinates.
        coords: Option<Point> = Coordinates, is_read_beside_preset: true;
    }
}

object! {
    /// A map, in `maps/`.
    Map as MAP {
        /// The name that other files use.
        name: String = Text, is_required: true, is_exact: true;
        /// Fills every wall that is not listed. Between two rooms it turns into an opening.
        default_side_vertical "default-side-vertical": Option<Place> = Object(&PLACE);
        /// Fills every floor and ceiling that is not listed.
        default_side_horizontal "default-side-horizontal": Option<Place> = Object(&PLACE);
        /// Fills the outer walls of the map's box.
        default_border "default-border": Option<Place> = Object(&PLACE);
        /// Fills the bottom of the box.
        default_ground "default-ground": Option<Place> = Object(&PLACE);
        /// Fills the top of the box.
        default_top "default-top": Option<Place> = Object(&PLACE);
        /// Fills every cell that is not listed.
        default_room "default-room": Option<Place> = Object(&PLACE);
        /// If false, default walls between rooms do not become openings.
        auto_open "auto-open": Option<bool> = Boolean, default: Some("true");
        /// The rooms and sides. If two have the same coordinates, the last one is used.
        places: Vec<Place> = Objects(&[&PLACE]),
            extra_schema: r##"{"items": {"$ref": "#/$defs/Place", "required": ["coords"]}}"##;
    }
}

object! {
    /// A connection between two rooms of any maps.
    Link as LINK {
        /// 1 for first to second only, -1 for second to first only, 0 for both ways.
        dir: i8 = Sign, default: Some("0");
        /// The first room's map.
        map1: String = Text, is_required: true, is_exact: true, name_of: Some(NameOf::Map);
        /// The first room's coordinates.
        coords1: Option<Point> = Coordinates, is_required: true;
        /// The second room's map.
        map2: String = Text, is_required: true, is_exact: true, name_of: Some(NameOf::Map);
        /// The second room's coordinates.
        coords2: Option<Point> = Coordinates, is_required: true;
        /// The link's side of the first room, and the opposite of the second. Without it, the player uses `enter`.
        side: Option<Direction> = Choice(&Direction::NAMES);
        /// The type of link. By default, a link with the fields of a door is a door.
        kind "type": Option<PlaceType> = Choice(&["door", "opening"]), is_exact: true;
        /// The link's name; "passage" or "door" by default.
        name: Option<String> = Text, is_exact: true;
    } + door + label
}

/// A type of item.
#[derive(Clone, Copy, Debug, Serialize)]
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
    #[schema = r#"{"anyOf": [{"required": ["preset"]},
        {"required": ["type", "name", "weight"]}, {"required": ["type", "name", "fixed"]}]}"#]
    Item as ITEM {
        /// The preset to use, instead of all other fields.
        preset: Option<String> = Text, is_read_beside_preset: true, is_exact: true, name_of: Some(NameOf::Preset);
        /// The type of item.
        kind "type": Option<ItemType> = Choice(ItemKind::NAMES), is_exact: true;
        /// The item's name. Copies have the same name.
        name: Option<String> = Text, is_exact: true;
        /// In kilograms.
        weight: Option<f64> = Quantity, default: Some("0");
        /// Whether the item is scenery, which cannot be taken.
        fixed: Option<bool> = Boolean, default: Some("false");
        /// For food: what it adds to the food meter.
        food: Option<f64> = Fraction, variants: &["food"], default: Some("0");
        /// For food: what it adds to the water meter.
        water: Option<f64> = Fraction, variants: &["food"], default: Some("0");
        /// For a health item: how much it heals.
        health: Option<f64> = Fraction, variants: &["health"], is_required: true;
        /// For a weapon: what a hit takes from a character's health.
        damage: Option<f64> = Fraction, variants: &["weapon"], is_required: true;
        /// For a key: the code of the doors that it fits.
        code: Option<String> = Text, variants: &["key"], is_required: true, is_exact: true;
    } + label
}

object! {
    /// A list of items, in `inventories/`.
    Inventory as INVENTORY {
        /// The name that rooms and characters use. All that use the name share the items.
        name: String = Text, is_required: true, is_exact: true;
        /// The most that a character with this inventory will hold, in kilograms.
        max_weight "maxWeight": Option<f64> = Quantity;
        /// The items at the start.
        items: Vec<Item> = Objects(&[&ITEM]);
    }
}

/// An item that a trigger brings into play.
#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
pub enum Reward {
    /// The name of an item that the trigger's character holds.
    Held(String),
    /// A new item.
    New(Box<Item>),
}

object! {
    /// A puzzle's answer or a line of dialogue. In `triggers/` it has one of `use`, `give`, `talk` and `defeat`.
    Trigger as TRIGGER {
        /// The name of the item that is used.
        used "use": Option<String> = Text, variants: &["use"], name_of: Some(NameOf::Item);
        /// The name of the item, character or door that the item is used on.
        on: Option<String> = Text, variants: &["use"], name_of: Some(NameOf::UseTarget);
        /// The name of the item that is given. A trigger with effects uses the item up.
        give: Option<String> = Text, variants: &["give"], name_of: Some(NameOf::Item);
        /// The character that the item is given to.
        to: Option<String> = Text, variants: &["give"], is_required: true, name_of: Some(NameOf::Character);
        /// The character that the player talks to.
        talk: Option<String> = Text, variants: &["talk"], name_of: Some(NameOf::Character);
        /// The topic that the player asks about.
        about: Option<String> = Text, variants: &["talk", "dialogue"];
        /// The character whose death fires the trigger.
        defeat: Option<String> = Text, variants: &["defeat"], name_of: Some(NameOf::Character);
        /// The map of the only room in which the trigger works.
        map: Option<String> = Text, variants: CONDITIONAL, is_exact: true, name_of: Some(NameOf::Map);
        /// The coordinates of that room.
        coords: Option<Point> = Coordinates, variants: CONDITIONAL;
        /// Items that must be carried.
        needs: Vec<String> = Texts, variants: CONDITIONAL, name_of: Some(NameOf::Item);
        /// Flags that must be set.
        after: Vec<String> = Texts, variants: CONDITIONAL;
        /// Shown when the trigger fires.
        text: Option<String> = Prose;
        /// Shown while a condition is not met.
        otherwise: Option<String> = Prose, variants: CONDITIONAL;
        /// The items that are used up, among those of `use`, `on` and `needs`.
        consumes: Vec<String> = Texts, name_of: Some(NameOf::UseTarget);
        /// Items that the player gets.
        gives: Vec<Reward> = Objects(&[&ITEM]), name_of: Some(NameOf::Item);
        /// Items that appear in the room.
        reveals: Vec<Reward> = Objects(&[&ITEM]), name_of: Some(NameOf::Item);
        /// The code of the doors that are unlocked and opened.
        opens: Option<String> = Text;
        /// Flags that the trigger sets.
        sets: Vec<String> = Texts;
        /// Added to the player's health; may be negative.
        health: Option<f64> = Number;
        /// Added to the player's food meter.
        food: Option<f64> = Number;
        /// Added to the player's water meter.
        water: Option<f64> = Number;
    }
}

object! {
    /// Somebody other than the player, in `characters/`.
    Character as CHARACTER {
        /// The character's name.
        name: String = Text, is_required: true, is_exact: true;
        /// In kilograms.
        weight: Option<f64> = Quantity, default: Some("0");
        /// The character's health; 1 by default.
        health: Option<f64> = Fraction, default: Some("1");
        /// The food meter. At 0 the character starts dead.
        food: Option<f64> = Fraction, default: Some("1");
        /// The water meter. At 0 the character starts dead.
        water: Option<f64> = Fraction, default: Some("1");
        /// The map that the character starts in.
        map: Option<String> = Text, is_exact: true, name_of: Some(NameOf::Map);
        /// The room that the character starts in.
        coords: Option<Point> = Coordinates;
        /// The low corner of the box that the character wanders in.
        start: Option<Point> = Coordinates;
        /// The high corner of that box.
        end: Option<Point> = Coordinates;
        /// The name of the inventory that the character holds.
        inventory: Option<String> = Text, is_exact: true, name_of: Some(NameOf::Inventory);
        /// The items that the character holds, instead of an inventory.
        items: Vec<Item> = Objects(&[&ITEM]);
        /// What the player loses in health after each hit that the character survives.
        damage: Option<f64> = Fraction, default: Some("0");
        /// Whether the character refuses to let items be taken. By default, true if it has `damage`.
        keeps: Option<bool> = Boolean;
        /// Whether the character cannot be attacked.
        invulnerable: Option<bool> = Boolean, default: Some("false");
    } + label + {
        /// What the character says: triggers with `about`, or without it for plain talk.
        dialogue: Vec<Trigger> = Objects(&[&TRIGGER]);
    }
}

/// An entry of `presets.json`.
#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
pub enum Preset {
    /// A place without coordinates.
    Place(Place),
    /// An item.
    Item(Item),
}

object! {
    /// `presets.json`.
    Presets as PRESETS {
        /// Places and items that other files use by name.
        presets: Vec<Preset> = Objects(&[&PLACE, &ITEM]);
    }
}

object! {
    /// A file in `links/`.
    Links as LINKS {
        /// The links.
        links: Vec<Link> = Objects(&[&LINK]), is_required: true;
    }
}

object! {
    /// A file in `triggers/`.
    Triggers as TRIGGERS {
        /// The triggers.
        triggers: Vec<Trigger> = Objects(&[&TRIGGER]), is_required: true;
    }
}
