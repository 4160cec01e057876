//! Each change to the game's code, beside the same patch without that change.

use std::sync::Arc;

use roomwright_core::Source;
use roomwright_playtest::{
    Entry, Game,
    buttons::{DOWN, LEFT, NONE, RIGHT, SELECT, START, UP},
    original_rom, patched_rom,
    ram::{self, mode, sprite},
};
use roomwright_zelda2::{
    pool::{Pool, RoomRole},
    rom::{CodeChange, Patch, RoomTrial, patch_for},
};

use crate::{
    actions::{carry, leave, safe_until, walk_into_fight, win_fight},
    sets::generate,
};

/// The patched ROM, and the same with one of the patch's code changes undone.
fn with_and_without(patch: &Patch, change: CodeChange) -> [Vec<u8>; 2] {
    assert!(patch.code_changes().contains(&change), "the patch lacks {change:?}");
    let with = patched_rom(&patch.to_ips());
    let mut without = with.clone();
    for (offset, bytes) in change.pieces() {
        without[offset..][..bytes.len()].copy_from_slice(&original_rom()[offset..][..bytes.len()]);
    }
    [with, without]
}

/// What `observe` sees after Link has entered a room, with a code change and without.
fn compare<T>(room: &str, change: CodeChange, entry: Entry, observe: impl Fn(&mut Game) -> T) -> [T; 2] {
    let pool = Pool::read(Source::new("test.rooms", format!("room \"Test\"\n{room}"))).unwrap();
    let trial = RoomTrial::new(&pool, 0).unwrap();
    with_and_without(&trial.patch, change).map(|rom| {
        let mut game = Game::start(&rom);
        game.enter_palace(trial.palace);
        game.load_room(trial.map, entry);
        observe(&mut game)
    })
}

#[test]
#[ignore = "needs ROOMWRIGHT_ROM"]
fn an_elevator_starts_raised() {
    for palace in [1, 7] {
        let room = format!("palace {palace}\n exits left up\n floor 0 doorway\n pit 23,0 2x13\n elevator 23 lift 6");
        let height = |game: &mut Game| game.sprite(sprite::ELEVATOR).unwrap().y;
        assert_eq!(compare(&room, CodeChange::RaisedElevators, Entry::Left, height), [0x98 - 48, 0x98]);
    }
}

#[test]
#[ignore = "needs ROOMWRIGHT_ROM"]
fn a_door_stands_at_its_row_and_leaves_the_floor_free() {
    for palace in [1, 7] {
        let room = format!("palace {palace}\n exits left right\n floor 0 open 2-10\n locked-door 10,3");
        let observe = |game: &mut Game| {
            game.poke(ram::KEYS, 0);
            game.hold(RIGHT, 200);
            (game.sprite(sprite::DOOR).unwrap().y / 16 - 2, game.link().column() > 11)
        };
        assert_eq!(compare(&room, CodeChange::DoorRows, Entry::Left, observe), [(3, true), (8, false)]);
    }
}

#[test]
#[ignore = "needs ROOMWRIGHT_ROM"]
fn a_fall_moves_neither_link_nor_the_elevator() {
    let room = "exits down\n drop-zone\n floor 0 open 1-10 sky\n elevator 55\n pit 55,11 2x2";
    let observe = |game: &mut Game| (game.link().column(), game.sprite(sprite::ELEVATOR).unwrap().y);
    let [with, without] = compare(room, CodeChange::DropZoneElevators, Entry::Fall { column: 20 }, observe);
    assert_eq!(with, (20, 0x98));
    assert!(without.0 != 20 && without.1 != 0x98, "{without:?}");
    let rides = |game: &mut Game| game.link().y > 0xB0 && leave(game, DOWN);
    assert_eq!(compare(room, CodeChange::DropZoneElevators, Entry::FromBelow { page: 3 }, rides), [true; 2]);
}

