use std::borrow::Cow;

use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::words;

/// What a field holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FieldType {
    /// Typed as `yes`, `no`, `true`, `false`, `on`, `off`, `1` or `0`.
    Bool,
    /// A whole number, typed in decimal or in hexadecimal with `0x`.
    Integer {
        /// The lowest value that can be set.
        min: i64,
        /// The highest value that can be set.
        max: i64,
    },
    /// A finite number.
    Number,
    /// Any text.
    Text,
    /// One of these names, typed in any letter case.
    Choice(&'static [&'static str]),
    /// Items with commas between them, or a JSON list.
    List(&'static FieldType),
    /// Any JSON value. Text that is not valid JSON is taken as a string.
    Json,
}

impl FieldType {
    /// Any whole number.
    pub const INTEGER: Self = Self::Integer { min: i64::MIN, max: i64::MAX };
    /// A list of texts.
    pub const TEXTS: Self = Self::List(&Self::Text);

    /// The value of some typed text. The error says what was expected.
    pub fn parse(self, text: &str) -> Result<Value, String> {
        let word = text.trim();
        let is_any_of = |words: [&str; 4]| words.iter().any(|known| known.eq_ignore_ascii_case(word));
        match self {
            Self::Bool if is_any_of(["yes", "true", "on", "1"]) => Ok(true.into()),
            Self::Bool if is_any_of(["no", "false", "off", "0"]) => Ok(false.into()),
            Self::Bool => Err("expected yes or no".into()),
            Self::Integer { .. } => {
                parse_integer(word).map(Value::from).ok_or_else(|| "expected a whole number".into())
            }
            Self::Number => parse_integer(word)
                .map(Value::from)
                .or_else(|| word.parse().ok().and_then(serde_json::Number::from_f64).map(Value::from))
                .ok_or_else(|| "expected a number".into()),
            Self::Text => Ok(text.into()),
            Self::Choice(names) => parse_choice(names, word),
            Self::List(item) if word.starts_with('[') => {
                let items: Vec<Value> = serde_json::from_str(word)
                    .map_err(|_| "expected items with commas between them, or a JSON list")?;
                let parse = |value: &Value| item.parse(&value.as_str().map_or_else(|| value.to_string(), String::from));
                items.iter().map(parse).collect()
            }
            Self::List(item) => {
                word.split(',').map(str::trim).filter(|text| !text.is_empty()).map(|text| item.parse(text)).collect()
            }
            Self::Json => Ok(serde_json::from_str(word).unwrap_or_else(|_| text.into())),
        }
    }

    /// Refuses a number that cannot be stored. A condition may compare with such a number, so parsing accepts it.
    pub fn check_range(self, value: Value) -> Result<Value, String> {
        match (self, value) {
            (Self::Integer { min, max }, value)
                if value.as_i64().is_some_and(|number| number < min || number > max) =>
            {
                let upper_limit = if max == i64::MAX { "or more".into() } else { format!("to {max}") };
                Err(format!("expected a whole number from {min} {upper_limit}"))
            }
            (Self::List(item), Value::Array(items)) => items.into_iter().map(|value| item.check_range(value)).collect(),
            (_, value) => Ok(value),
        }
    }

    /// The JSON Schema of its values.
    pub fn json_schema(self) -> Value {
        match self {
            Self::Bool => json!({ "type": "boolean" }),
            Self::Integer { min, max } => {
                let mut schema = json!({ "type": "integer" });
                for (key, limit) in [("minimum", min), ("maximum", max)] {
                    if ![i64::MIN, i64::MAX].contains(&limit) {
                        schema[key] = limit.into();
                    }
                }
                schema
            }
            Self::Number => json!({ "type": "number" }),
            Self::Text => json!({ "type": "string" }),
            Self::Choice(names) => json!({ "enum": names }),
            Self::List(item) => json!({ "type": "array", "items": item.json_schema() }),
            Self::Json => json!({}),
        }
    }
}

fn parse_integer(text: &str) -> Option<i64> {
    match text.split_once(['x', 'X']) {
        Some(("0", digits)) => i64::from_str_radix(digits, 16).ok(),
        Some(("-0", digits)) => i64::from_str_radix(digits, 16).ok()?.checked_neg(),
        _ => text.parse().ok(),
    }
}

pub(crate) fn parse_choice(names: &[&str], text: &str) -> Result<Value, String> {
    let name = names.iter().find(|name| is_same_name(name, text.trim()));
    name.map(|&name| name.into()).ok_or_else(|| words::suggest(text, names.iter().copied()))
}

/// Whether two names differ only in letter case, hyphens and underscores, as `hasItem` and `has-item` do.
pub fn is_same_name(one: &str, other: &str) -> bool {
    fn letters(name: &str) -> impl Iterator<Item = u8> {
        name.bytes().filter(|byte| !matches!(byte, b'-' | b'_')).map(|byte| byte.to_ascii_lowercase())
    }
    letters(one).eq(letters(other))
}

