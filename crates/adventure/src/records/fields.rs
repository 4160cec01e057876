//! The fields of records: those that the files declare, and those that are computed from the loaded game.

use roomwright_core::records::{Field, FieldType};
use serde_json::Value;
use strum::VariantNames;

use super::record::Record;
use crate::{
    file::declaration::{DESCRIPTION_KEYS, ObjectType, ValueType},
    model::{Amount, Point, World},
};

type Getter = fn(Record, &World) -> Option<Value>;

/// A field's value is the computed one if there is one, and otherwise the one in the record's object.
#[derive(Clone, Copy, Default)]
pub(crate) struct Accessor {
    pub compute: Option<Getter>,
    /// The type with which the field is declared, if it is.
    pub declared: Option<ValueType>,
}

const TYPES: [&str; 10] = ["room", "wall", "opening", "door", "item", "food", "health", "weapon", "key", "character"];

fn non_empty(values: impl Iterator<Item: Into<Value>>) -> Option<Value> {
    Some(values.collect()).filter(|list| *list != Value::Array(Vec::new()))
}

/// The fields that are computed for some or all kinds of record.
fn computed() -> Vec<Field<Accessor>> {
    use FieldType::{Bool, Choice, Text};
    let field = |name, value_type, help, get: Getter| {
        Field::new(name, value_type, help, Accessor { compute: Some(get), declared: None })
    };
    // These say where a record is, or follow from other records.
    let derived = |name, value_type, help, get: Getter| field(name, value_type, help, get).uncompared();
    vec![
        derived("id", Text, "Names one row, and its shape in a picture.", |record, _| Some(record.id().into())).key(),
        derived("kind", Choice(Record::VARIANTS), "The kind of record.", |record, _| Some(record.kind().into()))
            .column(),
        field("type", Choice(&TYPES), "The type.", |record, world| Some(record.type_name(world)?.into())).column(),
        field("name", Text, "The name.", |record, world| Some(record.name(world)?.into())).column(),
        field("map", Text, "The name of the map.", map).column(),
        field("coords", Text, "The coordinates.", |record, _| Some(point(record)?.to_string().into())).column(),
        derived("level", FieldType::INTEGER, "A place's level.", |record, _| Some(point(record)?.whole()[2].into())),
        derived("listed", Bool, "False for a place that only a default fills.", |record, world| {
            point(record).map(|_| record.origin(world).is_some().into())
        }),
        field("inventory", Text, "The name of the inventory.", |record, world| {
            Some(world[record.inventory(world)?].name.clone()?.into())
        }),
        derived("items", FieldType::List(&FieldType::Json), "The items. A room lists their names.", |record, world| {
            let items = world.starting_items(point(record).and_then(|_| record.inventory(world)));
            non_empty(items.iter().map(|&item| &*world[item].label.name))
        }),
        derived("room", FieldType::TEXTS, "The rooms in which an item or character starts.", room).column(),
        derived("at", FieldType::TEXTS, "The coordinates of an item's rooms.", |record, world| {
            non_empty(record.item_rooms(world).iter().map(|&room| world[room].at.to_string()))
        })
        .parsed_by(|text| parse(ValueType::Coordinates, text)),
        derived("holder", Text, "The character that holds an item.", |record, world| {
            Some(record.holder(world)?.into())
        }),
        derived("preset", Text, "The preset that is used.", |record, world| {
            Some(world.presets[record.preset(world)?].name.as_str().into())
        }),
        field("keeps", Bool, "Whether a character refuses to let items be taken.", |record, world| {
            if let Record::Character(id) = record { Some(world[id].keeps.into()) } else { None }
        }),
        field("verb", Text, "The verb that a word means.", |record, world| {
            if let Record::Word(index) = record { Some(world.vocabulary.synonym(index).1.into()) } else { None }
        }),
        derived("file", Text, "The file that defines the record.", |record, world| {
            Some(world.file_name(record.origin(world)?.file).into())
        }),
        derived("line", FieldType::INTEGER, "The line in that file.", |record, world| {
            record.origin(world).map(|origin| world.sources[origin.file].line_of(origin.start).into())
        }),
    ]
}

fn point(record: Record) -> Option<Point> {
    if let Record::Place(_, point) = record { Some(point) } else { None }
}

fn map(record: Record, world: &World) -> Option<Value> {
    let map = if let Record::Place(map, _) = record { map } else { world[*record.item_rooms(world).first()?].map };
    Some(world[map].name.as_str().into())
}

