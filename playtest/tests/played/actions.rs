//! Things that a test makes Link do. He is carried to the place, and the game's own code does the rest.

use std::ops::{Range, RangeInclusive};

use roomwright_playtest::{
    Game, Sprite,
    buttons::{B, DOWN, LEFT, NONE, RIGHT},
    ram::{self, mode},
};

const THUNDER: u8 = 0x80;
const BOSS_IDS: RangeInclusive<u8> = 0x20..=0x23;
const UNHORSED_REBONACK: u8 = 0x0A;
const CAROCK: u8 = 0x22;
const DARK_LINK: u8 = 0x23;
/// Where Link can stand during a fight.
const ARENA: Range<u16> = 0x100..0x1E0;
pub const SMALL_KEY: u8 = 8;
pub const LAVA: [u8; 2] = [0x83, 0x84];
const AIR: u8 = 0x40;
const BRICK: u8 = 0xD1;

pub fn ensure(is_true: bool, fault: impl FnOnce() -> String) -> Result<(), String> {
    if is_true { Ok(()) } else { Err(fault()) }
}

/// One frame in which nothing can hurt Link, and no level-up menu opens.
pub fn safe_step(game: &mut Game, buttons: u8) {
    game.poke(ram::LIFE, 0x7F);
    game.poke(ram::IMMUNITY, 3);
    game.poke(ram::NEXT_LEVEL, 0xFF);
    game.step(buttons);
}

/// Safe steps until a condition is true. Returns false if it is still not true after `frames`.
pub fn safe_until(game: &mut Game, buttons: u8, frames: usize, is_done: impl Fn(&Game) -> bool) -> bool {
    (0..frames).any(|_| {
        safe_step(game, buttons);
        is_done(game)
    })
}

/// Puts Link somewhere on the screen.
pub fn carry(game: &mut Game, x: u16, y: u8) {
    game.poke(ram::LINK_PAGE, (x >> 8) as u8);
    game.poke(ram::LINK_X, x as u8);
    game.poke(ram::LINK_Y, y);
    game.poke(ram::LINK_Y_SPEED, 0);
}

/// Replaces the room's tiles by a level floor, so that Link can walk through it. Its sprites stay.
pub fn level_the_floor(game: &mut Game) {
    // Dark Link stands one row higher than the other bosses.
    let floor_row = if game.peek(ram::WORLD) == 5 { 10 } else { 11 };
    for column in 0..64 {
        for row in 0..13 {
            game.poke(Game::tile_address(column, row), if row < floor_row { AIR } else { BRICK });
        }
    }
    game.poke(ram::LINK_Y, game.link().y.min(16 * floor_row as u8));
}

/// Turns lava into floor, so that Link can be carried anywhere.
pub fn cover_lava(game: &mut Game) {
    for (column, row) in (0..64).flat_map(|column| (0..13).map(move |row| (column, row))) {
        if LAVA.contains(&game.tile(column, row)) {
            game.poke(Game::tile_address(column, row), BRICK);
        }
    }
}

/// Holds a button until Link has left the room, and waits for what comes next. Returns whether he left.
pub fn leave(game: &mut Game, buttons: u8) -> bool {
    safe_until(game, buttons, 1200, |game| game.mode() != mode::PLAY)
        && game.hold_until(buttons, 900, |game| game.is_playing() || game.mode() == mode::OVERWORLD)
}

/// One frame of a series of sword attacks from all sides of a sprite, with Link's x kept within `span`.
fn attack(game: &mut Game, target: Sprite, span: Range<u16>, frame: usize) {
    let attack = frame / 16;
    let (side, turn) = if attack.is_multiple_of(2) { (-1, RIGHT) } else { (1, LEFT) };
    let x =
        target.x.saturating_sub(8).saturating_add_signed(side * [20, 12, 28][attack % 3]).clamp(span.start, span.end);
    let y = target.y.saturating_add_signed([-4, -16, -10, 16, 8][attack % 5]).clamp(0x10, 0xB0);
    carry(game, x, y);
    let crouch = if attack % 7 < 3 { DOWN } else { NONE };
    safe_step(game, [turn, turn, B | crouch].get(frame % 16).copied().unwrap_or(crouch));
}

