//! Whole sets, patched into the game.

use std::path::Path;

use roomwright_core::{Files, testing::corpus_path};
use roomwright_playtest::{Game, original_rom, patched_rom};
use roomwright_zelda2::{Generator, Options, palace::PalaceSet, pool::Pool, rom::patch_for};

use crate::{
    plan::PalacePlan,
    rooms::{Tally, check_palace},
};

const STYLES: [&str; 10] = [
    "random-walk",
    "tower",
    "sequential",
    "vanilla-weighted",
    "mirror",
    "reconstructed",
    "loopy",
    "chaos",
    "vanilla",
    "shuffled",
];

pub fn real_pool() -> Pool {
    Pool::open(&Files::disk(), Path::new(&corpus_path("zelda2/data/PalaceRooms.json"))).unwrap()
}

/// `flags` are like `style=tower keys=any`.
pub fn generate(pool: &Pool, flags: &str, seed: u64) -> PalaceSet {
    let mut options = Options::default();
    for (name, value) in flags.split_whitespace().filter_map(|flag| flag.split_once('=')) {
        options.set(name, &[value]).unwrap();
    }
    Generator::new(pool, options).unwrap().generate(seed).unwrap()
}

pub fn rom_of(set: &PalaceSet) -> Vec<u8> {
    patched_rom(&patch_for(set).unwrap().to_ips())
}

fn check_set(new_game: &Game, set: &PalaceSet, title: &str, tally: &mut Tally) {
    for palace in &set.palaces {
        let mut game = new_game.clone();
        game.enter_palace(palace.number);
        check_palace(&game, &PalacePlan::of(palace), title, tally);
    }
}

fn assert_no_faults(tally: &Tally) {
    println!("right: {:?}", tally.right);
    assert!(tally.faults.is_empty(), "{} faults:\n{}", tally.faults.len(), tally.faults.join("\n"));
}

fn play(pool: &Pool, requests: impl IntoIterator<Item = (String, u64)>) {
    let mut tally = Tally::default();
    for (flags, seed) in requests {
        let set = generate(pool, &flags, seed);
        check_set(&Game::start(&rom_of(&set)), &set, &format!("{flags}, seed {seed}"), &mut tally);
    }
    assert_no_faults(&tally);
}

#[test]
#[ignore = "needs ROOMWRIGHT_ROM"]
fn the_unpatched_game_passes_as_itself() {
    let (new_game, mut tally) = (Game::start(original_rom()), Tally::default());
    for number in 1..=7 {
        let mut game = new_game.clone();
        game.enter_palace(number);
        check_palace(&game, &PalacePlan::original(number, &game), "original", &mut tally);
    }
    assert_no_faults(&tally);
}

#[test]
#[ignore = "needs ROOMWRIGHT_ROM"]
fn the_unpatched_game_fails_as_a_generated_set() {
    let (mut set, mut tally) = (generate(&Pool::built_in(), "", 1), Tally::default());
    set.palaces.truncate(1);
    check_set(&Game::start(original_rom()), &set, "unpatched", &mut tally);
    assert!(!tally.right.contains_key("grids") && tally.faults.iter().any(|fault| fault.contains("links")));
}

#[test]
#[ignore = "needs ROOMWRIGHT_ROM"]
fn sets_of_the_built_in_pool_play_to_the_credits() {
    play(&Pool::built_in(), STYLES[..8].iter().map(|style| (format!("style={style}"), 1)));
}

#[test]
#[ignore = "needs ROOMWRIGHT_ROM and ROOMWRIGHT_CORPUS"]
fn sets_of_the_real_pool_play_to_the_credits() {
    let options = ["", "boss-exit=palace item-rooms=2", "with-tags=Expert blockers-anywhere=true"];
    let requests = |(seed, flags)| STYLES.map(|style| (format!("style={style} {flags}"), seed));
    play(&real_pool(), (1..).zip(options).flat_map(requests));
}

#[test]
#[cfg(feature = "tetanes")]
#[ignore = "needs ROOMWRIGHT_ROM and ROOMWRIGHT_CORPUS"]
fn a_set_plays_on_a_whole_console() {
    let (set, mut tally) = (generate(&real_pool(), "style=tower,loopy", 1), Tally::default());
    check_set(&Game::start_on(roomwright_playtest::Tetanes::new(&rom_of(&set))), &set, "tetanes", &mut tally);
    assert_no_faults(&tally);
}
