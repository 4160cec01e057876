use proptest::prelude::*;
use roomwright_core::graph::Abilities;
use roomwright_zelda2::pool::{Requirements, Room, geometry::Endpoint};

use super::hall;
use crate::pool_support::{any_room, pool_of, seeded};

fn room(lines: &str) -> Room {
    Room::clone(&pool_of(&hall("left right", lines)).rooms()[0])
}

/// What a hall takes, and what first stops a player who has nothing.
fn verdict(lines: &str) -> (String, String) {
    let geometry = room(lines).geometry().unwrap();
    let needs = Requirements::from_table(geometry.requirement()).map_or("never".into(), |needs| needs.to_string());
    let obstacle = geometry.first_blocked(Abilities::NONE).and_then(|trip| geometry.obstacle(trip, Abilities::NONE));
    (needs, obstacle.map(|obstacle| obstacle.to_string()).unwrap_or_default())
}

#[test]
#[rustfmt::skip]
fn obstacles_take_what_they_take_in_the_game() {
    let cases = [
        ("bricks 30,8 4x3", "nothing", ""),
        ("bricks 30,7 4x4", "JUMP or FAIRY", "a ledge 4 rows up at (30, 7)"),
        ("bricks 30,6 4x5", "JUMP or FAIRY", "a ledge 5 rows up at (30, 6)"),
        ("bricks 30,5 4x6", "FAIRY", "a ledge 6 rows up at (30, 5)"),
        ("bricks 28,8 8x3; bricks 30,5 4x3", "nothing", ""),
        ("lava 30 width=3", "nothing", ""),
        ("lava 30 width=4", "JUMP or FAIRY or DASH", "a gap 4 columns wide at (30, 11)"),
        ("pit 30,11 4x2", "nothing", ""),
        ("pit 30,11 5x2", "JUMP or FAIRY or DASH", "a gap 5 columns wide at (30, 11)"),
        ("lava 30 width=5", "JUMP or FAIRY or DASH", "a gap 5 columns wide at (30, 11)"),
        ("lava 30 width=7", "FAIRY or DASH", "a gap 7 columns wide at (30, 11)"),
        ("lava 30 width=8", "FAIRY or JUMP and DASH", "a gap 8 columns wide at (30, 11)"),
        ("lava 30 width=11", "FAIRY", "a gap 11 columns wide at (30, 11)"),
        ("lava 30 width=6", "FAIRY or DASH", "a gap 6 columns wide at (30, 11)"),
        ("lava 30 width=10", "FAIRY or JUMP and DASH", "a gap 10 columns wide at (30, 11)"),
        ("lava 30 width=16", "FAIRY", "a gap 16 columns wide at (30, 11)"),
        ("lava 30 width=16; crumbling-bridge 30,10 16x1", "nothing", ""),
        ("lava 30 width=3; bricks 26,2 12x7", "FAIRY", "a gap 3 columns wide at (30, 11)"),
        ("bricks 30,2 4x8", "FAIRY", "an opening one row high at (30, 10)"),
        ("bricks 30,2 4x7", "nothing", ""),
        ("bricks 30,2 4x9", "never", "a wall at (30, 10)"),
        ("bricks 30,2 4x9; walk-through-wall 30,9 4x2", "nothing", ""),
        ("breakable-blocks 30,2 4x9", "GLOVE", "breakable blocks at (30, 10)"),
        ("breakable-blocks 30,5 4x6", "FAIRY or GLOVE", "breakable blocks at (30, 10)"),
        ("bricks 30,2 1x6; locked-door 30,8", "FAIRY or KEY", "a locked door at (30, 10)"),
        ("bricks 30,2 1x6; locked-door 30,8; bitmask 0B", "nothing", ""),
        ("bricks 30,5 4x6; elevator 28; bricks 34,8 2x3", "nothing", ""),
        // Over a wall, and down through a lid of blocks; the way back is up through the lid.
        ("bricks 28,10 2x1; bricks 30,8 1x3; breakable-blocks 31,8 2x1; bricks 33,2 1x7", "UPSTAB and DOWNSTAB and GLOVE",
            "breakable blocks at (32, 8)"),
    ];
    for (lines, needs, obstacle) in cases {
        assert_eq!(verdict(&format!("exits left right; {lines}")), (needs.into(), obstacle.into()), "{lines}");
    }
}

#[test]
fn each_direction_has_its_own_needs() {
    let geometry = room("exits left right; bricks 28,9 2x2; bricks 30,7 4x4").geometry().unwrap();
    let needs = |trip| Requirements::from_table(geometry.needs(trip)).unwrap().to_string();
    let trips: Vec<_> = geometry.passages().map(|trip| (trip.from, needs(trip))).collect();
    assert_eq!(trips, [(Endpoint::Left, "nothing".into()), (Endpoint::Right, "JUMP or FAIRY".into())]);
}

#[test]
fn the_way_back_from_an_item_counts() {
    let pit = "exits left; bricks 10,9 2x2; bricks 12,7 8x4; item candle 30,10";
    let geometry = room(pit).geometry().unwrap();
    let blocked = geometry.first_blocked(Abilities::NONE).unwrap();
    assert_eq!(blocked.to_string(), "from the item to the left exit");
}

#[test]
fn a_drop_zone_is_entered_from_above() {
    let walled = "exits left; drop-zone; pit 20,0 8x2; bricks 12,7 2x4";
    assert_eq!(verdict(walled).0, "JUMP or FAIRY");
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn the_truth_table_agrees_with_trying_each_set(room in any_room(), sets in any::<[u8; 8]>()) {
        let geometry = room.geometry().unwrap();
        let table = geometry.requirement();
        for abilities in sets.map(Abilities) {
            prop_assert_eq!(table.is_met_by(abilities), geometry.first_blocked(abilities).is_none());
        }
    }
}
