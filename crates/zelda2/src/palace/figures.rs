//! The numbers that describe a palace, for `stats` and the option `require`.

use roomwright_core::graph::{RoomId, Side};
use strum::VariantArray;

use super::model::{Palace, PlacedRoom, RoomSet};
use crate::{game::EnemyTable, pool::RoomRole};

/// The entries of an enemy list that are not enemies.
const FIXTURES: [&str; 8] =
    ["fairy", "item sprite", "locked door", "hidden jar", "elevator", "crystal slot", "crystal", "barrier"];

/// A number that describes a palace.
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
    /// The steps from room to room of the whole [route](Palace::route): to every item, and then to the end boss.
    RouteLength,
    /// Rooms with a drop.
    Drops,
    /// Segmented rooms.
    Segmented,
    /// Rooms with requirements.
    Blockers,
    /// Enemies, generators and bosses in its rooms' lists.
    Enemies,
    /// Locked doors.
    Doors,
    /// Small keys, with those that bosses leave.
    Keys,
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
    /// Measures every figure.
    pub fn figures(&self) -> Figures {
        Figures(std::array::from_fn(|index| self.figure(Figure::VARIANTS[index])))
    }

    /// Measures one figure.
    pub fn figure(&self, figure: Figure) -> usize {
        let count = |test: fn(&PlacedRoom) -> bool| self.rooms.iter().filter(|room| test(room)).count();
        match figure {
            Figure::Rooms => self.length(),
            Figure::Loops => (self.neighbour_counts().sum::<usize>() / 2 + 1).saturating_sub(self.rooms.len()),
            Figure::DeadEnds => self.neighbour_counts().filter(|&others| others == 1).count(),
            Figure::BossDistance => self.distance_to(RoomRole::Boss),
            Figure::ItemDistance => self.distance_to(RoomRole::Item),
            Figure::RouteLength => self.route().map_or(0, |route| route.len() - 1),
            Figure::Drops => count(|room| room.record.has_drop && room.link(Side::Down).is_some()),
            Figure::Segmented => self.rooms.len() - self.length(),
            Figure::Blockers => count(|room| room.record.requirements.needs().next().is_some()),
            Figure::Enemies => self.enemies(),
            Figure::Doors => self.locks().doors,
            Figure::Keys => self.locks().keys,
            Figure::Width => self.extent(0),
            Figure::Height => self.extent(1),
        }
    }

    /// For each room, how many others it is linked with in either direction.
    fn neighbour_counts(&self) -> impl Iterator<Item = usize> {
        let mut neighbours = vec![RoomSet::EMPTY; self.rooms.len()];
        for (from, room) in RoomId::enumerate(&self.rooms) {
            for to in room.links.into_iter().flatten().filter(|&to| to != from) {
                neighbours[from].insert(to);
                neighbours[to].insert(from);
            }
        }
        neighbours.into_iter().map(RoomSet::len)
    }

    fn distance_to(&self, role: RoomRole) -> usize {
        let adjacency = self.adjacency();
        let distances = adjacency.distances(adjacency.entrance);
        self.rooms_with(role).filter_map(|room| distances.to(room)).min().unwrap_or(0)
    }

    fn enemies(&self) -> usize {
        let table = EnemyTable::of_palace(self.number);
        let listed = self.whole_rooms().flat_map(|room| room.record.enemy_list().unwrap_or_default());
        let is_fixture = |id| table.kind(id).is_none_or(|kind| FIXTURES.contains(&kind.name));
        listed.filter(|enemy| !enemy.already_spawned && !is_fixture(enemy.id)).count()
    }

    fn extent(&self, axis: usize) -> usize {
        let coordinates = self.rooms.iter().filter_map(|room| Some(room.at?[axis]));
        coordinates.clone().max().zip(coordinates.min()).map_or(0, |(most, least)| most.abs_diff(least) as usize + 1)
    }
}
