//! What the game and the Randomizer fix about each of the seven palaces.

use std::ops::RangeInclusive;

use roomwright_core::graph::Abilities;

use super::{GREAT_PALACE, Need, abilities_of};

/// The ROM table that each of the seven palaces keeps its maps in.
pub const MAP_TABLE: [usize; 7] = [0, 0, 1, 1, 0, 1, 2];
/// How many maps each table has for rooms.
pub const MAPS_IN_TABLE: [usize; 3] = [63, 63, 61];

pub(crate) struct Facts {
    /// The map numbers of the original rooms.
    pub original_maps: RangeInclusive<u8>,
    /// The original's length with every corridor and pair of corners cut out.
    pub shortest_original: usize,
    /// The abilities that its rooms may ask for.
    pub blockers: Abilities,
    /// The fewest steps from the original's entrance to its boss.
    pub original_boss_distance: usize,
}

const FACTS: [Facts; 7] = {
    const fn row(maps: RangeInclusive<u8>, shortest: usize, boss_distance: usize, blockers: &[Need]) -> Facts {
        let blockers = abilities_of(blockers);
        Facts { original_maps: maps, shortest_original: shortest, blockers, original_boss_distance: boss_distance }
    }
    use Need as N;
    [
        row(0..=13, 11, 7, &[N::KEY]),
        row(14..=34, 16, 13, &[N::KEY, N::JUMP, N::GLOVE]),
        row(0..=14, 10, 10, &[N::KEY, N::DOWNSTAB, N::UPSTAB, N::GLOVE]),
        row(15..=35, 19, 7, &[N::KEY, N::FAIRY, N::JUMP]),
        row(35..=62, 23, 12, &[N::KEY, N::FAIRY, N::JUMP]),
        row(36..=62, 20, 13, &[N::KEY, N::FAIRY, N::JUMP, N::GLOVE]),
        row(0..=54, 31, 24, &[N::FAIRY, N::JUMP, N::GLOVE, N::UPSTAB, N::DOWNSTAB]),
    ]
};

/// What "blockers anywhere" allows in every palace.
pub(crate) const ANY_BLOCKER: Abilities =
    abilities_of(&[Need::KEY, Need::FAIRY, Need::JUMP, Need::GLOVE, Need::UPSTAB, Need::DOWNSTAB]);

/// Palace 2 holds the glove, so its item must be in reach of what the western continent offers without it.
pub(crate) const GLOVE_PALACE: (u8, Abilities) = (2, abilities_of(&[Need::JUMP, Need::FAIRY, Need::DOWNSTAB]));
/// Palace 3 holds the raft, so all of it must be passable with what the west offers.
pub(crate) const RAFT_PALACE: (u8, Abilities) =
    (3, abilities_of(&[Need::JUMP, Need::FAIRY, Need::DOWNSTAB, Need::GLOVE]));

/// The seven palaces' numbers.
pub(crate) const NUMBERS: RangeInclusive<u8> = 1..=GREAT_PALACE;

impl Facts {
    pub fn of(palace_number: u8) -> &'static Self {
        &FACTS[index(palace_number)]
    }

    pub fn original_length(&self) -> usize {
        self.original_maps.clone().count()
    }
}

/// A palace's place in a list of the seven.
pub(crate) const fn index(palace_number: u8) -> usize {
    palace_number as usize - 1
}

/// "palace 3" or "the Great Palace", for the middle of a sentence.
pub(crate) fn name(palace_number: u8) -> String {
    if palace_number == GREAT_PALACE { "the Great Palace".into() } else { format!("palace {palace_number}") }
}

/// The palaces that share a map table: "palaces 1, 2 and 5".
pub(crate) fn table_name(table: usize) -> String {
    match NUMBERS.filter(|&number| MAP_TABLE[index(number)] == table).collect::<Vec<_>>().as_slice() {
        &[alone] => name(alone),
        several => format!("palaces {}", roomwright_core::words::list(several, "and")),
    }
}
