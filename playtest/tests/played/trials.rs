//! Single rooms, as `rom --try` writes them.

use roomwright_core::Source;
use roomwright_playtest::{
    Game,
    buttons::{DOWN, LEFT, NONE, RIGHT, SELECT, START},
    patched_rom,
    ram::{self, mode},
};
use roomwright_zelda2::{pool::Pool, rom::RoomTrial};

use crate::actions::{leave, safe_until};

fn start(room: &str) -> (RoomTrial, Game) {
    let pool = Pool::read(Source::new("test.rooms", format!("room \"Test\"\n{room}"))).unwrap();
    let trial = RoomTrial::new(&pool, 0).unwrap();
    let game = Game::start(&patched_rom(&trial.patch.to_ips()));
    (trial, game)
}

#[test]
#[ignore = "needs ROOMWRIGHT_ROM"]
fn a_new_game_starts_beside_the_room_in_its_own_palace() {
    for palace in 1..=7 {
        let (trial, mut game) = start(&format!("palace {palace}\n exits left\n requires GLOVE\n floor 0 doorway"));
        let mut entered = game.clone();
        entered.enter_palace(palace);
        // The last two hold the palace's graphics bank and a colour of its bricks.
        let scene = |game: &Game| [ram::WORLD, ram::REGION, ram::MAP, 0x076E, 0x792E].map(|at| game.peek(at));
        assert_eq!((scene(&game), game.peek(ram::GLOVE)), (scene(&entered), 1), "palace {palace}");
        assert!(leave(&mut game, RIGHT) && game.map() == trial.map, "palace {palace}");
        assert!(leave(&mut game, LEFT) && game.map() == entered.map(), "palace {palace}");
        assert!(leave(&mut game, LEFT) && game.mode() == mode::OVERWORLD, "palace {palace}");
    }
}

#[test]
#[ignore = "needs ROOMWRIGHT_ROM"]
fn a_spell_can_be_cast_with_the_pad() {
    let (_, mut game) = start("exits left\n floor 0 doorway");
    // Open the menu, move from Shield to Jump, close the menu, and cast.
    for button in [NONE, START, DOWN, START, SELECT] {
        game.hold(button, 2);
        game.hold(NONE, 60);
    }
    assert_eq!(game.peek(ram::SPELLS), 0x02);
}

#[test]
#[ignore = "needs ROOMWRIGHT_ROM"]
fn a_drop_right_below_the_hole_of_the_hall_leads_back_to_the_hall() {
    let (trial, mut game) = start("exits drop\n drop-zone\n floor 0 open 1-10 sky\n pit 20,11 10x2");
    let hall = game.map();
    assert!(leave(&mut game, RIGHT) && game.map() == trial.map);
    assert!(leave(&mut game, NONE) && ![hall, trial.map].contains(&game.map()));
    assert!(!safe_until(&mut game, NONE, 200, |game| !game.is_playing()) && game.link().is_on_ground);
    assert!(leave(&mut game, RIGHT) && game.map() == hall);
}
