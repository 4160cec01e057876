//! Every object of a game's files, and every field, declared once.
//!
//! The unknown-field check, `list`, `set`, `diff`, the order of `fmt`, renaming, blueprints and the JSON Schemas all
//! come from here. To add a field, declare it here, and give it a meaning in `load/`.

use serde::{Deserialize, Serialize};

use super::declaration::{FieldDeclaration, NameOf, ObjectType, ValueType::*, object};
use crate::model::{Direction, ItemKind, PlaceKind, Point};

/// The triggers that take conditions. A character's death cannot be tried again, so `defeat` takes none.
const CONDITIONAL: &[&str] = &["use", "give", "talk", "dialogue", "verbs", "say", "enter", "leave", "turns"];
const PASSAGES: &[&str] = &["door", "opening"];

/// The fields that say what fires a trigger, what a condition is about, and what an effect does. An object has one.
pub(crate) const CAUSES: &[&str] = &["use", "give", "talk", "defeat", "verbs", "say", "enter", "leave", "turns"];
pub(crate) const SUBJECTS: &[&str] = &["flag", "counter", "item", "character", "door", "room", "dark"];
pub(crate) const CHANGES: &[&str] =
    &["set", "clear", "count", "open", "close", "lock", "unlock", "light", "extinguish", "move", "show", "hide"];

/// The range of counters and scores.
const COUNT: super::declaration::ValueType = Integer(-1_000_000, 1_000_000);

object! {
    /// Something that is true or false in play. It has one of `flag`, `counter`, `item`, `character`, `door`, `room` and `dark`.
    Condition as CONDITION {
        /// This flag is set.
        flag: Option<String> = Text, variants: &["flag"], name_of: Some(NameOf::Flag);
        /// This counter is within `atLeast` and `atMost`.
        counter: Option<String> = Text, variants: &["counter"], name_of: Some(NameOf::Counter);
        /// The counter's lowest value.
        at_least "atLeast": Option<i32> = COUNT, variants: &["counter"];
        /// The counter's highest value.
        at_most "atMost": Option<i32> = COUNT, variants: &["counter"];
        /// Some copy of this item is where `in` says, or is as `is` says. With neither, the player carries it.
        item: Option<String> = Text, variants: &["item"], name_of: Some(NameOf::Item);
        /// This character is where `in` says, or is as `is` says. With neither, it is in the player's room.
        character: Option<String> = Text, variants: &["character"], name_of: Some(NameOf::Character);
        /// Some door or opening with this name or code is as `is` says; open by default.
        door: Option<String> = Text, variants: &["door"], name_of: Some(NameOf::Passage);
        /// Where the item or character is: a room, a container, a character, `player`, `here` or `nowhere`.
        place "in": Option<String> = Text, variants: &["item", "character"], name_of: Some(NameOf::Whereabouts);
        /// The state of the item, character or door. A locked thing is also closed.
        is: Option<String> = Choice(&["open", "closed", "locked", "worn", "lit", "hidden", "dead"]),
            variants: &["item", "character", "door"];
        /// The player is in this room, given by its name or as MAP:X,Y,Z.
        room: Option<String> = Text, variants: &["room"], name_of: Some(NameOf::Room);
        /// Whether the player is in the dark.
        dark: Option<bool> = Boolean, variants: &["dark"];
    }
}

