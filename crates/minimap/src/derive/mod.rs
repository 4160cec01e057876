//! A first minimap from a dungeon's maps.

mod agreement;

use std::{
    collections::{BTreeMap, BTreeSet, VecDeque},
    path::Path,
};

pub use agreement::Agreement;
use roomwright_core::{Error, Result, words};

use crate::{
    file::paths::stem,
    game::{
        DungeonData, DungeonObjectKind, GameData, GameMap, MapObject, Terrain,
        object_types::{INSTRUMENT, OVERWORLD, ObjectRole},
    },
    model::{Cell, Dungeon, Floor, Icon, Minimap, Override, Side, Sides, Tile},
};

/// The result of deriving.
#[derive(Clone, Debug)]
pub struct Derived {
    /// The floors, placed in the panel.
    pub dungeon: Dungeon,
    /// What the user should know before relying on them.
    pub remarks: Vec<String>,
}

impl GameData {
    /// The dungeons that its maps name.
    pub fn dungeons(&self) -> impl Iterator<Item = &str> {
        self.all_dungeons().map(|dungeon| dungeon.name.as_str())
    }

    /// Derives every dungeon. A map that cannot be read is an error, since its floor would be left out.
    pub fn derive_all(&self) -> Result<Vec<Derived>> {
        if !self.findings.is_empty() {
            return Err(Error::Unreadable(self.findings.clone()));
        }
        if self.dungeons().next().is_none() {
            return Err(Error::refused("no map here has a `dungeon` object; to derive a map anyway, name its file"));
        }
        self.all_dungeons().map(|dungeon| self.derive_dungeon(dungeon)).collect()
    }

    /// Derives every floor that a dungeon's maps name.
    pub fn derive(&self, dungeon: &str) -> Result<Derived> {
        let remedy = || words::suggest(dungeon, self.dungeons());
        let unknown = || Error::refused(format!("no map names the dungeon `{dungeon}`; {}", remedy()));
        self.derive_dungeon(self.dungeon(dungeon).ok_or_else(unknown)?)
    }

    /// Derives the floor that one of its maps belongs to, placed as among the dungeon's other floors.
    pub fn derive_map(&self, path: &Path) -> Result<Derived> {
        let (shown, index) = (path.display(), self.index_of(path)?);
        let map = &self.maps[index];
        if map.is_side_room() {
            let remedy = "derive the map whose door leads there";
            return Err(Error::refused(format!("{shown} is a side room, with no cells on the minimap; {remedy}")));
        }
        let Some((dungeon, floor)) = map.floor() else {
            let mut derived = self.derive_dungeon(&DungeonData::of_map(&stem(path), index, &self.maps)?)?;
            derived.remarks.push("the map has no `dungeon` object, so the game shows no minimap in it".into());
            return Ok(derived);
        };
        let mut derived = self.derive(dungeon)?;
        derived.dungeon.floors.retain(|other| other.number == floor);
        Ok(derived)
    }

    fn derive_dungeon(&self, found: &DungeonData) -> Result<Derived> {
        let (mut floors, mut remarks) = (Vec::new(), Vec::new());
        for (&number, maps) in &found.floors {
            let maps: Vec<&GameMap> = maps.iter().map(|&index| &self.maps[index]).collect();
            floors.push(Floor { number, map: FloorBuilder::new(self, found, number, maps).minimap()?, variant: None });
        }
        let mut dungeon = Dungeon { name: found.name.clone(), floors };
        if let Err(error) = dungeon.arrange() {
            dungeon.floors.iter_mut().for_each(|floor| floor.map.centre());
            remarks.push(format!("{error}; each floor is centred"));
        }
        if let Some(gap) = (0..).zip(found.floors.keys()).find(|(expected, floor)| expected != *floor) {
            remarks
                .push(format!("no map here names floor {}; without that floor, the game loads no later floors", gap.0));
        }
        for object in found.objects.iter().filter(|object| object.wants_icon() && !Icon::is_valid_key(&object.key)) {
            let why = "its key is empty, or has a dot, a comma or surrounding spaces";
            remarks.push(format!("{} at {} of {} has no icon, since {why}", object.title(), object.cell, object.map));
        }
        if !self.has_script() {
            remarks.push("there is no scripts.zScript, so the chests that it spawns have no icon".into());
        }
        Ok(Derived { dungeon, remarks })
    }
}

