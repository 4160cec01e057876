//! Every verb that writes, with the disk filling up or the process killed at each step. `strace` injects the faults.

use std::{fs, process::Command};

use crate::{
    rom_image,
    test_dir::{TestDir, differing},
};

/// Run in order, so that each has its input, and each replaces what an earlier one wrote where it can.
const VERBS: &[&str] = &[
    "new pool zelda",
    "new adventure game",
    "new minimap Data",
    "new stage sky",
    "generate --seed 1 -o set",
    "rom set/palaces.json -o set.ips",
    "generate --seed 2 --lengths short -o set --force",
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
    "set zelda/pool.json --where pool_index=4 author=Lee -o theirs.json",
    "merge zelda/pool.json zelda/pool.json theirs.json",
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

/// Runs a verb, and returns all that it said.
fn run(dir: &TestDir, line: &str, fault: &str) -> String {
    let mut strace = Command::new("strace");
    strace.args(["-f", "-qq", "-o", "/dev/null", "-e", fault, env!("CARGO_BIN_EXE_roomwright")]).args(line.split(' '));
    let output = strace.current_dir(dir.path("")).stdin(fs::File::open(dir.path("typed")).unwrap()).output().unwrap();
    String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
}

#[test]
#[ignore = "needs strace"]
fn each_file_is_the_old_one_or_the_new_one() {
    let dir = TestDir::new();
    dir.write("edited.nes", rom_image::with_palaces());
    dir.write("loose_0.txt", "0\n0\n2\n1\n7, 4,\n\n0, 0,");
    dir.write("typed", "north\nsave progress\n");
    let (mut interrupted, mut partly_written) = (0, 0);
    for line in VERBS {
        let old = dir.snapshot();
        let said = run(&dir, line, "trace=none");
        let new = dir.snapshot();
        assert!(old != new, "`{line}` wrote nothing: {said}");
        dir.restore(&old);
        for fault in [
            "write:error=ENOSPC",
            "fsync:error=ENOSPC",
            "/rename:error=EIO",
            "write:signal=KILL",
            "/rename:signal=KILL",
        ] {
            for strike in 1..=STRIKES {
                let said = run(&dir, line, &format!("inject={fault}:when={strike}"));
                let (now, case) = (dir.snapshot(), format!("`{line}` with {fault} at call {strike}: {said}"));
                let was_killed = fault.contains("KILL");
                for path in differing(&now, &old) {
                    let is_temporary = path.file_name().unwrap().to_string_lossy().starts_with(".roomwright-");
                    assert!(
                        is_temporary && was_killed || now.get(path) == new.get(path),
                        "{path:?} is damaged by {case}"
                    );
                    if now != new && !was_killed {
                        let listed = said.split_once("already changed: ").map_or("", |(_, paths)| paths.trim());
                        assert!(
                            listed.split([',', ' ']).any(|one| path.starts_with(one) && !one.is_empty()),
                            "{path:?} is not named by {case}"
                        );
                        partly_written += 1;
                    }
                }
                dir.restore(&old);
                if now == new {
                    break;
                }
                interrupted += 1;
            }
        }
        dir.restore(&new);
    }
    assert!(interrupted > 3 * VERBS.len() && partly_written > 0, "{interrupted} and {partly_written}");
}
