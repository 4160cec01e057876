use std::{fmt, str::FromStr};

use roomwright_core::{Error, Result};

use super::parse_integer;

/// Which picture an icon shows, by the game's number for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct IconKind(pub i32);

impl IconKind {
    /// A closed chest.
    pub const CHEST: Self = Self(1);
    /// An open chest, which the game's own files never use.
    pub const OPEN_CHEST: Self = Self(2);
    /// The nightmare.
    pub const BOSS: Self = Self(3);
    /// Of two names, the first is printed.
    const NAMES: [(&str, Self); 4] =
        [("chest", Self::CHEST), ("open-chest", Self::OPEN_CHEST), ("boss", Self::BOSS), ("nightmare", Self::BOSS)];

    /// Whether the game has a picture for it.
    pub fn is_known(self) -> bool {
        (1..=3).contains(&self.0)
    }

    /// Whether the text means "no icon".
    pub(crate) fn is_none(text: &str) -> bool {
        ["", "0", "none"].iter().any(|word| word.eq_ignore_ascii_case(text.trim()))
    }

    /// Parses a name or any number.
    pub(crate) fn read(text: &str) -> Option<Self> {
        let named = Self::NAMES.iter().find(|(name, _)| name.eq_ignore_ascii_case(text.trim()));
        named.map(|&(_, kind)| kind).or_else(|| parse_integer(text).map(Self))
    }
}

/// The name, or the number of an unknown icon.
impl fmt::Display for IconKind {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match Self::NAMES.iter().find(|(_, kind)| kind == self) {
            Some((name, _)) => formatter.write_str(name),
            None => write!(formatter, "{}", self.0),
        }
    }
}

roomwright_core::text_type!(IconKind, "chest|boss");

impl FromStr for IconKind {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::read(text)
            .filter(|kind| kind.is_known())
            .ok_or_else(|| Error::invalid_value("icon", text, "expected chest, open-chest or boss"))
    }
}

/// A picture that the compass shows in a cell until its key is set.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Icon {
    /// Which picture.
    pub kind: IconKind,
    /// The key in the saved game that hides the icon.
    pub key: String,
}

impl Icon {
    /// A closed chest.
    pub fn chest(key: impl Into<String>) -> Self {
        Self { kind: IconKind::CHEST, key: key.into() }
    }

    /// The nightmare.
    pub fn boss(key: impl Into<String>) -> Self {
        Self { kind: IconKind::BOSS, key: key.into() }
    }

    /// Whether a key can be written in an icon field and matched by the game.
    pub(crate) fn is_valid_key(key: &str) -> bool {
        is_plain_key(key) && !key.contains('.')
    }

    /// The icon's field in the file.
    pub(crate) fn field(&self) -> String {
        format!("{}.{}", self.kind.0, self.key)
    }
}

/// In words: "chest `cave_key`".
impl fmt::Display for Icon {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} `{}`", self.kind, self.key)
    }
}

pub(super) fn is_plain_key(key: &str) -> bool {
    !key.is_empty() && key.trim() == key && !key.contains(|letter: char| letter == ',' || letter.is_control())
}

/// What an icon field holds.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum IconField {
    #[default]
    None,
    Icon(Icon),
    /// Text that the game silently ignores.
    Unread(String),
}

impl IconField {
    /// Reads a field as the game does; `None` means that the game crashes.
    pub fn read(field: &str) -> Option<Self> {
        Some(match field.split_once('.') {
            Some((kind, key)) if !key.contains('.') => {
                Self::Icon(Icon { kind: IconKind(parse_integer(kind)?), key: key.into() })
            }
            None if field == "0"
                || field.trim().is_empty()
                || parse_integer(field).is_some_and(|number| number <= 0) =>
            {
                Self::None
            }
            _ => Self::Unread(field.into()),
        })
    }

    pub fn field(&self) -> std::borrow::Cow<'_, str> {
        match self {
            Self::None => "0".into(),
            Self::Icon(icon) => icon.field().into(),
            Self::Unread(text) => text.into(),
        }
    }
}

impl fmt::Display for IconField {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::None => formatter.write_str("none"),
            Self::Icon(icon) => icon.fmt(formatter),
            Self::Unread(text) => write!(formatter, "unread text `{text}`"),
        }
    }
}
