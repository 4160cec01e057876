//! Short series of pad inputs. Each starts and ends with the player at rest on something, or in flight.

use std::collections::VecDeque;

use rand::{RngExt, seq::IndexedRandom};
use rand_pcg::Pcg32;
use roomwright_playtest::{
    Game,
    buttons::{A, B, DOWN, LEFT, NONE, RIGHT, SELECT, UP},
    ram,
};
use roomwright_zelda2::pool::Need;

use crate::{
    goal::Goal,
    guide::is_breakable,
    player::{ITEM_TIMER, Place, Player, Pose, is_fairy},
};

/// No jump and fall lasts longer, even with bounces off blocks.
const LONGEST_FLIGHT: usize = 200;
/// The frames from standing to full speed, and a few more.
const RUN_UP: usize = 32;
/// From this speed on, a jump has its full height.
const HIGH_JUMP_SPEED: i32 = 19;
/// Fairy has no effect on a player whose y is less than this.
const HIGHEST_CAST: u8 = 0x20;

/// Why a move ended early.
pub enum End {
    Arrived,
    /// The player died, or left by another way.
    Lost,
}

type Played = Result<(), End>;

/// One try from a saved state.
pub struct Attempt<'a> {
    pub game: Game,
    pub goal: &'a Goal,
    pub player: Player,
    pub rng: &'a mut Pcg32,
    /// Counts every frame that is run.
    pub frames: &'a mut usize,
}

