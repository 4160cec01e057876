//! What is in the rooms: items, characters, and the triggers that make puzzles of them.

use std::sync::Arc;

use super::{Amount, CharacterId, FlagId, InventoryId, ItemId, Meters, Origin, Point, RoomId};

/// What something is called, and the texts about it.
#[derive(Clone, Debug, Default)]
pub struct Label {
    /// Its name.
    pub name: String,
    /// Other names that the player may use.
    pub aliases: Vec<String>,
    /// Its `descriptions`, split into key and text.
    pub descriptions: Vec<(String, String)>,
}

impl Label {
    /// The description with this key. Of repeated keys, the last counts.
    pub fn text(&self, key: &str) -> Option<&str> {
        self.descriptions.iter().rfind(|(own, _)| own.trim().eq_ignore_ascii_case(key)).map(|(_, text)| text.trim())
    }

    /// What `look` shows of a thing. `short` stands in for a missing `look`.
    pub fn look(&self) -> Option<&str> {
        self.text("look").or_else(|| self.text("short"))
    }

    /// What entering a room shows. `look` stands in for a missing `short`.
    pub fn short(&self) -> Option<&str> {
        self.text("short").or_else(|| self.text("look"))
    }

    /// The text of the death that carrying the item, or being in the room, brings.
    pub fn death(&self) -> Option<&str> {
        self.text("death")
    }
}

/// An item's `type`, with that type's fields.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum ItemKind {
    /// `item`
    Plain,
    /// `food`: what it adds to the meters.
    Food(Meters),
    /// `health`: how much it heals.
    Health(Amount),
    /// `weapon`: its damage.
    Weapon(Amount),
    /// `key`: its code.
    Key(String),
}

impl ItemKind {
    /// Every `type` of item.
    pub const NAMES: [&str; 5] = ["item", "food", "health", "weapon", "key"];

    /// Its `type`.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Plain => "item",
            Self::Food(_) => "food",
            Self::Health(_) => "health",
            Self::Weapon(_) => "weapon",
            Self::Key(_) => "key",
        }
    }
}

/// One item. Copies are separate items.
#[derive(Clone, Debug)]
pub struct Item {
    /// Its names and texts, which the copies of a preset share.
    pub label: Arc<Label>,
    /// Its type.
    pub kind: ItemKind,
    /// In kilograms.
    pub weight: Amount,
    /// Whether it is scenery, which cannot be taken.
    pub fixed: bool,
    /// Where it starts; `None` if a trigger brings it in.
    pub inventory: Option<InventoryId>,
    /// The first item that the rules cannot tell from this one; often itself.
    pub(crate) twin: ItemId,
    pub(crate) origin: Origin,
    /// The preset that it was made from.
    pub(crate) preset: Option<usize>,
}

impl Item {
    /// A key's code.
    pub fn code(&self) -> Option<&str> {
        if let ItemKind::Key(code) = &self.kind { Some(code) } else { None }
    }

    /// A weapon's damage, unless it does none.
    pub fn damage(&self) -> Option<Amount> {
        if let ItemKind::Weapon(damage) = self.kind { damage.is_positive().then_some(damage) } else { None }
    }

    /// What eating, drinking or healing with it does.
    pub fn nourishment(&self) -> Option<Meters> {
        match self.kind {
            ItemKind::Food(meters) => Some(meters),
            ItemKind::Health(health) => Some(Meters { health, ..Meters::default() }),
            _ => None,
        }
    }
}

/// A list of items. All the rooms and characters that name it share it.
#[derive(Clone, Debug)]
pub struct Inventory {
    /// Its name; `None` for the `items` of one room or character.
    pub name: Option<String>,
    /// Its `maxWeight`.
    pub capacity: Option<Amount>,
    /// What it holds at the start.
    pub items: Vec<ItemId>,
    /// The rooms in which those items lie.
    pub rooms: Vec<RoomId>,
    /// The characters that hold them.
    pub holders: Vec<CharacterId>,
    /// Whether it is one of several that are made from the same list.
    pub(crate) has_copies: bool,
    pub(crate) origin: Origin,
}

