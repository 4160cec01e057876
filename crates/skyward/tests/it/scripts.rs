//! Event scripts: where they are found, what they use, and their limits.

use proptest::prelude::*;
use roomwright_core::{Files, Result, Verbs};
use roomwright_skyward::{
    Archive, Scripts, StageFormat,
    flags::{FlagKind, FlagQuery, FlagScope},
    lz11,
    script::{NO_NODE, Script, ScriptNode},
};

use crate::support::*;

const SET_SCENE: u16 = 2;
const SET_TEMP: u16 = 28;
const TEST_SCENE: u16 = 6;
const GO_TO_LABEL: u16 = 7;

/// A script with one label, which leads to this node.
fn script(label: &str, node: ScriptNode) -> Vec<u8> {
    Script { nodes: vec![ScriptNode::entry(1), node], targets: vec![NO_NODE; 2], labels: vec![(label.into(), 0)] }
        .to_bytes()
}

fn sets_skyloft_s(flag: u16) -> Vec<u8> {
    script("100_01", ScriptNode::event(SET_SCENE, [flag, 0], NO_NODE))
}

fn packed(script: Vec<u8>) -> Vec<u8> {
    let mut archive = Archive::new();
    archive.put("1-Town/100-Town.msbf", script);
    archive.to_bytes()
}

/// Skyloft with a chest's item, and Faron Woods with a character that starts the label 200_01.
fn game_with(more: &[(&str, Vec<u8>)]) -> Bench {
    let files = Files::memory()
        .with(
            "game/Stage/F000_r00.bzs",
            bzs("LAY: {0: {OBJ: [{name: Item, itemid: 2, scenefid: 9}, {name: SwWall, scenefid: 8}]}}"),
        )
        .with("game/Stage/F100_r00.bzs", bzs("LAY: {0: {OBJ: [{name: NpcTke, talk_behaviour: 20001}]}}"));
    Bench::at(more.iter().fold(files, |files, (path, bytes)| files.with(path, bytes)), "game/Stage")
}

/// Adds a script without nodes for each of the game's archives.
fn with_every_archive(game: Bench, folder: &str) -> Bench {
    let add = |files: Files, digit| files.with(format!("{folder}/{digit}99-Empty.msbf"), Script::default().to_bytes());
    Bench { files: (0..6).fold(game.files.clone(), add), ..game }
}

fn taken(bench: &Bench, place: &str, kind: FlagKind) -> Result<Vec<u16>> {
    let unused = bench.unused(place, kind)?;
    Ok(kind.numbers().filter(|number| !unused.contains(number)).collect())
}

#[test]
fn scripts_are_found_beside_the_stages_in_one_language() {
    let french = ("game/US/Object/fr_US/1-Town.arc", packed(sets_skyloft_s(6)));
    for place in [
        ("game/US/Object/en_US/1-Town.arc", packed(sets_skyloft_s(5))),
        ("game/US/Object/en_US/1-Town.arc", lz11::pack(&packed(sets_skyloft_s(5)))),
        ("game/US/Object/en_US/1-Town/1-Town/100-Town.MSBF", sets_skyloft_s(5)),
    ] {
        let game = with_every_archive(game_with(&[place, french.clone()]), "game/US/Object/en_US");
        assert_eq!(taken(&game, "Skyloft", FlagKind::Scene).unwrap(), [5, 8, 9]);
        assert_eq!(taken(&game.to("game/Stage/F000_r00.bzs"), "F000", FlagKind::Scene).unwrap(), [5, 8, 9]);
    }
}

#[test]
fn without_scripts_only_unused_chests_are_answered() {
    let game = game_with(&[("elsewhere/a.msbf", sets_skyloft_s(5)), ("empty/notes.txt", Vec::new())]);
    assert_fails(game.unused("Skyloft", FlagKind::Scene), "the option `scripts`");
    assert!(game.unused("Skyloft", FlagKind::Chest).unwrap().contains(&64));
    assert_eq!(taken(&game.clone().with("scripts", "elsewhere"), "Skyloft", FlagKind::Scene).unwrap(), [5, 8, 9]);
    assert_fails(StageFormat::check(&game.with("scripts", "empty").input()), "no event script was found here");
}

#[test]
fn a_test_belongs_to_the_place_that_starts_its_label_or_else_to_every_place() {
    let game = game_with(&[
        ("game/scripts/200-A.msbf", script("200_01", ScriptNode::event(GO_TO_LABEL, [201, 2], NO_NODE))),
        ("game/scripts/201-B.msbf", script("201_02", ScriptNode::test(TEST_SCENE, 20, 0))),
        ("game/scripts/004-C.msbf", script("004_001", ScriptNode::test(TEST_SCENE, 21, 0))),
        ("game/scripts/100-D.msbf", script("100_01", ScriptNode::event(SET_TEMP, [2, 0], NO_NODE))),
    ]);
    let game = with_every_archive(game, "game/scripts");
    assert_eq!(taken(&game, "Faron Woods", FlagKind::Scene).unwrap(), [20, 21]);
    assert_eq!(taken(&game, "Skyloft", FlagKind::Scene).unwrap(), [8, 9, 21]);
    assert_eq!(
        [taken(&game, "F000", FlagKind::Temp).unwrap(), taken(&game, "F100", FlagKind::Temp).unwrap()],
        [vec![130], vec![]]
    );

    let rows = game.with_flags(|flags, stages| flags.table_of(&FlagQuery::parse("F100:20", stages).unwrap()).rows);
    assert_eq!([&rows[0]["access"], &rows[0]["details"]], ["reads", "script 201-B, label 201_02"]);
    let summary =
        game.with_flags(|flags, stages| flags.summary(&FlagScope::parse("F100", stages).unwrap(), &[FlagKind::Scene]));
    assert_eq!(
        Vec::from_iter(summary.rows.iter().map(|row| &row["key"])),
        ["Faron Woods:scene 20", "Faron Woods:scene 21"]
    );
}