impl Attempt<'_> {
    /// Makes one move toward `next`. The first move from a state is the plain one; later ones are more and more random.
    pub fn play(&mut self, next: Place, earlier_tries: u32) -> Played {
        let here = Place::of(&self.game);
        let is_random = earlier_tries > 0 && self.rng.random_bool(0.35);
        let side = match (next.column - here.column).signum() {
            side if side != 0 && !is_random => side,
            _ => self.any_side(),
        };
        let wants_to_fly = next.pose == Pose::Flying || self.player.has(Need::FAIRY) && self.rng.random_bool(0.05);
        let is_level_step = next.row == here.row && next.column.abs_diff(here.column) == 1;
        // A block on the way up is a step.
        let wants_to_stab = match (earlier_tries, next.row < here.row) {
            (0, climbs) => !climbs,
            (_, climbs) => self.rng.random_bool(if climbs { 0.2 } else { 0.5 }),
        };
        if here.pose == Pose::Riding && (next.pose == Pose::Riding && next.row != here.row) != is_random {
            let goes_up = if is_random { self.rng.random() } else { next.row < here.row };
            let frames = if earlier_tries == 0 { 11 } else { self.rng.random_range(1..16) };
            self.hold(if goes_up { UP } else { DOWN }, frames)?;
        } else if is_fairy(&self.game) {
            self.fly(next, earlier_tries > 0)?;
        } else if wants_to_fly && !is_random && self.game.link().y >= HIGHEST_CAST {
            self.hold(SELECT, 1)?;
            self.hold(NONE, 3)?;
        } else if let Some(side) = self.side_to_stab(here, side).filter(|_| wants_to_stab) {
            self.stab(side)?;
        } else if earlier_tries == 0 && is_level_step || here.pose == Pose::Riding {
            let frames = if earlier_tries == 0 { 11 } else { self.rng.random_range(4..28) };
            self.hold(toward(side), frames)?;
        } else if earlier_tries > 0 && self.rng.random_bool(0.2) {
            let frames = self.rng.random_range(2..24);
            self.hold(toward(side), frames)?;
        } else {
            return self.leap(here, next, side, earlier_tries > 0);
        }
        self.come_down(|attempt, _| attempt.steer(middle_of(next.column)))
    }

    /// Holds random buttons for a few frames. They lean toward `next`.
    pub fn play_at_random(&mut self, next: Place) -> Played {
        let (here, player) = (Place::of(&self.game), self.player);
        let (is_in_air, is_flying) = (here.pose == Pose::InAir, is_fairy(&self.game) || here.pose == Pose::Riding);
        let ahead = toward(if next.column == here.column { self.any_side() } else { next.column - here.column });
        let momentum = toward(self.game.link().x_speed.into());
        let mut buttons = *[ahead, ahead, ahead, momentum, momentum, LEFT, RIGHT, NONE].choose(self.rng).unwrap();
        let has_sword_work = player.has(Need::GLOVE) || self.goal.key().is_some();
        let chances = [
            (A, if is_in_air { 0.85 } else { 0.35 }),
            (B, if has_sword_work { 0.3 } else { 0.0 }),
            (SELECT, if player.has(Need::FAIRY) { 0.03 } else { 0.0 }),
            (UP, if is_flying || is_in_air && player.has(Need::UPSTAB) { 0.3 } else { 0.0 }),
            (DOWN, if is_flying || is_in_air && player.has(Need::DOWNSTAB) { 0.3 } else { 0.0 }),
        ];
        for (button, chance) in chances {
            if self.rng.random_bool(chance) && (button != DOWN || buttons & UP == 0) {
                buttons |= button;
            }
        }
        if buttons & B != 0 && self.rng.random_bool(0.4) {
            buttons = buttons & !UP | DOWN;
        }
        // A jump and a stab need a new press.
        self.step(buttons & !B & if is_in_air { !NONE } else { !A })?;
        let frames = self.rng.random_range(1..if buttons & B == 0 { 12 } else { 18 });
        self.hold(buttons, frames)
    }

    fn any_side(&mut self) -> i32 {
        if self.rng.random() { 1 } else { -1 }
    }

    fn step(&mut self, buttons: u8) -> Played {
        *self.frames += 1;
        self.game.step(buttons);
        if self.game.peek(ITEM_TIMER) != 0 {
            // The item must not help on the way.
            self.player.equip(&mut self.game);
        }
        match () {
            () if self.goal.is_reached(&self.game) => Err(End::Arrived),
            () if self.game.is_playing() => Ok(()),
            () => Err(End::Lost),
        }
    }

    fn hold(&mut self, buttons: u8, frames: usize) -> Played {
        (0..frames).try_for_each(|_| self.step(buttons))
    }

    /// Plays the buttons that a function gives for each frame, until the player is at rest and in control.
    fn come_down(&mut self, buttons: impl Fn(&Self, usize) -> u8) -> Played {
        for frame in 0..LONGEST_FLIGHT {
            if Place::of(&self.game).pose != Pose::InAir && self.game.peek(ram::IS_LINK_HELD) == 0 {
                return Ok(());
            }
            self.step(buttons(self, frame))?;
        }
        Err(End::Lost)
    }

    /// Steers a fall from the room above. Every other time, a player who has Fairy casts it as soon as that works.
    pub fn fall_in(&mut self, earlier_tries: u32) -> Played {
        let is_odd = earlier_tries % 2 == 1;
        let sideways = (earlier_tries.div_ceil(2) % 6) as i32 * if is_odd { -1 } else { 1 };
        let (aim, casts) = (middle_of(Place::of(&self.game).column + sideways), is_odd && self.player.has(Need::FAIRY));
        self.come_down(|attempt, _| match attempt.game.link().y {
            HIGHEST_CAST.. if casts => SELECT,
            _ if sideways == 0 => NONE,
            _ => attempt.steer(aim),
        })
    }

    /// The button that brings the player to a stop at this x.
    fn steer(&self, x: i32) -> u8 {
        let link = self.game.link();
        let wanted_speed = (3 * (x - i32::from(link.x))).clamp(-24, 24);
        toward(wanted_speed - i32::from(link.x_speed))
    }

    fn fly(&mut self, next: Place, is_retry: bool) -> Played {
        let link = self.game.link();
        let (right, down) = (middle_of(next.column) - i32::from(link.x), 16 * next.row + 26 - i32::from(link.y));
        if is_retry && self.rng.random_bool(0.7) || next.pose == Pose::Riding && right.abs().max(down.abs()) < 2 {
            // Along a wall, a diagonal slides the fairy into a narrow gap.
            let ahead = [toward(right) | UP, toward(right) | DOWN, LEFT, RIGHT, UP, DOWN];
            let (button, frames) = (*ahead.choose(self.rng).unwrap(), self.rng.random_range(1..16));
            return self.hold(button, frames);
        }
        // The shorter leg comes first: it lines the fairy up with a narrow gap.
        let mut legs = [(right.abs(), toward(right)), (down.abs(), if down > 0 { DOWN } else { UP })];
        legs.sort_unstable();
        legs.into_iter().try_for_each(|(pixels, button)| self.hold(button, (pixels as usize * 2).div_ceil(3)))
    }

    /// The side on which the key or a block is within the sword's reach.
    fn side_to_stab(&mut self, here: Place, side: i32) -> Option<i32> {
        if let Some((column, _)) =
            self.goal.key().filter(|&(x, y)| x.abs_diff(here.column) < 2 && y.abs_diff(here.row) < 2)
        {
            return Some(if column == here.column { self.any_side() } else { column - here.column });
        }
        let is_block = |row| is_breakable(&self.game, here.column + side, row);
        (self.player.has(Need::GLOVE) && (is_block(here.row) || is_block(here.row - 1))).then_some(side)
    }

    fn stab(&mut self, side: i32) -> Played {
        let Place { column, row, .. } = Place::of(&self.game);
        let is_key_high = self.goal.key().is_some_and(|key| key == (column + side, row - 1));
        let crouches = !is_key_high && !is_breakable(&self.game, column + side, row - 1) || self.rng.random_bool(0.2);
        let (stance, approach) = (if crouches { DOWN } else { NONE }, self.rng.random_range(1..8));
        self.hold(toward(side), approach)?;
        self.hold(stance | B, 1)?;
        self.hold(stance, 18)
    }

    /// Runs until the floor ends or a wall stops the player, and then takes back the last `early` frames.
    fn run_to_edge(&mut self, side: i32, frames: usize, early: usize) -> Played {
        let mut earlier = VecDeque::new();
        for frame in 0..frames {
            earlier.push_back(self.game.clone());
            if earlier.len() > early + 1 {
                earlier.pop_front();
            }
            let played = self.step(toward(side));
            let is_stopped = frame > 2 && self.game.peek(ram::LINK_CONTACTS) & 3 != 0;
            match played {
                Err(End::Arrived) => return played,
                Ok(()) if !is_stopped && Place::of(&self.game).pose != Pose::InAir => {}
                _ => {
                    self.game = earlier.swap_remove_front(0).unwrap();
                    break;
                }
            }
        }
        Ok(())
    }

    /// Steps back, and runs until a jump has its full height; and on to `take_off`, if that x is given.
    fn take_short_run(&mut self, side: i32, take_off: Option<i32>) -> Played {
        let x = |attempt: &Self| i32::from(attempt.game.link().x);
        let (back, speed) = (self.rng.random_range(0..16), HIGH_JUMP_SPEED + self.rng.random_range(0..3));
        let from = take_off.map_or(x(self), |take_off| take_off - 14 * side) - side * back;
        for _ in 0..2 * RUN_UP {
            if x(self).abs_diff(from) < 2 && self.game.link().x_speed.abs() < 4 {
                break;
            }
            self.step(self.steer(from))?;
        }
        for _ in 0..2 * RUN_UP {
            let is_fast = side * i32::from(self.game.link().x_speed) >= speed;
            if is_fast && take_off.is_none_or(|take_off| side * (x(self) - take_off) >= 0) {
                break;
            }
            self.step(toward(side))?;
        }
        Ok(())
    }

    /// A jump or a fall, with a run-up, two aims in the air, and perhaps the sword.
    fn leap(&mut self, here: Place, next: Place, side: i32, is_retry: bool) -> Played {
        let (rise, across) = (here.row - next.row, next.column.abs_diff(here.column));
        let chance = |attempt: &mut Self, chance| is_retry && attempt.rng.random_bool(chance);
        let jumps = (rise > 0 || across > 2 || rise == 0 && across != 1) != chance(self, 0.15);
        let run_side = if chance(self, 0.15) { -side } else { side };
        let is_high = jumps && (rise > 2 && !is_retry || chance(self, if rise > 2 { 0.75 } else { 0.15 }));
        if !is_high && chance(self, 0.5) {
            let frames = self.rng.random_range(8..2 * RUN_UP);
            self.run_to_edge(-run_side, frames, 6)?;
        }
        if is_high {
            let distance = if is_retry { self.rng.random_range(24..=24 + 8 * across.max(3) as i32) } else { 40 };
            let take_off = (!chance(self, 0.4)).then_some(middle_of(next.column) - run_side * distance);
            self.take_short_run(run_side, take_off)?;
        } else if !jumps {
            self.run_to_edge(run_side, RUN_UP, 0)?;
            self.hold(toward(run_side), 2)?;
        } else if is_retry || across > 2 && rise < 3 {
            let frames = if chance(self, 0.4) { self.rng.random_range(0..RUN_UP + 16) } else { 3 * RUN_UP };
            let early = if chance(self, if rise > 0 { 0.7 } else { 0.3 }) { self.rng.random_range(1..28) } else { 0 };
            self.run_to_edge(run_side, frames, early)?;
        }
        let mut aims = [middle_of(next.column); 2];
        if chance(self, if is_high { 0.15 } else { 0.4 }) {
            aims[0] = i32::from(self.game.link().x) + self.rng.random_range(-40..=40);
        }
        if chance(self, 0.5) {
            aims[1] += if self.rng.random() { 100 * side } else { self.rng.random_range(-40..=40) };
        }
        let (turn, held) =
            (self.rng.random_range(4..40), if chance(self, 0.2) { self.rng.random_range(1..12) } else { 40 });
        let (sword, from_frame) = (self.sword_in_air(here, next, is_retry), self.rng.random_range(0..32));
        let casts = self.player.has(Need::FAIRY) && chance(self, 0.3);
        if jumps {
            self.step(A | self.steer(aims[0]))?;
        }
        self.come_down(|attempt, frame| {
            if casts && attempt.game.link().y >= HIGHEST_CAST && attempt.game.link().y_speed > 0 {
                return SELECT;
            }
            let sword = if sword == B && frame % 20 != from_frame % 20 || sword != B && frame < from_frame / 4 {
                NONE
            } else {
                sword
            };
            attempt.steer(aims[usize::from(frame >= turn)]) | sword | if jumps && frame < held { A } else { NONE }
        })
    }

    fn sword_in_air(&mut self, here: Place, next: Place, is_retry: bool) -> u8 {
        let mut choices = vec![NONE];
        if is_retry && (self.player.has(Need::GLOVE) || self.goal.key().is_some()) {
            choices.push(B);
        }
        if self.player.has(Need::GLOVE) {
            choices.extend(
                [(Need::UPSTAB, UP), (Need::DOWNSTAB, DOWN)]
                    .into_iter()
                    .filter(|own| self.player.has(own.0))
                    .map(|own| own.1),
            );
        }
        let likely = if next.row > here.row { DOWN } else { UP };
        if choices.contains(&likely) && self.rng.random() { likely } else { *choices.choose(self.rng).unwrap() }
    }
}

fn toward(side: i32) -> u8 {
    [LEFT, NONE, RIGHT][(side.signum() + 1) as usize]
}

/// Link's x when he is in the middle of a column.
fn middle_of(column: i32) -> i32 {
    16 * column - 8
}
