//! Sets as pools for the Randomizer, rebuilt by a model of its Vanilla style that shares no code with the writer.

use std::{collections::BTreeMap, ops::RangeInclusive};

use roomwright_core::{Source, graph::Side};
use roomwright_zelda2::{
    Generator,
    palace::{Palace, PalaceSet},
    pool::{Group, Pool, Room, RoomRole},
    randomizer::RandomizerPool,
};

use crate::{
    palace_support::{BUILT_IN, FREE_STYLES, generate, options},
    pool_support::real_pool,
};

/// For each palace: the address of its table, the labels of its ordinary rooms, and the label of its item room.
const PALACES: [(u32, RangeInclusive<u8>, u8); 7] = [
    (67371, 0..=13, 8),
    (67371, 14..=34, 20),
    (74248, 0..=14, 11),
    (74248, 15..=35, 31),
    (67371, 35..=62, 61),
    (74248, 36..=62, 44),
    (83755, 0..=54, 0),
];

/// The rooms that the Randomizer loads for a palace, in its order.
fn load(pool: &Pool, number: u8) -> Vec<&Room> {
    let (address, labels, item_label) = &PALACES[usize::from(number) - 1];
    let all = || pool.rooms().iter().map(|room| &**room).filter(|room| room.group == Group::Vanilla);
    let with = |role| all().filter(move |room| room.enabled && room.role() == role);
    let own = |role| with(role).filter(|room| room.palace_number == Some(number));
    let item = with(RoomRole::Item).find(|room| number < 7 && room.map == *item_label);
    let ordinary = with(RoomRole::Normal).filter(|room| room.memory_address == *address && labels.contains(&room.map));
    let half_of = |room: &Room| all().find(|half| half.linked_room_name.as_ref() == Some(&room.name));
    let special = own(RoomRole::Entrance).chain(item).chain(own(RoomRole::Boss)).chain(own(RoomRole::Thunderbird));
    special.chain(ordinary.flat_map(|room| [room].into_iter().chain(half_of(room)))).collect()
}

fn label(room: &Room, side: Side) -> u8 {
    let down = 1 + usize::from(room.is_up_down_reversed);
    room.connections[[0, 3, 3 - down, down][side as usize]] / 4
}

fn neighbour<'a>(rooms: &[&'a Room], from: &Room, side: Side) -> Option<&'a Room> {
    let wanted = Some(label(from, side)).filter(|&label| label < 63)?;
    if side == Side::Up && wanted == 0 && label(rooms[0], Side::Down) == from.map {
        return Some(rooms[0]);
    }
    let leads_back = |room: &Room| {
        label(room, side.opposite()) == from.map || matches!(side, Side::Up | Side::Down) && room.is_drop_zone
    };
    Some(rooms.iter().rfind(|room| room.map == wanted && leads_back(room)).expect("the link is not dropped"))
}

/// Walks through both palaces at once, map by map.
fn assert_same_palace(palace: &Palace, rooms: &[&Room]) {
    let halves = |room: &Room| {
        let is_half = |own: &&&Room| own.name == room.name || own.linked_room_name.as_ref() == Some(&room.name);
        rooms.iter().filter(is_half).copied().collect::<Vec<_>>()
    };
    let entrance = palace.rooms_with(RoomRole::Entrance).next().unwrap();
    let (mut seen, mut waiting) = (BTreeMap::new(), vec![(palace.rooms[entrance].map, rooms[0])]);
    while let Some((map, room)) = waiting.pop() {
        let (placed, loaded) = (|| palace.rooms.iter().filter(|half| half.map == map), halves(room));
        if let Some(earlier) = seen.insert(map, &loaded[0].name) {
            assert_eq!(*earlier, loaded[0].name);
            continue;
        }
        assert!(placed().any(|half| loaded[0].name.ends_with(half.record.name.trim_end())), "{}", room.name);
        for side in Side::ALL {
            let wanted = placed().find_map(|half| half.link(side)).map(|to| palace.rooms[to].map);
            let found = loaded.iter().find_map(|half| neighbour(rooms, half, side));
            assert_eq!(wanted.is_some(), found.is_some(), "{} {side}", room.name);
            waiting.extend(wanted.zip(found));
        }
    }
    assert_eq!(seen.len(), rooms.iter().filter(|room| room.enabled).count());
}

fn assert_carries(set: &PalaceSet) {
    let written = RandomizerPool::of(set).unwrap_or_else(|error| panic!("seed {}: {error}", set.seed));
    let pool = Pool::read(Source::new("PalaceRooms.json", String::from_utf8(written.to_json()).unwrap())).unwrap();
    let mut enemy_bytes = [0; 2];
    for palace in &set.palaces {
        let rooms = load(&pool, palace.number);
        assert_same_palace(palace, &rooms);
        assert_eq!(rooms.iter().filter(|room| room.is_thunder_bird_room).count(), usize::from(palace.number == 7));
        enemy_bytes[usize::from(palace.number == 7)] += rooms.iter().map(|room| room.enemies.len()).sum::<usize>();
    }
    assert!(enemy_bytes[0] <= 1024 && enemy_bytes[1] <= 681, "{enemy_bytes:?}");
}

fn assert_styles_carry(pool: &Pool, more_styles: &[&str], seeds: u64) {
    for style in FREE_STYLES.iter().chain(more_styles).filter(|&&style| style != "chaos") {
        let generator = Generator::new(pool, options(&format!("style={style}"))).unwrap();
        (1..=seeds).for_each(|seed| assert_carries(&generator.generate(seed).unwrap()));
    }
}

#[test]
fn default_sets_of_every_style_but_chaos_carry() {
    assert_styles_carry(&BUILT_IN, &[], 2);
}

#[test]
#[ignore = "needs ROOMWRIGHT_CORPUS"]
fn default_sets_of_real_rooms_carry() {
    assert_styles_carry(&real_pool("PalaceRooms.json"), &["vanilla", "shuffled"], 200);
}

#[test]
fn palaces_that_share_labels_or_go_on_behind_the_boss_carry() {
    for flags in ["lengths=30,10,30,10,20,20,61", "lengths=short", "boss-exit=palace", "thunderbird=removed"] {
        assert_carries(&generate(&BUILT_IN, flags, 1).unwrap());
    }
}

#[test]
fn other_sets_are_refused_with_the_reason() {
    let refusal = |set: &PalaceSet| RandomizerPool::of(set).unwrap_err().to_string();
    for (flags, reason) in
        [("style=chaos", "does not lead back"), ("item-rooms=2", "the number of its item rooms is 2, but it must be 1")]
    {
        let message = refusal(&generate(&BUILT_IN, flags, 1).unwrap());
        assert!(message.contains(reason), "{flags}: {message}");
    }
    let mut crowded = generate(&BUILT_IN, "", 1).unwrap();
    for placed in crowded.palaces.iter_mut().flat_map(|palace| &mut palace.rooms) {
        std::sync::Arc::make_mut(&mut placed.record).enemies = [[21].as_slice(), &[0x99, 0x04].repeat(10)].concat();
    }
    let message = refusal(&crowded);
    assert!(message.contains("but the limit is 1024") && message.contains("but the limit is 681"), "{message}");
}

#[test]
fn the_steps_name_what_this_set_needs() {
    let steps = |flags| RandomizerPool::of(&generate(&BUILT_IN, flags, 1).unwrap()).unwrap().steps.concat();
    assert!(steps("keys=enough").contains("small palace items") && !steps("keys=any").contains("small palace items"));
    assert!(steps("").contains("both palace styles to Vanilla") && !steps("").contains("Thunderbird"));
}
