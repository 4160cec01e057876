use std::collections::HashMap;

use roomwright_core::{Finding, Severity, words};

use crate::pool::{
    checks::{
        CheckContext,
        room_finding::{RoomFinding, RoomFindings},
    },
    model::Room,
};

roomwright_core::checks! {
    MISSING = Error LinkedRoomMissing "`linkedRoomName` is not the name of another room."
        "The Randomizer fails when it cannot find the second half of a segmented room. The name must match exactly, \
        letter case included.";
    ONE_WAY = Error LinkedOneWay "A room's other half does not link back to it."
        "Each half of a segmented room must name the other in `linkedRoomName`, and no third room may name either.";
    BOTH_ENABLED = Error BothHalvesEnabled "Both halves of a segmented room are enabled."
        "Only the first half is enabled; it brings the second with it. An enabled second half is also placed as a \
        separate room. Disable the half without the item.";
    DISAGREE = Error HalvesDisagree "The halves of a segmented room differ where they must be the same."
        "The game has one room, made from the first half's layout, enemies, bitmask and elevator. An edit to the \
        second half alone is lost, an edit to the first alone leaves the second's exits and requirements describing \
        an older room, and the Randomizer fails when `isUpDownReversed` differs.";
    SHARED_EXIT = Error HalvesShareExit "Both halves of a segmented room have the same exit."
        "The merged room has one connection byte a side, so the second half's neighbour could never be reached. \
        Give each exit to the half that can reach it.";
    ITEM_IN_SECOND = Error ItemInSecondHalf "The second half of a segmented room has `hasItem`."
        "The Randomizer takes the item from the enabled half alone. Make the half with the item the enabled one, \
        and clear `hasItem` in the other.";
}

/// A key that both halves share, how much a difference matters, and the test for one.
type SharedKey = (&'static str, Severity, fn(&Room, &Room) -> bool);

const SHARED_KEYS: [SharedKey; 10] = [
    ("sideviewData", Severity::Error, |a, b| a.sideview_data != b.sideview_data),
    ("enemies", Severity::Error, |a, b| a.enemies != b.enemies),
    ("isUpDownReversed", Severity::Error, |a, b| a.is_up_down_reversed != b.is_up_down_reversed),
    ("elevatorScreen", Severity::Error, |a, b| a.elevator_screen != b.elevator_screen),
    ("palaceNumber", Severity::Error, |a, b| a.palace_number != b.palace_number),
    ("bitmask", Severity::Warning, |a, b| a.bitmask != b.bitmask),
    ("group", Severity::Warning, |a, b| a.group != b.group),
    ("isEntrance", Severity::Warning, |a, b| a.is_entrance != b.is_entrance),
    ("isBossRoom", Severity::Warning, |a, b| a.is_boss_room != b.is_boss_room),
    ("isThunderBirdRoom", Severity::Warning, |a, b| a.is_thunder_bird_room != b.is_thunder_bird_room),
];

pub(super) fn check(context: &CheckContext<'_>, findings: &mut Vec<Finding>) {
    let (pool, rooms) = (context.pool, context.pool.rooms());
    let mut named_by = HashMap::<&str, Vec<&Room>>::new();
    for room in rooms {
        if let Some(name) = &room.linked_room_name {
            named_by.entry(name).or_default().push(room);
        }
    }
    for (index, room) in rooms.iter().enumerate().filter(|&(index, _)| context.readable[index]) {
        let Some(name) = &room.linked_room_name else { continue };
        let mut found = RoomFindings::default();
        match context.linked[index].filter(|&other| other != index) {
            None if context.live[index] => found.0.push(missing(room, name, named_by.get(room.name.as_str()))),
            Some(other) if context.readable[other] && (room.enabled || rooms[other].enabled) => {
                // Where the other's link is broken, its own finding says so.
                let links_elsewhere = rooms[other].linked_room_name.is_none() || context.linked[other].is_some();
                if context.linked[other] != Some(index) && links_elsewhere {
                    let message = format!("its other half, `{name}`, does not link back to it");
                    let remedy = format!("set that room's `linkedRoomName` to `{}`", room.name);
                    found.add(&ONE_WAY, "linkedRoomName", message, remedy);
                } else if rooms[other].enabled && (!room.enabled || other < index) {
                    second_half(room, &rooms[other], &mut found);
                }
            }
            _ => {}
        }
        findings.extend(found.0.into_iter().map(|finding| finding.at(pool, index)));
    }
}

fn missing(room: &Room, name: &str, named_by: Option<&Vec<&Room>>) -> RoomFinding {
    let message =
        if name == room.name { "the room links to itself".into() } else { format!("no room is named `{name}`") };
    let mut finding =
        RoomFinding::new(&MISSING, "linkedRoomName", message, "name its other half exactly, or write null");
    if let Some([only]) = named_by.map(Vec::as_slice)
        && only.name != room.name
        && only.sideview_data == room.sideview_data
    {
        finding.remedy = format!("did you mean `{}`, which links to this room?", only.name);
        finding.set("linkedRoomName", only.name.as_str());
    }
    finding
}

fn second_half(second: &Room, first: &Room, found: &mut RoomFindings) {
    let name = &first.name;
    if second.enabled {
        let message = format!("the room and its other half, `{name}`, are both enabled");
        found.add(&BOTH_ENABLED, "enabled", message, "disable the half without the item");
    } else if second.has_item {
        let remedy = "enable the half with the item, and disable the other";
        found.add(&ITEM_IN_SECOND, "hasItem", "the room is a second half, but has `hasItem`", remedy);
    }
    for (key, severity, _) in SHARED_KEYS.into_iter().filter(|(_, _, differs)| differs(first, second)) {
        let message = format!("`{key}` is different in its other half, `{name}`");
        found.add(&DISAGREE, key, message, "copy the right value to both halves").severity = severity;
    }
    let shared: Vec<_> = second.exits().sides().filter(|&side| first.exits().has(side)).collect();
    if !shared.is_empty() {
        let message = format!("the room and its other half, `{name}`, both exit {}", words::list(shared, "and"));
        found.add(&SHARED_EXIT, "connections", message, "set that byte to FC in the half that cannot reach the exit");
    }
}