fn room(record: Record, world: &World) -> Option<Value> {
    match record {
        Record::Character(id) => Some(world.room_label(world[id].room?).name.as_str().into()),
        _ => non_empty(record.item_rooms(world).iter().map(|&room| &*world.room_label(room).name)),
    }
}

/// The computed fields that `keep` accepts, and every field of some object types.
pub(super) fn of(object_types: &[&ObjectType], keep: fn(&Field<Accessor>) -> bool) -> Vec<Field<Accessor>> {
    let mut fields: Vec<_> = computed().into_iter().filter(keep).collect();
    object_types.iter().for_each(|object| add_declared(&mut fields, "", object));
    fields
}

/// Adds an object's fields. Those of an inner object are named `outer.inner`, and each description is a field.
fn add_declared(fields: &mut Vec<Field<Accessor>>, prefix: &str, object: &ObjectType) {
    let description = |key: &str| declared(format!("{prefix}{key}"), ValueType::Text, "One of the descriptions.");
    for declaration in object.fields {
        let (name, value_type) = (format!("{prefix}{}", declaration.key), declaration.value_type);
        match (fields.iter_mut().find(|field| field.name == name), value_type) {
            (Some(known), _) if known.is_writable => continue,
            (Some(computed), _) => *computed = writable(computed.clone(), value_type),
            (None, ValueType::Objects(_)) if declaration.is_listed_whole() => {
                fields.push(declared(name, value_type, declaration.help))
            }
            (None, ValueType::Object(_) | ValueType::Objects(_) | ValueType::Descriptions) => {
                fields.push(declared(name, value_type, declaration.help).unlisted());
            }
            (None, _) => fields.push(declared(name, value_type, declaration.help)),
        }
        match value_type {
            ValueType::Object(inner) => add_declared(fields, &format!("{prefix}{}.", declaration.key), inner),
            ValueType::Descriptions => fields.extend(DESCRIPTION_KEYS.map(description)),
            _ => {}
        }
    }
}

pub(super) fn declared(name: String, value_type: ValueType, help: &'static str) -> Field<Accessor> {
    let field = Field::new(name, field_type(value_type), help, Accessor::default());
    writable(if field.name == "code" { field.column() } else { field }, value_type)
}

fn writable(mut field: Field<Accessor>, value_type: ValueType) -> Field<Accessor> {
    field.accessor.declared = Some(value_type);
    field.writable().optional()
}

fn field_type(value_type: ValueType) -> FieldType {
    match value_type {
        ValueType::Text | ValueType::Prose | ValueType::Coordinates => FieldType::Text,
        ValueType::Texts => FieldType::TEXTS,
        ValueType::Boolean => FieldType::Bool,
        ValueType::Number | ValueType::Quantity | ValueType::Fraction => FieldType::Number,
        ValueType::Integer(min, max) => FieldType::Integer { min: min.into(), max: max.into() },
        ValueType::Sign => FieldType::Integer { min: -1, max: 1 },
        ValueType::Choice(names) => FieldType::Choice(names),
        ValueType::Descriptions | ValueType::Object(_) => FieldType::Json,
        ValueType::Objects(_) => FieldType::List(&FieldType::Json),
    }
}

/// The value of some typed or written text, in the one form in which it is listed.
pub(super) fn parse(value_type: ValueType, text: &str) -> Result<Value, String> {
    let is_json = text.starts_with(['[', '{']);
    match value_type {
        ValueType::Number | ValueType::Quantity | ValueType::Fraction | ValueType::Sign => {
            Ok(text.parse::<Amount>()?.into())
        }
        ValueType::Coordinates => Ok(text.parse::<Point>()?.to_string().into()),
        ValueType::Prose => Ok(serde_json::from_str::<Vec<String>>(text).map_or_else(|_| text.into(), Value::from)),
        ValueType::Objects(_) if !is_json => FieldType::TEXTS.parse(text),
        // A table shows a list without its brackets.
        ValueType::Objects(_) if text.starts_with('{') => parse(value_type, &format!("[{text}]")),
        ValueType::Object(_) | ValueType::Objects(_) | ValueType::Descriptions => {
            serde_json::from_str(text).ok().filter(|_| is_json).ok_or_else(|| "expected a JSON object or list".into())
        }
        _ => field_type(value_type).parse(text),
    }
}
