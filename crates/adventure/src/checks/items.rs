//! Checks of items, inventories, keys, triggers and presets.

use indexmap::IndexSet;
use roomwright_core::words;
use rustc_hash::FxHashSet;

use super::{maps::check_look, reporter::Reporter};
use crate::{
    file::{
        folder::FileRole,
        load::{LoadedGame, MAX_SUGGESTIONS, UNKNOWN_NAME},
    },
    model::{Condition, Container, DoorState, Effect, Item, Origin, Trigger, TriggerCause, World},
};

roomwright_core::checks! {
    SHARED_INVENTORY = Warning SharedInventory "Several rooms or characters use the same inventory."
        "They share its items: an item that is taken from one is gone from all, in play and in proofs. For separate \
        copies, give each room or character a separate inventory.";
    KEY_FITS_NOTHING = Warning KeyFitsNoDoor "No door or container has this key's code."
        "Codes must match exactly, including letter case.";
    LOCK_WITHOUT_KEY = Warning LockWithoutKey "Nothing in the game opens this locked door or container."
        "No key in the game has its code, and no trigger opens it.";
    NO_LOCATION = Note NoLocationText "An item lies in a room, and has no `location` text."
        "Roomwright lists only the name, and the original engine prints null after it. Add a description such as \
        \"location:on a desk\".";
    UNUSED_INVENTORY = Warning UnusedInventory "No room or character uses this inventory."
        "Its items are not in the game. Put its name in an `inventory` field, or remove the file.";
    UNUSED_PART = Warning UnusedMapOrPhase "Nothing leads to this map, or game.json does not list this phase."
        "Errors in such a file do not stop the game from being played. Link to the map, list the phase, or remove \
        the file.";
    UNUSED_PRESET = Note UnusedPreset "Nothing uses this preset." "Use the preset, or remove it.";
}

pub(super) fn check(loaded: &LoadedGame, report: &mut Reporter<'_>) {
    let world = &loaded.world;
    // Copies made for presets and defaults share an origin, and are reported once.
    let mut seen = FxHashSet::default();
    let items: Vec<&Item> = world.items.iter().filter(|item| seen.insert(item.origin)).collect();
    inventories(world, report);
    for Item { label, origin, inventory, fixed, inside, .. } in &items {
        let lies_in_room = inventory.is_some_and(|inventory| !world[inventory].rooms.is_empty());
        if lies_in_room && !fixed && inside.is_none() && label.text("location").is_none() {
            let message = "the item lies in a room, but has no `location` description";
            report.add(&NO_LOCATION, (*origin, "name", &label.name), message, "add a \"location:…\" description");
        }
        check_look(report, label, *origin, "name");
    }
    keys(world, &items, report);
    references(world, report);
    for preset in world.presets.iter().filter(|preset| !preset.is_used) {
        report.add(&UNUSED_PRESET, (preset.origin, "name", &preset.name), "nothing uses this preset", "");
    }
    for &file in loaded.blocking_errors().next().is_none().then_some(&loaded.unused_files).into_iter().flatten() {
        let message = match FileRole::of(&world.file_name(file)) {
            Some(FileRole::Map) => "no start, phase, goal or link leads to this map",
            Some(FileRole::Phase | FileRole::FallbackPhase) => "game.json does not list this phase",
            _ => continue,
        };
        let name =
            world.maps.binary_search_by_key(&file, |map| map.origin.file).map_or("", |map| &world.maps[map].name);
        let origin = Origin { file, start: 0, end: world.sources[file].text().len() };
        report.add(&UNUSED_PART, (origin, "name", name), message, "");
    }
}

fn inventories(world: &World, report: &mut Reporter<'_>) {
    for inventory in &world.inventories {
        let Some(name) = &inventory.name else { continue };
        let rooms = inventory.rooms.iter().map(|&room| (world.room_origin(room), world.room_title(room)));
        let holders = inventory.holders.iter().map(|&who| (world[who].origin, world[who].label.name.clone()));
        let mut users = rooms.chain(holders).collect::<Vec<_>>();
        users.sort();
        if users.is_empty() {
            let remedy = "put its name in an `inventory` field, or remove the file";
            report.add(&UNUSED_INVENTORY, (inventory.origin, "name", name), "nothing uses this inventory", remedy);
        }
        for (origin, user) in users.iter().skip(1) {
            let message = format!("{user} shares its items with {}", users[0].1);
            let remedy = "use separate inventories, unless the sharing is intended";
            report.add(&SHARED_INVENTORY, (*origin, "inventory", name), &message, remedy);
        }
    }
}

fn door_codes(world: &World) -> IndexSet<&str> {
    world.doors.iter().filter_map(|door| door.code.as_deref()).collect()
}

fn containers(world: &World) -> impl Iterator<Item = (&Item, &Container)> {
    world.items.iter().filter_map(|item| Some((item, item.container.as_ref()?)))
}

