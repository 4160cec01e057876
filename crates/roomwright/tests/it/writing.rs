//! No command loses a person's work.

use std::{fs, path::PathBuf, process::Command};

use rand::{RngExt, SeedableRng, seq::IndexedRandom};
use rand_pcg::Pcg32;
use roomwright::{Document, Error, Filter, core::Refusal};

use crate::{
    rom_image,
    test_dir::{TestDir, differing},
};

/// Commands that write new files.
const OUTPUTS: &[&str] = &[
    "generate --seed 2 --lengths short -o out",
    "stats --count 5 -o out.html",
    "rom set/palaces.json -o out.ips",
    "draw Data -o out",
    "draw Data -o out.png",
    "diff Data Changed -o out.svg",
    "diff Stage Moved -o out.yaml",
    "set pool.json --where pool_index=3 author=Kim -o out.json",
    "set game title=X -o out",
    "set Stage --where name=TBox posy=7 -o out",
    "edit Data --where name=grotto_0 add-room 4,2 -o out",
    "fmt game -o out",
    "merge pool.json pool.json pool.json -o out.json",
    "export pool.json -o out.txt",
    "export game -o out.adventure",
    "export Data -o out",
    "export Stage -o out",
    "build my-rooms.rooms -o out.json",
    "build game.adventure -o out",
    "convert game --to dot -o out.dot",
    "convert game --to tiled -o out.tmx",
    "convert Data --to adventure -o out",
    "convert set --palace 1 --to minimap -o out",
    "convert set --to randomizer -o out.json",
    "new minimap out",
    "derive Data -o out",
    "patch Stage patches.yaml --conditions all -o out",
    "play --export-built-in out.adventure",
    "man out",
];
/// Commands that change their input.
const EDITS: &[&str] = &[
    "set pool.json --where pool_index=3 author=Kim",
    "set game title=X",
    "set Stage --where name=TBox posy=7",
    "edit Data/Dungeon/grotto_0.txt add-room 4,2",
    "fmt loose_0.txt",
    "check Changed --fix",
    "merge pool.json pool.json theirs.json",
    "import edited.nes -o pool.json",
];
/// Commands that write nothing. The studio's saves have tests of their own.
const READERS: &[&str] = &["explain", "solve", "list", "flags", "completions", "studio"];

fn examples() -> TestDir {
    let dir = TestDir::after("new pool .");
    for line in [
        "new adventure game",
        "new minimap Data",
        "new stage .",
        "generate --seed 1 -o set",
        "export game -o game.adventure",
        "set Data --where key=grotto_map key=Grotto_Map -o Changed",
        "set Stage --where name=TBox posx=7 -o Moved",
        "set pool.json --where pool_index=4 author=Lee -o theirs.json",
    ] {
        dir.run(line, 0);
    }
    dir.write("loose_0.txt", "0\n0\n2\n1\n7, 4,\n\n0, 0,");
    dir.write("edited.nes", rom_image::with_palaces());
    dir
}

/// Runs a command, and returns the files that it wrote.
fn written_by(dir: &TestDir, line: &str) -> Vec<PathBuf> {
    let before = dir.snapshot();
    dir.run(line, 0);
    let written: Vec<PathBuf> = differing(&dir.snapshot(), &before).cloned().collect();
    assert!(!written.is_empty(), "`{line}` wrote nothing");
    written
}

#[test]
fn every_command_is_known_as_a_reader_or_a_writer() {
    let known = || OUTPUTS.iter().chain(EDITS).chain(READERS).filter_map(|line| line.split(' ').next());
    let verbs = TestDir::new().verbs();
    assert_eq!(verbs.iter().find(|verb| !known().any(|known| known == *verb)), None);
}

#[test]
fn no_output_replaces_a_persons_file_until_it_is_forced() {
    let (dir, mut rng) = (examples(), Pcg32::seed_from_u64(14));
    let start = dir.snapshot();
    for line in OUTPUTS {
        let outputs = written_by(&dir, line);
        let first_run = dir.snapshot();
        dir.run(line, 0);
        assert!(dir.snapshot() == first_run, "a second `{line}` wrote other bytes");
        // A person's own text, and an output that they have changed. `build` would keep such a change.
        for is_changed_output in [false, !line.starts_with("build")] {
            let victim = outputs.choose(&mut rng).unwrap();
            let mut content = if is_changed_output { first_run[victim].clone() } else { b"My notes".into() };
            content.insert(rng.random_range(0..=content.len()), b'!');
            dir.restore(&start);
            dir.write(victim, &content);
            let before = dir.snapshot();
            let messages = dir.messages(line, 1);
            assert!(
                messages.contains(&*victim.to_string_lossy()) && messages.contains("--force"),
                "{line}: {messages}"
            );
            assert!(dir.snapshot() == before, "`{line}` was refused, and still wrote something");
            dir.run(&format!("{line} --force"), 0);
            assert!(dir.snapshot() == first_run, "`{line} --force` wrote other bytes");
        }
        dir.restore(&start);
        let _ = fs::remove_dir_all(dir.path("out"));
    }
}

#[test]
fn an_output_replaces_an_earlier_one_that_nobody_changed() {
    let dir = examples();
    let lines = [
        "draw Data -o pictures",
        "draw Data -o map.png",
        "export Data/Dungeon/grotto_0.txt -o floor.minimap",
        "export pool.json -o pool.rooms",
        "export game -o game.adventure",
        "export Stage -o text",
        "convert game --to dot -o game.dot",
    ];
    lines.iter().for_each(|line| drop(dir.run(line, 0)));
    EDITS[..4].iter().for_each(|line| drop(dir.run(line, 0)));
    lines.iter().for_each(|line| drop(written_by(&dir, line)));
}

