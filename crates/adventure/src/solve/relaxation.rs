//! A relaxed game: what could be reached if nothing were ever used up, too heavy together, or left behind.
//!
//! Real play can do no better, so if the relaxed game cannot be won, the real game is proven lost, in linear time.
//! If it can be won, the facts that the win depends on tell the search what to try first.

use std::cmp::Reverse;

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::{SmallVec, smallvec};

use super::{
    Paths, Relevance,
    worklist::{Dependency, Worklist},
};
use crate::{
    model::{UseTarget, 
        Amount, CharacterId, DoorId, DoorState, ExitId, FlagId, ItemId, Meters, Objective, RoomId, TriggerCause,
        TriggerId, World,
    },
    rules::{ItemLocation, State, },
};

/// A position in `Relaxation::facts`.
type FactId = u32;
type Premises = SmallVec<[FactId; 4]>;
type Dependencies<'w> = SmallVec<[Dependency<'w>; 2]>;
const GIVEN: FactId = 0;

/// Something that a win may depend on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Fact {
    /// Joins other facts, and costs nothing.
    Conjunction,
    Has(ItemId),
    Take(ItemId),
    Deliver(ItemId),
    Unlock(DoorId),
    Fire(TriggerId),
    Kill(CharacterId),
    EndPhase,
}

/// The facts that the relaxed win depends on.
pub(super) struct Plan<'w> {
    pub facts: FxHashSet<Fact>,
    /// How soon the plan uses each item: lower is sooner.
    pub due: FxHashMap<ItemId, u32>,
    /// How much is left to do.
    pub size: u64,
    /// The objective of the current phase.
    pub objective: &'w Objective,
    /// Whether meeting that objective wins.
    pub is_final: bool,
}

pub(crate) struct Relaxation<'a> {
    pub(super) world: &'a World,
    pub(super) relevance: &'a Relevance<'a>,
    pub(super) state: &'a State,
    pub(super) goal: Option<&'a Objective>,
    facts: Vec<(Fact, Premises)>,
    /// The fact that reaching each room depends on, in the current phase.
    rooms: Vec<Option<FactId>>,
    /// The rooms reached in any phase, in order. A room may be listed more than once.
    pub reached: Vec<RoomId>,
    /// How many rooms of `reached` have been explored.
    entered: usize,
    /// The last phase that was explored.
    pub(super) phase: usize,
    lying: FxHashMap<RoomId, SmallVec<[ItemId; 2]>>,
    held: FxHashMap<CharacterId, SmallVec<[ItemId; 2]>>,
    in_sight: FxHashMap<ItemId, FactId>,
    had: FxHashMap<ItemId, FactId>,
    /// The strongest available weapon. Among equals, the earliest.
    weapon: Option<(Amount, Reverse<FactId>, ItemId)>,
    /// The player's meters with everything that could be eaten or granted added.
    best_meters: Meters,
    /// Items that appear in whichever room the player is in.
    loose: FxHashSet<ItemId>,
    /// What opens each lock, and the exits that wait for it.
    openers: Vec<Option<FactId>>,
    waiting: Vec<(usize, ExitId)>,
    met: Vec<Option<FactId>>,
    killed: Vec<bool>,
    fired: Vec<bool>,
    flags: Vec<Option<FactId>>,
    characters: Worklist<'a, CharacterId>,
    triggers: Worklist<'a, TriggerId>,
    /// The fact of winning, and in which phase, and whether by the goal.
    win: Option<(FactId, usize, bool)>,
}

