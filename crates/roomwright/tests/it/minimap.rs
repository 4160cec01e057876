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

#[test]
fn derive_starts_a_mod_and_edits_go_there() {
    let dir = TestDir::after("new minimap Game/Data");
    let (base, own) = ("Game/Data/Dungeon/grotto_0.txt", "Game/Mods/Dungeon/grotto_0.txt");
    let original = dir.read(base);
    dir.run("derive Game -o Game/Mods", 0);
    assert_eq!(dir.read(own).trim_end(), original.trim_end());
    dir.outputs_in("Game", "set . --where cell=0,1 key=first", "", 0);
    dir.run("set Game --where cell=3,2 key=second -o Game/Mods", 0);
    assert!(dir.read(own).contains("1.first") && dir.read(own).contains("1.second"));
    assert_eq!((dir.read(base), dir.snapshot().len()), (original, 4));
    dir.outputs_in("Game/Mods/Dungeon", "check . --fix", "", 0);
    assert_eq!(dir.rows("diff Game/Data Game", 0).len(), 0);
}

#[test]
fn chests_are_converted_as_treasure() {
    let dir = TestDir::after("new minimap Data");
    dir.run("convert Data --to tiled -o grotto.tmx", 0);
    dir.run("convert Data --to dot -o grotto.dot", 0);
    assert_eq!(dir.read("grotto.tmx").matches("\"treasure\"").count(), 4);
    assert_eq!(dir.read("grotto.dot").matches("gold").count(), 4);
}

#[test]
fn a_forced_output_leaves_the_minimaps_of_other_folders() {
    for line in [
        "export Data -o Work",
        "export Data/Dungeon -o Work/Data",
        "export Data/Dungeon/grotto_0.txt -o Work/Data/Dungeon/",
        "export Work/Mods -o Work/Data",
        "set Data offset_x=10 -o Work",
        "build Text -o Work",
        "build Text -o Work/Mods",
        "build Text/Dungeon/grotto_0.minimap -o Work/Data",
        "new minimap Work",
        "derive Data -o Work/Data",
    ] {
        let dir = TestDir::after("new minimap Data");
        dir.run("export Data -o Text", 0);
        let others = ["Work/loose_0.txt", "Work/Data/Dungeon/cave_0.txt", "Work/Mods/Dungeon/well_0.txt"];
        for other in others {
            std::fs::create_dir_all(dir.path(other).parent().unwrap()).unwrap();
            dir.write(other, dir.read(FLOOR));
        }
        dir.run(&format!("{line} --force"), 0);
        assert!(others.iter().all(|other| dir.read(other) == dir.read(FLOOR)), "{line}");
    }
}

#[test]
fn a_built_folder_goes_where_the_game_loads_it_and_is_not_mixed_with_another() {
    for (source, out) in [("Data", "Other"), ("Data/Dungeon", "Other"), ("Data", "Other/Dungeon")] {
        let dir = TestDir::after("new minimap Data");
        dir.run("new minimap Other", 0);
        std::fs::rename(dir.path("Other/Dungeon/grotto_0.txt"), dir.path("Other/Dungeon/cave_0.txt")).unwrap();
        dir.run(&format!("export {source} -o Text"), 0);
        assert!(dir.messages(&format!("build Text -o {out}"), 1).contains("cave_0.txt"));
        dir.run(&format!("build Text -o {out} --force"), 0);
        assert_eq!(dir.rows("diff Data Other", 0).len(), 0);
    }
}
