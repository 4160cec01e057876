//! The game's own files.

use std::path::Path;

use roomwright_core::{Files, Severity, Source, Verbs, testing};
use roomwright_minimap::{Agreement, DungeonObjectKind, GameData, MinimapFile, MinimapFormat, read_dungeons};

use crate::support::*;

/// The corpus in memory, under `Data`.
pub fn game() -> TestDir {
    let (root, disk) = (testing::corpus_path("minimap/data"), Files::disk());
    let copy = |files: Files, path: &std::path::PathBuf| {
        files.with(Path::new("Data").join(path.strip_prefix(&root).unwrap()), disk.read(path).unwrap())
    };
    TestDir::on(disk.walk(&root).unwrap().iter().fold(Files::disk(), copy), "Data")
}

fn fix_once(dir: &TestDir) -> TestDir {
    dir.after(&roomwright_core::report::apply_fixes(&dir.findings()).0)
}

#[test]
#[ignore = "needs ROOMWRIGHT_CORPUS"]
fn every_file_comes_back_byte_for_byte() {
    let dir = game();
    let paths = dir.files.list(Path::new("Data/Dungeon")).unwrap();
    assert_eq!(paths.len(), 11);
    for path in paths {
        let file = MinimapFile::read(&dir.files, &path).unwrap();
        assert_eq!(file.rewritten(file.map()), dir.files.read(&path).unwrap());
        let built = MinimapFile::build(&Source::new("", file.export()), &path).unwrap();
        assert_eq!(built.source().text(), file.source().text());
    }
}

#[test]
#[ignore = "needs ROOMWRIGHT_CORPUS"]
fn the_wikis_example_is_fixed_to_the_first_dungeon() {
    let dir = game().at("Data/wiki-example.txt");
    assert_eq!(dir.problems(), ["error MissingSeparator"; 2]);
    assert_eq!(dir.fixed().text().trim_end(), dir.text_of("Data/Dungeon/one_0.txt"));
}

#[test]
#[ignore = "needs ROOMWRIGHT_CORPUS"]
fn the_six_faults_are_found_and_fixed() {
    let dir = game();
    let findings = dir.findings();
    let problems = findings.iter().filter(|finding| finding.severity != Severity::Note);
    let problems: Vec<String> = problems
        .map(|problem| {
            format!("{} {} {}", problem.file.file_stem().unwrap().display(), problem.code(), problem.subject)
        })
        .collect();
    let expected = [
        "eight_0 MalformedIcon 2,6",
        "five_0 MissingIcon 2,6",
        "six_0 MissingIcon 0,3",
        "six_0 MisplacedIcon 7,5",
        "three_0 MissingIcon 0,3",
        "two_0 MissingIcon 1,1",
    ];
    assert_eq!(problems, expected);
    let count = |code: &str| dir.notes().iter().filter(|note| note.contains(code)).count();
    assert_eq!((count("OneWayOpening"), count("MissingIcon")), (31, 7));
    let fixed = fix_once(&dir);
    assert_eq!(fixed.problems(), [""; 0]);
    let eight = "Data/Dungeon/eight_0.txt";
    assert_eq!(fixed.text_of(eight), dir.text_of(eight).replace("0,0,d8_ruby50_0,", "0,1.d8_ruby50_0,0,"));
}

#[test]
#[ignore = "needs ROOMWRIGHT_CORPUS"]
fn the_six_faults_are_fixed_in_a_mod_of_five_files() {
    let dir = game().with("Mods/readme.txt", "My mod");
    let (fixed, in_place) = (fix_once(&dir.at("Mods")), fix_once(&dir));
    assert_eq!(fixed.problems(), CLEAN);
    assert_eq!(fixed.at("Data").problems().len(), 6);
    let copies = fixed.files.list(Path::new("Mods/Dungeon")).unwrap();
    assert_eq!(copies.len(), 5);
    for copy in copies.iter().map(|path| path.to_str().unwrap()) {
        assert_eq!(fixed.text_of(copy), in_place.text_of(&copy.replacen("Mods", "Data", 1)));
    }
}

#[test]
#[ignore = "needs ROOMWRIGHT_CORPUS"]
fn every_map_is_drawn_with_its_chests_and_findings() {
    let dir = game().flag("maps", "true");
    assert_eq!(MinimapFormat::draw(&dir.input()).unwrap().pictures.len(), 12);
    let six = MinimapFormat::draw_text(&dir.at("Data/Maps/dungeon6.map").input()).unwrap();
    assert_eq!(six.matches(": chest ").count(), 11);
    assert!(six.contains("6,5: chest d6_potion") && six.contains("MisplacedIcon"));
}

#[test]
#[ignore = "needs ROOMWRIGHT_CORPUS"]
fn every_chest_and_boss_is_followed() {
    let data = GameData::require(&game().files, Path::new("Data")).unwrap();
    let count =
        |dungeon: &str, kind| data.things().filter(|object| object.dungeon == dungeon && object.kind == kind).count();
    let dungeons = ["one", "two", "three", "four", "five", "six", "eight", "dColor"];
    assert_eq!(dungeons.map(|dungeon| count(dungeon, DungeonObjectKind::Chest)), [9, 10, 10, 12, 10, 11, 13, 5]);
    assert_eq!(dungeons.map(|dungeon| count(dungeon, DungeonObjectKind::Boss)), [1; 8]);
}

#[test]
#[ignore = "needs ROOMWRIGHT_CORPUS"]
fn no_absent_map_or_script_makes_a_fault() {
    let sound = fix_once(&game());
    for path in
        sound.files.list(Path::new("Data/Maps")).unwrap().iter().map(|path| path.to_str().unwrap()).chain([SCRIPT])
    {
        assert_eq!(sound.without(path).problems(), [""; 0], "{path}");
    }
}

#[test]
#[ignore = "needs ROOMWRIGHT_CORPUS"]
fn derived_floors_are_sound_and_as_close_as_the_manual_says() {
    let dir = game();
    let derived = GameData::require(&dir.files, Path::new("Data")).unwrap().derive_all().unwrap();
    let real = read_dungeons(&dir.files, Path::new("Data")).unwrap();
    let pairs = derived.iter().flat_map(|one| one.dungeon.maps()).zip(real.iter().flat_map(|dungeon| dungeon.maps()));
    let all: Agreement = pairs.map(|((_, derived), (_, real))| Agreement::between(derived, real)).sum();
    let expected = Agreement {
        rooms: (247, 250),
        sides: (945, 988),
        tiles: (210, 247),
        entrances: (8, 8),
        icons: (75, 89),
        overrides: (6, 13),
    };
    assert_eq!(all, expected);
    let written =
        derived.iter().fold(dir, |dir, one| dir.after(&one.dungeon.to_files(Path::new("Data/Dungeon")).unwrap()));
    assert_eq!(written.problems(), [""; 0]);
}
