//! Reading, checking and fixing one file.

use roomwright_core::{Error, Format, Probe, Source, Verbs};
use roomwright_minimap::{Cell, Icon, MinimapFile, MinimapFormat, Override, Side, Sides, Tile};

use crate::support::*;

#[track_caller]
fn small_with(old: &str, new: &str) -> TestDir {
    TestDir::file(SMALL).replacing("floors/cave_0.txt", old, new)
}

#[test]
fn reads_every_part() {
    let map = TestDir::file(SMALL).map();
    assert_eq!((map.offset, map.size()), ((22, 32), (3, 3)));
    assert_eq!(map.sides(Cell::new(1, 1)), Some([Side::North, Side::East, Side::South].into_iter().collect()));
    let icons: Vec<_> = map.icons().collect();
    assert_eq!(icons, [(Cell::new(1, 0), &Icon::boss("boss")), (Cell::new(0, 1), &Icon::chest("key"))]);
    assert_eq!(map.overrides(), [Override { key: "wall".into(), cell: Cell::new(1, 1), tile: Tile(17) }]);
    assert_eq!(map.entrances().collect::<Vec<_>>(), [Cell::new(1, 1)]);
    assert_eq!(TestDir::file(SMALL).problems(), [""; 0]);
}

#[test]
fn each_room_tile_has_its_sides() {
    let sides = ["E", "W", "ES", "SW", "none", "NEW", "ESW", "EW", "S", "N", "NE", "NW", "NESW", "NES", "NSW", "NS"];
    for (number, letters) in (5..).zip(sides) {
        assert_eq!(Tile(number).sides().unwrap().to_string(), letters);
        assert_eq!(Tile::room(letters.parse::<Sides>().unwrap()), Tile(number));
    }
}

#[test]
fn forms_that_the_game_takes_read_alike_and_come_back() {
    let utf16: Vec<u8> = "\u{feff}".encode_utf16().chain(SMALL.encode_utf16()).flat_map(u16::to_le_bytes).collect();
    let texts = [
        format!("\u{feff}{SMALL}"),
        SMALL.replace('\n', "\r\n"),
        SMALL.replace('\n', "\r"),
        SMALL.replacen('\n', "\r\n", 5),
        format!("{SMALL}\n\n\nsome notes\n"),
        SMALL.replace("\n\n", "\n-- next part --\n"),
        SMALL.replace("22\n32", " +22\t\n0032").replace("5,18,6", "5, 018 ,6,,").replace("0,0,0", ",, 0"),
        SMALL.replace("\n1\nwall,1,1,17", "\n 01 \nwall, 1, +1, 17 "),
    ];
    for bytes in texts.into_iter().map(String::into_bytes).chain([utf16]) {
        let file = MinimapFile::parse(Source::decode("cave_0.txt", &bytes).unwrap()).unwrap();
        assert_eq!(*file.map(), TestDir::file(SMALL).map());
        assert_eq!(file.rewritten(file.map()), bytes);
        assert_eq!(TestDir::file(&bytes).problems(), [""; 0]);
    }
}

#[test]
fn mistakes_with_one_meaning_are_read_reported_and_fixed() {
    let cases: &[(&str, &str, &[&str])] = &[
        ("2\n\n0", "2\n0", &["error MissingSeparator"]),
        ("0\n\n1", "0\n1", &["error MissingSeparator"]),
        ("0\n\n1", "0\n\n\n1", &["error StrayLine"]),
        ("2\n\n0", "2\n\n\n0", &["error StrayLine"]),
        ("22\n", "\n# a cave\n22\n", &["error StrayLine"; 2]),
        ("3\n4", "3\n\n4", &["error StrayLine"]),
        ("6\n0", "6\n// the arrow\n0", &["error StrayLine"]),
        ("\n1\nwall", "\n1\n\nwall", &["error StrayLine"]),
        ("\n1\nwall", "\n2\nwall", &["error OverrideCount"]),
        ("\n1\nwall", "\n0\nwall", &["error OverrideCount"]),
        ("\n1\nwall", "\n-1\nwall", &["error OverrideCount"]),
        ("\n1\nwall", "\none\nwall", &["error OverrideCount"]),
        ("\n1\nwall", "\n\nwall", &["error OverrideCount"]),
        ("\n1\nwall", "\nwall", &["error OverrideCount"]),
        ("\n\n1\nwall", "\nwall", &["error OverrideCount"]),
        (",17", ",17,", &["error BadOverride 1,1"]),
    ];
    for (old, new, expected) in cases {
        let dir = small_with(old, new);
        assert_eq!(dir.problems(), *expected, "{new:?}");
        assert_eq!(dir.map(), TestDir::file(SMALL).map(), "{new:?}");
        assert_eq!(dir.fixed().text(), SMALL, "{new:?}");
        assert!(game_survives(&dir.edit("open 0,1 east").text()), "{new:?}");
    }
}

