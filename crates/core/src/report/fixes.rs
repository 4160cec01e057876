use std::{collections::BTreeMap, path::Path};

use crate::{Changes, Finding, Splice, finding::Fix};

/// The changes that the findings' fixes make, and the findings that they fix.
///
/// A fix that touches the text of an earlier one is left out: checking again offers it again if it is still needed.
pub fn apply_fixes<'a>(findings: impl IntoIterator<Item = &'a Finding>) -> (Changes, Vec<&'a Finding>) {
    let mut files = BTreeMap::<&Path, (&Fix, BTreeMap<usize, Vec<&Splice>>)>::new();
    let mut fixed = Vec::new();
    for finding in findings {
        let Some(fix) = finding.fix.as_ref().filter(|_| !finding.suppressed) else { continue };
        let (_, taken) = files.entry(fix.source.path()).or_insert_with(|| (fix, BTreeMap::new()));
        let collides = |splice: &Splice| {
            let nearest = taken.range(..=splice.span.end).next_back();
            nearest.is_some_and(|(_, others)| others.iter().any(|other| other.span.end >= splice.span.start))
        };
        if !fix.splices.iter().any(collides) {
            fix.splices.iter().for_each(|splice| taken.entry(splice.span.start).or_default().push(splice));
            fixed.push(finding);
        }
    }
    let mut changes = Changes::new();
    for (Fix { source, copy_to, .. }, splices) in files.into_values() {
        let splices = splices.into_values().flatten().cloned();
        match copy_to {
            Some(copy) => changes.create(copy, source.encode(&source.spliced(splices))),
            None => changes.splice(source, splices),
        }
    }
    (changes, fixed)
}
