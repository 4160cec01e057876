//! Where the ROM stores palaces, from `data/rom.toml`. Offsets include the 16-byte header.

use std::{ops::Range, sync::LazyLock};

use serde::Deserialize;

use super::{
    GREAT_PALACE,
    facts::{self, MAPS_IN_TABLE, NUMBERS, PalaceFacts},
};

/// The address that the game copies a bank's enemy lists to. Enemy pointers are relative to it.
pub const ENEMIES_IN_RAM: usize = 0x7000;

/// The pointer to a layout in another bank is its address less this, which no layout of the original game has.
pub const FAR_POINTER_STEP: usize = 0x8000;

#[derive(Deserialize)]
struct RomLayout {
    tables: [MapTable; 3],
    palaces: [PalaceInRom; 7],
    regular: Bank,
    great: Bank,
}

static ROM: LazyLock<RomLayout> =
    LazyLock::new(|| toml::from_str(include_str!("../../data/rom.toml")).expect("the built-in table is valid"));

/// The space for the layouts and enemy lists of one bank.
#[derive(Clone, Debug, Deserialize)]
pub struct Bank {
    /// A layout's offset minus its pointer.
    pub layout_base: usize,
    /// The offset of a layout in `far_layouts` minus its address.
    pub far_base: usize,
    /// The offset of the byte that is copied to [`ENEMIES_IN_RAM`].
    pub enemy_base: usize,
    /// The longest range of `layouts` that no original room uses.
    padding: Range<usize>,
    /// Where layouts may go in the bank itself.
    pub layouts: Vec<Range<usize>>,
    /// Where layouts may go in another bank, which needs a change to the game's code.
    pub far_layouts: Vec<Range<usize>>,
    /// Where enemy lists may go.
    pub enemies: Vec<Range<usize>>,
}

impl Bank {
    pub fn of(palace_number: u8) -> &'static Self {
        if palace_number == GREAT_PALACE { &ROM.great } else { &ROM.regular }
    }

    /// The space that is free when only this palace is replaced.
    pub fn replacing_only(palace_number: u8) -> Self {
        let (bank, enemies) = (Self::of(palace_number), PalaceInRom::of(palace_number).own_enemies.clone());
        Self { layouts: vec![bank.padding.clone()], enemies: vec![enemies], ..bank.clone() }
    }
}

/// How the game's program knows a palace.
#[derive(Debug, Deserialize)]
pub struct PalaceInRom {
    /// The world number, which selects the map table and the enemy table.
    pub world: u8,
    /// The part of the overworld that it stands in, and its number among the locations there.
    pub region: u8,
    pub location: u8,
    /// The enemy ids of the bosses that the original palace has, so that their graphics are loaded in it.
    pub bosses: Vec<u8>,
    /// Enemy lists that only this palace's original rooms use.
    own_enemies: Range<usize>,
}

impl PalaceInRom {
    pub fn of(palace_number: u8) -> &'static Self {
        &ROM.palaces[facts::index(palace_number)]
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
