use std::borrow::Cow;

use rayon::prelude::*;
use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use super::{
    field::FieldType,
    filter::{Assignment, Filter},
    rows::{Row, Table},
    table::{FEW_RECORDS, NewValue, RecordTable},
};
use crate::{Changes, Error, Result, report};

/// A [`RecordTable`] of any type, with the verbs that are the same for all tables.
pub trait AnyTable {
    /// See [`TableSchema::name`](super::TableSchema::name).
    fn name(&self) -> &'static str;

    /// See [`TableSchema::noun`](super::TableSchema::noun).
    fn noun(&self) -> &'static str;

    /// See [`TableSchema::needs_selection`](super::TableSchema::needs_selection).
    fn needs_selection(&self) -> bool;

    /// Whether a field is writable. It is an error if the table does not have the field.
    fn is_writable(&self, field: &str) -> Result<bool>;

    /// Refuses conditions that do not fit the table's fields.
    fn check_conditions(&self, filter: &Filter) -> Result<()>;

    /// The rows of the records that pass a filter.
    fn list(&self, filter: &Filter) -> Result<Table>;

    /// Those rows as lines of JSON.
    fn list_json(&self, filter: &Filter) -> Result<Vec<u8>>;

    /// Sets fields of the records that pass a filter.
    fn set(&self, filter: &Filter, assignments: &[Assignment]) -> Result<Changes>;

    /// The JSON Schema of a row. Its `key` lists the fields of the stable key.
    fn json_schema(&self) -> Value;
}

/// Serialises a row without building it.
struct RowView<'a, T: RecordTable>(&'a T, &'a T::Record);

impl<T: RecordTable> Serialize for RowView<'_, T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.cells(self.1))
    }
}

impl<T: RecordTable> AnyTable for T {
    fn name(&self) -> &'static str {
        self.schema().name
    }

    fn noun(&self) -> &'static str {
        self.schema().noun
    }

    fn needs_selection(&self) -> bool {
        self.schema().needs_selection
    }

    fn is_writable(&self, field: &str) -> Result<bool> {
        Ok(self.field(field)?.is_writable)
    }

    fn check_conditions(&self, filter: &Filter) -> Result<()> {
        self.typed_conditions(filter).map(drop)
    }

    fn list(&self, filter: &Filter) -> Result<Table> {
        let records = self.select(filter)?;
        let rows = match records.len() {
            ..FEW_RECORDS => records.iter().map(|record| self.row(record)).collect(),
            _ => records.par_iter().map(|record| self.row(record)).collect(),
        };
        Ok(Table::new(self.columns(&records), rows))
    }

    fn list_json(&self, filter: &Filter) -> Result<Vec<u8>> {
        let lines = |records: &[T::Record]| {
            let mut lines = Vec::new();
            records.iter().for_each(|record| report::push_json_line(&mut lines, &RowView(self, record)));
            lines
        };
        Ok(match self.select(filter)? {
            few if few.len() < FEW_RECORDS => lines(&few),
            many => many.par_chunks(FEW_RECORDS).map(lines).collect::<Vec<_>>().concat(),
        })
    }

    fn set(&self, filter: &Filter, assignments: &[Assignment]) -> Result<Changes> {
        let typed = assignments.iter().map(|one| self.typed_assignment(one)).collect::<Result<Vec<_>>>()?;
        let edit = |record: T::Record| {
            let mut values = Vec::<NewValue<'_, T::Accessor>>::with_capacity(typed.len());
            for (assignment, (field, value)) in assignments.iter().zip(&typed) {
                let value = if assignment.field.ends_with(['+', '-']) {
                    let earlier = values.iter().rfind(|new| new.field.name == field.name);
                    let old = earlier.map(|new| new.value.clone().into_owned()).or_else(|| self.value(&record, field));
                    Cow::Owned(change_list(assignment, field.value_type, old.unwrap_or_default(), value)?)
                } else {
                    Cow::Borrowed(value)
                };
                values.push(NewValue { field, text: &assignment.value, value });
            }
            Ok((record, values))
        };
        self.write(&self.select_some(filter)?.into_iter().map(edit).collect::<Result<Vec<_>>>()?)
    }

    fn json_schema(&self) -> Value {
        let fields = || self.schema().fields.iter().filter(|field| field.is_listed);
        let properties: Row = fields().map(|field| (field.name.to_string(), field.json_schema())).collect();
        let key: Vec<&str> = fields().filter(|field| field.is_key).map(|field| &*field.name).collect();
        json!({ "type": "object", "key": key, "properties": properties })
    }
}

/// The list after `+=` or `-=`.
fn change_list(assignment: &Assignment, value_type: FieldType, old: Value, given: &Value) -> Result<Value> {
    if !matches!(value_type, FieldType::List(_)) {
        return Err(Error::usage(format!("`{}` is not a list; use = instead of += or -=", assignment.field_name())));
    }
    let mut items = match old {
        Value::Array(items) => items,
        Value::Null => Vec::new(),
        single => vec![single],
    };
    for item in given.as_array().into_iter().flatten() {
        if assignment.field.ends_with('-') {
            items.retain(|old| old != item);
        } else if !items.contains(item) {
            items.push(item.clone());
        }
    }
    Ok(items.into())
}
