//! Triggers, and characters' dialogue.

use roomwright_core::json::{self, ast};
use rustc_hash::FxHashSet;

use super::{
    Loader, ObjectReader, look_up,
    reader::{BAD_VALUE, UNKNOWN_NAME},
};
use crate::{
    file::objects::CAUSES,
    model::{
        CharacterId, FlagId, ItemId, Trigger, TriggerCause, TriggerVerb, VerbId,
        phrases::{normal, spoken},
        vocabulary::{LONGEST_PHRASE, Verb},
    },
};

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

    fn cause(&mut self, fields: &ObjectReader<'_>) -> Option<TriggerCause> {
        let character = |key| look_up(&self.names.characters, fields, key, "character").copied();
        let text = |key| fields.text(key).map(String::from);
        Some(match fields.one_of(CAUSES, "the trigger does not say what fires it")? {
            "use" => TriggerCause::Use { item: text("use")?, on: text("on") },
            "give" => TriggerCause::Give { item: text("give")?, to: character("to")? },
            "talk" => TriggerCause::Talk { to: character("talk")?, about: text("about") },
            "defeat" => TriggerCause::Defeat(character("defeat")?),
            "verbs" => TriggerCause::Verbs { verbs: self.verbs(fields)?, noun: text("noun"), second: text("second") },
            "say" => TriggerCause::Say(spoken_words(fields)?),
            "enter" => TriggerCause::Enter(self.rooms_in_field(fields, "enter")?),
            "leave" => TriggerCause::Leave(self.rooms_in_field(fields, "leave")?),
            _ => {
                let since = text("since").map(|name| self.flag(name));
                TriggerCause::Turns { count: fields.integer("turns")?.unsigned_abs(), since }
            }
        })
    }

    /// A phrase that is not a verb yet becomes one of this game's own.
    fn verbs(&mut self, fields: &ObjectReader<'_>) -> Option<Vec<VerbId>> {
        let mut verbs = Vec::new();
        for phrase in fields.names("verbs").iter().map(|phrase| normal(phrase)) {
            let id = VerbId::new(self.world.verbs.len());
            let known = if phrase == "any" { Some(Verb::Any) } else { self.world.vocabulary.verb(&phrase) };
            let meaning = known.filter(|&verb| verb != Verb::Unknown).unwrap_or(Verb::Own(id));
            let is_plain = |word: &str| word.contains(char::is_alphanumeric) && word != "then";
            if !meaning.can_fire_triggers() {
                let message = format!("`{phrase}` takes no turn, so it cannot fire a trigger");
                fields.report(&BAD_VALUE, "verbs", message, "use another verb");
            } else if !phrase.split(' ').all(is_plain) || phrase.split(' ').count() > LONGEST_PHRASE {
                let remedy = format!("write each verb as a text of its own, with 1 to {LONGEST_PHRASE} words");
                fields.report(&BAD_VALUE, "verbs", format!("`{phrase}` cannot be typed as a verb"), remedy);
            } else {
                verbs.push(*self.names.verbs.entry(phrase).or_insert_with_key(|phrase| {
                    self.world.vocabulary.own.extend((meaning == Verb::Own(id)).then(|| (phrase.clone(), meaning)));
                    self.world.verbs.push(TriggerVerb { phrase: phrase.clone(), meaning });
                    id
                }));
            }
        }
        if fields.elements("verbs").is_empty() {
            fields.report(&BAD_VALUE, "verbs", "`verbs` is empty", "write a verb, or `any`");
        }
        Some(verbs).filter(|verbs| !verbs.is_empty())
    }

    pub fn flag(&mut self, name: String) -> FlagId {
        *self.names.flags.entry(name).or_insert_with_key(|name| {
            self.world.flags.push(name.clone());
            FlagId::new(self.world.flags.len() - 1)
        })
    }

    fn flags(&mut self, fields: &ObjectReader<'_>, key: &'static str) -> Vec<FlagId> {
        fields.names(key).into_iter().map(|name| self.flag(name)).collect()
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
            let holder =
                cause.character().or_else(|| cause.targets().find_map(|name| self.names.characters.get(name).copied()));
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
            otherwise: fields.applies("otherwise").then(|| fields.prose("otherwise")).flatten(),
            consumes: Vec::new(),
            gives: self.rewards(fields, "gives", &cause),
            reveals: self.rewards(fields, "reveals", &cause),
            opens: fields.text("opens").map(String::from),
            sets: self.flags(fields, "sets"),
            meters: fields.meters(),
            tests: if has_conditions { self.tests(fields) } else { Vec::new() },
            effects: self.effects(fields),
            score: fields.integer("score").unwrap_or(0),
            ends: look_up(&self.names.endings, fields, "ends", "ending").copied(),
            refuses: fields.applies("refuse") && fields.boolean("refuse") == Some(true),
            repeats: has_conditions && fields.boolean("repeat") == Some(true),
            is_secret: fields.applies("secret") && fields.boolean("secret").unwrap_or_else(|| opens_something(fields)),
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
        trigger.repeats |= !trigger.has_effects() && !matches!(trigger.cause, TriggerCause::Turns { .. });
        self.world.triggers.push(trigger);
    }
}

fn spoken_words(fields: &ObjectReader<'_>) -> Option<String> {
    let words = spoken(fields.text("say")?);
    if words.is_empty() {
        fields.report(&BAD_VALUE, "say", "`say` has no words", "write what the player must say");
    }
    Some(words).filter(|words| !words.is_empty())
}

/// A topic that opens something is a password, unless the author says that it is not.
fn opens_something(fields: &ObjectReader<'_>) -> bool {
    let opens = |effect: &ast::Object<'_>| ["open", "unlock"].iter().any(|key| json::property(effect, key).is_some());
    fields.has("opens") || fields.elements("then").iter().filter_map(ast::Value::as_object).any(opens)
}
