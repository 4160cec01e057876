//! The JSON Schemas from which the page draws its forms.

use roomwright_adventure::AdventureOperation;
use roomwright_core::{Files, Result, arguments::schema_of};
use roomwright_minimap::MinimapOperation;
use roomwright_skyward::{StageOperation, StageOptions};
use roomwright_zelda2::{PoolFormat, PoolOperation};
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::{Map, Value};

use crate::Document;

/// What the formats declare.
#[derive(Serialize, JsonSchema)]
pub struct Declarations {
    /// The operations of each format, by the format's name.
    operations: Map<String, Value>,
    /// A row of each table of a pool, by the table's name.
    pool: Map<String, Value>,
    /// Each type of object in an adventure's files, by its name.
    adventure: Map<String, Value>,
    /// The options of each format that has settings in the page, by the format's name.
    options: Map<String, Value>,
}

pub fn all() -> Result<Declarations> {
    let operations = [
        ("pool", schema_of::<PoolOperation>()),
        ("adventure", schema_of::<AdventureOperation>()),
        ("stage", schema_of::<StageOperation>()),
        ("minimap", schema_of::<MinimapOperation>()),
    ];
    let empty_pool = Document::open_in(Files::memory().with("pool.json", "[]"), "pool.json", Some(&PoolFormat))?;
    let mut adventure = Map::new();
    for (_, text) in roomwright_adventure::schemas() {
        let mut file: Map<String, Value> = serde_json::from_str(&text).unwrap_or_default();
        if let (Some(Value::Object(inner)), Some(Value::String(name))) = (file.remove("$defs"), file.remove("title")) {
            adventure.extend(inner.into_iter().chain([(name, file.into())]));
        }
    }
    Ok(Declarations {
        operations: operations.into_iter().map(|(name, schema)| (name.into(), schema)).collect(),
        pool: empty_pool.table_schemas()?,
        adventure,
        options: Map::from_iter([("stage".into(), schema_of::<StageOptions>())]),
    })
}
