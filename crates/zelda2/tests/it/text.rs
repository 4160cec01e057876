use proptest::prelude::*;
use roomwright_core::Source;
use roomwright_zelda2::{
    game::HEIGHT,
    pool::{Pool, Room},
};

use crate::pool_support::{REAL_POOLS, any_room, errors_of, lines_of, pool_of, real_pool, seeded};

const HALL: &str = r#"
# A room as its author would write it.
defaults
  author Ann

room "Hall #2"
  exits left, right, up
  requires fairy or (JUMP or dash) and glove   # brackets multiply out
  floor 0 doorway
  floor 62 doorway
  floor 2 open 2-10
  pit 39,0 2x8
  elevator 39
  Steel-Bricks 10, 9  20 x 1
  item candle 20,8
  enemy red Stalfos 32,3
"#;

fn round_trip(bytes: &[u8]) -> String {
    let text = Pool::read(Source::decode("pool.json", bytes).unwrap()).unwrap().export(None).unwrap();
    assert!(pool_of(&text).json_bytes() == bytes);
    assert!(pool_of(&text.replace('\n', "\r\n")).json_bytes() == bytes);
    text
}

#[test]
fn a_room_written_from_scratch_gets_its_bytes_and_flags() {
    let pool = pool_of(HALL);
    let room = &pool.rooms()[0];
    assert_eq!((room.name.as_str(), room.author.as_str()), ("Hall #2", "Ann"));
    assert_eq!(hex::encode_upper(&room.sideview_data), "17600E08D208984F8A0F0096430DD7F05001D7E300DE0E");
    assert_eq!(hex::encode_upper(&room.enemies), "03109F");
    assert_eq!((room.connections, room.elevator_screen, room.bitmask), ([0, 0xFC, 0, 0], 2, 0x0F));
    assert_eq!(room.requirements.to_string(), "FAIRY or JUMP and GLOVE or DASH and GLOVE");
    assert!(room.enabled && room.has_item && !room.has_boss);
}

#[test]
fn a_text_of_its_own_making_has_no_layout_lines() {
    let text = round_trip(&pool_of(HALL).json_bytes());
    assert!(!text.contains("json") && !text.contains('@'), "{text}");
}

#[test]
fn later_lines_paint_over_earlier_ones_wherever_they_start() {
    let pool = pool_of("room \"A\"\n bricks 10,5 4x3\n pit 8,6 10x1");
    let tiles = pool.rooms()[0].tiles().unwrap();
    let column = |x| (0..HEIGHT).map(|y| if tiles.is_solid(x, y) { '#' } else { '.' }).collect::<String>();
    assert_eq!(column(11), "##...#.#...##");
    assert!(pool.rooms()[0].layout().unwrap().is_in_column_order());
}

#[test]
fn a_room_can_be_like_another() {
    let pool = pool_of(
        "room \"A\"\n exits left\n bricks 2,9 3x2\n enemy tinsuit 9,9\n\
         room \"B\"\n like \"A\"\n mirrored\n\
         room \"C\"\n like \"A\"\n palace 7\n enemy red-fokka 20,9\n window 30,4",
    );
    assert_eq!(lines_of(&pool.rooms()[1]), ["floor 0 open 2-10", "bricks 59,9 3x2", "enemy tinsuit 54,9"]);
    assert_eq!(pool.rooms()[1].exits().to_string(), "right");
    assert_eq!(lines_of(&pool.rooms()[2])[1..], ["bricks 2,9 3x2", "window 30,4", "enemy red-fokka 20,9"]);
}

#[test]
fn the_drop_page_and_the_roles_follow_from_the_content() {
    let pool = pool_of(
        "room \"A\"\n exits left drop\n pit 36,11 4x2\n\
         room \"B\"\n enemy horsehead 40,9\n enemy crystal-slot 55,5\n\
         room \"C\"\n palace 7\n enemy thunderbird 40,3\n has-boss no",
    );
    let [drop, boss, bird] = pool.rooms() else { panic!() };
    assert_eq!((drop.connections, drop.is_up_down_reversed, drop.has_drop), ([0, 0xFC, 0, 0xFC], true, true));
    assert!(boss.has_boss && boss.is_boss_room && bird.is_thunder_bird_room && !bird.has_boss);
}

