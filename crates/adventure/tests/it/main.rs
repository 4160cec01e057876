//! Adventures, through the crate's public interface.

mod building;
mod cancelling;
mod check_messages;
mod copies;
mod editing;
mod endings;
mod exhaustive;
mod fields;
mod generated;
mod loading;
mod parsing;
mod phases;
mod playing;
mod random_games;
mod real;
mod rules;
mod solving;
mod stored;
mod support;
