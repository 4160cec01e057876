//! Faults in items, inventories, keys, triggers and presets.

use roomwright_core::{Finding, words};
use rustc_hash::FxHashSet;

use super::codes;
use crate::{
    load::{Loaded, folder::Role},
    model::{DoorState, Item, Origin, World},
};

pub(super) fn check(loaded: &Loaded, findings: &mut Vec<Finding>) {
    let world = &loaded.world;
    // Copies made for presets and defaults share an origin, and are reported once.
    let mut seen = FxHashSet::default();
    let items: Vec<&Item> = world.items.iter().filter(|item| seen.insert(item.origin)).collect();
    inventories(world, findings);
    texts(world, &items, findings);
    keys(world, &items, findings);
    references(world, findings);
    for preset in world.presets.iter().filter(|preset| !preset.is_used) {
        findings.push(
            world
                .finding(&codes::UNUSED_PRESET, preset.origin, "name", "nothing uses this preset")
                .subject(&preset.name),
        );
    }
    if loaded.blockers().next().is_some() {
        return;
    }
    for &file in &loaded.idle_files {
        let (subject, message) = match Role::of(&world.file_name(file)) {
            Some(Role::Map) => (
                world.maps.iter().find(|map| map.origin.file == file).map(|map| &map.name),
                "no start, phase, goal or link leads to this map",
            ),
            Some(Role::Phase | Role::ShelvedPhase) => (None, "game.json does not list this phase"),
            _ => continue,
        };
        let origin = Origin { file, start: 0, end: world.sources[file].text().len() };
        findings.push(
            world.finding(&codes::UNUSED_PART, origin, "name", message).subject(subject.cloned().unwrap_or_default()),
        );
    }
}

fn inventories(world: &World, findings: &mut Vec<Finding>) {
    for inventory in &world.inventories {
        let Some(name) = &inventory.name else { continue };
        let rooms = inventory.rooms.iter().map(|&room| (world.room_origin(room), world.room_title(room)));
        let holders = inventory.holders.iter().map(|&who| (world[who].origin, world[who].label.name.clone()));
        let mut users = rooms.chain(holders).collect::<Vec<_>>();
        users.sort();
        let Some(((_, first), others)) = users.split_first() else {
            let finding =
                world.finding(&codes::UNUSED_INVENTORY, inventory.origin, "name", "no room or character names it");
            findings.push(finding.subject(name).remedy("name it in an `inventory` field, or remove it"));
            continue;
        };
        for (origin, user) in others {
            let finding = world.finding(
                &codes::SHARED_INVENTORY,
                *origin,
                "inventory",
                format!("{user} shares its items with {first}"),
            );
            findings.push(finding.subject(name).remedy("give each its own inventory, unless they are one place"));
        }
    }
}

fn texts(world: &World, items: &[&Item], findings: &mut Vec<Finding>) {
    for Item { label, origin, inventory, fixed, .. } in items {
        let mut report = |check, message, remedy| {
            findings.push(world.finding(check, *origin, "name", message).subject(&label.name).remedy(remedy))
        };
        let lies_in_room = inventory.is_some_and(|inventory| !world[inventory].rooms.is_empty());
        if lies_in_room && !fixed && label.text("location").is_none() {
            report(&codes::NO_LOCATION, "it lies in a room with no `location`", "add a \"location:…\" description");
        }
        if label.text("short").is_some() && label.text("look").is_none() {
            report(&codes::NO_LOOK, "it has `short` but no `look`", "change `short:` to `look:`");
        }
    }
}

fn near_miss<'a>(code: &str, others: impl IntoIterator<Item = &'a str>, otherwise: &str) -> String {
    words::closest(code, others).map_or(otherwise.into(), |near| format!("did you mean `{near}`?"))
}

fn door_codes(world: &World) -> indexmap::IndexSet<&str> {
    world.doors.iter().filter_map(|door| door.code.as_deref()).collect()
}