/// Builds one floor's minimap from its maps.
struct FloorBuilder<'a> {
    data: &'a GameData,
    dungeon: &'a DungeonData,
    floor: u32,
    maps: Vec<&'a GameMap>,
    terrains: Vec<Terrain>,
    rooms: BTreeSet<Cell>,
    /// The doors in rooms' walls.
    doors: BTreeMap<(Cell, Side), ObjectRole>,
}

impl<'a> FloorBuilder<'a> {
    fn new(data: &'a GameData, dungeon: &'a DungeonData, floor: u32, maps: Vec<&'a GameMap>) -> Self {
        let terrains: Vec<Terrain> = maps.iter().map(|map| Terrain::of(map)).collect();
        let mut rooms: BTreeSet<Cell> = terrains.iter().flat_map(Terrain::rooms).collect();
        let furnished = dungeon.on(floor).iter().filter(|object| object.wants_icon()).map(|object| object.cell);
        rooms.extend(furnished.filter(|cell| cell.x >= 0 && cell.y >= 0));
        let objects = maps.iter().flat_map(|map| &map.objects);
        let doors = objects.filter(|object| matches!(object.role(), ObjectRole::Shutter | ObjectRole::Turnstile));
        let doors =
            doors.filter_map(|door| Some(((door.position.cell(), door.position.side()?), door.role()))).collect();
        Self { data, dungeon, floor, maps, terrains, rooms, doors }
    }

    fn minimap(&self) -> Result<Minimap> {
        if self.rooms.is_empty() {
            let path = self.maps[0].source.path().display();
            return Err(Error::refused(format!("{path} has no room to derive a minimap from")));
        }
        let reach = |coordinate: fn(&Cell) -> i32| self.rooms.iter().map(coordinate).max().unwrap_or(0) as usize + 1;
        let mut map = Minimap::new(reach(|cell| cell.x), reach(|cell| cell.y))?;
        for &cell in &self.rooms {
            map.set_tile(cell, Tile::room(Side::ALL.into_iter().filter(|&side| self.is_open(cell, side)).collect()))?;
        }
        let entrance = self.entrance();
        if let Some(door) = entrance {
            map.set_entrance(door.position.cell())?;
            map.set_side(door.position.cell(), Side::South, door.position.side() == Some(Side::South))?;
        }
        self.add_walls(&mut map, entrance)?;
        for object in self.dungeon.on(self.floor) {
            // The game's own minimaps draw the room after the boss closed.
            if object.kind == DungeonObjectKind::Item
                && object.content.starts_with(INSTRUMENT)
                && self.rooms.contains(&object.cell)
            {
                self.close_dead_end(&mut map, object.cell)?;
            }
        }
        let mut marked: Vec<_> = self.dungeon.on(self.floor).iter().filter(|object| object.wants_icon()).collect();
        // A cell takes one icon, and the icon of the compass's chest could never be seen.
        marked.sort_by_key(|object| object.is_compass());
        for object in marked {
            if self.rooms.contains(&object.cell) && map.icon(object.cell).is_none() && Icon::is_valid_key(&object.key) {
                map.set_icon(object.cell, object.icon())?;
            }
        }
        Ok(map)
    }

    fn close_dead_end(&self, map: &mut Minimap, cell: Cell) -> Result<()> {
        let has_boss = |side| {
            self.dungeon.at(self.floor, cell.beside(side)).iter().any(|object| object.kind == DungeonObjectKind::Boss)
        };
        let open: Vec<Side> = map.sides(cell).unwrap_or(Sides::NONE).iter().collect();
        match open[..] {
            [side] if has_boss(side) => map.set_side(cell, side, false),
            _ => Ok(()),
        }
    }

