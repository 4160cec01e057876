//! A room's exits and requirements against what the player can do in it.

use roomwright_core::{
    Severity,
    graph::{Abilities, Requirement, Side},
    json::splice::one_line,
    words,
};

use crate::{
    game::{Collectable, PAGE_WIDTH},
    pool::{
        checks::room_finding::{RoomFinding, RoomFindings},
        geometry::{Endpoint, Geometry, Obstacle, Passage},
        model::{DecodedRoom, Need, Requirements, Room, abilities_of, ability_names},
    },
};

roomwright_core::checks! {
    NOT_JOINED = Error ExitsNotConnected "Even with all abilities, one exit cannot be reached from another."
        "The Randomizer assumes that every exit can be reached from every way in, so a palace with this room may be \
        impossible to finish. Open a way, give up an exit, or make it a segmented room.";
    ITEM_WALLED_IN = Error ItemUnreachable "Even with all abilities, a room's item cannot be fetched."
        "The item must be reachable from every way in. Open a way, move the item, or make it a segmented room whose \
        first half has the item.";
    TOO_WEAK = Warning RequirementsTooWeak "A player who meets a room's requirements cannot get through it."
        "The Randomizer may then hide the missing ability behind this same room. The finding names the trip that \
        fails, what is in the way, and requirements that would be enough. It assumes perfect running jumps, and keys \
        for the doors of regular palaces; it ignores glitches and bouncing off enemies, so silence it in a room that \
        relies on those.";
    OPEN_EDGE = Error OpenEdgeWithoutExit "The player can walk out by an edge that has no exit."
        "A connection byte of `FC` is not a wall: it leads to the overworld. Close the edge with a wall, or give the \
        room that exit. It is only a warning if reaching the edge needs more than the room's requirements.";
    OPEN_SHAFT = Error OpenShaftWithoutExit "An elevator can leave the room by a way that has no exit."
        "A connection byte of `FC` does not stop the car: it leads to the overworld. Close the shaft, or give the room \
        that exit.";
    SHAFT_FALL = Warning ShaftCanBeFallenDown "The player can step off an elevator and fall down its shaft."
        "A fall leaves by the connection byte of its page, not by the elevator's, and may lead outside or to the \
        wrong room. Put walls on both sides of the shaft from row 7 up, or set `hasDroppableElevator` so that the \
        Randomizer links the fall.";
    PIT = Warning PitWithoutWayOut "A player who meets a room's requirements can get into a pit that they cannot leave."
        "The pit has no lava to die in, so the player must give up and continue from the start. Add a step or an \
        elevator, or add what gets the player out to the room's requirements.";
    KEY_WALLED_IN = Warning KeyUnreachable "Even with all abilities, the player cannot take a small key."
        "A key falls to the floor under it, and is taken with the sword, which a fairy does not have. A palace's proof \
        does not count this key. Open a way, move the key, or remove it.";
    UNDER_LAVA = Warning LavaOpenAtSide "The player can walk into lava from the side, and fall out of the room."
        "Lava kills only a player who comes down on its top row, which is row 11, or row 10 in the Great Palace. From \
        a floor that is lower than that, they pass under it and leave by the connection byte of that page. Raise the \
        floor beside the lava to its top row.";
}

