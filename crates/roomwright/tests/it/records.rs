//! Selecting, listing and comparing work alike in every format.

use serde_json::json;

use crate::test_dir::TestDir;

fn examples() -> TestDir {
    let dir = TestDir::after("new pool .");
    for line in ["new adventure game", "new minimap Data", "new stage .", "new palaces ."] {
        dir.run(line, 0);
    }
    dir
}

#[test]
fn yes_selects_what_true_selects() {
    let dir = examples();
    for (path, field) in [("pool.json", "enabled"), ("game", "locked"), ("Data", "fits"), ("palaces.json", "hasDrop")] {
        let rows = |value| dir.rows(&format!("list {path} --where {field}={value}"), 0);
        assert!(!rows("true").is_empty() && rows("yes") == rows("true"), "{path}");
    }
}

#[test]
fn a_value_of_the_wrong_type_is_an_error() {
    let dir = examples();
    for (path, field) in
        [("pool.json", "pages"), ("game", "weight"), ("Data", "x"), ("Stage", "posx"), ("palaces.json", "map")]
    {
        let messages = dir.messages(&format!("list {path} --where {field}=banana"), 2);
        assert!(messages.contains(&format!("invalid value `banana` for `{field}`")), "{messages}");
    }
}

#[test]
fn remove_removes_the_selected_records_and_needs_a_selection() {
    let dir = examples();
    dir.run("edit game add-item 0.5,0.5,0.5 stick", 0);
    for (path, selection) in [
        ("pool.json", "--where author=Me"),
        ("game", "--where name=stick"),
        ("Data", "--table icons --where key=grotto_map"),
        ("Stage", "--where name=TBox"),
    ] {
        assert!(dir.messages(&format!("edit {path} remove"), 2).contains("--where"), "{path}");
        assert!(!dir.rows(&format!("list {path} {selection}"), 0).is_empty(), "{path}");
        dir.run(&format!("edit {path} remove {selection}"), 0);
        assert!(dir.rows(&format!("list {path} {selection}"), 0).is_empty(), "{path}");
    }
}

#[test]
fn diff_gives_each_field_with_its_old_and_new_value() {
    let dir = examples();
    for (path, condition, field, new) in [
        ("pool.json", "pool_index=3", "author", json!("Kim")),
        ("game", "name=apple", "weight", json!(7)),
        ("Data", "cell=1,0", "tile", json!(0)),
        ("Stage", "itemid=32", "itemid", json!(4)),
    ] {
        let old = dir.rows(&format!("list {path} --where {condition}"), 0)[0][field].clone();
        let typed = new.to_string().replace('"', "");
        dir.run(&format!("set {path} --where {condition} {field}={typed} -o new-{path}"), 0);
        let differences = dir.rows(&format!("diff {path} new-{path} --where {condition}"), 0);
        let changes = differences[0]["changes"].as_array().unwrap();
        assert!(changes.contains(&json!({ "field": field, "old": old, "new": new })), "{path}: {changes:?}");
        assert!(dir.rows(&format!("diff {path} new-{path} --where name=other"), 0).is_empty(), "{path}");
    }
}
