use roomwright_core::{Severity, graph::Side};

use crate::{
    game::{HEIGHT, ObjectKind},
    pool::{checks::room_finding::RoomFindings, model::DecodedRoom},
};

roomwright_core::checks! {
    LEFT_CLOSED = Error LeftExitNotOpen "A room has a left exit and a wall on its left."
        "A door needs three open rows in the room's first column. Open it, or set connection byte 0 to `FC`.";
    RIGHT_CLOSED = Error RightExitNotOpen "A room has a right exit and a wall on its right."
        "A door needs three open rows in the room's last column. Open it, or set connection byte 3 to `FC`.";
    ONE_PAGE = Error SinglePageRightExit "A room of one page has a right exit."
        "The game keeps one connection byte a page, and the first page's is the left exit. Give the room two or \
        four pages.";
    THREE_PAGES = Error ThreePageRightExit "A room of three pages has a right exit."
        "The game cannot enter such a room from the right. Give it two or four pages.";
    NO_STATUE = Note BossRoomMissingStatue "A regular boss room lacks the statue that marks its way out."
        "An Iron Knuckle statue (object `09`) at (62, 9) tells the player that the right side leads outside. The \
        Randomizer removes it when the palace continues after the boss.";
    LOW_CEILING = Error BossRoomLowCeiling "A regular boss room has no opening on its right."
        "The player leaves that way, and comes back that way when the palace continues after the boss. Leave three \
        rows open in the last column. Two rows, as in the original rooms, are enough to leave, and get only a note.";
    NO_EXIT = Error NoExit "A room has no exit."
        "No palace can use it, or the player who lands in it can never leave. Set the connection byte of each way \
        out to `00`, or disable the room.";
    NO_WAY_IN = Error NoWayIn "A room's only exit is a drop, and the room is not a drop zone."
        "Nothing can lead into it, so no palace can use it. Give it a door or an elevator, or set `isDropZone`.";
}

const EXIT_STATUE: (usize, usize) = (62, 9);

pub(super) fn validate(decoded: &DecodedRoom<'_>, found: &mut RoomFindings) {
    let (room, last) = (decoded.room, decoded.width() - 1);
    for (side, x, check) in [(Side::Left, 0, &LEFT_CLOSED), (Side::Right, last, &RIGHT_CLOSED)] {
        if room.exits().has(side) && !decoded.has_opening(x) {
            let message = format!("the room has a {side} exit, but column {x} has no opening three rows high");
            let remedy = format!("open the wall, or set byte {} to FC", room.connection_index(side));
            found.add(check, "connections", message, remedy);
        }
    }
    for (pages, check, size) in [(1, &ONE_PAGE, "one page"), (3, &THREE_PAGES, "three pages")] {
        if room.exits().has(Side::Right) && decoded.layout.pages() == pages {
            let message = format!("the room has a right exit and {size}, which the game does not support");
            found.add(check, "connections", message, "give it two or four pages");
        }
    }
    if room.is_boss_room && !room.is_great() {
        if !decoded.places_of(ObjectKind::KnightStatue).any(|place| place == EXIT_STATUE) {
            found.add(
                &NO_STATUE,
                "sideviewData",
                "no statue marks the way out of the boss room",
                "place object 09 at (62, 9)",
            );
        }
        if !decoded.has_opening(last) {
            low_ceiling(decoded, last, found);
        }
    }
}

fn low_ceiling(decoded: &DecodedRoom<'_>, last: usize, found: &mut RoomFindings) {
    if (0..HEIGHT - 1).any(|top| decoded.open_in(top..top + 2).has(last)) {
        let message = format!("column {last} is open two rows high: the player can walk out, but cannot come back in");
        let remedy = "open a third row, if the palace may continue after this boss";
        found.add(&LOW_CEILING, "sideviewData", message, remedy).severity = Severity::Note;
    } else {
        let message = format!("column {last}, the way out of the boss room, has no opening");
        found.add(&LOW_CEILING, "sideviewData", message, "open three rows there");
    }
}

pub(super) fn check(decoded: &DecodedRoom<'_>, found: &mut RoomFindings) {
    let (room, exits) = (decoded.room, decoded.room.exits());
    if exits.count() == 0 {
        let remedy = "set the byte of each way out to 00, or disable the room";
        found.add(&NO_EXIT, "connections", "the room has no exit", remedy);
    } else if exits.count() == 1 && exits.has_drop() && !room.is_drop_zone && !room.is_entrance {
        let remedy = "set the byte of its door or elevator to 00, or set `isDropZone`";
        found.add(&NO_WAY_IN, "connections", "the room's only exit is a drop, so nothing leads into the room", remedy);
    }
}
