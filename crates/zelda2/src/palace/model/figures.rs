use super::{Palace, RoomSet};
use crate::pool::RoomRole;

/// A number that describes a palace's shape.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::VariantArray, strum::EnumCount)]
#[strum(serialize_all = "kebab-case")]
pub enum Figure {
    /// Its length; a segmented room counts once.
    Rooms,
    /// The number of linked pairs of rooms, minus the number of rooms, plus one.
    Loops,
    /// Rooms that are linked to only one other room.
    DeadEnds,
    /// The fewest steps from the entrance to the end boss.
    BossDistance,
    /// The fewest steps from the entrance to an item room; 0 if there is no item room.
    ItemDistance,
    /// Rooms with a drop.
    Drops,
    /// Segmented rooms.
    Segmented,
    /// Rooms with requirements.
    Blockers,
    /// Columns of its grid; 0 if it has no grid.
    Width,
    /// Rows of its grid; 0 if it has no grid.
    Height,
}

/// Each [`Figure`] of one palace.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Figures([usize; <Figure as strum::EnumCount>::COUNT]);

impl std::ops::Index<Figure> for Figures {
    type Output = usize;

    fn index(&self, figure: Figure) -> &usize {
        &self.0[figure as usize]
    }
}

impl Palace {
    /// How many rooms it has, counting a segmented room once.
    pub fn length(&self) -> usize {
        let mut seen = [false; 256];
        self.rooms.iter().filter(|room| !std::mem::replace(&mut seen[usize::from(room.map)], true)).count()
    }

    /// Measures its shape.
    pub fn figures(&self) -> Figures {
        let adjacency = self.adjacency();
        let mut neighbours = vec![RoomSet::EMPTY; self.rooms.len()];
        for from in adjacency.rooms() {
            for (_, to) in adjacency.links(from).filter(|&(_, to)| to != from) {
                neighbours[from].insert(to);
                neighbours[to].insert(from);
            }
        }
        let pairs = neighbours.iter().map(|others| others.len()).sum::<usize>() / 2;
        let distances = adjacency.distances(adjacency.entrance);
        let distance = |role| self.rooms_with(role).filter_map(|room| distances.to(room)).min().unwrap_or(0);
        let extent = |axis: usize| {
            let coordinates = self.rooms.iter().filter_map(|room| Some(room.at?[axis]));
            coordinates
                .clone()
                .max()
                .zip(coordinates.min())
                .map_or(0, |(most, least)| most.abs_diff(least) as usize + 1)
        };
        Figures(std::array::from_fn(|index| match <Figure as strum::VariantArray>::VARIANTS[index] {
            Figure::Rooms => self.length(),
            Figure::Loops => (pairs + 1).saturating_sub(self.rooms.len()),
            Figure::DeadEnds => neighbours.iter().filter(|others| others.len() == 1).count(),
            Figure::BossDistance => distance(RoomRole::Boss),
            Figure::ItemDistance => distance(RoomRole::Item),
            Figure::Drops => adjacency.drops().count(),
            Figure::Segmented => self.rooms.len() - self.length(),
            Figure::Blockers => {
                self.rooms.iter().filter(|room| room.record.requirements.needs().next().is_some()).count()
            }
            Figure::Width => extent(0),
            Figure::Height => extent(1),
        }))
    }
}
