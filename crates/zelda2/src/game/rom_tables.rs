//! Where the game keeps things. Offsets count the 16-byte header.

use std::ops::Range;

use super::{
    Enemy, GREAT_PALACE,
    facts::{self, Facts, MAP_TABLE, MAPS_IN_TABLE},
};

/// The address that the game copies its bank's enemy lists to, and that enemy pointers hold.
pub const ENEMIES_IN_RAM: usize = 0x7000;

/// The room for the layouts and enemy lists of one bank.
#[derive(Debug)]
pub struct Bank {
    /// A layout's offset, less its pointer.
    pub layout_base: usize,
    /// The offset of the byte that is copied to [`ENEMIES_IN_RAM`].
    pub enemy_base: usize,
    /// Where layouts may go.
    pub layouts: &'static [Range<usize>],
    /// Where enemy lists may go.
    pub enemies: Range<usize>,
}

const fn at(start: usize, bytes: usize) -> Range<usize> {
    start..start + bytes
}

/// Padding, and the layouts of the original rooms. The three background maps lie between these ranges.
pub static REGULAR_BANK: Bank = Bank {
    layout_base: 0x8010,
    enemy_base: 0x108B0,
    layouts: &[
        at(0x103EC, 148),
        at(0x10649, 226),
        at(0x10827, 137),
        at(0x10CB0, 1888),
        at(0x11EF0, 288),
        at(0x12124, 79),
        at(0x1218B, 125),
        at(0x12304, 1548),
    ],
    enemies: at(0x108B0, 1024),
};

/// The ending's two scenes use the first byte of the enemy data as their empty list, and their layouts follow its end.
pub static GREAT_BANK: Bank = Bank {
    layout_base: 0xC010,
    enemy_base: 0x148B0,
    layouts: &[
        at(0x1435E, 386),
        at(0x1462F, 252),
        at(0x14827, 137),
        at(0x153BE, 82),
        at(0x1655F, 177),
        at(0x17DB1, 447),
    ],
    enemies: at(0x148B1, 443),
};

/// What is free when palace 1 alone is replaced: the padding, and the lists that only its maps 3 to 12 use.
pub static FIRST_PALACE_BANK: Bank = Bank {
    layouts: &[at(0x103EC, 148), at(0x10827, 137), at(0x11EF0, 288)],
    enemies: at(0x108BF, 61),
    layout_base: REGULAR_BANK.layout_base,
    enemy_base: REGULAR_BANK.enemy_base,
};

impl Bank {
    pub fn of(palace_number: u8) -> &'static Self {
        if palace_number == GREAT_PALACE { &GREAT_BANK } else { &REGULAR_BANK }
    }
}

/// The lists, by map number, of the palaces that share their map numbers.
#[derive(Debug, PartialEq, Eq)]
pub struct Table {
    pub connections: usize,
    pub layout_pointers: usize,
    pub enemy_pointers: usize,
    pub item_bits: usize,
}

const TABLES: [Table; 3] = [
    Table { connections: 0x1072B, layout_pointers: 0x10533, enemy_pointers: 0x105B1, item_bits: 0x17BA5 },
    Table { connections: 0x12208, layout_pointers: 0x12010, enemy_pointers: 0x1208E, item_bits: 0x17BC5 },
    Table { connections: 0x1472B, layout_pointers: 0x14533, enemy_pointers: 0x145B1, item_bits: 0x17BE5 },
];

/// What the game fixes about one palace.
pub struct Site {
    pub table: &'static Table,
    /// The byte that holds its entrance's map number.
    pub start: usize,
    pub boss: Enemy,
}

impl Site {
    pub fn of(palace_number: u8) -> Self {
        // The start room's offset, and the boss's id, column and row.
        const SITES: [(usize, u8, usize, usize); 7] = [
            (0x46E1, 0x20, 28, 8),
            (0x46E2, 0x21, 28, 9),
            (0x46E3, 0x20, 26, 9),
            (0xA1BE, 0x22, 27, 8),
            (0x86E1, 0x21, 28, 8),
            (0x86E2, 0x21, 27, 9),
            (0x86E3, 0x23, 29, 3),
        ];
        let index = facts::index(palace_number);
        let (start, id, x, y) = SITES[index];
        Self { table: &TABLES[MAP_TABLE[index]], start, boss: Enemy { id, x, y, already_spawned: false } }
    }
}

/// Where the connection bytes of a palace's table lie.
pub fn connection_table(palace_number: u8) -> Range<usize> {
    at(Site::of(palace_number).table.connections, 4 * MAPS_IN_TABLE[0])
}

/// The palace of the original room whose connection bytes are at this offset.
pub fn original_palace_at(offset: usize) -> Option<u8> {
    facts::NUMBERS.into_iter().find(|&number| {
        let within = offset.checked_sub(Site::of(number).table.connections);
        within
            .and_then(|bytes| u8::try_from(bytes / 4).ok())
            .is_some_and(|map| Facts::of(number).original_maps.contains(&map))
    })
}
