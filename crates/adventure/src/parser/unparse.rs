//! Turns actions back into commands. Each command is parsed again, so that no unusual name can break a route.

use super::{
    Command, Parser, View,
    nouns::{Scope, looseness},
    tokens::tokenise,
};
use crate::{
    model::{
        Container, DoorId, ItemId, TriggerCause, TriggerId, TriggerVerb, UseTarget, World,
        phrases::{normal, typable},
        vocabulary::{VERBS, Verb},
    },
    rules::{Action, State},
};

/// A name is tried bare, and then in quotes.
const QUOTES: [&str; 2] = ["", "\""];

/// One command for each action, from this state; `None` if an action cannot be written as a command.
pub(crate) fn commands_for(world: &World, start: &State, actions: &[Action]) -> Option<Vec<String>> {
    let (mut state, mut events) = (start.clone(), Vec::new());
    let phrase = |&action: &Action| {
        let command = command_for(world, &state, action);
        // The actions have been carried out before, so the rules refuse none.
        let _ = state.perform(world, action, &mut events);
        events.clear();
        command
    };
    actions.iter().map(phrase).collect()
}

/// A verb or preposition, and the name that follows it.
type Clause<'a> = (&'a str, String);

pub(crate) fn command_for(world: &World, state: &State, action: Action) -> Option<String> {
    let with_verb = |verb| {
        let mut clauses = clauses(world, state, action);
        clauses[0].0 = verb;
        spell_out(world, state, action, &clauses)
    };
    match action {
        Action::Go(exit) => match world[exit].direction {
            Some(way) => Some(way.name().into()),
            None => ["enter", "go"].into_iter().find_map(with_verb),
        },
        // Any verb will do that has no effect and no trigger of its own.
        Action::Do(verb, ..) if world[verb].meaning == Verb::Any => {
            let idle = VERBS.iter().filter(|row| row.can_be_redefined() && !row.means_use()).map(|row| &*row.name);
            ["think", "touch"].into_iter().chain(idle).find_map(with_verb)
        }
        _ => spell_out(world, state, action, &clauses(world, state, action)),
    }
}

