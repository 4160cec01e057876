//! Files of earlier versions, which every later release must open. The fixtures are never written anew.

use roomwright_core::{Files, Input, OnConflict, Verbs, Verdict};
use roomwright_zelda2::{
    palace::{PalaceFormat, PalaceOptions, PalaceSet, Style},
    pool::PoolFormat,
};

use crate::{palace_support::reopen, pool_support::pool_of};

const POOL: &str = include_str!("../fixtures/pool-v1.json");
const EXPORT: &str = include_str!("../fixtures/pool-v1.rooms");

#[test]
fn a_palaces_json_opens() {
    let set = reopen(include_str!("../fixtures/palaces-v1.json")).unwrap();
    assert_eq!((set.seed, set.palaces.len(), set.palaces[6].length(), set.palaces[6].style), (1, 7, 8, Style::Mirror));
    assert_eq!(set.faults().len(), 0);
}

#[test]
fn a_line_opens_with_its_pool_in_either_form() {
    let options = PalaceOptions { pool: Some("pool".into()), ..PalaceOptions::default() };
    for pool in [POOL, EXPORT] {
        let files = Files::memory().with("set.jsonl", include_str!("../fixtures/line-v1.jsonl")).with("pool", pool);
        let input = Input::new(&files, "set.jsonl").with_options(options.clone());
        let set = PalaceSet::open(&files, input.path(), options.pool.as_deref()).unwrap();
        assert_eq!((set.seed, set.palaces.len(), set.palaces[6].length()), (1, 7, 5));
        assert_eq!(set.faults().len(), 0);
        assert!(PalaceFormat::solve(&input).unwrap().iter().all(|solution| solution.verdict == Verdict::Winnable));
    }
}

#[test]
fn an_export_builds_its_pool() {
    assert_eq!(pool_of(EXPORT).source().text(), POOL);
}

#[test]
fn an_export_still_knows_the_rooms_that_it_may_remove() {
    let (first, second) = (EXPORT.find("\nroom ").unwrap(), EXPORT.match_indices("\nroom ").nth(1).unwrap().0);
    let files = Files::memory().with("a.rooms", [&EXPORT[..first], &EXPORT[second..]].concat()).with("a.json", POOL);
    let built = PoolFormat::build(&Input::new(&files, "a.rooms"), "a.json".as_ref(), OnConflict::Refuse).unwrap();
    assert_eq!(pool_of(str::from_utf8(built.get("a.json").unwrap()).unwrap()).rooms(), &pool_of(POOL).rooms()[1..]);
}

#[test]
fn an_export_of_version_2_builds_its_pool_and_keeps_later_changes() {
    let export = include_str!("../fixtures/pool-v2.rooms");
    assert_eq!(pool_of(export).source().text(), POOL);
    let rename = |text: &str, room: usize| {
        text.replacen(&format!("\"{}\"", pool_of(POOL).label(room)), &format!("\"New {room}\""), 1)
    };
    let files = Files::memory().with("a.rooms", rename(export, 0)).with("a.json", rename(POOL, 1));
    let built = PoolFormat::build(&Input::new(&files, "a.rooms"), "a.json".as_ref(), OnConflict::Refuse).unwrap();
    assert_eq!(str::from_utf8(built.get("a.json").unwrap()).unwrap(), rename(&rename(POOL, 1), 0));
}
