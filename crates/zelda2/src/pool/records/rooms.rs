//! The table `rooms`.

use std::{borrow::Cow, collections::BTreeSet, sync::LazyLock};

use roomwright_core::{
    Changes, Error, FieldChange, Result, UsageError,
    records::{Field, FieldType, NewValue, RecordEdit, RecordPair, RecordTable, TableSchema, TypedCondition},
};
use serde_json::{Value, json};

use super::diff;
use crate::{
    game::Requirements,
    pool::{
        checks::intended_key,
        edit::PoolEdit,
        file::{Pool, UNDO_KEY, key_position},
        model::{ROOM_FIELDS, Room, RoomField, elements::kind_name},
    },
};

/// How a field of a room is read.
#[derive(Clone)]
pub(crate) enum RoomAccessor {
    Field(&'static RoomField),
    Computed(fn(&Room, usize) -> Value),
    UnknownKey,
}

/// The rooms of a pool, by their indices.
#[derive(Clone)]
pub(crate) struct RoomTable<'a> {
    pub pool: &'a Pool,
    /// The only rooms that count; `None` for all.
    pub chosen: Option<BTreeSet<usize>>,
}

pub(super) static ROOMS: LazyLock<TableSchema<RoomAccessor>> = LazyLock::new(|| {
    let computed = |name, value_type, help, get: fn(&Room, usize) -> Value| {
        Field::new(name, value_type, help, RoomAccessor::Computed(get)).uncompared()
    };
    let index =
        computed("pool_index", FieldType::INTEGER, "The room's index in the pool, from 0.", |_, index| index.into());
    let roles = FieldType::Choice(&["entrance", "item", "boss", "thunderbird", "normal"]);
    let summaries = [
        computed("role", roles, "What the room is for in a palace.", |room, _| json!(room.role())),
        computed("requires", FieldType::Text, "The requirements as an expression.", |room, _| {
            room.requirements.cell().into()
        })
        .parsed_by(|text| Ok(text.parse::<Requirements>()?.cell().into()))
        .writable(),
        computed("holds", FieldType::TEXTS, "The kinds of thing in the room.", |room, _| kinds_in(room).into())
            .parsed_by(|text| text.split(',').map(|kind| kind_name(kind.trim())).collect()),
        computed("needsPatches", FieldType::Bool, "Whether the room needs a change to the game's code.", |room, _| {
            (!room.patch_needs().is_empty()).into()
        }),
    ];
    TableSchema::new(
        "rooms",
        "room",
        [index.key()].into_iter().chain(ROOM_FIELDS.iter().map(table_field)).chain(summaries),
    )
});

fn table_field(own: &'static RoomField) -> Field<RoomAccessor> {
    let mut field =
        Field::new(own.name, own.value_type, own.help, RoomAccessor::Field(own)).parsed_by(own.parse).writable();
    field.aliases = if own.word.is_empty() { &[] } else { std::slice::from_ref(&own.word) };
    field.is_optional = own.storage.as_ref().is_some_and(|storage| storage.is_nullable);
    // Only the text form needs these two.
    field.is_listed = !["connectionBytes", "unusedHeaderBits"].contains(&own.name);
    field.is_compared = own.name != "connectionBytes";
    field
}

fn kinds_in(room: &Room) -> Vec<String> {
    let kinds = room.elements().into_iter().flatten().map(|element| element.kind.name(room.enemy_table()));
    BTreeSet::from_iter(kinds).into_iter().collect()
}

impl<'a> RoomTable<'a> {
    /// The rooms with these names or indices, or all rooms if none is given.
    pub fn new(pool: &'a Pool, names: &[String]) -> Result<Self> {
        let chosen = (!names.is_empty()).then(|| names.iter().map(|name| pool.find(name)).collect());
        Ok(Self { pool, chosen: chosen.transpose()? })
    }

    pub fn contains(&self, index: usize) -> bool {
        self.chosen.as_ref().is_none_or(|chosen| chosen.contains(&index))
    }

    fn unknown_keys(&self) -> impl Iterator<Item = &'a str> {
        let pool = self.pool;
        let properties = (0..pool.rooms().len()).flat_map(|index| &pool.record_span(index).properties);
        properties.map(|property| pool.key(property)).filter(|key| key_position(key).is_none())
    }

    fn write_value(&self, edit: &mut PoolEdit<'_>, index: usize, new: &NewValue<'_, RoomAccessor>) -> Result<()> {
        let Some(field) = RoomField::named(&new.field.name) else {
            if let Some(intended) = intended_key(&new.field.name) {
                return Err(Error::usage(format!(
                    "the Randomizer ignores the key `{}`, which is probably a typo; did you mean `{intended}`?",
                    new.field.name
                )));
            }
            edit.record(index)?.unknown.insert(new.field.name.to_string(), new.value.clone().into_owned());
            return Ok(());
        };
        match &new.value {
            // After `+=` and `-=`, the typed text is only a part of the list.
            Cow::Owned(list) => edit.set_field(index, field, &list.to_string()),
            Cow::Borrowed(_) => edit.set_field(index, field, new.text),
        }
    }
}

