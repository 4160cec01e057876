//! Items, inventories, characters and triggers.

use std::sync::Arc;

use super::{Amount, CharacterId, FlagId, InventoryId, ItemId, Meters, Origin, Point, RoomId, World};

/// The names and descriptions of a place, item or character.
#[derive(Clone, Debug, Default)]
pub struct Label {
    /// The main name.
    pub name: String,
    /// Other names that the player may use.
    pub aliases: Vec<String>,
    /// The `descriptions`, split into key and text.
    pub descriptions: Vec<(String, String)>,
}

impl Label {
    /// The description with this key. If the key is repeated, the last one is used.
    pub fn text(&self, key: &str) -> Option<&str> {
        self.descriptions.iter().rfind(|(own, _)| own.trim().eq_ignore_ascii_case(key)).map(|(_, text)| text.trim())
    }

    /// The text that `look` shows: the `look` description, or else `short`.
    pub fn look(&self) -> Option<&str> {
        self.text("look").or_else(|| self.text("short"))
    }

    /// The text shown on entering a room: the `short` description, or else `look`.
    pub fn short(&self) -> Option<&str> {
        self.text("short").or_else(|| self.text("look"))
    }

    /// The text shown when taking the item, or entering the room, kills the player.
    pub fn death(&self) -> Option<&str> {
        self.text("death")
    }
}

/// An item's `type`, with that type's fields.
#[derive(Clone, Debug, PartialEq, Eq, Hash, strum::IntoStaticStr, strum::VariantNames)]
#[strum(serialize_all = "lowercase")]
pub enum ItemKind {
    /// `item`
    #[strum(serialize = "item")]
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
    pub const NAMES: &[&str] = <Self as strum::VariantNames>::VARIANTS;

    /// The `type` as files write it.
    pub fn name(&self) -> &'static str {
        self.into()
    }
}

/// One item. Copies are separate items.
#[derive(Clone, Debug)]
pub struct Item {
    /// The names and descriptions, which the copies of a preset share.
    pub label: Arc<Label>,
    /// The type of item.
    pub kind: ItemKind,
    /// In kilograms.
    pub weight: Amount,
    /// Whether the item is scenery, which cannot be taken.
    pub fixed: bool,
    /// The inventory that the item starts in; `None` if a trigger creates it.
    pub inventory: Option<InventoryId>,
    /// The first item that is identical to this one for the rules. Often that is this item.
    pub(crate) first_copy: ItemId,
    pub(crate) origin: Origin,
    /// The preset that the item was made from.
    pub(crate) preset: Option<usize>,
}

impl Item {
    /// A key's code.
    pub fn code(&self) -> Option<&str> {
        if let ItemKind::Key(code) = &self.kind { Some(code) } else { None }
    }

    /// A weapon's damage, if it is above zero.
    pub fn damage(&self) -> Option<Amount> {
        if let ItemKind::Weapon(damage) = self.kind { damage.is_positive().then_some(damage) } else { None }
    }

    /// What eating, drinking or healing with the item adds to the meters.
    pub fn meter_gains(&self) -> Option<Meters> {
        match self.kind {
            ItemKind::Food(meters) => Some(meters),
            ItemKind::Health(health) => Some(Meters { health, ..Meters::default() }),
            _ => None,
        }
    }
}

/// A list of items, shared by all the rooms and characters that use its name.
#[derive(Clone, Debug, Default)]
pub struct Inventory {
    /// The name; `None` for the `items` of a single room or character.
    pub name: Option<String>,
    /// The `maxWeight`.
    pub capacity: Option<Amount>,
    /// The items at the start.
    pub items: Vec<ItemId>,
    /// The rooms in which those items lie.
    pub rooms: Vec<RoomId>,
    /// The characters that hold them.
    pub holders: Vec<CharacterId>,
    /// Whether a preset or default made several copies of this inventory.
    pub(crate) has_copies: bool,
    pub(crate) origin: Origin,
}

