//! Verbs that only triggers give a meaning to, and the replies where nothing happens.

use super::act;
use crate::{
    model::{
        Hook, TriggerCause, TriggerId, UseTarget,
        vocabulary::{VERBS, Verb},
    },
    parser::{
        Command, PREPOSITIONS, ParseError, Parsed, Parser, View, Words,
        nouns::Fit,
        referent::{Referent, the},
    },
    rules::{Action, Response},
};

fn can_be_noun(thing: Referent) -> Fit {
    Fit::when(thing.target().is_some(), true)
}

pub(super) fn reply(text: impl Into<String>) -> Parsed<Command> {
    Ok(Command::Show(View::Reply(text.into())))
}

impl Parser<'_> {
    /// The command for a verb and its words. A trigger for the verb comes before its built-in meaning.
    pub fn interpret(&mut self, verb: Verb, words: Words) -> Parsed<Command> {
        let Some((action, nouns)) = self.attempt(verb, words.clone()) else { return self.built_in(verb, words) };
        let is_own = matches!(action, Action::Do(id, ..) if self.world[id].meaning == verb);
        let (view, refuses) = match self.state.response_to(self.world, action) {
            Response::Silent => return self.built_in(verb, words),
            Response::Specific { refuses } if is_own => match self.built_in(verb, words) {
                Ok(Command::Show(view @ (View::Thing(_) | View::Writing(_)))) => (Some(view), refuses),
                _ => (None, refuses),
            },
            Response::Specific { refuses } | Response::General { refuses } => match self.built_in(verb, words) {
                Ok(Command::Show(view @ (View::Thing(_) | View::Writing(_) | View::Reply(_)))) => (Some(view), refuses),
                Err(ParseError::Say(text)) => (Some(View::Reply(text)), refuses),
                other => return other,
            },
        };
        self.named = nouns;
        Ok(Command::Attempt(view.filter(|_| !refuses), action))
    }

    /// The words of the two nouns, as in "dig in SAND with SPADE".
    pub(super) fn two_nouns(&self, words: Words) -> [Words; 2] {
        let (first, second) = self.split(self.skip(words, PREPOSITIONS), PREPOSITIONS);
        [first, self.skip(second, PREPOSITIONS)]
    }

    /// The command as an action that only fires triggers, if its nouns are clear and in reach.
    fn attempt(&self, verb: Verb, words: Words) -> Option<(Action, Vec<Referent>)> {
        let world = self.world;
        let id_of = |meaning| world.verb_ids().find(|&id| world[id].meaning == meaning);
        let id = id_of(verb).or_else(|| id_of(Verb::Any).filter(|_| verb.is_covered_by_any()))?;
        let mut things = [None; 2];
        for (thing, words) in things.iter_mut().zip(self.two_nouns(words)) {
            if !words.is_empty() && !matches!(verb, Verb::Say | Verb::Move(_)) {
                *thing = Some(self.thing_in(self.scope(), words, &can_be_noun).ok()?);
            }
        }
        let [noun, second] = things.map(|thing| thing.and_then(Referent::target));
        let mut items = [noun, second].into_iter().flatten().filter_map(UseTarget::item);
        let is_in_reach = items.all(|item| self.state.is_in_reach(world, item));
        is_in_reach.then(|| (Action::Do(id, noun, second), things.into_iter().flatten().collect()))
    }

    /// Whether a trigger for a verb waits for this noun and a second one.
    fn wants_second(&self, verb: Verb, thing: Referent) -> bool {
        let name = &thing.label(self.world).name;
        let fits = |&id: &TriggerId| match &self.world[id].cause {
            TriggerCause::Verbs { noun, second: Some(_), .. } => noun.as_ref() == Some(name),
            _ => false,
        };
        self.world.hooked(Hook::Verb(verb)).iter().any(|id| fits(id) && !self.state.is_spent(self.world, *id))
    }

    /// A verb that has no effect of its own.
    pub(super) fn idle(&mut self, verb: Verb, words: Words) -> Parsed<Command> {
        let world = self.world;
        let (alone, with_noun, means_use) = match verb {
            Verb::Idle(row) => (&*VERBS[row].reply, &*VERBS[row].reply_to, VERBS[row].means_use()),
            _ => {
                let has_noun = |&id: &TriggerId| world[id].cause.targets().next().is_some();
                let needs_noun = verb != Verb::Unknown && world.hooked(Hook::Verb(verb)).iter().all(has_noun);
                (if needs_noun { "" } else { "Nothing happens." }, "Nothing happens.", false)
            }
        };
        let [first, second] = self.two_nouns(words);
        if first.is_empty() || with_noun.is_empty() {
            return if alone.is_empty() { self.ask("what", "") } else { reply(alone) };
        }
        let thing = self.thing(first, &can_be_noun)?;
        // What follows may be no thing at all, as in "set dial to 5" or "turn wheel to the left".
        let is_setting = second.start.checked_sub(1).is_some_and(|before| self.tokens[before].is(&["to"]));
        let other = match (!second.is_empty()).then(|| self.thing(second, &can_be_noun)) {
            Some(Err(ParseError::Unknown(..))) if is_setting => None,
            other => other.transpose()?,
        };
        let action = match other {
            Some(other) if means_use => self.use_together(thing, other),
            Some(other) => self.trigger_for_pair(thing, other),
            None => thing.item().filter(|&item| means_use && self.has_use(item, None)).map(|it| Action::Use(it, None)),
        };
        match action {
            Some(action) => act(action),
            None if other.is_none()
                && (self.wants_second(verb, thing) || (means_use && self.is_half_of_pair(thing))) =>
            {
                self.ask("with what", "with")
            }
            None => reply(with_noun.replace("{}", &the(world, thing))),
        }
    }
}
