//! The HD randomizer's patch list, file names and start flags.

use roomwright_core::{Files, Source};
use roomwright_skyward::{
    Archive,
    flags::FlagKind,
    patch::{Options, PatchList, Randomizer},
};
use serde_json::json;

use crate::support::*;

const LIST: &str = include_str!("../fixtures/hd-list.yaml");
const MODEL: &str = "{type: arcnadd, room: 0, layer: 0, arcn: [Lamp, BoxIron, Lamp]}";

fn list_of(operations: &[&str]) -> String {
    format!("Meadow: [{MODEL}, {}]", operations.join(", "))
}

fn messages(operation: &str) -> Vec<String> {
    let outcome = Bench::example().patch_with(&list_of(&[operation]), Options::all(true), None).unwrap();
    assert!(outcome.changes.is_some(), "{:?}", outcome.findings);
    outcome.findings.iter().map(|finding| format!("{} {}", finding.code(), finding.message)).collect()
}

#[test]
fn the_list_applies_with_its_several_ids_and_fixed_ids() {
    let outcome = Bench::example().patch_with(LIST, Options::all(true), None).unwrap();
    assert_eq!((outcome.applied, outcome.findings.len()), (3, 0));
    let patched = Bench::example().patch(LIST).unwrap();
    assert_eq!(patched.list("name=Tubo").len(), 0);
    assert_eq!(patched.column("stage=Meadow&layer=0&id>=0xFD00", "name"), json!(["Item", "NpcTke"]));
    assert_eq!(patched.column("section=ARCN", "name"), json!(["Lamp"]));
}

#[test]
fn operations_run_in_written_order_and_a_name_applies_first() {
    let operations = [
        "{type: objmove, room: 0, ids: [0xFC0B, 0xFC07], layers: [1, 0], objtypes: [OBJ, STAG], destlayer: 3}",
        "{type: objadd, room: 0, layer: 3, objtype: OBJ, object: {itemid: 5, name: Item}}",
        "{type: objadd, room: 0, layer: 3, objtype: OBJ, object: {name: Soil, hardcoded_id: 0xFD55}}",
        "{type: objpatch, room: 0, layer: 3, objtype: OBJ, id: 0xFC0E, object: {posx: 7}}",
    ];
    let patched = Bench::example().patch(&list_of(&operations)).unwrap();
    assert_eq!(patched.column("layer=3", "id"), json!([0xFC0E, 0x0010, 0xFD55, 0xFC0F]));
    assert_eq!(patched.column("layer=3&posx=7", "name"), json!(["SwWall"]));
    assert_eq!(patched.column("section=ARCN", "name"), json!(["Lamp", "BoxIron"]));
}

#[test]
fn a_list_is_recognised_by_what_only_one_randomizer_has() {
    let of = |name, text: &str| PatchList::read(&Source::new(name, text)).unwrap().randomizer();
    let plain = "Meadow: [{type: objdelete, room: 0, layer: 0, objtype: OBJ, id: 0xFC04}]";
    assert_eq!([of("a.yaml", plain), of("a.yaml", &format!("global:\n{LIST}"))], [Randomizer::Wii; 2]);
    assert_eq!([of("stagepatches.yaml", plain), of("a.yaml", LIST)], [Randomizer::Hd; 2]);
}

#[test]
fn what_the_randomizer_drops_in_silence_is_a_warning() {
    for (keys, wanted) in [
        (
            "id: 0xFC04",
            "PatchNotApplied the operation is skipped, as the HD randomizer skips it, because it has no `room`",
        ),
        (
            "room: 0, index: 0",
            "PatchNotApplied the operation is skipped, as the HD randomizer skips it, because it names no id",
        ),
        ("room: 9, ids: [1, 2]", "PatchNotApplied example/Stage has no room 9"),
        ("room: 0, id: 0xFC04, rooms: [1]", "PatchDoubtful `rooms` has no effect"),
        ("room: 0, id: 0xFC04, startid: 0xFC05", "PatchDoubtful the range is ignored"),
        ("room: 0, ids: [0xFC04], id: 0", "PatchDoubtful an `id` of 0 is ignored"),
        ("room: 0, id: 0xFC04, onlyif: not tidy", "PatchDoubtful `not` is applied as written"),
    ] {
        let messages = messages(&format!("{{type: objdelete, layer: 0, objtype: OBJ, {keys}}}"));
        assert!(messages.len() == 1 && messages[0].starts_with(wanted), "{messages:?}");
    }
}

