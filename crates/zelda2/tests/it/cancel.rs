//! Edits that cancel leave the same bytes.

use roomwright_core::graph::Side;
use roomwright_zelda2::pool::{ElementKind, Exits, Pool, Room};
use serde_json::Value;

use crate::{
    pool_support::{REAL_POOLS, pool_of, real_pool},
    test_pool::{TEXT, TestPool, both_forms},
};

const FIRST: &str = "pool_index=0";

/// Shifts the element of the first room that has this row, and shifts it back. `None` if it cannot be shifted.
fn shifted_and_back(pool: &TestPool, position: usize) -> Option<TestPool> {
    let select = |pool: &TestPool, position: usize| {
        let (is_enemy, lines) =
            (pool.rooms()[0].elements().unwrap()[position].is_enemy(), pool.column("things", FIRST, "line"));
        let (table, key) = if is_enemy { ("enemies", "enemy") } else { ("objects", "command") };
        let skipped = lines.as_array().unwrap().len() - pool.column("enemies", FIRST, "line").as_array().unwrap().len();
        format!(
            "{FIRST}&{key}={}",
            pool.column(table, FIRST, key)[if is_enemy { position - skipped } else { position }]
        )
    };
    let mut element = pool.rooms()[0].elements().ok()?[position];
    if matches!(element.kind, ElementKind::PageSkip { .. }) {
        return None;
    }
    let shifted = pool.edit(&select(pool, position), &["shift", "1", "0"]).ok()?;
    element.x += 1;
    let position = shifted.rooms()[0].elements().unwrap().iter().position(|other| *other == element)?;
    shifted.edit(&select(&shifted, position), &["shift", "-1", "0"]).ok()
}

/// The pairs of edits of the first room after which the pool's bytes differ, and how many pairs were possible.
fn failures(pool: &TestPool, seed: usize) -> (Vec<String>, usize) {
    let room = &pool.rooms()[0];
    let set_exits = |pool: &TestPool, exits: Exits| pool.set(FIRST, &[&format!("exits={exits}")]).unwrap();
    let mut results = Vec::new();
    for side in Side::ALL {
        let other = if room.exits().has(side) { room.exits().without(side) } else { room.exits().with(side) };
        results.push((format!("toggle {side}"), Some(set_exits(&set_exits(pool, other), room.exits()))));
    }
    let closed =
        room.exits().sides().fold(pool.clone(), |pool, side| set_exits(&pool, pool.rooms()[0].exits().without(side)));
    results.push(("close all".into(), Some(set_exits(&closed, room.exits()))));
    let twice =
        |first: &[&str], second: &[&str]| pool.edit(FIRST, first).ok().map(|once| once.edit(FIRST, second).unwrap());
    for exit in room.exits().names() {
        results.push((format!("split {exit}"), twice(&["split", "The other half", exit], &["join"])));
    }
    results.push(("mirror".into(), twice(&["mirror"], &["mirror"])));
    let added = pool.edit(FIRST, &["add", "window 9,0"]).ok();
    results.push(("add".into(), added.map(|added| added.edit("line=window 9,0", &["remove"]).unwrap())));
    let count = room.elements().map_or(0, |elements| elements.len());
    for position in (1..count).filter(|position| (position + seed).is_multiple_of(7) || count < 9) {
        results.push((format!("shift {position}"), shifted_and_back(pool, position)));
    }
    let tried = results.iter().filter(|(_, result)| result.is_some()).count();
    let failed =
        results.into_iter().filter(|(_, result)| result.as_ref().is_some_and(|result| result.text() != pool.text()));
    let describe = |(name, result): (String, Option<TestPool>)| {
        let changes = roomwright_core::Changes::one(pool.path, result.unwrap().text());
        format!("{}: {name}\n{}", room.label(seed), pool.files.preview(&changes))
    };
    (failed.map(describe).collect(), tried)
}

/// Each room with its other half as a pool of its own, in the bytes that the file has for them.
fn single_rooms(pool: &Pool) -> Vec<TestPool> {
    let text = pool.source().text();
    let records: Vec<&str> = text.split('{').skip(1).map(|rest| rest.split('}').next().unwrap()).collect();
    assert_eq!(records.len(), pool.rooms().len());
    let one = |(index, linked): (usize, Option<usize>)| {
        let records: Vec<_> =
            [index].into_iter().chain(linked).map(|index| format!("  {{{}}}", records[index])).collect();
        TestPool::new("pool.json", &format!("[\n{}\n]\n", records.join(",\n")))
    };
    pool.linked_rooms().into_iter().enumerate().map(one).collect()
}

#[test]
fn edits_cancel_in_both_forms() {
    let original = "room \"A\"\n  exits left, up\n  connection-bytes 0FFF02FF\n  requires FAIRY or JUMP\n  floor 0 doorway\n  \
        window 4,4\n  pillar 4,2 1x9\n  pit 39,0 1x8\n  pit 40,0 1x8\n  elevator 39\n  enemy bot 30,9\n  enemy myu 12,9\n";
    let shaft = TEXT[TEXT.find("room \"Shaft").unwrap()..].replace("2x8", "1x8\n  pit 40,0 1x8");
    let forms = |text| [TestPool::new("a.rooms", text), TestPool::new("a.json", pool_of(text).source().text())];
    for pool in &[forms(original), forms(&shaft)].concat() {
        let failed = failures(pool, 0).0.concat();
        assert!(failed.is_empty(), "{failed}");
        for steps in [
            ["tags+=Easy", "tags-=Easy"],
            ["author=Ann", "author="],
            ["droppable-elevator=yes", "droppable-elevator=no"],
        ] {
            assert_eq!(pool.set(FIRST, &steps[..1]).unwrap().set(FIRST, &steps[1..]).unwrap().text(), pool.text());
        }
    }
}

#[test]
fn an_object_of_several_commands_is_shifted_there_and_back() {
    for pool in both_forms() {
        let shifted = pool.edit("kind=bricks", &["shift", "3", "-1"]).unwrap();
        assert_eq!(shifted.edit("kind=bricks", &["shift", "-3", "1"]).unwrap().text(), pool.text());
    }
}

#[test]
fn closing_an_exit_changes_no_other_byte_and_gives_no_finding_about_the_key() {
    let pool =
        TestPool::new("a.json", pool_of("room \"A\"\n exits left, right\n connection-bytes 13FFFF18").source().text());
    let closed = pool.set("", &["exits=left"]).unwrap();
    assert_eq!(closed.rooms(), [Room { connections: [0x13, 0xFF, 0xFF, 0xFF], ..pool.rooms().remove(0) }]);
    assert_eq!(serde_json::from_str::<Value>(&closed.text()).unwrap()[0]["previousBytes"]["connections"], "13FFFF18");
    assert!(pool_of(&closed.text()).check().iter().all(|finding| finding.code() != "UnknownKey"));
    assert_eq!(pool.differences(&closed), "~ A\n    exits: left, right → left\n");
}

#[test]
#[ignore = "needs ROOMWRIGHT_CORPUS"]
fn edits_cancel_in_every_real_room() {
    use rayon::prelude::*;
    for pool in REAL_POOLS.map(real_pool) {
        let rooms = single_rooms(&pool).into_par_iter().enumerate();
        let (failed, tried): (Vec<_>, Vec<usize>) = rooms.map(|(index, pool)| failures(&pool, index)).unzip();
        println!("{} pairs of edits", tried.iter().sum::<usize>());
        assert!(failed.concat().is_empty(), "{}", failed.concat().concat());
        assert!(tried.iter().sum::<usize>() > 10 * tried.len());
    }
}
