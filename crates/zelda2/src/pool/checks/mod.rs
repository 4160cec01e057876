//! The checks of a room pool.
//!
//! ```
//! use roomwright_core::Source;
//!
//! let text = r#"[{"name": "Hall", "enabled": true, "bitmask": "0F", "connections": "00FCFC00", "elevatorScreen": -1,
//!     "enemies": "01", "requirements": [], "sideviewData": "06600E08DF0F"}]"#;
//! let findings = roomwright_zelda2::checks::check_pool(Source::new("rooms.json", text))?;
//! assert!(findings.iter().any(|finding| finding.code() == "RightExitNotOpen"));
//! # Ok::<(), roomwright_core::Error>(())
//! ```

mod against;
mod file;
mod room;
mod room_finding;
mod suppression;

pub(crate) use file::keys::intended_key;
use rayon::prelude::*;
use roomwright_core::{Check, Finding, Result, Source};

use crate::pool::{
    file::{ParsedPool, Pool},
    model::Room,
};

/// Every check of a pool.
pub fn all() -> Vec<&'static Check> {
    file::CHECKS.iter().chain(room::CHECKS).chain([&suppression::CHECKS]).copied().flatten().copied().collect()
}

/// Every finding in a pool's text, suppressed ones included, room by room.
///
/// A room that cannot be read gives `Unreadable` findings, and the others are still checked.
pub fn check_pool(source: Source) -> Result<Vec<Finding>> {
    Ok(ParsedPool::read(source)?.check())
}

impl ParsedPool {
    pub(crate) fn check(&self) -> Vec<Finding> {
        check_read_pool(&self.pool, self.errors.clone())
    }
}

impl Pool {
    /// Every finding, suppressed ones included, room by room.
    pub fn check(&self) -> Vec<Finding> {
        check_read_pool(self, Vec::new())
    }
}

impl Room {
    /// The code and message of the first error that it has by itself and does not silence.
    pub fn first_error(&self) -> Option<(&'static str, String)> {
        let is_silenced = |code| self.suppress_warning.iter().any(|own| suppression::silences(own, code));
        let mut errors = room::errors(self).into_iter();
        errors.find(|error| !is_silenced(error.check.code)).map(|error| (error.check.code, error.message))
    }
}

/// A pool, with what its checks need to know of each room.
struct CheckContext<'a> {
    pool: &'a Pool,
    readable: Vec<bool>,
    /// Whether the room is readable, and can appear in a palace.
    live: Vec<bool>,
    linked: Vec<Option<usize>>,
}

fn check_read_pool(pool: &Pool, unreadable: Vec<Finding>) -> Vec<Finding> {
    let mut readable = vec![true; pool.rooms().len()];
    unreadable.iter().filter_map(pool_index).for_each(|index| readable[index] = false);
    let live = pool.live_rooms().into_iter().zip(&readable).map(|(live, &readable)| live && readable).collect();
    let context = CheckContext { pool, readable, live, linked: pool.linked_rooms() };

    let check_room = |index: usize| {
        let other_half = context.linked[index].filter(|&other| other != index).map(|other| &*pool.rooms()[other]);
        room::check(&pool.rooms()[index], other_half).into_iter().map(move |finding| finding.at(pool, index))
    };
    let live_rooms = (0..pool.rooms().len()).into_par_iter().filter(|&index| context.live[index]);
    let mut findings = unreadable;
    let ((), in_rooms): (_, Vec<_>) =
        rayon::join(|| file::check(&context, &mut findings), || live_rooms.flat_map_iter(check_room).collect());
    findings.extend(in_rooms);
    suppression::apply(&context, &mut findings);
    findings.sort_by_cached_key(pool_index);
    pool.in_original_file(findings)
}

/// Whether a finding means that its room cannot be used or cannot be passed.
pub(crate) fn breaks_room(finding: &Finding) -> bool {
    finding.is_error() || finding.is(&room::passages::TOO_WEAK) && !finding.suppressed
}

/// The room that a finding is about.
pub(crate) fn pool_index(finding: &Finding) -> Option<usize> {
    usize::try_from(finding.details.get("pool_index")?.as_u64()?).ok()
}
