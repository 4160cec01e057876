//! `merge`, on both forms of a pool.

use proptest::prelude::*;
use roomwright_core::{Files, Input, Verbs};
use roomwright_zelda2::{PoolFormat, pool::Room};

use crate::{
    pool_support::{REAL_POOLS, errors_of, pool_of, real_pool, seeded},
    test_pool::{TEXT, TestPool, both_forms},
};

/// Our merged text and the conflicts. The files have no ending, as when Git calls a merge driver.
fn merge_texts(base: &str, ours: &str, theirs: &str) -> (String, Vec<String>) {
    let mut files = Files::memory().with("base", base).with("ours", ours).with("theirs", theirs);
    let [base, ours, theirs] = ["base", "ours", "theirs"].map(|path| Input::new(&files, path));
    let merged = PoolFormat::merge(&base, &ours, &theirs).unwrap();
    files.check_changes(&merged.changes).unwrap();
    files.apply(&merged.changes);
    (files.text(ours.path()).unwrap().text().into(), merged.conflicts.iter().map(ToString::to_string).collect())
}

#[track_caller]
fn merge(base: &TestPool, ours: &TestPool, theirs: &TestPool) -> TestPool {
    let (text, conflicts) = merge_texts(&base.text(), &ours.text(), &theirs.text());
    assert_eq!(conflicts, [""; 0]);
    TestPool::new(ours.path, &text)
}

/// The text with one side of each conflict.
fn resolved(text: &str, keeps_ours: bool) -> String {
    let mut is_kept = true;
    let keep = |line: &&str| {
        let marker = [("<<<<<<<", keeps_ours), ("=======", !keeps_ours), (">>>>>>>", true)]
            .into_iter()
            .find(|(start, _)| line.starts_with(start));
        is_kept = marker.map_or(is_kept, |(_, keeps_next)| keeps_next);
        is_kept && marker.is_none()
    };
    text.split_inclusive('\n').filter(keep).collect()
}

fn names(pool: &TestPool) -> String {
    pool.rooms().iter().map(|room| room.name.as_str()).collect::<Vec<_>>().join(" ")
}

#[test]
fn fields_of_one_room_merge_through_a_new_name() {
    for base in both_forms() {
        let ours = base.set("name=Shaft", &["name=Well", "author=Ann"]).unwrap();
        let theirs =
            base.set("name=Shaft", &["requires=GLOVE", "mine=2"]).unwrap().edit("name=Twin", &["remove"]).unwrap();
        let expected =
            ours.set("name=Well", &["requires=GLOVE", "mine=2"]).unwrap().edit("name=Twin", &["remove"]).unwrap();
        assert_eq!(merge(&base, &ours, &theirs).text(), expected.text());
    }
}

#[test]
fn rooms_are_added_removed_and_moved_on_either_side() {
    let text = |names: &str| -> String {
        names.split(' ').map(|name| format!("room \"{name}\"\n  window {},4\n", name.as_bytes()[0] - b'A')).collect()
    };
    for (ours, theirs, expected) in [
        ("A B C D X", "A B C D Y", "A B C D X Y"),
        ("A B C D X", "A B C D X", "A B C D X"),
        ("B C D", "Y A B Z C D", "Y B Z C D"),
        ("A B X C D", "D A B C", "D A B X C"),
        ("B C D A", "A B D", "B D A"),
        ("B C D A", "B C A D", "B C D A"),
        ("A B C D", "D C B A", "D C B A"),
    ] {
        let forms: [fn(&str) -> TestPool; 2] =
            [|text| TestPool::new("a.rooms", text), |text| TestPool::new("a.json", pool_of(text).source().text())];
        for form in forms {
            let merged = merge(&form(&text("A B C D")), &form(&text(ours)), &form(&text(theirs)));
            assert_eq!((names(&merged).as_str(), merged.rooms()), (expected, form(&text(expected)).rooms()));
        }
    }
}

#[test]
fn an_empty_base_is_an_empty_pool() {
    let [ours, theirs] =
        ["room \"A\"\nroom \"B\"", "room \"B\"\nroom \"C\""].map(|text| pool_of(text).source().text().to_owned());
    assert_eq!(names(&TestPool::new("a.json", &merge_texts("", &ours, &theirs).0)), "A B C");
    assert_eq!(merge_texts("", &ours, &theirs.replace("V5_0", "V4_0")).1, ["B, group: \"V5_0\" against \"V4_0\""]);
}

#[test]
fn a_conflict_names_its_room_and_field_and_keeps_both_sides() {
    for base in both_forms() {
        let ours = base.set("name=Shaft", &["author=Ann"]).unwrap().edit("name=Twin", &["remove"]).unwrap();
        let theirs =
            base.set("name=Shaft", &["author=Kim", "tags=Easy"]).unwrap().set("name=Twin", &["map=3"]).unwrap();
        let (text, conflicts) = merge_texts(&base.text(), &ours.text(), &theirs.text());
        assert_eq!(conflicts, ["Twin: none against \"a changed room\"", "Shaft, author: \"Ann\" against \"Kim\""]);
        assert!(errors_of(&text)[0].contains("unresolved merge conflict"));
        assert_eq!(resolved(&text, true), ours.set("name=Shaft", &["tags=Easy"]).unwrap().text());
        assert_eq!(TestPool::new(base.path, &resolved(&text, false)).rooms(), theirs.rooms());
    }
}

