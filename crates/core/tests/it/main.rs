//! The tests of this crate, as one program.

mod arguments;
mod drawings;
mod proofs;
mod records;
mod reports;
mod sources;