impl<'a> Relaxation<'a> {
    /// Looks ahead from a state towards `goal` or the end of the last phase. With `to_the_end` it does not stop at a win.
    pub fn new(
        world: &'a World,
        relevance: &'a Relevance<'a>,
        state: &'a State,
        goal: Option<&'a Objective>,
        to_the_end: bool,
    ) -> Self {
        let pending = world.trigger_ids().filter(|trigger| !state.fired.contains(trigger));
        let mut this = Self {
            world,
            relevance,
            state,
            goal,
            facts: vec![(Fact::Conjunction, Premises::new())],
            rooms: vec![None; world.rooms.len()],
            reached: Vec::new(),
            entered: 0,
            phase: state.phase,
            lying: FxHashMap::default(),
            held: FxHashMap::default(),
            in_sight: FxHashMap::default(),
            had: FxHashMap::default(),
            weapon: None,
            best_meters: pending.map(|trigger| world[trigger].meters).fold(state.meters, Meters::with_gains_of),
            loose: FxHashSet::default(),
            openers: vec![None; relevance.locks.len()],
            waiting: Vec::new(),
            met: vec![None; world.characters.len()],
            killed: vec![false; world.characters.len()],
            fired: world.trigger_ids().map(|trigger| state.fired.contains(&trigger)).collect(),
            flags: world.flag_ids().map(|flag| state.flags.contains(&flag).then_some(GIVEN)).collect(),
            characters: Worklist::new(world.character_ids()),
            triggers: Worklist::new(
                relevance.triggers.iter().copied().filter(|trigger| !state.fired.contains(trigger)),
            ),
            win: None,
        };
        for &item in &relevance.items {
            if state.carries(item) {
                let fact = this.add(Fact::Has(item), Premises::new());
                this.have(item, fact);
            }
            state.rooms_with(world, item).iter().for_each(|&room| this.lying.entry(room).or_default().push(item));
            state.holders_of(world, item).for_each(|holder| this.held.entry(holder).or_default().push(item));
        }
        this.run(to_the_end);
        this
    }

    fn run(&mut self, to_the_end: bool) {
        let game = &self.world.game;
        let (mut start, mut premises) = (self.state.room, GIVEN);
        loop {
            let first = self.reached.len();
            self.arrive(start, premises);
            let is_last = self.phase + 1 >= game.phases.len();
            loop {
                self.spread();
                if self.win.is_none() {
                    let by_goal = self.goal.and_then(|goal| self.meet(goal)).map(|fact| (fact, true));
                    let by_ending = || Some((self.meet(game.endpoint(self.phase).filter(|_| is_last)?)?, false));
                    self.win = by_goal.or_else(by_ending).map(|(fact, by_goal)| (fact, self.phase, by_goal));
                }
                if self.win.is_some() && !to_the_end {
                    return;
                }
                // Doors wait until nothing else can be reached, so that no plan fetches a key for a short cut.
                if !(self.unlock() | self.meet_characters() | self.fire_triggers()) {
                    break;
                }
            }
            let Some(ending) = game.endpoint(self.phase).filter(|_| !is_last).and_then(|end| self.meet(end)) else {
                return;
            };
            self.reached[first..].iter().for_each(|room| self.rooms[room.index()] = None);
            self.waiting.clear();
            self.phase += 1;
            (start, premises) = (game.phases[self.phase].checkpoint, self.add(Fact::EndPhase, smallvec![ending]));
        }
    }

    fn add(&mut self, fact: Fact, premises: Premises) -> FactId {
        self.facts.push((fact, premises));
        self.facts.len() as FactId - 1
    }

    fn arrive(&mut self, room: RoomId, premises: FactId) {
        if self.rooms[room.index()].is_none() && !self.world[room].is_lethal {
            self.rooms[room.index()] = Some(premises);
            self.reached.push(room);
            self.supply(Dependency::Room(room));
        }
    }

    fn supply(&mut self, dependency: Dependency<'a>) {
        self.characters.supply(dependency);
        self.triggers.supply(dependency);
    }

    fn mark_met(&mut self, who: CharacterId, premises: FactId) {
        if self.met[who.index()].is_none() {
            self.met[who.index()] = Some(premises);
            self.supply(Dependency::Meeting(who));
        }
    }

    /// The room that ends the phase as soon as it is entered.
    pub(super) fn phase_end_room(&self) -> Option<RoomId> {
        self.world.game.endpoint(self.phase).filter(|endpoint| endpoint.items.is_empty()).map(|endpoint| endpoint.room)
    }

    fn spread(&mut self) {
        let (world, phase_end_room) = (self.world, self.phase_end_room());
        while let Some(&room) = self.reached.get(self.entered) {
            self.entered += 1;
            let Some(premises) = self.rooms[room.index()].filter(|_| Some(room) != phase_end_room) else { continue };
            if !self.lying.is_empty() {
                self.lying.remove(&room).into_iter().flatten().for_each(|item| self.see(item, premises));
            }
            for &who in &self.relevance.distant_wanderers {
                if world[who].range.is_some_and(|range| world[room].at.is_within(range)) {
                    self.mark_met(who, premises);
                }
            }
            for exit in world.exits_of(room) {
                match world[exit].door {
                    Some(_) if self.relevance.fatal_exits.contains(&exit) => {}
                    Some(door) if self.state.door(door) == DoorState::Locked => {
                        self.waiting.extend(self.relevance.door_locks[door.index()].map(|lock| (lock, exit)));
                    }
                    _ => self.arrive(world[exit].to, premises),
                }
            }
        }
    }

