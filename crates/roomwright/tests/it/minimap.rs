//! Minimaps, through the command line.

use crate::test_dir::TestDir;

const FLOOR: &str = "Data/Dungeon/grotto_0.txt";

#[test]
fn a_lost_icon_is_found_from_any_folder_and_fixed() {
    let dir = TestDir::after("new minimap Data");
    let sound = dir.read(FLOOR);
    dir.run(&format!("edit {FLOOR} remove-icon 3,2"), 0);
    for (folder, path) in [
        ("", "."),
        ("", "Data"),
        ("Data", "."),
        ("Data", "Dungeon"),
        ("Data/Dungeon", "."),
        ("Data/Dungeon", "grotto_0.txt --data .."),
    ] {
        let report = &dir.outputs_in(folder, &format!("check {path} --json"), "", 0)[0];
        let finding: serde_json::Value =
            serde_json::from_str(report.lines().find(|line| line.contains("warning")).unwrap()).unwrap();
        assert_eq!([&finding["code"], &finding["subject"], &finding["key"]], ["MissingIcon", "3,2", "grotto_key"]);
        assert_eq!(finding["line"], 13);
    }
    dir.run("check Data --fix", 0);
    assert_eq!(dir.read(FLOOR), sound);
}

#[test]
fn a_file_that_crashes_the_game_fails_until_it_is_fixed() {
    let dir = TestDir::after("new minimap Data");
    dir.write("pasted.txt", dir.read(FLOOR).replace("\n\n", "\n"));
    assert!(dir.run("check pasted.txt", 1).contains("MissingSeparator"));
    dir.run("check pasted.txt --fix", 0);
    assert_eq!(dir.read("pasted.txt"), dir.read(FLOOR));
    dir.write("letter.txt", "Dear diary");
    dir.run("check letter.txt --kind minimap", 2);
}

#[test]
fn it_draws_in_the_terminal_and_to_files() {
    let dir = TestDir::after("new minimap Data");
    assert!(dir.run("draw Data --labels", 0).contains("2,0: boss `grotto_boss`"));
    assert!(!dir.run("draw Data --has map --visited 2,3;2,2 --keys all", 0).contains('C'));
    dir.run("draw Data -o map.png --scale 0.25", 0);
    assert!(dir.bytes("map.png").starts_with(b"\x89PNG"));
    dir.run("draw Data -o pictures", 0);
    assert!(dir.read("pictures/grotto.svg").starts_with("<svg"));
}

#[test]
fn an_edit_is_previewed_copied_and_compared() {
    let dir = TestDir::after("new minimap Data");
    let before = dir.read(FLOOR);
    assert!(dir.run(&format!("edit {FLOOR} open 2,1 east --dry-run"), 0).contains("\n+13,4,18,11,16,"));
    dir.run(&format!("edit {FLOOR} open 2,1 east -o opened.txt"), 0);
    assert_eq!(dir.read(FLOOR), before);
    assert_eq!(
        dir.run(&format!("diff {FLOOR} opened.txt"), 0),
        "~ 2,1\n    east: closed → open\n~ 3,1\n    west: closed → open\n"
    );
    dir.run(&format!("edit {FLOOR} shift -1 0"), 1);
    dir.run("export Data -o text", 0);
    dir.run("build text -o Again", 0);
    assert_eq!(dir.read("Again/Dungeon/grotto_0.txt"), before);
}

#[test]
fn derive_prints_writes_and_compares() {
    let dir = TestDir::after("new minimap Data");
    assert_eq!(dir.run("derive Data/Maps/grotto.map", 0).trim_end(), dir.read(FLOOR));
    dir.outputs_in("Data/Maps", "derive grotto.map -o ../../first.txt", "", 0);
    assert_eq!(dir.read("first.txt"), dir.read(FLOOR));
    dir.run(&format!("edit {FLOOR} close 2,2 north"), 0);
    assert!(dir.outputs_in("Data", "derive . --compare", "", 0)[0].contains("all       12/12  46/48  10/12"));
    let edited = dir.read(FLOOR);
    dir.run("derive Data -o Data/Dungeon", 1);
    assert_eq!(dir.read(FLOOR), edited);
    dir.run("derive Data/Maps/absent.map", 2);
}
