//! Adventures, through the crate's public interface.

mod author;
mod checks;
mod copies;
mod exhaustive;
mod generated;
mod loading;
mod phases;
mod playing;
mod real;
mod solving;
mod stored;
mod support;
