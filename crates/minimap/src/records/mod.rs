//! Cells, overrides, floors, and the game's keys and objects as tables.

mod describe;
pub(crate) mod diff;
mod fields;
mod objects;
mod record;

use std::{borrow::Cow, collections::BTreeSet};

use roomwright_core::{
    Changes, Error, FieldChange, Filter, Result,
    records::{self, AnyTable, Field, RecordEdit, RecordPair, RecordTable, TableSchema, TypedCondition},
};
use serde_json::Value;

use self::{
    fields::{Accessor, SCHEMAS},
    objects::ObjectTable,
    record::Record,
};
use crate::{
    document::MinimapDocument,
    file::{FolderEntry, MinimapFile, of_dungeon},
    game::DungeonObject,
    model::{Cell, CellContent, FloorName, IconField, Minimap},
    save::save,
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum TableKind {
    Cells,
    Rooms,
    Icons,
    Overrides,
    Floors,
    Keys,
}

impl TableKind {
    const ALL: [Self; 6] = [Self::Cells, Self::Rooms, Self::Icons, Self::Overrides, Self::Floors, Self::Keys];

    pub fn of(self, document: &MinimapDocument) -> MinimapTable<'_> {
        MinimapTable { kind: self, document, only: None }
    }

    /// The table that a filter names or fits.
    pub fn chosen_by(filter: &Filter, document: &MinimapDocument) -> Result<Self> {
        let name = records::choose(&tables(document), filter)?.name();
        let kind = Self::ALL.into_iter().find(|&kind| SCHEMAS[kind as usize].name == name);
        kind.ok_or_else(|| {
            Error::usage(format!("the table `{name}` can only be listed, or compared between two .map files"))
        })
    }
}

pub(crate) fn tables(document: &MinimapDocument) -> Vec<Box<dyn AnyTable + '_>> {
    let of_minimaps = TableKind::ALL.into_iter().filter(|_| !document.is_map);
    of_minimaps.map(|kind| Box::new(kind.of(document)) as _).chain([Box::new(ObjectTable(document)) as _]).collect()
}

pub(crate) struct MinimapTable<'a> {
    kind: TableKind,
    document: &'a MinimapDocument,
    /// For `diff`, which compares floor by floor: one entry, or none if this version lacks the floor.
    only: Option<&'a [FolderEntry]>,
}

impl<'a> MinimapTable<'a> {
    fn cells_of(
        entry: &'a FolderEntry,
        map: &'a Minimap,
        cells: impl Iterator<Item = Cell>,
    ) -> impl Iterator<Item = Record<'a>> {
        let mut overrides = map.overrides_by_cell();
        cells.map(move |cell| Record {
            overrides: overrides.remove(&cell).unwrap_or_default(),
            ..Record::new(Cow::Borrowed(&entry.floor), Some(entry), cell)
        })
    }

    fn has_cell(&self, content: &CellContent) -> bool {
        match self.kind {
            TableKind::Rooms => content.tile.is_room(),
            TableKind::Icons => content.icon != IconField::None,
            _ => true,
        }
    }

    fn game_objects(&self) -> Result<Vec<Record<'a>>> {
        let document = self.document;
        // The keys are worth listing before there is any minimap.
        let entries = if document.is_folder { document.entries().unwrap_or_default() } else { document.entries()? };
        let (data, own) = (document.require_data()?, document.floor_name());
        let record = |object: &'a DungeonObject| {
            let floors = of_dungeon(entries, &object.dungeon).iter().filter(|entry| entry.floor.floor == object.floor);
            let is_marked = floors.filter_map(FolderEntry::readable).map(MinimapFile::map).any(|map| {
                map.icon(object.cell).is_some_and(|icon| icon.key == object.key)
                    || map.overrides().iter().any(|rule| rule.key == object.key)
            });
            let name = Cow::Owned(FloorName::new(&object.dungeon, object.floor));
            Record { object: Some((object, is_marked)), ..Record::new(name, None, object.cell) }
        };
        let is_listed = |object: &&DungeonObject| {
            own.as_ref().is_none_or(|own| own.is_of(&object.dungeon) && own.floor == object.floor)
        };
        Ok(data.things().filter(is_listed).map(record).collect())
    }
}

impl<'a> RecordTable for MinimapTable<'a> {
    type Record = Record<'a>;
    type Accessor = Accessor;

