//! A record's whole object, with the lists and objects inside it, for a form.

use roomwright_core::{Error, Result};
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::{Map, Value};

use super::{cells, record::Record};
use crate::file::{declaration::ObjectType, load::LoadedGame};

/// The object that defines a record.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct WrittenObject {
    /// The name of its type in the [`schemas`](crate::schemas), such as `Character`.
    pub schema: &'static str,
    /// Its fields, with the keys in their declared letter case.
    pub fields: Map<String, Value>,
}

impl LoadedGame {
    /// The object of the row with this `id`. For a record that comes from a preset or a default, it is that object.
    pub fn written_object(&self, id: &str) -> Result<WrittenObject> {
        let world = &self.world;
        let mut records = Record::contents(world, true).into_iter().chain(Record::definitions(world));
        let read = |record: Record| {
            let origin = cells::defining_origin(world, record)?;
            let object_type = world.read_object(origin, |object| ObjectType::select(record.object_types(), object))?;
            Some(WrittenObject { schema: object_type.name, fields: as_declared(world.written(origin), &[object_type]) })
        };
        let found = records.find(|record| record.id() == id).and_then(read);
        found.ok_or_else(|| Error::refused(format!("no object of a file has the id `{id}`")))
    }
}

fn as_declared(fields: Map<String, Value>, object_types: &[&ObjectType]) -> Map<String, Value> {
    fn inside(value: Value, object_types: &[&ObjectType]) -> Value {
        match value {
            Value::Object(fields) => as_declared(fields, object_types).into(),
            Value::Array(items) => items.into_iter().map(|item| inside(item, object_types)).collect(),
            other => other,
        }
    }
    let declared = |(key, value): (String, Value)| match object_types.iter().find_map(|known| known.field(&key)) {
        Some(field) => (field.key.into(), inside(value, field.object_types())),
        None => (key, value),
    };
    fields.into_iter().map(declared).collect()
}
