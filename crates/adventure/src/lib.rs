//! JSON text adventures: load, check, prove winnable, play and edit.
//!
//! [`World::open`] reads a game. A [`Session`] plays it a line at a time, [`solve()`] proves whether it can be won,
//! and [`blueprint`] writes one from code. [`State::after`] is the one set of rules behind all of them.
//!
//! ```
//! use roomwright_adventure::{Session, built_in, solve};
//!
//! let world = built_in();
//! let proof = solve(&world, None);
//! let mut session = Session::new(world, 7);
//! for command in &proof.commands {
//!     println!("> {command}\n{}", session.send(command));
//! }
//! assert!(session.is_won());
//! ```

#![warn(clippy::disallowed_methods)]

mod checks;
mod draw;
mod edit;
mod file;
mod format;
mod games;
mod graph;
mod model;
mod parser;
mod play;
mod records;
mod rules;
mod solve;

pub use edit::operations::{AdventureOperation, MapPoint};
pub use file::{blueprint, load::LoadedGame, schema::schemas};
pub use format::{AdventureFormat, AdventureOptions};
pub use games::{BUILT_IN, built_in};
pub use model::{
    Amount, Character, CharacterId, Direction, Door, DoorId, DoorState, Exit, ExitId, FlagId, Game, Inventory,
    InventoryId, Item, ItemId, ItemKind, Label, Link, LinkId, MAX_COORDINATE, Map, MapId, Meters, Objective, Phase,
    PlaceDefinition, PlaceId, PlaceKind, Point, Room, RoomId, RoomSide, Trigger, TriggerCause, TriggerId, World,
};
pub use play::{Session, Storage, require_storable};
pub use records::written::WrittenObject;
pub use rules::{Action, Death, ItemLocation, State, Status, UseTarget};
pub use solve::{
    Reachability,
    proof::{GameProof, GameTrap, GameTrapKind, solve},
    report::{AdventureEvidence, GameReach, GameTrapRoute, GameWin, NamedRoom},
};
