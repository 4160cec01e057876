//! A game as tables of records, for `list`, `set`, `edit` and `diff`.

mod cells;
pub(crate) mod fields;
pub(crate) mod record;
pub(crate) mod written;

use std::{borrow::Cow, sync::LazyLock};

use roomwright_core::{
    Changes, Result,
    records::{Field, FieldType, RecordEdit, RecordTable, TableSchema, TypedCondition},
};
use serde_json::Value;

use self::{cells::Cells, fields::Accessor, record::Record};
use crate::file::{
    declaration::{DESCRIPTION_KEYS, ValueType},
    load::LoadedGame,
    objects::{CHARACTER, GAME, INVENTORY, ITEM, LINK, MAP, PHASE, PLACE, TRIGGER},
};

static OBJECTS: LazyLock<TableSchema<Accessor>> = LazyLock::new(|| {
    let object_types = [&PLACE, &ITEM, &CHARACTER, &LINK, &GAME, &PHASE, &INVENTORY, &TRIGGER, &MAP];
    TableSchema::new("objects", "object", fields::of(&object_types, |_| true)).needing_selection()
});

static SETTINGS: LazyLock<TableSchema<Accessor>> = LazyLock::new(|| {
    TableSchema::new("game", "game", fields::of(&[&GAME], |field| ["id", "kind", "name"].contains(&&*field.name)))
});

/// Which records a table has.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Extent {
    /// Places, items, characters and links, and other records if a condition asks for them.
    Objects,
    /// Records of every kind.
    AllKinds,
    /// Only `game.json`.
    Settings,
}

pub(crate) struct GameTable<'a> {
    pub game: &'a LoadedGame,
    pub extent: Extent,
    /// Carries out `set`. Editing is in a module above this one.
    pub write: fn(&Self, &[RecordEdit<'_, Self>]) -> Result<Changes>,
}

impl GameTable<'_> {
    /// The computed values that `is_wanted` accepts, and then the written ones.
    fn cells_where(&self, record: Record, is_wanted: impl Fn(&Field<Accessor>) -> bool) -> Cells {
        let world = &self.game.world;
        let (mut row, mut written) = (Cells::with_capacity(16), cells::written(world, record));
        for (field, compute) in self.schema().fields.iter().map_while(|field| Some((field, field.accessor.compute?))) {
            let position = written.iter().position(|(name, _)| *name == field.name);
            let written = position.map(|position| written.remove(position).1);
            let value = is_wanted(field).then(|| compute(record, world).or(written)).flatten();
            row.extend(value.map(|value| (Cow::from(&*field.name), value)));
        }
        row.extend(written);
        row
    }
}

/// Whether a record's object can have a field, which is much cheaper to test than to read the object.
fn can_have(record: Record, field: &str) -> bool {
    let key = if DESCRIPTION_KEYS.contains(&field) { "descriptions" } else { field.split('.').next().unwrap_or(field) };
    record.object_types().iter().any(|object| object.field(key).is_some())
}

impl RecordTable for GameTable<'_> {
    type Record = Record;
    type Accessor = Accessor;

    fn schema(&self) -> &'static TableSchema<Accessor> {
        if self.extent == Extent::Settings { &SETTINGS } else { &OBJECTS }
    }

    fn records(&self, conditions: &[TypedCondition<Accessor>]) -> Result<Vec<Record>> {
        if self.extent == Extent::Settings {
            return Ok(vec![Record::Game]);
        }
        let mentions = |names: &[&str]| conditions.iter().any(|condition| names.contains(&&*condition.field.name));
        let mut records = Record::contents(&self.game.world, mentions(&["coords", "id", "listed"]));
        if self.extent == Extent::AllKinds || mentions(&["kind", "id"]) {
            records.extend(Record::definitions(&self.game.world));
        }
        Ok(records)
    }

    fn value(&self, &record: &Record, field: &Field<Accessor>) -> Option<Value> {
        let world = &self.game.world;
        field.accessor.compute.and_then(|compute| compute(record, world)).or_else(|| {
            let written = can_have(record, &field.name).then(|| cells::written(world, record))?;
            written.into_iter().find_map(|(name, value)| (name == field.name).then_some(value))
        })
    }

    fn write(&self, edits: &[RecordEdit<'_, Self>]) -> Result<Changes> {
        (self.write)(self, edits)
    }

    fn dynamic_field(&self, name: &str) -> Option<Field<Accessor>> {
        let (list, key) = name.rsplit_once('.').filter(|(_, key)| !key.is_empty() && !key.contains(':'))?;
        let list =
            self.schema().field(list).filter(|list| matches!(list.accessor.declared, Some(ValueType::Descriptions)))?;
        let key = key.to_lowercase();
        let name = if DESCRIPTION_KEYS.contains(&&*key) {
            list.name.replace("descriptions", &key)
        } else {
            format!("{}.{key}", list.name)
        };
        Some(fields::declared(name, ValueType::Text, "A description with a key of your own."))
    }

    fn cells<'a>(&'a self, record: &'a Record) -> impl Iterator<Item = (Cow<'a, str>, Value)> {
        let cells: Vec<(Cow<'a, str>, Value)> = self.cells_where(*record, |_| true);
        cells.into_iter()
    }

    fn compared_cells<'a>(&'a self, record: &'a Record) -> impl Iterator<Item = (Cow<'a, str>, Value)> {
        // An item's map only says where its inventory is used.
        let is_compared =
            |field: &Field<Accessor>| field.is_compared && (record.item().is_none() || field.name != "map");
        let cells: Vec<(Cow<'a, str>, Value)> = self.cells_where(*record, is_compared);
        cells.into_iter()
    }

    fn columns(&self, records: &[Record]) -> Vec<String> {
        let is_used = |field: &&Field<Accessor>| {
            records.is_empty() || records.iter().any(|record| self.value(record, field).is_some())
        };
        let columns = self.schema().fields.iter().filter(|field| field.is_column).filter(is_used);
        columns.map(|field| field.name.to_string()).collect()
    }

    fn parse(&self, field: &Field<Accessor>, text: &str) -> Result<Value, String> {
        match field.accessor.declared {
            Some(declared) if !matches!(field.value_type, FieldType::Choice(_)) => fields::parse(declared, text),
            _ => field.parse(text),
        }
    }

    fn identity(&self, record: &Record) -> String {
        record.identity(&self.game.world)
    }

    fn label(&self, record: &Record) -> String {
        let world = &self.game.world;
        match (record, record.type_name(world).zip(record.name(world))) {
            (Record::Place(..), Some((type_name, name))) => format!("{type_name} {name} {}", record.identity(world)),
            _ => record.identity(world),
        }
    }
}
