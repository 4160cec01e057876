//! The fields of the table of entries.

use std::{borrow::Cow, cmp::Ordering, sync::LazyLock};

use roomwright_core::records::{Comparison, Field, FieldType, Row, TableSchema, TypedCondition};
use rustc_hash::FxHashMap;
use serde_json::Value;

use crate::model::{Actors, EntryField, FieldStorage, Flag, Layer, SectionEntry, StageFile, Tag, names};

/// Where a field's value comes from. A condition on a file or a section is tested once for all of its entries.
#[derive(Clone, Copy, Debug)]
pub enum EntryAccessor {
    File(fn(&StageFile) -> Value),
    Section(fn(Layer, Tag) -> Value),
    Entry(fn(&SectionEntry) -> Option<Value>),
    /// The entry's [`EntryField`] with that name, whose bits depend on the section and the actor.
    Stored,
}

pub type Column = Field<EntryAccessor>;

/// The fields that say where an entry is. They come first in a row.
pub static LOCATION: LazyLock<[Column; 7]> = LazyLock::new(|| {
    use {EntryAccessor::*, FieldType::Text};
    let number = |name, help, accessor| Field::new(name, FieldType::INTEGER, help, accessor);
    let or_root =
        |text: &str| if text.parse() == Ok(Layer::Root) { Ok(Value::Null) } else { FieldType::INTEGER.parse(text) };
    let tag = |text: &str| Ok(text.parse::<Tag>()?.as_str().into());
    let file = Field::new("file", Text, "The .bzs file, through any archives.", File(|file| file.name().into()));
    let stage = Field::new("stage", Text, "The stage.", File(|file| file.stage().into()));
    let room = number("room", "The room, or null for the stage file.", File(|file| file.room().into()));
    let layer = number("layer", "The layer, or null for the root.", Section(|layer, _| layer.number().into()));
    let section = Field::new("section", Text, "The section's tag.", Section(|_, tag| tag.as_str().into()));
    let index = number("index", "The position in the section.", Entry(|entry| Some(entry.address.index.into())));
    let flag_index = number("flag_index", "The stage's flag index.", File(|file| file.flag_index().into()));
    [
        file.key().uncompared(),
        stage.column().uncompared(),
        room.column().optional().parsed_by(or_root).uncompared(),
        layer.key().column().optional().parsed_by(or_root),
        section.key().column().parsed_by(tag),
        index.key().column().uncompared(),
        flag_index.unlisted(),
    ]
});

/// The fields that summarise an entry's stored fields. They come last in a row.
pub static SUMMARIES: LazyLock<[Column; 4]> = LazyLock::new(|| {
    let flags = EntryAccessor::Entry(|entry| {
        let uses = entry.uses();
        (!uses.is_empty()).then(|| uses.iter().map(|found| found.scoped().to_string()).collect())
    });
    let details = EntryAccessor::Entry(|entry| {
        (!entry.actor().fields().is_empty()).then(|| entry.details().collect::<Vec<_>>().join(", ").into())
    });
    let stage_name = EntryAccessor::Entry(|entry| names::stage_name(entry.file.stage()).map(Value::from));
    let item_name = EntryAccessor::Entry(|entry| entry.item()?.item_name().map(Value::from));
    [
        Field::new("stage_name", FieldType::Text, "The name of the stage.", stage_name).uncompared(),
        Field::new("item_name", FieldType::Text, "The name of the item that the entry gives.", item_name).uncompared(),
        Field::new("flags", FieldType::TEXTS, "The flags and items that the entry uses.", flags).uncompared(),
        Field::new("details", FieldType::Text, "The actor's named fields, on one line.", details).uncompared(),
    ]
});

