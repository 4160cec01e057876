//! How large a pool may be, in either form.

use roomwright_core::{Finding, Source, Span, UNREADABLE};

/// The Randomizer's pool has about 800.
pub const MAX_ROOMS: usize = 60_000;
/// The Randomizer's records have about 700 bytes. Work on one room may compare each of its keys or tags with the
/// others.
pub const MAX_RECORD_BYTES: usize = 16 << 10;

pub fn too_many_rooms(source: &Source) -> Finding {
    UNREADABLE.in_file(source.path(), format!("the pool has more than {MAX_ROOMS} rooms")).remedy("split it")
}

/// The finding for the room that starts at `start`.
pub fn record_too_large(source: &Source, start: Span) -> Finding {
    let message = format!("this room's record is larger than the limit of {} KiB", MAX_RECORD_BYTES >> 10);
    UNREADABLE.at(source, start, message).remedy("shorten its long values, or keep them outside the pool")
}
