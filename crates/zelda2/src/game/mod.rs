//! The game's own facts and byte formats: layouts, tiles, enemies, items and palaces.

mod collectables;
mod columns;
mod enemies;
mod enemy_ids;
mod enemy_kinds;
pub(crate) mod facts;
mod mirror;
mod objects;
mod order;
mod requirements;
pub(crate) mod rom_tables;
mod sideview;
mod tiles;

pub use collectables::Collectable;
pub(crate) use columns::Columns;
pub use enemies::Enemy;
pub use enemy_kinds::{EnemyClass, EnemyKind, EnemyTable};
pub(crate) use facts::{AbilityList, MAPS_IN_TABLE, NUMBERS, PalaceFacts};
pub(crate) use mirror::mirrored_enemies;
pub(crate) use objects::Effect;
pub use objects::{Object, ObjectKind};
pub use requirements::{ABILITIES, Need, Requirements, abilities_of, ability_names};
pub(crate) use sideview::pages_in;
pub use sideview::{Command, CommandKind, Sideview};
pub use tiles::{Tile, Tiles};

/// The Great Palace's number.
pub const GREAT_PALACE: u8 = 7;
/// The columns of one page.
pub const PAGE_WIDTH: usize = 16;
/// The columns of a room of four pages.
pub const MAX_WIDTH: usize = 4 * PAGE_WIDTH;
/// The rows of every room.
pub const HEIGHT: usize = 13;

/// Why a layout or an enemy list cannot be decoded or encoded.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BytesError {
    /// There are fewer bytes than a header has.
    #[error("it is shorter than its header")]
    NoHeader,
    /// The first byte is not the length.
    #[error("its first byte gives its length as {stated}, and it has {actual} bytes")]
    WrongLength {
        /// The first byte.
        stated: usize,
        /// The true length.
        actual: usize,
    },
    /// The last command or enemy lacks a byte.
    #[error("its last entry is cut off")]
    CutOff,
    /// The length does not fit its byte.
    #[error("it would take {0} bytes, and the most is 255")]
    TooLong(usize),
    /// The format has no way to say this position.
    #[error("nothing can be placed at ({0}, {1})")]
    OutOfReach(usize, usize),
}

/// The bytes after the length byte, once that is known to be right.
fn after_length(bytes: &[u8]) -> Result<&[u8], BytesError> {
    match bytes.split_first().ok_or(BytesError::NoHeader)? {
        (&stated, rest) if usize::from(stated) == bytes.len() => Ok(rest),
        (&stated, _) => Err(BytesError::WrongLength { stated: stated.into(), actual: bytes.len() }),
    }
}

/// Fills in the length byte at the front.
fn with_length(mut bytes: Vec<u8>) -> Result<Vec<u8>, BytesError> {
    bytes[0] = u8::try_from(bytes.len()).map_err(|_| BytesError::TooLong(bytes.len()))?;
    Ok(bytes)
}
