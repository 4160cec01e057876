//! A relaxed game: what could be reached if nothing were ever used up, undone, too heavy together, or left behind.
//!
//! Real play can do no better, so if the relaxed game cannot be won, the real game is proven lost, in about one pass.
//! If it can be won, the facts that the win depends on tell the search what to try first.

mod conditions;
mod facts;
mod things;
mod triggers;
mod worklist;

use std::cmp::Reverse;

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

pub(super) use self::facts::{Fact, Plan};
use self::{
    facts::{FactId, Finish, GIVEN, Support},
    triggers::{Change, CounterRange},
    worklist::{Dependency, Worklist},
};
use super::{paths::Paths, relevance::Relevance, target::Target};
use crate::{
    model::{Amount, CharacterId, DoorState, ExitId, ItemId, Meters, Objective, RoomId, TriggerId, UseTarget, World},
    rules::{ItemLocation, State},
};

pub(crate) struct Relaxation<'a> {
    pub(super) world: &'a World,
    pub(super) relevance: &'a Relevance<'a>,
    pub(super) state: &'a State,
    pub(super) target: &'a Target,
    facts: Vec<(Fact, SmallVec<[FactId; 4]>)>,
    /// The fact that reaching each room depends on, in the current phase.
    rooms: Vec<Option<FactId>>,
    /// The rooms reached in any phase, in order. A room may be listed more than once.
    pub reached: Vec<RoomId>,
    /// How many rooms of `reached` have been explored.
    entered: usize,
    /// The exits that are locked, hidden or barred.
    waiting: Vec<ExitId>,
    /// The rooms that triggers move the player to.
    jumps: Vec<(RoomId, FactId)>,
    /// The last phase that was explored.
    pub(super) phase: usize,
    lying: FxHashMap<RoomId, SmallVec<[ItemId; 2]>>,
    held: FxHashMap<CharacterId, SmallVec<[ItemId; 2]>>,
    /// The items that are hidden, in containers, or put somewhere by a trigger.
    covered: Vec<(ItemId, ItemLocation, FactId)>,
    /// The items that are in the open, with their room if it can be dark.
    exposed: FxHashMap<ItemId, (FactId, Option<RoomId>)>,
    /// The exposed items that wait for light: in a room, or on their container.
    unlit: Vec<(ItemId, RoomId, FactId)>,
    packed: Vec<(ItemId, ItemId, FactId)>,
    in_sight: FxHashMap<ItemId, FactId>,
    had: FxHashMap<ItemId, FactId>,
    /// The items that may turn up in any room without being carried.
    loose: FxHashSet<ItemId>,
    /// The strongest available weapon. Among equals, the earliest.
    weapon: Option<(Amount, Reverse<FactId>, ItemId)>,
    /// The player's meters with everything that could be eaten or granted added.
    best_meters: Meters,
    /// The first key of each lock.
    keys: Vec<Option<(FactId, ItemId)>>,
    in_call_range: Vec<Option<FactId>>,
    /// Where triggers move characters to; `None` is the player's room.
    moved_characters: Vec<(CharacterId, Option<RoomId>, FactId)>,
    met: Vec<Option<FactId>>,
    killed: Vec<Option<FactId>>,
    fired: Vec<Option<FactId>>,
    changes: FxHashMap<Change, FactId>,
    counters: Vec<CounterRange>,
    characters: Worklist<'a, CharacterId>,
    triggers: Worklist<'a, TriggerId>,
    /// Whether conditions that cannot be ruled out count as met.
    is_lenient: bool,
    /// The triggers that have fired, and that the target accepts as the last step.
    finishing_triggers: Vec<TriggerId>,
    finish: Option<Finish<'a>>,
}

