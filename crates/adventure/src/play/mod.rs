//! Playing: the command parser, the narration, and the session around them.

mod controls;
mod files;
mod hint;
mod narrate;
mod nouns;
mod parser;
mod phrase;
mod progress;
mod questions;
mod save;
mod session;
mod tokens;
mod turns;
mod verbs;
mod vocabulary;

pub(crate) use narrate::capitalised;
pub(crate) use phrase::commands_for;
pub use save::{Storage, require_storable};
pub use session::Session;
pub(crate) use vocabulary::Vocabulary;

/// The verb for using up an item that gives this.
fn consuming(gain: crate::Meters) -> &'static str {
    match gain {
        _ if gain.health.is_positive() => "heal with",
        _ if gain.water > gain.food => "drink",
        _ => "eat",
    }
}
