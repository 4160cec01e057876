//! `list`, `set`, `edit`, `fmt`, `diff`, `new` and excerpts, on both forms of a pool.

use std::path::Path;

use proptest::prelude::*;
use roomwright_core::{Files, Filter, Format, Input, OnConflict, Probe, Verbs, report};
use roomwright_zelda2::pool::{Pool, PoolFormat, PoolOptions, Room};
use serde_json::json;

use crate::{
    pool_support::{REAL_POOLS, lines_of, pool_of, real_pool, seeded},
    test_pool::{TEXT, TestPool, both_forms, filter, refusal},
};

#[test]
fn rooms_things_and_kinds_are_listed() {
    for pool in both_forms() {
        assert_eq!(pool.column("", "exits=up", "name"), json!(["Shaft"]));
        assert_eq!(pool.column("", "exits=right,left&drop-zone=no&holds=bot", "pool_index"), json!([0, 1]));
        assert_eq!(pool.column("", "mine=1", "elevatorScreen"), json!([2]));
        assert_eq!(pool.column("", "pool_index=0&enemy=0", "line"), json!(["enemy bot 12,9"]));
        assert_eq!(pool.column("objects", "name=Shaft", "command"), json!([-1, 1, 2, 3]));
        assert_eq!(pool.column("kinds", "palaces=7&class=boss", "kind"), json!(["thunderbird", "dark-link"]));
        let misspelt = PoolFormat::list(&pool.input(), &filter("auther=x")).unwrap_err();
        assert_eq!(misspelt.to_string(), "unknown field `auther`; did you mean `author`?");
    }
}

#[test]
fn every_kind_in_the_catalogue_can_be_placed() {
    for palace in ["1", "3", "7"] {
        let room = TestPool::new("a.rooms", &format!("room \"A\"\n palace {palace}"));
        for line in room.column("kinds", &format!("palaces={palace}"), "line").as_array().unwrap() {
            let line = line.as_str().unwrap();
            assert_eq!(lines_of(&room.edit("", &["add", line]).unwrap().rooms()[0]).last().unwrap(), line);
        }
    }
}

#[test]
fn set_changes_only_the_lines_that_it_is_about() {
    let json = "[ // ours\r\n\t{\"NAME\": \"A\", \"bitmask\": \"0f\", \"connections\": \"13FFFF18\", \"Enabled\" : false,\r\n\
        \t \"enemies\": \"01\", \"requirements\": [\r\n], \"x\": 1.0,\r\n\t \"sideviewData\": \"04600e08\"}, ]";
    let changed = TestPool::new("a.json", json).set("", &["enabled=yes", "exits=left", "tags+=Easy"]).unwrap();
    let added = "\"tags\": [\"Easy\"],\r\n\t \"previousBytes\": {\"connections\":\"13FFFF18\"},\r\n\t \"sidev";
    let expected = json.replace("false", "true").replace("FF18", "FFFF").replace("\"sidev", added);
    assert_eq!(changed.text(), expected);

    let changed = both_forms()[0].set("name=Shaft", &["exits=left up", "requires=jump|fairy", "mine=2"]).unwrap();
    let expected =
        TEXT.replace("left, right, up", "left, up\n  requires JUMP or FAIRY").replace("  json mine [1]\n", "");
    assert_eq!(changed.text().replace("  json mine 2\n", ""), expected);
}

#[test]
fn a_thing_keeps_its_line_and_comment_when_it_changes() {
    let pool = both_forms()[0].edit("name=Twin", &["remove-room"]).unwrap();
    let changed = pool.set("name=Hall&enemy=0", &["kind=tinsuit", "x=14"]).unwrap();
    assert_eq!(changed.text(), pool.text().replace("bot 12,9", "tinsuit 14,9"));
    let changed = pool.edit("name=Hall", &["add", "window", "6,4"]).unwrap();
    assert_eq!(changed.text(), pool.text().replace("dais\n", "dais\n  window 6,4\n"));
    let changed = pool.edit("name=Hall&kind=bricks", &["remove"]).unwrap();
    assert_eq!(changed.text(), pool.text().replace("bricks 20,9 24x2   ", ""));
}

