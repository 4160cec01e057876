//! The static site. Its paths mirror `crates/`, so that an import means the same to the browser and to the type checker.

use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
};

use anyhow::Result;
use walkdir::WalkDir;
use xxhash_rust::xxh3::Xxh3;

use crate::{crates, read_text, replace, target, wasm, write};

const SOURCES: [&str; 3] = ["core/web", "roomwright/web", "site/web"];
/// A static host sends no such header, so each page states it. It lets nothing leave the site's own origin.
const POLICY: &str = r#"<meta http-equiv="Content-Security-Policy" content="default-src 'self'; img-src 'self' blob:; base-uri 'none'; form-action 'none'" />"#;
const CHARSET: &str = r#"<meta charset="utf-8" />"#;

pub fn build(web_engine: &Path) -> Result<PathBuf> {
    let mut files = BTreeMap::new();
    for entry in SOURCES.into_iter().flat_map(|folder| WalkDir::new(crates().join(folder))) {
        let path = entry?.into_path();
        if path.is_file()
            && path.extension().is_none_or(|ending| !["html", "mts", "ts"].iter().any(|one| ending == *one))
        {
            files.insert(path.strip_prefix(crates())?.to_string_lossy().replace('\\', "/"), fs::read(&path)?);
        }
    }
    for (name, source) in [("index.html", "site/web/index.html"), ("studio.html", "roomwright/web/index.html")] {
        let page = replace(&read_text(&crates().join(source))?, CHARSET, &format!("{CHARSET}\n    {POLICY}"))?;
        files.insert(name.into(), page.into());
    }
    // The one module in which the site's studio differs from the server's.
    files.insert(
        "roomwright/web/lib/connection.js".into(),
        r#"export * from "../../../site/web/connection.js";"#.into(),
    );

    let engine = wasm::build("site", Some(web_engine))?;
    files.insert("site/web/engine/site_bg.wasm".into(), engine.wasm);
    files.insert("site/web/engine/site.js".into(), engine.bindings.into());

    // A service worker serves only the folder that it is in.
    let offline = String::from_utf8(files.remove("site/web/worker/offline.js").unwrap_or_default())?;
    let offline = replace(&offline, "{{release}}", &checksum(&files))?;
    let offline = replace(&offline, "{{files}}", &files.keys().cloned().collect::<Vec<_>>().join(" "))?;
    files.insert("offline.js".into(), offline.into());

    let folder = target().join("site");
    if folder.exists() {
        fs::remove_dir_all(&folder)?;
    }
    files.iter().try_for_each(|(name, bytes)| write(&folder.join(name), bytes)).map(|()| folder)
}

fn checksum(files: &BTreeMap<String, Vec<u8>>) -> String {
    let mut hash = Xxh3::new();
    files.values().for_each(|bytes| hash.update(bytes));
    format!("{:016x}", hash.digest())
}
