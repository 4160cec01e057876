//! Selects entries.

use roomwright_core::{Comparison, Error, Filter, records::TypedCondition};

use super::fields::EntryAccessor;
use crate::{
    flags::FlagQuery,
    model::{EntryAddress, Layer, SectionEntry, StageFile, Stages, Tag},
};

/// Which entries a verb is about.
#[derive(Clone, Debug, Default)]
pub struct Selection {
    pub(super) conditions: Vec<TypedCondition<EntryAccessor>>,
    flag: Option<FlagQuery>,
    every_section: bool,
}

impl Selection {
    /// Keeps only the entries that use a flag.
    pub fn using(self, flag: FlagQuery) -> Self {
        Self { flag: Some(flag), ..self }
    }

    /// Includes exits, entrances and all other entries that are not objects.
    pub fn in_every_section(self) -> Self {
        Self { every_section: true, ..self }
    }

    pub(crate) fn is_narrowed(&self) -> bool {
        self.flag.is_some() || !self.conditions.is_empty()
    }

    /// The value in the condition `field=VALUE`, if there is such a condition.
    pub(crate) fn stated(&self, field: &str) -> Option<&str> {
        let is_stated = |own: &&TypedCondition<_>| own.comparison == Comparison::Equal && own.field.name == field;
        self.conditions.iter().rfind(is_stated).map(|condition| &*condition.text)
    }

    pub(crate) fn accepts_file(&self, file: &StageFile) -> bool {
        self.conditions
            .iter()
            .all(|own| !matches!(own.field.accessor, EntryAccessor::File(get) if !own.holds(&get(file))))
    }

    pub(super) fn accepts_section(&self, layer: Layer, tag: Tag) -> bool {
        let fails = |own: &TypedCondition<_>| match own.field.accessor {
            EntryAccessor::Section(get) => !own.holds(&get(layer, tag)),
            _ => false,
        };
        (self.every_section || tag.holds_objects() || self.stated("section").is_some())
            && !self.conditions.iter().any(fails)
    }

    /// Whether an entry passes, given that its file and its section do.
    pub(super) fn accepts_entry(&self, entry: &SectionEntry) -> bool {
        self.entry_conditions().all(|condition| entry.meets(condition))
            && self.flag.as_ref().is_none_or(|flag| entry.uses_flag(flag))
    }

    pub(super) fn entry_conditions(&self) -> impl Iterator<Item = &TypedCondition<EntryAccessor>> {
        self.conditions
            .iter()
            .filter(|own| matches!(own.field.accessor, EntryAccessor::Entry(_) | EntryAccessor::Stored))
    }

    pub(super) fn in_file<'a>(&self, file: &'a StageFile) -> impl Iterator<Item = SectionEntry<'a>> {
        let entries =
            self.accepts_file(file).then(|| file.entries_where(|layer, tag| self.accepts_section(layer, tag)));
        entries.into_iter().flatten().filter(|entry| self.accepts_entry(entry))
    }

    /// The error for an edit that selects nothing.
    pub(crate) fn nothing_selected(&self, filter: &Filter) -> Error {
        let flag = self.flag.iter().flat_map(|flag| format!("flags={flag}").parse());
        Filter { table: None, conditions: filter.conditions.iter().cloned().chain(flag).collect() }
            .nothing_selected("object")
    }
}

impl Stages {
    /// The selected entries, in file order.
    pub fn select(&self, selection: &Selection) -> Vec<SectionEntry<'_>> {
        self.files.iter().flat_map(|file| selection.in_file(file)).collect()
    }

    /// The index of each selected entry's file, and the entry's address.
    pub(crate) fn addresses(&self, selection: &Selection) -> Vec<(usize, EntryAddress)> {
        let in_file = |(index, file)| selection.in_file(file).map(move |entry| (index, entry.address));
        self.files.iter().enumerate().flat_map(in_file).collect()
    }
}
