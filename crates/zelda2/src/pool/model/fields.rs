//! A room's fields as people type them: for `list`, `set`, `diff` and the text form.

use std::sync::LazyLock;

use roomwright_core::{graph::Side, words};
use serde_json::{Value, json};

use super::{
    Exits, Group, Room,
    elements::{ByName, number},
};
use crate::{
    game::{GREAT_PALACE, Sideview},
    pool::file::decode_hex,
};

type Typed<T = ()> = Result<T, String>;

/// One thing to know about a room. Each key of a record is one, and so is each part of the layout's header.
pub struct RoomField {
    /// Its name in `list` and `set`: the JSON key, if it has one.
    pub name: &'static str,
    /// The first word of its line in the text form; empty if other lines say it.
    pub word: &'static str,
    /// One line of help.
    pub help: &'static str,
    get: fn(&Room) -> Value,
    set: fn(&mut Room, &str) -> Typed,
    /// For a value that reads better than its JSON.
    show: Option<fn(&Room) -> String>,
    /// Sets it from the room's content and from the attributes before it.
    pub(crate) work_out: Option<fn(&mut Room)>,
}

impl RoomField {
    const fn new(
        (name, word): (&'static str, &'static str),
        help: &'static str,
        get: fn(&Room) -> Value,
        set: fn(&mut Room, &str) -> Typed,
    ) -> Self {
        Self { name, word, help, get, set, show: None, work_out: None }
    }

    const fn shown(self, show: fn(&Room) -> String) -> Self {
        Self { show: Some(show), ..self }
    }

    const fn worked_out(self, work_out: fn(&mut Room)) -> Self {
        Self { work_out: Some(work_out), ..self }
    }

    /// The one with this name or word, whatever its letter case and hyphens.
    pub fn named(name: &str) -> Option<&'static Self> {
        Self::position(name).map(|index| &ATTRIBUTES[index])
    }

    pub(crate) fn position(name: &str) -> Option<usize> {
        static PLACES: LazyLock<ByName<usize>> = LazyLock::new(|| {
            let names = ATTRIBUTES.iter().enumerate().flat_map(|(place, own)| [(place, own.name), (place, own.word)]);
            ByName::new(names.filter(|(_, name)| !name.is_empty()))
        });
        PLACES.get(name)
    }

    /// Its value as JSON; for a key of the record, as the record has it.
    pub fn get(&self, room: &Room) -> Value {
        (self.get)(room)
    }

    /// Sets it from typed text. The error says what is wrong, and what to write.
    pub fn set(&self, room: &mut Room, text: &str) -> Typed {
        (self.set)(room, text)
    }

    /// Its value as text that [`set`](Self::set) reads back.
    pub fn show(&self, room: &Room) -> String {
        match self.show.ok_or_else(|| self.get(room)) {
            Ok(show) => show(room),
            Err(Value::Null) => String::new(),
            Err(Value::Bool(flag)) => if flag { "yes" } else { "no" }.into(),
            Err(Value::String(text)) => text,
            Err(Value::Array(items)) => {
                let plain = items.iter().filter_map(Value::as_str).collect::<Vec<_>>().join(", ");
                if json!(list(&plain).ok()) == json!(items) { plain } else { json!(items).to_string() }
            }
            Err(other) => other.to_string(),
        }
    }
}

macro_rules! member {
    ($names:expr, $member:ident, $read:expr, $help:literal) => {
        member!($names, $member, $read, |value| json!(value), $help)
    };
    ($names:expr, $member:ident, $read:expr, $write:expr, $help:literal) => {
        RoomField::new(
            $names,
            $help,
            |room| $write(&room.$member),
            |room, text| $read(text).map(|new| room.$member = new),
        )
    };
}

/// Bits `$mask` of byte `$byte` of the layout, as a number that starts at `$least`.
macro_rules! header {
    ($names:expr, $byte:literal, $mask:literal, $least:literal, $read:expr, $help:literal) => {
        RoomField::new(
            $names,
            $help,
            |room| json!(room.sideview_data.get($byte).map(|byte| ((byte & $mask) >> $mask.trailing_zeros()) + $least)),
            |room, text| {
                let shift = $mask.trailing_zeros();
                let value: u8 = number($read(text), $least..=($mask >> shift) + $least)?;
                let byte = room.sideview_data.get_mut($byte).ok_or("the room's layout has no header")?;
                *byte = *byte & !$mask | (value - $least) << shift & $mask;
                Ok(())
            },
        )
    };
}

