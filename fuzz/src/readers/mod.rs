mod adventure;
mod minimap;
mod skyward;
mod zelda2;

use crate::Reader;

/// All of them.
pub static READERS: &[Reader] = &[
    zelda2::SIDEVIEW,
    zelda2::ENEMIES,
    zelda2::POOL,
    zelda2::EXPORT,
    zelda2::PALACES,
    adventure::EXPORT,
    adventure::SAVE,
    adventure::COMMANDS,
    minimap::MINIMAP,
    minimap::EXPORT,
    minimap::MAP,
    minimap::SCRIPT,
    skyward::BZS,
    skyward::U8,
    skyward::LZ11,
    skyward::EXPORT,
    skyward::PATCHES,
    skyward::MSBF,
];
