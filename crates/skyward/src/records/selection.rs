//! Selecting entries.

use std::cmp::Ordering;

use roomwright_core::{Comparison, Condition, Error, Filter, Result};
use serde_json::Value;

use super::rows::file_value;
use crate::{
    flags::scope::FlagQuery,
    model::{
        bzs::Layer,
        entry::{DERIVED_COLUMNS, SectionEntry},
        field::{EntryField, FieldStorage},
        literals::parse_float,
        stage_file::StageFile,
        stages::Stages,
        tag::Tag,
    },
};

/// Which entries a verb is about.
#[derive(Clone, Debug, Default)]
pub struct Selection {
    on_file: Vec<Condition>,
    on_section: Vec<Condition>,
    on_entry: Vec<Condition>,
    flag: Option<FlagQuery>,
    every_section: bool,
}

impl Selection {
    /// The objects that pass a filter or, if it says `section=`, the entries of that section.
    pub fn new(stages: &Stages, filter: &Filter) -> Result<Self> {
        let named = stages.actors.iter().flat_map(|(_, actor)| actor.fields());
        let fields = Tag::KNOWN.iter().flat_map(|tag| tag.fields()).chain(named);
        let names = fields.clone().flat_map(|field| field.aliases.iter().map(String::as_str).chain([field.column()]));
        let mut known: Vec<&str> = DERIVED_COLUMNS.into_iter().chain(["actor"]).chain(names).collect();
        let mut seen = rustc_hash::FxHashSet::default();
        known.retain(|name| seen.insert(*name));
        filter.require_fields(known)?;

        let mut selection = Self::default();
        for condition in &filter.0 {
            let mut condition = Condition { field: condition.field.to_lowercase(), ..condition.clone() };
            let is_equal = condition.comparison == Comparison::Equal;
            if ["layer", "room"].contains(&&*condition.field) && condition.value.parse() == Ok(Layer::Root) {
                condition.value.clear();
            }
            if condition.field == "file" {
                condition.value = condition.value.replace('\\', "/");
            }
            require_possible(&condition, fields.clone())?;
            match &*condition.field {
                "file" | "stage" | "room" | "flag_index" => selection.on_file.push(condition),
                "layer" => selection.on_section.push(condition),
                "section" => {
                    if is_equal {
                        condition.value.parse::<Tag>().map_err(Error::usage)?;
                        selection.every_section = true;
                    }
                    selection.on_section.push(condition);
                }
                "actor" => selection.on_entry.push(Condition { field: "name".into(), ..condition }),
                _ => selection.on_entry.push(condition),
            }
        }
        Ok(selection)
    }

    /// Keeps only the entries that use a flag.
    pub fn using(self, flag: FlagQuery) -> Self {
        Self { flag: Some(flag), ..self }
    }

    /// Takes in exits, entrances and all other entries too.
    pub fn in_every_section(self) -> Self {
        Self { every_section: true, ..self }
    }

    /// Whether it narrows anything down.
    pub(crate) fn is_narrowed(&self) -> bool {
        self.flag.is_some() || [&self.on_file, &self.on_section, &self.on_entry].iter().any(|own| !own.is_empty())
    }

    /// Whether a file's entries can pass.
    pub(crate) fn accepts_file(&self, file: &StageFile) -> bool {
        self.on_file.iter().all(|condition| condition.holds(&file_value(file, &condition.field)))
    }

    /// What it selects in one file.
    pub(crate) fn in_file<'a>(&self, file: &'a StageFile) -> Vec<SectionEntry<'a>> {
        if !self.accepts_file(file) {
            return Vec::new();
        }
        let in_sections = file.entries_where(|layer, tag| {
            let value = |field| if field == "layer" { layer.number().into() } else { tag.as_str().into() };
            (self.every_section || tag.holds_objects())
                && self.on_section.iter().all(|condition| condition.holds(&value(&*condition.field)))
        });
        let passes = |entry: &SectionEntry| {
            self.on_entry.iter().all(|condition| holds(condition, entry))
                && self.flag.as_ref().is_none_or(|flag| entry.uses_flag(flag))
        };
        in_sections.filter(passes).collect()
    }
}

/// Refuses text where every field of that name holds a number, since it would select nothing in silence.
fn require_possible<'a>(condition: &Condition, fields: impl Iterator<Item = &'a EntryField>) -> Result<()> {
    let Condition { field: name, value, comparison } = condition;
    let takes_it = |field: &EntryField| {
        matches!(field.storage, FieldStorage::Text { .. } | FieldStorage::Bytes { .. })
            || field.integer_for(value).is_ok()
    };
    let mut named = fields.filter(|field| field.has_name(name)).peekable();
    let is_number = named.peek().is_some() || ["index", "flag_index"].contains(&&**name);
    let is_plain = ["", "null"].contains(&value.trim()) || value.starts_with("hex:") || parse_float(value).is_ok();
    if is_number && !is_plain && *comparison != Comparison::Contains && !named.any(takes_it) {
        return Err(Error::usage(format!("{condition}: {name} holds a number, and `{value}` is none")));
    }
    Ok(())
}

/// Compares a field as its own type, so that a float's short form, a label and a flag's notation all match.
fn holds(condition: &Condition, entry: &SectionEntry) -> bool {
    let Some(field) = entry.field(&condition.field) else {
        return condition.holds(&match &*condition.field {
            "index" => entry.address.index.into(),
            "flags" => entry.flag_keys().into(),
            "details" => entry.details_text().into(),
            _ => Value::Null,
        });
    };
    let wanted = condition.value.trim();
    let is_equality = matches!(condition.comparison, Comparison::Equal | Comparison::NotEqual);
    let order = match field.storage {
        FieldStorage::Float { .. } => {
            field.float(entry.bytes).zip(parse_float(wanted).ok()).and_then(|(a, b)| a.partial_cmp(&b))
        }
        FieldStorage::Text { .. } if is_equality && wanted.is_ascii() => {
            let same = field.text(entry.bytes).is_some_and(|text| text.eq_ignore_ascii_case(wanted.as_bytes()));
            Some(if same { Ordering::Equal } else { Ordering::Less })
        }
        // An entrance keeps its story flag under five set bits.
        _ if is_equality
            && field.flag(entry.bytes).is_some_and(|flag| field.integer_for(wanted) == Ok(flag.number.into())) =>
        {
            Some(Ordering::Equal)
        }
        _ => field.integer(entry.bytes).and_then(|own| Some(own.cmp(&field.integer_for(wanted).ok()?))),
    };
    match (order, condition.comparison) {
        (Some(order), Comparison::Equal) => order.is_eq(),
        (Some(order), Comparison::NotEqual) => order.is_ne(),
        (Some(order), Comparison::Less) => order.is_lt(),
        (Some(order), Comparison::AtMost) => order.is_le(),
        (Some(order), Comparison::Greater) => order.is_gt(),
        (Some(order), Comparison::AtLeast) => order.is_ge(),
        _ => condition.holds(&field.value(entry.bytes)),
    }
}

impl Stages {
    /// The selected entries, in file order.
    pub fn select(&self, selection: &Selection) -> Vec<SectionEntry<'_>> {
        self.files.iter().flat_map(|file| selection.in_file(file)).collect()
    }
}
