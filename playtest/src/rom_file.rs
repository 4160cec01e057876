//! The user's ROM, and an IPS patcher that shares no code with Roomwright's writer.

use std::{env, fs, sync::LazyLock};

const ROM_BYTES: usize = 262_160;

/// The ROM that `ROOMWRIGHT_ROM` names. Panics if there is none.
pub fn original_rom() -> &'static [u8] {
    static ROM: LazyLock<Vec<u8>> = LazyLock::new(|| {
        let path = env::var_os("ROOMWRIGHT_ROM").expect("ROOMWRIGHT_ROM names the US ROM of Zelda II");
        let rom = fs::read(&path).unwrap_or_else(|error| panic!("cannot read {}: {error}", path.display()));
        assert_eq!(rom.len(), ROM_BYTES, "{} must be the US ROM with its header", path.display());
        rom
    });
    &ROM
}

/// A copy of that ROM with an IPS patch applied.
pub fn patched_rom(ips: &[u8]) -> Vec<u8> {
    let mut rom = original_rom().to_vec();
    let mut rest = ips.strip_prefix(b"PATCH").expect("an IPS patch starts with PATCH");
    let number = |bytes: &[u8]| bytes.iter().fold(0, |sum, &byte| sum << 8 | usize::from(byte));
    while rest != b"EOF" {
        let (offset, length) = (number(&rest[..3]), number(&rest[3..5]));
        rom[offset..][..length].copy_from_slice(&rest[5..][..length]);
        rest = &rest[5 + length..];
    }
    rom
}
