use std::path::Path;

use roomwright_core::{OnConflict, Result, Source, Verbs};
use roomwright_minimap::{MinimapFile, MinimapFormat};

use crate::support::*;

const VERSION_1: &str = include_str!("version_1.minimap");

fn build(export: &str) -> Result<String> {
    let dir = TestDir::file(export);
    Ok(dir.after(&MinimapFormat::build(&dir.input(), Path::new("out.txt"), OnConflict::Refuse)?).text_of("out.txt"))
}

#[test]
fn version_1_is_written_and_read() {
    assert_eq!(MinimapFile::parse(Source::new("", SMALL)).unwrap().export(), VERSION_1);
    assert_eq!(build(VERSION_1).unwrap(), SMALL);
    assert_eq!(
        build(&format!("\u{feff}\n{}", VERSION_1.replace('\n', "  \r\n").replace("a = boss", "a=Boss"))).unwrap(),
        SMALL
    );
}

#[test]
fn version_2_is_written_and_read() {
    let exported = MinimapFormat::export(&TestDir::file(SMALL).input(), Path::new("out")).unwrap();
    let version_2 = include_str!("version_2.minimap");
    assert_eq!(exported.get("out"), Some(version_2.as_bytes()));
    assert_eq!(build(version_2).unwrap(), SMALL);
}

#[test]
fn a_change_to_the_picture_changes_that_cell_alone() {
    let opened = VERSION_1.replace("| b   |         |", "|       b       |");
    assert_eq!(build(&opened).unwrap(), SMALL.replace("18", "17").replace("1.key,0", "0,1.key"));
}

#[test]
fn a_picture_alone_is_enough() {
    assert_eq!(build("roomwright minimap 1\n[+---+]\n[|   |]\n[+---+]").unwrap(), "30\n40\n1\n1\n9,\n\n0,");
}

#[test]
fn mistakes_are_refused_with_their_line() {
    let cases = [
        ("minimap 1", "minimap 3", ":1: this export has version 3"),
        ("| a | .....]", "| a | ....]", ":10: this line has 16 characters"),
        ("| a |", "| z |", ":10: cell 1,0: the label `z` is not defined"),
        ("| a |", "|   |", ":19: no cell has the label `a`"),
        ("[..... +---+", "[..x.. +---+", ":9: cell 0,0: invalid tile"),
        ("[                 ]\n\n", "\n", ":16: the picture ends within a row"),
        ("chest key", "chest a.b", ":20: invalid key `a.b`"),
        ("wall 1,1", "wall 1,3", ":21: 1,3 is outside the picture"),
        ("[..... +- -+", "[..... + --+", ":11: cell 1,0: an opening is a gap in the middle"),
        ("22,32", "22,32\noffset 0,0", ":7: the offset is given twice"),
        ("22,32", "22 32", ":6: invalid value `22 32` for `cell`"),
        ("offset", "source x utf-8 y\noffset", ":6: this `source` line is damaged"),
        ("offset", "ofset", ":6: unknown keyword `ofset`; did you mean `offset`?"),
    ];
    for (old, new, expected) in cases {
        let message = refusal(build(&VERSION_1.replacen(old, new, 1)));
        assert!(message.contains(expected), "{message}");
    }
    assert!(refusal(build(SMALL)).contains("in the game's form already"));
}

#[test]
fn formatting_that_would_crash_the_game_is_not_used() {
    for keep in [
        r#"keep separator 0 "a\nb""#,
        r#"keep before-override 0,1 "\n5\n""#,
        r#"keep tile-row-end 0 "x""#,
        r#"keep whole 0 "x""#,
    ] {
        let built = build(&format!("{VERSION_1}{keep}")).unwrap();
        assert!(game_survives(&built), "{keep}");
        assert_eq!(TestDir::file(built).map(), TestDir::file(SMALL).map());
    }
}

#[test]
fn folders_go_there_and_back() {
    let dir = TestDir::example().with("Data/Dungeon/empty_0.txt", "").edit("add-variant dungeon=grotto");
    let exported = dir.after(&MinimapFormat::export(&dir.input(), Path::new("text")).unwrap()).at("text");
    let built = |out: &str| MinimapFormat::build(&exported.input(), Path::new(out), OnConflict::Refuse).unwrap();
    assert!(built("Data").is_empty());
    assert_eq!(built("Copy").len(), 3);
    for (path, change) in built("Copy").iter() {
        let original = dir.files.read(&Path::new("Data").join(path.strip_prefix("Copy").unwrap())).unwrap();
        assert_eq!(change.bytes(), Some(&original[..]));
    }
}

#[test]
fn the_other_verbs_work_on_an_export() {
    let dir = TestDir::file(VERSION_1).edit("remove-icon 1,0");
    assert_eq!(build(&dir.text()).unwrap(), SMALL.replace("3.boss", "0"));
    assert_eq!(dir.notes(), ["note OneWayOpening 0,1"]);
}

#[test]
fn an_edit_keeps_an_export_s_comments_labels_and_layout() {
    let own = VERSION_1.replace("| b ", "|key").replace("b = chest key", "  key=Chest key  # behind the lever");
    let own = own.replace("NESW", "17 # bomb it").replace("] # 1", "] # the hall").replace('\n', "\r\n") + "# To do";
    let edited = |command| TestDir::file(&own).edit(command).text();
    assert_eq!(edited("move-icon 0,1 2,1"), own.replace("|key  |         |", "|     |      key|"));
    assert_eq!(edited("remove-icon 0,1"), own.replace("|key", "|   ").replace("key=Chest key  #", "#"));
    assert_eq!(edited("add-override wall 1,1 NS"), own.replace("17 #", "NS #"));
    assert_eq!(
        edited("place-icon 1,1 chest new"),
        own.replace("|key  |   ", "|key  | b ").replace("lever\r\n", "lever\r\nb = chest new\r\n")
    );
}

#[test]
fn every_edit_of_an_export_builds_what_the_same_edit_of_its_floor_gives() {
    let centred = VERSION_1.replace("offset 22,32\n", "");
    let edits =
        ["shift 1 1", "resize 5 4", "add-room 3,1 W", "remove-room 1,1", "entrance 0,1", "remove-override wall"];
    for (export, command) in [VERSION_1, &centred].into_iter().flat_map(|export| edits.map(|edit| (export, edit))) {
        assert_eq!(
            build(&TestDir::file(export).edit(command).text()).unwrap(),
            TestDir::file(SMALL).edit(command).text()
        );
    }
    assert_eq!(TestDir::file(VERSION_1).edit("resize 4 4").edit("resize 3 3").text(), VERSION_1);
    let overruled = TestDir::file(format!("{VERSION_1}tile 1,0 13"));
    assert!(refusal(overruled.try_edit("close 1,0 south")).contains("cannot apply this edit"));
}

#[test]
fn version_1_is_read_with_its_formatting() {
    let expected = "\u{feff} 22\r\n32\r\n2\r\n2\r\n07,99,note\n1,0\r\nicons\r\n2.two words,oops,\r\n00,0,\r\n\
        walls\r\n01\r\nwall,0,0, 17\r\nthe end\r\n";
    assert_eq!(build(include_str!("version_1_spelled.minimap")).unwrap(), expected);
}
