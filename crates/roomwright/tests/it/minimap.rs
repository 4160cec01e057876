//! Minimaps, through the command line.

use crate::desk::Desk;

const FLOOR: &str = "Data/Dungeon/grotto_0.txt";

#[test]
fn a_lost_icon_is_found_from_any_folder_and_fixed() {
    let desk = Desk::after("new minimap Data");
    let sound = desk.read(FLOOR);
    desk.run(&format!("edit {FLOOR} remove-icon 3,2"), 0);
    for (folder, path) in [
        ("", "."),
        ("", "Data"),
        ("Data", "."),
        ("Data", "Dungeon"),
        ("Data/Dungeon", "."),
        ("Data/Dungeon", "grotto_0.txt --data .."),
    ] {
        let report = &desk.outputs_in(folder, &format!("check {path} --json"), "", 0)[0];
        let finding: serde_json::Value =
            serde_json::from_str(report.lines().find(|line| line.contains("warning")).unwrap()).unwrap();
        assert_eq!([&finding["code"], &finding["subject"], &finding["key"]], ["MissingIcon", "3,2", "grotto_key"]);
        assert_eq!(finding["line"], 13);
    }
    desk.run("check Data --fix", 0);
    assert_eq!(desk.read(FLOOR), sound);
}

#[test]
fn a_file_that_crashes_the_game_fails_until_it_is_fixed() {
    let desk = Desk::after("new minimap Data");
    desk.write("pasted.txt", desk.read(FLOOR).replace("\n\n", "\n"));
    assert!(desk.run("check pasted.txt", 1).contains("MissingSeparator"));
    desk.run("check pasted.txt --fix", 0);
    assert_eq!(desk.read("pasted.txt"), desk.read(FLOOR));
    desk.write("letter.txt", "Dear diary");
    desk.run("check letter.txt --kind minimap", 2);
}

#[test]
fn it_draws_in_the_terminal_and_to_files() {
    let desk = Desk::after("new minimap Data");
    assert!(desk.run("draw Data --labels", 0).contains("2,0: boss `grotto_boss`"));
    assert!(!desk.run("draw Data --has map --visited 2,3;2,2 --keys all", 0).contains('C'));
    desk.run("draw Data -o map.png --scale 0.25", 0);
    assert!(desk.bytes("map.png").starts_with(b"\x89PNG"));
    desk.run("draw Data -o pictures", 0);
    assert!(desk.read("pictures/grotto.svg").starts_with("<svg"));
}

#[test]
fn an_edit_is_previewed_copied_and_compared() {
    let desk = Desk::after("new minimap Data");
    let before = desk.read(FLOOR);
    assert!(desk.run(&format!("edit {FLOOR} open 2,1 east --dry-run"), 0).contains("\n+13,4,18,11,16,"));
    desk.run(&format!("edit {FLOOR} open 2,1 east -o opened.txt"), 0);
    assert_eq!(desk.read(FLOOR), before);
    assert_eq!(
        desk.run(&format!("diff {FLOOR} opened.txt"), 0),
        "~ 2,1\n    east: closed → open\n~ 3,1\n    west: closed → open\n"
    );
    desk.run(&format!("edit {FLOOR} shift -1 0"), 1);
    desk.run("export Data -o text", 0);
    desk.run("build text -o Again", 0);
    assert_eq!(desk.read("Again/Dungeon/grotto_0.txt"), before);
}

#[test]
fn derive_prints_writes_and_compares() {
    let desk = Desk::after("new minimap Data");
    assert_eq!(desk.run("derive Data/Maps/grotto.map", 0).trim_end(), desk.read(FLOOR));
    desk.outputs_in("Data/Maps", "derive grotto.map -o ../../first.txt", "", 0);
    assert_eq!(desk.read("first.txt"), desk.read(FLOOR));
    desk.run(&format!("edit {FLOOR} close 2,2 north"), 0);
    assert!(desk.outputs_in("Data", "derive . --compare", "", 0)[0].contains("all       12/12  46/48  10/12"));
    let edited = desk.read(FLOOR);
    desk.run("derive Data -o Data/Dungeon", 1);
    assert_eq!(desk.read(FLOOR), edited);
    desk.run("derive Data/Maps/absent.map", 2);
}