/// In the order in which the text form writes them and applies them.
pub static ATTRIBUTES: &[RoomField] = &[
    member!(("name", ""), name, text, "Its name, unique in the pool."),
    member!(
        ("palaceNumber", "palace"),
        palace_number,
        palace,
        "7 for the Great Palace, 1 to 6 for one palace, or null for any of those six."
    )
    .shown(|room| room.palace_number.map_or("any".into(), |number| number.to_string())),
    member!(("sideviewData", "sideview"), sideview_data, hex_bytes, upper_hex, "The layout, in hexadecimal."),
    member!(("enemies", "enemies"), enemies, enemy_bytes, upper_hex, "The enemy list, in hexadecimal; 01 for none."),
    member!(("author", "author"), author, text, "Who made it."),
    member!(
        ("group", "group"),
        group,
        |name: &str| Group::try_from(name.to_owned()),
        "The batch that players switch it on and off with."
    ),
    member!(
        ("enabled", "enabled"),
        enabled,
        flag,
        "Whether palaces may use it; false for the second half of a segmented room."
    ),
    header!(("pages", "pages"), 1, 0x60u8, 1, str::trim, "How many pages of 16 columns it has: 1 to 4."),
    header!(("tileSet", "tiles"), 2, 0x70u8, 0, tile_set, "0 or indoors, 1 or outdoors."),
    header!(("palette", "palette"), 3, 0x38u8, 0, str::trim, "The palette of its tiles: 0 to 7."),
    header!(("spritePalette", "sprite-palette"), 3, 0xC0u8, 0, str::trim, "The palette of its sprites: 0 to 3."),
    header!(("backgroundMap", "background"), 3, 0x07u8, 0, str::trim, "The shared layout that it is drawn over, or 0."),
    header!(
        ("unusedHeaderBits", "unused-header-bits"),
        1,
        0x9Fu8,
        0,
        str::trim,
        "Bits of the layout's header that palaces do not use."
    ),
    RoomField::new(
        ("exits", "exits"),
        "Any of left, right, up, and down or drop.",
        |room| room.exits().names().collect(),
        |room, text| exits(text).map(|exits| room.set_exits(exits)),
    )
    .shown(|room| room.exits().to_string()),
    RoomField::new(
        ("dropPage", "drop-page"),
        "The page of its drop: 1 or 2.",
        |room| json!(room.drop_page()),
        |room, text| number(text, 1..=2).map(|page| room.set_drop_page(page)),
    )
    .worked_out(Room::work_out_drop_page),
    member!(("hasDrop", "has-drop"), has_drop, flag, "Whether the way down is a fall."),
    member!(
        ("isUpDownReversed", ""),
        is_up_down_reversed,
        flag,
        "Whether the down and up bytes change places, which puts a drop on page 2."
    ),
    member!(
        ("connections", ""),
        connections,
        fixed_hex,
        upper_hex,
        "Four bytes, for left, down, up and right; one below FC is an exit."
    ),
    RoomField::new(
        ("connectionBytes", "connection-bytes"),
        "The four connection bytes, each taken only if it agrees with the exits.",
        |room| upper_hex(room.connections),
        set_agreeing_bytes,
    ),
    member!(
        ("elevatorScreen", "elevator-page"),
        elevator_screen,
        elevator_page,
        "The page of its elevator, or -1 for none."
    )
    .worked_out(Room::work_out_elevator_page),
    member!(
        ("hasDroppableElevator", "droppable-elevator"),
        has_droppable_elevator,
        flag,
        "Whether the player can fall down its elevator's shaft."
    ),
    member!(("isDropZone", "drop-zone"), is_drop_zone, flag, "Whether it may be fallen into."),
    member!(("isEntrance", "entrance"), is_entrance, flag, "Whether it is a palace's entrance."),
    member!(("hasItem", "has-item"), has_item, flag, "Whether it holds a major item.").worked_out(Room::work_out_item),
    member!(("hasBoss", "has-boss"), has_boss, flag, "Whether it holds any boss.").worked_out(Room::work_out_boss),
    member!(("isBossRoom", "boss-room"), is_boss_room, flag, "Whether it holds a palace's last boss.")
        .worked_out(Room::work_out_boss_room),
    member!(("isThunderBirdRoom", "thunderbird"), is_thunder_bird_room, flag, "Whether it holds Thunderbird.")
        .worked_out(Room::work_out_thunderbird),
    member!(
        ("requirements", "requires"),
        requirements,
        str::parse,
        "What passing it takes: any one entry, and all of an inner list."
    )
    .shown(|room| room.requirements.expression()),
    member!(
        ("linkedRoomName", "linked"),
        linked_room_name,
        optional_text,
        "The name of the other half of a segmented room."
    ),
    member!(("tags", "tags"), tags, list, "Labels for choosing rooms, such as Expert or LongDeadEnd."),
    member!(("duplicateGroup", "duplicate-group"), duplicate_group, text, "A label that rooms with one layout share."),
    member!(("suppressWarning", "suppress"), suppress_warning, list, "The codes of findings to silence."),
    member!(
        ("bitmask", "bitmask"),
        bitmask,
        |text| fixed_hex(text).map(|[byte]| byte),
        |byte: &u8| upper_hex([*byte]),
        "One bit a page; a clear bit starts that page's item as taken. Leave it at 0F."
    ),
    member!(("map", "map"), map, |text| number(text, 0..=u8::MAX), "For an original room, its map number."),
    member!(
        ("memoryAddress", "address"),
        memory_address,
        |text| number(text, 0..=i32::MAX as u32),
        "For an original room, the ROM offset of its connection bytes."
    ),
    member!(
        ("mirrorSideviewData", "mirror-sideview"),
        mirror_sideview_data,
        hex_bytes,
        upper_hex,
        "A layout to use as its mirror image."
    ),
];

