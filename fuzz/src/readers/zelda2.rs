use std::sync::LazyLock;

use serde_json::{Value, json};

use crate::{Reader, verbs};

pub const SIDEVIEW: Reader =
    Reader { name: "sideview", seeds: || values_of("sideviewData"), read: |bytes| in_room("sideviewData", bytes) };

pub const ENEMIES: Reader =
    Reader { name: "enemies", seeds: || values_of("enemies"), read: |bytes| in_room("enemies", bytes) };

pub const POOL: Reader = Reader { name: "pool", seeds: || vec![example_pool()], read: pool };

pub const EXPORT: Reader = Reader {
    name: "pool-export",
    seeds: || {
        let export = verbs::file("pool", "pool.json", &example_pool()).export(&verbs::path("pool.rooms"));
        [verbs::contents(export), vec![example_rooms()]].concat()
    },
    read: |bytes| verbs::export("pool", "pool.rooms", bytes, "pool.json"),
};

pub const PALACES: Reader = Reader {
    name: "palaces",
    seeds: || vec![verbs::fixture("zelda2/tests/fixtures/palaces-v1.json")],
    read: |bytes| verbs::all(&verbs::file("palaces", "palaces.json", bytes)),
};

fn example_rooms() -> Vec<u8> {
    verbs::example("pool").read(&verbs::path("my-rooms.rooms")).expect("the example has it")
}

fn example_pool() -> Vec<u8> {
    verbs::contents(verbs::file("pool", "pool.rooms", &example_rooms()).build(&verbs::path("pool.json"))).remove(0)
}

/// The example's whole pool, which holds the built-in rooms.
static ROOMS: LazyLock<Vec<Value>> = LazyLock::new(|| {
    let pool = verbs::example("pool").read(&verbs::path("pool.json")).expect("the example has it");
    serde_json::from_slice(&pool).expect("a pool is a list")
});

fn values_of(key: &str) -> Vec<Vec<u8>> {
    ROOMS.iter().map(|room| hex::decode(room[key].as_str().expect("it is text")).expect("it is hex")).collect()
}

/// Puts the bytes in a room. The first is the length, and nearly any other is refused at once, so it picks the room.
fn in_room(key: &str, bytes: &[u8]) -> bool {
    let (mut room, mut bytes) = (ROOMS[0].clone(), bytes.to_vec());
    if let (Ok(length), Some(first @ 1..)) = (u8::try_from(bytes.len()), bytes.first_mut()) {
        room = ROOMS[usize::from(*first) * ROOMS.len() / 256].clone();
        *first = length;
    }
    room[key] = hex::encode_upper(bytes).into();
    pool(json!([room]).to_string().as_bytes())
}

fn pool(bytes: &[u8]) -> bool {
    let pool = verbs::file("pool", "pool.json", bytes);
    verbs::round_trip(&pool, "pool.rooms");
    verbs::all(&pool)
}