#[test]
fn a_room_that_is_like_an_edited_one_stays_as_it_was() {
    let [pool, _] = both_forms();
    for changed in [
        pool.set("name=Hall", &["author=Ann"]),
        pool.set("name=Hall", &["name=Lobby"]),
        pool.edit("name=Hall&enemy=0", &["move", "3", "-1"]),
        pool.edit("name=Hall", &["remove-room"]),
    ] {
        assert!(changed.unwrap().rooms().contains(&pool.rooms()[1]));
    }
}

#[test]
fn flags_follow_the_things_that_they_describe() {
    for pool in both_forms() {
        let changed = pool.edit("name=Shaft", &["add", "item raft 10,9"]).unwrap();
        let changed = changed.set("name=Shaft&kind=elevator", &["x=7"]).unwrap();
        assert_eq!(
            pool.differences(&changed),
            "~ Shaft\n    elevatorScreen: 2 → 0\n    hasItem: no → yes\n    moved elevator 39 → 7\n    added item raft 10,9\n"
        );
    }
}

#[test]
fn rooms_are_added_copied_and_flipped() {
    for pool in both_forms() {
        let changed = pool.edit("", &["add-room", "New", "7"]).unwrap().edit("name=Shaft", &["copy", "Copy"]).unwrap();
        let changed = changed.edit("name=Shaft", &["mirror", "Flipped"]).unwrap();
        let [.., shaft, new, copy, flipped] = &changed.rooms()[..] else { panic!() };
        assert!(new.is_great() && new.exits().to_string() == "left, right");
        assert_eq!(*copy, Room { name: "Copy".into(), ..shaft.clone() });
        assert_eq!(*flipped, Room { name: "Flipped".into(), ..shaft.mirrored().unwrap() });
        assert_eq!(changed.column("", "mine=1", "name"), json!(["Shaft", "Copy", "Flipped"]));
        assert_eq!(changed.edit("pool_index>2", &["remove-room"]).unwrap().text(), pool.text());
        assert!(refusal(pool.edit("name=Hall", &["copy", "Twin"])).contains("called `Twin` already"));
        assert!(refusal(pool.edit("", &["remove-room"])).starts_with("no room is selected"));
        let emptied = pool.edit("pool_index>=0", &["remove-room"]).unwrap();
        assert_eq!(emptied.edit("", &["add-room", "Only"]).unwrap().rooms().len(), 1);
    }
}

#[test]
fn the_halves_of_a_segmented_room_stay_together() {
    for pool in both_forms() {
        let split = pool.edit("name=Shaft", &["split", "Far side", "right"]).unwrap();
        let changed = split.set("name=Shaft", &["name=Near side"]).unwrap();
        let changed = changed.edit("name=Far side", &["add", "item raft 10,9"]).unwrap();
        let [.., first, second] = &changed.edit("name=Far side", &["mirror"]).unwrap().rooms()[..] else { panic!() };
        assert_eq!((first.exits().to_string(), second.exits().to_string()), ("right, up".into(), "left".into()));
        assert_eq!(
            (&first.sideview_data, second.linked_room_name.as_deref()),
            (&second.sideview_data, Some("Near side"))
        );
        assert!(first.has_item && !second.has_item && !second.enabled);
        assert_eq!(split.edit("name=Shaft", &["join"]).unwrap().rooms(), pool.rooms());
        assert_eq!(split.edit("name=Shaft", &["remove-room"]).unwrap().rooms().len(), 2);
    }
}

#[test]
fn a_wrong_value_is_refused_with_its_remedy() {
    let [pool, _] = both_forms();
    assert_eq!(
        refusal(pool.set("name=Hall", &["pages=5"])),
        "invalid value `5` for `pages`: expected a whole number from 1 to 4"
    );
    assert_eq!(refusal(pool.set("", &["tag=A"])), "unknown field `tag`; did you mean `tags`?");
    assert!(refusal(pool.set("", &["name=A"])).starts_with("this changes one room, and 3 are selected"));
    assert!(refusal(pool.set("name=Hall&enemy=0", &["y=2"])).contains("row 1 or rows 3 to 9"));
    assert!(refusal(pool.set("name=Nowhere", &["enabled=no"])).starts_with("no room has name=Nowhere"));
}

