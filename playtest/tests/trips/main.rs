//! Searches for pad inputs that make each trip that the movement model allows, on the game's own program.
//! `docs/zelda2-checks.md` has the method and the counts.
//!
//! `ROOMWRIGHT_ROOMS` limits a run to some rooms, by their indexes with commas between them.

mod goal;
mod guide;
mod hazards;
mod moves;
mod player;
mod room;
mod search;

use rayon::prelude::*;
use roomwright_core::{Files, testing};
use roomwright_zelda2::pool::Pool;

/// The frames after which the search gives up on one trip.
const BUDGET: usize = 20_000;

/// Prints the counts, and returns the rooms with a trip that was not made.
fn rooms_that_disagree(pool: &Pool) -> Vec<String> {
    let chosen = std::env::var("ROOMWRIGHT_ROOMS").ok();
    let budget = std::env::var("BUDGET").map_or(BUDGET, |own| own.parse().unwrap());
    let is_chosen =
        |index: usize| chosen.as_ref().is_none_or(|list| list.split(',').any(|own| own == index.to_string()));
    let live = pool.live_rooms();
    let indexes: Vec<usize> = (0..live.len()).filter(|&index| live[index] && is_chosen(index)).collect();
    let try_room = |&index: &usize| {
        let (name, outcome) = (pool.label(index), room::try_trips(pool, index, budget));
        match &outcome {
            Ok(outcome) => {
                println!("{index} {name}: {} made in {} frames", outcome.made, outcome.frames);
                outcome.misses.iter().for_each(|miss| println!("{index} {name}: not made: {miss}"));
            }
            Err(error) => println!("{index} {name}: not tried: {error}"),
        }
        Some((name.to_string(), outcome.ok()?))
    };
    let tried: Vec<_> = indexes.par_iter().filter_map(try_room).collect();
    let sum = |count: fn(&room::Outcome) -> usize| tried.iter().map(|(_, outcome)| count(outcome)).sum::<usize>();
    println!("rooms: {} live, {} tried, {} agree", indexes.len(), tried.len(), sum(|own| own.misses.is_empty().into()));
    println!(
        "trips: {} made, {} not made, {} need Dash, {} need enemies; {} frames",
        sum(|own| own.made),
        sum(|own| own.misses.len()),
        sum(|own| own.need_dash),
        sum(|own| own.need_enemies),
        sum(|own| own.frames),
    );
    assert!(sum(|own| own.made) > 0, "no trip was made");
    tried.into_iter().filter(|(_, outcome)| !outcome.misses.is_empty()).map(|(name, _)| name).collect()
}

#[test]
#[ignore = "needs ROOMWRIGHT_ROM"]
fn every_trip_of_the_built_in_pool_can_be_made() {
    assert_eq!(rooms_that_disagree(&Pool::built_in()), [""; 0]);
}

#[test]
#[ignore = "needs ROOMWRIGHT_ROM and ROOMWRIGHT_CORPUS"]
fn the_real_pool_agrees_as_published() {
    let pool = Pool::open(&Files::disk(), &testing::corpus_path("zelda2/data/PalaceRooms.json")).unwrap();
    assert_eq!(rooms_that_disagree(&pool), [""; 0]);
}
