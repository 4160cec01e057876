//! Runs the program of Zelda II in an emulator, so that tests can play what Roomwright writes.
//!
//! The ROM is the user's own, and is named by the environment variable `ROOMWRIGHT_ROM`.

mod console;
mod cpu_only;
mod game;
pub mod ram;
mod rom_file;
#[cfg(feature = "tetanes")]
mod tetanes;

pub use console::{Console, buttons};
pub use cpu_only::CpuOnly;
pub use game::{Entry, Game, Link, Sprite};
pub use rom_file::{original_rom, patched_rom};
#[cfg(feature = "tetanes")]
pub use tetanes::Tetanes;
