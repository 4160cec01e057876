//! Adventures, through the crate's public interface.

mod building;
mod cancelling;
mod check_messages;
mod copies;
mod editing;
mod exhaustive;
mod fields;
mod generated;
mod loading;
mod phases;
mod playing;
mod real;
mod solving;
mod stored;
mod support;
