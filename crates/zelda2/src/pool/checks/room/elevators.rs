use roomwright_core::graph::Side;

use crate::{
    game::{CommandKind, PAGE_WIDTH, Sideview},
    pool::{
        checks::room_finding::RoomFindings,
        model::{DecodedRoom, Elevator, Room},
    },
};

roomwright_core::checks! {
    SEVERAL = Warning MultipleExitElevators "A layout has more than one elevator."
        "The game remembers one elevator a room, and `elevatorScreen` names one page. Keep one.";
    START = Warning ElevatorParam "An elevator starts at the wrong height."
        "The low nibble of its command lifts the car by half rows. A car that goes down may start one row up at \
        most, or the player respawns under it. Any other car should start level with its floor.";
    WRONG_PAGE = Error ElevatorWrongScreen "`elevatorScreen` is not the page of the room's elevator."
        "Neighbours send the player to that page, where no elevator waits. Pages count from 0.";
    OFF_CENTRE = Warning ElevatorNotCentered "An exit elevator is not in the middle of its page."
        "The player arrives in the middle of the page, so the elevator belongs at column 7, 23, 39 or 55.";
    REVERSED = Error IsUpDownReversedElevator "A room with an elevator has `isUpDownReversed`."
        "The flag swaps the down and up bytes for a drop on page 2, and elevators then lead the wrong way. Clear it, \
        and keep any drop on page 1.";
    MISSING = Error ElevatorMissing "A room's exits or flags need an elevator that it lacks."
        "An up or down exit needs an elevator in the layout, an open shaft, and that page in `elevatorScreen`. A room \
        without an elevator has -1 there. If the key is missing, the Randomizer uses 0.";
    CANNOT_GO_UP = Error ElevatorCannotGoUp "A room has an up exit, and its elevator's shaft is closed above."
        "Open the shaft to row 0, or set the up byte to `FC`.";
    CANNOT_GO_DOWN = Error ElevatorCannotGoDown "A room has a down exit, and its elevator's shaft is closed below."
        "Open the shaft to row 12, or set the down byte to `FC`.";
    UP_CONFLICT = Error UpConnectorConflict "A room of three pages has both an up exit and a right exit."
        "In the game both would use connection byte 2. Give the room four pages.";
    DOWN_CONFLICT = Error DownConnectorConflict "A room of two pages has both a down exit and a right exit."
        "In the game both would use connection byte 1. Give the room four pages.";
    NARROW_ROOF = Warning ElevatorRoofTooNarrow "An elevator can be ridden through its roof."
        "The car stops only when the player's head hits a tile. A player who leans out of its left side misses a roof \
        that ends with the car, and rides on; with open sky above, they leave the room. Make the roof one column wider \
        on each side, so that the mirror image is safe too.";
}

/// The row of the head of a player in a car that has not moved.
const HEAD_ROW: usize = 8;
const CENTRE: usize = 7;
/// How many half rows a car may start from its best height.
const LEEWAY: usize = 2;

pub(super) fn validate(decoded: &DecodedRoom<'_>, found: &mut RoomFindings) {
    let room = decoded.room;
    let count = decoded.elevators.len() + background_elevators(room);
    if count > 1 {
        let message = format!("the room has {count} elevators, and the game makes only the last");
        found.add(&SEVERAL, "sideviewData", message, "keep one");
    }
    decoded.elevators.iter().for_each(|&elevator| starting_height(decoded, elevator, found));
    decoded.exit_elevators().for_each(|elevator| place(decoded, elevator, found));
    if room.elevator_screen != -1 && room.is_up_down_reversed {
        let message = format!(
            "`isUpDownReversed` is set, but the room has an elevator: `elevatorScreen` is {}",
            room.elevator_screen
        );
        found.add(&REVERSED, "isUpDownReversed", message, "clear the flag, and swap bytes 1 and 2");
    }
    if room.elevator_screen != -1 && decoded.exit_elevators().next().is_none() {
        let message = format!("`elevatorScreen` is {}, but no elevator leads out", room.elevator_screen);
        let finding = found.add(&MISSING, "elevatorScreen", message, "write -1, or add the elevator");
        let halves = [Some(room), decoded.other_half].into_iter().flatten();
        if decoded.elevators.is_empty() && !halves.into_iter().any(|half| half.exits().has_elevator()) {
            finding.set("elevatorScreen", -1);
        }
    }
    for side in [Side::Up, Side::Down].into_iter().filter(|&side| room.exits().has_two_way(side)) {
        exit(decoded, side, found);
    }
    if room.has_droppable_elevator && room.elevator_screen < 0 {
        let message = "`hasDroppableElevator` is set, but `elevatorScreen` is -1";
        found.add(&MISSING, "hasDroppableElevator", message, "clear the flag, or give the elevator's page");
    }
}

