//! Draws a game: as pictures, or as text for a terminal.

mod grid;
pub(crate) mod picture;
pub(crate) mod player_map;
mod route;
pub(crate) mod text;
