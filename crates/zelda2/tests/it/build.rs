//! What holds across two versions of a pool: `build` over an existing file, and `check --against`.

use std::path::Path;

use roomwright_core::{Error, Files, Filter, Input, OnConflict, Refusal, Result, Source, Verbs};
use roomwright_zelda2::pool::{Pool, PoolFormat, PoolOptions, Room};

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

/// A text in `a.rooms` and a pool in `out.json`, with every change checked as `commit` would.
#[derive(Clone)]
struct Folder(Files);

impl Folder {
    fn new(text: &str, pool: &str) -> Self {
        Self(Files::memory().with("a.rooms", text).with("out.json", pool).with("base.json", json(&rooms(&[("Z", 9)]))))
    }

    fn text(&self, path: &str) -> String {
        self.0.text(Path::new(path)).unwrap().text().into()
    }

    fn edit_text(&mut self, old: &str, new: &str) {
        assert!(self.text("a.rooms").contains(old), "{old}");
        self.0 = self.0.clone().with("a.rooms", self.text("a.rooms").replacen(old, new, 1));
    }

    /// What a colleague does to the pool.
    fn set(&mut self, condition: &str, assignment: &str) {
        let (input, filter) = (Input::new(&self.0, "out.json"), Filter::parse([condition]).unwrap());
        self.0.apply(&PoolFormat::set(&input, &filter, &[assignment.parse().unwrap()]).unwrap());
    }

    fn build_with(&mut self, options: PoolOptions, on_conflict: OnConflict) -> Result<String> {
        let changes = PoolFormat::build(
            &Input::new(&self.0, "a.rooms").with_options(options),
            Path::new("out.json"),
            on_conflict,
        )?;
        self.0.check_changes(&changes)?;
        self.0.apply(&changes);
        Ok(self.text("out.json"))
    }

    fn build(&mut self) -> Result<String> {
        self.build_with(PoolOptions::default(), OnConflict::Refuse)
    }

    fn force(&mut self) -> Result<String> {
        self.build_with(PoolOptions::default(), OnConflict::TakeExport)
    }
}

fn into(path: &str) -> PoolOptions {
    PoolOptions { into: Some(path.into()), ..PoolOptions::default() }
}

fn build(text: &str, over: &str) -> Result<String> {
    Folder::new(text, over).build()
}

#[track_caller]
fn assert_refused(result: Result<String>, expected: &str) {
    let error = result.unwrap_err();
    assert!(error.to_string().contains(expected) && error.exit_status() == 1, "{error}");
}

#[test]
fn a_text_replaces_no_pool_that_it_did_not_come_from() {
    let (pool, new) = (json(&rooms(&[("A", 1), ("B", 2)])), rooms(&[("C", 3)]));
    let excerpt = exported(&pool, Some(&[0])).replace("  replaces", "# replaces");
    for text in [&new, &exported(&json(&new), None), &excerpt, "roomwright-rooms 1", &json(&rooms(&[("A", 3)]))] {
        assert_refused(build(text, &pool), "would replace");
    }
    assert_refused(Folder::new(&new, &pool).build_with(into("base.json"), OnConflict::Refuse), "would replace");
    for over in [pool.trim_end().trim_end_matches(']'), &json(&rooms(&[("C", 8)])), "my notes"] {
        assert_refused(build(&new, over), "would replace");
        assert_refused(build(&exported(&pool, None), over), "would replace");
    }

    let added = Folder::new(&new, &pool).build_with(into("out.json"), OnConflict::Refuse).unwrap();
    assert_eq!(added, json(&rooms(&[("A", 1), ("B", 2), ("C", 3)])));
    let replace = PoolOptions { replace: true, ..PoolOptions::default() };
    assert_eq!(Folder::new(&new, &pool).build_with(replace, OnConflict::Refuse).unwrap(), json(&new));
    for over in ["", "[]", &json(&new)] {
        assert_eq!(build(&new, over).unwrap(), json(&new));
    }
}