impl<'a> Relaxation<'a> {
    /// Looks ahead from a state. With `to_the_end` it does not stop when the target is reached.
    pub fn new(
        world: &'a World,
        relevance: &'a Relevance<'a>,
        state: &'a State,
        target: &'a Target,
        to_the_end: bool,
    ) -> Self {
        let is_pending = |trigger: &TriggerId| !state.is_spent(world, *trigger);
        let gains = |id: TriggerId| if world[id].repeats { world[id].meters.endless() } else { world[id].meters };
        let mut this = Self {
            world,
            relevance,
            state,
            target,
            facts: vec![(Fact::Conjunction, SmallVec::new())],
            rooms: vec![None; world.rooms.len()],
            reached: Vec::new(),
            entered: 0,
            waiting: Vec::new(),
            jumps: Vec::new(),
            phase: state.phase,
            lying: FxHashMap::default(),
            held: FxHashMap::default(),
            covered: Vec::new(),
            exposed: FxHashMap::default(),
            unlit: Vec::new(),
            packed: Vec::new(),
            in_sight: FxHashMap::default(),
            had: FxHashMap::default(),
            loose: FxHashSet::default(),
            weapon: None,
            best_meters: world.trigger_ids().filter(is_pending).map(gains).fold(state.meters, Meters::with_gains_of),
            keys: vec![None; relevance.locks.len()],
            in_call_range: vec![None; world.characters.len()],
            moved_characters: Vec::new(),
            met: vec![None; world.characters.len()],
            killed: vec![None; world.characters.len()],
            fired: vec![None; world.triggers.len()],
            changes: FxHashMap::default(),
            counters: state.counters.iter().copied().map(CounterRange::new).collect(),
            characters: Worklist::new(world.character_ids()),
            triggers: Worklist::new(relevance.triggers.iter().copied().filter(is_pending)),
            is_lenient: false,
            finishing_triggers: Vec::new(),
            finish: None,
        };
        relevance.items.iter().for_each(|&item| this.place(item));
        this.run(to_the_end);
        this
    }

    fn run(&mut self, to_the_end: bool) {
        let game = &self.world.game;
        let (mut start, mut premise) = (self.state.room, GIVEN);
        loop {
            let first = self.reached.len();
            self.arrive(start, premise);
            self.jumps.clone().into_iter().for_each(|(room, fact)| self.arrive(room, fact));
            loop {
                self.spread();
                self.finish = self.finish.or_else(|| self.try_finishing());
                if self.finish.is_some() && !to_the_end {
                    return;
                }
                let before = self.facts.len();
                // Doors wait until nothing else can be reached, so that no plan fetches a key for a short cut.
                self.pass_obstacles();
                self.uncover();
                self.supply(Dependency::Anything);
                self.meet_characters();
                self.fire_triggers();
                if self.facts.len() == before && (self.is_lenient || !self.world.indexes.has_rules) {
                    break;
                }
                self.is_lenient |= self.facts.len() == before;
            }
            let endpoint = game.endpoint(self.phase).filter(|_| self.phase + 1 < game.phases.len());
            let Some(ending) = endpoint.and_then(|endpoint| self.meet(endpoint)) else { return };
            self.reached[first..].iter().for_each(|room| self.rooms[room.index()] = None);
            self.waiting.clear();
            (self.phase, self.is_lenient) = (self.phase + 1, false);
            (start, premise) = (game.phases[self.phase].checkpoint, self.add(Fact::EndPhase, ending));
        }
    }

