//! Pools and rooms for the tests of reading and editing.

use proptest::{prelude::*, test_runner::RngSeed};
use roomwright_core::{Files, Source, testing};
use roomwright_zelda2::{
    game::{Command, CommandKind, Enemy, Sideview},
    pool::{Pool, Room},
};

pub const REAL_POOLS: [&str; 2] = ["PalaceRooms.json", "CustomRooms.json"];

pub fn real_pool(name: &str) -> Pool {
    Pool::open(&Files::disk(), &testing::corpus_path(&format!("zelda2/data/{name}"))).unwrap()
}

pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(2), failure_persistence: None, ..ProptestConfig::default() }
}

fn any_command() -> impl Strategy<Value = Command> {
    let kind = prop_oneof![
        8 => (0..13usize, any::<u8>().prop_filter("a collectable", |id| *id != 0x0F))
            .prop_map(|(y, id)| CommandKind::Object { y, id }),
        2 => any::<u8>().prop_map(|code| CommandKind::Floor { code }),
        1 => (0..13usize, 0..0x28u8).prop_map(|(y, id)| CommandKind::Collectable { y, id }),
        1 => (1..=16usize).prop_map(|width| CommandKind::Lava { width }),
        1 => (0..16u8).prop_map(|lift| CommandKind::Elevator { lift }),
        1 => (0x60..=0xFFu8).prop_map(|byte| CommandKind::Unknown { byte }),
        1 => (0..2u8).prop_map(|unused| CommandKind::PageSkip { unused }),
    ];
    (0..66usize, kind).prop_map(|(x, kind)| Command { x, kind })
}

fn any_layout() -> impl Strategy<Value = Vec<u8>> {
    let parts = (any::<[u8; 3]>(), prop::collection::vec(any_command(), 0..20), prop::bool::weighted(0.8));
    parts.prop_map(|(mut header, mut commands, sorted)| {
        if sorted {
            commands.sort_by_key(|command| command.x);
            header[2] &= !7;
        }
        Sideview { header, commands }.encode().unwrap()
    })
}

fn any_enemies() -> impl Strategy<Value = Vec<u8>> {
    prop::collection::vec(any::<[u8; 2]>(), 0..6).prop_map(|entries| {
        let bytes: Vec<u8> = [1 + 2 * entries.len() as u8].into_iter().chain(entries.concat()).collect();
        assert_eq!(Enemy::encode_list(&Enemy::decode_list(&bytes).unwrap()).unwrap(), bytes);
        bytes
    })
}

/// Rooms of any width, with overlapping objects, some of them past the end or out of order.
pub fn any_room() -> impl Strategy<Value = Room> {
    let connections = prop::array::uniform4(prop::sample::select(vec![0, 0x17, 0xFC, 0xFF]));
    let palace = prop::sample::select(vec![None, Some(3), Some(7)]);
    (any_layout(), any_enemies(), connections, palace, -1..4i8, any::<u8>(), any::<[bool; 9]>()).prop_map(
        |(sideview_data, enemies, connections, palace_number, elevator_screen, bitmask, flags)| Room {
            sideview_data,
            enemies,
            connections,
            palace_number,
            elevator_screen,
            bitmask,
            has_drop: flags[0],
            is_up_down_reversed: flags[1],
            enabled: flags[2],
            has_item: flags[3],
            has_boss: flags[4],
            is_boss_room: flags[5],
            is_entrance: flags[6],
            is_drop_zone: flags[7],
            is_thunder_bird_room: flags[8],
            ..Room::default()
        },
    )
}

pub fn pool_of(text: &str) -> Pool {
    Pool::read(Source::new("pool", text)).unwrap_or_else(|error| panic!("{error}"))
}

/// Each line of the error that reading gives.
pub fn errors_of(text: &str) -> Vec<String> {
    Pool::read(Source::new("pool", text)).unwrap_err().to_string().lines().map(str::to_owned).collect()
}

pub fn lines_of(room: &Room) -> Vec<String> {
    room.elements().unwrap().iter().map(|thing| thing.line(room.enemy_table())).collect()
}

/// A hall with a doorway on each side and these further lines, which are separated by semicolons.
pub fn hall_with(lines: &str) -> Room {
    let text =
        format!("room \"A\"\nfloor 0 doorway\nfloor 2 open 2-10\nfloor 62 doorway\n{}\n", lines.replace(';', "\n"));
    Room::clone(&pool_of(&text).rooms()[0])
}
