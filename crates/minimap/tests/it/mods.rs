//! A game's `Mods` folder over its `Data`.

use std::path::Path;

use roomwright_core::{Files, Format, OnConflict, Verbs};
use roomwright_minimap::{Cell, GameData, MinimapFormat};

use crate::support::*;

const BASE: &str = "Game/Data/Dungeon/grotto_0.txt";
const OWN: &str = "Game/Mods/Dungeon/grotto_0.txt";
const OWN_MAP: &str = "Game/Mods/Maps/grotto.map";
const OWN_SCRIPT: &str = "Game/Mods/scripts.zScript";

/// A game whose mod has no minimap yet.
fn game() -> TestDir {
    let data = MinimapFormat.example(Path::new("Game/Data")).unwrap();
    TestDir::on(Files::memory(), "Game").after(&data).with("Game/Mods/Music/readme.txt", "Songs go here")
}

/// The mod renames a chest's key in its map and its minimap, and has a typo in the boss's key.
fn modded() -> TestDir {
    let renamed = |path| TestDir::example().text_of(path).replace("grotto_map", "grotto_chart");
    game().with(OWN_MAP, renamed(MAP)).with(OWN, renamed(GROTTO)).replacing(OWN, "3.grotto_boss", "3.grotto_bos")
}

fn files_in(dir: &TestDir, folder: &str) -> Vec<Vec<u8>> {
    dir.files.walk(Path::new(folder)).unwrap().iter().map(|path| dir.files.read(path).unwrap()).collect()
}

#[test]
fn the_mod_is_checked_against_its_own_maps_from_wherever_it_is_named() {
    let dir = modded();
    let with_data = ["Game", "Game/Data"].map(|data| dir.at(OWN).flag("data", data));
    let paths = ["Game", "Game/Mods", "Game/Mods/Dungeon", OWN_MAP].map(|path| dir.at(path));
    for dir in paths.into_iter().chain(with_data).chain([dir.at("Game/Mods/Dungeon").flag("data", "Game/Data")]) {
        assert_eq!(dir.problems(), ["warning KeyNeverSet 2,0"], "{}", dir.path);
        assert_eq!(dir.fixed().text_of(OWN), dir.text_of(BASE).replace("grotto_map", "grotto_chart"));
    }
    assert_eq!(dir.at("Game/Data").problems(), CLEAN);
}

#[test]
fn every_reading_verb_sees_the_mod() {
    let dir = modded();
    for table in ["icons", "keys", "objects"] {
        assert_eq!(dir.table(table).rows("key=grotto_chart").len(), 1, "{table}");
        assert_eq!(dir.table(table).rows("key=grotto_map").len(), 0, "{table}");
    }
    for flag in ["labels", "maps"] {
        assert!(MinimapFormat::draw_text(&dir.flag(flag, "true").input()).unwrap().contains("grotto_chart"));
    }
    assert!(format!("{:?}", MinimapFormat::graph(&dir.input()).unwrap()).contains("grotto_chart"));
    assert_eq!(MinimapFormat::diff(&dir.at("Game/Data").input(), &dir.input(), &dir.filter("")).unwrap().len(), 2);
    let derived = GameData::require(&dir.files, Path::new("Game")).unwrap().derive("grotto").unwrap();
    assert_eq!(derived.dungeon.floors[0].map.icon(Cell::new(0, 1)).unwrap().key, "grotto_chart");
}

#[test]
fn names_match_in_any_letter_case() {
    let dir = modded();
    let moved = dir.with("Game/Mods/Dungeon/Grotto_0.TXT", dir.text_of(OWN)).without(OWN);
    let moved = moved.with("Game/Mods/maps/GROTTO.map", dir.text_of(OWN_MAP)).without(OWN_MAP);
    assert_eq!(moved.problems(), ["warning KeyNeverSet 2,0"]);
}

#[test]
fn a_dialog_of_the_mod_replaces_only_the_dialog_of_that_name() {
    assert_eq!(game().with(OWN_SCRIPT, "greeting:0 -> hello").problems(), CLEAN);
    let replaced = game().with(OWN_SCRIPT, "grotto_reward:0 -> [spawn:chest:ruby20..prize.0]");
    assert_eq!(replaced.problems(), ["warning KeyNeverSet 3,2"]);
    assert_eq!(replaced.fixed().text_of(OWN), game().text_of(BASE).replace("grotto_key", "prize"));
    assert_eq!(game().with(OWN_SCRIPT, "grotto_reward:0 -> sorry").table("keys").rows("key=grotto_key").len(), 0);
}

