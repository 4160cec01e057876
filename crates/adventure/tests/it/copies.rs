//! Edits of what a preset or a default puts in several rooms.

use serde_json::{Value, json};

use crate::support::*;

/// Each way to give three rooms a ham and an egg of their own.
fn pantries() -> Vec<TestGame> {
    let items = json!([{"preset": "ham"}, plain("egg")]);
    let with = |pantry: Value, default: Option<Value>| {
        let pantry = merged(json!({"type": "room", "name": "pantry"}), pantry);
        let mut game = Game::row(0).file("presets.json", json!({"presets": [plain("ham"), pantry]}));
        match default {
            Some(default) => game.map["default-room"] = default,
            None => game.map["places"] = (0..3).map(|x| json!({"preset": "pantry", "coords": cell(x)})).collect(),
        }
        TestGame(game.wall(3).file("inventories/a.json", json!({"name": "larder", "items": items})).files())
    };
    vec![
        with(json!({"items": items}), None),
        with(json!({"inventory": "larder"}), None),
        with(json!({}), Some(json!({"preset": "pantry", "inventory": "larder"}))),
        with(json!({}), Some(json!({"type": "room", "name": "pantry", "inventory": "larder"}))),
        with(json!({}), Some(json!({"type": "room", "name": "pantry", "items": items}))),
    ]
}

/// Asserts what the three rooms hold after an edit, and that they share none of it.
fn assert_holdings(edit: impl Fn(&mut TestGame) -> Result<(), String>, expected: [&str; 3]) {
    for (number, mut game) in pantries().into_iter().enumerate() {
        edit(&mut game).unwrap();
        let world = load(&game.0);
        let holdings = world.rooms.iter().map(|room| {
            assert!(room.inventory.is_none_or(|stock| world[stock].rooms.len() == 1), "game {number}");
            world
                .starting_items(room.inventory)
                .iter()
                .map(|&item| &*world[item].label.name)
                .collect::<Vec<_>>()
                .join(" ")
        });
        assert_eq!(holdings.collect::<Vec<_>>(), expected, "game {number}");
    }
}

#[test]
fn editing_one_copy_spares_the_others() {
    let middle = ["name=ham", "at=1.5,0.5,0.5"];
    assert_holdings(|game| game.set(&middle, &["name=spam"]), ["ham egg", "spam egg", "ham egg"]);
    assert_holdings(|game| game.edit(&middle, &["remove"]), ["ham egg", "egg", "ham egg"]);
    assert_holdings(|game| game.edit(&middle, &["move-item", &cell(0)]), ["ham egg ham", "egg", "ham egg"]);
    assert_holdings(|game| game.edit(&[], &["add-item", &cell(0), "jam"]), ["ham egg jam", "ham egg", "ham egg"]);
}

#[test]
fn editing_every_copy_loses_none() {
    assert_holdings(|game| game.set(&["name=ham"], &["name=spam"]), ["spam egg"; 3]);
    assert_holdings(|game| game.edit(&["name=egg"], &["remove"]), ["ham"; 3]);
    assert_holdings(
        |game| game.edit(&["name=egg", "map=Row"], &["move-item", &cell(2)]),
        ["ham", "ham", "ham egg egg egg"],
    );
}

#[test]
fn rooms_that_are_written_out_keep_items_of_their_own() {
    assert_holdings(|game| game.set(&["type=room"], &["short=Cool."]), ["ham egg"; 3]);
    assert_holdings(|game| game.set(&["map=Row", "type!=wall"], &["name=x"]), ["x x"; 3]);
}
