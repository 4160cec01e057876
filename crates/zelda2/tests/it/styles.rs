//! What makes each style that style.

use std::collections::HashSet;

use roomwright_core::graph::Side;
use roomwright_zelda2::{
    palace::{Figure, Palace, PlacedRoom, Style},
    pool::RoomRole,
};

use crate::{
    palace_support::{BUILT_IN, refusal, sound_sets},
    pool_support::real_pool,
};

fn palaces(flags: &str) -> Vec<Palace> {
    sound_sets(&BUILT_IN, flags, 8).into_iter().flat_map(|set| set.palaces).collect()
}

fn links(palace: &Palace) -> impl Iterator<Item = (&PlacedRoom, Side, &PlacedRoom)> {
    palace.rooms.iter().flat_map(move |room| {
        Side::ALL.into_iter().filter_map(move |side| Some((room, side, &palace.rooms[room.link(side)?])))
    })
}

fn only(palace: &Palace, role: RoomRole) -> &PlacedRoom {
    &palace.rooms[palace.rooms_with(role).next().unwrap()]
}

fn mean(palaces: &[Palace], figure: Figure) -> f64 {
    palaces.iter().map(|palace| palace.figures()[figure]).sum::<usize>() as f64 / palaces.len() as f64
}

#[test]
fn on_a_grid_each_cell_has_one_map_and_links_lead_next_door() {
    for style in ["sequential", "random-walk", "vanilla-weighted", "tower", "mirror"] {
        for palace in palaces(&format!("style={style} boss-exit=random thunderbird=random")) {
            assert_eq!(palace.rooms.iter().map(|room| room.at.unwrap()).collect::<HashSet<_>>().len(), palace.length());
            for (from, side, to) in links(&palace) {
                let ([x, y], [dx, dy], [to_x, to_y]) = (from.at.unwrap(), side.step(), to.at.unwrap());
                let floor: Vec<i32> =
                    palace.rooms.iter().filter_map(|room| room.at).filter(|at| at[1] == y).map(|at| at[0]).collect();
                let wraps = style == "tower" && dy == 0 && !floor.contains(&(x + dx)) && !floor.contains(&(to_x - dx));
                assert!(to_y == y + dy && (to_x == x + dx || wraps), "{style}: {:?} {side} {:?}", from.at, to.at);
            }
        }
    }
}

#[test]
fn styles_without_a_grid_have_no_cells() {
    for style in ["reconstructed", "loopy", "chaos"] {
        assert!(
            palaces(&format!("style={style}")).iter().flat_map(|palace| &palace.rooms).all(|room| room.at.is_none())
        );
    }
}

#[test]
fn a_tower_is_climbed_from_foot_to_top_and_its_floors_wrap() {
    let towers = palaces("style=tower");
    for tower in &towers {
        let mut by_height: Vec<&PlacedRoom> = tower.rooms.iter().collect();
        by_height.sort_by_key(|room| room.at.unwrap()[1]);
        let (foot, top) = (by_height[0], by_height[by_height.len() - 1]);
        assert!(foot.record.is_entrance && foot.link(Side::Up).is_some());
        assert!(top.record.is_boss_room && top.link(Side::Down).is_some());
    }
    let wraps = |tower: &&Palace| links(tower).any(|(from, side, to)| side == Side::Right && to.at < from.at);
    assert!(towers.iter().filter(wraps).count() * 10 > towers.len() * 9);
}

#[test]
fn a_mirror_palace_is_symmetric_and_its_left_rooms_are_flipped_copies() {
    for palace in palaces("style=mirror") {
        let in_cell = |cell| palace.rooms.iter().filter(move |room| room.at == Some(cell));
        assert_eq!(only(&palace, RoomRole::Entrance).at.unwrap()[0], 0);
        for room in &palace.rooms {
            let [x, y] = room.at.unwrap();
            let is_special = in_cell([x, y]).chain(in_cell([-x, y])).any(|room| room.record.role() != RoomRole::Normal);
            assert!(in_cell([-x, y]).next().is_some());
            assert_eq!(room.mirrored, x < 0 && !is_special);
            assert!(is_special || in_cell([-x, y]).any(|twin| twin.pool_index == room.pool_index));
        }
        assert!(3 * palace.figures()[Figure::BossDistance] >= palace.length());
        let boss = only(&palace, RoomRole::Boss).exits();
        assert!(
            palace.number == 7
                || [boss, boss.mirrored()].contains(&only(&palace, RoomRole::Item).exits())
                || palace.other_half(palace.rooms_with(RoomRole::Item).next().unwrap()).is_some()
        );
    }
}

#[test]
fn vanilla_weighted_palaces_are_wide_with_items_in_dead_ends_and_the_boss_far_in() {
    let all = palaces("style=vanilla-weighted");
    assert!(mean(&all, Figure::Width) > 1.3 * mean(&all, Figure::Height));
    for palace in all.iter().filter(|palace| palace.number < 7) {
        assert_eq!(only(palace, RoomRole::Item).exits().count(), 1);
        assert!(palace.figures()[Figure::BossDistance] >= [7, 13, 9, 7, 12, 13][usize::from(palace.number) - 1]);
    }
}

