use std::{fmt, path::PathBuf, str::FromStr};

use roomwright_core::{Error, Result, Verb};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::model::Cell;

/// The options of the verbs on minimaps.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct MinimapOptions {
    /// The game's folder or its Data, for its maps and script
    #[schemars(title = "DIR", extend("verbs" = [Verb::Check, Verb::Draw, Verb::List, Verb::Set, Verb::Edit]))]
    pub data: Option<PathBuf>,
    /// What the player has: map,compass (default), one of them, or none
    #[schemars(title = "ITEMS", extend("verbs" = [Verb::Draw], "separator" = ","))]
    pub has: Vec<DungeonItem>,
    /// Where the player has been: all (default), none, or X,Y or FLOOR:X,Y; repeat it, or separate with ;
    #[schemars(title = "ROOMS", extend("verbs" = [Verb::Draw], "separator" = ";"))]
    pub visited: Vec<VisitedRooms>,
    /// The keys that are set: none (default), all, or KEY,KEY; DUNGEON_FLOOR_map selects a variant
    #[schemars(title = "KEYS", extend("verbs" = [Verb::Draw], "separator" = ","))]
    pub keys: Vec<String>,
    /// Show the files as written, with every icon and override labelled
    #[schemars(extend("verbs" = [Verb::Draw]))]
    pub labels: bool,
    /// Draw each floor's .map beside its minimap, with the findings
    #[schemars(extend("verbs" = [Verb::Draw]))]
    pub maps: bool,
    /// Only this dungeon of a folder
    #[schemars(title = "NAME", extend("verbs" = [Verb::Draw, Verb::Convert]))]
    pub dungeon: Option<String>,
    /// Only this file, without its dungeon's other floors
    #[schemars(extend("verbs" = [Verb::Draw, Verb::Convert]))]
    pub alone: bool,
}

/// An item that changes what the minimap shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[allow(missing_docs, reason = "the names say it")]
pub enum DungeonItem {
    Map,
    Compass,
    None,
}

/// One value of [`MinimapOptions::visited`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum VisitedRooms {
    /// Every room.
    All,
    /// No room.
    None,
    /// A floor and a cell. The default floor is that of the file, or 0 for a folder.
    One(Option<u32>, Cell),
}

roomwright_core::text_type!(VisitedRooms, "[FLOOR:]X,Y");

impl FromStr for VisitedRooms {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let floor =
            |text: &str| text.trim().parse().map_err(|_| Error::invalid_value("floor", text, "expected a number"));
        Ok(match text.split_once(':') {
            _ if text.eq_ignore_ascii_case("all") => Self::All,
            _ if text.eq_ignore_ascii_case("none") => Self::None,
            Some((number, cell)) => Self::One(Some(floor(number)?), cell.parse()?),
            None => Self::One(None, text.parse()?),
        })
    }
}

impl fmt::Display for VisitedRooms {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::All => formatter.write_str("all"),
            Self::None => formatter.write_str("none"),
            Self::One(Some(floor), cell) => write!(formatter, "{floor}:{cell}"),
            Self::One(None, cell) => cell.fmt(formatter),
        }
    }
}
