//! Proves a game winnable or not, by the rules that `play` runs.

mod beam;
mod easy_game;
mod explain;
mod opportunity;
mod paths;
pub(crate) mod proof;
mod reachability;
mod relaxation;
mod relevance;
pub(crate) mod report;
mod sensitivity;
mod solver;
mod space;
mod target;
mod tasks;
mod tour;
mod traps;

pub(crate) use explain::Explainer;
pub(crate) use paths::Paths;
pub use reachability::Reachability;
pub(crate) use relaxation::Relaxation;
pub(crate) use relevance::Relevance;
pub(crate) use solver::{GameOutcome, Solver};
pub(crate) use target::Target;
