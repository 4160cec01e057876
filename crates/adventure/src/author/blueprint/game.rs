//! `game.json` and the phases.

use schemars::JsonSchema;
use serde::Serialize;

use super::object::object;
use crate::{author::schema::Prose, model::Point};

object! {
    /// A room, by its map and coordinates.
    Position, requires ["map", "coords"] {
        /// The map's name.
        pub map: String,
        /// The room's coordinates.
        pub coords: Option<Point>,
    }
}

object! {
    /// A room to be in, with items carried or lying there.
    Goal, requires ["map", "coords"] {
        /// The map's name.
        pub map: String,
        /// The room's coordinates.
        pub coords: Option<Point>,
        /// The items' names. Give a name twice for two copies.
        pub items: Vec<String>,
    }
}

object! {
    /// `game.json`: where a game starts, and how it is won.
    Game, requires [] {
        /// Shown first, and kept in saved games.
        pub title: Option<String>,
        /// Shown at the start.
        #[schemars(with = "Prose")]
        pub intro: Option<String>,
        /// Shown on winning.
        #[schemars(with = "Prose")]
        pub ending: Option<String>,
        /// Where play starts, if there are no phases.
        pub player_start: Option<Position>,
        /// The names of the phases, in playing order. Ending the last wins.
        pub phases: Vec<String>,
        /// What wins.
        pub goal: Option<Goal>,
        /// The most that the player can carry, in kilograms; 100 if left out.
        pub carry_limit: Option<f64>,
        /// What each move or wait takes from the food meter, which holds 1.
        pub hunger_rate: Option<f64>,
        /// What each move or wait takes from the water meter, which holds 1.
        pub thirst_rate: Option<f64>,
        /// The player's health at the start, up to 1.
        pub health: Option<f64>,
        /// The player's food meter at the start, up to 1.
        pub food: Option<f64>,
        /// The player's water meter at the start, up to 1.
        pub water: Option<f64>,
    }
}

object! {
    /// A chapter of a game, in `phases/`.
    Phase, requires ["name", "checkpoint"] {
        /// The name that `game.json` lists.
        pub name: String,
        /// The maps that it uses.
        pub maps: Vec<String>,
        /// Where it starts and restarts.
        pub checkpoint: Position,
        /// What ends it.
        pub endpoint: Option<Goal>,
        /// Shown at its start.
        #[schemars(with = "Prose")]
        pub intro: Option<String>,
        /// Shown at its end.
        #[schemars(with = "Prose")]
        pub ending: Option<String>,
    }
}

impl Position {
    /// A room of a map.
    pub fn new(map: impl Into<String>, cell: Point) -> Self {
        Self { map: map.into(), coords: Some(cell) }
    }
}

impl Goal {
    /// A room of a map, with no items asked for.
    pub fn new(map: impl Into<String>, cell: Point) -> Self {
        Self { map: map.into(), coords: Some(cell), items: Vec::new() }
    }
}
