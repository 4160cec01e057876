//! Playing: a session, its narration, hints and saved games.

mod hint;
mod narrate;
mod progress;
mod save;
mod session;

pub use save::{Storage, require_storable};
pub use session::Session;
