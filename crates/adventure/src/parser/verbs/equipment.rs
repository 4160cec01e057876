//! Verbs for containers, clothes and lights.

use super::{act, attempts::reply};
use crate::{
    model::{ItemId, vocabulary::Verb},
    parser::{
        Command, Parsed, Parser, View, Words,
        nouns::{ARTICLES, Fit},
        referent::{Referent, the},
        say,
        tokens::joined,
    },
    rules::Action,
};

impl Parser<'_> {
    fn is_container(&self, thing: Referent) -> bool {
        thing.item().is_some_and(|item| self.world[item].container.is_some())
    }

    /// `drop X`, and `drop` or `put` X in or on Y.
    pub(super) fn put(&mut self, verb: Verb, words: Words) -> Parsed<Command> {
        let (world, state) = (self.world, self.state);
        let [what, place] = self.two_nouns(words);
        let phrase = joined(self.tokens[place.clone()].iter().filter(|token| !token.is(ARTICLES)));
        let is_container = |thing| Fit::when(self.is_container(thing), true);
        let target = (!place.is_empty()).then(|| self.thing_in(self.scope(), place.clone(), &is_container));
        let is_floor =
            ["floor", "ground", "here"].contains(&&*phrase) && !matches!(target, Some(Ok(Referent::Item(_))));
        if is_floor || (place.is_empty() && verb == Verb::Drop) {
            return self.each(
                what,
                "drop",
                |item| Fit::when(state.carries(item), state.has(world, item)),
                Action::Drop,
            );
        }
        let Some(target) = target.transpose()? else {
            let thing = self.handy(what)?;
            let used = thing.item().filter(|&item| self.has_use(item, None));
            return used.map_or_else(|| self.ask("where", "in"), |item| act(Action::Use(item, None)));
        };
        let Some(container) = target.item().filter(|_| self.is_container(target)) else {
            let thing = self.handy(what)?;
            let refusal = || say(format!("You can't put anything in or on {}.", the(world, target)));
            return self.use_together(thing, target).map_or_else(refusal, act);
        };
        let suits = |item| Fit::when(state.carries(item) && !state.wears(item), item != container);
        self.each(what, "put away", suits, |item| Action::Put(item, container))
    }

    pub(super) fn search(&mut self, words: Words) -> Parsed<Command> {
        if words.is_empty() {
            return reply("You find nothing more than you can see. Try examining things.");
        }
        let containers: Vec<Referent> = self.scope().all().filter(|&thing| self.is_container(thing)).collect();
        let thing =
            self.thing(self.two_nouns(words)[0].clone(), &|thing| Fit::when(containers.contains(&thing), true))?;
        Ok(Command::Show(View::Thing(thing)))
    }

    pub(super) fn wear(&mut self, words: Words) -> Parsed<Command> {
        let (world, state) = (self.world, self.state);
        // A game may have `use` for its clothes, but scenery is never worn.
        let is_used = |&item: &ItemId| !world[item].is_wearable && !world[item].fixed && self.has_use(item, None);
        let used: Vec<ItemId> = self.scope().all().filter_map(Referent::item).filter(is_used).collect();
        let suits = |item: ItemId| Fit::when(!state.wears(item), world[item].is_wearable);
        let action = |item| if used.contains(&item) { Action::Use(item, None) } else { Action::Wear(item) };
        self.each(words, "wear", suits, action)
    }

    pub(super) fn remove(&mut self, words: Words) -> Parsed<Command> {
        let state = self.state;
        let is_worn = |thing: Referent| thing.item().is_some_and(|item| state.wears(item));
        let is_clothing = |thing: Referent| thing.item().is_some_and(|item| state.carries(item));
        let named = self.thing_in(self.scope(), words.clone(), &|thing| Fit::when(true, is_worn(thing)));
        let has_source = !self.two_nouns(words.clone())[1].is_empty();
        if has_source || (self.tokens[0].is(&["remove"]) && named.is_ok_and(|thing| !is_clothing(thing))) {
            return self.take(words);
        }
        self.each(words, "take off", |item| Fit::when(true, state.wears(item)), Action::Remove)
    }

    pub(super) fn switch(&mut self, is_on: bool, words: Words) -> Parsed<Command> {
        let (world, state) = (self.world, self.state);
        let [what, with] = self.two_nouns(words);
        let is_switched = |thing: Referent| thing.item().filter(|&item| world[item].is_switched());
        let is_due = |thing| is_switched(thing).is_some_and(|item| state.is_lit(item) != is_on);
        let thing = self.thing(what, &|thing| Fit::when(is_due(thing), thing.item().is_some()))?;
        let tool = (!with.is_empty()).then(|| self.handy(with)).transpose()?;
        let paired = tool.and_then(|tool| self.trigger_for_pair(thing, tool));
        let used = thing.item().filter(|&item| is_on && tool.is_none() && self.has_use(item, None));
        let switched = is_switched(thing).map(|item| Action::Switch(item, is_on));
        match paired.or(switched).or(used.map(|item| Action::Use(item, None))) {
            Some(action) => act(action),
            None if is_on && tool.is_none() && self.is_half_of_pair(thing) => self.ask("with what", "with"),
            None => say(format!("You can't turn {} {}.", the(world, thing), if is_on { "on" } else { "off" })),
        }
    }
}
