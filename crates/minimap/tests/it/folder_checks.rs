//! A dungeon's files together, and against the game's data.

use roomwright_minimap::{Cell, Icon};

use crate::support::*;

const SECOND: &str = "Data/Dungeon/grotto_1.txt";
const VARIANT: &str = "Data/Dungeon/grotto_0_alt.txt";

/// One room in the panel's corner, clear of the example's floor.
fn corner(icon: &str) -> String {
    format!("-6\n-2\n1\n1\n9,\n\n{icon},")
}

/// The example, whose boss is behind a door in its room.
fn with_boss_in_side_room() -> TestDir {
    let dir = TestDir::example().replacing(MAP, "nightmare_genie", "lamp").replacing(MAP, "grotto_boss\n", "\n");
    dir.replacing(MAP, "369\n", "370\n2;400;60;;;in;Grotto_2d.map\n")
        .with(SIDE_ROOM, bare_map(&["dungeon;0;0;grotto;False", "facade;900;900;grotto_boss"]))
}

#[test]
fn the_example_is_sound_from_wherever_it_is_named() {
    for path in ["Data", "Data/Dungeon", GROTTO] {
        assert_eq!(TestDir::example().at(path).problems(), CLEAN);
    }
    assert_eq!(TestDir::example().notes(), ["note OneWayOpening 1,3"]);
}

#[test]
fn fix_undoes_each_way_to_spoil_an_icon() {
    let cases: &[(&str, &str, &[&str])] = &[
        ("1.grotto_map", "0", &["warning MissingIcon 0,1"]),
        ("1.grotto_key", "0", &["warning MissingIcon 3,2"]),
        ("3.grotto_boss,", "0,", &["warning MissingIcon 2,0"]),
        ("1.grotto_map,0", "0,1.grotto_map", &["warning MisplacedIcon 1,1"]),
        ("0,1.grotto_key", "1.grotto_key,0", &["warning MisplacedIcon 2,2"]),
        ("1.grotto_map", "1.grotto_Map", &["warning KeyNeverSet 0,1"]),
        ("1.grotto_map", "1.grotto_map ", &["warning KeyNeverSet 0,1"]),
        ("1.grotto_map", "1.", &["warning KeyNeverSet 0,1"]),
        ("1.grotto_key", "1.grotto_reward", &["warning WrongIcon 3,2"]),
        ("1.grotto_key", "1.grotto_map", &["warning WrongIcon 3,2"]),
        ("3.grotto_boss,", "1.grotto_boss,", &["warning WrongIcon 2,0"]),
        ("1.grotto_map", "7.grotto_map", &["error WrongIcon 0,1"]),
        ("1.grotto_map", "grotto_map", &["error MalformedIcon 0,1"]),
        ("1.grotto_map,0", "0,grotto_map", &["error MalformedIcon 1,1"]),
        ("1.grotto_map", "1", &["error MalformedIcon 0,1"]),
        (
            "3.grotto_boss,0,1.grotto_boss_key",
            "1.grotto_boss_key,0,3.grotto_boss",
            &["warning WrongIcon 2,0", "warning WrongIcon 4,0"],
        ),
    ];
    let sound = TestDir::example();
    for (old, new, expected) in cases {
        let dir = sound.replacing(GROTTO, old, new);
        assert_eq!(dir.problems(), *expected, "{new:?}");
        assert_eq!(dir.fixed().text_of(GROTTO), sound.text_of(GROTTO), "{new:?}");
    }
}

#[test]
fn a_key_that_is_never_set_gets_a_suggestion() {
    let remedies = |dir: TestDir| {
        dir.findings()
            .into_iter()
            .filter(|finding| finding.code() == "KeyNeverSet")
            .map(|finding| finding.remedy.unwrap())
            .collect::<Vec<_>>()
    };
    let dir = TestDir::example();
    assert_eq!(remedies(dir.replacing(GROTTO, "1.grotto_map", "1.chart")), ["use `grotto_map`"]);
    assert_eq!(
        remedies(dir.replacing(GROTTO, "1.grotto_map,0", "0,1.groto_map")),
        ["did you mean `grotto_map`, at 0,1?"]
    );
    assert_eq!(remedies(dir.replacing(GROTTO, "grotto_wall,", "crack,")), ["did you mean `grotto_wall`?"]);
}

