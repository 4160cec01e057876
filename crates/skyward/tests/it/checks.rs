use crate::support::*;

/// What `--against` says of one edit to the example.
fn after(edit: impl Fn(&Bench) -> roomwright_core::Result<Bench>) -> Vec<String> {
    let example = Bench::example();
    edit(&example).unwrap().check_against(&example)
}

#[test]
fn the_example_is_clean_though_it_shares_flags() {
    let example = Bench::example();
    assert_eq!(example.with("known", "example/flags.yaml").check(), CLEAN);
}

#[test]
fn serials_clash_only_among_objects_loaded_together() {
    let check = |root: u16, zero: u16, one: u16, two: u16| {
        let layer = |id: u16| format!("{{OBJN: [Tubo], OBJ: [{{name: Tubo, id: {id}}}]}}");
        Bench::room(&format!(
            "OBJN: [Soil], STAG: [{{name: Soil, id: {root}}}], LAY: {{0: {}, 1: {}, 2: {}}}",
            layer(zero),
            layer(one),
            layer(two)
        ))
        .check()
    };
    assert_eq!(check(0, 1, 2, 2), CLEAN);
    assert_eq!(check(0x3FF, 0x3FF, 0x3FF, 2), CLEAN);
    assert_eq!(check(0, 1, 2, 0xFC00), ["error DuplicateSerial Tubo"]);
    assert_eq!(check(0, 1, 1, 2), ["error DuplicateSerial Tubo"]);
    assert_eq!(check(0, 0, 2, 2), ["error DuplicateSerial Tubo"]);
}

#[test]
fn each_fault_of_one_file_is_found() {
    for (sections, expected) in [
        (
            "LAY: {0: {OBJN: [Tubo, Spare]}, 1: {OBJ: [{name: Tubo, id: 0}, {name: Tubo, id: 1}]}}",
            "error MissingObjn Tubo",
        ),
        ("STAG: [{name: ScChang, scen_link: 0}]", "error BrokenIndex ScChang"),
        ("SOBJ: [{name: saveObj, scen_link: 0}]", "warning BrokenIndex saveObj"),
        ("EVNT: [{}], PLY: [{play_cutscene: 1}]", "error BrokenIndex PLY"),
        ("PNT: [{}], PATH: [{pnt_total_count: 2}]", "error PathOverrun PATH"),
        ("PNT: [{}], PATH: [{pnt_total_count: 1, unk3: FFFFFFFF02FF}]", "error PathOverrun PATH"),
        ("PLY: [{entrance_id: 1}, {entrance_id: 1}]", "warning DuplicateEntranceId PLY"),
        ("LYSE: [{layer: 29}]", "error LayerOutOfRange LYSE"),
        ("SOBJ: [{name: NpcTke, trigstoryfid: 1201}]", "error FlagOutOfRange NpcTke"),
        ("AREA: [{sizex: 'hex:FFFFFFFF'}]", "error PositionNotFinite AREA"),
        ("ABCD: {count: 1, bytes: '00000000'}", "note UnknownSection ABCD"),
        ("SCEN: [{name: F000}, {name: Nowhere}]", "warning ExitWithoutEntrance SCEN"),
    ] {
        assert_eq!(Bench::room(sections).check(), [expected], "{sections}");
    }
}

#[test]
fn an_exit_needs_an_entrance_of_that_id() {
    assert_eq!(
        after(|example| example.set("section=SCEN&name=Grotto", "entrance=1")),
        ["error ExitWithoutEntrance SCEN"]
    );
    assert_eq!(
        after(|example| example.set("section=SCEN&name=Grotto", "to_room=2")),
        ["error ExitWithoutEntrance SCEN"]
    );
    assert_eq!(after(|example| example.set("section=SCEN&name=Grotto", "to_room=1")), CLEAN);
}

#[test]
fn old_faults_are_not_new_after_renumbering() {
    let old = Bench::room("STAG: [{name: Tubo}, {name: ScChang, scen_link: 0}]");
    assert_eq!(Bench::room("STAG: [{name: ScChang, scen_link: 0}]").check_against(&old), CLEAN);
}

#[test]
fn a_new_item_may_not_take_a_flag_in_use() {
    let add = |arguments: &'static str| after(move |example| example.edit("stage=Meadow&room=0", "add", arguments));
    assert_eq!(add("Item&itemid=2&scenefid=13"), ["error FlagAlreadyUsed Item"], "another stage with its index has it");
    assert_eq!(add("TBox&itemid=2&chestid=1"), ["error FlagAlreadyUsed TBox"]);
    assert_eq!(add("SwWall&scenefid=7"), ["warning FlagAlreadyUsed SwWall"], "it would make an item vanish");
    assert_eq!(add("Item&itemid=2&scenefid=99"), CLEAN);
    assert_eq!(add("SwWall&scenefid=12"), CLEAN, "a second switch for one door");
    assert_eq!(after(|example| example.edit("name=Item&layer=1", "copy", "layer=3")), CLEAN);
    assert_eq!(after(|example| example.edit("scenefid=14", "move", "room=0")), CLEAN);
    assert_eq!(after(|example| example.set("scenefid=14", "scenefid=6")), ["error FlagAlreadyUsed Item"]);
}

