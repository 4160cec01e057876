//! Which triggers fire in the relaxed game, and what they make possible.

use smallvec::{SmallVec, smallvec};

use super::{
    Relaxation,
    facts::{Fact, FactId, GIVEN, Support},
    worklist::Dependency,
};
use crate::{
    model::{
        CharacterId, Condition, Counter, DoorState, Effect, FlagId, Hideable, ItemId, RoomId, Test, TriggerCause,
        TriggerId, UseTarget, Whereabouts,
    },
    rules::ItemLocation,
};

type Dependencies<'w> = SmallVec<[Dependency<'w>; 2]>;

/// What a trigger has made possible.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Change {
    Flag(FlagId, bool),
    Hidden(Hideable, bool),
    Lit(ItemId, bool),
    Openness(UseTarget, DoorState),
    /// The item has been moved, used up, hidden or shown.
    Item(ItemId),
    /// The character has been moved, killed, hidden or shown.
    Character(CharacterId),
}

/// The values that a counter can have: any that it starts with or is given, plus or minus all that can be added.
#[derive(Clone)]
pub(super) struct CounterRange {
    /// The lowest and the highest of each.
    values: [i32; 2],
    added: [i64; 2],
    /// The triggers that lower it, and those that raise it.
    causes: [Support; 2],
}

impl CounterRange {
    pub fn new(value: i32) -> Self {
        Self { values: [value; 2], added: [0; 2], causes: Default::default() }
    }

    pub fn bounds(&self, counter: &Counter) -> (i32, i32) {
        let bound =
            |end: usize| (i64::from(self.values[end]) + self.added[end]).clamp(counter.min.into(), counter.max.into());
        (bound(0) as i32, bound(1) as i32)
    }

    pub fn support(&self, rises: bool) -> Support {
        self.causes[usize::from(rises)].clone()
    }

    fn add(&mut self, amount: i64, fact: FactId) {
        self.added[usize::from(amount > 0)] += amount;
        self.causes[usize::from(amount > 0)].premises.push(fact);
    }

    fn assign(&mut self, value: i32, fact: FactId) {
        let [low, high] = self.values;
        if !(low..=high).contains(&value) {
            self.values = [low.min(value), high.max(value)];
            self.causes[usize::from(value > high)].premises.push(fact);
        }
    }
}

impl<'a> Relaxation<'a> {
    pub(super) fn fire_triggers(&mut self) {
        let mut last = None;
        while let Some(trigger) = self.triggers.next_after(last) {
            last = Some(trigger);
            match self.firing(trigger) {
                _ if self.fired[trigger.index()].is_some() => {}
                Ok(support) => {
                    let fact = self.add(Fact::Fire(trigger), support);
                    self.take_effect(trigger, fact);
                }
                Err(dependencies) => {
                    dependencies.into_iter().for_each(|dependency| self.triggers.set_aside(trigger, dependency))
                }
            }
        }
    }

    pub fn may_fire(&self, trigger: TriggerId) -> bool {
        self.fired[trigger.index()].is_some()
    }

    pub fn flag(&self, flag: FlagId) -> Option<FactId> {
        if self.state.is_set(flag) { Some(GIVEN) } else { self.changes.get(&Change::Flag(flag, true)).copied() }
    }