#[test]
fn what_can_never_be_right_is_not_set() {
    let text = TEXT.replace("json mine [1]", "json tag [\"Easy\"]\n  json palaceGroup 1");
    for pool in [TestPool::new("pool.rooms", &text), TestPool::new("pool.json", pool_of(&text).source().text())] {
        for (assignment, expected) in [
            ("sideviewData=00", "`sideviewData`: the data is shorter than its header"),
            ("sideview=05600E08D2", "`sideviewData`: the last entry is cut off"),
            ("mirrorSideviewData=09600E08", "the length byte says 9"),
            ("enemies=03", "the length byte says 3"),
            ("linkedRoomName=zz", "there is no room `zz` to link to; add it first"),
            ("linked=twin", "did you mean `Twin`?"),
            ("linked=Hall", "cannot link to itself"),
            ("tag=Expert", "did you mean `tags`?"),
        ] {
            let message = refusal(pool.set("name=Hall", &[assignment]));
            assert!(message.contains(expected), "{assignment}: {message}");
        }
        let sound = ["sideviewData=04600E08", "enemies=none", "mirrorSideviewData=", "linked=Twin", "palaceGroup=2"];
        let linked = pool.set("name=Hall", &sound).unwrap();
        assert_eq!(linked.column("", "linked=Twin", "palaceGroup"), json!([2]));
        assert_eq!(linked.set("name=Hall", &["linked=null"]).unwrap().rooms()[0].linked_room_name, None);
    }
}

#[test]
fn an_empty_list_is_a_pool() {
    let is_pool = |text| {
        let files = Files::memory().with("folder/a.json", text);
        ["folder/a.json", "folder"].map(|path| PoolFormat.recognises(&Probe::new(&files, Path::new(path)).unwrap()))
    };
    for text in ["[]", "\u{feff}[\r\n]\r\n", "// ours\n[ /* none yet */ ]"] {
        assert_eq!(is_pool(text), [true, false], "{text}");
    }
    assert_eq!(["[1]", "{}", ""].map(is_pool), [[false; 2]; 3]);
    assert_eq!(TestPool::new("a.json", "[]").edit("", &["add-room", "A"]).unwrap().rooms().len(), 1);
}

#[test]
fn diff_follows_a_room_through_a_new_name_and_draws_it() {
    let [text, json] = both_forms();
    assert_eq!(text.differences(&json), "");
    let changed = json.set("name=Shaft", &["name=Well", "requires=GLOVE"]).unwrap().edit("name=Twin", &["remove-room"]);
    let changed = changed.unwrap().set("name=Hall&kind=bricks&x=20", &["width=3"]).unwrap();
    assert_eq!(
        text.differences(&changed),
        "~ Hall\n    changed bricks 20,9 16x2 → bricks 20,9 3x2\n\
         ~ Well\n    name: Shaft → Well\n    requirements: nothing → GLOVE\n\
         - Twin\n    normal room; exits: left, right; requires: nothing\n"
    );
    let pictures = PoolFormat::diff_to(&text.input(), &changed.input(), &Filter::default(), Path::new("out")).unwrap();
    let hall = str::from_utf8(pictures.get("out/Hall.svg").unwrap()).unwrap();
    assert!(hall.contains(">Before<") && hall.contains(">After<") && pictures.len() == 4);
}

#[test]
fn fmt_keeps_every_value_and_comment() {
    let json = "/* top */ [{\"sideviewData\": \"04 60 0e 08\", // beside\n \"mine\": 1.50,\n// above\n\"NAME\": \"A\", \
        \"requirements\": [\n\"JUMP\",\n], \"bitmask\": \"0f\", \"enemies\": \"01\", \"connections\": \"00FCFC00\",} // end\n,]";
    let pretty = TestPool::new("a.json", json).fmt();
    assert_eq!(
        pretty.text(),
        "/* top */\n[\n  {\n    \"bitmask\": \"0F\",\n    \"connections\": \"00FCFC00\",\n    \"enemies\": \"01\",\n    \
         // above\n    \"name\": \"A\",\n    \"requirements\": [\"JUMP\"],\n    \"sideviewData\": \"04600E08\", // beside\n    \
         \"mine\": 1.50\n  } // end\n]\n"
    );
    for pool in both_forms().into_iter().chain([pretty]) {
        assert_eq!(pool.fmt().text(), pool.text());
    }
    assert_eq!(
        TestPool::new("a.rooms", &TEXT.replace("\n  ", "  \n\t").replace("\n\nroom", "\nroom")).fmt().text(),
        TEXT
    );
}

