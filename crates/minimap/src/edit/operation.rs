use std::{fmt, str::FromStr};

use roomwright_core::{Error, Result};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::model::{Cell, IconKind, Sides, Tile};

/// An edit of a minimap. The filter selects the floor, except for [`Remove`](Self::Remove).
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "operation", rename_all = "kebab-case")]
#[allow(missing_docs, reason = "each operation's help explains its fields")]
pub enum MinimapOperation {
    /// Open sides (north, or letters such as NE) of a room and of its neighbours
    Open(SidesOfRoom),
    /// Close sides of a room and of its neighbours
    Close(SidesOfRoom),
    /// Add a room that is open to its neighbours on these sides; the grid grows to hold it
    AddRoom {
        cell: Cell,
        #[schemars(extend("rest" = true))]
        sides: Option<Sides>,
    },
    /// Turn a room into filler, remove its icon and overrides, and close the sides that face it
    RemoveRoom { cell: Cell },
    /// Put the arrow under a room, and open that room to the south
    Entrance { cell: Cell },
    /// Place an icon; without a key, use the key of the game's chest or boss in that cell
    PlaceIcon {
        cell: Cell,
        #[schemars(extend("enum" = ["chest", "open-chest", "boss", "nightmare", "1", "2", "3", null]))]
        icon: Option<IconKind>,
        key: Option<String>,
    },
    /// Move an icon to another room
    MoveIcon { from: Cell, to: Cell },
    /// Remove a cell's icon
    RemoveIcon { cell: Cell },
    /// Once KEY is set, open more sides of a cell, or give it another tile
    AddOverride { key: String, cell: Cell, tile: OverrideTile },
    /// Remove the overrides that have a key, a cell, or both
    RemoveOverride {
        first: KeyOrCell,
        #[schemars(title = "KEY|X,Y")]
        second: Option<KeyOrCell>,
    },
    /// Add or drop columns at the right and rows at the bottom
    Resize { width: usize, height: usize },
    /// Move everything by whole cells, adding or dropping columns at the left and rows at the top
    Shift { dx: i32, dy: i32 },
    /// Centre a floor in the panel or, in a folder, each dungeon's floors together
    #[schemars(extend("aliases" = ["center"]))]
    Centre,
    /// Place all floors of the dungeon side by side in the panel
    Arrange,
    /// Add the dungeon's next floor, all filler
    AddFloor { width: usize, height: usize },
    /// Copy a floor to its _alt variant
    AddVariant,
    /// Delete a variant, or a dungeon's last floor with its variant
    RemoveFloor,
    /// Remove the selected rooms, icons, overrides or floors
    Remove,
}

/// The sides to open or close.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub struct SidesOfRoom {
    /// The room.
    pub cell: Cell,
    /// The sides.
    #[schemars(extend("rest" = true))]
    pub sides: Sides,
    /// Whether the neighbours stay as they are.
    #[serde(default)]
    pub one_way: bool,
}

/// Selects overrides. A key has no comma, so it cannot be mistaken for a cell.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(untagged)]
#[schemars(title = "KEY|X,Y")]
pub enum KeyOrCell {
    /// The overrides of this cell.
    Cell(Cell),
    /// The overrides with this key.
    Key(String),
}

/// The tile that an override gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OverrideTile {
    /// The room, with these sides open too. It is written `+NE`.
    MoreSides(Sides),
    /// This tile.
    Whole(Tile),
}

roomwright_core::text_type!(OverrideTile, "+SIDES|SIDES|TILE");

impl FromStr for OverrideTile {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        text.strip_prefix('+').map_or_else(|| text.parse().map(Self::Whole), |more| more.parse().map(Self::MoreSides))
    }
}

impl fmt::Display for OverrideTile {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::MoreSides(sides) => write!(formatter, "+{sides}"),
            Self::Whole(tile) => tile.0.fmt(formatter),
        }
    }
}
