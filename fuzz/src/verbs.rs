//! The shared verbs, and what each promises whatever it is given.

use std::path::{Path, PathBuf};

use roomwright::{
    Changes, Document, Files, Filter, Target,
    adventure::AdventureOptions,
    core::report::{self, Repeats},
    format_named,
};

/// A folder that exists only in memory.
pub const HOME: &str = "in-memory";

pub fn path(name: &str) -> PathBuf {
    Path::new(HOME).join(name)
}

pub fn open(kind: &str, files: Files, name: &str) -> Document {
    Document::open_in(files, path(name), format_named(kind).ok()).expect("with a kind, nothing is read yet")
}

/// A document of one file.
pub fn file(kind: &str, name: &str, bytes: &[u8]) -> Document {
    open(kind, Files::memory().with(path(name), bytes), name)
}

/// The files of `new KIND`.
pub fn example(kind: &str) -> Files {
    let mut files = Files::memory();
    files.apply(&format_named(kind).and_then(|format| format.example(HOME.as_ref())).expect("each has an example"));
    files
}

/// A file under `crates`.
pub fn fixture(path: &str) -> Vec<u8> {
    std::fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("../crates").join(path)).expect("the checkout has it")
}

/// The contents of the files that a verb would write.
pub fn contents(changes: roomwright::Result<Changes>) -> Vec<Vec<u8>> {
    changes.expect("a seed is sound").iter().filter_map(|(_, change)| change.bytes().map(Vec::from)).collect()
}

/// Checks a document and shows the findings. Returns whether it could be read.
pub fn check(document: &Document) -> bool {
    let (findings, was_read) = match document.check() {
        Ok(findings) => (findings, true),
        Err(roomwright::Error::Unreadable(findings)) => (findings, false),
        Err(_) => return false,
    };
    report::to_terminal(&findings, Repeats::Grouped);
    let (fixes, _) = report::apply_fixes(&findings);
    if was_read && !fixes.is_empty() {
        document.after(&fixes).check().expect("a fix leaves the file readable");
    }
    was_read
}

/// Runs every verb that needs no argument. Returns whether the document could be read.
pub fn all(document: &Document) -> bool {
    if !check(document) {
        return false;
    }
    if let Ok(table) = document.list(&Filter::default()) {
        table.to_text();
    }
    if let Ok(drawing) = document.draw() {
        drawing.into_scene().to_svg();
    }
    if let Ok(differences) = document.diff(document) {
        assert_eq!(differences, [], "it differs from itself");
    }
    let short_search = document.clone().with_options(AdventureOptions { budget: Some(300), ..Default::default() });
    let _ = short_search.as_ref().unwrap_or(document).solve();
    // A Tiled map comes with a PNG, which would take most of the time.
    for target in [Target::Adventure, Target::Minimap, Target::Dot] {
        let _ = document.convert(target, &path("converted"));
    }
    fmt_settles(document);
    true
}

fn fmt_settles(document: &Document) {
    let Some(changes) = document.fmt().ok().filter(|changes| !changes.is_empty()) else { return };
    let again = document.after(&changes).fmt().expect("what fmt wrote can be read");
    assert!(again.is_empty(), "fmt changes its own output");
}

/// If a file in a game's own form can be exported, the export builds the same bytes.
pub fn round_trip(document: &Document, export_name: &str) {
    let Ok(export) = document.export(&path(export_name)) else { return };
    let export = open(document.format().name(), document.after(&export).files().clone(), export_name);
    let out = path("built").join(document.path().file_name().expect("it is a file"));
    let built = export.build(&out).expect("an export can be built");
    assert!(built.get(&out) == document.files().read(document.path()).ok().as_deref(), "the bytes changed");
}

/// Runs the verbs on an export, and checks what it builds.
pub fn export(kind: &str, name: &str, bytes: &[u8], built_name: &str) -> bool {
    let export = file(kind, name, bytes);
    if let Ok(built) = export.build(&path(built_name)) {
        check(&open(kind, export.after(&built).files().clone(), built_name));
    }
    all(&export)
}
