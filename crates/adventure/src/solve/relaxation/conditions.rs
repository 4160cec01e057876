//! Whether conditions can be met in the relaxed game. Each is judged by itself, so two may contradict each other.

use super::{
    Relaxation,
    facts::{Fact, GIVEN, Support},
    triggers::Change,
};
use crate::{
    model::{Condition, DoorState, ExitId, Hideable, ItemId, RoomId, Test, TriggerId, UseTarget, Whereabouts},
    rules::{Action, ItemLocation},
};

impl Relaxation<'_> {
    pub(super) fn changed(&self, change: Change) -> Option<Support> {
        self.changes.get(&change).map(|&fact| fact.into())
    }

    /// Accepts what cannot be ruled out, once nothing else makes progress. Plans then leave out how it is done.
    fn assumed(&self, is_conceivable: bool) -> Option<Support> {
        (self.is_lenient && is_conceivable).then(Support::default)
    }

    fn holding(&self, item: ItemId) -> Option<Support> {
        self.had.get(&item).map(|&fact| fact.into())
    }

    pub fn shown(&self, thing: Hideable) -> Option<Support> {
        if self.state.is_hidden(thing) { self.changed(Change::Hidden(thing, false)) } else { Some(GIVEN.into()) }
    }

    pub(super) fn passes_all(&self, tests: &[Test], room: Option<RoomId>) -> Option<Support> {
        tests.iter().map(|&test| self.passes(test, room)).collect()
    }

    /// What it takes for a test to pass in a room, or in any room.
    pub fn passes(&self, test @ Test { expected, .. }: Test, room: Option<RoomId>) -> Option<Support> {
        let (world, state, condition) = (self.world, self.state, &self.world[test.condition]);
        let passes_now = state.holds(world, condition, room.unwrap_or(state.room)) == expected;
        let given = || Some(Support::default());
        // To be true, a condition needs one of its things. To be false, it needs all of them.
        let of_each = |count: usize, way: &dyn Fn(usize) -> Option<Support>| {
            if expected { (0..count).find_map(way) } else { (0..count).map(way).collect() }
        };
        match condition {
            Condition::ItemIn(items, Whereabouts::Player) if expected => items.iter().find_map(|&item| {
                let is_packed = state.has(world, item) || state.containers_of(item).next().is_some();
                self.holding(item).or_else(|| self.assumed(is_packed || !world.is_portable(item)))
            }),
            _ if passes_now => given(),
            Condition::Room(rooms) if expected && room.is_none() => {
                rooms.iter().filter_map(|room| self.rooms[room.index()]).min().map(Into::into)
            }
            Condition::Room(_) => given().filter(|_| room.is_none()),
            Condition::Dark(dark) => match room {
                Some(room) if *dark != expected => self.light_in(room).or_else(|| self.assumed(true)),
                Some(room) => world[world[room].place].rules.darkness.as_ref().and(given()),
                None => given(),
            },
            Condition::Flag(flag) => self.changed(Change::Flag(*flag, expected)),
            &Condition::Counter(counter, min, max) => {
                let range = &self.counters[counter.index()];
                let (low, high) = range.bounds(&world[counter]);
                let is_possible = if expected { low <= max && min <= high } else { low < min || max < high };
                is_possible.then(|| range.support(state.counters[counter.index()] < min || (!expected && max < high)))
            }
            Condition::ItemIn(_, Whereabouts::Here) | Condition::CharacterIn(_, Whereabouts::Here)
                if !expected && room.is_none() =>
            {
                given()
            }
            Condition::ItemIn(items, place) => of_each(items.len(), &|index| match items[index] {
                item if state.is_at(world, item, place, room.unwrap_or(state.room)) == expected => given(),
                item if expected => self.bringing(item, place, room),
                item => self.removing(item, place),
            }),
            &Condition::CharacterIn(who, Whereabouts::Here) if room.is_none() => {
                self.meeting(who).map(Into::into).or_else(|| self.assumed(true))
            }
            &Condition::CharacterIn(who, _) => self.changed(Change::Character(who)),
            &Condition::Dead(who) => self.killed[who.index()].filter(|_| expected).map(Into::into),
            Condition::Openness(things, wanted) => of_each(things.len(), &|index| {
                let states = [DoorState::Open, DoorState::Closed, DoorState::Locked].into_iter();
                let (thing, now) = (things[index], state.openness(things[index]));
                let mut fitting = now.into_iter().chain(states).filter(|to| to.counts_as(*wanted) == expected);
                fitting.find_map(|to| self.putting_in_state(thing, to))
            }),
            Condition::Worn(items) => of_each(items.len(), &|index| match items[index] {
                item if state.wears(item) == expected => given(),
                item if !expected => Some(Support::default().doing(Action::Remove(item))),
                item => self.holding(item).filter(|_| world[item].is_wearable).map(|had| had.doing(Action::Wear(item))),
            }),
            Condition::Lit(items) => of_each(items.len(), &|index| self.switching(items[index], expected)),
            Condition::Hidden(things) => of_each(things.len(), &|index| match things[index] {
                thing if state.is_hidden(thing) == expected => given(),
                thing => self.changed(Change::Hidden(thing, expected)),
            }),
        }
    }

    /// Whether an item can move or come into view together with its container or its holder.
    fn is_attached(&self, item: ItemId) -> bool {
        match self.state.location(self.world, item) {
            ItemLocation::Inside(_) | ItemLocation::Given(_) => true,
            ItemLocation::Inventory(inventory) => !self.world[inventory].holders.is_empty(),
            _ => false,
        }
    }

    fn bringing(&self, item: ItemId, place: &Whereabouts, room: Option<RoomId>) -> Option<Support> {
        let by_hand = |had: Support| match place {
            Whereabouts::Player | Whereabouts::Here => Some(had),
            Whereabouts::Nowhere => Some(had.doing(Action::Destroy(item))),
            Whereabouts::Rooms(rooms) => {
                let (fact, room) = rooms.iter().find_map(|&room| Some((self.rooms[room.index()]?, room)))?;
                Some(had.and(fact).then(Fact::Leave(item, Some(room))))
            }
            Whereabouts::Containers(all) => all.iter().find_map(|&container| {
                let open = self.open_container(container)?.and(*self.in_sight.get(&container)?);
                Some(had.clone().and(open).doing(Action::Put(item, container)))
            }),
            Whereabouts::Character(who) => Some(had.and(self.meeting(*who)?).doing(Action::Give(item, *who))),
        };
        let in_place = self.exposed.get(&item).filter(|_| *place == Whereabouts::Here && room.is_none());
        (in_place.map(|&(fact, _)| fact.into()))
            .or_else(|| self.changed(Change::Item(item)))
            .or_else(|| by_hand(self.holding(item)?))
            .or_else(|| self.assumed(self.had.contains_key(&item) || self.is_attached(item)))
    }

    fn removing(&self, item: ItemId, place: &Whereabouts) -> Option<Support> {
        let is_held = self.state.has(self.world, item) && matches!(place, Whereabouts::Player | Whereabouts::Here);
        (self.changed(Change::Item(item)))
            .or_else(
                || if is_held { Some(Support::default().then(Fact::Leave(item, None))) } else { self.holding(item) },
            )
            .or_else(|| self.assumed(self.is_attached(item)))
    }

    fn switching(&self, item: ItemId, is_on: bool) -> Option<Support> {
        let by_hand = || {
            let reach = self.holding(item).or(self.in_sight.get(&item).map(|&fact| fact.into()));
            Some(reach.filter(|_| self.world[item].is_switched())?.doing(Action::Switch(item, is_on)))
        };
        let now = (self.state.is_lit(item) == is_on).then(Support::default);
        now.or_else(by_hand).or_else(|| self.changed(Change::Lit(item, is_on)))
    }

    /// What it takes to see in a room.
    pub fn light_in(&self, room: RoomId) -> Option<Support> {
        let (world, state) = (self.world, self.state);
        let Some(darkness) = &world[world[room].place].rules.darkness else { return Some(Support::default()) };
        let lamp = |&lamp: &ItemId| {
            let lies_there = state.lies_in(world, lamp, room).then(Support::default);
            let may_lie_there = || self.exposed.get(&lamp).filter(|_| self.loose.contains(&lamp)).map(|at| at.0.into());
            Some(lies_there.or_else(|| self.holding(lamp)).or_else(may_lie_there)?.and(self.switching(lamp, true)?))
        };
        let by_rule = darkness.iter().find_map(|test| self.passes(test.negated(), Some(room)));
        by_rule.or_else(|| self.relevance.lamps.iter().find_map(lamp))
    }

    /// A key that can be had for a door or a container.
    fn key_for(&self, thing: UseTarget) -> Option<(Support, ItemId)> {
        let (fact, key) = self.keys[self.relevance.lock_named(self.world.code_of(thing)?)?]?;
        Some((fact.into(), key))
    }

    /// What it takes for a door or a container not to be locked.
    pub fn unlocked(&self, thing: UseTarget) -> Option<Support> {
        if self.state.openness(thing) != Some(DoorState::Locked) {
            return Some(Support::default());
        }
        let by_trigger = [DoorState::Open, DoorState::Closed].map(|to| self.changes.get(&Change::Openness(thing, to)));
        let by_key = self.key_for(thing).map(|(had, _)| had.premises[0]);
        by_trigger.into_iter().flatten().copied().chain(by_key).min().map(Into::into)
    }

    pub fn open_container(&self, container: ItemId) -> Option<Support> {
        let thing = UseTarget::Item(container);
        if self.state.is_open(container) {
            Some(Support::default())
        } else {
            self.putting_in_state(thing, DoorState::Open)
        }
    }

    fn putting_in_state(&self, thing: UseTarget, to: DoorState) -> Option<Support> {
        let now = self.state.openness(thing);
        let by_hand = || {
            // In an earlier phase, the player may have been where it no longer can go.
            let reach =
                self.reaching(thing).map(Support::from).or_else(|| self.assumed(self.phase > self.state.phase))?;
            Some(match to {
                DoorState::Open => reach.and(self.unlocked(thing)?).doing(Action::opening(thing)),
                DoorState::Closed if now == Some(DoorState::Open) => reach.doing(Action::closing(thing)),
                DoorState::Closed => reach.and(self.unlocked(thing)?).doing(Action::opening(thing)),
                DoorState::Locked => {
                    self.key_for(thing).map(|(had, key)| reach.and(had).doing(Action::locking(thing, key)))?
                }
            })
        };
        (now == Some(to)).then(Support::default).or_else(by_hand).or_else(|| self.changed(Change::Openness(thing, to)))
    }

    /// What it takes for a trigger that refuses a walk not to fire in a room.
    pub fn evading(&self, id: TriggerId, room: RoomId) -> Option<Support> {
        let (world, trigger) = (self.world, &self.world[id]);
        if !trigger.refuses
            || !trigger.repeats
            || !trigger.needs.is_empty()
            || trigger.room.is_some_and(|it| it != room)
        {
            return Some(Support::default());
        }
        let unset = |&flag| match self.state.is_set(flag) {
            true => self.changed(Change::Flag(flag, false)),
            false => Some(Support::default()),
        };
        let fails_now = |test: &&Test| !self.state.passes(world, &[**test], room);
        let mut tests = trigger.tests.iter().filter(fails_now).chain(&trigger.tests);
        trigger.after.iter().find_map(unset).or_else(|| tests.find_map(|test| self.passes(test.negated(), Some(room))))
    }

    /// What it takes to pass through an exit, once the player is in its room.
    pub fn passing(&self, id: ExitId) -> Option<Support> {
        let exit = &self.world[id];
        let mut support = exit.door.map_or(Some(Support::default()), |door| self.unlocked(UseTarget::Door(door)))?;
        if self.world.indexes.has_rules {
            support = support.and(self.shown(Hideable::Passage(exit.place))?);
            support = support.and(self.passes_all(&self.world[exit.place].rules.tests, Some(exit.from))?);
            for &(trigger, room) in self.relevance.guards_of(id) {
                support = support.and(self.evading(trigger, room)?);
            }
        }
        Some(support)
    }
}
