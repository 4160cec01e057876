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

pub use draw::player_map::{MapExit, MapRoom, PlayerMap};
pub use edit::operations::{AdventureOperation, MapPoint};
pub use file::{blueprint, load::LoadedGame, schema::schemas};
pub use format::{AdventureFormat, AdventureOptions};
pub use games::{BUILT_IN, built_in};
pub use model::{
    Amount, Character, CharacterId, Condition, ConditionId, ConditionalText, Container, Counter, CounterId, Direction,
    Door, DoorId, DoorState, Effect, EffectId, Ending, EndingId, Exit, ExitId, FlagId, Game, Hideable, Inventory,
    InventoryId, Item, ItemId, ItemKind, Label, Light, Link, LinkId, MAX_COORDINATE, Map, MapId, Meters, Objective,
    Phase, PlaceDefinition, PlaceId, PlaceKind, PlaceRules, Point, Room, RoomId, RoomSide, Test, Trigger, TriggerCause,
    TriggerId, TriggerVerb, UseTarget, VerbId, Whereabouts, World,
};
pub use play::{Session, Storage, require_storable};
pub use records::written::WrittenObject;
pub use rules::{Action, Death, ItemLocation, State, Status, TestStep};
pub use solve::{
    Reachability,
    proof::{GameEnding, GameFullScore, GameProof, GameRoute, GameTrap, GameTrapKind, solve},
    report::{AdventureEvidence, GameReach, GameTrapRoute, GameWin, NamedRoom},
};
