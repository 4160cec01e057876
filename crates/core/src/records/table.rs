use std::borrow::Cow;

use rayon::prelude::*;
use serde_json::Value;

use super::{
    condition::TypedCondition,
    difference::FieldChange,
    field::{Field, FieldType, is_null_word},
    filter::{Assignment, Comparison, Condition, Filter},
    rows::{Row, cell_text},
};
use crate::{Changes, Error, Result, UsageError};

/// Fewer records than this are not worth a second thread.
pub(super) const FEW_RECORDS: usize = 2000;

/// The name and the fields of a table.
#[derive(Clone, Debug)]
pub struct TableSchema<Accessor> {
    /// Its name, in the plural: "rooms".
    pub name: &'static str,
    /// What one record is called: "room".
    pub noun: &'static str,
    /// Its fields, in the order of a row.
    pub fields: Vec<Field<Accessor>>,
    /// Whether `set` uses this table only if it is named, or if the conditions choose it. Otherwise the assigned
    /// fields alone can choose it.
    pub needs_selection: bool,
}

impl<Accessor> TableSchema<Accessor> {
    /// A table with these fields.
    pub fn new(name: &'static str, noun: &'static str, fields: impl IntoIterator<Item = Field<Accessor>>) -> Self {
        Self { name, noun, fields: fields.into_iter().collect(), needs_selection: false }
    }

    /// Sets [`needs_selection`](Self::needs_selection).
    pub fn needing_selection(self) -> Self {
        Self { needs_selection: true, ..self }
    }

    /// The field with this name or, if there is none, with this alias.
    pub fn field(&self, name: &str) -> Option<&Field<Accessor>> {
        let exact = self.fields.iter().find(|field| field.name.eq_ignore_ascii_case(name));
        exact.or_else(|| self.fields.iter().find(|field| field.is_named(name)))
    }
}

/// A field's new value, which has the field's type.
#[derive(Clone, Debug)]
pub struct NewValue<'a, Accessor> {
    /// The field.
    pub field: &'a Field<Accessor>,
    /// The value as it was typed, for messages.
    pub text: &'a str,
    /// The parsed value. After `+=` or `-=` it is the whole new list.
    pub value: Cow<'a, Value>,
}

impl<Accessor> NewValue<'_, Accessor> {
    /// The error for a value that a record cannot take.
    pub fn invalid(&self, cause: impl std::fmt::Display) -> Error {
        Error::invalid_value(&self.field.name, self.text, cause)
    }
}

/// A record, and its new values in the order in which they were given.
pub type RecordEdit<'a, T> = (<T as RecordTable>::Record, Vec<NewValue<'a, <T as RecordTable>::Accessor>>);
/// A record of the old document, and the same record in the new one. One of them is absent if it was added or removed.
pub type RecordPair<T> = (Option<<T as RecordTable>::Record>, Option<<T as RecordTable>::Record>);

/// One table of one document. A format writes the first three methods, and overrides others where it needs to.
#[allow(unused_variables, reason = "the names document the parameters")]
pub trait RecordTable: Sync + Sized {
    /// A cheap handle of one record, such as an index or a reference.
    type Record: Send + Sync;
    /// See [`Field::accessor`].
    type Accessor: Clone + Send + Sync + 'static;

    /// Its name and fields.
    fn schema(&self) -> &'static TableSchema<Self::Accessor>;

    /// Its records, in order. Records that cannot meet the conditions may be left out, but need not be.
    fn records(&self, conditions: &[TypedCondition<Self::Accessor>]) -> Result<Vec<Self::Record>>;

    /// A field's value; `None` if this record does not have the field.
    fn value(&self, record: &Self::Record, field: &Field<Self::Accessor>) -> Option<Value>;

    /// Gives records their new values. It is called only with writable fields, and with at least one record.
    fn write(&self, edits: &[RecordEdit<'_, Self>]) -> Result<Changes> {
        Err(Error::usage(format!("the table `{}` is read-only", self.schema().name)))
    }

    /// A field that is not in the schema, because it depends on the document.
    fn dynamic_field(&self, name: &str) -> Option<Field<Self::Accessor>> {
        None
    }

    /// The names of such fields, for suggestions.
    fn dynamic_field_names(&self) -> Vec<String> {
        Vec::new()
    }

    /// The values that a record has beyond the schema's fields. They are listed and compared.
    fn dynamic_cells<'a>(&'a self, record: &'a Self::Record) -> impl Iterator<Item = (Cow<'a, str>, Value)> {
        std::iter::empty()
    }

