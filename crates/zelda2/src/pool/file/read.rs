use std::sync::Arc;

use roomwright_core::{
    Finding, Result, Source, Span, UNREADABLE,
    json::{self, ast::Value},
};

use super::{
    Pool, PropertySpan, RecordSpan,
    limits::{self, MAX_RECORD_BYTES, MAX_ROOMS},
};
use crate::pool::model::{Need, Requirements, Room};

/// What is wrong with a value.
struct ValueError {
    span: Span,
    cause: String,
    remedy: String,
}

type Read<T> = std::result::Result<T, ValueError>;

/// One key of a room's record.
pub(crate) struct Field {
    /// Its usual spelling.
    pub key: &'static str,
    /// For a key that the Randomizer cannot do without, an example of its value.
    pub required_example: Option<&'static str>,
    read: fn(&mut Room, &Value<'_>) -> Read<()>,
}

macro_rules! fields {
    ($($key:literal $(needed like $example:literal)? => $member:ident = $read:expr,)*) => {
        /// Every key that has a meaning.
        pub const FIELDS: &[Field] = &[$(Field {
            key: $key,
            required_example: fields!(@some $($example)?),
            read: |room, value| $read(value).map(|read| room.$member = read),
        },)*];
    };
    (@some) => { None };
    (@some $example:literal) => { Some($example) };
}

// In the order of the Randomizer's own pool, which lets the reader guess each next key.
fields! {
    "author" => author = text,
    "bitmask" needed like "\"0F\"" => bitmask = |value| fixed_hex::<1>(value).map(|[byte]| byte),
    "connections" needed like "\"00FCFC00\"" => connections = fixed_hex::<4>,
    "elevatorScreen" => elevator_screen = |value| integer(value, -1, 3),
    "enabled" => enabled = flag,
    "enemies" needed like "\"01\"" => enemies = hex_bytes,
    "group" => group = |value| if is_null(value) { Ok(Default::default()) } else { named(value, "group") },
    "hasBoss" => has_boss = flag,
    "hasDrop" => has_drop = flag,
    "hasItem" => has_item = flag,
    "isBossRoom" => is_boss_room = flag,
    "isDropZone" => is_drop_zone = flag,
    "isEntrance" => is_entrance = flag,
    "isThunderBirdRoom" => is_thunder_bird_room = flag,
    "isUpDownReversed" => is_up_down_reversed = flag,
    "linkedRoomName" => linked_room_name = |value| text(value).map(|name| Some(name).filter(|name| !name.trim().is_empty())),
    "map" => map = |value| integer(value, 0, 255),
    "memoryAddress" => memory_address = |value| integer(value, 0, i32::MAX.into()),
    "name" needed like "\"My room\"" => name = text,
    "palaceNumber" => palace_number = palace_number,
    "requirements" needed like "[]" => requirements = requirements,
    "tags" => tags = texts,
    "duplicateGroup" => duplicate_group = text,
    "suppressWarning" => suppress_warning = texts,
    "sideviewData" needed like "\"04600E08\"" => sideview_data = hex_bytes,
    "mirrorSideviewData" => mirror_sideview_data = hex_bytes,
    "hasDroppableElevator" => has_droppable_elevator = flag,
}

/// The keys whose value is hexadecimal.
pub(crate) const HEX_KEYS: [&str; 5] = ["bitmask", "connections", "enemies", "sideviewData", "mirrorSideviewData"];

/// The place in [`FIELDS`] of a key, whatever its letter case.
pub(crate) fn field_named(key: &str) -> Option<usize> {
    let key = key.trim();
    FIELDS.iter().position(|field| field.key.eq_ignore_ascii_case(key))
}

impl Field {
    /// Whether a value could be read under this key.
    pub(crate) fn accepts(&self, value: &Value<'_>) -> bool {
        self.reads(&mut Room::default(), value)
    }

    /// Gives a room this value, if it is one that the key can have.
    pub(super) fn reads(&self, room: &mut Room, value: &Value<'_>) -> bool {
        (self.read)(room, value).is_ok()
    }
}

impl Pool {
    pub(super) fn read_records(source: Source) -> Result<(Self, Vec<Finding>)> {
        let (pool, problems) = Self::read_any_shape(source)?;
        super::legacy::recognise(&pool).map_or(Ok((pool, problems)), |old_shape| Err(old_shape.into()))
    }