#[test]
fn changes_that_break_a_room_only_together_conflict() {
    let hall =
        "room \"A\"\n exits left, right\n requires GLOVE\n floor 0 doorway\n floor 2 open 2-10\n floor 62 doorway\n";
    let base = TestPool::new("a.json", pool_of(hall).source().text());
    let conflicts =
        |ours: &TestPool, theirs: &TestPool| merge_texts(&base.text(), &ours.text(), &theirs.text()).1.concat();
    let blocked = base.edit("", &["add", "breakable-blocks 40,2 1x9"]).unwrap();
    let found = conflicts(&blocked, &base.set("", &["requires=nothing"]).unwrap());
    assert!(
        found.starts_with("A, requirements and sideviewData (both sides' changes together give RequirementsTooWeak)"),
        "{found}"
    );
    let [swapped, closed] = ["isUpDownReversed=yes", "exits=left"].map(|change| base.set("", &[change]).unwrap());
    assert!(conflicts(&swapped, &closed).contains("A, connections"));
    assert!(
        conflicts(&base.set("", &["name=B"]).unwrap(), &base.edit("", &["add-room", "B"]).unwrap())
            .contains("DuplicateName")
    );
}

#[test]
fn our_layout_and_both_sides_comments_stay() {
    let [text, json] = both_forms();
    let ours = json.text().replace("  ", "\t").replace('\n', "\r\n").replacen('[', "[ // ours", 1);
    let theirs = json.set("name=Hall", &["author=Kim"]).unwrap().edit("", &["add-room", "New"]).unwrap().text();
    let expected = theirs.replace("  ", "\t").replace('\n', "\r\n").replacen('[', "[ // ours", 1);
    assert_eq!(merge_texts(&json.text(), &ours, &theirs).0, expected);
    assert_eq!(merge_texts(&json.text(), &ours, &format!("// theirs\n{theirs}")).0, expected + "// theirs\r\n");

    let theirs = TEXT.replace("  elevator 39", "  elevator 39  # goes up");
    let ours = text.set("name=Twin", &["author=Ann"]).unwrap().text();
    assert_eq!(merge_texts(TEXT, &ours, &theirs).0, ours.replace("  elevator 39", "  elevator 39  # goes up"));
}

#[test]
fn diff_says_when_the_bytes_changed_and_the_tiles_did_not() {
    let pool = |lines: &str| TestPool::new("a.rooms", &format!("room \"A\"\n{lines}"));
    let says_so = |old, new| pool(old).differences(&pool(new)).contains("bytes changed, but its tiles are the same");
    assert!(says_so("bricks 4,9 4x2", "bricks 4,9 2x2\nbricks 6,9 2x2"));
    assert!(says_so("bricks 4,9 4x2\nwindow 4,4", "window 4,4\nbricks 4,9 4x2"));
    assert!(!says_so("bricks 4,9 4x2", "bricks 4,9 3x2") && !says_so("locked-door 20,8", "locked-door 21,8"));
}

/// Steps on the rooms with these names, which never break a room.
fn any_steps(rooms: &'static str) -> impl Strategy<Value = Vec<(String, String)>> {
    let step = "author=[ab]|tags\\+=Easy|name=@[12]|map=[1-3]|add;window [1-5][0-9],4|copy;@[34]|remove";
    prop::collection::vec((rooms, step), 0..5)
}

fn edited(pool: &TestPool, steps: &[(String, String)]) -> TestPool {
    steps.iter().fold(pool.clone(), |pool, (room, step)| {
        let (condition, step) = (format!("name={room}"), step.replace('@', room));
        let words: Vec<&str> = step.split(';').collect();
        if step.contains('=') { pool.set(&condition, &words) } else { pool.edit(&condition, &words) }.unwrap_or(pool)
    })
}

fn sorted(pool: &TestPool) -> Vec<Room> {
    let mut rooms = pool.rooms();
    rooms.sort_by(|one, other| one.name.cmp(&other.name));
    rooms
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn one_sided_changes_are_taken_and_disjoint_ones_commute(one in any_steps("Hall|Twin"), other in any_steps("Shaft")) {
        for base in both_forms() {
            let (ours, theirs) = (edited(&base, &one), edited(&base, &other));
            prop_assert_eq!(merge(&base, &ours, &base).text(), ours.text());
            prop_assert_eq!(merge(&base, &ours, &ours).text(), ours.text());
            prop_assert_eq!(merge(&base, &base, &ours).rooms(), ours.rooms());
            let both = sorted(&edited(&ours, &other));
            prop_assert_eq!(&sorted(&merge(&base, &ours, &theirs)), &both);
            prop_assert_eq!(&sorted(&merge(&base, &theirs, &ours)), &both);
        }
    }
}

#[test]
#[ignore = "needs ROOMWRIGHT_CORPUS"]
fn real_pools_merge_line_for_line() {
    for pool in REAL_POOLS.map(real_pool) {
        let base = TestPool::new("pool.json", pool.source().text());
        let ours = base.set("pool_index<200", &["author=Ann"]).unwrap().edit("pool_index=7", &["remove"]).unwrap();
        let change = |pool: &TestPool| pool.set("palaceNumber=7&role=normal", &["tags+=Easy"]).unwrap();
        assert!(merge(&base, &ours, &change(&base)).text() == change(&ours).text());
        assert!(merge(&base, &base, &ours).text() == ours.text());
    }
}
