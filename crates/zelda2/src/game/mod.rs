//! The game's own facts and byte formats: layouts, tiles, enemies, items and palaces.

mod background;
mod collectables;
mod columns;
mod enemies;
mod enemy_ids;
mod enemy_kinds;
pub(crate) mod facts;
mod fixtures;
mod mirror;
mod objects;
mod order;
mod requirements;
pub(crate) mod rom_tables;
mod sideview;
mod tile;
mod tiles;

pub use collectables::Collectable;
pub(crate) use columns::Columns;
pub use enemies::Enemy;
pub use enemy_kinds::{EnemyClass, EnemyKind, EnemyTable};
pub(crate) use facts::{AbilityList, MAPS_IN_TABLE, NUMBERS, PalaceFacts};
pub(crate) use mirror::mirrored_enemies;
pub use objects::{Object, ObjectKind};
pub use requirements::{ABILITIES, Need, Requirements, abilities_of, ability_names};
pub(crate) use sideview::pages_in;
pub use sideview::{Command, CommandKind, Sideview};
pub(crate) use tile::Effect;
pub use tile::Tile;
pub(crate) use tiles::LAVA_ROW;
pub use tiles::Tiles;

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
    #[error("the data is shorter than its header")]
    NoHeader,
    /// The first byte is not the length.
    #[error("the length byte says {stated}, but there are {actual} bytes")]
    WrongLength {
        /// The first byte.
        stated: usize,
        /// The true length.
        actual: usize,
    },
    /// The last command or enemy lacks a byte.
    #[error("the last entry is cut off")]
    CutOff,
    /// The length does not fit its byte.
    #[error("the data would take {0} bytes, and the limit is 255")]
    TooLong(usize),
    /// The format cannot store this position.
    #[error("nothing can be placed at ({0}, {1})")]
    OutOfReach(usize, usize),
}

/// Why a value or a line is invalid: the cause and, after a semicolon, any remedy.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct InvalidRoomValue(pub(crate) String);

impl From<InvalidRoomValue> for String {
    fn from(error: InvalidRoomValue) -> Self {
        error.0
    }
}

/// Parses a CSV file of the crate's `data` folder.
pub(crate) fn read_table<Row: serde::de::DeserializeOwned>(text: &str) -> Vec<Row> {
    let mut reader = csv::ReaderBuilder::new().comment(Some(b'#')).from_reader(text.as_bytes());
    reader.deserialize().collect::<Result<_, _>>().expect("the tests read every table")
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