/// Stabs at an item, which must be on the screen, until it is gone.
pub fn take(game: &mut Game, item: Sprite) -> bool {
    for frame in 0..1600 {
        let Some(item) = game.sprites().find(|own| own.slot == item.slot && own.id == ram::sprite::ITEM) else {
            return true;
        };
        attack(game, item, 16..0x3E0, frame);
    }
    false
}

pub fn boss(game: &Game) -> Option<Sprite> {
    let is_boss = |id| BOSS_IDS.contains(&id) || id == UNHORSED_REBONACK && game.peek(ram::WORLD) == 4;
    game.sprites().filter(|sprite| is_boss(sprite.id)).min_by_key(|sprite| sprite.id)
}

/// Walks on a level floor until a boss locks the screen.
pub fn walk_into_fight(game: &mut Game, direction: u8) -> Result<(), String> {
    level_the_floor(game);
    let is_locked = safe_until(game, direction, 900, |game| game.peek(ram::SCREEN_LOCK) != 0 || !game.is_playing());
    ensure(is_locked && game.is_playing(), || "no fight starts".into())
}

/// Weakens the boss, and attacks it from all sides with sword, Reflect and Thunder until `is_over`.
pub fn fight(game: &mut Game, is_over: impl Fn(&Game) -> bool) -> Result<(), String> {
    game.poke(ram::ATTACK_LEVEL, 8);
    for frame in 0..5000_usize {
        if is_over(game) {
            return Ok(());
        }
        // Rebonack may get off his horse beyond the screen's edge, and then waits there.
        if let Some(rider) = boss(game).filter(|boss| boss.id == UNHORSED_REBONACK && !ARENA.contains(&boss.x)) {
            game.poke(ram::SLOT_X + rider.slot, 0x80);
            game.poke(ram::SLOT_PAGE + rider.slot, 1);
        }
        let Some(boss) = boss(game).filter(|boss| ARENA.contains(&boss.x) && game.peek(ram::IS_LINK_HELD) == 0) else {
            safe_step(game, NONE);
            continue;
        };
        game.poke(ram::SLOT_HEALTH + boss.slot, game.peek(ram::SLOT_HEALTH + boss.slot).min(1));
        match (game.peek(ram::WORLD), boss.id) {
            (4, CAROCK) => {
                game.poke(ram::REFLECT, 1);
                carry(game, ARENA.start, game.link().y);
                safe_step(game, if frame % 20 == 0 { RIGHT } else { DOWN });
            }
            // He blocks nearly every stab, so he is held where the sword passes beside his shield.
            (5, DARK_LINK) => {
                let link = game.link();
                if game.peek(ram::SLOT_HEALTH + boss.slot) > 0 {
                    game.poke(ram::SLOT_X + boss.slot, link.x as u8 + 24);
                    game.poke(ram::SLOT_Y + boss.slot, link.y - (frame / 20 % 16) as u8);
                }
                safe_step(game, [RIGHT, DOWN, DOWN | B].get(frame % 20).copied().unwrap_or(DOWN));
            }
            (world, _) => {
                game.poke(ram::SPELLS, if world == 5 && frame % 200 == 0 { THUNDER } else { 0 });
                attack(game, boss, ARENA, frame);
            }
        }
    }
    Err("the boss cannot be defeated".into())
}

/// Defeats a boss that leaves a key, and takes the key, which must end the fight.
pub fn win_fight(game: &mut Game) -> Result<(), String> {
    let key = |game: &Game| {
        game.sprites().find(|own| own.id == ram::sprite::ITEM && own.item == SMALL_KEY && own.x >> 8 == 1)
    };
    let keys = game.peek(ram::KEYS);
    fight(game, |game| key(game).is_some())?;
    let key = key(game).unwrap();
    ensure(take(game, key) && game.peek(ram::KEYS) == keys + 1, || "the boss's key cannot be taken".into())?;
    ensure(game.peek(ram::SCREEN_LOCK) == 0, || "the screen stays locked".into())
}
