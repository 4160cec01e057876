//! What a room holds, and where in it the player can go.

mod locks;

pub use locks::Locks;
