//! What the game and the Randomizer define for each of the seven palaces, from `data/palaces.csv`.

use std::{ops::RangeInclusive, sync::LazyLock};

use roomwright_core::{graph::Abilities, words};
use serde::{Deserialize, Deserializer, de::Error};

use super::{Enemy, GREAT_PALACE, Need, abilities_of, read_table};

/// The seven palaces' numbers.
pub(crate) const NUMBERS: RangeInclusive<u8> = 1..=GREAT_PALACE;
/// How many maps each of the ROM's map tables has for rooms.
pub(crate) const MAPS_IN_TABLE: [usize; 3] = [63, 63, 61];

#[derive(Deserialize)]
pub(crate) struct PalaceFacts {
    /// The ROM table that holds the palace's maps.
    pub map_table: usize,
    /// The first and last map numbers of the original rooms.
    first_map: u8,
    last_map: u8,
    /// The original palace's length with every corridor and pair of corners removed.
    pub shortest_original: usize,
    /// The fewest steps from the original palace's entrance to its boss.
    pub original_boss_distance: usize,
    /// The abilities that the palace's rooms may require.
    pub blockers: AbilityList,
    /// Palace 2 holds the glove, so the player must reach its item with the western continent's other abilities.
    pub item_reachable_with: Option<AbilityList>,
    /// Palace 3 holds the raft, so the player must pass all its rooms with the western continent's abilities.
    pub passable_with: Option<AbilityList>,
    /// The names of the original item and end boss.
    pub item: Option<String>,
    pub boss: String,
    /// The end boss's enemy id, column and row.
    boss_id: u8,
    boss_x: usize,
    boss_y: usize,
    /// The ROM offset of the entrance's map number.
    pub start_offset: usize,
}

/// Abilities, written as names with spaces between them.
#[derive(Clone, Copy)]
pub(crate) struct AbilityList(pub Abilities);

impl<'de> Deserialize<'de> for AbilityList {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let needs: Result<Vec<Need>, _> = String::deserialize(deserializer)?.split(' ').map(str::parse).collect();
        Ok(Self(abilities_of(&needs.map_err(D::Error::custom)?)))
    }
}

static PALACES: LazyLock<Vec<PalaceFacts>> = LazyLock::new(|| read_table(include_str!("../../data/palaces.csv")));

impl PalaceFacts {
    pub fn of(palace_number: u8) -> &'static Self {
        &PALACES[index(palace_number)]
    }

    pub fn original_maps(&self) -> RangeInclusive<u8> {
        self.first_map..=self.last_map
    }

    pub fn original_length(&self) -> usize {
        self.original_maps().len()
    }

    pub fn boss_enemy(&self) -> Enemy {
        Enemy { id: self.boss_id, x: self.boss_x, y: self.boss_y, already_spawned: false }
    }
}

/// The abilities that at least one palace may require.
pub(crate) fn all_blockers() -> Abilities {
    Abilities(PALACES.iter().fold(0, |bits, palace| bits | palace.blockers.0.0))
}

/// A palace's index in a list of all seven.
pub(crate) const fn index(palace_number: u8) -> usize {
    palace_number as usize - 1
}

/// "palace 3" or "the Great Palace", for the middle of a sentence.
pub(crate) fn name(palace_number: u8) -> String {
    if palace_number == GREAT_PALACE { "the Great Palace".into() } else { format!("palace {palace_number}") }
}

/// The numbers of the palaces that share a map table.
pub(crate) fn palaces_in_table(table: usize) -> impl Iterator<Item = u8> + Clone {
    NUMBERS.filter(move |&number| PalaceFacts::of(number).map_table == table)
}

/// The palaces that share a map table, in words: "palaces 1, 2 and 5".
pub(crate) fn table_name(table: usize) -> String {
    match palaces_in_table(table).collect::<Vec<_>>()[..] {
        [only] => name(only),
        ref several => format!("palaces {}", words::list(several, "and")),
    }
}
