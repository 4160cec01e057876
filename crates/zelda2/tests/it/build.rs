//! What holds across two versions of a pool: `build` over an existing file, and `check --against`.

use std::path::Path;

use roomwright_core::{Files, Format, Input, Result, Settings, Source};
use roomwright_zelda2::pool::{Pool, PoolFormat, Room};

use crate::pool_support::{REAL_POOLS, pool_of, real_pool};

/// Rooms with these names, each with a window in its own column.
fn rooms(rooms: &[(&str, usize)]) -> String {
    rooms.iter().map(|(name, column)| format!("room \"{name}\"\n  window {column},4\n")).collect()
}

fn json(text: &str) -> String {
    pool_of(text).source().text().into()
}

fn exported(json: &str, chosen: Option<&[usize]>) -> String {
    pool_of(json).export(chosen).unwrap()
}

fn without(text: &str, room: &str) -> String {
    let head = format!("room \"{room}\"");
    text.split("\n\n").filter(|block| !block.starts_with(&head)).collect::<Vec<_>>().join("\n\n")
}

fn build_with(text: &str, over: &str, settings: &Settings) -> Result<String> {
    let files = Files::memory().with("a.rooms", text).with("out.json", over).with("base.json", json(&rooms(&[("Z", 9)])));
    let changes = PoolFormat.build(Input::new(&files, "a.rooms").with(settings), Path::new("out.json"))?;
    Ok(Source::decode(Path::new(""), changes.get("out.json").unwrap())?.text().into())
}

fn build(text: &str, over: &str) -> Result<String> {
    build_with(text, over, &Settings::new())
}

fn assert_refused(result: Result<String>, expected: &str) {
    let error = result.unwrap_err();
    assert!(error.to_string().contains(expected) && error.exit_status() == 1, "{error}");
}

#[test]
fn a_text_drops_no_room_of_a_pool_that_it_did_not_come_from() {
    let (pool, new) = (json(&rooms(&[("A", 1), ("B", 2)])), rooms(&[("C", 3)]));
    let excerpt = exported(&pool, Some(&[0])).replace("  replaces", "# replaces");
    assert_refused(build(&new, &pool), "would lose 2 rooms that the text was not exported with, such as `A`");
    assert_refused(build(&exported(&json(&new), None), &pool), "add `--into out.json`");
    assert_refused(build(&excerpt, &pool), "1 room that the text was not exported with, such as `B`");
    assert_refused(build("roomwright-rooms 1", &pool), "2 rooms");
    assert_refused(build(&pool_of(&new).source().text().replace("\"C\"", "\"A\""), &pool), "such as `B`");
    assert_refused(build_with(&new, &pool, &Settings::new().with("into", "base.json")), "2 rooms");
    assert_refused(build(&new, pool.trim_end().trim_end_matches(']')), "a pool that cannot be read");

    let added = build_with(&new, &pool, &Settings::new().with("into", "out.json")).unwrap();
    assert_eq!(added, json(&rooms(&[("A", 1), ("B", 2), ("C", 3)])));
    assert_eq!(build_with(&new, &pool, &Settings::new().with("replace", "")).unwrap(), json(&new));
    for over in ["", "[]", &json(&rooms(&[("C", 8)])), &json(&rooms(&[("Renamed", 3)]))] {
        assert_eq!(build(&new, over).unwrap(), json(&new));
    }
}

#[test]
fn a_whole_export_removes_and_renames_its_own_rooms_alone() {
    let pool = json(&rooms(&[("A", 1), ("B", 2), ("C", 3)]));
    let text = without(&exported(&pool, None), "A").replace("\"B\"", "\"New\"").replace("window 2,", "window 7,");
    let built = build(&text, &pool).unwrap();
    assert_eq!(built, json(&rooms(&[("New", 7), ("C", 3)])));
    assert_eq!(build(&without(&text, "C"), &built).unwrap(), json(&rooms(&[("New", 7)])));
    let grown = json(&rooms(&[("A", 1), ("B", 2), ("C", 3), ("Later", 4)]));
    assert_refused(build(&text, &grown), "1 room that the text was not exported with, such as `Later`");
}

#[test]
fn an_excerpt_finds_its_room_where_names_do_not_tell() {
    for name in ["", "Same"] {
        let pool = |columns: &[usize]| json(&rooms(&columns.iter().map(|&column| (name, column)).collect::<Vec<_>>()));
        let text = exported(&pool(&[1, 2, 3, 4]), Some(&[2])).replace("window 3,", "window 9,");
        for (before, after) in [
            (&[1, 2, 3, 4][..], &[1, 2, 9, 4][..]),
            (&[2, 3, 4], &[2, 9, 4]),
            (&[2, 9, 4], &[2, 9, 4]),
            (&[3, 2, 8, 4], &[3, 2, 9, 4]),
        ] {
            assert_eq!(build(&text, &pool(before)).unwrap(), pool(after));
        }
        for stale in [&[1, 2, 4][..], &[2, 8, 4]] {
            assert_refused(build(&text, &pool(stale)), "has changed since room 2 was exported");
        }
        let unmarked = rooms(&[(name, 9)]) + &format!("replaces 2 \"{name}\"");
        assert_refused(build(&unmarked, &pool(&[2, 3, 4])), "has changed since");
    }
}

