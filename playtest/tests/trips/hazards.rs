//! The checks that warn about a misuse of the game's rules, each against the game itself.

use roomwright_core::{Source, graph::Abilities};
use roomwright_playtest::{
    Entry, Game,
    buttons::{LEFT, NONE, RIGHT, UP},
    patched_rom,
    ram::{self, mode},
};
use roomwright_zelda2::{pool::Pool, rom::RoomTrial};

use crate::player::Player;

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
    for roof in ["23,5 2x1", "23,0 6x6"] {
        let lines = format!("exits left right; floor 2 open 1-10 sky; bricks {roof}; elevator 23");
        let (is_warned, mut game) = hall("ElevatorRoofTooNarrow", &lines, Entry::Left);
        assert!(game.hold_until(RIGHT, 400, |game| game.link().is_in_elevator));
        game.hold_until(LEFT, 30, |game| game.link().x_speed <= 0);
        game.hold(UP, 60);
        println!("{:?} {:?}", game.link(), game.sprite(0x13));
        let mut passes = Vec::new();
        for (direction, back) in [(LEFT, RIGHT), (RIGHT, LEFT)] {
            for frames in (4..28).step_by(1) {
                let mut rider = game.clone();
                rider.hold(direction | UP, frames);
                rider.hold_until(UP, 40, |rider| !rider.link().is_in_elevator);
                let _ = back;
                if rider.link().is_in_elevator {
                    passes.push((rider.link().x, rider.link().y));
                }
            }
        }
        println!("{roof} {is_warned} {passes:?}");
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
                game.step(RIGHT | if is_stopped { roomwright_playtest::buttons::A } else { NONE });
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
        let lines = format!(
            "exits left up; floor 2 open 2-10; floor 48 wall; pit 23,0 2x2; elevator 23; enemy blue-stalfos {column},9"
        );
        let (is_warned, mut game) = hall("EnemyAtRespawnPoint", &lines, Entry::FromAbove { page: 1 });
        game.poke(ram::IS_KILLED, 1);
        assert!(game.hold_until(NONE, 900, |game| !game.is_playing()));
        game.wait_for_control();
        let life = game.peek(ram::LIFE);
        let hit = (0..60).find(|_| {
            game.step(NONE);
            game.peek(ram::LIFE) < life || game.peek(0x050C) != 0
        });
        println!("{column} {is_warned} {hit:?} {:?}", game.link());
    }
}
