//! The tests of this crate, as one program.

mod checks;
mod locks;
mod mirror;
mod pool_support;
mod rom;
mod text;
