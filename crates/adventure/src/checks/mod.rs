//! The checks that need the whole game. Single fields are checked while loading.

mod items;
mod maps;
mod reachability;
pub(crate) mod reporter;
mod rules;

pub(crate) use items::references;
pub(crate) use reachability::UNWINNABLE;
use roomwright_core::{Check, Finding};

use crate::file::{export, load, load::LoadedGame};

pub(crate) fn all() -> Vec<&'static Check> {
    [&load::checks(), maps::CHECKS, items::CHECKS, reachability::CHECKS, rules::CHECKS].concat()
}

/// Every finding about a game, in file order.
pub(crate) fn check(loaded: &LoadedGame) -> Vec<Finding> {
    let mut report = reporter::Reporter { world: &loaded.world, findings: Vec::new() };
    maps::check(&mut report);
    items::check(loaded, &mut report);
    // A game that did not load completely would give false findings.
    if loaded.blocking_errors().next().is_none() {
        reachability::check(loaded, &mut report);
    }
    let mut findings = report.findings;
    findings.extend_from_slice(&loaded.findings);
    if let Some(export) = loaded.export.as_ref().filter(|_| findings.iter().any(|finding| finding.fix.is_some())) {
        export::move_fixes_into(export, &mut findings);
    }
    findings.sort_by(|one, other| (&one.file, one.line()).cmp(&(&other.file, other.line())));
    findings
}
