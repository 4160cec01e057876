//! `list`, `set` and `diff`.

use roomwright_core::{Assignment, Error, Filter, UsageError, Verbs, records::cell_text};
use roomwright_minimap::MinimapFormat;
use serde_json::json;

use crate::support::*;

fn column(dir: &TestDir, conditions: &str, field: &str) -> Vec<String> {
    let table = MinimapFormat::list(&dir.input(), &dir.filter(conditions)).unwrap();
    table.rows.iter().map(|row| row[field].to_string().replace('"', "")).collect()
}

#[test]
fn cells_are_listed_by_meaning() {
    let dir = TestDir::file(SMALL);
    let table = MinimapFormat::list(&dir.input(), &Filter::parse(["x=1", "y=1"]).unwrap()).unwrap();
    let expected = json!([{
        "name": "cave_0", "dungeon": "cave", "floor": 0, "variant": false, "file": "floors/cave_0.txt", "x": 1, "y": 1,
        "cell": "1,1", "tile": 18, "kind": "room", "open": "NES", "icon": null, "key": null, "overrides": ["wall"],
    }]);
    assert_eq!(json!(table.rows), expected);
    assert_eq!(column(&dir, "", "cell").len(), 9);
    assert_eq!(column(&dir, "icon=3", "key"), ["boss"]);
    assert_eq!(column(&dir, "open=sen", "cell"), ["1,1"]);
    assert_eq!(column(&dir, "open~E", "cell"), ["0,1", "1,1"]);
    assert_eq!(column(&dir.table("icons"), "", "icon"), ["boss", "chest"]);
    assert_eq!(column(&dir.table("overrides"), "", "open"), ["NESW"]);
    assert_eq!(column(&dir.table("floors"), "", "rooms"), ["4"]);
}

#[test]
fn the_games_keys_are_listed_for_a_folder_or_a_floor() {
    let dir = TestDir::example().replacing(GROTTO, "1.grotto_key", "0").table("keys");
    for dir in [dir.at("Data"), dir.at(GROTTO)] {
        assert_eq!(column(&dir, "", "kind"), ["boss", "chest", "chest", "chest", "chest", "wall"]);
        assert_eq!(column(&dir, "marked=false", "placed_by"), ["script grotto_reward"]);
        assert_eq!(column(&dir, "kind=wall", "side"), ["west"]);
    }
}

#[test]
fn set_changes_cells_overrides_and_floors() {
    let (cells, overrides) = (TestDir::file(SMALL), TestDir::file(SMALL).table("overrides"));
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
    assert!(refusal(cells.set("x=1", "tile=99")).contains("invalid value `99` for `tile`"));
    assert!(refusal(cells.set("x=1", "tlie=9")).contains("did you mean `tile`?"));
    assert!(refusal(cells.set("cell=1,1", "icon=chest")).contains("icon=chest key=KEY"));
    assert!(refusal(overrides.set("", "y=3")).contains("outside"));
}

#[test]
fn conditions_have_the_types_of_their_fields() {
    let dir = TestDir::example();
    assert_eq!(column(&dir, "fits=yes", "name"), ["grotto_0"]);
    assert_eq!(column(&dir, "fits=true", "name"), ["grotto_0"]);
    assert_eq!(column(&dir, "open=", "cell").len() + column(&dir.table("rooms"), "", "cell").len(), 25);
    assert_eq!(column(&dir, "icon=none", "cell").len(), 20);
    for condition in ["fits=banana", "x=banana", "kind=banana", "open=banana", "icon=banana", "icon=1.key", "cell=7"] {
        let result = MinimapFormat::list(&dir.input(), &dir.filter(condition));
        assert!(matches!(result, Err(Error::Usage(UsageError::InvalidValue { .. }))), "{condition}");
    }
}

#[test]
fn every_field_refuses_a_wrong_type_and_accepts_its_listed_value() {
    let input = TestDir::example().replacing(GROTTO, "0,0,1,0,0", "0,2,1,0,0").input();
    for table in MinimapFormat::tables(&input).unwrap() {
        let (schema, rows) = (table.json_schema(), table.list(&Filter::default()).unwrap().rows);
        for (field, about) in schema["properties"].as_object().unwrap() {
            let is_text = about.to_string().contains("\"string\"");
            let wrong = table.list(&Filter::parse([format!("{field}=banana")]).unwrap());
            assert!(is_text || wrong.is_err(), "{field}");
            for row in rows.iter().filter(|_| table.is_writable(field).unwrap()) {
                let key = schema["key"].as_array().unwrap().iter().map(cell_text);
                let filter = Filter::parse(key.map(|name| format!("{name}={}", cell_text(&row[&*name])))).unwrap();
                assert_eq!(table.list(&filter).unwrap().rows.len(), 1);
                assert!(
                    table.set(&filter, &[Assignment::new(field, cell_text(&row[field]))]).unwrap().is_empty(),
                    "{field}"
                );
            }
        }
    }
}

#[test]
fn diff_gives_old_and_new_values_and_takes_conditions() {
    let old = TestDir::file(SMALL);
    let new = old.edit("resize 4 3").edit("add-override wall 1,1 NS").edit("place-icon 0,1 chest ruby");
    let changes = |filter: Filter| {
        let differences = MinimapFormat::diff(&old.input(), &new.input(), &filter).unwrap();
        json!(differences.into_iter().flat_map(|difference| difference.changes).collect::<Vec<_>>())
    };
    let width = json!({ "field": "width", "old": 3, "new": 4 });
    let key = json!({ "field": "key", "old": "key", "new": "ruby" });
    let tiles = json!({ "field": "override_tiles", "old": [17], "new": [20] });
    assert_eq!(changes(old.filter("")), json!([width, key, tiles]));
    assert_eq!(changes(old.filter("key=ruby")), json!([key]));
    assert_eq!(changes(old.filter("fits=yes")), json!([width]));
    assert_eq!(changes(old.table("overrides").filter(""))[0], json!({ "field": "tile", "old": 17, "new": 20 }));
    assert!(MinimapFormat::diff(&old.input(), &new.input(), &old.filter("colour=red")).is_err());
}

#[test]
fn diff_speaks_of_rooms_and_sides_and_not_of_spelling() {
    let diff = |old: &TestDir, new: &TestDir| -> String {
        MinimapFormat::diff(&old.input(), &new.input(), &Filter::default())
            .unwrap()
            .iter()
            .map(ToString::to_string)
            .collect()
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
    let pictures = MinimapFormat::diff_to(&old.input(), &new.input(), &Filter::default(), "out.svg".as_ref()).unwrap();
    assert!(String::from_utf8_lossy(pictures.get("out.svg").unwrap()).contains("2,1: east: closed → open"));
}
