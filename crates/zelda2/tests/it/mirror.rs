use proptest::prelude::*;
use roomwright_zelda2::{
    game::{HEIGHT, Tile},
    pool::Room,
};

use crate::pool_support::{REAL_POOLS, any_room, real_pool, seeded};

fn columns(room: &Room) -> Vec<Vec<Tile>> {
    let tiles = room.tiles().unwrap();
    (0..tiles.width()).map(|x| (0..HEIGHT).map(|y| tiles.at(x, y)).collect()).collect()
}

fn assert_is_flipped(room: &Room) {
    let mirrored = room.mirrored().unwrap();
    let flipped: Vec<_> = columns(room).into_iter().rev().collect();
    assert!(columns(&mirrored) == flipped, "{}", room.name);
    assert_eq!(mirrored.exits(), room.exits().mirrored());
    assert!(mirrored.layout().unwrap().is_in_column_order() || !mirrored.mirror_sideview_data.is_empty());
    let back = mirrored.mirrored().unwrap();
    assert!(columns(&back) == columns(room), "{}", room.name);
    assert_eq!(
        (back.connections, back.bitmask, back.elevator_screen, back.is_up_down_reversed),
        (room.connections, room.bitmask, room.elevator_screen, room.is_up_down_reversed)
    );
}

fn room(layout: &str, enemies: &str) -> Room {
    let (sideview_data, enemies) = (hex::decode(layout).unwrap(), hex::decode(enemies).unwrap());
    Room { sideview_data, enemies, connections: [0, 0xFC, 0xFC, 0xFC], elevator_screen: -1, ..Room::default() }
}

#[test]
fn a_short_room_flips_about_its_own_middle() {
    // Two pages, an elevator at column 7, a right shooter at (2, 3), and the first page's item bit alone.
    let short = Room { elevator_screen: 0, bitmask: 0b1001, ..room("06200808F750", "031216") };
    let mirrored = short.mirrored().unwrap();
    assert_eq!(hex::encode_upper(&mirrored.sideview_data), "08200808E100F750");
    assert_eq!(hex::encode_upper(&mirrored.enemies), "031D57");
    assert_eq!((mirrored.elevator_screen, mirrored.bitmask), (1, 0b0101));
    assert_eq!(mirrored.exits().to_string(), "right");
}

#[test]
fn a_drop_changes_page() {
    let with_drop = Room { has_drop: true, connections: [0, 4, 0xFF, 0xFC], ..room("04600808", "01") };
    let mirrored = with_drop.mirrored().unwrap();
    assert_eq!((mirrored.connections, mirrored.drop_page()), ([0xFC, 0xFF, 4, 0], 2));
    assert!(with_drop.may_be_mirrored());
    assert!(!Room { connections: [0; 4], ..with_drop }.may_be_mirrored());
}

#[test]
fn an_authors_own_image_is_taken_only_when_it_has_the_flipped_grid() {
    let plain = room("066008085220", "01");
    let with_image = |image| Room { mirror_sideview_data: hex::decode(image).unwrap(), ..plain.clone() }.mirrored();
    assert_eq!(hex::encode_upper(with_image("0A6008083400E3005D20").unwrap().sideview_data), "0A6008083400E3005D20");
    assert_eq!(with_image("04600808"), plain.mirrored());
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn any_room_flips_exactly(room in any_room()) {
        assert_is_flipped(&room);
    }
}

#[test]
#[ignore = "needs ROOMWRIGHT_CORPUS"]
fn every_real_room_flips_exactly() {
    for pool in REAL_POOLS.map(real_pool) {
        pool.rooms().iter().filter(|room| room.layout().is_ok()).for_each(|room| assert_is_flipped(room));
    }
    let pool = real_pool(REAL_POOLS[0]);
    let may_flip = pool.rooms().iter().filter(|room| room.enabled && !room.is_great() && room.may_be_mirrored());
    // The Randomizer's 358, less three whose authors drew another image than the exact one.
    assert_eq!(may_flip.count(), 355);
}
