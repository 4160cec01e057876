//! A slower search, for the trips that planned moves do not make. It also saves states in mid-air, goes on from them
//! with random buttons, and judges each state by the blocks that are left in it.

use std::{cmp::Reverse, collections::BinaryHeap, hash::BuildHasher, rc::Rc};

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use roomwright_playtest::Game;
use roomwright_zelda2::{game::Sideview, pool::Endpoint};
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use crate::{
    goal::Goal,
    guide::{COLUMN, Guide, MoveGraph, RoomMap, UNKNOWN_DISTANCE},
    moves::{Attempt, End},
    player::{Place, Player, Pose},
    search::{StateKey, state_key},
    style::Style,
};

/// The most states that are kept in one group.
const STATES_IN_GROUP: usize = 24;
/// How many short series of random buttons follow one another.
const SERIES: usize = 8;
/// Running the guide takes about as long as this many frames.
const GUIDE_FRAMES: usize = 40;

/// The ways to the end of the trip over one set of tiles.
struct Survey {
    map: RoomMap,
    /// One for each leg of the trip. Each but the last also counts the legs after it.
    guides: Vec<Guide>,
}

#[derive(Clone)]
struct Saved {
    game: Game,
    /// How many of the trip's goals have been reached.
    leg: usize,
    /// It may be that of an earlier state with other tiles.
    survey: Rc<Survey>,
    tries: u32,
}

/// The leg, the place and the distance that states share.
type GroupKey = (usize, Place, u32);

#[derive(Default)]
struct Group {
    states: Vec<Saved>,
    tries: u32,
}

pub struct Explorer {
    player: Player,
    goals: Vec<Goal>,
    style: Style,
    rng: Pcg32,
    surveys: FxHashMap<u64, Rc<Survey>>,
    groups: FxHashMap<GroupKey, Group>,
    queue: BinaryHeap<Reverse<(u32, GroupKey)>>,
    /// How often each place was tried, whatever its tiles.
    tries: FxHashMap<(usize, Place), u32>,
    seen: FxHashSet<(usize, StateKey)>,
    pub frames: usize,
}

impl Explorer {
    /// The trip goes to each of `ends` in turn.
    pub fn new(start: &Game, player: Player, ends: &[Endpoint], layout: &Sideview, seed: u64) -> Self {
        let (style, mut game) = (Style { seed, most_broken: None }, start.clone());
        player.equip(&mut game);
        let map = RoomMap::read(&game, player, style);
        let goals = ends.iter().map(|&end| Goal::new(end, layout, &map)).collect();
        let (rng, (surveys, groups, queue, tries, seen)) = (Pcg32::seed_from_u64(seed), Default::default());
        let mut this = Self { player, goals, style, rng, surveys, groups, queue, tries, seen, frames: 0 };
        let survey = this.survey(&game);
        this.add(Saved { game, leg: 0, survey, tries: 0 });
        this
    }

    /// Whether the trip is made within `budget` frames.
    pub fn run(&mut self, budget: usize) -> bool {
        while self.frames < budget {
            let Some(saved) = self.take_next() else { return false };
            let (_, next) = self.way_from(&saved);
            let is_planned = Place::of(&saved.game).pose != Pose::InAir && self.rng.random_bool(0.5);
            let (mut now, tries) = (Saved { tries: 0, ..saved }, saved.tries);
            for _ in 0..if is_planned { 1 } else { SERIES } {
                let (goal, player, rng, frames) = (&self.goals[now.leg], self.player, &mut self.rng, &mut self.frames);
                let mut attempt = Attempt { game: now.game, goal, player, rng, frames };
                *attempt.frames += 1;
                let played = if is_planned { attempt.play(next, tries) } else { attempt.play_at_random(next) };
                now.game = attempt.game;
                match played {
                    Err(End::Lost) => break,
                    Err(End::Arrived) if now.leg + 1 == self.goals.len() => return true,
                    Err(End::Arrived) => {
                        self.player.go_on_after_pickup(&mut now.game);
                        now.leg += 1;
                    }
                    Ok(()) => {}
                }
                if self.seen.insert((now.leg, state_key(&now.game))) {
                    self.add(now.clone());
                }
            }
        }
        false
    }

    fn survey(&mut self, game: &Game) -> Rc<Survey> {
        let map = RoomMap::read(game, self.player, self.style);
        let survey = self.surveys.entry(FxBuildHasher.hash_one(&map.cells)).or_insert_with(|| {
            self.frames += GUIDE_FRAMES;
            let (graph, mut guides) = (MoveGraph::of(&map), Vec::<Guide>::new());
            for goal in self.goals.iter().rev() {
                let rest = |place| guides.first().map_or(0, |next| map.way_from(next, place).0);
                guides.insert(0, graph.guide(|place| goal.is_near(place).then(|| rest(place))));
            }
            Survey { map, guides }.into()
        });
        survey.clone()
    }

    /// The distance to the end of the trip, and the next place.
    fn way_from(&self, Saved { game, leg, survey, .. }: &Saved) -> (u32, Place) {
        let (place, goal) = (Place::of(game), &self.goals[*leg]);
        let (distance, next) = survey.map.way_from(&survey.guides[*leg], place);
        let legs_left = (self.goals.len() - 1 - leg) as u32;
        let extra = if distance == UNKNOWN_DISTANCE { legs_left * UNKNOWN_DISTANCE } else { legs_left * 4 * COLUMN };
        (distance + extra, if goal.is_near(place) { goal.last_step(place) } else { next })
    }

    fn add(&mut self, saved: Saved) {
        let key = (saved.leg, Place::of(&saved.game), self.way_from(&saved).0 / COLUMN);
        let group = self.groups.entry(key).or_default();
        if group.states.is_empty() {
            self.queue.push(Reverse((0, key)));
        } else if group.states.len() == STATES_IN_GROUP {
            group.states.swap_remove(self.rng.random_range(STATES_IN_GROUP / 4..STATES_IN_GROUP));
        }
        group.states.push(saved);
    }

    /// A state that is near to the end and has not been tried much.
    fn take_next(&mut self) -> Option<Saved> {
        loop {
            let Reverse((old_rank, key @ (leg, place, distance))) = self.queue.pop()?;
            let (group, tries) = (self.groups.get_mut(&key)?, self.tries.entry((leg, place)).or_default());
            let rank = distance * 8 + (group.tries * 3 + *tries) * if place.pose == Pose::InAir { 4 } else { 1 };
            if rank > old_rank {
                self.queue.push(Reverse((rank, key)));
                continue;
            }
            let index = (0..group.states.len()).rev().min_by_key(|&index| group.states[index].tries)?;
            let mut saved = group.states.swap_remove(index);
            if !group.states.is_empty() {
                self.queue.push(Reverse((rank, key)));
            }
            let survey = self.survey(&saved.game);
            if Rc::ptr_eq(&std::mem::replace(&mut saved.survey, survey), &saved.survey) {
                self.groups.get_mut(&key)?.tries += 1;
                *self.tries.get_mut(&(leg, place))? += 1;
                self.add(Saved { tries: saved.tries + 1, ..saved.clone() });
                return Some(saved);
            }
            self.add(saved);
        }
    }
}
