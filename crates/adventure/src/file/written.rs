//! Reads the JSON of an object again after loading, so that a world does not have to store it.

use roomwright_core::{
    Check, Finding, Row, Source, Span,
    json::{self, ast},
};

use crate::model::{Origin, World};

impl World {
    /// A finding at a field of an object, or at the object if it has no such field.
    pub(crate) fn finding(&self, check: &'static Check, origin: Origin, key: &str, message: &str) -> Finding {
        check.at(&self.sources[origin.file], self.field_span(origin, key).unwrap_or(origin.span()), message)
    }

    fn field_span(&self, origin: Origin, key: &str) -> Option<Span> {
        let find = |object: &ast::Object<'_>| Some(json::span(&json::property(object, key)?.value));
        let span = (!key.is_empty()).then(|| self.read_object(origin, find))???;
        Some(origin.start + span.start..origin.start + span.end)
    }

    /// Parses an object for `read`. Its spans count from the object's start.
    pub(crate) fn read_object<T>(&self, origin: Origin, read: impl FnOnce(&ast::Object<'_>) -> T) -> Option<T> {
        let source = Source::new("", &self.sources[origin.file].text()[origin.span()]);
        Some(read(json::parse(&source).ok()?.as_object()?))
    }

    /// An object as it is written.
    pub(crate) fn written(&self, origin: Origin) -> Row {
        let field = |property: &ast::ObjectProp<'_>| (property.name.as_str().into(), property.value.clone().into());
        self.read_object(origin, |object| object.properties.iter().map(field).collect()).unwrap_or_default()
    }
}
