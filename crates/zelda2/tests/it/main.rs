//! The tests of this crate, as one program.

mod built_in;
mod checks;
mod draw;
mod edit;
mod import;
mod locks;
mod mirror;
mod pool;
mod pool_support;
mod rom;
mod text;
