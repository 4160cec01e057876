//! The operations of `edit`, as types.

use std::{fmt, str::FromStr};

use roomwright_core::{Assignment, text_type};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::model::{Layer, Tag, ValueError};

/// An edit of the selected entries.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "operation", rename_all = "kebab-case")]
#[allow(missing_docs, reason = "each operation's help describes its fields")]
pub enum StageOperation {
    /// Add an object, with an unused serial and no view-clip group, or an entry such as SCEN
    Add {
        #[schemars(title = "ACTOR|SECTION")]
        what: String,
        #[serde(flatten)]
        to: EntryDestination,
        #[serde(default)]
        fields: Vec<Assignment>,
    },
    /// Add a changed copy of each selected entry
    Copy {
        #[serde(flatten)]
        to: EntryDestination,
        #[serde(default)]
        fields: Vec<Assignment>,
    },
    /// Move the selected objects to another layer or room; a number alone is the layer
    Move(EntryDestination),
    /// Move the selected entries by an offset
    Shift { dx: f32, dy: f32, dz: f32 },
    /// Remove the selected entries
    #[schemars(extend("aliases" = ["delete"]))]
    Remove,
}

/// Where an operation puts entries. A part that is not given stays as it was.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct EntryDestination {
    /// The layer, or the root.
    #[schemars(extend("keyword" = true))]
    pub layer: Option<Layer>,
    /// The stage.
    #[schemars(extend("keyword" = true))]
    pub stage: Option<String>,
    /// The room.
    #[schemars(extend("keyword" = true))]
    pub room: Option<StageRoom>,
    /// The section.
    #[schemars(extend("keyword" = true))]
    pub section: Option<Tag>,
}

/// A room's number, or `None` for the stage file, which is written `none`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StageRoom(pub Option<u8>);

impl FromStr for StageRoom {
    type Err = ValueError;

    fn from_str(text: &str) -> Result<Self, ValueError> {
        let invalid = |_| format!("invalid room `{text}`: expected a number, or `none` for the stage file");
        Ok(Self(if text.parse() == Ok(Layer::Root) { None } else { Some(text.trim().parse().map_err(invalid)?) }))
    }
}

impl fmt::Display for StageRoom {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0.map_or("none".into(), |room| room.to_string()))
    }
}

text_type!(StageRoom, "N");
