//! The 32 saved chest numbers of a region.

use roomwright_core::{Files, Result};
use serde_json::json;

use crate::support::*;

fn add_chest(bench: &Bench, fields: &str) -> Result<Bench> {
    bench.edit("stage=Grotto&room=0", "add", &format!("TBox&itemid=4&{fields}"))
}

#[test]
fn new_chests_stand_on_the_ground_and_take_each_saved_number_once() {
    let full = (0..30).fold(Bench::example(), |bench, _| add_chest(&bench, "").unwrap());
    assert_eq!(full.column("name=TBox&itemid=4", "chestid"), json!((66..96).collect::<Vec<_>>()));
    assert_eq!(full.list("name=TBox&itemid=4&anglex=0xFFFF&placement=on the ground&group=none").len(), 30);
    assert_eq!(full.check_against(&Bench::example()), CLEAN);
    assert_fails(add_chest(&full, ""), "all 32 saved chest numbers");
    assert!(add_chest(&full, "chestid=none&setscenefid=99").is_ok());
}

#[test]
fn a_new_chest_avoids_the_numbers_of_the_region_s_stages_that_were_not_opened() {
    let room = Bench::at(Files::memory().with("F100_r00.bzs", bzs("LAY: {}")), "F100_r00.bzs");
    let chests = (0..11).fold(room, |room, _| room.edit("", "add", "TBox").unwrap());
    assert_eq!(chests.column("", "chestid"), json!([65, 66, 67, 68, 69, 70, 71, 72, 73, 75, 76]));
}

#[test]
fn a_chest_written_by_hand_stands_on_the_ground() {
    assert_eq!(Bench::room("LAY: {0: {OBJS: [{name: TBox, itemid: 4}]}}").column("", "anglex"), json!([0xFFFF]));
}

#[test]
fn numbers_that_differ_in_the_unread_bit_are_one_chest() {
    let example = Bench::example();
    assert_eq!(add_chest(&example, "chestid=65").unwrap().check_against(&example), ["error FlagAlreadyUsed TBox"]);
    assert_eq!([example.list("chestid=1").len(), example.list("chestid=65").len()], [1, 1]);
    let unsaved = add_chest(&add_chest(&example, "chestid=100").unwrap(), "chestid=100").unwrap();
    assert_eq!(unsaved.check_against(&example), CLEAN);
}

#[test]
fn a_goddess_chest_gives_511_minus_its_id() {
    let room = Bench::room("LAY: {}").edit("", "add", "TBox&itemid=Goddess Chest: Heart Piece").unwrap();
    assert_eq!(room.column("item_name~Heart Piece", "itemid"), json!([417]));
    for flag in ["item Heart Piece", "item 94", "item 417"] {
        assert_eq!(room.clone().with("flag", flag).column("", "name"), json!(["TBox"]), "{flag}");
    }
}

#[test]
fn a_copy_is_a_new_chest_unless_it_is_on_a_layer_apart() {
    let example = Bench::example().edit("stage=Meadow&name=TBox", "move", "1").unwrap();
    let copied =
        |to| example.edit("stage=Meadow&name=TBox", "copy", to).unwrap().column("stage=Meadow&name=TBox", "chestid");
    assert_eq!([copied("layer=2"), copied("posx=5")], [json!([0, 0]), json!([0, 66])]);
}

#[test]
fn a_chest_may_stand_elsewhere_on_another_layer() {
    let moved = Bench::example().edit("stage=Meadow&name=TBox", "move", "1").unwrap();
    let twice = moved.patch(include_str!("../fixtures/same-chest.yaml")).unwrap();
    assert_eq!(twice.check_against(&moved), CLEAN);
    assert_eq!(twice.check_against(&Bench::example()), CLEAN);
    assert_eq!(
        twice.set("name=TBox&layer=2", "itemid=4").unwrap().check_against(&twice),
        ["warning TwinLeftBehind TBox"]
    );
}
