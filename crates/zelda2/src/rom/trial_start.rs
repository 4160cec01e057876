//! Makes a new game start inside a palace, with what one of its rooms needs.

use super::{CodeChange, Patch};
use crate::{
    game::{Need, rom_tables::PalaceInRom},
    pool::Room,
};

/// The offset of the list of RAM changes that `asm/trial_start.s` reads.
const RAM_CHANGES: usize = 0x2A90;

const REGION: u16 = 0x0706;
const WORLD: u16 = 0x0707;
const PREVIOUS_REGION: u16 = 0x070A;
const LOCATION: u16 = 0x0748;
const MAP: u16 = 0x0561;
/// The palace's number within its region, which selects its graphics and colours.
const PALACE_CODE: u16 = 0x056C;
const FIRST_PALACE_LOCATION: u8 = 0x34;
/// Maze Island shares its region number with Death Mountain, and is told from it by coming from this region.
const EASTERN_REGION: u8 = 2;

const MAGIC: u16 = 0x0773;
const ATTACK_LEVEL: u16 = 0x0777;
const MAGIC_LEVEL: u16 = 0x0778;
const LIFE_LEVEL: u16 = 0x0779;
const FIRST_SPELL: u16 = 0x077B;
const SPELLS: u16 = 8;
const MAGIC_CONTAINERS: u16 = 0x0783;
const GLOVE: u16 = 0x0786;
const MAGIC_KEY: u16 = 0x078C;
const KEYS: u16 = 0x0793;
const STABS: u16 = 0x0796;
const DOWNSTAB_BIT: u8 = 0x10;
const UPSTAB_BIT: u8 = 0x04;

/// The player gets every spell, since using one is a choice. Of the things that are always in effect, they get only
/// those that the room names, and a key for its door.
pub(super) fn start_in(patch: &mut Patch, palace_number: u8, map: u8, halves: &[&Room]) {
    let palace = PalaceInRom::of(palace_number);
    let names = |need| u8::from(halves.iter().any(|half| half.requirements.needs().any(|own| own == need)));
    let has_door = halves.iter().any(|half| half.locks().doors > 0);
    let changes = [
        (REGION, palace.region),
        (PREVIOUS_REGION, if palace.region == 0 { 0 } else { EASTERN_REGION }),
        (WORLD, palace.world),
        (LOCATION, palace.location),
        (PALACE_CODE, palace.location - FIRST_PALACE_LOCATION),
        (MAP, map),
        (ATTACK_LEVEL, palace_number + 1),
        (LIFE_LEVEL, palace_number + 1),
        (MAGIC_LEVEL, 8),
        (MAGIC_CONTAINERS, 8),
        (MAGIC, 0xFF),
        (GLOVE, names(Need::GLOVE)),
        (MAGIC_KEY, names(Need::KEY)),
        (KEYS, has_door.into()),
        (STABS, names(Need::DOWNSTAB) * DOWNSTAB_BIT + names(Need::UPSTAB) * UPSTAB_BIT),
    ];
    let spells = (FIRST_SPELL..FIRST_SPELL + SPELLS).map(|spell| (spell, 1));
    let entries =
        changes.into_iter().chain(spells).flat_map(|(address, value)| address.to_be_bytes().into_iter().chain([value]));
    patch.change_code(CodeChange::TrialStart);
    patch.write(RAM_CHANGES, &entries.chain([0]).collect::<Vec<u8>>());
}
