//! The tables of a pool.

use roomwright_core::{Assignment, Error, Filter, UsageError, Verbs, records::cell_text};
use roomwright_zelda2::PoolFormat;
use serde_json::{Value, json};

use crate::test_pool::{both_forms, filter};

#[test]
fn a_value_of_the_wrong_type_is_an_error_and_a_listed_value_can_be_set_back() {
    for pool in both_forms() {
        let input = pool.input();
        for table in PoolFormat::tables(&input).unwrap() {
            let (schema, rows) = (table.json_schema(), table.list(&Filter::default()).unwrap().rows);
            for (name, field) in schema["properties"].as_object().unwrap() {
                let is_free_text =
                    ["name", "author", "linkedRoomName", "duplicateGroup", "line", "tags", "suppressWarning"];
                let wrong = table.list(&filter(&format!("{name}=banana")));
                let is_refused = matches!(wrong, Err(Error::Usage(UsageError::InvalidValue { .. })));
                assert_ne!(is_refused, is_free_text.contains(&name.as_str()), "{name}");
                for row in rows.iter().filter(|row| field["readOnly"] != true && row.contains_key(name)) {
                    let key = schema["key"].as_array().unwrap().iter().filter_map(Value::as_str);
                    let conditions = key.filter_map(|key| Some(format!("{key}={}", row.get(key)?)));
                    let same = [Assignment::new(name, cell_text(&row[name]))];
                    assert!(table.set(&Filter::parse(conditions).unwrap(), &same).unwrap().is_empty(), "{name}");
                }
            }
        }
    }
}

#[test]
fn conditions_take_the_notation_of_the_text_form() {
    let [pool, _] = both_forms();
    for condition in
        ["palace=any", "tiles=indoors", "pages<9", "group=V4_4", "drop-zone=off", "requires=nothing", "holds=floor"]
    {
        assert_eq!(pool.column("", condition, "pool_index"), json!([0, 1, 2]), "{condition}");
    }
    assert_eq!(pool.column("", "tags=easy&kind=Bot", "name"), json!(["Twin"]));
    assert_eq!(pool.column("enemies", "", "x"), json!([12, 12]));
}

#[test]
fn choices_are_added_to_the_requirements_under_either_name() {
    let changed = both_forms()[1].set("name=Hall", &["requires+=JUMP", "requirements+=FAIRY and KEY"]).unwrap();
    assert_eq!(changed.column("", "name=Hall", "requires"), json!(["JUMP or FAIRY and KEY"]));
}

#[test]
fn remove_takes_the_rooms_or_things_that_are_selected() {
    for pool in both_forms() {
        assert_eq!(pool.edit("name=Shaft", &["remove"]).unwrap().rooms(), pool.rooms()[..2]);
        assert_eq!(pool.edit("kind=bot", &["remove"]).unwrap().column("enemies", "", "x"), json!([]));
        assert!(matches!(pool.edit("", &["remove"]), Err(Error::Usage(UsageError::SelectionRequired { .. }))));
    }
}

#[test]
fn diff_gives_old_and_new_values_for_the_selected_rooms() {
    let [_, old] = both_forms();
    let new = old.set("", &["author=Ann"]).unwrap();
    for (conditions, rooms) in [("", 3), ("author=", 3), ("name=Twin", 1), ("kind=bot", 2)] {
        let differences = PoolFormat::diff(&old.input(), &new.input(), &filter(conditions)).unwrap();
        assert_eq!(differences.len(), rooms, "{conditions}");
        assert_eq!(json!(differences[0].changes), json!([{"field": "author", "old": "", "new": "Ann"}]));
    }
    assert!(PoolFormat::diff(&old.input(), &new.input(), &filter("pages=banana")).is_err());
}
