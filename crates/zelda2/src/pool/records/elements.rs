//! The tables `things`, `objects` and `enemies`.

use std::sync::LazyLock;

use roomwright_core::{
    Changes, Result,
    records::{Field, FieldType, RecordEdit, RecordTable, TableSchema, TypedCondition},
};
use serde_json::Value;

use super::{
    element_fields::{ElementGetter, element_fields},
    rooms::{ROOMS, RoomAccessor, RoomTable},
};
use crate::pool::model::{PlacedElement, RoomElement};

/// How a field of an element is read.
#[derive(Clone)]
pub(crate) enum ElementAccessor {
    /// Conditions may use every field of the element's room.
    Room(Box<Field<RoomAccessor>>),
    /// The element's index in the enemy list, or else in the layout.
    Number {
        of_enemy: bool,
    },
    /// Only for conditions: it selects any set of a room's elements by their numbers.
    Among,
    Element(ElementGetter),
}

/// The elements of some rooms. Bytes that cannot be decoded have no elements.
pub(crate) struct ElementTable<'a> {
    rooms: RoomTable<'a>,
    /// Its index in [`TABLES`].
    index: usize,
}

type Test = fn(&RoomElement) -> bool;

/// Each table's name, its noun, and which elements it has.
const TABLES: [(&str, &str, Test); 3] = [
    ("things", "object or enemy", |_| true),
    ("objects", "object", |element| !element.is_enemy()),
    ("enemies", "enemy", RoomElement::is_enemy),
];

static SCHEMAS: LazyLock<[TableSchema<ElementAccessor>; 3]> = LazyLock::new(|| {
    let number =
        |name, help, of_enemy| Field::new(name, FieldType::INTEGER, help, ElementAccessor::Number { of_enemy }).key();
    let numbers = [
        number("command", "Its index in the room's layout; -1 for the first floor.", false),
        number("enemy", "Its index in the room's enemy list.", true),
    ];
    let among = "Selects several things by their numbers, such as command:3,command:5,enemy:0.";
    let numbers =
        numbers.into_iter().chain([Field::new("among", FieldType::TEXTS, among, ElementAccessor::Among).unlisted()]);
    let own = element_fields().map(|field| field.map(ElementAccessor::Element));
    let fields: Vec<_> = ROOMS.fields.iter().cloned().map(room_field).chain(numbers).chain(own).collect();
    TABLES.map(|(name, noun, _)| TableSchema::new(name, noun, fields.clone()).needing_selection())
});

fn room_field(of_room: Field<RoomAccessor>) -> Field<ElementAccessor> {
    let mut field = of_room.clone().map(|_| ElementAccessor::Room(of_room.into()));
    field.is_listed = ["pool_index", "name"].contains(&&*field.name);
    field.is_writable = false;
    field
}

impl<'a> ElementTable<'a> {
    pub fn all(rooms: &RoomTable<'a>) -> impl Iterator<Item = Self> {
        (0..TABLES.len()).map(|index| Self { rooms: rooms.clone(), index })
    }
}

impl RecordTable for ElementTable<'_> {
    type Record = PlacedElement;
    type Accessor = ElementAccessor;

    fn schema(&self) -> &'static TableSchema<ElementAccessor> {
        &SCHEMAS[self.index]
    }

    fn records(&self, conditions: &[TypedCondition<ElementAccessor>]) -> Result<Vec<PlacedElement>> {
        let meets = |room: &usize, condition: &TypedCondition<ElementAccessor>| match &condition.field.accessor {
            ElementAccessor::Room(field) => condition.holds(&self.rooms.value(room, field).unwrap_or_default()),
            _ => true,
        };
        let rooms = self.rooms.records(&[])?.into_iter().filter(|room| conditions.iter().all(|one| meets(room, one)));
        let elements = rooms.flat_map(|room| self.rooms.pool.rooms()[room].placed_elements(room));
        Ok(elements.filter(|placed| TABLES[self.index].2(&placed.element)).collect())
    }

    /// `records` has tested the conditions on rooms, once for each room.
    fn meets(&self, record: &PlacedElement, condition: &TypedCondition<ElementAccessor>) -> bool {
        let value = || self.value(record, &condition.field).unwrap_or_default();
        match (&condition.field.accessor, &condition.value) {
            (ElementAccessor::Room(_), _) => true,
            (ElementAccessor::Among, Value::Array(listed)) => condition.accepts(listed.contains(&value()).cmp(&true)),
            _ => condition.holds(&value()),
        }
    }

    fn value(&self, record: &PlacedElement, field: &Field<ElementAccessor>) -> Option<Value> {
        match &field.accessor {
            ElementAccessor::Room(field) => self.rooms.value(&record.room, field),
            ElementAccessor::Number { of_enemy } => {
                (record.element.is_enemy() == *of_enemy).then(|| record.number.into())
            }
            ElementAccessor::Among => Some(record.numbered_name().into()),
            ElementAccessor::Element(get) => get(&record.element, self.rooms.pool.rooms()[record.room].enemy_table()),
        }
    }

    fn write(&self, edits: &[RecordEdit<'_, Self>]) -> Result<Changes> {
        let mut edit = self.rooms.pool.edit();
        let selected: Vec<PlacedElement> = edits.iter().map(|(placed, _)| *placed).collect();
        // No field of an element is a list, so all elements get the same values.
        edit.change_selected(&selected, |mut element, table| {
            for new in &edits[0].1 {
                let is_unchanged = matches!(new.field.accessor, ElementAccessor::Element(get)
                    if get(&element, table).as_ref() == Some(&new.value));
                if !is_unchanged {
                    element.set(&new.field.name, new.text, table)?;
                }
            }
            Ok(Some(element))
        })?;
        edit.finish()
    }

    fn dynamic_field(&self, name: &str) -> Option<Field<ElementAccessor>> {
        self.rooms.dynamic_field(name).map(room_field)
    }

    fn columns(&self, _: &[PlacedElement]) -> Vec<String> {
        ["pool_index", "command", "enemy", "line", "name"].map(String::from).into()
    }

    fn parse(&self, field: &Field<ElementAccessor>, text: &str) -> Result<Value, String> {
        match &field.accessor {
            ElementAccessor::Room(field) => self.rooms.parse(field, text),
            _ => field.parse(text),
        }
    }
}