impl Room {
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
}

fn upper_hex(bytes: impl AsRef<[u8]>) -> Value {
    hex::encode_upper(bytes).into()
}

fn is_any_of(text: &str, words: &[&str]) -> bool {
    words.iter().any(|word| word.eq_ignore_ascii_case(text.trim()))
}

fn is_nothing(text: &str) -> bool {
    is_any_of(text, &["", "none", "null"])
}

/// Yes or no, in any of the usual words.
pub(crate) fn flag(text: &str) -> Typed<bool> {
    match (is_any_of(text, &["yes", "true", "on", "1"]), is_any_of(text, &["no", "false", "off", "0"])) {
        (false, false) => Err(format!("`{text}` is neither yes nor no")),
        (yes, _) => Ok(yes),
    }
}

fn text(text: &str) -> Typed<String> {
    Ok(text.to_owned())
}

fn optional_text(text: &str) -> Typed<Option<String>> {
    Ok(Some(text.to_owned()).filter(|text| !text.trim().is_empty()))
}

fn list(text: &str) -> Typed<Vec<String>> {
    if text.trim_start().starts_with('[') {
        return serde_json::from_str(text).map_err(|_| format!("`{text}` is no list; write it as A, B"));
    }
    Ok(text.split(',').map(str::trim).filter(|item| !item.is_empty()).map(str::to_owned).collect())
}

fn hex_bytes(text: &str) -> Typed<Vec<u8>> {
    decode_hex(text).map_err(|cause| format!("`{text}` {cause}"))
}

fn enemy_bytes(text: &str) -> Typed<Vec<u8>> {
    if is_any_of(text, &["none"]) { Ok(vec![1]) } else { hex_bytes(text) }
}

fn fixed_hex<const N: usize>(text: &str) -> Typed<[u8; N]> {
    hex_bytes(text)?.try_into().map_err(|_| format!("`{text}` is not {} hexadecimal digits", 2 * N))
}

fn palace(text: &str) -> Typed<Option<u8>> {
    match text {
        _ if is_nothing(text) || is_any_of(text, &["any"]) => Ok(None),
        _ if is_any_of(text, &["great", "gp"]) => Ok(Some(GREAT_PALACE)),
        _ => number(text, 1..=GREAT_PALACE).map(Some).map_err(|cause| cause + ", nor `any`"),
    }
}

fn elevator_page(text: &str) -> Typed<i8> {
    if is_nothing(text) { Ok(-1) } else { number(text, -1..=3) }
}

fn tile_set(text: &str) -> &str {
    [("indoors", "0"), ("outdoors", "1")].iter().find(|(name, _)| is_any_of(text, &[name])).map_or(text, |set| set.1)
}

fn exits(text: &str) -> Typed<Exits> {
    const NAMES: [&str; 5] = ["left", "right", "up", "down", "drop"];
    let typed = text.split(|letter: char| !letter.is_alphanumeric()).filter(|name| !is_nothing(name));
    let mut given = [false; NAMES.len()];
    for name in typed {
        let index = NAMES.iter().position(|known| known.eq_ignore_ascii_case(name));
        given[index.ok_or_else(|| format!("there is no exit `{name}`; {}", words::suggest(name, NAMES)))?] = true;
    }
    let sides = Side::ALL.into_iter().filter(|&side| given[side as usize]).fold(Exits::NONE, Exits::with);
    match given {
        [.., true, true] => Err("the way down is an elevator or a drop; keep `down` or `drop`".into()),
        [.., true] => Ok(sides.with_drop()),
        _ => Ok(sides),
    }
}

fn set_agreeing_bytes(room: &mut Room, text: &str) -> Typed {
    for (byte, given) in room.connections.iter_mut().zip(fixed_hex::<4>(text)?) {
        if (*byte < Room::NO_EXIT) == (given < Room::NO_EXIT) {
            *byte = given;
        }
    }
    Ok(())
}