pub(super) fn check(decoded: &DecodedRoom<'_>, found: &mut RoomFindings) {
    let (room, geometry) = (decoded.room, geometry_of(decoded.room, decoded));
    let (choices, given) = (choices(room), given(room));
    let with_given = |&choice: &Abilities| Abilities(choice.0 | given.0);
    let failure = choices.iter().find_map(|choice| Some((*choice, geometry.first_blocked(with_given(choice))?)));
    if let Some((choice, passage)) = failure {
        match geometry.first_blocked(Abilities::ALL) {
            Some(passage) => impassable(&geometry, passage, found),
            None => too_weak(room, &geometry, passage, choice, given, found),
        }
    }
    let stated: Vec<Abilities> = choices.iter().map(with_given).collect();
    Side::ALL.into_iter().for_each(|side| unlisted_exit(decoded, &geometry, side, &stated, found));
    if !room.has_droppable_elevator
        && let Some(x) = stated.iter().find_map(|&abilities| geometry.open_shaft(abilities))
    {
        shaft_fall(decoded, x, found);
    }
    // Where a trip is blocked, that finding already says that the player gets stuck.
    if failure.is_none()
        && let Some((x, y)) = stated.iter().find_map(|&abilities| geometry.pit_without_way_out(abilities))
    {
        let message = format!("the player can get into the pit at ({x}, {y}), and cannot get out again");
        found
            .add(&PIT, "sideviewData", message, "add a step, or add what gets them out to the requirements")
            .tile(x, y);
    }
    if let Some((x, y)) = geometry.lava_open_at_side(Abilities::ALL) {
        let message =
            format!("the player can walk into the lava at ({x}, {y}) from the side, and fall out of the room");
        found.add(&UNDER_LAVA, "sideviewData", message, "raise the floor beside it to the lava's top row").tile(x, y);
    }
    if !decoded.is_second_half() {
        keys(decoded, &geometry, found);
    }
}

/// Only the checks here that can give an error.
pub(super) fn errors(decoded: &DecodedRoom<'_>, found: &mut RoomFindings) {
    let (room, geometry) = (decoded.room, geometry_of(decoded.room, decoded));
    if let Some(passage) = geometry.first_blocked(Abilities::ALL) {
        impassable(&geometry, passage, found);
    }
    let stated: Vec<_> = choices(room).into_iter().map(|choice| Abilities(choice.0 | given(room).0)).collect();
    Side::ALL.into_iter().for_each(|side| unlisted_exit(decoded, &geometry, side, &stated, found));
}