fn keys(world: &World, items: &[&Item], findings: &mut Vec<Finding>) {
    let door_codes = door_codes(world);
    let is_in_play = |item: &&&Item| {
        item.inventory.is_none_or(|stock| !world[stock].rooms.is_empty() || !world[stock].holders.is_empty())
    };
    let openers = world.triggers.iter().filter_map(|trigger| trigger.opens.as_deref());
    let opened: indexmap::IndexSet<&str> =
        items.iter().filter(is_in_play).filter_map(|item| item.code()).chain(openers).collect();
    let unopened: Vec<&str> = door_codes.difference(&opened).copied().take(1000).collect();
    let idle: Vec<&str> = opened.difference(&door_codes).copied().take(1000).collect();
    for item in items {
        if let Some(code) = item.code().filter(|code| !door_codes.contains(code)) {
            let finding =
                world.finding(&codes::KEY_FITS_NOTHING, item.origin, "code", format!("its code `{code}` fits no door"));
            findings.push(finding.subject(&item.label.name).remedy(near_miss(
                code,
                unopened.iter().copied(),
                "give a door that code",
            )));
        }
    }
    let mut seen = FxHashSet::default();
    for door in world.doors.iter().filter(|door| door.state == DoorState::Locked && seen.insert(door.origin)) {
        if let Some(code) = door.code.as_deref().filter(|code| !opened.contains(code)) {
            let finding =
                world.finding(&codes::LOCK_WITHOUT_KEY, door.origin, "code", format!("no key has its code `{code}`"));
            let remedy = near_miss(code, idle.iter().copied(), "put a key with that code in a room");
            findings.push(finding.subject(&world[door.place].label.name).remedy(remedy));
        }
    }
}

/// Names of items and flags, and the codes that triggers open, which can only be checked once everything is loaded.
pub(crate) fn references(world: &World, findings: &mut Vec<Finding>) {
    let door_codes = door_codes(world);
    for trigger in &world.triggers {
        if let Some(code) = trigger.opens.as_deref().filter(|code| !door_codes.contains(code)) {
            let finding =
                world.finding(&codes::UNKNOWN_NAME, trigger.origin, "opens", format!("no door has the code `{code}`"));
            findings.push(finding.subject(code).remedy(words::suggest(code, door_codes.iter().copied())));
        }
    }
    let items: indexmap::IndexSet<&str> = world.items.iter().map(|item| item.label.name.as_str()).collect();
    let mut targets = items.clone();
    targets.extend(world.characters.iter().map(|who| who.label.name.as_str()));
    targets.extend(world.doors.iter().map(|door| world[door.place].label.name.as_str()));
    let flags: indexmap::IndexSet<&str> =
        world.triggers.iter().flat_map(|trigger| &trigger.sets).map(|&flag| world[flag].as_str()).collect();
    let mut require = |origin, key, name: &str, noun, known: &indexmap::IndexSet<&str>| {
        if !known.contains(name) {
            let finding = world.finding(&codes::UNKNOWN_NAME, origin, key, format!("no {noun} is named `{name}`"));
            findings.push(finding.subject(name).remedy(words::suggest(name, known.iter().copied())));
        }
    };
    for objective in world.game.objectives() {
        objective.items.iter().for_each(|name| require(objective.origin, "items", name, "item", &items));
    }
    for trigger in &world.triggers {
        let verb = if trigger.cue.character().is_some() { "give" } else { "use" };
        trigger.cue.item().into_iter().for_each(|name| require(trigger.origin, verb, name, "item", &items));
        trigger
            .cue
            .target()
            .into_iter()
            .for_each(|name| require(trigger.origin, "on", name, "item, character or door", &targets));
        trigger.needs.iter().for_each(|name| require(trigger.origin, "needs", name, "item", &items));
        trigger
            .after
            .iter()
            .for_each(|&flag| require(trigger.origin, "after", &world[flag], "flag that a trigger sets", &flags));
    }
}
