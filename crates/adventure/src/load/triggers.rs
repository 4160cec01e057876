//! Triggers, and characters' dialogue.

use roomwright_core::json;
use rustc_hash::FxHashSet;

use super::{Fields, Loader, look_up};
use crate::{
    check::codes,
    model::{CharacterId, Cue, FlagId, ItemId, Meters, Trigger},
};

const CUES: [&str; 4] = ["use", "give", "talk", "defeat"];

impl Loader<'_> {
    pub fn read_triggers(&mut self, characters: Vec<(Fields<'_>, Option<CharacterId>)>, files: Vec<Fields<'_>>) {
        for (character, speaker) in characters {
            let Some(to) = speaker else { continue };
            for line in character.objects("dialogue") {
                self.add_trigger(&line, Cue::Talk { to, about: line.text("about").map(String::from) });
            }
        }
        for file in files {
            for fields in file.require("triggers").objects("triggers") {
                match self.cue(&fields) {
                    Some(cue) => self.add_trigger(&fields, cue),
                    None => fields.abandon(),
                }
            }
        }
    }

    fn cue(&self, fields: &Fields<'_>) -> Option<Cue> {
        let character = |key| look_up(&self.names.characters, fields.require(key), key, "character").copied();
        let text = |key| fields.text(key).map(String::from);
        match CUES.into_iter().filter(|key| fields.has(key)).collect::<Vec<_>>()[..] {
            ["use"] => Some(Cue::Use { item: text("use")?, on: text("on") }),
            ["give"] => Some(Cue::Give { item: text("give")?, to: character("to")? }),
            ["talk"] => Some(Cue::Talk { to: character("talk")?, about: text("about") }),
            ["defeat"] => Some(Cue::Defeat(character("defeat")?)),
            _ => {
                let remedy = "give it exactly one of `use`, `give`, `talk` and `defeat`";
                fields.report(&codes::MISSING_FIELD, "", "the trigger does not say what sets it off", remedy);
                None
            }
        }
    }

    fn flags(&mut self, fields: &Fields<'_>, key: &'static str) -> Vec<FlagId> {
        let intern = |name: String| {
            *self.names.flags.entry(name).or_insert_with_key(|name| {
                self.world.flags.push(name.clone());
                FlagId::new(self.world.flags.len() - 1)
            })
        };
        fields.names(key).into_iter().map(intern).collect()
    }

    /// New items, written in full, or the names of items that the cue's character holds.
    fn yields(&mut self, fields: &Fields<'_>, key: &'static str, cue: &Cue) -> Vec<ItemId> {
        let (mut items, mut chosen) = (Vec::new(), FxHashSet::default());
        for value in fields.elements(key) {
            let Some(name) = value.as_string_lit().map(|name| &*name.value) else {
                items.extend(fields.child(key, value).and_then(|item| self.add_item(&item, None)));
                continue;
            };
            let world = &self.world;
            let holder = cue.character().or_else(|| self.names.characters.get(cue.target()?).copied());
            let held = world.stock(holder.and_then(|holder| world[holder].inventory));
            match held.iter().find(|item| world[**item].label.name == name && chosen.insert(**item)) {
                Some(&item) => items.push(item),
                None if held.is_empty() => {
                    let message = format!("no character here holds an item named `{name}`");
                    let finding = fields.finding(&codes::UNKNOWN_NAME, json::span(value), message);
                    fields.push(finding.remedy("write a new item out in full, with type, name and weight"));
                }
                None => {
                    let known = held.iter().map(|&item| world[item].label.name.as_str());
                    fields.unresolved(json::span(value), "item that the character holds", name, known);
                }
            }
        }
        items
    }

    fn add_trigger(&mut self, fields: &Fields<'_>, cue: Cue) {
        // A death happens once and cannot be tried again, so it takes no conditions.
        let has_conditions = !matches!(cue, Cue::Defeat(_));
        let is_tied = has_conditions && fields.value("map").or(fields.value("coords")).is_some();
        let [health, food, water] = ["health", "food", "water"].map(|key| fields.parsed(key).unwrap_or_default());
        let mut trigger = Trigger {
            room: is_tied.then(|| self.room(fields, ["map", "coords"])).flatten(),
            needs: if has_conditions { fields.names("needs") } else { Vec::new() },
            after: if has_conditions { self.flags(fields, "after") } else { Vec::new() },
            text: fields.prose("text"),
            otherwise: has_conditions.then(|| fields.prose("otherwise")).flatten(),
            consumes: Vec::new(),
            gives: self.yields(fields, "gives", &cue),
            reveals: self.yields(fields, "reveals", &cue),
            opens: fields.text("opens").map(String::from),
            sets: self.flags(fields, "sets"),
            meters: Meters { health, food, water },
            origin: fields.origin(),
            cue,
        };
        for (name, span) in fields.texts("consumes") {
            if trigger.names().any(|known| known == name) {
                trigger.consumes.push(name.into());
            } else {
                fields.unresolved(span, "item that the trigger uses or needs", name, trigger.names());
            }
        }
        if let Cue::Give { item, .. } = &trigger.cue
            && trigger.has_effects()
            && !trigger.consumes.contains(item)
        {
            trigger.consumes.push(item.clone());
        }
        self.world.triggers.push(trigger);
    }
}