/// With the stored fields of every section, and of the built-in actors.
pub static SCHEMA: LazyLock<TableSchema<EntryAccessor>> = LazyLock::new(|| {
    let (mut fields, mut indices) = (LOCATION.to_vec(), FxHashMap::default());
    for field in Actors::built_in().all_fields() {
        let column = stored_column(field.column(), field);
        let index = *indices.entry(column.name.clone()).or_insert(fields.len());
        match fields.get_mut(index) {
            Some(other) if other.value_type != column.value_type => other.value_type = FieldType::Json,
            Some(_) => {}
            None => fields.push(column),
        }
    }
    fields.extend(SUMMARIES.clone());
    TableSchema::new("objects", "object", fields)
});

pub fn stored_column(name: &str, field: &EntryField) -> Column {
    let value_type = match field.storage {
        FieldStorage::Integer { .. } | FieldStorage::Bits { .. } => FieldType::INTEGER,
        FieldStorage::Float { .. } => FieldType::Number,
        FieldStorage::Text { .. } | FieldStorage::Bytes { .. } => FieldType::Text,
    };
    let column = Field::new(name.to_owned(), value_type, "A field of the section or the actor.", EntryAccessor::Stored);
    column.writable().aliases(if name == "name" { &["actor"] } else { &[] })
}

impl SectionEntry<'_> {
    pub(super) fn cell(&self, column: &Column) -> Option<Value> {
        match column.accessor {
            EntryAccessor::File(get) => Some(get(self.file)),
            EntryAccessor::Section(get) => Some(get(self.address.layer, self.address.tag)),
            EntryAccessor::Entry(get) => get(self),
            EntryAccessor::Stored => Some(self.field(&column.name)?.value(self.bytes)),
        }
    }

    /// The values of the entry's row, without the location and summary fields that are not `wanted`.
    pub(super) fn cells(&self, wanted: fn(&Column) -> bool) -> impl Iterator<Item = (Cow<'_, str>, Value)> {
        let derived = move |columns: &'static [Column]| {
            let wanted = columns.iter().filter(move |column| wanted(column));
            wanted.filter_map(|column| Some((Cow::from(&*column.name), self.cell(column)?)))
        };
        let stored = self.fields().map(|field| (field.column().into(), field.value(self.bytes)));
        derived(&*LOCATION).chain(stored).chain(derived(&*SUMMARIES))
    }

    /// The entry's row in `list`: where the entry is, and all its fields.
    pub fn row(&self) -> Row {
        let mut row = Row::with_capacity(LOCATION.len() + self.fields().count() + SUMMARIES.len());
        row.extend(self.cells(|column| column.is_listed).map(|(name, value)| (name.into_owned(), value)));
        row
    }

    /// Compares a stored field by its own type, because labels and the value of `none` depend on the actor.
    pub(super) fn meets(&self, condition: &TypedCondition<EntryAccessor>) -> bool {
        let (column, wanted) = (&condition.field, &*condition.text);
        let is_equality = matches!(condition.comparison, Comparison::Equal | Comparison::NotEqual);
        let is_ordered =
            matches!(column.accessor, EntryAccessor::Stored) && condition.comparison != Comparison::Contains;
        let order = is_ordered.then(|| self.field(&column.name)).flatten().and_then(|field| match field.storage {
            FieldStorage::Float { .. } => field.float(self.bytes)?.partial_cmp(&(condition.value.as_f64()? as f32)),
            FieldStorage::Text { .. } if is_equality && wanted.is_ascii() => {
                let is_same = field.text(self.bytes)?.eq_ignore_ascii_case(wanted.as_bytes());
                Some(if is_same { Ordering::Equal } else { Ordering::Less })
            }
            _ => {
                let (own, wanted) = (field.listed_integer(self.bytes)?, field.integer_for(wanted).ok()?);
                // Two numbers can stand for one flag, as chests 1 and 65 do.
                let is_same = |flag: Flag| Flag::stored(flag.kind.space(), wanted) == Some(flag);
                let is_flag = is_equality && field.flag(self.bytes).is_some_and(is_same);
                Some(if is_flag { Ordering::Equal } else { own.cmp(&wanted) })
            }
        });
        order.map_or_else(|| condition.holds(&self.cell(column).unwrap_or_default()), |order| condition.accepts(order))
    }
}