#[test]
fn both_separators_are_fixed_in_the_files_own_line_ends() {
    let windows = SMALL.replace('\n', "\r\n");
    let dir = TestDir::file(windows.replace("\r\n\r\n", "\r\n"));
    assert_eq!(dir.problems(), ["error MissingSeparator"; 2]);
    assert_eq!(dir.fixed().text(), windows);
}

#[test]
fn a_count_that_is_too_small_is_raised() {
    let dir = TestDir::file(format!("{SMALL}\ndoor,2,1,12"));
    assert_eq!(dir.problems(), ["error OverrideCount"]);
    assert!(dir.fixed().text().ends_with("\n\n2\nwall,1,1,17\ndoor,2,1,12"));
}

#[test]
fn a_grid_one_cell_wide_is_not_misread() {
    let narrow = "30\n36\n1\n2\n13\n14\n\n1.key\n0\n\n1\nwall,0,0,20";
    for damaged in
        [narrow.replacen("\n\n", "\n", 1), narrow.replace("\n\n", "\n"), narrow.replacen("\n\n", "\n\n\n", 1)]
    {
        assert!(!TestDir::file(&damaged).problems().is_empty(), "{damaged:?}");
        assert_eq!(TestDir::file(&damaged).fixed().text(), narrow, "{damaged:?}");
    }
}

#[test]
fn crashes_without_a_plain_meaning_are_errors_and_left_alone() {
    let cases = [
        ("32\n", "\n", "error BadMinimapHeader", 2),
        ("32\n", "3.2\n", "error BadMinimapHeader", 2),
        ("32\n", "2147483648\n", "error BadMinimapHeader", 2),
        ("3\n3\n", "-3\n3\n", "error BadMinimapHeader", 3),
        ("5,18,6", "5,,6", "error BadTileField 1,1", 6),
        ("5,18,6", "5,x,6", "error BadTileField 1,1", 6),
        ("5,18,6", "5,18", "error ShortRow", 6),
        ("5,18,6", "5,18,", "error ShortRow", 6),
        ("1.key,0,0,", "1.key,0", "error ShortRow", 10),
        ("3\n3\n", "3\n4\n", "error WrongRowCount", 8),
        ("3\n3\n", "3\n2\n", "error WrongRowCount", 7),
        ("\n0,0,0\n\n1\nwall,1,1,17", "", "error WrongRowCount", 10),
        ("1.key", "a.key", "error BadIconField 0,1", 10),
        ("1.key", ".key", "error BadIconField 0,1", 10),
        ("1,1,17", "1,17", "error BadOverride", 14),
    ];
    for (old, new, expected, line) in cases {
        let dir = small_with(old, new);
        assert!(!game_survives(&dir.text()), "{new:?}");
        assert_eq!(dir.problems(), [expected], "{new:?}");
        assert_eq!(dir.findings()[0].line(), Some(line), "{new:?}");
        assert_eq!(dir.fixed().text(), dir.text());
        assert!(matches!(dir.try_edit("centre"), Err(Error::Unreadable(_))));
    }
}

