//! The studio's server, through HTTP as the page uses it. The page's own tests are in `e2e/`.

use std::{
    fs,
    io::{self, Write},
    net::TcpStream,
    path::{Path, PathBuf},
    process::Command,
};

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::server::Server;

const FLOOR: &str = "Dungeon/grotto_0.txt";

/// A folder with the example minimap, and beside it a home for drafts.
struct Project(TempDir);

impl Project {
    fn new() -> Self {
        let project = Self(TempDir::new().unwrap());
        roomwright::format_named("minimap").unwrap().example(&project.path("")).unwrap().commit().unwrap();
        project
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join("project").join(name)
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn command(&self) -> Command {
        Server::command(&self.path(""), &self.0.path().join("home"))
    }

    fn serve(&self) -> Server {
        Server::start(&mut self.command())
    }

    fn refusal(&self) -> String {
        let output = self.command().output().unwrap();
        assert_eq!(output.status.code(), Some(1));
        String::from_utf8(output.stderr).unwrap()
    }

    fn draft(&self) -> PathBuf {
        let lock = fs::read_dir(self.0.path().join("home/drafts")).unwrap().next().unwrap().unwrap();
        lock.path().with_extension("draft")
    }
}

/// The status and the whole response.
fn read(response: TcpStream) -> (u16, String) {
    let response = io::read_to_string(response).unwrap();
    (response[9..12].parse().unwrap(), response)
}

impl Server {
    fn send(&self, start: &str, headers: &[(&str, &str)], body: &str) -> (u16, String) {
        read(self.request(start, headers, body))
    }

    fn call(&self, call: Value) -> Result<Value, String> {
        let (status, response) = read(self.post(&call));
        let body: Value = serde_json::from_str(response.split_once("\r\n\r\n").unwrap().1).unwrap();
        if status == 200 { Ok(body) } else { Err(body["error"].as_str().unwrap().into()) }
    }

    fn change(&self, path: &str, actions: Value) -> Result<Value, String> {
        self.call(json!({ "change": { "path": path, "label": "test", "actions": actions } }))
    }

    fn move_floor(&self, to: u32) -> Result<Value, String> {
        self.change(FLOOR, json!([{ "set": [["offset_x", to.to_string()]] }]))
    }

    fn save(&self) -> Result<Value, String> {
        self.call(json!({ "save": {} }))
    }

