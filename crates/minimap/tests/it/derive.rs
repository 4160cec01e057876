use std::path::Path;

use roomwright_core::Result;
use roomwright_minimap::{Agreement, Derived, GameData};

use crate::support::*;

fn derive(dir: &TestDir) -> Result<Derived> {
    GameData::require(&dir.files, Path::new(MAP))?.derive_map(Path::new(MAP))
}

#[test]
fn the_example_derives_to_its_own_minimap() {
    let derived = derive(&TestDir::example()).unwrap();
    assert_eq!(derived.dungeon.floors[0].map.to_text(), TestDir::example().text_of(GROTTO));
    assert!(derived.remarks.is_empty());
}

#[test]
fn what_is_missing_is_remarked_on() {
    let derived = derive(&TestDir::example().without(SCRIPT)).unwrap();
    let agreement = Agreement::between(&derived.dungeon.floors[0].map, &TestDir::example().at(GROTTO).map());
    assert_eq!((agreement.rooms, agreement.sides, agreement.icons), ((12, 12), (48, 48), (4, 5)));
    assert!(derived.remarks[0].contains("scripts.zScript"));
    let padded = derive(&TestDir::example().replacing(MAP, "grotto_boss\n", "grotto_boss \n")).unwrap();
    assert!(padded.remarks[0].starts_with("the boss `grotto_boss ` at 2,0 of grotto.map has no icon"));
    let nameless = derive(&TestDir::example().replacing(MAP, "\ndungeon\n", "\nmusic\n")).unwrap();
    assert!(nameless.remarks[0].contains("no `dungeon` object"));
}

#[test]
fn floors_get_places_of_their_own() {
    let upstairs = TestDir::example().text_of(MAP).replace("grotto;;\n", "grotto;;1\n");
    let dir = TestDir::example().with("Data/Maps/upstairs.map", upstairs).without(GROTTO);
    let derived = GameData::require(&dir.files, Path::new("Data")).unwrap().derive("Grotto").unwrap();
    assert_eq!(derived.dungeon.floors.len(), 2);
    assert_eq!(dir.after(&derived.dungeon.to_files(Path::new("Data/Dungeon")).unwrap()).problems(), [""; 0]);
}

#[test]
fn maps_without_a_floor_to_give_are_refused() {
    let example = TestDir::example();
    assert!(refusal(derive(&example.replacing(MAP, "grotto;;\n", "grotto;False;\n"))).contains("is a side room"));
    assert!(
        refusal(derive(&example.with(MAP, "3\n0\n0\nx.png\n9\n2000000000\n9\n"))).contains("ends before its last row")
    );
    assert!(refusal(derive(&example.replacing(MAP, "3\n0\n0\n", "3\n-2147483648\n0\n"))).contains("over the limit"));
    let escaping = derive(&example.replacing(MAP, "grotto;;\n", "../grotto;;\n")).unwrap();
    assert!(refusal(escaping.dungeon.to_files(Path::new("out"))).contains("cannot be used in a file name"));
}