#[test]
fn marks_of_version_1_still_find_their_rooms() {
    let text = "roomwright-rooms 1\nroom \"\"\n  replaces 1 \"\" e87ec4e8 90287ffe\n  window 9,4\n";
    let edited = json(&rooms(&[("", 1), ("", 9)]));
    for column in [2, 5] {
        assert_eq!(build(text, &json(&rooms(&[("", 1), ("", column)]))).unwrap(), edited);
    }
    assert_eq!(
        build("exported-rooms e87ec4e8", &json(&rooms(&[("", 2)]))).map(|json| pool_of(&json).rooms().len()).unwrap(),
        0
    );
}

fn added(new: &str, old: &str) -> Vec<String> {
    let files = Files::memory().with("new/a.rooms", new).with("old/a.rooms", old).with("old/b.rooms", "room \"B\"");
    let [in_file, in_folder] = [["new/a.rooms", "old/a.rooms"], ["new", "old"]].map(|[new, old]| {
        let findings = PoolFormat::check_against(&Input::new(&files, new), &Input::new(&files, old)).unwrap();
        findings.iter().map(|finding| format!("{} {}", finding.code(), finding.subject)).collect::<Vec<_>>()
    });
    assert_eq!(in_file, in_folder);
    in_file
}

#[test]
fn findings_follow_their_rooms_through_new_names_and_places() {
    let blocks = [
        "room \"Near\"\n linked \"Far\"\n exits left\n window 1,4\n",
        "room \"Far\"\n linked \"Near\"\n exits left, right\n window 2,4\n",
        "room \"Near copy\"\n exits up\n window 1,4\n",
        "room \"Twice\"\n duplicate-group a\n exits left\n window 3,4\n",
        "room \"Twice\"\n duplicate-group b\n exits right\n window 3,4\n",
    ];
    let old = blocks.concat();
    let codes: Vec<_> = pool_of(&old).check().iter().map(|finding| finding.code().to_owned()).collect();
    for code in ["BothHalvesEnabled", "DuplicateName", "DuplicateGroupOverlap", "DuplicateGroupMismatch"] {
        assert!(codes.contains(&code.into()), "{code}");
    }
    assert_eq!(added(&old.replace("Near", "Close"), &old), [""; 0]);
    assert_eq!(added(&blocks.into_iter().rev().collect::<String>().replace("Far", "Away"), &old), [""; 0]);
    assert_eq!(added(&old.replace("Near copy\"", "Other\"\n tags expert"), &old), ["UnknownTag Other"]);
}

#[test]
fn a_finding_is_new_in_another_nameless_room() {
    let [one, other] = [1, 2].map(|column| rooms(&[("", column)]));
    assert_eq!(added(&format!("{one}{other}tags expert"), &format!("{one}tags expert\n{other}")), ["UnknownTag "]);
}

#[test]
#[ignore = "needs ROOMWRIGHT_CORPUS"]
fn real_pools_have_no_new_findings_when_renamed_and_reversed() {
    for pool in REAL_POOLS.map(real_pool) {
        let renamed = |name: &String| if name.is_empty() { String::new() } else { format!("{name} 2") };
        let rooms = pool.rooms().iter().rev().map(|room| Room {
            name: renamed(&room.name),
            linked_room_name: room.linked_room_name.as_ref().map(renamed),
            ..Room::clone(room)
        });
        let new = Pool::read(Source::new("", serde_json::to_string(&rooms.collect::<Vec<_>>()).unwrap())).unwrap();
        let mut added = added(new.source().text(), pool.source().text());
        // Giving two rooms one new name is a new fault.
        added.retain(|finding| finding != "DuplicateName Might Or Magic? 2");
        assert_eq!(added, [""; 0]);
    }
}

#[test]
#[ignore = "needs ROOMWRIGHT_CORPUS"]
fn a_real_pool_loses_no_room_to_a_stale_excerpt_or_to_another_pool() {
    let [main, custom] = REAL_POOLS.map(real_pool);
    let shorter = serde_json::to_string(&custom.rooms()[1..].iter().map(|room| &**room).collect::<Vec<_>>()).unwrap();
    let text = custom.export(Some(&[300])).unwrap() + "  tags Easy\n";
    let mut expected = custom.rooms()[1..].to_vec();
    std::sync::Arc::make_mut(&mut expected[299]).tags = vec!["Easy".into()];
    assert!(pool_of(&build(&text, &shorter).unwrap()).rooms() == expected);
    assert_refused(build(&shorter, main.source().text()), "would lose");
}

#[test]
fn the_result_has_the_form_that_its_name_says() {
    let (whole, new) = (rooms(&[("A", 1)]), rooms(&[("B", 2)]));
    let files = Files::memory().with("whole.rooms", &whole).with("new.rooms", &new);
    let build = |settings: &Settings, out: &str| -> Result<String> {
        let changes = PoolFormat.build(Input::new(&files, "new.rooms").with(settings), Path::new(out))?;
        Ok(String::from_utf8_lossy(changes.get(out).unwrap()).into())
    };
    let into = Settings::new().with("into", "whole.rooms");
    assert_eq!(build(&into, "out.json").unwrap(), json(&(whole.clone() + &new)));
    assert!(build(&into, "OUT.Rooms").unwrap().starts_with(&whole));
    assert!(build(&Settings::new(), "out.rooms").unwrap_err().to_string().ends_with("give -o a .json file"));
}
