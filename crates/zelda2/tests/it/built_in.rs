//! The built-in pool.

use std::collections::HashSet;

use roomwright_core::graph::Side;
use roomwright_zelda2::{
    Generator, Options,
    options::StyleChoice,
    palace::Style,
    pool::{Exits, Group, Need, Pool, Room, RoomRole},
    rom,
};

fn enabled(pool: &Pool) -> impl Iterator<Item = &Room> {
    pool.rooms().iter().map(|room| &**room).filter(|room| room.enabled)
}

fn door_and_elevator_shapes() -> impl Iterator<Item = Exits> {
    Exits::every_set().filter(|exits| exits.count() > 0 && !exits.has_drop())
}

#[test]
fn check_finds_nothing() {
    let findings = Pool::built_in().check();
    let shown: Vec<String> = findings.iter().filter(|finding| !finding.suppressed).map(ToString::to_string).collect();
    assert_eq!(shown, [""; 0]);
}

#[test]
fn it_fills_full_length_palaces_in_every_style_of_its_own_and_fits_the_rom() {
    let pool = Pool::built_in();
    let original = [Style::Vanilla, Style::Shuffled].map(StyleChoice::Fixed);
    for style in StyleChoice::all().into_iter().filter(|style| !original.contains(style)) {
        let set = Generator::new(&pool, Options { styles: [style; 7], ..Options::default() }).unwrap().generate(1);
        assert_eq!(set.unwrap().faults().len(), 0, "{style}");
    }
    let set = Generator::new(&pool, Options::default()).unwrap().generate(1).unwrap();
    assert_eq!(rom::fit_errors(&set).len(), 0);
}

#[test]
fn no_two_rooms_share_a_layout() {
    let (pool, mut seen) = (Pool::built_in(), HashSet::new());
    for room in enabled(&pool) {
        assert!(seen.insert((room.is_great(), &room.sideview_data)), "{}", room.name);
        assert_eq!(room.author, "Roomwright");
    }
}

#[test]
fn every_shape_has_rooms_that_need_nothing_and_fit_the_unmodified_game() {
    let pool = Pool::built_in();
    for (great, shape) in door_and_elevator_shapes().flat_map(|shape| [(false, shape), (true, shape)]) {
        let serves = |room: &&Room| {
            let is_plain =
                room.role() == RoomRole::Normal && room.group == Group::V5_0 && room.linked_room_name.is_none();
            is_plain && room.requirements.0.is_empty() && room.patch_needs().is_empty()
        };
        let count =
            enabled(&pool).filter(serves).filter(|room| (room.is_great(), room.exits()) == (great, shape)).count();
        assert!(count >= 4, "{count} rooms with exits {shape}; Great Palace: {great}");
    }
}

#[test]
fn every_palace_has_its_entrances_and_boss_rooms() {
    let pool = Pool::built_in();
    let wanted = [(RoomRole::Entrance, Side::Down), (RoomRole::Entrance, Side::Up)];
    let wanted = wanted.into_iter().chain([Side::Left, Side::Up, Side::Down].map(|side| (RoomRole::Boss, side)));
    for (number, (role, side)) in wanted.flat_map(|wanted| (1..=7).map(move |number| (number, wanted))) {
        let serves = |room: &Room| {
            let is_for_palace = room.palace_number.map_or(number < 6, |own| own == number);
            let fits = room.patch_needs().is_empty() || role == RoomRole::Boss && side != Side::Left;
            is_for_palace && fits && room.role() == role && room.exits() == Exits::NONE.with(side)
        };
        assert!(enabled(&pool).any(serves), "palace {number} has no {role} room with an exit {side}");
    }
}

/// `check` reports only requirements that are too weak.
#[test]
fn requirements_are_exactly_what_the_tiles_ask() {
    let pool = Pool::built_in();
    let stated = enabled(&pool).filter(|room| !room.requirements.0.is_empty());
    for room in stated {
        let with_keys = |table| table & Need::KEY.table();
        let measured = room.geometry().unwrap().requirement();
        assert_eq!(
            with_keys(measured).minimal_sets(),
            with_keys(room.requirements.table()).minimal_sets(),
            "{}",
            room.name
        );
    }
}

#[test]
fn small_keys_outnumber_locked_doors() {
    let pool = Pool::built_in();
    let locks: Vec<_> = enabled(&pool).map(Room::locks).collect();
    let (keys, doors) = locks.iter().fold((0, 0), |(keys, doors), locks| (keys + locks.keys, doors + locks.doors));
    assert!(keys >= 3 * doors, "{keys} keys, {doors} doors");
}

#[test]
fn the_stubs_are_open_whichever_palace_reads_their_bytes() {
    let pool = Pool::built_in();
    let stubs: Vec<&Room> = enabled(&pool).filter(|room| room.group == Group::Stubs).collect();
    assert_eq!(stubs.iter().fold(Exits::NONE, |all, stub| all.union(stub.exits())).count(), 4);
    for stub in stubs {
        let [regular, great] =
            [None, Some(7)].map(|palace_number| Room { palace_number, ..stub.clone() }.tiles().unwrap());
        assert!((0..64).all(|x| (0..13).all(|y| regular.is_solid(x, y) == great.is_solid(x, y))), "{}", stub.name);
    }
}
