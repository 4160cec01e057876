//! The tests of this crate, as one program.

mod filters;
mod proofs;
mod reports;
mod sources;
