//! What every format's outputs have in common.

use std::{io, process::Command};

use roomwright::Document;

use crate::desk::Desk;

#[test]
fn an_output_replaces_an_earlier_one_and_never_a_file_of_the_games() {
    let desk = Desk::after("new pool .");
    for line in ["new adventure game", "new minimap Data", "new stage ."] {
        desk.run(line, 0);
    }
    for path in ["pool.json", "game/game.json", "Data/Dungeon/grotto_0.txt", "Stage/Meadow/Meadow_stg_l0.arc.LZ"] {
        let before = desk.bytes(path);
        assert!(desk.messages(&format!("export {path} -o {path}"), 1).contains("another kind of file"), "{path}");
        desk.run(&format!("convert game --to dot -o {path}"), 1);
        desk.run(&format!("play --export-built-in {path}"), 1);
        desk.run(&format!("set my-rooms.rooms --room 0 author=Kim -o {path}"), 1);
        assert_eq!(desk.bytes(path), before);
    }
}

#[test]
fn an_export_is_replaced_by_an_export_alone() {
    let desk = Desk::after("new pool .");
    desk.run("new minimap Data", 0);
    desk.run("build my-rooms.rooms -o pool.text.json", 0);
    desk.write("a.bzs.yaml", "format: roomwright-stage\nversion: 1\nsections:\n  LAY:\n");
    desk.run("build a.bzs.yaml -o a.bzs", 0);
    for path in ["pool.text.json", "Data/Dungeon/grotto_0.txt", "a.bzs"] {
        let text = format!("{path}.text");
        desk.write(&text, "");
        for _ in 0..2 {
            desk.run(&format!("export {path} -o {text}"), 0);
        }
        let before = desk.read(&text);
        assert!(desk.messages(&format!("build {text} -o {text}"), 1).contains("is the text of"));
        desk.run(&format!("diff {path} {path} -o {text}"), 1);
        assert_eq!(desk.read(&text), before);
    }
}

#[test]
fn a_folder_of_pictures_replaces_only_what_roomwright_drew() {
    let desk = Desk::after("new minimap Data");
    desk.run("draw Data -o pictures", 0);
    desk.run("draw Data --labels -o pictures", 0);
    let drawing = Document::open(desk.path("Data")).unwrap().draw().unwrap().to_folder(&desk.path("pictures"));
    for (path, _) in drawing.iter() {
        let drawn = desk.bytes(path);
        desk.write(path, "mine");
        assert!(drawing.commit().unwrap_err().to_string().contains("Roomwright did not write it"));
        assert_eq!(desk.read(path), "mine");
        desk.write(path, drawn);
    }
    assert_eq!(drawing.len(), 2);
}

#[test]
fn colours_are_left_out_on_request() {
    let desk = Desk::new();
    desk.write("a_0.txt", "0\n0\nx");
    let is_coloured = |variables: &[&str]| {
        let mut command = desk.command("check a_0.txt");
        command
            .env_remove("NO_COLOR")
            .envs(variables.iter().map(|name| (name, "1")))
            .output()
            .unwrap()
            .stdout
            .contains(&0x1b)
    };
    assert_eq!([&[][..], &["CLICOLOR_FORCE"], &["CLICOLOR_FORCE", "NO_COLOR"]].map(is_coloured), [false, true, false]);
}

#[test]
fn a_closed_pipe_ends_a_command_quietly() {
    let desk = Desk::after("new pool .");
    for line in [
        "list pool.json",
        "list pool.json --json",
        "list pool.json --csv",
        "generate --seed 1 --jsonl",
        "explain",
        "play",
        "completions bash",
        "--help",
    ] {
        let (reader, writer) = io::pipe().unwrap();
        drop(reader);
        let mut command = Command::new(env!("CARGO_BIN_EXE_roomwright"));
        let output = command.args(line.split(' ')).current_dir(desk.path("")).stdout(writer).output().unwrap();
        assert_eq!((output.status.code(), str::from_utf8(&output.stderr)), (Some(0), Ok("")), "{line}");
    }
}

#[test]
#[cfg(unix)]
fn a_pipe_is_not_taken_for_a_damaged_file() {
    let [_, messages] = Desk::new().outputs("list /dev/stdin", "[]", 2);
    assert!(messages.contains("save its content to a file"), "{messages}");
}

#[test]
fn nothing_is_called_nothing() {
    let desk = Desk::after("new minimap Data");
    assert_eq!(desk.run("list Data --where tile=99 --fields cell,key --csv", 0), "cell,key\n");
    desk.write("pool.json", "");
    assert!(desk.messages("list pool.json", 2).contains("the file is empty"));
}
