//! What the player has, and where they are.

use roomwright_core::graph::Abilities;
use roomwright_playtest::{Game, buttons::NONE, ram};
use roomwright_zelda2::pool::Need;

/// The rows of a room.
pub const ROWS: i32 = 13;

/// Counts down while Link holds up an item that he has just taken.
pub const ITEM_TIMER: u16 = 0x049C;
const FAIRY_FORM: u16 = 0x13;
const SELECTED_SPELL: u16 = 0x0749;
const LAST_CAST_SPELL: u16 = 0x074A;
const MAGIC: u16 = 0x0773;
const FAIRY_IN_MENU: u8 = 3;
/// Where the ROM has Link's top speeds to the right and to the left, and what the Randomizer's Dash makes of them.
const TOP_SPEEDS: usize = 0x13C3;
const DASH_SPEEDS: [u8; 2] = [0x30, 0xD0];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Pose {
    Standing,
    InAir,
    Riding,
    Flying,
}

/// The cell of the player's feet, or of the fairy.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Place {
    pub column: i32,
    pub row: i32,
    pub pose: Pose,
}

impl Place {
    pub fn of(game: &Game) -> Self {
        let link = game.link();
        let (pose, above_y) = match () {
            () if link.is_in_elevator => (Pose::Riding, 8),
            () if is_fairy(game) => (Pose::Flying, 18),
            () if link.is_on_ground && link.y_speed >= 0 => (Pose::Standing, 8),
            () => (Pose::InAir, 8),
        };
        Self { column: link.column() as i32, row: (i32::from(link.y) - above_y).div_euclid(16), pose }
    }
}

pub fn is_fairy(game: &Game) -> bool {
    game.peek(FAIRY_FORM) != 0
}

/// A player with these abilities and no others.
#[derive(Clone, Copy)]
pub struct Player(pub Abilities);

impl Player {
    pub fn has(self, need: Need) -> bool {
        need.table().is_met_by(self.0)
    }

    /// The ROM for this player. The game has no Dash, so with that Link always runs at its speed.
    pub fn rom(self, mut rom: Vec<u8>) -> Vec<u8> {
        if self.has(Need::DASH) {
            rom[TOP_SPEEDS..][..2].copy_from_slice(&DASH_SPEEDS);
        }
        rom
    }

    /// Waits until Link can move again, and takes back what he has picked up.
    pub fn go_on_after_pickup(self, game: &mut Game) {
        game.hold_until(NONE, 200, |game| game.peek(ITEM_TIMER) == 0);
        self.equip(game);
    }

    /// Gives Link exactly these abilities. Jump is in effect from the start, and Select casts Fairy.
    pub fn equip(self, game: &mut Game) {
        let bits = |need, bits: u8| if self.has(need) { bits } else { 0 };
        game.poke(ram::GLOVE, bits(Need::GLOVE, 1));
        game.poke(ram::MAGIC_KEY, bits(Need::KEY, 1));
        game.poke(ram::KEYS, 0);
        game.poke(ram::STABS, bits(Need::DOWNSTAB, 0x10) | bits(Need::UPSTAB, 0x04));
        game.poke(ram::SPELLS, game.peek(ram::SPELLS) | bits(Need::JUMP, 0x02));
        game.poke(MAGIC, bits(Need::FAIRY, 0xFF));
        game.poke(SELECTED_SPELL, FAIRY_IN_MENU);
        game.poke(LAST_CAST_SPELL, 0);
        // A bag of experience must not open the level-up menu.
        game.poke(ram::NEXT_LEVEL, 0xFF);
    }
}
