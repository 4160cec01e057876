//! Pictures of rooms, pools and palaces.

use std::{path::Path, sync::Arc};

use proptest::prelude::*;
use roomwright_core::{
    Files, Format, Input, Settings,
    graph::{Abilities, Side},
    scene::Drawing,
};
use roomwright_zelda2::{
    Generator, Options,
    palace::{Palace, PlacedRoom, Style, draw},
    pool::{Need, Pool, PoolFormat, Room, abilities_of},
};

use crate::pool_support::{REAL_POOLS, any_room, pool_of, real_pool, seeded};

/// A palace of built-in rooms, each given as its name, map, and where left, right, up and down lead.
fn palace(rooms: &[(&str, u8, [Option<usize>; 4])]) -> Palace {
    let pool = Pool::built_in();
    let place = |&(name, map, links): &(&str, u8, _)| {
        let pool_index = pool.find(name).unwrap();
        PlacedRoom { record: pool.rooms()[pool_index].clone(), pool_index, map, at: None, links, mirrored: false }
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

fn keys(svg: &str) -> Vec<String> {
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

#[test]
fn a_set_is_drawn_as_its_settings_say() {
    let set = Generator::new(&Pool::built_in(), Options::default()).unwrap().generate(1).unwrap();
    let names = |settings: Settings| {
        let drawing = draw::palace_set(&set, &settings).map_err(|error| error.to_string());
        drawing.map(|drawing| Vec::from_iter(drawing.pictures.into_iter().map(|picture| picture.name)))
    };
    assert_eq!(names(Settings::new()).unwrap(), Vec::from_iter((1..=7).map(|number| format!("palace-{number}"))));
    assert_eq!(names(Settings::new().with("palace", 3).with("abilities", "jump, Glove")).unwrap(), ["palace-3"]);
    assert!(names(Settings::new().with("abilities", "glov")).unwrap_err().contains("did you mean `GLOVE`?"));
}

#[test]
fn a_rooms_commands_and_enemies_have_keys() {
    let pool = pool_of("room \"A\"\n window 4,4\n item small-key 9,9\n enemy bot 12,9\n");
    let svg = roomwright_zelda2::pool::draw::room(&pool.rooms()[0], 12).to_svg();
    assert_eq!(keys(&svg), ["", "&command=0", "&command=1", "&enemy=0"].map(|more| format!("pool_index=12{more}")));
    assert!(svg.contains("small key\nat 9, 9") && svg.contains("Bot\nat 12, 9"));
}

#[test]
fn sheets_hold_every_room_once() {
    let pool = Pool::built_in();
    let all: Vec<usize> = (0..pool.rooms().len()).collect();
    let drawn = keys(&roomwright_zelda2::pool::draw::rooms(&pool, &all, "all").into_scene().to_svg());
    assert_eq!(drawn, Vec::from_iter(all.iter().map(|index| format!("pool_index={index}"))));
}

#[test]
fn settings_choose_rooms_by_name_by_field_and_by_content() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("three.rooms");
    std::fs::write(&path, "room \"A\"\n author Kim\nroom \"B\"\n author Kim\n lava 9 width=2\nroom \"C\"\n").unwrap();
    let rooms = |name: &str, value: &str| {
        let drawing = PoolFormat.draw(Input::new(&Files::disk(), &path).with(&Settings::new().with(name, value)));
        let keys = drawing.map(|drawing| keys(&drawing.into_scene().to_svg())).map_err(|error| error.to_string());
        keys.map(|keys| keys.into_iter().filter(|key| !key.contains('&')).collect::<Vec<_>>().join(" "))
    };
    assert_eq!(rooms("room", "C").unwrap(), "pool_index=2");
    assert_eq!(rooms("where", "author=kim").unwrap(), "pool_index=0 pool_index=1");
    assert_eq!(rooms("where", "kind=lava").unwrap(), "pool_index=1");
    assert!(rooms("where", "author=Lee").unwrap_err().contains("no room has author=Lee"));
}

#[test]
fn a_name_stays_text_and_bad_bytes_are_explained() {
    let room =
        Room { name: "</title><script>alert(1)</script>\u{0}".into(), sideview_data: vec![9, 0], ..Room::default() };
    let scene = roomwright_zelda2::pool::draw::room(&room, 0);
    assert!(scene.to_png(0.25).unwrap().starts_with(b"\x89PNG"));
    assert!(scene.to_svg().contains("it is shorter than its header") && !scene.to_svg().contains("<script"));
    assert!(Drawing::single(room.name, scene).to_files(Path::new("room.html"), 1.0).is_ok());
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
            links: links.map(|link| link.map(|to| usize::from(to) % rooms.len())),
            mirrored: *mirrored,
        };
        let palace = Palace { number: 4, style: Style::Chaos, rooms: rooms.iter().map(place).collect() };
        prop_assert_eq!(keys(&svg(&palace, None)).len(), rooms.len());
        prop_assert_eq!(&keys(&roomwright_zelda2::pool::draw::room(&rooms[0].0, 0).to_svg())[0], "pool_index=0");
    }
}

#[test]
#[ignore = "needs ROOMWRIGHT_CORPUS"]
fn every_real_room_is_drawn() {
    for pool in REAL_POOLS.map(real_pool) {
        for (index, room) in pool.rooms().iter().enumerate() {
            assert!(
                !roomwright_zelda2::pool::draw::room(room, index).to_svg().contains("cannot be drawn"),
                "{}",
                pool.label(index)
            );
        }
    }
}
