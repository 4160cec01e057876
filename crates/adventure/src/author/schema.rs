//! JSON Schemas for a game's files, for editors to complete and check them by.

use std::borrow::Cow;

use schemars::{
    JsonSchema, Schema, SchemaGenerator, generate::SchemaSettings, json_schema, transform::RecursiveTransform,
};
use serde_json::{Value, json};

use super::blueprint::{Character, Game, Inventory, Link, Map, Phase, Preset, Trigger};
use crate::model::Point;

/// A text, or a list of paragraphs.
#[derive(JsonSchema)]
#[schemars(untagged)]
#[allow(dead_code, reason = "it only describes")]
pub(super) enum Prose {
    Text(String),
    Paragraphs(Vec<String>),
}

macro_rules! list_files {
    ($($about:literal $name:ident { $field:ident: $element:ty })*) => {$(
        #[doc = $about]
        #[derive(JsonSchema)]
        #[schemars(deny_unknown_fields)]
        #[allow(dead_code, reason = "it only describes")]
        struct $name {
            $field: Vec<$element>,
        }
    )*};
}

list_files! {
    "`presets.json`: places and items that are used by name." Presets { presets: Preset }
    "A file in `links/`." Links { links: Link }
    "A file in `triggers/`." Triggers { triggers: Trigger }
}

impl serde::Serialize for Point {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl JsonSchema for Point {
    fn schema_name() -> Cow<'static, str> {
        "Coordinates".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({
            "description": "x,y,z in multiples of 0.5. East is +x, south is +y, up is +z. A room's all end in .5; a side has one whole number.",
            "type": "string",
            "pattern": r"^\s*\d+(\.[05]0*)?\s*(,\s*\d+(\.[05]0*)?\s*){2}$",
        })
    }
}

/// Allows numbers and booleans in quotes, and drops what only Rust's types imply: nulls and defaults.
fn loosen(schema: &mut Schema) {
    schema.remove("default");
    schema.remove("format");
    if schema.get("required") == Some(&json!([])) {
        schema.remove("required");
    }
    if let Some(Value::Array(choices)) = schema.get_mut("anyOf") {
        choices.retain(|choice| *choice != json!({ "type": "null" }));
    }
    if let Some(Value::Array(choices)) = schema.get("anyOf")
        && let [Value::Object(only)] = &choices.clone()[..]
    {
        schema.remove("anyOf");
        schema.ensure_object().extend(only.clone());
    }
    let kind = schema.get("type").map(|kind| kind.get(0).unwrap_or(kind).clone());
    let pattern = match kind.as_ref().and_then(Value::as_str) {
        Some("number") => r"^\s*[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?\s*$",
        Some("integer") => "^(-1|0|1)$",
        Some("boolean") => "^(true|false)$",
        _ => return kind.into_iter().for_each(|kind| _ = schema.insert("type".into(), kind)),
    };
    schema.insert("type".into(), json!([kind, "string"]));
    schema.insert("pattern".into(), pattern.into());
}

fn schema_of<T: JsonSchema>() -> String {
    let generator = SchemaSettings::draft2020_12().with_transform(RecursiveTransform(loosen)).into_generator();
    let mut schema = generator.into_root_schema_for::<T>().to_value();
    schema["properties"]["$schema"] = json!({ "type": "string" });
    format!("{schema:#}\n")
}

/// The JSON Schema of each kind of file, with the name that it is published under.
pub fn schemas() -> [(&'static str, String); 8] {
    [
        ("adventure-game.schema.json", schema_of::<Game>()),
        ("adventure-presets.schema.json", schema_of::<Presets>()),
        ("adventure-map.schema.json", schema_of::<Map>()),
        ("adventure-inventory.schema.json", schema_of::<Inventory>()),
        ("adventure-character.schema.json", schema_of::<Character>()),
        ("adventure-phase.schema.json", schema_of::<Phase>()),
        ("adventure-links.schema.json", schema_of::<Links>()),
        ("adventure-triggers.schema.json", schema_of::<Triggers>()),
    ]
}
