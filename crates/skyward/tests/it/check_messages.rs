//! One finding of each check, so that its wording is seen in review.

use roomwright_core::{Files, Format, Verbs, testing};
use roomwright_skyward::{StageFormat, patch::Options};

use crate::support::*;

#[test]
fn each_check_has_a_snapshot_of_its_message() {
    let broken = Bench::room(
        "SCEN: [{name: F00}], LYSE: [{layer: 29}], PLY: [{}, {}], PNT: [{}], PATH: [{pnt_total_count: 2}], \
        AREA: [{sizex: 'hex:FFFFFFFF'}], STAG: [{name: ScChang, scen_link: 1, trigstoryfid: 1201}], \
        LAY: {0: {OBJN: [Tubo], OBJ: [{name: Tubo, id: 5, scenefid: 9}, {name: Soil, id: 5}]}, \
        1: {ARCN: [Log]}, 2: {OBJ: [{name: Log}, {name: Tubbo}]}}, OBJ: [{name: Tubo}], \
        ABCD: {count: 1, bytes: '00000000'}",
    );
    let mut findings = StageFormat::check(&broken.with_file("known", "scene: {Test: [9]}").input()).unwrap();

    let example = Bench::example();
    for edited in [
        example.set("section=SCEN&name=Grotto", "to_layer=1"),
        example.set("scenefid=14", "scenefid=6"),
        example.edit("name=Swhit", "remove", ""),
        example.edit("name=SwWall", "move", "2"),
        example.set("name=Item&layer=1", "itemid=3"),
        example.edit("stage=Meadow&room=0", "add", "Tubo&viewclip=0"),
    ] {
        findings.extend(StageFormat::check_against(&edited.unwrap().input(), &example.input()).unwrap());
    }
    let skyloft = Bench::at(Files::memory().with("F000_r00.bzs", meadow_room()), "F000_r00.bzs");
    let edited = skyloft.edit("", "add", "Item&scenefid=99").unwrap();
    findings.extend(StageFormat::check_against(&edited.input(), &skyloft.input()).unwrap());

    let list = "global: {startitems: [2]}\nMeadow:
      - {name: Remove a pot, type: objdelete, room: 0, layer: 0, objtype: OBJ, index: 99}
      - {type: objadd, room: 0, layer: 0, objtype: OBJ, serial: unused, object: {name: Tubo, scenefid: 0x102}}";
    findings.extend(example.patch_with(list, Options::default(), None).unwrap().findings);
    testing::assert_check_messages("crates/skyward/tests/snapshots/checks.txt", &StageFormat.checks(), &findings);
}
