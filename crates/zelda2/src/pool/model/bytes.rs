//! A room's layout and enemy list, decoded.

use super::Room;
use crate::game::{BytesError, Enemy, EnemyTable, Sideview, Tiles, pages_in};

impl Room {
    /// Its layout with any background map written out, as the player sees it.
    pub fn layout(&self) -> Result<Sideview, BytesError> {
        Ok(Sideview::decode(&self.sideview_data)?.expanded(self.is_great()))
    }

    /// How many pages wide it is, without decoding its layout.
    pub fn pages(&self) -> usize {
        self.sideview_data.get(1).map_or(4, |&byte| pages_in(byte))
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
    pub(crate) fn decode_errors(&self) -> impl Iterator<Item = (&'static str, BytesError)> + use<> {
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
