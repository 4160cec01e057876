//! What the editor of stages needs besides rows.

use roomwright_core::Result;
use roomwright_skyward::{
    PlanEntry, SectionEntry, Selection, StageFormat,
    bzs::Tag,
    flags::{CrossReference, FlagKind, FlagQuery, FlagScope},
};
use schemars::JsonSchema;
use serde::Serialize;

use super::query::{Query, SharedWorkspace, without_unreadable_stages};
use crate::Document;

/// One entry with all its fields.
#[derive(Serialize, JsonSchema)]
pub struct EntryDetails {
    key: String,
    place: String,
    fields: Vec<EntryValue>,
    links: Vec<EntryLink>,
    exit: Option<StageExit>,
}

#[derive(Serialize, JsonSchema)]
struct EntryValue {
    name: String,
    value: String,
    /// What the value means.
    label: Option<String>,
    /// Whether the field is the actor's own, instead of the section's.
    named: bool,
    /// The flag or item that it holds.
    flag: Option<String>,
    /// The kinds of flag that it can hold.
    kinds: Vec<&'static str>,
}

#[derive(Serialize, JsonSchema)]
struct EntryLink {
    field: String,
    key: String,
    exit: Option<StageExit>,
}

#[derive(Serialize, JsonSchema)]
struct StageExit {
    stage: String,
    room: i64,
    entrance: i64,
}

/// An entry that uses a flag.
#[derive(Serialize, JsonSchema)]
pub struct FlagUser {
    stage: String,
    key: String,
    title: String,
    access: &'static str,
}

/// A value that a field or an argument can have.
#[derive(Serialize, JsonSchema)]
pub struct Choice {
    value: String,
    label: String,
}

/// The names that the forms of a stage offer.
#[derive(Serialize, JsonSchema)]
pub struct StageNames {
    actors: Vec<Choice>,
    items: Vec<Choice>,
    stages: Vec<Choice>,
}

pub fn plan(shared: &SharedWorkspace, query: &Query) -> Result<Vec<PlanEntry>> {
    Ok(query.open(shared)?.input::<StageFormat>()?.model()?.plan())
}

pub fn entry(shared: &SharedWorkspace, query: &Query) -> Result<Option<EntryDetails>> {
    let document = query.open(shared)?;
    let stages = document.input::<StageFormat>()?.model()?;
    let selection = Selection::new(stages, &query.filter)?.in_every_section();
    let Some(&entry) = stages.select(&selection).first() else { return Ok(None) };
    let uses = entry.uses();
    let fields = entry.fields().map(|field| EntryValue {
        name: field.column().into(),
        value: field.show(entry.bytes),
        label: field.label(entry.bytes).map(Into::into),
        named: entry.actor().fields().iter().any(|own| std::ptr::eq(own, field)),
        flag: uses.iter().find(|found| std::ptr::eq(found.field, field)).map(|found| found.scoped().to_string()),
        kinds: FlagKind::ALL
            .into_iter()
            .filter(|kind| field.flag_space() == Some(kind.space()))
            .map(FlagKind::name)
            .collect(),
    });
    let links = entry.links().filter_map(|(field, tag, index)| {
        let other = entry.linked(tag, index)?;
        Some(EntryLink { field: field.column().into(), key: other.key(), exit: exit(&other) })
    });
    let place = entry.location();
    Ok(Some(EntryDetails {
        key: entry.key(),
        place,
        fields: fields.collect(),
        links: links.collect(),
        exit: exit(&entry),
    }))
}

fn exit(entry: &SectionEntry<'_>) -> Option<StageExit> {
    let entry = Some(entry).filter(|entry| entry.address.tag == Tag::SCEN)?;
    Some(StageExit { stage: entry.name().into(), room: entry.integer("room")?, entrance: entry.integer("entrance")? })
}

fn open_readable(shared: &SharedWorkspace, query: &Query) -> Result<Document> {
    Ok(without_unreadable_stages(shared, query.open(shared)?)?.0)
}

pub fn flag_users(shared: &SharedWorkspace, query: &Query, flag: &str) -> Result<Vec<FlagUser>> {
    let document = open_readable(shared, query)?;
    let input = document.input::<StageFormat>()?;
    let (stages, known) = (input.model()?, StageFormat::known_flags(input)?);
    let (flag, flags) = (FlagQuery::parse(flag, stages)?, CrossReference::new(stages, &known));
    let users = flags.uses(&flag).map(|found| {
        let (entry, address) = (found.entry, found.entry.address);
        let [room, layer] = [entry.file.room(), address.layer.number()]
            .map(|number| number.map_or("root".into(), |number| number.to_string()));
        FlagUser {
            stage: entry.file.stage().into(),
            key: format!("room={room}&layer={layer}&section={}&index={}", address.tag, address.index),
            title: entry.to_string(),
            access: found.access.verb(),
        }
    });
    Ok(users.collect())
}

/// The flags of one kind that nothing known uses, as seen from a `STAGE` or a `STAGE/ROOM`.
pub fn free_flags(shared: &SharedWorkspace, query: &Query, place: &str, kind: &str) -> Result<Vec<Choice>> {
    let document = open_readable(shared, query)?;
    let input = document.input::<StageFormat>()?;
    let (stages, known) = (input.model()?, StageFormat::known_flags(input)?);
    let free = CrossReference::new(stages, &known).unused(&FlagScope::parse(place, stages)?, &[kind.parse()?]);
    let choice = |FlagQuery { flag, .. }| Choice {
        value: flag.number.to_string(),
        label: flag.notation().map_or(flag.to_string(), |notation| format!("{flag} ({notation})")),
    };
    Ok(free.into_iter().map(choice).collect())
}

pub fn names(shared: &SharedWorkspace, query: &Query) -> Result<StageNames> {
    let document = query.open(shared)?;
    let stages = document.input::<StageFormat>()?.model()?;
    let names = std::collections::BTreeSet::from_iter(stages.objects().map(|object| object.subject()));
    Ok(StageNames {
        actors: names.into_iter().map(|value| Choice { value, label: String::new() }).collect(),
        items: vec![],
        stages: vec![],
    })
}