#[test]
#[ignore = "needs ROOMWRIGHT_ROM"]
fn a_fairy_passes_under_a_wall_over_lava_and_still_dies_in_it() {
    let room = "palace 7\n exits left right\n floor 0 open 7-10\n bricks 0,10 6x1\n lava 6 width=9\n bricks 9,7 2x2";
    let observe = |game: &mut Game| {
        game.hold(NONE, 10);
        game.poke(ram::SPELLS, 0x08);
        game.hold(RIGHT | DOWN, 10);
        let passes = game.hold_until(RIGHT, 200, |game| game.link().column() == 12) && game.is_playing();
        (passes, game.hold_until(DOWN, 20, |game| !game.is_playing()))
    };
    assert_eq!(compare(room, CodeChange::FairyOverLava, Entry::Left, observe), [(true, true), (false, true)]);
}

const ARENA_WITH_ELEVATOR: &str = "exits left up\n floor 0 open 2-10\n pit 23,0 2x13\n elevator 23\n";

#[test]
#[ignore = "needs ROOMWRIGHT_ROM"]
fn the_elevator_stays_during_a_fight_and_works_after_it() {
    for lines in ["boss-room\n enemy horsehead 28,8", "palace 7\n enemy thunderbird 33,3"] {
        let ride_up = |game: &mut Game| {
            let Some(car) = game.sprite(sprite::ELEVATOR) else { return false };
            carry(game, car.x - 4, car.y + 8);
            safe_until(game, UP, 300, |game| game.mode() == mode::ELEVATOR_EXIT)
        };
        let observe = |game: &mut Game| {
            walk_into_fight(game, RIGHT).unwrap();
            let escapes = ride_up(&mut game.clone());
            win_fight(game).unwrap();
            (escapes, ride_up(game))
        };
        let room = ARENA_WITH_ELEVATOR.to_owned() + lines;
        assert_eq!(compare(&room, CodeChange::BossFights, Entry::Left, observe), [(false, true), (true, false)]);
    }
}

#[test]
#[ignore = "needs ROOMWRIGHT_ROM"]
fn a_mini_boss_leaves_the_bags_of_its_room() {
    let room = "exits left right\n floor 0 open 2-10\n enemy horsehead 28,8\n item medium-bag 54,10";
    let observe = |game: &mut Game| {
        walk_into_fight(game, RIGHT).unwrap();
        win_fight(game).unwrap();
        game.sprites().any(|own| own.id == sprite::ITEM && own.x / 16 == 54)
    };
    assert_eq!(compare(room, CodeChange::BossFights, Entry::Left, observe), [true, false]);
}

#[test]
#[ignore = "needs ROOMWRIGHT_ROM"]
fn thunderbird_is_fought_in_its_arena_from_either_side() {
    let room = "palace 7\n exits left right\n floor 0 open 2-10\n enemy thunderbird 33,3\n drop-zone";
    for (entry, direction, expected) in [(Entry::Left, RIGHT, [1, 1]), (Entry::Right { page: 3 }, LEFT, [1, 2])] {
        let observe = |game: &mut Game| {
            walk_into_fight(game, direction).unwrap();
            let page = game.peek(ram::SCROLL_PAGE);
            if page == 1 {
                win_fight(game).unwrap();
            }
            page
        };
        assert_eq!(compare(room, CodeChange::ThunderbirdFromRight, entry, observe), expected);
    }
}

#[test]
#[ignore = "needs ROOMWRIGHT_ROM"]
fn a_finished_palace_stays_open_if_it_goes_on_behind_its_boss() {
    let patch = patch_for(&generate(&Pool::built_in(), "boss-exit=palace", 1)).unwrap();
    let turns_to_stone = |rom: Vec<u8>, palace: u8| {
        let terrain = |is_finished: u8| {
            let mut game = Game::start(&rom);
            game.enter_palace(palace);
            game.poke(ram::ITEMS + u16::from(palace) - 1, is_finished);
            game.poke(ram::CRYSTALS_PLACED + u16::from(palace) - 1, is_finished);
            assert!(leave(&mut game, LEFT) && game.mode() == mode::OVERWORLD);
            ram::OVERWORLD.map(|at| game.peek(at)).collect::<Vec<u8>>()
        };
        terrain(0) != terrain(1)
    };
    for palace in 1..=6 {
        let outcome = with_and_without(&patch, CodeChange::OpenPalaces).map(|rom| turns_to_stone(rom, palace));
        assert_eq!(outcome, [false, true], "palace {palace}");
    }
}

