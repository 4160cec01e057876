//! Things that a test makes Link do. He is carried to the place, and the game's own code does the rest.

use roomwright_playtest::{
    Game, Sprite,
    buttons::{B, DOWN, LEFT, NONE, RIGHT},
    ram::{self, mode},
};

const FLOOR_ROW: usize = 11;
const REFLECT: u8 = 0x20;
const THUNDER: u8 = 0x80;
const BOSS_IDS: std::ops::RangeInclusive<u8> = 0x20..=0x23;
pub const SMALL_KEY: u8 = 8;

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
    for column in 0..64 {
        for row in 0..13 {
            game.poke(Game::tile_address(column, row), if row < FLOOR_ROW { 0x40 } else { 0xD1 });
        }
    }
    game.poke(ram::LINK_Y, game.link().y.min(16 * FLOOR_ROW as u8));
}

/// Holds a button until Link has left the room, and waits for what comes next. Returns whether he left.
pub fn leave(game: &mut Game, buttons: u8) -> bool {
    safe_until(game, buttons, 1200, |game| game.mode() != mode::PLAY)
        && game.hold_until(buttons, 900, |game| game.is_playing() || game.mode() == mode::OVERWORLD)
}

/// Stabs at an item, which must be on the screen, until it is gone.
pub fn take(game: &mut Game, item: Sprite) -> bool {
    for frame in 0..400 {
        let Some(item) = game.sprites().find(|own| own.slot == item.slot && own.id == ram::sprite::ITEM) else {
            return true;
        };
        carry(game, item.x.saturating_sub(16), item.y.saturating_sub(16).min(0xB0));
        safe_step(game, [RIGHT, DOWN | B, DOWN, DOWN, DOWN, DOWN, DOWN, NONE][frame % 8]);
    }
    false
}

pub fn boss(game: &Game) -> Option<Sprite> {
    game.sprites().filter(|sprite| BOSS_IDS.contains(&sprite.id)).min_by_key(|sprite| sprite.id)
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
    for frame in 0..20_000_usize {
        if is_over(game) {
            return Ok(());
        }
        let (attack, mut buttons) = (frame / 16, NONE);
        if let Some(boss) = boss(game).filter(|boss| game.peek(ram::SLOT_STATE + boss.slot) == 1) {
            game.poke(ram::SLOT_HEALTH + boss.slot, game.peek(ram::SLOT_HEALTH + boss.slot).min(1));
            game.poke(ram::SPELLS, REFLECT | if frame % 500 == 200 && boss.id == 0x22 { THUNDER } else { 0 });
            let (side, turn) = if attack % 2 == 0 { (-1, RIGHT) } else { (1, LEFT) };
            let x = boss.x.saturating_add_signed(side * [16, 24, 8][attack % 3]).clamp(0x110, 0x1D0);
            carry(game, x, boss.y.saturating_add_signed([0, -16, -8, 16, 8][attack % 5]).clamp(0x20, 0xB0));
            let crouch = if attack % 7 < 3 { DOWN } else { NONE };
            buttons = [turn, turn, B | crouch].get(frame % 16).copied().unwrap_or(crouch);
        }
        safe_step(game, buttons);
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
