//! Tests on the game's own program. Each needs the ROM that `ROOMWRIGHT_ROM` names.

mod actions;
mod code_changes;
mod plan;
mod rooms;
mod sets;
mod trials;