#[test]
fn one_room_is_exported_edited_and_built_back_into_its_pool() {
    let [_, mut json] = both_forms();
    let (before, settings) = (json.text(), PoolOptions { room: vec!["shaft".into()], ..PoolOptions::default() });
    let exported = PoolFormat::export(&json.input().with_options(settings), Path::new("one.rooms")).unwrap();
    let text = str::from_utf8(exported.get("one.rooms").unwrap()).unwrap().replace("room \"Shaft\"", "room \"Well\"");
    json.files = json.files.with("one.rooms", text);
    for _ in 0..2 {
        json = json
            .after(PoolFormat::build(&Input::new(&json.files, "one.rooms"), Path::new("pool.json"), OnConflict::Refuse))
            .unwrap();
        assert_eq!(json.text(), before.replace("Shaft", "Well"));
    }
}

#[test]
fn findings_and_fixes_land_in_the_text() {
    let pool = TestPool::new(
        "a.rooms",
        "room \"A\"\n  exits left, right\n  json tag [\"Easy\"]\n  enemy bot 30,9 spawned # hm\n",
    );
    let findings = PoolFormat::check(&pool.input()).unwrap();
    let lines: Vec<_> = findings.iter().filter_map(|finding| finding.line()).collect();
    assert!(lines.contains(&3) && lines.contains(&4), "{findings:#?}");
    let mut fixed = pool;
    for _ in 0..2 {
        fixed = fixed.after(Ok(report::apply_fixes(&PoolFormat::check(&fixed.input()).unwrap()).0)).unwrap();
    }
    assert_eq!(fixed.text(), "room \"A\"\n  exits left, right\n  tags Easy\n  enemy bot 30,9 spawned # hm\n");
}

#[test]
fn the_example_is_pretty_and_has_no_findings() {
    let mut files = Files::memory();
    files.apply(&PoolFormat.example(Path::new("example")).unwrap());
    let folder = Input::new(&files, "example");
    assert_eq!(
        PoolFormat::check(&folder)
            .unwrap()
            .iter()
            .filter(|own| !own.suppressed)
            .map(ToString::to_string)
            .collect::<Vec<_>>(),
        [""; 0]
    );
    assert!(PoolFormat::fmt(&folder).unwrap().is_empty());
    assert!(Pool::open(&files, Path::new("example/pool.json")).unwrap().find("My first hall").is_ok());
}

fn any_step() -> impl Strategy<Value = (String, String, bool)> {
    let thing =
        "(bricks|pit|breakable-blocks) [1-4][0-9],[2-9] [1-9]x[1-3]|enemy myu [1-5][0-9],[3-9]|floor [0-9] wall";
    prop_oneof![
        ("pool_index=[0-2]", thing).prop_map(|(room, thing)| (room, format!("add;{thing}"), true)),
        ("pool_index=[0-2]&(kind=(bricks|pit)|enemy=0)", "remove|move;-?[0-9];-?1")
            .prop_map(|(at, edit)| (at, edit, true)),
        ("pool_index=[0-2]", "mirror|remove-key;mine|copy;[AB]").prop_map(|(room, edit)| (room, edit, true)),
        ("pool_index<[1-3]", "exits=(left|up|drop)|palace=[37]|pages=2|tags\\+=[a#]|hasItem=yes|connections=0405FF07")
            .prop_map(|(rooms, assignment)| (rooms, assignment, false)),
    ]
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn an_edit_does_the_same_to_either_form(steps in prop::collection::vec(any_step(), 1..6)) {
        let [mut text, _] = both_forms();
        for (conditions, words, is_operation) in steps {
            let json = TestPool::new("pool.json", pool_of(&text.text()).source().text());
            let words: Vec<&str> = words.split(';').collect();
            let run = |pool: &TestPool| if is_operation { pool.edit(&conditions, &words) } else { pool.set(&conditions, &words) };
            match (run(&text), run(&json)) {
                (Ok(new_text), Ok(new_json)) => {
                    let differences = new_json.differences(&new_text);
                    prop_assert!(differences.lines().all(|line| line.starts_with('~') || line.ends_with("another order")), "{differences}");
                    prop_assert!(new_text.rooms().iter().map(Room::tiles).eq(new_json.rooms().iter().map(Room::tiles)));
                    prop_assert!(new_text.text().contains("# both doors"));
                    text = new_text;
                }
                (one, other) => prop_assert_eq!(refusal(one), refusal(other)),
            }
        }
    }
}

