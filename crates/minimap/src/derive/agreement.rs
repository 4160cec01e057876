use std::{collections::HashSet, hash::Hash};

use roomwright_core::Row;

use crate::model::{Minimap, Side};

/// How well a derived minimap matches a real one. Each pair is the number that both have, then that either has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Agreement {
    /// Cells that are rooms.
    pub rooms: (usize, usize),
    /// Of the sides of the rooms that both have, those that are open in both or closed in both.
    pub sides: (usize, usize),
    /// Of the rooms that both have, those with the same tile.
    pub tiles: (usize, usize),
    /// Entrances.
    pub entrances: (usize, usize),
    /// Icons, by cell, picture and key.
    pub icons: (usize, usize),
    /// Overrides, by key, cell and tile.
    pub overrides: (usize, usize),
}

fn shared<T: Eq + Hash>(one: impl Iterator<Item = T>, other: impl Iterator<Item = T>) -> (usize, usize) {
    let (one, other): (HashSet<T>, HashSet<T>) = (one.collect(), other.collect());
    (one.intersection(&other).count(), one.union(&other).count())
}

impl Agreement {
    /// The names of its measures, in order.
    pub const MEASURES: [&str; 6] = ["rooms", "sides", "tiles", "entrances", "icons", "overrides"];

    /// Compares two floors.
    pub fn between(derived: &Minimap, real: &Minimap) -> Self {
        let both: Vec<_> = derived.rooms().filter_map(|(cell, sides)| Some((sides, real.sides(cell)?))).collect();
        let alike =
            both.iter().flat_map(|(one, other)| Side::ALL.into_iter().filter(|&side| one.has(side) == other.has(side)));
        Self {
            rooms: shared(derived.rooms().map(|(cell, _)| cell), real.rooms().map(|(cell, _)| cell)),
            sides: (alike.count(), 4 * both.len()),
            tiles: (both.iter().filter(|(one, other)| one == other).count(), both.len()),
            entrances: shared(derived.entrances(), real.entrances()),
            icons: shared(derived.icons(), real.icons()),
            overrides: shared(derived.overrides().iter(), real.overrides().iter()),
        }
    }

    fn pairs(self) -> [(usize, usize); 6] {
        [self.rooms, self.sides, self.tiles, self.entrances, self.icons, self.overrides]
    }

    /// A table's row, with `name` first and each measure as "same/all".
    pub fn row(self, name: &str) -> Row {
        let texts = self.pairs().map(|(same, all)| format!("{same}/{all}").into());
        let measures = Self::MEASURES.map(String::from).into_iter().zip(texts);
        std::iter::once(("name".into(), name.into())).chain(measures).collect()
    }
}

impl std::iter::Sum for Agreement {
    fn sum<I: Iterator<Item = Self>>(all: I) -> Self {
        let add = |sums: [(usize, usize); 6], one: Self| {
            std::array::from_fn(|at| (sums[at].0 + one.pairs()[at].0, sums[at].1 + one.pairs()[at].1))
        };
        let [rooms, sides, tiles, entrances, icons, overrides] = all.fold([(0, 0); 6], add);
        Self { rooms, sides, tiles, entrances, icons, overrides }
    }
}
