//! A best-first search over saved states of the game. It tries moves from the place that is nearest to the goal, and
//! counts each try as a little more distance, so that it backs out of dead ends.

use std::{collections::BTreeMap, hash::BuildHasher};

use rand::SeedableRng;
use rand_pcg::Pcg32;
use roomwright_playtest::{Game, buttons::NONE, ram};
use rustc_hash::{FxBuildHasher, FxHashSet};

use crate::{
    goal::Goal,
    guide::{COLUMN, MoveGraph},
    moves::{Attempt, End, middle_of},
    player::{Place, Player, Pose},
};

/// The distance of a place from which the guide knows no way.
const UNKNOWN_DISTANCE: u32 = 150 * COLUMN;
/// The most states that are kept for one place.
const STATES_IN_PLACE: usize = 12;

/// The saved states in one place.
struct Visited {
    distance: u32,
    next: Place,
    tries: u32,
    /// Each with the number of tries from it, the newest last.
    states: Vec<(Game, u32)>,
    /// A hash of the tiles of each state seen here.
    tiles: FxHashSet<u64>,
}

pub struct Search<'a> {
    pub graph: &'a MoveGraph,
    pub goal: &'a Goal,
    pub player: Player,
    /// The most frames to run.
    pub budget: usize,
}

impl Search<'_> {
    /// The game at the moment in which the goal is reached, or else the nearest place that was reached. Adds the frames
    /// that it runs to `frames`.
    pub fn run(&self, start: &Game, frames: &mut usize) -> Result<Game, Option<Place>> {
        let guide = self.graph.guide(|place| self.goal.is_near(place));
        let (mut rng, limit) = (Pcg32::seed_from_u64(0), *frames + self.budget);
        let (mut places, mut seen) = (BTreeMap::<Place, Visited>::new(), FxHashSet::default());
        let mut start_tries = 0;
        while *frames < limit {
            // A player who starts in the air can steer, so the start is tried again now and then.
            let best = places.values_mut().min_by_key(|place| place.distance + place.tries * COLUMN / 4);
            let best = best.filter(|best| Place::of(start).pose != Pose::InAir || best.tries < 2 + start_tries);
            let (game, plan) = match best.map(Visited::take_least_tried) {
                Some((game, next, tries)) => (game, Some((next, tries))),
                None => (start.clone(), None),
            };
            let mut attempt = Attempt { game, goal: self.goal, player: self.player, rng: &mut rng, frames };
            *attempt.frames += 1;
            let played = match plan {
                Some((next, tries)) => attempt.play(next, tries),
                None => {
                    let sideways = (start_tries as i32 + 1) / 2 % 6 * if start_tries % 2 == 0 { 1 } else { -1 };
                    let aim = middle_of(Place::of(start).column + sideways);
                    start_tries += 1;
                    attempt.come_down(|attempt, _| if sideways == 0 { NONE } else { attempt.steer(aim) })
                }
            };
            let game = attempt.game;
            match played {
                Err(End::Arrived) => return Ok(game),
                Err(End::Lost) => continue,
                Ok(()) => {}
            }
            let (place, link, tiles) = (Place::of(&game), game.link(), tiles_hash(&game));
            let car = game.sprite(ram::sprite::ELEVATOR).map(|car| car.y / 8);
            if !seen.insert((place, link.x / 3, link.y / 2, link.x_speed / 7, tiles, car)) {
                continue;
            }
            let visited = places.entry(place).or_insert_with(|| {
                let (distance, next) = guide.way_from(place).unwrap_or((UNKNOWN_DISTANCE, place));
                let next = if distance == 0 { self.goal.last_step(place) } else { next };
                Visited { distance, next, tries: 0, states: Vec::new(), tiles: FxHashSet::default() }
            });
            visited.add(game, tiles);
        }
        Err(places.iter().min_by_key(|(_, visited)| visited.distance).map(|(&place, _)| place))
    }
}

impl Visited {
    /// A state, the next place, and the number of earlier tries.
    fn take_least_tried(&mut self) -> (Game, Place, u32) {
        let (game, tries) = self.states.iter_mut().rev().min_by_key(|(_, tries)| *tries).expect("a place has a state");
        let earlier = *tries + u32::from(self.tries > 3);
        (*tries, self.tries) = (*tries + 1, self.tries + 1);
        (game.clone(), self.next, earlier)
    }

    fn add(&mut self, game: Game, tiles: u64) {
        // A block that was broken may be progress, even if the player has not moved.
        if self.tiles.insert(tiles) && self.tiles.len() < STATES_IN_PLACE {
            self.tries /= 2;
        }
        // The first states stay, since later ones may have broken a block that is needed as a step.
        if self.states.len() == STATES_IN_PLACE {
            self.states.remove(STATES_IN_PLACE / 3);
        }
        self.states.push((game, 0));
    }
}

fn tiles_hash(game: &Game) -> u64 {
    let tiles: [u8; 4 * ram::TILES_IN_PAGE as usize] = std::array::from_fn(|at| game.peek(ram::TILES + at as u16));
    FxBuildHasher.hash_one(tiles)
}
