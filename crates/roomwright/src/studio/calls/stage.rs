//! What the editor of stages needs besides rows and pictures.

use roomwright_core::Result;
use roomwright_skyward::{
    SectionEntry, Selection, StageFormat,
    bzs::Tag,
    flags::{CrossReference, FlagQuery, KnownFlags},
};
use serde_json::{Value, json};

use super::query::{Query, SharedWorkspace};

/// The selected entry: each field with what its value means, its flags, and the entries that it links to.
pub fn entry(shared: &SharedWorkspace, query: &Query) -> Result<Value> {
    let document = query.open(shared)?;
    let stages = document.input::<StageFormat>()?.model()?;
    let selection = Selection::new(stages, &query.filter)?.in_every_section();
    let Some(&entry) = stages.select(&selection).first() else { return Ok(Value::Null) };
    let fields = entry.fields().map(|field| {
        json!({
            "name": field.column(), "value": field.show(entry.bytes), "label": field.label(entry.bytes),
            "named": entry.actor().fields().iter().any(|own| std::ptr::eq(own, field)),
        })
    });
    let flags = entry.uses().into_iter().map(|found| {
        json!({ "flag": found.scoped().to_string(), "access": found.access.verb(), "field": found.field.column() })
    });
    let linked = entry.links().filter_map(|(field, tag, index)| {
        let other = entry.linked(tag, index)?;
        Some(json!({ "field": field.column(), "key": other.key(), "title": other.subject(), "exit": exit(&other) }))
    });
    Ok(json!({
        "key": entry.key(), "title": entry.subject(), "place": entry.location(), "object": entry.is_object(),
        "row": entry.row(), "fields": fields.collect::<Value>(), "flags": flags.collect::<Value>(),
        "links": linked.collect::<Value>(), "exit": exit(&entry),
    }))
}

fn exit(entry: &SectionEntry<'_>) -> Option<Value> {
    (entry.address.tag == Tag::SCEN)
        .then(|| json!({ "stage": entry.name(), "room": entry.integer("room"), "entrance": entry.integer("entrance") }))
}

/// A row for each use of a flag.
pub fn flag(shared: &SharedWorkspace, path: &str, flag: &str) -> Result<Value> {
    let document = Query::at(path).open(shared)?;
    let stages = document.input::<StageFormat>()?.model()?;
    let query = FlagQuery::parse(flag, stages)?;
    Ok(CrossReference::new(stages, &KnownFlags::default()).table_of(&query).rows.into())
}
