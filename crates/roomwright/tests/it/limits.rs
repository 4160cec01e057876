//! Input past a stated limit is refused before it costs much. `prlimit` ends a process that goes on with it.

use std::{fs::File, process::Command};

use crate::test_dir::TestDir;

const CAPS: [&str; 2] = ["--data=268435456", "--cpu=2"];
const STAGE: &str = "format: roomwright-stage\nversion: 1\nsections:";

fn nested(open: &str, close: &str) -> String {
    open.repeat(100_000) + &close.repeat(100_000)
}

/// A few lines that stand for 10¹² values.
fn multiplying_aliases() -> String {
    (1..=12).fold("a0: &a0 x\n".into(), |text, level| {
        format!("{text}a{level}: &a{level} [{}]\n", format!("*a{}, ", level - 1).repeat(10))
    })
}

fn adventure(map: &str) -> String {
    format!("# roomwright adventure, version 1\n=== game.json\n{{}}\n=== maps/a.json\n{map}\n")
}

#[test]
#[ignore = "needs prlimit and a release build"]
fn input_past_a_limit_is_refused_under_a_cap_on_memory_and_time() {
    let dir = TestDir::after("new stage .");
    dir.run("new minimap Data", 0);
    File::create(dir.path("huge.rooms")).unwrap().set_len(1 << 30).unwrap();
    let far_room = r#"{"name": "A", "default-room": {"type": "room", "name": "a"},
        "places": [{"type": "room", "name": "b", "coords": "90000.5,90000.5,0.5"}]}"#;
    let deep_condition =
        format!("Meadow:\n- {{type: objnadd, room: 0, layer: 0, objn: A, onlyif: '{}'}}", nested("(", ")"));
    let archive =
        [&[0x55, 0xAA, 0x38, 0x2D, 0, 0, 0, 32][..], &[0; 24], &[1, 0, 0, 0, 0, 0, 0, 0, 0x7F, 0, 0, 0]].concat();
    // The command, what its first file is to hold, and a part of the refusal.
    let cases: [(&str, Vec<u8>, &str); 17] = [
        ("check huge.rooms", vec![], "256 MiB"),
        ("check a.json --kind pool", nested("[", "]").into(), "512"),
        ("check a.json --kind palaces", nested("{\"a\":", "}").into(), "512"),
        ("check a.json", format!("[{}]", r#"{"isDropZone":true},"#.repeat(60_001)).into(), "60000"),
        ("check a.rooms", format!("room \"a\"\n  requires {}", nested("(", ")")).into(), "64 KiB"),
        ("check a.rooms", format!("room \"a\"\n  requires {}", ["(JUMP or KEY)"; 40].join(" and ")).into(), "1024"),
        ("generate --settings a.toml", format!("style = {}", nested("[", "]")).into(), "recursion"),
        ("check a.adventure", adventure(&nested("[", "]")).into(), "512"),
        ("check a.adventure", adventure(far_room).into(), "1000000"),
        ("list a_0.txt", "0\n0\n1000000000\n1000000000\n7,".into(), "256"),
        ("derive Data/Maps/a.map", "3\n0\n0\na.png\n1000000000\n1000000000\n9\n,".into(), "ends before"),
        ("check a.arc.LZ", vec![0x11, 0, 0, 0, 0xFF, 0xFF, 0xFF, 0xFF, 0, 0x55], "256 MiB"),
        ("check a.arc", archive, "members"),
        ("check a.bzs", [&b"V001\x7f\xff\xff\xff\0\0\0\x0c"[..], &[0; 2 << 20]].concat(), "1 MiB"),
        ("check a.bzs.yaml", format!("{STAGE} {}", nested("[", "]")).into(), "limit"),
        ("patch Stage a.yaml --dry-run", multiplying_aliases().into(), "alias"),
        ("patch Stage a.yaml --conditions all --dry-run", deep_condition.into(), "64"),
    ];
    let mut failures = String::new();
    for (line, content, cause) in cases {
        if !content.is_empty() {
            dir.write(line.split(' ').find(|word| word.contains('.')).unwrap(), content);
        }
        let mut capped = Command::new("prlimit");
        capped.args(CAPS).arg(env!("CARGO_BIN_EXE_roomwright")).args(line.split(' ')).current_dir(dir.path(""));
        let output = capped.env("RAYON_NUM_THREADS", "2").output().unwrap();
        let said = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        if output.status.code() != Some(2) || !said.contains(cause) {
            failures += &format!("`{line}` ended with {}: {said}\n", output.status);
        }
    }
    assert!(failures.is_empty(), "{failures}");
}
