//! Whether the game's data gives one answer about a chest or boss. An automatic fix needs that.

use std::{cell::OnceCell, collections::BTreeSet};

use roomwright_core::words;

use crate::{
    game::{DungeonData, DungeonObject, GameData, MAX_SUGGESTIONS, Terrain},
    model::{Cell, Minimap},
};

/// A minimap is tried at up to this many cells from where it is.
const MAX_SHIFT: i32 = 3;

/// What the game's data says about one floor's file.
pub(super) struct Evidence<'a> {
    data: &'a GameData,
    dungeon: &'a DungeonData,
    floor: u32,
    minimap: &'a Minimap,
    /// The rooms of each of the floor's maps, by the map's index. Most floors never need them.
    rooms: OnceCell<Vec<(usize, BTreeSet<Cell>)>>,
    shift: OnceCell<Option<(i32, i32)>>,
}

impl<'a> Evidence<'a> {
    pub fn new(data: &'a GameData, dungeon: &'a DungeonData, floor: u32, minimap: &'a Minimap) -> Self {
        Self { data, dungeon, floor, minimap, rooms: OnceCell::new(), shift: OnceCell::new() }
    }

    /// Another map's version of an object: its key in another cell, or another key in its cell.
    pub fn contradiction(&self, object: &DungeonObject) -> Option<&'a DungeonObject> {
        let with_key = self.dungeon.with_key(&object.key).filter(|_| !object.key.is_empty());
        let in_cell = self.dungeon.at(object.floor, object.cell).iter();
        with_key.take(MAX_SUGGESTIONS).chain(in_cell.take(MAX_SUGGESTIONS)).find(|other| {
            // A floor and its variant may differ, and a side room may be entered from several cells.
            other.kind == object.kind
                && other.floor == object.floor
                && !(other.in_side_room && object.in_side_room && other.map == object.map)
                && [0, 1].iter().any(|&state| other.states[state] && object.states[state])
                && !other.maps.iter().any(|map| object.maps.binary_search(map).is_ok())
        })
    }

    /// Why it is not certain that an object's icon belongs in its cell.
    pub fn doubt(&self, object: &DungeonObject) -> Option<String> {
        if let Some(other) = self.contradiction(object) {
            return Some(format!("{} and {} disagree about it", object.map, other.map));
        }
        let has_variant_map = self.dungeon.floors_with_variant_map.contains(&self.floor);
        let is_same_state =
            |map: &usize| !has_variant_map || object.states[usize::from(self.dungeon.variant_maps.contains(map))];
        let lacks_it = |(map, rooms): &&(usize, BTreeSet<Cell>)| {
            rooms.contains(&object.cell) && object.maps.binary_search(map).is_err() && is_same_state(map)
        };
        if let Some((map, _)) = self.rooms().iter().find(lacks_it) {
            let (map, kind) = (self.data.maps[*map].file_name(), object.kind.name());
            return Some(format!("{map} has the same room without this {kind}"));
        }
        let (dx, dy) = (*self.shift.get_or_init(|| self.better_shift()))?;
        Some(format!("the whole minimap seems to be in the wrong cells; try the edit `shift {dx} {dy}` first"))
    }

    /// Why it is not certain which object an icon in a cell should mark, if `unmarked` are those without one.
    pub fn choice<'b>(unmarked: impl Iterator<Item = &'b DungeonObject>) -> Option<String> {
        let keys = unmarked.filter(|object| !object.is_compass()).take(3).map(|object| format!("`{}`", object.key));
        let keys: Vec<String> = keys.collect();
        (keys.len() > 1).then(|| format!("the cell can show only one of {}", words::list(keys, "and")))
    }

    fn rooms(&self) -> &[(usize, BTreeSet<Cell>)] {
        let rooms = |&map: &usize| (map, Terrain::of(&self.data.maps[map]).rooms());
        self.rooms.get_or_init(|| self.dungeon.floors[&self.floor].iter().map(rooms).collect())
    }

    /// The shift after which the fewest rooms of the minimap are missing from the maps, if that is at most half as many.
    fn better_shift(&self) -> Option<(i32, i32)> {
        let real: BTreeSet<&Cell> = self.rooms().iter().flat_map(|(_, rooms)| rooms).collect();
        let stray = |(dx, dy): (i32, i32)| {
            self.minimap.rooms().filter(|(cell, _)| !real.contains(&Cell::new(cell.x + dx, cell.y + dy))).count()
        };
        let now = Some(stray((0, 0))).filter(|&count| count > 0)?;
        let shifts = (-MAX_SHIFT..=MAX_SHIFT).flat_map(|dx| (-MAX_SHIFT..=MAX_SHIFT).map(move |dy| (dx, dy)));
        shifts.min_by_key(|&shift| stray(shift)).filter(|&shift| 2 * stray(shift) <= now)
    }
}

/// Whether two sets of data place the same chests and bosses in a dungeon.
pub(super) fn have_same_icons(one: &DungeonData, other: &DungeonData) -> bool {
    let icons = |object: &DungeonObject| Some((object.floor, object.cell, object.icon()?));
    one.objects.iter().filter_map(icons).eq(other.objects.iter().filter_map(icons))
}
