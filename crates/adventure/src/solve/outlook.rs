//! What could be reached if nothing were ever used up, too heavy together, or left behind.
//!
//! Real play can do no better, so a game that this cannot win is proven lost, in time linear in its size. Where it
//! does win, the facts that its win rests on tell the search what to try first.

use std::cmp::Reverse;

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::{SmallVec, smallvec};

use super::{
    Paths, Relevance,
    agenda::{Agenda, Lack},
};
use crate::{
    model::{
        Amount, CharacterId, Cue, DoorId, DoorState, ExitId, FlagId, ItemId, Meters, Objective, RoomId, TriggerId,
        World,
    },
    rules::{Location, State, Target},
};

/// A position in `Outlook::facts`.
type FactId = u32;
type Grounds = SmallVec<[FactId; 4]>;
type Lacks<'w> = SmallVec<[Lack<'w>; 2]>;
const GIVEN: FactId = 0;

/// Something that a win may rest on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Fact {
    /// A step that costs nothing.
    Joint,
    Has(ItemId),
    Take(ItemId),
    Deliver(ItemId),
    Unlock(DoorId),
    Fire(TriggerId),
    Kill(CharacterId),
    EndPhase,
}

/// The facts that a hoped-for win rests on.
pub(super) struct Plan<'w> {
    pub facts: FxHashSet<Fact>,
    /// For each item that it uses, how soon: lower is sooner.
    pub due: FxHashMap<ItemId, u32>,
    /// How much is left to do.
    pub size: u64,
    /// The room to make for in the present phase.
    pub objective: &'w Objective,
    /// Whether meeting it wins.
    pub is_final: bool,
}

pub(crate) struct Outlook<'a> {
    pub(super) world: &'a World,
    pub(super) relevance: &'a Relevance<'a>,
    pub(super) state: &'a State,
    pub(super) goal: Option<&'a Objective>,
    facts: Vec<(Fact, Grounds)>,
    /// What reaching each room rests on, in the phase being looked at.
    rooms: Vec<Option<FactId>>,
    /// The rooms reached in any phase, in order; one may be there more than once.
    pub reached: Vec<RoomId>,
    /// How many of `reached` have been looked into.
    entered: usize,
    /// The last phase that was looked at.
    pub(super) phase: usize,
    lying: FxHashMap<RoomId, SmallVec<[ItemId; 2]>>,
    held: FxHashMap<CharacterId, SmallVec<[ItemId; 2]>>,
    in_sight: FxHashMap<ItemId, FactId>,
    had: FxHashMap<ItemId, FactId>,
    /// The strongest weapon that is had, and of equals the soonest.
    weapon: Option<(Amount, Reverse<FactId>, ItemId)>,
    /// The player's meters with everything that could be eaten or granted added.
    best_meters: Meters,
    /// Items that turn up wherever the player happens to be.
    loose: FxHashSet<ItemId>,
    /// What opens each lock, and the exits that wait for it.
    openers: Vec<Option<FactId>>,
    waiting: Vec<(usize, ExitId)>,
    met: Vec<Option<FactId>>,
    killed: Vec<bool>,
    fired: Vec<bool>,
    flags: Vec<Option<FactId>>,
    characters: Agenda<'a, CharacterId>,
    triggers: Agenda<'a, TriggerId>,
    /// The fact of winning, and in which phase, and whether by the goal.
    win: Option<(FactId, usize, bool)>,
}

