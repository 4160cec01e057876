//! The fields of an element, which the tables of elements and of kinds share.

use roomwright_core::records::{Field, FieldType};
use serde_json::{Value, json};

use crate::{
    game::{CommandKind, EnemyTable},
    pool::model::{ElementKind, RoomElement, elements::kind_name},
};

/// Reads a field; `None` if this kind of element does not have it.
pub(super) type ElementGetter = fn(&RoomElement, EnemyTable) -> Option<Value>;

pub(super) fn element_fields() -> [Field<ElementGetter>; 11] {
    let field = |name, value_type, help, get: ElementGetter| Field::new(name, value_type, help, get);
    let categories = FieldType::Choice(&["floor", "object", "item", "lava", "elevator", "skip", "special", "enemy"]);
    let number = FieldType::INTEGER;
    [
        field("category", categories, "What sort of thing it is.", |element, _| Some(element.kind.category().into())),
        field("kind", FieldType::Text, "Its name within its category.", |element, table| {
            Some(element.kind.name(table).into())
        })
        .parsed_by(|text| kind_name(text.trim()).map(Into::into))
        .writable(),
        field("x", number, "Its left column.", |element, _| Some(element.x.into())).writable(),
        field("y", number, "Its top row.", |element, _| Some(json!(element.kind.has_row().then_some(element.y))))
            .optional()
            .writable(),
        field("width", number, "How many columns it covers.", |element, _| Some(element.width.into())).writable(),
        field("height", number, "How many rows it covers.", |element, _| Some(element.height.into())).writable(),
        field("shape", FieldType::Text, "For a floor, which rows are open.", |element, _| {
            element.shape().map(Into::into)
        })
        .parsed_by(|text| Ok(RoomElement::parse(&format!("floor 0 {text}"), EnemyTable::First)?.shape().into()))
        .writable(),
        field("lift", number, "For an elevator, how many half rows up it starts.", |element, _| match element.kind {
            ElementKind::Elevator { lift } => Some(lift.into()),
            _ => None,
        })
        .writable(),
        field("spawned", FieldType::Bool, "For an enemy, whether it is marked as spawned.", |element, _| match element
            .kind
        {
            ElementKind::Enemy { spawned, .. } => Some(spawned.into()),
            _ => None,
        })
        .writable(),
        field("id", number, "The game's number for it.", |element, table| Some(json!(id(element, table)))).optional(),
        field("line", FieldType::Text, "Its line in the text form.", |element, table| Some(element.line(table).into()))
            .writable(),
    ]
}

fn id(element: &RoomElement, table: EnemyTable) -> Option<u8> {
    match (element.kind, element.command(table == EnemyTable::Great)) {
        (ElementKind::Enemy { id, .. }, _)
        | (_, Some(CommandKind::Object { id, .. } | CommandKind::Collectable { id, .. })) => Some(id),
        (_, Some(CommandKind::Floor { code })) => Some(code),
        _ => None,
    }
}
