//! Rooms whose connection bytes are the game's, as the wiki page describes them, where the Randomizer has its own.

use roomwright_core::graph::Side;

use crate::{
    game::PAGE_WIDTH,
    pool::{
        checks::room_finding::RoomFindings,
        model::{DecodedRoom, Room},
    },
};

roomwright_core::checks! {
    RIGHT_EXIT = Error RightExitInWrongByte "A short room's right exit is in byte 1 or 2."
        "The wiki page puts the right exit of a room of two or three pages there, as the game does. The Randomizer \
        always reads it from byte 3, and moves it itself; it reads byte 1 as an elevator down and byte 2 as an \
        elevator up. The automatic fix moves the byte.";
    DROP_BYTE = Error DropInWrongByte "A drop's connection byte is not the one for the page of its hole."
        "A drop on page 1 is byte 1. A drop on page 2 is byte 2 and needs `isUpDownReversed`, which the wiki page \
        does not say: without the flag the Randomizer reads byte 2 as an elevator up. The automatic fix sets both, \
        unless the room has an elevator or is segmented.";
    OUTER_DROP = Error DropOnOuterPage "A drop is on a room's first or last page."
        "The wiki page allows it, as the game does. The Randomizer knows drops on pages 1 and 2 only, and reads byte \
        0 as a left exit and byte 3 as a right exit. Move the hole.";
}

/// The room as its author meant it, where the Randomizer would read it otherwise.
pub(super) fn as_meant(decoded: &DecodedRoom<'_>, found: &mut RoomFindings) -> Option<Room> {
    let with_drop = misplaced_drop(decoded, found);
    misplaced_right_exit(decoded, with_drop.as_ref().unwrap_or(decoded.room), found).or(with_drop)
}

/// Points the validator's findings that the room would not have, if it were read as meant, at their cause.
pub(super) fn mark_consequences(as_read: &mut RoomFindings, as_meant: &RoomFindings) {
    for finding in &mut as_read.0 {
        if !as_meant.0.iter().any(|other| other.message == finding.message) {
            finding.remedy = "fix the room's connection bytes first; they cause this finding".into();
            finding.fix.clear();
        }
    }
}

fn is_on(room: &Room, byte: usize) -> bool {
    room.connections[byte] < Room::NO_EXIT
}

/// What the Randomizer takes a byte for.
fn reading(room: &Room, byte: usize) -> &'static str {
    match Side::ALL.into_iter().find(|&side| room.connection_index(side) == byte) {
        Some(Side::Left) => "a door on the left",
        Some(Side::Right) => "a door on the right",
        Some(Side::Up) => "an elevator up",
        _ if room.has_drop && byte == 1 => "a drop on page 1",
        _ if room.has_drop => "a drop on page 2",
        _ => "an elevator down",
    }
}

/// Whether the layout has the elevator that the Randomizer takes byte 1 or 2 for.
fn serves_elevator(decoded: &DecodedRoom<'_>, room: &Room, byte: usize) -> bool {
    let is_up = room.connection_index(Side::Up) == byte;
    decoded.exit_elevators().any(|elevator| if is_up { elevator.goes_up } else { elevator.goes_down && !room.has_drop })
}

/// The byte in which the game keeps the right exit of a short room that is open on its right.
fn short_right_byte(decoded: &DecodedRoom<'_>) -> Option<usize> {
    let byte = decoded.layout.pages() - 1;
    (matches!(byte, 1 | 2) && !is_on(decoded.room, 3) && decoded.has_opening(decoded.width() - 1)).then_some(byte)
}

fn misplaced_right_exit(decoded: &DecodedRoom<'_>, room: &Room, found: &mut RoomFindings) -> Option<Room> {
    let byte = short_right_byte(decoded).filter(|&byte| is_on(room, byte))?;
    let is_drop = room.has_drop && room.connection_index(Side::Down) == byte;
    if is_drop || serves_elevator(decoded, room, byte) {
        return None;
    }
    let mut meant = room.clone();
    meant.connections.swap(byte, 3);
    let message = format!("its right exit is in byte {byte}, which the Randomizer reads as {}", reading(room, byte));
    let remedy = match byte {
        1 => "put it in byte 3, whatever the room's length",
        _ => "put it in byte 3, and give the room four pages: the game cannot enter three from the right",
    };
    let finding = found.add(&RIGHT_EXIT, "connections", message, remedy);
    if room == decoded.room {
        finding.set("connections", hex::encode_upper(meant.connections));
    }
    Some(meant)
}

fn misplaced_drop(decoded: &DecodedRoom<'_>, found: &mut RoomFindings) -> Option<Room> {
    let room = decoded.room;
    let holes = if room.has_drop { decoded.drop_columns() } else { return None };
    let page = holes.first()? / PAGE_WIDTH;
    if holes != holes.within(page * PAGE_WIDTH..(page + 1) * PAGE_WIDTH) {
        return None;
    }
    let mut meant = room.clone();
    if page == 0 || page == 3 {
        if !is_on(room, page) || room.exits().has_drop() {
            return None;
        }
        let message = format!("its drop is in byte {page}, which the Randomizer reads as {}", reading(room, page));
        let remedy =
            "move the hole into columns 17-31 and the exit into byte 1; a pool cannot describe a drop on this page";
        found.add(&OUTER_DROP, "connections", message, remedy);
        meant.connections.swap(page, room.connection_index(Side::Down));
        return Some(meant);
    }
    let is_spare = |byte| is_on(room, byte) && !serves_elevator(decoded, room, byte);
    let other = 3 - page;
    let byte = if is_spare(page) {
        page
    } else {
        Some(other).filter(|&other| is_spare(other) && short_right_byte(decoded) != Some(other))?
    };
    if byte == page && room.connection_index(Side::Down) == page {
        return None;
    }
    meant.connections.swap(byte, page);
    meant.is_up_down_reversed = page == 2;
    let message =
        format!("its hole is on page {page}, but the Randomizer reads byte {byte} as {}", reading(room, byte));
    let flag = meant.is_up_down_reversed;
    let remedy = if flag && room.elevator_screen != -1 && !decoded.elevators.is_empty() {
        "move the hole into columns 17-31 and the exit into byte 1: a drop on page 2 breaks elevators".into()
    } else {
        format!("put the drop in byte {page}, with `isUpDownReversed` {flag}")
    };
    let finding = found.add(&DROP_BYTE, "connections", message, remedy);
    if decoded.elevators.is_empty() && decoded.other_half.is_none() {
        if meant.connections != room.connections {
            finding.set("connections", hex::encode_upper(meant.connections));
        }
        if flag != room.is_up_down_reversed {
            finding.set("isUpDownReversed", flag);
        }
    }
    Some(meant)
}
