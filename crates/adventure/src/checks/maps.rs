//! Checks of maps and places.

use roomwright_core::{Severity, words};
use rustc_hash::FxHashSet;

use super::reporter::Reporter;
use crate::model::{Direction, Label, ListedPlace, Map, MapDefault, MapId, Origin, PlaceId, PlaceKind, Point, World};

roomwright_core::checks! {
    REPEATED_COORDINATES = Warning CoordinatesListedTwice "Two places of a map have the same coordinates."
        "The last place is used. A repeat of the same wall, opening or room is harmless, and is only a note. \
        Otherwise one of the two probably has the wrong coordinates.";
    LISTED_WALL = Warning ListedWallMayOpen "A side between two rooms has the same name as default-side-vertical."
        "Roomwright opens only the sides that this default filled. The original engine compares names, so it opens \
        this side too, which may bypass a locked door. Give the side a different name.";
    DOOR_TO_NOWHERE = Warning DoorToNowhere "A door or listed opening has no room behind it."
        "Nobody can pass through it. Add the room, or make the side a wall. This is also reported for an airlock's \
        hatch, which kills when it is opened.";
    AIRLOCK = Warning AirlockWithoutHatch "A room is named airlock, but has no door named hatch."
        "An open hatch kills whoever is in its airlock. If another hatch is listed twice, it probably belongs here.";
    UNDEFINED_SIDES = Note UndefinedSides "Some sides of rooms are not defined."
        "The player cannot pass or examine them. Add default-side-vertical or default-side-horizontal.";
    PROSE_DEATH = Warning DeathOnlyInProse "A room's name or text says that it kills, but it does not."
        "Only a description with the key `death` kills. Add one, such as \"death:The ice gives way.\".";
    NO_LOOK = Note NoLookText "A side or item has a `short` text but no `look` text."
        "Roomwright shows the `short` text instead. The original engine prints null.";
}

/// Phrases by which a room's text says that the player is dead.
const FATAL_PHRASES: [&str; 5] = ["you died", "you die.", "you are dead", "you have died", "you were killed"];

pub(super) fn check(report: &mut Reporter<'_>) {
    let world = report.world;
    for id in world.map_ids() {
        let map = &world[id];
        for (index, entry) in map.entries.iter().enumerate() {
            match map.listed[&entry.point] {
                last if last != index => repeated(report, entry, &map.entries[last]),
                _ => listed_side(report, map, entry),
            }
        }
        undefined_sides(report, id, MapDefault::Vertical, "wall", &Direction::ALL[..4]);
        undefined_sides(report, id, MapDefault::Horizontal, "floor or ceiling", &Direction::ALL[4..]);
        default_floor(report, map);
    }
    for room in world.room_ids().filter(|&room| world.is_airlock(room) && world[room].hatches.is_empty()) {
        let message = format!("the airlock at {} has no hatch", world[room].at);
        report.add(&AIRLOCK, report.room(room), &message, "add a door named `hatch`, or rename the room");
    }
    let mut seen = FxHashSet::default();
    for place in world.places.iter().filter(|place| seen.insert(place.origin)) {
        let (label, text) = (&place.label, place.label.short().unwrap_or_default().to_lowercase());
        let mentions_death = label.name.split(' ').any(|word| word.eq_ignore_ascii_case("death"))
            || FATAL_PHRASES.iter().any(|phrase| text.contains(phrase));
        if !place.is_room() {
            check_look(report, label, place.origin, "descriptions");
        } else if mentions_death && label.death().is_none() {
            let (message, remedy) = ("the room mentions death, but does not kill", "add a \"death:…\" description");
            report.add(&PROSE_DEATH, (place.origin, "descriptions", &label.name), message, remedy);
        }
    }
}

pub(super) fn check_look(report: &mut Reporter<'_>, label: &Label, origin: Origin, key: &str) {
    if label.text("short").is_some() && label.text("look").is_none() {
        let message = "there is a `short` description but no `look`";
        report.add(&NO_LOOK, (origin, key, &label.name), message, "change `short:` to `look:`");
    }
}

