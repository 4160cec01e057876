//! Conditions and assignments as they are typed, before a table gives their values a type.

use std::{cmp::Ordering, fmt, str::FromStr};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::error::{Error, Refusal, Result};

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

impl Comparison {
    /// Whether it holds for a left side that stands in this order to the right side.
    pub fn accepts(self, order: Ordering) -> bool {
        match self {
            Self::Equal | Self::Contains => order.is_eq(),
            Self::NotEqual => order.is_ne(),
            Self::Less => order.is_lt(),
            Self::AtMost => order.is_le(),
            Self::Greater => order.is_gt(),
            Self::AtLeast => order.is_ge(),
        }
    }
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

/// A test of one field, such as `author=Kim` or `pages<4`.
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
            Error::usage(format!("invalid condition `{text}`; write FIELD=VALUE, or use != < <= > >= or ~ (contains)"))
        })?;
        Ok(Self { field: field.trim().into(), comparison, value: value.into() })
    }
}

impl fmt::Display for Condition {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sign = SIGNS.iter().find(|(_, comparison)| *comparison == self.comparison).map_or("", |(sign, _)| sign);
        write!(formatter, "{}{sign}{}", self.field, self.value)
    }
}

crate::text_type!(Condition, "FIELD=VALUE");

/// Which records a verb is about.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Filter {
    /// The table. Without one, it is the format's first table that the conditions fit.
    pub table: Option<String>,
    /// Conditions that must all hold.
    #[serde(rename = "where")]
    pub conditions: Vec<Condition>,
}

impl Filter {
    /// Parses one condition from each text.
    pub fn parse<T: AsRef<str>>(conditions: impl IntoIterator<Item = T>) -> Result<Self> {
        let conditions = conditions.into_iter().map(|text| text.as_ref().parse()).collect::<Result<_>>()?;
        Ok(Self { table: None, conditions })
    }

    /// Names the table.
    pub fn in_table(self, table: &str) -> Self {
        Self { table: Some(table.into()), ..self }
    }

    /// The error for an edit whose conditions select nothing.
    pub fn nothing_selected(&self, noun: &str) -> Error {
        let conditions = self.conditions.iter().map(Condition::to_string).collect();
        Refusal::NothingSelected { noun: noun.into(), conditions }.into()
    }
}

/// One `FIELD=VALUE` of `set`. For a list, `FIELD+=VALUE` adds items and `FIELD-=VALUE` removes them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Assignment {
    /// The field's name, with the `+` or `-` if there is one.
    pub field: String,
    /// Its new value, as typed.
    pub value: String,
}

impl Assignment {
    /// Sets a field to a value as it would be typed.
    pub fn new(field: impl Into<String>, value: impl fmt::Display) -> Self {
        Self { field: field.into(), value: value.to_string() }
    }

    /// The field's name alone.
    pub fn field_name(&self) -> &str {
        self.field.strip_suffix(['+', '-']).unwrap_or(&self.field).trim_end()
    }
}

impl FromStr for Assignment {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let invalid = || Error::usage(format!("invalid assignment `{text}`; write FIELD=VALUE"));
        text.split_once('=').map(|(field, value)| Self::new(field.trim(), value)).ok_or_else(invalid)
    }
}

impl fmt::Display for Assignment {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}={}", self.field, self.value)
    }
}

crate::text_type!(Assignment, "FIELD=VALUE");
