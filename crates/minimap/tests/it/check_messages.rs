//! One finding of every check, so that its wording is seen in review.

use roomwright_core::{Format, testing};
use roomwright_minimap::MinimapFormat;

use crate::support::*;

#[test]
fn every_check_has_a_snapshot() {
    let typos = [
        ("32\n", "3.2\n"),
        ("22\n", "# a cave\n22\n"),
        ("5,18,6", "5,x,6"),
        ("5,18,6", "5,18"),
        ("3\n3\n", "3\n4\n"),
        ("2\n\n0", "2\n0"),
        ("1.key", "a.key"),
        ("\n1\nwall", "\n2\nwall"),
        (",17", ",17,"),
        ("5,18,6", "5,18,12,6"),
        ("4,13,4", "21,13,4"),
        ("1.key", "key"),
        ("1.key", "4.key"),
        ("1.key", "1.key "),
        ("0,3.boss,0", "3.boss,0,0"),
        ("wall,1,1", "wall,3,1"),
        ("22\n", "51\n"),
    ];
    let against_the_game = [
        ("1.grotto_key", "0"),
        ("1.grotto_map,0", "0,1.grotto_map"),
        ("1.grotto_key", "1.grotto_reward"),
        ("1.grotto_map", "1.grotto_Map"),
        ("grotto_wall,2,3", "grotto_wall,2,2"),
    ];
    let example = TestDir::example();
    let beside = |name: &str, text: &str| TestDir::file(SMALL).with(&format!("floors/{name}.txt"), text).at("floors");
    let edited = |command| example.at(GROTTO).edit(command).at("Data");
    let mut inputs = vec![
        TestDir::file("4\n8\n"),
        TestDir::file(SMALL),
        example.without(SCRIPT),
        example.with(MAP, &example.text_of(MAP)[..900]),
        beside("cave_0_alt", "0\n0\n4\n1\n4,4,4,4\n\n0,0,0,0\n\n1\nown,0,0,9"),
        beside("cave_1", SMALL),
        beside("cave_2", SMALL),
        example.with("Data/Dungeon/grotto_1.txt", "-6\n-2\n1\n1\n9,\n\n0,"),
        example.replacing(SCRIPT, "[set:1]", "[set:grotto_0_map:_alt]"),
        TestDir::with_old_map(),
        TestDir::with_side_room(&["link2dspawner;16;16"]),
    ];
    inputs.extend(["add-variant", "add-room 0,0 S", "remove-room 1,2", "remove-override grotto_wall"].map(edited));
    inputs.extend(typos.map(|(old, new)| TestDir::file(SMALL.replacen(old, new, 1))));
    inputs.extend(against_the_game.map(|(old, new)| example.replacing(GROTTO, old, new)));
    let findings: Vec<_> = inputs.iter().flat_map(TestDir::findings).collect();
    testing::assert_check_messages("crates/minimap/tests/snapshots/checks.txt", &MinimapFormat.checks(), &findings);
}
