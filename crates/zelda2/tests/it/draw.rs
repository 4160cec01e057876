//! Pictures of rooms and pools.

use std::path::Path;

use proptest::prelude::*;
use roomwright_core::{Files, Input, Verbs, arguments::parse_options, scene::Drawing};
use roomwright_zelda2::pool::{Pool, PoolFormat, Room, draw};

use crate::{
    palace_draw::keys,
    pool_support::{REAL_POOLS, any_room, hall_with, pool_of, real_pool, seeded},
};

#[test]
fn a_rooms_commands_and_enemies_have_keys() {
    let pool = pool_of("room \"A\"\n window 4,4\n item small-key 9,9\n enemy bot 12,9\n");
    let svg = draw::room(&pool.rooms()[0], 12).to_svg();
    assert_eq!(keys(&svg), ["", "&command=0", "&command=1", "&enemy=0"].map(|more| format!("pool_index=12{more}")));
    assert!(svg.contains("small key\nat 9, 9") && svg.contains("Bot\nat 12, 9"));
}

#[test]
fn a_door_is_drawn_locked_only_if_the_player_meets_it_locked() {
    let svg = |lines| draw::room(&hall_with(lines), 0).to_svg();
    let frames = |lines| svg(lines).matches("stroke-dasharray").count();
    assert_eq!(frames("locked-door 40,8"), 0);
    assert_eq!(frames("locked-door 40,8; bitmask 0D"), 1);
    assert_eq!(frames("locked-door 20,8; locked-door 40,8"), 1);
    assert!(svg("locked-door 40,8; bitmask 0D").contains("starts open"));
}

#[test]
fn sheets_hold_every_room_once() {
    let pool = Pool::built_in();
    let all: Vec<usize> = (0..pool.rooms().len()).collect();
    let drawn = keys(&draw::rooms(&pool, &all, "all").into_scene().to_svg());
    assert_eq!(drawn, Vec::from_iter(all.iter().map(|index| format!("pool_index={index}"))));
}

#[test]
fn options_choose_rooms_by_name_by_field_and_by_content() {
    let text = "room \"A\"\n author Kim\nroom \"B\"\n author Kim\n lava 9 width=2\nroom \"C\"\n";
    let input = Input::new(&Files::memory().with("three.rooms", text), "three.rooms");
    let rooms = |name: &str, value: &str| {
        let drawing = PoolFormat::draw(&input.clone().with_options(parse_options([(name, value)]).unwrap()));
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
    let scene = draw::room(&room, 0);
    assert!(scene.to_png(0.25).unwrap().starts_with(b"\x89PNG"));
    assert!(scene.to_svg().contains("is shorter than its header") && !scene.to_svg().contains("<script"));
    assert!(Drawing::single(room.name, scene).to_files(Path::new("room.html"), 1.0).is_ok());
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn any_room_can_be_drawn(room in any_room()) {
        prop_assert_eq!(&keys(&draw::room(&room, 0).to_svg())[0], "pool_index=0");
    }
}

#[test]
#[ignore = "needs ROOMWRIGHT_CORPUS"]
fn every_real_room_is_drawn() {
    for pool in REAL_POOLS.map(real_pool) {
        for (index, room) in pool.rooms().iter().enumerate() {
            assert!(!draw::room(room, index).to_svg().contains("cannot be drawn"), "{}", pool.label(index));
        }
    }
}