    fn try_finishing(&mut self) -> Option<Finish<'a>> {
        let (world, phase) = (self.world, self.phase);
        let is_last = phase + 1 >= world.game.phases.len() && self.target.accepts_goal();
        let objectives = self.target.goal(world).into_iter().chain(world.game.endpoint(phase).filter(|_| is_last));
        let (points, scoring) =
            if matches!(self.target, Target::FullScore) { self.points() } else { Default::default() };
        let is_enough = |last: i32| {
            !matches!(self.target, Target::FullScore) || Some(points + i64::from(last)) >= world.game.max_score
        };
        let by_trigger = self.finishing_triggers.iter().find(|&&id| is_enough(world[id].score));
        let (fact, objective) = match by_trigger {
            Some(id) => (self.fired[id.index()]?, None),
            None if !is_enough(0) => return None,
            None if matches!(self.target, Target::FullScore) && !world.has_win() => (GIVEN, None),
            None => objectives.into_iter().find_map(|objective| Some((self.meet(objective)?, Some(objective))))?,
        };
        Some(Finish { fact: self.add(Fact::Conjunction, scoring.and(fact)), phase, objective })
    }

    /// The most points that can be had before the step that wins, and what they take.
    fn points(&self) -> (i64, Support) {
        let world = self.world;
        let can_go_on = |id: TriggerId| !world.has_win() || (world[id].ends.is_none() && !world[id].is_fatal());
        let scores = |&id: &TriggerId| world[id].score > 0 && can_go_on(id) && !self.state.fired.contains(&id);
        let earned =
            world.trigger_ids().filter(scores).filter_map(|id| Some((world[id].score, self.fired[id.index()]?)));
        let start = (self.state.score(world), Support::default());
        earned.fold(start, |(sum, support), (score, fact)| (sum + i64::from(score), support.and(fact)))
    }

    fn arrive(&mut self, room: RoomId, premise: FactId) {
        if self.rooms[room.index()].is_none() && !self.world[room].is_lethal {
            self.rooms[room.index()] = Some(premise);
            self.reached.push(room);
            self.supply(Dependency::Room(room));
        }
    }

    fn supply(&mut self, dependency: Dependency<'a>) {
        self.characters.supply(dependency);
        self.triggers.supply(dependency);
    }

    /// The room that ends the phase as soon as it is entered.
    pub(super) fn phase_end_room(&self) -> Option<RoomId> {
        self.world.game.endpoint(self.phase).filter(|endpoint| endpoint.items.is_empty()).map(|endpoint| endpoint.room)
    }

    fn spread(&mut self) {
        let (world, phase_end_room) = (self.world, self.phase_end_room());
        while let Some(&room) = self.reached.get(self.entered) {
            self.entered += 1;
            let Some(premise) = self.rooms[room.index()].filter(|_| Some(room) != phase_end_room) else { continue };
            if !self.lying.is_empty() {
                self.lying.remove(&room).into_iter().flatten().for_each(|item| self.expose(item, premise, Some(room)));
            }
            for &who in &self.relevance.distant_wanderers {
                if world[who].range.is_some_and(|range| world[room].at.is_within(range)) {
                    self.in_call_range[who.index()].get_or_insert(premise);
                    self.characters.supply(Dependency::Meeting(who));
                }
            }
            for exit in world.exits_of(room) {
                match world[exit].door {
                    Some(_) if self.relevance.fatal_exits.contains(&exit) => {}
                    Some(door) if self.state.door(door) == DoorState::Locked => self.waiting.push(exit),
                    _ if self.relevance.is_guarded(world, exit) => self.waiting.push(exit),
                    _ => self.arrive(world[exit].to, premise),
                }
            }
        }
    }

    fn pass_obstacles(&mut self) {
        let world = self.world;
        let mut waiting = std::mem::take(&mut self.waiting);
        waiting.retain(|&id| {
            let exit = &world[id];
            if self.rooms[exit.to.index()].is_none() {
                let Some(support) = self.passing(id) else { return true };
                let lock = exit.door.filter(|&door| self.state.door(door) == DoorState::Locked);
                let support = support.and(self.rooms[exit.from.index()].unwrap_or(GIVEN));
                let fact = self.add(lock.map_or(Fact::Conjunction, Fact::Unlock), support);
                self.arrive(exit.to, fact);
            }
            false
        });
        self.waiting = waiting;
    }

    fn meet(&mut self, objective: &Objective) -> Option<FactId> {
        let mut support = Support::from(self.rooms[objective.room.index()]?);
        let mut chosen = Vec::new();
        for (name, count) in objective.wants() {
            chosen.extend_from_slice(self.copies_for(name, objective.room).get(..count)?);
        }
        for (fact, is_brought, item) in chosen {
            support = support.and(if is_brought { self.add(Fact::Deliver(item), fact) } else { fact });
        }
        Some(self.add(Fact::Conjunction, support))
    }

    /// Whether a room is reached in the last phase that was explored.
    pub(super) fn reaches(&self, room: RoomId) -> bool {
        self.rooms[room.index()].is_some()
    }

    pub fn reaches_target(&self) -> bool {
        self.finish.is_some()
    }

    /// If no food could last the walk to the nearest objective: the moves needed, and the most that can be survived.
    pub(super) fn starvation(&self) -> Option<(u64, u64)> {
        let world = self.world;
        let has_other_ways = !self.jumps.is_empty() || !self.finishing_triggers.is_empty() || !world.has_win();
        let endurance = world.game.endurance(self.best_meters).filter(|_| !has_other_ways)?;
        let opens = |door| self.unlocked(UseTarget::Door(door)).is_some();
        let is_passable = |exit: ExitId| !world[world[exit].to].is_lethal && world[exit].door.is_none_or(opens);
        let paths = Paths::from(world, self.state.room, None, is_passable);
        let objectives = self.target.goal(world).into_iter().chain(world.game.endpoint(self.state.phase));
        let distance = u64::from(objectives.filter_map(|objective| paths.distance(objective.room)).min()?);
        (distance >= endurance).then(|| (distance, endurance.saturating_sub(1)))
    }
}