#[test]
fn wrong_selections_are_errors() {
    for (keys, wanted) in [
        ("ids: [0xFC04, 0xFC05], layers: [0]", "needs a value for each of 2 ids"),
        ("startid: 5, endid: 4", "`endid` is below `startid`"),
        ("startid: 1, endid: 0xFFFF", "at most 1024 ids"),
        ("startid: 0xFC06, endid: 0xFC20", "has no id 0xFC07"),
        ("id: 0xFC04, onlyif: a and b or c", "add brackets"),
        ("id: 0xFC04, onlyif: a ==", "needs a name at its end"),
    ] {
        let operation = format!("{{type: objdelete, room: 0, layer: 0, objtype: OBJ, {keys}}}");
        assert_fails(Bench::example().patch(&list_of(&[&operation])), wanted);
    }
}

#[test]
fn conditions_compare_settings_and_count_items() {
    let values = [
        ("ammo", "Useful"),
        ("skip", "true"),
        ("talks", "3"),
        ("Sword", "2"),
        ("Goddess's_Harp", "no"),
        ("android", "off"),
    ];
    let options = Options { values: values.map(|(name, value)| (name.into(), value.into())).into(), otherwise: None };
    for (condition, holds) in [
        ("ammo == useful and skip == on", true),
        ("(ammo==scarce or skip != on) and Nothing", false),
        ("android or Impossible or Goddess's_Harp", false),
        ("talks <= 3 and talks >= 2 and ammo >= useful", true),
        ("count(2, Sword) and Sword and not count(3, Sword)", true),
    ] {
        let list = format!("Meadow:\n- {{type: arcnadd, room: 0, layer: 0, arcn: [A], onlyif: \"{condition}\"}}");
        let outcome = Bench::example().patch_with(&list, options.clone(), None).unwrap();
        assert_eq!(outcome.applied == 1, holds, "{condition}");
    }
    assert_fails(Bench::example().patch_with(LIST, Options::default(), None), "conditions on pots and tidy");
}

#[test]
fn the_randomizer_s_file_names_give_the_stage_and_room() {
    let (stage, mut output) = (bzs("STIF: [{flagindex: 6}]"), Archive::new());
    output.put("dat/Meadow_stage.bzs", stage.clone());
    output.put("dat/Meadow_room_10.bzs", meadow_room());
    for files in [
        Files::memory().with("S/Meadow_room_10.bzs", meadow_room()).with("S/Meadow_stage.bzs", &stage),
        Files::memory().with("S/Meadow/room_10.bzs", meadow_room()).with("S/Meadow/stage.bzs", &stage),
        Files::memory().with("S/bzs.arc", output.to_bytes()),
    ] {
        assert_eq!(Bench::at(files, "S").column("name=TBox&stage=Meadow&flag_index=6", "room"), json!([10]));
    }
}

#[test]
fn start_flags_count_as_used_under_any_condition() {
    let flags = "Storyflags: [3, 1201]\nSceneflags:\n  Meadow:\n    - 3\n    - a == on:\n      \
        - 9\nDungeonflags: {Meadow: [10]}";
    let mut example = Bench::example();
    example.files = example.files.with("hd/startflags.yaml", flags).with("hd/stagepatches.yaml", LIST);
    for (option, file) in
        [("patches", "hd/startflags.yaml"), ("patches", "hd/stagepatches.yaml"), ("known", "hd/startflags.yaml")]
    {
        assert_eq!(example.clone().with(option, file).unused("Meadow", FlagKind::Scene).unwrap()[..2], [10, 11]);
    }
}
