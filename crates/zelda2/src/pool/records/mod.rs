//! Rooms, the things in them, and the kinds of thing, as tables.

mod diff;
pub(crate) mod select;

pub(crate) use diff::matches;
pub use diff::{RoomChange, diff};
use roomwright_core::{Result, Row, Table};
pub use select::RoomSelection;
use serde_json::json;

use crate::{
    game::EnemyTable,
    pool::{
        file::Pool,
        model::{ATTRIBUTES, ElementKind, ElementTemplate, catalogue},
    },
};
use select::{Of, SUMMARIES, describe, summary};

/// Attributes that only the text form needs.
const UNLISTED: [&str; 2] = ["connectionBytes", "unusedHeaderBits"];

/// The rows of a selection.
pub fn list(selection: &RoomSelection<'_>) -> Result<Table> {
    Ok(match selection.of {
        Of::Rooms => {
            let rows = selection.rooms().into_iter().map(|index| room_row(selection.pool, index));
            // The name comes last, since a few are very long.
            let columns = ["pool_index", "group", "enabled", "palaceNumber", "role", "exits", "requires", "name"];
            Table::new(columns, rows.collect::<Result<_>>()?)
        }
        Of::Kinds => {
            let mut kinds = Table::new(
                ["palaces", "category", "kind", "line"],
                EnemyTable::ALL.into_iter().flat_map(kind_rows).collect(),
            );
            selection.filter.require_fields(kinds.fields())?;
            kinds.rows.retain(|row| selection.filter.accepts_row(row));
            kinds
        }
        Of::Things | Of::Objects | Of::Enemies => {
            let rows = selection.things().flat_map(|(_, things)| things).map(|thing| thing.row);
            Table::new(["pool_index", "command", "enemy", "line", "name"], rows.collect())
        }
    })
}

fn room_row(pool: &Pool, index: usize) -> Result<Row> {
    let room = &pool.rooms()[index];
    let mut summaries =
        SUMMARIES.into_iter().filter_map(|field| Some((field.to_owned(), summary(room, index, field)?)));
    let listed = ATTRIBUTES.iter().filter(|attribute| !UNLISTED.contains(&attribute.name));
    let mut row: Row = summaries.next().into_iter().chain(listed.map(|own| (own.name.into(), own.get(room)))).collect();
    row.extend(summaries);
    for (key, value) in pool.entry(index)?.unknown {
        row.entry(key).or_insert(value);
    }
    Ok(row)
}

fn kind_rows(table: EnemyTable) -> impl Iterator<Item = Row> {
    let palaces: Vec<u8> = (1..=7).filter(|&number| EnemyTable::of_palace(number) == table).collect();
    catalogue(table).into_iter().map(move |ElementTemplate { mut thing, stretches }| {
        let mut row = Row::from_iter([("palaces".into(), json!(palaces))]);
        // Its line is one that can be added to a room as it stands.
        (thing.x, thing.y) = (20, if thing.kind.has_row() { 5 } else { 0 });
        thing.take_least_size(table == EnemyTable::Great);
        describe(&thing, table, &mut row);
        row.retain(|field, _| !["x", "y", "spawned"].contains(&field.as_str()));
        row.insert("stretches".into(), json!(stretches));
        match thing.kind {
            ElementKind::Item(item) => {
                row.insert("class".into(), json!(if item.is_major() { "major" } else { "minor" }))
            }
            ElementKind::Enemy { id, .. } => row.insert("class".into(), json!(table.kind(id).map(|kind| kind.class))),
            _ => None,
        };
        row
    })
}
