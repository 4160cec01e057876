use std::path::Path;

use roomwright_adventure::{PlaceKind, Point, World};
use roomwright_core::{Files, Filter, Input};
use serde_json::json;

use crate::support::*;

fn error(game: &Game) -> String {
    World::load(Input::new(&game.files(), FOLDER)).unwrap_err().to_string()
}

#[test]
fn reads_files_as_people_save_them() {
    let map = "\u{feff}// The hall\r\n{\"Name\": \"Hall\", \"places\": [\r\n\
        {\"type\": \"Room\", \"name\": \"hall\", \"coords\": \" 0.5, 0.50 ,0.5\", \
        \"descriptions\": \"short:Time: late\",},\r\n\
        {\"type\": \"door\", \"name\": \"door\", \"open\": \"False\", \"locked\": true, \"code\": 7, \
        \"coords\": \"1,0.5,0.5\"},],}";
    let game = json!({"playerStart": {"map": "Hall", "coords": "0.5,0.5,0.5"}, "carryLimit": "2.5"});
    let folder = Path::new(FOLDER);
    let files =
        Files::memory().with(folder.join("Game.json"), game.to_string()).with(folder.join("Maps/hall.JSON"), map);
    let files = files.with(folder.join("_draft.json"), "not JSON");
    let world = World::load(Input::new(&files, folder.join("Maps/hall.JSON"))).unwrap();
    assert_eq!(world.room_label(world.game.start).short(), Some("Time: late"));
    assert_eq!((world.doors[0].code.as_deref(), world.game.carry_limit.to_f64()), (Some("7"), 2.5));
}

#[test]
fn defaults_fill_the_box_in_order_and_only_default_walls_open() {
    let wall = |name| json!({"type": "wall", "name": name});
    let mut game = Game::row(1)
        .place(merged(wall("wall"), json!({"coords": "2,0.5,0.5"})))
        .place(json!({"type": "room", "name": "top", "coords": "2.5,0.5,1.5"}));
    let defaults = json!({
        "default-border": wall("border"), "default-ground": wall("ground"), "default-top": wall("sky"),
        "default-room": {"type": "room", "name": "cell"},
    });
    game.map = merged(game.map, defaults);
    let world = game.world();
    let name =
        |side: &str| &world[world.side_at(world.rooms[0].map, side.parse::<Point>().unwrap()).unwrap()].label.name;
    assert_eq!(world.rooms.len(), 6);
    let sides = ["0,0.5,0.5", "3,0.5,0.5", "1,0.5,0.5", "2,0.5,0.5", "0.5,0.5,0", "0.5,0.5,1", "0.5,0.5,2"];
    assert_eq!(sides.map(name), ["border", "border", "opening", "wall", "ground", "floor", "sky"]);
    game.map["auto-open"] = false.into();
    assert!(game.world().exits.is_empty());
}

#[test]
fn named_inventories_are_shared_and_presets_are_copied() {
    let game = Game::row(2).file("inventories/a.json", json!({"name": "larder", "items": [{"preset": "ham"}]}));
    let game = game.file(
        "presets.json",
        json!({"presets": [plain("ham"), {"type": "room", "name": "pantry", "inventory": "larder"}]}),
    );
    let shared = game.clone().room(0, json!({"inventory": "larder"})).room(1, json!({"inventory": "larder"}));
    assert_has(&shared.reply(&["take ham. e", "take ham"]), "already");
    assert_has(&shared.reply(&["take ham. drop ham. e", "take ham"]), "can't see");
    let copied = game
        .place(json!({"preset": "pantry", "coords": cell(0)}))
        .place(json!({"preset": "pantry", "coords": cell(1)}));
    assert_has(&copied.reply(&["take ham. e. take ham. i"]), "ham (2)");
    assert!(matches!(copied.world().places[0].kind, PlaceKind::Room(Some(_))));
}

#[test]
fn far_coordinates_cost_nothing_unless_the_box_is_filled() {
    let mut game =
        Game::row(1).place(json!({"type": "room", "name": "far", "coords": "999999999.5,999999999.5,999999999.5"}));
    assert_eq!(game.world().rooms.len(), 2);
    assert!(AdventureFormat::draw_text(&Input::new(&game.files(), FOLDER)).unwrap().len() < 200);
    game.map["default-room"] = json!({"type": "room", "name": "void"});
    assert_has(&error(&game), "past the limit of 1000000");
}

#[test]
fn only_errors_in_the_playable_part_refuse_a_game() {
    let broken = json!({"name": "Draft", "places": [{"type": "room", "name": "x", "coords": "1,2"}]});
    let game = Game::row(1).file("maps/draft.json", broken);
    assert_eq!(game.world().maps.len(), 2);
    assert_has(&error(&game.room(0, json!({"inventory": "nope"}))), "no inventory is named `nope`");
    assert_has(&error(&Game::row(1).file("presets.json", "{\n\"presets\": [}")), "presets.json:2: not valid JSON");
}

#[test]
fn no_wrong_value_anywhere_causes_a_panic() {
    fn paths(value: &serde_json::Value, at: String, found: &mut Vec<String>) {
        value.as_object().into_iter().flatten().for_each(|(key, field)| paths(field, format!("{at}/{key}"), found));
        value
            .as_array()
            .into_iter()
            .flatten()
            .enumerate()
            .for_each(|(index, element)| paths(element, format!("{at}/{index}"), found));
        found.push(at);
    }
    let mut files = Files::memory();
    let example = AdventureFormat.example(FOLDER.as_ref()).unwrap();
    files.apply(&example);
    let mut refused = 0;
    for (path, change) in example.iter() {
        let Ok(file) = serde_json::from_slice::<serde_json::Value>(change.bytes().unwrap()) else { continue };
        let mut found = Vec::new();
        paths(&file, String::new(), &mut found);
        for (pointer, wrong) in
            found.iter().zip([json!(null), json!([[]]), json!(""), json!(-1e300), json!({})].iter().cycle())
        {
            let mut damaged = file.clone();
            *damaged.pointer_mut(pointer).unwrap() = wrong.clone();
            let files = files.clone().with(path, damaged.to_string());
            let input = Input::new(&files, FOLDER);
            let _ = (
                AdventureFormat::check(&input),
                AdventureFormat::draw(&input),
                AdventureFormat::draw_text(&input),
                AdventureFormat::diff(&input, &input, &Filter::default()),
            );
            refused += usize::from(AdventureFormat::solve(&input).ok().is_none_or(|all| all[0].text.contains("error")));
        }
    }
    assert!(refused > 50);
}
