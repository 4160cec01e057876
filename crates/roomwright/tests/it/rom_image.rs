//! A stand-in for a ROM that somebody has edited.

use roomwright::{
    Files,
    zelda2::{
        Generator, Options,
        pool::Pool,
        rom::{Rom, patch_for},
    },
};

/// An image of zeros with a set of palaces patched into it.
pub fn with_palaces() -> Vec<u8> {
    let set = Generator::new(&Pool::built_in(), Options { fit_rom: true, ..Options::default() }).unwrap().generate(1);
    let blank = Rom::open(&Files::memory().with("blank", vec![0; 0x40010]), "blank".as_ref()).unwrap();
    blank.patched(&patch_for(&set.unwrap()).unwrap())
}
