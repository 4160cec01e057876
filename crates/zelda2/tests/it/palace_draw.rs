//! Maps of palaces.

use std::sync::Arc;

use proptest::prelude::*;
use roomwright_core::graph::{Abilities, RoomId, Side};
use roomwright_zelda2::{
    palace::{Palace, PlacedRoom, Style, draw},
    pool::{Need, Pool, Room, abilities_of},
};

use crate::pool_support::{any_room, seeded};

/// A palace of built-in rooms, each given as its name, map, and where left, right, up and down lead.
fn palace(rooms: &[(&str, u8, [Option<usize>; 4])]) -> Palace {
    let pool = Pool::built_in();
    let place = |&(name, map, links): &(&str, u8, [Option<usize>; 4])| {
        let pool_index = pool.find(name).unwrap();
        PlacedRoom {
            record: pool.rooms()[pool_index].clone(),
            pool_index,
            map,
            at: None,
            links: links.map(|link| link.map(RoomId)),
            mirrored: false,
        }
    };
    Palace { number: 2, style: Style::Reconstructed, rooms: rooms.iter().map(place).collect() }
}

/// The way to the boss has a drop, and under it a room from which only the glove leads on.
fn palace_with_a_trap() -> Palace {
    palace(&[
        ("Marsh portico", 0, [None, None, None, Some(1)]),
        ("Chute", 1, [None, None, Some(0), Some(2)]),
        ("Soft landing, east", 2, [None, Some(3), None, None]),
        ("Bricked-up arches", 3, [Some(2), Some(4), None, None]),
        ("Champion's hall", 4, [Some(3), None, None, None]),
    ])
}

fn svg(palace: &Palace, abilities: Option<Abilities>) -> String {
    draw::palace(palace, 1, abilities).scene.to_svg()
}

pub fn keys(svg: &str) -> Vec<String> {
    svg.split("data-key=\"").skip(1).map(|rest| rest[..rest.find('"').unwrap()].replace("&amp;", "&")).collect()
}

#[test]
fn a_map_names_each_room_and_shows_route_requirement_and_trap() {
    let picture = draw::palace(&palace_with_a_trap(), 9, None);
    assert_eq!(picture.name, "palace-2");
    assert_eq!(picture.caption, "reconstructed · seed 9 · 5 rooms · 4 steps to the boss · 1 trap");
    let svg = picture.scene.to_svg();
    assert_eq!(keys(&svg), [0, 1, 2, 3, 4].map(|room| format!("palace=2&room={room}")));
    for text in
        [">Route<", ">Drop<", ">GLOVE<", ">Trap<", "Chute\nby Roomwright", "from room 1 to room 2 with no abilities"]
    {
        assert!(svg.contains(text), "{text}");
    }
    assert!(!svg.contains("Out of reach") && !svg.contains(">Lava<"));
}

#[test]
fn abilities_dim_what_they_do_not_reach_and_keep_only_their_own_traps() {
    let palace = palace_with_a_trap();
    let [without, with] = [&[Need::JUMP], &[Need::GLOVE]].map(|needs| svg(&palace, Some(abilities_of(needs))));
    assert_eq!(without.matches("\nOut of reach").count(), 2);
    assert!(without.contains("no way past the boss · 1 trap") && !without.contains(">Route<"));
    assert!(with.contains("with GLOVE · 4 steps to the boss · no traps") && !with.contains("Out of reach"));
}

#[test]
fn the_halves_of_a_segmented_room_share_one_picture_and_keep_their_keys() {
    let palace = palace(&[
        ("Party wall, second half", 5, [None, Some(1), None, None]),
        ("Party wall", 5, [Some(0), None, None, None]),
    ]);
    let svg = svg(&palace, None);
    assert!(svg.contains("1 room ") && svg.contains(">1+0<"));
    assert_eq!(keys(&svg), ["palace=2&room=1", "palace=2&room=0"]);
}

#[test]
fn a_mirrored_room_is_drawn_as_its_mirror_image() {
    let mut flipped = palace(&[("Guardroom, east", 0, [None; 4])]);
    let mut image = flipped.clone();
    let upright = svg(&flipped, None);
    flipped.rooms[0].mirrored = true;
    image.rooms[0].record = Arc::new(image.rooms[0].record.mirrored().unwrap());
    assert_eq!(svg(&flipped, None).replace(", mirrored", ""), svg(&image, None));
    assert_ne!(svg(&image, None), upright);
}

#[test]
fn a_towers_floor_wraps_round() {
    let mut tower =
        palace(&[("Pillared hall", 0, [Some(1), Some(1), None, None]), ("Quarry", 1, [Some(0), Some(0), None, None])]);
    (tower.style, tower.rooms[0].at, tower.rooms[1].at) = (Style::Tower, Some([0, 0]), Some([1, 0]));
    assert!(svg(&tower, None).contains("Round the tower"));
    tower.rooms[1].links[Side::Right as usize] = None;
    assert!(svg(&tower, None).contains("One way"));
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn any_rooms_linked_anyhow_can_be_drawn(
        rooms in prop::collection::vec((any_room(), any::<[Option<u8>; 4]>(), any::<bool>(), 0..6u8), 1..7),
    ) {
        let place = |(room, links, mirrored, map): &(Room, [Option<u8>; 4], bool, u8)| PlacedRoom {
            record: Arc::new(room.clone()),
            pool_index: 0,
            map: *map,
            at: Some([i32::from(*map), 0]),
            links: links.map(|link| link.map(|to| RoomId(usize::from(to) % rooms.len()))),
            mirrored: *mirrored,
        };
        let palace = Palace { number: 4, style: Style::Chaos, rooms: rooms.iter().map(place).collect() };
        prop_assert_eq!(keys(&svg(&palace, None)).len(), rooms.len());
    }
}
