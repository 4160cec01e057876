use std::path::Path;

use roomwright_core::{Error, UsageError, Verbs, arguments};
use roomwright_minimap::{Dungeon, Minimap, MinimapFormat, MinimapOperation};

use crate::support::*;

#[test]
fn each_edit_changes_its_own_bytes_alone() {
    let cases = [
        ("open 0,1 east", vec![("5,18,6", "5,17,6")]),
        ("close 1,1 N,E", vec![("13,4,\n5,18,6", "9,4,\n5,13,9"), (",17", ",8")]),
        ("close 2,1 left one-way", vec![("18,6", "18,9")]),
        ("add-room 2,0 SW", vec![("13,4,\n5,18,6", "7,8,\n5,18,16")]),
        ("remove-room 1,0", vec![("13,4,\n5,18", "4,4,\n5,7"), ("3.boss", "0"), (",17", ",11")]),
        ("entrance 2,1", vec![("18,6\n0,1,2", "15,8\n0,0,1"), (",17", ",10")]),
        ("place-icon 2,1 chest ruby", vec![("1.key,0,0", "1.key,0,1.ruby")]),
        ("place-icon 0,1 chest ruby", vec![("1.key", "1.ruby")]),
        ("place-icon 0,1 boss key", vec![("1.key", "3.key")]),
        ("move-icon 0,1 1,1", vec![("1.key,0", "0,1.key")]),
        ("remove-icon 1,0", vec![("3.boss", "0")]),
        ("add-override door 2,1 +N", vec![("1\nwall,1,1,17", "2\nwall,1,1,17\ndoor,2,1,16")]),
        ("add-override wall 1,1 NS", vec![(",17", ",20")]),
        ("remove-override 1,1", vec![("\n\n1\nwall,1,1,17", "")]),
    ];
    for (command, replacements) in cases {
        let expected = replacements.iter().fold(SMALL.to_owned(), |text, (old, new)| text.replacen(old, new, 1));
        assert_eq!(TestDir::file(SMALL).edit(command).text(), expected, "{command}");
    }
}

#[test]
fn growing_keeps_each_rows_commas_and_can_be_undone() {
    let wider = TestDir::file(SMALL).edit("resize 4 3");
    assert!(wider.text().starts_with("22\n32\n4\n3\n4,13,4,4,\n5,18,6,4\n0,1,2,0\n\n0,3.boss,0,0,\n"));
    assert_eq!(wider.edit("resize 3 3").text(), SMALL);
    let shifted = TestDir::file(SMALL).edit("shift 1 1");
    assert!(
        shifted.text().contains("4,4,4,4,\n4,4,13,4,\n4,5,18,6\n0,0,1,2\n") && shifted.text().ends_with("wall,2,2,17")
    );
    assert_eq!(shifted.edit("shift -1 -1").text(), SMALL);
}

#[test]
fn a_room_in_the_arrows_place_becomes_the_entrance() {
    let dir = TestDir::file(SMALL).edit("add-room 1,2");
    assert!(dir.text().contains("\n5,18,6\n4,20,4\n0,1,0,\n"), "{}", dir.text());
    assert_eq!(dir.problems(), [""; 0]);
}

#[test]
fn edits_that_would_lose_or_break_something_are_refused() {
    let cases = [
        ("open 2,1 north", "there is no room north of 2,1"),
        ("open 0,1 west", "make space with `shift 1 0` and add one at 0,1,"),
        ("open 1,0 north", "make space with `shift 0 1` and add one at 1,0,"),
        ("add-room 255,255", "the panel shows 10x10 cells"),
        ("add-room 10,0", "`resize 11 3` first"),
        ("place-icon 0,1 boss other", "0,1 has the chest `key` already"),
        ("open 0,0 east", "0,0 is filler (4), not a room"),
        ("open 1,1 sideways", "invalid value `sideways` for `side`"),
        ("open 1,1", "`open X,Y SIDES [one-way]`"),
        ("add-room 1,1", "already a room"),
        ("add-room -1,0", "use `shift`"),
        ("add-room 2147483647,0", "over the limit"),
        ("place-icon 0,0 chest key", "not a room"),
        ("place-icon 1,1 chest a.b", "for `key`: expected text without commas, dots"),
        ("place-icon 1,1 chest a,b", "for `key`: expected text without commas, dots"),
        ("place-icon 1,1", "the game's maps are not here"),
        ("move-icon 0,1 1,0", "has the boss `boss` already"),
        ("add-override key 3,0 9", "outside the 3x3 grid"),
        ("add-override key 1,1 21", "invalid value `21` for `tile`"),
        ("remove-override other", "no override has that key"),
        ("resize 2 3", "would cut off 2,1"),
        ("shift 0 -1", "would cut off 1,0"),
        ("shift -2147483648 2147483647", "over the limit"),
    ];
    for (command, expected) in cases {
        let message = refusal(TestDir::file(SMALL).try_edit(command));
        assert!(message.contains(expected), "{command}: {message}");
    }
}

#[test]
fn a_floor_grows_to_the_panels_size_and_past_it_only_by_resize() {
    assert_eq!(TestDir::file(SMALL).edit("add-room 9,9").map().size(), (10, 10));
    assert_eq!(TestDir::file(SMALL).edit("resize 11 3").edit("add-room 10,4").map().size(), (11, 5));
}

