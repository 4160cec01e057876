//! Checks of one room.

pub(super) mod bytes;
mod drop_zones;
mod drops;
mod edges;
mod elevators;
pub(super) mod enemies;
pub(super) mod header;
pub(super) mod items;
mod labels;
mod mirror;
pub(super) mod passages;
mod roles;
mod wiki;

use crate::pool::model::DecodedRoom;
use roomwright_core::{Check, Severity};

use crate::pool::{
    checks::room_finding::{RoomFinding, RoomFindings},
    model::Room,
};

pub(super) static CHECKS: &[&[&Check]] = &[
    labels::CHECKS,
    bytes::CHECKS,
    header::CHECKS,
    items::CHECKS,
    enemies::CHECKS,
    roles::CHECKS,
    edges::CHECKS,
    elevators::CHECKS,
    drops::CHECKS,
    drop_zones::CHECKS,
    wiki::CHECKS,
    mirror::CHECKS,
    passages::CHECKS,
];

type Pass = fn(&DecodedRoom<'_>, &mut RoomFindings);

/// The checks of the Randomizer's validator, which also run on the mirror image.
const VALIDATOR: [Pass; 8] = [
    bytes::validate,
    header::validate,
    items::validate,
    enemies::validate,
    edges::validate,
    elevators::validate,
    drops::validate,
    drop_zones::validate,
];

/// Roomwright's further checks, apart from those that follow the player through the room.
const FURTHER: [Pass; 8] = [
    bytes::check,
    header::check,
    items::check,
    enemies::check,
    roles::check,
    edges::check,
    elevators::check,
    drops::check,
];

fn run(passes: &[Pass], decoded: &DecodedRoom<'_>) -> RoomFindings {
    let mut found = RoomFindings::default();
    passes.iter().for_each(|pass| pass(decoded, &mut found));
    found
}

pub(super) fn check(room: &Room, other_half: Option<&Room>) -> Vec<RoomFinding> {
    let mut found = RoomFindings::default();
    labels::check(room, &mut found);
    let Some(decoded) = bytes::decode(room, other_half, &mut found) else { return found.0 };
    let mut validated = run(&VALIDATOR, &decoded);

    // The validator's checks see the room as the Randomizer reads it. Ours see it as its author meant it.
    let meant = wiki::as_meant(&decoded, &mut found);
    let meant = meant.as_ref().map(|room| DecodedRoom { room, ..decoded.clone() });
    match &meant {
        Some(meant) => wiki::mark_consequences(&mut validated, &run(&VALIDATOR, meant)),
        None => mirror::check(&decoded, &validated, &mut found),
    }
    let mut further = run(&FURTHER, meant.as_ref().unwrap_or(&decoded));
    passages::check(meant.as_ref().unwrap_or(&decoded), &mut further);
    [validated.0, found.0, further.0].into_iter().flatten().collect()
}

/// The errors of a room by itself, without those of the Randomizer's mirror image.
pub(super) fn errors(room: &Room) -> Vec<RoomFinding> {
    let mut found = RoomFindings::default();
    if let Some(decoded) = bytes::decode(room, None, &mut found) {
        wiki::as_meant(&decoded, &mut found);
        VALIDATOR.iter().chain(&FURTHER).for_each(|pass| pass(&decoded, &mut found));
        passages::errors(&decoded, &mut found);
    }
    let mut found = found.0;
    // Only the other half of a segmented room can tell whether a drop lacks its byte.
    let needs_other_half =
        |finding: &RoomFinding| room.linked_room_name.is_some() && finding.check.code == drops::NO_BYTE.code;
    found.retain(|finding| finding.severity == Severity::Error && !needs_other_half(finding));
    found
}
