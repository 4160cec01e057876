use std::{fmt::Display, str::FromStr};

use serde::{Deserialize, Serialize};

use crate::{Error, Result};

/// A verb that every format may serve.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[allow(missing_docs, reason = "each is the command of that name")]
pub enum Verb {
    Check,
    Solve,
    Draw,
    List,
    Set,
    Edit,
    Fmt,
    Diff,
    Export,
    Build,
    Convert,
}

impl Display for Verb {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.serialize(formatter)
    }
}

/// An option that one format adds to the shared verbs. The command line makes a flag of it.
#[derive(Debug, Serialize)]
pub struct Setting {
    /// The flag's name, without dashes. Formats may share one if they agree on whether it takes a value.
    pub name: &'static str,
    /// The value's name in help, such as `N`; `None` for a switch.
    pub value: Option<&'static str>,
    /// The verbs that take it.
    pub verbs: &'static [Verb],
    /// One line of help.
    pub help: &'static str,
}

/// The [`Setting`]s given to one call, as name and value pairs. A name may repeat.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Settings(Vec<(String, String)>);

impl Settings {
    /// No settings.
    pub const fn new() -> Self {
        Self(Vec::new())
    }

    /// Adds a value; a switch's is empty.
    pub fn with(mut self, name: &str, value: impl Display) -> Self {
        self.0.push((name.into(), value.to_string()));
        self
    }

    /// The names given.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|(name, _)| name.as_str())
    }

    /// Whether the setting was given.
    pub fn has(&self, name: &str) -> bool {
        self.names().any(|given| given == name)
    }

    /// Each value given for a setting.
    pub fn values(&self, name: &str) -> impl Iterator<Item = &str> {
        self.0.iter().filter(move |(given, _)| given == name).map(|(_, value)| value.as_str())
    }

    /// The last value given for a setting, parsed.
    pub fn get<T: FromStr<Err: Display>>(&self, name: &str) -> Result<Option<T>> {
        self.values(name).last().map(|value| parse(name, value)).transpose()
    }

    /// Every value given for a setting, split at commas and parsed.
    pub fn list<T: FromStr<Err: Display>>(&self, name: &str) -> Result<Vec<T>> {
        let items = self.values(name).flat_map(|value| value.split(',')).map(str::trim);
        items.filter(|item| !item.is_empty()).map(|item| parse(name, item)).collect()
    }
}

fn parse<T: FromStr<Err: Display>>(name: &str, value: &str) -> Result<T> {
    value.parse().map_err(|error| Error::Usage(format!("--{name} {value}: {error}")))
}
