use roomwright_core::{Assignment, Verbs, records::cell_text};
use roomwright_skyward::StageFormat;
use serde_json::json;

use crate::support::*;

fn object(actor: &str) -> Bench {
    let words = "params1: 0x12345678, params2: 0x9ABCDEF0, anglex: 0x5E21, angley: 0xAB06, anglez: 0x8232";
    Bench::room(&format!("LAY: {{0: {{OBJ: [{{name: {actor}, {words}}}], SOBJ: [{{name: {actor}, {words}}}]}}}}"))
}

#[test]
fn the_wiki_s_actors_decode_in_both_sizes_of_object() {
    #[rustfmt::skip]
    let expected = [
        ("Barrel", "scenefid", 0x23), ("BlsRock", "scenefid", 0x78), ("FrmLand", "scenefid", 0x56),
        ("HrpHint", "scenefid", 0x78), ("Item", "scenefid", 0x15), ("Item", "itemid", 0x78), ("Log", "scenefid", 0x34),
        ("NpcAny", "untrigstoryfid", 0x91), ("NpcAny", "trigstoryfid", 0x515), ("NpcAny", "talk_behaviour", 0x8232),
        ("NpcTke", "untrigscenefid", 0x5E), ("NpcTke", "trigscenefid", 0x21), ("NpcTke", "trigareaindex", 6),
        ("NpcTke", "trigstoryfid", 0x515), ("saveObj", "scen_link", 0x34), ("saveObj", "subtype", 0x56),
        ("saveObj", "saveobj_name_id", 0xF0), ("Soil", "scenefid", 0x67), ("SwWall", "scenefid", 0x56),
        ("TowerB", "scenefid", 0x78), ("trolley", "scenefid", 0x34), ("Tubo", "scenefid", 0x67),
        ("TBox", "itemid", 50), ("TBox", "chestid", 65),
    ];
    for (actor, field, value) in expected {
        assert_eq!(object(actor).column("", field), json!([value, value]), "{actor} {field}");
    }
}

#[test]
fn a_user_s_table_adds_and_replaces_fields() {
    let table =
        "Lamp: {litscenefid: 0x0000FF00, mode: {word: params2, mask: 0xF, values: [off, on]}}\nTubo: {scenefid: 0xFF}";
    let lamp = object("Lamp").with_file("actors", table);
    assert_eq!(lamp.column("section=OBJ", "details"), json!(["litscenefid=86 (0xB 40), mode=0 (off)"]));
    assert_eq!(lamp.set("", "mode=on").unwrap().column("section=OBJ", "params2"), json!([0x9ABC_DEF1_u32]));
    assert_eq!(object("Tubo").with_file("actors", table).column("section=OBJ", "scenefid"), json!([0x78]));
}

#[test]
fn a_table_in_the_community_s_form_loads_with_its_oddities() {
    let table = "Lamp:\n  old: {mask: 1, shift: 0}\nLamp:\n  2scenfid: {mask: 1, shift: 0}\n  2scenfid:\n    \
        mask: 0xFE\n    shift: 0x8\n  \
        kind:\n    mask: 0xF\n    shift: 4\n    bitfield_name: anglez\n    values_default_idx: 0\n    values:\n      \
        - other\n      - -\nBare:\n";
    let row = object("Lamp").with_file("actors", table).list("").remove(0);
    assert_eq!((row.get("old"), &row["details"]), (None, &json!("2scenfid=86 (0xB 40), kind=3 (other)")));
}

#[test]
fn mistakes_in_a_table_are_pointed_at() {
    let list = |table: &str| StageFormat::list(&object("A").with_file("actors", table).input(), &filter(""));
    assert_fails(list("A:\n  x: {maks: 1}"), "actors:2: unknown key `maks`; did you mean `mask`?");
    assert_fails(list("A: {x: {mask: 0xFF0000, word: anglex}}"), "no bit of anglex");
    assert_fails(list("A: {x: 00000100}"), "octal");
    assert_fails(list("A: {posx: 1}"), "already has a field `posx`");
    assert_fails(list(&("[".repeat(100) + &"]".repeat(100))), "nests deeper");
    let doubling: String = (1..30).map(|n| format!("a{n}: &a{n} [*a{0}, *a{0}]\n", n - 1)).collect();
    assert_fails(list(&format!("a0: &a0 x\n{doubling}")), "aliases make this file too large");
}

