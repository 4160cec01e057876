//! Verbs that open, close, lock and unlock.

use super::{WITH, act, anything};
use crate::{
    model::{DoorState, UseTarget, vocabulary::Verb},
    parser::{
        Command, Parsed, Parser, Words,
        nouns::{ARTICLES, Fit},
        referent::{Referent, capitalised, the, the_is},
        say,
        tokens::joined,
    },
    rules::Action,
};

impl Parser<'_> {
    /// Works a door, or the lid of a container.
    pub(super) fn work_door(&mut self, verb: Verb, words: Words) -> Parsed<Command> {
        let (world, state) = (self.world, self.state);
        let (what, with) = self.split(words, WITH);
        let is_due = |lid: UseTarget| match (verb, state.openness(lid)) {
            (Verb::Open, now) => now != Some(DoorState::Open),
            (Verb::Close, now) => now == Some(DoorState::Open),
            (Verb::Lock, now) => now != Some(DoorState::Locked),
            (_, now) => now == Some(DoorState::Locked),
        };
        let key_words = joined(self.tokens[with.clone()].iter().filter(|token| !token.is(ARTICLES)));
        let keys = if with.is_empty() {
            state.items_in_reach(world)
        } else {
            self.scope().all_fitting(&key_words, &anything).into_iter().filter_map(Referent::item).collect()
        };
        let has_key = |lid| verb != Verb::Unlock || keys.iter().any(|&key| world.fits(key, lid));
        let lid_of = |thing: Referent| thing.target().filter(|&target| state.openness(target).is_some());
        let suits = |thing| lid_of(thing).map_or(Fit::Bad, |lid| Fit::when(is_due(lid) && has_key(lid), true));
        let thing = match self.scope().all().filter(|&thing| suits(thing) != Fit::Bad).collect::<Vec<_>>()[..] {
            [only] if what.is_empty() => only,
            _ => self.thing(what, &suits)?,
        };
        let opens = matches!(verb, Verb::Open | Verb::Unlock);
        let lid = match (lid_of(thing), thing.target()) {
            (Some(lid), _) => lid,
            (_, Some(target)) if !with.is_empty() => return act(Action::Use(self.tool(with, |_| true)?, Some(target))),
            (_, Some(UseTarget::Item(item))) if opens && self.has_use(item, None) => {
                return act(Action::Use(item, None));
            }
            _ => return say(format!("You can't {} {}.", self.tokens[0].word, the(world, thing))),
        };
        let fitting = keys.iter().copied().find(|&key| world.fits(key, lid) && state.is_in_reach(world, key));
        let key = match (with.is_empty(), fitting) {
            (false, None) => Some(self.tool(with.clone(), |_| true)?),
            _ => fitting,
        };
        match (verb, key) {
            (_, Some(tool)) if fitting.is_none() && self.has_use(tool, Some(lid)) => act(Action::Use(tool, Some(lid))),
            (Verb::Close, _) => act(Action::closing(lid)),
            // Opening unlocks with a carried key by itself, in the same turn.
            (Verb::Open, Some(key)) if state.openness(lid) == Some(DoorState::Locked) => {
                let unlock = (!fitting.is_some_and(|key| state.has(world, key))).then_some(Action::unlocking(lid, key));
                Ok(Command::Act(unlock.into_iter().chain(fitting.map(|_| Action::opening(lid))).collect()))
            }
            (Verb::Open, _) => act(Action::opening(lid)),
            (Verb::Lock, Some(key)) => act(Action::locking(lid, key)),
            (_, Some(key)) => act(Action::unlocking(lid, key)),
            _ if world.code_of(lid).is_none() => say(format!("There is no lock on {}.", the(world, thing))),
            _ if !is_due(lid) => {
                let how = if verb == Verb::Lock { "locked" } else { "unlocked" };
                say(capitalised(&format!("{} {how} already.", the_is(world, thing))))
            }
            _ => say(format!("You have nothing that fits {}.", the(world, thing))),
        }
    }
}