    fn see(&mut self, item: ItemId, premises: FactId) {
        self.in_sight.entry(item).or_insert(premises);
        self.supply(Dependency::Item(&self.world[item].label.name));
        if self.world.is_portable(item) && !self.had.contains_key(&item) {
            let fact = self.add(Fact::Take(item), smallvec![premises]);
            self.have(item, fact);
        }
    }

    fn have(&mut self, item: ItemId, fact: FactId) {
        self.had.insert(item, fact);
        let (damage, gain) = (self.world[item].damage(), self.world[item].meter_gains().unwrap_or_default());
        self.weapon = self.weapon.max(damage.map(|damage| (damage, Reverse(fact), item)));
        self.best_meters = self.best_meters.with_gains_of(gain);
        if damage.is_some() || gain.health.is_positive() {
            self.supply(Dependency::Arms);
        }
        if let Some(lock) = self.relevance.lock_of(self.world, item) {
            self.openers[lock].get_or_insert(fact);
        }
    }

    fn mark_revealed(&mut self, item: ItemId, premises: FactId) {
        self.loose.insert(item);
        self.see(item, premises);
    }

    fn unlock(&mut self) -> bool {
        let (world, before) = (self.world, self.reached.len());
        let mut waiting = std::mem::take(&mut self.waiting);
        waiting.retain(|&(lock, exit)| {
            let (Some(opener), Some(door)) = (self.openers[lock], world[exit].door) else { return true };
            if self.rooms[world[exit].to.index()].is_none() {
                let fact = self
                    .add(Fact::Unlock(door), smallvec![opener, self.rooms[world[exit].from.index()].unwrap_or(GIVEN)]);
                self.arrive(world[exit].to, fact);
            }
            false
        });
        self.waiting = waiting;
        self.reached.len() > before
    }

    fn meet_characters(&mut self) -> bool {
        let (before, mut last) = (self.facts.len(), None);
        while let Some(who) = self.characters.next_after(last) {
            self.deal_with(who);
            last = Some(who);
        }
        self.facts.len() > before
    }

    fn deal_with(&mut self, who: CharacterId) {
        let world = self.world;
        let Some(room) = self.state.character_room(who).filter(|_| !self.killed[who.index()]) else { return };
        let Some(met) = self.met[who.index()].or(self.rooms[room.index()]) else {
            self.characters.set_aside(who, Dependency::Room(room));
            if world[who].range.is_some() {
                self.characters.set_aside(who, Dependency::Meeting(who));
            }
            return;
        };
        self.mark_met(who, met);
        let held = self.held.get(&who).cloned().unwrap_or_default();
        held.iter().filter(|&&item| world.lets_player_take(who, item)).for_each(|&item| self.see(item, met));
        if self.relevance.enemies.binary_search(&who).is_err() {
            return;
        }
        let Some(mut premises) = self.premises_to_kill(who) else {
            return self.characters.set_aside(who, Dependency::Arms);
        };
        premises.push(met);
        let fact = self.add(Fact::Kill(who), premises);
        self.killed[who.index()] = true;
        world.triggers_on(&TriggerCause::Defeat(who)).for_each(|trigger| self.take_effect(trigger, fact));
        held.into_iter().for_each(|item| self.mark_revealed(item, fact));
    }

    pub(super) fn best_weapon(&self) -> Option<(Amount, ItemId)> {
        self.weapon.map(|(damage, _, item)| (damage, item))
    }

    fn premises_to_kill(&self, who: CharacterId) -> Option<Premises> {
        let (damage, weapon) = self.best_weapon()?;
        let blows = self.state.characters[who.index()].health.steps_of(damage)?;
        let wounds = Some(self.world[who].damage.times(blows.saturating_sub(1)))
            .filter(|&wounds| wounds < self.best_meters.health)?;
        let mut premises: Premises = smallvec![self.had[&weapon]];
        if wounds >= self.state.meters.health {
            let heals = |item: ItemId| self.world[item].meter_gains().is_some_and(|gain| gain.health.is_positive());
            premises.extend(self.had.iter().filter(|(item, _)| heals(**item)).map(|(_, &fact)| fact));
        }
        Some(premises)
    }

