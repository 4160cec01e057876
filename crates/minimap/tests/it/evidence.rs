//! A fix is offered only where the game's data gives one answer.

use crate::support::*;

/// The remedies of the warnings, after making sure that `--fix` changes nothing.
#[track_caller]
fn remedies_without_fix(dir: &TestDir) -> String {
    assert_eq!(dir.fixed().text_of(GROTTO), dir.text_of(GROTTO));
    dir.findings().into_iter().filter_map(|finding| finding.remedy).collect()
}

#[test]
fn two_maps_that_disagree_get_one_warning_and_no_fix() {
    let other_key = TestDir::example().with(OLD_MAP, TestDir::example().text_of(MAP).replace("grotto_map", "old_map"));
    for dir in [TestDir::with_old_map(), other_key] {
        assert_eq!(dir.problems(), ["warning MapsDisagree 0,1"]);
        assert!(remedies_without_fix(&dir).contains("old copy"));
        let without_icon = dir.replacing(GROTTO, "1.grotto_map", "0");
        assert!(remedies_without_fix(&without_icon).contains("disagree about it"));
    }
}

#[test]
fn what_both_maps_have_is_still_fixed() {
    let dir = TestDir::with_old_map();
    assert_eq!(dir.replacing(GROTTO, "3.grotto_boss,", "0,").fixed().text_of(GROTTO), dir.text_of(GROTTO));
}

#[test]
fn a_chest_that_only_one_of_two_maps_has_is_not_added() {
    let example = TestDir::example();
    let dir = example.with(OLD_MAP, example.text_of(MAP)).replacing(OLD_MAP, "369\n", "370\n1;384;304;ruby20;;gone\n");
    assert_eq!(dir.problems(), ["warning MissingIcon 2,2"]);
    assert!(remedies_without_fix(&dir).contains("grotto.map has the same room without this chest"));
}

#[test]
fn one_of_two_chests_in_a_cell_is_not_picked() {
    let dir = TestDir::example().replacing(MAP, "369\n", "371\n1;384;304;ruby20;;left\n1;416;304;ruby20;;right\n");
    assert!(remedies_without_fix(&dir).contains("only one of `left` and `right`"));
}

#[test]
fn icons_are_not_moved_in_a_minimap_that_is_shifted_as_a_whole() {
    let dir = TestDir::example().at(GROTTO).edit("shift 0 1").at("Data");
    assert!(remedies_without_fix(&dir).contains("`shift 0 -1`"));
}

#[test]
fn named_data_does_not_undo_what_the_maps_beside_the_minimap_say() {
    let example = TestDir::example();
    let renamed = |path| example.text_of(path).replace("grotto_map", "grotto_chart");
    let dir = example.with("Mine/Dungeon/grotto_0.txt", renamed(GROTTO)).with("Mine/Maps/grotto.map", renamed(MAP));
    let dir = dir.at("Mine/Dungeon").flag("data", "Data");
    assert_eq!(dir.problems(), ["warning KeyNeverSet 0,1"]);
    assert!(dir.findings().iter().all(|finding| finding.fix.is_none()));
}