/// The validator counts the elevator of a background map, which the game never makes.
fn background_elevators(room: &Room) -> usize {
    let count = |layout: Result<Sideview, _>| {
        let commands = layout.into_iter().flat_map(|layout| layout.commands);
        commands.filter(|command| matches!(command.kind, CommandKind::Elevator { .. })).count()
    };
    if room.has_background_map() { count(room.randomizers_layout()) - count(room.layout()) } else { 0 }
}

/// The car stops when the player's head hits a tile. A player who leans out of its left side gets their head past a
/// roof that ends with the car, and the car follows.
pub(super) fn check(decoded: &DecodedRoom<'_>, found: &mut RoomFindings) {
    let Some((x, lift)) = decoded.layout.elevator() else { return };
    let is_open = |x, y| !decoded.tiles.is_solid(x, y);
    let is_shaft_open = |y| is_open(x, y) && is_open(x + 1, y);
    let Some(roof) = (0..=HEAD_ROW - usize::from(lift) / 2).rfind(|&y| !is_shaft_open(y)) else { return };
    let top = (0..roof).rfind(|&y| is_shaft_open(y)).map_or(0, |above| above + 1);
    if (top..roof + 3).all(|y| is_open(x - 1, y)) {
        let end = if (0..top).all(|y| is_open(x - 1, y) || is_shaft_open(y)) { ", and out of the room" } else { "" };
        let message = format!("a player who leans left can ride the elevator through its roof at ({x}, {roof}){end}");
        let remedy = format!("make the roof cover columns {} to {}", x - 1, x + 2);
        found.add(&NARROW_ROOF, "sideviewData", message, remedy).tile(x, roof);
    }
}

fn starting_height(decoded: &DecodedRoom<'_>, elevator: Elevator, found: &mut RoomFindings) {
    let Elevator { x, lift, .. } = elevator;
    let floor = (0..11).find(|&y| (x..x + 2).all(|x| decoded.tiles.is_solid(x, y))).unwrap_or(11);
    let best = match floor {
        _ if elevator.goes_down => 0,
        0..3 => return,
        _ => (2 * (11 - floor)).min(0xF),
    };
    if lift.abs_diff(best) > LEEWAY {
        let message = format!("the elevator at column {x} starts {lift} half rows up");
        found.add(&START, "sideviewData", message, format!("make its command's second byte 5{best:X}"));
    }
}

fn place(decoded: &DecodedRoom<'_>, elevator: Elevator, found: &mut RoomFindings) {
    let (x, page, stated) = (elevator.x, elevator.page(), decoded.room.elevator_screen);
    if usize::try_from(stated) != Ok(page) {
        let message = format!("`elevatorScreen` is {stated}, but the elevator at column {x} is on page {page}");
        let finding = found.add(&WRONG_PAGE, "elevatorScreen", message, format!("write {page}"));
        if decoded.elevators.len() == 1 && x < decoded.width() && !decoded.room.is_up_down_reversed {
            finding.set("elevatorScreen", page);
        }
    }
    if x % PAGE_WIDTH != CENTRE {
        let remedy = format!("move it and its shaft to column {}", page * PAGE_WIDTH + CENTRE);
        found.add(
            &OFF_CENTRE,
            "sideviewData",
            format!("the elevator is at column {x}, which is not the middle of its page"),
            remedy,
        );
    }
}

fn exit(decoded: &DecodedRoom<'_>, side: Side, found: &mut RoomFindings) {
    let room = decoded.room;
    let (exit, blocked, conflict, pages) = match side {
        Side::Up => ("an up exit", &CANNOT_GO_UP, &UP_CONFLICT, 3),
        _ => ("a down exit", &CANNOT_GO_DOWN, &DOWN_CONFLICT, 2),
    };
    let or_close = format!("or set byte {} to FC", room.connection_index(side));
    if room.elevator_screen == -1 {
        let message = format!("the room has {exit}, but `elevatorScreen` is -1");
        found.add(&MISSING, "elevatorScreen", message, format!("give the elevator's page, {or_close}"));
    }
    let goes = |elevator: Elevator| if side == Side::Up { elevator.goes_up } else { elevator.goes_down };
    match decoded.exit_elevators().next() {
        None => {
            let message = format!("the room has {exit}, but no elevator leads out");
            found.add(&MISSING, "connections", message, format!("add an elevator with an open shaft, {or_close}"));
        }
        Some(Elevator { x, .. }) if !decoded.exit_elevators().any(goes) => {
            let message = format!("the room has {exit}, but the elevator at column {x} cannot go {side}");
            found.add(blocked, "connections", message, format!("open the shaft, {or_close}"));
        }
        Some(_) => {}
    }
    if decoded.layout.pages() == pages && room.exits().has(Side::Right) {
        let message = format!("with {pages} pages, its {side} and right exits need the same connection byte");
        found.add(conflict, "connections", message, "give it four pages");
    }
}