    fn fire_triggers(&mut self) -> bool {
        let (before, mut last) = (self.facts.len(), None);
        while let Some(trigger) = self.triggers.next_after(last) {
            last = Some(trigger);
            match self.premises_to_fire(trigger) {
                _ if self.fired[trigger.index()] => {}
                Ok(premises) => {
                    let fact = self.add(Fact::Fire(trigger), premises);
                    self.take_effect(trigger, fact);
                }
                Err(dependencies) => {
                    dependencies.into_iter().for_each(|dependency| self.triggers.set_aside(trigger, dependency))
                }
            }
        }
        self.facts.len() > before
    }

    /// The earliest fact that gets a copy of an item, or at least sees it if `may_lie` allows that copy.
    fn copy_of(&self, name: &str, may_lie: impl Fn(ItemId) -> bool) -> Option<FactId> {
        let means =
            |&item: &ItemId| self.had.get(&item).or(self.in_sight.get(&item).filter(|_| may_lie(item))).copied();
        self.world.items_named(name).iter().filter_map(means).min()
    }

    pub(super) fn carried_copy(&self, name: &str) -> Option<FactId> {
        self.copy_of(name, |_| false)
    }

    pub(super) fn usable_copy(&self, cause: &TriggerCause, name: &str) -> Option<FactId> {
        self.copy_of(name, |item| self.world[item].fixed && matches!(cause, TriggerCause::Use { .. }))
    }

    pub(super) fn target(&self, name: &str) -> Option<FactId> {
        let reach = |target: &UseTarget| match *target {
            UseTarget::Character(who) => self.meeting(who),
            UseTarget::Door(door) => self.world[door].rooms.iter().find_map(|room| self.rooms[room.index()]),
            UseTarget::Item(_) => None,
        };
        self.relevance.use_targets_named(name).iter().filter_map(reach).chain(self.copy_of(name, |_| true)).min()
    }

    pub(super) fn meeting(&self, who: CharacterId) -> Option<FactId> {
        self.met[who.index()].filter(|_| self.state.character_room(who).is_some())
    }

