//! The two games of the format's own engine.

use std::{collections::BTreeMap, path::PathBuf};

use roomwright_adventure::{DoorState, World, solve};
use roomwright_core::{Files, Filter, Input, OnConflict, Verdict, arguments, testing};

use crate::support::*;

fn station() -> PathBuf {
    testing::corpus_path("adventure/data/game")
}

fn station_with_goal() -> World {
    let (mut files, path) = (Files::disk(), station());
    let set_goal =
        arguments::parse_operation(&["set-goal", "2.5,5.5,2.5", "fuel canister", "oxygen tank", "battery"]).unwrap();
    files.apply(&AdventureFormat::edit(&Input::new(&files, &path), &set_goal, &Filter::default()).unwrap());
    World::load(Input::new(&files, &path)).unwrap()
}

fn codes(path: &PathBuf) -> BTreeMap<String, usize> {
    let mut counts = BTreeMap::new();
    AdventureFormat::check(&Input::new(&Files::disk(), path))
        .unwrap()
        .iter()
        .for_each(|finding| *counts.entry(finding.code().into()).or_default() += 1);
    counts
}

#[test]
#[ignore = "needs ROOMWRIGHT_CORPUS"]
fn the_station_loads_whole_and_has_no_goal() {
    let world = World::load(Input::new(&Files::disk(), station())).unwrap();
    let locked = world.doors.iter().filter(|door| door.state == DoorState::Locked).count();
    assert_eq!([world.rooms.len(), world.items.len(), world.doors.len(), locked], [51, 102, 8, 7]);
    let proof = solve(&world, None);
    assert_eq!((proof.verdict, proof.reachability.unwrap().reachable.len()), (Verdict::NoGoal, 51));
}

#[test]
#[ignore = "needs ROOMWRIGHT_CORPUS"]
fn the_station_has_exactly_its_known_faults() {
    let expected = [
        ("AirlockWithoutHatch", 1),
        ("CoordinatesListedTwice", 4),
        ("DeathOnlyInProse", 2),
        ("DescriptionsNotAList", 1),
        ("DoorToNowhere", 1),
        ("KeyFitsNoDoor", 1),
        ("ListedWallMayOpen", 1),
        ("MeterValueOutOfRange", 4),
        ("NoGoal", 1),
        ("NoLocationText", 9),
        ("NoLookText", 10),
        ("PointlessLock", 1),
        ("SharedInventory", 2),
        ("UndefinedSides", 1),
        ("UnusedInventory", 3),
        ("UnusedPreset", 16),
        ("WordListMistake", 4),
    ];
    assert_eq!(codes(&station()), expected.map(|(code, count)| (code.into(), count)).into());
}

#[test]
#[ignore = "needs ROOMWRIGHT_CORPUS"]
fn the_station_can_be_won_by_the_solver_and_by_hand() {
    let world = station_with_goal();
    let proof = checked_proof(&world);
    for deed in
        ["destroying the fuel canister", "taking the sketchy spacesuit", "taking the suspicious crate", "every battery"]
    {
        assert!(proof.traps.iter().any(|trap| trap.why.contains(deed)), "{deed}");
    }
    let through = |key| format!("unlock steel door with {key}. open steel door");
    let lines = [
        format!("s. w. take pantry keycard. {}. s. take fuel canister. n. e. e. e. e", through("pantry keycard")),
        format!("e. e. n. n. n. take engine room keycard. s. s. s. w. w. {}. n. n", through("engine room keycard")),
        "take electrical room keycard. take fire axe. s. s. s. take escape pod keycard. w. s. s".into(),
        format!("{}. w. take battery. take plasma torch. e. n. n. n. w. w. s", through("electrical room keycard")),
        format!("{}. u. u. {}. n. n. e. e. e. e", through("plasma torch"), through("escape pod keycard")),
        format!("{}. e. e. s. s. take oxygen tank. n. n. w. w. w. w. w. w. s. s. s", through("fire axe")),
    ];
    assert!(played(&world, 1, lines.iter().map(String::as_str)).is_won());
}

#[test]
#[ignore = "needs ROOMWRIGHT_CORPUS"]
fn the_phase_game_plays_despite_its_faulty_drafts() {
    let (mut files, path) = (Files::disk(), testing::corpus_path("adventure/data/phases-game"));
    let found = codes(&path);
    for code in [
        "BadCoordinates",
        "PlaceOffGrid",
        "FieldOfOtherType",
        "UnknownAdventureField",
        "CoordinatesListedTwice",
        "CharacterMisplaced",
    ] {
        assert!(found.contains_key(code), "{code}");
    }
    assert_eq!(checked_proof(&World::load(Input::new(&files, &path)).unwrap()).commands.len(), 10);
    let ice = Filter::parse(["kind=preset", "name=Ice Death"]).unwrap();
    files.apply(&AdventureFormat::set(&Input::new(&files, &path), &ice, &["death=Splash.".parse().unwrap()]).unwrap());
    assert_eq!(checked_proof(&World::load(Input::new(&files, &path)).unwrap()).commands.len(), 22);
}

#[test]
#[ignore = "needs ROOMWRIGHT_CORPUS"]
fn both_games_come_back_from_an_export_byte_for_byte() {
    for path in [station(), testing::corpus_path("adventure/data/phases-game")] {
        let mut files = Files::disk();
        files.apply(&AdventureFormat::export(&Input::new(&files, &path), "export".as_ref()).unwrap());
        let built = AdventureFormat::build(&Input::new(&files, "export"), "copy".as_ref(), OnConflict::Refuse).unwrap();
        assert_eq!(built.len(), files.walk(&path).unwrap().len());
        for (copy, change) in built.iter() {
            assert_eq!(change.bytes().unwrap(), files.read(&path.join(copy.strip_prefix("copy").unwrap())).unwrap());
        }
    }
}
