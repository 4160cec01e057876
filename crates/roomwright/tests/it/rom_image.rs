//! A stand-in for a ROM that somebody has edited.

use roomwright::{
    Files,
    zelda2::{
        Generator, Options,
        palace::PalaceSet,
        pool::Pool,
        rom::{Rom, patch_for},
    },
};

/// A set that fits the ROM.
pub fn palaces() -> PalaceSet {
    Generator::new(&Pool::built_in(), Options::default()).unwrap().generate(1).unwrap()
}

/// An image of zeros with that set patched into it.
pub fn with_palaces() -> Vec<u8> {
    let blank = Rom::open(&Files::memory().with("blank", vec![0; 0x40010]), "blank".as_ref()).unwrap();
    blank.patched(&patch_for(&palaces()).unwrap())
}