object! {
    /// One change that a trigger makes. It has one field that says what is done, and `count` and `move` take a second.
    Effect as EFFECT {
        /// Sets this flag.
        set: Option<String> = Text, variants: &["set"], name_of: Some(NameOf::Flag);
        /// Clears this flag.
        clear: Option<String> = Text, variants: &["clear"], name_of: Some(NameOf::Flag);
        /// Changes this counter, which stays within its bounds.
        count: Option<String> = Text, variants: &["count"], name_of: Some(NameOf::Counter);
        /// What is added to the counter; 1 by default, and it may be negative.
        by: Option<i32> = COUNT, variants: &["count"];
        /// The counter's new value, instead of `by`.
        value: Option<i32> = COUNT, variants: &["count"];
        /// Unlocks and opens the doors or containers with this name or code.
        open: Option<String> = Text, variants: &["open"], name_of: Some(NameOf::Openable);
        /// Closes the doors or containers with this name or code.
        close: Option<String> = Text, variants: &["close"], name_of: Some(NameOf::Openable);
        /// Closes and locks the doors or containers with this name or code.
        lock: Option<String> = Text, variants: &["lock"], name_of: Some(NameOf::Openable);
        /// Unlocks the doors or containers with this name or code.
        unlock: Option<String> = Text, variants: &["unlock"], name_of: Some(NameOf::Openable);
        /// Makes this item give light.
        light: Option<String> = Text, variants: &["light"], name_of: Some(NameOf::Item);
        /// Puts this item's light out.
        extinguish: Option<String> = Text, variants: &["extinguish"], name_of: Some(NameOf::Item);
        /// Moves every copy of this item, or this character, or the `player`.
        moved "move": Option<String> = Text, variants: &["move"], name_of: Some(NameOf::Movable);
        /// Where to: a room, a container, a character, `player`, `here` or `nowhere`.
        to: Option<String> = Text, variants: &["move"], is_required: true, name_of: Some(NameOf::Whereabouts);
        /// Shows this hidden item, character, door or opening.
        show: Option<String> = Text, variants: &["show"], name_of: Some(NameOf::Hideable);
        /// Hides this item, character, door or opening.
        hide: Option<String> = Text, variants: &["hide"], name_of: Some(NameOf::Hideable);
    }
}

object! {
    /// A description that is shown only under some conditions.
    ConditionalText as CONDITIONAL_TEXT {
        /// The description that it replaces. Without a key, it replaces both `short` and `look`.
        key: Option<String> = Choice(&["short", "look", "location", "read"]);
        /// All of these must hold.
        required "if": Vec<Condition> = Objects(&[&CONDITION]), holds_parts: true;
        /// None of these may hold.
        unless: Vec<Condition> = Objects(&[&CONDITION]), holds_parts: true;
        /// What the player reads.
        text: String = Prose, is_required: true;
    }
}

object! {
    /// A whole number that triggers change and conditions read.
    Counter as COUNTER {
        /// The name that conditions and effects use.
        name: String = Text, is_required: true;
        /// The lowest value; 0 by default.
        min: Option<i32> = COUNT;
        /// The highest value.
        max: i32 = COUNT, is_required: true;
        /// The value at the start; `min` by default.
        start: Option<i32> = COUNT;
    }
}

