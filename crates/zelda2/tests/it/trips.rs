//! What each trip through a room needs.

use proptest::prelude::*;
use roomwright_core::{
    Finding,
    graph::{Abilities, Requirement},
};
use roomwright_zelda2::pool::{
    Endpoint::{self, Door, Down, Item, Key, Landing, Left, Right, Up},
    Pool, Requirements, Room,
};

use crate::pool_support::{REAL_POOLS, any_room, hall_with, pool_of, real_pool, seeded};

fn words(table: Requirement) -> String {
    Requirements::from_table(table).map_or("never".into(), |needs| needs.to_string())
}

/// What a trip needs with the door locked, and without passing the door.
fn needs(lines: &str, from: Endpoint, to: Endpoint) -> [String; 2] {
    let trip = hall_with(lines).trips().into_iter().find(|trip| (trip.from, trip.to) == (from, to));
    trip.map_or([Requirement::NEVER; 2], |trip| [trip.needs, trip.without_door]).map(words)
}

#[test]
fn a_door_bars_only_the_trips_that_cross_it() {
    let room = "exits left right up; pit 7,0 2x2; elevator 7; bricks 30,2 1x6; locked-door 30,8; item small-key 40,9";
    assert_eq!(needs(room, Left, Up), ["nothing", "nothing"]);
    assert_eq!(needs(room, Left, Right), ["FAIRY or KEY", "never"]);
    assert_eq!(needs(room, Left, Door), ["nothing", "nothing"]);
    assert_eq!(needs(room, Right, Key(2)), ["nothing", "nothing"]);
    assert_eq!(needs(room, Left, Key(2)), ["KEY", "never"]);
    assert_eq!(needs("exits left right; bricks 28,8 2x3; locked-door 30,8", Left, Right)[1], "nothing");
}

#[test]
#[rustfmt::skip]
fn each_trip_needs_what_it_takes_in_the_game() {
    let cases = [
        ("bricks 30,2 2x9", Left, Left, "nothing"),
        ("bricks 30,2 2x9", Left, Right, "never"),
        // Items fall. A key is struck with the sword, and a major item is touched.
        ("item small-key 30,2", Left, Key(1), "nothing"),
        ("breakable-blocks 20,2 2x9; item small-key 30,10", Left, Key(1), "GLOVE"),
        ("bricks 28,6 5x1; item small-key 30,4", Left, Key(1), "JUMP"),
        ("bricks 28,3 5x1; item small-key 30,2; bricks 20,2 1x8", Left, Key(1), "never"),
        ("bricks 20,2 1x8; item candle 30,10", Left, Item, "FAIRY"),
        ("breakable-blocks 30,10 1x1; item candle 30,10", Left, Item, "GLOVE"),
        ("bricks 10,9 2x2; bricks 12,7 8x4; item candle 30,10", Item, Left, "JUMP or FAIRY"),
        // A key that shares its page's bit can be lost.
        ("item small-key 20,10; item large-bag 28,10", Left, Key(1), "never"),
        ("item small-key 20,10; enemy hidden-jar 28,8", Left, Key(1), "never"),
        ("item small-key 20,10; bitmask 0B", Left, Key(1), "never"),
    ];
    for (lines, from, to, expected) in cases {
        assert_eq!(needs(&format!("exits left right; {lines}"), from, to)[0], expected, "{lines}");
    }
}

#[test]
fn a_fairy_leaves_by_a_shaft_only_in_the_car() {
    let open = "exits left down; bricks 20,2 1x8; pit 39,11 2x2; elevator 39";
    assert_eq!(needs(open, Left, Down)[0], "FAIRY");
    let shut_in = "exits left up; pit 39,0 2x2; bricks 38,7 4x4; pit 39,8 2x3; elevator 39";
    assert_eq!(needs(shut_in, Left, Up)[0], "never");
}

#[test]
fn a_fall_must_work_from_every_column() {
    let room = "exits left; drop-zone; bricks 30,2 2x9; pit 20,0 8x2";
    assert_eq!(needs(room, Landing, Left)[0], "nothing", "over a closed ceiling the player walks along the roof");
    assert_eq!(needs(&format!("{room}; pit 32,0 32x2"), Landing, Left)[0], "never");
}

#[test]
fn a_room_that_silences_its_finding_is_taken_at_its_word() {
    let room = "exits left right; bricks 30,2 2x9; requires DOWNSTAB";
    assert_eq!(needs(room, Left, Right), ["never", "never"]);
    assert_eq!(needs(&format!("{room}; suppress ExitsNotConnected"), Left, Right), ["DOWNSTAB", "DOWNSTAB"]);
    assert_eq!(hall_with(room).first_error().map(|(code, _)| code), Some("ExitsNotConnected"));
    assert_eq!(hall_with(&format!("{room}; suppress ExitsNotConnected")).first_error(), None);
}

/// Whether `check` gives each live room an error of its own, against `first_error`.
fn assert_first_errors_agree(pool: &Pool) {
    let findings = pool.check();
    for (index, room) in pool.rooms().iter().enumerate().filter(|(_, room)| room.enabled) {
        if let Some((code, _)) = room.first_error() {
            let is_it = |finding: &Finding| finding.is_error() && finding.details["pool_index"] == index;
            assert!(findings.iter().any(is_it), "{}: {code}", room.name);
        }
    }
}

#[test]
#[ignore = "needs ROOMWRIGHT_CORPUS"]
fn first_errors_of_real_rooms_are_those_of_check() {
    REAL_POOLS.map(real_pool).iter().for_each(assert_first_errors_agree);
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn trips_agree_with_trying_each_set(room in any_room(), sets in any::<[u8; 4]>()) {
        let (geometry, trips) = (room.geometry().unwrap(), room.trips());
        prop_assert!(trips.iter().all(|trip| trip.without_door.implies(trip.needs) || matches!(trip.from, Item | Key(_))));
        for passage in geometry.passages().filter(|passage| !passage.by_item) {
            let trip = trips.iter().find(|trip| (trip.from, trip.to) == (passage.from, passage.to));
            for abilities in sets.map(Abilities) {
                let is_met = trip.is_some_and(|trip| trip.needs.is_met_by(abilities));
                prop_assert_eq!(is_met, geometry.allows(passage, abilities), "{}", passage);
            }
        }
    }

    #[test]
    fn a_first_error_is_an_error_of_check(room in any_room()) {
        let room = Room { enabled: true, name: "A".into(), ..room };
        assert_first_errors_agree(&pool_of(&serde_json::to_string(&[room]).unwrap()));
    }
}
