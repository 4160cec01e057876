//! Verbs that deal with characters.

use super::{WITH, act, anything};
use crate::{
    model::{Amount, CharacterId, ItemId, ItemKind, TriggerCause, UseTarget},
    parser::{
        Command, ParseError, Parsed, Parser, Words,
        nouns::{Fit, Scope},
        referent::{Referent, capitalised, the},
        say,
    },
    rules::Action,
};

impl Parser<'_> {
    /// The character that some words name, or without words the only one here.
    pub(super) fn character(&mut self, words: Words, joiner: &'static str) -> Parsed<CharacterId> {
        if words.is_empty() {
            return match self.state.characters_here(self.world).collect::<Vec<_>>()[..] {
                [] => say("There is nobody here."),
                [only] => Ok(only),
                _ => self.ask(format!("{joiner} whom").trim(), joiner),
            };
        }
        match self.thing(words, &|thing| Fit::when(true, matches!(thing, Referent::Character(_))))? {
            Referent::Character(who) => Ok(who),
            other => say(capitalised(&format!("{} takes no notice.", the(self.world, other)))),
        }
    }

    pub(super) fn give(&mut self, words: Words) -> Parsed<Command> {
        let (world, state) = (self.world, self.state);
        let (mut what, mut whom) = self.split(words.clone(), &["to"]);
        // "Give Ann the coin"
        let is_character = |end: &usize| match &self.tokens[words.start..*end] {
            [pronoun] if pronoun.is(&["him", "her"]) => true,
            name => matches!(self.scope().meanings(name, &anything)[..], [Referent::Character(_)]),
        };
        if let Some(end) = (words.start + 1..words.end).rev().filter(|_| whom.is_empty()).find(is_character) {
            (what, whom) = (end..words.end, words.start..end);
        }
        if what.is_empty() {
            return self.ask("what", "");
        }
        let who = self.character(whom, "to")?;
        let is_gift = |item: ItemId| {
            world.triggers_on(&TriggerCause::Give { item: world[item].label.name.clone(), to: who }).next().is_some()
        };
        let uses: Vec<ItemId> = state
            .carried()
            .filter(|&item| !is_gift(item) && self.has_use(item, Some(UseTarget::Character(who))))
            .collect();
        let action = |item| {
            if uses.contains(&item) {
                Action::Use(item, Some(UseTarget::Character(who)))
            } else {
                Action::Give(item, who)
            }
        };
        self.each(what, "give", |item| Fit::when(state.carries(item), state.is_in_reach(world, item)), action)
    }

    pub(super) fn hit(&mut self, words: Words) -> Parsed<Command> {
        let world = self.world;
        let (whom, with) = self.split(words.clone(), WITH);
        let is_character = |thing| Fit::when(true, matches!(thing, Referent::Character(_)));
        if let Ok(Referent::Item(_) | Referent::Side(_)) = self.thing_in(self.scope(), whom.clone(), &is_character) {
            return if with.is_empty() { say("Hitting things will not help.") } else { self.use_thing(words) };
        }
        let who = self.character(whom, "")?;
        if !with.is_empty() {
            let weapon = self.tool(with, |item| matches!(world[item].kind, ItemKind::Weapon(_)))?;
            let target = Some(UseTarget::Character(who));
            let is_used = world[weapon].damage().is_none() && self.has_use(weapon, target);
            return act(if is_used { Action::Use(weapon, target) } else { Action::Hit(who, weapon) });
        }
        let strength = |&item: &ItemId| world[item].damage().unwrap_or(Amount::ZERO);
        match self.state.carried().filter(|item| strength(item).is_positive()).max_by_key(strength) {
            Some(weapon) => act(Action::Hit(who, weapon)),
            None => say("Not with your bare hands. You need a weapon."),
        }
    }

    pub(super) fn call(&mut self, words: Words) -> Parsed<Command> {
        let (world, state) = (self.world, self.state);
        let living = world.character_ids().filter(|&who| state.character_room(who).is_some()).map(Referent::Character);
        let is_near = |thing| match thing {
            Referent::Character(who) => {
                Fit::when(true, crate::rules::rooms_in_call_range(world, state, who).contains(&state.room))
            }
            _ => Fit::Bad,
        };
        match self.thing_in(&Scope::of(world, state, living), words, &is_near) {
            Ok(thing @ Referent::Character(who)) => {
                self.named.push(thing);
                act(Action::Call(who))
            }
            Ok(_) | Err(ParseError::Say(_)) => say("Nobody comes."),
            Err(problem) => Err(problem),
        }
    }
}
