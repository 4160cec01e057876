//! `diff`: by floor, then by cell.

use std::{collections::BTreeMap, slice};

use roomwright_core::{
    Difference, DifferenceKind, Error, Filter, Result,
    records::{self, AnyTable},
};

use super::{MinimapTable, ObjectTable, TableKind};
use crate::{document::MinimapDocument, file::FolderEntry};

/// One floor before and after, and how it differs.
pub(crate) struct FloorDiff<'a> {
    pub entries: [Option<&'a FolderEntry>; 2],
    pub differences: Vec<Difference>,
}

/// The objects that differ between two of the game's maps.
pub(crate) fn compare_maps([old, new]: [&MinimapDocument; 2], filter: &Filter) -> Result<Vec<Difference>> {
    records::choose(&super::tables(old), filter)?;
    records::diff(&ObjectTable(old), &ObjectTable(new), filter)
}

pub(crate) fn compare<'a>(documents: [&'a MinimapDocument; 2], filter: &Filter) -> Result<Vec<FloorDiff<'a>>> {
    if documents.iter().any(|document| document.is_map) {
        return Err(Error::usage("compare a .map with another .map, and leave out the option `out`"));
    } else if documents[0].is_folder != documents[1].is_folder {
        return Err(Error::usage("compare two files, or two folders"));
    }
    let kinds = match TableKind::chosen_by(filter, documents[0])? {
        TableKind::Keys => return Err(Error::usage("`diff` compares minimaps, not the table `keys`")),
        TableKind::Cells
            if filter.table.is_none() && TableKind::Floors.of(documents[0]).check_conditions(filter).is_ok() =>
        {
            vec![TableKind::Floors, TableKind::Cells]
        }
        kind => vec![kind],
    };
    let mut pairs = BTreeMap::<String, [Option<&FolderEntry>; 2]>::new();
    for (side, document) in documents.into_iter().enumerate() {
        for entry in document.entries()? {
            entry.map()?;
            let name = if document.is_folder { entry.stem().to_lowercase() } else { String::new() };
            pairs.entry(name).or_default()[side] = Some(entry);
        }
    }
    pairs.retain(|_, [old, new]| old.and_then(|old| old.map().ok()) != new.and_then(|new| new.map().ok()));
    let mut floors = Vec::new();
    for entries in pairs.into_values() {
        let mut differences = Vec::new();
        // An added or removed floor is one difference, not one for each cell.
        for &kind in kinds.iter().take(entries.iter().flatten().count()) {
            let only = |side: usize| Some(entries[side].map_or(&[][..], slice::from_ref));
            let [old, new] = [0, 1].map(|side| MinimapTable { kind, document: documents[side], only: only(side) });
            differences.extend(records::diff(&old, &new, filter)?);
        }
        differences.iter_mut().for_each(mark_added_or_removed_room);
        floors.extend((!differences.is_empty()).then_some(FloorDiff { entries, differences }));
    }
    Ok(floors)
}

/// A cell exists in both versions, but a person sees its room come or go.
fn mark_added_or_removed_room(difference: &mut Difference) {
    match difference.changes.iter().find(|change| change.field == "kind") {
        Some(change) if change.new == "room" => difference.kind = DifferenceKind::Added,
        Some(change) if change.old == "room" => difference.kind = DifferenceKind::Removed,
        _ => {}
    }
}