object! {
    /// A way for the game to end, which a trigger names in `ends`.
    Ending as ENDING {
        /// The name that triggers use, and that `solve` shows.
        name: String = Text, is_required: true;
        /// Whether the player has won; false by default.
        won: Option<bool> = Boolean;
        /// What the player reads.
        text: Option<String> = Prose;
    }
}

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
        /// What the player carries at the start.
        items: Vec<Item> = Objects(&[&ITEM]);
        /// The counters that triggers use.
        counters: Vec<Counter> = Objects(&[&COUNTER]), holds_parts: true;
        /// The ways in which triggers can end the game.
        endings: Vec<Ending> = Objects(&[&ENDING]), holds_parts: true;
        /// The full score; by default, the sum of all that triggers award.
        max_score "maxScore": Option<i32> = Integer(1, 1_000_000_000);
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
        /// For a room: whether the player needs a light to see in it.
        dark: Option<bool> = Boolean, variants: &["room"];
        /// For a room: it is dark while all of these hold.
        dark_if "darkIf": Vec<Condition> = Objects(&[&CONDITION]), variants: &["room"], holds_parts: true;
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
        /// Makes the item a container, which holds things `in` it or `on` it.
        holds: Option<String> = Choice(&["in", "on"]);
        /// For a container: whether it starts open. Without this field or `lock`, it cannot be closed.
        open: Option<bool> = Boolean;
        /// For a container: the code of the keys that fit it. It starts locked, unless it starts open.
        lock: Option<String> = Text;
        /// The container that the item starts in or on. Both must be in the same list of items.
        inside "in": Option<String> = Text, name_of: Some(NameOf::Item);
        /// Makes the item a light: one that `always` shines, or that the player can switch, starting `on` or `off`.
        light: Option<String> = Choice(&["always", "on", "off"]);
        /// Whether the player can wear the item.
        wearable: Option<bool> = Boolean;
        /// For an item that the player starts with: whether it is worn.
        worn: Option<bool> = Boolean;
        /// Whether the item is unseen and out of reach until a trigger shows it.
        hidden: Option<bool> = Boolean;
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
    /// A rule: when it fires, under which conditions, and what it does. In `triggers/` it has one of `use`, `give`, `talk`, `defeat`, `verbs`, `say`, `enter`, `leave` and `turns`.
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
        /// Whether the topic is unlisted and needs its whole name. By default, true if the trigger opens a door.
        secret: Option<bool> = Boolean, variants: &["talk", "dialogue"];
        /// The character whose death fires the trigger.
        defeat: Option<String> = Text, variants: &["defeat"], name_of: Some(NameOf::Character);
        /// The verbs that fire the trigger: built-in ones, directions, your own, or `any`.
        verbs: Vec<String> = Texts, variants: &["verbs"];
        /// What the verb is done to. Without it, anything or nothing.
        noun: Option<String> = Text, variants: &["verbs"], name_of: Some(NameOf::UseTarget);
        /// The verb's second noun, as in "dig sand with spade". Without it, anything or nothing.
        second: Option<String> = Text, variants: &["verbs"], name_of: Some(NameOf::UseTarget);
        /// The words that fire the trigger when they are said or typed in full.
        say: Option<String> = Text, variants: &["say"];
        /// The room that the player walks into, given by its name or as MAP:X,Y,Z.
        enter: Option<String> = Text, variants: &["enter"], name_of: Some(NameOf::Room);
        /// The room that the player walks out of.
        leave: Option<String> = Text, variants: &["leave"], name_of: Some(NameOf::Room);
        /// The trigger fires this many turns after `since` was set, or after the start.
        turns: Option<u32> = Integer(1, 10_000), variants: &["turns"];
        /// The flag that starts the turns. Clearing the flag stops them.
        since: Option<String> = Text, variants: &["turns"], name_of: Some(NameOf::Flag);
        /// The map of the only room in which the trigger works.
        map: Option<String> = Text, variants: CONDITIONAL, is_exact: true, name_of: Some(NameOf::Map);
        /// The coordinates of that room.
        coords: Option<Point> = Coordinates, variants: CONDITIONAL;
        /// Items that must be carried.
        needs: Vec<String> = Texts, variants: CONDITIONAL, name_of: Some(NameOf::Item);
        /// Flags that must be set.
        after: Vec<String> = Texts, variants: CONDITIONAL, name_of: Some(NameOf::Flag);
        /// All of these must hold.
        required "if": Vec<Condition> = Objects(&[&CONDITION]), variants: CONDITIONAL, holds_parts: true;
        /// None of these may hold.
        unless: Vec<Condition> = Objects(&[&CONDITION]), variants: CONDITIONAL, holds_parts: true;
        /// Shown when the trigger fires.
        text: Option<String> = Prose;
        /// Shown while a condition is not met.
        otherwise: Option<String> = Prose, variants: &["use", "give", "talk", "dialogue", "verbs", "say"];
        /// The items that are used up, among those of `use`, `on` and `needs`.
        consumes: Vec<String> = Texts, name_of: Some(NameOf::UseTarget);
        /// Items that the player gets.
        gives: Vec<Reward> = Objects(&[&ITEM]), name_of: Some(NameOf::Item);
        /// Items that appear in the room.
        reveals: Vec<Reward> = Objects(&[&ITEM]), name_of: Some(NameOf::Item);
        /// The code of the doors that are unlocked and opened.
        opens: Option<String> = Text, name_of: Some(NameOf::Code);
        /// Flags that the trigger sets.
        sets: Vec<String> = Texts, name_of: Some(NameOf::Flag);
        /// Added to the player's health; may be negative.
        health: Option<f64> = Number;
        /// Added to the player's food meter.
        food: Option<f64> = Number;
        /// Added to the player's water meter.
        water: Option<f64> = Number;
        /// More changes, made in order.
        then: Vec<Effect> = Objects(&[&EFFECT]), holds_parts: true;
        /// Points for the player, awarded once; may be negative.
        score: Option<i32> = COUNT;
        /// Whether the trigger fires instead of the player's action.
        refuse: Option<bool> = Boolean, variants: &["verbs", "enter", "leave"];
        /// Whether a trigger with effects, or with `turns`, can fire again.
        repeat: Option<bool> = Boolean, variants: CONDITIONAL;
        /// The ending with which the game ends.
        ends: Option<String> = Text, name_of: Some(NameOf::Ending);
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
        /// Whether the character is unseen and out of reach until a trigger shows it.
        hidden: Option<bool> = Boolean;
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