    fn state(&self) -> Value {
        self.call(json!({ "open": {} })).unwrap()
    }
}

fn append_line(path: &Path) {
    fs::OpenOptions::new().append(true).open(path).unwrap().write_all(b"\n").unwrap();
}

#[test]
fn only_its_own_page_is_answered() {
    let project = Project::new();
    let server = project.serve();
    let (own_origin, bearer) = (format!("http://{}", server.host), format!("Bearer {}", server.token));
    let (host, token) = (("Host", &*server.host), ("Authorization", &*bearer));
    let status = |headers: &[(&str, &str)]| server.send("POST /api", headers, r#"{"state":{}}"#).0;
    assert_eq!(status(&[host, token, ("Origin", &own_origin)]), 200);
    assert_eq!(status(&[host]), 401);
    assert_eq!(status(&[host, ("Authorization", &bearer[..bearer.len() - 1])]), 401);
    for origin in ["http://site.example", "null", "http://127.0.0.1:1"] {
        assert_eq!(status(&[host, token, ("Origin", origin)]), 403, "{origin}");
    }
    let other_name = server.host.replace("127.0.0.1", "site.example");
    assert_eq!(status(&[("Host", &other_name), token]), 403);
    assert_eq!(status(&[token]), 403);
    assert_eq!(server.send("GET /", &[("Host", &other_name)], "").0, 403);

    let (status, page) = server.send("GET /", &[host], "");
    assert!(status == 200 && page.contains("frame-ancestors 'none'") && !page.contains(&server.token));
    assert_eq!(server.send("GET /roomwright/web/../e2e/fixture.js", &[host], "").0, 404);
    assert_eq!(server.send("POST /api", &[host, token], "{").0, 400);
}

#[test]
fn nothing_outside_the_folder_is_read_or_written() {
    let project = Project::new();
    let outside = project.0.path().join("outside");
    roomwright::format_named("minimap").unwrap().example(&outside).unwrap().commit().unwrap();
    let mut names = vec![format!("../outside/{FLOOR}"), outside.join(FLOOR).display().to_string()];
    #[cfg(unix)]
    for (target, link) in
        [(outside.join(FLOOR), "linked_0.txt"), (outside.clone(), "away"), (outside.join("none"), "nowhere")]
    {
        std::os::unix::fs::symlink(target, project.path(link)).unwrap();
        names.push(link.into());
    }
    names.extend(cfg!(unix).then(|| format!("away/{FLOOR}")));
    let server = project.serve();
    assert_eq!(server.state()["documents"].as_array().unwrap().len(), 1);
    for name in &names {
        let results = [
            server.call(json!({ "list": { "path": name } })),
            server.call(json!({ "excerpt": { "file": name, "line": 1 } })),
            server.change(&format!("{name}/new"), json!([{ "new": "minimap" }])),
        ];
        results.into_iter().for_each(|result| assert!(result.unwrap_err().contains("outside the opened"), "{name}"));
    }
    let through_an_option =
        json!({ "list": { "path": ".", "options": { "minimap": { "data": outside } }, "table": "keys" } });
    assert!(server.call(through_an_option).is_err());
}

#[cfg(unix)]
#[test]
fn a_file_that_became_a_link_outward_is_not_saved() {
    let project = Project::new();
    let (server, moved) = (project.serve(), project.0.path().join("moved"));
    let before = project.read(FLOOR);
    server.move_floor(12).unwrap();
    fs::rename(project.path("Dungeon"), &moved).unwrap();
    std::os::unix::fs::symlink(&moved, project.path("Dungeon")).unwrap();
    assert!(server.save().is_err());
    assert_eq!(project.read(FLOOR), before);
}

#[test]
fn a_save_with_one_conflict_writes_nothing() {
    let project = Project::new();
    let (server, before) = (project.serve(), project.read(FLOOR));
    server.change(FLOOR, json!([edit(json!({ "operation": "add-variant" }))])).unwrap();
    server.move_floor(12).unwrap();
    append_line(&project.path(FLOOR));
    assert!(server.save().unwrap_err().contains("changed on disk"));
    assert_eq!(project.read(FLOOR), before + "\n");
    assert!(!project.path("Dungeon/grotto_0_alt.txt").exists());
    server.call(json!({ "discard": { "file": FLOOR } })).unwrap();
    server.save().unwrap();
    assert!(project.path("Dungeon/grotto_0_alt.txt").exists());
}

#[test]
fn neither_an_edit_nor_an_undo_goes_over_what_the_page_has_not_seen() {
    let project = Project::new();
    let server = project.serve();
    let open = || server.call(json!({ "open": { "path": FLOOR } })).unwrap();
    open();
    append_line(&project.path(FLOOR));
    assert!(server.move_floor(12).unwrap_err().contains("changed on disk"));
    assert_eq!(open()["changed"], true);
    server.move_floor(12).and_then(|_| server.save()).unwrap();
    append_line(&project.path(FLOOR));
    assert!(server.call(json!({ "undo": {} })).unwrap_err().contains("changed on disk"));
    assert_eq!(server.state()["unsaved"], json!([]));
}

#[test]
fn an_edit_of_several_actions_is_whole_or_absent() {
    let project = Project::new();
    let server = project.serve();
    server
        .change(
            FLOOR,
            json!([
                edit(json!({ "operation": "add-room", "cell": "4,0" })),
                edit(json!({ "operation": "move-icon", "from": "4,0", "to": "3,1" }))
            ]),
        )
        .unwrap_err();
    assert_eq!(server.state()["unsaved"], json!([]));
}

#[test]
fn any_walk_through_edits_history_and_saves_ends_as_a_model_says() {
    let project = Project::new();
    let (server, original) = (project.serve(), project.read(FLOOR));
    let (mut history, mut at, mut saved, mut random) = (vec![14], 0, 14, 7u32);
    for _ in 0..80 {
        random = random.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        let state = match random >> 29 {
            0 | 1 => server.call(json!({ "undo": {} })).inspect(|_| at -= usize::from(at > 0)),
            2 => server.call(json!({ "redo": {} })).inspect(|_| at = (at + 1).min(history.len() - 1)),
            3 => server.save().inspect(|_| saved = history[at]),
            _ => {
                let offset = 12 + (random >> 20) % 4;
                if offset != history[at] {
                    at += 1;
                    history.splice(at.., [offset]);
                }
                server.move_floor(offset)
            }
        };
        assert_eq!(state.unwrap()["unsaved"] == json!([]), history[at] == saved);
        assert_eq!(project.read(FLOOR), original.replacen("14", &saved.to_string(), 1));
    }
}

#[test]
fn a_conflict_is_still_known_after_a_restart() {
    let project = Project::new();
    project.serve().move_floor(12).unwrap();
    append_line(&project.path(FLOOR));
    assert!(project.serve().save().unwrap_err().contains("changed on disk"));
}

#[test]
fn a_second_studio_on_a_folder_is_refused() {
    let project = Project::new();
    let _first = project.serve();
    assert!(project.refusal().contains("another studio"));
}

#[test]
fn a_draft_of_version_1_opens_and_a_later_or_damaged_one_is_kept() {
    const VERSION_1: &str =
        concat!(r#"{"version":1,"folder":"project","files":[{"path":"notes.txt","base":null,"length":5}]}"#, "\nhello");
    let project = Project::new();
    drop(project.serve());
    for (text, cause) in
        [(&*VERSION_1.replace(":1,", ":2,"), "later Roomwright"), (VERSION_1.trim_end_matches('o'), "damaged")]
    {
        fs::write(project.draft(), text).unwrap();
        assert!(project.refusal().contains(cause));
        assert_eq!(fs::read_to_string(project.draft()).unwrap(), text);
    }
    fs::write(project.draft(), VERSION_1).unwrap();
    project.serve().save().unwrap();
    assert_eq!(project.read("notes.txt"), "hello");
    assert!(!project.draft().exists());
}

fn edit(operation: Value) -> Value {
    json!({ "edit": { "minimap": operation } })
}