    pub(super) fn read_any_shape(source: Source) -> Result<(Self, Vec<Finding>)> {
        let root = json::parse(&source)?;
        let (span, what) = (json::span(&root), json::describe(&root));

        let Value::Array(list) = root else {
            let message = format!("a pool is a list of rooms, and this is {what}");
            let remedy = match root.as_object().and_then(|object| object.get("palaces")) {
                Some(_) => "this is a palace set; name the pool that it was generated from",
                None => "put the rooms between [ and ], with commas between them",
            };
            return Err(UNREADABLE.at(&source, span, message).remedy(remedy).into());
        };
        require_within_limits(&source, &list.elements)?;
        let mut problems = Vec::new();
        // Each record's tree is freed as it is read, so the rooms reuse its memory: fresh pages cost more than parsing.
        let read =
            |(index, value)| (Arc::new(Room::read(&source, &value, index, &mut problems)), RecordSpan::of(&value));
        let (rooms, records) = list.elements.into_iter().enumerate().map(read).unzip();
        Ok((Self { source: source.clone(), rooms, records, text_form: None }, problems))
    }
}

/// Refuses a list of records that is too long, or that has one which is.
pub(crate) fn require_within_limits(source: &Source, records: &[Value<'_>]) -> Result<()> {
    match records.iter().map(json::span).find(|span| span.len() > MAX_RECORD_BYTES) {
        _ if records.len() > MAX_ROOMS => Err(limits::too_many_rooms(source).into()),
        Some(span) => Err(limits::record_too_large(source, span.start..span.start + 1).into()),
        None => Ok(()),
    }
}

impl RecordSpan {
    fn of(value: &Value<'_>) -> Self {
        let properties = value.as_object().map_or(&[][..], |object| &object.properties);
        let place = |own: &json::ast::ObjectProp<'_>| PropertySpan {
            key: json::span(&own.name),
            value: json::span(&own.value),
        };
        Self { span: json::span(value), properties: properties.iter().map(place).collect() }
    }
}

impl Room {
    /// Reads one record, and adds what is wrong with it to `problems`.
    pub(crate) fn read(source: &Source, record: &Value<'_>, pool_index: usize, problems: &mut Vec<Finding>) -> Self {
        let (mut room, mut slips) = (Self::default(), Vec::new());
        match record {
            Value::Object(object) => room.read_fields(object, &mut slips),
            other => slips.push(wrong_type(other, "a room", "write its fields between { and }").about("this")),
        }
        problems.extend(slips.into_iter().map(|ValueError { span, cause, remedy }| {
            UNREADABLE
                .at(source, span, cause)
                .remedy(remedy)
                .subject(room.label(pool_index))
                .detail("pool_index", pool_index)
        }));
        room
    }

    fn read_fields(&mut self, object: &json::ast::Object<'_>, slips: &mut Vec<ValueError>) {
        let mut seen = [false; FIELDS.len()];
        let mut expected = 0;
        for property in &object.properties {
            let key = property.name.as_str().trim();
            let is_key = |&index: &usize| FIELDS[index].key == key || FIELDS[index].key.eq_ignore_ascii_case(key);
            let Some(index) = (expected..FIELDS.len()).chain(0..expected).find(is_key) else { continue };
            (seen[index], expected) = (true, index + 1);
            if let Err(slip) = (FIELDS[index].read)(self, &property.value) {
                slips.push(slip.about(&format!("`{}`", FIELDS[index].key)));
            }
        }
        let missing = FIELDS.iter().zip(seen).filter(|(_, seen)| !seen);
        for (key, example) in missing.filter_map(|(field, _)| Some((field.key, field.required_example?))) {
            let keys = object.properties.iter().map(|property| property.name.as_str());
            let remedy = match roomwright_core::words::closest(key, keys) {
                Some(misspelt) => format!("rename `{misspelt}` to `{key}`"),
                None => format!("add it, such as \"{key}\": {example}"),
            };
            let start = object.range.start;
            slips.push(ValueError { span: start..start + 1, cause: format!("`{key}` is missing"), remedy });
        }
    }
}

impl ValueError {
    fn new(value: &Value<'_>, cause: String, remedy: impl Into<String>) -> Self {
        Self { span: json::span(value), cause, remedy: remedy.into() }
    }

