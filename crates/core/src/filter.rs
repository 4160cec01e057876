use std::{borrow::Borrow, cmp::Ordering, str::FromStr};

use serde_json::Value;

use crate::{Error, Result, Row, words};

/// How a [`Condition`] compares.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Comparison {
    /// `=`
    Equal,
    /// `!=`
    NotEqual,
    /// `<`
    Less,
    /// `<=`
    AtMost,
    /// `>`
    Greater,
    /// `>=`
    AtLeast,
    /// `~`, for part of a text
    Contains,
}

/// Longer signs come first, so that `<=` is not read as `<`.
const SIGNS: [(&str, Comparison); 7] = [
    ("!=", Comparison::NotEqual),
    ("<=", Comparison::AtMost),
    (">=", Comparison::AtLeast),
    ("=", Comparison::Equal),
    ("<", Comparison::Less),
    (">", Comparison::Greater),
    ("~", Comparison::Contains),
];

/// One `--where`, such as `author=Kim` or `pages<4`.
#[derive(Clone, Debug, PartialEq)]
pub struct Condition {
    /// The field's name.
    pub field: String,
    /// The sign.
    pub comparison: Comparison,
    /// What follows the sign.
    pub value: String,
}

impl FromStr for Condition {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (field, rest) = text.split_at(text.find(['!', '<', '>', '=', '~']).unwrap_or(text.len()));
        let parsed = SIGNS.iter().find_map(|&(sign, comparison)| Some((comparison, rest.strip_prefix(sign)?)));
        let (comparison, value) = parsed.filter(|_| !field.trim().is_empty()).ok_or_else(|| {
            Error::Usage(format!("`{text}` is no condition; write FIELD=VALUE, or use != < <= > >= or ~ (contains)"))
        })?;
        Ok(Self { field: field.trim().into(), comparison, value: value.into() })
    }
}

impl std::fmt::Display for Condition {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let sign = SIGNS.iter().find(|(_, comparison)| *comparison == self.comparison).map_or("", |(sign, _)| sign);
        write!(formatter, "{}{sign}{}", self.field, self.value)
    }
}

impl Condition {
    /// Whether a field's value meets it. Text compares whatever its letter case, numbers may be written in
    /// hexadecimal with `0x`, and a list is met by any of its items, or as a whole when written `1,2`.
    pub fn holds(&self, value: &Value) -> bool {
        if self.comparison == Comparison::NotEqual {
            !self.holds_as(Comparison::Equal, value)
        } else {
            self.holds_as(self.comparison, value)
        }
    }

    fn holds_as(&self, comparison: Comparison, value: &Value) -> bool {
        let wanted = self.value.trim();
        let text = || crate::table::cell_text(value).to_lowercase();
        let order = match value {
            Value::Array(items) if items.iter().any(|item| self.holds_as(comparison, item)) => return true,
            _ if comparison == Comparison::Contains => return text().contains(&wanted.to_lowercase()),
            Value::Number(number) => number.as_f64().zip(parse_number(wanted)).and_then(|(a, b)| a.partial_cmp(&b)),
            Value::Null => (wanted.is_empty() || wanted.eq_ignore_ascii_case("null")).then_some(Ordering::Equal),
            Value::Array(_) => (text() == wanted.to_lowercase().replace(", ", ",")).then_some(Ordering::Equal),
            _ => Some(text().trim().cmp(&wanted.to_lowercase())),
        };
        order.is_some_and(|order| match comparison {
            Comparison::Less => order.is_lt(),
            Comparison::AtMost => order.is_le(),
            Comparison::Greater => order.is_gt(),
            Comparison::AtLeast => order.is_ge(),
            _ => order.is_eq(),
        })
    }
}

fn parse_number(text: &str) -> Option<f64> {
    match text.strip_prefix("0x").or_else(|| text.strip_prefix("0X")) {
        Some(digits) => u64::from_str_radix(digits, 16).ok().map(|number| number as f64),
        None => text.parse().ok(),
    }
}

/// Conditions that must all hold.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Filter(pub Vec<Condition>);

impl Filter {
    /// Parses one condition from each text.
    pub fn parse<T: AsRef<str>>(conditions: impl IntoIterator<Item = T>) -> Result<Self> {
        conditions.into_iter().map(|text| text.as_ref().parse()).collect::<Result<_>>().map(Self)
    }

    /// Refuses a field that is not among `known`, since a misspelt one would select nothing in silence.
    pub fn require_fields<'a>(&self, known: impl IntoIterator<Item = &'a str> + Clone) -> Result<()> {
        let is_known = |field: &str| known.clone().into_iter().any(|name| name.eq_ignore_ascii_case(field));
        match self.0.iter().find(|condition| !is_known(&condition.field)) {
            Some(Condition { field, .. }) => {
                Err(Error::Usage(format!("there is no field `{field}`; {}", words::suggest(field, known))))
            }
            None => Ok(()),
        }
    }

    /// Whether a thing passes, given a way to look its fields up. A field that it lacks counts as null.
    pub fn accepts<V: Borrow<Value>>(&self, lookup: impl Fn(&str) -> Option<V>) -> bool {
        self.0
            .iter()
            .all(|condition| condition.holds(lookup(&condition.field).as_ref().map_or(&Value::Null, V::borrow)))
    }

    /// Whether a row passes.
    pub fn accepts_row(&self, row: &Row) -> bool {
        self.accepts(|field| row.iter().find(|(name, _)| name.eq_ignore_ascii_case(field)).map(|(_, value)| value))
    }

    /// The error for an edit whose conditions select nothing.
    pub fn nothing_selected(&self, noun: &str) -> Error {
        Error::Refused(match self.0.as_slice() {
            [] => format!("there is no {noun} to change"),
            conditions => format!("no {noun} has {}; `list` shows what there is", words::list(conditions, "and")),
        })
    }
}

/// One `FIELD=VALUE` of `set`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Assignment {
    /// The field's name.
    pub field: String,
    /// Its new value, as typed.
    pub value: String,
}

impl FromStr for Assignment {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (field, value) =
            text.split_once('=').ok_or_else(|| Error::Usage(format!("`{text}` is not FIELD=VALUE")))?;
        Ok(Self { field: field.trim().into(), value: value.into() })
    }
}
