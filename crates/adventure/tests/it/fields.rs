//! Every declared field reaches every verb. The schemas list the declarations, so a new field is tested too.

use roomwright_adventure::{AdventureEvidence, schemas};
use roomwright_core::{Error, Filter, Row, UsageError, records::cell_text};
use serde_json::{Map, Value, json};

use crate::support::*;

/// Each kind of record, its object's name in the schemas, and a file that has only that object, in the place of `@`.
const OBJECTS: [(&str, &str, &str, &str); 9] = [
    ("game", "Game", "game.json", "@"),
    ("phase", "Phase", "phases/a.json", "@"),
    ("map", "Map", "maps/a.json", "@"),
    ("inventory", "Inventory", "inventories/a.json", "@"),
    ("character", "Character", "characters/a.json", "@"),
    ("place", "Place", "maps/a.json", r#"{"places": [@]}"#),
    ("item", "Item", "inventories/a.json", r#"{"items": [@]}"#),
    ("link", "Link", "links/a.json", r#"{"links": [@]}"#),
    ("trigger", "Trigger", "triggers/a.json", r#"{"triggers": [@]}"#),
];

fn declared_fields(object: &str) -> Map<String, Value> {
    let in_schema = |(_, text): (String, String)| {
        let schema: Value = serde_json::from_str(&text).unwrap();
        let definition = if schema["title"] == object { &schema } else { &schema["$defs"][object] };
        definition["properties"].as_object().cloned()
    };
    let mut fields = schemas().into_iter().find_map(in_schema).unwrap();
    fields.shift_remove("$schema");
    fields
}

/// A game with an object of every variant, and a spare name for every kind of reference.
fn sample_game() -> TestGame {
    let typed = |name: &str, field: &str| item(name, json!({"type": name, field: 1}));
    let [wall, other_wall] = ["a", "b"].map(|name| json!({"type": "wall", "name": name}));
    let hall = json!({"name": "Hall", "places": [{"type": "room", "name": "hall", "coords": cell(0)}]});
    let items =
        [plain("x"), key("k", "x"), typed("food", "food"), typed("health", "health"), typed("weapon", "damage")];
    let triggers = json!([
        {"use": "x", "sets": ["x"]}, {"give": "x", "to": "Ann"}, {"talk": "Ann"}, {"defeat": "Ann"},
        merged(json!({"use": "k"}), at(0)), {"verbs": ["rub"]}, {"say": "hi"}, {"enter": "room 1"}, {"leave": "room 1"},
        {"turns": 2},
    ]);
    let game = Game::row(3)
        .items(0, items.into_iter().chain([json!({"preset": "ham"}), item("box", json!({"holds": "in"}))]))
        .lock(1, "x")
        .lock(2, "y")
        .side(3, json!({"preset": "a"}))
        .link(0, 0, json!({"type": "door", "open": false}))
        .character("Ann", 0, json!({"start": cell(0), "end": cell(2)}))
        .character("Bob", 0, json!({}))
        .triggers(triggers)
        .phase("one", 0, at(2))
        .goal(2, &[])
        .with(json!({"endings": [{"name": "x"}]}))
        .file("phases/x.json", json!({"name": "x", "checkpoint": at(0)}))
        .file("maps/hall.json", hall)
        .file("inventories/x.json", json!({"name": "x"}))
        .file("presets.json", json!({"presets": [wall, other_wall, plain("ham"), plain("k")]}));
    TestGame(game.files())
}

/// Values to try for a field, until the game accepts one.
fn samples(schema: &Value) -> Vec<String> {
    let objects = [at(1), json!({"type": "wall", "name": "w"}), json!({"type": "room", "name": "r"})];
    let lists = [
        plain("new"),
        json!({"text": "Hi."}),
        json!({"type": "room", "name": "r", "coords": cell(0)}),
        json!({"name": "x", "max": 3}),
        json!({"name": "x", "won": true}),
        json!({"flag": "x"}),
        json!({"set": "x"}),
    ]
    .map(|element| json!([element]));
    let texts: &[&str] = match schema["type"].get(0).unwrap_or(&schema["type"]).as_str() {
        _ if schema["enum"].is_array() => {
            return schema["enum"].as_array().unwrap().iter().map(|choice| cell_text(choice).into()).collect();
        }
        _ if schema["$ref"].is_string() => return objects.map(|object| object.to_string()).into(),
        _ if schema["items"]["$ref"].is_string() => return lists.map(|list| list.to_string()).into(),
        Some("boolean") => &["true", "false"],
        Some("number") => &["0.25"],
        Some("integer") => &["3"],
        _ if schema["pattern"].is_string() => &["1.5,0.5,0.5", "7.5,0.5,0.5"],
        _ if schema["items"]["pattern"].is_string() => &[r#"["look:x"]"#],
        _ if schema["items"]["anyOf"].is_array() => &[r#"[{"type":"item","name":"new","weight":1}]"#],
        _ => &["x", "k", "b", "Bob", "Hall", "box", "room 2"],
    };
    texts.iter().map(|text| text.to_string()).collect()
}

#[test]
fn every_declared_field_can_be_set_listed_and_compared() {
    let old = sample_game();
    let row_schema = AdventureFormat::tables(&old.input()).unwrap()[0].json_schema();
    for (kind, object, ..) in OBJECTS {
        let rows = old.rows(&[&format!("kind={kind}")]);
        for (key, schema) in declared_fields(object) {
            let try_set = |row: &Row, sample: String| {
                let mut new = old.clone();
                new.set(&[&format!("id={}", cell_text(&row["id"]))], &[&format!("{key}={sample}")]).ok()?;
                let differences = AdventureFormat::diff(&old.input(), &new.input(), &Filter::default()).unwrap();
                (!differences.is_empty()).then_some((new, sample, differences))
            };
            let edited =
                rows.iter().find_map(|row| samples(&schema).into_iter().find_map(|sample| try_set(row, sample)));
            let (new, sample, differences) = edited.unwrap_or_else(|| panic!("no sample changes `{key}` of a {kind}"));
            // Objects are listed as rows or fields of their own.
            if !sample.starts_with(['{', '[']) {
                assert!(row_schema["properties"].get(&key).is_some(), "{kind} {key}");
                assert!(!new.rows(&[&format!("kind={kind}"), &format!("{key}={sample}")]).is_empty(), "{kind} {key}");
                let mut changes = differences.iter().flat_map(|difference| &difference.changes);
                assert!(
                    changes.any(|change| change.field == key && cell_text(&change.new) == sample) || key == "preset",
                    "{kind} {key}"
                );
            }
        }
    }
}

#[test]
fn fmt_orders_every_declared_field() {
    for (_, object, file, text) in OBJECTS {
        let keys: Vec<String> = declared_fields(object).keys().cloned().collect();
        let with_keys = |keys: Vec<&String>| {
            let fields: Row = keys.into_iter().map(|key| (key.clone(), Value::Null)).collect();
            serde_json::from_str::<Value>(&text.replace('@', &json!(fields).to_string())).unwrap()
        };
        let mut game = TestGame(Game::row(1).file(file, with_keys(keys.iter().rev().collect())).files());
        game.keep(AdventureFormat::fmt(&game.input())).unwrap();
        assert_eq!(game.text(file), format!("{:#}\n", with_keys(keys.iter().collect())));
    }
}

#[test]
fn a_field_that_is_not_declared_for_its_object_is_refused() {
    let all: Map<String, Value> = OBJECTS.iter().flat_map(|(_, object, ..)| declared_fields(object)).collect();
    let game = sample_game();
    for (kind, object, ..) in OBJECTS {
        let (own, id) =
            (declared_fields(object), format!("id={}", cell_text(&game.rows(&[&format!("kind={kind}")])[0]["id"])));
        for (key, schema) in all.iter().filter(|(key, _)| !own.contains_key(*key) && *key != "type") {
            let error = game.clone().set(&[&id], &[&format!("{key}={}", samples(schema)[0])]);
            assert!(error.is_err(), "{kind} {key}");
        }
    }
}

#[test]
fn a_value_of_the_wrong_type_is_an_error() {
    let input = sample_game().input();
    for table in AdventureFormat::tables(&input).unwrap() {
        for (field, schema) in table.json_schema()["properties"].as_object().unwrap() {
            let value_schema = schema["anyOf"].get(0).unwrap_or(schema);
            let is_text =
                value_schema["type"] == "string" && !field.contains("coords") || value_schema["type"] == "array";
            if !is_text || ["start", "end", "at"].contains(&field.as_str()) {
                let error = table.list(&Filter::parse([format!("{field}=banana")]).unwrap()).unwrap_err();
                assert!(matches!(error, Error::Usage(UsageError::InvalidValue { .. })), "{field}: {error}");
            }
        }
    }
}

#[test]
fn setting_a_field_to_its_listed_value_changes_nothing() {
    let game = sample_game();
    let input = game.input();
    let tables = AdventureFormat::tables(&input).unwrap();
    for row in game.rows(&["id~:"]) {
        let filter = Filter::parse([format!("id={}", cell_text(&row["id"]))]).unwrap();
        for (field, value) in row.iter().filter(|(field, _)| tables[0].is_writable(field).unwrap()) {
            let assignment = format!("{field}={}", cell_text(value)).parse().unwrap();
            assert!(AdventureFormat::set(&input, &filter, &[assignment]).unwrap().is_empty(), "{field} of {row:?}");
        }
    }
}

#[test]
fn conditions_have_the_types_of_their_fields() {
    let game = TestGame::new();
    assert_eq!(game.rows(&["locked=yes"]).len(), 1);
    assert_eq!(game.rows(&["locked=yes"]), game.rows(&["locked=true"]));
    assert_eq!(game.rows(&["weight<0.15", "type=key"]).len(), 1);
    assert_eq!(game.rows(&["at=0.50,0.5,0.5"])[0]["name"], "apple");
}

#[test]
fn lists_grow_and_shrink() {
    let mut game = TestGame::new();
    game.set(&["kind=item"], &["aliases+=thing"]).unwrap();
    assert_eq!(game.rows(&["name=silver teapot"])[0]["aliases"], json!(["pot", "thing"]));
    game.set(&["kind=item"], &["aliases-=thing"]).unwrap();
    assert_eq!(game.rows(&["name=silver teapot"])[0]["aliases"], json!(["pot"]));
}

#[test]
fn diff_gives_each_changed_field_and_takes_conditions() {
    let (old, mut new) = (TestGame::new(), TestGame::new());
    new.set(&["name=apple"], &["food=0.5"]).unwrap();
    new.set(&[], &["title=Mine"]).unwrap();
    let changes = |filter: Filter| {
        let differences = AdventureFormat::diff(&old.input(), &new.input(), &filter).unwrap();
        json!(differences.iter().flat_map(|difference| &difference.changes).collect::<Vec<_>>())
    };
    assert_eq!(changes(Filter::parse(["type=food"]).unwrap()), json!([{"field": "food", "old": 0.2, "new": 0.5}]));
    assert_eq!(
        changes(Filter::default().in_table("game")),
        json!([{"field": "title", "old": "The Cottage", "new": "Mine"}])
    );
}

#[test]
fn the_line_of_solve_can_be_read_back() {
    for (game, keys) in [
        (TestGame::new(), "verdict commands traps undecided_traps steps_tried"),
        (
            TestGame(Game::row(2).wall(1).files()),
            "verdict why rooms reachable_rooms reachable_items unreachable undecided steps_tried",
        ),
    ] {
        let evidence = AdventureFormat::solve(&game.input()).unwrap().remove(0).evidence;
        let line = json!(evidence);
        assert_eq!(line.as_object().unwrap().keys().cloned().collect::<Vec<_>>().join(" "), keys);
        assert_eq!(serde_json::from_value::<AdventureEvidence>(line).unwrap(), evidence);
    }
}
