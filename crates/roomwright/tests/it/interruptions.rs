//! Every verb that writes, with the disk filling up or the process killed at each step. `strace` injects the faults.

use std::{collections::BTreeMap, fs, path::PathBuf, process::Command};

use roomwright::{
    Files,
    zelda2::rom::{Rom, patch_for},
};
use walkdir::WalkDir;

use crate::desk::Desk;

/// Run in order, so that each has its input, and each replaces what an earlier one wrote where it can.
const VERBS: &[&str] = &[
    "new pool zelda",
    "new adventure game",
    "new minimap Data",
    "new stage sky",
    "generate --seed 1 --fit-rom -o set",
    "rom set/palaces.json -o set.ips",
    "generate --seed 2 --lengths short -o set",
    "generate --seed 1 --count 2 --lengths short --threads 1 -o sets",
    "stats --count 10 -o stats.html",
    "import edited.nes -o zelda/pool.json",
    "set zelda/pool.json --where pool_index=3 author=Kim",
    "set sky/Stage --where name=TBox posy=7",
    "set Data --table floors offset_x=20 -o Copy",
    "set Data --where key=grotto_map key=Grotto_Map",
    "check Data --fix",
    "edit game add-map Cellar",
    "edit Data/Dungeon/grotto_0.txt add-floor 2 2",
    "edit Data/Dungeon/grotto_1.txt remove-floor",
    "fmt loose_0.txt",
    "export game -o game.adventure",
    "build game.adventure -o copy",
    "export sky/Stage -o text",
    "draw Data -o pictures",
    "draw Data --labels -o pictures",
    "diff Data Copy -o changes.svg",
    "convert set --palace 1 --to adventure -o palace",
    "derive Data -o derived",
    "patch sky/Stage sky/patches.yaml --conditions all -o sky/Stage",
    "play game --seed 1",
    "play --export-built-in built-in.adventure",
    "man pages",
];
/// The faults strike the first few calls, which is past the first file of a change to several.
const STRIKES: usize = 4;

type Snapshot = BTreeMap<PathBuf, Vec<u8>>;

fn snapshot(desk: &Desk) -> Snapshot {
    let files = WalkDir::new(desk.path("")).into_iter().map(Result::unwrap).filter(|entry| entry.file_type().is_file());
    files
        .map(|file| (file.path().strip_prefix(desk.path("")).unwrap().into(), fs::read(file.path()).unwrap()))
        .collect()
}

fn differing<'a>(one: &'a Snapshot, other: &'a Snapshot) -> impl Iterator<Item = &'a PathBuf> {
    let only_in_other = other.keys().filter(|path| !one.contains_key(*path));
    one.keys().filter(|path| one.get(*path) != other.get(*path)).chain(only_in_other)
}

fn restore(desk: &Desk, now: &Snapshot, wanted: &Snapshot) {
    for path in differing(now, wanted) {
        wanted.get(path).map_or_else(|| fs::remove_file(desk.path(path)).unwrap(), |bytes| desk.write(path, bytes));
    }
}

/// Runs a verb, and returns all that it said.
fn run(desk: &Desk, line: &str, fault: &str) -> String {
    let mut strace = Command::new("strace");
    strace.args(["-f", "-qq", "-o", "/dev/null", "-e", fault, env!("CARGO_BIN_EXE_roomwright")]).args(line.split(' '));
    let output = strace.current_dir(desk.path("")).stdin(fs::File::open(desk.path("typed")).unwrap()).output().unwrap();
    String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
}

#[test]
#[ignore = "needs strace"]
fn each_file_is_the_old_one_or_the_new_one() {
    let desk = Desk::after("generate --seed 1 --fit-rom -o .");
    let set = roomwright::zelda2::palace::PalaceSet::open(roomwright::core::Input::new(
        &Files::disk(),
        &desk.path("palaces.json"),
    ));
    let blank = Rom::open(&Files::disk().with("blank", vec![0; 0x40010]), "blank".as_ref()).unwrap();
    desk.write("edited.nes", blank.patched(&patch_for(&set.unwrap()).unwrap()));
    desk.write("loose_0.txt", "0\n0\n2\n1\n7, 4,\n\n0, 0,");
    desk.write("typed", "north\nsave progress\n");
    let (mut interrupted, mut partly_written) = (0, 0);
    for line in VERBS {
        let old = snapshot(&desk);
        let said = run(&desk, line, "trace=none");
        let new = snapshot(&desk);
        assert!(old != new, "`{line}` wrote nothing: {said}");
        restore(&desk, &new, &old);
        for fault in [
            "write:error=ENOSPC",
            "fsync:error=ENOSPC",
            "/rename:error=EIO",
            "write:signal=KILL",
            "/rename:signal=KILL",
        ] {
            for strike in 1..=STRIKES {
                let said = run(&desk, line, &format!("inject={fault}:when={strike}"));
                let (now, case) = (snapshot(&desk), format!("`{line}` with {fault} at call {strike}: {said}"));
                let was_killed = fault.contains("KILL");
                for path in differing(&now, &old) {
                    let is_scrap = path.file_name().unwrap().to_string_lossy().starts_with(".roomwright-");
                    assert!(is_scrap && was_killed || now.get(path) == new.get(path), "{path:?} is damaged by {case}");
                    if now != new && !was_killed {
                        let listed = said.split_once("already changed: ").map_or("", |(_, paths)| paths.trim());
                        assert!(
                            listed.split(", ").any(|one| path.starts_with(one) && !one.is_empty()),
                            "{path:?} is not named by {case}"
                        );
                        partly_written += 1;
                    }
                }
                restore(&desk, &now, &old);
                if now == new {
                    break;
                }
                interrupted += 1;
            }
        }
        restore(&desk, &old, &new);
    }
    assert!(interrupted > 3 * VERBS.len() && partly_written > 0, "{interrupted} and {partly_written}");
}
