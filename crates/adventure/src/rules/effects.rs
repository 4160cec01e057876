//! What a trigger does when it fires.

use super::{ActionResult, Event, Executor, ItemLocation, Refusal, Status};
use crate::model::{DoorState, Effect, Hideable, ItemId, TriggerId, UseTarget, Whereabouts};

impl Executor<'_> {
    /// `involved` are the items of the command, which are used up before other copies. Fails if the game ends.
    pub(super) fn fire(&mut self, id: TriggerId, involved: &[ItemId]) -> ActionResult {
        let (world, state) = (self.world, &mut *self.state);
        let trigger = &world[id];
        self.events.push(Event::Fired(id));
        let is_first = (!trigger.repeats || trigger.score != 0) && state.fired.insert(id);
        for name in &trigger.consumes {
            let is_meant = |&item: &ItemId| world[item].label.name == *name && state.is_in_reach(world, item);
            let carried = || world.items_named(name).iter().copied().find(|&item| state.has(world, item));
            let used = involved.iter().copied().find(is_meant).or_else(carried);
            used.into_iter().for_each(|item| state.put(world, item, ItemLocation::Gone));
        }
        for item in trigger.rewards() {
            if matches!(self.state.location(world, item), ItemLocation::Unrevealed | ItemLocation::Inventory(_)) {
                self.move_item(
                    item,
                    if trigger.gives.contains(&item) { &Whereabouts::Player } else { &Whereabouts::Here },
                );
            }
        }
        for &door in trigger.opens.iter().flat_map(|code| world.doors_with(code)) {
            self.state.set_openness(UseTarget::Door(door), DoorState::Open);
        }
        self.state.flags.extend(&trigger.sets);
        self.state.meters = self.state.meters.changed_by(trigger.meters);
        world.effects_of(id).for_each(|effect| self.apply(effect));
        self.events.extend((is_first && trigger.score != 0).then_some(Event::Scored(trigger.score)));
        let Some(ending) = trigger.ends else { return self.survive() };
        let is_won = world[ending].is_won;
        (self.state.status, self.state.ending) = (if is_won { Status::Won } else { Status::Lost }, Some(ending));
        self.events.push(if is_won { Event::Won } else { Event::Lost });
        Err(Refusal::Over)
    }

    fn apply(&mut self, effect: &Effect) {
        let (world, state) = (self.world, &mut *self.state);
        match effect {
            Effect::Flag(flag, is_set) => state.set_flag(world, *flag, *is_set),
            &Effect::Add(counter, number) | &Effect::Assign(counter, number) => {
                let value = &mut state.counters[counter.index()];
                let base = if matches!(effect, Effect::Add(..)) { *value } else { 0 };
                *value = (base + number).clamp(world[counter].min, world[counter].max);
            }
            Effect::Openness(things, to) => {
                for &thing in things.iter() {
                    if *to != DoorState::Closed || state.openness(thing) == Some(DoorState::Open) {
                        state.set_openness(thing, *to);
                    }
                }
            }
            Effect::Unlock(things) => {
                for &thing in things.iter() {
                    if state.openness(thing) == Some(DoorState::Locked) {
                        state.set_openness(thing, DoorState::Closed);
                    }
                }
            }
            Effect::Light(items, is_lit) => items.iter().for_each(|&item| state.set_lit(item, *is_lit)),
            Effect::MoveItems(items, to) => items.iter().for_each(|&item| self.move_item(item, to)),
            Effect::MoveCharacter(who, to) => {
                let character = &mut state.characters[who.index()];
                character.room = match to {
                    Whereabouts::Rooms(rooms) => Some(rooms[0]),
                    Whereabouts::Here => Some(state.room),
                    _ => None,
                }
                .filter(|_| character.health.is_positive());
            }
            Effect::MovePlayer(room) => {
                state.room = *room;
                self.events.push(Event::Transported(*room));
            }
            Effect::Hide(things, true) => {
                for &thing in things.iter() {
                    if let Hideable::Item(item) = thing
                        && state.carries(item)
                    {
                        state.put(world, item, ItemLocation::Room(state.room));
                    }
                    state.hidden.insert(thing);
                }
            }
            Effect::Hide(things, false) => {
                for &thing in things.iter() {
                    if state.hidden.remove(&thing)
                        && let Hideable::Item(item) = thing
                        && state.is_in_reach(world, item)
                    {
                        self.events.push(Event::Appeared(item));
                    }
                }
            }
        }
    }

    /// An item that the player cannot carry lands in the room.
    fn move_item(&mut self, item: ItemId, to: &Whereabouts) {
        let (world, state) = (self.world, &mut *self.state);
        let is_hidden = state.is_hidden(Hideable::Item(item));
        let location = match to {
            Whereabouts::Player if state.carries(item) => return,
            Whereabouts::Player if world.is_portable(item) && !is_hidden && state.has_room_for(world, item) => {
                ItemLocation::Carried
            }
            Whereabouts::Player | Whereabouts::Here => ItemLocation::Room(state.room),
            Whereabouts::Nowhere => ItemLocation::Gone,
            Whereabouts::Rooms(rooms) => ItemLocation::Room(rooms[0]),
            Whereabouts::Containers(containers) if state.encloses(item, containers[0]) => return,
            Whereabouts::Containers(containers) => ItemLocation::Inside(containers[0]),
            Whereabouts::Character(who) => ItemLocation::Given(*who),
        };
        let was_in_reach = state.is_in_reach(world, item);
        state.put(world, item, location);
        if location == ItemLocation::Carried {
            self.events.push(Event::Received(item));
        } else if !was_in_reach && state.is_in_reach(world, item) {
            self.events.push(Event::Appeared(item));
        }
    }
}
