//! Reading pools.

use std::{
    fs::File,
    io::{BufRead, BufReader},
    path::Path,
};

use roomwright_core::{Files, Format, Probe, Source, graph::Side, testing};
use roomwright_zelda2::{
    game::{Enemy, Sideview},
    pool::{Group, Pool, PoolFormat, schema, upgrade},
};
use serde_json::{Value, json};

use crate::pool_support::{REAL_POOLS, errors_of, pool_of, real_pool};

const NEEDED: &str =
    r#""bitmask": "0F", "connections": "00FCFC00", "enemies": "01", "requirements": [], "sideviewData": "04600E08""#;

fn record(name: &str, more: &str) -> String {
    format!("{{\"name\": \"{name}\", {NEEDED}{more}}}")
}

#[test]
fn keys_and_groups_are_read_in_any_letter_case() {
    let pool = pool_of(&format!(
        "[{}]",
        record("A", r#", "IsEntrance": true, "GROUP": "v4_4", "Requirements": ["FAIRY", ["jump", "DASH"]], "mine": 1"#)
    ));
    let room = &pool.rooms()[0];
    assert!(room.is_entrance && !room.enabled);
    assert_eq!((room.group, room.elevator_screen), (Group::V5_0, 0));
    assert_eq!(room.requirements.to_string(), "FAIRY or JUMP and DASH");
    assert!(pool.export(None).unwrap().contains("\n  json mine 1\n"));
}

#[test]
fn one_bad_room_does_not_hide_the_next() {
    let rooms = [
        record("A", r#", "connections": "00FC""#),
        record("B", r#", "enabled": 1, "requirements": ["GLOVES"]"#),
        record("", r#", "enemies": "0G""#),
        record("D", "").replace("sideviewData", "sideviewDta"),
        "7".into(),
    ];
    assert_eq!(
        errors_of(&format!("[\n{}]", rooms.join(",\n"))),
        [
            "pool:2: A: invalid `connections`: expected 4 bytes, found 2; write 8 hex digits",
            "pool:3: B: invalid `enabled`: found a number; write true or false, without quotes",
            "pool:3: B: invalid `requirements`: unknown requirement `GLOVES`; did you mean `GLOVE`?",
            "pool:4: unnamed room 2: invalid `enemies`: `G` is not a hex digit; write two digits, 0-9 or A-F, for each byte",
            "pool:5: D: `sideviewData` is missing; rename `sideviewDta` to `sideviewData`",
            "pool:6: unnamed room 4: invalid room: found a number; write the room's fields between { and }"
        ]
    );
}

#[test]
fn what_is_no_list_of_rooms_is_refused_with_its_place() {
    assert!(errors_of(&record("A", ""))[0].starts_with("pool:1: expected a list of rooms, found an object"));
    assert!(errors_of(&format!("[\n{}\n{}]", record("A", ""), record("B", "")))[0].contains("not valid JSON"));
    assert!(errors_of("")[0].contains("holds no JSON"));
    assert!(errors_of(&"[".repeat(100_000))[0].contains("limit of 512"));
}

#[test]
fn pools_are_recognised_even_when_damaged() {
    let is_pool = |name: &str, text: &str| {
        PoolFormat.recognises(&Probe::new(&Files::disk().with(name, text), Path::new(name)).unwrap())
    };
    assert!(is_pool("a.json", "[{\"SIDEVIEWDATA\": \"04"));
    assert!(is_pool("a.txt", "# mine\nroom \"A\"") && is_pool("A.ROOMS", "") && is_pool("a", "roomwright-rooms 1"));
    assert!(!is_pool("a.json", "{\"format\": \"roomwright-palaces\", \"sideviewData\": 1}"));
    assert!(!is_pool("a.json", "[{\"name\": \"lamp\"}]"));
}

fn upgraded(text: &str) -> Pool {
    let changes = upgrade(&Source::new("pool", text)).unwrap();
    pool_of(str::from_utf8(changes.get("pool").unwrap()).unwrap())
}

#[test]
fn the_oldest_shape_is_named_and_converted() {
    let old = r#"[{"name": "", "enabled": true, "group": "palace7vanilla", "map": 9, "connections": "23FFFF28",
        "enemies": "01", "sideviewData": "04600E08", "bitmask": "0F", "isFairyBlocked": false, "isGloveBlocked": true,
        "isJumpBlocked": true, "elevatorScreen": -1, "memoryAddress": "01474F"}]"#;
    assert_eq!(
        errors_of(old),
        [
            "pool:2: this pool has the old format from before 2024, in which `isFairyBlocked` and similar keys stand for \
          requirements; convert it: roomwright edit \"pool\" upgrade"
        ]
    );
    let pool = upgraded(old);
    let room = &pool.rooms()[0];
    assert_eq!(room.requirements.to_string(), "JUMP and GLOVE or FAIRY and GLOVE");
    assert_eq!((room.group, room.palace_number, room.memory_address), (Group::Vanilla, Some(7), 0x1474F));
    assert!(!pool.source().text().contains("Blocked"));
}

#[test]
fn zero_for_no_exit_is_told_from_zero_for_an_exit() {
    let pool = |connections: &str| {
        let more = format!(r#", "elevatorScreen": -1, "connections": "{connections}""#);
        format!("[{}, {}]", record("A", &more), record("B", &more))
    };
    assert!(errors_of(&pool("13000018"))[0].contains("a connection byte of 00 means no exit"));
    assert_eq!(upgraded(&pool("13000018")).rooms()[1].exits().to_string(), "left, right");
    assert_eq!(pool_of(&pool("00FCFC00")).rooms()[1].exits().to_string(), "left, right");
    assert!(upgrade(&Source::new("pool", pool("00FCFC00"))).unwrap().is_empty());
}

#[test]
fn a_blocker_that_the_requirements_lack_is_never_dropped_in_silence() {
    let with = |more: &str| format!("[{}]", record("A", &format!(r#", "isGloveBlocked": true{more}"#)));
    assert!(errors_of(&with(""))[0].contains("`isGloveBlocked` and similar keys"));
    assert_eq!(pool_of(&with(r#", "requirements": ["GLOVE"]"#)).rooms().len(), 1);
}

#[test]
fn the_published_schema_is_current() {
    testing::assert_published("schemas/zelda2-pool.schema.json", &format!("{:#}\n", schema()));
    assert_eq!(schema()["$defs"]["room"]["properties"].as_object().unwrap().len(), 27);
}

#[test]
#[ignore = "needs ROOMWRIGHT_CORPUS"]
fn both_real_pools_load_and_their_bytes_encode_as_they_were() {
    let pools = REAL_POOLS.map(real_pool);
    let counts = |pool: &Pool| (pool.rooms().len(), pool.rooms().iter().filter(|room| room.enabled).count());
    assert_eq!(pools.each_ref().map(counts), [(811, 732), (604, 582)]);
    for room in pools[0].rooms() {
        assert_eq!(Sideview::decode(&room.sideview_data).unwrap().encode().unwrap(), room.sideview_data);
        assert_eq!(Enemy::encode_list(&room.enemy_list().unwrap()).unwrap(), room.enemies);
    }
}

#[test]
#[ignore = "needs ROOMWRIGHT_CORPUS"]
fn every_real_room_decodes_as_the_randomizer_reads_it() {
    let pool = real_pool(REAL_POOLS[0]);
    let file = File::open(testing::corpus_path("zelda2/data/decoded-rooms.jsonl.gz")).unwrap();
    let lines: Vec<String> = BufReader::new(flate2::read::GzDecoder::new(file)).lines().map(Result::unwrap).collect();
    assert_eq!(lines.len(), 811);
    for (index, (room, line)) in pool.rooms().iter().zip(lines).enumerate() {
        let exits = room.exits();
        // The Randomizer takes the already-spawned bit for part of the height.
        let row_there = |enemy: &Enemy| if enemy.already_spawned { enemy.y.max(2) + 8 } else { enemy.y };
        let enemies = room.enemy_list().unwrap();
        // Its `drop` is the bare flag, which one disabled room has without a way down.
        assert_eq!(exits.has_drop(), room.has_drop && index != 539);
        let ours = json!({
            "pool_index": index,
            "name": room.name,
            "exits": {
                "left": exits.has(Side::Left), "right": exits.has(Side::Right), "up": exits.has(Side::Up),
                "down": exits.has(Side::Down), "drop": room.has_drop,
            },
            "pages": room.layout().unwrap().pages(),
            "enemies": enemies.iter().map(|own| json!({"id": own.id, "x": own.x, "y": row_there(own)})).collect::<Vec<_>>(),
        });
        // Its grid is not the game's, which `tiles.rs` compares with.
        let mut theirs: Value = serde_json::from_str(&line).unwrap();
        theirs.as_object_mut().unwrap().remove("solid");
        assert_eq!(ours, theirs);
    }
}