#[test]
fn any_field_selects_in_any_of_its_notations() {
    let example = Bench::example();
    for conditions in [
        "scenefid=5",
        "scenefid=0x5",
        "SceneFid=0x1 20",
        "actor=tubo&posx<400",
        "flags=6:scene 5",
        "id=0xFC04&stage=meadow",
    ] {
        assert_eq!(example.column(conditions, "posx"), json!([350.0]), "{conditions}");
    }
    assert_eq!(example.column("subtype=save only", "name"), json!(["saveObj"]));
    assert_eq!(example.column("name=Tubo&scenefid=none", "posx"), json!([480.0]));
    assert_eq!(example.column("stage=Grotto&room=none", "name"), json!(["TstShtr"]));
    assert_eq!(example.column("section=SCEN&name=Meadow", "entrance"), json!([1]));
    assert_eq!(Bench::room("SOBJ: [{name: A, posy: 0.1}]").list("posy=0.1").len(), 1);
    for impossible in ["posx>abc", "room=abc", "itemid=abc", "index=x"] {
        assert_fails(StageFormat::list(&example.input(), &filter(impossible)), "invalid value");
    }
    assert_fails(StageFormat::list(&example.input(), &filter("scenfid=5")), "did you mean `scenefid`?");
}

#[test]
fn every_field_refuses_a_wrong_type_and_keeps_its_own_value() {
    let sections = "LYSE STIF PCAM LYLT FILE SCEN CAM PATH PNT BPNT SPTH SPNT AREA EVNT PLY".split(' ');
    let records: String = sections.map(|tag| format!("{tag}: [{{}}], ")).collect();
    for bench in [Bench::example(), Bench::room(&records)].map(|bench| bench.with("all-sections", "")) {
        let input = bench.input();
        let table = StageFormat::tables(&input).unwrap().remove(0);
        let schema = table.json_schema();
        for (name, field) in schema["properties"].as_object().unwrap() {
            if ["integer", "number"].iter().any(|kind| field["type"] == *kind || field["anyOf"][0]["type"] == *kind) {
                assert_fails(table.list(&filter(&format!("{name}=banana"))), "invalid value `banana`");
            }
        }
        for row in bench.list("") {
            assert!(row.keys().all(|name| schema["properties"].get(name).is_some()), "{row:?}");
            let key = schema["key"].as_array().unwrap().iter().map(cell_text);
            let key: String = key.map(|name| format!("{name}={}&", cell_text(&row[&*name]))).collect();
            assert_eq!(table.list(&filter(&key)).unwrap().rows, std::slice::from_ref(&row));
            let writable = row.iter().filter(|(name, _)| table.is_writable(name).unwrap());
            let assignments: Vec<_> = writable.map(|(name, value)| Assignment::new(name, cell_text(value))).collect();
            assert!(table.set(&filter(&key), &assignments).unwrap().is_empty(), "{key}");
        }
    }
}

#[test]
fn an_entrance_is_found_by_its_story_flag() {
    let room = Bench::room("PLY: [{storyflag: -1748}, {storyflag: -1}]");
    for conditions in ["storyflag=300", "storyflag=story 300", "storyflag=-1748"] {
        assert_eq!(room.column(&format!("section=PLY&{conditions}"), "index"), json!([0]), "{conditions}");
    }
}

#[test]
fn lines_of_json_are_the_table_s_rows() {
    let crowded = Bench::room(&format!("PNT: [{}]", "{posx: 0.1},".repeat(2500)));
    for bench in [Bench::example(), crowded].map(|bench| bench.with("all-sections", "")) {
        let mut table = Vec::new();
        StageFormat::list(&bench.input(), &filter("")).unwrap().write_json(&mut table).unwrap();
        assert!(table.len() > 1000 && StageFormat::list_json(&bench.input(), &filter("")).unwrap() == table);
    }
}