fn spell_out(world: &World, state: &State, action: Action, clauses: &[Clause<'_>]) -> Option<String> {
    let containers = |action: Action| action.wording(world).1.map(|thing| state.containers_of(thing?.item()?).next());
    let spell = |quote: &str, numbers: &[usize]| {
        let spell_clause = |(index, (word, name)): (usize, &Clause<'_>)| {
            let name = typable(name);
            match numbers.get(index) {
                _ if name.is_empty() => (*word).into(),
                Some(&number) if number > 0 => format!("{word} {quote}{name}{quote} #{number}"),
                _ => format!("{word} {quote}{name}{quote}"),
            }
        };
        clauses.iter().enumerate().map(spell_clause).collect::<Vec<String>>().join(" ")
    };
    let means_action = |command: &String| {
        let (tokens, mut parser) = (tokenise(command), Parser::new(world, state, &[], &[]));
        let is_whole = parser.read_command(&tokens) == tokens.len();
        let meant = match parser.parse() {
            Ok(Command::Act(actions)) => match actions[..] {
                [meant]
                | [Action::Unlock(..) | Action::UnlockItem(..), meant @ (Action::Open(_) | Action::OpenItem(_))] => {
                    meant
                }
                _ => return false,
            },
            Ok(Command::Attempt(_, meant)) => meant,
            Ok(Command::Show(View::Room)) => Action::Linger,
            _ => return false,
        };
        is_whole && alike(world, meant) == alike(world, action) && containers(meant) == containers(action)
    };
    let numbered = || {
        let scope = Scope::here(world, state);
        let [firsts, seconds] = [0, 1].map(|index| {
            let Some((word, name)) = clauses.get(index) else { return 0 };
            let name = normal(name);
            let near = scope.things.iter().filter(|(_, names)| looseness(&name, names).is_some()).count();
            if *word == "call" { world.characters.len() } else { near }
        });
        let numbers = (0..=seconds).flat_map(|second| (0..=firsts).map(move |first| [first, second]));
        numbers.flat_map(|numbers| QUOTES.map(|quote| spell(quote, &numbers))).find(means_action)
    };
    QUOTES.into_iter().map(|quote| spell(quote, &[])).find(means_action).or_else(numbered)
}

fn clauses<'w>(world: &'w World, state: &State, action: Action) -> Vec<Clause<'w>> {
    let item = |word: &'w str, item: ItemId| (word, world[item].label.name.clone());
    let door = |word: &'w str, door: DoorId| {
        let sides = state.sides(world);
        let name = UseTarget::Door(door).name(world);
        let has_same_name = sides.iter().filter(|side| world[side.place].label.name == name).count() > 1;
        match sides.iter().find(|side| side.door == Some(door)).and_then(|side| side.direction) {
            Some(way) if has_same_name => (word, format!("{way} {name}")),
            _ => (word, name.into()),
        }
    };
    let target = |word: &'w str, target: UseTarget| match target {
        UseTarget::Door(way) => door(word, way),
        _ => (word, target.name(world).into()),
    };
    let character = |word, who| target(word, UseTarget::Character(who));
    match action {
        Action::Go(exit) => vec![("enter", world[world[exit].place].label.name.clone())],
        Action::Take(it) => {
            let holder = state
                .holders_of(world, it)
                .find(|&who| state.character_room(who) == Some(state.room) && world.lets_player_take(who, it));
            let container = state.containers_of(it).next().map(|container| item("from", container));
            [item("take", it)].into_iter().chain(holder.map(|who| character("from", who)).or(container)).collect()
        }
        Action::Drop(it) => vec![item("drop", it)],
        Action::Destroy(it) => vec![item("destroy", it)],
        Action::Consume(it) => vec![item(world[it].meter_gains().unwrap_or_default().consuming_verb(), it)],
        Action::Give(it, who) => vec![item("give", it), character("to", who)],
        Action::Hit(who, it) => vec![character("hit", who), item("with", it)],
        Action::Open(way) => vec![door("open", way)],
        Action::Close(way) => vec![door("close", way)],
        Action::Lock(way, key) => vec![door("lock", way), item("with", key)],
        Action::Unlock(way, key) => vec![door("unlock", way), item("with", key)],
        Action::Use(it, on) => [item("use", it)].into_iter().chain(on.map(|on| target("on", on))).collect(),
        Action::Talk(who, topic) => match topic.map(|topic| &world[topic].cause) {
            Some(TriggerCause::Talk { about: Some(topic), .. }) => {
                vec![character("ask", who), ("about", topic.clone())]
            }
            _ => vec![character("talk to", who)],
        },
        Action::Call(who) => vec![character("call", who)],
        Action::Wait => vec![("wait", String::new())],
        Action::Fall => vec![("fall", String::new())],
        Action::Die => vec![("die", String::new())],
        Action::OpenItem(it) => vec![item("open", it)],
        Action::CloseItem(it) => vec![item("close", it)],
        Action::LockItem(it, key) => vec![item("lock", it), item("with", key)],
        Action::UnlockItem(it, key) => vec![item("unlock", it), item("with", key)],
        Action::Put(it, container) => {
            vec![
                item("put", it),
                item(world[container].container.as_ref().map_or("in", Container::preposition), container),
            ]
        }
        Action::Wear(it) => vec![item("wear", it)],
        Action::Remove(it) => vec![item("take off", it)],
        Action::Switch(it, is_on) => vec![item(if is_on { "turn on" } else { "turn off" }, it)],
        Action::Say(trigger) => match &world[trigger].cause {
            TriggerCause::Say(words) => vec![("say", words.clone())],
            _ => vec![("say", String::new())],
        },
        Action::Do(verb, noun, second) => {
            let TriggerVerb { phrase, meaning } = &world[verb];
            let first = noun.map_or((phrase.as_str(), String::new()), |noun| target(phrase, noun));
            [first].into_iter().chain(second.map(|second| target(meaning.preposition(), second))).collect()
        }
        Action::Linger | Action::Test(_) => vec![("look", String::new())],
    }
}

/// Normalises the parts of an action that make no difference: which copy, which key, which line of a topic.
pub(crate) fn alike(world: &World, action: Action) -> Action {
    let first_copy = |item: ItemId| world[item].first_copy;
    let first_thing = |thing: Option<UseTarget>| thing?.item().map(|item| UseTarget::Item(first_copy(item))).or(thing);
    let first_line = |line: TriggerId| world.triggers_on(&world[line].cause).next();
    match action {
        Action::Take(item) => Action::Take(first_copy(item)),
        Action::Drop(item) => Action::Drop(first_copy(item)),
        Action::Destroy(item) => Action::Destroy(first_copy(item)),
        Action::Consume(item) => Action::Consume(first_copy(item)),
        Action::Give(item, who) => Action::Give(first_copy(item), who),
        Action::Hit(who, item) => Action::Hit(who, first_copy(item)),
        Action::Lock(door, _) => Action::Lock(door, ItemId(0)),
        Action::Unlock(door, _) => Action::Unlock(door, ItemId(0)),
        Action::LockItem(item, _) => Action::LockItem(item, ItemId(0)),
        Action::UnlockItem(item, _) => Action::UnlockItem(item, ItemId(0)),
        Action::Put(item, container) => Action::Put(first_copy(item), container),
        Action::Use(item, target) => Action::Use(first_copy(item), first_thing(target)),
        Action::Do(verb, noun, second) => {
            let first = world.verb_ids().find(|&other| world[other].meaning == world[verb].meaning);
            Action::Do(first.unwrap_or(verb), first_thing(noun), first_thing(second))
        }
        Action::Say(line) => Action::Say(first_line(line).unwrap_or(line)),
        Action::Talk(who, topic) => Action::Talk(who, topic.and_then(first_line)),
        _ => action,
    }
}
