//! Findings about objects that are already loaded.

use roomwright_core::{Check, Finding, Source, Span, json};

use crate::model::{Origin, World};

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

    /// Parses the object again, so that a game without findings does not have to store the spans of fields.
    fn field_span(&self, origin: Origin, key: &str) -> Option<Span> {
        let object = (!key.is_empty()).then(|| Source::new("", &self.sources[origin.file].text()[origin.span()]))?;
        let span = json::span(&json::property(json::parse(&object).ok()?.as_object()?, key)?.value);
        Some(origin.start + span.start..origin.start + span.end)
    }
}
