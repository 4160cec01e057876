use roomwright_core::Files;
use roomwright_skyward::{Archive, Bzs, lz11, patch::Options};
use serde_json::json;

use crate::support::*;

fn room() -> Bench {
    Bench::room(
        "SCEN: [{name: F000}], LAY: {0: {OBJ: [{name: Tubo}, {name: NpcTke, posx: 5}]}, 1: {STAG: [{name: ScChang, \
        viewclip: 1}]}}",
    )
}

/// A list for room 0 of `Test`.
fn list(operations: &[&str]) -> String {
    operations.iter().fold("Test:\n".into(), |list, operation| format!("{list}  - {{room: 0, {operation}}}\n"))
}

#[test]
fn operations_run_by_type_and_share_one_counter() {
    let patched = room().patch(&list(&[
        "type: objdelete, layer: 0, objtype: OBJ, index: 0",
        "type: objmove, layer: 1, objtype: STAG, id: 0x0402, destlayer: 0",
        "type: objpatch, layer: 0, objtype: OBJ, id: 0xF003, object: {posy: 2}",
        "type: objadd, layer: 0, objtype: OBJ, object: {name: Tubo}",
        "type: objnadd, layer: 5, objn: Extra",
    ]));
    let patched = patched.unwrap();
    assert_eq!(patched.column("", "id"), json!([0xFC01, 0xF003, 0x0404]));
    assert_eq!(patched.column("name=Tubo", "posy"), json!([2.0]));
    assert_eq!(patched.column("section=OBJN", "name"), json!(["Tubo", "NpcTke", "ScChang", "ScChang", "Extra"]));
    assert!(patched.bytes().windows(6).any(|node| node == b"STAG\0\0"), "the emptied section stays");
}

#[test]
fn other_entries_get_the_randomizer_s_defaults() {
    let patched = room().patch(&list(&[
        "type: objadd, objtype: PLY, object: {posx: 1}",
        "type: objpatch, objtype: SCEN, index: 0, object: {room: 3, layer: -1}",
        "type: pathadd, pnts: [{posx: 1}, {posz: 2}]",
        "type: objadd, layer: 0, objtype: OBJ, object: {name: SwDir2, combo: [1, 2, 3, 0]}",
    ]));
    let patched = patched.unwrap();
    assert_eq!(patched.column("section=PLY&play_cutscene=-1", "entrance_id"), json!([6]));
    assert_eq!(patched.column("section=SCEN&to_room=3", "to_layer"), json!([-1]));
    assert_eq!(patched.column("section=PATH&pnt_total_count=2", "unk3"), json!(["FFFFFFFF00FF"]));
    assert_eq!(patched.column("name=SwDir2", "params1"), json!([2 << 16 | 1 << 19 | 3 << 22]));
}

#[test]
fn what_the_randomizer_passes_over_is_an_error() {
    for (operation, message) in [
        (
            "type: objdelete, layer: 0, objtype: OBJ, id: 0x0402",
            "has no id 0x0402; ScChang in STAG of layer 1 has that id",
        ),
        ("type: objdelete, layer: 0, objtype: OBJ, index: 2", "has 2 entries"),
        ("type: objdelete, layer: 9, objtype: SOBJ, index: 0", "has 0 entries"),
        ("type: objdelete, layer: 0, objtype: OBJ, index: 0, expect: TBox", "expected name TBox, but Tubo"),
        ("type: objdelete, layer: 0, objtype: OBJ, index: 1, expect: {name: NpcTke, posx: 6}", "expected posx 6"),
        ("type: objpatch, layer: 0, objtype: OBJ, index: 0, object: {scenfid: 1}", "did you mean `scenefid`?"),
        ("type: objpatch, layer: 0, objtype: OBJ, index: 0, object: {anglex: 70000}", "does not fit"),
        ("type: objpatch, layer: 0, objtype: OBJ, index: 0, object: {id: 2}", "serial 2 clashes with ScChang"),
        ("type: objadd, layer: 0, objtype: OBJ, object: {scenefid: 1, name: Tubo}", "put `name` first"),
        ("type: objadd, objtype: OBJ, object: {name: Tubo}", "`layer` is missing"),
        ("type: objadd, objtype: SCEN, object: {index: 5}", "would have index 1"),
        ("type: objdelte", "did you mean `objdelete`?"),
        ("type: objnadd, objn: A, lyer: 1", "did you mean `layer`?"),
    ] {
        assert_fails(room().patch(&list(&["type: objnadd, objn: Fine", operation])), message);
    }
    assert_fails(room().patch("Test: []\nTest: []"), "patches.yaml:2: `Test` is given twice");
    assert_fails(room().patch("# nothing"), "the file is empty");
    assert_fails(room().patch("global: {version: 2}"), "install a later Roomwright");
    assert_fails(Bench::example().patch("Meadow: [{type: objnadd, room: 4, objn: A}]"), "has no room 4");
    assert_fails(Bench::example().patch("Medow: [{type: objnadd, objn: A}]"), "did you mean `Meadow`?");
    assert_fails(
        Bench::example().patch("Meadow: [&o {type: layeroverride, override: []}, *o]"),
        "another layeroverride",
    );
}

