use proptest::prelude::*;
use roomwright_skyward::{Actors, FieldStorage};
use serde_json::json;

use crate::support::*;

#[test]
fn a_value_that_does_not_fit_is_refused() {
    let example = Bench::example();
    for assignment in ["scenefid=256", "scenefid=-1", "angley=65536", "name=TooLongAName", "serial=1024"] {
        assert_fails(example.set("name=Tubo", assignment), "does not fit");
    }
    assert_fails(example.set("name=Tubo", "posx=1e99"), "not a number in the range of a 32-bit float");
    assert_fails(example.set("name=Tubo", "scenefid=story 3"), "another kind of flag is needed");
    assert_fails(example.set("name=Tubo", "itemid=3"), "Tubo has no field `itemid`");
    assert_fails(example.set("name=Nobody", "posx=3"), "no object has name=Nobody");
    assert_fails(example.set("name=Tubo", "layer=3"), "`layer` is read-only");
}

#[test]
fn an_added_object_has_an_unused_serial_no_group_and_its_name_listed() {
    // The highest serial is in the root, where the randomizer's counter does not look.
    let room =
        Bench::room("SOBJ: [{name: A, id: 9}], LAY: {0: {OBJ: [{name: B, id: 8}]}, 3: {OBJ: [{name: B, id: 10}]}}");
    let added = room.edit("", "add", "Item&layer=2&itemid=4&posx=-5").unwrap();
    let row = added.list("name=Item").remove(0);
    assert_eq!([&row["serial"], &row["viewclip"], &row["layer"], &row["scenefid"]], [11, 63, 2, 255]);
    assert_eq!(added.column("section=OBJN&layer=2", "name"), json!(["Item"]));
    assert_eq!(room.edit("", "add", "Item&viewclip=2").unwrap().column("name=Item", "id"), json!([2 << 10 | 11]));
    assert_fails(room.edit("", "add", "Item&id=9"), "serial 9 is taken");
    assert_fails(room.edit("", "add", "Itme"), "did you mean `Item`?");
}

#[test]
fn serials_are_reused_only_when_the_top_is_reached() {
    let room = Bench::room("LAY: {0: {OBJ: [{name: A, id: 0}, {name: A, id: 1022}]}, 1: {OBJ: [{name: A, id: 1}]}}");
    assert_eq!(room.edit("", "add", "Tubo").unwrap().column("name=Tubo", "serial"), json!([2]));
    assert_eq!(room.edit("", "add", "Tubo&layer=2").unwrap().column("name=Tubo", "serial"), json!([1]));
}

#[test]
fn new_chests_entrances_and_doors_get_fitting_numbers() {
    let example = Bench::example();
    let add = |arguments| example.edit("stage=Meadow&room=0", "add", arguments).unwrap();
    assert_eq!(add("TBox&itemid=2").column("itemid=2", "chestid"), json!([66]));
    assert_eq!(add("PLY").column("section=PLY&stage=Meadow", "entrance_id"), json!([0, 1, 2]));
    assert_eq!(add("TstShtr").column("section=DOOR&stage=Meadow", "id"), json!([0xFFFF]));
    assert_eq!(add("ARCN&name=Pot").column("section=ARCN", "name"), json!(["Pot"]));
    assert_fails(example.edit("", "add", "Tubo"), "could go into 5 files");
}

#[test]
fn a_moved_object_keeps_its_serial_only_where_that_is_unused() {
    let room =
        Bench::room("LAY: {1: {OBJ: [{name: A, id: 0x0401}, {name: B, id: 0x0402}]}, 2: {OBJ: [{name: C, id: 1}]}}");
    let moved = room.edit("layer=1", "move", "0").unwrap();
    assert_eq!(moved.column("layer=0", "id"), json!([0x0402, 0x0403]));
    assert_eq!(moved.column("section=OBJN&layer=0", "name"), json!(["A", "B"]));
    assert_eq!(room.edit("name=B", "move", "2").unwrap().column("name=B", "id"), json!([0x0402]));
    assert_fails(room.edit("name=B", "move", "29"), "invalid layer `29`");
}

#[test]
fn objects_move_and_copy_between_rooms_and_through_space() {
    let example = Bench::example();
    let moved =
        example.edit("name=Barrel", "move", "room=1").unwrap().edit("name=Barrel", "shift", "10&0&-0.5").unwrap();
    let row = moved.list("name=Barrel").remove(0);
    assert_eq!(json!([row["room"], row["posx"], row["posz"]]), json!([1, -590.0, 199.5]));
    let copied = moved.edit("name=Barrel", "copy", "stage=Meadow&room=0&scenefid=40").unwrap();
    assert_eq!(copied.column("name=Barrel", "scenefid"), json!([13, 40]));
    assert_eq!(copied.check(), [""; 0]);
}

