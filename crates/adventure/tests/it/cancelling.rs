//! Edits that cancel each other leave the same bytes.

use std::path::Path;

use roomwright_core::{Files, Input, OnConflict, Row, records::cell_text, testing};
use serde_json::json;

use crate::support::*;

fn real_game(name: &str) -> TestGame {
    let (disk, folder) = (Files::disk(), testing::corpus_path(&format!("adventure/data/{name}")));
    let copy = |files: Files, path: &Path| {
        files.with(Path::new(FOLDER).join(path.strip_prefix(&folder).unwrap()), disk.read(path).unwrap())
    };
    TestGame(disk.walk(&folder).unwrap().iter().map(AsRef::as_ref).fold(Files::memory(), copy))
}

/// The lines that differ between two games; empty if they have the same files and bytes.
fn difference(old: &TestGame, new: &TestGame) -> String {
    let paths = |game: &TestGame| game.0.walk(FOLDER.as_ref()).unwrap();
    assert_eq!(paths(old), paths(new));
    let mut changes = roomwright_core::Changes::new();
    paths(old).iter().for_each(|path| changes.edit(path, &old.0.read(path).unwrap(), new.0.read(path).unwrap()));
    old.0.preview(&changes)
}

/// Adding to a list or an object drops the blank lines at its two ends, which a few real files have.
fn is_only_blank_lines(difference: &str) -> bool {
    let is_header = |line: &str| line.starts_with([' ', '@', '\\']) || line.contains(FOLDER);
    difference.lines().all(|line| is_header(line) || line.trim_end() == "-")
}

#[track_caller]
fn assert_same_lines(old: &TestGame, new: &TestGame) {
    let difference = difference(old, new);
    assert!(is_only_blank_lines(&difference), "{difference}");
}

/// Sets a field of a record and sets it back. Returns whether the game allowed the first edit.
fn set_and_set_back(old: &TestGame, row: &Row, field: &str, other: &str) -> bool {
    let (id, mut changed) = (format!("id={}", cell_text(&row["id"])), old.clone());
    if changed.set(&[&id], &[&format!("{field}={other}")]).is_err() {
        return false;
    }
    let listed = row.get(field).map(cell_text).unwrap_or_default();
    let after = |spelling: &str| {
        let mut back = changed.clone();
        back.set(&[&id], &[&format!("{field}={spelling}")]).map_or_else(|error| error, |()| difference(old, &back))
    };
    // A number is written as it is typed, and a field that the file left out is set back with an empty value.
    let is_restored =
        [&*listed, &format!("{listed}.0"), ""].into_iter().any(|spelling| is_only_blank_lines(&after(spelling)));
    assert!(is_restored, "{id} {field}:\n{}", after(&listed));
    true
}

fn assert_sets_cancel(game: &TestGame) {
    let mut count = 0;
    for row in game.rows(&["id~:", "listed!=false", "kind!=word"]) {
        let others =
            [("look", "Other."), ("weight", "0.125"), ("aliases", "other"), ("locked", "false"), ("title", "Other")];
        let applies = |field: &str| match field {
            "look" => row.contains_key("look") || row["kind"] == "item",
            "aliases" => row["kind"] == "place",
            "title" => row["kind"] == "game",
            _ => row.contains_key(field),
        };
        count +=
            others.iter().filter(|(field, other)| applies(field) && set_and_set_back(game, &row, field, other)).count();
    }
    assert!(count > 10);
}

fn assert_additions_cancel(game: &TestGame) {
    let rooms = game.rows(&["type=room", "listed=true"]);
    let place = |row: &Row| format!("{}:{}", cell_text(&row["map"]), cell_text(&row["coords"]));
    let cancel = |add: &[&str], selection: &[&str]| {
        let mut new = game.clone();
        new.edit(&[], add).unwrap();
        new.edit(selection, &["remove"]).unwrap();
        assert_same_lines(game, &new);
    };
    for room in &rooms {
        cancel(&["add-item", &place(room), "spare"], &["name=spare"]);
    }
    let first = place(&rooms[0]);
    cancel(&["add-room", "90.5,0.5,0.5", "spare"], &["name=spare"]);
    cancel(&["add-character", &first, "spare"], &["name=spare"]);
    cancel(&["add-link", &first, &place(&rooms[1]), "name=spare"], &["name=spare"]);
    cancel(&["add-map", "spare"], &["kind=map", "name=spare"]);
    let item = format!("use={}", cell_text(&game.rows(&["kind=item"])[0]["name"]));
    cancel(&["add-trigger", &item, "text=spare"], &["kind=trigger", "text=spare"]);
}

/// A moved item goes to the end of its new list, so only the last item of a list comes back to its old position.
fn assert_moves_cancel(game: &mut TestGame) {
    game.edit(&[], &["add-room", "20.5,0.5,0.5", "spare"]).unwrap();
    let rooms = game.rows(&["type=room", "listed=true"]);
    let place = |row: &Row| format!("{}:{}", cell_text(&row["map"]), cell_text(&row["coords"]));
    let away = rooms.iter().find(|room| room["name"] == "spare").unwrap();
    for room in rooms.iter().filter(|room| room.contains_key("items") && room.contains_key("inventory")) {
        let last = game.rows(&["kind=item", &format!("inventory={}", cell_text(&room["inventory"]))]).pop().unwrap();
        let mut new = game.clone();
        new.edit(&[&format!("id={}", cell_text(&last["id"]))], &["move", &place(away)]).unwrap();
        new.edit(&["kind=item", "room=spare"], &["move", &place(room)]).unwrap();
        assert_same_lines(game, &new);
    }
}

#[test]
fn edits_of_the_example_cancel() {
    let mut game = TestGame::new();
    assert_sets_cancel(&game);
    assert_additions_cancel(&game);
    assert_moves_cancel(&mut game);
}

#[test]
fn edits_of_objects_on_one_line_cancel() {
    let mut game = TestGame(Files::memory());
    let export = Files::memory().with("export", include_str!("../../games/starter.adventure"));
    game.keep(AdventureFormat::build(&Input::new(&export, "export"), FOLDER.as_ref(), OnConflict::Refuse)).unwrap();
    let before = game.clone();
    game.set(&["name=apple"], &["water=0.1", "aliases=pippin", "read=No."]).unwrap();
    assert_has(&game.text("inventories/garden.json"), r#""read:No."], "water": 0.1, "aliases": ["pippin"]}"#);
    game.set(&["name=apple"], &["water=", "aliases=", "read="]).unwrap();
    assert_eq!(difference(&before, &game), "");
}

#[test]
fn a_moved_item_keeps_its_spelling_and_comments() {
    let ham = r#"{"type": "item", /* smoked */ "name": "h\u0061m", "weight": 1.50}"#;
    let larder = format!(r#"{{"name": "larder", "items": [{ham}]}}"#);
    let mut game =
        TestGame(Game::row(2).room(0, json!({"inventory": "larder"})).file("inventories/a.json", larder).files());
    game.edit(&["name=ham"], &["move", &cell(1)]).unwrap();
    assert_has(&game.text("maps/row.json"), ham);
}

#[test]
#[ignore = "needs ROOMWRIGHT_CORPUS"]
fn edits_of_the_real_games_cancel() {
    for mut game in ["phases-game", "game"].map(real_game) {
        assert_sets_cancel(&game);
        assert_additions_cancel(&game);
        assert_moves_cancel(&mut game);
    }
}