#[test]
fn a_hand_written_text_goes_into_its_pool_again_and_again() {
    let mut folder = Folder::new(&rooms(&[("A", 1)]), "[]\n");
    for column in 2..5 {
        folder.edit_text(&format!("window {},", column - 1), &format!("window {column},"));
        assert_eq!(folder.build_with(into("out.json"), OnConflict::Refuse).unwrap(), json(&rooms(&[("A", column)])));
        assert_eq!(folder.text("a.rooms"), rooms(&[("A", column)]));
    }
}

#[test]
fn a_whole_export_removes_and_renames_its_own_rooms_alone() {
    let pool = json(&rooms(&[("A", 1), ("B", 2), ("C", 3)]));
    let text = without(&exported(&pool, None), "A").replace("\"B\"", "\"New\"").replace("window 2,", "window 7,");
    let mut folder = Folder::new(&text, &pool);
    let built = folder.build().unwrap();
    assert_eq!(built, json(&rooms(&[("New", 7), ("C", 3)])));
    assert_eq!(build(&without(&folder.text("a.rooms"), "C"), &built).unwrap(), json(&rooms(&[("New", 7)])));
    let grown = json(&rooms(&[("A", 1), ("B", 2), ("C", 3), ("Later", 4)]));
    assert_eq!(build(&text, &grown).unwrap(), json(&rooms(&[("New", 7), ("C", 3), ("Later", 4)])));
}

/// The pool of rooms A, B and C, with its whole export, and with the export of B.
fn both_exports() -> [Folder; 2] {
    let pool = json(&rooms(&[("A", 1), ("B", 2), ("C", 3)]));
    [None, Some(&[1][..])].map(|chosen| Folder::new(&exported(&pool, chosen), &pool))
}

#[test]
fn a_stale_export_keeps_what_was_changed_in_the_pool() {
    for mut folder in both_exports() {
        folder.set("name=B", "requires=JUMP");
        let (fixed, export) = (folder.text("out.json"), folder.text("a.rooms"));
        assert_eq!((folder.build().unwrap(), folder.text("a.rooms")), (fixed, export));
        folder.set("name=B", "name=Renamed");
        folder.edit_text("window 2,", "window 7,");
        let expected = rooms(&[("A", 1), ("Renamed", 7)]) + "requires JUMP\n" + &rooms(&[("C", 3)]);
        assert_eq!(folder.build().unwrap(), json(&expected));
    }
}

#[test]
fn a_field_is_edited_and_built_again_and_again() {
    for is_shared in [false, true] {
        for (mut folder, options) in
            both_exports().into_iter().flat_map(|one| [(one.clone(), into("out.json")), (one, PoolOptions::default())])
        {
            if is_shared {
                folder.set("name=B", "tags=Easy");
            }
            let (pool, export) = (folder.text("out.json"), folder.text("a.rooms"));
            for (old, new) in [(2, 7), (7, 8), (8, 2), (2, 9), (9, 2)] {
                folder.edit_text(&format!("window {old},"), &format!("window {new},"));
                let built = pool_of(&folder.build_with(options.clone(), OnConflict::Refuse).unwrap());
                assert_eq!(
                    (built.rooms()[1].elements().unwrap()[1].x, built.rooms()[1].has_tag("Easy")),
                    (new, is_shared)
                );
            }
            assert_eq!(folder.text("a.rooms"), export);
            assert_eq!(pool_of(&folder.text("out.json")).rooms(), pool_of(&pool).rooms());
        }
    }
}

#[test]
fn a_field_that_both_sides_changed_is_a_conflict() {
    for mut folder in both_exports() {
        folder.set("name=B", "author=Ann");
        folder.set("name=B", "requires=JUMP");
        folder.edit_text("window 2,4", "window 2,4\n author Kim");
        let Err(Error::Refused(Refusal::Conflicts { conflicts, .. })) = folder.build() else { panic!() };
        assert_eq!(Vec::from_iter(conflicts.iter().map(ToString::to_string)), ["B, author: \"Ann\" against \"Kim\""]);
        let built = pool_of(&folder.force().unwrap());
        assert_eq!((&*built.rooms()[1].author, &*built.rooms()[1].requirements.to_string()), ("Kim", "JUMP"));
    }
}