#[test]
fn a_rename_lists_the_new_actor_and_a_deletion_prunes_nothing() {
    let room = Bench::room("LAY: {0: {OBJ: [{name: A}, {name: B}, {name: A}]}}")
        .set("name=B", "name=Tubo&scenefid=3")
        .unwrap();
    let deleted = room.edit("name=A", "remove", "").unwrap();
    assert_eq!(deleted.column("", "details"), json!(["scenefid=3 (0x1 08)"]));
    assert_eq!(deleted.column("section=OBJN", "name"), json!(["A", "B", "Tubo"]));
    assert_fails(room.edit("", "delete", ""), "no object is selected");
}

#[test]
fn what_others_find_by_index_or_name_is_not_deleted() {
    let example = Bench::example();
    assert_fails(example.edit("section=PNT&index=0", "delete", ""), "is not the last");
    assert_fails(
        example.edit("section=SCEN&stage=Meadow", "delete", ""),
        "ScChang 0xFC07 in Meadow room 0, layer 0 needs SCEN 0",
    );
    assert_fails(example.edit("section=OBJN&name=Soil", "delete", ""), "needs OBJN");
    assert_eq!(example.edit("section=PLY&entrance_id=1", "delete", "").unwrap().list("section=PLY").len(), 3);
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn set_changes_only_the_field_s_bits(choice: prop::sample::Index, words: [u32; 3], value: u32) {
        let actors = Actors::built_in();
        let mut fields: Vec<_> =
            actors.iter().flat_map(|(name, actor)| actor.fields().iter().map(move |own| (name, own))).collect();
        fields.sort_by_key(|(name, field)| (*name, field.name()));
        let (name, field) = choice.get(&fields);
        let FieldStorage::Bits { word, mask, shift } = field.storage() else { unreachable!() };
        let (name, [params1, params2, angles], value) = (str::from_utf8(name).unwrap(), words, value & mask >> shift);
        let (anglex, anglez) = (angles >> 16, angles & 0xFFFF);
        let room = Bench::room(&format!(
            "STAG: [{{name: {name}, params1: {params1}, params2: {params2}, anglex: {anglex}, anglez: {anglez}}}]"
        ));
        let changed = room.set("", &format!("{}={value}", field.name())).unwrap();
        let old = room.list("")[0][word.name()].as_u64().unwrap() as u32;
        let expected = room.set("", &format!("{}={}", word.name(), old & !mask | value << shift)).unwrap();
        prop_assert_eq!(changed.bytes(), expected.bytes());
        prop_assert_eq!(changed.column("", field.name()), json!([value]));
    }
}

#[test]
fn a_link_leads_to_the_same_thing_in_another_room() {
    let example = Bench::example();
    let moved = example.edit("stage=Meadow&name=ScChang", "move", "stage=Grotto&room=0").unwrap();
    assert_eq!(moved.column("name=ScChang", "scen_link"), json!([0, 1]));
    assert_eq!(moved.column("section=SCEN&stage=Grotto", "name"), json!(["Meadow", "Grotto"]));
    assert_fails(example.edit("name=NpcTke", "move", "stage=Grotto"), "Grotto room 0 lacks the AREA");
    assert_eq!(
        example.edit("name=NpcTke", "copy", "stage=Grotto&trigareaindex=none").unwrap().list("name=NpcTke").len(),
        2
    );
}

#[test]
fn an_entry_of_the_root_is_not_put_into_a_layer() {
    let example = Bench::example();
    let add = |arguments| example.edit("stage=Meadow&room=none", "add", arguments);
    assert_fails(add("LYSE&story_flag=9&layer=3"), "the layer that such an entry names is `to_layer`");
    assert_eq!(
        add("lyse&story_flag=9&to_layer=3").unwrap().column("section=LYSE&layer=root&story_flag=9", "to_layer"),
        json!([3])
    );
    assert_fails(example.edit("section=AREA", "copy", "layer=1"), "leave out `layer`");
    assert_fails(add("ARCN&layer=0&nmae=Pot"), "give one name");
    assert_fails(add("Tubo&section=ARCN&name=Pot"), "Tubo cannot be added to ARCN");
}

#[test]
fn an_actor_s_name_in_another_letter_case_is_refused() {
    let example = Bench::example();
    assert_fails(example.set("name=Soil", "name=tubo"), "invalid value `tubo` for `name`: the actor is written `Tubo`");
    assert_fails(example.edit("name=Soil", "copy", "actor=NpcKyu1"), "is written `Npckyu1`");
    assert_fails(example.edit("stage=Meadow&room=0", "add", "TBOX&section=OBJS"), "is written `TBox`");
}

#[test]
fn a_point_goes_only_after_its_path() {
    let example = Bench::example();
    assert_fails(example.edit("section=PNT&index=3", "delete", ""), "PATH 0 in Meadow room 0 needs PNT 3");
    let shortened = example.set("section=PATH", "pnt_total_count=3").unwrap();
    assert_eq!(shortened.edit("section=PNT&index=3", "delete", "").unwrap().list("section=PNT").len(), 3);
}