/// A field's new value as the Rust type that stores it.
pub fn from_value<T: DeserializeOwned>(value: &Value) -> Result<T, String> {
    T::deserialize(value).map_err(|cause| cause.to_string())
}

/// Parses a notation that [`FieldType::parse`] does not know. The error says what was expected.
type Parser = fn(&str) -> Result<Value, String>;

/// One field of a table. This one declaration puts it in conditions, `list`, `set`, `diff` and the schema.
#[derive(Clone, Debug)]
pub struct Field<Accessor> {
    /// Its name.
    pub name: Cow<'static, str>,
    /// What it holds.
    pub value_type: FieldType,
    /// One line of help.
    pub help: &'static str,
    /// How its table reads and writes it: functions, a key or a bit mask, as the table likes.
    pub accessor: Accessor,
    /// Other names that it accepts.
    pub aliases: &'static [&'static str],
    /// Whether `set` may change it.
    pub is_writable: bool,
    /// Whether it may be null.
    pub is_optional: bool,
    /// Whether it is part of the stable key, which tells a record from all others in its table.
    pub is_key: bool,
    /// Whether a terminal shows it by default.
    pub is_column: bool,
    /// Whether rows have it. If not, only conditions and `set` know it.
    pub is_listed: bool,
    /// Whether `diff` compares it.
    pub is_compared: bool,
    parser: Option<Parser>,
}

impl<Accessor> Field<Accessor> {
    /// A read-only field that is listed and compared.
    pub fn new(
        name: impl Into<Cow<'static, str>>,
        value_type: FieldType,
        help: &'static str,
        accessor: Accessor,
    ) -> Self {
        Self {
            name: name.into(),
            value_type,
            help,
            accessor,
            aliases: &[],
            is_writable: false,
            is_optional: false,
            is_key: false,
            is_column: false,
            is_listed: true,
            is_compared: true,
            parser: None,
        }
    }

    /// Gives it other names.
    pub fn aliases(self, aliases: &'static [&'static str]) -> Self {
        Self { aliases, ..self }
    }

    /// Lets `set` change it.
    pub fn writable(self) -> Self {
        Self { is_writable: true, ..self }
    }

    /// Lets it be null. Empty text sets it to null, and so do `none` and `null` unless it holds text.
    pub fn optional(self) -> Self {
        Self { is_optional: true, ..self }
    }

    /// Makes it part of the stable key.
    pub fn key(self) -> Self {
        Self { is_key: true, ..self }
    }

    /// Shows it on a terminal by default.
    pub fn column(self) -> Self {
        Self { is_column: true, ..self }
    }

    /// Leaves it out of rows, and so out of `diff`.
    pub fn unlisted(self) -> Self {
        Self { is_listed: false, is_compared: false, ..self }
    }

    /// Leaves it out of `diff`, because it follows from other fields or only says where the record is stored.
    pub fn uncompared(self) -> Self {
        Self { is_compared: false, ..self }
    }

    /// Gives it a notation of its own. The parser returns the value exactly as the table would list it.
    pub fn parsed_by(self, parser: Parser) -> Self {
        Self { parser: Some(parser), ..self }
    }

    /// The same field with another accessor, for a second table.
    pub fn map<Other>(self, convert: impl FnOnce(Accessor) -> Other) -> Field<Other> {
        let Self { name, value_type, help, accessor, aliases, parser, .. } = self;
        let Self { is_writable, is_optional, is_key, is_column, is_listed, is_compared, .. } = self;
        let field = Field::new(name, value_type, help, convert(accessor));
        Field { aliases, parser, is_writable, is_optional, is_key, is_column, is_listed, is_compared, ..field }
    }

    /// Whether a typed name means this field.
    pub fn is_named(&self, name: &str) -> bool {
        is_same_name(&self.name, name) || self.aliases.iter().any(|alias| is_same_name(alias, name))
    }

    /// The value of some typed text. The error says what was expected.
    pub fn parse(&self, text: &str) -> Result<Value, String> {
        self.parser.map_or_else(|| self.value_type.parse(text), |parser| parser(text))
    }

    /// Its JSON Schema, with its help.
    pub fn json_schema(&self) -> Value {
        let mut schema = self.value_type.json_schema();
        if self.is_optional {
            schema = json!({ "anyOf": [schema, { "type": "null" }] });
        }
        schema["description"] = self.help.into();
        if !self.is_writable {
            schema["readOnly"] = true.into();
        }
        schema
    }
}

/// Whether typed text is a word for "no value".
pub(super) fn is_null_word(text: &str) -> bool {
    ["", "none", "null"].iter().any(|word| word.eq_ignore_ascii_case(text.trim()))
}
