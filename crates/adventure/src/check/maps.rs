//! Faults in how maps and places are written.

use roomwright_core::{Finding, Severity, words};
use rustc_hash::FxHashSet;

use super::codes;
use crate::model::{Direction, Entry, Fill, Map, MapId, PlaceKind, World};

/// Phrases by which a room's text says that the player is dead.
const FATAL_PHRASES: [&str; 5] = ["you died", "you die.", "you are dead", "you have died", "you were killed"];

pub(super) fn check(world: &World, findings: &mut Vec<Finding>) {
    for id in world.map_ids() {
        let map = &world[id];
        for (index, entry) in map.entries.iter().enumerate() {
            let found = match map.listed[&entry.point] {
                last if last != index => vec![repeated(world, entry, &map.entries[last])],
                _ => listed_wall(world, map, entry).into_iter().chain(leads_nowhere(world, map, entry)).collect(),
            };
            let name = &world[entry.place].label.name;
            findings.extend(
                found.into_iter().map(|finding| finding.subject(name).detail("coords", entry.point.to_string())),
            );
        }
        findings.extend(undefined_sides(world, id));
        findings.extend(default_floor(world, map));
    }
    for room in world.room_ids().filter(|&room| world.is_airlock(room) && world[room].hatches.is_empty()) {
        let message = format!("the airlock at {} has no hatch", world[room].at);
        let finding = world.finding(&codes::AIRLOCK, world.room_origin(room), "coords", message);
        findings
            .push(finding.subject(&world.room_label(room).name).remedy("add a door named `hatch`, or rename the room"));
    }
    let mut seen = FxHashSet::default();
    for place in world.places.iter().filter(|place| seen.insert(place.origin)) {
        let (label, text) = (&place.label, place.label.short().unwrap_or_default().to_lowercase());
        let is_grim = label.name.split(' ').any(|word| word.eq_ignore_ascii_case("death"))
            || FATAL_PHRASES.iter().any(|phrase| text.contains(phrase));
        let (check, message, remedy) = if place.is_room() && is_grim && label.death().is_none() {
            (&codes::PROSE_DEATH, "it speaks of death, but does not kill", "add a \"death:…\" description")
        } else if !place.is_room() && label.text("short").is_some() && label.text("look").is_none() {
            (&codes::NO_LOOK, "it has `short` but no `look`", "change `short:` to `look:`")
        } else {
            continue;
        };
        findings.push(world.finding(check, place.origin, "descriptions", message).subject(&label.name).remedy(remedy));
    }
}

fn repeated(world: &World, earlier: &Entry, last: &Entry) -> Finding {
    let [old, new] = [earlier, last].map(|entry| &world[entry.place]);
    let is_same =
        old.kind == new.kind && old.label.name == new.label.name && old.label.descriptions == new.label.descriptions;
    let report = |message| world.finding(&codes::REPEATED_COORDINATES, last.origin, "coords", message);
    match new.kind {
        PlaceKind::Door(..) if is_same => report(format!("this door is listed twice at {}", last.point))
            .remedy("one was probably meant for somewhere else"),
        _ if is_same => {
            report(format!("it is listed twice at {}", last.point)).severity(Severity::Note).remedy("remove one")
        }
        _ => report(format!("it replaces the earlier `{}` at {}", old.label.name, last.point))
            .remedy("move or remove one"),
    }
}

fn has_default_name(world: &World, map: &Map, place: crate::PlaceId) -> bool {
    let default = map.fill(Fill::Vertical).filter(|_| map.auto_open);
    default.is_some_and(|default| world[default].label.name == world[place].label.name)
        && world[place].kind != PlaceKind::Opening
}

fn listed_wall(world: &World, map: &Map, entry: &Entry) -> Option<Finding> {
    let [Some(one), Some(other)] = map.faces(entry.point) else { return None };
    has_default_name(world, map, entry.place).then(|| {
        let [one, other] = [one, other].map(|room| &world.room_label(room).name);
        let message = format!(
            "the side at {} stands here, but the original engine opens it, joining {one} and {other}",
            entry.point
        );
        world
            .finding(&codes::LISTED_WALL, entry.origin, "coords", message)
            .remedy("give it another name than the default's")
    })
}

fn default_floor(world: &World, map: &Map) -> Option<Finding> {
    let floor = map.fill(Fill::Horizontal).filter(|&floor| has_default_name(world, map, floor))?;
    let is_filled_floor = |&cell: &crate::Point| {
        let ceiling = cell.towards(Direction::Up);
        map.entry_at(ceiling).is_none() && map.faces(ceiling).iter().all(Option::is_some)
    };
    map.rooms.keys().any(is_filled_floor).then(|| {
        let message = "floors between rooms stand here, but the original engine opens them";
        let finding = world.finding(&codes::LISTED_WALL, map.origin, Fill::FIELDS[Fill::Horizontal as usize], message);
        finding.subject(&world[floor].label.name).remedy("give them another name than default-side-vertical's")
    })
}

fn leads_nowhere(world: &World, map: &Map, entry: &Entry) -> Option<Finding> {
    let kind = &world[entry.place].kind;
    let rooms = map.faces(entry.point).iter().flatten().count();
    (matches!(kind, PlaceKind::Door(..) | PlaceKind::Opening) && rooms < 2).then(|| {
        let message =
            format!("the {} at {} has no room {}", kind.name(), entry.point, ["on either side", "behind it"][rooms]);
        world
            .finding(&codes::DOOR_TO_NOWHERE, entry.origin, "coords", message)
            .remedy("add the room, or make it a wall")
    })
}

fn undefined_sides(world: &World, id: MapId) -> Vec<Finding> {
    let map = &world[id];
    let kinds =
        [(Fill::Vertical, "wall", &Direction::ALL[..4]), (Fill::Horizontal, "floor or ceiling", &Direction::ALL[4..])];
    let report = |(fill, noun, ways): (Fill, &str, &[Direction])| {
        let is_bare = |cell: &&crate::Point| ways.iter().any(|&way| world.side_at(id, cell.towards(way)).is_none());
        let count = if map.fill(fill).is_some() { 0 } else { map.rooms.keys().filter(is_bare).count() };
        let field = Fill::FIELDS[fill as usize];
        (count > 0).then(|| {
            let message = format!("without `{field}`, a {noun} is undefined in {}", words::count(count, "room"));
            world
                .finding(&codes::UNDEFINED_SIDES, map.origin, "name", message)
                .subject(&map.name)
                .remedy(format!("add `{field}`"))
        })
    };
    kinds.into_iter().filter_map(report).collect()
}