/// Somebody other than the player.
#[derive(Clone, Debug)]
pub struct Character {
    /// Its names and texts.
    pub label: Label,
    /// In kilograms.
    pub weight: Amount,
    /// Its meters at the start.
    pub meters: Meters,
    /// Where it starts, if the data says.
    pub room: Option<RoomId>,
    /// Two corners of the box that it wanders in; `None` if it stays put.
    pub range: Option<[Point; 2]>,
    /// What it holds.
    pub inventory: Option<InventoryId>,
    /// What it does to the player's health after each blow that it survives.
    pub damage: Amount,
    /// Whether it refuses to have things taken from it.
    pub keeps: bool,
    /// Whether it cannot be attacked.
    pub invulnerable: bool,
    pub(crate) origin: Origin,
}

/// What sets a trigger off. Items, and what they are used on, go by name, so that any copy will do.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "the fields read as the command does")]
pub enum Cue {
    /// `use ITEM`, or `use ITEM on` an item, a character or a door.
    Use { item: String, on: Option<String> },
    /// `give ITEM to CHARACTER`
    Give { item: String, to: CharacterId },
    /// `talk to CHARACTER`, or `ask CHARACTER about TOPIC`.
    Talk { to: CharacterId, about: Option<String> },
    /// The character's death.
    Defeat(CharacterId),
}

impl Cue {
    /// The character that it involves by identity.
    pub(crate) fn character(&self) -> Option<CharacterId> {
        match *self {
            Self::Use { .. } => None,
            Self::Give { to: who, .. } | Self::Talk { to: who, .. } | Self::Defeat(who) => Some(who),
        }
    }

    /// The name of the item that is used or given.
    pub(crate) fn item(&self) -> Option<&str> {
        if let Self::Use { item, .. } | Self::Give { item, .. } = self { Some(item) } else { None }
    }

    /// The name of what the item is used on.
    pub(crate) fn target(&self) -> Option<&str> {
        if let Self::Use { on, .. } = self { on.as_deref() } else { None }
    }
}

/// A puzzle's answer or a line of dialogue. One with effects fires once; one with only text, any number of times.
#[derive(Clone, Debug)]
pub struct Trigger {
    /// What sets it off.
    pub cue: Cue,
    /// The one room in which it works.
    pub room: Option<RoomId>,
    /// The names of items that must be carried.
    pub needs: Vec<String>,
    /// The flags that must be set.
    pub after: Vec<FlagId>,
    /// What the player reads.
    pub text: Option<String>,
    /// What the player reads while a condition is not met.
    pub otherwise: Option<String>,
    /// The names of the items that it uses up.
    pub consumes: Vec<String>,
    /// What it hands to the player.
    pub gives: Vec<ItemId>,
    /// What it puts in the room.
    pub reveals: Vec<ItemId>,
    /// The code of the doors that it unlocks and opens.
    pub opens: Option<String>,
    /// The flags that it sets.
    pub sets: Vec<FlagId>,
    /// What it adds to the player's meters.
    pub meters: Meters,
    pub(crate) origin: Origin,
}

impl Trigger {
    /// Whether it changes anything.
    pub fn has_effects(&self) -> bool {
        let lists = [self.consumes.len(), self.gives.len(), self.reveals.len(), self.sets.len()];
        lists != [0; 4] || self.opens.is_some() || !self.meters.is_nothing()
    }

    /// Every name of a thing that must be at hand.
    pub(crate) fn names(&self) -> impl Iterator<Item = &str> {
        self.cue.item().into_iter().chain(self.cue.target()).chain(self.needs.iter().map(String::as_str))
    }

    /// Everything that it brings into play.
    pub(crate) fn yields(&self) -> impl Iterator<Item = ItemId> {
        self.gives.iter().chain(&self.reveals).copied()
    }
}
