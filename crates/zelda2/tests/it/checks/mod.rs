//! The checks of a pool.

mod calibration;
mod files;
mod movement;
mod real_pools;
mod rooms;

use std::collections::BTreeSet;

use roomwright_core::{Finding, Source, report::apply_fixes, testing};
use roomwright_zelda2::checks::{all, check_pool};

/// A hall in the text form, with doorways on the sides named in `doors` and walls on the others. `lines` are
/// separated by semicolons.
fn hall(doors: &str, lines: &str) -> String {
    let end = |side| if doors.contains(side) { "doorway" } else { "wall" };
    let (left, right) = (end("left"), end("right"));
    format!("room \"A\"\nfloor 0 {left}\nfloor 2 open 2-10\nfloor 62 {right}\n{}\n", lines.replace(';', "\n"))
}

fn check(text: &str) -> Vec<Finding> {
    check_pool(Source::new("pool", text)).unwrap_or_else(|error| panic!("{error}\n{text}"))
}

fn detail<'a>(finding: &'a Finding, name: &str) -> Option<&'a serde_json::Value> {
    finding.details.get(name)
}

/// The codes found and not silenced, each once and in alphabetical order, leaving out the mirrored pass.
fn codes(text: &str) -> String {
    let findings = check(text);
    let shown = findings.iter().filter(|finding| !finding.suppressed && detail(finding, "mirrored").is_none());
    Vec::from_iter(shown.map(Finding::code).collect::<BTreeSet<_>>()).join(" ")
}

/// The text once no fix is left.
fn fixed(text: &str) -> String {
    let mut text = text.to_owned();
    for _ in 0..10 {
        let findings = check(&text);
        let fixes: Vec<_> = apply_fixes(&findings).1.into_iter().filter_map(|finding| finding.fix.as_ref()).collect();
        let Some(first) = fixes.first() else { return text };
        text = first.source.spliced(fixes.iter().flat_map(|fix| fix.splices.clone()));
    }
    panic!("the fixes never end:\n{text}");
}

#[test]
fn every_check_has_a_case_and_a_code_of_its_own() {
    let expected = rooms::CASES.iter().map(|case| case.0).chain(files::cases().into_iter().map(|case| case.0));
    let tested: BTreeSet<&str> = expected.flat_map(str::split_whitespace).collect();
    let known: BTreeSet<&str> = all().iter().map(|check| check.code).collect();
    assert_eq!(known.len(), all().len());
    assert_eq!(Vec::from_iter(known.difference(&tested)), Vec::<&&str>::new());
}

#[test]
fn the_messages_are_as_reviewed() {
    let halls = rooms::CASES.iter().map(|&(codes, doors, lines)| (codes, hall(doors, lines)));
    let of_case = |(codes, text): (&str, String)| {
        let mut findings = check(&text);
        findings.retain(|finding| codes.contains(finding.code()) && detail(finding, "mirrored").is_none());
        findings
    };
    let findings: Vec<Finding> = halls.chain(files::cases()).flat_map(of_case).collect();
    testing::assert_check_messages("crates/zelda2/tests/snapshots/pool-checks.txt", &all(), &findings);
}
