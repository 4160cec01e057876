//! Ways to refer to a thing of any kind, and the states that doors and containers share.

use serde::{Deserialize, Serialize};

use super::{CharacterId, DoorId, ItemId, PlaceId, World};

/// Something that a command can be about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[allow(missing_docs, reason = "the names say it")]
pub enum UseTarget {
    Item(ItemId),
    Character(CharacterId),
    Door(DoorId),
}

impl UseTarget {
    pub(crate) fn name(self, world: &World) -> &str {
        match self {
            Self::Item(item) => &world[item].label.name,
            Self::Character(character) => &world[character].label.name,
            Self::Door(door) => &world[world[door].place].label.name,
        }
    }

    pub(crate) fn item(self) -> Option<ItemId> {
        if let Self::Item(item) = self { Some(item) } else { None }
    }

    pub(crate) fn character(self) -> Option<CharacterId> {
        if let Self::Character(who) = self { Some(who) } else { None }
    }
}

/// Something that a trigger can hide and show. All the doors and openings that share a definition are hidden together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[allow(missing_docs, reason = "the names say it")]
pub enum Hideable {
    Item(ItemId),
    Character(CharacterId),
    Passage(PlaceId),
}

impl Hideable {
    pub(crate) fn name(self, world: &World) -> &str {
        match self {
            Self::Item(item) => &world[item].label.name,
            Self::Character(who) => &world[who].label.name,
            Self::Passage(place) => &world[place].label.name,
        }
    }
}

/// The state of a door or a container.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, strum::IntoStaticStr)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
#[allow(missing_docs, reason = "the names say it")]
pub enum DoorState {
    Open,
    Closed,
    Locked,
}

impl DoorState {
    /// What is locked is also closed.
    pub(crate) fn counts_as(self, other: Self) -> bool {
        self == other || (self, other) == (Self::Locked, Self::Closed)
    }

    pub(crate) fn name(self) -> &'static str {
        self.into()
    }
}
