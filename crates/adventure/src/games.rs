//! The games that come with Roomwright. Each is stored as an export, which can be loaded directly.

use roomwright_core::Source;

use crate::{
    file::{contents::Contents, load::LoadedGame},
    model::World,
};

/// The built-in adventure, as an export.
pub const BUILT_IN: &str = include_str!("../games/the-late-post.adventure");

/// The adventure that `play` starts without a path.
pub fn built_in() -> World {
    let export = Source::new("built-in", BUILT_IN);
    let loaded = Contents::of_export(&export).and_then(|all| LoadedGame::from_sources(&all.folder, all.sources));
    loaded.expect("a test loads the built-in adventure").world
}

/// What `new adventure` writes.
pub(crate) fn starter() -> Source {
    Source::new("starter", include_str!("../games/starter.adventure"))
}