impl RecordTable for RoomTable<'_> {
    type Record = usize;
    type Accessor = RoomAccessor;

    fn schema(&self) -> &'static TableSchema<RoomAccessor> {
        &ROOMS
    }

    fn records(&self, _: &[TypedCondition<RoomAccessor>]) -> Result<Vec<usize>> {
        Ok((0..self.pool.rooms().len()).filter(|&index| self.contains(index)).collect())
    }

    fn value(&self, &index: &usize, field: &Field<RoomAccessor>) -> Option<Value> {
        let room = &self.pool.rooms()[index];
        match field.accessor {
            RoomAccessor::Field(field) => Some(field.get(room)),
            RoomAccessor::Computed(get) => Some(get(room, index)),
            RoomAccessor::UnknownKey => {
                let mut unknown = self.pool.unknown_keys(index).ok()?.into_iter();
                unknown.find(|(key, _)| key.eq_ignore_ascii_case(&field.name)).map(|(_, value)| value)
            }
        }
    }

    fn write(&self, edits: &[RecordEdit<'_, Self>]) -> Result<Changes> {
        if edits.len() > 1 && edits[0].1.iter().any(|new| new.field.name == "name") {
            return Err(UsageError::AmbiguousSelection { noun: "room".into(), count: edits.len() }.into());
        }
        let mut edit = self.pool.edit();
        for (index, values) in edits {
            values.iter().try_for_each(|new| self.write_value(&mut edit, *index, new))?;
        }
        edit.finish()
    }

    /// An unknown key can be set only if the pool has it already, since a new key is most likely a typo.
    fn dynamic_field(&self, name: &str) -> Option<Field<RoomAccessor>> {
        let key = self.unknown_keys().find(|key| key.eq_ignore_ascii_case(name))?;
        Some(Field::new(key.to_owned(), FieldType::Json, "An unknown key.", RoomAccessor::UnknownKey).writable())
    }

    fn dynamic_field_names(&self) -> Vec<String> {
        BTreeSet::from_iter(self.unknown_keys()).into_iter().map(String::from).collect()
    }

    fn dynamic_cells<'a>(&'a self, &index: &'a usize) -> impl Iterator<Item = (Cow<'a, str>, Value)> {
        let unknown = self.pool.unknown_keys(index).into_iter().flatten();
        unknown
            .filter(|(key, _)| key != UNDO_KEY && ROOMS.fields.iter().all(|field| field.name != *key))
            .map(|(key, value)| (key.into(), value))
    }

    /// The name comes last, since a few names are very long.
    fn columns(&self, _: &[usize]) -> Vec<String> {
        ["pool_index", "group", "enabled", "palaceNumber", "role", "exits", "requires", "name"].map(String::from).into()
    }

    /// A condition may compare with a number that is out of range.
    fn parse(&self, field: &Field<RoomAccessor>, text: &str) -> Result<Value, String> {
        field.parse(text).or_else(|cause| match field.value_type {
            FieldType::Integer { .. } => field.value_type.parse(text).map_err(|_| cause),
            _ => Err(cause),
        })
    }

    fn label(&self, &index: &usize) -> String {
        self.pool.label(index)
    }

    fn pair_with(&self, new: &Self) -> Option<Result<Vec<RecordPair<Self>>>> {
        let is_chosen = |&(before, after): &RecordPair<Self>| {
            before.is_some_and(|index| self.contains(index)) || after.is_some_and(|index| new.contains(index))
        };
        Some(Ok(diff::differing_pairs(self.pool, new.pool).filter(is_chosen).collect()))
    }

    fn describe(&self, new: &Self, &(before, after): &RecordPair<Self>, changes: &mut Vec<FieldChange>) -> Vec<String> {
        match (before.map(|index| &self.pool.rooms()[index]), after.map(|index| &new.pool.rooms()[index])) {
            (Some(before), Some(after)) => diff::details(before, after, changes),
            (before, after) => before.or(after).iter().map(|room| room.outline()).collect(),
        }
    }
}
