//! Turns actions back into commands. Each command is parsed again, so that no unusual name can break a route.

use super::{
    Command, Parser, View,
    nouns::{Scope, looseness},
    tokens::tokenise,
};
use crate::{
    model::{UseTarget, 
        DoorId, ItemId, TriggerCause, World,
        phrases::{normal, typable},
    },
    rules::{Action, State, },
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
type Clause = (&'static str, String);

fn command_for(world: &World, state: &State, action: Action) -> Option<String> {
    if let Action::Go(exit) = action
        && let Some(way) = world[exit].direction
    {
        return Some(way.name().into());
    }
    let clauses = clauses(world, state, action);
    let spell = |quote: &str, numbers: &[usize]| {
        let spell_clause = |(index, (word, name)): (usize, &Clause)| {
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
                [meant] | [Action::Unlock(..), meant @ Action::Open(_)] => meant,
                _ => return false,
            },
            Ok(Command::Show(View::Room)) => Action::Linger,
            _ => return false,
        };
        is_whole && alike(world, meant) == alike(world, action)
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

fn clauses(world: &World, state: &State, action: Action) -> Vec<Clause> {
    let item = |word, item: ItemId| (word, world[item].label.name.clone());
    let door = |word, door: DoorId| {
        let sides = world.sides_of(state.room);
        let name = UseTarget::Door(door).name(world);
        let has_same_name = sides.iter().filter(|side| world[side.place].label.name == name).count() > 1;
        match sides.iter().find(|side| side.door == Some(door)).and_then(|side| side.direction) {
            Some(way) if has_same_name => (word, format!("{way} {name}")),
            _ => (word, name.into()),
        }
    };
    let target = |word, target: UseTarget| match target {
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
            [item("take", it)].into_iter().chain(holder.map(|who| character("from", who))).collect()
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
        Action::Linger => vec![("look", String::new())],
    }
}

/// Normalises the parts of an action that make no difference: which copy, which key, which line of a topic.
pub(crate) fn alike(world: &World, action: Action) -> Action {
    let first_copy = |item: ItemId| world[item].first_copy;
    match action {
        Action::Take(item) => Action::Take(first_copy(item)),
        Action::Drop(item) => Action::Drop(first_copy(item)),
        Action::Destroy(item) => Action::Destroy(first_copy(item)),
        Action::Consume(item) => Action::Consume(first_copy(item)),
        Action::Give(item, who) => Action::Give(first_copy(item), who),
        Action::Hit(who, item) => Action::Hit(who, first_copy(item)),
        Action::Lock(door, _) => Action::Lock(door, ItemId(0)),
        Action::Unlock(door, _) => Action::Unlock(door, ItemId(0)),
        Action::Use(item, Some(UseTarget::Item(other))) => {
            Action::Use(first_copy(item), Some(UseTarget::Item(first_copy(other))))
        }
        Action::Use(item, target) => Action::Use(first_copy(item), target),
        Action::Talk(who, topic) => {
            Action::Talk(who, topic.and_then(|topic| world.triggers_on(&world[topic].cause).next()))
        }
        _ => action,
    }
}
