//! Items, inventories and characters.

use std::sync::Arc;

use super::{Amount, CharacterId, ConditionalText, DoorState, InventoryId, ItemId, Meters, Origin, Point, RoomId};

/// The names and descriptions of a place, item or character.
#[derive(Clone, Debug, Default)]
pub struct Label {
    /// The main name.
    pub name: String,
    /// Other names that the player may use.
    pub aliases: Vec<String>,
    /// The `descriptions`, split into key and text.
    pub descriptions: Vec<(String, String)>,
    /// The descriptions that depend on conditions.
    pub texts: Vec<ConditionalText>,
}

impl Label {
    pub(crate) fn names(&self) -> impl Iterator<Item = &String> {
        [&self.name].into_iter().chain(&self.aliases)
    }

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

/// What makes an item hold other items.
#[derive(Clone, Debug)]
pub struct Container {
    /// Whether things lie on it, and not in it.
    pub is_surface: bool,
    /// Its state at the start; `None` if it cannot be closed.
    pub lid: Option<DoorState>,
    /// The code of the keys that fit it.
    pub code: Option<String>,
}

impl Container {
    pub(crate) fn preposition(&self) -> &'static str {
        if self.is_surface { "on" } else { "in" }
    }
}

/// What makes an item give light.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Light {
    /// It shines from the start, and the player cannot put it out.
    Always,
    /// The player can switch it, and it starts on or off.
    Switched(bool),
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
    /// The inventory that the item starts in; `None` if a trigger creates it, or the player starts with it.
    pub inventory: Option<InventoryId>,
    /// How the item holds other items, if it does.
    pub container: Option<Container>,
    /// The container that the item starts in or on.
    pub inside: Option<ItemId>,
    /// How the item gives light, if it does without a trigger.
    pub light: Option<Light>,
    /// Whether the player can wear the item.
    pub is_wearable: bool,
    /// Whether the item is worn at the start, if the player starts with it.
    pub is_worn: bool,
    /// Whether the item is hidden at the start.
    pub is_hidden: bool,
    /// What `in` says, until it is resolved to `inside`.
    pub(crate) inside_name: Option<String>,
    /// The first item that is identical to this one for the rules. Often that is this item.
    pub(crate) first_copy: ItemId,
    pub(crate) origin: Origin,
    /// The preset that the item was made from.
    pub(crate) preset: Option<usize>,
}

impl Item {
    /// Whether the item has a state of its own, so that its copies can differ.
    pub(crate) fn has_state(&self) -> bool {
        self.container.is_some() || self.light.is_some() || self.is_wearable
    }

    pub(crate) fn is_switched(&self) -> bool {
        matches!(self.light, Some(Light::Switched(_)))
    }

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
    /// Whether the character is hidden at the start.
    pub is_hidden: bool,
    pub(crate) origin: Origin,
}
