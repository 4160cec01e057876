//! Which items and characters the player gets to in the relaxed game.

use std::cmp::Reverse;

use super::{
    Relaxation,
    facts::{Fact, FactId, GIVEN, Support},
    triggers::Change,
    worklist::Dependency,
};
use crate::{
    model::{Amount, CharacterId, Hideable, ItemId, RoomId, TriggerCause, UseTarget},
    rules::ItemLocation,
};

impl Relaxation<'_> {
    /// Files an item under where it is in the real state.
    pub(super) fn place(&mut self, item: ItemId) {
        let (world, state) = (self.world, self.state);
        let location = state.location(world, item);
        if location == ItemLocation::Carried {
            let fact = self.add(Fact::Has(item), Support::default());
            self.exposed.insert(item, (fact, None));
            return self.have(item, fact);
        }
        state.holders_of(world, item).for_each(|holder| self.held.entry(holder).or_default().push(item));
        let rooms = if matches!(location, ItemLocation::Inside(_)) { &[] } else { state.rooms_with(world, item) };
        rooms.iter().for_each(|&room| self.lying.entry(room).or_default().push(item));
        if world.indexes.has_rules && !matches!(location, ItemLocation::Gone | ItemLocation::Unrevealed) {
            let is_shared = matches!(location, ItemLocation::Inventory(list) if !world[list].holders.is_empty());
            self.covered.extend((rooms.is_empty() || is_shared).then_some((item, location, GIVEN)));
        }
    }

    /// Notes that an item is in the open, in this room or wherever the player is.
    pub(super) fn expose(&mut self, item: ItemId, fact: FactId, room: Option<RoomId>) {
        let room = room.filter(|&room| self.world[self.world[room].place].rules.darkness.is_some());
        let known = self.exposed.entry(item).or_insert((fact, room));
        known.1 = known.1.filter(|&dark| Some(dark) == room);
        match room {
            Some(room) => self.unlit.push((item, room, fact)),
            None => self.see(item, fact),
        }
    }

    fn see(&mut self, item: ItemId, premise: FactId) {
        self.in_sight.entry(item).or_insert(premise);
        self.supply(Dependency::Item(&self.world[item].label.name));
        if self.world.is_portable(item) && !self.had.contains_key(&item) {
            let fact = self.add(Fact::Take(item), premise);
            self.have(item, fact);
        }
    }

    fn have(&mut self, item: ItemId, fact: FactId) {
        self.had.insert(item, fact);
        self.in_sight.entry(item).or_insert(fact);
        let (damage, gain) = (self.world[item].damage(), self.world[item].meter_gains().unwrap_or_default());
        self.weapon = self.weapon.max(damage.map(|damage| (damage, Reverse(fact), item)));
        self.best_meters = self.best_meters.with_gains_of(gain);
        if damage.is_some() || gain.health.is_positive() {
            self.supply(Dependency::Arms);
        }
        if let Some(lock) = self.relevance.lock_of(self.world, item) {
            self.keys[lock].get_or_insert((fact, item));
        }
    }

    /// An item appears wherever the player is.
    pub(super) fn reveal(&mut self, item: ItemId, fact: FactId) {
        if self.world.indexes.has_rules {
            self.change(Change::Item(item), fact);
        }
        if self.state.is_hidden(Hideable::Item(item)) {
            return self.covered.push((item, ItemLocation::Carried, fact));
        }
        self.loose.insert(item);
        self.expose(item, fact, None);
    }

    /// What it takes to have an item in the open, and in which room. `Carried` means wherever the player is.
    fn uncovering(&self, item: ItemId, location: ItemLocation) -> Option<(Support, Option<RoomId>)> {
        let world = self.world;
        let in_room = |&room: &RoomId| Some((self.rooms[room.index()]?.into(), Some(room)));
        let with = |&who: &CharacterId| {
            let gift = self.meeting(who).filter(|_| world.lets_player_take(who, item));
            Some((gift.or(self.killed[who.index()])?.into(), None))
        };
        let (support, room): (Support, _) = match location {
            ItemLocation::Room(room) => in_room(&room)?,
            ItemLocation::Given(who) => with(&who)?,
            ItemLocation::Inventory(list) => {
                world[list].rooms.iter().find_map(in_room).or_else(|| world[list].holders.iter().find_map(with))?
            }
            ItemLocation::Inside(container) => {
                let &(fact, room) = self.exposed.get(&container)?;
                (self.open_container(container)?.and(fact), room)
            }
            _ => (Support::default(), None),
        };
        Some((support.and(self.shown(Hideable::Item(item))?), room))
    }

    /// Tries again the items that are hidden, shut away or in the dark.
    pub(super) fn uncover(&mut self) {
        for entry @ (item, location, cause) in std::mem::take(&mut self.covered) {
            let Some((support, room)) = self.uncovering(item, location) else {
                self.covered.push(entry);
                continue;
            };
            let fact = self.add(Fact::Conjunction, support.and(cause));
            self.loose.insert(item);
            self.expose(item, fact, room);
            // What is in a container can be carried out of the dark with it.
            if let ItemLocation::Inside(container) = location {
                self.packed.push((item, container, fact));
            }
        }
        for entry @ (item, room, cause) in std::mem::take(&mut self.unlit) {
            let Some(light) = self.light_in(room) else {
                self.unlit.push(entry);
                continue;
            };
            let fact = self.add(Fact::Conjunction, light.and(cause));
            self.see(item, fact);
        }
        for entry @ (item, container, cause) in std::mem::take(&mut self.packed) {
            match self.in_sight.get(&container) {
                _ if self.in_sight.contains_key(&item) => {}
                Some(&seen) => {
                    let fact = self.add(Fact::Conjunction, Support::from(seen).and(cause));
                    self.see(item, fact);
                }
                None => self.packed.push(entry),
            }
        }
    }

    pub(super) fn meet_characters(&mut self) {
        let mut last = None;
        while let Some(who) = self.characters.next_after(last) {
            self.deal_with(who);
            last = Some(who);
        }
    }

    fn finding(&self, who: CharacterId) -> Option<Support> {
        let home = self.state.characters[who.index()].room.map(|room| (Some(room), GIVEN));
        let moves = self.moved_characters.iter().filter(|(moved, ..)| *moved == who).map(|&(_, to, fact)| (to, fact));
        let meeting = |(room, cause): (Option<RoomId>, FactId)| {
            let visit = |room: RoomId| Some(self.light_in(room)?.and(self.rooms[room.index()]?));
            let call = self.in_call_range[who.index()].map(Support::from);
            Some(call.or_else(|| room.map_or(Some(GIVEN.into()), visit))?.and(cause))
        };
        Some(home.into_iter().chain(moves).find_map(meeting)?.and(self.shown(Hideable::Character(who))?))
    }

    fn deal_with(&mut self, who: CharacterId) {
        let (world, now) = (self.world, self.state.characters[who.index()]);
        if self.killed[who.index()].is_some() || !now.health.is_positive() {
            return;
        }
        let Some(met) = self.meeting(who).or_else(|| Some(self.add(Fact::Conjunction, self.finding(who)?))) else {
            let dependencies = [Dependency::Meeting(who)].into_iter().chain(now.room.map(Dependency::Room));
            let dependencies = dependencies.chain(world.indexes.has_rules.then_some(Dependency::Anything));
            return dependencies.for_each(|dependency| self.characters.set_aside(who, dependency));
        };
        if self.met[who.index()].replace(met).is_none() {
            self.supply(Dependency::Meeting(who));
        }
        let held = self.held.get(&who).cloned().unwrap_or_default();
        held.iter().filter(|&&item| world.lets_player_take(who, item)).for_each(|&item| self.expose(item, met, None));
        if self.relevance.enemies.binary_search(&who).is_err() {
            return;
        }
        let Some(support) = self.killing(who) else { return self.characters.set_aside(who, Dependency::Arms) };
        let fact = self.add(Fact::Kill(who), support.and(met));
        self.killed[who.index()] = Some(fact);
        self.change(Change::Character(who), fact);
        world.triggers_on(&TriggerCause::Defeat(who)).for_each(|trigger| self.take_effect(trigger, fact));
        held.into_iter().for_each(|item| self.reveal(item, fact));
    }

    pub fn best_weapon(&self) -> Option<(Amount, ItemId)> {
        self.weapon.map(|(damage, _, item)| (damage, item))
    }

    fn killing(&self, who: CharacterId) -> Option<Support> {
        let (damage, weapon) = self.best_weapon()?;
        let blows = self.state.characters[who.index()].health.steps_of(damage)?;
        let wounds = Some(self.world[who].damage.times(blows.saturating_sub(1)))
            .filter(|&wounds| wounds < self.best_meters.health)?;
        let mut support = Support::from(self.had[&weapon]);
        if wounds >= self.state.meters.health {
            let heals = |item: ItemId| self.world[item].meter_gains().is_some_and(|gain| gain.health.is_positive());
            support.premises.extend(self.had.iter().filter(|(item, _)| heals(**item)).map(|(_, &fact)| fact));
        }
        Some(support)
    }

    /// The earliest fact that gets a copy of an item, or at least sees it if `may_lie` allows that copy.
    fn copy_of(&self, name: &str, may_lie: impl Fn(ItemId) -> bool) -> Option<FactId> {
        let means =
            |&item: &ItemId| self.had.get(&item).or(self.in_sight.get(&item).filter(|_| may_lie(item))).copied();
        self.world.items_named(name).iter().filter_map(means).min()
    }

    /// What cannot be lifted may still be carried in a container.
    pub fn carried_copy(&self, name: &str) -> Option<FactId> {
        self.copy_of(name, |item| self.world.indexes.has_containers && self.loose.contains(&item))
    }

    pub fn usable_copy(&self, cause: &TriggerCause, name: &str) -> Option<FactId> {
        self.copy_of(name, |item| self.world[item].fixed && matches!(cause, TriggerCause::Use { .. }))
    }

    /// The fact that brings a thing within reach.
    pub(super) fn reaching(&self, thing: UseTarget) -> Option<FactId> {
        match thing {
            UseTarget::Character(who) => self.meeting(who),
            UseTarget::Door(door) => self.world[door].rooms.iter().find_map(|room| self.rooms[room.index()]),
            UseTarget::Item(item) => self.in_sight.get(&item).copied(),
        }
    }

    /// The fact that lets a command name something. The player can try to take what a character keeps.
    pub fn target(&self, name: &str) -> Option<FactId> {
        let others = self.relevance.use_targets_named(name).iter().filter_map(|&thing| self.reaching(thing));
        others.chain(self.copy_of(name, |_| true)).min().or_else(|| {
            let is_kept = |&(item, location, _): &(ItemId, ItemLocation, FactId)| {
                self.world[item].label.name == name
                    && match location {
                        ItemLocation::Given(who) => self.meeting(who).is_some(),
                        ItemLocation::Inventory(list) => {
                            self.world[list].holders.iter().any(|&who| self.meeting(who).is_some())
                        }
                        _ => false,
                    }
            };
            (self.is_lenient && self.covered.iter().any(is_kept)).then_some(GIVEN)
        })
    }

    pub fn meeting(&self, who: CharacterId) -> Option<FactId> {
        self.met[who.index()]
    }

    /// The copies of an item that could be in a room, soonest first, each with whether it has to be brought.
    pub fn copies_for(&self, name: &str, room: RoomId) -> Vec<(FactId, bool, ItemId)> {
        let means = |&item: &ItemId| match self.had.get(&item) {
            _ if self.state.lies_in(self.world, item, room) => Some((GIVEN, false, item)),
            Some(&fact) => Some((fact, true, item)),
            None => self.loose.contains(&item).then(|| (self.exposed[&item].0, false, item)),
        };
        let mut copies: Vec<_> = self.world.items_named(name).iter().filter_map(means).collect();
        copies.sort_unstable();
        copies
    }
}
