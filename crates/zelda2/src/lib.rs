//! Zelda II Randomizer room pools, and the palaces built from them.
//!
//! Read a [`Pool`](pool::Pool), check it, and give it to a [`Generator`]:
//!
//! ```
//! use roomwright_core::Source;
//! use roomwright_zelda2::{Generator, Options, pool::Pool, rom};
//!
//! let text = "room \"Hall\"\n exits left, right\n floor 0 doorway\n breakable-blocks 30,8 4x3";
//! let mine = Pool::read(Source::new("mine.rooms", text))?;
//! assert_eq!(mine.check()[0].code(), "RequirementsTooWeak");
//!
//! let set = Generator::new(&Pool::built_in(), Options::default())?.generate(1)?;
//! assert!(set.faults().is_empty());
//! assert!(rom::patch_for(&set)?.to_ips().starts_with(b"PATCH"));
//! # Ok::<(), roomwright_core::Error>(())
//! ```
//!
//! The parts, each of which uses only those before it: [`game`] (the game's facts and byte formats), [`pool`] (rooms),
//! [`palace`] (rooms linked into palaces), [`rom`] (palaces written to a ROM), [`randomizer`] (palaces handed to
//! the Randomizer), and the generator.
//!
//! The verbs that all formats share, such as `list`, `set` and `diff`, are those of [`PoolFormat`] and
//! [`PalaceFormat`].

#![warn(clippy::disallowed_methods)]

pub mod game;
mod generate;
pub mod palace;
pub mod pool;
pub mod randomizer;
pub mod rom;
pub mod stats;

pub use generate::{GenerateError, Generator};
pub use palace::{PalaceEvidence, PalaceFormat, PalaceOptions, options, options::Options};
pub use pool::{PoolFormat, PoolOperation, PoolOptions, checks};