fn keys(world: &World, items: &[&Item], report: &mut Reporter<'_>) {
    let mut door_codes = door_codes(world);
    door_codes.extend(containers(world).filter_map(|(_, container)| container.code.as_deref()));
    let is_in_play =
        |item: &&&Item| item.inventory.is_none_or(|id| !world[id].rooms.is_empty() || !world[id].holders.is_empty());
    let unlocked = world.effects.iter().flat_map(|effect| match effect {
        Effect::Openness(things, DoorState::Open) | Effect::Unlock(things) => &things[..],
        _ => &[],
    });
    let openers = world.triggers.iter().filter_map(|trigger| trigger.opens.as_deref());
    let openers = openers.chain(unlocked.filter_map(|&thing| world.code_of(thing)));
    let opened: IndexSet<&str> =
        items.iter().filter(is_in_play).filter_map(|item| item.code()).chain(openers).collect();
    let unopened: Vec<&str> = door_codes.difference(&opened).copied().collect();
    let unused: Vec<&str> = opened.difference(&door_codes).copied().collect();
    let suggest = |number: usize, code: &str, others: &[&str], otherwise: &str| {
        let near = (number < MAX_SUGGESTIONS).then(|| words::closest(code, others.iter().copied())).flatten();
        near.map_or(otherwise.into(), |near| format!("did you mean `{near}`?"))
    };
    let keys = items.iter().filter_map(|item| Some((item, item.code().filter(|code| !door_codes.contains(code))?)));
    for (number, (key, code)) in keys.enumerate() {
        let (message, remedy) = (format!("no door has the key's code `{code}`"), "give a door that code");
        let remedy = suggest(number, code, &unopened, remedy);
        report.add(&KEY_FITS_NOTHING, (key.origin, "code", &key.label.name), &message, &remedy);
    }
    let mut seen = FxHashSet::default();
    let doors =
        world.doors.iter().map(|door| (door.origin, "door", &world[door.place].label, Some(door.state), &door.code));
    let lids = containers(world).map(|(item, it)| (item.origin, "container", &*item.label, it.lid, &it.code));
    let locked =
        doors.chain(lids).filter(|&(origin, .., state, _)| state == Some(DoorState::Locked) && seen.insert(origin));
    let locks = locked.filter_map(|lock| Some((lock, lock.4.as_deref().filter(|code| !opened.contains(code))?)));
    for (number, ((origin, noun, label, ..), code)) in locks.enumerate() {
        let message = format!("no key has the {noun}'s code `{code}`");
        let remedy = suggest(number, code, &unused, "put a key with that code in a room");
        report.add(
            &LOCK_WITHOUT_KEY,
            (origin, if noun == "door" { "code" } else { "lock" }, &label.name),
            &message,
            &remedy,
        );
    }
}

/// Checks the names of items and flags, and the codes that triggers open. This needs the whole game.
pub(crate) fn references(world: &World, report: &mut Reporter<'_>) {
    let door_codes = door_codes(world);
    let items: IndexSet<&str> = world.items.iter().map(|item| item.label.name.as_str()).collect();
    let mut targets = items.clone();
    targets.extend(world.characters.iter().map(|who| who.label.name.as_str()));
    targets.extend(world.doors.iter().map(|door| world[door.place].label.name.as_str()));
    let flags: IndexSet<&str> =
        world.trigger_ids().flat_map(|id| world.flags_set_by(id)).map(|flag| world[flag].as_str()).collect();
    let first = report.findings.len();
    let mut require = |origin, key, name: &str, problem, known: &IndexSet<&str>| {
        if known.contains(name) {
            return;
        }
        // Locating the field parses its object again, which for a long list costs as much as a suggestion.
        let is_early = report.findings.len() - first < MAX_SUGGESTIONS;
        let (key, remedy) = if is_early { (key, words::suggest(name, known.iter().copied())) } else { ("", "".into()) };
        report.add(&UNKNOWN_NAME, (origin, key, name), &format!("{problem} `{name}`"), &remedy);
    };
    const NO_ITEM: &str = "no item is named";
    const NO_FLAG: &str = "no trigger sets the flag";
    for objective in world.game.objectives() {
        objective.items.iter().for_each(|name| require(objective.origin, "items", name, NO_ITEM, &items));
    }
    for trigger @ Trigger { cause, needs, after, opens, origin, .. } in &world.triggers {
        if let Some(code) = opens {
            require(*origin, "opens", code, "no door has the code", &door_codes);
        }
        if let Some(name) = cause.item() {
            require(*origin, if cause.character().is_some() { "give" } else { "use" }, name, NO_ITEM, &items);
        }
        for name in cause.targets() {
            let key = match cause {
                TriggerCause::Verbs { noun, .. } => {
                    if noun.as_deref() == Some(name) {
                        "noun"
                    } else {
                        "second"
                    }
                }
                _ => "on",
            };
            require(*origin, key, name, "no item, character or door is named", &targets);
        }
        needs.iter().for_each(|name| require(*origin, "needs", name, NO_ITEM, &items));
        for flag in trigger.flags_needed() {
            require(*origin, if after.contains(&flag) { "after" } else { "since" }, &world[flag], NO_FLAG, &flags);
        }
    }
    let tested = world.conditions.iter().map(|it| if let Condition::Flag(flag) = it { Some(*flag) } else { None });
    let cleared = world.effects.iter().map(|it| if let Effect::Flag(flag, false) = it { Some(*flag) } else { None });
    let parts = tested.map(|flag| ("flag", flag)).chain(cleared.map(|flag| ("clear", flag)));
    for ((key, flag), origin) in parts.zip(&world.part_origins) {
        flag.into_iter().for_each(|flag| require(*origin, key, &world[flag], NO_FLAG, &flags));
    }
}
