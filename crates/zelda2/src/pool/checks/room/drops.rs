use std::ops::Range;

use roomwright_core::graph::Side;

use crate::pool::{checks::room_finding::RoomFindings, model::DecodedRoom};

roomwright_core::checks! {
    STRAY_HOLE = Warning DropTilesInNonDropRoom "A room without `hasDrop` has a hole in its floor."
        "A player who falls in leaves by that page's connection byte, which is likely to lead outside or to the \
        wrong room. Fill the hole or make it a drop; silence this if nobody can get to it.";
    NO_HOLE = Error NoDropTilesInDropRoom "A room with `hasDrop` has no hole in its floor."
        "The room below could never be reached from here. Open rows 11 and 12, clear of lava and of the elevator.";
    OUT_OF_RANGE = Error DropTilesOutsideRange "A drop's hole is not completely on the drop's page."
        "The game picks the connection byte by the page that the player falls from. Keep the hole within columns 17 \
        to 31, or within 33 to 45 with `isUpDownReversed`.";
    CONFLICT = Error DropConnectorConflict "A drop needs the connection byte of another exit."
        "A fall on page N leaves by byte N, which is also the left exit (0), the up exit (2), and the right exit of \
        the room's last page. Move the drop, or give up that exit.";
    NO_BYTE = Error DropWithoutExit "A room has `hasDrop`, but the drop's connection byte says no exit."
        "The Randomizer then puts no room below, and a player who falls is thrown out of the palace. Set byte 1 to \
        `00` (byte 2 with `isUpDownReversed`), or clear `hasDrop`.";
    NEEDLESS_FLAG = Note ReversedWithoutDrop "A room without a drop has `isUpDownReversed`."
        "The flag is only for a drop on page 2, and would break an elevator added later. Clear it.";
}

/// Where the hole of a drop on page 1, and on page 2, may be.
const DROP_COLUMNS: [Range<usize>; 2] = [17..32, 33..46];

pub(super) fn validate(decoded: &DecodedRoom<'_>, found: &mut RoomFindings) {
    let (room, holes) = (decoded.room, decoded.drop_columns());
    match (room.has_drop, holes.is_empty()) {
        (false, true) => {}
        (false, false) => {
            let message = format!("the room has no floor in {holes}, but `hasDrop` is not set");
            found.add(&STRAY_HOLE, "hasDrop", message, "fill the hole, or make it a drop");
        }
        (true, true) => {
            found.add(
                &NO_HOLE,
                "hasDrop",
                "`hasDrop` is set, but the floor has no hole",
                "open the floor, or clear the flag",
            );
        }
        (true, false) => {
            let allowed = DROP_COLUMNS[usize::from(room.is_up_down_reversed)].clone();
            let (page, stray) = (room.connection_index(Side::Down), holes.without(allowed.clone().into()));
            if !stray.is_empty() {
                let message = format!("the drop is on page {page}, but the hole also covers {stray}");
                let remedy = format!("keep the hole within columns {}-{}", allowed.start, allowed.end - 1);
                found.add(&OUT_OF_RANGE, "sideviewData", message, remedy);
            }
            conflicts(decoded, page, "its drop", found);
        }
    }
    if let Some(page) = usize::try_from(room.elevator_screen).ok().filter(|_| room.has_droppable_elevator) {
        conflicts(decoded, page, "a fall down its shaft", found);
    }
}

fn conflicts(decoded: &DecodedRoom<'_>, page: usize, fall: &str, found: &mut RoomFindings) {
    let is_last = page == 3 || page > 0 && page + 1 == decoded.layout.pages();
    let rivals = [(Side::Left, page == 0), (Side::Right, is_last), (Side::Up, page == 2)];
    for (side, _) in rivals.into_iter().filter(|&(side, shares)| shares && decoded.room.exits().has(side)) {
        let message = format!("{fall} on page {page} and its {side} exit need the same connection byte");
        found.add(&CONFLICT, "connections", message, "move it to another page");
    }
}

pub(super) fn check(decoded: &DecodedRoom<'_>, found: &mut RoomFindings) {
    let room = decoded.room;
    let halves = || [Some(room), decoded.other_half].into_iter().flatten();
    if room.has_drop && !halves().any(|half| half.exits().has_drop()) {
        let byte = room.connection_index(Side::Down);
        let message = format!("`hasDrop` is set, but connection byte {byte}, which the drop uses, says no exit");
        found.add(&NO_BYTE, "connections", message, format!("set byte {byte} to 00, or clear `hasDrop`"));
    }
    if room.is_up_down_reversed && room.elevator_screen == -1 && !halves().any(|half| half.has_drop) {
        found.add(
            &NEEDLESS_FLAG,
            "isUpDownReversed",
            "`isUpDownReversed` is set, but the room has no drop",
            "clear the flag",
        );
    }
}
