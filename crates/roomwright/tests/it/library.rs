//! The library's types: what a program gives, and what it gets back.

use roomwright::{
    Document, Error, Files, Filter, Finding,
    core::{Difference, Solution, UsageError, testing::assert_published},
    format_named, formats,
    minimap::{MinimapFormat, MinimapOptions},
};
use serde::{Serialize, de::DeserializeOwned};
use serde_json::{Map, json};

use crate::test_dir::TestDir;

fn example(kind: &str) -> Document {
    let (format, mut files) = (format_named(kind).unwrap(), Files::memory());
    files.apply(&format.example("example".as_ref()).unwrap());
    let path = match kind {
        "pool" => "example/pool.json",
        "stage" => "example/Stage",
        _ => "example",
    };
    Document::open_in(files, path, None).unwrap()
}

/// Sends a value through JSON and back.
#[track_caller]
fn assert_round_trip<T: Serialize + DeserializeOwned>(value: &T) {
    assert_eq!(json!(serde_json::from_value::<T>(json!(value)).unwrap()), json!(value));
}

#[test]
fn every_verb_works_in_memory() {
    for format in formats() {
        let document = example(format.name());
        assert_eq!(document.format().name(), format.name());
        assert!(!document.check().unwrap().iter().any(Finding::is_error));
        assert!(!document.list(&Filter::default()).unwrap().rows.is_empty());
        assert!(!document.draw().unwrap().pictures.is_empty());
        assert_eq!(document.diff(&document).unwrap(), []);
    }
}

#[test]
fn memory_does_not_fall_back_to_the_disk() {
    let dir = TestDir::after("new minimap Data");
    assert!(matches!(Document::open_in(Files::memory(), dir.path("Data"), None), Err(Error::Io { .. })));
}

#[test]
fn a_document_is_parsed_once_for_all_verbs() {
    let dir = TestDir::after("new pool .");
    for line in ["new adventure game", "new minimap Data", "new stage .", "new palaces ."] {
        dir.run(line, 0);
    }
    let documents =
        ["pool.json", "game", "Data", "Stage", "palaces.json"].map(|path| Document::open(dir.path(path)).unwrap());
    let rows = || documents.each_ref().map(|document| document.list(&Filter::default()).unwrap());
    let before = rows();
    dir.snapshot().keys().for_each(|file| dir.write(file, "damaged"));
    assert_eq!(rows(), before);
    assert!(documents.iter().all(|document| document.diff(document).is_ok() && document.draw().is_ok()));
}

#[test]
fn an_error_can_be_matched() {
    let list = |condition| example("pool").list(&Filter::parse([condition]).unwrap()).unwrap_err();
    assert!(matches!(list("auther=Kim"), Error::Usage(UsageError::UnknownName { name, .. }) if name == "auther"));
    assert!(matches!(list("pages=banana"), Error::Usage(UsageError::InvalidValue { name, .. }) if name == "pages"));
    assert!(matches!(example("pool").solve(), Err(Error::Usage(UsageError::UnsupportedVerb { .. }))));
}

#[test]
fn options_and_operations_are_refused_by_another_format() {
    assert!(example("pool").with_options(MinimapOptions::default()).is_err());
    assert!(example("pool").input::<MinimapFormat>().is_err());
    let operation = example("minimap").parse_operation(&["centre"]).unwrap();
    assert!(example("minimap").edit(operation.clone(), &Filter::default()).is_ok());
    assert!(example("pool").edit(operation, &Filter::default()).is_err());
}

#[test]
fn results_and_errors_survive_json() {
    let game = example("adventure");
    let changes = game.set(&Filter::parse(["type=door"]).unwrap(), &["code=other".parse().unwrap()]).unwrap();
    let broken = game.after(&changes);
    assert_round_trip(&changes);
    assert_round_trip::<Vec<Finding>>(&broken.check().unwrap());
    assert_round_trip::<Vec<Difference>>(&game.diff(&broken).unwrap());
    assert_round_trip(&game.list(&Filter::default()).unwrap());
    for document in [&game, &broken, &example("palaces")] {
        assert_round_trip::<Vec<Solution<_>>>(&document.solve().unwrap());
    }
    let damaged = Document::open_in(Files::memory().with("a.json", "["), "a.json", format_named("pool").ok()).unwrap();
    let missing = Document::open_in(Files::memory(), "missing", None).err().unwrap();
    [damaged.fmt().unwrap_err(), missing, game.fmt().and(game.merge(&game, &game)).unwrap_err()]
        .iter()
        .for_each(assert_round_trip);
}

#[test]
fn the_schemas_of_rows_and_of_the_studio_are_current() {
    let tables = formats().flat_map(|format| {
        let tables = example(format.name()).table_schemas().unwrap().into_iter();
        tables.map(|(table, schema)| (format!("{} {table}", format.name()), schema))
    });
    let tables: Map<_, _> = tables.collect();
    assert!(tables.values().all(|table| table["key"] != json!([])), "each table has a stable key");
    let rows = json!({
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "Rows",
        "description": "A row of each table of each format, as `list --json` prints it.",
        "type": "object",
        "required": tables.keys().collect::<Vec<_>>(),
        "properties": tables,
    });
    let [calls, answers] = roomwright::studio::api_schema();
    for (name, schema) in [("rows", rows), ("studio-calls", calls), ("studio-answers", answers)] {
        assert_published(&format!("schemas/{name}.schema.json"), &format!("{schema:#}\n"));
    }
}
