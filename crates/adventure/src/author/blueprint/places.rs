//! Maps, their places, and the links between them.

use schemars::JsonSchema;
use serde::Serialize;

use super::{Item, Position, object::object};
use crate::model::{Direction, Point};

/// A type of place.
#[derive(Clone, Copy, Debug, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[allow(missing_docs, reason = "the names say it")]
pub enum PlaceType {
    Room,
    Wall,
    Opening,
    Door,
}

object! {
    /// A room or a side, or a reference to a preset of one.
    #[schemars(extend("anyOf" = [{"required": ["preset"]}, {"required": ["type", "name"]}]))]
    Place, requires [] {
        /// The preset to use. Beside it, only `coords` and `inventory` are read.
        pub preset: Option<String>,
        /// What it is.
        #[serde(rename = "type")]
        pub kind: Option<PlaceType>,
        /// Its name.
        pub name: Option<String>,
        /// For a room: the name of the inventory that lies in it.
        pub inventory: Option<String>,
        /// For a room: what lies in it, instead of an inventory.
        pub items: Vec<Item>,
    } + door + texts "the keys short, look and, for rooms, death" + {
        /// Where it is; left out in defaults and presets.
        pub coords: Option<Point>,
    }
}

object! {
    /// A map, in `maps/`.
    Map, requires ["name"] {
        /// The name that other files use.
        pub name: String,
        /// Fills every wall that is not listed. Between two rooms it turns into an opening.
        #[serde(rename = "default-side-vertical")]
        pub default_side_vertical: Option<Place>,
        /// Fills every floor and ceiling that is not listed.
        #[serde(rename = "default-side-horizontal")]
        pub default_side_horizontal: Option<Place>,
        /// Fills the outer walls of the map's box.
        #[serde(rename = "default-border")]
        pub default_border: Option<Place>,
        /// Fills the bottom of the box.
        #[serde(rename = "default-ground")]
        pub default_ground: Option<Place>,
        /// Fills the top of the box.
        #[serde(rename = "default-top")]
        pub default_top: Option<Place>,
        /// Fills every cell that is not listed.
        #[serde(rename = "default-room")]
        pub default_room: Option<Place>,
        /// False keeps default walls standing between rooms.
        #[serde(rename = "auto-open")]
        pub auto_open: Option<bool>,
        /// The rooms and sides. Of two at the same coordinates, the last counts.
        #[schemars(extend("items" = {"$ref": "#/$defs/Place", "required": ["coords"]}))]
        pub places: Vec<Place>,
    }
}

object! {
    /// A way between two rooms of any maps.
    Link, requires ["map1", "coords1", "map2", "coords2"] {
        /// 1 for first to second only, -1 for second to first only, 0 for both ways.
        #[schemars(range(min = -1, max = 1))]
        pub dir: i8,
        /// The first room's map.
        pub map1: String,
        /// The first room's coordinates.
        pub coords1: Option<Point>,
        /// The second room's map.
        pub map2: String,
        /// The second room's coordinates.
        pub coords2: Option<Point>,
        /// Its side of the first room; it is on the opposite side of the second. Without one, `enter` takes it.
        pub side: Option<Direction>,
        /// `opening` or `door`. It is a door anyway if it has a door's fields.
        #[serde(rename = "type")]
        pub kind: Option<PlaceType>,
        /// Its name; "passage" or "door" if left out.
        pub name: Option<String>,
    } + door + texts "the key look"
}

impl Place {
    /// A place of any type; a door is closed.
    pub fn new(kind: PlaceType, name: impl Into<String>) -> Self {
        Self {
            kind: Some(kind),
            name: Some(name.into()),
            open: matches!(kind, PlaceType::Door).then_some(false),
            ..Self::default()
        }
    }

    /// A room.
    pub fn room(name: impl Into<String>) -> Self {
        Self::new(PlaceType::Room, name)
    }

    /// A door that needs a key.
    pub fn locked_door(name: impl Into<String>, code: impl Into<String>) -> Self {
        Self { locked: Some(true), code: Some(code.into()), ..Self::new(PlaceType::Door, name) }
    }

    /// The same at a cell or side.
    pub fn at(self, point: Point) -> Self {
        Self { coords: Some(point), ..self }
    }

    /// The same with one more description.
    pub fn described(mut self, key: &str, text: &str) -> Self {
        self.descriptions.push(format!("{key}:{text}"));
        self
    }
}

impl Link {
    /// A link both ways, taken with `enter`.
    pub fn between(first: Position, second: Position) -> Self {
        Self { map1: first.map, coords1: first.coords, map2: second.map, coords2: second.coords, ..Self::default() }
    }
}
