//! How each verb interprets the words after it.

mod doors;
mod handling;
mod moving;
mod people;

use super::{
    Command, PREPOSITIONS, Parsed, Parser, View, Words, kind_named,
    nouns::{ARTICLES, Fit},
    referent::{Referent, the},
    say,
    tokens::joined,
};
use crate::{
    model::{UseTarget, Direction, ItemId, RoomSide, TriggerCause, phrases::normal, vocabulary::Verb},
    rules::{Action, },
};

const WITH: &[&str] = &["with", "using"];

fn act(action: Action) -> Parsed<Command> {
    Ok(Command::Act(vec![action]))
}

fn anything(_: Referent) -> Fit {
    Fit::Best
}

impl Parser<'_> {
    pub fn interpret(&mut self, verb: Verb, words: Words) -> Parsed<Command> {
        let (world, state) = (self.world, self.state);
        match verb {
            Verb::Move(way) => self.go(way),
            Verb::Go => self.travel(words),
            Verb::Enter => self.enter(words),
            Verb::Leave => self.leave(),
            Verb::Back => Ok(Command::Back),
            Verb::Look => self.look(words),
            Verb::Read => {
                let has_writing = |thing: Referent| Fit::when(thing.label(world).text("read").is_some(), true);
                Ok(Command::Show(View::Writing(self.thing(words, &has_writing)?)))
            }
            Verb::Take => self.take(words),
            Verb::Drop => self.each(words, "drop", |item| Fit::when(true, state.carries(item)), Action::Drop),
            Verb::Destroy => self.destroy(words),
            Verb::Eat | Verb::Drink | Verb::Heal => self.consume(verb, words),
            Verb::Give => self.give(words),
            Verb::Open | Verb::Close | Verb::Lock | Verb::Unlock => self.work_door(verb, words),
            Verb::Hit => self.hit(words),
            Verb::Use => self.use_thing(words),
            Verb::Talk => self.talk(words),
            Verb::Call => self.call(words),
            Verb::Wait => act(Action::Wait),
            Verb::Fall => act(Action::Fall),
            Verb::Die => act(Action::Die),
            Verb::Inventory => Ok(Command::Show(View::Carried(None))),
            Verb::Show => self.show(words),
            Verb::Exits => Ok(Command::Show(View::Exits)),
            Verb::Reply(reply) => Ok(Command::Show(View::Reply(reply))),
            Verb::Session(control) => Ok(Command::Control(control)),
        }
    }

    fn look(&mut self, words: Words) -> Parsed<Command> {
        let words = self.skip(words, &[PREPOSITIONS, ARTICLES, &["through", "around"]].concat());
        let phrase = joined(&self.tokens[words.clone()]);
        let is_room = |name: &str| ["", "room", "here", name].contains(&phrase.as_str());
        let in_reach = || self.scope().things.iter().any(|(_, names)| names.contains(&phrase));
        let view = match phrase.as_str() {
            "me" | "myself" | "self" => View::Carried(None),
            _ if is_room(&normal(&self.world.room_label(self.state.room).name)) && !in_reach() => View::Room,
            _ if phrase.parse::<Direction>().is_ok() && !in_reach() => View::Reply("There is nothing to see that way."),
            _ => View::Thing(self.thing(words, &|thing| {
                Fit::when(!matches!(thing, Referent::Side(RoomSide { door: None, .. })), true)
            })?),
        };
        Ok(Command::Show(view))
    }

    fn show(&mut self, words: Words) -> Parsed<Command> {
        let phrase = joined(&self.tokens[self.skip(words.clone(), &["of", "my", "the"])]);
        let takes = self.tokens[0].is(&["get", "pick"]);
        match kind_named(&phrase) {
            None if takes => self.take(words.start - 1..words.end),
            None if self.tokens[words.clone()].iter().any(|token| token.is(&["to"])) => self.use_thing(words),
            None if !phrase.is_empty() => say("You can list your keys, food, weapons, health or items."),
            kind => Ok(Command::Show(View::Carried(kind))),
        }
    }

    fn has_use(&self, item: ItemId, target: Option<UseTarget>) -> bool {
        let world = self.world;
        let cause = TriggerCause::Use {
            item: world[item].label.name.clone(),
            on: target.map(|target| target.name(world).into()),
        };
        world.triggers_on(&cause).next().is_some()
    }

    fn tool(&mut self, words: Words, is_apt: impl Fn(ItemId) -> bool) -> Parsed<ItemId> {
        let (world, state) = (self.world, self.state);
        let suits = |item| Fit::when(state.carries(item), is_apt(item) && state.is_in_reach(world, item));
        let thing = self.thing(words, &|thing| thing.item().map_or(Fit::Bad, suits))?;
        thing.item().map_or_else(|| say(format!("You can't do that with {}.", the(world, thing))), Ok)
    }
}