    /// What it takes to fire a trigger, or else what could meet its first unmet condition.
    fn firing(&self, id: TriggerId) -> Result<Support, Dependencies<'a>> {
        let (world, trigger) = (self.world, &self.world[id]);
        let need = |fact: Option<FactId>, dependency| fact.map(Support::from).ok_or_else(|| smallvec![dependency]);
        let flags = trigger.flags_needed().map(|flag| need(self.flag(flag), Dependency::Flag(flag)));
        let listener = trigger.cause.character().map(|who| need(self.meeting(who), Dependency::Meeting(who)));
        let item =
            trigger.cause.item().map(|name| need(self.usable_copy(&trigger.cause, name), Dependency::Item(name)));
        let targets =
            trigger.cause.targets().map(|name| self.target(name).map(Into::into).ok_or_else(|| self.ways_to(name)));
        let needs = trigger.needs.iter().map(|name| need(self.carried_copy(name), Dependency::Item(name)));
        let support: Support =
            flags.chain(listener).chain(item).chain(targets).chain(needs).collect::<Result<_, _>>()?;
        let test = |test: &Test, room| match world[test.condition] {
            Condition::Flag(flag) => self.passes(*test, room).ok_or(Dependency::Flag(flag)),
            _ => self.passes(*test, room).ok_or(Dependency::Anything),
        };
        let mut dependencies = Dependencies::new();
        for room in trigger.rooms() {
            let arrival = room.map_or(Ok(GIVEN.into()), |room| self.being_in(id, room));
            match arrival
                .and_then(|arrival| trigger.tests.iter().try_fold(arrival, |all, it| Ok(all.and(test(it, room)?))))
            {
                Ok(more) => return Ok(support.and(more)),
                Err(dependency) => dependencies.push(dependency),
            }
        }
        Err(dependencies)
    }

    /// A trigger that refuses the player a room fires next door.
    fn being_in(&self, id: TriggerId, room: RoomId) -> Result<Support, Dependency<'a>> {
        let world = self.world;
        if !world[id].refuses || !matches!(world[id].cause, TriggerCause::Enter(_)) {
            return self.rooms[room.index()].map(Into::into).ok_or(Dependency::Room(room));
        }
        let doorsteps =
            self.relevance.entrances[room.index()].iter().filter_map(|&exit| self.rooms[world[exit].from.index()]);
        doorsteps.min().map(Into::into).ok_or(Dependency::Anything)
    }

    /// Whatever would bring a thing of this name within reach.
    fn ways_to(&self, name: &'a str) -> Dependencies<'a> {
        let mut dependencies: Dependencies = smallvec![Dependency::Item(name)];
        dependencies.extend(self.world.indexes.has_rules.then_some(Dependency::Anything));
        for target in self.relevance.use_targets_named(name) {
            dependencies.extend(target.character().map(Dependency::Meeting));
            dependencies
                .extend(target.door().iter().flat_map(|&door| &self.world[door].rooms).copied().map(Dependency::Room));
        }
        dependencies
    }

    pub(super) fn change(&mut self, change: Change, fact: FactId) {
        self.changes.entry(change).or_insert(fact);
        if let Change::Flag(flag, _) = change {
            self.supply(Dependency::Flag(flag));
        }
    }

    pub(super) fn take_effect(&mut self, id: TriggerId, fact: FactId) {
        let (world, trigger) = (self.world, &self.world[id]);
        self.fired[id.index()] = Some(fact);
        self.finishing_triggers.extend(self.target.accepts(world, id).then_some(id));
        if trigger.is_fatal() || trigger.ends.is_some() {
            return;
        }
        for item in trigger.rewards() {
            let is_ready =
                matches!(self.state.location(world, item), ItemLocation::Unrevealed | ItemLocation::Inventory(_));
            if is_ready {
                self.reveal(item, fact);
            }
        }
        for &door in trigger.opens.iter().flat_map(|code| world.doors_with(code)) {
            self.change(Change::Openness(UseTarget::Door(door), DoorState::Open), fact);
        }
        trigger.sets.iter().for_each(|&flag| self.change(Change::Flag(flag, true), fact));
        if world.indexes.has_rules {
            let consumed = trigger.consumes.iter().flat_map(|name| world.items_named(name));
            consumed.for_each(|&item| self.change(Change::Item(item), fact));
            world.effects_of(id).for_each(|effect| self.apply(effect, trigger.repeats, fact));
        }
    }

    fn apply(&mut self, effect: &Effect, repeats: bool, fact: FactId) {
        match effect {
            &Effect::Flag(flag, is_set) => self.change(Change::Flag(flag, is_set), fact),
            &Effect::Add(counter, amount) => {
                self.counters[counter.index()].add(i64::from(amount) << if repeats { 21 } else { 0 }, fact)
            }
            &Effect::Assign(counter, value) => self.counters[counter.index()].assign(value, fact),
            Effect::Openness(things, to) => {
                // Closing never unlocks.
                let is_moved = |thing: &&UseTarget| {
                    *to != DoorState::Closed || self.state.openness(**thing) != Some(DoorState::Locked)
                };
                for thing in things.iter().filter(is_moved).copied().collect::<Vec<_>>() {
                    self.change(Change::Openness(thing, *to), fact);
                }
            }
            Effect::Unlock(things) => {
                things.iter().for_each(|&it| self.change(Change::Openness(it, DoorState::Closed), fact))
            }
            Effect::Light(items, is_lit) => {
                items.iter().for_each(|&item| self.change(Change::Lit(item, *is_lit), fact))
            }
            Effect::MoveItems(items, to) => {
                for &item in items.iter() {
                    self.change(Change::Item(item), fact);
                    let location = match to {
                        Whereabouts::Nowhere => continue,
                        Whereabouts::Player | Whereabouts::Here => ItemLocation::Carried,
                        Whereabouts::Rooms(rooms) => ItemLocation::Room(rooms[0]),
                        Whereabouts::Containers(containers) => ItemLocation::Inside(containers[0]),
                        Whereabouts::Character(who) => ItemLocation::Given(*who),
                    };
                    self.covered.push((item, location, fact));
                }
            }
            Effect::MoveCharacter(who, to) => {
                self.change(Change::Character(*who), fact);
                let room = if let Whereabouts::Rooms(rooms) = to { Some(rooms[0]) } else { None };
                self.moved_characters.extend((*to != Whereabouts::Nowhere).then_some((*who, room, fact)));
            }
            &Effect::MovePlayer(room) => {
                self.jumps.push((room, fact));
                self.arrive(room, fact);
            }
            Effect::Hide(things, is_hidden) => {
                for &thing in things.iter() {
                    self.change(Change::Hidden(thing, *is_hidden), fact);
                    match thing {
                        Hideable::Item(item) => self.change(Change::Item(item), fact),
                        Hideable::Character(who) => self.change(Change::Character(who), fact),
                        Hideable::Passage(_) => {}
                    }
                }
            }
        }
    }
}
