//! Checks of maps and places.

use roomwright_core::{Finding, Severity, words};
use rustc_hash::FxHashSet;

use crate::model::{Direction, ListedPlace, Map, MapDefault, MapId, PlaceId, PlaceKind, Point, World};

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
        let finding = world.finding(&AIRLOCK, world.room_origin(room), "coords", message);
        findings
            .push(finding.subject(&world.room_label(room).name).remedy("add a door named `hatch`, or rename the room"));
    }
    let mut seen = FxHashSet::default();
    for place in world.places.iter().filter(|place| seen.insert(place.origin)) {
        let (label, text) = (&place.label, place.label.short().unwrap_or_default().to_lowercase());
        let mentions_death = label.name.split(' ').any(|word| word.eq_ignore_ascii_case("death"))
            || FATAL_PHRASES.iter().any(|phrase| text.contains(phrase));
        let (check, message, remedy) = if place.is_room() && mentions_death && label.death().is_none() {
            (
                &PROSE_DEATH,
                "the room's name or text mentions death, but the room does not kill",
                "add a \"death:…\" description",
            )
        } else if !place.is_room() && label.text("short").is_some() && label.text("look").is_none() {
            (&NO_LOOK, "there is a `short` description but no `look`", "change `short:` to `look:`")
        } else {
            continue;
        };
        findings.push(world.finding(check, place.origin, "descriptions", message).subject(&label.name).remedy(remedy));
    }
}

fn repeated(world: &World, earlier: &ListedPlace, last: &ListedPlace) -> Finding {
    let [old, new] = [earlier, last].map(|entry| &world[entry.place]);
    let is_same =
        old.kind == new.kind && old.label.name == new.label.name && old.label.descriptions == new.label.descriptions;
    let report = |message| world.finding(&REPEATED_COORDINATES, last.origin, "coords", message);
    match new.kind {
        PlaceKind::Door(..) if is_same => report(format!("this door is listed twice at {}", last.point))
            .remedy("one of the two probably has the wrong coordinates"),
        _ if is_same => report(format!("this place is listed twice at {}", last.point))
            .severity(Severity::Note)
            .remedy("remove one of the two"),
        _ => report(format!("this place replaces the earlier `{}` at {}", old.label.name, last.point))
            .remedy("move or remove one of the two"),
    }
}

fn has_default_wall_name(world: &World, map: &Map, place: PlaceId) -> bool {
    let default = map.fill(MapDefault::Vertical).filter(|_| map.auto_open);
    default.is_some_and(|default| world[default].label.name == world[place].label.name)
        && world[place].kind != PlaceKind::Opening
}

fn listed_wall(world: &World, map: &Map, entry: &ListedPlace) -> Option<Finding> {
    let [Some(one), Some(other)] = map.faces(entry.point) else { return None };
    has_default_wall_name(world, map, entry.place).then(|| {
        let [one, other] = [one, other].map(|room| &world.room_label(room).name);
        let message =
            format!("the original engine turns the side at {} into an opening, joining {one} and {other}", entry.point);
        world
            .finding(&LISTED_WALL, entry.origin, "coords", message)
            .remedy("give the side a different name from default-side-vertical")
    })
}

fn default_floor(world: &World, map: &Map) -> Option<Finding> {
    let floor = map.fill(MapDefault::Horizontal).filter(|&floor| has_default_wall_name(world, map, floor))?;
    let is_filled_floor = |&cell: &Point| {
        let ceiling = cell.towards(Direction::Up);
        map.entry_at(ceiling).is_none() && map.faces(ceiling).iter().all(Option::is_some)
    };
    map.rooms.keys().any(is_filled_floor).then(|| {
        let message = "the original engine turns the floors between rooms into openings";
        let finding =
            world.finding(&LISTED_WALL, map.origin, MapDefault::FIELDS[MapDefault::Horizontal as usize], message);
        finding.subject(&world[floor].label.name).remedy("give the floors a different name from default-side-vertical")
    })
}

fn leads_nowhere(world: &World, map: &Map, entry: &ListedPlace) -> Option<Finding> {
    let kind = &world[entry.place].kind;
    let rooms = map.faces(entry.point).iter().flatten().count();
    (matches!(kind, PlaceKind::Door(..) | PlaceKind::Opening) && rooms < 2).then(|| {
        let message =
            format!("the {} at {} has no room {}", kind.name(), entry.point, ["on either side", "behind it"][rooms]);
        world
            .finding(&DOOR_TO_NOWHERE, entry.origin, "coords", message)
            .remedy("add the room, or change the type to wall")
    })
}

fn undefined_sides(world: &World, id: MapId) -> Vec<Finding> {
    let map = &world[id];
    let kinds = [
        (MapDefault::Vertical, "wall", &Direction::ALL[..4]),
        (MapDefault::Horizontal, "floor or ceiling", &Direction::ALL[4..]),
    ];
    let report = |(fill, noun, ways): (MapDefault, &str, &[Direction])| {
        let is_bare = |cell: &&Point| ways.iter().any(|&way| world.side_at(id, cell.towards(way)).is_none());
        let count = if map.fill(fill).is_some() { 0 } else { map.rooms.keys().filter(is_bare).count() };
        let field = MapDefault::FIELDS[fill as usize];
        (count > 0).then(|| {
            let message = format!("without `{field}`, a {noun} is undefined in {}", words::count(count, "room"));
            world
                .finding(&UNDEFINED_SIDES, map.origin, "name", message)
                .subject(&map.name)
                .remedy(format!("add `{field}`"))
        })
    };
    kinds.into_iter().filter_map(report).collect()
}
