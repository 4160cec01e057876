//! Input past a limit is refused before the work that it asks for.

use crate::support::*;

#[track_caller]
fn assert_says(dir: &TestDir, wanted: &str) {
    let messages: Vec<String> = dir.findings().into_iter().map(|finding| finding.message).collect();
    assert!(messages.iter().any(|message| message.contains(wanted)), "{messages:?}");
}

/// A map without tiles, of objects that are each a name's index and the rest of their line.
fn map(names: &[&str], objects: &[String]) -> String {
    format!("3\n0\n0\nx.png\n0\n0\n0\n{}\n{}\n{}\n{}", names.len(), names.join("\n"), objects.len(), objects.join("\n"))
}

#[test]
fn each_kind_of_file_has_a_size() {
    let padded = |start: &str, mebibytes: usize| format!("{start}\n{}", "#".repeat(mebibytes << 20));
    assert_says(&TestDir::file(padded(SMALL, 4)), "4 MiB for a minimap");
    assert_says(&TestDir::file(padded("roomwright minimap 1", 32)), "32 MiB for an export");
    for path in [MAP, SCRIPT] {
        assert_says(&TestDir::example().with(path, padded("", 8)), "8 MiB for a map or a script");
    }
    assert_says(&TestDir::example().with(SCRIPT, "a".repeat(256) + ":0->[set:1]"), "limit of 255 bytes");
}

#[test]
fn an_export_has_a_number_of_lines_words_and_bytes_of_keys() {
    assert_says(&TestDir::file("roomwright minimap 1".to_owned() + &"\n".repeat(400_001)), "at most 400000 lines");
    assert_says(&TestDir::file("roomwright minimap 1\n".to_owned() + &"a ".repeat(259)), "more than 258 words");
    let rows = ["+---+", "| a |", "+---+"].map(|line| format!("[{}]", [line; 100].join(" "))).join("\n");
    assert_says(
        &TestDir::file(format!("roomwright minimap 1\n{rows}\na = chest {}", "k".repeat(50_000))),
        "keys add up",
    );
}

#[test]
fn many_objects_cannot_run_one_long_dialog() {
    let dir = TestDir::example().with(SCRIPT, format!("long:0->[spawn:chest:{}]", "k".repeat(1 << 20)));
    let dialogs = vec!["0;0;0;on;1;long".to_owned(); 100];
    assert_says(&dir.with(MAP, map(&["positionDialog"], &dialogs)), "64 MiB for what spawners, dialogs");
}

#[test]
fn many_doors_cannot_lead_to_one_full_side_room() {
    let room = map(&["chest"], &[format!("0;0;0;ruby;;{}", "k".repeat(1 << 20))]);
    let mut doors = vec!["1;32;32;;;;side_2d.map".to_owned(); 100];
    doors.push("0;0;0;grotto".into());
    let dir = TestDir::example().with("Data/Maps/side_2d.map", room).with(MAP, map(&["dungeon", "door"], &doors));
    assert_says(&dir, "64 MiB for what spawners, dialogs");
}

#[test]
fn an_edit_does_not_take_a_minimap_past_its_size() {
    let key = format!("key={}", "k".repeat(4 << 20));
    assert!(refusal(TestDir::file(SMALL).set("icon=boss", &key)).starts_with("nothing was written"));
}
