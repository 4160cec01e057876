use std::sync::LazyLock;

use roomwright_core::graph::Abilities;

use super::has;
use crate::pool::model::Need;

const TILE: i32 = 16;
/// In 256ths of a pixel a frame: a running jump's first speed upward, without and with the Jump spell.
const TAKE_OFF: [i32; 2] = [0x380, 0x500];
/// In 256ths of a pixel a frame: what each frame takes from that speed, while rising and after.
const GRAVITY: [i32; 2] = [0x30, 0x48];
/// The speed that is left after the head hits a ceiling.
const AFTER_BUMP: i32 = 0x100;
const FASTEST_FALL: i32 = -0x500;
/// In 16ths of a pixel a frame: the running speed, without and with Dash.
const RUN: [i32; 2] = [0x18, 0x30];
/// No fall within a room is longer.
const DEEPEST: i32 = 17;
/// No jump rises this many rows.
const HIGHEST: i32 = 6;

/// One move of a jump, from cell to cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Step {
    Up,
    /// Left, right or neither.
    Across,
    Down,
}

/// Without and with Jump, then without and with Dash: a jump for each height at which a ceiling may end the rise.
type JumpTable = [[Vec<Vec<Step>>; 2]; 2];

/// How the player jumps: the game's speeds and gravity, and two allowances for the player's size and skill.
#[derive(Clone, Debug)]
pub struct Movement {
    jumps: JumpTable,
    /// The jumps without allowances, since lava kills as soon as the player's middle is on it.
    jumps_over_lava: JumpTable,
}

impl Movement {
    /// The allowances that agree best with the requirements in the Randomizer's pool; see [`new`](Self::new).
    pub(crate) const CALIBRATED: (i32, i32) = (6, 8);

    /// The movement that checks assume.
    pub fn calibrated() -> &'static Self {
        static MOVEMENT: LazyLock<Movement> =
            LazyLock::new(|| Movement::new(Movement::CALIBRATED.0, Movement::CALIBRATED.1));
        &MOVEMENT
    }

    /// With other allowances, in pixels: how far below a ledge's top a jump may end and still land on it, and how much
    /// wider than the jump a gap may be.
    pub fn new(below_ledge: i32, beyond_jump: i32) -> Self {
        Self { jumps: jump_table(below_ledge, beyond_jump), jumps_over_lava: jump_table(0, 0) }
    }

    /// Each way to jump, the lowest first. That one serves for falls too.
    pub(super) fn jumps(&self, abilities: Abilities) -> &[Vec<Step>] {
        select(&self.jumps, abilities)
    }

    /// Each way to jump that may touch the row just above lava.
    pub(super) fn jumps_over_lava(&self, abilities: Abilities) -> &[Vec<Step>] {
        select(&self.jumps_over_lava, abilities)
    }

    /// The most rows that a jump gains.
    pub(crate) fn highest_ledge(&self, abilities: Abilities) -> usize {
        let rise = |jump: &Vec<Step>| jump.iter().filter(|&&step| step == Step::Up).count();
        self.jumps(abilities).iter().map(rise).max().unwrap_or(0)
    }
}

fn select(table: &JumpTable, abilities: Abilities) -> &[Vec<Step>] {
    &table[usize::from(has(abilities, Need::JUMP))][usize::from(has(abilities, Need::DASH))]
}

fn jump_table(below_ledge: i32, beyond_jump: i32) -> JumpTable {
    let jumps = |take_off, run| {
        let jump = |ceiling| steps(take_off, ceiling, run, below_ledge, beyond_jump);
        let mut jumps: Vec<_> = (0..=HIGHEST).map(jump).collect();
        jumps.dedup();
        jumps
    };
    TAKE_OFF.map(|take_off| RUN.map(|run| jumps(take_off, run)))
}

/// The height in pixels after each frame of a jump whose head hits a ceiling that many rows up.
fn heights(take_off: i32, ceiling: i32) -> Vec<i32> {
    let (mut heights, mut height, mut speed) = (Vec::new(), 0, take_off);
    while height > -DEEPEST * TILE {
        // The game moves by whole pixels, and rounds upward.
        height += (speed + 0xFF) >> 8;
        if height > ceiling * TILE {
            (height, speed) = (ceiling * TILE, speed.min(AFTER_BUMP));
        }
        speed = (speed - GRAVITY[usize::from(speed <= 0)]).max(FASTEST_FALL);
        heights.push(height);
    }
    heights
}

fn steps(take_off: i32, ceiling: i32, run: i32, below_ledge: i32, beyond_jump: i32) -> Vec<Step> {
    let (mut steps, mut row, mut column) = (Vec::new(), 0, 0);
    for (frame, height) in (1..).zip(heights(take_off, ceiling)) {
        let next_row = (height + below_ledge).div_euclid(TILE).min(ceiling);
        let next_column = (frame * run / 16 + beyond_jump) / TILE;
        let vertical = if next_row > row { Step::Up } else { Step::Down };
        steps.extend((0..next_row.abs_diff(row)).map(|_| vertical));
        steps.extend((column..next_column).map(|_| Step::Across));
        (row, column) = (next_row, next_column);
    }
    steps
}
