//! `export` and `build` never lose what a person changed on either side.

use std::path::Path;

use roomwright_core::{Error, Files, Format, Input, OnConflict, Refusal, Result, Verbs};
use roomwright_minimap::MinimapFormat;

use crate::support::*;

const FLOOR: &str = "floors/cave_0.txt";
const EXPORT: &str = "text/cave_0.minimap";

fn export(dir: &TestDir, from: &str, to: &str) -> Result<TestDir> {
    dir.commit(MinimapFormat::export(&dir.at(from).input(), Path::new(to))?)
}

fn build_with(dir: &TestDir, from: &str, to: &str, on_conflict: OnConflict) -> Result<TestDir> {
    dir.commit(MinimapFormat::build(&dir.at(from).input(), Path::new(to), on_conflict)?)
}

fn build(dir: &TestDir, from: &str, to: &str) -> Result<TestDir> {
    build_with(dir, from, to, OnConflict::Refuse)
}

fn exported() -> TestDir {
    export(&TestDir::file(SMALL), FLOOR, EXPORT).unwrap()
}

/// The file gets one edit and its export another.
fn diverged(in_file: &str, in_export: &str) -> TestDir {
    exported().edit(in_file).at(EXPORT).edit(in_export).at(FLOOR)
}

#[track_caller]
fn conflicts(result: Result<TestDir>) -> Vec<String> {
    let Err(Error::Refused(Refusal::Conflicts { conflicts, .. })) = result else { panic!("expected a conflict") };
    conflicts.iter().map(|one| format!("{} {}", one.subject, one.field.as_deref().unwrap_or("*"))).collect()
}

fn would_replace(result: Result<TestDir>) -> bool {
    matches!(result, Err(Error::Refused(Refusal::WouldReplace { .. })))
}

#[test]
fn an_export_replaces_only_an_untouched_export() {
    assert!(export(&exported().edit("remove-icon 1,0"), FLOOR, EXPORT).is_ok());
    assert!(would_replace(export(&exported().replacing(EXPORT, "chest key", "chest ruby"), FLOOR, EXPORT)));
    assert!(would_replace(export(&exported().with("notes.txt", "mine"), FLOOR, "notes.txt")));
}

#[test]
fn an_export_is_edited_and_built_again_and_again() {
    let mut dir = exported().replacing(EXPORT, "offset", "# my note\noffset");
    for (old, new) in [("key", "ruby"), ("ruby", "heart"), ("heart", "key")] {
        dir = build(&dir.replacing(EXPORT, &format!("chest {old}"), &format!("chest {new}")), EXPORT, FLOOR).unwrap();
        assert_eq!(dir.text(), SMALL.replace("1.key", &format!("1.{new}")));
    }
    assert_eq!(dir.text_of(EXPORT), exported().text_of(EXPORT).replace("offset", "# my note\noffset"));
}

#[test]
fn both_sides_changes_are_kept() {
    let edits = [
        ("place-icon 0,1 chest ruby", "remove-icon 1,0"),
        ("close 1,0 south", "place-icon 1,0 boss other"),
        ("add-room 2,0 S", "add-room 3,1 W"),
        ("add-room 3,1 W", "add-room 3,0"),
        ("add-override door 2,1 +N", "add-override gate 0,1 +N"),
        ("remove-override wall", "move-icon 0,1 2,1"),
        ("resize 5 3", "remove-room 1,0"),
    ];
    for (in_file, in_export) in edits.into_iter().flat_map(|(one, other)| [(one, other), (other, one)]) {
        let built = build(&diverged(in_file, in_export), EXPORT, FLOOR).unwrap();
        assert_eq!(built.text(), TestDir::file(SMALL).edit(in_file).edit(in_export).text(), "{in_file}, {in_export}");
        assert_eq!(build(&built, EXPORT, FLOOR).unwrap().text(), built.text(), "a second build reverts nothing");
    }
}

#[test]
fn a_stale_export_reverts_nothing() {
    for text in [SMALL.replace("1.key", "1.ruby"), SMALL.replace('\n', "\r\n"), "half written".into()] {
        assert_eq!(build(&exported().with(FLOOR, &text), EXPORT, FLOOR).unwrap().text(), text);
    }
    let noted = exported().with(FLOOR, format!("{SMALL}\nmy note")).replacing(EXPORT, "chest key", "chest ruby");
    assert_eq!(build(&noted, EXPORT, FLOOR).unwrap().text(), noted.text().replace("1.key", "1.ruby"));
}

