//! The objects of the game's maps as a table.

use std::{collections::HashSet, sync::LazyLock};

use roomwright_core::{
    Result, Span,
    records::{Field, FieldType, RecordTable, TableSchema, TypedCondition},
};
use serde_json::{Value, json};

use super::fields::{NUMBER, TEXT, normalize};
use crate::{
    document::MinimapDocument,
    game::{GameMap, MapObject, ObjectKind, Position},
    model::{Cell, FloorName, Side},
};

type Getter = fn(&ObjectRecord<'_>) -> Option<Value>;

pub(crate) struct ObjectTable<'a>(pub &'a MinimapDocument);

/// An object that a map places, or that one of those spawns.
pub(crate) struct ObjectRecord<'a> {
    map: &'a GameMap,
    type_name: &'a str,
    kind: ObjectKind,
    position: Position,
    span: Span,
    /// What its parameters mean, if its type is known.
    known: Option<&'a MapObject>,
}

impl ObjectRecord<'_> {
    /// The coordinates of a side room are no cells of a minimap.
    fn cell(&self) -> Option<Cell> {
        (!self.map.is_side_room()).then(|| self.position.cell())
    }

    /// Its position and then its parameters, as the map's line has them.
    fn fields(&self) -> impl Iterator<Item = &str> {
        self.map.text(&self.span).split(';')
    }

    fn pixel(&self, axis: usize) -> Option<Value> {
        Some(self.fields().nth(axis)?.trim().parse::<i32>().ok()?.into())
    }

    fn parameters(&self) -> Value {
        let mut all: Vec<&str> = match self.known {
            Some(object) => object.parameters.iter().map(String::as_str).collect(),
            None => self.fields().skip(2).collect(),
        };
        all.truncate(all.iter().rposition(|text| !text.is_empty()).map_or(0, |last| last + 1));
        all.join(";").into()
    }
}

static SCHEMA: LazyLock<TableSchema<Getter>> = LazyLock::new(|| {
    let field =
        |name: &'static str, value_type, help: &'static str, get: Getter| Field::new(name, value_type, help, get);
    let derived = |name, value_type, help, get| field(name, value_type, help, get).optional().uncompared();
    let fields = [
        derived("name", TEXT, "The floor that its map names, such as one_0.", |object| {
            Some(json!(object.map.floor().map(|(dungeon, floor)| FloorName::new(dungeon, floor).to_string())))
        }),
        derived("dungeon", TEXT, "The dungeon that its map names.", |object| {
            Some(json!(object.map.dungeon.as_ref().map(|label| &label.name)))
        }),
        derived("floor", NUMBER, "The floor's number.", |object| {
            Some(json!(object.map.floor().map(|(_, floor)| floor)))
        }),
        derived("map", TEXT, "The map's file name.", |object| Some(object.map.file_name().into())),
        derived("x", NUMBER, "The cell's column.", |object| Some(json!(object.cell().map(|cell| cell.x)))).column(),
        derived("y", NUMBER, "The cell's row.", |object| Some(json!(object.cell().map(|cell| cell.y)))).column(),
        derived("cell", TEXT, "The cell as x,y.", |object| Some(json!(object.cell()))).parsed_by(normalize::<Cell>),
        derived("side", TEXT, "The wall of the room that it is in.", |object| {
            Some(json!(object.cell().and(object.position.side()).map(|side| side.to_string())))
        })
        .parsed_by(normalize::<Side>),
        field("kind", FieldType::Choice(&ObjectKind::NAMES), "What it is.", |object| Some(object.kind.name().into()))
            .column(),
        field("object", TEXT, "The game's name of its type.", |object| Some(object.type_name.into())).key().column(),
        field("key", TEXT, "The key that it sets.", |object| Some(json!(object.known.and_then(MapObject::key))))
            .optional()
            .column(),
        field("content", TEXT, "The item in it.", |object| Some(json!(object.known.and_then(MapObject::content))))
            .optional()
            .column(),
        field("target", TEXT, "The map that it leads to.", |object| {
            Some(json!(object.known.and_then(MapObject::target)))
        })
        .optional()
        .column(),
        field("placed_by", TEXT, "map, spawner or script DIALOG.", |object| {
            Some(object.known.map_or("map", |known| &known.placed_by).into())
        })
        .column(),
        field("pixel_x", NUMBER, "Its x position, as in the file.", |object| object.pixel(0)).key(),
        field("pixel_y", NUMBER, "Its y position, as in the file.", |object| object.pixel(1)).key(),
        field("parameters", TEXT, "Its parameters, separated by ;.", |object| Some(object.parameters())),
        derived("file", TEXT, "The map's path.", |object| Some(object.map.source.path().to_string_lossy().into())),
        derived("line", NUMBER, "Its line, or that of the object that spawns it.", |object| {
            Some(object.map.source.line_of(object.span.start).into())
        })
        .column(),
    ];
    TableSchema::new("objects", "object", fields).needing_selection()
});

impl<'a> RecordTable for ObjectTable<'a> {
    type Record = ObjectRecord<'a>;
    type Accessor = Getter;

    fn schema(&self) -> &'static TableSchema<Getter> {
        &SCHEMA
    }

    /// By map, and in a map by kind: what a minimap shows comes first, and the terrain last.
    fn records(&self, _: &[TypedCondition<Getter>]) -> Result<Vec<ObjectRecord<'a>>> {
        let (data, mut records) = (self.0.require_data()?, Vec::new());
        for map in self.0.maps()?.into_iter().map(|index| &data.maps[index]) {
            let first = records.len();
            // Several rules of a dialog may spawn the same object, and only one of them runs.
            let mut seen = HashSet::new();
            let known =
                map.objects.iter().filter(|one| seen.insert((one.span.start, &one.object_type.name, &one.parameters)));
            records.extend(known.map(|object| ObjectRecord {
                map,
                type_name: &object.object_type.name,
                kind: object.kind(),
                position: object.position,
                span: object.span.clone(),
                known: Some(object),
            }));
            records.extend(map.other_objects().map(|(type_name, position, span)| ObjectRecord {
                map,
                type_name,
                kind: ObjectKind::of_type(type_name),
                position,
                span,
                known: None,
            }));
            records[first..].sort_by_key(|record| (record.kind, record.position.cell()));
        }
        Ok(records)
    }

    fn value(&self, record: &ObjectRecord<'a>, field: &Field<Getter>) -> Option<Value> {
        (field.accessor)(record)
    }

    fn columns(&self, _: &[ObjectRecord<'a>]) -> Vec<String> {
        let shown = SCHEMA.fields.iter().filter(|field| field.is_column || field.name == "map" && !self.0.is_map);
        shown.map(|field| field.name.to_string()).collect()
    }

    fn label(&self, record: &ObjectRecord<'a>) -> String {
        let pixels: Vec<&str> = record.fields().take(2).collect();
        let cell = record.cell().map(|cell| format!(" in {cell}")).unwrap_or_default();
        format!("{}{cell}, at pixel {}", record.type_name, pixels.join(","))
    }
}