    fn schema(&self) -> &'static TableSchema<Accessor> {
        &SCHEMAS[self.kind as usize]
    }

    fn records(&self, conditions: &[TypedCondition<Accessor>]) -> Result<Vec<Record<'a>>> {
        if let Some(both) = conditions.iter().find(|one| one.field.name == "icon" && one.text.contains('.')) {
            return Err(Error::invalid_value("icon", &both.text, "select by `icon` and by `key` separately"));
        }
        if self.kind == TableKind::Keys {
            return self.game_objects();
        }
        let mut records = Vec::new();
        for entry in self.only.map_or_else(|| self.document.entries(), Ok)? {
            let (map, at) = (entry.map()?, |cell| Record::new(Cow::Borrowed(&entry.floor), Some(entry), cell));
            let cells = map.contents().filter(|(_, content)| self.has_cell(content)).map(|(cell, _)| cell);
            let overrides = map.overrides().iter().enumerate();
            match self.kind {
                TableKind::Floors => records.push(at(Cell::default())),
                TableKind::Overrides => {
                    records.extend(overrides.map(|(index, rule)| Record { index: Some(index), ..at(rule.cell) }))
                }
                _ => records.extend(Self::cells_of(entry, map, cells)),
            }
        }
        Ok(records)
    }

    fn value(&self, record: &Record<'a>, field: &Field<Accessor>) -> Option<Value> {
        (field.accessor.get)(record)
    }

    fn write(&self, edits: &[RecordEdit<'_, Self>]) -> Result<Changes> {
        let edits = edits.iter().map(|(record, values)| (record, values));
        edit_records(self.document, edits, |map, record, values| {
            record.update(map, |new| {
                let mut setters = values.iter().filter_map(|value| Some((value, value.field.accessor.set?)));
                setters.try_for_each(|(value, set)| set(new, &value.value).map_err(|cause| value.invalid(cause)))
            })
        })
    }

    fn columns(&self, _: &[Record<'a>]) -> Vec<String> {
        let shows_name = self.document.is_folder || matches!(self.kind, TableKind::Floors | TableKind::Keys);
        let shown = self.schema().fields.iter().filter(|field| field.is_column || shows_name && field.name == "name");
        shown.map(|field| field.name.to_string()).collect()
    }

    /// Identifies a record within its floor.
    fn identity(&self, record: &Record<'a>) -> String {
        match (self.kind, record.key()) {
            (TableKind::Floors, _) => String::new(),
            (TableKind::Overrides, Some(key)) => format!("override `{key}` {}", record.cell),
            _ => record.cell.to_string(),
        }
    }

    fn label(&self, record: &Record<'a>) -> String {
        let floor = record.entry.filter(|_| self.document.is_folder || self.kind == TableKind::Floors);
        format!("{} {}", floor.map(FolderEntry::stem).unwrap_or_default(), self.identity(record)).trim().into()
    }

    /// Pairs cells by position, also where one version has no room or is smaller.
    fn pair_with(&self, new: &Self) -> Option<Result<Vec<RecordPair<Self>>>> {
        let (TableKind::Cells | TableKind::Rooms | TableKind::Icons) = self.kind else { return None };
        let sides =
            [self, new].map(|table| table.only?.first().and_then(|entry| Some((entry, entry.readable()?.map()))));
        let mut cells = BTreeSet::new();
        for (_, map) in sides.iter().flatten() {
            cells.extend(map.contents().filter(|(_, content)| self.has_cell(content)).map(|(cell, _)| cell));
            cells.extend(map.overrides().iter().map(|rule| rule.cell).filter(|_| self.kind == TableKind::Cells));
        }
        let [mut old, mut new] = sides
            .map(|side| side.into_iter().flat_map(|(entry, map)| Self::cells_of(entry, map, cells.iter().copied())));
        Some(Ok(cells.iter().map(|_| (old.next(), new.next())).collect()))
    }

    fn describe(&self, _: &Self, (old, new): &RecordPair<Self>, changes: &mut Vec<FieldChange>) -> Vec<String> {
        let pair = [old.as_ref(), new.as_ref()];
        let details = match self.kind {
            _ if changes.is_empty() => Vec::new(),
            TableKind::Floors => describe::floor(pair.map(|record| record?.map())),
            TableKind::Overrides => changes.iter().map(FieldChange::to_string).collect(),
            _ => describe::cell(pair),
        };
        changes.retain(|_| !details.is_empty());
        details
    }
}

/// Changes the floor of each record, and gives the changed files. The records of one floor must be adjacent.
pub(crate) fn edit_records<'a, T>(
    document: &MinimapDocument,
    records: impl IntoIterator<Item = (&'a Record<'a>, T)>,
    change: impl Fn(&mut Minimap, &Record<'_>, T) -> Result<()>,
) -> Result<Changes> {
    let mut edited = Vec::<(&FolderEntry, Minimap)>::new();
    for (record, argument) in records {
        let entry = record.entry.ok_or_else(|| Error::usage("the table `keys` is read-only"))?;
        let (_, map) = match edited.last_mut() {
            Some(last) if std::ptr::eq(last.0, entry) => last,
            _ => edited.push_mut((entry, entry.map()?.clone())),
        };
        change(map, record, argument)?;
    }
    save(document, edited)
}
