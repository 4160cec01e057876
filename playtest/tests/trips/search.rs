//! A best-first search over saved states of the game. It tries moves from the place that is nearest to the goal, and
//! counts each try as a little more distance, so that it backs out of dead ends.

use std::{collections::BTreeMap, hash::BuildHasher};

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use roomwright_playtest::{Game, ram};
use roomwright_zelda2::{game::Sideview, pool::Endpoint};
use rustc_hash::{FxBuildHasher, FxHashSet};

use crate::{
    goal::Goal,
    guide::{COLUMN, MoveGraph, RoomMap, UNKNOWN_DISTANCE},
    moves::{Attempt, End},
    player::{Place, Player, Pose, is_fairy},
    style::Style,
};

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

/// What tells two states apart: the place; a hash of the tiles; roughly x, y and the speeds; the car's height; being a
/// fairy.
pub type StateKey = (Place, u64, u16, u8, [i8; 2], Option<u8>, bool);

pub fn state_key(game: &Game) -> StateKey {
    let (link, car) = (game.link(), game.sprite(ram::sprite::ELEVATOR).map(|car| car.y / 8));
    let (tiles, speeds) = (FxBuildHasher.hash_one(tiles_of(game)), [link.x_speed / 7, link.y_speed.signum()]);
    (Place::of(game), tiles, link.x / 3, link.y / 2, speeds, car, is_fairy(game))
}

/// The searches from one start. Each goes on from the states that the earlier ones saved.
pub struct Search {
    start: Game,
    player: Player,
    map: RoomMap,
    graph: MoveGraph,
    style: Style,
    places: BTreeMap<Place, Visited>,
    seen: FxHashSet<StateKey>,
    /// The frames run so far.
    pub frames: usize,
}

impl Search {
    pub fn new(start: Game, player: Player, style: Style) -> Self {
        let map = RoomMap::read(&start, player, style);
        let (graph, places, seen) = (MoveGraph::of(&map), BTreeMap::new(), FxHashSet::default());
        Self { start, player, map, graph, style, places, seen, frames: 0 }
    }

    /// The game at the moment in which the goal is reached. After `budget` frames without that, the nearest state.
    pub fn run(&mut self, end: Endpoint, layout: &Sideview, budget: usize) -> Result<Game, Game> {
        let Self { start, player, map, graph, style, places, seen, frames } = self;
        let (goal, first_tiles) = (&Goal::new(end, layout, map), tiles_of(start));
        let guide = graph.guide(|place| goal.is_near(place).then_some(0));
        let way_from = |place| match guide.way_from(place).unwrap_or((UNKNOWN_DISTANCE, place)) {
            (0, _) => (0, goal.last_step(place)),
            way => way,
        };
        for (&place, visited) in places.iter_mut() {
            ((visited.distance, visited.next), visited.tries) = (way_from(place), 0);
            visited.states.iter_mut().for_each(|(_, tries)| *tries = 0);
        }
        let (mut rng, limit) = (Pcg32::seed_from_u64(style.seed), *frames + budget);
        let mut start_tries = 0;
        while *frames < limit {
            // A player who starts in the air can steer, so the start is tried again now and then.
            let best = places.values_mut().min_by_key(|place| place.distance + place.tries * COLUMN / 4);
            let best = best.filter(|best| Place::of(start).pose != Pose::InAir || best.tries < 2 + 4 * start_tries);
            let (game, plan) = match best.map(Visited::take_least_tried) {
                Some((game, next, tries)) => (game, Some((next, tries))),
                None => (start.clone(), None),
            };
            let skips_plain_move = style.seed > 0 && rng.random_bool(0.3);
            let mut attempt = Attempt { game, goal, player: *player, rng: &mut rng, frames };
            *attempt.frames += 1;
            let played = match plan {
                Some((next, tries)) => attempt.play(next, tries + u32::from(skips_plain_move)),
                None => {
                    start_tries += 1;
                    attempt.fall_in(start_tries - 1)
                }
            };
            let game = attempt.game;
            let tiles = tiles_of(&game);
            let broken = || tiles.iter().zip(first_tiles).filter(|&(now, before)| *now != before).count();
            match played {
                _ if style.most_broken.is_some_and(|most| broken() > most) => continue,
                Err(End::Arrived) => return Ok(game),
                Err(End::Lost) => continue,
                Ok(()) => {}
            }
            let key @ (place, tiles, ..) = state_key(&game);
            if !seen.insert(key) {
                continue;
            }
            let visited = places.entry(place).or_insert_with(|| {
                let (distance, next) = way_from(place);
                Visited { distance, next, tries: 0, states: Vec::new(), tiles: FxHashSet::default() }
            });
            visited.add(game, tiles);
        }
        let nearest = places.values().min_by_key(|visited| visited.distance).and_then(|visited| visited.states.last());
        Err(nearest.map_or(&*start, |(game, _)| game).clone())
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

fn tiles_of(game: &Game) -> [u8; 4 * ram::TILES_IN_PAGE as usize] {
    std::array::from_fn(|at| game.peek(ram::TILES + at as u16))
}
