//! How each type of field is read from JSON, parsed from typed text, and written.

use std::str::FromStr;

use roomwright_core::{
    Span,
    json::{self, ast},
    records::{FieldType, from_value},
    words,
};
use serde::Serialize;
use serde_json::{Value, json};

use super::{Group, expression};
use crate::game::{GREAT_PALACE, InvalidRoomValue, Need, Requirements};

/// The conversions of one type of field.
pub(super) struct Codec<T> {
    pub value_type: FieldType,
    pub is_nullable: bool,
    pub read: fn(&ast::Value<'_>) -> Result<T, JsonError>,
    pub parse: fn(&str) -> Result<T, String>,
    pub to_json: fn(&T) -> Value,
    pub show: Option<fn(&T) -> String>,
    pub schema: Option<fn() -> Value>,
}

/// An invalid JSON value.
pub(crate) struct JsonError {
    pub span: Span,
    /// The cause and, after a semicolon, the remedy.
    pub message: String,
}

const fn codec<T: Serialize>(
    value_type: FieldType,
    read: fn(&ast::Value<'_>) -> Result<T, JsonError>,
    parse: fn(&str) -> Result<T, String>,
) -> Codec<T> {
    Codec { value_type, is_nullable: false, read, parse, to_json: |value| json!(value), show: None, schema: None }
}

pub(super) const FLAG: Codec<bool> = codec(
    FieldType::Bool,
    |value| {
        value.as_boolean_lit().map(|flag| flag.value).ok_or_else(|| wrong_type(value, "true or false, without quotes"))
    },
    flag,
);

pub(super) const TEXT: Codec<String> =
    codec(FieldType::Text, |value| string(value).map(String::from), |text| Ok(text.into()));

pub(super) const TEXT_OR_NULL: Codec<String> = Codec { schema: Some(|| json!({"type": ["string", "null"]})), ..TEXT };

pub(super) const OPTIONAL_TEXT: Codec<Option<String>> = Codec {
    is_nullable: true,
    schema: TEXT_OR_NULL.schema,
    ..codec(FieldType::Text, |value| string(value).map(unless_blank), |text| Ok(unless_blank(text)))
};

pub(super) const TEXTS: Codec<Vec<String>> = codec(
    FieldType::TEXTS,
    |value| list(value)?.iter().map(TEXT.read).collect(),
    |text| from_value(&FieldType::TEXTS.parse(text)?),
);

pub(super) const GROUP: Codec<Group> = Codec {
    schema: Some(|| json!({"enum": ([&Group::NAMES[..], &["vanilla", "V4_4"]].concat())})),
    ..codec(
        FieldType::Choice(&Group::NAMES),
        |value| if value.as_null_keyword().is_some() { Ok(Group::default()) } else { named(value) },
        |text| Ok(text.parse()?),
    )
};

pub(super) const PALACE: Codec<Option<u8>> = Codec {
    is_nullable: true,
    show: Some(|palace| palace.map_or("any".into(), |number| number.to_string())),
    schema: Some(|| json!({"type": ["integer", "null"], "minimum": 1, "maximum": GREAT_PALACE})),
    ..codec(FieldType::Integer { min: 1, max: GREAT_PALACE as i64 }, read_palace, |text| match text {
        _ if is_nothing(text) || is_any_of(text, &["any"]) => Ok(None),
        _ if is_any_of(text, &["great", "gp"]) => Ok(Some(GREAT_PALACE)),
        _ => number(text, 1, GREAT_PALACE.into()).map(Some).map_err(|cause| cause + ", or `any`"),
    })
};

pub(super) const ELEVATOR_PAGE: Codec<i8> =
    Codec { parse: |text| if is_nothing(text) { Ok(-1) } else { number(text, -1, 3) }, ..integer::<_, -1, 3>() };

pub(super) const REQUIREMENTS: Codec<Requirements> = Codec {
    show: Some(expression::show),
    schema: Some(|| {
        let need = json!({"$ref": "#/$defs/requirement"});
        json!({"type": "array", "items": {"anyOf": [need, {"type": "array", "items": need}]}})
    }),
    ..codec(FieldType::List(&FieldType::Json), read_requirements, |text| Ok(text.parse()?))
};

pub(super) const LAYOUT_BYTES: Codec<Vec<u8>> = Codec {
    to_json: |bytes| hex::encode_upper(bytes).into(),
    schema: Some(|| hex_schema("4,255")),
    ..codec(FieldType::Text, |value| read_string(value, decode_hex), decode_hex)
};

pub(super) const ENEMY_BYTES: Codec<Vec<u8>> = Codec {
    parse: |text| if is_any_of(text, &["none"]) { Ok(vec![1]) } else { decode_hex(text) },
    schema: Some(|| hex_schema("1,255")),
    ..LAYOUT_BYTES
};

pub(super) const FOUR_BYTES: Codec<[u8; 4]> = Codec {
    to_json: |bytes| hex::encode_upper(bytes).into(),
    schema: Some(|| hex_schema("4")),
    ..codec(FieldType::Text, |value| read_string(value, fixed_hex), fixed_hex)
};

pub(super) const ONE_BYTE: Codec<u8> = Codec {
    to_json: |&byte| hex::encode_upper([byte]).into(),
    schema: Some(|| hex_schema("1")),
    ..codec(FieldType::Text, |value| read_string(value, one_byte), one_byte)
};

pub(super) const fn integer<T: Serialize + TryFrom<i64>, const MIN: i64, const MAX: i64>() -> Codec<T> {
    codec(
        FieldType::Integer { min: MIN, max: MAX },
        |value| read_integer(value, MIN, MAX),
        |text| number(text, MIN, MAX),
    )
}

fn hex_schema(byte_count: &str) -> Value {
    json!({"type": "string", "pattern": format!("^([0-9A-Fa-f]{{2}}){{{byte_count}}}$")})
}

pub(super) fn is_any_of(text: &str, words: &[&str]) -> bool {
    words.iter().any(|word| word.eq_ignore_ascii_case(text.trim()))
}

pub(super) fn is_nothing(text: &str) -> bool {
    is_any_of(text, &["", "none", "null"])
}

fn unless_blank(text: &str) -> Option<String> {
    (!text.trim().is_empty()).then(|| text.into())
}

/// Yes or no, in any of the usual words.
pub(crate) fn flag(text: &str) -> Result<bool, String> {
    Ok(FieldType::Bool.parse(text)? == true)
}

/// A whole number in decimal, or in hexadecimal after `0x`.
pub(crate) fn number<T: TryFrom<i64>>(text: &str, min: i64, max: i64) -> Result<T, String> {
    let parsed = FieldType::INTEGER.parse(text).ok().and_then(|value| value.as_i64());
    let number = parsed.filter(|number| (min..=max).contains(number)).and_then(|number| T::try_from(number).ok());
    number.ok_or_else(|| format!("expected a whole number from {min} to {max}"))
}

/// Hex editors copy bytes with spaces between them, so spaces are ignored.
pub(crate) fn decode_hex(digits: &str) -> Result<Vec<u8>, String> {
    let mut bytes = Vec::with_capacity(digits.len() / 2);
    for run in digits.split_ascii_whitespace() {
        let start = bytes.len();
        bytes.resize(start + run.len() / 2, 0);
        hex::decode_to_slice(run, &mut bytes[start..]).map_err(|_| {
            let stray = run.chars().find(|digit| !digit.is_ascii_hexdigit());
            let cause = stray.map_or("odd number of digits".into(), |stray| format!("`{stray}` is not a hex digit"));
            cause + "; write two digits, 0-9 or A-F, for each byte"
        })?;
    }
    Ok(bytes)
}

fn fixed_hex<const N: usize>(digits: &str) -> Result<[u8; N], String> {
    decode_hex(digits)?.try_into().map_err(|bytes: Vec<u8>| {
        format!("expected {}, found {}; write {} hex digits", words::count(N, "byte"), bytes.len(), 2 * N)
    })
}

fn one_byte(digits: &str) -> Result<u8, String> {
    fixed_hex(digits).map(|[byte]| byte)
}

pub(crate) fn wrong_type(value: &ast::Value<'_>, expected: &str) -> JsonError {
    JsonError { span: json::span(value), message: format!("found {}; write {expected}", json::describe(value)) }
}

fn string<'a>(value: &'a ast::Value<'_>) -> Result<&'a str, JsonError> {
    match value {
        ast::Value::StringLit(literal) => Ok(&literal.value),
        ast::Value::NullKeyword(_) => Ok(""),
        other => Err(wrong_type(other, "text in double quotes")),
    }
}

fn list<'a, 'text>(value: &'a ast::Value<'text>) -> Result<&'a [ast::Value<'text>], JsonError> {
    match value {
        ast::Value::Array(array) => Ok(&array.elements),
        ast::Value::NullKeyword(_) => Ok(&[]),
        other => Err(wrong_type(other, "a list between [ and ]")),
    }
}

fn read_string<T>(value: &ast::Value<'_>, parse: fn(&str) -> Result<T, String>) -> Result<T, JsonError> {
    parse(string(value)?).map_err(|message| JsonError { span: json::span(value), message })
}

fn named<T: FromStr<Err: Into<String>>>(value: &ast::Value<'_>) -> Result<T, JsonError> {
    read_string(value, |name| name.parse().map_err(Into::into))
}

fn read_integer<T: TryFrom<i64>>(value: &ast::Value<'_>, min: i64, max: i64) -> Result<T, JsonError> {
    let digits = value.as_number_lit().ok_or_else(|| wrong_type(value, "a whole number, without quotes"))?.value;
    let message = || format!("found {digits}; write a whole number from {min} to {max}");
    number(digits, min, max).map_err(|_| JsonError { span: json::span(value), message: message() })
}

/// Any number other than 1 to 7 means a regular room, as null does.
fn read_palace(value: &ast::Value<'_>) -> Result<Option<u8>, JsonError> {
    match read_integer::<i64>(value, i64::MIN, i64::MAX) {
        Ok(number) => Ok(u8::try_from(number).ok().filter(|number| (1..=GREAT_PALACE).contains(number))),
        Err(_) if value.as_null_keyword().is_some() => Ok(None),
        Err(_) => {
            Err(wrong_type(value, "7 for the Great Palace, 1 to 6 for one other palace, or null for any of those"))
        }
    }
}

fn read_requirements(value: &ast::Value<'_>) -> Result<Requirements, JsonError> {
    let choice = |value: &ast::Value<'_>| match value {
        ast::Value::Array(all) => all.elements.iter().map(named::<Need>).collect(),
        one => Ok(vec![named(one)?]),
    };
    list(value)?.iter().map(choice).collect::<Result<_, _>>().map(Requirements)
}

/// Parses an expression of names, `and`, `or` and brackets; `nothing`; or the JSON of a record.
impl FromStr for Requirements {
    type Err = InvalidRoomValue;

    fn from_str(text: &str) -> Result<Self, InvalidRoomValue> {
        if !text.trim_start().starts_with('[') {
            return expression::parse(text).map_err(InvalidRoomValue);
        }
        let source = roomwright_core::Source::new("", text);
        let invalid = |_| InvalidRoomValue("invalid JSON; write it like FAIRY or JUMP and DASH".into());
        read_requirements(&json::parse(&source).map_err(invalid)?).map_err(|error| InvalidRoomValue(error.message))
    }
}
