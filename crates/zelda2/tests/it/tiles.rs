//! A room's tiles, elevator and door are those that the game builds.

use std::{
    fs::File,
    io::{BufRead, BufReader},
};

use roomwright_core::testing;
use roomwright_zelda2::{
    game::{HEIGHT, Tile},
    pool::Room,
};
use serde_json::{Value, json};

use crate::pool_support::{hall_with, real_pool};

fn symbol(tile: Tile) -> char {
    match tile {
        Tile::Open => '.',
        Tile::FalseWall => 'f',
        Tile::Lava => '~',
        Tile::Breakable => 'B',
        Tile::Crumbling => 'c',
        Tile::Brick | Tile::Steel | Tile::Bridge | Tile::Canopy => '#',
    }
}

/// A column's tiles from the top.
fn column(room: &Room, x: usize) -> String {
    let tiles = room.tiles().unwrap();
    (0..HEIGHT).map(|y| symbol(tiles.at(x, y))).collect()
}

#[test]
fn every_object_writes_its_tiles() {
    for (lines, expected) in [
        ("window 30,4", "####..#######"),
        ("dragon-head 30,4", "####..#######"),
        ("wolf-head 30,4", "####..#######"),
        ("large-cloud 29,4", "####.########"),
        ("pillar 30,4 1x3", "####...######"),
        ("crystal-statue 27,4", "####.....####"),
        ("locked-door 30,4", "#############"),
        ("lava 30 width=1", "###########~~"),
        ("palace 7; lava 30 width=1", "##########~~~"),
        ("palace 7; crystal-statue 30,4; crystal-statue 29,8", "####..#######"),
        ("palace 7; castle-bricks 30,4 1x1; castle-steps 30,6 1x1", "####.#.######"),
    ] {
        assert_eq!(column(&hall_with(&format!("floor 20 wall; {lines}")), 30), expected, "{lines}");
    }
    assert_eq!(column(&hall_with("palace 7; canopy 30,4 2x1"), 30), "##..#......##");
}

#[test]
fn only_the_last_elevator_and_door_exist() {
    let room = hall_with("elevator 7; locked-door 10,8; elevator 39 lift=2; locked-door 44,7");
    let layout = room.layout().unwrap();
    assert_eq!((layout.elevator(), layout.locked_door(false), room.locks().doors), (Some((39, 2)), Some((44, 7)), 1));
}

#[test]
fn a_background_map_gives_its_tiles_and_no_more() {
    // Background map 3 has an elevator, a door, and a pit at column 39. The room's own floor has a ceiling.
    let room = Room { sideview_data: hex::decode("0660080B1100").unwrap(), bitmask: 0x0F, ..Room::default() };
    let layout = room.layout().unwrap();
    assert_eq!((layout.elevator(), layout.locked_door(false)), (None, None));
    assert_eq!([column(&room, 20), column(&room, 39)], ["########...##", "##.........##"]);
}

#[test]
#[ignore = "needs ROOMWRIGHT_CORPUS"]
fn every_enabled_room_is_as_the_game_builds_it() {
    let pool = real_pool("PalaceRooms.json");
    let file = File::open(testing::corpus_path("zelda2/data/game-tiles.jsonl.gz")).unwrap();
    let lines = BufReader::new(flate2::read::GzDecoder::new(file)).lines();
    let built: Vec<Value> = lines.map(|line| serde_json::from_str(&line.unwrap()).unwrap()).collect();
    assert_eq!(built.len(), 732);
    for built in built {
        let index = built["pool_index"].as_u64().unwrap() as usize;
        let room = &pool.rooms()[index];
        let (layout, tiles) = (room.layout().unwrap(), room.tiles().unwrap());
        let row = |y| (0..tiles.width()).map(|x| symbol(tiles.at(x, y))).collect::<String>();
        let door = layout.locked_door(room.is_great()).filter(|_| room.locks().doors > 0);
        let ours = json!({
            "pool_index": index,
            "name": room.name,
            "grid": Vec::from_iter((0..HEIGHT).map(row)),
            "cars": Vec::from_iter(layout.elevator().map(|(x, _)| x)),
            "doors": Vec::from_iter(door.map(|(x, _)| x)),
        });
        assert!(ours == built, "ours: {ours:#}\nthe game's: {built:#}");
    }
}
