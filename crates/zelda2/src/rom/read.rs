//! Reads rooms from a ROM.

use roomwright_core::{Error, Result, graph::Side};

use super::image::Rom;
use crate::{
    game::{
        MAPS_IN_TABLE, PalaceFacts, facts,
        rom_tables::{Bank, ENEMIES_IN_RAM, FAR_POINTER_STEP, MapTable},
    },
    pool::Room,
};

/// Pointers from this address up lead into the bank that is always mapped.
const FIXED_BANK: usize = 0xC000;
const FIXED_BANK_BASE: usize = 0x10010;
const SWITCHED_BANK: usize = 0x8000;
const ENEMY_BYTES_IN_RAM: usize = 1024;

impl Rom {
    fn pointer(&self, table: usize, map: u8) -> usize {
        self.bytes_from(table + 2 * usize::from(map)).first_chunk().map_or(0, |&bytes| u16::from_le_bytes(bytes).into())
    }

    /// The bytes at an offset that start with their own length.
    fn length_prefixed(&self, offset: usize) -> Vec<u8> {
        let bytes = self.bytes_from(offset);
        bytes.iter().copied().take(bytes.first().map_or(0, |&length| length.into())).collect()
    }

    fn start_of(&self, palace: u8) -> u8 {
        self.bytes_from(PalaceFacts::of(palace).start_offset).first().copied().unwrap_or_default()
    }

    /// A map of a palace's table as a nameless room, with the fields that follow from its content. The error says what
    /// is wrong with its bytes. Palaces are numbered 1 to 7.
    pub fn room(&self, palace: u8, map: u8) -> Result<Room> {
        // Half of the rooms with an open ceiling are not made for a fall, so a drop zone must also have a drop above
        // it.
        let drops_here = |above: u8| {
            let bytes = self.connections(palace, above);
            let is_drop = |room: Room| room.exits().has_drop() && bytes[room.drop_page()] / 4 == map;
            bytes[1..3].iter().any(|byte| byte / 4 == map) && self.read_room(false, palace, above).is_ok_and(is_drop)
        };
        self.read_room((0..Room::NO_EXIT / 4).any(drops_here), palace, map).map_err(Error::refused)
    }

    fn connections(&self, palace: u8, map: u8) -> [u8; 4] {
        let offset = MapTable::of(palace).connections + 4 * usize::from(map);
        self.bytes_from(offset).first_chunk().copied().unwrap_or([Room::NO_EXIT; 4])
    }

    fn read_room(&self, is_drop_zone: bool, palace: u8, map: u8) -> Result<Room, String> {
        let (table, bank) = (MapTable::of(palace), Bank::of(palace));
        let shared = PalaceFacts::of(palace).map_table;
        if usize::from(map) >= MAPS_IN_TABLE[shared] {
            return Err(format!("the last map for a room is {}", MAPS_IN_TABLE[shared] - 1));
        }
        let far_offset = |pointer| pointer + FAR_POINTER_STEP + bank.far_base;
        let layout = match self.pointer(table.layout_pointers, map) {
            pointer @ FIXED_BANK.. => pointer + FIXED_BANK_BASE,
            pointer @ SWITCHED_BANK.. => pointer + bank.layout_base,
            pointer if bank.far_layouts.iter().any(|range| range.contains(&far_offset(pointer))) => far_offset(pointer),
            pointer => return Err(format!("its layout's pointer, ${pointer:04X}, leads outside the ROM")),
        };
        let enemies = self.pointer(table.enemy_pointers, map);
        let within = enemies.checked_sub(ENEMIES_IN_RAM).filter(|&within| within < ENEMY_BYTES_IN_RAM);
        let within =
            within.ok_or_else(|| format!("its enemies' pointer, ${enemies:04X}, leads outside the enemy lists"))?;
        let bits = self.bytes_from(table.item_bits + usize::from(map / 2)).first().copied().unwrap_or_default();

        let entrance_of =
            [palace].into_iter().chain(facts::palaces_in_table(shared)).find(|&other| self.start_of(other) == map);
        let mut room = Room {
            sideview_data: self.length_prefixed(layout),
            enemies: self.length_prefixed(bank.enemy_base + within),
            bitmask: if map.is_multiple_of(2) { bits >> 4 } else { bits & 0xF },
            palace_number: entrance_of.or(Some(palace)),
            is_entrance: entrance_of.is_some(),
            is_drop_zone,
            map,
            ..Room::blank("")
        };
        room.layout().map_err(|error| format!("its layout cannot be decoded: {error}"))?;
        room.enemy_list().map_err(|error| format!("its enemies cannot be decoded: {error}"))?;
        room.derive_all_fields();
        if !(room.is_entrance || room.is_boss_room || room.is_great()) {
            room.palace_number = None;
        }
        Ok(room)
    }

    /// The maps that a palace's entrance leads to, itself included, in the order of their numbers.
    ///
    /// Only the bytes of exits that a room has are followed, because the other bytes may have any value.
    pub fn maps_of(&self, palace: u8) -> Vec<u8> {
        let (mut maps, mut next) = (vec![self.start_of(palace)], 0);
        while let Some(&map) = maps.get(next) {
            next += 1;
            let Ok(room) = self.read_room(false, palace, map) else { continue };
            let bytes = self.connections(palace, map);
            for side in room.exits().sides() {
                let byte = bytes[if side == Side::Right { room.pages() - 1 } else { room.connection_index(side) }];
                if byte < Room::NO_EXIT && !maps.contains(&(byte / 4)) {
                    maps.push(byte / 4);
                }
            }
        }
        maps.sort_unstable();
        maps
    }
}
