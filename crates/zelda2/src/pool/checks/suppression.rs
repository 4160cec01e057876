use roomwright_core::{Check, Finding, UNREADABLE, words};
use rustc_hash::FxHashSet;

use super::{
    CheckContext,
    file::{duplicates, forms, names},
    pool_index,
    room::{bytes, enemies, header, items},
    room_finding::RoomFinding,
};

roomwright_core::checks! {
    UNKNOWN = Warning UnknownSuppression "`suppressWarning` has an unknown code, or a code that cannot be silenced."
        "The entry does nothing. Codes must match exactly, letter case included. Findings that the Randomizer's \
        validator gives without a code, and forms that the Randomizer refuses, cannot be silenced.";
    UNUSED = Note UnusedSuppression "`suppressWarning` silences a finding that the room does not have."
        "The room was probably fixed in the meantime. Remove the entry, so that it cannot hide a later mistake.";
}

/// The Randomizer or its validator would object to these whatever the room says.
static NEVER_SILENCED: [&Check; 9] = [
    &UNREADABLE,
    &forms::REFUSED,
    &names::DUPLICATE,
    &names::EMPTY,
    &duplicates::OVERLAP,
    &bytes::BAD_LAYOUT,
    &bytes::BAD_ENEMIES,
    &enemies::TOO_MANY,
    &items::FLAG_MISMATCH,
];

/// Marks the findings that their rooms silence, and adds those about `suppressWarning` itself.
pub(super) fn apply(context: &CheckContext<'_>, findings: &mut Vec<Finding>) {
    let pool = context.pool;
    let mut used = FxHashSet::default();
    for finding in findings.iter_mut() {
        let Some(index) = pool_index(finding) else { continue };
        for code in &pool.rooms()[index].suppress_warning {
            if silences(code, finding.code()) {
                used.insert((index, code));
                finding.suppressed = true;
            }
        }
    }
    let codes: Vec<&str> = super::all().iter().map(|check| check.code).collect();
    for (index, room) in pool.rooms().iter().enumerate().filter(|&(index, _)| context.live[index]) {
        for code in room.suppress_warning.iter().filter(|&code| !used.contains(&(index, code))) {
            let mut finding = idle_entry(code, &codes).at(pool, index);
            finding.suppressed = room.suppress_warning.iter().any(|code| code == finding.code());
            findings.extend((code != UNUSED.code && code != UNKNOWN.code).then_some(finding));
        }
    }
}

pub(super) fn silences(code: &str, finding: &str) -> bool {
    // Pools already silence the validator's code in regular rooms, where it never fires.
    let is_alias = code == header::BACKGROUND_MAP_GREAT.code && finding == header::BACKGROUND_MAP_REGULAR.code;
    (code == finding || is_alias) && NEVER_SILENCED.iter().all(|never| never.code != code)
}

fn idle_entry(code: &str, known: &[&str]) -> RoomFinding {
    let finding = |check, message, remedy: &str| RoomFinding::new(check, "suppressWarning", message, remedy);
    if NEVER_SILENCED.iter().any(|never| never.code == code) {
        finding(&UNKNOWN, format!("`{code}` cannot be silenced"), "remove the entry, and fix the room")
    } else if known.contains(&code) {
        finding(
            &UNUSED,
            format!("`suppressWarning` has `{code}`, but the room has no such finding"),
            "remove the entry",
        )
    } else {
        let remedy = words::closest(code, known.iter().copied())
            .map_or("`roomwright explain` lists the codes".into(), |closest| format!("did you mean `{closest}`?"));
        finding(&UNKNOWN, format!("`suppressWarning` has the unknown code `{code}`"), &remedy)
    }
}
