//! Reads a patched image as the game would. It shares no code or constant with the writer.

use std::ops::Range;

pub const ROM_BYTES: usize = 262_160;

/// Each table's connections, layout pointers, layout base, enemy pointers, enemy base, item bits, and the start of
/// the bank for its far layouts.
const TABLES: [[usize; 7]; 3] = [
    [0x1072B, 0x10533, 0x8010, 0x105B1, 0x98B0, 0x17BA5, 0x18010],
    [0x12208, 0x12010, 0x8010, 0x1208E, 0x98B0, 0x17BC5, 0x18010],
    [0x1472B, 0x14533, 0xC010, 0x145B1, 0xD8B0, 0x17BE5, 0x8010],
];
const TABLE_OF_PALACE: [usize; 7] = [0, 0, 1, 1, 0, 1, 2];
const STARTS: [usize; 7] = [0x46E1, 0x46E2, 0x46E3, 0xA1BE, 0x86E1, 0x86E2, 0x86E3];
const DATA: [(usize, usize); 18] = [
    (0xA943, 5693),
    (0x1879C, 2164),
    (0x1AC19, 4967),
    (0x10649, 226),
    (0x10827, 137),
    (0x10CB0, 1888),
    (0x11EF0, 288),
    (0x12124, 79),
    (0x1218B, 125),
    (0x12304, 1548),
    (0x1435E, 386),
    (0x1462F, 252),
    (0x14827, 137),
    (0x153BE, 82),
    (0x17DB1, 447),
    (0x108B0, 1024),
    (0x148B0, 444),
    (0x14A8E, 210),
];

pub struct Image {
    pub bytes: Vec<u8>,
    pub written: Vec<bool>,
}

pub struct StoredMap<'a> {
    pub connections: [u8; 4],
    pub layout: &'a [u8],
    pub is_far: bool,
    pub after_layout: u8,
    pub enemies: &'a [u8],
    pub enemies_at: usize,
    pub item_bits: u8,
}

impl Image {
    /// A blank image with an IPS patch made, in which no byte may be written twice.
    pub fn patched(ips: &[u8]) -> Self {
        let mut image = Self { bytes: vec![0xFF; ROM_BYTES], written: vec![false; ROM_BYTES] };
        let mut rest = ips.strip_prefix(b"PATCH").unwrap().strip_suffix(b"EOF").unwrap();
        while let [a, b, c, d, e, more @ ..] = rest {
            let (offset, length) =
                (usize::from_be_bytes([0, 0, 0, 0, 0, *a, *b, *c]), usize::from(*d) << 8 | usize::from(*e));
            assert!(length > 0 && !image.written[offset..offset + length].contains(&true));
            image.bytes[offset..offset + length].copy_from_slice(&more[..length]);
            image.written[offset..offset + length].fill(true);
            rest = &more[length..];
        }
        assert!(rest.is_empty());
        image
    }

    pub fn start(&self, palace: u8) -> u8 {
        self.bytes[STARTS[usize::from(palace) - 1]]
    }

    pub fn map(&self, palace: u8, map: u8) -> StoredMap<'_> {
        let [connections, layouts, layout_base, enemies, enemy_base, bits, far_bank] =
            TABLES[TABLE_OF_PALACE[usize::from(palace) - 1]];
        let map = usize::from(map);
        let pointer = |table: usize| {
            usize::from(self.bytes[table + 2 * map]) + 256 * usize::from(self.bytes[table + 2 * map + 1])
        };
        let counted = |at: usize| &self.bytes[at..at + usize::from(self.bytes[at])];
        assert!(pointer(layouts) & 0x4000 == 0 && (0x7000..0x7400).contains(&pointer(enemies)));
        let is_far = pointer(layouts) < 0x8000;
        let layout_base = if is_far { far_bank } else { layout_base };
        let (layout_at, enemies_at) = (pointer(layouts) + layout_base, pointer(enemies) + enemy_base);
        StoredMap {
            connections: self.bytes[connections + 4 * map..][..4].try_into().unwrap(),
            layout: counted(layout_at),
            is_far,
            after_layout: self.bytes[layout_at + counted(layout_at).len()],
            enemies: counted(enemies_at),
            enemies_at,
            item_bits: self.bytes[bits + map / 2] >> (4 - 4 * (map % 2)) & 0xF,
        }
    }

    /// The offsets that were written and lie in none of the ranges.
    pub fn written_outside(&self, ranges: &[Range<usize>]) -> Vec<usize> {
        (0..ROM_BYTES).filter(|at| self.written[*at] && !ranges.iter().any(|range| range.contains(at))).collect()
    }
}

/// All data that a set may change: not the background maps, nor anything of the ending's maps 61 and 62.
pub fn allowed_ranges() -> Vec<Range<usize>> {
    let tables = TABLES.iter().zip([63_usize, 63, 61]).flat_map(|(table, maps)| {
        [(table[0], 4 * maps), (table[1], 2 * maps), (table[3], 2 * maps), (table[5], maps.div_ceil(2))]
    });
    tables.chain(DATA).chain(STARTS.map(|start| (start, 1))).map(|(start, bytes)| start..start + bytes).collect()
}