#[test]
#[ignore = "needs ROOMWRIGHT_ROM"]
fn layouts_of_any_length_come_from_the_far_banks() {
    // Windows over the first column make each layout longer, up to the longest possible, and all of them different.
    let mut set = generate(&Pool::built_in(), "", 1);
    let rooms = set.palaces.iter_mut().flat_map(|palace| palace.rooms.iter_mut().take(8));
    for (count, placed) in rooms.filter(|placed| placed.record.role() == RoomRole::Normal).enumerate() {
        let layout = &mut Arc::make_mut(&mut placed.record).sideview_data;
        let windows = (255 - layout.len()) / 2 - count % 40;
        layout.splice(4..4, [0x30, 0x00].repeat(windows));
        layout[0] = layout.len() as u8;
    }
    let [rom, _] = with_and_without(&patch_for(&set).unwrap(), CodeChange::FarLayouts);
    let (new_game, mut far_maps) = (Game::start(&rom), [0; 2]);
    for palace in &set.palaces {
        let mut game = new_game.clone();
        game.enter_palace(palace.number);
        for placed in palace.rooms.iter().filter(|placed| placed.record.enabled && !placed.record.has_item) {
            game.load_room(placed.map, Entry::Left);
            if game.peek(ram::LAYOUT + 1) == (COPY >> 8) as u8 {
                let copy: Vec<u8> = (COPY..).take(game.peek(COPY).into()).map(|at| game.peek(at)).collect();
                assert_eq!(copy, placed.record.sideview_data);
                far_maps[usize::from(palace.number == 7)] += 1;
            }
        }
    }
    assert!(far_maps[0] > 80 && far_maps[1] > 30, "{far_maps:?}");
}

/// The first address of the RAM that the code changes use.
const COPY: u16 = 0x6400;

#[test]
#[ignore = "needs ROOMWRIGHT_ROM"]
fn the_unpatched_game_leaves_the_ram_of_the_code_changes_alone() {
    let (mut game, used) = (Game::start(original_rom()), COPY..=0x6501);
    used.clone().for_each(|at| game.poke(at, at as u8 ^ 0x5A));
    for palace in 1..=7 {
        game.enter_palace(palace);
        game.hold(RIGHT, 200);
    }
    game.poke(ram::LIVES, 1);
    game.poke(ram::IS_KILLED, 1);
    game.hold(NONE, 900);
    // On the last screen, choose to save.
    for button in [SELECT, START] {
        game.hold(button, 2);
        game.hold(NONE, 120);
    }
    assert_eq!(game.peek(ram::PHASE), 0, "the game is back at the list of saved games");
    assert!(used.into_iter().all(|at| game.peek(at) == at as u8 ^ 0x5A));
}

#[test]
#[ignore = "needs ROOMWRIGHT_ROM"]
fn the_great_palace_continues_at_its_entrance() {
    let set = generate(&Pool::built_in(), "", 1);
    let mut game = Game::start(&patched_rom(&patch_for(&set).unwrap().to_ips()));
    game.enter_palace(7);
    let entrance = game.map();
    game.load_room(30, Entry::Left);
    game.poke(ram::LIVES, 1);
    game.poke(ram::IS_KILLED, 1);
    game.hold(NONE, 900);
    game.hold(START, 2);
    game.wait_for_control();
    assert_eq!((game.peek(ram::WORLD), game.map()), (5, entrance));
}
