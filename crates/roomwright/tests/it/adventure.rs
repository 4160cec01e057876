//! Adventures through the command line.

use crate::test_dir::TestDir;

#[test]
fn the_solvers_commands_win_the_built_in_adventure() {
    let dir = TestDir::after("play --export-built-in post.adventure");
    let solution = &dir.rows("solve post.adventure", 0)[0];
    assert_eq!(solution["verdict"], "winnable");
    let commands: Vec<String> = serde_json::from_value(solution["commands"].clone()).unwrap();
    dir.outputs("play --expect-win", commands.join("\n"), 0);
    dir.outputs("play --expect-win", commands[..commands.len() - 1].join("\n"), 1);
    dir.run("play", 0);
}

#[test]
fn a_walkthrough_works_as_windows_saves_it() {
    let dir = TestDir::after("new adventure game");
    let text = format!("\u{feff}{}", dir.read("game/walkthrough.txt").replace('\n', "\r\n"));
    let utf16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    dir.outputs("play game --expect-win", utf16, 0);
    dir.outputs("play game/game.json --expect-win", text, 0);
}

#[test]
fn saves_outlast_the_process_but_not_a_change_to_the_game() {
    let dir = TestDir::after("new adventure game");
    let play = |commands: &str| dir.outputs("play game", commands, 0).concat();
    play("n\ntake apple\nsave\n");
    assert!(play("restore\ni\n").contains("apple, 0.2 kg"));
    assert!(play("save game/game.json\n").contains("is not a saved game"));
    dir.run("set game --where name=apple weight=1", 0);
    let message = dir.messages("play game --restore the-cottage.save", 1);
    assert!(message.contains("inventories/garden.json has changed"), "{message}");
}

#[test]
fn wraps_records_and_stops_at_quit() {
    let dir = TestDir::new();
    let text = dir.outputs("play --width 40 --seed 1 --transcript log.txt", "w\nquit\nyes\nscore\n", 0).concat();
    assert!(text.lines().all(|line| line.len() <= 40) && text.ends_with("Goodbye.\n"), "{text}");
    assert!(dir.read("log.txt").contains("\n> w\n== Lost Property =="));
}

#[test]
fn the_exit_status_tells_errors_from_unreadable_files() {
    let dir = TestDir::after("new adventure game");
    dir.run("check game", 0);
    dir.run("set game --where type=door code=other", 0);
    dir.run("check game", 1);
    dir.run("solve game", 1);
    dir.write("game/presets.json", "{");
    dir.run("check game", 2);
    dir.run("play game", 2);
}