#[test]
fn a_chest_that_nothing_spawns_any_more_sets_no_key() {
    let dir = TestDir::example().replacing(MAP, ";grotto_reward", ";grotto_other");
    assert_eq!(dir.problems(), ["warning KeyNeverSet 3,2"]);
}

#[test]
fn one_file_is_checked_against_the_game_only_when_asked() {
    let dir = TestDir::example().replacing(GROTTO, "1.grotto_map", "0").at(GROTTO);
    assert_eq!(dir.problems(), CLEAN);
    assert_eq!(dir.flag("data", "Data").problems(), ["warning MissingIcon 0,1"]);
}

#[test]
fn the_compass_and_secrets_are_notes_that_fix_leaves() {
    let example = TestDir::example();
    let compass = example.replacing(MAP, "dmap;", "compass;").replacing(GROTTO, "1.grotto_map", "0");
    let bombed = example.replacing(GROTTO, "1.grotto_rupees", "0");
    let hidden = example.at(GROTTO).edit("remove-room 4,0").at("Data");
    for (dir, cell) in [(compass, "0,1"), (bombed, "1,3"), (hidden, "4,0")] {
        assert_eq!(dir.problems(), CLEAN);
        assert!(dir.notes().contains(&format!("note MissingIcon {cell}")), "{:?}", dir.notes());
        assert_eq!(dir.fixed().text_of(GROTTO), dir.text_of(GROTTO));
    }
}

#[test]
fn an_icon_is_never_moved_onto_filler() {
    let dir = TestDir::example().at(GROTTO).edit("move-icon 4,0 4,1").edit("remove-room 4,0").at("Data");
    assert_eq!(dir.problems(), ["warning MisplacedIcon 4,1"]);
    assert_eq!(dir.fixed().text_of(GROTTO), dir.text_of(GROTTO));
}

#[test]
fn scripts_are_followed_through_spaces_paths_loops_and_spawners() {
    let script = "grotto_reward : 0 -> [path: far]\r\n// far:0 -> [spawn:chest:..commented]\r\n\
        far:key:1 -> some_text -> [path:grotto_reward] -> [spawn:objectSpawner:..chest.$$grotto_key]\r\n\
        unused:0 -> [spawn:chest:..elsewhere]";
    let dir = TestDir::example().with(SCRIPT, script);
    assert_eq!(dir.problems(), CLEAN);
    assert_eq!(dir.replacing(GROTTO, "1.grotto_key", "0").problems(), ["warning MissingIcon 3,2"]);
}

#[test]
fn map_offsets_move_objects() {
    let dir = TestDir::example().replacing(MAP, "3\n0\n0\n", "3\n-10\n0\n").at(GROTTO).edit("shift 1 0");
    assert_eq!(dir.at("Data").problems(), CLEAN);
}

#[test]
fn a_boss_in_a_side_room_belongs_to_its_door() {
    let dir = with_boss_in_side_room();
    assert_eq!(dir.problems(), CLEAN);
    let lost = dir.replacing(GROTTO, "3.grotto_boss,", "0,");
    assert_eq!(lost.problems(), ["warning MissingIcon 2,0"]);
    assert_eq!(lost.fixed().text_of(GROTTO), dir.text_of(GROTTO));
}

#[test]
fn the_overworld_is_no_side_room() {
    let dir = TestDir::example().with("Data/Maps/overworld.map", bare_map(&["chest;0;0;ruby20;;beach"]));
    assert_eq!(dir.notes(), TestDir::example().notes());
}

