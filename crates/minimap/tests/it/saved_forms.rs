//! Files and words as people name, save and type them.

use std::path::Path;

use roomwright_core::Verbs;
use roomwright_minimap::{GameData, MinimapFormat};

use crate::support::*;

fn utf16(text: &str) -> Vec<u8> {
    format!("\u{feff}{}", text.replace('\n', "\r\n")).encode_utf16().flat_map(u16::to_le_bytes).collect()
}

#[test]
fn a_data_folder_saved_from_notepad_is_checked_and_fixed_in_its_own_encoding() {
    let clean = TestDir::example();
    let faulty = clean.replacing(GROTTO, "1.grotto_key", "0");
    let saved =
        [GROTTO, MAP, SCRIPT].iter().fold(faulty.clone(), |dir, path| dir.with(path, utf16(&faulty.text_of(path))));
    assert_eq!(saved.problems(), ["warning MissingIcon 3,2"]);
    assert_eq!(saved.fixed().files.read(Path::new(GROTTO)).unwrap(), utf16(&clean.text_of(GROTTO)));
}

#[test]
fn names_of_files_count_in_any_letter_case() {
    let dir = TestDir::example();
    let data = GameData::require(&dir.files, Path::new("Data")).unwrap();
    assert_eq!(data.derive_map(Path::new("Data/Maps/GROTTO.MAP")).unwrap().dungeon.floors[0].map.rooms().count(), 12);

    let shouting = dir.without(GROTTO).with("Data/Dungeon/GROTTO_0.TXT", dir.text_of(GROTTO));
    let beside = shouting.after(&MinimapFormat::export(&dir.input(), Path::new("Data")).unwrap());
    assert_eq!(beside.problems(), [""; 0]);
    let varied = dir.with("Data/Dungeon/Grotto_0_ALT.txt", SMALL);
    assert!(refusal(varied.at(GROTTO).try_edit("add-variant")).contains("Grotto_0_ALT.txt exists already"));

    let accented = TestDir::file(SMALL).with("floors/Église_0.txt", SMALL).with("floors/église_1.txt", SMALL);
    assert_eq!(accented.at("floors").problems(), ["warning FloorsOverlap église_1"]);
}

#[test]
fn words_of_edits_count_in_any_letter_case() {
    let dir = TestDir::file(SMALL);
    assert_eq!(dir.edit("open 1,1 One-Way West").text(), SMALL.replace("18", "17"));
    assert_eq!(dir.set("icon=Boss", "icon=None").unwrap().text(), SMALL.replace("3.boss", "0"));
}
