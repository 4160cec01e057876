use std::{fmt, str::FromStr};

use roomwright_core::{graph::Side, words};
use serde::{Deserialize, Serialize, Serializer};

use super::{Exits, Requirements};
use crate::game::GREAT_PALACE;

/// The batch that a room belongs to; players switch rooms on and off by these.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, schemars::JsonSchema,
)]
#[serde(rename_all = "UPPERCASE", try_from = "String")]
#[schemars(!try_from)]
pub enum Group {
    /// The original game's rooms.
    #[default]
    Vanilla,
    /// Community rooms since version 4.0 of the Randomizer.
    V4_0,
    /// Community rooms since version 5.0.
    V5_0,
    /// Bare dead ends, which stand in when nothing else fits and may repeat.
    Stubs,
}

impl Group {
    const NAMES: [(&str, Self); 4] =
        [("VANILLA", Self::Vanilla), ("V4_0", Self::V4_0), ("V5_0", Self::V5_0), ("STUBS", Self::Stubs)];
}

impl FromStr for Group {
    /// The remedy.
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        // Older pools call the newest group V4_4.
        let mut known = Self::NAMES.into_iter().chain([("V4_4", Self::V5_0)]);
        let found = known.find(|(known, _)| known.eq_ignore_ascii_case(name.trim()));
        found
            .map(|(_, group)| group)
            .ok_or_else(|| format!("use {}", words::list(Self::NAMES.map(|(name, _)| name), "or")))
    }
}

impl TryFrom<String> for Group {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        name.parse().map_err(|remedy| format!("there is no group `{name}`; {remedy}"))
    }
}

impl fmt::Display for Group {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(formatter)
    }
}

/// What a room is for in a palace: the first of these that its flags claim.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum RoomRole {
    /// Where the player comes in.
    Entrance,
    /// It holds the palace's item.
    Item,
    /// It holds the palace's last boss.
    Boss,
    /// It holds Thunderbird.
    Thunderbird,
    /// Any other.
    Normal,
}

impl fmt::Display for RoomRole {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(formatter)
    }
}

/// One record of a pool. It serialises in the pool's own form.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Room {
    /// Its name, by which the other half of a segmented room finds it.
    pub name: String,
    /// Who made it; may be empty.
    pub author: String,
    /// Its batch.
    pub group: Group,
    /// Whether palaces may use it. The second half of a segmented room is not enabled.
    pub enabled: bool,
    /// The one palace that it is for; `None` for any of 1 to 6.
    pub palace_number: Option<u8>,
    /// Left, down, up and right; a byte below `0xFC` is an exit. See [`exits`](Self::exits).
    #[serde(serialize_with = "upper_hex")]
    pub connections: [u8; 4],
    /// The page of its elevator, or -1.
    pub elevator_screen: i8,
    /// Whether the way down is a fall.
    pub has_drop: bool,
    /// Whether it may be fallen into.
    pub is_drop_zone: bool,
    /// Whether the down and up bytes have changed places, which puts a drop on page 2.
    pub is_up_down_reversed: bool,
    /// Whether it is a palace's entrance.
    pub is_entrance: bool,
    /// Whether it holds a major item.
    pub has_item: bool,
    /// Whether it holds any boss.
    pub has_boss: bool,
    /// Whether it holds a palace's last boss.
    pub is_boss_room: bool,
    /// Whether it holds Thunderbird.
    pub is_thunder_bird_room: bool,
    /// Whether the player can fall down its elevator's shaft.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub has_droppable_elevator: bool,
    /// What passing it takes.
    pub requirements: Requirements,
    /// The name of the other half of a segmented room.
    pub linked_room_name: Option<String>,
    /// Labels for choosing rooms, such as `Expert`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub tags: Vec<String>,
    /// A label that rooms with one layout share.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub duplicate_group: String,
    /// The codes of findings to silence.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub suppress_warning: Vec<String>,
    /// One bit a page, page 0 highest; a clear bit starts that page's item as taken and its door as open.
    #[serde(serialize_with = "upper_hex_byte")]
    pub bitmask: u8,
    /// For an original room, its map number.
    pub map: u8,
    /// For an original room, the ROM offset of its connection bytes.
    pub memory_address: u32,
    /// The enemy list; see [`Enemy`](crate::game::Enemy).
    #[serde(serialize_with = "upper_hex")]
    pub enemies: Vec<u8>,
    /// The layout; see [`Sideview`](crate::game::Sideview).
    #[serde(serialize_with = "upper_hex")]
    pub sideview_data: Vec<u8>,
    /// A layout to use in place of the computed mirror image; empty for none.
    #[serde(serialize_with = "upper_hex", skip_serializing_if = "Vec::is_empty")]
    pub mirror_sideview_data: Vec<u8>,
}

