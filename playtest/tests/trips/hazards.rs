//! The checks that warn about a misuse of the game's rules, each against the game itself.

use roomwright_core::{Source, graph::Abilities};
use roomwright_playtest::{
    Entry, Game,
    buttons::{A, LEFT, NONE, RIGHT, UP},
    patched_rom,
    ram::{self, mode},
};
use roomwright_zelda2::{pool::Pool, rom::RoomTrial};

use crate::player::Player;

const FAIRY: u8 = 0x08;
const HURT_TIMER: u16 = 0x050C;

/// Whether `check` gives a hall this code, and the game with the player in that hall.
fn hall(code: &str, lines: &str, entry: Entry) -> (bool, Game) {
    let text = format!("room \"A\"\nfloor 0 doorway\n{}\n", lines.replace(';', "\n"));
    let pool = Pool::read(Source::new("test.rooms", text)).unwrap();
    let trial = RoomTrial::new(&pool, 0).unwrap();
    let mut game = Game::start(&patched_rom(&trial.patch.to_ips()));
    game.enter_palace(trial.palace);
    game.load_room(trial.map, entry);
    Player(Abilities::NONE).equip(&mut game);
    (pool.check().iter().any(|finding| finding.code() == code), game)
}

#[test]
#[ignore = "needs ROOMWRIGHT_ROM"]
fn a_car_passes_a_roof_that_ends_with_it() {
    for (roof, passes) in [("23,5 2x1", true), ("20,5 5x1", true), ("23,5 3x1", false), ("22,5 4x1", false)] {
        let lines = format!("exits left right down; floor 2 open 1-10 sky; bricks {roof}; pit 23,11 2x2; elevator 23");
        let (is_warned, mut game) = hall("ElevatorRoofTooNarrow", &lines, Entry::FromBelow { page: 1 });
        game.poke(ram::SPELLS, FAIRY);
        game.hold(UP, 90);
        let leaves = |(side, frames)| {
            let mut rider = game.clone();
            rider.hold(side, frames);
            rider.hold_until(UP, 200, |rider| rider.mode() == mode::ELEVATOR_EXIT)
        };
        let mut leans = (10..14).flat_map(|frames| [(LEFT, frames), (RIGHT, frames)]);
        assert_eq!((is_warned, leans.any(leaves)), (passes, passes), "{roof}");
    }
}

#[test]
#[ignore = "needs ROOMWRIGHT_ROM"]
fn lava_is_passed_under_from_a_floor_below_its_top() {
    for (lines, falls) in [("palace 7", true), ("palace 7; bricks 38,10 2x1", false), ("palace 1", false)] {
        let lines = format!("exits left; floor 2 open 2-10; {lines}; lava 40 width=1; floor 41 wall");
        let (is_warned, mut game) = hall("LavaOpenAtSide", &lines, Entry::Left);
        for frame in 0..900 {
            let is_stopped = frame % 2 == 0 && game.link().column() < 39 && game.peek(ram::LINK_CONTACTS) & 3 != 0;
            if game.is_playing() {
                game.step(RIGHT | if is_stopped { A } else { NONE });
            }
        }
        assert!(!game.is_playing(), "{lines}");
        assert_eq!((is_warned, game.mode() == mode::FALL), (falls, falls), "{lines}");
    }
}

#[test]
#[ignore = "needs ROOMWRIGHT_ROM"]
fn an_enemy_at_the_elevator_hits_a_player_who_comes_back_to_life() {
    for column in 22..26 {
        let lines = format!("exits left up; floor 48 wall; pit 23,0 2x2; elevator 23; enemy blue-stalfos {column},9");
        let (is_warned, mut game) = hall("EnemyAtRespawnPoint", &lines, Entry::FromAbove { page: 1 });
        game.poke(ram::IS_KILLED, 1);
        assert!(game.hold_until(NONE, 900, |game| !game.is_playing()));
        game.wait_for_control();
        let is_hit = game.hold_until(NONE, 5, |game| game.peek(HURT_TIMER) != 0);
        let is_in_car = (23..25).contains(&column);
        assert_eq!((is_warned, is_hit), (is_in_car, is_in_car), "column {column}");
    }
}