#[test]
fn every_edit_goes_to_the_mod() {
    let dir = game();
    let edits = ["add-room 4,2 N", "remove-icon 0,1", "shift 1 0", "add-variant", "add-floor 1 1", "remove-floor"];
    for edit in edits {
        let (edited, alone) = (dir.edit(edit), dir.at("Game/Data").edit(edit));
        assert_eq!(files_in(&edited, "Game/Data"), files_in(&dir, "Game/Data"), "{edit}");
        if edit == "remove-floor" {
            assert_eq!(edited.table("rooms").rows("").len(), 0);
        } else {
            assert_eq!(
                MinimapFormat::diff(&alone.input(), &edited.input(), &dir.filter("")).unwrap().len(),
                0,
                "{edit}"
            );
        }
    }
    for dir in [dir.clone(), dir.at("Game/Mods"), dir.at(BASE).flag("data", "Game")] {
        let edited = dir.set("cell=0,1", "key=first").unwrap().set("cell=3,2", "key=second").unwrap();
        assert_eq!(
            edited.text_of(OWN),
            dir.text_of(BASE).replace("grotto_map", "first").replace("grotto_key", "second")
        );
        assert_eq!(edited.text_of(BASE), dir.text_of(BASE));
    }
}

#[test]
fn a_floor_that_does_not_change_is_not_copied() {
    let dir = game().replacing(BASE, "4,4,13", "4, 4,13");
    assert!(MinimapFormat::fmt(&dir.input()).unwrap().is_empty());
    assert!(!dir.set("cell=0,1", "key=grotto_map").unwrap().files.is_file(Path::new(OWN)));
}

#[test]
fn a_variant_in_the_mod_is_held_to_its_base_in_data() {
    let dir = game().edit("add-variant");
    assert!(refusal(dir.try_edit("name=grotto_0_alt resize 6 5")).contains("crashes the game"));
    let in_data = game().at("Game/Data").edit("add-variant").at("Game");
    assert!(refusal(in_data.try_edit("name=grotto_0_alt remove-floor")).contains("a mod cannot remove"));
}

#[test]
fn an_export_of_the_game_or_its_data_builds_only_its_changes_into_the_mod() {
    for (source, export) in
        [("Game", "Text/Mods/Dungeon/grotto_0.minimap"), ("Game/Data", "Text/Dungeon/grotto_0.minimap")]
    {
        let dir = game();
        let dir = dir.commit(MinimapFormat::export(&dir.at(source).input(), Path::new("Text")).unwrap()).unwrap();
        let build = |dir: &TestDir| {
            let changes = MinimapFormat::build(&dir.at("Text").input(), Path::new("Game"), OnConflict::Refuse);
            dir.commit(changes.unwrap()).unwrap()
        };
        assert!(!build(&dir).files.is_file(Path::new(OWN)));
        let built =
            build(&dir.replacing(export, "chest grotto_map", "chest first").set("cell=3,2", "key=second").unwrap());
        assert_eq!(
            built.text_of(OWN),
            dir.text_of(BASE).replace("grotto_map", "first").replace("grotto_key", "second")
        );
        assert_eq!(built.text_of(BASE), dir.text_of(BASE));
    }
}

#[test]
fn new_adds_a_dungeon_to_the_mod_and_keeps_its_script() {
    let other_game = TestDir::on(Files::memory().with("Game/Data/Dungeon/cave_0.txt", SMALL), "Game");
    let dir = other_game.with("Game/Data/scripts.zScript", "");
    for path in ["Game", "Game/Mods"] {
        let new = |dir: &TestDir| dir.commit(MinimapFormat.new_document(&dir.files, Path::new(path)).unwrap()).unwrap();
        assert_eq!(new(&dir).problems(), CLEAN);
        assert_eq!(new(&dir).table("floors").rows("").len(), 2);
        let script = new(&new(&dir.with(OWN_SCRIPT, "mine:0 -> hello"))).text_of(OWN_SCRIPT);
        assert_eq!(script, format!("mine:0 -> hello\n{}", TestDir::example().text_of(SCRIPT)));
    }
}

#[test]
fn a_minimap_outside_the_mods_folders_is_reported() {
    assert_eq!(game().with("Game/Mods/grotto_0.txt", SMALL).problems(), ["warning NeverLoaded grotto_0"]);
}
