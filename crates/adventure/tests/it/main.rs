//! Adventures, through the crate's public interface.

mod author;
mod checks;
mod exhaustive;
mod generated;
mod loading;
mod phases;
mod playing;
mod real;
mod solving;
mod support;
