//! The web engine: the page of `crates/player` in one file, with a place for a game's title and files.

use std::{num::NonZeroU64, path::PathBuf};

use anyhow::{Result, ensure};
use base64::prelude::*;

use crate::{crates, read_text, replace, target, wasm, write};

/// Each script comes after the scripts that it imports.
const SCRIPTS: [&str; 4] = ["elements.js", "map.js", "story.js", "main.js"];

pub fn build() -> Result<PathBuf> {
    let source = |name: &str| read_text(&crates().join("player/web").join(name));
    let engine = wasm::build("player", None)?;
    let (options, mut compressed) =
        (zopfli::Options { iteration_count: NonZeroU64::MIN, ..Default::default() }, Vec::new());
    zopfli::compress(options, zopfli::Format::Gzip, &engine.wasm[..], &mut compressed)?;

    // A page that is opened from disk may not import files, so the modules are joined into one.
    let mut script = engine.bindings;
    for name in SCRIPTS {
        script.extend(source(name)?.lines().filter(|line| !line.starts_with("import ")).flat_map(|line| [line, "\n"]));
    }
    ensure!(!script.contains("</script") && !script.contains("<!--"), "the script would end its element early");
    let script = replace(&script, "{{engine}}", &BASE64_STANDARD.encode(compressed))?;

    let style = format!("<style>\n{}</style>", source("page.css")?);
    let page = replace(&source("page.html")?, r#"<link rel="stylesheet" href="page.css" />"#, &style)?;
    let page = replace(&page, r#" src="main.js">"#, &format!(">\n{script}"))?;
    let path = target().join("web-engine.html");
    write(&path, page).map(|()| path)
}
