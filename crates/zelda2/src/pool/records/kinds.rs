//! The table `kinds`: every kind of element that the game has.

use std::sync::LazyLock;

use roomwright_core::{
    Result,
    records::{Field, FieldType, RecordTable, TableSchema, TypedCondition},
};
use serde_json::{Value, json};

use super::element_fields::{ElementGetter, element_fields};
use crate::{
    game::{EnemyTable, GREAT_PALACE},
    pool::model::{ElementKind, ElementTemplate, catalogue},
};

#[derive(Clone)]
pub(super) enum KindAccessor {
    Element(ElementGetter),
    Stretches,
}

pub(super) struct KindTable;

static KINDS: LazyLock<TableSchema<KindAccessor>> = LazyLock::new(|| {
    let field =
        |name, value_type, help, get: ElementGetter| Field::new(name, value_type, help, KindAccessor::Element(get));
    let palaces = field("palaces", FieldType::List(&FieldType::INTEGER), "The palaces that have it.", |_, table| {
        Some((1..=GREAT_PALACE).filter(|&number| EnemyTable::of_palace(number) == table).collect())
    });
    let shared = element_fields().into_iter().filter(|field| !["x", "y", "spawned"].contains(&&*field.name));
    let shared = shared.map(|mut field| {
        (field.is_writable, field.is_key) = (false, ["category", "kind"].contains(&&*field.name));
        field.is_column = field.is_key || field.name == "line";
        field.map(KindAccessor::Element)
    });
    let stretches = Field::new("stretches", FieldType::Bool, "Whether it can be made larger.", KindAccessor::Stretches);
    let classes = FieldType::Choice(&["major", "minor", "ground", "generator", "boss", "other"]);
    let class =
        field("class", classes, "An item's importance, or an enemy's behaviour.", |element, table| {
            match element.kind {
                ElementKind::Item(item) => Some(if item.is_major() { "major" } else { "minor" }.into()),
                ElementKind::Enemy { id, .. } => Some(json!(table.kind(id)?.class)),
                _ => None,
            }
        });
    let fields = [palaces.key().column()].into_iter().chain(shared).chain([stretches, class]);
    TableSchema::new("kinds", "kind", fields).needing_selection()
});

impl RecordTable for KindTable {
    type Record = (EnemyTable, ElementTemplate);
    type Accessor = KindAccessor;

    fn schema(&self) -> &'static TableSchema<KindAccessor> {
        &KINDS
    }

    fn records(&self, _: &[TypedCondition<KindAccessor>]) -> Result<Vec<Self::Record>> {
        let mut records = Vec::new();
        for table in EnemyTable::ALL {
            for ElementTemplate { mut element, stretches } in catalogue(table) {
                // With this position, its line can be added to a room as it is.
                (element.x, element.y) = (20, if element.kind.has_row() { 5 } else { 0 });
                element.take_smallest_size(table == EnemyTable::Great);
                records.push((table, ElementTemplate { element, stretches }));
            }
        }
        Ok(records)
    }

    fn value(&self, (table, template): &Self::Record, field: &Field<KindAccessor>) -> Option<Value> {
        match field.accessor {
            KindAccessor::Element(get) => get(&template.element, *table),
            KindAccessor::Stretches => Some(template.stretches.into()),
        }
    }
}
