//! The tables of a pool: its rooms, the elements in them, and the kinds of element that the game has.

mod diff;
mod element_fields;
mod elements;
mod kinds;
mod rooms;

use elements::ElementTable;
pub(crate) use rooms::RoomTable;
use roomwright_core::{
    Error, Filter, Result,
    records::{self, AnyTable, RecordTable},
};

use super::model::PlacedElement;

/// Every table, limited to the rooms of `rooms`.
pub(crate) fn tables(rooms: RoomTable<'_>) -> Vec<Box<dyn AnyTable + '_>> {
    let mut tables: Vec<Box<dyn AnyTable>> = vec![Box::new(rooms.clone())];
    tables.extend(ElementTable::all(&rooms).map(|table| Box::new(table) as Box<dyn AnyTable>));
    tables.push(Box::new(kinds::KindTable));
    tables
}

/// What a filter selects.
pub(crate) enum PoolSelection {
    Rooms(Vec<usize>),
    Elements(Vec<PlacedElement>),
}

impl PoolSelection {
    /// Applies a filter to the table that it chooses.
    pub fn new(rooms: &RoomTable<'_>, filter: &Filter) -> Result<Self> {
        let name = records::choose(&tables(rooms.clone()), filter)?.name();
        match ElementTable::all(rooms).find(|table| table.name() == name) {
            Some(table) => table.select(filter).map(Self::Elements),
            None if name == rooms.name() => rooms.select(filter).map(Self::Rooms),
            None => Err(Error::usage("the table `kinds` can only be listed; select rooms or things")),
        }
    }

    /// The selected rooms, or the rooms of the selected elements.
    pub fn rooms(&self) -> Vec<usize> {
        match self {
            Self::Rooms(rooms) => rooms.clone(),
            Self::Elements(elements) => {
                elements.chunk_by(|one, next| one.room == next.room).map(|run| run[0].room).collect()
            }
        }
    }
}
