//! The tests of this crate, as one program.

mod built_in;
mod checks;
mod edit;
mod import;
mod draw;
mod locks;
mod mirror;
mod pool;
mod pool_support;
mod rom;
mod text;
