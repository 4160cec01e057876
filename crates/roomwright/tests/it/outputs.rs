//! What every command prints.

use std::{io, process::Command};

use crate::test_dir::TestDir;

#[test]
fn colours_are_left_out_on_request() {
    let dir = TestDir::new();
    dir.write("a_0.txt", "0\n0\nx");
    let is_coloured = |variables: &[&str]| {
        let mut command = dir.command("check a_0.txt");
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
    let dir = TestDir::after("new pool .");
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
        let output = command.args(line.split(' ')).current_dir(dir.path("")).stdout(writer).output().unwrap();
        assert_eq!((output.status.code(), str::from_utf8(&output.stderr)), (Some(0), Ok("")), "{line}");
    }
}

#[test]
#[cfg(unix)]
fn a_pipe_is_not_taken_for_a_damaged_file() {
    let [_, messages] = TestDir::new().outputs("list /dev/stdin", "[]", 2);
    assert!(messages.contains("save its content to a file"), "{messages}");
}

#[test]
fn an_empty_result_and_an_empty_file_are_reported_as_such() {
    let dir = TestDir::after("new minimap Data");
    assert_eq!(dir.run("list Data --where tile=99 --fields cell,key --csv", 0), "cell,key\n");
    dir.write("pool.json", "");
    assert!(dir.messages("list pool.json", 2).contains("the file is empty"));
}
