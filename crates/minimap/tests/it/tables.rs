//! `list`, `set` and `diff`.

use roomwright_core::{Filter, Format};
use roomwright_minimap::MinimapFormat;
use serde_json::json;

use crate::support::*;

fn column(dir: &TestDir, conditions: &str, field: &str) -> Vec<String> {
    let table = MinimapFormat.list(dir.input(), &Filter::parse(conditions.split_whitespace()).unwrap()).unwrap();
    table.rows.iter().map(|row| row[field].to_string().replace('"', "")).collect()
}

#[test]
fn cells_are_listed_by_meaning() {
    let dir = TestDir::file(SMALL);
    let table = MinimapFormat.list(dir.input(), &Filter::parse(["x=1", "y=1"]).unwrap()).unwrap();
    let expected = json!([{
        "name": "cave_0", "dungeon": "cave", "floor": 0, "variant": false, "file": "floors/cave_0.txt", "x": 1, "y": 1,
        "cell": "1,1", "tile": 18, "kind": "room", "open": "NES", "icon": null, "key": null, "overrides": ["wall"],
    }]);
    assert_eq!(json!(table.rows), expected);
    assert_eq!(column(&dir, "", "cell").len(), 9);
    assert_eq!(column(&dir, "icon=3", "key"), ["boss"]);
    assert_eq!(column(&dir, "open=sen", "cell"), ["1,1"]);
    assert_eq!(column(&dir, "open~E", "cell"), ["0,1", "1,1"]);
    assert_eq!(column(&dir.flag("table", "icons"), "", "icon"), ["boss", "chest"]);
    assert_eq!(column(&dir.flag("table", "overrides"), "", "open"), ["NESW"]);
    assert_eq!(column(&dir.flag("table", "floors"), "", "rooms"), ["4"]);
}

#[test]
fn the_games_keys_are_listed_for_a_folder_or_a_floor() {
    let dir = TestDir::example().replacing(GROTTO, "1.grotto_key", "0").flag("table", "keys");
    for dir in [dir.at("Data"), dir.at(GROTTO)] {
        assert_eq!(column(&dir, "", "kind"), ["boss", "chest", "chest", "chest", "chest", "wall"]);
        assert_eq!(column(&dir, "marked=false", "placed_by"), ["script grotto_reward"]);
        assert_eq!(column(&dir, "kind=wall", "side"), ["west"]);
    }
}

#[test]
fn set_changes_cells_overrides_and_floors() {
    let (cells, overrides) = (TestDir::file(SMALL), TestDir::file(SMALL).flag("table", "overrides"));
    let cases = [
        (&cells, "cell=2,1", "open=NW", "18,6", "18,16"),
        (&cells, "x=0 y=0", "tile=9", "4,13", "9,13"),
        (&cells, "key=key", "key=ruby", "1.key", "1.ruby"),
        (&cells, "icon=boss", "icon=none", "3.boss", "0"),
        (&cells, "cell=1,1", "icon=chest key=new", "1.key,0", "1.key,1.new"),
        (&cells, "cell=1,1", "icon=3.new", "1.key,0", "1.key,3.new"),
        (&cells, "", "offset_y=-2", "32", "-2"),
        (&overrides, "key=wall", "x=2 open=W", "1,1,17", "2,1,6"),
    ];
    for (dir, conditions, values, old, new) in cases {
        assert_eq!(dir.set(conditions, values).unwrap().text(), SMALL.replacen(old, new, 1), "{values}");
    }
    assert!(refusal(cells.set("x=9", "tile=4")).contains("no cell has x=9"));
    assert!(refusal(cells.set("x=1", "tile=99")).contains("invalid tile `99`"));
    assert!(refusal(cells.set("x=1", "tlie=9")).contains("did you mean `tile`?"));
    assert!(refusal(cells.set("cell=1,1", "icon=chest")).contains("give key=KEY"));
    assert!(refusal(overrides.set("", "y=3")).contains("outside"));
}

#[test]
fn diff_speaks_of_rooms_and_sides_and_not_of_spelling() {
    let diff = |old: &TestDir, new: &TestDir| -> String {
        MinimapFormat.diff(old.input(), new.input()).unwrap().iter().map(ToString::to_string).collect()
    };
    let old = TestDir::file(SMALL);
    assert_eq!(diff(&old, &TestDir::file(SMALL.replace(",\n", "\r\n"))), "");
    let new = old.edit("add-room 3,1 W").edit("move-icon 0,1 3,1").edit("remove-override wall");
    insta::assert_snapshot!(diff(&old, &new), @r"
    ~ cave_0
        size: 3x3 → 4x3
    ~ 0,1
        icon: chest `key` → none
    ~ 1,1
        overrides: `wall` gives room open NESW (17) → none
    ~ 2,1
        east: closed → open
    + 3,1
        tile: none → room open W (6)
        icon: none → chest `key`
    ");
    assert_eq!(diff(&old.at("floors"), &old.edit("add-floor 2 2").at("floors")), "+ cave_1\n    2x2, 0 rooms\n");
    let pictures = MinimapFormat.diff_to(old.input(), new.input(), "out.svg".as_ref()).unwrap();
    assert!(String::from_utf8_lossy(pictures.get("out.svg").unwrap()).contains("2,1: east: closed → open"));
}
