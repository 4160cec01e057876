//! The findings that an edit adds, whatever it renames or moves.

use std::collections::HashMap;

use roomwright_core::{Finding, Result, Source};

use super::{
    check_beside,
    file::{duplicates, names},
    pool_index,
};
use crate::pool::{file::Pool, file::matches};

/// The findings of a pool that `original` does not have in the same room. Rooms are matched as `diff` matches them.
pub fn check_pool_against(source: Source, original: Source) -> Result<Vec<Finding>> {
    let ((new, in_new), (old, in_old)) = (Pool::read_past_errors(source)?, Pool::read_past_errors(original)?);
    let (was, old_links, new_links) = (matches(&old, &new), old.linked_rooms(), new.linked_rooms());
    let mut known = HashMap::<_, usize>::new();
    for finding in check_beside(&old, in_old) {
        *known.entry(Identity::of(&finding, &old, &old_links, |index| index)).or_default() += 1;
    }
    let old_index = |index: usize| was[index].unwrap_or(old.rooms().len() + index);
    let mut findings = check_beside(&new, in_new);
    findings.retain(|finding| {
        let left = known.entry(Identity::of(finding, &new, &new_links, old_index)).or_default();
        left.checked_sub(1).map(|fewer| *left = fewer).is_none()
    });
    Ok(findings)
}

/// What makes two findings the same one.
#[derive(PartialEq, Eq, Hash)]
struct Identity {
    code: String,
    suppressed: bool,
    /// An index in the original pool, or past its end for a new room.
    room: Option<usize>,
    message: String,
}

impl Identity {
    fn of(finding: &Finding, pool: &Pool, links: &[Option<usize>], old_index: impl Fn(usize) -> usize) -> Self {
        let (room, message) = match pool_index(finding) {
            None => (None, finding.headline()),
            // These two are about several rooms, and the order decides which of them has the finding.
            Some(_) if finding.is(&names::DUPLICATE) => (None, finding.headline()),
            Some(_) if finding.is(&duplicates::OVERLAP) => (None, finding.message.clone()),
            // The label that it proposes may be any room's name.
            Some(index) if finding.is(&duplicates::MISMATCH) => (Some(old_index(index)), String::new()),
            Some(index) => {
                match links[index].map(|other| (other, format!("other half, `{}`", pool.rooms()[other].name))) {
                    Some((other, mention)) if finding.message.contains(&mention) => {
                        (Some(old_index(index).min(old_index(other))), finding.message.replace(&mention, ""))
                    }
                    _ => (Some(old_index(index)), finding.message.clone()),
                }
            }
        };
        Self { code: finding.code().into(), suppressed: finding.suppressed, room, message }
    }
}
