//! Triggers, and characters' dialogue.

use roomwright_core::json;
use rustc_hash::FxHashSet;

use super::{
    Loader, ObjectReader, look_up,
    reader::{MISSING_FIELD, UNKNOWN_NAME},
};
use crate::model::{CharacterId, FlagId, ItemId, Trigger, TriggerCause};

const CAUSES: [&str; 4] = ["use", "give", "talk", "defeat"];

impl Loader<'_> {
    pub fn read_triggers(
        &mut self,
        characters: Vec<(ObjectReader<'_>, Option<CharacterId>)>,
        files: Vec<ObjectReader<'_>>,
    ) {
        for (character, speaker) in characters {
            let Some(to) = speaker else { continue };
            for line in character.objects("dialogue") {
                line.variant.set("dialogue");
                self.add_trigger(&line, TriggerCause::Talk { to, about: line.text("about").map(String::from) });
            }
        }
        for file in files {
            for fields in file.objects("triggers") {
                match self.cause(&fields) {
                    Some(cause) => self.add_trigger(&fields, cause),
                    None => fields.abandon(),
                }
            }
        }
    }

    fn cause(&self, fields: &ObjectReader<'_>) -> Option<TriggerCause> {
        let character = |key| look_up(&self.names.characters, fields, key, "character").copied();
        let text = |key| fields.text(key).map(String::from);
        let causes: Vec<&str> = CAUSES.into_iter().filter(|key| fields.has(key)).collect();
        fields.variant.set(causes.first().copied().unwrap_or_default());
        match causes[..] {
            ["use"] => Some(TriggerCause::Use { item: text("use")?, on: text("on") }),
            ["give"] => Some(TriggerCause::Give { item: text("give")?, to: character("to")? }),
            ["talk"] => Some(TriggerCause::Talk { to: character("talk")?, about: text("about") }),
            ["defeat"] => Some(TriggerCause::Defeat(character("defeat")?)),
            _ => {
                let remedy = "give the trigger exactly one of `use`, `give`, `talk` and `defeat`";
                fields.report(&MISSING_FIELD, "", "the trigger does not say what fires it", remedy);
                None
            }
        }
    }

    fn flags(&mut self, fields: &ObjectReader<'_>, key: &'static str) -> Vec<FlagId> {
        let intern = |name: String| {
            *self.names.flags.entry(name).or_insert_with_key(|name| {
                self.world.flags.push(name.clone());
                FlagId::new(self.world.flags.len() - 1)
            })
        };
        fields.names(key).into_iter().map(intern).collect()
    }

    /// Reads new items, and the names of items that the trigger's character holds.
    fn rewards(&mut self, fields: &ObjectReader<'_>, key: &'static str, cause: &TriggerCause) -> Vec<ItemId> {
        let (mut items, mut chosen) = (Vec::new(), FxHashSet::default());
        for value in fields.elements(key) {
            let Some(name) = value.as_string_lit().map(|name| &*name.value) else {
                items.extend(fields.child(key, value).and_then(|item| self.add_item(&item, None)));
                continue;
            };
            let world = &self.world;
            let holder = cause.character().or_else(|| self.names.characters.get(cause.target()?).copied());
            let held = world.starting_items(holder.and_then(|holder| world[holder].inventory));
            match held.iter().find(|item| world[**item].label.name == name && chosen.insert(**item)) {
                Some(&item) => items.push(item),
                None if held.is_empty() => {
                    let message = format!("no character here holds an item named `{name}`");
                    let finding = fields.finding(&UNKNOWN_NAME, json::span(value), message);
                    fields.push(finding.remedy("for a new item, write an object with type, name and weight"));
                }
                None => {
                    let known = held.iter().map(|&item| world[item].label.name.as_str());
                    fields.unresolved(json::span(value), "item that the character holds", name, known);
                }
            }
        }
        items
    }

    fn add_trigger(&mut self, fields: &ObjectReader<'_>, cause: TriggerCause) {
        let has_conditions = !matches!(cause, TriggerCause::Defeat(_));
        let has_room = has_conditions && (fields.has("map") || fields.has("coords"));
        let mut trigger = Trigger {
            room: has_room.then(|| self.room(fields, ["map", "coords"])).flatten(),
            needs: if has_conditions { fields.names("needs") } else { Vec::new() },
            after: if has_conditions { self.flags(fields, "after") } else { Vec::new() },
            text: fields.prose("text"),
            otherwise: has_conditions.then(|| fields.prose("otherwise")).flatten(),
            consumes: Vec::new(),
            gives: self.rewards(fields, "gives", &cause),
            reveals: self.rewards(fields, "reveals", &cause),
            opens: fields.text("opens").map(String::from),
            sets: self.flags(fields, "sets"),
            meters: fields.meters(),
            origin: fields.origin(),
            cause,
        };
        for (name, span) in fields.texts("consumes") {
            if trigger.names().any(|known| known == name) {
                trigger.consumes.push(name.into());
            } else {
                fields.unresolved(span, "item that the trigger uses or needs", name, trigger.names());
            }
        }
        if let TriggerCause::Give { item, .. } = &trigger.cause
            && trigger.has_effects()
            && !trigger.consumes.contains(item)
        {
            trigger.consumes.push(item.clone());
        }
        self.world.triggers.push(trigger);
    }
}