#[test]
fn absent_or_unreadable_data_narrows_the_check() {
    let example = TestDir::example();
    let other_map = example.with("Data/Maps/house.map", bare_map(&["lamp;0;0"]));
    for dir in [
        with_boss_in_side_room().without("Data/Maps/grotto_2d.map"),
        example.without(SCRIPT),
        example.without(MAP),
        other_map.without(MAP),
    ] {
        assert_eq!(dir.problems(), CLEAN);
        assert!(dir.notes().iter().any(|note| note.contains("NarrowedCheck")));
    }
    assert_eq!(example.with(MAP, &example.text_of(MAP)[..900]).problems(), ["warning UnreadableGameData"]);
}

#[test]
fn an_icon_goes_to_another_floor() {
    let dir = TestDir::example()
        .with("Data/Maps/cellar.map", bare_map(&["dungeon;0;0;grotto;TRUE;1", "chest;16;16;ruby20;;cellar"]))
        .with(SECOND, corner("0"))
        .at(GROTTO)
        .edit("place-icon 1,2 cellar")
        .at("Data");
    assert_eq!(dir.problems(), ["warning MisplacedIcon 1,2", "warning MissingIcon 0,0"]);
    assert_eq!(dir.fixed().text_of(GROTTO), TestDir::example().text_of(GROTTO));
    assert_eq!(dir.fixed().at(SECOND).map().icon(Cell::new(0, 0)), Some(&Icon::chest("cellar")));
}

#[test]
fn overrides_are_checked_against_walls() {
    let moved = |cell: &str| TestDir::example().replacing(GROTTO, "grotto_wall,2,3", &format!("grotto_wall,{cell}"));
    assert_eq!(moved("2,2").problems(), ["warning MisplacedOverride 2,2"]);
    assert_eq!(moved("1,3").problems(), CLEAN);
    assert_eq!(TestDir::example().replacing(GROTTO, "grotto_wall,", "grotto_boss,").problems(), CLEAN);
    let bare = TestDir::example().at(GROTTO).edit("remove-override grotto_wall").at("Data");
    assert!(bare.notes().contains(&"note WallWithoutOverride 2,3".into()));
}

#[test]
fn leftover_floors_are_told_from_scenery() {
    let example = TestDir::example();
    let repeats = "-6\n-2\n2\n1\n5,6,\n\n1.grotto_map,1.grotto_key,";
    for stale in [&corner("0"), &corner("1.gone"), repeats] {
        assert_eq!(example.with(SECOND, stale).problems(), ["warning StaleFloor grotto_1"], "{stale}");
    }
    assert_eq!(example.with(SECOND, corner("3.grotto_boss")).problems(), CLEAN);
    let collapsing = example.with(SECOND, corner("0")).with("Data/Dungeon/grotto_1_alt.txt", corner("0"));
    assert_eq!(collapsing.replacing(SCRIPT, "[set:1]", "[set:grotto_1_map:_alt]").problems(), CLEAN);
    let stairs = bare_map(&["dungeon;0;0;grotto", "door;400;300;;;down;cellar.map"]);
    assert_eq!(example.with(SECOND, corner("1.unknown")).with("Data/Maps/stairs.map", stairs).problems(), CLEAN);
}

#[test]
fn floors_overlap_only_where_both_draw() {
    let problems = |offsets: &str| {
        TestDir::file(SMALL).with("floors/cave_1.txt", format!("{offsets}\n1\n1\n9\n\n0")).at("floors").problems()
    };
    assert_eq!(problems("15\n25"), ["warning FloorsOverlap cave_1"]);
    assert_eq!(problems("14\n32"), CLEAN);
    assert_eq!(problems("22\n48"), CLEAN, "beside the arrow nothing is drawn");
}

#[test]
fn files_that_the_game_never_loads_are_found() {
    for name in ["cave_2", "cave_1_alt", "cave_0_old", "cave_01"] {
        let dir = TestDir::file(SMALL).with(&format!("floors/{name}.txt"), corner("0")).at("floors");
        assert_eq!(dir.problems(), [format!("warning NeverLoaded {name}")]);
    }
}