/// Somebody other than the player.
#[derive(Clone, Debug)]
pub struct Character {
    /// The names and descriptions.
    pub label: Label,
    /// In kilograms.
    pub weight: Amount,
    /// The meters at the start.
    pub meters: Meters,
    /// The starting room, if the file gives one.
    pub room: Option<RoomId>,
    /// Two corners of the box that the character wanders in; `None` if it does not move.
    pub range: Option<[Point; 2]>,
    /// The inventory that the character holds.
    pub inventory: Option<InventoryId>,
    /// What the player loses in health after each hit that the character survives.
    pub damage: Amount,
    /// Whether the character refuses to let items be taken.
    pub keeps: bool,
    /// Whether the character cannot be attacked.
    pub invulnerable: bool,
    pub(crate) origin: Origin,
}

/// What fires a trigger. Items and their targets are given by name, so that any copy works.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "the fields read as the command does")]
pub enum TriggerCause {
    /// `use ITEM`, or `use ITEM on` an item, a character or a door.
    Use { item: String, on: Option<String> },
    /// `give ITEM to CHARACTER`
    Give { item: String, to: CharacterId },
    /// `talk to CHARACTER`, or `ask CHARACTER about TOPIC`.
    Talk { to: CharacterId, about: Option<String> },
    /// The character's death.
    Defeat(CharacterId),
}

impl TriggerCause {
    /// Describes the cause with a gerund: "giving the coin to Ann".
    pub(crate) fn describe(&self, world: &World) -> String {
        let name = |who: &CharacterId| &world[*who].label.name;
        match self {
            Self::Use { item, on: None } => format!("using the {item}"),
            Self::Use { item, on: Some(target) } => format!("using the {item} on the {target}"),
            Self::Give { item, to } => format!("giving the {item} to {}", name(to)),
            Self::Talk { to, about: None } => format!("talking to {}", name(to)),
            Self::Talk { to, about: Some(topic) } => format!("asking {} about {topic}", name(to)),
            Self::Defeat(who) => format!("defeating {}", name(who)),
        }
    }

    /// The character that is given something, talked to or defeated.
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

/// A puzzle's answer or a line of dialogue. A trigger with effects fires once. One with only text can repeat.
#[derive(Clone, Debug)]
pub struct Trigger {
    /// What fires the trigger.
    pub cause: TriggerCause,
    /// The only room in which the trigger works.
    pub room: Option<RoomId>,
    /// The names of items that must be carried.
    pub needs: Vec<String>,
    /// The flags that must be set.
    pub after: Vec<FlagId>,
    /// What the player reads.
    pub text: Option<String>,
    /// What the player reads while a condition is not met.
    pub otherwise: Option<String>,
    /// The names of the items that are used up.
    pub consumes: Vec<String>,
    /// The items that the player gets.
    pub gives: Vec<ItemId>,
    /// The items that appear in the room.
    pub reveals: Vec<ItemId>,
    /// The code of the doors that are unlocked and opened.
    pub opens: Option<String>,
    /// The flags that the trigger sets.
    pub sets: Vec<FlagId>,
    /// What is added to the player's meters.
    pub meters: Meters,
    pub(crate) origin: Origin,
}

impl Trigger {
    /// Whether the trigger does more than show text.
    pub fn has_effects(&self) -> bool {
        let lists = [self.consumes.len(), self.gives.len(), self.reveals.len(), self.sets.len()];
        lists != [0; 4] || self.opens.is_some() || !self.meters.is_nothing()
    }

    /// The names of everything that must be in reach.
    pub(crate) fn names(&self) -> impl Iterator<Item = &str> {
        self.cause.item().into_iter().chain(self.cause.target()).chain(self.needs.iter().map(String::as_str))
    }

    /// The items that the trigger gives or reveals.
    pub(crate) fn rewards(&self) -> impl Iterator<Item = ItemId> {
        self.gives.iter().chain(&self.reveals).copied()
    }
}