#[test]
fn a_folder_is_never_half_one_document_and_half_another() {
    let dir = examples();
    dir.run("set game title=Other -o other", 0);
    dir.run("edit other add-map Attic", 0);
    dir.write("other/README.md", "My notes");
    let before = dir.snapshot();
    assert!(dir.messages("set game title=Other -o other", 1).contains("attic.json"));
    assert!(dir.snapshot() == before);
    dir.run("set game title=Other -o other --force", 0);
    assert!(!dir.path("other/maps/attic.json").exists() && dir.path("other/README.md").exists());
    assert_eq!(dir.rows("diff game other", 0).len(), 1);
}

#[test]
fn a_copy_of_stages_is_not_mixed_with_other_stages() {
    let dir = examples();
    fs::create_dir(dir.path("Moved/Cave")).unwrap();
    dir.write("Moved/Cave/Cave_stg_l0.arc.LZ", dir.bytes("Stage/Grotto/Grotto_stg_l0.arc.LZ"));
    assert!(dir.messages("set Stage --where name=TBox posx=7 -o Moved", 1).contains("Cave_stg_l0"));
}

#[test]
fn an_output_beside_its_source_removes_nothing() {
    let dir = examples();
    let before = dir.snapshot();
    for line in [
        "export Stage -o Stage --force",
        "export Data -o Data --force",
        "export Stage -o . --force",
        "new stage . --force",
    ] {
        dir.run(line, 0);
        assert!(before.keys().all(|file| dir.path(file).exists()));
    }
}

#[test]
fn another_palace_set_is_not_replaced() {
    let dir = TestDir::after("generate --seed 1 --lengths short --out finals");
    let before = dir.snapshot();
    assert!(dir.messages("generate --seed 2 --lengths short --out finals", 1).contains("palaces.json"));
    assert!(dir.snapshot() == before);
}

#[test]
fn no_edit_changes_a_read_only_file() {
    let dir = examples();
    let start = dir.snapshot();
    for line in EDITS {
        let file = dir.path(&written_by(&dir, line)[0]);
        dir.restore(&start);
        let writable = fs::metadata(&file).unwrap().permissions();
        let mut read_only = writable.clone();
        read_only.set_readonly(true);
        fs::set_permissions(&file, read_only).unwrap();
        assert!(dir.messages(line, 1).contains("read-only"), "{line}");
        assert!(dir.snapshot() == start, "{line}");
        fs::set_permissions(&file, writable).unwrap();
    }
}

#[test]
#[cfg(unix)]
fn an_edit_keeps_the_owner_and_the_permissions() {
    use std::os::unix::fs::{MetadataExt, PermissionsExt, chown};
    let dir = TestDir::after("new pool .");
    let file = dir.path("pool.json");
    fs::set_permissions(&file, fs::Permissions::from_mode(0o640)).unwrap();
    // Only root may give a file away. Anybody else tests with their own ids.
    let _ = chown(&file, Some(1234), Some(5678));
    let ownership = || fs::metadata(&file).map(|about| (about.uid(), about.gid(), about.mode())).unwrap();
    let before = ownership();
    written_by(&dir, "set pool.json --where pool_index=3 author=Kim");
    assert_eq!(ownership(), before);
}

#[test]
fn edits_at_the_same_time_are_all_kept() {
    let dir = TestDir::after("new pool .");
    let start = |index: usize| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_roomwright"));
        command.args(["set", "pool.json", "--where", &format!("pool_index={index}"), "author=Kim"]);
        command.current_dir(dir.path("")).stderr(std::process::Stdio::null()).spawn().unwrap()
    };
    let running: Vec<_> = (0..6).map(start).collect();
    running.into_iter().for_each(|mut child| assert!(child.wait().unwrap().success()));
    assert_eq!(dir.rows("list pool.json --where author=Kim", 0).len(), 6);
}

#[test]
fn the_library_refuses_an_edit_of_content_that_has_changed() {
    let dir = examples();
    for (path, condition, field) in [
        ("pool.json", "pool_index=3", "author"),
        ("game", "name=apple", "look"),
        ("Data", "key=grotto_map", "key"),
        ("Stage", "name=TBox", "posy"),
    ] {
        let document = Document::open(dir.path(path)).unwrap();
        let set =
            |value| document.set(&Filter::parse([condition]).unwrap(), &[format!("{field}={value}").parse().unwrap()]);
        let (first, second) = (set(1).unwrap(), set(2).unwrap());
        first.commit().unwrap();
        let saved = dir.snapshot();
        assert!(matches!(second.commit(), Err(Error::Refused(Refusal::ChangedSinceRead { .. }))), "{path}");
        assert!(dir.snapshot() == saved);
    }
}

#[test]
fn build_keeps_a_change_that_was_made_after_the_export() {
    let dir = examples();
    for (path, export, selection, assignment) in [
        ("pool.json", "pool.rooms", "--where pool_index=3", "requires=JUMP"),
        ("game", "new.adventure", "--where name=apple", "look=Bruised."),
        ("Data/Dungeon/grotto_0.txt", "floor.minimap", "--where cell=1,2", "icon=chest key=mine"),
        ("Stage", "text", "--where name=TBox", "posy=7"),
    ] {
        dir.run(&format!("export {path} -o {export}"), 0);
        let edited = written_by(&dir, &format!("set {path} {selection} {assignment}"));
        let contents = || edited.iter().map(|file| dir.bytes(file)).collect::<Vec<_>>();
        let before = contents();
        dir.run(&format!("build {export} -o {path}"), 0);
        assert!(contents() == before, "{path}");
    }
}
