use std::path::Path;

use roomwright_adventure::{BUILT_IN, Session, schemas};
use roomwright_core::{Files, Filter, Input, OnConflict, Verdict};
use serde_json::json;

use crate::support::*;

#[test]
fn the_example_is_clean_and_its_walkthrough_wins() {
    let game = TestGame::new();
    assert!(AdventureFormat::check(&game.input()).unwrap().is_empty());
    assert!(played(&load(&game.0), 1, game.text("walkthrough.txt").lines()).is_won());
}

#[test]
fn lists_places_and_things_and_other_kinds_on_request() {
    let game = TestGame::new();
    assert_eq!(
        [&["type=room"], &["type=key"], &["kind=item"], &["kind=trigger"]].map(|only| game.rows(only).len()),
        [3, 1, 4, 3]
    );
    assert_eq!(game.rows(&["coords=1,0.5,0.5"])[0]["code"], "cottage");
    assert_eq!(game.rows(&["kind=game"])[0]["goal.items"], json!(["silver teapot"]));
    assert!(AdventureFormat::list(&game.input(), &Filter::parse(["nmae=x"]).unwrap()).is_err());
}

#[test]
fn set_keeps_every_other_byte() {
    let text = "\u{feff}{\r\n\t// Food\r\n\t\"name\": \"larder\",\r\n\t\"items\": [\
        {\"type\": \"item\", \"name\": \"ham\", \"weight\":  \"1.0\", \"descriptions\": [\"look:Pink.\",],},],\r\n}";
    let mut game = TestGame(Game::row(1).file("inventories/a.json", text).files());
    game.set(&["name=ham"], &["weight=2", "look=Red: \"very\"."]).unwrap();
    assert_eq!(game.text("inventories/a.json"), text.replace("1.0", "2").replace("Pink.", "Red: \\\"very\\\"."));
}

#[test]
fn set_writes_out_presets_and_defaults() {
    let mut game = TestGame::new();
    game.set(&["coords=0.5,1,0.5"], &["type=door", "name=wicket", "locked=true", "code=cottage"]).unwrap();
    game.set(&["coords=0,0.5,0.5"], &["look=Mossy."]).unwrap();
    game.set(&[], &["title=Mine", "goal.items=apple, silver teapot"]).unwrap();
    assert_eq!(game.rows(&["look=Mossy."]).len(), 1);
    assert_eq!(game.rows(&["look=Mossy."])[0]["name"], "stone wall");
    assert_eq!(AdventureFormat::solve(&game.input()).unwrap()[0].verdict, Verdict::Unwinnable);
    assert_eq!(load(&game.0).game.goal.unwrap().items, ["apple", "silver teapot"]);
}

#[test]
fn edits_that_would_break_the_game_are_refused() {
    let mut game = TestGame::new();
    assert_has(&game.set(&["name=apple"], &["weight=heavy"]).unwrap_err(), "write a number");
    assert_has(&game.set(&["name=apple"], &["wieght=2"]).unwrap_err(), "unknown field `wieght`");
    assert_has(&game.set(&["name=lane"], &["locked=true"]).unwrap_err(), "belongs to the type `door`");
    assert_has(&game.edit(&["name=lane"], &["remove"]).unwrap_err(), "no room at 0.5,1.5,0.5");
    assert_has(&game.edit(&[], &["remove"]).unwrap_err(), "no object is selected");
    assert_has(&game.edit(&[], &["add-room", "1,1,1", "nook"]).unwrap_err(), "end in .5");
}

