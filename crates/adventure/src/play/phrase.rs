//! From actions back to commands. Each is parsed again before it is trusted, so no name can garble a route.

use super::{
    narrate::View,
    nouns::{Scope, looseness},
    parser::{Command, Parser},
    tokens::{normal, tokenise, typable},
};
use crate::{
    model::{Cue, DoorId, ItemId, World},
    rules::{Action, State, Target},
};

/// A name is tried bare, and then in quotes.
const QUOTES: [&str; 2] = ["", "\""];

/// Commands that carry the actions out, one each, from this state; `None` if no command says one of them.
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
        let name = Target::Door(door).name(world);
        let has_namesake = sides.iter().filter(|side| world[side.place].label.name == name).count() > 1;
        match sides.iter().find(|side| side.door == Some(door)).and_then(|side| side.direction) {
            Some(way) if has_namesake => (word, format!("{way} {name}")),
            _ => (word, name.into()),
        }
    };
    let target = |word, target: Target| match target {
        Target::Door(way) => door(word, way),
        _ => (word, target.name(world).into()),
    };
    let character = |word, who| target(word, Target::Character(who));
    match action {
        Action::Go(exit) => vec![("enter", world[world[exit].place].label.name.clone())],
        Action::Take(it) => {
            let holder = state
                .holders_of(world, it)
                .find(|&who| state.character_room(who) == Some(state.room) && world.parts_with(who, it));
            [item("take", it)].into_iter().chain(holder.map(|who| character("from", who))).collect()
        }
        Action::Drop(it) => vec![item("drop", it)],
        Action::Destroy(it) => vec![item("destroy", it)],
        Action::Consume(it) => vec![item(super::consuming(world[it].nourishment().unwrap_or_default()), it)],
        Action::Give(it, who) => vec![item("give", it), character("to", who)],
        Action::Hit(who, it) => vec![character("hit", who), item("with", it)],
        Action::Open(way) => vec![door("open", way)],
        Action::Close(way) => vec![door("close", way)],
        Action::Lock(way, key) => vec![door("lock", way), item("with", key)],
        Action::Unlock(way, key) => vec![door("unlock", way), item("with", key)],
        Action::Use(it, on) => [item("use", it)].into_iter().chain(on.map(|on| target("on", on))).collect(),
        Action::Talk(who, topic) => match topic.map(|topic| &world[topic].cue) {
            Some(Cue::Talk { about: Some(topic), .. }) => vec![character("ask", who), ("about", topic.clone())],
            _ => vec![character("talk to", who)],
        },
        Action::Call(who) => vec![character("call", who)],
        Action::Wait => vec![("wait", String::new())],
        Action::Fall => vec![("fall", String::new())],
        Action::Die => vec![("die", String::new())],
        Action::Linger => vec![("look", String::new())],
    }
}

/// The action with whatever makes no difference made the same: which copy, which key, which line of a topic.
pub(super) fn alike(world: &World, action: Action) -> Action {
    let twin = |item: ItemId| world[item].twin;
    match action {
        Action::Take(item) => Action::Take(twin(item)),
        Action::Drop(item) => Action::Drop(twin(item)),
        Action::Destroy(item) => Action::Destroy(twin(item)),
        Action::Consume(item) => Action::Consume(twin(item)),
        Action::Give(item, who) => Action::Give(twin(item), who),
        Action::Hit(who, item) => Action::Hit(who, twin(item)),
        Action::Lock(door, _) => Action::Lock(door, ItemId(0)),
        Action::Unlock(door, _) => Action::Unlock(door, ItemId(0)),
        Action::Use(item, Some(Target::Item(other))) => Action::Use(twin(item), Some(Target::Item(twin(other)))),
        Action::Use(item, target) => Action::Use(twin(item), target),
        Action::Talk(who, topic) => {
            Action::Talk(who, topic.and_then(|topic| world.triggers_on(&world[topic].cue).next()))
        }
        _ => action,
    }
}
