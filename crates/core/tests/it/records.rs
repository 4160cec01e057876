//! Selecting, listing, setting and comparing, on two small tables.

use std::sync::LazyLock;

use roomwright_core::{Changes, Error, Filter, Result, Row, Table, UsageError, records::*};
use serde_json::{Value, json};

/// A table whose records are JSON objects. `write` returns them as a file.
struct Objects(&'static TableSchema<()>, Vec<Value>);

static ROOMS: LazyLock<TableSchema<()>> = LazyLock::new(|| {
    let field = |name, value_type| Field::new(name, value_type, "", ()).writable();
    let fields = [
        field("name", FieldType::Text).key(),
        field("pages", FieldType::Integer { min: 1, max: 4 }),
        field("tags", FieldType::TEXTS),
        field("at", FieldType::List(&FieldType::INTEGER)),
        field("link", FieldType::INTEGER).optional(),
        field("isDark", FieldType::Bool),
        Field::new("kind", FieldType::Choice(&["hall", "shaft"]), "", ()).uncompared(),
    ];
    TableSchema::new("rooms", "room", fields)
});

static ITEMS: LazyLock<TableSchema<()>> = LazyLock::new(|| {
    let fields = [("kind", FieldType::Choice(&["key"])), ("weight", FieldType::Number)];
    let fields = fields.map(|(name, value_type)| Field::new(name, value_type, "", ()).writable());
    TableSchema::new("items", "item", fields).needing_selection()
});

impl RecordTable for Objects {
    type Record = usize;
    type Accessor = ();

    fn schema(&self) -> &'static TableSchema<()> {
        self.0
    }

    fn records(&self, _: &[TypedCondition<()>]) -> Result<Vec<usize>> {
        Ok((0..self.1.len()).collect())
    }

    fn value(&self, &index: &usize, field: &Field<()>) -> Option<Value> {
        self.1[index].get(&*field.name).cloned()
    }

    fn write(&self, edits: &[RecordEdit<'_, Self>]) -> Result<Changes> {
        let mut objects = self.1.clone();
        for (index, values) in edits {
            values.iter().for_each(|new| objects[*index][&*new.field.name] = new.value.clone().into_owned());
        }
        Ok(Changes::one("file", Value::from(objects).to_string()))
    }
}

fn hall() -> Value {
    json!({"name": "Great Hall", "pages": 4, "tags": ["Easy", "a, b"], "at": [1, -2], "link": null, "isDark": true, "kind": "hall"})
}

fn tables() -> Vec<Box<dyn AnyTable>> {
    vec![Box::new(Objects(&ROOMS, vec![hall()])), Box::new(Objects(&ITEMS, vec![json!({"kind": "key", "weight": 1})]))]
}

fn list(conditions: &[&str]) -> Result<Vec<Row>> {
    let filter = Filter::parse(conditions)?;
    Ok(choose(&tables(), &filter)?.list(&filter)?.rows)
}

fn set(conditions: &[&str], assignments: &[&str]) -> Result<Value> {
    let filter = Filter::parse(conditions)?;
    let assignments: Vec<Assignment> = assignments.iter().map(|text| text.parse().unwrap()).collect();
    let changes = choose_for_set(&tables(), &filter, &assignments)?.set(&filter, &assignments)?;
    Ok(serde_json::from_slice::<Value>(changes.get("file").unwrap()).unwrap()[0].take())
}

#[test]
fn conditions_compare_as_a_person_means_them() {
    let accepts = |condition: &&str| !list(&[condition]).unwrap().is_empty();
    let met = [
        "NAME=great hall",
        "name~hall",
        "pages=0x4",
        "pages>=4",
        "pages<10",
        "tags=easy",
        "tags=a, b",
        "at=1,-2",
        "at<0",
        "link=",
        "link=none",
        "is-dark=TRUE",
        "is_dark=yes",
        "isDark!=off",
        "tags!=Hard",
        "kind=HALL",
    ];
    let unmet = ["name=Great", "pages>4", "tags!=Easy", "tags=", "at=-2,1", "link!=null", "link=0", "isDark=no"];
    assert_eq!(met.into_iter().filter(accepts).collect::<Vec<_>>(), met);
    assert_eq!(unmet.into_iter().find(accepts), None);
}

#[test]
fn a_typo_or_a_value_of_the_wrong_type_is_an_error_and_not_an_empty_list() {
    let message = |condition| list(&[condition]).unwrap_err().to_string();
    assert_eq!(message("wieght=1"), "unknown field `wieght`; did you mean `weight`?");
    assert_eq!(message("pages=four"), "invalid value `four` for `pages`: expected a whole number");
    assert_eq!(message("isDark=dim"), "invalid value `dim` for `isDark`: expected yes or no");
    assert_eq!(message("kind=shft"), "invalid value `shft` for `kind`: did you mean `shaft`?");
    assert_eq!(message("at=1,x"), "invalid value `1,x` for `at`: expected a whole number");
    assert_eq!(Filter::parse(["author"]).unwrap_err().exit_status(), 2);
}

#[test]
fn the_conditions_choose_the_table() {
    assert_eq!(list(&["weight=1.0"]).unwrap()[0]["kind"], "key");
    assert_eq!(list(&["kind=key"]).unwrap()[0]["weight"], 1);
    let error = list(&["weight=1", "pages=4"]).unwrap_err();
    assert_eq!(error.to_string(), "no table has all of the fields weight and pages");
    assert_eq!(choose(&tables(), &Filter::default().in_table("Items")).unwrap().name(), "items");
}

#[test]
fn set_gives_each_value_the_type_of_its_field() {
    let room = set(&[], &["pages=0x2", "is-dark=no", "link=7", "tags+=Hard,Easy", "tags-=Easy"]).unwrap();
    let fields = ["pages", "isDark", "link", "tags"].map(|field| room[field].clone());
    assert_eq!(fields, [json!(2), json!(false), json!(7), json!(["a, b", "Hard"])]);
    assert_eq!(set(&[], &["link=7", "link=none"]).unwrap()["link"], Value::Null);
    assert_eq!(set(&["kind=key"], &["weight=0.5"]).unwrap()["weight"], 0.5);
}

#[test]
fn set_refuses_what_it_cannot_store() {
    let message = |conditions, assignment| set(conditions, &[assignment]).unwrap_err().to_string();
    assert_eq!(message(&[], "pages=5"), "invalid value `5` for `pages`: expected a whole number from 1 to 4");
    assert_eq!(message(&[], "pages="), "invalid value `` for `pages`: expected a whole number");
    assert_eq!(message(&[], "pages+=1"), "`pages` is not a list; use = instead of += or -=");
    assert!(message(&[], "weight=2").starts_with("`weight` is a field of the table `items`"));
    assert!(message(&["pages=1"], "pages=2").starts_with("no room has pages=1"));
    let error = set(&[], &["kind=shaft"]).unwrap_err();
    assert!(matches!(error, Error::Usage(UsageError::ReadOnlyField { field }) if field == "kind"));
}

#[test]
fn diff_gives_each_field_with_its_old_and_new_value() {
    let old = Objects(&ROOMS, vec![hall(), json!({"name": "Twin"}), json!({"name": "Twin", "pages": 2})]);
    let mut new = Objects(&ROOMS, vec![json!({"name": "Twin", "pages": 2}), hall(), json!({"name": "Yard"})]);
    (new.1[1]["pages"], new.1[1]["kind"]) = (json!(2), json!("shaft"));
    let differences = diff(&old, &new, &Filter::default()).unwrap();
    let text: String = differences.iter().map(Difference::to_string).collect();
    assert_eq!(text, "~ room Great Hall\n    pages: 4 → 2\n- room Twin\n+ room Yard\n");
    assert_eq!(json!(differences[0].changes), json!([{"field": "pages", "old": 4, "new": 2}]));
    assert_eq!(json!(differences[2].changes), json!([{"field": "name", "old": null, "new": "Yard"}]));
    assert_eq!(diff(&old, &new, &Filter::parse(["pages=4"]).unwrap()).unwrap(), differences[..1]);
}

#[test]
fn users_text_stays_text_in_a_spreadsheet_and_a_terminal() {
    let rows = json!([{"name": "=cmd()", "x": -3}, {"name": "\u{1b}[2J", "x": 10}]);
    let table = Table::new(["name", "x"], serde_json::from_value(rows).unwrap());
    let mut csv = Vec::new();
    table.write_csv(&mut csv).unwrap();
    assert_eq!(String::from_utf8(csv).unwrap(), "name,x\n'=cmd(),-3\n\\u{1b}[2J,10\n");
    assert_eq!(table.to_text(), "name        x\n=cmd()     -3\n\\u{1b}[2J  10\n");
}
