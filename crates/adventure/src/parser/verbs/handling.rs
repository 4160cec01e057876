//! Verbs that take, use and use up items.

use super::{WITH, act};
use crate::{
    model::{UseTarget, DoorState, ItemId, TriggerCause, vocabulary::Verb},
    parser::{
        Command, PREPOSITIONS, ParseError, Parsed, Parser, Words,
        nouns::Fit,
        referent::{Referent, capitalised, the},
        say,
    },
    rules::{Action, },
};

impl Parser<'_> {
    /// One action for each item of a list.
    pub(super) fn each(
        &mut self,
        words: Words,
        verb: &str,
        suits: impl Fn(ItemId) -> Fit,
        action: impl Fn(ItemId) -> Action,
    ) -> Parsed<Command> {
        let things = self.things(words, &|thing| thing.item().map_or(Fit::Bad, &suits))?;
        match things.iter().find(|thing| thing.item().is_none()) {
            Some(&other) => say(format!("You can't {verb} {}.", the(self.world, other))),
            None if things.is_empty() => say(format!("There is nothing to {verb}.")),
            None => Ok(Command::Act(things.into_iter().filter_map(Referent::item).map(action).collect())),
        }
    }

    pub(super) fn take(&mut self, words: Words) -> Parsed<Command> {
        let (world, state) = (self.world, self.state);
        let (what, from) = self.split(words, &["from"]);
        let is_character = |thing| Fit::when(true, matches!(thing, Referent::Character(_)));
        // "From the desk" is ignored, because only characters hold items.
        let holder = match (!from.is_empty()).then(|| self.thing_in(self.scope(), from, &is_character)) {
            Some(Ok(Referent::Character(who))) => Some(who),
            Some(Err(problem @ ParseError::Which(..))) => return Err(problem),
            _ => None,
        };
        let held = holder.map(|who| state.items_with(world, who));
        let steals = self.tokens[0].is(&["steal"]);
        let suits = |item| match &held {
            Some(held) => Fit::when(true, held.contains(&item)),
            None => {
                Fit::when(state.lies_in(world, item, state.room) != steals && !world[item].fixed, !state.carries(item))
            }
        };
        let command = self.each(what, "take", suits, Action::Take)?;
        let stray = self.named.iter().find(|thing| thing.item().is_some_and(|item| suits(item) == Fit::Bad));
        match holder.zip(stray) {
            Some((who, &thing)) => say(capitalised(&format!(
                "{} doesn't have {}.",
                the(world, Referent::Character(who)),
                the(world, thing)
            ))),
            None => Ok(command),
        }
    }

    pub(super) fn destroy(&mut self, words: Words) -> Parsed<Command> {
        let (world, state) = (self.world, self.state);
        if !self.split(words.clone(), WITH).1.is_empty() {
            return self.use_thing(words);
        }
        self.each(
            words,
            "destroy",
            |item| Fit::when(state.carries(item), state.is_in_reach(world, item)),
            Action::Destroy,
        )
    }

    pub(super) fn consume(&mut self, verb: Verb, words: Words) -> Parsed<Command> {
        let (world, state) = (self.world, self.state);
        let (name, meter) = match verb {
            Verb::Heal => ("heal with", 0),
            Verb::Eat => ("eat", 1),
            _ => ("drink", 2),
        };
        let serves = |item: ItemId| world[item].meter_gains().is_some_and(|gain| gain.named()[meter].1.is_positive());
        let words = self.skip(words, &["me", "myself", "with", "using", "from"]);
        if words.is_empty()
            && let [only] = state.carried().filter(|&item| serves(item)).collect::<Vec<_>>()[..]
        {
            return act(Action::Consume(only));
        }
        let is_edible = |item: ItemId| world[item].meter_gains().is_some() && state.is_in_reach(world, item);
        // Drinking from a fountain fires its trigger.
        let uses: Vec<ItemId> = self
            .scope()
            .things
            .iter()
            .filter_map(|(thing, _)| thing.item())
            .filter(|&item| world[item].fixed && self.has_use(item, None))
            .collect();
        let action = |item| if uses.contains(&item) { Action::Use(item, None) } else { Action::Consume(item) };
        self.each(words, name, |item| Fit::when(state.carries(item), is_edible(item)), action)
    }

    pub(super) fn use_thing(&mut self, words: Words) -> Parsed<Command> {
        let (world, state) = (self.world, self.state);
        let (first, second) = self.split(self.skip(words, &["on"]), PREPOSITIONS);
        let is_handy = |thing: Referent| match thing {
            Referent::Item(item) => Fit::when(state.carries(item), state.is_in_reach(world, item)),
            _ => Fit::when(false, thing.target().is_some()),
        };
        let subject = self.thing(first, &is_handy)?;
        if second.is_empty() {
            return self.use_alone(subject);
        }
        let object = self.thing(second, &|thing| if thing == subject { Fit::Bad } else { is_handy(thing) })?;
        // "Use oil on gate" and "oil the gate with oil" name the same two things, in either order.
        let pairs = [(subject, object), (object, subject)]
            .into_iter()
            .filter_map(|(tool, other)| Some((tool.item()?, other.target()?)));
        if let Some((item, target)) = pairs.clone().find(|&(item, target)| self.has_use(item, Some(target))) {
            return act(Action::Use(item, Some(target)));
        }
        match pairs.clone().next() {
            Some((key, UseTarget::Door(door))) if world[key].code().is_some() => act(Action::Unlock(door, key)),
            Some((item, UseTarget::Character(who))) => {
                let gift = TriggerCause::Give { item: world[item].label.name.clone(), to: who };
                match world.triggers_on(&gift).next() {
                    Some(_) => act(Action::Give(item, who)),
                    None if world[item].damage().is_some() => act(Action::Hit(who, item)),
                    None => say("Nothing happens."),
                }
            }
            _ => say("Nothing happens."),
        }
    }

    fn use_alone(&self, thing: Referent) -> Parsed<Command> {
        let world = self.world;
        match thing {
            Referent::Item(item) if self.has_use(item, None) => act(Action::Use(item, None)),
            Referent::Item(item) if world[item].meter_gains().is_some() => act(Action::Consume(item)),
            Referent::Item(item) => {
                let mut doors = world.sides_of(self.state.room).into_iter().filter_map(|side| side.door);
                match doors.find(|&door| world.fits(item, door) && self.state.door(door) == DoorState::Locked) {
                    Some(door) => act(Action::Unlock(door, item)),
                    None if !self.tokens[0].is(&["use", "put", "pour", "throw"]) => self.ask("with what", "with"),
                    None => self.ask("on what", "on"),
                }
            }
            Referent::Side(side) if side.exit.is_some() => self.pass(side),
            _ => say("Nothing happens."),
        }
    }
}
