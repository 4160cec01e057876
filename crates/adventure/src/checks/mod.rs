//! The checks that need the whole game. Single fields are checked while loading.

mod items;
mod maps;
mod reachability;

pub(crate) use items::references;
pub(crate) use reachability::UNWINNABLE;
use roomwright_core::{Check, Finding, Input, Result};

use crate::file::{export, folder, load, load::Loaded};

pub(crate) fn all() -> Vec<&'static Check> {
    [&load::checks(), maps::CHECKS, items::CHECKS, reachability::CHECKS].concat()
}

/// Every finding about a game, in file order.
pub fn check(input: Input<'_>) -> Result<Vec<Finding>> {
    let loaded = Loaded::read(input)?;
    let mut findings = Vec::new();
    maps::check(&loaded.world, &mut findings);
    items::check(&loaded, &mut findings);
    // A game that did not load completely would give false findings.
    if loaded.blocking_errors().next().is_none() {
        reachability::check(&loaded, &mut findings);
    }
    findings.extend(loaded.findings);
    if findings.iter().any(|finding| finding.fix.is_some()) && folder::game_folder(input).is_none() {
        export::move_fixes_into(&input.text()?, &mut findings);
    }
    findings.sort_by(|one, other| (&one.file, one.line()).cmp(&(&other.file, other.line())));
    Ok(findings)
}