#[test]
fn the_counter_may_clash_with_the_root() {
    let room = Bench::room("STAG: [{name: A, id: 1}], LAY: {0: {OBJ: [{name: B, id: 0}]}}");
    let add = "type: objadd, layer: 0, objtype: OBJ, object: {name: C}";
    assert_fails(room.patch(&list(&[add])), "serial 1 clashes with A");
    assert_eq!(room.patch(&list(&[&format!("{add}, serial: unused")])).unwrap().column("name=C", "serial"), json!([2]));
}

#[test]
fn a_named_field_is_cut_to_its_width_and_that_is_reported() {
    let operation = "type: objpatch, layer: 0, objtype: OBJ, index: 1, object: {trigstoryfid: -1, trigscenefid: 0x102}";
    let outcome = room().patch_with(&list(&[operation]), Options::default(), None).unwrap();
    assert_eq!(verdicts(&outcome.findings), ["warning PatchDoubtful Test objpatch"]);
    assert_eq!(room().after(&outcome.changes.unwrap()).column("trigscenefid=2", "trigstoryfid"), json!([2047]));
}

#[test]
fn conditions_follow_the_options() {
    let values = [("on", "true"), ("mode", "Open"), ("count", "3"), ("required-dungeons", "Sky Keep, Sandship")];
    let options = Options { values: values.map(|(name, value)| (name.into(), value.into())).into(), otherwise: None };
    let applied = |condition: &str, options: &Options| {
        let list = list(&[&format!("type: objnadd, objn: A, onlyif: '{condition}'")]);
        room().patch_with(&list, options.clone(), None).map(|outcome| outcome.applied == 1)
    };
    for (condition, holds) in [
        (r#"Option "on" Enabled & Option "mode" Is "Open""#, true),
        (r#"Option "on" Disabled | Option "mode" Is Not "Open""#, false),
        (r#"Option "count" Is Less Than "10" & Option "count" Is Greater Than "2""#, true),
        (r#"true | false & false"#, true),
        (r#"(Nothing | false) & false"#, false),
        (r#"Dungeon "Sandship" Required & Dungeon "Skyview" Not Required"#, true),
        (r#"Option "required-dungeons" Does Not Contain "Sky Keep""#, false),
        (r#"Option "on" Enabled | Option "absent" Enabled"#, true),
    ] {
        assert_eq!(applied(condition, &options).unwrap(), holds, "{condition}");
    }
    assert_fails(applied(r#"Option "absent" Enabled"#, &options), "conditions on absent");
    assert_fails(applied(r#"Option "mode" Enabled"#, &options), "neither true nor false");
    assert_fails(applied(r#"Option "modes" Enabled"#, &options), "did you mean `modes`?");
    assert_fails(applied(r#"Option on"#, &options), "double quotes");
    assert_fails(applied(&"(".repeat(1000), &options), "nests deeper");
    assert!(!applied(r#"Option "absent" Disabled"#, &Options::all(false)).unwrap());
}

#[test]
fn resources_move_between_real_archives_and_the_rest_is_named() {
    let layer_2 = "example/Stage/Meadow/Meadow_stg_l2.arc.LZ";
    let mut resources = Archive::new();
    [("oarc/Harp.arc", "harp"), ("oarc/Rock.arc", "rock")]
        .iter()
        .for_each(|(path, data)| resources.put(path, data.as_bytes().into()));
    let mut example = Bench::example();
    example.files = example.files.with(layer_2, lz11::pack(&resources.to_bytes()));
    let list = "global: {startitems: [2]}\nF000: [{type: objnadd, objn: A}]\nMeadow:
        - {type: oarcadd, oarc: Harp, destlayer: 0}
        - {type: oarcdelete, oarc: Harp, layer: 2}
        - {type: oarcadd, oarc: Absent, destlayer: 0}
        - {type: oarcdelete, oarc: Absent, layer: 2}
        - {type: oarcdelete, oarc: Rock, layer: 3}";
    let outcome = example.patch_with(list, Options::default(), None).unwrap();
    let subjects = ["global startitems", "F000", "Meadow oarcadd", "Meadow oarcdelete", "Meadow oarcdelete"];
    assert_eq!(verdicts(&outcome.findings), subjects.map(|subject| format!("warning PatchNotApplied {subject}")));
    let changes = outcome.changes.unwrap();
    let members = |path| {
        let bytes = lz11::unpack(changes.get(path).unwrap()).unwrap();
        Archive::read(&bytes)
            .unwrap()
            .files()
            .map(|(path, data)| format!("{path} {}", data.len() == 4))
            .collect::<Vec<_>>()
    };
    assert_eq!(members(MEADOW), ["dat/stage.bzs false", "oarc/Harp.arc true", "rarc/Meadow_r00.arc false"]);
    assert_eq!(members(layer_2), ["oarc/Rock.arc true"]);
}

#[test]
fn a_list_is_carried_to_a_release_with_other_ids_and_indices() {
    let objects = "{name: Tubo, posx: 1}, {name: Tubo, posx: 2}, {name: Item, posx: 3}";
    let wii = Bench::room(&format!("SCEN: [{{name: F000}}], LAY: {{0: {{OBJ: [{{name: Gone}}, {objects}]}}}}"));
    let mut hd =
        Bzs::read(&bzs(&format!("SCEN: [{{name: F100}}, {{name: F000}}], LAY: {{0: {{OBJ: [{objects}]}}}}"))).unwrap();
    renumber(&mut hd);
    let hd = Bench::at(Files::memory().with("Test_r00.bzs", hd.to_bytes()), "Test_r00.bzs");
    let operations = [
        "type: objdelete, layer: 0, objtype: OBJ, id: 0xFC01",
        "type: objdelete, layer: 0, objtype: OBJ, id: 0xFC00",
        "type: objpatch, layer: 0, objtype: OBJ, id: 0xFC03, object: {itemid: 9, id: 0x0403}",
        "type: objpatch, objtype: SCEN, index: 0, object: {entrance: 7}",
        "type: objadd, layer: 0, objtype: STAG, object: {name: ScChang, scen_link: 1}",
        "type: objadd, objtype: SCEN, object: {name: F200}",
        "type: objpatch, layer: 0, objtype: STAG, id: 4, object: {posx: 4}",
    ];
    let carry = |operations: &[&str]| hd.outcome(hd.patch_with(&list(operations), Options::default(), Some(&wii)));
    let carried = carry(&operations).unwrap();
    assert_eq!(carried.column("", "posx"), json!([2.0, 3.0, 4.0]));
    assert_eq!(carried.column("itemid=9", "id"), json!([0x0402]));
    assert_eq!(carried.column("section=SCEN", "entrance"), json!([0, 7, 0]));
    assert_eq!(carried.column("name=ScChang", "scen_link"), json!([2]));
    assert_fails(
        carry(&["type: objpatch, layer: 0, objtype: OBJ, index: 0, object: {posx: 1}"]),
        "does not have Gone 0xFC00",
    );
}

#[test]
fn an_option_s_value_that_nothing_tests_for_is_noted() {
    let list = list(&[r#"type: objnadd, objn: A, onlyif: 'Option "ammo" Is "Plentiful"'"#]);
    let options = Options { values: [("ammo".into(), "plentyful".into())].into(), otherwise: None };
    let outcome = room().patch_with(&list, options, None).unwrap();
    assert_eq!(verdicts(&outcome.findings), ["note PatchDoubtful ammo"]);
}