impl<'a> Outlook<'a> {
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
            facts: vec![(Fact::Joint, Grounds::new())],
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
            characters: Agenda::new(world.character_ids()),
            triggers: Agenda::new(relevance.triggers.iter().copied().filter(|trigger| !state.fired.contains(trigger))),
            win: None,
        };
        for &item in &relevance.items {
            if state.carries(item) {
                let fact = this.add(Fact::Has(item), Grounds::new());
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
        let (mut start, mut grounds) = (self.state.room, GIVEN);
        loop {
            let first = self.reached.len();
            self.arrive(start, grounds);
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
            (start, grounds) = (game.phases[self.phase].checkpoint, self.add(Fact::EndPhase, smallvec![ending]));
        }
    }

    fn add(&mut self, fact: Fact, grounds: Grounds) -> FactId {
        self.facts.push((fact, grounds));
        self.facts.len() as FactId - 1
    }

    fn arrive(&mut self, room: RoomId, grounds: FactId) {
        if self.rooms[room.index()].is_none() && !self.world[room].is_lethal {
            self.rooms[room.index()] = Some(grounds);
            self.reached.push(room);
            self.supply(Lack::Room(room));
        }
    }

    fn supply(&mut self, lack: Lack<'a>) {
        self.characters.supply(lack);
        self.triggers.supply(lack);
    }

    fn come_upon(&mut self, who: CharacterId, grounds: FactId) {
        if self.met[who.index()].is_none() {
            self.met[who.index()] = Some(grounds);
            self.supply(Lack::Meeting(who));
        }
    }

    /// The room that ends the phase as soon as it is entered.
    pub(super) fn terminus(&self) -> Option<RoomId> {
        self.world.game.endpoint(self.phase).filter(|endpoint| endpoint.items.is_empty()).map(|endpoint| endpoint.room)
    }

    fn spread(&mut self) {
        let (world, terminus) = (self.world, self.terminus());
        while let Some(&room) = self.reached.get(self.entered) {
            self.entered += 1;
            let Some(grounds) = self.rooms[room.index()].filter(|_| Some(room) != terminus) else { continue };
            if !self.lying.is_empty() {
                self.lying.remove(&room).into_iter().flatten().for_each(|item| self.see(item, grounds));
            }
            for &who in &self.relevance.far_callers {
                if world[who].range.is_some_and(|range| world[room].at.is_within(range)) {
                    self.come_upon(who, grounds);
                }
            }
            for exit in world.exits_of(room) {
                match world[exit].door {
                    Some(_) if self.relevance.fatal_exits.contains(&exit) => {}
                    Some(door) if self.state.door(door) == DoorState::Locked => {
                        self.waiting.extend(self.relevance.door_locks[door.index()].map(|lock| (lock, exit)));
                    }
                    _ => self.arrive(world[exit].to, grounds),
                }
            }
        }
    }

    fn see(&mut self, item: ItemId, grounds: FactId) {
        self.in_sight.entry(item).or_insert(grounds);
        self.supply(Lack::Item(&self.world[item].label.name));
        if self.world.is_portable(item) && !self.had.contains_key(&item) {
            let fact = self.add(Fact::Take(item), smallvec![grounds]);
            self.have(item, fact);
        }
    }

    fn have(&mut self, item: ItemId, fact: FactId) {
        self.had.insert(item, fact);
        let (damage, gain) = (self.world[item].damage(), self.world[item].nourishment().unwrap_or_default());
        self.weapon = self.weapon.max(damage.map(|damage| (damage, Reverse(fact), item)));
        self.best_meters = self.best_meters.with_gains_of(gain);
        if damage.is_some() || gain.health.is_positive() {
            self.supply(Lack::Arms);
        }
        if let Some(lock) = self.relevance.lock_of(self.world, item) {
            self.openers[lock].get_or_insert(fact);
        }
    }

    fn turn_up(&mut self, item: ItemId, grounds: FactId) {
        self.loose.insert(item);
        self.see(item, grounds);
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
            self.characters.set_aside(who, Lack::Room(room));
            if world[who].range.is_some() {
                self.characters.set_aside(who, Lack::Meeting(who));
            }
            return;
        };
        self.come_upon(who, met);
        let held = self.held.get(&who).cloned().unwrap_or_default();
        held.iter().filter(|&&item| world.parts_with(who, item)).for_each(|&item| self.see(item, met));
        if self.relevance.foes.binary_search(&who).is_err() {
            return;
        }
        let Some(mut grounds) = self.means_to_kill(who) else { return self.characters.set_aside(who, Lack::Arms) };
        grounds.push(met);
        let fact = self.add(Fact::Kill(who), grounds);
        self.killed[who.index()] = true;
        world.triggers_on(&Cue::Defeat(who)).for_each(|trigger| self.take_effect(trigger, fact));
        held.into_iter().for_each(|item| self.turn_up(item, fact));
    }

    pub(super) fn best_weapon(&self) -> Option<(Amount, ItemId)> {
        self.weapon.map(|(damage, _, item)| (damage, item))
    }

    fn means_to_kill(&self, who: CharacterId) -> Option<Grounds> {
        let (damage, weapon) = self.best_weapon()?;
        let blows = self.state.characters[who.index()].health.steps_of(damage)?;
        let wounds = Some(self.world[who].damage.times(blows.saturating_sub(1)))
            .filter(|&wounds| wounds < self.best_meters.health)?;
        let mut grounds: Grounds = smallvec![self.had[&weapon]];
        if wounds >= self.state.meters.health {
            let heals = |item: ItemId| self.world[item].nourishment().is_some_and(|gain| gain.health.is_positive());
            grounds.extend(self.had.iter().filter(|(item, _)| heals(**item)).map(|(_, &fact)| fact));
        }
        Some(grounds)
    }

    fn fire_triggers(&mut self) -> bool {
        let (before, mut last) = (self.facts.len(), None);
        while let Some(trigger) = self.triggers.next_after(last) {
            last = Some(trigger);
            match self.means_to_fire(trigger) {
                _ if self.fired[trigger.index()] => {}
                Ok(grounds) => {
                    let fact = self.add(Fact::Fire(trigger), grounds);
                    self.take_effect(trigger, fact);
                }
                Err(lacks) => lacks.into_iter().for_each(|lack| self.triggers.set_aside(trigger, lack)),
            }
        }
        self.facts.len() > before
    }

    /// The soonest way to have a copy of an item in hand, or at least in sight if `may_lie` allows that copy.
    fn copy_of(&self, name: &str, may_lie: impl Fn(ItemId) -> bool) -> Option<FactId> {
        let means =
            |&item: &ItemId| self.had.get(&item).or(self.in_sight.get(&item).filter(|_| may_lie(item))).copied();
        self.world.items_named(name).iter().filter_map(means).min()
    }

    pub(super) fn carried_copy(&self, name: &str) -> Option<FactId> {
        self.copy_of(name, |_| false)
    }

    pub(super) fn usable_copy(&self, cue: &Cue, name: &str) -> Option<FactId> {
        self.copy_of(name, |item| self.world[item].fixed && matches!(cue, Cue::Use { .. }))
    }

    pub(super) fn target(&self, name: &str) -> Option<FactId> {
        let reach = |fixture: &Target| match *fixture {
            Target::Character(who) => self.meeting(who),
            Target::Door(door) => self.world[door].rooms.iter().find_map(|room| self.rooms[room.index()]),
            Target::Item(_) => None,
        };
        self.relevance.fixtures_named(name).iter().filter_map(reach).chain(self.copy_of(name, |_| true)).min()
    }

    pub(super) fn meeting(&self, who: CharacterId) -> Option<FactId> {
        self.met[who.index()].filter(|_| self.state.character_room(who).is_some())
    }

    /// What firing a trigger rests on, or else the ways in which its first unmet condition could be met.
    fn means_to_fire(&self, id: TriggerId) -> Result<Grounds, Lacks<'a>> {
        let trigger = &self.world[id];
        let or_lack = |fact: Option<FactId>, lack| fact.ok_or_else(|| Lacks::from_elem(lack, 1));
        let flags = trigger.after.iter().map(|&flag| or_lack(self.flags[flag.index()], Lack::Flag(flag)));
        let room = trigger.room.into_iter().map(|room| or_lack(self.rooms[room.index()], Lack::Room(room)));
        let listener = trigger.cue.character().into_iter().map(|who| or_lack(self.meeting(who), Lack::Meeting(who)));
        let item =
            trigger.cue.item().into_iter().map(|name| or_lack(self.usable_copy(&trigger.cue, name), Lack::Item(name)));
        let target = trigger.cue.target().into_iter().map(|name| self.target(name).ok_or_else(|| self.ways_to(name)));
        let needs = trigger.needs.iter().map(|name| or_lack(self.carried_copy(name), Lack::Item(name)));
        flags.chain(room).chain(listener).chain(item).chain(target).chain(needs).collect()
    }

    /// Whatever would bring a thing of this name within reach.
    fn ways_to(&self, name: &'a str) -> Lacks<'a> {
        let mut lacks: Lacks = smallvec![Lack::Item(name)];
        for fixture in self.relevance.fixtures_named(name) {
            match *fixture {
                Target::Character(who) => lacks.push(Lack::Meeting(who)),
                Target::Door(door) => lacks.extend(self.world[door].rooms.iter().copied().map(Lack::Room)),
                Target::Item(_) => {}
            }
        }
        lacks
    }

    fn take_effect(&mut self, id: TriggerId, fact: FactId) {
        let trigger = &self.world[id];
        self.fired[id.index()] = true;
        for item in trigger.yields() {
            if matches!(self.state.location(self.world, item), Location::Offstage | Location::Stock(_)) {
                self.turn_up(item, fact);
            }
        }
        if let Some(lock) = trigger.opens.as_deref().and_then(|code| self.relevance.lock_named(code)) {
            self.openers[lock].get_or_insert(fact);
        }
        for &flag in &trigger.sets {
            self.flags[flag.index()].get_or_insert(fact);
            self.supply(Lack::Flag(flag));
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
        let mut grounds: Grounds = smallvec![self.rooms[objective.room.index()]?];
        let mut chosen = Vec::new();
        for (name, count) in objective.wants() {
            chosen.extend_from_slice(self.copies_for(name, objective.room).get(..count)?);
        }
        for (fact, is_brought, item) in chosen {
            grounds.push(if is_brought { self.add(Fact::Deliver(item), smallvec![fact]) } else { fact });
        }
        Some(self.add(Fact::Joint, grounds))
    }

    /// Whether a room is reached in the last phase that was looked at.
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
        // A fact rests only on earlier ones.
        for (index, (fact, grounds)) in self.facts.iter().enumerate().rev() {
            if is_needed[index] {
                facts.insert(*fact);
                for &ground in grounds {
                    is_needed[ground as usize] = true;
                    if let Fact::Has(item) | Fact::Take(item) = self.facts[ground as usize].0 {
                        due.insert(item, index as u32);
                    }
                }
            }
        }
        let is_final = phase == self.state.phase;
        let objective = if is_final && by_goal { self.goal } else { self.world.game.endpoint(self.state.phase) }?;
        let work = facts.iter().filter(|fact| !matches!(fact, Fact::Joint | Fact::Has(_) | Fact::EndPhase)).count();
        Some(Plan { size: (work + phase - self.state.phase) as u64, facts, due, objective, is_final })
    }
}