#[test]
fn loopy_palaces_have_no_drops_or_plain_dead_ends() {
    for palace in palaces("style=loopy") {
        let is_plain =
            |room: &&PlacedRoom| room.record.role() == RoomRole::Normal && room.record.linked_room_name.is_none();
        assert!(palace.rooms.iter().filter(is_plain).all(|room| room.exits().count() > 1));
        assert_eq!(palace.figures()[Figure::Drops], 0);
    }
}

#[test]
fn in_chaos_turning_round_seldom_takes_you_back() {
    let all = palaces("style=chaos");
    let leads_back = |palace: &Palace| {
        links(palace)
            .filter(|(from, side, to)| to.link(side.opposite()).is_some_and(|back| palace.rooms[back] == **from))
            .count()
    };
    assert!(all.iter().map(leads_back).sum::<usize>() * 3 < all.iter().flat_map(links).count());
}

#[test]
fn random_styles_differ_by_palace_unless_drawn_for_all() {
    let styles = |flags| {
        let sets = sound_sets(&BUILT_IN, flags, 12);
        sets.iter()
            .map(|set| set.palaces.iter().map(|palace| palace.style).collect::<HashSet<Style>>())
            .collect::<Vec<_>>()
    };
    let each = styles("style=random");
    assert!(each.iter().all(|styles| styles.len() > 1));
    assert_eq!(each.iter().flatten().collect::<HashSet<_>>().len(), 6);
    assert!(styles("style=random-all").iter().all(|styles| styles.len() == 1));
}

#[test]
#[ignore = "needs ROOMWRIGHT_CORPUS"]
fn the_original_styles_use_the_original_rooms() {
    let pool = real_pool("PalaceRooms.json");
    let wiring = |palace: &Palace| {
        links(palace).map(|(from, side, to)| (from.pool_index, side, to.pool_index)).collect::<HashSet<_>>()
    };
    let rooms = |palace: &Palace| palace.rooms.iter().map(|room| room.pool_index).collect::<HashSet<_>>();
    let line = crate::palace_support::upstream_lines()
        .into_iter()
        .find(|line| line.contains("\"style\":\"vanilla\""))
        .unwrap();
    let theirs = crate::palace_support::open_with_real_pool(&line);
    let (vanilla, shuffled) = (sound_sets(&pool, "style=vanilla", 1), sound_sets(&pool, "style=shuffled", 1));
    for ((theirs, vanilla), shuffled) in theirs.palaces.iter().zip(&vanilla[0].palaces).zip(&shuffled[0].palaces) {
        assert_eq!(wiring(vanilla), wiring(theirs));
        assert_eq!(rooms(shuffled), rooms(theirs));
        assert_ne!(wiring(shuffled), wiring(theirs));
    }
    for style in ["vanilla", "shuffled"] {
        sound_sets(&pool, &format!("style={style} lengths=11,16,10,19,23,20,31"), 20);
        sound_sets(&pool, &format!("style={style} item-rooms=0,2,2,0,2,2 thunderbird=removed fit-rom=false"), 20);
    }
    assert!(refusal(&pool, "style=vanilla lengths=10").contains("the original rooms allow a length of 11 to 14"));
}

/// The Randomizer's loops, dead ends, boss distance, drops and segmented rooms a set, and its distinct rooms in 100 sets.
const RANDOMIZER: [(&str, [f64; 5], usize); 9] = [
    ("random-walk", [19.0, 37.4, 77.2, 3.3, 0.28], 704),
    ("vanilla-weighted", [16.6, 38.9, 95.1, 3.3, 0.02], 694),
    ("tower", [25.7, 33.9, 79.0, 4.4, 1.13], 675),
    ("mirror", [13.8, 36.9, 65.3, 1.3, 0.06], 664),
    ("sequential", [8.9, 47.9, 62.2, 3.1, 0.31], 709),
    ("shuffled", [5.1, 43.5, 69.3, 13.0, 3.00], 184),
    ("reconstructed", [21.3, 28.9, 59.4, 15.3, 0.82], 712),
    ("loopy", [19.3, 21.7, 63.9, 0.0, 0.34], 566),
    ("chaos", [180.2, 7.3, 27.5, 16.9, 0.92], 708),
];

#[test]
#[ignore = "needs ROOMWRIGHT_CORPUS"]
fn every_style_is_sound_and_as_varied_as_the_randomizers() {
    let pool = real_pool("PalaceRooms.json");
    for (style, theirs, their_rooms) in RANDOMIZER {
        let all: Vec<Palace> =
            sound_sets(&pool, &format!("style={style}"), 1000).into_iter().flat_map(|set| set.palaces).collect();
        for (figure, theirs) in
            [Figure::Loops, Figure::DeadEnds, Figure::BossDistance, Figure::Drops, Figure::Segmented]
                .into_iter()
                .zip(theirs)
        {
            let allowed = if matches!(figure, Figure::Drops | Figure::Segmented) {
                0.6 * theirs..f64::MAX
            } else {
                0.75 * theirs..1.25 * theirs
            };
            let ours = 7.0 * mean(&all, figure);
            assert!(allowed.contains(&ours), "{style} has {ours} {figure}, and the Randomizer {theirs}");
        }
        let rooms: HashSet<usize> =
            all[..700].iter().flat_map(|palace| &palace.rooms).map(|room| room.pool_index).collect();
        assert!(100 * rooms.len() >= 93 * their_rooms, "{style} uses {} rooms", rooms.len());
    }
}