#[test]
fn a_conflict_names_its_cell_and_field() {
    let cases = [
        ("place-icon 0,1 chest ruby", "place-icon 0,1 chest heart", "cave_0 0,1 icon"),
        ("remove-room 2,1", "place-icon 2,1 chest ruby", "cave_0 2,1 *"),
        ("remove-override wall", "add-override wall 1,1 NS", "cave_0 1,1 overrides"),
        ("shift 1 0", "place-icon 2,1 chest ruby", "cave_0 grid"),
    ];
    for (in_file, in_export, expected) in cases {
        assert_eq!(conflicts(build(&diverged(in_file, in_export), EXPORT, FLOOR)), [expected]);
    }
    let damaged = exported().with(FLOOR, "half written").at(EXPORT).edit("remove-icon 1,0");
    assert_eq!(conflicts(build(&damaged, EXPORT, FLOOR)), ["cave_0 *"]);
    let noted =
        exported().with(FLOOR, format!("{SMALL}\nmine")).replacing(EXPORT, "no-comma", "keep rest 0 yours\nno-comma");
    assert_eq!(conflicts(build(&noted, EXPORT, FLOOR)), ["cave_0 formatting"]);
}

#[test]
fn the_export_can_win_the_conflicts_and_nothing_else() {
    let dir = diverged("place-icon 0,1 chest ruby", "place-icon 0,1 chest heart").edit("remove-icon 1,0");
    let built = build_with(&dir, EXPORT, FLOOR, OnConflict::TakeExport).unwrap();
    assert_eq!(built.text(), SMALL.replace("1.key", "1.heart").replace("3.boss", "0"));
}

#[test]
fn an_unrelated_file_is_not_replaced() {
    let dir = exported().replacing(EXPORT, "chest key", "chest ruby");
    let other = dir.with("other/cave_0.txt", SMALL.replace("3.boss", "0"));
    assert!(would_replace(build(&other, EXPORT, "other/cave_0.txt")));
    assert_eq!(build(&dir, EXPORT, "new.txt").unwrap().text_of(EXPORT), dir.text_of(EXPORT));
    let version_1 = dir.with(EXPORT, include_str!("version_1.minimap").replace("chest key", "chest ruby"));
    assert!(would_replace(build(&version_1, EXPORT, FLOOR)));
    // A moved export still knows a file that has not changed.
    let moved = build(&dir.with("moved.minimap", dir.text_of(EXPORT)), "moved.minimap", FLOOR).unwrap();
    assert_eq!(
        build(&moved.replacing("moved.minimap", "chest ruby", "chest key"), "moved.minimap", FLOOR).unwrap().text(),
        SMALL
    );
}

#[test]
fn a_folder_follows_the_floors_that_either_side_added_or_removed() {
    let (second, its_export) = ("floors/cave_1.txt", "text/cave_1.minimap");
    let dir = export(&TestDir::file(SMALL).edit("add-floor 2 2"), "floors", "text").unwrap();
    let build = |dir: &TestDir| build(dir, "text", "floors");
    let built = build(&dir.without(its_export).with("floors/den_0.txt", SMALL)).unwrap();
    assert_eq!(built.files.list(Path::new("floors")).unwrap(), [FLOOR, "floors/den_0.txt"].map(Path::new));
    assert!(build(&built.with(second, SMALL)).unwrap().files.is_file(Path::new(second)));
    assert_eq!(conflicts(build(&dir.without(its_export).at(second).edit("add-room 0,0"))), ["cave_1 *"]);
    assert_eq!(conflicts(build(&dir.without(second))), ["cave_1 *"]);

    let written = build(&dir.with("text/den_0.minimap", include_str!("version_1.minimap"))).unwrap();
    let again = build(&written.replacing("text/den_0.minimap", "chest key", "chest ruby")).unwrap();
    assert_eq!(again.text_of("floors/den_0.txt"), SMALL.replace("1.key", "1.ruby"));
}

#[test]
fn the_source_is_recognised_under_another_spelling_of_its_path() {
    let folder = tempfile::tempdir().unwrap();
    let (files, at) = (Files::disk(), |path: &str| folder.path().join(path));
    MinimapFormat.example(&at("Data")).unwrap().commit().unwrap();
    MinimapFormat::export(&Input::new(&files, at("Data/../Data")), &at("new/text")).unwrap().commit().unwrap();
    std::fs::write(at(GROTTO), SMALL).unwrap();
    let built = MinimapFormat::build(&Input::new(&files, at("new/../new/text")), &at("Data"), OnConflict::Refuse);
    assert!(built.unwrap().is_empty());
}

#[test]
fn only_floors_and_exports_are_part_of_a_folder() {
    let is_part = |path: &str| MinimapFormat.is_part(Path::new(path));
    assert!(["one_0.txt", "Dungeon/one_0_alt.minimap", "Data/Dungeon/exported-floors.list"].into_iter().all(is_part));
    assert!(!["README.txt", "Maps/one.map", "scripts.zScript", "backup/one_0.txt"].into_iter().any(is_part));
}
