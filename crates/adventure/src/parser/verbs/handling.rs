//! Verbs that take, use and use up items.

use super::{WITH, act};
use crate::{
    model::{DoorState, ItemId, TriggerCause, UseTarget, vocabulary::Verb},
    parser::{
        Command, ParseError, Parsed, Parser, Words,
        nouns::Fit,
        referent::{Referent, capitalised, the, the_is},
        say,
    },
    rules::{Action, Response},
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
        let (what, from) = self.split(words, &["from", "off", "out", "in", "on", "inside"]);
        let from = self.skip(from, &["of", "from"]);
        let contents = |thing| match thing {
            Referent::Character(who) => Some(state.items_with(world, who)),
            Referent::Item(item) => world[item].container.as_ref().map(|_| state.contents(world, item)),
            _ => None,
        };
        let can_hold = |thing| Fit::when(true, contents(thing).is_some());
        // "From the desk" is ignored if the desk is only scenery.
        let source = match (!from.is_empty()).then(|| self.thing_in(self.scope(), from, &can_hold)) {
            Some(Ok(source)) => contents(source).map(|held| (source, held)),
            Some(Err(problem @ ParseError::Which(..))) => return Err(problem),
            _ => None,
        };
        if let Some((closed @ Referent::Item(container), _)) = source
            && !state.is_open(container)
        {
            return say(capitalised(&format!("{} closed.", the_is(world, closed))));
        }
        let steals = self.tokens[0].is(&["steal"]);
        let suits = |item| match &source {
            Some((_, held)) => Fit::when(true, held.contains(&item)),
            None => {
                Fit::when(state.lies_in(world, item, state.room) != steals && !world[item].fixed, !state.carries(item))
            }
        };
        let command = self.each(what, "take", suits, Action::Take)?;
        let stray = self.named.iter().find(|thing| thing.item().is_some_and(|item| suits(item) == Fit::Bad));
        match source.as_ref().map(|(source, _)| *source).zip(stray) {
            Some((who @ Referent::Character(_), &thing)) => {
                say(capitalised(&format!("{} doesn't have {}.", the(world, who), the(world, thing))))
            }
            Some((_, &thing)) => say(capitalised(&format!("{} not there.", the_is(world, thing)))),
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

    fn handiness(&self, thing: Referent) -> Fit {
        match thing {
            Referent::Item(item) => Fit::when(self.state.carries(item), self.state.is_in_reach(self.world, item)),
            _ => Fit::when(false, thing.target().is_some()),
        }
    }

    /// The thing that some words mean, where a carried item is the likeliest.
    pub(super) fn handy(&mut self, words: Words) -> Parsed<Referent> {
        let thing = self.thing_in(self.scope(), words, &|thing| self.handiness(thing))?;
        self.named.push(thing);
        Ok(thing)
    }

    pub(super) fn use_thing(&mut self, words: Words) -> Parsed<Command> {
        let [first, second] = self.two_nouns(words);
        let subject = self.handy(first)?;
        if second.is_empty() {
            return self.use_alone(subject);
        }
        let suits = |thing| if thing == subject { Fit::Bad } else { self.handiness(thing) };
        let object = self.thing_in(self.scope(), second, &suits)?;
        self.named.push(object);
        let hooked = subject.item().zip(object.target()).and_then(|(item, on)| self.hooked_use(item, Some(on)));
        hooked.or_else(|| self.use_together(subject, object)).map_or_else(|| say("Nothing happens."), act)
    }

    /// The action of `use`, if a trigger has that among its `verbs` and would answer.
    fn hooked_use(&self, item: ItemId, target: Option<UseTarget>) -> Option<Action> {
        let action = Action::Use(item, target);
        let is_answered = matches!(self.state.response_to(self.world, action), Response::Specific { .. });
        (is_answered && self.tokens[0].is(&["use"])).then_some(action)
    }

    /// "Use oil on gate" and "oil the gate with oil" name the same two things, in either order.
    fn pairs(one: Referent, other: Referent) -> impl Iterator<Item = (ItemId, UseTarget)> {
        [(one, other), (other, one)].into_iter().filter_map(|(tool, other)| Some((tool.item()?, other.target()?)))
    }

    /// The action of a trigger with `use` and `on` for two things.
    pub(super) fn trigger_for_pair(&self, one: Referent, other: Referent) -> Option<Action> {
        let (item, target) = Self::pairs(one, other).find(|&(item, target)| self.has_use(item, Some(target)))?;
        Some(Action::Use(item, Some(target)))
    }

    /// Whether a trigger with `use` and `on` names a thing.
    pub(super) fn is_half_of_pair(&self, thing: Referent) -> bool {
        let name = &thing.label(self.world).name;
        let mut causes = self.world.triggers.iter().map(|trigger| &trigger.cause);
        causes.any(|cause| matches!(cause, TriggerCause::Use { item, on: Some(on) } if item == name || on == name))
    }

    /// What using one thing on another does, if anything.
    pub(super) fn use_together(&self, one: Referent, other: Referent) -> Option<Action> {
        let world = self.world;
        self.trigger_for_pair(one, other).or_else(|| match Self::pairs(one, other).next()? {
            (key, lock) if world[key].code().is_some() && self.state.openness(lock).is_some() => {
                Some(Action::unlocking(lock, key))
            }
            (item, UseTarget::Character(who)) => {
                let gift = TriggerCause::Give { item: world[item].label.name.clone(), to: who };
                let given = world.triggers_on(&gift).next().map(|_| Action::Give(item, who));
                given.or(world[item].damage().map(|_| Action::Hit(who, item)))
            }
            _ => None,
        })
    }

    fn use_alone(&self, thing: Referent) -> Parsed<Command> {
        let (world, state) = (self.world, self.state);
        let item = match thing {
            Referent::Item(item) => item,
            Referent::Side(side) if side.exit.is_some() => return self.pass(side),
            _ => return say("Nothing happens."),
        };
        let is_unlocked = |&lock: &UseTarget| world.fits(item, lock) && state.openness(lock) == Some(DoorState::Locked);
        let action = (self.hooked_use(item, None))
            .or(self.has_use(item, None).then_some(Action::Use(item, None)))
            .or(world[item].meter_gains().map(|_| Action::Consume(item)))
            .or(world[item].is_switched().then_some(Action::Switch(item, !state.is_lit(item))))
            .or(world[item].is_wearable.then_some(Action::Wear(item)))
            .or_else(|| Some(Action::unlocking(state.things_in_reach(world).into_iter().find(is_unlocked)?, item)));
        action.map_or_else(|| self.ask("on what", "on"), act)
    }
}
