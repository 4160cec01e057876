//! The commands for a game's author. They start with `@`, and are off for players.

use roomwright_core::words;

use super::Session;
use crate::{
    model::{ItemId, RoomId, TriggerId, phrases::normal},
    parser::nouns::looseness,
    rules::{Action, TestStep},
};

const HELP: &str = "\
@goto ROOM: go to a room, given by its name or as MAP:X,Y,Z
@fetch ITEM: get an item, wherever it is
@flags: show the flags and counters
@set FLAG, @clear FLAG: change a flag
@rules: say which trigger fires, or stop saying it";

/// The first of the things whose names fit a phrase best.
fn find<T: Copy>(phrase: &str, noun: &str, things: impl Iterator<Item = (T, Vec<String>)>) -> Result<T, String> {
    let (things, typed): (Vec<_>, _) = (things.collect(), normal(phrase));
    let fit = |(thing, names): &(T, Vec<String>)| {
        Some((looseness(&typed, &names.iter().map(|name| normal(name)).collect::<Vec<_>>())?, *thing))
    };
    things.iter().filter_map(fit).min_by_key(|(tier, _)| *tier).map(|(_, thing)| thing).ok_or_else(|| {
        let near = words::closest(phrase, things.iter().map(|(_, names)| names[0].as_str()));
        let advice = near.map(|near| format!(" Did you mean \"{near}\"?")).unwrap_or_default();
        format!("No {noun} is named \"{phrase}\".{advice}")
    })
}

impl Session {
    /// Turns on the testing commands, which `@help` lists.
    pub fn with_testing(self) -> Self {
        Self { is_testing: true, ..self }
    }

    /// Runs a line without its `@`.
    pub(super) fn run_test_command(&mut self, line: &str) {
        if !self.is_testing {
            return self.tell("Commands that start with @ are for testing, and are turned off.");
        }
        let world = self.world.clone();
        let (verb, name) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let (verb, name) = (verb.to_lowercase(), name.trim());
        let step = match verb.as_str() {
            "goto" if !name.is_empty() => {
                let names = |room: RoomId| {
                    let position = format!("{}:{}", world[world[room].map].name, world[room].at);
                    (room, world.room_label(room).names().cloned().chain([position]).collect())
                };
                find(name, "room", world.room_ids().map(names)).map(TestStep::Goto)
            }
            "fetch" if !name.is_empty() => {
                let mut items: Vec<_> = world.item_ids().collect();
                items.sort_by_key(|&item| self.state().carries(item));
                let names = |item: ItemId| (item, world[item].label.names().cloned().collect());
                find(name, "item", items.into_iter().map(names)).map(TestStep::Fetch)
            }
            "set" | "clear" if !name.is_empty() => {
                let flags = world.flag_ids().map(|flag| (flag, vec![world[flag].clone()]));
                find(name, "flag", flags).map(|flag| TestStep::Flag(flag, verb == "set"))
            }
            "flags" => Err(self.flags()),
            "rules" => {
                self.is_tracing = !self.is_tracing;
                Err(format!("Triggers are {} when they fire.", if self.is_tracing { "named" } else { "not named" }))
            }
            _ => Err(HELP.into()),
        };
        match step {
            Ok(step) => _ = self.take_turn(format!("@{line}"), &[Action::Test(step)]),
            Err(text) => self.tell(text),
        }
    }

    fn flags(&self) -> String {
        let (world, state) = (self.world(), self.state());
        let flags =
            |is_set| world.flag_ids().filter(move |&flag| state.is_set(flag) == is_set).map(|flag| world[flag].clone());
        let counters = world.counters.iter().zip(&state.counters).map(|(it, value)| format!("{} = {value}", it.name));
        let lists: [(_, Vec<String>); 3] =
            [("Set", flags(true).collect()), ("Not set", flags(false).collect()), ("Counters", counters.collect())];
        let line = |(heading, names): (&str, Vec<String>)| {
            format!("{heading}: {}", if names.is_empty() { "none".into() } else { names.join(", ") })
        };
        lists.map(line).join("\n")
    }

    /// Names a trigger that has fired, and says where it is written.
    pub(super) fn trace(&self, id: TriggerId) -> String {
        let trigger = &self.world[id];
        format!("[{}: {}]", self.world.line_name(trigger.origin), trigger.cause.describe(&self.world))
    }
}
