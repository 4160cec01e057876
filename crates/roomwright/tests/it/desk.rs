//! An empty folder to run the command in.

use std::{
    fs,
    path::{Path, PathBuf},
};

use assert_cmd::cargo::cargo_bin_cmd;
use tempfile::TempDir;

pub struct Desk(TempDir);

impl Desk {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    /// A desk on which a first command has been run, such as `new pool .`.
    #[track_caller]
    pub fn after(line: &str) -> Self {
        let desk = Self::new();
        desk.run(line, 0);
        desk
    }

    /// Spaces part the arguments, and ␣ is a space inside one.
    pub fn command(&self, line: &str) -> assert_cmd::Command {
        let mut command = cargo_bin_cmd!("roomwright");
        command.current_dir(self.path("")).args(line.split(' ').map(|word| word.replace('␣', " ")));
        command
    }

    /// Standard output and standard error of a command that must end with this status.
    #[track_caller]
    pub fn outputs(&self, line: &str, input: impl Into<Vec<u8>>, status: i32) -> [String; 2] {
        self.outputs_in("", line, input, status)
    }

    /// The same, run in a folder on the desk.
    #[track_caller]
    pub fn outputs_in(&self, folder: &str, line: &str, input: impl Into<Vec<u8>>, status: i32) -> [String; 2] {
        let output = self.command(line).current_dir(self.path(folder)).write_stdin(input).output().unwrap();
        let [data, messages] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert_eq!(output.status.code(), Some(status), "{line}: {data}{messages}");
        [data, messages]
    }

    /// Standard output alone.
    #[track_caller]
    pub fn run(&self, line: &str, status: i32) -> String {
        let [data, _] = self.outputs(line, "", status);
        data
    }

    /// Standard error alone.
    #[track_caller]
    pub fn messages(&self, line: &str, status: i32) -> String {
        let [_, messages] = self.outputs(line, "", status);
        messages
    }

    /// What a command prints with `--json`.
    #[track_caller]
    pub fn rows(&self, line: &str, status: i32) -> Vec<serde_json::Value> {
        self.run(&format!("{line} --json"), status).lines().map(|row| serde_json::from_str(row).unwrap()).collect()
    }

    pub fn path(&self, path: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(path)
    }

    #[track_caller]
    pub fn read(&self, path: impl AsRef<Path>) -> String {
        fs::read_to_string(self.path(path)).unwrap()
    }

    #[track_caller]
    pub fn bytes(&self, path: impl AsRef<Path>) -> Vec<u8> {
        fs::read(self.path(path)).unwrap()
    }

    #[track_caller]
    pub fn write(&self, path: impl AsRef<Path>, bytes: impl AsRef<[u8]>) {
        fs::write(self.path(path), bytes).unwrap();
    }
}
