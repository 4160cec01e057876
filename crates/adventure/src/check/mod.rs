//! The checks that need the whole world. Those of single fields are made while loading.

pub(crate) mod codes;
mod maps;
mod reach;
mod things;

use roomwright_core::{Check, Finding, Input, Result, Source, Span, json};

pub(crate) use things::references;

use crate::{
    author::bundle,
    load::{Loaded, folder},
    model::{Origin, World},
};

/// Every finding about a game, in file order.
pub fn check(input: Input<'_>) -> Result<Vec<Finding>> {
    let loaded = Loaded::read(input)?;
    let mut findings = Vec::new();
    maps::check(&loaded.world, &mut findings);
    things::check(&loaded, &mut findings);
    // A world with pieces missing would only give false alarms.
    if loaded.blockers().next().is_none() {
        reach::check(&loaded, &mut findings);
    }
    findings.extend(loaded.findings);
    if findings.iter().any(|finding| finding.fix.is_some()) && folder::game_folder(input).is_none() {
        bundle::move_fixes_into(&input.text()?, &mut findings);
    }
    findings.sort_by(|one, other| (&one.file, one.line()).cmp(&(&other.file, other.line())));
    Ok(findings)
}

impl World {
    /// A finding at a field of an object, or at the object if it has no such field.
    pub(crate) fn finding(
        &self,
        check: &'static Check,
        origin: Origin,
        key: &str,
        message: impl Into<String>,
    ) -> Finding {
        check.at(&self.sources[origin.file], self.field_span(origin, key).unwrap_or(origin.span()), message)
    }

    /// Spans of fields are found again when needed, so that a world without faults does not pay for them.
    fn field_span(&self, origin: Origin, key: &str) -> Option<Span> {
        let object = (!key.is_empty()).then(|| Source::new("", &self.sources[origin.file].text()[origin.span()]))?;
        let span = json::span(&json::property(json::parse(&object).ok()?.as_object()?, key)?.value);
        Some(origin.start + span.start..origin.start + span.end)
    }
}
