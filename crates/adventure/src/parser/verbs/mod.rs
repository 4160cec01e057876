//! How each verb interprets the words after it.

mod attempts;
mod doors;
mod equipment;
mod handling;
mod moving;
mod people;
mod speech;

use self::attempts::reply;
use super::{
    Command, PREPOSITIONS, Parsed, Parser, View, Words, kind_named,
    nouns::{ARTICLES, Fit},
    referent::{Referent, capitalised, the},
    say,
    tokens::joined,
};
use crate::{
    model::{Direction, ItemId, MapDefault, RoomSide, TriggerCause, UseTarget, phrases::normal, vocabulary::Verb},
    rules::Action,
};

const WITH: &[&str] = &["with", "using"];

fn act(action: Action) -> Parsed<Command> {
    Ok(Command::Act(vec![action]))
}

fn anything(_: Referent) -> Fit {
    Fit::Best
}

impl Parser<'_> {
    fn built_in(&mut self, verb: Verb, words: Words) -> Parsed<Command> {
        let world = self.world;
        match verb {
            Verb::Move(way) => self.go(way),
            Verb::Go => self.travel(words),
            Verb::Climb => self.climb(words),
            Verb::Enter => self.enter(words),
            Verb::Leave => self.leave(),
            Verb::Back => Ok(Command::Back),
            Verb::Look => self.look(words),
            Verb::Read => {
                let has_writing = |thing: Referent| Fit::when(thing.label(world).text("read").is_some(), true);
                let [what, _] = self.two_nouns(words);
                Ok(Command::Show(View::Writing(self.thing(what, &has_writing)?)))
            }
            Verb::Take => self.take(words),
            Verb::Drop | Verb::Put => self.put(verb, words),
            Verb::Search => self.search(words),
            Verb::Wear => self.wear(words),
            Verb::Remove => self.remove(words),
            Verb::Light | Verb::Extinguish => self.switch(verb == Verb::Light, words),
            Verb::Say => self.say_words(words),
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
            Verb::Idle(_) | Verb::Own(_) | Verb::Unknown | Verb::Any => self.idle(verb, words),
            Verb::Session(control) => Ok(Command::Control(control)),
        }
    }

    fn look(&mut self, words: Words) -> Parsed<Command> {
        let words = self.skip(words, &[PREPOSITIONS, ARTICLES, &["around"]].concat());
        let phrase = joined(&self.tokens[words.clone()]);
        let is_room = |name: &str| ["", "room", "here", name].contains(&phrase.as_str());
        let in_reach = || self.scope().things.iter().any(|(_, names)| names.contains(&phrase));
        let view = match phrase.as_str() {
            "me" | "myself" | "self" => View::Carried(None),
            _ if is_room(&normal(&self.world.room_label(self.state.room).name)) && !in_reach() => View::Room,
            _ if phrase.parse::<Direction>().is_ok() && !in_reach() => {
                return reply("There is nothing to see that way.");
            }
            "ceiling" if self.has_plain_ceiling() => return reply("You see nothing special about the ceiling."),
            _ => View::Thing(self.thing(words, &|thing| {
                Fit::when(!matches!(thing, Referent::Side(RoomSide { door: None, .. })), true)
            })?),
        };
        Ok(Command::Show(view))
    }

    /// Whether the ceiling is only a map's default for floors and ceilings, whose text may be about the floor.
    fn has_plain_ceiling(&self) -> bool {
        let world = self.world;
        let default = world[world[self.state.room].map].fill(MapDefault::Horizontal);
        let is_described = |thing: Referent| {
            thing.label(world).name.to_lowercase().contains("ceiling")
                || !matches!(thing, Referent::Side(side) if Some(side.place) == default)
        };
        !self.scope().all_fitting("ceiling", &anything).into_iter().any(is_described)
    }

    fn show(&mut self, words: Words) -> Parsed<Command> {
        let phrase = joined(&self.tokens[self.skip(words.clone(), &["of", "my", "the"])]);
        let takes = self.tokens[0].is(&["get", "pick"]);
        match kind_named(&phrase) {
            None if takes => self.take(words.start - 1..words.end),
            None if self.tokens[words.clone()].iter().any(|token| token.is(&["to"])) => {
                let [what, whom] = self.two_nouns(words);
                let (thing, who) = (self.handy(what)?, Referent::Character(self.character(whom, "to")?));
                let unmoved = || reply(capitalised(&format!("{} shows no interest.", the(self.world, who))));
                self.use_together(thing, who)
                    .filter(|action| !matches!(action, Action::Hit(..)))
                    .map_or_else(unmoved, act)
            }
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
