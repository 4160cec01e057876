//! Adventures through the command line.

use std::{fs, path::Path};

use assert_cmd::cargo::cargo_bin_cmd;
use serde_json::Value;
use tempfile::TempDir;

/// Runs a command in a folder, and returns its exit status and what it printed.
fn run(folder: impl AsRef<Path>, arguments: &str, input: impl Into<Vec<u8>>) -> (i32, String) {
    let mut command = cargo_bin_cmd!("roomwright");
    let output = command.current_dir(folder).args(arguments.split(' ')).write_stdin(input).output().unwrap();
    (output.status.code().unwrap(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

fn with_example() -> TempDir {
    let folder = TempDir::new().unwrap();
    assert_eq!(run(&folder, "new adventure game", "").0, 0);
    folder
}

#[test]
fn the_solvers_commands_win_the_built_in_adventure() {
    let folder = TempDir::new().unwrap();
    run(&folder, "play --export-built-in post.adventure", "");
    let (status, json) = run(&folder, "solve post.adventure --json", "");
    let solution: Value = serde_json::from_str(&json).unwrap();
    assert_eq!((status, &solution["verdict"]), (0, &"winnable".into()));
    let commands: Vec<&str> = solution["commands"].as_array().unwrap().iter().filter_map(Value::as_str).collect();
    assert_eq!(run(&folder, "play --expect-win", commands.join("\n")).0, 0);
    assert_eq!(run(&folder, "play --expect-win", commands[..commands.len() - 1].join("\n")).0, 1);
    assert_eq!(run(&folder, "play", "").0, 0);
}

#[test]
fn a_walkthrough_works_as_windows_saves_it() {
    let folder = with_example();
    let text = format!(
        "\u{feff}{}",
        fs::read_to_string(folder.path().join("game/walkthrough.txt")).unwrap().replace('\n', "\r\n")
    );
    let utf16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(run(&folder, "play game --expect-win", utf16).0, 0);
    assert_eq!(run(&folder, "play game/game.json --expect-win", text).0, 0);
}

#[test]
fn saves_outlast_the_process_but_not_a_change_to_the_game() {
    let folder = with_example();
    run(&folder, "play game", "n\ntake apple\nsave\n");
    assert!(run(&folder, "play game", "restore\ni\n").1.contains("apple, 0.2 kg"));
    assert!(run(&folder, "play game", "save game/game.json\n").1.contains("is not a saved game"));
    assert_eq!(run(&folder, "set game --where name=apple weight=1", "").0, 0);
    let (status, text) = run(&folder, "play game --restore the-cottage.save", "");
    assert_eq!(status, 1);
    assert!(text.contains("inventories/garden.json has changed"), "{text}");
}

#[test]
fn wraps_records_and_stops_at_quit() {
    let folder = TempDir::new().unwrap();
    let (_, text) = run(&folder, "play --width 40 --seed 1 --transcript log.txt", "w\nquit\nyes\nscore\n");
    assert!(text.lines().all(|line| line.len() <= 40) && text.ends_with("Goodbye.\n"), "{text}");
    assert!(fs::read_to_string(folder.path().join("log.txt")).unwrap().contains("\n> w\n== Lost Property =="));
}

#[test]
fn the_exit_status_tells_errors_from_unreadable_files() {
    let folder = with_example();
    assert_eq!(run(&folder, "check game", "").0, 0);
    run(&folder, "set game --where type=door code=other", "");
    assert_eq!([run(&folder, "check game", "").0, run(&folder, "solve game", "").0], [1, 1]);
    fs::write(folder.path().join("game/presets.json"), "{").unwrap();
    assert_eq!([run(&folder, "check game", "").0, run(&folder, "play game", "").0], [2, 2]);
}