    /// The premises for firing a trigger, or else what could meet its first unmet condition.
    fn premises_to_fire(&self, id: TriggerId) -> Result<Premises, Dependencies<'a>> {
        let trigger = &self.world[id];
        let or_dependency =
            |fact: Option<FactId>, dependency| fact.ok_or_else(|| Dependencies::from_elem(dependency, 1));
        let flags = trigger.after.iter().map(|&flag| or_dependency(self.flags[flag.index()], Dependency::Flag(flag)));
        let room = trigger.room.into_iter().map(|room| or_dependency(self.rooms[room.index()], Dependency::Room(room)));
        let listener =
            trigger.cause.character().into_iter().map(|who| or_dependency(self.meeting(who), Dependency::Meeting(who)));
        let item = trigger
            .cause
            .item()
            .into_iter()
            .map(|name| or_dependency(self.usable_copy(&trigger.cause, name), Dependency::Item(name)));
        let target = trigger.cause.target().into_iter().map(|name| self.target(name).ok_or_else(|| self.ways_to(name)));
        let needs = trigger.needs.iter().map(|name| or_dependency(self.carried_copy(name), Dependency::Item(name)));
        flags.chain(room).chain(listener).chain(item).chain(target).chain(needs).collect()
    }

    /// Whatever would bring a thing of this name within reach.
    fn ways_to(&self, name: &'a str) -> Dependencies<'a> {
        let mut dependencies: Dependencies = smallvec![Dependency::Item(name)];
        for target in self.relevance.use_targets_named(name) {
            match *target {
                UseTarget::Character(who) => dependencies.push(Dependency::Meeting(who)),
                UseTarget::Door(door) => {
                    dependencies.extend(self.world[door].rooms.iter().copied().map(Dependency::Room))
                }
                UseTarget::Item(_) => {}
            }
        }
        dependencies
    }

    fn take_effect(&mut self, id: TriggerId, fact: FactId) {
        let trigger = &self.world[id];
        self.fired[id.index()] = true;
        for item in trigger.rewards() {
            if matches!(self.state.location(self.world, item), ItemLocation::Unrevealed | ItemLocation::Inventory(_)) {
                self.mark_revealed(item, fact);
            }
        }
        if let Some(lock) = trigger.opens.as_deref().and_then(|code| self.relevance.lock_named(code)) {
            self.openers[lock].get_or_insert(fact);
        }
        for &flag in &trigger.sets {
            self.flags[flag.index()].get_or_insert(fact);
            self.supply(Dependency::Flag(flag));
        }
    }

    /// The copies of an item that could be in a room, soonest first, each with whether it has to be brought.
    pub(super) fn copies_for(&self, name: &str, room: RoomId) -> Vec<(FactId, bool, ItemId)> {
        let means = |&item: &ItemId| match self.had.get(&item) {
            _ if self.state.lies_in(self.world, item, room) => Some((GIVEN, false, item)),
            Some(&fact) => Some((fact, true, item)),
            None => self.loose.contains(&item).then(|| (self.in_sight[&item], false, item)),
        };
        let mut copies: Vec<_> = self.world.items_named(name).iter().filter_map(means).collect();
        copies.sort_unstable();
        copies
    }

    fn meet(&mut self, objective: &Objective) -> Option<FactId> {
        let mut premises: Premises = smallvec![self.rooms[objective.room.index()]?];
        let mut chosen = Vec::new();
        for (name, count) in objective.wants() {
            chosen.extend_from_slice(self.copies_for(name, objective.room).get(..count)?);
        }
        for (fact, is_brought, item) in chosen {
            premises.push(if is_brought { self.add(Fact::Deliver(item), smallvec![fact]) } else { fact });
        }
        Some(self.add(Fact::Conjunction, premises))
    }

    /// Whether a room is reached in the last phase that was explored.
    pub(super) fn reaches(&self, room: RoomId) -> bool {
        self.rooms[room.index()].is_some()
    }

    pub(super) fn is_set(&self, flag: FlagId) -> bool {
        self.flags[flag.index()].is_some()
    }

    pub(super) fn opens(&self, door: DoorId) -> bool {
        self.state.door(door) != DoorState::Locked
            || self.relevance.door_locks[door.index()].is_some_and(|lock| self.openers[lock].is_some())
    }

    pub(super) fn may_win(&self) -> bool {
        self.win.is_some()
    }

    /// If no food could last the walk to the nearest objective: the moves needed, and the most that can be survived.
    pub(super) fn starvation(&self) -> Option<(u64, u64)> {
        let world = self.world;
        let endurance = world.game.endurance(self.best_meters)?;
        let is_passable =
            |exit: ExitId| !world[world[exit].to].is_lethal && world[exit].door.is_none_or(|door| self.opens(door));
        let paths = Paths::from(world, self.state.room, None, is_passable);
        let objectives = self.goal.into_iter().chain(world.game.endpoint(self.state.phase));
        let distance = u64::from(objectives.filter_map(|objective| paths.distance(objective.room)).min()?);
        (distance >= endurance).then(|| (distance, endurance.saturating_sub(1)))
    }

    pub(super) fn plan(&self) -> Option<Plan<'a>> {
        let (win, phase, by_goal) = self.win?;
        let mut is_needed = vec![false; self.facts.len()];
        is_needed[win as usize] = true;
        let (mut facts, mut due) = (FxHashSet::default(), FxHashMap::default());
        // A fact depends only on earlier facts.
        for (index, (fact, premises)) in self.facts.iter().enumerate().rev() {
            if is_needed[index] {
                facts.insert(*fact);
                for &ground in premises {
                    is_needed[ground as usize] = true;
                    if let Fact::Has(item) | Fact::Take(item) = self.facts[ground as usize].0 {
                        due.insert(item, index as u32);
                    }
                }
            }
        }
        let is_final = phase == self.state.phase;
        let objective = if is_final && by_goal { self.goal } else { self.world.game.endpoint(self.state.phase) }?;
        let work =
            facts.iter().filter(|fact| !matches!(fact, Fact::Conjunction | Fact::Has(_) | Fact::EndPhase)).count();
        Some(Plan { size: (work + phase - self.state.phase) as u64, facts, due, objective, is_final })
    }
}
