use std::fmt;

use serde::Serialize;

/// What a room is for in a palace: the first of these whose flag is set.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum RoomRole {
    /// Where the player comes in.
    Entrance,
    /// It holds the palace's item.
    Item,
    /// It holds the palace's last boss.
    Boss,
    /// It holds Thunderbird.
    Thunderbird,
    /// Any other.
    Normal,
}

impl fmt::Display for RoomRole {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(formatter)
    }
}