#[test]
fn a_variant_is_checked_against_its_base() {
    let with_variant = |text: &str| TestDir::file(SMALL).with("floors/cave_0_alt.txt", text);
    let wide = with_variant("0\n0\n4\n2\n4,4,4,4\n4,4,4,4\n\n0,0,0,0\n0,0,0,0");
    assert_eq!(wide.at("floors/cave_0_alt.txt").problems(), ["error VariantTooLarge cave_0_alt"]);
    assert_eq!(wide.problems(), CLEAN);
    assert_eq!(with_variant(&corner("0")).problems(), ["error OverrideOutsideGrid 1,1"]);
    assert_eq!(with_variant(SMALL).at("floors").problems(), CLEAN);
    assert_eq!(with_variant(&SMALL.replace("wall", "own")).at("floors").problems(), ["warning VariantOverride 1,1"]);
}

#[test]
fn a_variant_needs_its_script_and_its_icons() {
    let selecting = TestDir::example().replacing(SCRIPT, "[set:1]", "[set:grotto_0_map:_alt]");
    assert_eq!(selecting.problems(), ["warning MissingFloor grotto_0"]);
    assert_eq!(TestDir::example().edit("add-variant").problems(), ["warning UnusedVariant grotto_0_alt"]);
    let both = selecting.edit("add-variant");
    assert_eq!(both.problems(), CLEAN);
    assert_eq!(both.replacing(VARIANT, "1.grotto_map", "0").problems(), ["warning MissingIcon 0,1"]);
    // What only one state of the floor has needs its icon in one file.
    let later = both.with("Data/Maps/later.map", bare_map(&["dungeon;0;0;grotto", "chest;200;300;ruby20;;late"]));
    assert_eq!(later.problems(), ["warning MissingIcon 1,2"]);
    assert_eq!(later.at(VARIANT).edit("place-icon 1,2").at("Data").problems(), CLEAN);
}

#[test]
fn rooms_are_checked_against_the_map() {
    let dir = TestDir::example().at(GROTTO);
    assert_eq!(dir.edit("add-room 0,0 S").at("Data").problems(), ["warning StaleRoom 0,0"]);
    assert!(dir.edit("remove-room 1,2").at("Data").notes().contains(&"note HiddenRoom 1,2".into()));
    let upstairs = TestDir::example().with("Data/Maps/attic.map", bare_map(&["dungeon;0;0;grotto;;1"]));
    assert_eq!(upstairs.problems(), ["warning MissingFloor grotto_1"]);
}

#[test]
fn one_broken_file_does_not_hide_the_others() {
    let dir = TestDir::example().with("Data/Dungeon/bad_0.txt", "x").replacing(GROTTO, "1.grotto_map", "0");
    assert_eq!(dir.problems(), ["error BadMinimapHeader", "warning MissingIcon 0,1"]);
}

#[test]
fn a_map_behind_the_variants_trigger_is_checked_against_the_variant() {
    let later = ["dungeon;0;0;grotto", "chest;200;300;ruby20;;late"];
    let gate =
        ["dungeon;0;0;grotto", "positionDialog;0;0;quake;1;collapse", "objectSpawner;0;0;quake;1;door;...later$map"];
    let dir = TestDir::example()
        .replacing(SCRIPT, "// ", "collapse:0 -> [set:grotto_0_map:_alt]\n// ")
        .with("Data/Maps/gate.map", bare_map(&gate))
        .with("Data/Maps/later.map", bare_map(&later))
        .edit("add-variant");
    assert_eq!(dir.problems(), ["warning MissingIcon 1,2"]);
    assert_eq!(dir.fixed().text_of(GROTTO), dir.text_of(GROTTO));
    assert_eq!(dir.fixed().at(VARIANT).map().icon(Cell::new(1, 2)), Some(&Icon::chest("late")));
}