/// The geometry of the decoded tiles, with the ways in and out of one half.
fn geometry_of(half: &Room, decoded: &DecodedRoom<'_>) -> Geometry<'static> {
    Geometry::of(half, &decoded.layout, &decoded.tiles, &decoded.enemies)
}

/// Outside the Great Palace, the Randomizer makes sure of keys.
fn given(room: &Room) -> Abilities {
    if room.is_great() { Abilities::NONE } else { abilities_of(&[Need::KEY]) }
}

/// Each least set of abilities that meets a room's requirements.
fn choices(room: &Room) -> Vec<Abilities> {
    let choices = room.requirements.0.iter().filter(|needs| needs.iter().all(|need| need.is_ability()));
    let mut choices: Vec<Abilities> = choices.map(|needs| abilities_of(needs)).collect();
    choices.extend(room.requirements.0.is_empty().then_some(Abilities::NONE));
    choices.sort_unstable();
    choices.dedup();
    choices
}

fn keys(decoded: &DecodedRoom<'_>, geometry: &Geometry<'_>, found: &mut RoomFindings) {
    let keys = decoded.collectables().filter(|&(.., item)| item == Collectable::SMALL_KEY);
    for (x, y, _) in keys.filter(|&(x, ..)| decoded.room.is_present_at_start(&decoded.layout, x)) {
        let reaches = |geometry: &Geometry<'_>| geometry.can_strike((x, y), Abilities::ALL);
        if !reaches(geometry) && !decoded.other_half.is_some_and(|half| reaches(&geometry_of(half, decoded))) {
            let message = format!("even with all abilities, the player cannot take the key at ({x}, {y})");
            found.add(&KEY_WALLED_IN, "sideviewData", message, "open a way, or move the key").tile(x, y);
        }
    }
}

fn shaft_fall(decoded: &DecodedRoom<'_>, x: usize, found: &mut RoomFindings) {
    let (room, byte) = (decoded.room, x / PAGE_WIDTH);
    let is_taken = room.connections[byte] < Room::NO_EXIT;
    let (severity, end, or_flag) = match byte {
        1 => (Severity::Note, "into the room below, without the elevator", ""),
        _ if is_taken => (Severity::Warning, "into the wrong room", ""),
        _ => (Severity::Warning, "out of the palace", ", or set `hasDroppableElevator`"),
    };
    let message = format!("the player can ride up, step off, and fall down the shaft at column {x}, {end}");
    let remedy = format!("put walls on both sides of the shaft from row 7 up{or_flag}");
    found.add(&SHAFT_FALL, "elevatorScreen", message, remedy).tile(x, 11).severity = severity;
}

fn describe(finding: &mut RoomFinding, passage: Passage, obstacle: Option<Obstacle>) {
    let name = |way| serde_json::to_value(way).unwrap_or_default();
    finding.detail("from", name(passage.from)).detail("to", name(passage.to));
    if let Some(obstacle) = obstacle {
        finding.message += &format!(", because of {obstacle}");
        finding.tile(obstacle.x, obstacle.y);
    }
}

fn impassable(geometry: &Geometry<'_>, passage: Passage, found: &mut RoomFindings) {
    let message = format!("even with all abilities, the player cannot get {passage}");
    let finding = if passage.by_item || passage.to == Endpoint::Item {
        found.add(&ITEM_WALLED_IN, "sideviewData", message, "open a way, or move the item")
    } else {
        found.add(&NOT_JOINED, "connections", message, "open a way, give up an exit, or make it a segmented room")
    };
    describe(finding, passage, geometry.obstacle(passage, Abilities::ALL));
}

fn too_weak(
    room: &Room,
    geometry: &Geometry<'_>,
    passage: Passage,
    choice: Abilities,
    given: Abilities,
    found: &mut RoomFindings,
) {
    let enough = (geometry.requirement() & room.requirements.table()).minimal_sets();
    let enough = enough.into_iter().fold(Requirement::NEVER, |any, set| any | Requirement::all_of(set.without(given)));
    let enough = Requirements::from_table(enough).unwrap_or_default();
    let list = serde_json::to_value(&enough).unwrap_or_default();
    let with = match ability_names(choice).as_slice() {
        [] => "with no abilities".into(),
        names => format!("with only {}", words::list(names, "and")),
    };
    let message = format!("{with}, the player cannot get {passage}");
    let finding =
        found.add(&TOO_WEAK, "requirements", message, format!("the room needs {enough}: write {}", one_line(&list)));
    finding.detail("needs", list);
    describe(finding, passage, geometry.obstacle(passage, Abilities(choice.0 | given.0)));
}

fn unlisted_exit(
    decoded: &DecodedRoom<'_>,
    geometry: &Geometry<'_>,
    side: Side,
    stated: &[Abilities],
    found: &mut RoomFindings,
) {
    let room = decoded.room;
    let is_listed = |half: &Room| {
        let leads_outside = match side {
            Side::Left => half.is_entrance,
            Side::Right => half.is_boss_room,
            Side::Up | Side::Down => false,
        };
        half.exits().has(side) || leads_outside
    };
    if is_listed(room) || decoded.other_half.is_some_and(is_listed) {
        return;
    }
    let Some(with_all) = geometry.way_to(side, Abilities::ALL) else { return };
    let as_stated = stated.iter().find_map(|&abilities| geometry.way_to(side, abilities));
    let from = as_stated.unwrap_or(with_all);
    let (check, message, close) = if side.is_horizontal() {
        (&OPEN_EDGE, format!("its {side} edge is open, but has no exit"), "close the edge with a wall")
    } else {
        (&OPEN_SHAFT, format!("its elevator can go {side}, but there is no exit there"), "close the shaft")
    };
    let how = if as_stated.is_some() { "" } else { ", with abilities beyond its requirements" };
    let message =
        if from == Endpoint::of(side) { message } else { format!("{message}; the player gets there from {from}{how}") };
    let remedy = format!("{close}, or set byte {} to 00", room.connection_index(side));
    found.add(check, "connections", message, remedy).severity =
        if as_stated.is_some() { Severity::Error } else { Severity::Warning };
}