#[test]
fn a_variant_is_kept_from_outgrowing_its_base() {
    let dir = TestDir::file(SMALL).edit("add-variant");
    let variant = dir.at("floors/cave_0_alt.txt");
    assert!(refusal(variant.try_edit("add-room 3,1 W")).contains("enlarge cave_0.txt first"));
    assert!(refusal(variant.try_edit("add-override key 1,1 9")).contains("add it to cave_0.txt"));
    assert_eq!(dir.edit("resize 4 3").at(&variant.path).edit("add-room 3,1 W").at("floors").problems(), [""; 0]);
}

#[test]
fn centring_follows_the_games_own_files_and_stays_in_the_panel() {
    for (size, offset) in [((7, 7), (6, 16)), ((8, 9), (2, 8)), ((10, 10), (-6, 2))] {
        let mut map = Minimap::new(size.0, size.1).unwrap();
        map.centre();
        assert_eq!((map.offset, map.fits()), (offset, true));
    }
}

#[test]
fn floors_are_added_arranged_and_removed() {
    let piled = TestDir::file(SMALL).edit("add-floor 4 4").edit("add-floor 6 5").at("floors");
    assert_eq!(piled.problems().len(), 2);
    let arranged = piled.edit("arrange");
    assert_eq!(arranged.problems(), [""; 0]);
    assert_eq!(
        MinimapFormat::edit(&arranged.input(), &MinimapOperation::Centre, &arranged.filter("")).unwrap().len(),
        0
    );
    assert!(refusal(arranged.try_edit("remove-room 1,1")).contains("changes one floor, and 3 are selected"));
    assert!(refusal(arranged.try_edit("remove-floor floor=1")).contains("would not load cave_2"));
    assert!(!arranged.edit("remove-floor name=cave_2").files.is_file(Path::new("floors/cave_2.txt")));
    let mut crowded = Dungeon::new("keep", [Minimap::new(6, 6).unwrap(), Minimap::new(6, 6).unwrap()]);
    assert!(refusal(crowded.arrange()).contains("6x6 and 6x6"));
}

#[test]
fn remove_takes_the_selected_records_of_any_table() {
    let dir = TestDir::file(SMALL).edit("add-override door 2,1 +N");
    assert_eq!(dir.edit("remove y=0").text(), dir.edit("remove-room 1,0").text());
    assert_eq!(
        dir.table("icons").edit("remove x<2").text(),
        dir.edit("remove-icon 1,0").edit("remove-icon 0,1").text()
    );
    assert_eq!(dir.edit("remove index=1").text(), SMALL);
    assert!(dir.table("overrides").edit("remove y=1").map().overrides().is_empty());
    assert!(matches!(dir.try_edit("remove"), Err(Error::Usage(UsageError::SelectionRequired { .. }))));

    let floors = dir.edit("add-floor 2 2").edit("add-floor 2 2").at("floors").table("floors");
    assert!(refusal(floors.try_edit("remove floor=1")).contains("would not load cave_2"));
    assert_eq!(floors.edit("remove floor>=1").files.list(Path::new("floors")).unwrap().len(), 1);
    assert!(refusal(TestDir::example().try_edit("remove kind=chest")).contains("read-only"));
}

#[test]
fn help_shows_each_operations_arguments() {
    let usages: Vec<_> = arguments::operations::<MinimapOperation>().iter().map(|own| own.usage()).collect();
    let expected = [
        "open X,Y SIDES [one-way]",
        "add-room X,Y [SIDES]",
        "place-icon X,Y [chest|boss] [KEY]",
        "add-override KEY X,Y +SIDES|SIDES|TILE",
        "remove-override KEY|X,Y [KEY|X,Y]",
        "shift DX DY",
    ];
    assert!(expected.iter().all(|usage| usages.contains(&usage.to_string())), "{usages:#?}");
    assert_eq!(arguments::parse_operation::<MinimapOperation>(&["center"]).unwrap(), MinimapOperation::Centre);
}

#[test]
fn an_icon_takes_its_key_from_the_game() {
    let dir = TestDir::example().at(GROTTO);
    assert_eq!(
        dir.edit("remove-icon 2,0").edit("remove-icon 3,2").edit("place-icon 2,0").edit("place-icon 3,2 chest").text(),
        dir.text()
    );
}

#[test]
fn the_games_own_icon_takes_the_place_of_a_wrong_one() {
    let dir = TestDir::example().at(GROTTO);
    let wrong = dir.edit("remove-icon 3,2").edit("place-icon 3,2 boss other");
    assert_eq!(wrong.edit("place-icon 3,2 chest grotto_key").text(), dir.text());
}

#[test]
fn fmt_normalizes_and_drops_nothing() {
    let dir = TestDir::file(SMALL.replace("22\n", " +22\n").replace("1.key", "key") + "\n\nnotes");
    let tidy = dir.after(&MinimapFormat::fmt(&dir.input()).unwrap());
    assert_eq!(
        tidy.text(),
        "22\n32\n3\n3\n4,13,4,\n5,18,6,\n0,1,2,\n\n0,3.boss,0,\nkey,0,0,\n0,0,0,\n\n1\nwall,1,1,17\n\nnotes"
    );
    assert!(MinimapFormat::fmt(&tidy.input()).unwrap().is_empty());
}

#[test]
fn fmt_invents_nothing_for_a_file_without_cells() {
    for text in ["", "5\n", "1\n2\n0\n0\nnotes"] {
        assert!(MinimapFormat::fmt(&TestDir::file(text).input()).unwrap().is_empty(), "{text:?}");
    }
}
