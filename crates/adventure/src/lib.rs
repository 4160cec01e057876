//! JSON text adventures: load, check, prove winnable, play and author.
//!
//! [`World::load`] reads a game. A [`Session`] plays it a line at a time, [`solve()`] proves whether it can be won,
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

mod atlas;
mod author;
mod check;
mod format;
mod games;
mod load;
mod model;
mod play;
mod rules;
mod solve;

pub use author::{blueprint, schema::schemas};
pub use check::check;
pub use games::{BUILT_IN, built_in};
pub use model::{
    Amount, Character, CharacterId, Cue, Direction, Door, DoorId, DoorState, Exit, ExitId, FlagId, Game, Inventory,
    InventoryId, Item, ItemId, ItemKind, Label, Link, LinkId, MAX_COORDINATE, Map, MapId, Meters, Objective, Phase,
    Place, PlaceId, PlaceKind, Point, Room, RoomId, Side, Trigger, TriggerId, World,
};
pub use play::{Session, Storage, require_storable};
use roomwright_core::Format;
pub use rules::{Action, Death, Location, State, Status, Target};
pub use solve::{Proof, Survey, Trap, solve};

/// The formats of this crate, for the shared verbs.
pub static FORMATS: &[&dyn Format] = &[&format::Adventure];
