//! Gives each record a map label, so that the Randomizer reads the right links from the labels.
//!
//! An ordinary room is loaded only if its label is among the palace's original map numbers. A palace that is longer than
//! the original must therefore share labels, and then the Randomizer takes the last room that fits a link.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use roomwright_core::graph::Side;

use super::records::PalaceRecords;
use crate::{
    game::{MAPS_IN_TABLE, PalaceFacts, facts},
    pool::{Room, RoomRole},
};

/// The labels by which the Randomizer finds each palace's item room and boss room.
const ITEM_LABELS: [u8; 6] = [8, 20, 11, 31, 61, 44];
const BOSS_LABELS: [u8; 7] = [13, 34, 14, 28, 41, 58, 54];
/// What a connection byte without an exit reads as.
const NO_LABEL: u8 = Room::NO_EXIT / 4;
/// How many labels are changed before the search gives up. The longest palaces need a few hundred.
const MAX_CHANGES: usize = 20_000;

impl PalaceRecords {
    /// Sets each record's `map` and `connections`.
    pub(super) fn assign_labels(&mut self) -> Result<(), String> {
        let choices: Vec<Vec<u8>> = self.records.iter().map(|record| self.allowed_labels(&record.room)).collect();
        let mut labels = least_used_labels(&choices);
        let (mut wrong, mut rng) = (self.misread_links(&labels), Pcg32::seed_from_u64(0));
        for _ in 0..MAX_CHANGES {
            if wrong.is_empty() {
                self.write_labels(&labels);
                return Ok(());
            }
            let room = wrong[rng.random_range(0..wrong.len())][rng.random_range(0..3)];
            let old = std::mem::replace(&mut labels[room], choices[room][rng.random_range(0..choices[room].len())]);
            match self.misread_links(&labels) {
                now if now.len() <= wrong.len() => wrong = now,
                _ => labels[room] = old,
            }
        }
        Err("it is so much longer than the original palace that a pool cannot store its links".into())
    }

    fn allowed_labels(&self, room: &Room) -> Vec<u8> {
        match room.role() {
            RoomRole::Item if room.enabled => vec![ITEM_LABELS[facts::index(self.number)]],
            RoomRole::Boss if room.enabled => vec![BOSS_LABELS[facts::index(self.number)]],
            RoomRole::Normal if room.enabled => PalaceFacts::of(self.number).original_maps().collect(),
            _ => (0..MAPS_IN_TABLE[0] as u8).collect(),
        }
    }

    /// For each link that the Randomizer would read wrongly: its room, the right target, and the target that is read.
    fn misread_links(&self, labels: &[u8]) -> Vec<[usize; 3]> {
        let named = |room: usize, side| self.records[room].link(side).map_or(NO_LABEL, |to| labels[to]);
        let mut wrong = Vec::new();
        for (from, record) in self.records.iter().enumerate() {
            for (side, to) in Side::ALL.into_iter().filter_map(|side| Some((side, record.link(side)?))) {
                let is_vertical = matches!(side, Side::Up | Side::Down);
                let fits = |&room: &usize| {
                    labels[room] == labels[to]
                        && (named(room, side.opposite()) == labels[from]
                            || is_vertical && self.records[room].room.is_drop_zone)
                };
                // Its rule for the way up to the entrance, which is record 0, comes last and wins.
                let is_below_entrance = side == Side::Up && labels[to] == 0 && named(0, Side::Down) == labels[from];
                let read = if is_below_entrance { 0 } else { (0..labels.len()).rfind(fits).unwrap_or(from) };
                wrong.extend((read != to).then_some([from, to, read]));
            }
        }
        wrong
    }

    fn write_labels(&mut self, labels: &[u8]) {
        for (record, &label) in self.records.iter_mut().zip(labels) {
            record.room.map = label;
            for side in Side::ALL {
                let byte = record.link(side).map_or(Room::NO_EXIT, |to| 4 * labels[to]);
                record.room.connections[record.room.connection_index(side)] = byte;
            }
        }
    }
}

/// Each room gets the least used of its choices. The rooms with the fewest choices choose first.
fn least_used_labels(choices: &[Vec<u8>]) -> Vec<u8> {
    let mut order: Vec<usize> = (0..choices.len()).collect();
    order.sort_by_key(|&room| choices[room].len());
    let (mut labels, mut uses) = (vec![0; choices.len()], [0; NO_LABEL as usize]);
    for room in order {
        labels[room] = choices[room].iter().copied().min_by_key(|&label| uses[usize::from(label)]).unwrap_or_default();
        uses[usize::from(labels[room])] += 1;
    }
    labels
}
