use proptest::prelude::*;
use roomwright_core::{Files, Verbs};
use roomwright_skyward::StageFormat;
use serde_json::json;

use crate::support::*;

#[test]
fn objects_are_matched_by_what_they_are() {
    let old = Bench::room(
        "LAY: {0: {OBJ: [{name: Log}, {name: Tubo, posx: 1}, {name: Tubo, posx: 2, scenefid: 3}, {name: Soil}]}}",
    );
    let new = Bench::room(
        "LAY: {0: {OBJN: [Log], OBJ: [{name: Tubo, posx: 1}, {name: Tubo, posx: 2, scenefid: 22}]}, \
        2: {OBJ: [{name: Soil}]}}",
    );
    let expected = "\
- Log 0xFC00 in Test room 0, layer 0
    params1=0xFFFFFFFF, params2=0xFFFFFFFF, posx=0, posy=0, posz=0
    renumbered in Test room 0: 2
~ Tubo 0xFC02 in Test room 0, layer 0
    scenefid: 3 (0x1 08) → 22 (0x3 40)
~ Soil 0xFC03 in Test room 0, layer 0
    moved: layer 0 → layer 2
~ OBJN in Test room 0, layer 0
    removed Soil
~ OBJN in Test room 0, layer 2
    added Soil
";
    assert_eq!(old.diff(&new), expected);
    assert_eq!(old.diff(&old), "");
}

#[test]
fn each_difference_has_its_fields_with_old_and_new_values() {
    let old = Bench::example();
    let new = old.set("name=TBox", "itemid=7").unwrap().edit("name=Soil", "move", "3").unwrap();
    let diff = |conditions| StageFormat::diff(&old.input(), &new.input(), &filter(conditions));
    let changes = |conditions| json!(diff(conditions).unwrap().iter().map(|own| &own.changes).collect::<Vec<_>>());
    assert_eq!(changes("name=TBox&stage=Meadow")[0][1], json!({"field": "itemid", "old": 32, "new": 7}));
    assert_eq!(changes("name=Soil"), json!([[{"field": "layer", "old": 0, "new": 3}]]));
    assert_eq!(changes("section=OBJN"), json!([[{"field": "entries", "old": [], "new": ["Soil"]}]]));
    assert_eq!(changes("name=Tubo"), json!([]));
    assert!(diff("").unwrap().iter().all(|difference| !difference.changes.is_empty()));
    assert_fails(diff("itemid=banana"), "invalid value `banana` for `itemid`");
}

#[test]
fn lone_files_are_compared_whatever_they_are_called() {
    let files = Files::memory().with("a.bzs", bzs("PLY: [{posx: 1}]")).with("b.bzs", bzs("PLY: [{posx: 2}]"));
    let (old, new) = (Bench::at(files.clone(), "a.bzs"), Bench::at(files, "b.bzs"));
    assert_eq!(old.diff(&new), "~ PLY 0 in a\n    posx: 1 → 2\n");
}

#[test]
fn a_patch_list_reproduces_an_edit_byte_for_byte() {
    let old = Bench::example();
    let new = old.set("name=TBox", "itemid=7").unwrap().edit("name=Soil", "delete", "").unwrap();
    let new = new
        .edit("stage=Grotto&room=0", "add", "Tubo&scenefid=40")
        .unwrap()
        .set("section=LYSE&index=0", "story_flag=9")
        .unwrap();
    let list = old.stages().patch_list_to(&new.stages()).unwrap();
    assert!(list.contains("    expect: TBox\n    object:\n      itemid: 7\n"), "{list}");
    let bytes = |bench: &Bench| bench.stages().files.iter().map(|file| file.bzs.to_bytes()).collect::<Vec<_>>();
    assert_eq!(bytes(&old.patch(&list).unwrap()), bytes(&new));
}

#[test]
fn a_patch_list_covers_every_kind_of_section() {
    let old = Bench::room(
        "RMPL: [{room: 1}], ARCN: [A], EVNT: [{name: a}, {name: b}], CAM: [{}], WHAT: {count: 1, bytes: '01020304'}",
    );
    let new = Bench::room("RMPL: [{room: 2}], ARCN: [B], EVNT: [{name: b}], WHAT: {count: 2, bytes: '05060708'}");
    let patched = old.patch(&old.stages().patch_list_to(&new.stages()).unwrap()).unwrap();
    assert_eq!(patched.bytes(), new.bytes());
    assert_fails(old.stages().patch_list_to(&Bench::example().stages()), "cannot add or remove a file");
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn a_patch_list_leads_to_the_same_objects(
        edits in prop::collection::vec((0..7, any::<prop::sample::Index>(), 0..4u8), 1..7),
        renumbers: bool,
    ) {
        let old = Bench::at(Files::memory().with("M_r00.bzs", meadow_room()), "M_r00.bzs");
        let mut new = old.clone();
        for (kind, choice, number) in edits {
            let row = choice.get(&new.list("")).clone();
            let section = row["section"].as_str().unwrap();
            let key = format!("layer={}&section={section}&index={}", row["layer"], row["index"]);
            new = match kind {
                0 => new.edit(&key, "delete", ""),
                1 => new.edit(&key, "move", &number.to_string()),
                2 => new.edit(&key, "copy", &format!("layer={number}")),
                3 => new.edit(&key, "shift", &format!("{number}&0&500")),
                4 => new.set(&key, &format!("viewclip={number}")),
                5 => new.set(&key, "name=Other"),
                _ => new.set(&key, &format!("params1={number}")),
            }.unwrap();
        }
        if renumbers {
            let mut stages = new.stages();
            renumber(stages.files[0].bzs_mut());
            new = new.after(&stages.changes(&new.files).unwrap());
        }
        let patched = old.patch(&old.stages().patch_list_to(&new.stages()).unwrap()).unwrap();
        prop_assert_eq!(objects_without_serials(&patched), objects_without_serials(&new));
        prop_assert!(!patched.check().iter().any(|finding| finding.contains("Serial") || finding.contains("Objn")));
    }
}
