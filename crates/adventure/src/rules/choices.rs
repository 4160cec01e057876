//! Every action that a single command can mean in a state.

use super::{Action, State, rooms_in_call_range};
use crate::model::{
    CharacterId, DoorState, ItemId, ItemKind, TriggerCause, TriggerId, UseTarget, World, vocabulary::Verb,
};

impl State {
    /// The items, characters and doors that a command can be about.
    pub(crate) fn things_in_reach(&self, world: &World) -> Vec<UseTarget> {
        let items = self.items_in_reach(world).into_iter().map(UseTarget::Item);
        let doors = self.doors_in_reach(world).map(UseTarget::Door);
        items.chain(self.characters_here(world).map(UseTarget::Character)).chain(doors).collect()
    }

    /// The actions that may change something, on the items that `is_wanted` accepts. The rules may still refuse some.
    ///
    /// Of the commands that only fire triggers, those for `triggers` are listed.
    pub(crate) fn choices(
        &self,
        world: &World,
        triggers: &[TriggerId],
        is_wanted: impl Fn(ItemId) -> bool,
    ) -> Vec<Action> {
        let mut things = self.things_in_reach(world);
        let people: Vec<_> = self.characters_here(world).collect();
        let mut actions: Vec<Action> = self.exits(world).map(Action::Go).collect();
        let is_near = |&who: &CharacterId| {
            world[who].range.is_some() && rooms_in_call_range(world, self, who).contains(&self.room)
        };
        actions.extend(world.character_ids().filter(is_near).map(Action::Call));
        triggers.iter().for_each(|&id| self.add_commands(world, id, &things, &mut actions));
        things.retain(|thing| thing.item().is_none_or(&is_wanted));
        // An action that is not due, such as opening what is open, may still fire a trigger that refuses it.
        let add_both = |actions: &mut Vec<Action>, [due, undue]: [Action; 2]| {
            actions.push(due);
            actions.extend((!world.verb_triggers(undue).is_empty()).then_some(undue));
        };
        let either = |is_first: bool, [one, other]: [Action; 2]| if is_first { [one, other] } else { [other, one] };
        let items = || things.iter().filter_map(|thing| thing.item());
        let containers: Vec<ItemId> = items().filter(|&item| world[item].container.is_some()).collect();
        for &who in &people {
            actions.push(Action::Talk(who, None));
            actions.extend(self.items_with(world, who).into_iter().filter(|&item| is_wanted(item)).map(Action::Take));
            let weapons = items().filter(|&item| matches!(world[item].kind, ItemKind::Weapon(_)));
            actions.extend(weapons.map(|item| Action::Hit(who, item)));
        }
        for item in items() {
            if world[item].is_switched() {
                add_both(
                    &mut actions,
                    either(self.is_lit(item), [false, true].map(|is_on| Action::Switch(item, is_on))),
                );
            }
            if world[item].is_wearable {
                add_both(&mut actions, either(self.wears(item), [Action::Remove(item), Action::Wear(item)]));
            }
            if !world[item].fixed {
                actions.extend((!self.carries(item)).then_some(Action::Take(item)));
                actions.extend(self.has(world, item).then_some(Action::Drop(item)));
                actions.push(Action::Destroy(item));
                actions.extend(world[item].meter_gains().map(|_| Action::Consume(item)));
                actions.extend(people.iter().map(|&who| Action::Give(item, who)));
                actions.extend(containers.iter().map(|&container| Action::Put(item, container)));
            }
        }
        for &thing in &things {
            let Some(now) = self.openness(thing) else { continue };
            add_both(&mut actions, either(now == DoorState::Open, [Action::closing(thing), Action::opening(thing)]));
            for key in items().filter(|&key| world.fits(key, thing)) {
                let turns = [Action::unlocking(thing, key), Action::locking(thing, key)];
                add_both(&mut actions, either(now == DoorState::Locked, turns));
            }
        }
        actions.extend([Action::Wait, Action::Fall]);
        actions.extend((!world.verb_triggers(Action::Die).is_empty()).then_some(Action::Die));
        actions
    }

    /// The actions that would fire some triggers here, apart from the built-in actions that only set them off.
    pub(crate) fn commands_for(&self, world: &World, triggers: &[TriggerId]) -> Vec<Action> {
        let (things, mut actions) = (self.things_in_reach(world), Vec::new());
        for &id in triggers.iter().filter(|&&id| !self.is_spent(world, id)) {
            self.add_commands(world, id, &things, &mut actions);
            match &world[id].cause {
                cause if cause.character().is_none_or(|who| !things.contains(&UseTarget::Character(who))) => {}
                _ if !self.is_ready(world, id, self.room) => {}
                TriggerCause::Talk { to, about: None } => actions.push(Action::Talk(*to, None)),
                TriggerCause::Give { item, to } => {
                    let copies =
                        world.items_named(item).iter().filter(|&&item| things.contains(&UseTarget::Item(item)));
                    actions.extend(copies.map(|&item| Action::Give(item, *to)));
                }
                _ => {}
            }
        }
        actions
    }

    /// Adds the actions that fire a trigger here, and that have no use without a trigger.
    fn add_commands(&self, world: &World, id: TriggerId, things: &[UseTarget], actions: &mut Vec<Action>) {
        let is_ready = || self.is_ready(world, id, self.room);
        let named = |name: Option<&String>| -> Vec<Option<UseTarget>> {
            let things = |name| things.iter().filter(move |thing| thing.name(world) == name).copied().map(Some);
            name.map_or_else(|| vec![None], |name| things(name).collect())
        };
        match &world[id].cause {
            // The item is taken first, which may be what makes the trigger ready.
            TriggerCause::Use { item, on } if !self.is_spent(world, id) => {
                for &item in world.items_named(item).iter().filter(|&&item| things.contains(&UseTarget::Item(item))) {
                    actions.extend(named(on.as_ref()).into_iter().map(|target| Action::Use(item, target)));
                }
            }
            TriggerCause::Talk { to, about: Some(_) } if things.contains(&UseTarget::Character(*to)) && is_ready() => {
                actions.push(Action::Talk(*to, Some(id)));
            }
            TriggerCause::Say(_) if is_ready() => actions.push(Action::Say(id)),
            TriggerCause::Verbs { verbs, noun, second } if is_ready() => {
                // With `any`, another trigger may add its verb to the same command.
                let is_general = world.is_for_any_verb(id);
                let verbs = verbs.iter().copied().chain(world.verb_ids().filter(|_| is_general));
                let (mut nouns, seconds) = (named(noun.as_ref()), named(second.as_ref()));
                // Using an item on something does not pick it up, unless another trigger is about that.
                let others = things.iter().copied().map(Some).filter(|_| second.is_none());
                nouns.extend(things.iter().filter(|_| noun.is_none()).copied().map(Some));
                for (verb, &noun) in verbs.flat_map(|verb| nouns.iter().map(move |noun| (verb, noun))) {
                    let is_use = world[verb].meaning == Verb::Use && noun.is_some_and(|it| it.item().is_some());
                    for second in seconds.iter().copied().chain(others.clone().filter(|_| is_use)) {
                        let action = match (world[verb].meaning, noun) {
                            (Verb::Move(_) | Verb::Say, Some(_)) => continue,
                            (Verb::Use, Some(UseTarget::Item(item))) => Action::Use(item, second),
                            _ => Action::Do(verb, noun, second),
                        };
                        actions.extend(self.concerned(world, action).contains(&id).then_some(action));
                    }
                }
            }
            _ => {}
        }
    }
}
