//! Parses a pool's JSON.

use std::sync::Arc;

use roomwright_core::{
    Finding, Result, Source, UNREADABLE,
    json::{self, ast::Value},
    words,
};

use super::{
    JSON_KEYS, ParsedPool, Pool, PropertySpan, RecordSpan,
    limits::{self, MAX_RECORD_BYTES, MAX_ROOMS},
    unreadable,
};
use crate::pool::model::{
    KEY_COUNT, Room,
    codec::{JsonError, wrong_type},
};

impl ParsedPool {
    /// Reads JSON, even if it has the shape of an old pool.
    pub(super) fn read_json(source: Source) -> Result<Self> {
        let root = json::parse(&source)?;
        let (span, what) = (json::span(&root), json::describe(&root));

        let Value::Array(list) = root else {
            let message = format!("expected a list of rooms, found {what}");
            let remedy = match root.as_object().and_then(|object| object.get("palaces")) {
                Some(_) => "this is a palace set; name the pool that it was generated from",
                None => "put the rooms between [ and ], with commas between them",
            };
            return Err(UNREADABLE.at(&source, span, message).remedy(remedy).into());
        };
        require_within_limits(&source, &list.elements)?;
        let mut problems = Vec::new();
        // Each record's tree is freed as it is read, so the rooms reuse its memory: fresh pages cost more than parsing.
        let read =
            |(index, value)| (Arc::new(Room::read(&source, &value, index, &mut problems)), RecordSpan::of(&value));
        let (rooms, records) = list.elements.into_iter().enumerate().map(read).unzip();
        Ok(Self { pool: Pool { source: source.clone(), rooms, records, text_form: None }, errors: problems })
    }
}

/// Refuses too many records, or a record that is too large.
pub(crate) fn require_within_limits(source: &Source, records: &[Value<'_>]) -> Result<()> {
    match records.iter().map(json::span).find(|span| span.len() > MAX_RECORD_BYTES) {
        _ if records.len() > MAX_ROOMS => Err(limits::too_many_rooms(source).into()),
        Some(span) => Err(limits::record_too_large(source, span.start..span.start + 1).into()),
        None => Ok(()),
    }
}

impl RecordSpan {
    fn of(value: &Value<'_>) -> Self {
        let properties = value.as_object().map_or(&[][..], |object| &object.properties);
        let place = |own: &json::ast::ObjectProp<'_>| PropertySpan {
            key: json::span(&own.name),
            value: json::span(&own.value),
        };
        Self { span: json::span(value), properties: properties.iter().map(place).collect() }
    }
}

impl Room {
    /// Reads one record, and adds what is wrong with it to `problems`.
    pub(crate) fn read(source: &Source, record: &Value<'_>, pool_index: usize, problems: &mut Vec<Finding>) -> Self {
        let (mut room, mut errors) = (Self::default(), Vec::new());
        match record {
            Value::Object(object) => room.read_fields(object, &mut errors),
            other => errors.push(about("room", wrong_type(other, "the room's fields between { and }"))),
        }
        problems.extend(errors.into_iter().map(|JsonError { span, message }| {
            unreadable(source, span, &message).subject(room.label(pool_index)).detail("pool_index", pool_index)
        }));
        room
    }

    fn read_fields(&mut self, object: &json::ast::Object<'_>, errors: &mut Vec<JsonError>) {
        let (keys, mut seen) = (&*JSON_KEYS, [false; KEY_COUNT]);
        // Most records have the usual order, so the search starts after the last key that was found.
        let mut expected = 0;
        for property in &object.properties {
            let key = property.name.as_str().trim();
            let is_key = |&index: &usize| keys[index].key == key || keys[index].key.eq_ignore_ascii_case(key);
            let Some(index) = (expected..KEY_COUNT).chain(0..expected).find(is_key) else { continue };
            (seen[index], expected) = (true, index + 1);
            if let Err(error) = (keys[index].storage.read)(self, &property.value) {
                errors.push(about(&format!("`{}`", keys[index].key), error));
            }
        }
        let missing = keys.iter().zip(seen).filter(|(_, seen)| !seen);
        for (key, example) in missing.filter_map(|(own, _)| Some((own.key, own.required_example()?))) {
            let remedy = match words::closest(key, object.properties.iter().map(|property| property.name.as_str())) {
                Some(misspelt) => format!("rename `{misspelt}` to `{key}`"),
                None => format!("add it, such as \"{key}\": {example}"),
            };
            let start = object.range.start;
            errors.push(JsonError { span: start..start + 1, message: format!("`{key}` is missing; {remedy}") });
        }
    }
}

fn about(what: &str, error: JsonError) -> JsonError {
    JsonError { message: format!("invalid {what}: {}", error.message), ..error }
}
