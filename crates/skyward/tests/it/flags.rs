use roomwright_core::{Files, Row};
use roomwright_skyward::{
    StageFormat,
    flags::{Flag, FlagKind, FlagQuery, FlagScope, FlagSpace},
    script::Script,
};
use serde_json::json;

use crate::support::*;

/// Two stages of Skyloft and one of Faron Woods, each with an object on flag 22 and one on temp flag 0.
fn three_stages() -> Bench {
    let room = |first: &str| bzs(&format!("LAY: {{0: {{OBJ: [{{{first}}}, {{name: EBc, setscenefid: 128}}]}}}}"));
    let files = Files::memory().with("S/F000_r00.bzs", room("name: TBox, spawnscenefid: 22"));
    let files = files.with("S/F001r_r00.bzs", room("name: SwWall, scenefid: 22"));
    Bench::at(files.with("S/F100_r00.bzs", room("name: Tubo, scenefid: 22")), "S")
}

fn uses(bench: &Bench, flag: &str) -> Vec<String> {
    let rows = bench.with_flags(|flags, stages| flags.table_of(&FlagQuery::parse(flag, stages).unwrap()).rows);
    let text = |row: &Row, column| row.get(column).and_then(|value| value.as_str()).unwrap_or_default().to_owned();
    rows.iter()
        .map(|row| {
            format!("{} {}", text(row, if row.contains_key("name") { "name" } else { "details" }), text(row, "access"))
        })
        .collect()
}

#[test]
fn flags_read_and_print_in_the_community_s_notation() {
    for (number, notation) in
        [(0, "0x1 01"), (8, "0x0 01"), (127, "0xE 80"), (128, "temp 0x1 01"), (254, "zone 0x6 40")]
    {
        assert_eq!(Flag::stored(FlagSpace::Scene, number).unwrap().notation().unwrap(), notation);
    }
    for flag in (0..255).map(|number| Flag::stored(FlagSpace::Scene, number).unwrap()) {
        for text in [flag.notation().unwrap(), flag.to_string(), flag.number.to_string()] {
            assert_eq!(text.parse(), Ok(flag), "{text}");
        }
    }
    assert_eq!("#341".parse(), Ok(Flag { kind: FlagKind::Story, number: 341 }));
    for wrong in ["255", "0x1 03", "0x10 01", "temp 64", "story 1201", "chest 128", "flag", ""] {
        assert!(wrong.parse::<Flag>().is_err(), "{wrong}");
    }
}

#[test]
fn a_saved_flag_reaches_the_stages_of_its_index_and_a_temp_flag_only_its_own() {
    let stages = three_stages();
    for flag in ["F000:22", "Skyloft:0x3 40", "0:22"] {
        assert_eq!(uses(&stages, flag), ["SwWall sets", "TBox reads"]);
    }
    assert_eq!(uses(&stages, "22"), ["SwWall sets", "TBox reads", "Tubo sets and reads"]);
    assert_eq!(uses(&stages, "F000:temp 0"), ["EBc sets"]);
    assert_eq!(stages.with("flag", "F001r:22").column("", "stage"), json!(["F000", "F001r"]));
}

#[test]
fn the_stage_file_s_own_index_counts_over_the_game_s() {
    let mut stages = three_stages();
    stages.files = stages.files.with("S/F100_stage.bzs", bzs("STIF: [{flagindex: 0}]"));
    assert_eq!(uses(&stages, "F000:22").len(), 3);
}

#[test]
fn start_flags_and_a_user_s_list_count_as_uses() {
    let patches = "global:\n  startstoryflags: [{storyflag: 5, onlyif: 'false'}]\n  startitems: [15]\n  \
        startsceneflags:\n    Skyloft:\n      - 0 # Gates open";
    let known = "story: {6-9: reserved}\nscene: {F000: {0x1 02: A script's}}\nitems: [200]";
    let bench = three_stages().with_file("patches", patches).with_file("known", known);
    assert_eq!(uses(&bench, "F001r:0"), ["Gates open set at start"]);
    assert_eq!(uses(&bench, "Skyloft:1"), ["A script's named"]);
    assert_eq!([uses(&bench, "item 15"), uses(&bench, "item 200")], [[" set at start"], [" reserved"]]);

    let mut bench = bench.with("scripts", "a.msbf");
    bench.files = bench.files.with("a.msbf", Script::default().to_bytes());
    let unused = |place, kind| bench.unused(place, kind).unwrap();
    assert_eq!(unused("F000", FlagKind::Scene), (2..128).filter(|&number| number != 22).collect::<Vec<_>>());
    assert_eq!(unused("F100", FlagKind::Scene).len(), 127);
    assert_eq!(unused("F000", FlagKind::Story)[..3], [3, 4, 10]);
    let unseen = bench.with_flags(|flags, stages| {
        flags.stages_not_seen(&FlagScope::parse("F000", stages).unwrap(), &[FlagKind::Scene])
    });
    assert!(unseen.contains(&"D000"));
}

#[test]
fn a_run_of_flags_counts_and_what_is_no_flag_does_not() {
    let room = Bench::room(
        "SOBJ: [{name: BrgFall, ropeFlagsscenefid: 10}, {name: NpcMole, trigstoryfid: 1990, untrigstoryfid: 7}]",
    );
    assert_eq!((uses(&room, "12"), uses(&room, "13").len()), (vec!["BrgFall uses".to_owned()], 0));
    assert_eq!((uses(&room, "story 7").len(), room.check().len()), (0, 0));
}

#[test]
fn a_later_version_of_a_list_is_refused() {
    let bench = three_stages().with_file("known", "version: 2");
    assert_fails(StageFormat::known_flags(&bench.input()), "install a later Roomwright");
}
