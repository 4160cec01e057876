//! The findings that an edit adds, whatever it renames or moves.

use std::collections::HashMap;

use roomwright_core::Finding;

use super::{
    file::{duplicates, names},
    pool_index,
};
use crate::pool::{
    file::matches,
    file::{ParsedPool, Pool},
};

impl ParsedPool {
    /// The findings that `original` does not have in the same room. Rooms are matched as `diff` matches them.
    pub(crate) fn check_against(&self, original: &Self) -> Vec<Finding> {
        let (old, new) = (&original.pool, &self.pool);
        let (was, old_links, new_links) = (matches(old, new), old.linked_rooms(), new.linked_rooms());
        let mut known = HashMap::<_, usize>::new();
        for finding in original.check() {
            *known.entry(Identity::of(&finding, old, &old_links, |index| index)).or_default() += 1;
        }
        let old_index = |index: usize| was[index].unwrap_or(old.rooms().len() + index);
        let mut findings = self.check();
        findings.retain(|finding| {
            let left = known.entry(Identity::of(finding, new, &new_links, old_index)).or_default();
            left.checked_sub(1).map(|fewer| *left = fewer).is_none()
        });
        findings
    }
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
