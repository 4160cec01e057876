//! All fields of a room: the stored ones, and those that are packed into them.

use std::sync::LazyLock;

use roomwright_core::records::FieldType;
use serde_json::json;

use super::{
    Exits, Room, RoomField,
    by_name::ByName,
    codec::{FOUR_BYTES, is_any_of, number},
    room::STORED_FIELDS,
};

/// The order in which the text form writes and applies fields. Any other field follows these.
const TEXT_ORDER: &str = "name palaceNumber sideviewData enemies author group enabled pages tileSet palette \
    spritePalette backgroundMap unusedHeaderBits exits dropPage hasDrop isUpDownReversed connections connectionBytes \
    elevatorScreen hasDroppableElevator isDropZone isEntrance hasItem hasBoss isBossRoom isThunderBirdRoom \
    requirements linkedRoomName tags duplicateGroup suppressWarning bitmask";

type Derive = fn(&mut Room);

/// The fields that follow from a room's content unless they are given.
const DERIVED: [(&str, Derive); 6] = [
    ("dropPage", Room::derive_drop_page),
    ("elevatorScreen", Room::derive_elevator_page),
    ("hasItem", Room::derive_item),
    ("hasBoss", Room::derive_boss),
    ("isBossRoom", Room::derive_boss_room),
    ("isThunderBirdRoom", Room::derive_thunderbird),
];

/// Every field, in the order of the text form.
pub(crate) static ROOM_FIELDS: LazyLock<Vec<RoomField>> = LazyLock::new(|| {
    let mut fields = [&STORED_FIELDS[..], &PACKED_FIELDS].concat();
    fields.sort_by_cached_key(|field| TEXT_ORDER.split(' ').position(|name| name == field.name).unwrap_or(usize::MAX));
    for field in &mut fields {
        field.derive = DERIVED.iter().find(|(name, _)| *name == field.name).map(|&(_, derive)| derive);
    }
    fields
});

/// Bits `$mask` of byte `$byte` of the layout, as a number that starts at `$min`.
macro_rules! header {
    ($name:literal, $word:literal, $byte:literal, $mask:literal, $min:literal, $help:literal) => {{
        const SHIFT: u32 = u8::trailing_zeros($mask);
        const MAX: i64 = ($mask >> SHIFT) + $min;
        const PARSE: fn(&str) -> Result<u8, String> = |text| number(header_word($name, text), $min, MAX);
        RoomField {
            name: $name,
            word: $word,
            help: $help,
            value_type: FieldType::Integer { min: $min, max: MAX },
            parse: |text| PARSE(text).map(Into::into),
            get: |room| json!(room.sideview_data.get($byte).map(|byte| ((byte & $mask) >> SHIFT) + $min)),
            set: |room, text| {
                let byte = room.sideview_data.get_mut($byte).ok_or("the room's layout has no header")?;
                *byte = *byte & !$mask | (PARSE(text)? - $min) << SHIFT & $mask;
                Ok(())
            },
            ..EXITS
        }
    }};
}

/// The other packed fields start from this one, which has no storage or notation either.
const EXITS: RoomField = RoomField {
    name: "exits",
    word: "exits",
    help: "Any of left, right, up, and down or drop.",
    value_type: FieldType::List(&FieldType::Choice(&Exits::NAMES)),
    parse: |text| Ok(text.parse::<Exits>()?.names().collect()),
    get: |room| room.exits().names().collect(),
    set: |room, text| text.parse().map(|exits| room.set_exits(exits)).map_err(String::from),
    show: |_| None,
    derive: None,
    storage: None,
};

const PACKED_FIELDS: [RoomField; 9] = [
    header!("pages", "pages", 1, 0x60, 1, "How many pages of 16 columns the room has: 1 to 4."),
    header!("tileSet", "tiles", 2, 0x70, 0, "0 or indoors, 1 or outdoors."),
    header!("palette", "palette", 3, 0x38, 0, "The palette of the tiles: 0 to 7."),
    header!("spritePalette", "sprite-palette", 3, 0xC0, 0, "The palette of the sprites: 0 to 3."),
    header!("backgroundMap", "background", 3, 0x07, 0, "The shared layout that the room is drawn over, or 0."),
    header!(
        "unusedHeaderBits",
        "unused-header-bits",
        1,
        0x9F,
        0,
        "Bits of the layout's header that palaces do not use."
    ),
    RoomField { show: |room| Some(room.exits().to_string()), ..EXITS },
    RoomField {
        name: "dropPage",
        word: "drop-page",
        help: "The page of the drop: 1 or 2.",
        value_type: FieldType::Integer { min: 1, max: 2 },
        parse: |text| number::<u8>(text, 1, 2).map(Into::into),
        get: |room| room.drop_page().into(),
        set: |room, text| number(text, 1, 2).map(|page| room.set_drop_page(page)),
        ..EXITS
    },
    RoomField {
        name: "connectionBytes",
        word: "connection-bytes",
        help: "The four connection bytes. Each is used only if it agrees with the exits.",
        value_type: FieldType::Text,
        parse: |text| (FOUR_BYTES.parse)(text).map(|bytes| (FOUR_BYTES.to_json)(&bytes)),
        get: |room| (FOUR_BYTES.to_json)(&room.connections),
        set: |room, text| (FOUR_BYTES.parse)(text).map(|bytes| room.take_agreeing_connections(bytes)),
        ..EXITS
    },
];

impl RoomField {
    /// The field with this name or word, whatever the letter case and hyphens.
    pub fn named(name: &str) -> Option<&'static Self> {
        Self::position(name).map(|index| &ROOM_FIELDS[index])
    }

    /// Its index in [`ROOM_FIELDS`].
    pub fn position(name: &str) -> Option<usize> {
        static POSITIONS: LazyLock<ByName<usize>> = LazyLock::new(|| {
            let names = (0..).zip(&*ROOM_FIELDS).flat_map(|(index, field)| [(index, field.name), (index, field.word)]);
            ByName::new(names.filter(|(_, name)| !name.is_empty()))
        });
        POSITIONS.get(name)
    }
}

/// The tile sets have names as well as numbers.
fn header_word<'a>(field: &str, text: &'a str) -> &'a str {
    let named = [("indoors", "0"), ("outdoors", "1")].into_iter().find(|(name, _)| is_any_of(text, &[name]));
    named.filter(|_| field == "tileSet").map_or(text, |(_, number)| number)
}
