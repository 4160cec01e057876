//! A room's layout and enemy list, decoded.

use super::Room;
use crate::game::{BytesError, Enemy, EnemyTable, Sideview, Tiles, pages_in};

impl Room {
    /// Its layout with any background map written out, as the player sees it.
    pub fn layout(&self) -> Result<Sideview, BytesError> {
        Ok(Sideview::decode(&self.sideview_data)?.expanded(self.is_great()))
    }

    /// Its layout as the Randomizer reads it, which keeps the elevator and the door of a background map.
    pub(crate) fn randomizers_layout(&self) -> Result<Sideview, BytesError> {
        Ok(Sideview::decode(&self.sideview_data)?.expanded_as_randomizer(self.is_great()))
    }

    /// How many pages wide it is, without decoding its layout.
    pub fn pages(&self) -> usize {
        self.sideview_data.get(1).map_or(4, |&byte| pages_in(byte))
    }

    /// Whether it is drawn over a background map, without decoding its layout.
    pub(crate) fn has_background_map(&self) -> bool {
        let header = self.sideview_data.get(1..4).and_then(|header| header.try_into().ok());
        header.is_some_and(|header| Sideview { header, commands: Vec::new() }.background_map() != 0)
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
