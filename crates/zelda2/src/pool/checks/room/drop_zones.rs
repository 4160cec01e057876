use std::ops::Range;

use crate::{
    game::{Columns, Effect},
    pool::{
        checks::room_finding::RoomFindings,
        geometry::{LANDING_COLUMNS, LEAST_LANDING},
        model::DecodedRoom,
    },
};

roomwright_core::checks! {
    OVER_LAVA = Error DropOverLava "A player who falls into this room may land in lava."
        "Falls arrive anywhere in columns 16 to 47. Cover the lava there, or close the ceiling above it.";
    CLOSED = Error DropZoneNotOpen "A drop zone's ceiling is not open."
        "Falls arrive in columns 16 to 47, and at least six of them must be open in row 0. Open the ceiling, or \
        clear `isDropZone`.";
    NO_RESPAWN = Warning DropZoneNoRespawnPoint "A drop zone has a column where the player respawns in a wall."
        "After a death the player starts again in the column of the fall, in the lowest gap three rows high. Leave \
        such a gap in each of columns 17 to 44.";
    UP_ELEVATOR = Error ElevatorUpInDropZone "A drop zone has an elevator that goes up."
        "The room above has a drop, not a shaft, so the elevator has nowhere to go. Close the shaft, or clear \
        `isDropZone`.";
}

const RESPAWN_COLUMNS: Range<usize> = 17..45;

pub(super) fn validate(decoded: &DecodedRoom<'_>, found: &mut RoomFindings) {
    if !decoded.room.is_drop_zone {
        return;
    }
    let open_sky = decoded.open_in(0..1).within(LANDING_COLUMNS);
    let covers = decoded.objects().filter(|(_, y, object)| {
        let is_solid = match object.kind.effect() {
            Effect::Fill(tile) => tile.is_solid(),
            effect => effect == Effect::Bridge,
        };
        is_solid && *y <= 11 && y + object.height > 8
    });
    let covered = covers.flat_map(|(x, _, object)| x..x + object.width).collect();
    let deadly = decoded.lava().flatten().filter(|&x| open_sky.has(x)).collect::<Columns>().without(covered);
    if !deadly.is_empty() {
        let message = format!("a fall in {deadly} ends in lava");
        found.add(&OVER_LAVA, "isDropZone", message, "cover the lava, or close the ceiling above it");
    }
    if let Some(elevator) = decoded.exit_elevators().find(|elevator| elevator.goes_up) {
        let message = format!("the room is a drop zone, but the elevator at column {} goes up", elevator.x);
        found.add(&UP_ELEVATOR, "isDropZone", message, "close the shaft above, or clear `isDropZone`");
    }
    if open_sky.count() < LEAST_LANDING {
        let message =
            format!("the room is a drop zone, but its ceiling is open in only {} of columns 16-47", open_sky.count());
        found.add(&CLOSED, "isDropZone", message, "open six or more of them, or clear `isDropZone`");
    }
    let open = |x, rows: Range<usize>| rows.into_iter().all(|y| !decoded.tiles.is_solid(x, y));
    let has_way_out =
        |x| decoded.has_opening(x) || open(x, 0..1) || open(x, 2..4) || open(x - 1, 0..2) || open(x + 1, 0..2);
    if let Some(x) = RESPAWN_COLUMNS.into_iter().find(|&x| !has_way_out(x)) {
        let message = format!("a player who fell in at column {x} would respawn inside the wall");
        found.add(&NO_RESPAWN, "sideviewData", message, "leave a gap three rows high in that column");
    }
}
