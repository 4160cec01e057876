//! Entries as the rows of a table.

use rayon::prelude::*;
use roomwright_core::{Row, Table, report};
use serde::{Serialize, Serializer};
use serde_json::Value;

use super::selection::Selection;
use crate::model::{
    bzs::EntryAddress,
    entry::{DERIVED_COLUMNS, SectionEntry},
    field::{EntryField, FieldStorage},
    stage_file::StageFile,
    stages::Stages,
};

/// A table of one actor shows its named fields as columns, unless they are more than this.
const MOST_NAMED_COLUMNS: usize = 10;
/// Fewer rows than this are not worth a second thread.
const FEW_ROWS: usize = 2000;

pub(crate) fn file_value(file: &StageFile, column: &str) -> Value {
    match column {
        "file" => file.name().into(),
        "stage" => file.stage().into(),
        "room" => file.room().into(),
        _ => file.flag_index().into(),
    }
}

impl SectionEntry<'_> {
    /// Its flags and items, each as `--flag` takes it.
    pub(crate) fn flag_keys(&self) -> Vec<String> {
        self.uses().iter().map(|found| found.scoped().to_string()).collect()
    }

    pub(crate) fn details_text(&self) -> String {
        self.details().collect::<Vec<_>>().join(", ")
    }

    /// Where it is, and all its fields.
    pub fn row(&self) -> Row {
        let mut row = Row::with_capacity(DERIVED_COLUMNS.len() + self.fields().count());
        row.extend(self.cells().map(|(column, value)| (column.into(), value)));
        row
    }

    fn cells(&self) -> impl Iterator<Item = (&str, Value)> {
        let of_file = ["file", "stage", "room"].map(|column| (column, file_value(self.file, column)));
        let EntryAddress { layer, tag, index } = self.address;
        let place = [("layer", layer.number().into()), ("section", tag.as_str().into()), ("index", index.into())];
        let fields = self.fields().map(|field| (field.column(), field.value(self.bytes)));
        let flags = Some(self.flag_keys()).filter(|flags| !flags.is_empty()).map(|flags| ("flags", flags.into()));
        let details = (!self.actor().fields().is_empty()).then(|| ("details", self.details_text().into()));
        of_file.into_iter().chain(place).chain(fields).chain(flags).chain(details)
    }
}

/// As its [`row`](Entry::row).
impl Serialize for SectionEntry<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.cells())
    }
}

impl Stages {
    /// The rows of [`list`](Self::list) as lines of JSON, in a fraction of the time and memory that the table takes.
    pub fn list_json(&self, selection: &Selection) -> Vec<u8> {
        let lines = |entries: &[SectionEntry]| {
            let mut lines = Vec::new();
            entries.iter().for_each(|entry| report::push_json_line(&mut lines, entry));
            lines
        };
        match self.select(selection) {
            few if few.len() < FEW_ROWS => lines(&few),
            many => many.par_chunks(FEW_ROWS).map(lines).collect::<Vec<_>>().concat(),
        }
    }

    /// The selected entries as a table.
    pub fn list(&self, selection: &Selection) -> Table {
        let entries = self.select(selection);
        let alike = |same: fn(&SectionEntry, &SectionEntry) -> bool| {
            entries.first().filter(|first| entries.iter().all(|entry| same(first, entry)))
        };
        let mut columns = vec!["stage", "room", "layer", "section", "index"];
        if let Some(record) = alike(|one, other| one.address.tag == other.address.tag && !one.is_object()) {
            columns.extend(
                record
                    .fields()
                    .filter(|field| !matches!(field.storage, FieldStorage::Bytes { .. }))
                    .map(EntryField::column),
            );
        } else {
            columns.extend(["name", "id", "posx", "posy", "posz"]);
            match alike(|one, other| std::ptr::eq(one.actor(), other.actor())).map(|first| first.actor().fields()) {
                Some([]) => columns.extend(["params1", "params2"]),
                Some(named) if named.len() <= MOST_NAMED_COLUMNS => {
                    columns.extend(named.iter().map(EntryField::column))
                }
                _ => columns.push("details"),
            }
        }
        let rows = match entries.len() {
            ..FEW_ROWS => entries.iter().map(SectionEntry::row).collect(),
            _ => entries.par_iter().map(SectionEntry::row).collect(),
        };
        Table::new(columns, rows)
    }
}
