//! A room. Each stored field is declared once, in the call of `room!` below.

use roomwright_core::graph::Side;
use serde::{Serialize, Serializer};

use super::{
    Exits, Group, RoomRole,
    codec::{self, Codec},
    field::{
        Presence::{IfSet, Required, Usual},
        RoomField, Storage,
    },
};
use crate::game::{GREAT_PALACE, Requirements, Sideview};

/// Declares [`Room`] and its stored fields. A declaration has the help, the member with its type, the JSON key, the
/// first word of its line in the text form, its [`Codec`], and its [`Presence`](super::field::Presence).
macro_rules! room {
    ($(#[doc = $help:literal] $(#[serde $serde:tt])? $member:ident: $type:ty =
        $key:literal, $word:literal, $codec:expr, $presence:expr;)*) => {
        /// One record of a pool. It serialises in the pool's own form.
        #[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
        pub struct Room {
            $(#[doc = $help] #[serde(rename = $key)] $(#[serde $serde])? pub $member: $type,)*
        }

        pub(crate) const KEY_COUNT: usize = [$($key),*].len();

        /// The fields that are stored under a JSON key, in the order of their declarations.
        pub(crate) static STORED_FIELDS: [RoomField<Room>; KEY_COUNT] = [$({
            const CODEC: Codec<$type> = $codec;
            RoomField {
                name: $key,
                word: $word,
                help: $help.trim_ascii(),
                value_type: CODEC.value_type,
                parse: |text| (CODEC.parse)(text).map(|value| (CODEC.to_json)(&value)),
                get: |room| (CODEC.to_json)(&room.$member),
                set: |room, text| (CODEC.parse)(text).map(|value| room.$member = value),
                show: |room| CODEC.show.map(|show| show(&room.$member)),
                derive: None,
                storage: Some(Storage {
                    presence: $presence,
                    is_nullable: CODEC.is_nullable,
                    schema: CODEC.schema,
                    read: |room, json| (CODEC.read)(json).map(|value| room.$member = value),
                    copy: |room, other| room.$member.clone_from(&other.$member),
                }),
            }
        }),*];
    };
}

// Palace sets and exports hash rooms in this order, so the name is first, and a new field goes last as `IfSet`.
room! {
    /// The room's name, which is unique in the pool.
    name: String = "name", "", codec::TEXT, Required("\"My room\"");
    /// Who made the room.
    author: String = "author", "author", codec::TEXT_OR_NULL, Usual;
    /// The group by which players turn the room on and off.
    group: Group = "group", "group", codec::GROUP, Usual;
    /// Whether palaces may use the room; false for the second half of a segmented room.
    enabled: bool = "enabled", "enabled", codec::FLAG, Usual;
    /// 7 for the Great Palace, 1 to 6 for one palace, or null for any of those six.
    palace_number: Option<u8> = "palaceNumber", "palace", codec::PALACE, Usual;
    /// Four bytes, for left, down, up and right. A byte below FC is an exit.
    #[serde(serialize_with = "upper_hex")]
    connections: [u8; 4] = "connections", "", codec::FOUR_BYTES, Required("\"00FCFC00\"");
    /// The page of the elevator, or -1 for none.
    elevator_screen: i8 = "elevatorScreen", "elevator-page", codec::ELEVATOR_PAGE, Usual;
    /// Whether the way down is a fall.
    has_drop: bool = "hasDrop", "has-drop", codec::FLAG, Usual;
    /// Whether the player may fall into the room.
    is_drop_zone: bool = "isDropZone", "drop-zone", codec::FLAG, Usual;
    /// Whether the down and up bytes are swapped, which puts a drop on page 2.
    is_up_down_reversed: bool = "isUpDownReversed", "", codec::FLAG, Usual;
    /// Whether the room is a palace's entrance.
    is_entrance: bool = "isEntrance", "entrance", codec::FLAG, Usual;
    /// Whether the room holds a major item.
    has_item: bool = "hasItem", "has-item", codec::FLAG, Usual;
    /// Whether the room holds any boss.
    has_boss: bool = "hasBoss", "has-boss", codec::FLAG, Usual;
    /// Whether the room holds a palace's last boss.
    is_boss_room: bool = "isBossRoom", "boss-room", codec::FLAG, Usual;
    /// Whether the room holds Thunderbird.
    is_thunder_bird_room: bool = "isThunderBirdRoom", "thunderbird", codec::FLAG, Usual;
    /// Whether the player can fall down the elevator's shaft.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    has_droppable_elevator: bool = "hasDroppableElevator", "droppable-elevator", codec::FLAG, IfSet;
    /// What the player needs to pass: any one entry. An inner list needs all of its items.
    requirements: Requirements = "requirements", "requires", codec::REQUIREMENTS, Required("[]");
    /// The name of the other half of a segmented room.
    linked_room_name: Option<String> = "linkedRoomName", "linked", codec::OPTIONAL_TEXT, Usual;
    /// Labels for choosing rooms, such as `Expert` or `LongDeadEnd`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    tags: Vec<String> = "tags", "tags", codec::TEXTS, IfSet;
    /// A label that is shared by rooms with the same layout.
    #[serde(skip_serializing_if = "String::is_empty")]
    duplicate_group: String = "duplicateGroup", "duplicate-group", codec::TEXT, IfSet;
    /// The codes of findings to silence.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    suppress_warning: Vec<String> = "suppressWarning", "suppress", codec::TEXTS, IfSet;
    /// One bit for each page. If a bit is clear, that page's item starts as taken. Leave it at 0F.
    #[serde(serialize_with = "upper_hex_byte")]
    bitmask: u8 = "bitmask", "bitmask", codec::ONE_BYTE, Required("\"0F\"");
    /// For an original room, its map number.
    map: u8 = "map", "map", codec::integer::<_, 0, 255>(), Usual;
    /// For an original room, the ROM offset of its connection bytes.
    memory_address: u32 = "memoryAddress", "address", codec::integer::<_, 0, { i32::MAX as i64 }>(), Usual;
    /// The enemy list, in hexadecimal; 01 for none.
    #[serde(serialize_with = "upper_hex")]
    enemies: Vec<u8> = "enemies", "enemies", codec::ENEMY_BYTES, Required("\"01\"");
    /// The layout, in hexadecimal.
    #[serde(serialize_with = "upper_hex")]
    sideview_data: Vec<u8> = "sideviewData", "sideview", codec::LAYOUT_BYTES, Required("\"04600E08\"");
    /// A layout to use instead of the computed mirror image.
    #[serde(serialize_with = "upper_hex", skip_serializing_if = "Vec::is_empty")]
    mirror_sideview_data: Vec<u8> = "mirrorSideviewData", "mirror-sideview", codec::LAYOUT_BYTES, IfSet;
}

fn upper_hex<S: Serializer>(bytes: impl AsRef<[u8]>, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(&hex::encode_upper(bytes))
}

fn upper_hex_byte<S: Serializer>(byte: &u8, serializer: S) -> Result<S::Ok, S::Error> {
    upper_hex([*byte], serializer)
}

impl Room {
    /// Connection bytes from this value up mean "no exit".
    pub const NO_EXIT: u8 = 0xFC;

    /// An enabled community room of four bare pages, without exits or enemies.
    pub fn blank(name: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            group: Group::V5_0,
            enabled: true,
            connections: [Self::NO_EXIT; 4],
            elevator_screen: -1,
            bitmask: 0x0F,
            enemies: vec![1],
            sideview_data: [4].into_iter().chain(Sideview::USUAL_HEADER).collect(),
            ..Self::default()
        }
    }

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

    /// Opens and closes exits. The bytes of the other exits keep their values.
    pub fn set_exits(&mut self, exits: Exits) {
        if (self.exits().has(Side::Down), self.exits().has_drop()) != (exits.has(Side::Down), exits.has_drop()) {
            self.has_drop = exits.has_drop();
        }
        for side in Side::ALL {
            let byte = &mut self.connections[self.connection_index(side)];
            if (*byte < Self::NO_EXIT) != exits.has(side) {
                *byte = if exits.has(side) { 0 } else { Self::NO_EXIT };
            }
        }
    }

    /// Takes each of these connection bytes that does not open or close an exit.
    pub(crate) fn take_agreeing_connections(&mut self, bytes: [u8; 4]) {
        for (byte, given) in self.connections.iter_mut().zip(bytes) {
            if (*byte < Self::NO_EXIT) == (given < Self::NO_EXIT) {
                *byte = given;
            }
        }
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

    /// Its role in a palace.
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
