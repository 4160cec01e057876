//! An empty folder to run the command in.

use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
};

use assert_cmd::cargo::cargo_bin_cmd;
use tempfile::TempDir;
use walkdir::WalkDir;

/// Every file's content, by its relative path.
pub type Snapshot = BTreeMap<PathBuf, Vec<u8>>;

pub struct TestDir(TempDir);

impl TestDir {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    /// A folder in which a first command has been run, such as `new pool .`.
    #[track_caller]
    pub fn after(line: &str) -> Self {
        let dir = Self::new();
        dir.run(line, 0);
        dir
    }

    /// Spaces separate the arguments, and ␣ is a space inside an argument.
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

    /// The same, run in a subfolder.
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

    /// The commands that `--help` lists.
    pub fn verbs(&self) -> Vec<String> {
        let help = self.run("--help", 0);
        let lines = help.lines().skip_while(|line| *line != "Commands:").skip(1).take_while(|line| !line.is_empty());
        let names = lines.filter_map(|line| line[2..].split(' ').next());
        names.filter(|name| !["", "help"].contains(name)).map(String::from).collect()
    }

    pub fn snapshot(&self) -> Snapshot {
        let files =
            WalkDir::new(self.path("")).into_iter().map(Result::unwrap).filter(|entry| entry.file_type().is_file());
        files.map(|file| (file.path().strip_prefix(self.path("")).unwrap().into(), self.bytes(file.path()))).collect()
    }

    /// Puts the files back as they were.
    pub fn restore(&self, wanted: &Snapshot) {
        for path in differing(&self.snapshot(), wanted) {
            wanted.get(path).map_or_else(|| fs::remove_file(self.path(path)).unwrap(), |bytes| self.write(path, bytes));
        }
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

pub fn differing<'a>(one: &'a Snapshot, other: &'a Snapshot) -> impl Iterator<Item = &'a PathBuf> {
    let only_in_other = other.keys().filter(|path| !one.contains_key(*path));
    one.keys().filter(|path| one.get(*path) != other.get(*path)).chain(only_in_other)
}
