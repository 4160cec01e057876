//! The JSON Schema of a pool, for editors.

use serde_json::{Map, Value, json};

use super::{JSON_KEYS, keys::JsonKey};
use crate::game::Need;

/// The schema. It describes keys in their usual spelling, and allows unknown keys.
pub fn schema() -> Value {
    let property = |JsonKey { key, field, storage }: &JsonKey| {
        let mut schema = storage.schema.map_or_else(|| field.value_type.json_schema(), |schema| schema());
        schema["description"] = field.help.into();
        (String::from(*key), schema)
    };
    let properties: Map<_, _> = JSON_KEYS.iter().map(property).collect();
    let required: Vec<_> = JSON_KEYS.iter().filter(|own| own.required_example().is_some()).map(|own| own.key).collect();
    json!({
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "Zelda II Randomizer room pool",
        "type": "array",
        "items": {"$ref": "#/$defs/room"},
        "$defs": {
            "room": {"type": "object", "required": required, "properties": properties},
            "requirement": {"enum": Need::every().collect::<Vec<_>>()},
        },
    })
}
