//! Which trigger an action fires, and what the trigger does.

use super::{ActionResult, Event, Executor, ItemLocation, Refusal, State, UseTarget, require};
use crate::model::{CharacterId, DoorState, ItemId, TriggerCause, TriggerId, World};

impl State {
    /// Whether a trigger's `needs` and `after` are met.
    pub(crate) fn is_ready_for(&self, world: &World, trigger: TriggerId) -> bool {
        let is_carried = |name: &String| world.items_named(name).iter().any(|&item| self.carries(item));
        world[trigger].needs.iter().all(is_carried) && world[trigger].after.iter().all(|flag| self.flags.contains(flag))
    }
}

impl Executor<'_> {
    pub(super) fn use_item(&mut self, item: ItemId, target: Option<UseTarget>) -> ActionResult {
        let world = self.world;
        let mut involved = vec![item];
        match target {
            Some(UseTarget::Item(other)) => {
                require(other != item && self.state.is_in_reach(world, other), Refusal::OutOfReach)?;
                involved.push(other);
            }
            Some(UseTarget::Door(door)) => self.reach(door)?,
            _ => {}
        }
        let cause = TriggerCause::Use {
            item: world[item].label.name.clone(),
            on: target.map(|target| target.name(world).into()),
        };
        require(world.triggers_on(&cause).next().is_some(), Refusal::NothingHappens)?;
        if world[item].fixed {
            require(self.state.is_in_reach(world, item), Refusal::OutOfReach)?;
        } else {
            self.hold(item)?;
        }
        self.trigger(&cause, &involved)
    }

    pub(super) fn talk(&mut self, to: CharacterId, topic: Option<TriggerId>) -> ActionResult {
        let about = match topic.map(|topic| &self.world[topic].cause) {
            Some(TriggerCause::Talk { about, .. }) => about.clone(),
            _ => None,
        };
        let result = self.trigger(&TriggerCause::Talk { to, about }, &[]);
        result.map_err(|refusal| if refusal == Refusal::NothingHappens { Refusal::Silent(to) } else { refusal })
    }

    /// Fires the first ready trigger that has effects, or else the last ready one that has only text.
    pub(super) fn trigger(&mut self, cause: &TriggerCause, involved: &[ItemId]) -> ActionResult {
        let (world, state) = (self.world, &*self.state);
        let pending = world.triggers_on(cause).filter(|trigger| !state.fired.contains(trigger));
        let is_ready = |&trigger: &TriggerId| {
            world[trigger].room.is_none_or(|room| room == state.room) && state.is_ready_for(world, trigger)
        };
        let ready = pending.clone().filter(is_ready);
        let chosen = ready.clone().find(|&trigger| world[trigger].has_effects()).or_else(|| ready.last());
        let excuse = || pending.clone().find(|&trigger| world[trigger].otherwise.is_some()).map(Refusal::NotYet);
        let chosen = chosen.ok_or_else(|| excuse().unwrap_or(Refusal::NothingHappens))?;
        self.fire(chosen, involved);
        Ok(())
    }

    pub(super) fn fire(&mut self, id: TriggerId, involved: &[ItemId]) {
        let (world, state) = (self.world, &mut *self.state);
        let trigger = &world[id];
        self.events.push(Event::Fired(id));
        if trigger.has_effects() {
            state.fired.insert(id);
        }
        for name in &trigger.consumes {
            let is_meant = |&item: &ItemId| world[item].label.name == *name && state.is_in_reach(world, item);
            let used = involved.iter().copied().chain(state.carried()).find(is_meant);
            used.into_iter().for_each(|item| state.put(world, item, ItemLocation::Gone));
        }
        for item in trigger.rewards() {
            if !matches!(state.location(world, item), ItemLocation::Unrevealed | ItemLocation::Inventory(_)) {
                continue;
            }
            if trigger.gives.contains(&item) && world.is_portable(item) && state.has_room_for(world, item) {
                state.put(world, item, ItemLocation::Carried);
                self.events.push(Event::Received(item));
            } else {
                state.put(world, item, ItemLocation::Room(state.room));
                self.events.push(Event::Appeared(item));
            }
        }
        for &door in trigger.opens.iter().flat_map(|code| world.doors_with(code)) {
            state.doors[door.index()] = DoorState::Open;
        }
        state.flags.extend(&trigger.sets);
        state.meters = state.meters.changed_by(trigger.meters);
    }
}
