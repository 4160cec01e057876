//! JSON Schemas for a game's files, which editors use to complete and check them.

use serde_json::{Map, Value, json};

use super::{
    declaration::{FieldDeclaration, ObjectType, ValueType},
    objects::{CHARACTER, GAME, INVENTORY, LINKS, MAP, PHASE, PRESETS, TRIGGERS},
};

const NUMBER: &str = r"^\s*[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?\s*$";
const COORDINATES: &str = r"^\s*\d+(\.[05]0*)?\s*(,\s*\d+(\.[05]0*)?\s*){2}$";

/// The JSON Schema of each kind of file, with the name that it is published under.
pub fn schemas() -> [(String, String); 8] {
    [&GAME, &PRESETS, &MAP, &INVENTORY, &CHARACTER, &PHASE, &LINKS, &TRIGGERS].map(|file| {
        let mut definitions = Map::new();
        let mut schema = object_schema(file, &mut definitions);
        schema["properties"]["$schema"] = json!({ "type": "string" });
        schema["title"] = file.name.into();
        schema["$schema"] = "https://json-schema.org/draft/2020-12/schema".into();
        schema["$defs"] = definitions.into();
        (format!("adventure-{}.schema.json", file.name.to_lowercase()), format!("{schema:#}\n"))
    })
}

fn extended(mut schema: Value, extra: &str) -> Value {
    let extra: Map<String, Value> = serde_json::from_str(extra).expect("a test writes every schema");
    extra.into_iter().for_each(|(key, value)| schema[key] = value);
    schema
}

fn object_schema(object: &ObjectType, definitions: &mut Map<String, Value>) -> Value {
    let mut schema = json!({ "type": "object", "additionalProperties": false, "description": object.help });
    for field in object.fields {
        schema["properties"][field.key] = field_schema(field, definitions);
    }
    let required = object.fields.iter().filter(|field| field.is_required && field.variants.is_empty());
    schema["required"] = required.map(|field| field.key).collect();
    extended(schema, object.extra_schema)
}

fn field_schema(field: &FieldDeclaration, definitions: &mut Map<String, Value>) -> Value {
    let mut reference = |object: &ObjectType| {
        // The placeholder ends the recursion for an object that can hold its own type.
        if !definitions.contains_key(object.name) {
            definitions.insert(object.name.into(), Value::Null);
            definitions[object.name] = object_schema(object, definitions);
        }
        json!({ "$ref": format!("#/$defs/{}", object.name) })
    };
    let text = json!({ "type": "string" });
    let list = |element: &Value| json!({ "type": "array", "items": element });
    let bare_or_quoted = |name: &str, pattern: &str| json!({ "type": [name, "string"], "pattern": pattern });
    let mut schema = match field.value_type {
        ValueType::Text => text,
        ValueType::Texts => list(&text),
        ValueType::Prose => json!({ "anyOf": [text, list(&text)] }),
        ValueType::Descriptions => list(&json!({ "type": "string", "pattern": ":" })),
        ValueType::Boolean => bare_or_quoted("boolean", "^(true|false)$"),
        ValueType::Number | ValueType::Quantity | ValueType::Fraction => bare_or_quoted("number", NUMBER),
        ValueType::Sign => json!({ "enum": [-1, 0, 1, "-1", "0", "1"] }),
        ValueType::Coordinates => json!({ "type": "string", "pattern": COORDINATES }),
        ValueType::Choice(choices) => json!({ "type": "string", "enum": choices }),
        ValueType::Object(object) => reference(object),
        ValueType::Objects(objects) => {
            let by_name = field.name_of.map(|_| text);
            match &by_name.into_iter().chain(objects.iter().map(|object| reference(object))).collect::<Vec<_>>()[..] {
                [only] => list(only),
                several => list(&json!({ "anyOf": several })),
            }
        }
    };
    schema["description"] = field.help.into();
    form_hints(field).into_iter().for_each(|(key, hint)| hint.into_iter().for_each(|hint| schema[key] = hint));
    extended(schema, field.extra_schema)
}

/// What a form needs to know of a field, and JSON Schema cannot say.
fn form_hints(field: &FieldDeclaration) -> [(&'static str, Option<Value>); 5] {
    let text = match field.value_type {
        ValueType::Prose => Some("prose"),
        ValueType::Coordinates => Some("coordinates"),
        ValueType::Descriptions => Some("descriptions"),
        _ => None,
    };
    [
        ("x-text", text.map(Value::from)),
        ("x-refers-to", field.name_of.map(|kind| json!([<&str>::from(kind)]))),
        ("x-variants", (!field.variants.is_empty()).then(|| field.variants.into())),
        ("x-required", field.is_required.then_some(true.into())),
        ("x-default", field.default.map(Value::from)),
    ]
}
