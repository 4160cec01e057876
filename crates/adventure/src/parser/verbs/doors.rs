//! Verbs that open, close, lock and unlock.

use super::{WITH, act, anything};
use crate::{
    model::{UseTarget, DoorId, DoorState, ItemId, vocabulary::Verb},
    parser::{
        Command, Parsed, Parser, Words,
        nouns::{ARTICLES, Fit},
        referent::{Referent, capitalised, the},
        say,
        tokens::joined,
    },
    rules::{Action, },
};

impl Parser<'_> {
    /// What is carried, and then what lies here.
    fn items_at_hand(&self) -> Vec<ItemId> {
        self.state.carried().chain(self.state.items_in(self.world, self.state.room)).collect()
    }

    pub(super) fn work_door(&mut self, verb: Verb, words: Words) -> Parsed<Command> {
        let (world, state) = (self.world, self.state);
        let (what, with) = self.split(words, WITH);
        let is_due = |door: DoorId| match verb {
            Verb::Open => state.door(door) != DoorState::Open,
            Verb::Close => state.door(door) == DoorState::Open,
            Verb::Lock => state.door(door) != DoorState::Locked,
            _ => state.door(door) == DoorState::Locked,
        };
        let key_words = joined(self.tokens[with.clone()].iter().filter(|token| !token.is(ARTICLES)));
        let keys = if with.is_empty() {
            self.items_at_hand()
        } else {
            self.scope().all_fitting(&key_words, &anything).into_iter().filter_map(Referent::item).collect()
        };
        let has_key = |door| verb != Verb::Unlock || keys.iter().any(|&key| world.fits(key, door));
        let suits = |thing: Referent| match thing.target() {
            Some(UseTarget::Door(door)) => Fit::when(is_due(door) && has_key(door), true),
            _ => Fit::Bad,
        };
        let doors: Vec<Referent> =
            self.scope().things.iter().map(|(thing, _)| *thing).filter(|&thing| suits(thing) != Fit::Bad).collect();
        let thing = match doors[..] {
            [only] if what.is_empty() => only,
            _ => self.thing(what, &suits)?,
        };
        let door = match thing.target() {
            Some(UseTarget::Door(door)) => door,
            Some(target) if !with.is_empty() => return act(Action::Use(self.tool(with, |_| true)?, Some(target))),
            Some(UseTarget::Item(item)) if self.has_use(item, None) => return act(Action::Use(item, None)),
            _ => return say(format!("You can't {} {}.", self.tokens[0].word, the(world, thing))),
        };
        let fitting = keys.iter().copied().find(|&key| world.fits(key, door) && state.is_in_reach(world, key));
        let key = match (with.is_empty(), fitting) {
            (false, None) => Some(self.tool(with.clone(), |_| true)?),
            _ => fitting,
        };
        let target = Some(UseTarget::Door(door));
        match (verb, key) {
            (_, Some(tool)) if fitting.is_none() && self.has_use(tool, target) => act(Action::Use(tool, target)),
            (Verb::Close, _) => act(Action::Close(door)),
            (Verb::Open, Some(key)) if state.door(door) == DoorState::Locked => {
                let then_open = fitting.map(|_| Action::Open(door));
                Ok(Command::Act([Action::Unlock(door, key)].into_iter().chain(then_open).collect()))
            }
            (Verb::Open, _) => act(Action::Open(door)),
            (Verb::Lock, Some(key)) => act(Action::Lock(door, key)),
            (_, Some(key)) => act(Action::Unlock(door, key)),
            _ if world[door].code.is_none() => say(capitalised(&format!("{} has no lock.", the(world, thing)))),
            _ if !is_due(door) => {
                say(format!("It is {} already.", if verb == Verb::Lock { "locked" } else { "unlocked" }))
            }
            _ => say(format!("You have nothing that fits {}.", the(world, thing))),
        }
    }
}
