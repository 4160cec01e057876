//! A request works for every seed or for none, and says which rooms it leaves out or borrows.

use roomwright_core::{Severity, graph::RoomId};
use roomwright_zelda2::{
    GenerateError, Generator,
    palace::{Figure, KeyVerdict, PalaceSet, PlacedRoom},
    pool::{Group, Need, Pool, Room},
};

use crate::{
    palace_support::{BUILT_IN, changed, generate, options, refusal, sound_sets},
    pool_support::{hall_with, real_pool},
};

fn rooms(sets: &[PalaceSet]) -> impl Iterator<Item = &PlacedRoom> {
    sets.iter().flat_map(|set| &set.palaces).flat_map(|palace| &palace.rooms)
}

/// The index of a corridor of the built-in pool that palace 1 of seed 1 holds.
fn corridor() -> usize {
    let is_corridor = |room: &&PlacedRoom| {
        room.record.exits().to_string() == "left, right"
            && room.record.linked_room_name.is_none()
            && !room.record.has_item
    };
    rooms(&[generate(&BUILT_IN, "", 1).unwrap()]).find(is_corridor).unwrap().pool_index
}

#[test]
fn a_room_with_an_error_is_left_out_with_a_warning() {
    let (bricked, target) = (hall_with("exits left right; bricks 30,2 2x9"), corridor());
    let pool = changed(&BUILT_IN, |index, room| *room = if index == target { &bricked } else { &*room }.clone());
    let generator = Generator::new(&pool, options("")).unwrap();
    let [warning] = generator.warnings() else { panic!("{:?}", generator.warnings()) };
    assert!(warning.starts_with("`A` is left out of palaces: the room has the error ExitsNotConnected"), "{warning}");
    assert!(rooms(&sound_sets(&pool, "", 20)).all(|room| room.pool_index != target));

    let mut stored = generate(&BUILT_IN, "", 1).unwrap();
    let placed = stored.palaces.iter_mut().flat_map(|palace| &mut palace.rooms);
    placed.filter(|room| room.pool_index == target).for_each(|room| room.record = bricked.clone().into());
    assert!(stored.faults().iter().any(|fault| fault.severity == Severity::Error));
}

#[test]
fn an_excluded_room_is_never_there() {
    let index = corridor();
    assert!(rooms(&sound_sets(&BUILT_IN, &format!("exclude={index}"), 20)).all(|room| room.pool_index != index));
    assert!(refusal(&BUILT_IN, &format!("exclude={index} include={index}")).ends_with("`exclude` names the room"));
    assert!(refusal(&BUILT_IN, "exclude=Nowhere").contains("has no room `Nowhere`"));
}

#[test]
fn totals_over_a_set_are_met() {
    for set in sound_sets(&BUILT_IN, "require=total:loops>=22,1-3:total:drops=0,7:route-length>20", 3) {
        let total =
            |figure, palaces| set.palaces.iter().take(palaces).map(|palace| palace.figure(figure)).sum::<usize>();
        assert!(total(Figure::Loops, 7) >= 22 && total(Figure::Drops, 3) == 0);
        assert!(set.palaces[6].route().unwrap().len() > 21);
    }
    let error = Generator::new(&BUILT_IN, options("require=total:rooms=3 budget=5")).unwrap().generate(1).unwrap_err();
    assert!(matches!(error, GenerateError::TotalsNotMet { tries: 5, .. }), "{error}");
}

#[test]
fn enemies_doors_and_keys_are_counted() {
    let mut palace = generate(&BUILT_IN, "", 1).unwrap().palaces.remove(0);
    palace.rooms.truncate(1);
    let lines = "enemy bot 12,9; enemy guma 20,9; enemy hidden-jar 3,8; locked-door 40,8; item small-key 20,10";
    palace.rooms[RoomId(0)] = PlacedRoom { record: hall_with(lines).into(), links: [None; 4], ..palace.rooms[0] };
    assert_eq!([Figure::Enemies, Figure::Doors, Figure::Keys].map(|figure| palace.figure(figure)), [2, 1, 1]);
}

#[test]
fn enough_keys_leave_the_rooms_that_need_fairy() {
    let sets = sound_sets(&BUILT_IN, "", 20);
    assert!(rooms(&sets).any(|room| room.record.requirements.table().implies(Need::FAIRY.table())));
    assert!(
        sets.iter().all(|set| set.palaces.iter().all(|palace| palace.keys(&set.options).verdict == KeyVerdict::Enough))
    );
}

#[test]
fn a_trap_that_was_asked_for_is_no_error() {
    let sets = sound_sets(&BUILT_IN, "style=reconstructed drops=anything-goes", 5);
    let faults: Vec<_> = sets.iter().flat_map(PalaceSet::faults).collect();
    assert!(!faults.is_empty() && faults.iter().all(|fault| fault.severity == Severity::Warning));
}

fn assert_every_seed_or_none(pool: &Pool, flags: &str, count: u64) {
    let generator = Generator::new(pool, options(flags)).unwrap();
    if generator.generate(0).is_ok() {
        sound_sets(pool, flags, count);
    } else {
        assert!((1..4).all(|seed| generator.generate(seed).is_err()), "{flags}");
    }
}

#[test]
fn a_length_that_cannot_be_built_is_drawn_again() {
    assert_every_seed_or_none(&BUILT_IN, "style=mirror lengths=short item-rooms=2", 30);
    sound_sets(&BUILT_IN, "style=mirror lengths=random item-rooms=2", 30);
}

#[test]
#[ignore = "needs ROOMWRIGHT_CORPUS"]
fn groups_that_cannot_be_built_are_drawn_again_and_borrowed_rooms_are_named() {
    let pool = real_pool("PalaceRooms.json");
    sound_sets(&pool, "groups=VANILLA maybe-groups=V4_0,V5_0", 300);
    assert_every_seed_or_none(&pool, "style=mirror lengths=short item-rooms=2", 100);
    for style in ["random", "tower"] {
        for set in sound_sets(&pool, &format!("groups=VANILLA,V4_0 style={style}"), 100) {
            let is_named = |room: &Room| set.borrowed_rooms().iter().any(|warning| warning.contains(&room.name));
            let placed = rooms(std::slice::from_ref(&set)).map(|room| &*room.record);
            assert!(placed.filter(|room| room.group == Group::V5_0).all(is_named), "{style}, seed {}", set.seed);
        }
    }
}
