//! `export` and `build` lose nobody's changes.

use std::path::Path;

use roomwright_core::{Changes, Error, Input, OnConflict, Refusal, Result};

use crate::support::*;

const EXPORT: &str = "game.adventure";

fn export(game: &TestGame) -> Result<Changes> {
    AdventureFormat::export(&game.input(), EXPORT.as_ref())
}

fn exported() -> TestGame {
    let mut game = TestGame::new();
    game.keep(export(&game)).unwrap();
    game
}

fn export_text(game: &TestGame) -> String {
    game.0.text(EXPORT.as_ref()).unwrap().text().into()
}

fn edit_export(game: &mut TestGame, old: &str, new: &str) {
    assert_has(&export_text(game), old);
    game.0 = game.0.clone().with(EXPORT, export_text(game).replace(old, new));
}

fn build(game: &TestGame, out: &str, on_conflict: OnConflict) -> Result<Changes> {
    AdventureFormat::build(&Input::new(&game.0, EXPORT), out.as_ref(), on_conflict)
}

fn build_back(game: &mut TestGame) -> Result<(), String> {
    game.keep(build(game, FOLDER, OnConflict::Refuse))
}

#[test]
fn an_export_can_be_edited_and_built_again_and_again() {
    for line_end in ["\n", "\r\n"] {
        let mut game = exported();
        edit_export(&mut game, "\n", line_end);
        let (first_export, first_file) = (export_text(&game), game.text("game.json"));
        for (old, new) in [("The Cottage", "The Hut"), ("The Hut", "The Shed"), ("The Shed", "The Cottage")] {
            edit_export(&mut game, old, new);
            build_back(&mut game).unwrap();
            assert_eq!(load(&game.0).title(), new);
        }
        assert_eq!((export_text(&game), game.text("game.json")), (first_export, first_file));
    }
}

#[test]
fn build_keeps_the_changes_of_both_sides() {
    let mut game = exported();
    game.set(&["name=apple"], &["food=0.5"]).unwrap();
    game.edit(&[], &["add-character", "0.5,0.5,0.5", "cat"]).unwrap();
    assert!(build(&game, FOLDER, OnConflict::Refuse).unwrap().is_empty());
    edit_export(&mut game, "The Cottage", "The Hut");
    edit_export(&mut game, "=== walkthrough.txt", "=== steps.txt");
    game.0 = game.0.clone().with(EXPORT, export_text(&game) + "=== notes.txt\nHello\n");
    for _ in 0..2 {
        build_back(&mut game).unwrap();
        assert_eq!(
            (load(&game.0).title(), game.rows(&["food=0.5"]).len(), game.rows(&["name=cat"]).len()),
            ("The Hut", 1, 1)
        );
        assert!(game.text("steps.txt").ends_with("south\n") && game.text("notes.txt") == "Hello\n");
        assert!(!game.0.is_file(&Path::new(FOLDER).join("walkthrough.txt")));
    }
    edit_export(&mut game, "Red and sound", "Green");
    assert_has(&build_back(&mut game).unwrap_err(), "inventories/garden.json");
}

#[test]
fn a_conflict_is_refused_unless_the_export_is_to_win() {
    let mut game = exported();
    game.set(&[], &["title=Ours"]).unwrap();
    game.set(&["name=apple"], &["food=0.5"]).unwrap();
    edit_export(&mut game, "The Cottage", "Theirs");
    let Err(Error::Refused(Refusal::Conflicts { conflicts, .. })) = build(&game, FOLDER, OnConflict::Refuse) else {
        panic!("the conflict was not found")
    };
    assert_eq!(conflicts.iter().map(|conflict| &conflict.subject).collect::<Vec<_>>(), ["game.json"]);
    game.keep(build(&game, FOLDER, OnConflict::TakeExport)).unwrap();
    assert_eq!((load(&game.0).title(), game.rows(&["food=0.5"]).len()), ("Theirs", 1));
}

#[test]
fn a_file_that_the_export_dropped_stays_if_somebody_changed_it() {
    let mut game = exported();
    game.0 = game.0.with(Path::new(FOLDER).join("walkthrough.txt"), "north\n");
    edit_export(&mut game, "=== walkthrough.txt", "=== steps.txt");
    assert_has(&build_back(&mut game).unwrap_err(), "removed in the export");
}

#[test]
fn another_game_is_not_replaced_and_a_new_folder_does_not_change_the_export() {
    let mut game = exported();
    edit_export(&mut game, "The Cottage", "The Hut");
    assert!(build(&game, "new", OnConflict::Refuse).unwrap().get(EXPORT).is_none());
    let mut other = TestGame(Game::row(1).files().with(EXPORT, export_text(&game)));
    assert_has(&build_back(&mut other).unwrap_err(), "would replace");
}

#[test]
fn only_an_unedited_export_is_replaced() {
    let mut game = exported();
    game.set(&[], &["title=New"]).unwrap();
    game.keep(export(&game)).unwrap();
    edit_export(&mut game, "New", "Newer");
    assert_has(&game.keep(export(&game)).unwrap_err(), "would replace");
}

#[test]
fn an_edit_applies_only_to_the_bytes_that_it_read() {
    let mut game = TestGame::new();
    let late = AdventureFormat::set(&game.input(), &Default::default(), &["title=Late".parse().unwrap()]);
    game.set(&[], &["carryLimit=5"]).unwrap();
    assert_has(&game.keep(late).unwrap_err(), "another program changed");
}