#[test]
fn operations_build_a_game_and_diff_tells_of_it() {
    let (old, mut game) = (TestGame::new(), TestGame::new());
    let steps: &[&[&str]] = &[
        &["add-map", "Cellar"],
        &["add-room", "Cellar:1.5,0.5,0.5", "vault", "short=Cold."],
        &["set-side", "Cellar:0.5,0.5,0.5", "east", "door", "locked=true", "code=v"],
        &["add-link", "1.5,0.5,0.5", "Cellar:0.5,0.5,0.5", "side=down"],
        &["add-item", "0.5,1.5,0.5", "pin", "type=key", "code=v"],
        &["add-item", "0.5,0.5,0.5", "cheese"],
        &["add-character", "Cellar:1.5,0.5,0.5", "rat"],
        &["add-trigger", "give=cheese", "to=rat", r#"gives=[{"type": "item", "name": "ruby", "weight": 0}]"#],
        &["set-start", "0.5,0.5,0.5"],
        &["set-goal", "Cellar:0.5,0.5,0.5", "ruby"],
    ];
    steps.iter().for_each(|step| game.edit(&[], step).unwrap());
    game.edit(&["name=cheese"], &["move-item", "Cellar:1.5,0.5,0.5"]).unwrap();
    game.edit(&["kind=trigger", "use=cupboard"], &["remove"]).unwrap();
    game.set(&["name=apple"], &["food=0.5"]).unwrap();
    assert!(checked_proof(&load(&game.0)).commands.contains(&"unlock door with pin".into()));
    let text: String = AdventureFormat::diff(&old.input(), &game.input(), &Filter::default())
        .unwrap()
        .iter()
        .map(ToString::to_string)
        .collect();
    for line in [
        "+ room vault at 1.5,0.5,0.5 in Cellar",
        "- trigger using the cupboard",
        "~ item apple in garden\n    food: 0.2 → 0.5",
    ] {
        assert_has(&text, line);
    }
}

#[test]
fn diff_ignores_how_values_are_written() {
    let game = |weight, coords| {
        Game::row(1)
            .items(0, [item("ham", json!({"weight": weight}))])
            .with(json!({"carryLimit": weight}))
            .place(json!({"type": "wall", "name": "w", "coords": coords}))
    };
    let (old, new) = (game(json!(2), "1,0.5,0.5").files(), game(json!("2.0"), "1.0,0.5,0.5").files());
    assert_eq!(
        AdventureFormat::diff(&Input::new(&old, FOLDER), &Input::new(&new, FOLDER), &Filter::default()).unwrap(),
        []
    );
}

#[test]
fn every_key_in_a_picture_selects_one_row() {
    let game = TestGame(Files::memory().with(FOLDER, BUILT_IN));
    let drawing = AdventureFormat::draw(&game.input()).unwrap();
    assert_eq!(drawing.pictures.len(), 9);
    let svg = drawing.into_scene().to_svg();
    let ids: Vec<_> = game.rows(&["id!="]).iter().map(|row| format!("id={}", row["id"].as_str().unwrap())).collect();
    let keys: Vec<&str> = svg.split("data-key=\"").skip(1).map(|rest| rest.split('"').next().unwrap()).collect();
    assert!(keys.len() > 100);
    keys.iter().for_each(|key| assert_eq!(ids.iter().filter(|id| id == key).count(), 1, "{key}"));
}

/// `ROOMWRIGHT_BLESS=1` writes them anew.
#[test]
fn the_published_schemas_are_current() {
    for (name, text) in schemas() {
        roomwright_core::testing::assert_published(&format!("schemas/{name}"), &text);
    }
}

#[test]
fn the_schemas_know_every_field_of_the_built_in_adventure() {
    let all: String = schemas().into_iter().map(|(_, text)| text).collect();
    let keys =
        BUILT_IN.split("\": ").filter_map(|before| before.rsplit('"').next()).filter(|key| !key.contains(['\n', ' ']));
    keys.for_each(|key| assert_has(&all, &format!("\"{key}\": {{")));
}

#[test]
fn a_new_name_is_carried_to_what_refers_to_it() {
    let built_in = AdventureFormat::build(
        &Input::new(&Files::memory().with("export", BUILT_IN), "export"),
        FOLDER.as_ref(),
        OnConflict::Refuse,
    );
    let mut game = TestGame(Files::memory());
    game.keep(built_in).unwrap();
    for kind in ["preset", "map", "phase", "character"] {
        let name = game.rows(&[&format!("kind={kind}")])[0]["name"].as_str().unwrap().to_owned();
        game.set(&[&format!("kind={kind}"), &format!("name={name}")], &[&format!("name=new {kind}")]).unwrap();
    }
    assert_eq!(checked_proof(&load(&game.0)).verdict, Verdict::Winnable);

    let mut game = TestGame::new();
    let things = [("item", "silver teapot"), ("item", "apple"), ("item", "brass key"), ("item", "cupboard")];
    for (kind, name) in
        things.into_iter().chain([("character", "gardener"), ("inventory", "garden"), ("map", "Cottage")])
    {
        game.set(&[&format!("kind={kind}"), &format!("name={name}")], &[&format!("name=old {name}")]).unwrap();
        assert!(AdventureFormat::check(&game.input()).unwrap().is_empty(), "{name}");
    }
    assert_eq!(load(&game.0).game.goal.unwrap().items, ["old silver teapot"]);

    let oiling = json!([{"use": "oil", "on": "gate", "opens": "a"}]);
    let mut game = TestGame(Game::row(2).items(0, [plain("oil")]).lock(1, "a").triggers(oiling).files());
    game.set(&["name=gate"], &["name=wicket"]).unwrap();
    assert_eq!(game.rows(&["kind=trigger"])[0]["on"], "wicket");
    assert_has(&game.set(&["name=wicket"], &["code=b"]).unwrap_err(), "no door has the code `a`");
}

#[test]
fn edits_that_would_leave_a_name_dangling_are_refused() {
    let mut game = TestGame::new();
    assert_has(&game.edit(&["name=silver teapot"], &["remove"]).unwrap_err(), "no item is named `silver teapot`");
    assert_has(&game.edit(&["name=apple"], &["remove"]).unwrap_err(), "no item is named `apple`");
    assert_has(&game.set(&[], &["goal.items=teapo"]).unwrap_err(), "no item is named `teapo`");
    let gems = Game::row(2).items(0, [plain("gem"), item("gem", json!({"weight": 2}))]);
    let rename_one = |goal| TestGame(gems.clone().goal(1, goal).files()).set(&["weight=2"], &["name=jewel"]);
    assert_eq!(rename_one(&["gem"]), Ok(()));
    assert_has(&rename_one(&["gem", "gem"]).unwrap_err(), "more copies of `gem`");
}

#[test]
fn fmt_orders_fields_and_keeps_values_and_comments() {
    let messy = "\u{feff}// Top\r\n{\r\n\t\"items\": [{\"x\": 1.50, /* why */ \"weight\": \"1.0\", // kg\r\n\
        \"name\": \"h\\u0061m\", \"type\": \"item\", \"aliases\": [],},\r\n\
        // More\r\n],\r\n// Its name\r\n\"name\": \"larder\"}";
    let tidy = [
        "\u{feff}// Top",
        "{",
        "\t// Its name",
        "\t\"name\": \"larder\",",
        "\t\"items\": [",
        "\t\t{",
        "\t\t\t\"type\": \"item\",",
        "\t\t\t\"name\": \"h\\u0061m\",",
        "\t\t\t\"weight\": \"1.0\", // kg",
        "\t\t\t\"aliases\": [],",
        "\t\t\t\"x\": 1.50 /* why */",
        "\t\t}",
        "\t\t// More",
        "\t]",
        "}\r\n",
    ];
    let mut game = TestGame(Game::row(1).file("inventories/a.json", messy).files());
    let one_file = Path::new(FOLDER).join("inventories/a.json");
    assert_eq!(AdventureFormat::fmt(&Input::new(&game.0, &one_file)).unwrap().len(), 1);
    game.keep(AdventureFormat::fmt(&game.input())).unwrap();
    assert_eq!(game.text("inventories/a.json"), tidy.join("\r\n"));
    assert!(AdventureFormat::fmt(&game.input()).unwrap().is_empty());
    assert!(AdventureFormat::fmt(&TestGame::new().input()).unwrap().is_empty());
}

#[test]
fn fmt_of_an_export_changes_neither_the_game_nor_its_saves() {
    let old = TestGame(Files::memory().with(FOLDER, BUILT_IN));
    let mut new = old.clone();
    new.keep(AdventureFormat::fmt(&old.input())).unwrap();
    assert_ne!(new.0.text(FOLDER.as_ref()).unwrap().text(), BUILT_IN);
    assert!(AdventureFormat::fmt(&new.input()).unwrap().is_empty());
    assert_eq!(AdventureFormat::diff(&old.input(), &new.input(), &Filter::default()).unwrap(), []);
    Session::new(load(&new.0), 1).restore(&Session::new(load(&old.0), 1).save()).unwrap();
}

#[test]
fn fields_and_types_are_taken_in_any_letter_case() {
    let mut game = TestGame::new();
    game.set(&["name=apple"], &["Type=Food", "Aliases=pippin, cox"]).unwrap();
    game.set(&[], &["HUNGERRATE=0.01", r#"Intro=["One.", "Two."]"#, "ending=[The end]"]).unwrap();
    assert!(AdventureFormat::check(&game.input()).unwrap().is_empty());
    let (apple, settings) = (&game.rows(&["name=apple"])[0], load(&game.0).game);
    assert_eq!((&apple["food"], &apple["aliases"]), (&json!(0.2), &json!(["pippin", "cox"])));
    assert_eq!([settings.intro.unwrap(), settings.ending.unwrap()], ["One.\n\nTwo.", "[The end]"]);
    assert_has(&game.set(&[], &[&("a.".repeat(50_000) + "b=1")]).unwrap_err(), "unknown field");
}

#[test]
fn a_file_of_one_line_gains_no_line_end() {
    let text = r#"{"name":"larder","items":[{"type":"item","name":"ham","weight":1}]}"#;
    let mut game = TestGame(Game::row(1).file("inventories/a.json", text).files());
    game.set(&["name=ham"], &["weight=2"]).unwrap();
    assert_eq!(game.text("inventories/a.json"), text.replace('1', "2"));
}

#[test]
fn new_files_avoid_the_names_of_windows_devices() {
    let mut game = TestGame::new();
    game.edit(&[], &["add-character", "0.5,0.5,0.5", "Con"]).unwrap();
    assert_has(&game.text("characters/con-1.json"), "\"Con\"");
}