fn upper_hex<S: Serializer>(bytes: impl AsRef<[u8]>, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(&hex::encode_upper(bytes))
}

fn upper_hex_byte<S: Serializer>(byte: &u8, serializer: S) -> Result<S::Ok, S::Error> {
    upper_hex([*byte], serializer)
}

impl Room {
    /// The lowest connection byte that is no exit.
    pub const NO_EXIT: u8 = 0xFC;

    /// What messages call it: its name, or its index when it has none.
    pub fn label(&self, pool_index: usize) -> String {
        if self.name.trim().is_empty() { format!("unnamed room {pool_index}") } else { self.name.clone() }
    }

    /// Its role, exits and requirements, in a line.
    pub fn outline(&self) -> String {
        let zone = if self.is_drop_zone { ", drop zone" } else { "" };
        format!("{} room{zone}; exits: {}; requires: {}", self.role(), self.exits(), self.requirements)
    }

    /// Which connection byte stands for a side.
    pub(crate) const fn connection_index(&self, side: Side) -> usize {
        match (side, self.is_up_down_reversed) {
            (Side::Left, _) => 0,
            (Side::Down, false) | (Side::Up, true) => 1,
            (Side::Up, false) | (Side::Down, true) => 2,
            (Side::Right, _) => 3,
        }
    }

    /// Its exits, as the Randomizer reads them.
    pub fn exits(&self) -> Exits {
        let open = Side::ALL.into_iter().filter(|&side| self.connections[self.connection_index(side)] < Self::NO_EXIT);
        let exits = open.fold(Exits::NONE, Exits::with);
        if self.has_drop && exits.has(Side::Down) { exits.with_drop() } else { exits }
    }

    /// Opens and closes exits. A byte that is right already keeps its value.
    pub fn set_exits(&mut self, exits: Exits) {
        for side in Side::ALL {
            let byte = &mut self.connections[self.connection_index(side)];
            if (*byte < Self::NO_EXIT) != exits.has(side) {
                *byte = if exits.has(side) { 0 } else { Self::NO_EXIT };
            }
        }
        self.has_drop = exits.has_drop();
    }

    /// The page that a drop would be on: 1 or 2.
    pub const fn drop_page(&self) -> usize {
        self.connection_index(Side::Down)
    }

    /// Puts the drop on page 2, or else on page 1, and keeps the exits.
    pub fn set_drop_page(&mut self, page: usize) {
        if (page == 2) != self.is_up_down_reversed {
            self.is_up_down_reversed ^= true;
            self.connections.swap(1, 2);
        }
    }

    /// What it is for.
    pub fn role(&self) -> RoomRole {
        match self {
            Self { is_entrance: true, .. } => RoomRole::Entrance,
            Self { has_item: true, .. } => RoomRole::Item,
            Self { is_boss_room: true, .. } => RoomRole::Boss,
            Self { is_thunder_bird_room: true, .. } => RoomRole::Thunderbird,
            _ => RoomRole::Normal,
        }
    }

    /// Whether it is a room of the Great Palace, whose objects and enemies have other meanings.
    pub fn is_great(&self) -> bool {
        self.palace_number == Some(GREAT_PALACE)
    }

    /// Whether it has a tag, whatever the letter case.
    pub fn has_tag(&self, tag: &str) -> bool {
        self.tags.iter().any(|own| own.trim().eq_ignore_ascii_case(tag))
    }
}
