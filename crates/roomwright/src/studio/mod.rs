//! The web studio: a page that runs the verbs of [`Document`](crate::Document) on one folder.
//!
//! An [`Engine`] answers the page's calls. Edits stay in memory, and in a store outside the folder, until the user
//! saves. With the feature `studio`, a `Studio` serves the page and an engine on loopback. The static site runs the
//! same engine in a browser, with a [`Host`] of its own.

#[cfg(feature = "studio")]
mod access;
mod autosave;
mod calls;
#[cfg(feature = "studio")]
mod disk;
mod engine;
mod examples;
mod generator_cache;
mod host;
#[cfg(feature = "studio")]
mod http;
mod listing;
#[cfg(feature = "studio")]
mod server;
mod workspace;

#[cfg(feature = "studio")]
pub use self::server::Studio;
pub use self::{
    calls::api_schema,
    engine::{Engine, Reply},
    examples::missing_examples,
    host::{Host, Store},
};