fn repeated(report: &mut Reporter<'_>, earlier: &ListedPlace, last: &ListedPlace) {
    let ([old, new], point) = ([earlier, last].map(|entry| &report.world[entry.place]), last.point);
    let is_same =
        old.kind == new.kind && old.label.name == new.label.name && old.label.descriptions == new.label.descriptions;
    let message = match is_same {
        true => format!("this {} is listed twice at {point}", new.kind.name()),
        false => format!("this place replaces the earlier `{}` at {point}", old.label.name),
    };
    let subject = (last.origin, "coords", &*old.label.name);
    let finding = report.add(&REPEATED_COORDINATES, subject, &message, "move or remove one of the two");
    finding.details.insert("coords".into(), point.to_string().into());
    if is_same && !matches!(new.kind, PlaceKind::Door(..)) {
        finding.severity = Severity::Note;
    }
}

fn has_default_wall_name(world: &World, map: &Map, place: PlaceId) -> bool {
    let default = map.fill(MapDefault::Vertical).filter(|_| map.auto_open);
    default.is_some_and(|default| world[default].label.name == world[place].label.name)
        && world[place].kind != PlaceKind::Opening
}

fn listed_side(report: &mut Reporter<'_>, map: &Map, entry: &ListedPlace) {
    let (world, point) = (report.world, entry.point);
    let place = &world[entry.place];
    let (check, message, remedy) = match map.faces(point).map(|room| Some(&world.room_label(room?).name)) {
        [Some(one), Some(other)] if has_default_wall_name(world, map, entry.place) => {
            let message = format!("the original engine opens the side at {point}, joining {one} and {other}");
            (&LISTED_WALL, message, "give the side a different name from default-side-vertical")
        }
        rooms if rooms.contains(&None) && matches!(place.kind, PlaceKind::Door(..) | PlaceKind::Opening) => {
            let position = if rooms == [None; 2] { "on either side" } else { "behind it" };
            let message = format!("the {} at {point} has no room {position}", place.kind.name());
            (&DOOR_TO_NOWHERE, message, "add the room, or change the type to wall")
        }
        _ => return,
    };
    let finding = report.add(check, (entry.origin, "coords", &place.label.name), &message, remedy);
    finding.details.insert("coords".into(), point.to_string().into());
}

fn default_floor(report: &mut Reporter<'_>, map: &Map) {
    let is_default_floor = |&cell: &Point| {
        let ceiling = cell.towards(Direction::Up);
        map.entry_at(ceiling).is_none() && map.faces(ceiling).iter().all(Option::is_some)
    };
    if let Some(floor) = map.fill(MapDefault::Horizontal)
        && has_default_wall_name(report.world, map, floor)
        && map.rooms.keys().any(is_default_floor)
    {
        let subject = (map.origin, "default-side-horizontal", &*report.world[floor].label.name);
        let remedy = "give the floors a different name from default-side-vertical";
        report.add(&LISTED_WALL, subject, "the original engine opens the floors between rooms", remedy);
    }
}

fn undefined_sides(report: &mut Reporter<'_>, id: MapId, default: MapDefault, noun: &str, ways: &[Direction]) {
    let (map, key) = (&report.world[id], MapDefault::FIELDS[default as usize]);
    let is_undefined = |cell: &&Point| ways.iter().any(|&way| report.world.side_at(id, cell.towards(way)).is_none());
    let count = if map.fill(default).is_some() { 0 } else { map.rooms.keys().filter(is_undefined).count() };
    if count > 0 {
        let message = format!("without `{key}`, a {noun} is undefined in {}", words::count(count, "room"));
        report.add(&UNDEFINED_SIDES, (map.origin, "name", &map.name), &message, &format!("add `{key}`"));
    }
}
