//! Where the ROM stores palaces, from `data/rom.toml`. Offsets include the 16-byte header.

use std::{ops::Range, sync::LazyLock};

use serde::Deserialize;

use super::{
    GREAT_PALACE,
    facts::{MAPS_IN_TABLE, NUMBERS, PalaceFacts},
};

/// The address that the game copies a bank's enemy lists to. Enemy pointers are relative to it.
pub const ENEMIES_IN_RAM: usize = 0x7000;

#[derive(Deserialize)]
struct RomLayout {
    tables: [MapTable; 3],
    regular: Bank,
    great: Bank,
    first_palace: Bank,
}

static ROM: LazyLock<RomLayout> =
    LazyLock::new(|| toml::from_str(include_str!("../../data/rom.toml")).expect("the built-in table is valid"));

/// The space for the layouts and enemy lists of one bank.
#[derive(Debug, Deserialize)]
pub struct Bank {
    /// A layout's offset minus its pointer.
    pub layout_base: usize,
    /// The offset of the byte that is copied to [`ENEMIES_IN_RAM`].
    pub enemy_base: usize,
    /// Where layouts may go.
    pub layouts: Vec<Range<usize>>,
    /// Where enemy lists may go.
    pub enemies: Range<usize>,
}

impl Bank {
    pub fn of(palace_number: u8) -> &'static Self {
        if palace_number == GREAT_PALACE { &ROM.great } else { &ROM.regular }
    }

    /// The space that is free when only this palace is replaced, which must be palace 1 or the Great Palace.
    pub fn replacing_only(palace_number: u8) -> &'static Self {
        if palace_number == GREAT_PALACE { &ROM.great } else { &ROM.first_palace }
    }
}

/// The offsets of four lists that are indexed by map number. Several palaces share one table.
#[derive(Debug, Deserialize)]
pub struct MapTable {
    pub connections: usize,
    pub layout_pointers: usize,
    pub enemy_pointers: usize,
    pub item_bits: usize,
}

impl MapTable {
    pub fn of(palace_number: u8) -> &'static Self {
        &ROM.tables[PalaceFacts::of(palace_number).map_table]
    }
}

/// The offsets of the connection bytes in a palace's table.
pub fn connection_table(palace_number: u8) -> Range<usize> {
    let start = MapTable::of(palace_number).connections;
    start..start + 4 * MAPS_IN_TABLE[0]
}

/// The palace of the original room whose connection bytes are at this offset.
pub fn original_palace_at(offset: usize) -> Option<u8> {
    NUMBERS.into_iter().find(|&number| {
        let map = offset.checked_sub(MapTable::of(number).connections).and_then(|bytes| u8::try_from(bytes / 4).ok());
        map.is_some_and(|map| PalaceFacts::of(number).original_maps().contains(&map))
    })
}
