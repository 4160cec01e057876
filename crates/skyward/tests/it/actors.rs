//! The game's actors, items and stages by name.

use roomwright_core::{Files, Verbs};
use roomwright_skyward::{
    Actors, StageFormat,
    bzs::Tag,
    flags::{FlagKind, FlagQuery},
    names,
};
use serde_json::json;

use crate::support::*;

#[test]
fn every_placed_actor_can_be_added_and_names_no_flag_or_link() {
    let catalogue = Actors::built_in().catalogue();
    assert_eq!(catalogue.len(), 777 - 65);
    assert!(catalogue.contains(&("TimeStn".into(), Some(Tag::OBJ))));
    let empty = Bench::room("LAY: {}");
    for (name, _) in catalogue.iter().filter(|(_, section)| section.is_some()) {
        let room = empty.edit("", "add", name).unwrap().stages();
        let object = room.objects().next().unwrap();
        let is_given = |kind| kind == FlagKind::Item || (kind == FlagKind::Chest && name == "TBox");
        assert!(object.uses().iter().all(|found| is_given(found.flag.kind)), "{name}");
        assert_eq!(object.links().count(), 0, "{name}");
    }
}

#[test]
fn an_added_object_has_its_actor_s_usual_bits() {
    let added = Bench::room("LAY: {}").edit("", "add", "Soil").unwrap().edit("", "add", "ScChang").unwrap();
    assert_eq!(added.column("name=Soil", "params1"), json!([0xFFFF_FFF2_u32]));
    assert_eq!(added.column("name=ScChang&section=STAG", "sizex"), json!([800.0]));
}

#[test]
fn an_object_that_would_never_appear_is_refused_or_reported() {
    let example = Bench::example();
    assert_fails(example.edit("stage=Meadow&room=0", "add", "Tubo&layer=root"), "would never appear");
    assert_fails(example.edit("name=Soil", "move", "root"), "would never appear");
    assert_eq!(Bench::room("OBJ: [{name: Tubo}, {name: Tubo}]").check(), ["warning ObjectNeverCreated Tubo"]);

    assert_fails(example.edit("stage=Meadow&room=0", "add", "Tubbo"), "did you mean `Tubo`?");
    let typo = example.edit("stage=Meadow&room=0", "add", "Tubbo&section=OBJ").unwrap();
    let findings = StageFormat::check(&typo.input()).unwrap();
    assert_eq!(verdicts(&findings), ["warning UnknownActor Tubbo"]);
    assert!(json!(findings[0]).to_string().contains("did you mean `Tubo`?"));
    assert_eq!(typo.with_file("actors", "Tubbo: {section: OBJ}").check(), CLEAN);
}

#[test]
fn an_object_needs_its_model_on_its_layer() {
    let room = Bench::room("LAY: {1: {ARCN: [MoleBlock], OBJ: [{name: BlockUg}]}}");
    let moved = room.edit("name=BlockUg", "move", "2").unwrap();
    assert_eq!(moved.check_against(&room), ["warning ModelNotLoaded BlockUg"]);
    assert_eq!(moved.edit("", "add", "ARCN&name=MoleBlock&layer=0").unwrap().check(), CLEAN);
    assert_eq!(room.edit("", "add", "Log").unwrap().check(), ["warning ModelNotLoaded Log"]);
    assert_eq!(room.edit("", "add", "Tubo").unwrap().check(), CLEAN);
}

#[test]
fn items_and_stages_go_by_name() {
    assert!(names::items().all(|(id, name)| names::item_id(name) == Some(id)));
    assert!(names::stages().all(|(code, name)| names::stage_code(name) == Some(code)));

    let room = Bench::at(Files::memory().with("F000_r00.bzs", meadow_room()), "F000_r00.bzs");
    let room = room.set("stage=skyloft&name=TBox", "itemid=heart piece").unwrap();
    let rows = room.list("itemid=Heart Piece");
    assert_eq!(
        json!([rows[0]["itemid"], rows[0]["item_name"], rows[0]["stage_name"]]),
        json!([94, "Heart Piece", "Skyloft"])
    );
    assert_fails(room.set("name=TBox", "itemid=Hart Piece"), "did you mean `Heart Piece`?");
    assert_eq!(room.set("section=SCEN", "name=Faron Woods").unwrap().column("section=SCEN", "name"), json!(["F100"]));
}

#[test]
fn the_community_s_lists_name_flags() {
    let label = |list: &str, flag: &str| {
        let mut bench = Bench::example().with("known", "names.json");
        bench.files = bench.files.with("names.json", format!("// My copy: é\r\n{list}"));
        bench.with_flags(|flags, stages| {
            flags.table_of(&FlagQuery::parse(flag, stages).unwrap()).rows.first().map(|row| row["label"].clone())
        })
    };
    let scene = r#"[{"name": "Skyloft", "sceneflags": ["", "Gate"]}, {"name": "Faron Woods", "sceneflags": ["Log "]}]"#;
    assert_eq!([label(scene, "Skyloft:0"), label(scene, "F100:0")], [None, Some(json!("Log"))]);
    assert_eq!(
        [label(r#"["-", "Sword"]"#, "story 0"), label(r#"["-", "Sword"]"#, "story 1")],
        [None, Some(json!("Sword"))]
    );
}

#[test]
fn an_entrance_s_story_flag_is_listed_and_set_without_the_bits_above_it() {
    let room = Bench::room("PLY: [{storyflag: -1959}, {entrance_id: 1}]");
    assert_eq!(room.column("section=PLY", "storyflag"), json!([89, -1]));
    let back =
        room.set("section=PLY&storyflag=89", "storyflag=5").unwrap().set("section=PLY&storyflag=5", "storyflag=89");
    assert_eq!(back.unwrap().bytes(), room.bytes());
}
