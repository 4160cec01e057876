use std::{fmt, str::FromStr};

use roomwright_core::words;
use serde::{Deserialize, Serialize};

use crate::game::InvalidRoomValue;

/// The group that a room belongs to. Players turn rooms on and off by group.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, schemars::JsonSchema,
)]
#[serde(rename_all = "UPPERCASE", try_from = "String")]
#[schemars(!try_from)]
pub enum Group {
    /// The original game's rooms.
    #[default]
    Vanilla,
    /// Community rooms since version 4.0 of the Randomizer.
    V4_0,
    /// Community rooms since version 5.0.
    V5_0,
    /// Bare dead ends, which are used when nothing else fits, and may repeat.
    Stubs,
}

impl Group {
    const ALL: [Self; 4] = [Self::Vanilla, Self::V4_0, Self::V5_0, Self::Stubs];
    pub(crate) const NAMES: [&str; 4] = ["VANILLA", "V4_0", "V5_0", "STUBS"];
}

impl FromStr for Group {
    type Err = InvalidRoomValue;

    fn from_str(name: &str) -> Result<Self, InvalidRoomValue> {
        // Older pools call the newest group V4_4.
        let mut known = Self::NAMES.into_iter().zip(Self::ALL).chain([("V4_4", Self::V5_0)]);
        let found = known.find(|(known, _)| known.eq_ignore_ascii_case(name.trim()));
        let unknown = || InvalidRoomValue(format!("unknown group `{name}`; use {}", words::list(Self::NAMES, "or")));
        found.map(|(_, group)| group).ok_or_else(unknown)
    }
}

impl TryFrom<String> for Group {
    type Error = InvalidRoomValue;

    fn try_from(name: String) -> Result<Self, InvalidRoomValue> {
        name.parse()
    }
}

impl fmt::Display for Group {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(formatter)
    }
}
