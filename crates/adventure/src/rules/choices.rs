//! Every action that a single command can mean in a state.

use super::{Action, Response, State, rooms_in_call_range};
use crate::model::{DoorState, ItemId, TriggerCause, TriggerId, UseTarget, World, vocabulary::Verb};

impl State {
    /// The items, characters and doors that a command can be about.
    pub(crate) fn things_in_reach(&self, world: &World) -> Vec<UseTarget> {
        let items = self.items_in_reach(world).into_iter().map(UseTarget::Item);
        let doors = self.sides(world).into_iter().filter_map(|side| side.door).map(UseTarget::Door);
        items.chain(self.characters_here(world).map(UseTarget::Character)).chain(doors).collect()
    }

    /// The actions that may change something, on the items that `is_wanted` accepts. The rules may still refuse some.
    ///
    /// `die` is left out. Of the commands that only fire triggers, those for `triggers` are listed.
    pub(crate) fn choices(&self, world: &World, triggers: &[TriggerId], is_wanted: impl Fn(ItemId) -> bool) -> Vec<Action> {
        let mut things = self.things_in_reach(world);
        let people: Vec<_> = self.characters_here(world).collect();
        let mut actions: Vec<Action> = self.exits(world).map(Action::Go).chain([Action::Wait, Action::Fall]).collect();
        let is_near = |&who: &_| world[who].range.is_some() && rooms_in_call_range(world, self, who).contains(&self.room);
        actions.extend(world.character_ids().filter(is_near).map(Action::Call));
        triggers.iter().for_each(|&id| self.add_commands_for(world, id, &things, &mut actions));
        things.retain(|thing| thing.item().is_none_or(&is_wanted));
        let items = || things.iter().filter_map(|thing| thing.item());
        let containers: Vec<ItemId> = items().filter(|&item| world[item].container.is_some()).collect();
        for &who in &people {
            actions.push(Action::Talk(who, None));
            actions.extend(self.items_with(world, who).into_iter().filter(|&item| is_wanted(item)).map(Action::Take));
            actions.extend(items().filter(|&item| world[item].damage().is_some()).map(|item| Action::Hit(who, item)));
        }
        for item in items() {
            actions.extend(world[item].is_switched().then_some(Action::Switch(item, !self.is_lit(item))));
            if !world[item].fixed {
                actions.extend([if self.carries(item) { Action::Drop(item) } else { Action::Take(item) }, Action::Destroy(item)]);
                actions.extend(world[item].meter_gains().map(|_| Action::Consume(item)));
                let clothing = if self.wears(item) { Action::Remove(item) } else { Action::Wear(item) };
                actions.extend(world[item].is_wearable.then_some(clothing));
                actions.extend(people.iter().map(|&who| Action::Give(item, who)));
                actions.extend(containers.iter().map(|&container| Action::Put(item, container)));
            }
        }
        for &thing in &things {
            let Some(now) = self.openness(thing) else { continue };
            actions.push(if now == DoorState::Open { Action::closing(thing) } else { Action::opening(thing) });
            let turning = if now == DoorState::Locked { Action::unlocking } else { Action::locking };
            actions.extend(items().filter(|&key| world.fits(key, thing)).map(|key| turning(thing, key)));
        }
        actions
    }

    /// Adds the actions that fire a trigger here, unless they are built-in ones.
    fn add_commands_for(&self, world: &World, id: TriggerId, things: &[UseTarget], actions: &mut Vec<Action>) {
        if !self.is_ready(world, id, self.room) {
            return;
        }
        let named = |name: &str| things.iter().filter(|thing| thing.name(world) == name).map(|&thing| Some(thing)).collect();
        let named_or_none = |name: &Option<String>| -> Vec<Option<UseTarget>> { name.as_deref().map_or(vec![None], named) };
        match &world[id].cause {
            TriggerCause::Use { item, on } => {
                for item in named(item).into_iter().flatten().filter_map(UseTarget::item) {
                    actions.extend(named_or_none(on).into_iter().map(|target| Action::Use(item, target)));
                }
            }
            TriggerCause::Talk { to, about: Some(_) } if things.contains(&UseTarget::Character(*to)) => {
                actions.push(Action::Talk(*to, Some(id)));
            }
            TriggerCause::Say(_) => actions.push(Action::Say(id)),
            TriggerCause::Verbs { verbs, noun, second } => {
                for &verb in verbs {
                    let nouns = match noun {
                        None if world[verb].meaning.needs_noun() || second.is_some() => things.iter().copied().map(Some).collect(),
                        noun => named_or_none(noun),
                    };
                    for (noun, second) in nouns.iter().flat_map(|&noun| named_or_none(second).into_iter().map(move |second| (noun, second))) {
                        let action = Action::Do(verb, noun, second);
                        let response = self.response_to(world, action);
                        let is_typable = matches!(response, Response::Specific { .. }) || world[verb].meaning == Verb::Any;
                        actions.extend((is_typable && (noun.is_none() || noun != second)).then_some(action));
                    }
                }
            }
            _ => {}
        }
    }
}
