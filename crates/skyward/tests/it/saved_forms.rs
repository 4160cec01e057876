//! Files as people name and save them.

use std::path::Path;

use roomwright_core::{Files, Source, Verbs};
use roomwright_skyward::{
    StageFormat,
    patch::{Options, Patch, PatchList},
};
use serde_json::json;

use crate::support::*;

/// The files under a bench's path, each under another name.
fn renamed(bench: &Bench, rename: impl Fn(&str) -> String) -> Bench {
    let mut files = Files::memory();
    for path in bench.files.walk(bench.path.as_ref()).unwrap() {
        files = files.with(rename(path.to_str().unwrap()), bench.files.read(&path).unwrap());
    }
    Bench::at(files, rename(&bench.path))
}

fn utf16(text: &str) -> Vec<u8> {
    format!("\u{feff}{}", text.replace('\n', "\r\n")).encode_utf16().flat_map(u16::to_le_bytes).collect()
}

#[test]
fn paths_name_their_stages_in_any_letter_case() {
    let files = Files::memory().with("S/f000_STAGE.BZS", bzs("STIF: [{flagindex: 3}]"));
    let flat = Bench::at(files.with("S/F000_R02.BZS", bzs("SOBJ: [{name: A}]")), "S");
    assert_eq!(flat.column("stage=F000&room=2&flag_index=3", "name"), json!(["A"]));
    assert_eq!(flat.column("section=STIF", "stage"), json!(["F000"]));
    for rename in [str::to_lowercase, str::to_uppercase] {
        let example = renamed(&Bench::example(), rename);
        assert_eq!(example.column("name=TBox&flag_index=6", "stage"), json!(["Grotto", "Meadow"]));
        assert_eq!(example.column("section=STIF", "stage"), json!(["Grotto", "Meadow"]));
    }
}

#[test]
fn a_copy_between_a_stage_s_files_does_not_split_the_stage() {
    let exit = bzs("SCEN: [{name: Cave, room: 1, entrance: 5}, {name: Cave, room: 7}]");
    let files = Files::memory().with("S/Cave_r00.bzs", exit).with("S/Cave_r01 - Copy.bzs", bzs(""));
    let files = files.with("S/Cave_r01.bzs", bzs("PLY: [{}]")).with("S/Cave_stage.bzs", bzs("STIF: [{flagindex: 6}]"));
    let folder = Bench::at(files, "S");
    assert_eq!(folder.list("section=SCEN&flag_index=6").len(), 2);
    assert_eq!(folder.check(), ["error ExitWithoutEntrance SCEN"; 2]);
}

#[test]
fn a_file_is_selected_with_either_slash() {
    assert_eq!(Bench::example().column(r"name=TBox&file~Meadow\Meadow_stg", "itemid"), json!([32]));
}

#[test]
fn an_archive_s_export_builds_in_any_letter_case_and_not_without_its_archive() {
    let example = Bench::example();
    let text = Bench { path: "text".into(), ..example.after(&example.export("text").unwrap()) };
    let built = renamed(&text, str::to_uppercase).build("out").unwrap();
    assert_eq!(built.get("out/MEADOW/MEADOW_STG_L0.ARC.LZ").unwrap(), example.files.read(Path::new(MEADOW)).unwrap());
    let lacking = renamed(&text, |path| path.replace("archive.original", "archive.old"));
    assert_fails(lacking.build("out"), "lacks archive.original");
}

#[test]
fn keys_are_read_in_any_letter_case_and_only_once() {
    let room = Bench::room("sobj: [{Name: Tubo, PosX: 2, Params1_Rest: 0xFF1, SceneFid: 5}]");
    assert_eq!(room.column("posx=2", "params1"), json!([0x51]));
    let table = room.clone().with_file("actors", "Version: 1\nTubo: {Section: SOBJ, Low: {Mask: 0xF}}");
    assert_eq!(table.column("", "Low"), json!([1]));
    assert_fails(StageFormat::check(&room.clone().with_file("actors", "A: {PosX: 1}").input()), "has a field `PosX`");
    assert_fails(room.patch("Test: [{type: objnadd, room: 0, objn: A, OBJN: B}]"), "`OBJN` is given twice");

    let starts = Bench::example().with_file("patches", "Global: {StartSceneFlags: {Meadow: [90]}}");
    let edited = starts.set("name=Tubo&posx=480", "scenefid=90").unwrap();
    assert_eq!(edited.check_against(&starts), ["warning FlagAlreadyUsed Tubo"]);
}

#[test]
fn a_list_that_the_randomizer_would_not_read_is_applied_with_a_note() {
    let room = Bench::room("SOBJ: [{name: A}]");
    let notes = |bytes: &[u8]| {
        let list = PatchList::read(&Source::decode("list.yaml", bytes).unwrap()).unwrap();
        let outcome = Patch { strict: true, ..Patch::new(&list, Options::default()) }.apply(&room.files, room.stages());
        let outcome = outcome.unwrap();
        assert!(room.after(&outcome.changes.unwrap()).list("").is_empty());
        outcome.findings.into_iter().map(|finding| finding.message).collect::<Vec<_>>()
    };
    let list = "Test:  \n\n  # é\n  - {type: objdelete, room: 0, objtype: SOBJ, index: 0,}\n";
    assert_eq!(notes(format!("\u{feff}{list}").as_bytes()), [""; 0]);
    assert_eq!(notes(&utf16(list)), ["the randomizer cannot read UTF-16"]);
    for (usual, other) in [("room", "Room"), ("objdelete", "ObjDelete"), ("SOBJ", "sobj")] {
        assert_eq!(
            notes(list.replace(usual, other).as_bytes()),
            [format!("the randomizer reads this only as `{usual}`")]
        );
    }
}

#[test]
fn check_notes_that_too_in_a_list_that_it_is_given() {
    let bench = Bench::example().with_file("patches", "Meadow: [{Type: objnadd, objn: A}]");
    assert_eq!(bench.check(), ["note PatchDoubtful "]);
}

#[test]
fn a_no_break_space_is_named() {
    assert_fails(Bench::example().patch("Meadow:\n  - type:\u{a0}objnadd\n    objn: A"), "line 2 has a no-break space");
}

#[test]
fn a_path_through_a_parent_folder_names_its_stage() {
    let path = "F000_r03/dat/../dat/../dat/room.bzs";
    let bench = Bench::at(Files::memory().with(path, bzs("SOBJ: [{name: A}]")), path);
    assert_eq!(bench.column("room=3", "stage"), json!(["F000"]));
}