    fn about(self, what: &str) -> Self {
        Self { cause: format!("{what} {}", self.cause), ..self }
    }
}

fn wrong_type(value: &Value<'_>, wanted: &str, remedy: &str) -> ValueError {
    ValueError::new(value, format!("is {}, and must be {wanted}", json::describe(value)), remedy)
}

fn is_null(value: &Value<'_>) -> bool {
    matches!(value, Value::NullKeyword(_))
}

fn string<'a>(value: &'a Value<'_>) -> Read<&'a str> {
    match value {
        Value::StringLit(literal) => Ok(&literal.value),
        Value::NullKeyword(_) => Ok(""),
        other => Err(wrong_type(other, "text", "put it in double quotes")),
    }
}

fn text(value: &Value<'_>) -> Read<String> {
    string(value).map(str::to_owned)
}

fn list<'a, 'text>(value: &'a Value<'text>) -> Read<&'a [Value<'text>]> {
    match value {
        Value::Array(array) => Ok(&array.elements),
        Value::NullKeyword(_) => Ok(&[]),
        other => Err(wrong_type(other, "a list", "put it between [ and ]")),
    }
}

fn texts(value: &Value<'_>) -> Read<Vec<String>> {
    list(value)?.iter().map(text).collect()
}

fn flag(value: &Value<'_>) -> Read<bool> {
    let literal = value.as_boolean_lit();
    literal
        .map(|literal| literal.value)
        .ok_or_else(|| wrong_type(value, "true or false", "write true or false, without quotes"))
}

fn integer<T: TryFrom<i64>>(value: &Value<'_>, least: i64, most: i64) -> Read<T> {
    let remedy = || format!("write a whole number from {least} to {most}, without quotes");
    let digits = value.as_number_lit().ok_or_else(|| wrong_type(value, "a number", &remedy()))?.value;
    let number = digits.parse().ok().filter(|number| (least..=most).contains(number));
    number
        .and_then(|number| T::try_from(number).ok())
        .ok_or_else(|| ValueError::new(value, format!("cannot be {digits}"), remedy()))
}

/// A number that is no palace's means a regular room, as null does.
fn palace_number(value: &Value<'_>) -> Read<Option<u8>> {
    if is_null(value) {
        return Ok(None);
    }
    let remedy = "write 7 for the Great Palace, 1 to 6 for one other palace, or null for any of those";
    let number: i64 =
        integer(value, i64::MIN, i64::MAX).map_err(|slip| ValueError { remedy: remedy.into(), ..slip })?;
    Ok(u8::try_from(number).ok().filter(|number| (1..=crate::game::GREAT_PALACE).contains(number)))
}

fn named<T: std::str::FromStr<Err = String>>(value: &Value<'_>, noun: &str) -> Read<T> {
    let name = string(value)?;
    name.parse().map_err(|remedy: String| ValueError::new(value, format!("has `{name}`, which is no {noun}"), remedy))
}

fn requirements(value: &Value<'_>) -> Read<Requirements> {
    let need = |value: &Value<'_>| named::<Need>(value, "requirement");
    let choice = |value: &Value<'_>| match value {
        Value::Array(all) => all.elements.iter().map(need).collect(),
        one => Ok(vec![need(one)?]),
    };
    list(value)?.iter().map(choice).collect::<Read<_>>().map(Requirements)
}

/// Requirements written as in a record.
pub(crate) fn requirements_in(text: &str) -> std::result::Result<Requirements, String> {
    let source = Source::new("", text);
    let value =
        json::parse(&source).map_err(|_| format!("`{text}` is not JSON; write it like FAIRY or JUMP and DASH"))?;
    requirements(&value).map_err(|ValueError { cause, remedy, .. }| format!("it {cause}; {remedy}"))
}

/// Hex editors copy bytes with spaces between them, so spaces are passed over.
pub(crate) fn decode_hex(digits: &str) -> std::result::Result<Vec<u8>, String> {
    let mut bytes = Vec::with_capacity(digits.len() / 2);
    for run in digits.split_ascii_whitespace() {
        let start = bytes.len();
        bytes.resize(start + run.len() / 2, 0);
        hex::decode_to_slice(run, &mut bytes[start..]).map_err(|_| {
            match run.chars().find(|digit| !digit.is_ascii_hexdigit()) {
                Some(stray) => format!("has `{stray}`, which is no hexadecimal digit"),
                None => "has an odd number of digits".into(),
            }
        })?;
    }
    Ok(bytes)
}

fn hex_bytes(value: &Value<'_>) -> Read<Vec<u8>> {
    decode_hex(string(value)?).map_err(|cause| ValueError::new(value, cause, "write two of 0-9 and A-F for each byte"))
}

fn fixed_hex<const N: usize>(value: &Value<'_>) -> Read<[u8; N]> {
    hex_bytes(value)?.try_into().map_err(|bytes: Vec<u8>| {
        let cause = format!("has {}, and must have {N}", roomwright_core::words::count(bytes.len(), "byte"));
        ValueError::new(value, cause, format!("write {} hexadecimal digits", 2 * N))
    })
}