#[test]
fn what_the_game_loses_or_misdraws_is_found_and_kept() {
    let cases = [
        ("1.key", "key", "error MalformedIcon 0,1"),
        ("1.key", "1", "error MalformedIcon 0,1"),
        ("1.key", "1.a.b", "error MalformedIcon 0,1"),
        ("1.key", "4.key", "error UnknownIcon 0,1"),
        ("1.key", "0.key", "warning UnknownIcon 0,1"),
        ("1.key", "1.", "warning BlankInKey 0,1"),
        ("1.key", "1.key ", "warning BlankInKey 0,1"),
        ("wall", " wall", "warning BlankInKey 1,1"),
        ("0,3.boss,0", "3.boss,0,0", "warning IconOffRoom 0,0"),
        ("4,13,4", "21,13,4", "error UnknownMinimapTile 0,0"),
        ("4,13,4", "4,13,-1", "error UnknownMinimapTile 2,0"),
        (",17", ",22", "error UnknownMinimapTile 1,1"),
        ("wall,1,1", "wall,one,1", "error BadOverride 0,1"),
        ("wall,1,1", "wall,3,1", "error OverrideOutsideGrid 3,1"),
        ("wall,1,1", "wall,1,-1", "error OverrideOutsideGrid 1,-1"),
        ("5,18,6", "5,18,12,6", "warning IgnoredText 3,1"),
        (",17", ",17\n0,1.lost,0", "warning IgnoredText"),
    ];
    for (old, new, expected) in cases {
        let dir = small_with(old, new);
        assert_eq!(dir.problems(), [expected], "{new:?}");
        assert_eq!(dir.set("", "offset_x=20").unwrap().text(), dir.text().replacen("22", "20", 1), "{new:?}");
    }
}

#[test]
fn an_override_may_make_the_room_for_an_icon() {
    let dir = TestDir::file(SMALL.replace("0,3.boss,0", "0,3.boss,1.secret").replace("wall,1,1,17", "wall,2,0,13"));
    assert_eq!(dir.problems(), [""; 0]);
}

#[test]
fn the_panel_ends_at_its_exact_pixels() {
    for (offsets, fits) in [
        ("-6\n-2", true),
        ("50\n58", true),
        ("-7\n0", false),
        ("0\n-3", false),
        ("51\n0", false),
        ("0\n59", false),
        ("2147483647\n-2147483648", false),
    ] {
        let expected = if fits { vec![] } else { vec!["warning LeavesPanel"] };
        assert_eq!(small_with("22\n32", offsets).problems(), expected, "{offsets:?}");
    }
}

#[test]
fn a_one_way_opening_is_a_note() {
    let findings = TestDir::file(SMALL).findings();
    assert_eq!(TestDir::file(SMALL).notes(), ["note OneWayOpening 0,1"]);
    assert_eq!(findings[0].message, "open to the east, while 1,1 is closed to the west until `wall` is set");
}

#[test]
fn an_empty_file_is_a_floor_without_cells() {
    for text in ["", "4\n8\n"] {
        assert_eq!(TestDir::file(text).problems(), ["warning ShortMinimapHeader"]);
        assert_eq!(TestDir::file(text).map().size(), (0, 0));
    }
    assert_eq!(TestDir::file("").edit("add-room 0,0").text(), "0\n0\n1\n1\n9,\n\n0,");
}

#[test]
fn sizes_past_the_limit_and_other_files_are_unreadable() {
    for text in ["0\n0\n2000000000\n2000000000\n4,4", "dear diary\nno map today"] {
        assert!(matches!(MinimapFormat::check(&TestDir::file(text).input()), Err(Error::Unreadable(_))), "{text}");
    }
}

#[test]
fn paths_are_recognised_by_name_or_content() {
    let dir =
        TestDir::example().with("pasted", SMALL).with("notes.txt", "1\n2\nhello").with("old/cave_0.txt", "damaged");
    let recognises = |path: &str| MinimapFormat.recognises(&Probe::new(&dir.files, path.as_ref()).unwrap());
    assert_eq!(["Data", "Data/Dungeon", GROTTO, MAP, "pasted", "old/cave_0.txt"].map(recognises), [true; 6]);
    assert_eq!(["notes.txt", SCRIPT, "Data/Maps"].map(recognises), [false; 3]);
}

#[test]
fn the_named_file_is_the_one_checked_whatever_lies_beside_it() {
    let export = include_str!("version_1.minimap").replace("chest key", "7 key");
    let dir = TestDir::file(SMALL)
        .with("floors/cave_0.minimap", export)
        .with("floors/CAVE_0.txt", SMALL.replace("1.key", "key"));
    assert_eq!(dir.problems(), [""; 0]);
    assert_eq!(dir.at("floors/cave_0.minimap").problems(), ["error UnknownIcon 0,1"]);
    assert_eq!(dir.at("floors/CAVE_0.txt").problems(), ["error MalformedIcon 0,1"]);
}
