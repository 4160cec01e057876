//! `--where`, and the tables that it selects from.

use roomwright_core::{Filter, Row, Table};
use serde_json::json;

fn row(value: serde_json::Value) -> Row {
    serde_json::from_value(value).unwrap()
}

#[test]
fn conditions_compare_as_a_person_means_them() {
    let room = row(
        json!({"name": "Great Hall", "pages": 4, "tags": ["Easy", "Dark"], "at": [1, -2], "link": null, "on": true}),
    );
    let accepts = |condition: &&str| Filter::parse([condition]).unwrap().accepts_row(&room);
    let met = [
        "NAME=great hall",
        "name~hall",
        "pages=0x4",
        "pages>=4",
        "pages<10",
        "tags=dark",
        "at=1,-2",
        "link=",
        "on=TRUE",
        "tags!=Hard",
    ];
    let unmet = ["name=Great", "pages>4", "pages=four", "tags!=Easy", "at=-2,1", "link!=null", "on=false"];
    assert_eq!(met.into_iter().filter(accepts).collect::<Vec<_>>(), met);
    assert_eq!(unmet.into_iter().find(accepts), None);
}

#[test]
fn a_misspelt_field_is_an_error_not_an_empty_list() {
    let error = Filter::parse(["auther=Kim"]).unwrap().require_fields(["name", "author"]).unwrap_err();
    assert_eq!(error.to_string(), "there is no field `auther`; did you mean `author`?");
    assert_eq!(Filter::parse(["author"]).unwrap_err().exit_status(), 2);
}

#[test]
fn users_text_stays_text_in_a_spreadsheet_and_a_terminal() {
    let table = Table::new(
        ["name", "x"],
        vec![row(json!({"name": "=cmd()", "x": -3})), row(json!({"name": "\u{1b}[2J", "x": 10}))],
    );
    let mut csv = Vec::new();
    table.write_csv(&mut csv).unwrap();
    assert_eq!(String::from_utf8(csv).unwrap(), "name,x\n'=cmd(),-3\n\\u{1b}[2J,10\n");
    assert_eq!(table.to_text(), "name        x\n=cmd()     -3\n\\u{1b}[2J  10\n");
}