#[test]
fn every_faulty_line_is_named_with_its_remedy() {
    let text = "room \"A\"\n brick 1,2 3x1\n exits lft\n enemy bot 5,2\n window 3,3 2x2\n\
        room \"B\"\n autor Ann\n requires JUMP, FAIRY\n tinsuit 4,9\n floor 2 open 3-7\n tags a\n tags b\n like \"C\"";
    assert_eq!(
        errors_of(text),
        [
            "pool:2: A: unknown object `brick`; did you mean `bricks`?",
            "pool:3: A: invalid value `lft` for `exits`: unknown exit `lft`; did you mean `left`?",
            "pool:4: A: an enemy must be in columns 0 to 63, and in row 1 or rows 3 to 9",
            "pool:5: A: window is always 1x2",
            "pool:7: B: unknown line `autor`; did you mean `author`?",
            "pool:8: B: invalid value `JUMP, FAIRY` for `requires`: a comma is ambiguous here; write `and` or `or`",
            "pool:9: B: unknown object `tinsuit`; did you mean `enemy tinsuit`?",
            "pool:10: B: invalid value `3-7` for `open`: a floor can open rows 1-3 to 1-10, or 2-10 to 8-10; \
             use bricks for other shapes; an example is `floor 2 open 2-10`",
            "pool:12: B: `tags` is given twice; keep one line",
            "pool:13: B: no room above is called `C`; name an earlier room",
        ]
    );
}

#[test]
fn a_text_of_version_1_still_builds_its_json() {
    let text = r#"roomwright-rooms 1

room "A" @0a1b2c
  group VANILLA
  exits left, drop
  connection-bytes 13FF2AFF
  json mine 1
  floor 0 doorway
  floor 2 open 1-9 sky unused=1
  skip 16
  pit 36,11 1x2 form=14
  enemy tinsuit 4,9 spawned

json-file {"mark":"","start":"[","between":",","end":"] // end"}
json-record @0a1b2c {"record":"{\"mine\":{},\"Group\":\"vanilla\",\"name\":{}}"}
"#;
    assert_eq!(
        pool_of(text).source().text(),
        r#"[{"mine":1,"Group":"vanilla","bitmask": "0F","connections": "13FF2AFF","elevatorScreen": -1,"enabled": true,"#.to_owned()
            + r#""enemies": "03F40C","hasDrop": true,"isUpDownReversed": true,"requirements": [],"#
            + r#""sideviewData": "0C600E08D291E100E200B4E1","name":"A"}] // end"#
    );
}

#[test]
fn a_later_version_is_refused() {
    assert_eq!(
        errors_of("roomwright-rooms 3\nwhatever comes"),
        ["pool:1: this file has version 3, but this Roomwright reads only up to version 2; update Roomwright"]
    );
}

#[test]
fn json_as_people_save_it_returns_byte_for_byte() {
    let json = "// ours\n[{\"Name\": \"caf\\u00e9 \\\"#\\\" \", \"bitmask\": \"0f\", \"connections\": \"00 FC FC FC\", \
        \"GROUP\": \"v4_4\", \"enemies\": \"0301\", \"requirements\": [[\"jump\"], []], \"palaceNumber\": 9, \
        \"sideviewData\": \"05600808\", \"my key\": {\"a\": 1.50}, \"map\": 1, \"map\": 2, \"tags\": [\"a, b\", \"\"],\n\
        }, /* second */\n\t{\"name\":\"\",\"bitmask\":\"0F\",\"connections\":\"FFFFFFFF\",\"enemies\":\"\",\
        \"requirements\":null,\"sideviewData\":\"\", \"author\": \"= \"},]";
    round_trip(json.as_bytes());
    round_trip(json.replace('\n', "\r\n").as_bytes());
    round_trip(format!("\u{feff}{json}").as_bytes());
    round_trip(&format!("\u{feff}{json}").encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    round_trip(b"[ ]");
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn any_room_returns_byte_for_byte(room in any_room(), name in ".{0,6}", tag in "[ ,#\"a\\[]{0,3}") {
        let room = Room { name, author: tag.clone(), tags: vec![tag], ..room };
        round_trip(&serde_json::to_vec(&[room]).unwrap());
    }

    #[test]
    fn a_damaged_text_is_read_or_refused(at in 0..HALL.len(), cut in 0..9usize, noise in "[0-9a-z,x=\"#@( é\n-]{0,4}") {
        let text = format!("roomwright-rooms 1{}{noise}{}", &HALL[..at], &HALL[HALL.len().min(at + cut)..]);
        if let Err(error) = Pool::read(Source::new("pool", text)) {
            prop_assert!(error.to_string().starts_with("pool:"));
        }
    }
}

#[test]
#[ignore = "needs ROOMWRIGHT_CORPUS"]
fn the_real_pools_return_byte_for_byte_and_an_edit_stays_in_its_room() {
    for pool in REAL_POOLS.map(real_pool) {
        let text = round_trip(&std::fs::read(pool.source().path()).unwrap());
        let edited = pool_of(&text.replacen("enemy tinsuit 4,9", "enemy bot 5,9", 1));
        let lines = pool.source().text().lines().zip(edited.source().text().lines());
        let changed: Vec<_> = lines.filter(|(old, new)| old != new).map(|(_, new)| new.trim()).collect();
        assert_eq!(changed, ["\"enemies\": \"097504109F23C445C4\","]);
    }
}
