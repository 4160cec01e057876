//! Talking, asking and saying words.

use super::{act, attempts::reply};
use crate::{
    model::{
        CharacterId, TriggerCause, TriggerId,
        phrases::{normal, spoken},
        vocabulary::{VERBS, Verb},
    },
    parser::{
        Command, PREPOSITIONS, Parsed, Parser, Words,
        nouns::{ARTICLES, Fit, looseness},
        referent::{Referent, capitalised, the},
        tokens::{joined, verb_at},
    },
    rules::Action,
};

impl Parser<'_> {
    pub(super) fn talk(&mut self, words: Words) -> Parsed<Command> {
        let (whom, about) = self.split(words, &["about", "for"]);
        let who = self.character(whom, "")?;
        self.ask_about(who, about)
    }

    fn ask_about(&self, who: CharacterId, about: Words) -> Parsed<Command> {
        if self.skip(about.clone(), ARTICLES).is_empty() {
            return act(Action::Talk(who, None));
        }
        let name = the(self.world, Referent::Character(who));
        let nothing = || reply(capitalised(&format!("{name} has nothing to say about that.")));
        self.topic(who, about).map_or_else(nothing, |topic| act(Action::Talk(who, Some(topic))))
    }

    /// The trigger of the topic that some words fit best. A secret topic needs its whole name.
    fn topic(&self, who: CharacterId, words: Words) -> Option<TriggerId> {
        let world = self.world;
        let without_articles =
            |text: &str| spoken(text).split(' ').filter(|word| !ARTICLES.contains(word)).collect::<Vec<_>>().join(" ");
        let phrase = joined(self.tokens[words].iter().filter(|token| !token.is(ARTICLES)));
        let fit = |id: TriggerId| match &world[id].cause {
            TriggerCause::Talk { to, about: Some(topic) } if *to == who => {
                let is_whole = || without_articles(topic) == without_articles(&phrase);
                let loose = looseness(&phrase, &[normal(topic)]).filter(|_| !world.is_secret(id) || is_whole());
                Some((loose?, id))
            }
            _ => None,
        };
        world.trigger_ids().filter_map(fit).min().map(|(_, id)| id)
    }

    /// The action for words that a trigger waits for. Words that would do nothing are not given away.
    fn password(&self, words: Words) -> Option<Action> {
        let (world, state) = (self.world, self.state);
        let mut triggers = world.triggers_on(&TriggerCause::Say(spoken(&joined(&self.tokens[words]))));
        let answers = |&id: &TriggerId| {
            state.is_ready(world, id, state.room) || (world[id].otherwise.is_some() && !state.is_spent(world, id))
        };
        triggers.find(answers).map(Action::Say)
    }

    /// Words that are typed without `say`: "xyzzy", "enter 1874" or "set dial to 1874".
    pub(in crate::parser) fn typed_password(&self) -> Option<Action> {
        let all = 0..self.tokens.len();
        let after_verb = match verb_at(self.world, &self.tokens) {
            Some((Verb::Enter | Verb::Idle(_), length)) => length..all.end,
            _ => return self.password(all),
        };
        let [first, second] = self.two_nouns(after_verb.clone());
        [all, after_verb, first, second].into_iter().find_map(|words| self.password(words))
    }

    /// `say WORDS`, with or without `to NAME`.
    pub(in crate::parser) fn say_words(&mut self, words: Words) -> Parsed<Command> {
        let last = words.clone().rfind(|&index| index > words.start && self.tokens[index].is(PREPOSITIONS));
        let (said, whom) = last.map_or((words.clone(), 0..0), |index| (words.start..index, index + 1..words.end));
        if words.is_empty() {
            return self.ask("what", "");
        } else if let Some(action) = self.password(words.clone()).or_else(|| self.password(said.clone())) {
            return act(action);
        }
        match self.listener(whom) {
            Some(who) => self.address(who, said),
            None => match self.state.characters_here(self.world).collect::<Vec<_>>()[..] {
                [only] => self.address(only, words),
                _ => reply("Nobody answers."),
            },
        }
    }

    /// The character here that some words name.
    pub(in crate::parser) fn listener(&self, words: Words) -> Option<CharacterId> {
        let is_character = |thing| Fit::when(true, matches!(thing, Referent::Character(_)));
        self.thing_in(self.scope(), words, &is_character).ok()?.target()?.character()
    }

    /// What follows "NAME,": a password, a greeting, a question or an order.
    pub(in crate::parser) fn address(&mut self, who: CharacterId, words: Words) -> Parsed<Command> {
        self.named.push(Referent::Character(who));
        let (_, about) = self.split(words.clone(), &["about"]);
        let verb = verb_at(self.world, &self.tokens[words.clone()]).map(|(verb, _)| verb);
        let is_greeting = matches!(verb, Some(Verb::Idle(row)) if VERBS[row].name == "hi");
        let topic = || self.topic(who, words.clone()).map(|topic| Action::Talk(who, Some(topic)));
        match self.password(words.clone()) {
            Some(action) => act(action),
            None if is_greeting || words.is_empty() || !about.is_empty() => self.ask_about(who, about),
            None => {
                let name = the(self.world, Referent::Character(who));
                topic().map_or_else(|| reply(capitalised(&format!("{name} does not respond to that."))), act)
            }
        }
    }
}
