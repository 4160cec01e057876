//! `merge` and `diff` as Git's drivers, set up as the manual says.

use std::{env, fs, iter, path::Path, process::Command};

use roomwright::core::testing::in_project;

use crate::test_dir::TestDir;

/// Runs shell commands with Roomwright on the path, and returns what they print.
#[track_caller]
fn shell(dir: &TestDir, script: &str, status: i32) -> String {
    let program = Path::new(env!("CARGO_BIN_EXE_roomwright")).parent().unwrap().to_owned();
    let search_path = env::join_paths(iter::once(program).chain(env::split_paths(&env::var_os("PATH").unwrap())));
    let mut command = Command::new("sh");
    command.args(["-ec", script]).current_dir(dir.path("")).env("PATH", search_path.unwrap());
    let output = command.env("GIT_CONFIG_GLOBAL", "/dev/null").output().unwrap();
    let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    assert_eq!(output.status.code(), Some(status), "{script}: {text}");
    text
}

/// A repository in which the branches `ours` and `theirs` have each set fields of the same room.
fn repository(ours: &str, theirs: &str) -> TestDir {
    let dir = TestDir::after("new pool .");
    fs::rename(dir.path("pool.json"), dir.path("PalaceRooms.json")).unwrap();
    let manual = fs::read_to_string(in_project("docs/git.md")).unwrap();
    let setup = manual.split("```bash\n").nth(1).unwrap().split("```").next().unwrap();
    let start = "git init -qb ours; git config user.name Test; git config user.email test@example.com";
    let set = "roomwright set PalaceRooms.json --where pool_index=3";
    let script = format!(
        "{start}\n{setup}\ngit add .; git commit -qm base
        git switch -qc theirs; {set} {theirs}; git commit -qam theirs
        git switch -q ours; {set} {ours}; git commit -qam ours"
    );
    shell(&dir, &script, 0);
    dir
}

#[test]
#[ignore = "needs git and sh"]
fn git_merges_changes_to_neighbouring_fields() {
    let dir = repository("author=Kim", "tags+=Easy requires=JUMP");
    shell(&dir, "git merge -qm merge theirs", 0);
    assert_eq!(
        dir.rows("list PalaceRooms.json --where author=Kim --where tags=Easy --where requires=JUMP", 0).len(),
        1
    );
}

#[test]
#[ignore = "needs git and sh"]
fn a_conflict_stops_git_and_keeps_both_sides() {
    let dir = repository("author=Kim", "author=Lee tags+=Easy");
    let messages = shell(&dir, "git merge theirs", 1);
    assert!(messages.contains(r#"author: "Kim" against "Lee""#), "{messages}");
    let text = dir.read("PalaceRooms.json");
    assert!(["<<<<<<<", "Kim", "Lee", "Easy"].iter().all(|part| text.contains(part)));
    shell(&dir, "git diff --cached", 0);
}

#[test]
#[ignore = "needs git and sh"]
fn git_shows_differences_by_room_and_field() {
    let dir = repository("author=Kim", "author=Lee");
    let text = shell(&dir, "git diff ours theirs", 0);
    assert!(text.starts_with("diff PalaceRooms.json\n~ ") && text.contains("author: Kim → Lee"), "{text}");
    assert!(shell(&dir, "git show --ext-diff ours~", 0).contains("diff PalaceRooms.json: new file"));
}