#[test]
#[ignore = "needs ROOMWRIGHT_CORPUS"]
fn real_pools_keep_their_rooms_through_fmt_and_tell_nameless_rooms_apart() {
    for pool in REAL_POOLS.map(real_pool) {
        let pool = TestPool::new("pool.json", pool.source().text());
        let pretty = pool.fmt();
        assert_eq!(pool.differences(&pretty), "");
        assert!(pretty.fmt().text() == pretty.text());
        let changed = pretty.edit("pool_index=1&kind=small-key", &["move", "1", "0"]).unwrap();
        let differences = pool.differences(&changed.edit("pool_index=0", &["remove-room"]).unwrap());
        let details: Vec<_> = differences.lines().filter(|line| line.starts_with(' ')).map(str::trim).collect();
        assert_eq!(
            details,
            ["moved item small-key 3,9 → 4,9", "normal room; exits: left, right, up; requires: nothing"]
        );
    }
}

#[test]
fn a_removed_room_takes_its_lines_and_its_comma_and_no_comment() {
    let with_records = |shape: &str| {
        let record = |name| {
            format!(
                r#"{{"name": "{name}", "bitmask": "0F", "connections": "00FCFC00", "enemies": "01", "requirements": [], "sideviewData": "04600E08"}}"#
            )
        };
        ["A", "B", "C"].iter().fold(shape.to_owned(), |text, name| text.replace(&format!("<{name}>"), &record(name)))
    };
    for (before, gone, after) in [
        ("[\n <A>,\n <B>,\n <C>\n]", "name=A", "[\n <B>,\n <C>\n]"),
        ("[\r\n <A>,\r\n <B>,\r\n <C>\r\n]", "name!=A", "[\r\n <A>\r\n]"),
        ("[\n <A>,\n <B>,\n]", "name=B", "[\n <A>,\n]"),
        ("[\n <A>,\n <B>,\n]", "map=0", "[\n]"),
        ("[\n <A>, <B>,\n <C>\n]", "name!=C", "[\n <C>\n]"),
        ("[<A>,<B>,<C>]", "name=B", "[<A>,<C>]"),
        ("[<A> /* a, b */, // c, d\n<B>]", "name=B", "[<A> /* a, b */ // c, d\n]"),
        ("[ // a\n <A>, // b\n <B>\n]", "name=A", "[ // a\n  // b\n <B>\n]"),
    ] {
        let edited = TestPool::new("pool.json", &with_records(before)).edit(gone, &["remove-room"]).unwrap();
        assert_eq!(edited.text(), with_records(after));
    }
}

#[test]
fn an_edit_keeps_the_encoding_and_the_line_ends() {
    let utf16 = |text: &str| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>();
    let edited = |pool: &TestPool| {
        let pool = pool.set("name=Hall", &["tags=Été"]).unwrap().edit("", &["add-room", "Café"]).unwrap();
        pool.edit("name=Shaft", &["remove-room"]).unwrap()
    };
    for (plain, newline) in both_forms().iter().flat_map(|pool| [(pool, "\r\n"), (pool, "\r")]) {
        let saved = |pool: &TestPool| utf16(&pool.text().replace('\n', newline));
        let pool = TestPool { files: Files::memory().with(plain.path, saved(plain)), ..*plain };
        assert!(edited(&pool).files.read(plain.path.as_ref()).unwrap() == saved(&edited(plain)), "{}", plain.path);
    }
}

#[test]
fn an_edit_leaves_the_copies_of_a_copy_as_they_were() {
    let text = format!("{TEXT}\ndefaults\n author Kim\nroom \"Third\"\n like \"Twin\"\n window 9,4\n");
    let pool = TestPool::new("pool.rooms", &text);
    for edited in [
        pool.set("name=Hall", &["author=Ann"]),
        pool.set("name=Hall", &["name=Gate"]),
        pool.edit("name=Hall", &["remove-room"]),
    ] {
        assert!(edited.unwrap().rooms().ends_with(&pool.rooms()[1..]));
    }
    assert_eq!(pool.edit("", &["add-room", "New"]).unwrap().rooms()[4].author, "");
}
