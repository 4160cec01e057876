//! An adventure as one page that plays it.

use std::path::{Path, PathBuf};

use roomwright_adventure::{AdventureFormat, World};
use roomwright_core::{
    Changes, Error, Files, Input, Result,
    checksum::{Comment, mark_generated},
};

use super::Conversion;

/// The page with the engine and without a game. It is empty in a build without the web engine.
const TEMPLATE: &str = include_str!(concat!(env!("OUT_DIR"), "/web-engine.html"));

pub(crate) fn convert(game: &Input<AdventureFormat>, out: &Path) -> Result<Conversion> {
    Ok(Conversion { changes: write(game.model()?.playable()?, game.files(), out)?, ..Conversion::default() })
}

/// The page at `out`, or as `index.html` if `out` names a folder.
pub(super) fn write(world: &World, files: &Files, out: &Path) -> Result<Changes> {
    let path: PathBuf = if files.names_folder(out) { out.join("index.html") } else { out.into() };
    Ok(Changes::one(path, page(world)?))
}

fn page(world: &World) -> Result<Vec<u8>> {
    let parts = TEMPLATE.split_once("{{title}}").and_then(|(head, rest)| Some((head, rest.split_once("{{game}}")?)));
    let Some((head, (body, end))) = parts else {
        return Err(Error::refused(
            "this build has no web engine; use a release program, or run `cargo site install` in Roomwright's source",
        ));
    };
    // In JSON, `<` occurs only inside strings. Without it, no text can end the element that holds the game.
    let game = world.to_bundle()?.replace('<', "\\u003c");
    Ok(mark_generated([head, &html_escape::encode_text(world.title()), body, &game, end].concat(), Comment::Xml))
}
