//! `edit`, `export` and `build`.

pub(crate) mod build;
mod cells;
pub(crate) mod export;
mod floors;
pub(crate) mod operation;

use roomwright_core::{Changes, Error, Filter, Result, UsageError, records::RecordTable};

use self::operation::MinimapOperation;
use crate::{
    document::MinimapDocument,
    file::FolderEntry,
    model::Minimap,
    records::{TableKind, edit_records},
    save::save,
};

pub(crate) fn run(document: &MinimapDocument, operation: &MinimapOperation, filter: &Filter) -> Result<Changes> {
    document.require_minimaps()?;
    if *operation == MinimapOperation::Remove {
        return remove(document, filter);
    }
    let chosen = selected_floors(document, filter)?;
    let first = chosen[0];
    match *operation {
        MinimapOperation::Centre => floors::centre(document, &chosen),
        MinimapOperation::Arrange => floors::arrange(document, &chosen),
        MinimapOperation::AddFloor { width, height }
            if chosen.iter().all(|entry| entry.floor.is_of(&first.floor.dungeon)) =>
        {
            floors::add_floor(document, first, Minimap::new(width, height)?)
        }
        _ if chosen.len() > 1 => {
            Err(UsageError::AmbiguousSelection { noun: "floor".into(), count: chosen.len() }.into())
        }
        MinimapOperation::AddVariant => floors::add_variant(document, first),
        MinimapOperation::RemoveFloor => floors::remove(document, &chosen),
        _ => save(document, [(first, cells::changed(document, first, operation)?)]),
    }
}

fn selected_floors<'a>(document: &'a MinimapDocument, filter: &Filter) -> Result<Vec<&'a FolderEntry>> {
    Ok(TableKind::Floors.of(document).select_some(filter)?.iter().filter_map(|record| record.entry).collect())
}

fn remove(document: &MinimapDocument, filter: &Filter) -> Result<Changes> {
    let kind = match TableKind::chosen_by(filter, document)? {
        TableKind::Cells => TableKind::Rooms,
        other => other,
    };
    let table = kind.of(document);
    if filter.conditions.is_empty() {
        return Err(Error::selection_required(table.schema().noun));
    }
    if kind == TableKind::Floors {
        return floors::remove(document, &selected_floors(document, filter)?);
    }
    // Backwards, so that removing an override does not move the others.
    let records = table.select_some(filter)?;
    edit_records(document, records.iter().rev().map(|record| (record, ())), |map, record, ()| match record.index {
        Some(index) => {
            map.overrides.remove(index);
            Ok(())
        }
        None if kind == TableKind::Icons => map.set_icon(record.cell, None),
        None => map.remove_room(record.cell),
    })
}
