//! Every reader as a function of bytes, for the fuzzer and for the quick tests that stand in for it in CI.
//!
//! A reader may refuse its input. It panics if Roomwright does, or if a promise such as "byte for byte" is broken.

mod readers;
mod verbs;

pub use readers::READERS;

/// One kind of input.
pub struct Reader {
    /// Its name for `fuzz/run`.
    pub name: &'static str,
    /// Sound inputs to start from, all of them the project's own.
    pub seeds: fn() -> Vec<Vec<u8>>,
    /// Reads an input and works on the result. Returns whether it was taken.
    pub read: fn(&[u8]) -> bool,
}
