//! The table of objects and other entries.

use std::borrow::Cow;

use roomwright_core::{
    Assignment, Changes, Comparison, Files, Filter, Result, Row,
    records::{RecordEdit, RecordTable, TableSchema, TypedCondition},
};
use serde_json::Value;

use super::{
    fields::{Column, EntryAccessor, LOCATION, SCHEMA, stored_column},
    selection::Selection,
};
use crate::model::{
    EntryField, FieldStorage, SectionEntry, Stages,
    literals::{RAW, parse_float},
    names,
};

/// A table of one actor shows the actor's named fields as columns, unless there are more than this.
const MAX_NAMED_COLUMNS: usize = 10;

pub struct EntryTable<'a> {
    pub stages: &'a Stages,
    /// Where `set` reads the archives that it changes.
    pub files: Files,
    /// What the options select. A filter adds its conditions to this.
    pub base: Selection,
}

impl Selection {
    /// The objects that pass a filter or, if it says `section=`, the entries of that section.
    pub fn new(stages: &Stages, filter: &Filter) -> Result<Self> {
        EntryTable::read_only(stages).selection(filter)
    }
}

impl<'a> EntryTable<'a> {
    pub fn read_only(stages: &'a Stages) -> Self {
        Self { stages, files: Files::memory(), base: Selection::default() }
    }

    pub fn selection(&self, filter: &Filter) -> Result<Selection> {
        let (mut filter, mut selection) = (filter.clone(), self.base.clone());
        for condition in filter.conditions.iter_mut().filter(|own| own.field.eq_ignore_ascii_case("file")) {
            condition.value = condition.value.replace('\\', "/");
        }
        for condition in filter.conditions.iter_mut().filter(|own| own.field.eq_ignore_ascii_case("stage")) {
            if condition.comparison != Comparison::Contains {
                condition.value = self.stages.code_of(&condition.value).into();
            }
        }
        selection.conditions = self.typed_conditions(&filter)?;
        Ok(selection)
    }
}

impl<'a> RecordTable for EntryTable<'a> {
    type Record = SectionEntry<'a>;
    type Accessor = EntryAccessor;

    fn schema(&self) -> &'static TableSchema<EntryAccessor> {
        &SCHEMA
    }

    fn records(&self, _: &[TypedCondition<EntryAccessor>]) -> Result<Vec<Self::Record>> {
        Ok(self.stages.select(&self.base.clone().in_every_section()))
    }

    /// Skips whole files and sections, instead of testing each entry.
    fn select(&self, filter: &Filter) -> Result<Vec<Self::Record>> {
        Ok(self.stages.select(&self.selection(filter)?))
    }

    fn select_some(&self, filter: &Filter) -> Result<Vec<Self::Record>> {
        Some(self.select(filter)?)
            .filter(|entries| !entries.is_empty())
            .ok_or_else(|| self.base.nothing_selected(filter))
    }

    fn value(&self, entry: &Self::Record, column: &Column) -> Option<Value> {
        entry.cell(column)
    }

    fn cells<'r>(&'r self, entry: &'r Self::Record) -> impl Iterator<Item = (Cow<'r, str>, Value)> {
        entry.cells(|column| column.is_listed)
    }

    fn compared_cells<'r>(&'r self, entry: &'r Self::Record) -> impl Iterator<Item = (Cow<'r, str>, Value)> {
        entry.cells(|column| column.is_compared)
    }

    fn row(&self, entry: &Self::Record) -> Row {
        entry.row()
    }

    fn dynamic_field(&self, name: &str) -> Option<Column> {
        self.stages.actors.all_fields().find(|field| field.has_name(name)).map(|field| stored_column(name, field))
    }

    fn dynamic_field_names(&self) -> Vec<String> {
        let names = self.stages.actors.all_fields().map(EntryField::column);
        names.filter(|name| SCHEMA.field(name).is_none()).map(String::from).collect()
    }

    /// A value is valid if the field of that name in any section or actor accepts it.
    fn parse(&self, column: &Column, text: &str) -> Result<Value, String> {
        if !matches!(column.accessor, EntryAccessor::Stored) {
            return column.parse(text);
        }
        let fields = self.stages.actors.all_fields().filter(|field| field.has_name(&column.name));
        let values = fields.map(|field| match field.storage {
            FieldStorage::Integer { .. } | FieldStorage::Bits { .. } => field.integer_for(text).map(|_| text.into()),
            FieldStorage::Float { .. } if !text.starts_with(RAW) => parse_float(text).map(Value::from),
            _ => Ok(text.into()),
        });
        values.min_by_key(Result::is_err).unwrap_or_else(|| column.parse(text))
    }

    fn columns(&self, entries: &[Self::Record]) -> Vec<String> {
        let first_if_all = |same: fn(&SectionEntry, &SectionEntry) -> bool| {
            entries.first().filter(|first| entries.iter().all(|entry| same(first, entry)))
        };
        let mut columns: Vec<&str> = LOCATION.iter().filter(|own| own.is_column).map(|own| &*own.name).collect();
        if let Some(first) = first_if_all(|one, other| one.address.tag == other.address.tag && !one.is_object()) {
            let known = first.fields().filter(|field| !matches!(field.storage, FieldStorage::Bytes { .. }));
            columns.extend(known.map(EntryField::column));
        } else {
            columns.extend(["name", "id", "posx", "posy", "posz"]);
            match first_if_all(|one, other| std::ptr::eq(one.actor(), other.actor())).map(|own| own.actor().fields()) {
                Some([]) => columns.extend(["params1", "params2"]),
                Some(named) if named.len() <= MAX_NAMED_COLUMNS => columns.extend(named.iter().map(EntryField::column)),
                _ => columns.push("details"),
            }
        }
        if columns.contains(&"itemid") || columns.contains(&"item") {
            columns.push("item_name");
        }
        if entries.iter().any(|entry| names::stage_name(entry.file.stage()).is_some()) {
            columns.push("stage_name");
        }
        columns.into_iter().map(String::from).collect()
    }

    fn write(&self, edits: &[RecordEdit<'_, Self>]) -> Result<Changes> {
        // Every entry has the same assignments, because no writable field is a list.
        let assignments: Vec<_> = edits[0].1.iter().map(|new| Assignment::new(&*new.field.name, new.text)).collect();
        let file_index = |entry: &SectionEntry| self.stages.files.element_offset(entry.file).expect("it is from here");
        let selected: Vec<_> = edits.iter().map(|(entry, _)| (file_index(entry), entry.address)).collect();
        let mut stages = self.stages.clone();
        stages.set_each(&selected, &assignments)?;
        stages.changes(&self.files)
    }
}