#[test]
fn a_room_that_was_removed_from_the_pool_does_not_come_back() {
    for mut folder in both_exports() {
        folder.edit_text("window 2,", "window 7,");
        assert_refused(build(&folder.text("a.rooms"), &json(&rooms(&[("A", 1), ("C", 3)]))), "B: none against");
    }
}

#[test]
fn a_build_that_was_undone_is_not_skipped_in_silence() {
    for mut folder in both_exports() {
        let pool = folder.text("out.json");
        folder.edit_text("window 2,", "window 7,");
        folder.build().unwrap();
        assert_refused(build(&folder.text("a.rooms"), &pool), "`force`");
    }
}

#[test]
fn a_room_that_is_added_to_an_excerpt_is_followed_from_then_on() {
    let [_, mut folder] = both_exports();
    assert_refused(build(&(folder.text("a.rooms") + &rooms(&[("C", 9)])), &folder.text("out.json")), "C, sideviewData");
    folder.edit_text("window 2,4", "window 2,4\nroom \"D\"\n window 5,4");
    folder.build().unwrap();
    folder.set("name=D", "tags=Easy");
    folder.edit_text("window 5,", "window 6,");
    let built = pool_of(&folder.build().unwrap());
    assert!(
        built.rooms().len() == 4 && built.rooms()[3].has_tag("Easy") && built.rooms()[3].elements().unwrap()[1].x == 6
    );
}

#[test]
fn an_export_replaces_only_an_export_that_nobody_edited() {
    let [mut folder, _] = both_exports();
    let export =
        |folder: &Folder| PoolFormat::export(&Input::new(&folder.0, "out.json"), Path::new("a.rooms")).unwrap();
    folder.0.apply(&export(&folder));
    folder.set("name=B", "author=Ann");
    assert!(folder.0.check_changes(&export(&folder)).is_ok());
    folder.edit_text("window 2,", "window 7,");
    assert!(folder.0.check_changes(&export(&folder)).is_err());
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
            assert_eq!(Folder::new(&text, &pool(before)).force().unwrap(), pool(after));
        }
        for stale in [&[1, 2, 4][..], &[2, 8, 4]] {
            assert_refused(build(&text, &pool(stale)), "has changed since room 2 was exported");
        }
        let unmarked = rooms(&[(name, 9)]) + &format!("replaces 2 \"{name}\"");
        assert_refused(build(&unmarked, &pool(&[2, 3, 4])), "has changed since");
    }
}

#[test]
fn hashes_of_version_1_still_find_their_rooms() {
    let text = "roomwright-rooms 1\nroom \"\"\n  replaces 1 \"\" e87ec4e8 90287ffe\n  window 9,4\n";
    let edited = json(&rooms(&[("", 1), ("", 9)]));
    assert_eq!(build(text, &json(&rooms(&[("", 1), ("", 2)]))).unwrap(), edited);
    // Version 1 cannot tell who changed the room.
    let mut changed = Folder::new(text, &json(&rooms(&[("", 1), ("", 5)])));
    assert_refused(changed.build(), "unnamed room 1, sideviewData");
    assert_eq!(changed.force().unwrap(), edited);
    assert_refused(build("exported-rooms e87ec4e8", &json(&rooms(&[("", 5)]))), "would replace");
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
    assert_refused(build(&shorter, main.source().text()), "would replace");
}

#[test]
fn the_result_has_the_form_that_its_name_says() {
    let (whole, new) = (rooms(&[("A", 1)]), rooms(&[("B", 2)]));
    let files = Files::memory().with("whole.rooms", &whole).with("new.rooms", &new);
    let build = |options: PoolOptions, out: &str| -> Result<String> {
        let changes = PoolFormat::build(
            &Input::new(&files, "new.rooms").with_options(options),
            Path::new(out),
            OnConflict::Refuse,
        )?;
        Ok(String::from_utf8_lossy(changes.get(out).unwrap()).into())
    };
    assert_eq!(build(into("whole.rooms"), "out.json").unwrap(), json(&(whole.clone() + &new)));
    assert!(build(into("whole.rooms"), "OUT.Rooms").unwrap().starts_with(&whole));
    assert!(
        build(PoolOptions::default(), "out.rooms").unwrap_err().to_string().ends_with("end the output path with .json")
    );
}
