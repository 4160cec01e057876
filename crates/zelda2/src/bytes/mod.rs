//! What a room's bytes mean to the game: its layout, its tiles and its enemies.

mod collectables;
mod enemies;
mod enemy_ids;
mod enemy_kinds;
mod mirror;
mod objects;
mod order;
mod sideview;
mod tiles;

pub use collectables::Collectable;
pub use enemies::Enemy;
pub use enemy_kinds::{EnemyClass, EnemyKind, EnemyTable};
pub(crate) use objects::Effect;
pub use objects::{Object, ObjectKind};
pub use sideview::{Command, CommandKind, Sideview};
pub use tiles::{Tile, Tiles};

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

impl crate::pool::Room {
    /// Its layout with any background map written out, as the player sees it.
    pub fn layout(&self) -> Result<Sideview, BytesError> {
        Ok(Sideview::decode(&self.sideview_data)?.expanded(self.is_great()))
    }

    /// How many pages wide it is, without decoding its layout.
    pub fn pages(&self) -> usize {
        self.sideview_data.get(1).map_or(4, |&byte| sideview::pages_in(byte))
    }

    /// Its enemies, decoded.
    pub fn enemy_list(&self) -> Result<Vec<Enemy>, BytesError> {
        Enemy::decode_list(&self.enemies)
    }

    /// The table that names its enemies: its own palace's, or palace 1's for a room of any regular palace.
    pub fn enemy_table(&self) -> EnemyTable {
        EnemyTable::of_palace(self.palace_number.unwrap_or(1))
    }

    /// Each of its keys whose bytes cannot be decoded, with the reason.
    pub(crate) fn damage(&self) -> impl Iterator<Item = (&'static str, BytesError)> + use<> {
        let decoded = [
            ("sideviewData", Sideview::decode(&self.sideview_data).err()),
            ("enemies", Enemy::decode_list(&self.enemies).err()),
        ];
        decoded.into_iter().filter_map(|(key, error)| Some((key, error?)))
    }

    /// Its tiles.
    pub fn tiles(&self) -> Result<Tiles, BytesError> {
        Ok(Tiles::of(&self.layout()?, self.is_great()))
    }
}
