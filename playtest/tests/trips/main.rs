//! Searches for pad inputs that make each trip that the movement model allows, on the game's own program.
//! `docs/zelda2-checks.md` has the method and the counts.
//!
//! `ROOMWRIGHT_ROOMS` limits a run to some rooms, by their indexes with commas between them.
//! `ROOMWRIGHT_FRAMES` sets how long the first search tries one trip.

mod explorer;
mod goal;
mod guide;
mod hazards;
mod moves;
mod player;
mod room;
mod search;
mod style;

use std::collections::BTreeMap;

use rayon::prelude::*;
use roomwright_core::{Files, testing};
use roomwright_zelda2::pool::Pool;

/// Prints the counts, and returns the indexes of the rooms with a trip that was not made. After `budget` frames of
/// new starts, a trip is left to the slower explorers.
fn rooms_that_disagree(pool: &Pool, budget: usize) -> Vec<usize> {
    let chosen = std::env::var("ROOMWRIGHT_ROOMS").ok();
    let budget = std::env::var("ROOMWRIGHT_FRAMES").map_or(budget, |own| own.parse().unwrap());
    let is_chosen =
        |index: usize| chosen.as_ref().is_none_or(|list| list.split(',').any(|own| own == index.to_string()));
    let live = pool.live_rooms();
    let indexes: Vec<usize> = (0..live.len()).filter(|&index| live[index] && is_chosen(index)).collect();
    // Rooms that differ only in their enemies and labels are played once.
    let mut alike = BTreeMap::<_, Vec<usize>>::new();
    for &index in &indexes {
        let room = &pool.rooms()[index];
        let key = format!("{:?}", (room.trips(), &room.requirements, room.bitmask, room.is_great(), room.role()));
        alike.entry((&room.sideview_data, key)).or_default().push(index);
    }
    let try_rooms = |rooms: &Vec<usize>| {
        let (first, name) = (rooms[0], pool.label(rooms[0]));
        let outcome = room::try_trips(pool, first, budget).unwrap_or_else(|error| panic!("{name}: {error}"));
        println!("{rooms:?} {name}: {} made in {} frames", outcome.made, outcome.frames);
        outcome.misses.iter().for_each(|miss| println!("{first} {name}: not made: {miss}"));
        outcome
    };
    let groups: Vec<_> = alike.into_values().collect();
    let outcomes: Vec<_> = groups.par_iter().map(try_rooms).collect();
    let each_room = groups.iter().zip(&outcomes).flat_map(|(rooms, own)| rooms.iter().map(move |&index| (index, own)));
    let tried = BTreeMap::from_iter(each_room);
    let sum = |count: fn(&room::Outcome) -> usize| tried.values().copied().map(count).sum::<usize>();
    println!("rooms: {} tried, {} agree", tried.len(), sum(|own| own.misses.is_empty().into()));
    println!(
        "trips: {} made, {} not made ({} with less than the room states), {} need enemies; {} frames",
        sum(|own| own.made),
        sum(|own| own.misses.len()),
        sum(|own| own.misses.iter().filter(|miss| !miss.is_stated).count()),
        sum(|own| own.need_enemies),
        outcomes.iter().map(|own| own.frames).sum::<usize>(),
    );
    assert!(sum(|own| own.made) > 0, "no trip was made");
    tried.into_iter().filter(|(_, outcome)| !outcome.misses.is_empty()).map(|(index, _)| index).collect()
}

#[test]
#[ignore = "needs ROOMWRIGHT_ROM"]
fn every_trip_of_the_built_in_pool_can_be_made() {
    assert_eq!(rooms_that_disagree(&Pool::built_in(), 100_000), [0; 0]);
}

#[test]
#[ignore = "needs ROOMWRIGHT_ROM and ROOMWRIGHT_CORPUS"]
fn the_real_pool_agrees_as_published() {
    let pool = Pool::open(&Files::disk(), &testing::corpus_path("zelda2/data/PalaceRooms.json")).unwrap();
    let unconfirmed = [159, 190, 192, 344, 346, 483, 502, 511, 526, 561, 581, 769];
    assert_eq!(rooms_that_disagree(&pool, 12_000), unconfirmed);
}