    /// The values of a record's row.
    fn cells<'a>(&'a self, record: &'a Self::Record) -> impl Iterator<Item = (Cow<'a, str>, Value)> {
        let listed = self.schema().fields.iter().filter(|field| field.is_listed);
        listed
            .filter_map(|field| Some((Cow::from(&*field.name), self.value(record, field)?)))
            .chain(self.dynamic_cells(record))
    }

    /// The values that `diff` compares.
    fn compared_cells<'a>(&'a self, record: &'a Self::Record) -> impl Iterator<Item = (Cow<'a, str>, Value)> {
        let compared = self.schema().fields.iter().filter(|field| field.is_compared);
        compared
            .filter_map(|field| Some((Cow::from(&*field.name), self.value(record, field)?)))
            .chain(self.dynamic_cells(record))
    }

    /// The fields that a terminal shows for these records.
    fn columns(&self, records: &[Self::Record]) -> Vec<String> {
        self.schema().fields.iter().filter(|field| field.is_column).map(|field| field.name.to_string()).collect()
    }

    /// Parses typed text for a field, for a table whose notations depend on the document.
    fn parse(&self, field: &Field<Self::Accessor>, text: &str) -> Result<Value, String> {
        field.parse(text)
    }

    /// Whether a record meets a condition.
    fn meets(&self, record: &Self::Record, condition: &TypedCondition<Self::Accessor>) -> bool {
        condition.holds(&self.value(record, &condition.field).unwrap_or_default())
    }

    /// What a record is known by in another version of the document: by default, its key fields.
    fn identity(&self, record: &Self::Record) -> String {
        let key =
            self.schema().fields.iter().filter(|field| field.is_key).filter_map(|field| self.value(record, field));
        key.map(|value| cell_text(&value).into_owned()).collect::<Vec<_>>().join(" ")
    }

    /// What `diff` calls a record.
    fn label(&self, record: &Self::Record) -> String {
        format!("{} {}", self.schema().noun, self.identity(record))
    }

    /// Pairs its records with those of a newer version, for a table that has a better way than by
    /// [`identity`](Self::identity). Pairs that are known to be equal may be left out.
    fn pair_with(&self, new: &Self) -> Option<Result<Vec<RecordPair<Self>>>> {
        None
    }

    /// Describes a pair for a person, and may drop or add changes. A pair without changes and without details is not
    /// reported.
    fn describe(&self, new: &Self, pair: &RecordPair<Self>, changes: &mut Vec<FieldChange>) -> Vec<String> {
        match pair {
            (Some(_), Some(_)) => changes.iter().map(FieldChange::to_string).collect(),
            _ => Vec::new(),
        }
    }

    /// A record's row.
    fn row(&self, record: &Self::Record) -> Row {
        self.cells(record).map(|(name, value)| (name.into_owned(), value)).collect()
    }

    /// The field with this name.
    fn field(&self, name: &str) -> Result<Field<Self::Accessor>> {
        let found = self.schema().field(name).cloned().or_else(|| self.dynamic_field(name));
        found.ok_or_else(|| {
            let declared = self.schema().fields.iter().map(|field| field.name.to_string());
            Error::unknown_name("field", name, declared.chain(self.dynamic_field_names()))
        })
    }

    /// Gives conditions the types of their fields. An unknown field or a value of the wrong type is an error.
    fn typed_conditions(&self, filter: &Filter) -> Result<Vec<TypedCondition<Self::Accessor>>> {
        let typed = |Condition { field, comparison, value: text }: &Condition| {
            let (field, text) = (self.field(field)?, text.trim());
            let value = match self.parse(&field, text) {
                _ if *comparison == Comparison::Contains => text.to_lowercase().into(),
                Ok(value) => value,
                Err(_) if is_null_word(text) => Value::Null,
                Err(cause) => return Err(Error::invalid_value(&field.name, text, cause)),
            };
            Ok(TypedCondition { field, comparison: *comparison, text: text.into(), value })
        };
        filter.conditions.iter().map(typed).collect()
    }

    /// Finds an assignment's field, and gives its value that field's type.
    fn typed_assignment(&self, assignment: &Assignment) -> Result<(Field<Self::Accessor>, Value)> {
        let (field, text) = (self.field(assignment.field_name())?, assignment.value.as_str());
        if !field.is_writable {
            return Err(UsageError::ReadOnlyField { field: field.name.into() }.into());
        }
        let holds_text = matches!(field.value_type, FieldType::Text | FieldType::List(FieldType::Text));
        if field.is_optional && (text.is_empty() || !holds_text && is_null_word(text)) {
            return Ok((field, Value::Null));
        }
        let value = self.parse(&field, text).and_then(|value| field.value_type.check_range(value));
        let value = value.map_err(|cause| Error::invalid_value(&field.name, text, cause))?;
        Ok((field, value))
    }

    /// The records that meet a filter's conditions.
    fn select(&self, filter: &Filter) -> Result<Vec<Self::Record>> {
        let conditions = self.typed_conditions(filter)?;
        let passes = |record: &Self::Record| conditions.iter().all(|condition| self.meets(record, condition));
        Ok(match self.records(&conditions)? {
            all if conditions.is_empty() => all,
            few if few.len() < FEW_RECORDS => few.into_iter().filter(passes).collect(),
            many => many.into_par_iter().filter(passes).collect(),
        })
    }

    /// The records that an edit applies to. It is an error if there are none.
    fn select_some(&self, filter: &Filter) -> Result<Vec<Self::Record>> {
        let records = self.select(filter)?;
        if records.is_empty() { Err(filter.nothing_selected(self.schema().noun)) } else { Ok(records) }
    }
}
