//! Exports and saved games.

use std::path::Path;

use proptest::prelude::*;
use roomwright_adventure::{BUILT_IN, Session, World, built_in, solve};
use roomwright_core::{Changes, Files, Input, OnConflict, Result, report::apply_fixes};

use crate::support::*;

const VERSION_1: &str = include_str!("../fixtures/version-1.adventure");
const VERSION_2: &str = include_str!("../fixtures/version-2.adventure");

fn build(text: &str) -> Result<Changes> {
    AdventureFormat::build(
        &Input::new(&Files::memory().with("export", text), "export"),
        FOLDER.as_ref(),
        OnConflict::Refuse,
    )
}

fn built(text: &str) -> Files {
    let mut files = Files::memory();
    files.apply(&build(text).unwrap());
    files
}

#[test]
fn an_export_of_version_1_still_builds_and_is_exported_as_version_2() {
    let files = built(VERSION_1);
    let bytes = |name| files.read(&Path::new(FOLDER).join(name)).unwrap();
    assert_eq!(bytes("game.json"), br#"{"playerStart": {"map": "Yard", "coords": "0.5,0.5,0.5"}}"#);
    assert_eq!(bytes("notes/to do.txt"), "\u{feff}Feed the dog.\r\nOil the door.\r\n".as_bytes());
    assert_eq!(bytes("sounds/bark.raw"), [0, 0xff, 0x0d, 0x80]);
    let again = AdventureFormat::export(&Input::new(&files, FOLDER), "export".as_ref()).unwrap();
    assert_eq!(str::from_utf8(again.get("export").unwrap()).unwrap(), VERSION_2);
    assert_eq!(build(VERSION_2).unwrap(), build(VERSION_1).unwrap());
}

#[test]
fn saves_of_version_1_still_open() {
    let mut session = Session::new(load(&Files::memory().with(FOLDER, VERSION_1)), 0);
    session.restore(include_str!("../fixtures/version-1.save")).unwrap();
    assert_eq!((column(&session), carried(&session)), (2, vec!["key", "bone"]));

    // Its numbers go by the order of the built-in adventure's files, which it does not record.
    let (save, mut session) = (include_str!("../fixtures/version-1-built-in.save"), Session::new(built_in(), 0));
    session.restore(save).unwrap();
    assert_eq!(carried(&session), ["umbrella", "cage key", "live letter"]);
    assert_has(&Session::new(load(&built(BUILT_IN)), 0).restore(save).unwrap_err().to_string(), "cannot be played");
}

#[test]
fn a_save_moves_between_an_export_and_its_folder() {
    let (export, folder) = (built_in(), load(&built(BUILT_IN)));
    let commands = solve(&export, None).commands;
    let (early, late) = commands.split_at(commands.len() / 2);
    for (from, to) in [(&export, &folder), (&folder, &export)] {
        let mut session = played(to, 2, ["west"]);
        session.restore(&played(from, 1, early.iter().map(String::as_str)).save()).unwrap();
        late.iter().for_each(|command| drop(session.send(command)));
        assert!(session.is_won());
        assert_has(&session.send(&format!("undo {}", late.len() + 1)), "== Lost Property ==");
    }
}

#[test]
fn a_bundle_plays_like_its_folder_and_keeps_the_authors_notes_out() {
    let game = TestGame::new();
    let commented = format!("// a secret\n{}", game.text("game.json"));
    let files = game.0.with(Path::new(FOLDER).join("game.json"), commented);
    let folder = load(&files.with(Path::new(FOLDER).join("notes.txt"), "a secret"));
    let bundle = folder.to_bundle().unwrap();
    assert!(!bundle.contains("a secret") && !bundle.contains("walkthrough"), "{bundle}");

    let commands = solve(&folder, None).commands;
    let save = played(&World::from_bundle(&bundle).unwrap(), 1, commands.iter().map(String::as_str)).save();
    let mut session = Session::new(folder, 2);
    session.restore(&save).unwrap();
    assert!(session.is_won());
}

#[test]
fn build_refuses_paths_that_some_system_would_hide_or_confuse() {
    let long = "a/".repeat(600) + "b";
    for (name, why) in [
        (".git/config", "hidden"),
        ("C:/x", "control character"),
        ("Game.json", "letter case"),
        ("maps", "is taken"),
        ("game.json/x", "is taken"),
        (&long, "limit"),
    ] {
        assert_has(&build(&format!("{VERSION_1}=== {name}\n")).unwrap_err().to_string(), why);
    }
}

#[test]
fn build_leaves_no_file_of_another_game_in_play() {
    let build_among = |name| {
        let files = built(VERSION_1).with(Path::new(FOLDER).join(name), "{}");
        files.check_changes(&files.replace_folder(
            FOLDER.as_ref(),
            |path| AdventureFormat.is_part(path),
            build(VERSION_1)?,
        )?)
    };
    assert_has(&build_among("characters/cat.json").unwrap_err().to_string(), "cat.json");
    build_among("yard.save").unwrap();
}

#[test]
fn fixes_correct_an_export_in_place() {
    let clean = format!("\u{feff}{VERSION_1}").replace('\n', "\r\n");
    let typos = clean.replace("playerStart", "playerstart").replace("\"lawn\"", "\" lawn\"").replace("locked", "lockd");
    let findings = AdventureFormat::check(&Input::new(&Files::memory().with("export", typos), "export")).unwrap();
    assert_eq!(apply_fixes(&findings).0.get("export"), Some(clean.as_bytes()));
}

#[test]
fn an_export_plays_as_it_is_and_cannot_write_outside_its_folder() {
    let export = AdventureFormat::export(&TestGame::new().input(), FOLDER.as_ref()).unwrap();
    let text = String::from_utf8(export.get(FOLDER).unwrap().to_vec()).unwrap();
    assert_has(&Session::new(load(&Files::memory().with(FOLDER, &text)), 1).opening(), "THE COTTAGE");
    assert_eq!(build(&text.replace('\n', "\r\n")).unwrap(), build(&text).unwrap());
    assert_has(
        &build(&text.replace("=== game.json", "=== ../game.json")).unwrap_err().to_string(),
        "leads out of the folder",
    );
    assert_has(&build(&text.replace("version 2", "version 3")).unwrap_err().to_string(), "version 3");
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn export_and_build_keep_every_byte(
        pieces in prop::collection::vec(prop::sample::select(vec![
            &b"\n"[..], b"\r\n", b"\r", b"=== x", b"# generated by Roomwright, checksum 0",
            b"{}", b"\xef\xbb\xbf", b"\xff", b" ",
        ]), 0..6)
    ) {
        let files = Files::memory().with("in/game.json", "{}").with("in/music/a b.txt", pieces.concat());
        let mut exported = Files::memory();
        exported.apply(&AdventureFormat::export(&Input::new(&files, "in"), "export".as_ref()).unwrap());
        let export = Input::new(&exported, "export");
        let built = AdventureFormat::build(&export, "in".as_ref(), OnConflict::Refuse).unwrap();
        prop_assert_eq!(built.len(), 2);
        prop_assert!(built.iter().all(|(path, change)| change.bytes() == files.read(path).ok().as_deref()));
    }
}