#[test]
fn an_edit_is_checked_against_the_scripts() {
    let reads = |flag| {
        let nodes = vec![
            ScriptNode::entry(1),
            ScriptNode::test(TEST_SCENE, flag, 0),
            ScriptNode::event(SET_SCENE, [5, 0], NO_NODE),
        ];
        Script { nodes, targets: vec![2, NO_NODE], labels: vec![("100_01".into(), 0)] }.to_bytes()
    };
    let game = with_every_archive(game_with(&[("game/scripts/100-Town.msbf", reads(8))]), "game/scripts");
    let findings = |edited: Result<Bench>| StageFormat::check_against(&edited.unwrap().input(), &game.input()).unwrap();

    let taken = findings(game.set("name=Item", "scenefid=5"));
    assert_eq!(verdicts(&taken), ["error FlagAlreadyUsed Item"]);
    assert!(taken[0].message.ends_with("but script 100-Town, label 100_01 sets that flag"), "{}", taken[0]);
    assert_eq!(verdicts(&findings(game.edit("name=SwWall", "remove", ""))), ["warning FlagNoLongerSet 100-Town"]);
    assert_eq!(findings(game.set("name=Item", "scenefid=6")).len(), 0);
}

#[test]
fn a_mod_s_scripts_replace_those_of_the_original_by_name() {
    let game = game_with(&[
        ("game/scripts/100-Town.msbf", sets_skyloft_s(5)),
        ("game/scripts/101-Shop.msbf", sets_skyloft_s(6)),
        ("mod/scripts/101-Shop.msbf", sets_skyloft_s(7)),
    ]);
    let mut game = with_every_archive(game, "game/scripts").to("game/Stage/F000_r00.bzs");
    game.files = game.files.clone().with("mod/Stage/F000_r00.bzs", game.bytes());
    let modded = game.to("mod/Stage/F000_r00.bzs");
    let is_taken =
        |flag| !modded.set("name=Item", &format!("scenefid={flag}")).unwrap().check_against(&game).is_empty();
    assert_eq!([5, 6, 7].map(is_taken), [true, false, true]);
    assert_fails(modded.unused("Skyloft", FlagKind::Scene), "scripts of 0-Common, 2-Forest");
}

#[test]
fn a_new_flag_that_no_script_was_searched_for_gets_one_note() {
    let game = game_with(&[]);
    let edited = game.set("name=Item", "scenefid=5").unwrap().edit("stage=F100", "add", "Item&scenefid=6").unwrap();
    assert_eq!(edited.check_against(&game), ["note ScriptsNotRead Item"]);
    assert_eq!(game.set("name=Item", "itemid=3").unwrap().check_against(&game), CLEAN);
}

#[test]
fn a_damaged_script_is_refused_with_its_offset() {
    let sound = sets_skyloft_s(5);
    let is_needed = |length: &usize| sound[*length..].iter().any(|&byte| byte != 0xAB);
    assert!((0..sound.len()).filter(is_needed).all(|length| Script::read(&sound[..length]).is_err()));
    assert_fails(Script::read(&script("a", ScriptNode::event(0, [0, 0], 2))), "at offset 0x50: node 1 leads out");
    assert_fails(Script::read(&script("a", ScriptNode::test(TEST_SCENE, 0, 1))), "node 1 leads out");
    assert_fails(game_with(&[("game/scripts/a.msbf", b"MsgStdBn".into())]).unused("F000", FlagKind::Scene), "a.msbf");
}

#[test]
fn scripts_have_limits() {
    let open = |bytes: Vec<u8>| Scripts::open(&Files::memory().with("a.msbf", bytes), &["a.msbf".into()]);
    let chain = |labels: usize| Script {
        nodes: (1..1000).chain([0]).map(ScriptNode::entry).collect(),
        targets: Vec::new(),
        labels: (0..labels).map(|label| (label.to_string(), 0)).collect(),
    };
    assert!(open(chain(10).to_bytes()).is_ok(), "a cycle is no error");
    assert_fails(open(chain(8193).to_bytes()), "more than 8192 labels");
    assert_fails(open(chain(5000).to_bytes()), "over 4000000 steps");
    assert_fails(open([sets_skyloft_s(5), vec![0; 2 << 20]].concat()), "at most 2 MiB");
}

proptest! {
    #![proptest_config(seeded(512))]

    #[test]
    fn a_changed_script_is_refused_or_written_back_with_the_same_content(
        changes in prop::collection::vec((10..300_usize, any::<u8>()), 1..4),
    ) {
        let mut bytes = sets_skyloft_s(5);
        let length = bytes.len();
        changes.into_iter().for_each(|(at, byte)| bytes[at % length] = byte);
        if let Ok(script) = Script::read(&bytes) {
            prop_assert!(script.uses().count() <= script.nodes.len());
            prop_assert_eq!(Script::read(&script.to_bytes()), Ok(script));
        }
    }
}