#[test]
fn start_flags_and_reserved_flags_are_in_use() {
    let example = Bench::example()
        .with_file("patches", "global: {startsceneflags: {Meadow: [50]}}")
        .with("known", "example/flags.yaml");
    let with_flag = |flag| example.set("scenefid=14", flag).unwrap().check_against(&example);
    assert_eq!(with_flag("scenefid=50"), ["error FlagAlreadyUsed Item"]);
    assert_eq!(with_flag("scenefid=0x2 01"), ["warning ReservedFlag Item"]);
}

#[test]
fn a_group_on_one_flag_moves_together() {
    assert_eq!(after(|example| example.edit("name=SwWall", "move", "2")), ["warning FlagGroupSplit SwWall"]);
    assert_eq!(after(|example| example.edit("name=NpcTke", "move", "0")), ["warning FlagGroupSplit NpcTke"]);
    assert_eq!(after(|example| example.clone().with("flag", "8").edit("", "move", "2")), CLEAN);
}

#[test]
fn twins_change_together() {
    assert_eq!(after(|example| example.set("name=Item&layer=1", "itemid=3")), ["warning TwinLeftBehind Item"]);
    assert_eq!(after(|example| example.set("name=Item&layer=1", "posx=900")), ["warning TwinLeftBehind Item"]);
    assert_eq!(after(|example| example.edit("name=Item&layer=1", "move", "0")), ["warning TwinLeftBehind Item"]);
    assert_eq!(after(|example| example.edit("name=Item&layer=1", "delete", "")), ["note TwinLeftBehind Item"]);
    assert_eq!(after(|example| example.set("name=Item&scenefid=7", "itemid=3&scenefid=70")), CLEAN);
}

#[test]
fn an_added_object_in_a_view_clip_group_is_reported() {
    let add = |arguments: &'static str| after(move |example| example.edit("stage=Meadow&room=0", "add", arguments));
    assert_eq!(add("Tubo&viewclip=0"), ["warning ObjectCulled Tubo"]);
    assert_eq!(add("Tubo&viewclip=60"), ["note ObjectCulled Tubo"]);
    assert_eq!(add("Tubo"), CLEAN);
}

#[test]
fn a_door_that_lost_its_switch_is_reported() {
    assert_eq!(after(|example| example.edit("name=Swhit", "delete", "")), ["warning FlagNoLongerSet TstShtr"]);
}

#[test]
fn objects_that_own_one_flag_and_give_one_item_are_twins_anywhere() {
    let example = Bench::example();
    for place in ["layer=3&posx=-900", "stage=Grotto&room=0&layer=0&posx=5"] {
        let before =
            example.edit("name=Item&layer=1", "copy", place).unwrap().edit("name=Item&layer=2", "remove", "").unwrap();
        let after = |assignment| before.set("name=Item&layer=1", assignment).unwrap().check_against(&before);
        assert_eq!(after("itemid=3"), ["warning TwinLeftBehind Item"]);
        assert_eq!(after("posx=20"), CLEAN);
        assert_eq!(before.set("name=Item&scenefid=7", "itemid=3").unwrap().check_against(&before), CLEAN);
    }
}

#[test]
fn an_exit_needs_a_layer_that_its_target_fills_or_selects() {
    let to_layer = |stage: &'static str, layer: &'static str| {
        after(move |example| example.set(&format!("section=SCEN&name={stage}"), layer))
    };
    assert_eq!(to_layer("Grotto", "to_layer=1"), ["warning ExitToEmptyLayer SCEN"]);
    assert_eq!(to_layer("Meadow", "to_layer=2"), CLEAN);
    let selected = Bench::example().set("section=LYSE&to_layer=2", "to_layer=9").unwrap();
    assert_eq!(selected.set("section=SCEN&name=Meadow", "to_layer=9").unwrap().check(), CLEAN);
}

#[test]
fn each_of_many_items_on_one_flag_is_reported() {
    let items: String = (0..300).map(|x| format!("{{name: Item, itemid: 2, scenefid: 1, posx: {x}0}},")).collect();
    let room = Bench::room(&format!("LAY: {{1: {{OBJ: [{items}]}}}}"));
    assert_eq!(room.set("name=Item", "scenefid=2").unwrap().check_against(&room), ["error FlagAlreadyUsed Item"; 300]);
}
