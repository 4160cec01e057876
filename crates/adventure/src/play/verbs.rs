//! What each verb makes of the words after it.

use super::{
    narrate::{View, capitalised, the},
    nouns::{ARTICLES, Scope, Suits, Thing, looseness},
    parser::{Command, PREPOSITIONS, Parsed, Parser, Problem, Words, kind_named, say},
    tokens::{Token, joined, normal},
    vocabulary::Verb,
};
use crate::{
    model::{Amount, CharacterId, Cue, Direction, DoorId, DoorState, ItemId, ItemKind, Side},
    rules::{Action, Target},
};

const WITH: &[&str] = &["with", "using"];

fn act(action: Action) -> Parsed<Command> {
    Ok(Command::Act(vec![action]))
}

fn anything(_: Thing) -> Suits {
    Suits::Best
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
                let has_writing = |thing: Thing| Suits::when(thing.label(world).text("read").is_some(), true);
                Ok(Command::Show(View::Writing(self.thing(words, &has_writing)?)))
            }
            Verb::Take => self.take(words),
            Verb::Drop => self.each(words, "drop", |item| Suits::when(true, state.carries(item)), Action::Drop),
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
            Verb::Flavour(reply) => Ok(Command::Show(View::Reply(reply))),
            Verb::Session(control) => Ok(Command::Control(control)),
        }
    }

    fn go(&self, way: Direction) -> Parsed<Command> {
        let world = self.world;
        match world.exits_of(self.state.room).find(|&exit| world[exit].direction == Some(way)) {
            Some(exit) => act(Action::Go(exit)),
            None => match world.sides_of(self.state.room).into_iter().find(|side| side.direction == Some(way)) {
                Some(side) => self.pass(side),
                None => say("You can't go that way."),
            },
        }
    }

    fn pass(&self, side: Side) -> Parsed<Command> {
        let name = the(self.world, Thing::Side(side));
        match side.exit {
            Some(exit) => act(Action::Go(exit)),
            None if self.world[side.place].kind == crate::PlaceKind::Wall => {
                say(format!("You can't go that way: {name} is in the way."))
            }
            None => say(format!("You can't go that way: there is nowhere to go beyond {name}.")),
        }
    }

    fn travel(&mut self, words: Words) -> Parsed<Command> {
        let words = self.skip(words, &["to", "the"]);
        let phrase = joined(&self.tokens[words.clone()]);
        if phrase.is_empty() {
            return self.ask("where", "");
        }
        if let Ok(way) = phrase.parse() {
            return self.go(way);
        }
        let seen = self.world.room_ids().filter(|room| self.visited[room.index()]).map(Thing::Room);
        let mut rooms = Scope::of(self.world, self.state, seen).all_fitting(&phrase, &anything);
        let name = |thing: &Thing| &thing.label(self.world).name;
        if let Some(Token { meaning: Some(chosen), .. }) = self.tokens.last() {
            rooms.retain(|room| name(room) == name(chosen));
        }
        let mut choices = rooms.clone();
        choices.sort_by_key(name);
        choices.dedup_by_key(|room| name(room));
        match choices.len() {
            0 => self.enter(words).or_else(|problem| match problem {
                Problem::Which(..) => Err(problem),
                _ => say(format!("You haven't been anywhere called \"{phrase}\".")),
            }),
            1 => Ok(Command::Travel(
                rooms
                    .into_iter()
                    .filter_map(|room| if let Thing::Room(room) = room { Some(room) } else { None })
                    .collect(),
            )),
            _ => Err(Problem::Which(words, choices)),
        }
    }

    /// The ways out that have no direction, or failing those the doors.
    fn portals(&self) -> Vec<Thing> {
        let mut sides = self.world.sides_of(self.state.room);
        let has_link = sides.iter().any(|side| side.direction.is_none());
        sides.retain(
            |side| if has_link { side.direction.is_none() } else { side.door.is_some() && side.exit.is_some() },
        );
        sides.into_iter().map(Thing::Side).collect()
    }

    fn enter(&mut self, words: Words) -> Parsed<Command> {
        let world = self.world;
        let mut scope = Scope::here(world, self.state);
        for (thing, names) in &mut scope.things {
            if let Thing::Side(Side { exit: Some(exit), .. }) = *thing {
                names.extend(Thing::Room(world[exit].to).names(world));
            }
        }
        let leads_out = |thing| match thing {
            Thing::Side(side) => Suits::when(side.direction.is_none(), side.exit.is_some()),
            _ => Suits::Not,
        };
        let thing = match (words.is_empty(), &self.portals()[..]) {
            (true, []) => return self.ask("what", ""),
            (true, [only]) => *only,
            (true, several) => return Err(Problem::Which(words, several.to_vec())),
            (false, _) => self.thing_in(&scope, words, &leads_out)?,
        };
        match thing {
            Thing::Side(side) => self.pass(side),
            Thing::Item(item) if self.has_use(item, None) => act(Action::Use(item, None)),
            _ => say(format!("You can't enter {}.", the(world, thing))),
        }
    }

    fn leave(&self) -> Parsed<Command> {
        let exits: Vec<_> = self.world.exits_of(self.state.room).collect();
        let links: Vec<_> = exits.iter().copied().filter(|&exit| self.world[exit].direction.is_none()).collect();
        match (&links[..], &exits[..]) {
            (&[only], _) | (_, &[only]) => act(Action::Go(only)),
            _ => Ok(Command::Back),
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
            _ => View::Thing(
                self.thing(words, &|thing| Suits::when(!matches!(thing, Thing::Side(Side { door: None, .. })), true))?,
            ),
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

    /// One action for each item of a list.
    fn each(
        &mut self,
        words: Words,
        verb: &str,
        suits: impl Fn(ItemId) -> Suits,
        action: impl Fn(ItemId) -> Action,
    ) -> Parsed<Command> {
        let things = self.things(words, &|thing| thing.item().map_or(Suits::Not, &suits))?;
        match things.iter().find(|thing| thing.item().is_none()) {
            Some(&other) => say(format!("You can't {verb} {}.", the(self.world, other))),
            None if things.is_empty() => say(format!("There is nothing to {verb}.")),
            None => Ok(Command::Act(things.into_iter().filter_map(Thing::item).map(action).collect())),
        }
    }

    fn take(&mut self, words: Words) -> Parsed<Command> {
        let (world, state) = (self.world, self.state);
        let (what, from) = self.split(words, &["from"]);
        let is_character = |thing| Suits::when(true, matches!(thing, Thing::Character(_)));
        // "From the desk" is only a manner of speaking: nothing but a character holds things.
        let holder = match (!from.is_empty()).then(|| self.thing_in(self.scope(), from, &is_character)) {
            Some(Ok(Thing::Character(who))) => Some(who),
            Some(Err(problem @ Problem::Which(..))) => return Err(problem),
            _ => None,
        };
        let held = holder.map(|who| state.items_with(world, who));
        let steals = self.tokens[0].is(&["steal"]);
        let suits = |item| match &held {
            Some(held) => Suits::when(true, held.contains(&item)),
            None => Suits::when(
                state.lies_in(world, item, state.room) != steals && !world[item].fixed,
                !state.carries(item),
            ),
        };
        let command = self.each(what, "take", suits, Action::Take)?;
        let stray = self.named.iter().find(|thing| thing.item().is_some_and(|item| suits(item) == Suits::Not));
        match holder.zip(stray) {
            Some((who, &thing)) => {
                say(capitalised(&format!("{} doesn't have {}.", the(world, Thing::Character(who)), the(world, thing))))
            }
            None => Ok(command),
        }
    }

    fn destroy(&mut self, words: Words) -> Parsed<Command> {
        let (world, state) = (self.world, self.state);
        if !self.split(words.clone(), WITH).1.is_empty() {
            return self.use_thing(words);
        }
        self.each(
            words,
            "destroy",
            |item| Suits::when(state.carries(item), state.is_at_hand(world, item)),
            Action::Destroy,
        )
    }

    fn consume(&mut self, verb: Verb, words: Words) -> Parsed<Command> {
        let (world, state) = (self.world, self.state);
        let (name, meter) = match verb {
            Verb::Heal => ("heal with", 0),
            Verb::Eat => ("eat", 1),
            _ => ("drink", 2),
        };
        let serves = |item: ItemId| world[item].nourishment().is_some_and(|gain| gain.named()[meter].1.is_positive());
        let words = self.skip(words, &["me", "myself", "with", "using", "from"]);
        if words.is_empty()
            && let [only] = state.carried().filter(|&item| serves(item)).collect::<Vec<_>>()[..]
        {
            return act(Action::Consume(only));
        }
        let is_edible = |item: ItemId| world[item].nourishment().is_some() && state.is_at_hand(world, item);
        // A fountain is drunk from by its trigger.
        let uses: Vec<ItemId> = self
            .scope()
            .things
            .iter()
            .filter_map(|(thing, _)| thing.item())
            .filter(|&item| world[item].fixed && self.has_use(item, None))
            .collect();
        let action = |item| if uses.contains(&item) { Action::Use(item, None) } else { Action::Consume(item) };
        self.each(words, name, |item| Suits::when(state.carries(item), is_edible(item)), action)
    }

    /// The character that some words name, or without words the only one here.
    fn character(&mut self, words: Words, joiner: &'static str) -> Parsed<CharacterId> {
        if words.is_empty() {
            return match self.state.characters_here(self.world).collect::<Vec<_>>()[..] {
                [] => say("There is nobody here."),
                [only] => Ok(only),
                _ => self.ask(format!("{joiner} whom").trim(), joiner),
            };
        }
        match self.thing(words, &|thing| Suits::when(true, matches!(thing, Thing::Character(_))))? {
            Thing::Character(who) => Ok(who),
            other => say(capitalised(&format!("{} takes no notice.", the(self.world, other)))),
        }
    }

    fn has_use(&self, item: ItemId, target: Option<Target>) -> bool {
        let world = self.world;
        let cue = Cue::Use { item: world[item].label.name.clone(), on: target.map(|target| target.name(world).into()) };
        world.triggers_on(&cue).next().is_some()
    }

    fn give(&mut self, words: Words) -> Parsed<Command> {
        let (world, state) = (self.world, self.state);
        let (mut what, mut whom) = self.split(words.clone(), &["to"]);
        // "Give Ann the coin"
        let is_character = |end: &usize| {
            matches!(self.scope().meanings(&self.tokens[words.start..*end], &anything)[..], [Thing::Character(_)])
        };
        if let Some(end) = (words.start + 1..words.end).rev().filter(|_| whom.is_empty()).find(is_character) {
            (what, whom) = (end..words.end, words.start..end);
        }
        if what.is_empty() {
            return self.ask("what", "");
        }
        let who = self.character(whom, "to")?;
        let is_gift = |item: ItemId| {
            world.triggers_on(&Cue::Give { item: world[item].label.name.clone(), to: who }).next().is_some()
        };
        let uses: Vec<ItemId> = state
            .carried()
            .filter(|&item| !is_gift(item) && self.has_use(item, Some(Target::Character(who))))
            .collect();
        let action = |item| {
            if uses.contains(&item) { Action::Use(item, Some(Target::Character(who))) } else { Action::Give(item, who) }
        };
        self.each(what, "give", |item| Suits::when(state.carries(item), state.is_at_hand(world, item)), action)
    }

    fn tool(&mut self, words: Words, is_apt: impl Fn(ItemId) -> bool) -> Parsed<ItemId> {
        let (world, state) = (self.world, self.state);
        let suits = |item| Suits::when(state.carries(item), is_apt(item) && state.is_at_hand(world, item));
        let thing = self.thing(words, &|thing| thing.item().map_or(Suits::Not, suits))?;
        thing.item().map_or_else(|| say(format!("You can't do that with {}.", the(world, thing))), Ok)
    }

    /// What is carried, and then what lies here.
    fn items_at_hand(&self) -> Vec<ItemId> {
        self.state.carried().chain(self.state.items_in(self.world, self.state.room)).collect()
    }

    fn work_door(&mut self, verb: Verb, words: Words) -> Parsed<Command> {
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
            self.scope().all_fitting(&key_words, &anything).into_iter().filter_map(Thing::item).collect()
        };
        let has_key = |door| verb != Verb::Unlock || keys.iter().any(|&key| world.fits(key, door));
        let suits = |thing: Thing| match thing.target() {
            Some(Target::Door(door)) => Suits::when(is_due(door) && has_key(door), true),
            _ => Suits::Not,
        };
        let doors: Vec<Thing> =
            self.scope().things.iter().map(|(thing, _)| *thing).filter(|&thing| suits(thing) != Suits::Not).collect();
        let thing = match doors[..] {
            [only] if what.is_empty() => only,
            _ => self.thing(what, &suits)?,
        };
        let door = match thing.target() {
            Some(Target::Door(door)) => door,
            Some(target) if !with.is_empty() => return act(Action::Use(self.tool(with, |_| true)?, Some(target))),
            Some(Target::Item(item)) if self.has_use(item, None) => return act(Action::Use(item, None)),
            _ => return say(format!("You can't {} {}.", self.tokens[0].word, the(world, thing))),
        };
        let fitting = keys.iter().copied().find(|&key| world.fits(key, door) && state.is_at_hand(world, key));
        let key = match (with.is_empty(), fitting) {
            (false, None) => Some(self.tool(with.clone(), |_| true)?),
            _ => fitting,
        };
        let target = Some(Target::Door(door));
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

    fn hit(&mut self, words: Words) -> Parsed<Command> {
        let world = self.world;
        let (whom, with) = self.split(words.clone(), WITH);
        let is_character = |thing| Suits::when(true, matches!(thing, Thing::Character(_)));
        if !with.is_empty()
            && matches!(self.thing_in(self.scope(), whom.clone(), &is_character), Ok(Thing::Item(_) | Thing::Side(_)))
        {
            return self.use_thing(words);
        }
        let who = self.character(whom, "")?;
        if !with.is_empty() {
            let weapon = self.tool(with, |item| matches!(world[item].kind, ItemKind::Weapon(_)))?;
            let target = Some(Target::Character(who));
            let is_used = world[weapon].damage().is_none() && self.has_use(weapon, target);
            return act(if is_used { Action::Use(weapon, target) } else { Action::Hit(who, weapon) });
        }
        let strength = |&item: &ItemId| world[item].damage().unwrap_or(Amount::ZERO);
        match self.state.carried().filter(|item| strength(item).is_positive()).max_by_key(strength) {
            Some(weapon) => act(Action::Hit(who, weapon)),
            None => say("Not with your bare hands. You need a weapon."),
        }
    }

    fn use_thing(&mut self, words: Words) -> Parsed<Command> {
        let (world, state) = (self.world, self.state);
        let (first, second) = self.split(self.skip(words, &["on"]), PREPOSITIONS);
        let is_handy = |thing: Thing| match thing {
            Thing::Item(item) => Suits::when(state.carries(item), state.is_at_hand(world, item)),
            _ => Suits::when(false, thing.target().is_some()),
        };
        let subject = self.thing(first, &is_handy)?;
        if second.is_empty() {
            return self.use_alone(subject);
        }
        let object = self.thing(second, &|thing| if thing == subject { Suits::Not } else { is_handy(thing) })?;
        // "Use oil on gate" and "oil the gate with oil" name the same two things, in either order.
        let pairs = [(subject, object), (object, subject)]
            .into_iter()
            .filter_map(|(tool, other)| Some((tool.item()?, other.target()?)));
        if let Some((item, target)) = pairs.clone().find(|&(item, target)| self.has_use(item, Some(target))) {
            return act(Action::Use(item, Some(target)));
        }
        match pairs.clone().next() {
            Some((key, Target::Door(door))) if world[key].code().is_some() => act(Action::Unlock(door, key)),
            Some((item, Target::Character(who))) => {
                let gift = Cue::Give { item: world[item].label.name.clone(), to: who };
                match world.triggers_on(&gift).next() {
                    Some(_) => act(Action::Give(item, who)),
                    None if world[item].damage().is_some() => act(Action::Hit(who, item)),
                    None => say("Nothing happens."),
                }
            }
            _ => say("Nothing happens."),
        }
    }

    fn use_alone(&self, thing: Thing) -> Parsed<Command> {
        let world = self.world;
        match thing {
            Thing::Item(item) if self.has_use(item, None) => act(Action::Use(item, None)),
            Thing::Item(item) if world[item].nourishment().is_some() => act(Action::Consume(item)),
            Thing::Item(item) => {
                let mut doors = world.sides_of(self.state.room).into_iter().filter_map(|side| side.door);
                match doors.find(|&door| world.fits(item, door) && self.state.door(door) == DoorState::Locked) {
                    Some(door) => act(Action::Unlock(door, item)),
                    None if !self.tokens[0].is(&["use", "put", "pour", "throw"]) => self.ask("with what", "with"),
                    None => self.ask("on what", "on"),
                }
            }
            Thing::Side(side) if side.exit.is_some() => self.pass(side),
            _ => say("Nothing happens."),
        }
    }

    fn talk(&mut self, words: Words) -> Parsed<Command> {
        let world = self.world;
        let (whom, about) = self.split(words, &["about", "for"]);
        let who = self.character(whom, "")?;
        let phrase = joined(self.tokens[about.clone()].iter().filter(|token| !token.is(ARTICLES)));
        if phrase.is_empty() {
            return act(Action::Talk(who, None));
        }
        let fit = |trigger: crate::TriggerId| match &world[trigger].cue {
            Cue::Talk { to, about: Some(topic) } if *to == who => {
                Some((looseness(&phrase, &[normal(topic)])?, trigger))
            }
            _ => None,
        };
        match world.trigger_ids().filter_map(fit).min() {
            Some((_, topic)) => act(Action::Talk(who, Some(topic))),
            None => say(capitalised(&format!("{} has nothing to say about that.", the(world, Thing::Character(who))))),
        }
    }

    fn call(&mut self, words: Words) -> Parsed<Command> {
        let (world, state) = (self.world, self.state);
        let living = world.character_ids().filter(|&who| state.character_room(who).is_some()).map(Thing::Character);
        let is_near = |thing| match thing {
            Thing::Character(who) => Suits::when(true, crate::rules::earshot(world, state, who).contains(&state.room)),
            _ => Suits::Not,
        };
        match self.thing_in(&Scope::of(world, state, living), words, &is_near) {
            Ok(thing @ Thing::Character(who)) => {
                self.named.push(thing);
                act(Action::Call(who))
            }
            Ok(_) | Err(Problem::Say(_)) => say("Nobody comes."),
            Err(problem) => Err(problem),
        }
    }
}
