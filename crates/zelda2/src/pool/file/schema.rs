//! The JSON Schema of a pool, for editors.

use serde_json::{Map, Value, json};

use super::FIELDS;
use crate::pool::model::{Need, Room, RoomField};

/// What a key's value may be.
fn shape_of(key: &str, usual: &Value) -> Value {
    let bytes = |count: &str| json!({"type": "string", "pattern": format!("^([0-9A-Fa-f]{{2}}){count}$")});
    let whole = |least: i64, most: i64| json!({"type": "integer", "minimum": least, "maximum": most});
    match (key, usual) {
        ("bitmask", _) => bytes("{1}"),
        ("connections", _) => bytes("{4}"),
        ("enemies", _) => bytes("{1,255}"),
        ("sideviewData" | "mirrorSideviewData", _) => bytes("{4,255}"),
        ("elevatorScreen", _) => whole(-1, 3),
        ("map", _) => whole(0, 255),
        ("memoryAddress", _) => whole(0, i32::MAX.into()),
        ("palaceNumber", _) => json!({"type": ["integer", "null"], "minimum": 1, "maximum": 7}),
        ("group", _) => json!({"enum": ["VANILLA", "V4_0", "V5_0", "STUBS", "vanilla", "V4_4"]}),
        ("requirements", _) => {
            let need = json!({"$ref": "#/$defs/requirement"});
            json!({"type": "array", "items": {"anyOf": [need, {"type": "array", "items": need}]}})
        }
        ("author" | "linkedRoomName", _) => json!({"type": ["string", "null"]}),
        (_, Value::Bool(_)) => json!({"type": "boolean"}),
        (_, Value::Array(_)) => json!({"type": "array", "items": {"type": "string"}}),
        _ => json!({"type": "string"}),
    }
}

/// The schema. It describes keys in their usual spelling, and allows unknown ones.
pub fn schema() -> Value {
    let blank = Room::blank("");
    let property = |attribute: &RoomField| {
        let mut shape = shape_of(attribute.name, &attribute.get(&blank));
        shape["description"] = attribute.help.into();
        (attribute.name.to_owned(), shape)
    };
    let properties: Map<_, _> = FIELDS.iter().filter_map(|field| RoomField::named(field.key)).map(property).collect();
    let required: Vec<_> =
        FIELDS.iter().filter(|field| field.required_example.is_some()).map(|field| field.key).collect();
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
