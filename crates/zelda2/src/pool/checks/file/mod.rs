//! Checks of how the pool is written, and of rooms against one another.

pub(super) mod duplicates;
pub(super) mod forms;
pub(super) mod keys;
pub(super) mod names;
mod pairs;

use roomwright_core::{Check, Finding, Span};

use crate::pool::{checks::CheckContext, file::Pool};

pub(super) static CHECKS: &[&[&Check]] =
    &[forms::CHECKS, keys::CHECKS, names::CHECKS, pairs::CHECKS, duplicates::CHECKS];

pub(super) fn check(context: &CheckContext<'_>, findings: &mut Vec<Finding>) {
    for check in [forms::check, keys::check, names::check, pairs::check, duplicates::check] {
        check(context, findings);
    }
}

/// A finding about a part of a room's text.
fn finding_at(pool: &Pool, check: &'static Check, index: usize, span: Span, message: String) -> Finding {
    check.at(pool.source(), span, message).subject(&pool.rooms()[index].name).detail("pool_index", index)
}