    fn is_open(&self, cell: Cell, side: Side) -> bool {
        let beyond = cell.beside(side);
        let door = self.doors.get(&(cell, side));
        let has_door = door.is_some() || self.doors.contains_key(&(beyond, side.opposite()));
        let is_clear = || {
            self.dungeon.wall(self.floor, cell, side).is_none()
                && self.terrains.iter().any(|terrain| terrain.is_passable(cell, side))
        };
        self.rooms.contains(&beyond) && door != Some(&ObjectRole::Turnstile) && (has_door || is_clear())
    }

    /// The lowest door that leads out of the dungeon and has no room under it.
    fn entrance(&self) -> Option<&'a MapObject> {
        let is_part = |name: &str| self.data.dungeon_maps.contains(name);
        let exits = self.maps.iter().flat_map(|map| map.exits()).filter(|(door, _)| door.object_type.name == "door");
        let ways_out = exits.filter(|(door, target)| target == OVERWORLD || door.is_south_door() && !is_part(target));
        let has_space = |cell: Cell| self.rooms.contains(&cell) && !self.rooms.contains(&cell.beside(Side::South));
        let doors = ways_out.map(|(door, _)| door).filter(|door| has_space(door.position.cell()));
        doors
            .filter(|door| door.position.side() != Some(Side::North))
            .max_by_key(|door| (door.is_south_door(), door.position.y))
    }

    /// Each bombable wall is drawn open from the far room, and opens in the near one by an override.
    fn add_walls(&self, map: &mut Minimap, entrance: Option<&MapObject>) -> Result<()> {
        let distances = self.distances(map, entrance);
        let distance = |cell: Cell| distances.get(&cell).copied().unwrap_or(usize::MAX);
        let sides = self.rooms.iter().flat_map(|&cell| Side::ALL.map(|side| (cell, side)));
        let walls = sides.filter_map(|(cell, side)| Some((cell, side, self.dungeon.wall(self.floor, cell, side)?)));
        let walls =
            walls.filter(|&(cell, side, _)| self.rooms.contains(&cell.beside(side)) && !map.is_open(cell, side));
        let (far, near): (Vec<_>, Vec<_>) =
            walls.partition(|&(cell, side, _)| distance(cell) > distance(cell.beside(side)));
        far.into_iter().try_for_each(|(cell, side, _)| map.set_side(cell, side, true))?;
        for (cell, side, key) in near.into_iter().filter(|(_, _, key)| Icon::is_valid_key(key)) {
            let tile = Tile::room(map.sides_after_overrides(cell).unwrap_or_default().with(side, true));
            map.add_override(Override { key: key.into(), cell, tile })?;
        }
        Ok(())
    }

    /// Steps from the entrance, or from any stairs. A bombable wall counts as a long way round.
    fn distances(&self, map: &Minimap, entrance: Option<&MapObject>) -> BTreeMap<Cell, usize> {
        let stairs = self.maps.iter().flat_map(|map| map.exits()).map(|(door, _)| door);
        let mut starts: VecDeque<Cell> = entrance.into_iter().chain(stairs).map(|door| door.position.cell()).collect();
        let mut distances = BTreeMap::new();
        while let Some(start) = starts.pop_front() {
            let mut waiting = VecDeque::from([(start, distances.len())]);
            while let Some((cell, steps)) = waiting.pop_front() {
                if self.rooms.contains(&cell) && !distances.contains_key(&cell) {
                    distances.insert(cell, steps);
                    for side in Side::ALL {
                        if map.is_open(cell, side) {
                            waiting.push_back((cell.beside(side), steps + 1));
                        } else if self.dungeon.wall(self.floor, cell, side).is_some() {
                            starts.push_back(cell.beside(side));
                        }
                    }
                }
            }
        }
        distances
    }
}
